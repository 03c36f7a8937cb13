"""A digest at the end of a file that Kickdoor writes, by which it knows of later edits."""

import hashlib
import re

from kickdoor import files

# What takes the place of each format's last characters.
_ENDINGS = {
    "json": ("\n}\n", ',\n  "kickdoor_seal": "%s"\n}\n'),
    "html": ("", "\n<!-- kickdoor_seal: %s -->\n"),
    "python": ("", "\n# kickdoor_seal: %s\n"),
}
_LAST_SEAL = re.compile(r'(.*kickdoor_seal"?: "?)([0-9a-f]{16})(.*)', re.DOTALL)


def sealed(text: str, form: str) -> str:
    end, ending = _ENDINGS[form]
    body = text.removesuffix(end)
    return body + ending % _digest(body + ending % "")


def is_on(data: bytes) -> bool:
    """An earlier release set none, and a tool that rewrites the file may drop it."""
    return _LAST_SEAL.match(data.decode(errors="replace")) is not None


def is_broken(text: str) -> bool:
    """A file with no seal, such as one of an earlier release, has none to break."""
    found = _LAST_SEAL.match(text)
    return found is not None and found[2] != _digest(found[1] + found[3])


def _digest(text: str) -> str:
    """Other line ends, as git may give a file, are no edit."""
    return hashlib.sha256(files.encode(files.tidy(text).strip())).hexdigest()[:16]
