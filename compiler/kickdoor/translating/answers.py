"""Reads what a translator has written in a spreadsheet: our own, or a proofreading export."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from kickdoor.check.header import language_tag
from kickdoor.errors import KickdoorError, notify
from kickdoor.export.sheets import PROSE, STAMP, fingerprint
from kickdoor.importing import spreadsheets
from kickdoor.importing.tables import Table, letters
from kickdoor.translating.sheet import COLUMNS

_KNOWN = {*COLUMNS, "id", *PROSE}
_IN_LANGUAGE = re.compile(r"(\w+) ?\((.+)\)")


@dataclass(frozen=True)
class Answer:
    place: str
    key: str
    source: str | None  # None if the sheet has no such column
    translation: str
    written: str | None = None  # the fingerprint of what the cell held at first
    mechanic: str | None = None
    is_proof: bool = False  # a proofreading export fills the cell even if nothing is translated

    @property
    def is_untouched(self) -> bool:
        return self.written == fingerprint(self.translation)


def _heading(text: str) -> str:
    text = " ".join(text.casefold().split())
    found = _IN_LANGUAGE.fullmatch(text)
    return f"{found[1]} ({language_tag(found[2])})" if found else text


def _count(texts: Iterable[str]) -> int:
    return len(_KNOWN.intersection(map(_heading, texts)))


def read(path: Path, language: str) -> list[Answer]:
    tables = spreadsheets.read(path, _count)
    found = [rows for table in tables if (rows := _answers(table, language)) is not None]
    if not found:
        raise KickdoorError(
            f"{path} has neither the columns `key` and `translation`, nor `id` and "
            f"`name ({language})`; put those headings back, or start from `--to-sheet`"
        )
    return [answer for rows in found for answer in rows]


def _answers(table: Table, language: str) -> list[Answer] | None:
    beside = {f"{part} ({language})" for part in PROSE}
    headings: dict[int, str] = {}
    answers: list[Answer] = []
    for row in table.rows:
        names = {column: _heading(text) for column, text in row.texts().items()}
        given = set(names.values())
        if {"key", "translation"} <= given or ("id" in given and beside & given):
            headings = names
            if twice := [n for n in given & (_KNOWN | beside) if [*names.values()].count(n) > 1]:
                raise KickdoorError(f"{table.place} has two columns `{min(twice)}`; rename one")
        elif headings:
            place = f"{table.place}, row {row.number}"
            for remark in (each for each in row.remarks if each.warning):
                notify(f"{place}, column {letters(remark.column)}: {remark.warning}")
            texts = row.texts()
            cells = {name: texts.get(column, "") for column, name in headings.items()}
            answers += (_own if "translation" in cells else _proof)(place, cells, language)
    for warning in table.warnings if headings else ():
        notify(warning)
    return answers if headings else None


def _own(place: str, cells: Mapping[str, str], language: str) -> Iterator[Answer]:
    made_for, written, mechanic = (*cells.get(STAMP, "").split(), None, None, None)[:3]
    if made_for and written and language_tag(made_for) not in (None, language):
        raise KickdoorError(
            f"{place} was written for `{made_for}`; give --lang {made_for}, "
            f"or delete the column `{STAMP}` if it now holds `{language}`"
        )
    if text := cells["translation"]:
        yield Answer(place, cells["key"], cells.get("source"), text, written, mechanic)


def _proof(place: str, cells: Mapping[str, str], language: str) -> Iterator[Answer]:
    *written, mechanic = (*cells.get(f"{STAMP} ({language})", "").split(), *[None] * 4)[:4]
    for part, before in zip(PROSE, written, strict=True):
        if text := cells.get(f"{part} ({language})"):
            key = f"{cells['id']}.{part}"
            yield Answer(place, key, cells.get(part), text, before, mechanic, is_proof=True)
