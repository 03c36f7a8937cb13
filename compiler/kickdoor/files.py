"""All that touches the disk: bundled data, the cache, and users' files."""

import codecs
import os
import sys
import unicodedata
from pathlib import Path

from kickdoor.errors import KickdoorError

MAX_FILE_BYTES = 8_000_000

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def bundled(*parts: str) -> Path:
    """A path under grammar/, dsl/ or cardsets/: inside the package, or at a checkout's root."""
    package = Path(__file__).parent
    installed = package / "data"
    return (installed if installed.is_dir() else package.parents[1]).joinpath(*parts)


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


def decode(data: bytes) -> str:
    """Text as any editor may have saved it, with plain line ends and composed letters."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:400]
    if encoding is None and head.count(0) * 3 > len(head):
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    if encoding:
        text = data.decode(encoding, errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return tidy(text)


def tidy(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.removesuffix("\x1a"))


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit))


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise KickdoorError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise KickdoorError(f"{path} is larger than the limit of {limit // 1_000_000} MB a file")
    return data


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode("utf-8", errors="replace"))


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file whole or not at all."""
    if path.exists() and not path.is_file():
        raise KickdoorError(f"cannot write {path}: it is not a file; give a file's name")
    path = path.resolve() if path.is_symlink() else path
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise KickdoorError(f"cannot write {path}: {error.strerror}") from error
