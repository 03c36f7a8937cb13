"""A phrase before it has a language: a key, what fills its gaps, and its grammatical features."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Phrase:
    key: str
    gaps: Mapping[str, Filling]
    features: frozenset[str]

    def marked(self, *features: str) -> Phrase:
        return replace(self, features=self.features | {f for f in features if f})

    def filled(self, **gaps: Filling) -> Phrase:
        return replace(self, gaps={**self.gaps, **gaps})


# Text fills a gap as it is, and is never read as a template.
Filling: TypeAlias = Phrase | str | int | None


def say(key: str, /, *features: str, **gaps: Filling) -> Phrase:
    return Phrase(key, gaps, frozenset(filter(None, features)))


def marked(said: Filling, *features: str) -> Filling:
    return said.marked(*features) if isinstance(said, Phrase) else said


def qualified(noun: Phrase, *qualifiers: Filling) -> Phrase:
    for qualifier in qualifiers:
        noun = say("pick.qualified", noun=noun, qualifier=qualifier)
    return noun


def tally(count: Filling, unit: Filling) -> Phrase:
    """With a figure, even if that is 1."""
    return say("pick.count", "singular" if count == 1 else "plural", noun=unit, n=count)


def series(joint: str, items: Iterable[Filling]) -> Filling:
    """`a, b and c`, with `and`, `or` or another of the phrasebook's `list` entries."""
    given = [item for item in items if item is not None]
    if len(given) < 2:
        return given[0] if given else None
    first, *middle, last = given
    between = "list.comma" if joint in ("and", "or") else f"list.{joint}"
    for item in middle:
        first = say(between, first=first, last=item)
    return say(f"list.{joint}", first=first, last=last)
