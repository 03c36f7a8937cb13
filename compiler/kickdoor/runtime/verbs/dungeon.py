"""The verbs of the dungeon."""

from kickdoor.runtime.actions import market
from kickdoor.runtime.data.context import Context, Things, cards_in, members
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import MAP, ROOM
from kickdoor.runtime.data.state import Card, Cell, Player, Record
from kickdoor.runtime.dungeon import fights, floor, grid, growth, spawning, vitals
from kickdoor.runtime.queries import cache, places, stats
from kickdoor.runtime.verbs import instant

_LOOTED_OUT = 2


@instant
def gain_gold(c: Context, who: Player, amount: int) -> int:
    return market.change_gold(c.state, who, max(amount, 0))


@instant
def lose_gold(c: Context, who: Player, amount: int) -> int:
    return market.change_gold(c.state, who, min(-amount, 0))


def can_lose_gold(c: Context, who: Player, amount: int) -> bool:
    return who.gold >= amount


@instant
def drop_gold(c: Context, who: Player, amount: int) -> int:
    return floor.drop_gold(c.state, who, amount)


can_drop_gold = can_lose_gold


@instant
def gain_health(c: Context, who: Player, amount: int) -> int:
    return vitals.heal(c.state, who, amount)


def lose_health(c: Context, who: Player, amount: int) -> Flow[int]:
    return vitals.hit(c.state, who, amount)


def can_lose_health(c: Context, who: Player, amount: int) -> bool:
    return who.health > amount


@instant
def gain_move(c: Context, who: Player, amount: int) -> int:
    # What was overspent, or what Move has shrunk by since, is no debt.
    foray = c.state.foray
    foray.spent = min(foray.spent, stats.value(c.state, "move", c.state.active))
    return _noted(c, who, vitals.spend(c.state, who, min(-amount, 0)))


@instant
def lose_move(c: Context, who: Player, amount: int) -> int:
    return _noted(c, who, vitals.spend(c.state, who, max(amount, 0)))


def _noted(c: Context, who: Player, points: int) -> int:
    if points:
        c.state.log.append(Record("move_left", who, amount=stats.value(c.state, "move_left", who)))
    return points


def can_lose_move(c: Context, who: Player, amount: int) -> bool:
    return stats.value(c.state, "move_left", who) >= amount


def drop(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    return floor.drop(c.state, cards_in(c, cards), c.card)


def _cell(c: Context, rooms: Things) -> Flow[Cell | None]:
    if not rooms and growth.can_add_room(c):
        c.sought = ()  # one room for one search
        rooms = yield from growth.add_room(c.state, c.you, c.card)
    found = (card for card in cards_in(c, rooms) if card.face.role is ROOM and card.zone is MAP)
    return next((room.at for room in found), None)


def move(c: Context, who: Player, things: Things, rooms: Things) -> Flow[None]:
    state, movers = c.state, members(c, things)
    cell = (yield from _cell(c, rooms)) if movers else None
    for thing in movers if cell else ():
        assert cell is not None
        current = state.combat
        is_bound = current and current.boss and places.position(thing) == current.at
        if isinstance(thing, Player) and not (thing.dead or is_bound):
            yield from fights.enter(state, thing, cell)
        elif thing in grid.monsters(state) and cell not in (grid.ENTRANCE, places.position(thing)):
            assert isinstance(thing, Card)
            if stats.can_move(state, thing):
                thing.at = cell
                state.foray.spared.discard(thing)
                state.log.append(Record("roam", None, (thing,), grid.room(state, cell)))
                cache.note_change(state)


def spawn(c: Context, who: Player) -> Flow[None]:
    state, current = c.state, c.state.combat
    if current and current.arrivals and not current.decided and current.at:
        if monster := (yield from spawning.spawn(state, current.fighter, current.at)):
            yield from state.structure.provoke(state, current.fighter, monster)
    elif who is state.active and state.turn:
        state.foray.due += 1  # once this card has resolved, so that its traps bear on that combat
    elif not who.dead:
        yield from spawning.spawn(state, who, who.at)


def spawn_to(c: Context, who: Player, rooms: Things) -> Flow[None]:
    if cell := (yield from _cell(c, rooms)):
        yield from spawning.spawn(c.state, who, cell, springing=False)


@instant
def ransack(c: Context, who: Player, amount: int) -> int:
    marks = c.state.map.ransacked
    before = marks.get(who.at, 0)
    marks[who.at] = max(min(before + amount, _LOOTED_OUT), 0)
    if marks[who.at] != before and (room := grid.room(c.state, who.at)):
        c.state.log.append(Record("ransack", who, (room,), amount=marks[who.at]))
    return abs(marks[who.at] - before)
