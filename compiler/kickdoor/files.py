"""All that touches the disk: bundled data, the cache, and users' files."""

import itertools
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kickdoor.errors import KickdoorError, notify

MAX_FILE_BYTES = 8_000_000

_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# With more to choose from, short files in the first of these are misread.
_LEGACY = {"cp1252": "Windows-1252 (Western)", "cp1251": "Windows-1251 (Cyrillic)"}
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def bundled(*parts: str) -> Path:
    """A path under grammar/, dsl/ or cardsets/: inside the package, or at a checkout's root."""
    package = Path(__file__).parent
    installed = package / "data"
    return (installed if installed.is_dir() else package.parents[1]).joinpath(*parts)


def read_bundled(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def cache_folder() -> Path | None:
    """The user's own cache folder for Kickdoor, or None where there can be none."""
    try:
        if base := os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA"):
            folder = Path(base, "kickdoor")
        else:
            caches = "Library/Caches" if sys.platform == "darwin" else ".cache"
            folder = Path.home() / caches / "kickdoor"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder


def _encoding(data: bytes) -> str:
    if b"\0" not in data:  # which UTF-16 and UTF-32 would have
        with suppress(UnicodeError):
            data.decode()
            return "utf-8-sig"  # the usual case needs no guess, which is slow
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=(*_UNICODE, *_LEGACY), compat_names=False
    )
    return found["encoding"] or "utf-8"  # it names none for text with control characters


def is_unicode(data: bytes) -> bool:
    return _encoding(data) in _UNICODE


def decode(data: bytes, name: Path | str = "the file", declared: str | None = None) -> str:
    """Text as any editor may have saved it, with plain line ends and composed letters.

    `declared` is the encoding that the file claims, which counts unless it is in Unicode.
    """
    encoding, errors = _encoding(data), "strict"
    if encoding not in _UNICODE:
        encoding, errors = declared or encoding, "replace"
        notify(
            f"{name} is not in Unicode, so I read it as {_LEGACY.get(encoding, encoding)}; "
            "if letters look wrong, save it as UTF-8"
        )
    try:
        return tidy(data.decode(encoding, errors))
    except UnicodeError as error:
        raise KickdoorError(f"I cannot read {name} as text; save it as UTF-8") from error


def encode(text: str) -> bytes:
    return text.encode("utf-8", errors="replace")


def tidy(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.removesuffix("\x1a"))


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), path)


@contextmanager
def attempt(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise KickdoorError(f"cannot {verb} {path}: {error.strerror or error}") from error


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with attempt("read", path), path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise KickdoorError(f"{path} is larger than the limit of {limit // 1_000_000} MB a file")
    return data


def read_start(path: Path, size: int) -> bytes:
    with attempt("read", path), path.open("rb") as file:
        return file.read(size)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, encode(text))


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file whole or not at all."""
    with attempt("write", path):
        if path.exists() and not path.is_file():
            raise KickdoorError(f"cannot write {path}: it is not a file; give a file's name")
        if path.exists() and not os.access(path, os.W_OK):
            raise KickdoorError(f"cannot write {path}: it is read-only")
        target = real(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = draft_name(target)
        try:
            with draft.open("xb") as file:
                file.write(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def real(path: Path) -> Path:
    """Where a path leads, whether or not a file is there yet."""
    found = Path(os.path.realpath(path))
    if any(each.is_symlink() for each in (found, *found.parents)):
        raise KickdoorError(f"{path} is a link that leads back to itself; give another name")
    return found


def portable(name: str, taken: Iterable[str] = ()) -> str:
    """Numbered if need be: `con.png` is a device to Windows, and `Hat.png` is `hat.png`."""
    stem, dot, rest = name.partition(".")
    used = {each.casefold() for each in taken}
    numbered = (f"{stem}-{n}{dot}{rest}" for n in itertools.count(2))
    names = itertools.chain([] if _DEVICE.fullmatch(stem) else [name], numbered)
    return next(each for each in names if each.casefold() not in used)


def shareable(path: str) -> str:
    """For what is passed on to others: a path from the root would show its owner's folders."""
    return Path(path).name if Path(path).anchor else path


def draft_name(path: Path) -> Path:
    """Beside it, hidden, and of a name that nobody could have planted a link at."""
    return path.with_name(f".kickdoor-{os.urandom(8).hex()}.part")


def spare_name(path: Path) -> Path:
    """A free name under which to keep what is at `path`."""
    names = (path.with_name(f"{path.name}.bak{n or ''}") for n in itertools.count())
    return next(name for name in names if not os.path.lexists(name))
