"""Reads an xlsx file as its author sees it.

openpyxl's own reader makes an object for each place in a merged or linked range, however large,
and its streaming reader sees no merges, notes or hidden rows. So only its helpers are used here.
"""

import io
import re
import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel

from kickdoor import files
from kickdoor.errors import KickdoorError
from kickdoor.importing.archive import Archive, Link
from kickdoor.importing.number_formats import shown
from kickdoor.importing.tables import UNCALCULATED, Allowance, Remark, Row, Table, Value, letters

_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, OSError, RuntimeError)
_NONSENSE = (LookupError, ValueError, TypeError, ArithmeticError)
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
# These follow the reader's locale. Year first is the one order that nobody misreads.
_LOCAL_DATES = {14: "yyyy-mm-dd", 22: "yyyy-mm-dd h:mm"}


class _Run(NamedTuple):
    """A stretch of a cell's text."""

    text: str
    is_struck: bool | None  # None where it is as the cell is


class _Style(NamedTuple):
    number_format: str = "General"
    is_struck: bool = False


def read(path: Path, data: bytes) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            return list(_Workbook(Archive(path, zipped)).tables())
    except (*_DAMAGE, *_NONSENSE) as error:
        advice = "open it, and save it as xlsx or CSV"
        raise KickdoorError(f"{path} is no workbook that I can read; {advice}") from error


class _Workbook:
    """What the sheets share, and the meaning of a cell."""

    def __init__(self, archive: Archive) -> None:
        self.archive, self.allowance = archive, Allowance()
        main = _parts(archive.links(""), "officeDocument")[0]
        links = archive.links(main)
        self._links = {link.id: link for link in links}
        self._sheets: list[Element] = []
        self._epoch: datetime = WINDOWS_EPOCH
        self._is_uncalculated = False
        for each in archive.elements(
            main, "sheets/sheet", "workbook/workbookPr", "workbook/calcPr"
        ):
            self._sheets += [each] * (each.tag == "sheet")
            self._epoch = MAC_EPOCH if _is_on(each, "date1904") else self._epoch
            self._is_uncalculated |= _is_on(each, "fullCalcOnLoad")
        if not self._sheets:
            raise ValueError("another kind of Office file")
        self._styles = [s for part in _parts(links, "styles") for s in self._styles_in(part)]
        self._strings = [
            _runs(each)
            for part in _parts(links, "sharedStrings")
            for each in archive.elements(part, "sst/si")
        ]

    def _styles_in(self, part: str) -> Iterator[_Style]:
        formats, fonts = {**BUILTIN_FORMATS, **_LOCAL_DATES}, []
        for each in self.archive.elements(part, "numFmts/numFmt", "fonts/font", "cellXfs/xf"):
            number = int(each.get("numFmtId", 0))
            if each.tag == "numFmt":
                formats[number] = each.attrib["formatCode"]
            elif each.tag == "font":
                fonts.append(_is_struck(each))
            else:
                font = int(each.get("fontId", 0))
                yield _Style(formats.get(number, "General"), any(fonts[font : font + 1]))

    def tables(self) -> Iterator[Table]:
        for sheet in self._sheets:
            name = sheet.attrib["name"]
            table = Table(name, f"{self.archive.path}, sheet {name}")
            link = self._links[{k.partition(":")[2]: v for k, v in sheet.items()}["id"]]
            if sheet.get("state", "visible") != "visible":
                table.warnings.append("it is hidden, so I left it out; unhide it to import it")
            elif link.sort == "worksheet":
                _Sheet(self, table).read(link.part)
            yield table

    def put(self, row: Row, column: int, cell: Element) -> None:
        sort, stored = cell.get("t", "n"), cell.findtext("v")
        style = self._styles[int(cell.get("s", 0))] if self._styles else _Style()
        formula = "" if (typed := cell.findtext("f")) is None else f"={typed}"
        # Programs that cannot calculate store nothing, or a 0 and a request to calculate.
        is_missing = stored is None or (not stored and sort != "str")
        if (inline := cell.find("is")) is not None:
            _put_text(row, column, _runs(inline), style)
        elif formula and (is_missing or (stored == "0" and self._is_uncalculated)):
            row.remarks.append(Remark(column, formula, UNCALCULATED))
        elif not stored:
            return
        elif sort == "e":
            row.put_error(column, stored, formula)
        elif sort == "s":
            _put_text(row, column, self._strings[int(stored)], style)
        elif sort in ("str", "b"):
            text = stored if sort == "str" else "TRUE" if stored in ("1", "true") else "FALSE"
            _put_text(row, column, (_Run(_unescaped(text), None),), style)
        else:
            number = self._days(stored) if sort == "d" else float(stored)
            value = shown(number, style.number_format, self._epoch)
            if style.is_struck:
                _put_text(row, column, (_Run(value.text, None),), style)
            else:
                row.values[column] = value

    def _days(self, moment: str) -> float:
        return float(to_excel(from_ISO8601(moment), self._epoch))  # type: ignore[no-untyped-call]


class _Sheet:
    """Fills a table from one worksheet."""

    def __init__(self, book: _Workbook, table: Table) -> None:
        self._book, self._table = book, table
        self._rows: dict[int, Row] = {}
        self._merges: dict[tuple[int, int], tuple[int, int]] = {}  # from first cell to last
        self._hidden_columns: list[range] = []
        self._folded: set[int] = set()  # rows that are hidden only as a way to look at the sheet

    def read(self, part: str) -> None:
        archive, links = self._book.archive, self._book.archive.links(part)
        wanted = "sheetData/row", "cols/col", "mergeCells/mergeCell", "worksheet/autoFilter"
        number, filters = 0, []
        for each in archive.elements(part, *wanted):
            if each.tag == "row":
                self._add_row(number := int(each.get("r", number + 1)), each)
            elif each.tag == "col" and _is_on(each, "hidden"):
                first, last = int(each.attrib["min"]), int(each.attrib["max"])
                self._hidden_columns.append(range(first - 1, last))
            elif each.tag == "mergeCell":
                start, end = _corners(each)
                self._merges[start] = end
            elif each.tag == "autoFilter":
                filters = [each]
        for table in _parts(links, "table"):
            filters += archive.elements(table, "table/autoFilter")
        for each in filters:
            self._fold_filtered(each)
        for notes in _parts(links, "comments"):
            self._add_notes(notes)
        self._table.rows = [self._rows[number] for number in sorted(self._rows)]
        self._merge()
        self._report_hidden()
        for drawing in _parts(links, "drawing"):
            self._report_drawn(drawing)

    def _add_row(self, number: int, element: Element) -> None:
        row, column = Row(number, is_hidden=_is_on(element, "hidden")), -1
        for cell in element.iterfind("c"):
            column = _place(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            if len(cell):
                self._book.put(row, column, cell)
        if row.values or row.remarks:
            self._book.allowance.count_row(self._table, row)
            self._rows[number] = row
            if row.is_hidden and int(element.get("outlineLevel", 0)):
                self._folded.add(number)

    def _fold_filtered(self, filter: Element) -> None:
        if filter.find("filterColumn/*") is not None:
            (first, _), (last, _) = _corners(filter)
            hidden = (number for number, row in self._rows.items() if row.is_hidden)
            self._folded.update(number for number in hidden if first <= number <= last)

    def _add_notes(self, part: str) -> None:
        for note in self._book.archive.elements(part, "commentList/comment"):
            (number, column), _ = _corners(note)
            text = "".join(run.text for each in note.iterfind("text") for run in _runs(each))
            if number not in self._rows:
                self._rows[number] = Row(number)
                self._book.allowance.count_row(self._table, self._rows[number])
            self._book.allowance.count_cell(self._table, self._rows[number], column, text)
            self._rows[number].remarks.append(Remark(column, text.strip()))

    def _merge(self) -> None:
        """Rows with cells of their own get the value of a merged cell that reaches down to them."""
        columns = sorted({column for row in self._table.rows for column in row.values})
        covered: dict[int, tuple[int, Value | None]] = {}  # by column: to which row, and with what
        for row in self._table.rows:
            covered = {column: each for column, each in covered.items() if each[0] >= row.number}
            above = {column: value for column, (_, value) in covered.items() if value}
            for column in sorted(row.values):
                if column in covered:
                    del row.values[column]  # LibreOffice keeps what a merge hides
                elif end := self._merges.get((row.number, column)):
                    spanned = columns[bisect_left(columns, column) : bisect_right(columns, end[1])]
                    covered |= dict.fromkeys(spanned, (end[0], None))
                    covered[column] = end[0], row.values[column]
            if row.values:
                row.values |= above
                row.inherited = frozenset(above)
                for column, value in above.items():
                    self._book.allowance.count_cell(self._table, row, column, value.text)

    def _report_hidden(self) -> None:
        table = self._table
        for number in self._folded:
            self._rows[number].is_hidden = False
        if self._folded:
            table.warnings.append("a filter or a closed group hides some rows; I read them too")
        filled = {column for row in table.rows for column in row.values}
        table.hidden_columns = {c for c in filled if any(c in r for r in self._hidden_columns)}
        if hidden := ", ".join(map(letters, sorted(table.hidden_columns))):
            table.warnings.append(f"I read its hidden columns too: {hidden}")

    def _report_drawn(self, part: str) -> None:
        anchors = (f"wsDr/{sort}Anchor" for sort in ("oneCell", "twoCell", "absolute"))
        for anchor in self._book.archive.elements(part, *anchors):
            row = anchor.findtext("from/row")
            where = f" at row {int(row) + 1}" if row else ""
            if anchor.find(".//pic") is not None:
                advice = "save it in the set's folder, and name it in a column `art`"
                self._table.warnings.append(f"the picture{where} is left out; {advice}")
            elif anchor.find(".//t") is not None:
                self._table.warnings.append(f"the text box{where} is left out; put it in a cell")


def _put_text(row: Row, column: int, runs: tuple[_Run, ...], style: _Style) -> None:
    kept, struck = list[str](), list[str]()
    for run in runs:
        is_struck = style.is_struck if run.is_struck is None else run.is_struck
        (struck if is_struck else kept).append(run.text)
    text = "".join(kept)
    if removed := " ".join(struck).strip():
        warning = "what is struck out is left out, and kept as a comment"
        row.remarks.append(Remark(column, f"(struck out) {removed}", warning))
        text = re.sub(" {2,}", " ", text)
    row.put(column, text)


def _runs(element: Element) -> tuple[_Run, ...]:
    """Without the reading aids of Japanese, which stand beside them."""
    written = (each for each in (element, *element.iterfind("r")) if each.findtext("t"))

    def is_struck(run: Element) -> bool | None:
        return None if (font := run.find("rPr")) is None else _is_struck(font)

    return tuple(
        _Run(_unescaped("".join(run.findtext("t", "") for run in alike)), struck)
        for struck, alike in groupby(written, is_struck)
    )


def _unescaped(text: str) -> str:
    """Half of a surrogate pair may be escaped by itself."""
    text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
    return files.tidy(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _is_struck(font: Element) -> bool:
    return any(each.get("val", "1") in ("1", "true") for each in font.iterfind("strike"))


def _is_on(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")


def _parts(links: list[Link], sort: str) -> list[str]:
    return [link.part for link in links if link.sort == sort]


def _place(reference: str) -> tuple[int, int]:
    """A row's number, and a column from 0."""
    row, column = coordinate_to_tuple(reference.replace("$", ""))
    return row, column - 1


def _corners(element: Element) -> tuple[tuple[int, int], tuple[int, int]]:
    first, _, last = element.attrib["ref"].partition(":")
    return _place(first), _place(last or first)
