"""A set as an editor has it: the files on disk, but the text of those that are open."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kickdoor.diagnostics import Diagnostic, Source
from kickdoor.errors import KickdoorError
from kickdoor.folders import Folder
from kickdoor.model.library import CardSet
from kickdoor.project import omissions, pipeline, proofing, recipes, shelf

_HEADER = re.compile(r"^set\s", re.MULTILINE)
_MOST_FOLDERS_UP = 3


@dataclass(frozen=True)
class Analysis:
    checked: pipeline.Checked
    diagnostics: list[Diagnostic]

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
            count += bool(_HEADER.search(_text(path, folder, opened)))
    return count


def analyse(home: Path, opened: Mapping[Path, str]) -> Analysis:
    """Sets in the folders beside it are checked along, if it expands them."""
    bundles = [_bundle(home, opened)]
    checked = pipeline.check(bundles, together=False)
    if wanted := {each.span.text for each in checked.errors if each.code == "unknown-set"}:
        near = (home.parent / name for name in sorted(wanted))
        around = Folder(home.parent)
        bundles += [_bundle(each, opened) for each in near if around.holds(each) and each.is_dir()]
        checked = pipeline.check(bundles, together=False)
    proof = proofing.proofread(checked)
    found = [*checked.diagnostics, *omissions.omissions(checked), *proof.report.in_order()]
    found = [recipes.with_recipe(each, checked.library.edition.id) for each in found]
    return Analysis(checked, [*found, *proof.notes])


def _bundle(home: Path, opened: Mapping[Path, str]) -> shelf.Bundle:
    unsaved = (path for path in opened if path.is_relative_to(home))
    paths = dict.fromkeys((*shelf.card_files(home), *unsaved))
    folder = Folder.of(home)
    sources = tuple(Source(str(path), _text(path, folder, opened)) for path in paths)
    return shelf.Bundle(home.stem, sources, folder.root)


def _text(path: Path, folder: Folder, opened: Mapping[Path, str]) -> str:
    return opened[path] if path in opened else folder.read_text(path)
