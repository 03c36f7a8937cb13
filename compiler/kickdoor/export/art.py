"""A set's pictures, within limits: a small file can hold more pixels than a machine has memory."""

from __future__ import annotations

import base64
import contextlib
import html
import io
import re
import struct
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING
from urllib.parse import unquote

import imagesize

from kickdoor import files
from kickdoor.errors import KickdoorError
from kickdoor.folders import Folder

if TYPE_CHECKING:
    from kickdoor.export.faces import Face

MAX_BYTES = 50_000_000
MAX_PIXELS = 64_000_000
PICTURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
PICTURES[".svg"] = "svg+xml"

_RASTER = (b"\x89PNG", b"\xff\xd8", b"GIF8", b"RIFF")
_EMBEDDED = re.compile(rb";base64,([^\"')]+)")
_LINKED = re.compile(
    rb"<!--.*?(?:-->|\Z)"
    rb"|(<(?:\w+:)?(?:image|feImage)\s[^<>]*?\bhref\s*=\s*)([\"'])(?!\s*data:|#)([^<>]+?)\2",
    re.DOTALL,
)
_XML_ESCAPE = re.compile(rb"&#?\w+;")  # Inkscape breaks the lines of a picture with `&#10;`


def of(face: Face, path: Path) -> bytes:
    return load(path, Path(face.folder), face.label(path))


def address(path: Path, face: Face) -> str:
    """One of a card's pictures, for a page that needs no other file."""
    return _address(path, of(face, path))


def load(path: Path, folder: Path, label: str) -> bytes:
    """An SVG comes with the pictures that it links, which must be in `folder`."""
    data = files.read_bytes(path, MAX_BYTES)
    if not data.startswith(_RASTER):
        data = _with_links(data, path, Folder(folder), label)
    for width, height in _sizes(data):
        if width * height > MAX_PIXELS:
            raise KickdoorError(
                f"{label} is {width:,} by {height:,} pixels, and the "
                f"limit is {MAX_PIXELS // 1_000_000} million in all; scale it down"
            )
    return data


def pixels(data: bytes) -> int:
    return sum(max(width * height, 0) for width, height in _sizes(data))


def size(data: bytes) -> tuple[int, int] | None:
    """In pixels. A drawing has none."""
    return next(_sizes(data), None) if data.startswith(_RASTER) else None


def _address(path: Path, data: bytes) -> str:
    return f"data:image/{PICTURES[path.suffix.lower()]};base64,{base64.b64encode(data).decode()}"


def _with_links(svg: bytes, path: Path, folder: Folder, label: str) -> bytes:
    room = MAX_BYTES

    def embedded(link: re.Match[bytes]) -> bytes:
        nonlocal room
        if link[1] is None:  # a comment
            return link[0]
        name = unquote(html.unescape(link[3].decode(errors="replace")))
        is_near = ":" not in name and not PureWindowsPath(name).anchor
        found = folder.find(str(path.parent.relative_to(folder.root) / name)) if is_near else None
        data = folder.read_bytes(found, MAX_BYTES) if found else b""
        room -= len(data)
        if not (found and found.suffix.lower() in PICTURES and data.startswith(_RASTER)):
            why = "which is no PNG, JPEG, GIF or WebP file in the set's folder"
            raise KickdoorError(f"{label} links `{name}`, {why}; embed that picture in it")
        if room < 0:
            raise KickdoorError(f"{label} links over {MAX_BYTES // 1_000_000} MB; scale them down")
        return b'%s"%s"' % (link[1], _address(found, data).encode())

    return _LINKED.sub(embedded, svg)


def _sizes(data: bytes) -> Iterator[tuple[int, int]]:
    """Of a picture, or of those inside an SVG. Whoever draws a damaged one reports it."""
    damaged = contextlib.suppress(ValueError, struct.error)
    if data.startswith(_RASTER):
        with damaged:
            yield imagesize.get(io.BytesIO(data))
        return
    for found in _EMBEDDED.finditer(data):
        with damaged:
            yield from _sizes(base64.b64decode(_XML_ESCAPE.sub(b"", found[1]) + b"=="))
