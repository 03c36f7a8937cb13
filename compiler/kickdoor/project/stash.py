"""Results that are kept in the user's cache folder, from one command to the next.

Each is sealed with a digest of the compiler, of all that it was made from, and of itself. So a
stale, foreign or damaged one is no result, and the work is done again.
"""

import hashlib
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import lark

from kickdoor import files
from kickdoor.errors import KickdoorError

_PASSES = ("diagnostics", "syntax", "model", "check", "reading", "project")
_NAME_LENGTH = 3  # so short that names may share a file, which bounds the size of the folder


def digest(*texts: str) -> str:
    whole = hashlib.sha256()
    for text in texts:
        data = text.encode(errors="surrogatepass")
        whole.update(b"%d:%b" % (len(data), data))
    return whole.hexdigest()


def fetch(name: str, made_from: str) -> bytes | None:
    with suppress(OSError):
        if path := _path(name):
            seal, _, data = path.read_bytes().partition(b"\n")
            return data if seal == _seal(name, made_from, data) else None
    return None


def keep(name: str, made_from: str, data: bytes) -> None:
    """In the place of what had that name."""
    with suppress(OSError, KickdoorError):
        if path := _path(name):
            files.write_bytes(path, _seal(name, made_from, data) + b"\n" + data)


def _path(name: str) -> Path | None:
    folder = files.cache_folder()
    return folder and folder / f"kept-{digest(name)[:_NAME_LENGTH]}"


def _seal(name: str, made_from: str, data: bytes) -> bytes:
    return digest(_compiler(), name, made_from, hashlib.sha256(data).hexdigest()).encode()


@cache
def _compiler() -> str:
    """By its code, since that changes between releases too."""
    package = Path(files.__file__).parent
    paths = sorted(path for name in _PASSES for path in (package / name).rglob("*.py"))
    code = (p.read_bytes() for p in (*paths, files.bundled("grammar", "cards.lark")))
    return digest(sys.version, lark.__version__, hashlib.sha256(b"".join(code)).hexdigest())
