"""The words of one library in one language: its phrasebook, and what its authors wrote."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from kickdoor.model.cards import Card, Library, Noun, Use
from kickdoor.model.effects import Manual, Sort, Term
from kickdoor.model.walk import find
from kickdoor.text.phrase import Filling, Phrase, say
from kickdoor.text.phrasebook import Phrasebook


def manual_texts(card: Card) -> list[str]:
    return list(dict.fromkeys(manual.text for manual in find(Manual, card.abilities)))


def forms_needed(book: Phrasebook, noun: Noun) -> Mapping[str, str]:
    """The forms that a language needs of a declared word, each with its hint."""
    forms = book.entries["forms.tag" if noun.sort == Sort.TAG else "forms.noun"]
    return {"name": forms} if isinstance(forms, str) else forms


@dataclass(frozen=True)
class Wording:
    library: Library
    language: str
    book: Phrasebook
    books: Mapping[str, Phrasebook] = field(default_factory=dict)  # of sets that change phrases
    translations: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by set and context

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.key: card for card in (*self.library.cards, *self.library.rules)}

    @cached_property
    def nouns(self) -> dict[tuple[Sort, str], Noun]:
        return {(noun.sort, noun.id): noun for noun in self.library.nouns}

    @cached_property
    def _homes(self) -> dict[Noun, str]:
        return {noun: each.id for each in reversed(self.library.sets) for noun in each.nouns}

    @cached_property
    def _native(self) -> set[str]:
        return {each.id for each in self.library.sets if each.language == self.language}

    @cached_property
    def _for_sets(self) -> dict[str, Wording]:
        return {id: replace(self, book=book, books={}) for id, book in self.books.items()}

    def for_set(self, id: str) -> Wording:
        return self._for_sets.get(id, self)

    def text(self, filling: Filling) -> str:
        return self.book.text(filling)

    def card_name(self, key: str) -> str:
        card = self.cards[key]
        return self.translations.get((card.set, f"{card.id}.name"), card.name)

    def flavour(self, card: Card) -> str | None:
        return self.translations.get((card.set, f"{card.id}.flavour"), card.flavour)

    def written_text(self, card: Card) -> str | None:
        """A person's wording in this language. Generated text is better than another language's."""
        own = card.text if card.set in self._native else None
        return self.translations.get((card.set, f"{card.id}.text"), own)

    def manual(self, card: Card, text: str) -> str:
        texts = manual_texts(card)
        context = f"{card.id}.manual.{texts.index(text) + 1}" if text in texts else ""
        return self.translations.get((card.set, context), text)

    def ability_name(self, key: str, id: str) -> str:
        card = self.cards[key]
        name = next(use.name for use in find(Use, card.abilities, card.shared) if use.id == id)
        usual = self.book.entries.get(f"ability.{id}") if id not in _own_ids(card) else None
        fallback = self.text(say(f"ability.{id}")) if usual else name
        return self.translations.get((card.set, f"{card.id}.ability.{id}"), fallback)

    def term(self, term: Term) -> Phrase:
        """A word from the phrasebook, or else the name that its author or translator gave it."""
        if term.sort == Sort.CARD:
            return say("word.named", "proper", name=self.card_name(term.id))
        key, noun = f"{term.sort}.{term.id}", self.nouns.get((term.sort, term.id))
        if key in self.book.entries:
            return say(key)
        noun = noun or Noun(term.id, term.sort, term.id)
        home, forms = self._homes.get(noun, ""), {"name": noun.name, "plural": noun.plural}
        if (home, f"{key}.name") in self.translations and home not in self._native:
            forms = {}
        for form in forms_needed(self.book, noun):
            forms[form] = self.translations.get((home, f"{key}.{form}"), forms.get(form))
        gender = (forms.pop("gender", None) or "").strip().lower()
        return say("word.tag" if term.sort == Sort.TAG else "word.declared", gender, **forms)

    def marks(self, term: Term, feature: str) -> bool:
        """Whether this language gives a word a feature, as English makes `female` an adjective."""
        entry = self.book.entries[self.term(term).key]
        return not isinstance(entry, str) and feature in entry.get("is", "").split()


def _own_ids(card: Card) -> set[str]:
    return {use.id for use in find(Use, card.abilities)}
