"""Tells when the files of some sets have changed, and looks at none outside them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from kickdoor.errors import KickdoorError
from kickdoor.folders import Folder
from kickdoor.project import shelf

Stamps = dict[Path, tuple[int, int, int]]


def stamps(paths: Iterable[Path]) -> Stamps:
    """Of files that may be read, and of those in such folders."""
    found: Stamps = {}
    for path in paths:
        found |= _within(Folder(path), path) if path.is_dir() else _stamp(path, follow=True)
    return found


class Watch:
    def __init__(self, specs: Sequence[str], named: Sequence[Path]) -> None:
        """`named` are the other files and folders that the user gave."""
        self._whole, self._beside = list(named), list[Folder]()
        for spec in specs:
            folder = shelf.find(spec).folder
            if folder and Path(spec).is_file():
                self._whole.append(Path(spec))
                self._beside.append(Folder(folder))
            elif folder:
                self._whole.append(folder)

    def now(self) -> Stamps:
        found = stamps(self._whole)
        # A set of one file may lie in a folder of any size, so only some of that is searched.
        for folder in self._beside:
            found.update(_within(folder, folder.root, only=("locale", "art")))
        return found


def _within(folder: Folder, start: Path, only: Sequence[str] = ()) -> Stamps:
    found: Stamps = {}
    for path in _entries(folder, start):
        is_link = path.is_symlink()
        found |= _stamp(path, follow=is_link and folder.holds(path))
        if (path.name in only if only else not is_link) and path.is_dir():
            found |= _within(folder, path)
    return found


def _entries(folder: Folder, start: Path) -> Iterator[Path]:
    with suppress(KickdoorError):  # reading the set will say what is wrong
        yield from folder.entries(start)


def _stamp(path: Path, follow: bool) -> Stamps:
    try:
        found = path.stat(follow_symlinks=follow)
    except OSError:  # an editor is replacing it
        return {}
    return {path: (found.st_mtime_ns, found.st_size, found.st_ino)}
