"""Laying rooms and links, and putting things in a room."""

from kickdoor.runtime.actions import zones
from kickdoor.runtime.data.definitions import Face
from kickdoor.runtime.data.names import DECK, DISCARDS, GONE, LINK, MAP, ROOM, TILES, Role
from kickdoor.runtime.data.state import Card, Cell, Record, State
from kickdoor.runtime.dungeon import grid
from kickdoor.runtime.queries import cache


def put(state: State, card: Card, cell: Cell) -> Card:
    zones.move(state, card, MAP)
    card.at = cell
    if card.face.role in TILES:
        if card.traits or cell in state.map.tiles:  # a portal, or in another's place
            cache.forget_map(state)
        state.map.tiles[cell] = card
    return card


def passage(state: State) -> Face:
    """The Entrance's link, which also stands in once there are no others."""
    assert state.box.entrance is not None
    return state.box.by_key[state.box.entrance.links or ""]


def found(state: State) -> None:
    """Start the map with the Entrance."""
    assert state.box.entrance is not None
    put(state, state.new_token(state.box.entrance), grid.ENTRANCE)


def close_sides(state: State, cell: Cell, from_supply: bool = False) -> None:
    """Give a room a link on each side that has none."""
    for side in (grid.beside(cell, direction) for direction in range(4)):
        if side not in state.map.tiles:
            link = _draw(state, LINK) if from_supply else None
            put(state, link or state.new_token(passage(state)), side)


def lay_room(state: State, cell: Cell) -> Card:
    room = _draw(state, ROOM)
    assert room is not None
    put(state, room, cell)
    close_sides(state, cell, from_supply=True)
    return room


def _draw(state: State, role: Role) -> Card | None:
    supply = state.decks.get(state.box.supplies.get(role, ""))
    return _either_side_up(state, supply[-1]) if supply else None


def _either_side_up(state: State, tile: Card) -> Card:
    """A tile that was named, by a scenario or as a token, keeps its side."""
    if tile.face.back is None or tile.is_token or state.dice is not None or state.chance.below(2):
        return tile
    zones.move(state, tile, GONE)
    return state.new_token(state.box.by_key[tile.face.back], tile)


def is_fixed(tile: Card) -> bool:
    """The Entrance and its links."""
    return tile.at is not None and abs(tile.at[0]) + abs(tile.at[1]) <= 1


def replace_link(state: State, old: Card, face: Face) -> Card | None:
    if is_fixed(old) or old.at is None or old.zone is not MAP:
        return None
    cell, original = old.at, old.stands_for if old.is_token else old
    zones.move(state, old, GONE)
    return put(state, state.new_token(face, original), cell)


def swap_link(state: State, old: Card, spare: list[Card]) -> list[Card]:
    """Lay a link from the supply in the place of another, and say which was taken up."""
    links = [tile for tile in spare if tile.face.role is LINK and tile.zone is DECK]
    if not links or is_fixed(old) or old.at is None or old.zone is not MAP:
        return []
    cell = old.at
    zones.move(state, old, DISCARDS)
    new = put(state, _either_side_up(state, links[0]), cell)
    state.log.append(Record("transform", None, (old,), new))
    return [old]
