"""Cards, their abilities, and the words that editions and sets declare for them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeAlias

from kickdoor.model.effects import Block, Condition, Manual, Modifier, Place, Selector, Sort
from kickdoor.model.nodes import node


class Role(StrEnum):
    """The few ways in which the runtime handles a card. Editions build their kinds on them."""

    MONSTER = "monster"
    ENHANCER = "enhancer"
    CURSE = "curse"
    TRAIT = "trait"
    ITEM = "item"
    ONESHOT = "oneshot"
    ACTION = "action"
    SPACE = "space"  # in a row on the table; its abilities hold for the players who are on it
    ROOM = "room"  # a tile of the dungeon; its abilities hold for those who are in it
    LINK = "link"  # what lies between two rooms
    HAZARD = "hazard"  # drawn in the place of a monster, it strikes everyone in the room
    RULE = "rule"  # no card at all: abilities that every player has


@node
class Moment:
    """Just before or just after an event."""

    timing: str
    event: str
    anyone: bool
    condition: Condition | None


@node
class Immediately:
    """As soon as the card is obtained, whether its holder likes it or not."""


Window: TypeAlias = Moment | Immediately | Condition


@node
class Trigger:
    at: Place
    moment: Moment
    body: Block


@node
class Limit:
    times: int
    period: str
    per_target: bool


@node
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


@node
class BadStuff:
    at: Place
    body: Block


Ability: TypeAlias = Modifier | Trigger | Use | BadStuff | Manual


@node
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
    traits: tuple[str, ...] = ()  # a follower's sex, a power that an item gives, a portal's colour
    only: Condition | None = None
    needs: Condition | None = None
    abilities: tuple[Ability, ...] = ()
    shared: tuple[Ability, ...] = ()  # from its kind and tags: they are rules, and not printed
    stays: bool = False
    text: str | None = None
    flavour: str | None = None
    art: str | None = None
    origin: str | None = None
    back: str | None = None  # the key of the card that is printed on its other side
    arrows: tuple[tuple[str, str], ...] = ()  # of a room: colours, each with its direction
    links: str | None = None  # of the room where all start: the key of the link on its sides
    symbol: str | None = None  # of a link: how a map shows it
    accepted: tuple[str, ...] = ()  # passages about which the text check is to keep quiet

    @property
    def key(self) -> str:
        return f"{self.set}.{self.id}"

    @property
    def is_tile(self) -> bool:
        return self.role in (Role.ROOM, Role.LINK)


@node
class Noun:
    """A word that an edition or a set declares: a kind, deck, slot, tag, trait or stat."""

    id: str
    sort: Sort
    name: str
    plural: str | None = None
    limit: int | None = None
    role: Role | None = None  # of a kind
    deck: str | None = None  # of a kind
    kind: str | None = None  # of a trait: the kind of card that gives it
    lacks: str | None = None  # it holds wherever this kind or tag is absent
    alias: str | None = None  # a kind or tag that means the same in a selector
    by: str | None = None  # the stat that a limit adds up, or that a row is sorted by
    row: tuple[int, ...] = ()  # of a deck that is laid out: how many cards of each value, from 1
    stats: tuple[str, ...] = ()  # of a kind: the declared stats that its cards have
    exempt: tuple[str, ...] = ()  # of a kind: the limits that its cards do not count toward
    counts_for: str | None = None  # of a stat that is a counter: `play` or the whole `game`
    reminder: str | None = None  # of a tag: what is printed of it on each card
    # Of a tag: the keys of cards that bear it without saying so. That makes it no other word.
    cards: tuple[str, ...] = field(default=(), compare=False)
    replaces: bool = field(default=False, compare=False)  # the listing tag of a set beneath
    extends: bool = field(default=False, compare=False)  # a tag beneath, by more cards

    @property
    def is_listing(self) -> bool:
        """Whether it is a tag that names its cards, and so gives way to another set's own."""
        return bool(self.cards) and not self.extends


@dataclass(frozen=True, slots=True, eq=False)
class Grant:
    """Abilities for every card that some words describe, whichever set it is from."""

    words: frozenset[str]
    role: Role
    abilities: tuple[Ability, ...]


def words(card: Card, nouns: Sequence[Noun]) -> list[str]:
    """All that a selector can call a card."""
    own = [card.key, card.kind, card.deck, card.slot, *card.tags]
    own.append(card.id if card.role == Role.TRAIT else None)
    if card.role == Role.ITEM or "gold" in card.numbers:
        own.append("item")
    if card.role in (Role.MONSTER, Role.CURSE, Role.ENHANCER):
        own.append(card.role)
    derived = [noun for noun in nouns if noun.alias or noun.lacks]
    own += [noun.alias for noun in derived if noun.alias and noun.id in own]
    own += [noun.id for noun in derived if noun.alias and noun.alias in own]
    own += [n.id for n in derived if n.sort == Sort.TAG and n.lacks and n.lacks not in own]
    return list(dict.fromkeys(filter(None, own)))


def endowed(card: Card, grants: Iterable[Grant], nouns: Sequence[Noun]) -> Card:
    """The card with what is granted to it, unless it has that already."""
    fitting = [grant for grant in grants if grant.role == card.role]
    called, had = words(card, nouns) if fitting else [], set(map(id, card.shared))
    new = [
        ability
        for grant in fitting
        if grant.words.issubset(called)
        for ability in grant.abilities
        if id(ability) not in had
    ]
    return replace(card, shared=(*card.shared, *new)) if new else card
