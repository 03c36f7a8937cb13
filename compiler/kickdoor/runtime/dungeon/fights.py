"""What the map adds to a combat: who meets whom, the Boss, and a room to flee to."""

from kickdoor.runtime.actions import events, helping, zones
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.decisions import Decision, Flow, Option
from kickdoor.runtime.data.names import COMBAT, DISCARDS, MAP, Action, Ask
from kickdoor.runtime.data.state import Card, Cell, Combat, Event, Player, Record, State
from kickdoor.runtime.dungeon import grid, spawning, tiles, vitals
from kickdoor.runtime.flow import combat, flight
from kickdoor.runtime.queries import cache, stats
from kickdoor.runtime.queries.modifiers import allowed

FIGHT = Option(Action.FIGHT)


def enter(state: State, player: Player, cell: Cell) -> Flow[None]:
    """Put a munchkin in a room, however it got there."""
    if cell != player.at and (room := grid.room(state, cell)):
        step_in(state, player, room, "entry")
        yield from events.after(state, Event("entry", player, room))


def step_in(state: State, player: Player, room: Card, how: str) -> None:
    assert room.at is not None
    player.at = room.at
    state.log.append(Record(how, player, (room,)))
    cache.note_change(state)
    if player is state.active:
        state.foray.may_draw = state.foray.met_boss = False
        state.foray.spared.clear()


def attackers(state: State, player: Player) -> list[Card]:
    """The monsters in the active player's room that will have a fight, and are not in one yet."""
    return [
        monster
        for monster in grid.monsters(state, player.at)
        if monster.zone is MAP and monster not in state.foray.spared
        if allowed(state, "attack", monster)
    ]


def is_boss_due(state: State, player: Player) -> bool:
    is_home = player.at == grid.ENTRANCE and not state.foray.met_boss
    return is_home and player.level >= stats.value(state, "winning_level", player)


def is_due(state: State, player: Player) -> bool:
    return bool(state.foray.due or is_boss_due(state, player) or attackers(state, player))


def begin(state: State, player: Player) -> Combat:
    current = combat.begin(state, player)
    current.at = player.at
    return current


def encounter(state: State, current: Combat, picked: list[Card] | None = None) -> Flow[None]:
    """Draw the monsters that are due, and fight those that attack or have been `picked`."""
    player, foray = current.fighter, state.foray
    assert current.at is not None
    if is_boss_due(state, player):
        foray.met_boss = True
        current.boss = yield from spawning.spawn(state, player, current.at)
    while foray.due:
        foray.due -= 1
        if not player.dead and (current.boss or current.at != grid.ENTRANCE):
            yield from spawning.spawn(state, player, current.at)
    foes = [*filter(None, [current.boss]), *(picked or ()), *attackers(state, player)]
    foes = [foe for foe in dict.fromkeys(foes) if foe.zone is MAP and foe.at == player.at]
    if foes and not player.dead:
        state.log.append(Record("boss" if current.boss else "ambush", player, tuple(foes)))
    yield from combat.wage(state, current, [] if player.dead else foes)
    if player.at == current.at:
        foray.spared.update(foe for foe in foes if foe.zone is MAP and foe.at == player.at)
    elif not (player.reborn or state.is_halted) and set(foes) & set(attackers(state, player)):
        # They have followed. The pause sets the new combat apart from the one just like it.
        yield Decision(player, Ask.TURN, [FIGHT])


def follow_moves(state: State, current: Combat) -> Flow[None]:
    """Bring a combat up to date with whoever has been moved into its room or out of it."""
    if current.decided or not current.arrivals:
        return
    if current.helper and current.helper.at != current.at:
        helping.dismiss(state)
    if current.fighter.at != current.at and current.helper:
        combat.hand_over(state, current, current.helper)
    gone = [monster for monster in current.monsters if monster.at != current.at]
    for monster in gone:
        release(state, monster)
    if current.fighter.at == current.at:
        for monster in attackers(state, current.fighter):
            yield from combat.add_monster(state, monster)
    is_won = current.killed or current.defeated
    if current.fighter.at != current.at or not (current.monsters or is_won):
        _call_off(state, current)


def _call_off(state: State, current: Combat) -> None:
    current.called_off = True
    for card, zone in current.played_from.items():
        if card.zone is COMBAT and card.owner and not card.owner.dead:
            state.log.append(Record("take", card.owner, (card,)))
            zones.move(state, card, zone, card.owner)


def release(state: State, monster: Card) -> None:
    """One that outlives its combat stays on the map, unless it is a twin or was with the Boss."""
    if monster.at is None or monster.at == grid.ENTRANCE or monster.twin_of:
        zones.move(state, monster, DISCARDS)
    else:
        tiles.put(state, monster, monster.at)


def flee(state: State, current: Combat) -> Flow[None]:
    """Each takes a hit from every monster, and runs to a room of their choice."""
    for player in current.munchkins:
        yield from vitals.hit(state, player, len(current.monsters))
    for player in current.munchkins:
        start = player.at
        refuge = start if player.dead else (yield from _refuge(state, player))
        is_clear = yield from flight.run(state, current, player, is_cornered=refuge is None)
        if refuge and player.at == start and not player.dead:
            yield from enter(state, player, refuge)
        if is_clear:
            yield from flight.get_away(state, current, player)


def _refuge(state: State, player: Player) -> Flow[Cell | None]:
    """The room that a loser picks to flee to. With none, they are caught and the turn is over."""
    rooms = [state.map.tiles[cell] for cell in grid.adjacent(state, player.at)]
    picked = yield from Picking(state, player, "refuge").exactly(rooms, 1)
    if not picked:
        state.log.append(Record("cornered", player))
        state.is_halted |= player is state.active
    return picked[0].at if picked else None
