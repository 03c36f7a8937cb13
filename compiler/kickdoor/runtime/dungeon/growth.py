"""A card that needs an empty room, where there is none, adds one to the dungeon."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.decisions import Decision, Flow, Option
from kickdoor.runtime.data.names import MAP, ROOM, Action, Ask
from kickdoor.runtime.data.state import Card, Cell, Player, Record, State, Thing
from kickdoor.runtime.dungeon import grid, tiles
from kickdoor.runtime.dungeon.adjectives import empty
from kickdoor.runtime.queries.index import imagined


def can_add_room(c: Context) -> bool:
    """For a card that has just found nothing. A new room may not be `visible`, or the like."""
    return c.sought == ("room", empty) and bool(_sites(c.state))


def would_find_new_room(c: Context, search: Callable[[Context], Sequence[Thing]]) -> bool:
    """Whether a search that has just found nothing would find a room that was added for it."""
    if not can_add_room(c):
        return False
    state, board = c.state, c.state.map
    cell = _cell_of(_sites(state)[0])
    top = state.decks[state.box.supplies[ROOM]][-1]
    with imagined(state, top.face) as room, imagined(state, tiles.passage(state)) as link:
        room.zone, room.at, link.zone = MAP, cell, MAP
        laid = {grid.beside(cell, side): link for side in range(4)} | board.tiles | {cell: room}
        state.map = replace(board, cards=[*board.cards, room], tiles=laid, known={})
        try:
            return room in search(c)
        finally:
            state.map = board


def add_room(state: State, player: Player, source: Card) -> Flow[Card | None]:
    if not (sites := _sites(state)):
        return None
    site = (yield Decision(player, Ask.PICK, sites, "new_room", source)) if sites[1:] else sites[0]
    room = tiles.lay_room(state, _cell_of(site))
    state.log.append(Record("new_room", player, (room,)))
    return room


def _sites(state: State) -> list[Option]:
    """Each side of a room that has darkness beyond it, while there is a tile to lay."""
    return [
        Option(Action.NEW_ROOM, None, room, number=direction)
        for room in (grid.rooms(state) if grid.unexplored(state) else ())
        for direction in range(4)
        if room.at and not grid.room(state, grid.beside(room.at, direction, 2))
    ]


def _cell_of(site: Option) -> Cell:
    assert isinstance(site.target, Card) and site.target.at is not None
    return grid.beside(site.target.at, site.number, 2)
