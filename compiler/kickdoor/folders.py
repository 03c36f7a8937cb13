"""The rule about a set's folder: nothing in it leads Kickdoor to a file outside it.

A set may come from a stranger, with links in it. So its cards, catalogs and pictures, and the
files of an export, are found, read and written only through `Folder`.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from kickdoor import files
from kickdoor.errors import KickdoorError, notify


@dataclass(frozen=True)
class Folder:
    """The paths that it takes and gives start with `root`, as the user spelt it."""

    root: Path

    @classmethod
    def of(cls, named: Path) -> "Folder":
        """That of a set which the user named by its folder, or by its one file."""
        return cls(named if named.is_dir() else named.parent)

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root))

    def inside(self, path: Path) -> Path:
        if not self.holds(path):
            link = next((each for each in (path, *path.parents) if each.is_symlink()), path)
            raise KickdoorError(f"{link} is a link to somewhere outside the set; put a copy there")
        return path

    def search(self, suffix: str) -> list[Path]:
        """At any depth, the nearest first."""
        found = (self.inside(path) for path in self._walk(self.root, suffix))
        return sorted(found, key=lambda path: (len(path.parts), path.parts))

    def _walk(self, folder: Path, suffix: str) -> Iterator[Path]:
        for path in self.entries(folder):
            if path.is_dir() and not path.is_symlink():
                yield from self._walk(path, suffix)
            elif path.is_dir():
                if not self.holds(path):
                    notify(f"{path} is a link to another folder, so it is left out; copy it in")
            elif path.suffix.lower() == suffix:
                if path.is_file():
                    yield path
                else:
                    notify(f"{path} leads to no file, so it is left out; put the file there")

    def entries(self, folder: Path) -> list[Path]:
        """Hidden ones are left out: they are editors' backups and other systems' bookkeeping."""
        with files.attempt("read", folder):
            found = sorted(folder.iterdir()) if self.inside(folder).is_dir() else []
        return [path for path in found if path.name[0] not in ".~"]

    def find(self, name: str) -> Path | None:
        """The file that a card names. Its text is composed, but a Mac writes `ö` as `o` and `¨`."""
        path = self.root
        try:
            for part in PurePath(name).parts:
                if os.path.lexists(path / part):
                    path = self.inside(path / part)
                else:
                    path = self.inside(
                        next(p for p in path.iterdir() if files.tidy(p.name) == part)
                    )
            return path if path.is_file() else None
        except (OSError, ValueError, StopIteration):
            return None

    def read_bytes(self, path: Path, limit: int = files.MAX_FILE_BYTES) -> bytes:
        return files.read_bytes(self.inside(path), limit)

    def read_text(self, path: Path) -> str:
        return files.read_text(self.inside(path))

    def writable(self, path: Path) -> Path:
        """Even a link that stays inside could lead to a file of another sort."""
        if self.inside(path).is_symlink():
            raise KickdoorError(f"{path} is a link, and I write through none; put a copy there")
        return path

    def write_bytes(self, path: Path, data: bytes) -> None:
        files.write_bytes(self.writable(path), data)

    def write_text(self, path: Path, text: str) -> None:
        """As UTF-8. What was read in an assumed encoding may have been misread, so it is kept."""
        if self.writable(path).is_file() and not files.is_unicode(old := self.read_bytes(path)):
            self.write_bytes(kept := files.spare_name(path), old)
            notify(f"{path} is now in UTF-8; its original is kept as {kept}")
        files.write_text(path, text)
