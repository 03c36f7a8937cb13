"""Running away, and the Bad Stuff of those who are caught."""

from kickdoor.runtime.actions import dice, events
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.state import Card, Combat, Event, Player, Record, State
from kickdoor.runtime.flow import moves, upkeep
from kickdoor.runtime.queries import index, stats
from kickdoor.runtime.queries.modifiers import allowed


def run(state: State, combat: Combat, player: Player, is_cornered: bool = False) -> Flow[bool]:
    """From every monster in turn. Says whether the player got clear of all."""
    start, faced, is_clear = player.at, list[Card](), True
    while not player.dead and player.at == start and (left := _unfaced(combat, faced)):
        chasing = [monster for monster in left if (player, monster) not in combat.escaped]
        faced += yield from Picking(state, player, "flee").exactly(chasing or left[:1], 1)
        is_clear &= yield from _flee_from(state, combat, player, faced[-1], is_cornered)
        yield from upkeep.tidy(state)
    return is_clear


def get_away(state: State, combat: Combat, player: Player) -> Flow[None]:
    if combat.monsters and not player.dead:
        yield from events.after(state, Event("getaway", player))


def _unfaced(combat: Combat, faced: list[Card]) -> list[Card]:
    return [each for each in combat.monsters if each not in faced and each.at == combat.at]


def _flee_from(
    state: State, combat: Combat, player: Player, monster: Card, is_cornered: bool
) -> Flow[bool]:
    """Whether the player got clear of this monster."""
    combat.pursuer = monster
    state.log.append(Record("flight", player, (monster,)))
    event = Event("flight", player, monster)
    yield from moves.interject(state, event)
    if monster in combat.monsters and not player.dead:
        event.settled = _needs_no_roll(state, combat, player)
        yield from events.before(state, event)
    clear = combat.at is not None and player.at != monster.at  # parted by magic
    if not clear and not is_cornered:
        clear = yield from _attempt(state, combat, player, monster)
    if not clear and monster in combat.monsters and not player.dead:
        clear = not (yield from _capture(state, combat, player, monster))
    if monster in combat.monsters and not player.dead:
        yield from events.after(state, event)
    combat.pursuer = None
    index.close_period(state, "flight")
    return clear


def _needs_no_roll(state: State, combat: Combat, player: Player) -> bool:
    if (player, combat.pursuer) in combat.escaped:
        return True
    return not all(allowed(state, "pursue", each) for each in (player, combat.pursuer) if each)


def _attempt(state: State, combat: Combat, player: Player, monster: Card) -> Flow[bool]:
    must_roll = False
    while monster in combat.monsters and not player.dead:
        has_vanished = player in combat.vanished and not must_roll
        if not has_vanished and not allowed(state, "escape", player):
            return False
        events.count_step(state)
        if must_roll or not _needs_no_roll(state, combat, player):
            combat.escaped.discard((player, monster))
            succeeded = yield from _roll(state, combat, player, monster)
            if succeeded is None:
                must_roll = True
                continue
            if not succeeded:
                return False
        event = Event("escape", player, monster)
        if not (yield from events.before(state, event)):
            return False
        if not event.again:
            state.log.append(Record("escape", player, (monster,)))
            yield from events.after(state, event)
            return True
        must_roll = True
    return True


def _roll(state: State, combat: Combat, player: Player, monster: Card) -> Flow[bool | None]:
    """Whether a roll gets the player away, or None if it is to be made again."""
    rolled = yield from dice.roll(state, player)

    def succeeds() -> bool:
        total = rolled + stats.value(state, "escape", player)
        needed = stats.value(state, "escape_target", player)
        return (player, monster) in combat.escaped or total >= needed

    event = Event("failed_escape", player, monster)
    if not succeeds():
        yield from events.after(state, event)
    outcome = None if event.again else succeeds()
    index.close_period(state, "roll")
    return outcome


def _capture(state: State, combat: Combat, player: Player, monster: Card) -> Flow[bool]:
    event = Event("capture", player, monster)
    if not (yield from events.before(state, event)) or monster not in combat.monsters:
        return False
    combat.caught = victim = event.player
    state.log.append(Record("capture", victim, (monster,)))
    if not (yield from bad_stuff(state, monster, victim)):
        yield from state.structure.spare(state, victim)
    combat.caught = None
    yield from events.after(state, event)
    return True


def bad_stuff(state: State, monster: Card, victim: Player) -> Flow[bool]:
    """Says whether anything came of it."""
    logged, lasting = len(state.log), set(state.lasting)
    for effect in monster.face.bad_stuff:
        yield from events.run(Context(state, monster, victim), effect)
    has_happened = any(record.kind != "roll" for record in state.log[logged:])
    return has_happened or not lasting.issuperset(state.lasting)
