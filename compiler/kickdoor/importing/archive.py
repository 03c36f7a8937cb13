"""The XML parts of an xlsx file, read a piece at a time so that memory stays small."""

import posixpath
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, NoReturn
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from kickdoor.errors import KickdoorError

MAX_UNPACKED_BYTES = 100_000_000  # of the parts that are read, which pictures are not

# No spreadsheet program passes these.
_MAX_ELEMENTS = 1_100_000
_MAX_ELEMENT_BYTES = 8_000_000
_MAX_DEPTH = 64

_CHUNK_BYTES = 1 << 18


class Link(NamedTuple):
    id: str
    sort: str  # such as `worksheet` or `comments`
    part: str


@dataclass
class Archive:
    path: Path
    zipped: zipfile.ZipFile
    unpacked: int = 0

    def __post_init__(self) -> None:
        self._parts = {
            each.filename.replace("\\", "/").lower(): each for each in self.zipped.infolist()
        }

    def links(self, part: str) -> list[Link]:
        """The parts that one refers to. The archive as a whole is the part with no name."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing.lower() not in self._parts:
            return []
        return [
            Link(
                each.attrib["Id"],
                posixpath.basename(each.attrib["Type"]),
                posixpath.normpath(posixpath.join("/", folder, unquote(each.attrib["Target"])))[1:],
            )
            for each in self.elements(listing, "Relationships/Relationship")
        ]

    def elements(self, part: str, *wanted: str) -> Iterator[Element]:
        """Those that `wanted` names as `parent/child`, in order and without their namespaces."""
        entry = self._parts[part.lower()]
        self.unpacked += entry.file_size
        if self.unpacked > MAX_UNPACKED_BYTES:
            self._refuse(f"{MAX_UNPACKED_BYTES // 1_000_000} MB unpacked, not counting pictures")
        picker, count, unfinished = _Picker(wanted), 0, 0
        with self.zipped.open(entry) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                finished = picker.finished
                found = picker.feed(chunk)
                count += len(found)
                unfinished = unfinished + len(chunk) if picker.finished == finished else 0
                if unfinished > _MAX_ELEMENT_BYTES:
                    self._refuse(f"{_MAX_ELEMENT_BYTES // 1_000_000} MB unpacked in one row")
                if count > _MAX_ELEMENTS:
                    self._refuse(f"{_MAX_ELEMENTS:,} rows, texts or styles")
                yield from found
        yield from picker.feed(b"")

    def _refuse(self, limit: str) -> NoReturn:
        advice = "copy the cards into a new workbook, or save them as CSV"
        raise KickdoorError(f"{self.path} is over the limit of {limit}; {advice}")


class _Picker:
    """Builds the wanted elements of a document, and nothing around them."""

    def __init__(self, wanted: tuple[str, ...]) -> None:
        self.finished = 0  # elements, other than those inside a wanted one
        self._wanted = {tuple(each.split("/")) for each in wanted}
        self._open = [""]
        self._found: list[Element] = []
        self._builder: TreeBuilder | None = None
        self._builder_depth = 0
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        self._parser.StartDoctypeDeclHandler = self._doctype

    def feed(self, chunk: bytes) -> list[Element]:
        """An empty chunk ends the document."""
        self._found = []
        self._parser.Parse(chunk, not chunk)
        return self._found

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if not self._builder and (self._open[-1], tag) in self._wanted:
            self._builder, self._builder_depth = TreeBuilder(), len(self._open)
        self._open.append(tag)
        if len(self._open) > _MAX_DEPTH:
            raise ValueError("nested too deeply")
        if self._builder:
            self._builder.start(tag, attributes)

    def _end(self, _name: str) -> None:
        tag = self._open.pop()
        if self._builder:
            element = self._builder.end(tag)
            if len(self._open) > self._builder_depth:
                return
            self._found.append(element)
            self._builder = None
        self.finished += 1

    def _text(self, text: str) -> None:
        if self._builder:
            self._builder.data(text)

    def _doctype(self, *_declaration: object) -> None:
        raise ValueError("a workbook has no DOCTYPE, whose entities could grow without bound")
