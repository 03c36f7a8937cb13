"""A card's picture, within limits: a small file can hold more pixels than a machine has memory."""

import base64
import contextlib
import io
import re
import struct
from collections.abc import Iterator

import imagesize

from kickdoor import files
from kickdoor.errors import KickdoorError
from kickdoor.export.faces import Face

MAX_BYTES = 50_000_000
MAX_PIXELS = 64_000_000

_RASTER = (b"\x89PNG", b"\xff\xd8", b"GIF8", b"RIFF")
_EMBEDDED = re.compile(rb";base64,([^\"')]+)")
_XML_ESCAPE = re.compile(rb"&#?\w+;")  # Inkscape breaks the lines of a picture with `&#10;`


def read(face: Face) -> bytes:
    assert face.art is not None
    data = files.read_bytes(face.art, MAX_BYTES)
    for width, height in _sizes(data):
        if width * height > MAX_PIXELS:
            raise KickdoorError(
                f"{face.art}, the art of {face.name}, is {width:,} by {height:,} pixels, and the "
                f"limit is {MAX_PIXELS // 1_000_000} million in all; scale it down"
            )
    return data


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
