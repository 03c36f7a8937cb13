"""Scenarios: a table laid out, some moves, and what must then be true."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from kickdoor.model.effects import Condition, Place
from kickdoor.model.nodes import node

# A row and a column. Rooms are at even ones, and a link is between two.
Cell: TypeAlias = tuple[int, int]


@node
class Pick:
    """Something that a move names. `number` tells like cards apart, or is the number itself."""

    sort: Literal["card", "player", "ability", "word", "number", "colour"]
    id: str
    number: int | None = None
    owner: str | None = None


@node
class Move:
    player: str
    verb: str
    arguments: Mapping[str, tuple[Pick, ...]]  # by preposition; "" for the object
    refused: bool


@node
class Claim:
    """One of the tests that an `expect` joins with `and`, and how it was written."""

    text: str
    condition: Condition


@node
class Expect:
    claims: tuple[Claim, ...]


@node
class Resolve:
    until: str | None


@node
class Step:
    line: int
    text: str
    does: "Doing"


Doing: TypeAlias = Move | Expect | Resolve


@node
class Seat:
    name: str
    level: int
    sex: str
    table: tuple[str, ...]
    hand: tuple[str, ...]
    room: Cell = (0, 0)
    health: int | None = None
    gold: int | None = None


@node
class Placed:
    """Something on a scenario's map: a card, or so much `gold`, or so far `ransacked`."""

    what: str
    at: Cell
    amount: int = 0
    colour: str | None = None


@node
class Scenario:
    title: str
    at: Place
    covers: tuple[str, ...]
    seats: tuple[Seat, ...]
    decks: Mapping[str, tuple[str, ...]]  # the top cards of each, the topmost first
    emptied: tuple[str, ...]  # decks with nothing beneath those
    discards: tuple[str, ...]  # the topmost first
    dice: tuple[int, ...]
    variants: tuple[str, ...]
    steps: tuple[Step, ...]
    map: tuple[Placed, ...] = ()
    middle: tuple[str, ...] = ()
