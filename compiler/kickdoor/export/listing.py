"""A folder of exported files, and the list in it of which export wrote each."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from kickdoor import files
from kickdoor.errors import KickdoorError, notify
from kickdoor.folders import Folder

_LISTING = ".kickdoor-export"
_HEAD = 24  # the bytes in which a PNG gives its size


class _Line(NamedTuple):
    """Format 1 has only the name."""

    name: str
    digest: str = ""
    export: str = ""


def write(
    root: Path, form: str, sets: str, contents: Mapping[str, Path], force: bool, is_part: bool
) -> None:
    """Replaces what the last export of these sets in this form wrote, if it is still as written.

    `contents` has the file to copy for each name. If they are only a part, the rest stays.
    The list may be a stranger's, so its word alone never costs a file.
    """
    folder, export = Folder(root), f"{form} {sets}"
    listed = _read(folder)
    own = [line for line in listed if line.export == export]
    others = [line for line in listed if line.export != export]
    contents = _apart(folder, contents, others, sets)
    lines = [_Line(name, _digest(draft), export) for name, draft in contents.items()]
    lines += [line for line in own if is_part and line.name not in contents]

    written = {line.digest for line in (*own, *lines)}
    for name, draft in contents.items():
        path = folder.writable(root / name)
        if force or not path.exists() or _digest_at(folder, name) in written:
            continue
        head = files.read_start(draft, _HEAD)
        if not (_Line(name) in others and files.read_start(path, _HEAD) == head):
            is_edited = any(line.name == name for line in own)
            why = "it has been changed since" if is_edited else "Kickdoor did not write it"
            raise KickdoorError(f"{path} exists, and {why}; --force overwrites it")

    others = [line for line in others if line.export or line.name not in contents]
    needed = {line.name for line in (*others, *lines)}
    _store(folder, (*listed, *lines))  # so that an export that is cut short can be run again
    for name, digest, _ in own:
        if name not in needed and name.endswith(".png") and _digest_at(folder, name) == digest:
            with files.attempt("remove", root / name):
                (root / name).unlink()
    for name, draft in contents.items():
        folder.write_bytes(root / name, draft.read_bytes())
    _store(folder, (*others, *lines))


def _apart(
    folder: Folder, contents: Mapping[str, Path], others: list[_Line], sets: str
) -> dict[str, Path]:
    """Where another export has a different file of the same name, ours is named for its sets."""
    theirs = {line.name.casefold(): line for line in others if line.export}
    named: dict[str, Path] = {}
    for wish, draft in contents.items():
        name = files.portable(wish, named)
        line = theirs.get(name.casefold())
        if line and line.digest != _digest(draft) and os.path.lexists(folder.root / line.name):
            name = files.portable(f"{sets}.{wish}", {*named, *theirs})
            notify(f"{folder.root / line.name} is from another export, so this one's is {name}")
        named[name] = draft
    return named


def _read(folder: Folder) -> list[_Line]:
    path = folder.writable(folder.root / _LISTING)
    rows = folder.read_text(path).split("\n") if path.is_file() else []
    lines = (_Line(*row.split("\t", 2)) for row in rows)
    return [line for line in lines if line.name and Path(line.name).name == line.name]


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
