"""The syntax tree. Every node has a span, and no operator or comment is lost."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from kickdoor.diagnostics import Source, Span


@dataclass(slots=True)
class Node:
    span: Span


@dataclass(slots=True)
class Word(Node):
    text: str


@dataclass(slots=True)
class Text(Node):
    value: str


Words: TypeAlias = tuple[Word, ...]

# Phrases


@dataclass(slots=True)
class Integer(Node):
    value: int


@dataclass(slots=True)
class Dice(Node):
    count: int
    sides: int


@dataclass(slots=True)
class Group(Node):
    inner: Expression


@dataclass(slots=True)
class Everything(Node):
    """`all` or `each`."""


@dataclass(slots=True)
class UpTo(Node):
    amount: Amount


Amount: TypeAlias = Integer | Dice | Group
Quantity: TypeAlias = Amount | Everything | UpTo


@dataclass(slots=True)
class InZone(Node):
    possessive: Word | None
    zone: Word


@dataclass(slots=True)
class Extreme(Node):
    highest: bool
    stat: Word


@dataclass(slots=True)
class Totalling(Node):
    amount: Amount
    stat: Word


@dataclass(slots=True)
class Where(Node):
    condition: Expression


Qualifier: TypeAlias = InZone | Extreme | Totalling | Where


@dataclass(slots=True)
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


@dataclass(slots=True)
class Signed(Node):
    sign: str
    operand: Expression


@dataclass(slots=True)
class Arithmetic(Node):
    operator: str
    left: Expression
    right: Expression


@dataclass(slots=True)
class Comparison(Node):
    operator: str
    left: Expression
    right: Expression


@dataclass(slots=True)
class IsTest(Node):
    subject: Expression
    negated: bool
    alternatives: tuple[Words, ...]


@dataclass(slots=True)
class HasTest(Node):
    holder: Expression
    what: Phrase


@dataclass(slots=True)
class Negation(Node):
    operand: Expression


@dataclass(slots=True)
class Logic(Node):
    """Operands joined by `and` and `or`, as written: precedence comes later."""

    operands: tuple[Expression, ...]
    operators: tuple[str, ...]


Expression: TypeAlias = (
    Phrase | Signed | Arithmetic | Comparison | IsTest | HasTest | Negation | Logic
)

# Statements


@dataclass(slots=True)
class Change(Node):
    stat: Phrase
    operator: str
    amount: Expression


@dataclass(slots=True)
class Permission(Node):
    allowed: bool
    name: Word
    filter: Phrase | None


@dataclass(slots=True)
class Duration(Node):
    keyword: str
    words: Words


@dataclass(slots=True)
class Modifier(Node):
    rule: Change | Permission
    against: tuple[Words, ...]
    duration: Duration | None
    condition: Expression | None


@dataclass(slots=True)
class Action(Node):
    verb: Word
    arguments: tuple[tuple[str, Phrase], ...]  # with their prepositions; "" for the object
    binding: Word | None


@dataclass(slots=True)
class Manual(Node):
    text: Text


@dataclass(slots=True)
class Branch(Node):
    condition: Expression
    then: Block
    otherwise: Block


@dataclass(slots=True)
class Choice(Node):
    branches: tuple[Block, ...]


@dataclass(slots=True)
class Option(Node):
    offer: Block
    then: Block
    otherwise: Block


@dataclass(slots=True)
class Loop(Node):
    members: Phrase
    binding: Word | None
    body: Block


@dataclass(slots=True)
class Row(Node):
    low: int
    high: int
    body: Block


@dataclass(slots=True)
class Table(Node):
    verb: Word
    dice: Phrase
    binding: Word | None
    rows: tuple[Row, ...]


Statement: TypeAlias = Action | Modifier | Manual | Branch | Choice | Option | Loop | Table
Block: TypeAlias = tuple[Statement, ...]

# Declarations


@dataclass(slots=True)
class Moment(Node):
    timing: str
    words: Words
    condition: Expression | None


Value: TypeAlias = Text | Moment | Expression


@dataclass(slots=True)
class Field(Node):
    name: Word
    values: tuple[Value, ...]


@dataclass(slots=True)
class Script(Node):
    name: Word
    body: Block


@dataclass(slots=True)
class Trigger(Node):
    moment: Moment
    body: Block


@dataclass(slots=True)
class Ability(Node):
    id: Word
    name: Text
    members: tuple[Member, ...]


@dataclass(slots=True)
class Aura(Node):
    members: Phrase
    modifiers: tuple[Modifier, ...]


Member: TypeAlias = Field | Script | Trigger | Ability | Aura | Modifier | Action | Manual


@dataclass(slots=True)
class Declaration(Node):
    kind: Word
    id: Word
    name: Text | None
    members: tuple[Member, ...]
    damaged: bool = False  # a syntax error left only its first line


# Scenarios


@dataclass(slots=True)
class Pick(Node):
    name: Word | None
    number: int | None
    owner: Word | None


@dataclass(slots=True)
class Move(Node):
    player: Word
    verb: Word
    arguments: tuple[tuple[str, tuple[Pick, ...]], ...]
    refused: bool = False


@dataclass(slots=True)
class Expectation(Node):
    condition: Expression


@dataclass(slots=True)
class Resolution(Node):
    until: Word | None


Step: TypeAlias = Move | Expectation | Resolution


@dataclass(slots=True)
class Seat(Node):
    name: Word
    fields: tuple[Field, ...]


@dataclass(slots=True)
class Scenario(Node):
    title: Text
    fields: tuple[Field, ...]
    seats: tuple[Seat, ...]
    steps: tuple[Step, ...]


@dataclass(slots=True)
class File:
    source: Source
    declarations: list[Declaration]
    scenarios: list[Scenario]
    comments: list[Span]
