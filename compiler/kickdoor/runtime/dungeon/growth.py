"""A card that needs an empty room, where there is none, adds one to the dungeon."""

from kickdoor.runtime.context import Context
from kickdoor.runtime.decisions import Decision, Flow, Option
from kickdoor.runtime.dungeon import adjectives, grid, tiles
from kickdoor.runtime.state import Card, Player, Record, State


def can_add_room(c: Context) -> bool:
    """For a card that has just found nothing. A new room may not be `visible`, or the like."""
    return c.sought == ("room", adjectives.empty) and bool(_sites(c.state))


def add_room(state: State, player: Player, source: Card) -> Flow[Card | None]:
    if not (sites := _sites(state)):
        return None
    site = (yield Decision(player, "pick", sites, "new_room", source)) if sites[1:] else sites[0]
    assert isinstance(site.target, Card) and site.target.at is not None
    room = tiles.lay_room(state, grid.beside(site.target.at, site.number, 2))
    state.log.append(Record("new_room", player, (room,)))
    return room


def _sites(state: State) -> list[Option]:
    """Each side of a room that has darkness beyond it, while there is a tile to lay."""
    return [
        Option("new_room", None, room, number=direction)
        for room in (grid.rooms(state) if grid.unexplored(state) else ())
        for direction in range(4)
        if room.at and not grid.room(state, grid.beside(room.at, direction, 2))
    ]
