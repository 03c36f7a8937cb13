"""Reads CSV and its relatives."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from kickdoor.importing.tables import MAX_COLUMNS, UNCALCULATED, Allowance, Remark, Row, Table

MAX_ROW_LINES = 1_000

_SEPARATORS = ",;\t|"
_SAMPLED_ROWS = 60
_LINE = re.compile(r"[^\n]*\n")
_EMPTY_ROWS = re.compile(rf"[\n {_SEPARATORS}]*\n|")
_FORMULA = re.compile(r"=([A-Z][A-Z.]+\(|\$?[A-Z]{1,3}\$?\d+\b|\d+[-+*/]\d)")
_TEXT_FORMULA = re.compile(r'^="([^"]*)"$')  # how some programs keep Excel from seeing a number


def read(path: Path, text: str, headings_in: Callable[[Iterable[str]], int]) -> Table:
    text = text.replace("\0", "") + "\n"
    csv.field_size_limit(max(len(text), csv.field_size_limit()))

    def most_headings(separator: str) -> int:
        sample = islice(_rows(text, separator), _SAMPLED_ROWS)
        return max((headings_in(row.texts().values()) for row in sample), default=0)

    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=most_headings)
    table, allowance = Table(path.stem, str(path)), Allowance()
    for row in _rows(text, separator):
        allowance.count_row(table, row)
        table.rows.append(row)
    return table


def _rows(text: str, separator: str) -> Iterator[Row]:
    start = number = 0
    while (empty := _EMPTY_ROWS.match(text, start)) and empty.end() < len(text):
        number += empty[0].count("\n") + 1
        cells, start, is_unclosed = _cells(text, empty.end(), separator)
        row = Row(number)
        filled = ((column, cell.strip()) for column, cell in enumerate(cells) if cell.strip())
        for column, cell in islice(filled, MAX_COLUMNS + 1):
            if _FORMULA.match(cell):
                row.remarks.append(Remark(column, cell, UNCALCULATED))
            else:
                row.put(column, _TEXT_FORMULA.sub(r"\1", cell))
            if is_unclosed and cell.startswith('"'):
                warning = "this quote is never closed, so I took it as text; check the row"
                row.remarks.append(Remark(column, "", warning))
        if row.values or row.remarks:
            yield row


def _cells(text: str, start: int, separator: str) -> tuple[list[str], int, bool]:
    """The cells of the row at `start`, its end, and whether a quote in it is left open."""
    ends = []

    def lines() -> Iterator[str]:
        for line in islice(_LINE.finditer(text, start), MAX_ROW_LINES):
            ends.append(line.end())
            yield line[0]

    try:
        cells = next(csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # A quote that was typed as text must not swallow the rows below it.
        line, mark = text[start : ends[0] - 1], re.escape(separator)
        cell = rf' *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*)'
        found = re.finditer(rf"{mark}(?:{cell})", separator + line)
        cells = [(each[1] or "").replace('""', '"') or each[2] or "" for each in found]
        return cells, ends[0], len(ends) > 1 or line.count('"') % 2 == 1
    return cells, ends[-1], False
