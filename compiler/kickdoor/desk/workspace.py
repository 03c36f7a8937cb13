"""A set as an editor has it: the files on disk, but the text of those that are open."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from kickdoor import collector, files
from kickdoor.check.header import header, parts
from kickdoor.diagnostics import Diagnostic, Report, Source
from kickdoor.errors import KickdoorError
from kickdoor.folders import Folder
from kickdoor.model.library import CardSet
from kickdoor.project import omissions, pipeline, proofing, recipes, shelf
from kickdoor.project.memory import Memory
from kickdoor.project.readings import Readings
from kickdoor.syntax.pieces import Pieces

_HEADER = re.compile(r"^set\s", re.MULTILINE)
_MOST_FOLDERS_UP = 3


@dataclass(frozen=True)
class Analysis:
    checked: pipeline.Checked
    diagnostics: list[Diagnostic]
    pieces: Pieces  # which know where a span of `checked` is in its file

    @property
    def cardset(self) -> CardSet:
        return self.checked.given[0]

    @property
    def origin(self) -> pipeline.Origin:
        return self.checked.origins[self.cardset]


def home_of(path: Path, opened: Mapping[Path, str]) -> Path:
    """The nearest folder with one header. Beside several, a file is a set by itself."""
    for folder in path.parents[:_MOST_FOLDERS_UP]:
        headers = _headers(Folder(folder), opened)
        if headers:
            return folder if headers == 1 else path
    return path


def _headers(folder: Folder, opened: Mapping[Path, str]) -> int:
    """What cannot be read counts for nothing, since it may be no part of this set."""
    paths, count = {path for path in opened if path.parent == folder.root}, 0
    with suppress(KickdoorError):
        listed = folder.entries(folder.root)
        paths.update(p for p in listed if p.suffix.lower() == shelf.SUFFIX and p.is_file())
    for path in paths:
        with suppress(KickdoorError):
            count += bool(
                _HEADER.search(_text(path if path in opened else folder.inside(path), opened))
            )
    return count


@dataclass
class Analyst:
    """Analyses one set again and again, and redoes only what an edit has touched."""

    home: Path
    _memory: Memory = field(default_factory=lambda: Memory(Pieces(pipeline.parser())))
    _readings: Readings = field(default_factory=Readings)

    @collector.paused()
    def analyse(self, opened: Mapping[Path, str]) -> Analysis:
        """An earlier analysis is of no use after this."""
        own, pieces = _bundle(self.home, opened), self._memory.pieces
        bundles = [own, *(_bundle(each, opened) for each in self._neighbours(own))]
        checked = pipeline.check(bundles, together=False, memory=self._memory)
        proof = proofing.proofread(checked, readings=self._readings)
        later = [*omissions.omissions(checked), *proof.report.diagnostics]
        found = [*checked.diagnostics, *Report([*map(pieces.all_placed, later)]).in_order()]
        found = [recipes.with_recipe(each, checked.library.edition.id) for each in found]
        return Analysis(checked, [*found, *map(pieces.all_placed, proof.notes)], pieces)

    def _neighbours(self, bundle: shelf.Bundle) -> list[Path]:
        """Sets in the folders beside it are checked along, if its headers ask for them."""
        trees = [self._memory.pieces.parse(source, Report()) for source in bundle.sources]
        heads = [header(own, bundle.name, part, Report()) for part, own in parts(trees)]
        wanted = {
            word.text
            for head in heads
            for part, words in (
                ("set", head.expands),
                ("module", head.modules),
                ("edition", [head.edition]),
            )
            for word in words
            if word
            and word.text not in shelf.Bundled().names(shelf.SECTIONS[part])
            and not any((own.part, own.id) == (part, word.text) for own in heads)
        }
        around = Folder(self.home.parent)
        near = (self.home.parent / name for name in sorted(wanted))
        return [each for each in near if around.holds(each) and each.is_dir()]


def analyse(home: Path, opened: Mapping[Path, str]) -> Analysis:
    return Analyst(home).analyse(opened)


def _bundle(home: Path, opened: Mapping[Path, str]) -> shelf.Bundle:
    unsaved = (path for path in opened if path.is_relative_to(home))
    paths = dict.fromkeys((*shelf.card_files(home), *unsaved))  # none leads out of the folder
    sources = tuple(Source(str(path), _text(path, opened)) for path in paths)
    return shelf.Bundle(home.stem, sources, Folder.of(home).root)


def _text(path: Path, opened: Mapping[Path, str]) -> str:
    return opened[path] if path in opened else _decoded(files.read_bytes(path), path)


_decoded = lru_cache(maxsize=512)(files.decode)  # most files are the same at the next keystroke
