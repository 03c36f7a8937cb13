"""The features of a number, by which a phrase picks the words that go with it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

Counting = Callable[[int], str]

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_USUAL = range(1001)  # French has a `many` too, but only for millions


def plainly(number: int) -> str:
    return {0: "zero", 1: "one"}.get(number, "many")


@cache
def locale_of(language: str) -> Locale | None:
    """What CLDR knows of a language, or else of the general one that it stands on."""
    from babel import Locale, UnknownLocaleError  # slow, and most sets never need it

    try:
        return Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        general = language.rpartition("-")[0]
        return locale_of(general) if general else None


def by_cldr(language: str) -> Counting:
    locale = locale_of(language)
    return locale.plural_form if locale else plainly


@cache
def numbers_of(counting: Counting) -> dict[str, list[int]]:
    """The categories that a card's numbers can have, each with those numbers."""
    found: dict[str, list[int]] = {}
    for number in _USUAL:
        found.setdefault(counting(number), []).append(number)
    return found


def needs_cldr(language: str) -> bool:
    """Whether it tells more apart than one and several."""
    return len({by_cldr(language)(number) for number in _USUAL[2:]}) > 1


def features(number: int, counting: Counting) -> frozenset[str]:
    # `other` is the variant that needs nothing, so it is no feature.
    return frozenset(("given", "numeral", f"is_{abs(number)}", counting(abs(number)))) - {"other"}
