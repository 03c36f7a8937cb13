"""What a spreadsheet holds, whatever its format, and how much it may hold.

Only rows and cells with something in them are kept, so a stray cell far away costs nothing.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from kickdoor.errors import KickdoorError
from kickdoor.export.sheets import MAX_CELL_CHARACTERS

MAX_ROWS = 10_000
MAX_COLUMNS = 200
MAX_CELLS = 300_000
MAX_CHARACTERS = 3_000_000

UNCALCULATED = (
    "this formula has no stored result, so the cell counts as empty; "
    "open the file in a spreadsheet program and save it"
)

# What a failed formula shows, in English, German and Spanish.
_ERROR = re.compile(
    r"#[¿¡]?(NAME|NOMBRE|VALUE|WERT|VALOR|REF|BEZUG|DIV/0|NUM|ZAHL|NULL|NULO|SPILL|CALC|ERROR)[!?]"
    r"|#N/[AD]|#NV|#{4,}|(Err|Fehler):5\d\d"
)
# `export` puts an apostrophe before what looks like a formula, and it survives a change of format.
_GUARD = re.compile(r"^'(?='*\s*[=+\-@])")


class Value(NamedTuple):
    text: str  # as the sheet shows it
    amount: float | None = None  # of a cell that is stored as a number; of a date, NaN


class Remark(NamedTuple):
    """Something in or on a cell that is not its value."""

    column: int
    comment: str
    warning: str = ""


@dataclass
class Row:
    number: int
    values: dict[int, Value] = field(default_factory=dict)  # by column, from 0
    remarks: list[Remark] = field(default_factory=list)
    inherited: frozenset[int] = frozenset()  # the columns that are merged with the row above
    is_hidden: bool = False

    def put(self, column: int, text: str) -> None:
        if _ERROR.fullmatch(text := text.strip()):
            self.put_error(column, text)
        elif text:
            self.values[column] = Value(_GUARD.sub("", text))

    def put_error(self, column: int, error: str, formula: str = "") -> None:
        warning = (
            f"`{error}` is a formula's error, so the cell counts as empty; "
            "if it is text that starts with `+`, `-` or `=`, type an apostrophe before it"
        )
        self.remarks.append(Remark(column, f"{error} {formula}".strip(), warning))

    def texts(self) -> dict[int, str]:
        return {column: self.values[column].text for column in sorted(self.values)}


@dataclass
class Table:
    name: str  # of the sheet, or else of the file
    place: str  # how a message names it
    rows: list[Row] = field(default_factory=list)
    hidden_columns: set[int] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


@dataclass
class Allowance:
    """Counts what one file holds as it is read, and refuses it as soon as it passes a limit."""

    rows: int = 0
    cells: int = 0
    characters: int = 0
    columns: set[int] = field(default_factory=set)

    def count_row(self, table: Table, row: Row) -> None:
        self.rows += 1
        for column, value in row.values.items():
            self.count_cell(table, row, column, value.text)
        for remark in row.remarks:
            self.count_cell(table, row, remark.column, remark.comment)

    def count_cell(self, table: Table, row: Row, column: int, text: str) -> None:
        self.cells += 1
        self.characters += len(text)
        self.columns.add(column)
        for count, limit, what, advice in (
            (len(text), MAX_CELL_CHARACTERS, "characters in a cell", "shorten it"),
            (self.rows, MAX_ROWS, "filled rows", "split the file"),
            (len(self.columns), MAX_COLUMNS, "filled columns", "save the cards alone"),
            (self.cells, MAX_CELLS, "filled cells", "split the file"),
            (self.characters, MAX_CHARACTERS, "characters in all", "split the file"),
        ):
            if count > limit:
                place = f"{table.place}, row {row.number}, column {letters(column)}"
                raise KickdoorError(f"{place}: over the limit of {limit:,} {what}; {advice}")


def letters(column: int) -> str:
    """As a spreadsheet calls a column."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
