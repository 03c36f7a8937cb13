"""Cards as a spreadsheet: plain columns for proofreaders, and the rest of the source in one."""

import csv
import hashlib
import io
import re
from collections.abc import Iterator, Sequence

from kickdoor.errors import KickdoorError, needing
from kickdoor.model.cards import Card
from kickdoor.project.build import Build
from kickdoor.syntax import excerpts
from kickdoor.syntax import tree as t
from kickdoor.text import catalog
from kickdoor.text.rules import printed_text
from kickdoor.text.wording import Wording

Row = dict[str, str | int]

NUMBERS = ("copies", "level", "treasures", "kill_levels", "bonus", "gold", "hands")
# What `import` needs, and a proofreader leaves alone.
OWN_COLUMNS = ("source", "generated", "declared_in")
# What a row held when it was written, by which `translate` knows what a person has changed.
STAMP = "stamp"
MAX_CELL_CHARACTERS = 32_767  # as in Excel
# What a spreadsheet would take for a formula. An apostrophe in front of it keeps it text.
FORMULA = re.compile(r"'*\s*[=+\-@]")

_WORDS = ("slot", "tags")
PROSE = ("name", "text", "flavour")
_WIDTHS = {"id": 24, "kind": 11, "name": 28, "text": 60, "flavour": 40, "source": 60, "tags": 14}
_WIDTHS |= {"key": 30, "context": 60, "translation": 60}
_ILLEGAL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def table(built: Build, translations: Sequence[Wording]) -> list[list[str | int]]:
    """The words are the author's, with each translation in columns beside them."""
    rows = list(_rows(built, translations))
    beside = [f"{name} ({wording.language})" for wording in translations for name in PROSE]
    stamps = [f"{STAMP} ({wording.language})" for wording in translations]
    used, stamps = (
        [n for n in names if any(n in row for row in rows)] for names in (beside, stamps)
    )
    columns = ["id", "kind", *PROSE, *used, *NUMBERS, *_WORDS, *OWN_COLUMNS, *stamps]
    return [[*columns], *([row.get(name, "") for name in columns] for row in rows)]


def _rows(built: Build, translations: Sequence[Wording]) -> Iterator[Row]:
    for cardset in built.checked.given:
        native = built.wording(cardset.language, must_exist=False)
        for part in built.checked.housed_with(cardset, built.library):
            declared = built.checked.origins[part].declarations
            cards = {f"{card.kind} {card.id}": card for card in part.cards}
            # Each row names its home, so that the rows can be sorted.
            home = cardset.id if part is cardset else f"{cardset.id}/{part.part} {part.id}"
            header = next((name for name in declared if name.startswith(f"{part.part} ")), None)
            if header is None:
                yield {"id": part.id, "kind": part.part, "name": part.name, "declared_in": home}
            for name, node in sorted(declared.items(), key=lambda each: each[0] != header):
                card = cards.get(name)
                row = _row(node, is_card=card is not None) | {"declared_in": home}
                if card:
                    row |= _prose(native, card, "{}")
                    if native.written_text(card) is None:
                        row["generated"] = fingerprint(str(row["text"]))
                    for wording in (w for w in translations if w.language != native.language):
                        said = _prose(wording, card, f"{{}} ({wording.language})")
                        stamp = [
                            *map(fingerprint, map(str, said.values())),
                            catalog.fingerprint(card),
                        ]
                        row |= said | {f"{STAMP} ({wording.language})": " ".join(stamp)}
                yield row


def fingerprint(text: str) -> str:
    """By which `import` knows generated text that nobody has touched."""
    return "g" + hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:6]


def _prose(wording: Wording, card: Card, heading: str) -> Row:
    typed = wording.written_text(card) or printed_text(wording, card)  # with its markup
    words = wording.card_name(card.key), typed, wording.flavour(card) or ""
    return {heading.format(name): text for name, text in zip(PROSE, words, strict=True)}


def _row(node: t.Declaration, is_card: bool) -> Row:
    row: Row = {"id": node.id.text, "kind": node.kind.text}
    row["name"] = node.name.value if node.name else ""
    rest = []
    for member, lines, comments in excerpts.pieces(node):
        name = member.name.text if isinstance(member, t.Field) and is_card else ""
        values = [value.span.text for value in getattr(member, "values", ())]
        if name in NUMBERS:
            digits = int(re.sub(r"\D", "", values[0]))
            row[name] = digits if values[0][0] in "+0123456789" else -digits
        elif name in _WORDS:
            row[name] = ", ".join(values)
        has_column = member is None or name in (*NUMBERS, *_WORDS, *PROSE)
        rest += comments if has_column else [lines]
    return {**row, "source": "\n".join(rest)}


def as_csv(rows: list[list[str | int]]) -> bytes:
    """The byte order mark is how Excel knows that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_xlsx(rows: list[list[str | int]], title: str = "cards", frozen_at: str = "D2") -> bytes:
    with needing("sheets", "writing xlsx"):
        import openpyxl
        from openpyxl.styles import Alignment, Font
        from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, frozen_at
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.alignment = wrapped
            if value == "" and rows[0][column - 1] == "translation":
                cell.number_format = "@"  # so that "+3 against Elves" can be typed
            if isinstance(value, int):
                cell.value = value
            elif value:
                cell.value = _stored(value, str(row[0]))
                cell.data_type, cell.number_format = "s", "@"
    for column, heading in enumerate(rows[0], 1):
        sheet.cell(1, column).font = Font(bold=True)
        width = _WIDTHS.get(str(heading).partition(" ")[0], 10)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.auto_filter.ref = sheet.dimensions
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _stored(text: str, id: str) -> str:
    """An xlsx cell needs no apostrophe to be text, but `import` would take off one that it has."""
    text = f"'{text}" if text.startswith("'") and FORMULA.match(text) else text
    text = _ILLEGAL.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(text) > MAX_CELL_CHARACTERS:
        limit = f"{MAX_CELL_CHARACTERS:,} characters"
        raise KickdoorError(f"`{id}` is too long for a cell, which holds {limit}; shorten it")
    return text
