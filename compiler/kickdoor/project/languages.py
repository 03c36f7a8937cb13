"""Finds the phrasebook for a language."""

import tomllib
from functools import cache

from kickdoor import files
from kickdoor.check.header import language_tag
from kickdoor.diagnostics import listed
from kickdoor.errors import KickdoorError
from kickdoor.model.cards import Library
from kickdoor.text.phrasebook import Phrasebook, flatten
from kickdoor.text.wording import Wording

FALLBACK = "en"


def bundled_languages() -> list[str]:
    return sorted(path.stem for path in files.bundled("dsl", "phrases").glob("*.toml"))


@cache
def phrasebook(language: str) -> Phrasebook:
    entries = {}
    for each in dict.fromkeys((FALLBACK, language.partition("-")[0], language)):
        tables = tomllib.loads(files.read_text(files.bundled("dsl", "phrases", f"{each}.toml")))
        tables.pop("edition", None)
        entries |= flatten(tables)
    return Phrasebook(language, entries)


def wording(library: Library, language: str | None = None) -> Wording:
    """In the language asked for, or else in the last set's own if there are phrases for it."""
    known, tag = bundled_languages(), language_tag(language or library.sets[-1].language) or ""
    found = next((each for each in (tag, tag.partition("-")[0]) if each in known), None)
    if found is None and language:
        raise KickdoorError(f"there are no phrases for `{language}`; there are for {listed(known)}")
    return Wording(library, phrasebook(found or FALLBACK))
