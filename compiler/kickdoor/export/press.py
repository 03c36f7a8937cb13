"""Draws cards with Typst. Their text reaches it as JSON, so none of it is ever markup.

Pages are drawn in small batches, two at a time, so the memory needed does not grow with the set.
"""

import struct
import tempfile
import zlib
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, Literal

from kickdoor import files
from kickdoor.errors import notify
from kickdoor.export import flaws, layout
from kickdoor.export.faces import Face
from kickdoor.export.layout import INCH, PPI, SIZES, Layout, Page, Size
from kickdoor.export.layout import Side as Side
from kickdoor.export.misprints import Misprint
from kickdoor.export.workshop import Picture, Proofs, Workshop

Form = Literal["pdf", "png"]

_AT_ONCE = 2  # Typst lets go of Python's lock, so threads will do
_BATCH_CELLS, _BATCH_PIXELS = 36, 12_000_000
_SMALL_PIXELS = 100_000  # a picture that is never worth reducing
_PNG_HEAD = 33


class Press:
    def __init__(
        self, workshop: Workshop, faces: Sequence[Face], size: Size, fonts: Sequence[Path]
    ) -> None:
        self.faces, self.size = {face.key: face for face in faces}, size
        self._workshop, self._fonts, self._kept = workshop, fonts, count()
        self._drawn: set[tuple[str, bool]] = set()
        self._marks: list[dict[str, Any]] = []
        self._backs: dict[object, Face] = {}

    def reverse(self, face: Face) -> Side:
        if face.back in self.faces:
            return Side(self.faces[face.back])
        # Like backs are drawn once. A template may put anything of the card on its back.
        likeness = face.key if self._workshop.template else face.back_likeness
        return Side(self._backs.setdefault(likeness, face), is_back=True)

    def flaws(self) -> list[Misprint]:
        """Quickest after drawing, since only what has not been drawn is laid out for it."""
        faces = list(self.faces.values())
        sides = {_named(s): s for face in faces for s in (Side(face), self.reverse(face))}
        unseen = (side for name, side in sides.items() if name not in self._drawn)
        pages = (layout.single(side, layout.size_of(side.face, self.size)) for side in unseen)
        deque(self._proofs(pages, "pdf"), maxlen=0)
        pictures = {each.name: each for each in self._workshop.pictures.values()}
        found = [f for m in self._marks for f in flaws.marked(self.faces[m["key"]], m, pictures)]
        found += flaws.unknown_icons(faces)
        found += flaws.missing_letters(faces, self._workshop.has_glyphs)
        return list(dict.fromkeys(found))

    def pictures(self, sides: Sequence[Side], ppi: int = PPI) -> list[bytes]:
        return list(self.each_picture(sides, ppi))

    def each_picture(
        self, sides: Sequence[Side], ppi: int = PPI, bleed: float = 0
    ) -> Iterator[bytes]:
        def page(side: Side) -> Page:
            size = layout.in_pixels(layout.size_of(side.face, self.size), ppi, bleed)
            return layout.single(side, size, bleed)

        for _, drawn in self._proofs(map(page, sides), "png", ppi):
            yield from (_tagged(picture, ppi) for picture in drawn)

    def sheet(self, sides: Sequence[Side], columns: int, rows: int, ppi: float) -> bytes:
        size = layout.in_pixels(layout.size_of(sides[0].face, self.size), ppi)
        ((_, drawn),) = self._proofs([layout.grid(sides, size, columns, rows)], "png", ppi)
        return drawn[0]

    def pdf(self, path: Path, how: Layout) -> None:
        from kickdoor.export.binding import bind

        pages = how.pages(list(self.faces.values()), self.size, self.reverse)
        with closing(self._proofs(pages, "pdf")) as parts:
            bind(path, parts)

    def keep(self, data: bytes) -> Path:
        """Puts it in a file that lasts as long as the press."""
        files.write_bytes(path := self._workshop.folder / ".kept" / str(next(self._kept)), data)
        return path

    def _proofs(
        self, pages: Iterable[Page], form: Form, ppi: float | None = None
    ) -> Generator[tuple[list[Page], list[bytes]]]:
        # Reducing a picture takes much memory, so it is all done before any drawing.
        batches = [(batch, self._names(batch)) for batch in self._batches(pages)]
        waiting: deque[Future[Proofs]] = deque()
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            for number, (batch, _) in enumerate(batches):
                for ahead in batches[number + len(waiting) : number + _AT_ONCE + 1]:
                    waiting.append(pool.submit(self._draw, *ahead, form, ppi))
                proofs = waiting.popleft().result()
                self._marks += proofs.marks
                self._drawn |= {_named(cell.side) for page in batch for cell in page.cells}
                for warning in proofs.warnings:
                    notify(warning)
                yield batch, proofs.pages
        finally:
            pool.shutdown(cancel_futures=True)

    def _batches(self, pages: Iterable[Page]) -> Iterator[list[Page]]:
        batch: list[Page] = []
        for page in pages:
            if batch and not self._is_light([*batch, page]):
                yield batch
                batch = []
            batch.append(page)
        if batch:
            yield batch

    def _is_light(self, pages: list[Page]) -> bool:
        pixels = sum(each.pixels for each in self._pictures_on(pages).values())
        return pixels <= _BATCH_PIXELS and sum(len(page.cells) for page in pages) <= _BATCH_CELLS

    def _pictures_on(self, pages: list[Page]) -> dict[Path, Picture]:
        known = self._workshop.pictures
        paths = (path for page in pages for cell in page.cells for path in cell.side.face.files)
        return {path: known[path] for path in paths if path in known}

    def _names(self, pages: list[Page]) -> dict[Path, str]:
        """Of their pictures. Where one page holds more than a batch may, they are reduced."""
        pictures = self._pictures_on(pages)
        pixels = [each.pixels for each in pictures.values() if each.pixels > _SMALL_PIXELS]
        if sum(pixels) <= _BATCH_PIXELS:
            return {path: each.name for path, each in pictures.items()}
        ample = int(2 * self.size[0] * self.size[1] * (PPI / INCH) ** 2)
        most = min(ample, _BATCH_PIXELS // len(pixels))
        return {path: self._workshop.reduced(each, most) for path, each in pictures.items()}

    def _draw(
        self, pages: list[Page], names: dict[Path, str], form: Form, ppi: float | None
    ) -> Proofs:
        faces = {cell.side.face.key: cell.side.face for page in pages for cell in page.cells}
        job = {
            "cards": {key: self._data(face, names) for key, face in faces.items()},
            "pages": [
                (page.size, [(*_named(side), *rest) for side, *rest in page.cells], page.marks)
                for page in pages
            ],
        }
        proofs = self._workshop.compile(job, form, ppi)
        if len(self.faces) > _BATCH_CELLS or names:
            self._workshop.forget()
        return proofs

    def _data(self, face: Face, names: dict[Path, str]) -> dict[str, Any]:
        def families(*paths: Path) -> list[str]:
            return [name for path in paths for name in self._workshop.families[path]]

        def staged(values: dict[str, Any]) -> dict[str, Any]:
            return {k: names.get(v) if isinstance(v, Path) else v for k, v in values.items()}

        language, *rest = face.language.split("-")
        data, dress = asdict(face), face.dress
        return {
            **staged(data),
            "icons": staged(face.icons),
            "dress": {
                **staged(data["dress"]),
                "font": families(*dress.font, *self._fonts),
                "title_font": families(*dress.title_font, *dress.font, *self._fonts),
            },
            "shape": face.shape,
            "size": layout.size_of(face, self.size),
            "language": language,
            "region": next((part for part in rest if len(part) == 2), None),
        }


@contextmanager
def press(
    faces: Sequence[Face],
    template: Path | None = None,
    fonts: Sequence[Path] = (),
    size: Size = SIZES["munchkin"],
) -> Iterator[Press]:
    with tempfile.TemporaryDirectory() as name:
        yield Press(Workshop(Path(name).resolve(), faces, template, fonts), faces, size, fonts)


def _named(side: Side) -> tuple[str, bool]:
    return side.face.key, side.is_back


def _tagged(png: bytes, ppi: int) -> bytes:
    """With its resolution, by which a print shop's software knows its size."""
    chunk = b"pHYs" + struct.pack(">IIB", *[round(ppi * 1000 / INCH)] * 2, 1)
    whole = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_PNG_HEAD] + whole + png[_PNG_HEAD:]
