"""Reads a spreadsheet of any usual sort as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kickdoor import files
from kickdoor.errors import KickdoorError, needing

_SEPARATORS = ",;\t|"
_MOST_BYTES = 50_000_000
_MOST_UNPACKED_BYTES = 300_000_000
_SAMPLED_ROWS = 60
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_GUARDED = re.compile(r"^'(?='*\s*[=+\-@])")


@dataclass(frozen=True)
class Table:
    name: str  # of the sheet, or else of the file
    place: str  # how a message names it
    rows: list[list[str]]


def read(path: Path, headings_in: Callable[[list[str]], int]) -> list[Table]:
    """`headings_in` counts the column names in a row, which shows the separator."""
    data = files.read_bytes(path, _MOST_BYTES)
    if data.startswith(b"PK\x03\x04"):
        return list(_workbook(path, data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise KickdoorError(f"{path} is an old or a locked workbook; save it as xlsx or CSV")
    text = files.decode(data).replace("\0", "")
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        return [Table(path.stem, str(path), _rows(text[declared.end() :], declared[1]))]
    readings = [_rows(text, separator) for separator in _SEPARATORS]
    best = max(readings, key=lambda rows: max(map(headings_in, rows[:_SAMPLED_ROWS]), default=0))
    return [Table(path.stem, str(path), best)]


def _rows(text: str, separator: str) -> list[list[str]]:
    csv.field_size_limit(_MOST_BYTES)
    lines = io.StringIO(text, newline="").readlines()
    rows, start = [], 0
    while start < len(lines):
        rest = (lines[number] for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row = next(reader)
            start += reader.line_num
        except csv.Error:
            # A quote that was typed as text must not swallow the rows below it.
            cell = rf' *"((?:[^"]|"")*)" *(?=[{separator}]|$)|([^{separator}]*)'
            cells = re.findall(rf"(?:^|[{separator}])(?:{cell})", lines[start].rstrip("\n"))
            row = [quoted.replace('""', '"') or bare for quoted, bare in cells]
            start += 1
        rows.append([_GUARDED.sub("", cell.strip()) for cell in row])
    return rows


def _workbook(path: Path, data: bytes) -> Iterator[Table]:
    with needing("sheets", "reading xlsx"):
        import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise KickdoorError(f"{path} is too large unpacked; save its cards alone")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), data_only=only) for only in (True, False)
            )
    except KickdoorError:
        raise
    except Exception as error:  # a damaged workbook fails in any way that zip or XML can
        raise KickdoorError(f"{path} is no workbook that I can read; save it as xlsx") from error
    for sheet, typed in zip(values.worksheets, formulas.worksheets, strict=True):
        # A formula with no stored result shows as typed, rather than as an empty cell.
        rows = [
            [_text(kept if value is None or value == "#NAME?" else value) for value, kept in pairs]
            for pairs in map(zip, sheet.values, typed.values)
        ]
        for merged in sheet.merged_cells.ranges:
            first, *others = rows[merged.min_row - 1 : merged.max_row] or [[]]
            for row in others:
                row[merged.min_col - 1] = first[merged.min_col - 1]
        yield Table(sheet.title, f"{path}, sheet {sheet.title}", rows)


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), "" if value is None else str(value))
    return files.tidy(text).strip()
