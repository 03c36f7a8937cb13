"""Tells when the files of some sets have changed, and looks at none outside them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from kickdoor.errors import KickdoorError
from kickdoor.export.art import PICTURES
from kickdoor.folders import Folder
from kickdoor.project import shelf

Stamp = tuple[int, int, int]
Stamps = dict[Path, Stamp]

# Any other file, such as a log or a download, might never stop changing.
_READ = {shelf.SUFFIX, ".po", ".toml", *PICTURES, ".ttf", ".otf", ".ttc", ".otc"}


def stamps(paths: Iterable[Path]) -> Stamps:
    """Of files that may be read, and of those in such folders."""
    found: Stamps = {}
    for path in paths:
        with suppress(OSError):  # an editor is replacing it
            found |= _within(Folder(path), path) if path.is_dir() else {path: _stamp(path)}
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
    with suppress(KickdoorError):  # reading the set will say what is wrong
        for path in folder.entries(start):
            with suppress(OSError):
                is_link = path.is_symlink()
                may_follow = not is_link or folder.holds(path)
                is_folder = may_follow and path.is_dir()
                if is_link or is_folder or path.suffix.lower() in _READ:
                    found[path] = _stamp(path, may_follow)
                if is_folder and (path.name in only if only else not is_link):
                    found |= _within(folder, path)
    return found


def _stamp(path: Path, follow: bool = True) -> Stamp:
    found = path.stat(follow_symlinks=follow)
    return found.st_mtime_ns, found.st_size, found.st_ino
