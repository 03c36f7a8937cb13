"""The words of one library in one language: its phrasebook, and what its authors wrote."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from kickdoor.model.cards import Ability, Card, Grant, Noun, Role, Use, words
from kickdoor.model.effects import Action, Manual, Sort, Table, Term
from kickdoor.model.library import Library
from kickdoor.model.walk import find
from kickdoor.model.words import elsewhere
from kickdoor.text.phrase import Filling, Phrase, say
from kickdoor.text.phrasebook import Phrasebook


def manual_texts(card: Card) -> list[str]:
    return list(dict.fromkeys(manual.text for manual in find(Manual, card.abilities, card.shared)))


def labels(book: Phrasebook, *abilities: Ability) -> list[str]:
    """The names from `as` that may be printed, where an ability must tell several apart."""
    found: list[str] = []
    for ability in abilities:
        bindings = [each.binding for each in find(Action, ability)]
        bindings += [each.binding for each in find(Table, ability)]
        named = [binding.id for binding in bindings if binding]
        # With no "first" and "second", even one name may be needed, beside a target or a roll.
        found += named if len(named) > 1 or "fluent.ordinal" in book.borrowed else []
    return list(dict.fromkeys(found))


def is_joining(use: Use) -> bool:
    """Whether it stands for a monster's `joins`, and so has no name from its author."""
    return use.id == "joins" and not use.name


def ability_names(book: Phrasebook, card: Card) -> dict[str, str]:
    """By id, leaving out those of the card's kind and tags that the phrasebook names."""
    shared = (use for use in find(Use, card.shared) if not book.names(f"ability.{use.id}"))
    uses = (*shared, *find(Use, card.abilities))
    return {use.id: use.name for use in uses if use.id and not is_joining(use)}


def forms_needed(book: Phrasebook, noun: Noun) -> Mapping[str, str]:
    """The forms that a language needs of a declared word, each with its hint."""
    if noun.sort != Sort.TAG:
        return book.table("forms.noun")
    nouns, tags = book.table("forms.noun"), book.table("forms.tag")
    # A tag with a plural may be a noun, and is asked for as one first.
    return {**nouns, **tags, **nouns} if noun.plural else tags


@dataclass(frozen=True)
class Wording:
    library: Library
    language: str
    book: Phrasebook
    books: Mapping[str, Phrasebook] = field(default_factory=dict)  # of sets that have their own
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
    def _sets(self) -> set[str]:
        return {each.id for each in self.library.sets if each.part == "set"}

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

    def can_say(self, *names: str) -> bool:
        """Whether the language has these entries of `[fluent]`. Each has a plainer way."""
        return not any(f"fluent.{name}" in self.book.borrowed for name in names)

    def best(self, key: str, plainer: str) -> str:
        """Of two entries that say the same: the plainer, if the language has only that one."""
        borrowed = self.book.borrowed
        return plainer if key in borrowed and plainer not in borrowed else key

    def card_name(self, key: str) -> str:
        card = self.cards[key]
        if self._is_in_book(card, f"title.{card.id}"):
            return self.text(say(f"title.{card.id}"))
        return self.translations.get((card.set, f"{card.id}.name"), card.name)

    def _is_in_book(self, card: Card, key: str) -> bool:
        """The bundled editions have no catalogs, so the phrasebook names their rules."""
        return card.set not in self._sets and self.book.names(key)

    def flavour(self, card: Card) -> str | None:
        return self.translations.get((card.set, f"{card.id}.flavour"), card.flavour)

    def written_text(self, card: Card) -> str | None:
        """A person's wording in this language. Generated text is better than another language's."""
        own = card.text if card.set in self._native else None
        return self.translations.get((card.set, f"{card.id}.text"), own)

    def tags(self, card: Card) -> tuple[str, ...]:
        """Its own, and those that list it under `cards`."""
        return tuple(dict.fromkeys((*card.tags, *self.cards.get(card.key, card).tags)))

    def keywords(self, card: Card) -> Iterator[tuple[Noun, tuple[Ability, ...]]]:
        """The tags that it prints, each with what the set that declares it gives this card."""
        tags, said = self.tags(card), set[Grant]()
        called = words(replace(card, tags=tags), self.library.nouns) if tags else []
        for tag in (self.nouns[Sort.TAG, id] for id in tags if (Sort.TAG, id) in self.nouns):
            homes = (each for each in self.library.sets if each.part == "set" and tag in each.nouns)
            grants = [grant for home in homes for grant in home.grants if tag.id in grant.words]
            own = [g for g in grants if g.role == card.role and g.words.issubset(called)]
            abilities = tuple(each for g in own if g not in said for each in g.abilities)
            said.update(own)
            # What an edition's tag does is in its rulebook, so only a `reminder` prints that.
            if abilities or (tag.reminder and not grants):
                yield tag, abilities

    def reminder(self, tag: Noun, can_generate: bool) -> str | None:
        """A person's wording, but not in another language if there is a generated one."""
        home = self._homes[tag]
        own = tag.reminder if home in self._native or not can_generate else None
        return self.translations.get((home, f"tag.{tag.id}.reminder"), own)

    def declares(self, stat: str) -> bool:
        """Whether a stat is an edition's or a set's own, which hides a word of that name."""
        return (Sort.STAT, stat) in self.nouns

    def counts_for(self, stat: str) -> str | None:
        """How long a counter lasts. None for any other stat."""
        return self.nouns[Sort.STAT, stat].counts_for if self.declares(stat) else None

    def manual(self, card: Card, text: str) -> str:
        texts = manual_texts(card)
        context = f"{card.id}.manual.{texts.index(text) + 1}" if text in texts else ""
        return self.translations.get((card.set, context), text)

    def label(self, card: Card, id: str) -> str:
        return self.translations.get((card.set, f"{card.id}.label.{id}"), id.replace("_", " "))

    def ability_name(self, key: str, id: str) -> str:
        card = self.cards[key]
        name = ability_names(self.book, card).get(id)
        if name is None or self._is_in_book(card, f"ability.{id}"):
            return self.text(say(f"ability.{id}"))
        return self.translations.get((card.set, f"{card.id}.ability.{id}"), name)

    @cached_property
    def _bearers(self) -> dict[str, list[Card]]:
        found: dict[str, list[Card]] = {}
        for card in self.library.cards:
            for tag in card.tags:
                found.setdefault(tag, []).append(card)
        return found

    def only_on(self, tag: Term, kind: Term) -> bool:
        """Whether all that bear a tag are of one kind, which then goes without saying."""
        bearers, nouns = self._bearers.get(tag.id), self.library.nouns
        return bearers is not None and all(kind.id in words(card, nouns) for card in bearers)

    def bearer(self, tag: Term) -> Phrase | None:
        """A tag as the noun for a card that bears it, if it can be one: "Weapon"."""
        phrase = self.term(tag)
        if "noun" in self.book.features(phrase.key) and self.can_say("bearer"):
            return say("fluent.bearer", noun=phrase)
        return phrase if phrase.key == "word.declared" else None

    def term(self, term: Term) -> Phrase:
        """A word from the phrasebook, or else the name that its author or translator gave it."""
        if term.sort == Sort.CARD:
            role = f"of_{self.cards[term.id].role}"
            return say("word.named", "proper", role, name=self.card_name(term.id))
        key, noun = f"{term.sort}.{term.id}", self.nouns.get((term.sort, term.id))
        if self.book.names(key):
            return say(key)
        noun = noun or Noun(term.id, term.sort, term.id)
        home, forms = self._homes.get(noun, ""), {"name": noun.name, "plural": noun.plural}
        is_native, is_translated = home in self._native, (home, f"{key}.name") in self.translations
        if is_translated and not is_native:
            forms = {}
        for form in forms_needed(self.book, noun):
            forms[form] = self.translations.get((home, f"{key}.{form}"), forms.get(form))
        gender = (forms.pop("gender", None) or "").strip().lower()
        is_noun = noun.plural and (gender or "gender" not in forms_needed(self.book, noun))
        entry = "word.tag" if term.sort == Sort.TAG and not is_noun else "word.declared"
        features = (f"of_{term.sort}", "foreign" * (not is_native and not is_translated))
        forms.setdefault("stem", (forms["name"] or "")[:-1])
        return say(entry, *gender.split(), *features, **forms)

    def role(self, term: Term) -> Role | None:
        named = self.cards.get(term.id) if term.sort == Sort.CARD else None
        known = named or self.nouns.get((term.sort, term.id))
        return known.role if known else None

    def deck_of(self, term: Term) -> Term | None:
        """The one deck that has all such cards. An Item may be of any kind that has a value."""
        if term.sort == Sort.DECK:
            return term
        is_kind = term.sort == Sort.KIND and term.id != "item"
        kinds = (noun for noun in self.library.nouns if is_kind and noun.sort == Sort.KIND)
        decks = {kind.deck for kind in kinds if term.id in (kind.id, kind.role, kind.alias)}
        return Term(deck, Sort.DECK) if len(decks) == 1 and (deck := decks.pop()) else None

    def is_in_use(self, key: str) -> bool:
        """Whether an entry of the phrasebook means anything in this game."""
        table, _, id = key.partition(".")
        if table in (Sort.TRAIT, Sort.TAG, Sort.KIND, Sort.SLOT, Sort.DECK):
            return (table, id) in self.nouns
        if table == "title":
            return any(card.id == id for card in self.library.rules)
        sort = "stat" if table == "bonus" else table
        return not elsewhere(self.library.edition.structure, sort, id)

    def marks(self, term: Term, feature: str) -> bool:
        """Whether this language gives a word a feature, as English makes `female` an adjective."""
        return feature in self.book.features(self.term(term).key)
