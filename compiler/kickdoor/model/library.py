"""Sets, editions and modules, and the game that several of them make together."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

from kickdoor.model.cards import Card, Grant, Noun, endowed
from kickdoor.model.effects import Sort, Term
from kickdoor.model.look import Look
from kickdoor.model.scenarios import Scenario

Part: TypeAlias = Literal["set", "edition", "module"]


@dataclass(frozen=True, slots=True)
class Edition:
    lineage: tuple[str, ...]  # the ids of the editions that it builds on, and last its own
    name: str
    numbers: Mapping[str, int]
    sexes: tuple[str, ...]
    structure: str = "table"  # of a turn; or `dungeon`
    colours: tuple[str, ...] = ()  # of the seats, and of the faces of the monster die
    decks: tuple[str, ...] = ()  # those that are drawn from
    when_mixed: tuple[str, ...] = ()  # the variants that it turns on in a mixed game

    @property
    def id(self) -> str:
        return self.lineage[-1]


@dataclass(frozen=True, slots=True, eq=False)
class CardSet:
    """What stands under one header."""

    id: str
    name: str
    part: Part
    language: str
    edition: Edition
    nouns: tuple[Noun, ...]
    cards: tuple[Card, ...]
    rules: tuple[Card, ...]  # a variant is a rule of the kind `variant`
    grants: tuple[Grant, ...]
    scenarios: tuple[Scenario, ...]
    max_players: int = 0  # of an expansion that brings more seats
    look: Look = field(default_factory=Look)


@dataclass(frozen=True)
class Library:
    """All that a game is played with, each part after those that it stands on."""

    edition: Edition  # the base, whose numbers and rules hold
    sets: tuple[CardSet, ...]

    def _governs(self, cardset: CardSet) -> bool:
        return cardset.part != "edition" or cardset.edition.id in self.edition.lineage

    @cached_property
    def cards(self) -> list[Card]:
        grants = [grant for each in self.sets if self._governs(each) for grant in each.grants]
        cards = (self._tagged(card) for each in self.sets for card in each.cards)
        return [endowed(card, grants, self.nouns) for card in cards]

    def look_of(self, card: Card) -> Look:
        return next(each.look for each in self.sets if each.id == card.set)

    def _tagged(self, card: Card) -> Card:
        tags = self._listed_tags.get(card.key)
        return replace(card, tags=tuple(dict.fromkeys((*card.tags, *tags)))) if tags else card

    @cached_property
    def _listed_tags(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for noun in self.declared:
            for key in noun.cards:
                found.setdefault(key, []).append(noun.id)
        return found

    @cached_property
    def declared(self) -> list[Noun]:
        """A tag that lists its cards is left out where another set has its own of that name."""
        nouns = [noun for each in self.sets for noun in each.nouns]
        tags = [noun for noun in nouns if noun.sort == Sort.TAG and not noun.extends]
        own = {tag.id for tag in tags if tag.replaces or not tag.cards}
        return [x for x in nouns if x.replaces or not (x.is_listing and x.id in own)]

    @cached_property
    def rules(self) -> list[Card]:
        return [
            rule
            for cardset in self.sets
            for rule in cardset.rules
            if rule.kind == "variant" or self._governs(cardset)
        ]

    @cached_property
    def nouns(self) -> list[Noun]:
        """The first declaration of each word, since sets share their traits and tags."""
        first: dict[tuple[Sort, str], Noun] = {}
        for noun in self.declared:
            first.setdefault((noun.sort, noun.id), noun)
        return list(first.values())

    @cached_property
    def synonyms(self) -> dict[Term, Term]:
        """Kinds that are other words for a kind, each with that."""
        kinds = {noun.id: noun for noun in self.nouns if noun.sort == Sort.KIND}
        pairs = ((id, noun.alias) for id, noun in kinds.items() if noun.alias in kinds)
        return {Term(id, Sort.KIND): Term(str(alias), Sort.KIND) for id, alias in pairs}

    @cached_property
    def mixed(self) -> list[Edition]:
        """The editions that meet in this game; none if one of them builds on all the rest."""
        found = {each.edition.id: each.edition for each in self.sets if each.part == "set"}
        beneath = {id for edition in found.values() for id in edition.lineage[:-1]}
        editions = [edition for id, edition in found.items() if id not in beneath]
        return editions if len(editions) > 1 else []

    @property
    def numbers(self) -> dict[str, int]:
        """The base's, but each box of a mixed game brings its own seats."""
        seats = sum(edition.numbers["max_players"] for edition in self.mixed)
        own = (self.edition.numbers["max_players"], *(each.max_players for each in self.sets))
        return {**self.edition.numbers, "max_players": max(seats, *own)}

    @property
    def usual_variants(self) -> list[str]:
        return list(dict.fromkeys(id for edition in self.mixed for id in edition.when_mixed))
