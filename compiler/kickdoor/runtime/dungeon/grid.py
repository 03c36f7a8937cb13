"""The map's geometry: where things are, and which rooms are joined. It changes nothing."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from kickdoor.runtime.data.names import MONSTER, ROOM
from kickdoor.runtime.data.state import Card, Cell, Player, State, Thing
from kickdoor.runtime.queries import cache, places, stats
from kickdoor.runtime.queries.modifiers import allowed, may_apply

ENTRANCE: Cell = (0, 0)
DIRECTIONS: Final = ("north", "east", "south", "west")
_STEPS: Final = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Way(NamedTuple):
    """A way out of a room: the link entered, the one left, and the direction of leaving it."""

    entered: Card
    left: Card
    direction: int
    to: Cell


def beside(cell: Cell, direction: int, steps: int = 1) -> Cell:
    """One step leads from a room to its link, and two to the next room."""
    row, column = _STEPS[direction]
    return cell[0] + steps * row, cell[1] + steps * column


def opposite(direction: int) -> int:
    return (direction + 2) % 4


def room(state: State, cell: Cell | None) -> Card | None:
    return state.map.tiles.get(cell) if cell else None


def rooms(state: State) -> list[Card]:
    return [tile for tile in state.map.tiles.values() if tile.face.role is ROOM]


def links(state: State, cell: Cell) -> list[Card]:
    return [state.map.tiles[cell[0] + row, cell[1] + column] for row, column in _STEPS]


def monsters(state: State, cell: Cell | None = None) -> list[Card]:
    """Those in a room, or anywhere, whether they are being fought or not."""
    fought = state.combat.monsters if state.combat else []
    return [
        card
        for card in fought + state.map.pieces
        if (cell is None or card.at == cell) and card.face.role is MONSTER
    ]


def dropped(state: State, cell: Cell | None = None) -> list[Card]:
    lying = [card for card in state.map.pieces if card.face.is_item and card.host is None]
    return [card for card in lying if cell is None or card.at == cell]


def munchkins(state: State, cell: Cell) -> list[Player]:
    return [player for player in state.living_from(state.active) if player.at == cell]


def has_company(state: State, player: Player) -> bool:
    return len(munchkins(state, player.at)) > 1


def unexplored(state: State) -> int:
    return len(state.decks.get(state.box.supplies.get(ROOM, ""), ()))


def other_face(state: State, tile: Card) -> tuple[str, ...]:
    """The traits on the side of a tile that lies face down."""
    face = tile.stands_for.face if tile.stands_for else state.box.by_key.get(tile.face.back or "")
    return face.traits if face else ()


def ways(state: State, cell: Cell, walker: Player) -> list[Way]:
    """Every way out, into the dark too. A walker's magic adds to those that are exits for all."""
    has_magic = may_apply(state, "cross", walker) or may_apply(state, "turn_portals", walker)
    return _ways(state, cell, walker) if has_magic else _exits(state, cell)


@cache.per_map
def _exits(state: State, cell: Cell) -> list[Way]:
    return _ways(state, cell, None)


def _ways(state: State, cell: Cell, walker: Player | None) -> list[Way]:
    found = []
    for direction, link in enumerate(links(state, cell)):
        is_exit = allowed(state, "admit_munchkins", link)
        if is_exit or (walker and allowed(state, "cross", walker, link)):
            found.append(Way(link, link, direction, beside(cell, direction, 2)))
        if is_exit and link.traits:
            colours = set(link.traits)
            if walker and allowed(state, "turn_portals", walker):
                colours.update(other_face(state, link))
            found += (way for way in _jumps(state, link, colours) if way.to != cell)
    return found


@cache.per_map
def cost(state: State, link: Card) -> int:
    """Of crossing it, in movement points."""
    return stats.value(state, "move", link)


def _jumps(state: State, portal: Card, colours: set[str]) -> Iterator[Way]:
    for cell, other in state.map.tiles.items():
        if other is not portal and colours.intersection(other.traits):
            for direction in (0, 2) if cell[0] % 2 else (1, 3):
                yield Way(portal, other, direction, beside(cell, direction))


@cache.per_map
def _beyond(state: State, cell: Cell) -> list[Cell]:
    return list(dict.fromkeys([way.to for way in _exits(state, cell)]))


def adjacent(state: State, cell: Cell) -> list[Cell]:
    return [each for each in _beyond(state, cell) if each in state.map.tiles]


def are_near(state: State, one: Thing, other: Thing) -> bool:
    """In one room or in adjacent ones."""
    here, there = places.position(one), places.position(other)
    return here is not None and (here == there or there in _beyond(state, here))


def in_sight(state: State, cell: Cell) -> list[Cell]:
    """The room itself, and those in a straight line from it with only passages between."""
    seen, tiles = [cell], state.map.tiles
    for direction in range(4):
        last = cell
        while allowed(state, "admit_sight", tiles[beside(last, direction)]):
            if (last := beside(last, direction, 2)) not in tiles:
                break
            seen.append(last)
    return seen


def keeper(state: State, monster: Card) -> Player | None:
    """The player of its base's colour, who rolls for it and whom it hunts."""
    return next((each for each in state.players if each.colour in monster.traits), None)
