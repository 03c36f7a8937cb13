"""Where the sources of sets and editions come from."""

import codecs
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
from kickdoor.errors import KickdoorError, notify
from kickdoor.folders import Folder

SUFFIX = ".cards"
SETS = "cardsets"
SECTIONS = {"set": SETS, "edition": "dsl/editions", "module": "dsl/editions/modules"}

_LOCALE = (".po", ".toml")
_CHARSET = re.compile(rb'"Content-Type:[^"]{0,80}charset=([\w-]+)')
_RULES = re.compile(r'\.(?:text|manual\.\d+)"')  # the end of such an entry's key
_SCENARIO = re.compile(r"^scenario\b", re.MULTILINE)
# Anything else at the margin, or what looks like a card that has slipped from it.
_DECLARATION = re.compile(r'^(?!scenario\b)[^\s#]|^[^\S\n]+\w+ +\w+ +["“„]', re.MULTILINE)
# The region that a bare language code means, where that is not the code again, as in `de-DE`.
_HOME_REGIONS = {
    "cs": "CZ",
    "da": "DK",
    "el": "GR",
    "en": "US",
    "et": "EE",
    "he": "IL",
    "ja": "JP",
    "ko": "KR",
    "nb": "NO",
    "sl": "SI",
    "sv": "SE",
    "uk": "UA",
    "vi": "VN",
    "zh": "CN",
}


@dataclass(frozen=True)
class Bundle:
    """The sources of one set or edition. `name` stands in for an id if there is no header."""

    name: str
    sources: tuple[Source, ...]
    folder: Path | None = None
    is_bundled: bool = False
    saved: tuple[Source, ...] = ()  # the files of `locale/`, if they come from a save
    left_out: tuple[Source, ...] = ()  # by `without_scenarios`

    @cached_property
    def locale(self) -> dict[str, Source]:
        """Its own, among which `de-DE.po` also stands for a `de.po` that is not there."""
        named = dict(self.own_locale)
        for name, source in self.own_locale.items():
            path = PurePath(name)
            general, _, region = path.stem.partition("-")
            if region == _HOME_REGIONS.get(general, general.upper()):
                named.setdefault(general + path.suffix, source)
        return named

    @cached_property
    def own_locale(self) -> dict[str, Source]:
        """Catalogs and phrasebooks, by file name. Poedit's `es_AR.po` counts as `es-AR.po`."""
        named: dict[str, Source] = {}
        for source in (*self.saved, *self._locale_sources()):
            path = PurePath(source.path)
            name = f"{language_tag(path.stem)}{path.suffix.lower()}"
            if name in named:
                raise KickdoorError(f"{named[name].path} and {path} are for one language; keep one")
            named[name] = source
        return named

    @cached_property
    def languages_with_rules(self) -> list[str]:
        """Those whose catalogs could contradict a card. No user can have changed a bundled one."""
        catalogs = {} if self.is_bundled else self.own_locale
        return [
            name.removesuffix(".po")
            for name, source in catalogs.items()
            if name.endswith(".po") and _RULES.search(source.text)
        ]

    def has_locale(self, language: str) -> bool:
        """Whether any of its files is for this language, or for a region of it."""
        general = language.partition("-")[0]
        return any(PurePath(name).stem.partition("-")[0] == general for name in self.locale)

    def _locale_sources(self) -> Iterator[Source]:
        if self.folder is None:
            return
        folder = Folder(self.folder)
        for path in folder.entries(self.folder / "locale"):
            if path.suffix.lower() not in _LOCALE:
                continue
            if not language_tag(path.stem):
                notify(f"{path} is left out; name it for its language, as in de{path.suffix}")
            elif self.is_bundled:
                yield _bundled_source(path)
            elif folder.inside(path).is_file():
                data = folder.read_bytes(path)
                yield Source(str(path), files.decode(data, path, _declared_encoding(data)))

    def without_scenarios(self) -> "Bundle":
        """Without the files that hold scenarios only, which a game has no use for."""
        needed = tuple(
            s for s in self.sources if _DECLARATION.search(s.text) or not _SCENARIO.search(s.text)
        )
        rest = tuple(source for source in self.sources if source not in needed)
        return replace(self, sources=needed, left_out=rest) if needed and rest else self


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
    path = path if path.is_dir() else path.with_suffix(SUFFIX)
    # An installer may have made each file a link into its own store.
    paths = sorted(path.rglob(f"*{SUFFIX}"), key=lambda each: (len(each.parts), each.parts))
    sources = tuple(map(_bundled_source, paths or [path]))
    return Bundle(name, sources, Folder.of(path).root, is_bundled=True)


def _bundled_source(path: Path) -> Source:
    return Source(path.relative_to(files.bundled()).as_posix(), files.read_bundled(path))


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


def read(path: Path) -> Bundle:
    paths = card_files(path)
    if not paths:
        raise KickdoorError(f"{path} holds no {SUFFIX} file; write one, or name another folder")
    sources = tuple(Source(str(each), files.read_text(each)) for each in paths)
    return Bundle(path.resolve().stem, sources, Folder.of(path).root)


def card_files(path: Path) -> list[Path]:
    """Those in a folder, none of which leads out of it; or else the file that the user named."""
    if path.is_dir():
        return Folder(path).search(SUFFIX)
    return [path] if path.is_file() else []


def _declared_encoding(catalog: bytes) -> str | None:
    """Its header names one, such as ISO-8859-2. Those that editors put there unasked say little."""
    found = _CHARSET.search(catalog)
    try:
        name = codecs.lookup(found[1].decode()).name if found else "ascii"
        is_meant = name not in ("ascii", "utf-8", "iso8859-1") and "msgid".encode(name) == b"msgid"
    except (LookupError, ValueError):
        return None
    return name if is_meant else None
