"""A folder of exported files, and the list in it of which export wrote each."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from kickdoor import files
from kickdoor.errors import KickdoorError, notify
from kickdoor.folders import Folder

_LISTING = ".kickdoor-export"
_HEAD = 24  # the bytes in which a PNG gives its size
_UNKNOWN = "earlier"  # in place of the language of a file of format 1


class _Line(NamedTuple):
    """Format 1 has only the name."""

    name: str
    digest: str = ""
    export: str = ""
    language: str = ""


class Listing:
    """For one export. The list may be a stranger's, so its word alone never costs a file."""

    def __init__(self, root: Path, form: str, sets: str, language: str) -> None:
        self._folder, self._form, self._sets, self._language = Folder(root), form, sets, language
        self._export, self._listed = f"{form} {sets}", _read(self._folder)
        self._own = [line for line in self._listed if self._is_replaced(line)]
        self._others = [line for line in self._listed if not self._is_replaced(line)]
        self._renamed: dict[str, str] = {}

    def _is_replaced(self, line: _Line) -> bool:
        # A saved object finds its pictures by their address, so another language's stay.
        stays = self._form == "tts" and line.name.endswith(".png") and self._is_foreign(line)
        return line.export == self._export and not stays

    def _is_foreign(self, line: _Line) -> bool:
        return line.language not in ("", self._language)

    def apart(self, contents: Mapping[str, Path]) -> dict[str, Path]:
        """Where another export has a different file of that name, ours is named for its sets."""
        theirs = {line.name.casefold(): line for line in self._others if line.export}
        root, named = self._folder.root, dict[str, Path]()
        for wish, draft in contents.items():
            name = files.portable(wish, named)
            line = theirs.get(name.casefold())
            if line and line.digest != _digest(draft) and os.path.lexists(root / line.name):
                name = files.portable(f"{self._sets}.{wish}", {*named, *theirs})
                notify(f"{root / line.name} is from another export, so this one's is {name}")
            named[name], self._renamed[wish] = draft, name
        return named

    def name_of(self, wish: str) -> str:
        """As `apart` gave it, now or in an earlier export."""
        longer = f"{self._sets}.{wish}"
        earlier = longer if any(line.name == longer for line in self._own) else wish
        return self._renamed.get(wish, earlier)

    def write(self, contents: Mapping[str, Path], force: bool, kept: Collection[str] = ()) -> None:
        """Replaces what the last export of these sets in this form wrote, if it is as written.

        `contents` has the file to copy for each name. `kept` names those that were not drawn anew.
        """
        folder, own = self._folder, self._own
        lines = [_Line(n, _digest(p), self._export, self._language) for n, p in contents.items()]
        staying = [line for line in own if line.name in kept and not self._is_foreign(line)]
        staying = [line for line in staying if line.name not in contents]
        for name in contents:
            folder.writable(folder.root / name)
        if not force:
            self._refuse_losses(contents, {line.digest for line in (*own, *lines)}, bool(staying))
        self._set_aside(contents)

        lines += staying
        others = [line for line in self._others if line.export or line.name not in contents]
        needed = {line.name for line in (*others, *lines)}
        _store(folder, (*self._listed, *lines))  # so that an export cut short can be run again
        for name, digest, *_ in own:
            if name not in needed and name.endswith(".png") and _digest_at(folder, name) == digest:
                with files.attempt("remove", folder.root / name):
                    (folder.root / name).unlink()
        for name, draft in contents.items():
            folder.write_bytes(folder.root / name, draft.read_bytes())
        _store(folder, (*others, *lines))

    def _refuse_losses(
        self, contents: Mapping[str, Path], written: set[str], is_part: bool
    ) -> None:
        for name, draft in contents.items():
            path = self._folder.root / name
            if not path.exists():
                continue
            is_alike = path.is_file() and files.read_start(path, _HEAD) == files.read_start(
                draft, _HEAD
            )
            if _digest_at(self._folder, name) in written:
                if is_part and not is_alike and name.endswith(".png"):
                    advice = "give the same --size and --bleed as before, or export all the cards"
                    raise KickdoorError(f"{path} has another size; {advice}")
            elif not (is_alike and _Line(name) in self._others):
                is_edited = any(line.name == name for line in self._own)
                why = "it has been changed since" if is_edited else "Kickdoor did not write it"
                raise KickdoorError(f"{path} exists, and {why}; --force overwrites it")

    def _set_aside(self, contents: Mapping[str, Path]) -> None:
        """Keeps another language's files, and those of format 1, which may have been edited."""
        folder, groups = self._folder, dict[str, dict[str, Path]]()
        foreign = filter(self._is_foreign, self._own)
        unknown = (line for line in self._others if not line.export and line.name in contents)
        for name, digest, _, language in (*foreign, *unknown):
            if (found := _digest_at(folder, name)) and digest in ("", found):
                groups.setdefault(language or _UNKNOWN, {})[name] = folder.root / name
        for language, some in groups.items():
            home = folder.writable(folder.root / language)
            aside = Listing(home, self._form, self._sets, language)
            aside.write(some, False, [line.name for line in aside._own if language == _UNKNOWN])
            what = "an earlier release's" if language == _UNKNOWN else f"the `{language}`"
            notify(f"{what} files in {folder.root} are now in {home}")


def _read(folder: Folder) -> list[_Line]:
    path = folder.writable(folder.root / _LISTING)
    rows = folder.read_text(path).split("\n") if path.is_file() else []
    lines = (_Line(*row.split("\t", 3)) for row in rows)
    named = (line for line in lines if line.name and Path(line.name).name == line.name)
    return [line for line in named if re.fullmatch(r"[\w-]*", line.language)]


def _store(folder: Folder, lines: Iterable[_Line]) -> None:
    rows = dict.fromkeys("\t".join(line).rstrip("\t") + "\n" for line in lines)
    folder.write_text(folder.root / _LISTING, "".join(rows))


def _digest(path: Path) -> str:
    with files.attempt("read", path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest_at(folder: Folder, name: str) -> str | None:
    path = folder.root / name
    if os.path.islink(path) or not os.path.isfile(path):  # noqa: PTH113, PTH114 (any name will do)
        return None
    return _digest(folder.inside(path))
