"""The adjectives of the dungeon. Most are seen from a player."""

from collections.abc import Callable, Collection

from kickdoor.runtime.data.context import Adjective, Context
from kickdoor.runtime.data.names import ROOM
from kickdoor.runtime.data.state import Card, Cell, Player, State, Thing
from kickdoor.runtime.dungeon import grid
from kickdoor.runtime.queries import places


def _within(actor: Player, cells: Callable[[State, Cell], Collection[Cell]]) -> Adjective:
    return lambda c, thing: places.position(thing) in cells(c.state, actor.at)


def present(actor: Player) -> Adjective:
    return _within(actor, lambda _state, cell: [cell])


def adjacent(actor: Player) -> Adjective:
    return _within(actor, grid.adjacent)


def nearby(actor: Player) -> Adjective:
    return lambda c, thing: grid.are_near(c.state, actor, thing)


def visible(actor: Player) -> Adjective:
    return _within(actor, grid.in_sight)


def yours(actor: Player) -> Adjective:
    return lambda c, thing: isinstance(thing, Card) and grid.keeper(c.state, thing) is actor


def empty(c: Context, thing: Thing) -> bool:
    if not isinstance(thing, Card) or thing.face.role is not ROOM or thing.at is None:
        return False
    return not (grid.munchkins(c.state, thing.at) or grid.monsters(c.state, thing.at))


def boss(c: Context, thing: Thing) -> bool:
    return c.state.combat is not None and thing is c.state.combat.boss
