"""What the words of a spreadsheet mean: its headings, its kinds and its yes and no."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from kickdoor import files
from kickdoor.diagnostics import closest
from kickdoor.text.spelling import fold

_SHORTEST_TYPO = 6


@cache
def books() -> dict[str, dict[str, Any]]:
    """`dsl/importing`, by language, with English first."""
    paths = sorted(files.bundled("dsl", "importing").glob("*.toml"), key=lambda p: p.stem != "en")
    return {path.stem: tomllib.loads(files.read_bundled(path)) for path in paths}


def plain(text: str) -> str:
    """Letters and digits alone, so that `Bad Stuff:` is `bad_stuff`."""
    return "".join(filter(str.isalnum, fold(text)))


@cache
def meanings(table: str, language: str | None = None) -> dict[str, str]:
    """Each word of a table such as `columns`, in one language or in all, with its meaning."""
    found: dict[str, str] = {}
    for tag, book in books().items():
        for meaning, words in book[table].items() if language in (None, tag) else ():
            for word in words.split(","):
                found.setdefault(plain(word), meaning)
    return found


def look_up(text: str, known: Mapping[str, str], allows_slip: bool = True) -> str | None:
    """Allows for a remark in brackets, a plural and one slip."""
    whole, bare = plain(text), plain(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text))
    for word in (whole, bare, bare.removesuffix("s")):
        if word in known:
            return known[word]
    may_be_typo = allows_slip and _SHORTEST_TYPO <= len(bare) < 30
    guess = closest(bare, known, most_slips=1) if may_be_typo else None
    return guess and known[guess]


def answer(text: str) -> str | None:
    """`yes`, `no` or `nothing`, for a cell that says only that."""
    if not text.strip("-–— "):
        return "nothing"
    return "yes" if text in "✓✔" else meanings("answers").get(plain(text) or text)
