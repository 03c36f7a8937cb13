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


def at_stake(state: State, name: str) -> int:
    """The levels or the treasures that winning the combat would give the fighter."""
    combat = state.combat
    if combat is None:
        return 0
    total = 0
    beaten = combat.killed + combat.defeated
    if name != "treasures":
        beaten = [each for each in combat.killed if combat.killers[each] is combat.fighter]
    for monster in combat.monsters + beaten:
        total += stats.value(state, name, monster)
    return total


@cache.per_lull
def could_win_game(state: State) -> bool:
    if state.combat is None:
        return False
    fighter = state.combat.fighter
    reached = fighter.level + at_stake(state, "kill_levels")
    is_enough = reached >= stats.value(state, "winning_level", fighter)
    if is_enough and allowed(state, "win_by_level", fighter):
        return True
    return any(allowed(state, "decide_game", monster) for monster in state.combat.monsters)


def help_options(state: State, player: Player) -> list[Option]:
    combat = state.combat
    if combat and player is combat.fighter and has_room(state):
        return _requests(state)
    if combat and player is combat.helper and combat.compelled and could_win_game(state):
        return [Option(Action.WITHDRAW)]
    return []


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
