"""The syntax tree. Every node has a span, and no operator or comment is lost."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar, dataclass_transform

from kickdoor.diagnostics import Source, Span

_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False)
def _node(cls: type[_Class]) -> type[_Class]:
    """Nodes are never compared or printed, and each generated method slows every start."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(eq=False, repr=False)(cls)


@_node
class Node:
    span: Span


@_node
class Word(Node):
    text: str


@_node
class Text(Node):
    value: str


Words: TypeAlias = tuple[Word, ...]

# Phrases


@_node
class Integer(Node):
    value: int


@_node
class Dice(Node):
    count: int
    sides: int


@_node
class Group(Node):
    inner: Expression


@_node
class Everything(Node):
    """`all` or `each`."""


@_node
class UpTo(Node):
    amount: Amount | None  # None in `up to all`


Amount: TypeAlias = Integer | Dice | Group
Quantity: TypeAlias = Amount | Everything | UpTo


@_node
class InZone(Node):
    possessive: Word | None
    zone: Word


@_node
class Extreme(Node):
    highest: bool
    measure: Word | Group


@_node
class Totalling(Node):
    up_to: bool
    amount: Amount
    stat: Word


@_node
class Where(Node):
    condition: Expression


Qualifier: TypeAlias = InZone | Extreme | Totalling | Where


@_node
class Phrase(Node):
    """A number, a stat, a name or a selector: only the vocabulary can tell which."""

    quantity: Quantity | None
    determiner: Word | None  # `your`, `their` or `this`
    words: Words
    qualifiers: tuple[Qualifier, ...] = ()
    owner: Phrase | None = None

    @property
    def is_plain(self) -> bool:
        """Whether it is words and nothing else."""
        return not (self.quantity or self.determiner or self.qualifiers or self.owner)

    @property
    def lone_quantity(self) -> Quantity | None:
        return None if self.words or self.qualifiers or self.owner else self.quantity


# Expressions


@_node
class Signed(Node):
    sign: str
    operand: Expression


@_node
class Arithmetic(Node):
    operator: str
    left: Expression
    right: Expression


@_node
class Rounded(Node):
    operand: Expression
    is_up: bool


@_node
class Comparison(Node):
    operator: str
    left: Expression
    right: Expression


@_node
class IsTest(Node):
    subject: Expression
    negated: bool
    alternatives: tuple[Words, ...]


@_node
class HasTest(Node):
    holder: Expression
    what: Phrase


@_node
class Negation(Node):
    operand: Expression


@_node
class Logic(Node):
    """Operands joined by `and` and `or`, as written: precedence comes later."""

    operands: tuple[Expression, ...]
    operators: tuple[str, ...]


Expression: TypeAlias = (
    Phrase | Signed | Arithmetic | Rounded | Comparison | IsTest | HasTest | Negation | Logic
)

# Statements


@_node
class Change(Node):
    stat: Phrase
    operator: str
    amount: Expression


@_node
class Permission(Node):
    allowed: bool
    name: Word
    filter: Phrase | None


@_node
class Identity(Node):
    holds: bool
    word: Word


@_node
class Duration(Node):
    keyword: str
    words: Words
    count: int = 1
    test: Expression | None = None


@_node
class Modifier(Node):
    rule: Change | Permission | Identity
    against: tuple[Words, ...]
    duration: Duration | None
    condition: Expression | None


@_node
class Action(Node):
    verb: Word
    arguments: tuple[tuple[str, Phrase], ...]  # with their prepositions; "" for the object
    binding: Word | None


@_node
class Fallback(Node):
    """An action with an `else`."""

    action: Action
    otherwise: Block


@_node
class Manual(Node):
    text: Text


@_node
class Branch(Node):
    condition: Expression
    then: Block
    otherwise: Block


@_node
class Choice(Node):
    branches: tuple[Block, ...]


@_node
class Option(Node):
    players: Phrase | None
    offer: Block
    then: Block
    otherwise: Block


@_node
class Loop(Node):
    members: Phrase
    binding: Word | None
    body: Block


@_node
class Row(Node):
    low: int
    high: int
    body: Block


@_node
class Table(Node):
    verb: Word
    dice: Phrase
    binding: Word | None
    rows: tuple[Row, ...]


Statement: TypeAlias = (
    Action | Modifier | Manual | Fallback | Branch | Choice | Option | Loop | Table
)
Block: TypeAlias = tuple[Statement, ...]

# Declarations


@_node
class Moment(Node):
    timing: str
    words: Words
    condition: Expression | None


Value: TypeAlias = Text | Moment | Expression


@_node
class Field(Node):
    name: Word
    values: tuple[Value, ...]


@_node
class Script(Node):
    name: Word
    body: Block


@_node
class Trigger(Node):
    moment: Moment
    body: Block


@_node
class Ability(Node):
    id: Word
    name: Text
    members: tuple[Member, ...]


@_node
class Aura(Node):
    members: Phrase
    modifiers: tuple[Modifier, ...]


Member: TypeAlias = Field | Script | Trigger | Ability | Aura | Modifier | Action | Manual


@_node
class Declaration(Node):
    kind: Word
    id: Word
    name: Text | None
    members: tuple[Member, ...]
    damaged: bool = False  # a syntax error left only its first line
    written: str = ""  # all its lines, up to the next declaration

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The first of each name."""
        return {each.name.text: each for each in reversed(self.members) if isinstance(each, Field)}

    @cached_property
    def ability_ids(self) -> set[str]:
        return {each.id.text for each in self.members if isinstance(each, Ability)}


# Scenarios


@_node
class Pick(Node):
    name: Word | None
    number: int | None
    owner: Word | None


@_node
class Move(Node):
    player: Word
    verb: Word
    arguments: tuple[tuple[str, tuple[Pick, ...]], ...]
    refused: bool = False


@_node
class Expectation(Node):
    condition: Expression


@_node
class Resolution(Node):
    until: Word | None


Step: TypeAlias = Move | Expectation | Resolution


@_node
class Seat(Node):
    name: Word
    fields: tuple[Field, ...]


@_node
class Scenario(Node):
    title: Text
    fields: tuple[Field, ...]
    seats: tuple[Seat, ...]
    steps: tuple[Step, ...]
    written: str = ""


@_node
class File:
    source: Source
    declarations: list[Declaration]
    scenarios: list[Scenario]
    comments: list[Span]
