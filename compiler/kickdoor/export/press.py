"""Draws cards with Typst. Their text reaches it as JSON, so none of it is ever markup."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from kickdoor import files
from kickdoor.errors import KickdoorError, needing
from kickdoor.export import art
from kickdoor.export.faces import Face

with needing("print", "drawing cards"):
    import typst

# Width and height in millimetres.
SHAPES = {"card": (56, 87), "room": (87, 87), "link": (56, 56)}
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
PPI = 300

_TEMPLATES = Path(__file__).parent / "templates"
_MARGIN = 7  # which printers cannot reach, and where the cut marks go
_TROUBLES = {
    "overflow": "its text does not fit; shorten it",
    "wide": "`{}` is too wide for the card; put a space or a hyphen in it",
    "glyph": "no font has `{}`; name a folder with one that does, with --fonts",
}


@dataclass(frozen=True)
class Side:
    """A face, or with `is_back` the back of its deck."""

    face: Face
    is_back: bool = False


@dataclass(frozen=True)
class Flaw:
    face: Face
    message: str


class Press:
    """Typst sees only `folder`, into which the templates and the art are copied."""

    def __init__(self, folder: Path, faces: Sequence[Face], fonts: Sequence[Path]) -> None:
        self.faces = {face.key: face for face in faces}
        self._folder = folder
        found = typst.Fonts(include_system_fonts=False, font_paths=[str(path) for path in fonts])
        self._compiler = typst.Compiler(folder / "main.typ", root=folder, font_paths=found)
        own = typst.Fonts(False, False, [str(path) for path in fonts]).families()
        cards = {face.key: self._data(number, face) for number, face in enumerate(faces)}
        self._write("cards", {"cards": cards, "fonts": sorted(own)})

    def reverse(self, face: Face) -> Side:
        return Side(self.faces[face.back]) if face.back in self.faces else Side(face, True)

    def flaws(self) -> list[Flaw]:
        """Typst itself clips a wide word, and prints a box for a missing glyph, in silence."""
        self._singles([s for face in self.faces.values() for s in (Side(face), self.reverse(face))])
        try:
            marks = json.loads(self._compiler.query("<trouble>", field="value"))
        except RuntimeError:
            self._pages("pdf")  # fails too, and unlike a query says where
            raise
        found = [(mark["key"], mark["trouble"], mark["word"]) for mark in marks]
        texts = {key: _all_text(face) for key, face in self.faces.items()}
        unusual = {c for text in texts.values() for c in text if not c.isascii()}
        for glyph in self._missing(sorted(unusual)):
            found += [(key, "glyph", glyph) for key, text in texts.items() if glyph in text]
        return [
            Flaw(self.faces[key], _TROUBLES[trouble].format(word))
            for key, trouble, word in dict.fromkeys(found)
        ]

    def pictures(self, sides: Sequence[Side], ppi: int = PPI) -> list[bytes]:
        self._singles(sides)
        return self._pages("png", ppi) if sides else []

    def sheet(self, sides: Sequence[Side], columns: int, rows: int, cell: tuple[int, int]) -> bytes:
        """One PNG, with each side in a cell of so many pixels."""
        cells = [_named(side) for side in sides]
        self._write("job", {"grid": cells, "columns": columns, "rows": rows, "cell": cell})
        return self._pages("png", 72)[0]

    def pdf(self, paper: str, bleed: float, backs: bool) -> bytes:
        """Each page of backs is its fronts in a mirror, for paper that turns on its long edge."""
        pages = []
        for shape, size in SHAPES.items():
            columns, rows = (
                int((room - 2 * _MARGIN) // (length + 2 * bleed))
                for room, length in zip(PAPERS[paper], size, strict=True)
            )
            shaped = [face for face in self.faces.values() if face.shape == shape]
            run = [face for face in shaped for _ in range(face.copies)]
            run += [face for face in shaped if face.is_token]
            for start in range(0, len(run), columns * rows):
                batch = run[start : start + columns * rows]
                grid = {"size": size, "columns": columns, "rows": rows}
                fronts = [_named(Side(face)) for face in batch]
                pages.append({**grid, "cells": fronts, "mirrored": False})
                if backs or any(face.back for face in batch):
                    reverses = [_named(self.reverse(face)) for face in batch]
                    pages.append({**grid, "cells": reverses, "mirrored": True})
        self._write("job", {"pages": pages, "paper": PAPERS[paper], "bleed": bleed})
        return self._pages("pdf")[0]

    def _singles(self, sides: Sequence[Side]) -> None:
        self._write("job", {"singles": [_named(side) for side in sides]})

    def _missing(self, glyphs: list[str]) -> list[str]:
        """PDF/A refuses a glyph that no font has, so halving finds each."""
        self._write("job", {"glyphs": glyphs})
        try:
            self._compiler.compile(format="pdf", pdf_standards=["a-2b"])
        except typst.TypstError:
            half = len(glyphs) // 2
            return (
                [*self._missing(glyphs[:half]), *self._missing(glyphs[half:])] if half else glyphs
            )
        return []

    def _pages(self, form: Literal["pdf", "png"], ppi: int | None = None) -> list[bytes]:
        with self._explained():
            pages = self._compiler.compile(format=form, ppi=ppi, pdf_tags=False)
        return pages if isinstance(pages, list) else [pages or b""]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except typst.TypstError as error:
            if broken := self._unreadable_art():
                message = f"{broken.art}, the art of {broken.name}, is damaged; save it again"
                raise KickdoorError(message) from error
            detail = error.diagnostic or error.message
            detail = detail.replace(f"{self._folder}/", "").strip()
            raise KickdoorError(f"the template cannot draw these cards:\n{detail}") from error

    def _unreadable_art(self) -> Face | None:
        for face in (face for face in self.faces.values() if face.art):
            self._write("job", {"art": face.key})
            try:
                self._compiler.compile(format="pdf")
            except typst.TypstError as error:
                if "image" in error.message or "SVG" in error.message:
                    return face
        return None

    def _data(self, number: int, face: Face) -> dict[str, Any]:
        picture = None
        if face.art:
            picture = f"/art/{number}"  # with no suffix, Typst goes by what the file holds
            files.write_bytes(self._folder / picture[1:], art.read(face))
        language, *rest = face.language.split("-")
        return {
            **asdict(face),
            "art": picture,
            "shape": face.shape,
            "size": SHAPES[face.shape],
            "language": language,
            "region": next((part for part in rest if len(part) == 2), None),
        }

    def _write(self, name: str, data: object) -> None:
        files.write_text(self._folder / f"{name}.json", json.dumps(data, ensure_ascii=False))


@contextmanager
def press(
    faces: Sequence[Face], template: Path | None = None, fonts: Sequence[Path] = ()
) -> Iterator[Press]:
    if not any(face.copies for face in faces):
        raise KickdoorError("there are no cards to draw; write one first")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for path in _TEMPLATES.glob("*.typ"):
            shutil.copyfile(path, folder / path.name)
        own = files.read_text(template) if template else ""
        files.write_text(folder / "template.typ", f'#import "frame.typ": front, back;{own}')
        try:
            yield Press(folder, faces, fonts)
        except KickdoorError as error:
            raise KickdoorError(
                re.sub(r"\S*template\.typ", lambda _: str(template), str(error))
            ) from error


def _named(side: Side) -> tuple[str, bool]:
    return side.face.key, side.is_back


def _all_text(face: Face) -> str:
    shown = (face.name, face.text, face.flavour, face.origin, face.deck_name, face.set_name)
    found = face.corners
    return " ".join((*shown, found.kind, *found.top, *found.words, *found.left, *found.right))
