"""What each diagnostic code means, for `kickdoor explain`."""

import tomllib
from dataclasses import dataclass, fields
from functools import cache

from kickdoor import files


@dataclass(frozen=True)
class Explanation:
    summary: str
    detail: str
    wrong: str  # a whole source that gets this diagnostic
    right: str  # the same, mended


@cache
def explanations() -> dict[str, Explanation]:
    tables = tomllib.loads(files.read_bundled(files.bundled("dsl", "explanations.toml")))
    return {
        code: Explanation(*(table[field.name] for field in fields(Explanation)))
        for code, table in sorted(tables.items())
    }
