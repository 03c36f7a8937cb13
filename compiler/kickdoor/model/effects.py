"""Values, conditions and statements: what an ability is made of."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

from kickdoor.model.nodes import node


class Place(NamedTuple):
    file: str
    line: int


class Type(StrEnum):
    NUMBER = "number"
    PLAYER = "player"
    CARD = "card"
    MONSTER = "monster"  # a card too
    SIDE = "side"


class Sort(StrEnum):
    """Where a descriptive word comes from."""

    NOUN = "noun"
    ADJECTIVE = "adjective"
    KIND = "kind"
    DECK = "deck"
    SLOT = "slot"
    TAG = "tag"
    TRAIT = "trait"
    STAT = "stat"
    CARD = "card"


class Stance(StrEnum):
    """Whether having a trait helps or harms here, for those who may ignore its drawbacks."""

    PLAIN = "plain"
    BENEFIT = "benefit"
    DRAWBACK = "drawback"


# A `group` is what a name holds.
Zone: TypeAlias = Literal[
    "table", "hand", "owned", "combat", "discards", "deck", "middle", "track", "map", "group"
]
PILES: tuple[Zone, ...] = ("discards", "deck")
OUT_OF_PLAY: tuple[Zone, ...] = ("hand", *PILES)


@node
class Term:
    """A word that holds or does not hold of a thing. A card's term is `<set>.<id>`."""

    id: str
    sort: Sort
    stance: Stance = Stance.PLAIN


# Words that all hold at once, such as `big item`.
Description: TypeAlias = tuple[Term, ...]

# Numbers


@node
class Integer:
    value: int


@node
class Unlimited:
    pass


@node
class Dice:
    count: int
    sides: int
    roller: Things


@node
class Stat:
    """A stat of a thing, or its sum over several."""

    name: str
    owner: Things


@node
class Count:
    things: Things


@node
class Arithmetic:
    operator: Literal["+", "-", "*", "/", "/ up", "per"]  # `/ up` rounds away from zero
    left: Number
    right: Number


@node
class Name:
    """A number or things by name. A word of the vocabulary unless the author bound it."""

    id: str
    type: Type
    bound: bool = False
    noun: Term | None = None  # what it is, so that text can say "that Item"
    plural: bool = False


Number: TypeAlias = Integer | Unlimited | Dice | Stat | Count | Arithmetic | Name

# Things


@node
class Where:
    it: Name
    condition: Condition


@node
class Extreme:
    it: Name
    measure: Number
    highest: bool

    @property
    def stat(self) -> str | None:
        """The measure, if that is simply a stat of each thing."""
        measure = self.measure
        return measure.name if isinstance(measure, Stat) and measure.owner == self.it else None


Order: TypeAlias = Literal["chosen", "random", "topmost", "bottommost"]
IN_A_PILE: tuple[Order, ...] = ("topmost", "bottommost")


@node
class Quantity:
    """How many are picked. With `stat`, enough to total the amount, or with `up_to` no more."""

    amount: Number
    up_to: bool = False
    stat: str | None = None
    order: Order = "chosen"


@node
class Selector:
    type: Type
    noun: Term
    adjectives: Description = ()
    quantity: Quantity | None = None  # None takes all
    zone: Zone | None = None  # None for players and sides
    holder: Things | None = None  # None for anyone's; of an `owner`, the card; or the group
    filters: tuple[Where | Extreme, ...] = ()
    actor: Things | None = None  # who chooses, and whom `other` and `left` are seen from
    reverse: bool = False  # players against the turn order


Things: TypeAlias = Name | Selector

# Conditions


@node
class Compare:
    operator: str  # `odd` and `even` ignore `right`
    left: Number
    right: Number


@node
class Is:
    """Whether any of the things fits any of the descriptions."""

    subject: Things
    alternatives: tuple[Description, ...]


@node
class Same:
    left: Things
    right: Things


@node
class Has:
    """Whether the selector finds as much as its quantity asks for, or at least one."""

    what: Selector


@node
class Time:
    """A stretch of the game, such as `your turn`."""

    id: str


@node
class Since:
    event: str
    anyone: bool
    period: str = "turn"  # the present one, within which it happened


@node
class Not:
    operand: Condition


@node
class Junction:
    operator: Literal["and", "or"]
    operands: tuple[Condition, ...]


@node
class Quantified:
    """A test that holds of every member, or else of at least one. With no member, it fails."""

    every: bool
    members: Things
    each: Name
    test: Condition


Condition: TypeAlias = Compare | Is | Same | Has | Time | Since | Not | Junction | Quantified

# Modifiers


@node
class Change:
    stat: str
    operator: Literal["+", "-", "=", ">=", "<="]
    amount: Number


@node
class Permission:
    name: str
    allowed: bool
    covers: Selector | None = None


@node
class Identity:
    """Its owner counts as having a tag or a trait, or as being a card; or else as not."""

    word: Term
    holds: bool


Rule: TypeAlias = Change | Permission | Identity


@node
class Modifier:
    at: Place
    owner: Things
    rule: Rule
    against: Is | None = None
    condition: Condition | None = None
    helps: bool | None = None  # whether players like it, if that is plain from its sign
    each: Name | None = None  # under a standing `for`: how it speaks of one of its owners


@node
class Duration:
    # `this`, `next`, `until`, `until next`, `while` or `until test`
    keyword: str
    period: str  # after a bare `until`, an event
    anyone: bool = False
    count: int = 1  # of the periods after `next`
    test: Condition | None = None  # of `while` and `until test`, whose period is the game


# Statements


@node
class Action:
    at: Place
    verb: str  # the key of a form in the vocabulary
    actor: Things
    arguments: tuple[Number | Things | Term, ...] = ()
    binding: Name | None = None


@node
class Lasting:
    modifier: Modifier
    duration: Duration


@node
class Manual:
    text: str


@node
class If:
    condition: Condition
    then: Block
    otherwise: Block


@node
class Either:
    at: Place
    actor: Things
    branches: tuple[Block, ...]


@node
class May:
    at: Place
    actor: Things
    offer: Block
    then: Block
    otherwise: Block
    offered_to: Things | None = None  # each is the `actor` in turn, until one takes it


@node
class For:
    members: Things
    each: Name
    body: Block


@node
class Row:
    low: int
    high: int
    body: Block


@node
class Table:
    dice: Number  # dice to roll, or a number to look up
    binding: Name | None
    rows: tuple[Row, ...]  # in rising order, with no gap


Statement: TypeAlias = Action | Lasting | Manual | If | Either | May | For | Table
Block: TypeAlias = tuple[Statement, ...]

CARD = Term("card", Sort.NOUN)
YOU = Name("you", Type.PLAYER)
THIS_CARD = Name("this card", Type.CARD)
THIS_MONSTER = Name("this monster", Type.MONSTER)
FOES = Name("foes", Type.MONSTER)  # what `against` tests on a card that is no monster
MUNCHKINS = Name("munchkins", Type.SIDE)
MONSTERS = Name("monsters", Type.SIDE)
