"""What the words that editions and sets declare stand for, and who sees which."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace

from kickdoor.model.cards import Ability, Grant, Noun, Role, Window
from kickdoor.model.effects import Block, Selector, Sort, Term, Type
from kickdoor.model.library import Edition
from kickdoor.model.words import ADJECTIVES, NOUNS, STATS, elsewhere
from kickdoor.model.words.stats import COUNTER, DECLARED, GOLD_IN_THE_DUNGEON, LIMIT, StatWord


@dataclass(frozen=True, slots=True)
class Meaning:
    """One thing that a descriptive word can mean."""

    term: Term
    types: tuple[Type, ...]
    label: str  # what an author would call such a word: "race", "tag"
    role: Role | None = None


@dataclass(frozen=True, slots=True)
class Template:
    """What a kind hands on to its cards."""

    role: Role
    windows: tuple[Window, ...] = ()
    target: Selector | None = None
    cost: Block = ()
    effect: Block = ()
    abilities: tuple[Ability, ...] = ()
    tags: tuple[str, ...] = ()


@dataclass(eq=False)
class Layer:
    """The declarations of one set, edition or module."""

    nouns: dict[tuple[Sort, str], Noun] = field(default_factory=dict)
    templates: dict[str, Template] = field(default_factory=dict)  # by kind
    grants: list[Grant] = field(default_factory=list)
    meanings: dict[str, list[Meaning]] = field(default_factory=dict)
    cards: dict[str, str] = field(default_factory=dict)  # id to key
    abilities: set[str] = field(default_factory=set)
    starts: list[str] = field(default_factory=list)  # the ids of rooms with fixed links
    variants: set[str] = field(default_factory=set)
    colours: tuple[str, ...] = ()  # the traits that a monster can have too
    broken: set[str] = field(default_factory=set)  # declared, but too wrong to mean anything

    def declare(self, noun: Noun) -> None:
        self.nouns[noun.sort, noun.id] = noun
        if noun.sort == Sort.STAT or noun.row:
            return
        types = (Type.MONSTER if noun.role == Role.MONSTER else Type.CARD,)
        meaning = Meaning(Term(noun.id, noun.sort), types, noun.sort, noun.role)
        if noun.sort == Sort.TRAIT:
            fits = (Type.PLAYER,) if noun.lacks else (Type.PLAYER, Type.CARD)
            meaning = Meaning(meaning.term, fits, noun.kind or noun.lacks or "trait")
            meaning = replace(meaning, label="colour") if noun.id in self.colours else meaning
        known = self.meanings.setdefault(noun.id, [])
        # `1 treasure` is any card of that deck, not only one of the kind with the same name.
        is_first = noun.sort == Sort.DECK or noun.role in (Role.ROOM, Role.LINK)
        known.insert(0 if is_first else len(known), meaning)

    def declare_card(self, id: str, key: str, role: Role) -> None:
        self.cards[id] = key
        if role != Role.TRAIT:
            type = Type.MONSTER if role == Role.MONSTER else Type.CARD
            meaning = Meaning(Term(key, Sort.CARD), (type,), "card", role)
            self.meanings.setdefault(id, []).append(meaning)


_VOCABULARY = Layer(
    meanings={
        word: [Meaning(Term(word, sort), described.types, "word")]
        for sort, table in ((Sort.NOUN, NOUNS), (Sort.ADJECTIVE, ADJECTIVES))
        for word, described in table.items()
    }
)
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"))


def spellings(word: str) -> Iterator[str]:
    """A word, then what it would be in the other number: the two mean the same."""
    yield word
    yield from (word[: -len(many)] + one for many, one in _PLURALS if word.endswith(many))
    yield from (word.removesuffix(one) + many for many, one in _PLURALS if word.endswith(one))


def known_as(word: str, known: Container[str]) -> str | None:
    return next((spelling for spelling in spellings(word) if spelling in known), None)


def can_be_hidden(stat: str) -> bool:
    """Whether a set can declare its own of that name: no rule of any game reads this one."""
    return STATS[stat].is_counter and STATS[stat].only_in is None


class Names:
    """A set's own layer, then what it expands, its modules, its edition and the vocabulary."""

    def __init__(self, edition: Edition, *layers: Layer) -> None:
        self.edition = edition
        self.own = layers[0]
        self.layers = (*layers, _VOCABULARY)

    def meanings(self, word: str) -> list[Meaning]:
        return [
            meaning
            for spelling in spellings(word)
            for layer in self.layers
            for meaning in layer.meanings.get(spelling, ())
        ]

    def descriptive_words(self) -> dict[str, Meaning]:
        layers = reversed(self.layers)
        return {word: found[0] for layer in layers for word, found in layer.meanings.items()}

    def noun(self, sort: Sort, word: str) -> Noun | None:
        keys = ((sort, spelling) for spelling in spellings(word))
        return next(
            (layer.nouns[key] for key in keys for layer in self.layers if key in layer.nouns), None
        )

    def nouns(self, sort: Sort) -> list[str]:
        return [id for layer in self.layers for of_sort, id in layer.nouns if of_sort == sort]

    def counters(self) -> list[str]:
        return [noun.id for noun in self.declared() if noun.counts_for]

    def declared(self) -> list[Noun]:
        return [noun for layer in self.layers for noun in layer.nouns.values()]

    def piles(self) -> list[str]:
        """The decks whose cards are drawn, and not laid out in a row or on the map."""
        nouns = self.declared()
        laid = {noun.deck for noun in nouns if noun.role in (Role.ROOM, Role.LINK)}
        return [n.id for n in nouns if n.sort == Sort.DECK and not n.row and n.id not in laid]

    def elsewhere(self, sort: str, word: str) -> str | None:
        return elsewhere(self.edition.structure, sort, word)

    def offered(self, sort: str, words: Iterable[str]) -> list[str]:
        return [word for word in words if not self.elsewhere(sort, word)]

    def template(self, kind: str) -> Template | None:
        return next((each.templates[kind] for each in self.layers if kind in each.templates), None)

    def card(self, id: str) -> str | None:
        return next((layer.cards[id] for layer in self.layers if id in layer.cards), None)

    def starts(self) -> list[str]:
        return [id for layer in self.layers for id in layer.starts]

    def variants(self) -> list[str]:
        return [id for layer in self.layers for id in layer.variants]

    def is_broken(self, word: str) -> bool:
        return any(known_as(word, layer.broken) for layer in self.layers)

    def stat(self, word: str) -> tuple[str, StatWord] | None:
        declared, name = self.noun(Sort.STAT, word), known_as(word, STATS)
        if name and not self.elsewhere("stat", name) and not (declared and can_be_hidden(name)):
            is_coins = name == "gold" and self.edition.structure == "dungeon"
            return name, GOLD_IN_THE_DUNGEON if is_coins else STATS[name]
        if declared:
            return declared.id, COUNTER if declared.counts_for else DECLARED
        if not word.endswith("_limit"):
            return None
        aliases = {f"{n.id}_limit": f"{n.alias}_limit" for n in self.declared() if n.alias}
        word = aliases.get(word, word)
        return (word, LIMIT) if word in self.stats() else None

    def stats(self) -> list[str]:
        limits = (f"{noun.id}_limit" for noun in self.declared() if noun.limit is not None)
        return [*self.offered("stat", STATS), *self.nouns(Sort.STAT), *limits]
