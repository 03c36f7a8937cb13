"""Where the sources of sets and editions come from."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path, PurePath
from typing import Protocol

from kickdoor import files
from kickdoor.check.header import language_tag
from kickdoor.diagnostics import Source, did_you_mean, listed
from kickdoor.errors import KickdoorError

SUFFIX = ".cards"
SETS = "cardsets"
SECTIONS = {"set": SETS, "edition": "dsl/editions", "module": "dsl/editions/modules"}

_LOCALE = (".po", ".toml")
_CHARSET = re.compile(r'^"Content-Type:.*charset=([\w-]+)', re.MULTILINE)
_DECLARATION = re.compile(r"^(?!scenario\b)[^\s#]", re.MULTILINE)


@dataclass(frozen=True)
class Bundle:
    """The sources of one set or edition. `name` stands in for an id if there is no header."""

    name: str
    sources: tuple[Source, ...]
    folder: Path | None = None
    is_bundled: bool = False
    saved: tuple[Source, ...] = ()  # the files of `locale/`, if they come from a save

    @cached_property
    def locale(self) -> dict[str, Source]:
        """Catalogs and phrasebooks, by file name. Poedit's `es_AR.po` counts as `es-AR.po`."""
        named: dict[str, Source] = {}
        for source in (*self.saved, *self._locale_sources()):
            path = PurePath(source.path)
            name = f"{language_tag(path.stem)}{path.suffix.lower()}"
            if name in named:
                raise KickdoorError(f"{named[name].path} and {path} are for one language; keep one")
            named[name] = source
        return named

    def has_locale(self, language: str) -> bool:
        """Whether any of its files is for this language, or for a region of it."""
        general = language.partition("-")[0]
        return any(PurePath(name).stem.partition("-")[0] == general for name in self.locale)

    def _locale_sources(self) -> Iterator[Source]:
        if self.folder is None:
            return
        for path in sorted(self.folder.glob("locale/*")):
            if language_tag(path.stem) and path.suffix.lower() in _LOCALE and path.is_file():
                if not self.is_bundled:
                    _refuse_outside(path, self.folder)
                source = _source(path, files.bundled() if self.is_bundled else None)
                yield _as_declared(source, path)

    def without_scenarios(self) -> "Bundle":
        """Without the files that hold scenarios only, which a game has no use for."""
        needed = tuple(s for s in self.sources if _DECLARATION.search(s.text))
        return replace(self, sources=needed or self.sources)


class Shelf(Protocol):
    """Sets and editions that a header can ask for by name."""

    def names(self, section: str) -> list[str]: ...

    def fetch(self, section: str, name: str) -> Bundle: ...


class Bundled:
    """Those that come with Kickdoor. Their paths are given from its root, not this machine's."""

    def names(self, section: str) -> list[str]:
        paths = files.bundled(section).glob("*" if section == SETS else f"*{SUFFIX}")
        return sorted(path.name.removesuffix(SUFFIX) for path in paths)

    def fetch(self, section: str, name: str) -> Bundle:
        return _bundled(section, name)


@cache
def _bundled(section: str, name: str) -> Bundle:
    path = files.bundled(section, name)
    return read(path if path.is_dir() else path.with_suffix(SUFFIX), files.bundled())


def find(spec: str | os.PathLike[str]) -> Bundle:
    """A `.cards` file, a folder of them, or the name of a bundled set."""
    path, bundled = Path(spec), Bundled()
    names = bundled.names(SETS)
    try:
        exists = bool(str(spec)) and path.exists()
        if str(spec) in names and not (exists and card_files(path)):
            return bundled.fetch(SETS, str(spec))
        if exists:
            return read(path)
        near = [str(each) for each in path.parent.glob("*")] + names
    except (OSError, ValueError) as error:
        raise KickdoorError(f"cannot read {spec}: {getattr(error, 'strerror', error)}") from error
    advice = f"give a {SUFFIX} file, a folder of them, or a bundled set: {listed(names)}"
    help = did_you_mean(str(spec), near, advice)
    help = f"did you mean `{spec}{SUFFIX}`?" if f"{path}{SUFFIX}" in near else help
    raise KickdoorError(f"there is no set `{spec}`; {help}")


def read(path: Path, root: Path | None = None) -> Bundle:
    paths = card_files(path)
    if not paths:
        raise KickdoorError(f"{path} holds no {SUFFIX} file; write one, or name another folder")
    for each in paths if path.is_dir() and root is None else ():
        _refuse_outside(each, path)
    sources = tuple(_source(each, root) for each in paths)
    folder = path if path.is_dir() else path.parent
    return Bundle(path.resolve().stem, sources, folder, is_bundled=root is not None)


def _source(path: Path, root: Path | None) -> Source:
    return Source(path.relative_to(root).as_posix() if root else str(path), files.read_text(path))


def _as_declared(source: Source, path: Path) -> Source:
    """A catalog that is not in Unicode names its encoding, such as ISO-8859-2, in its header."""
    declared = _CHARSET.search(source.text)
    if not declared or declared[1].lower() in ("utf-8", "iso-8859-1"):
        return source
    data = path.read_bytes()
    if b"\0" in data or data.decode(errors="ignore").encode() == data:
        return source  # it has been saved in Unicode since
    try:
        return Source(source.path, files.decode(data.decode(declared[1]).encode()))
    except (LookupError, ValueError):
        return source


def _refuse_outside(path: Path, folder: Path) -> None:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise KickdoorError(f"{path} is a link to a file outside the set; put a copy there")


def card_files(path: Path) -> list[Path]:
    """Hidden files are left out: they are editors' backups and other systems' bookkeeping."""
    if not path.is_dir():
        return [path] if path.is_file() else []
    found = (each for each in path.rglob("*") if each.suffix.lower() == SUFFIX and each.is_file())
    shown = (f for f in found if not any(p[0] in ".~" for p in f.relative_to(path).parts))
    return sorted(shown, key=lambda each: (len(each.parts), each.parts))
