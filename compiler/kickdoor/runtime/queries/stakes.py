"""What a combat is worth, and who can be asked to help in it."""

from kickdoor.runtime.data.decisions import Option
from kickdoor.runtime.data.names import Action
from kickdoor.runtime.data.state import Player, State
from kickdoor.runtime.queries import cache, stats
from kickdoor.runtime.queries.modifiers import allowed


def has_room(state: State) -> bool:
    combat = state.combat
    return (
        combat is not None
        and combat.helper is None
        and not (combat.decided or combat.is_help_settled)
        and allowed(state, "get_help", combat.fighter)
    )


def can_come(state: State, player: Player) -> bool:
    combat = state.combat
    if combat is None or player is combat.fighter or not allowed(state, "give_help", player):
        return False
    is_near = state.structure.are_near(state, combat.fighter, player)
    return is_near or allowed(state, "help_from_afar", player)


margin = cache.per_lull(stats.margin)


@cache.per_lull
def treasures(state: State) -> int:
    """Those that winning the combat would give."""
    combat = state.combat
    beaten = combat.monsters + combat.killed + combat.defeated if combat else []
    return sum([stats.value(state, "treasures", each) for each in beaten])


@cache.per_lull
def levels(state: State) -> int:
    """Those that winning the combat would give the fighter."""
    combat = state.combat
    if combat is None:
        return 0
    killed = [each for each in combat.killed if combat.killers[each] is combat.fighter]
    return sum([stats.value(state, "kill_levels", each) for each in combat.monsters + killed])


@cache.per_lull
def decides_game(state: State) -> bool:
    monsters = state.combat.monsters if state.combat else []
    return any(allowed(state, "decide_game", monster) for monster in monsters)


@cache.per_lull
def could_win_game(state: State) -> bool:
    if state.combat is None:
        return False
    fighter = state.combat.fighter
    reached = fighter.level + levels(state)
    is_enough = reached >= stats.value(state, "winning_level", fighter)
    return (is_enough and allowed(state, "win_by_level", fighter)) or decides_game(state)


def help_options(state: State, player: Player) -> list[Option]:
    combat = state.combat
    if combat and player is combat.fighter and has_room(state):
        return _requests(state)
    if combat and player is combat.helper and combat.deal is None and could_win_game(state):
        return [Option(Action.WITHDRAW)]
    return []


@cache.per_lull
def within_call(state: State) -> list[Player]:
    assert state.combat is not None
    return [other for other in state.living_from(state.combat.fighter) if can_come(state, other)]


def _requests(state: State) -> list[Option]:
    """Help is for a fighter who cannot win alone. With dice to come, anyone may be that."""
    if not state.structure.rolls_in_combat and margin(state) > 0:
        return []
    others = within_call(state)
    requests = [Option(Action.ASK, None, other) for other in others]
    if state.structure.rolls_in_combat and len(others) > 1:
        requests.append(Option(Action.ASK, number=len(others)))
    return requests
