"""Python's own spelling: literals, identifiers and functions."""

import json
import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from kickdoor.model.effects import Place


@lru_cache(maxsize=4096)
def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else ascii(text)


def call(function: str, *arguments: str | None, **keywords: str | None) -> str:
    given = [*filter(None, arguments), *(f"{k}={v}" for k, v in keywords.items() if v)]
    return f"{function}({', '.join(given)})"


def tuple_of(items: list[str]) -> str:
    return f"({', '.join(items)}{',' * (len(items) == 1)})"


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines or ["pass"]]


@dataclass
class Identifiers:
    """Hands out plain ASCII names, each only once."""

    taken: set[str] = field(default_factory=set)

    def new(self, wish: str, suffix: str) -> str:
        """The suffix keeps the name clear of keywords and of the generated code's own names."""
        letters = unicodedata.normalize("NFKD", wish).encode("ascii", "ignore").decode()
        stem = re.sub(r"\W", "_", letters).strip("_0123456789" * (not letters[:1].isalpha()))[:60]
        stem = stem or "card"
        name, count = f"{stem}{suffix}", 1
        while name in self.taken:
            count += 1
            name = f"{stem}_{count}{suffix}"
        self.taken.add(name)
        return name


@dataclass(frozen=True)
class Function:
    name: str
    at: Place
    body: list[str]
    parameters: str = "c"
