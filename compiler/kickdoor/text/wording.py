"""The words of one library in one language: its phrasebook, and what its authors named."""

from dataclasses import dataclass
from functools import cached_property

from kickdoor.model.cards import Card, Library, Noun, Use
from kickdoor.model.effects import Sort, Term
from kickdoor.text.phrase import Filling, Phrase, say
from kickdoor.text.phrasebook import Phrasebook


@dataclass(frozen=True)
class Wording:
    library: Library
    book: Phrasebook

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.key: card for card in (*self.library.cards, *self.library.rules)}

    @cached_property
    def nouns(self) -> dict[tuple[Sort, str], Noun]:
        return {(noun.sort, noun.id): noun for noun in self.library.nouns}

    def text(self, filling: Filling) -> str:
        return self.book.text(filling)

    def card_name(self, key: str) -> str:
        return self.cards[key].name

    def ability_name(self, key: str, id: str) -> str:
        card = self.cards[key]
        uses = (each for each in (*card.abilities, *card.shared) if isinstance(each, Use))
        return next(use.name for use in uses if use.id == id)

    def term(self, term: Term) -> Phrase:
        """A word from the phrasebook, or else the name that its author gave it."""
        if term.sort == Sort.CARD:
            return say("word.named", "proper", name=self.card_name(term.id))
        if term.sort in (Sort.NOUN, Sort.ADJECTIVE):
            return say(f"{term.sort}.{term.id}")
        noun = self.nouns.get((term.sort, term.id))
        is_the_editions = noun is None or noun in self.library.sets[0].nouns
        if is_the_editions and f"{term.sort}.{term.id}" in self.book.entries:
            return say(f"{term.sort}.{term.id}")
        name, plural = (noun.name, noun.plural) if noun else (term.id, None)
        return say(
            "word.tag" if term.sort == Sort.TAG else "word.declared", name=name, plural=plural
        )

    def marks(self, term: Term, feature: str) -> bool:
        """Whether this language gives a word a feature, as English makes `female` an adjective."""
        entry = self.book.entries[self.term(term).key]
        return not isinstance(entry, str) and feature in entry.get("is", "").split()
