"""Finds the headers of a table, and pairs each cell below them with what its column means."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kickdoor.export.sheets import PROSE, STAMP
from kickdoor.importing import glossary
from kickdoor.importing.cells import number
from kickdoor.importing.tables import Row, Table, letters

_TRANSLATION = re.compile(r"(.*) \(([a-z]{2,3}(?:-\w+)?)\)")
# If several columns mean the same, these are joined; of any other the first counts.
_JOINED = ("text", "bad_stuff", "flavour", "tags")
_MOST_ROWS_ABOVE_HEADER = 100
_MOST_TITLES = 8
_LONGEST_HEADING = 200


class Column(NamedTuple):
    heading: str = ""
    meaning: str | None = None


Header = dict[int, Column]


class Cell(NamedTuple):
    column: str  # as a spreadsheet calls it
    heading: str
    meaning: str | None
    text: str
    amount: float | None = None  # what a workbook stores, which no separator can make unclear

    def number(self) -> int | None:
        if self.amount is None:
            return number(self.text)
        return int(self.amount) if self.amount.is_integer() else None

    def as_comment(self) -> str:
        return f"{self.heading or self.column}: {self.text}"


@dataclass
class Record:
    table: Table
    row: int
    cells: list[Cell]  # those that are not empty
    titles: list[str] = field(default_factory=list)  # what stands over it, the nearest first
    remarks: list[tuple[Cell, str]] = field(default_factory=list)  # each with its warning, if any
    is_hidden: bool = False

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
    guessed: dict[str, str] = field(default_factory=dict)
    _meanings: dict[str, str | None] = field(default_factory=dict)

    def meaning(self, heading: str) -> str | None:
        if heading not in self._meanings:
            is_own = len(heading) <= _LONGEST_HEADING and not _TRANSLATION.fullmatch(heading)
            known = glossary.look_up(heading, glossary.meanings("columns")) if is_own else None
            self._meanings[heading] = self.mapped.get(glossary.plain(heading), known)
        return self._meanings[heading]

    def language_of(self, heading: str) -> str | None:
        """Of a column such as `text (de)`, as an export heads a translation."""
        found = _TRANSLATION.fullmatch(heading)
        return found[2] if found and found[1] in (*PROSE, STAMP) and "id" in self.seen else None

    def count(self, texts: Iterable[str]) -> int:
        return len(set(map(self.meaning, texts)) - {None})

    def records(self, table: Table) -> Iterator[Record]:
        """One for each card or title. A row that only continues the one above is part of it."""
        pending = None
        for row, record in self._rows(table):
            if pending and _continues(pending, row, record):
                inherited = set(map(letters, row.inherited))
                pending.cells += [cell for cell in record.cells if cell.column not in inherited]
                pending.remarks += record.remarks
            else:
                yield from filter(None, [pending])
                pending = record
        yield from filter(None, [pending])

    def _rows(self, table: Table) -> Iterator[tuple[Row, Record]]:
        """Cells above the header mean nothing, unless an export was sorted with its header."""
        ours = next((row for row in table.rows if _is_our_header(row)), None)
        first = ours or self._first_header(table)
        header = self._header(table, ours, {}) if ours else {}
        titles: list[str] = []
        for row in table.rows:
            texts, cells = row.texts(), []
            if row is first or (header and self._is_header(texts, header)):
                header = self._header(table, row, header)
                # "Monsters" over the names says what they are. Beside a `name`, it says nothing.
                has_name = any(self.meaning(c.heading) == "name" for c in header.values())
                names = (c.heading for c in header.values() if c.meaning in (None, "name"))
                names = (name for name in names if not has_name)
                titles = [*(name for name in names if not self.meaning(name)), *titles]
            else:
                cells = [Cell(letters(n), *header.get(n, Column()), *row.values[n]) for n in texts]
            remarks = [
                (Cell(letters(n), *header.get(n, Column()), comment), warning)
                for n, comment, warning in row.remarks
            ]
            if cells or remarks:
                over = [*titles[:_MOST_TITLES], table.name]
                yield row, Record(table, row.number, cells, over, remarks, row.is_hidden)
            if len(cells) == 1 and not row.is_hidden:
                titles = [cells[0].text, *titles]
            titles = titles[:_MOST_TITLES]

    def _first_header(self, table: Table) -> Row | None:
        rows = table.rows[:_MOST_ROWS_ABOVE_HEADER]
        counts = [self.count(row.texts().values()) for row in rows]
        enough = max(2, max(counts, default=0) / 2)
        return next((row for row, n in zip(rows, counts, strict=True) if n >= enough), None)

    def _is_header(self, texts: dict[int, str], header: Header) -> bool:
        """A card such as `Treasure, treasure` is made of column names too, but never of these."""
        filled = texts.values()
        if len(filled) < 2 or any(cell.lstrip("+-").isdecimal() for cell in filled):
            return False
        same = sum(text == header.get(n, Column()).heading for n, text in texts.items())
        meant = {self.meaning(cell) for cell in filled if len(cell) < 30} - {None}
        is_named = bool(meant & {"name", "kind"}) and len(meant) >= max(2, len(filled) / 2)
        return is_named or same > max(1, len(filled) / 2)

    def _header(self, table: Table, row: Row, earlier: Header) -> Header:
        texts = row.texts()
        # `Art` is the kind in a German header, and the picture in an English one.
        votes = Counter(_languages(texts.values()))
        self.languages += votes
        own = glossary.meanings("columns", max(votes, key=votes.__getitem__, default=None))
        explicit = set(self.mapped.values()).difference(_JOINED, ["comment"])
        meanings: dict[int, str | None] = {}
        for n in sorted(texts, key=lambda n: n in table.hidden_columns):
            word = glossary.plain(texts[n])
            meaning = self.mapped.get(word) or own.get(word) or self.meaning(texts[n])
            is_displaced = meaning in explicit and word not in self.mapped
            is_joined = meaning in _JOINED and n not in table.hidden_columns
            is_repeated = meaning in meanings.values() and not is_joined
            meanings[n] = None if is_displaced or is_repeated else meaning
            if meanings[n] and word not in self.mapped and _is_misspelt(texts[n]):
                self.guessed[texts[n]] = str(meaning)
        if "name" not in meanings.values():
            # A header further down may have a title in place of the name's heading.
            was = {n: "name" for n, column in earlier.items() if column.meaning == "name"}
            for n, meaning in (was or _by_contents(table, row, meanings)).items():
                if meanings.get(n) is None:
                    meanings[n] = meaning
                    self.guessed |= {texts[n]: meaning} if n in texts and not was else {}
        self.seen |= {text: meanings[n] for n, text in texts.items()}
        return {n: Column(texts.get(n, ""), meanings[n]) for n in sorted(meanings)}


def _is_our_header(row: Row) -> bool:
    return {"id", "kind", "source", "generated"} <= {value.text for value in row.values.values()}


def _is_misspelt(heading: str) -> bool:
    return not glossary.look_up(heading, glossary.meanings("columns"), allows_slip=False)


def _by_contents(table: Table, header: Row, meanings: dict[int, str | None]) -> dict[int, str]:
    """The names are in the first column, unless it repeats itself as kinds do."""
    rows = [row for row in table.rows[:200] if row.number > header.number]

    def variety(column: int) -> int:
        texts = {row.values[column].text for row in rows if column in row.values}
        return sum(any(map(str.isalpha, text)) for text in texts)

    first = min((column for row in (header, *rows[:1]) for column in row.values), default=0)
    unknown = [column for column, meaning in meanings.items() if meaning is None]
    richest = max(unknown, key=variety, default=first)
    if variety(first) * 2 >= variety(richest):
        return {first: "name"}
    return {richest: "name"} | ({} if "kind" in meanings.values() else {first: "kind"})


def _continues(above: Record, row: Row, record: Record) -> bool:
    """Whether its name is merged with the one above, and it only adds to that card."""
    inherited = set(map(letters, row.inherited))
    if not any(cell.column in inherited for cell in record.all("name")):
        return False
    own = {cell.meaning for cell in record.cells if cell.column not in inherited}
    single = own.difference(_JOINED, (None, "comment"))
    return above.is_hidden == record.is_hidden and not any(map(above.all, filter(None, single)))


def _languages(texts: Iterable[str]) -> Iterator[str]:
    words = list(map(glossary.plain, texts))
    for tag in glossary.books():
        yield from (tag for word in words if word in glossary.meanings("columns", tag))
