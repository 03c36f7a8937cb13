"""Joins the PDFs of a few pages each into one. Only one of them is in memory at a time."""

import hashlib
import io
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from kickdoor import files
from kickdoor.errors import KickdoorError, needing
from kickdoor.export.layout import INCH, Page

with needing("print", "writing a PDF"):
    from pypdf import PdfReader
    from pypdf.generic import (
        ArrayObject,
        DictionaryObject,
        IndirectObject,
        NameObject,
        PdfObject,
        RectangleObject,
    )

_POINTS = 72 / INCH
_SIGN, _END = b"Made with Kickdoor", b"%%EOF"
_NOTE = re.compile(rb"/Subtype\s*/(?:Text|FreeText|Highlight|StrikeOut|Ink)\b")
_ENDING = re.compile(
    rb"\ntrailer\n<</Size \d+/Root \d+ 0 R/Info \d+ 0 R>>\nstartxref\n\d+\n%%EOF\n\Z"
)
_CHUNK, _TAIL = 1 << 20, 100


def is_without_notes(path: Path) -> bool:
    """A reader adds someone's notes after the end of the file, or writes it anew with them."""
    found: Counter[bytes] = Counter()
    with files.attempt("read", path):
        if not path.is_file():
            return False
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK) + file.readline(_CHUNK):
                if _NOTE.search(chunk):
                    return False
                found.update({sign: chunk.count(sign) for sign in (_SIGN, _END)})
    return found[_SIGN] > 0 and found[_END] == 1


def has_our_ending(path: Path) -> bool:
    """An editor that writes the file anew, as to move a page, ends it in its own way."""
    with files.attempt("read", path), path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TAIL, 0))
        return _ENDING.search(file.read()) is not None


def bind(path: Path, parts: Iterable[tuple[list[Page], list[bytes]]]) -> None:
    """Writes the file whole or not at all."""
    with files.attempt("write", path):
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise KickdoorError(f"cannot write {path}: it is read-only, or it is not a file")
        target = files.real(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = files.draft_name(target)
        try:
            with draft.open("xb") as file:
                binder = _Binder(file)
                for pages, (part,) in parts:
                    binder.add(part, pages)
                binder.close()
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


class _Binder:
    """pypdf's own writer keeps the whole document, pictures and all, until it is saved."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets: list[int] = []  # of each object, by its number from 1
        self._written: dict[bytes, int] = {}  # by digest, so that a picture is stored once
        self._pages: list[int] = []
        self._tree = self._number()
        file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")

    def add(self, part: bytes, pages: list[Page]) -> None:
        drawn = list(PdfReader(io.BytesIO(part)).pages)
        numbers = {page.indirect_reference: self._number() for page in drawn}
        self._pages += numbers.values()
        for page, planned, number in zip(drawn, pages, list(numbers.values()), strict=True):
            del page["/Parent"]
            if planned.trim is not None:
                cut, box = planned.trim * _POINTS, page.mediabox
                page.trimbox = RectangleObject((cut, cut, box.right - cut, box.top - cut))
                page.bleedbox = box
            self._renumber(page, numbers)
            page[NameObject("/Parent")] = IndirectObject(self._tree, 0, None)
            self._write(number, _serialised(page))

    def close(self) -> None:
        kids = b" ".join(b"%d 0 R" % number for number in self._pages)
        self._write(self._tree, b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(self._pages), kids))
        # A viewer that fits the page to the paper would print the cards too small.
        catalog = b"<</Type/Catalog/Pages %d 0 R/ViewerPreferences<</PrintScaling/None>>>>"
        root = self._store(catalog % self._tree)
        info = self._store(b"<</Keywords(%s)>>" % _SIGN)
        start, size = self._file.tell(), len(self._offsets) + 1
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets)
        self._file.write(b"trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\n" % (size, root, info))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)

    def _renumber(self, value: PdfObject, numbers: dict[IndirectObject | None, int]) -> PdfObject:
        """Writes all that `value` refers to. Every circle has a page, which is numbered first."""
        if isinstance(value, IndirectObject):
            if value not in numbers:
                target = value.get_object()
                assert target is not None
                numbers[value] = self._store(_serialised(self._renumber(target, numbers)))
            return IndirectObject(numbers[value], 0, None)
        if isinstance(value, DictionaryObject):
            value.update({key: self._renumber(each, numbers) for key, each in value.items()})
        elif isinstance(value, ArrayObject) and not isinstance(value, RectangleObject):
            value[:] = [self._renumber(each, numbers) for each in value]
        return value

    def _store(self, body: bytes) -> int:
        digest = hashlib.sha256(body).digest()
        if digest not in self._written:
            self._written[digest] = self._number()
            self._write(self._written[digest], body)
        return self._written[digest]

    def _number(self) -> int:
        self._offsets.append(0)
        return len(self._offsets)

    def _write(self, number: int, body: bytes) -> None:
        self._offsets[number - 1] = self._file.tell()
        self._file.writelines((b"%d 0 obj\n" % number, body, b"\nendobj\n"))


def _serialised(value: PdfObject) -> bytes:
    value.write_to_stream(body := io.BytesIO())
    return body.getvalue()
