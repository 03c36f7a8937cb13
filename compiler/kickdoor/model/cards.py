"""Cards, the sets that hold them, and the editions that give them their kinds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from kickdoor.model.effects import Block, Condition, Manual, Modifier, Place, Selector, Sort
from kickdoor.model.scenarios import Scenario


class Role(StrEnum):
    """The few ways in which the runtime handles a card. Editions build their kinds on them."""

    MONSTER = "monster"
    ENHANCER = "enhancer"
    CURSE = "curse"
    TRAIT = "trait"
    ITEM = "item"
    ONESHOT = "oneshot"
    ACTION = "action"
    RULE = "rule"  # no card at all: abilities that every player has


@dataclass(frozen=True, slots=True)
class Moment:
    """Just before or just after an event."""

    timing: str
    event: str
    anyone: bool
    condition: Condition | None


@dataclass(frozen=True, slots=True)
class Immediately:
    """As soon as the card is obtained, whether its holder likes it or not."""


Window: TypeAlias = Moment | Immediately | Condition


@dataclass(frozen=True, slots=True)
class Trigger:
    at: Place
    moment: Moment
    body: Block


@dataclass(frozen=True, slots=True)
class Limit:
    times: int
    period: str
    per_target: bool


@dataclass(frozen=True, slots=True)
class Use:
    """A way to play a card, or an ability that a player activates."""

    at: Place
    id: str  # "" for the card's own play
    name: str
    windows: tuple[Window, ...]  # any one of them will do
    target: Selector | None = None
    limit: Limit | None = None
    cost: Block = ()
    effect: Block = ()
    works: str = "equipped"  # or `carried`, or `hand`
    plays_card: bool = False


@dataclass(frozen=True, slots=True)
class BadStuff:
    at: Place
    body: Block


Ability: TypeAlias = Modifier | Trigger | Use | BadStuff | Manual


@dataclass(frozen=True, slots=True)
class Card:
    set: str
    id: str
    kind: str
    name: str
    role: Role
    deck: str
    at: Place
    copies: int = 1
    numbers: Mapping[str, int] = field(default_factory=dict)
    slot: str | None = None
    tags: tuple[str, ...] = ()
    only: Condition | None = None
    needs: Condition | None = None
    abilities: tuple[Ability, ...] = ()
    shared: tuple[Ability, ...] = ()  # from its kind and tags: they are rules, and not printed
    stays: bool = False
    text: str | None = None
    flavour: str | None = None
    art: str | None = None
    accepted: tuple[str, ...] = ()  # passages about which the text check is to keep quiet

    @property
    def key(self) -> str:
        return f"{self.set}.{self.id}"


@dataclass(frozen=True, slots=True)
class Noun:
    """A word that an edition or a set declares: a kind, deck, slot, tag or trait."""

    id: str
    sort: Sort
    name: str
    plural: str | None = None
    limit: int | None = None
    role: Role | None = None  # of a kind
    deck: str | None = None  # of a kind
    kind: str | None = None  # of a trait: the kind of card that gives it
    lacks: str | None = None  # it holds wherever this kind or tag is absent


@dataclass(frozen=True, slots=True)
class Edition:
    id: str
    name: str
    numbers: Mapping[str, int]
    sexes: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class CardSet:
    id: str
    name: str
    language: str
    nouns: tuple[Noun, ...]
    cards: tuple[Card, ...]
    rules: tuple[Card, ...]  # a variant is a rule of the kind `variant`
    scenarios: tuple[Scenario, ...]


@dataclass(frozen=True, slots=True)
class Library:
    """All that a game is played with. The edition's own declarations are the first set."""

    edition: Edition
    sets: tuple[CardSet, ...]

    @property
    def cards(self) -> list[Card]:
        return [card for cardset in self.sets for card in cardset.cards]

    @property
    def rules(self) -> list[Card]:
        return [rule for cardset in self.sets for rule in cardset.rules]

    @property
    def nouns(self) -> list[Noun]:
        """The first declaration of each word, since sets share their traits and tags."""
        first: dict[tuple[Sort, str], Noun] = {}
        for cardset in self.sets:
            for noun in cardset.nouns:
                first.setdefault((noun.sort, noun.id), noun)
        return list(first.values())
