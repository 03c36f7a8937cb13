"""Finds the headers of a table, and pairs each cell below them with what its column means."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kickdoor.importing import glossary
from kickdoor.importing.tables import Table

_TRANSLATION = re.compile(r".* \([a-z]{2,3}(-\w+)?\)")
# If several columns mean the same, these are joined; of any other the first counts.
_JOINED = ("text", "bad_stuff", "flavour", "tags")


class Cell(NamedTuple):
    column: str  # as a spreadsheet calls it
    heading: str
    meaning: str | None
    text: str


@dataclass
class Record:
    table: Table
    row: int
    cells: list[Cell]  # those that are not empty
    titles: list[str] = field(default_factory=list)  # what stands over it, the nearest first

    def all(self, meaning: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.meaning == meaning]

    def text(self, meaning: str) -> str:
        return next((cell.text for cell in self.all(meaning)), "")


@dataclass
class Headings:
    """Knows column names, and notes what it met: the languages, and names that it does not know."""

    mapped: Mapping[str, str]  # by the plain heading
    languages: Counter[str] = field(default_factory=Counter)
    seen: dict[str, str | None] = field(default_factory=dict)

    def meaning(self, heading: str) -> str | None:
        if mapped := self.mapped.get(glossary.plain(heading)):
            return mapped
        if _TRANSLATION.fullmatch(heading):
            return None
        return glossary.look_up(heading, glossary.meanings("columns"))

    def count(self, row: list[str]) -> int:
        return len({self.meaning(cell) for cell in row if cell} - {None})

    def records(self, table: Table) -> Iterator[Record]:
        """Every row that is neither empty nor a header. Cells above the header mean nothing."""
        counts = [self.count(row) for row in table.rows[:100]]
        first = next((n for n, count in enumerate(counts) if count >= max(2, max(counts) / 2)), -1)
        header: list[tuple[str, str | None]] = []
        titles = [table.name]
        for number, row in enumerate(table.rows):
            if number == first or (header and self._is_header(row, header)):
                header = self._header(row, header)
                titles = [*(cell for cell in row if cell and not self.meaning(cell)), *titles]
            elif any(row):
                cells = [
                    Cell(_letters(n), *(header[n] if n < len(header) else ("", None)), text)
                    for n, text in enumerate(row)
                    if text
                ]
                yield Record(table, number + 1, cells, titles)
                titles = [cells[0].text, *titles] if len(cells) == 1 else titles

    def _is_header(self, row: list[str], header: list[tuple[str, str | None]]) -> bool:
        """A card such as `Treasure, treasure` is made of column names too, but never of these."""
        filled = [cell for cell in row if cell]
        if len(filled) < 2 or any(cell.lstrip("+-").isdecimal() for cell in filled):
            return False
        same = sum(bool(a) and a == b for a, (b, _) in zip(row, header, strict=False))
        meant = {self.meaning(cell) for cell in filled if len(cell) < 30} - {None}
        is_named = bool(meant & {"name", "kind"}) and len(meant) >= max(2, len(filled) / 2)
        return is_named or same > max(1, len(filled) / 2)

    def _header(
        self, row: list[str], earlier: list[tuple[str, str | None]]
    ) -> list[tuple[str, str | None]]:
        meanings: list[str | None] = [self.meaning(cell) if cell else None for cell in row]
        # `Art` is the kind in a German header, and the picture in an English one.
        votes = Counter(_languages(row))
        self.languages += votes
        own = glossary.meanings("columns", max(votes, key=votes.__getitem__, default=None))
        for n, word in enumerate(map(glossary.plain, row)):
            meanings[n] = meanings[n] if word in self.mapped else own.get(word, meanings[n])
        explicit = set(self.mapped.values()).difference(_JOINED)
        for n, (cell, meaning) in enumerate(zip(row, meanings, strict=True)):
            is_displaced = meaning in explicit and glossary.plain(cell) not in self.mapped
            if is_displaced or (meaning not in _JOINED and meaning in meanings[:n]):
                meanings[n] = None
        # A header further down may have a title in place of the name's heading.
        was = [meaning for _, meaning in earlier]
        at = was.index("name") if "name" in was else 0
        if "name" not in meanings and at < len(row) and meanings[at] is None:
            meanings[at] = "name"
        self.seen |= {cell: meaning for cell, meaning in zip(row, meanings, strict=True) if cell}
        return list(zip(row, meanings, strict=True))


def _languages(row: list[str]) -> Iterator[str]:
    for tag in glossary.books():
        yield from (
            tag for cell in row if glossary.plain(cell) in glossary.meanings("columns", tag)
        )


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
