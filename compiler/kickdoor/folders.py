"""The rule about a set's folder: nothing in it leads Kickdoor to a file outside it.

A set may come from a stranger, with links in it. So its cards, catalogs and pictures, and the
files of an export, are found, read and written only through `Folder`.
"""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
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
            elif path.name.lower().endswith(f"{suffix}.txt"):
                notify(f"{path} is left out; take the .txt off its name")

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

    def create(self, contents: Mapping[Path, bytes], replaced: Sequence[Path] = ()) -> None:
        """Writes all of the files or none. Those that are replaced, or in the way, are kept."""
        is_new = not self.root.exists()
        in_the_way = [path for path in contents if self.writable(path).exists()]
        kept = {path: files.spare_name(path) for path in (*replaced, *in_the_way)}
        home = files.real(self.root)
        draft = files.draft_name(home if is_new else home / "set")
        moves = [(draft / path.relative_to(self.root), path) for path in contents]
        with files.attempt("write", self.root), ExitStack() as undo:
            _make_folder(draft.parent, undo)
            undo.callback(shutil.rmtree, draft, ignore_errors=True)
            for (drafted, path), data in zip(moves, contents.values(), strict=True):
                with files.attempt("write", path):
                    drafted.parent.mkdir(parents=True, exist_ok=True)
                    drafted.write_bytes(data)
            for old, new in [(draft, home)] if is_new else [*kept.items(), *moves]:
                _make_folder(new.parent, undo)
                undo.callback(_move_back, old, new)
                old.rename(new)
            undo.pop_all()
        shutil.rmtree(draft, ignore_errors=True)
        for old, new in kept.items():
            notify(f"{old} is now {new}")


def _make_folder(path: Path, undo: ExitStack) -> None:
    if not path.is_dir():
        _make_folder(path.parent, undo)
        path.mkdir()
        undo.callback(path.rmdir)


def _move_back(old: Path, new: Path) -> None:
    if not os.path.lexists(old):
        with suppress(OSError):
            new.rename(old)
