"""A combat, from the monster's appearance to its end."""

from collections.abc import Callable

from kickdoor.runtime.actions import events, helping, plays, zones
from kickdoor.runtime.data.decisions import PASS, Decision, Flow, Option
from kickdoor.runtime.data.names import COMBAT, DISCARDS, Action, Ask
from kickdoor.runtime.data.state import (
    MONSTERS,
    MUNCHKINS,
    Card,
    Combat,
    Event,
    Player,
    Record,
    State,
)
from kickdoor.runtime.flow import moves, upkeep
from kickdoor.runtime.queries import cache, index, stats
from kickdoor.runtime.queries.modifiers import allowed


def fight(state: State, player: Player, monster: Card) -> Flow[None]:
    return wage(state, begin(state, player), [monster])


def begin(state: State, player: Player) -> Combat:
    state.combat = Combat(player, began=state.tick())
    cache.note_change(state)
    return state.combat


def wage(state: State, combat: Combat, monsters: list[Card]) -> Flow[None]:
    for monster in monsters:
        _place(state, combat, monster)
    event = Event("combat", combat.fighter)
    if monsters and ((yield from events.before(state, event)) or combat.boss):
        index.open_period(state, "combat", combat.fighter)
        for monster in monsters:
            if monster in combat.monsters:
                yield from events.after(state, Event("arrival", combat.fighter, monster))
        yield from upkeep.tidy(state)
        yield from rounds(state, combat, _chance, moves.make)
        if _is_open(state, combat) and (yield from helping.settle(state, combat)):
            yield from upkeep.tidy(state)
            yield from rounds(state, combat, _chance, moves.make)
        yield from state.structure.decide(state, combat)
        yield from events.after(state, Event("combat", combat.fighter, also=combat.helper))
    elif monsters:
        state.log.append(Record("avoided", combat.fighter, tuple(monsters)))
    index.close_period(state, "combat")
    state.structure.release(state, combat)
    while combat.cards:
        zones.move(state, combat.cards[-1], DISCARDS)
    state.combat = None
    state.refused.clear()
    cache.note_change(state)
    yield from upkeep.tidy(state)


def _place(state: State, combat: Combat, monster: Card) -> None:
    zones.move(state, monster, COMBAT)
    monster.at = combat.at
    combat.monsters.append(monster)
    combat.arrivals += 1
    plays.remind(state, monster, combat.fighter)


def add_monster(state: State, monster: Card) -> Flow[None]:
    combat = state.combat
    assert combat is not None
    events.count_step(state)
    state.log.append(Record("arrival", combat.fighter, (monster,)))
    _place(state, combat, monster)
    cache.note_change(state)
    yield from events.after(state, Event("arrival", combat.fighter, monster, also=combat.helper))


def take_out(state: State, monsters: list[Card], fate: str) -> list[Card]:
    """Killed and defeated monsters stay on the table until their rewards are paid."""
    combat = state.combat
    for monster in monsters if combat else ():
        assert combat is not None
        state.log.append(Record(fate, combat.fighter, (monster,)))
        if fate == "removed":
            zones.move(state, monster, DISCARDS)
        else:
            combat.monsters.remove(monster)
            (combat.killed if fate == "killed" else combat.defeated).append(monster)
            combat.killers[monster] = combat.fighter
    cache.note_change(state)
    return monsters


def hand_over(state: State, combat: Combat, player: Player) -> None:
    helping.dismiss(state)
    combat.fighter = player
    state.log.append(Record("hand_over", player))
    index.open_period(state, "combat", player)


def _is_open(state: State, combat: Combat) -> bool:
    if combat.called_off or combat.fighter.dead:
        return False
    if combat.monsters:
        return True
    is_won = bool(combat.killed or combat.defeated)
    return is_won and not allowed(state, "win_at_once", combat.fighter)


def _chance(state: State, player: Player) -> Decision | None:
    return moves.chance(state, player, Ask.COMBAT)


def rounds(
    state: State,
    combat: Combat,
    chance: Callable[[State, Player], Decision | None],
    make: Callable[[State, Player, Option], Flow[bool]],
) -> Flow[None]:
    """Everyone may act, in turn from the fighter, until all have passed in succession."""
    passed: set[Player] = set()
    lull: dict[object, object] = {}
    player = combat.fighter
    while _is_open(state, combat):
        state.lull = lull
        decision = chance(state, player)
        if decision is None and player is combat.fighter:
            decision = Decision(player, Ask.COMBAT, [PASS], "rolled" if combat.rolled else "")
        option = (yield decision) if decision else PASS
        # Nothing changes while an offer is made for help, until it is answered.
        state.lull = lull if option.action is Action.ASK else None
        lull = lull if option is PASS else {}
        if option is PASS:
            passed.add(player)
            for other in player.circle:
                if not (other in passed or other.absent):
                    player = other
                    break
            else:
                return
        elif (yield from make(state, player, option)):
            passed.clear()
        elif option.action in (Action.EQUIP, Action.UNEQUIP, Action.OFFER):
            # No new round, but the fighter may want to ask a bystander who is now stronger.
            passed.discard(combat.fighter)


def goes_on(combat: Combat) -> bool:
    return not combat.called_off and not combat.fighter.dead


def is_lost(state: State, combat: Combat) -> Flow[bool]:
    """It logs the two strengths, and announces a loss, which a card may yet turn round."""
    if not combat.monsters:
        return False
    ours = stats.value(state, "strength", MUNCHKINS)
    theirs = stats.value(state, "strength", MONSTERS)
    state.log.append(Record("strength", None, (), MUNCHKINS, ours))
    state.log.append(Record("strength", None, (), MONSTERS, theirs))
    if stats.margin(state, ours - theirs) > 0:
        combat.final = {MUNCHKINS: ours, MONSTERS: theirs}
        return False
    yield from events.after(state, Event("lost_combat", combat.fighter, also=combat.helper))
    yield from upkeep.tidy(state)
    return bool(combat.monsters)
