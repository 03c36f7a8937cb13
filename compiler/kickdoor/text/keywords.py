"""A set's own keywords: tags that are printed on a card with what they mean."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kickdoor.model.cards import Ability, Card, Grant, Noun, words
from kickdoor.model.effects import Sort
from kickdoor.text.wording import Wording


@dataclass(frozen=True)
class Keyword:
    tag: Noun
    abilities: tuple[Ability, ...]  # those that it gives to one card


def keywords(wording: Wording, card: Card) -> Iterator[Keyword]:
    """What an edition's tag does is in its rulebook, so only a `reminder` puts that on a card."""
    tags = wording.tags(card)
    called = words(replace(card, tags=tags), wording.library.nouns) if tags else []
    said: set[Grant] = set()
    for tag in (wording.nouns[Sort.TAG, id] for id in tags if (Sort.TAG, id) in wording.nouns):
        grants = [
            grant
            for grant in wording.grants_of(tag)
            if grant.role == card.role and grant.words.issubset(called) and grant not in said
        ]
        said.update(grants)
        abilities = tuple(ability for grant in grants for ability in grant.abilities)
        if abilities or (tag.reminder and not wording.grants_of(tag)):
            yield Keyword(tag, abilities)
