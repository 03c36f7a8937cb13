"""What a new set needs, whether it is the starter or comes from a spreadsheet."""

import re
from string import Template

from kickdoor import files
from kickdoor.diagnostics import Source, did_you_mean
from kickdoor.errors import KickdoorError
from kickdoor.model.vocabulary import RESERVED
from kickdoor.project import pipeline
from kickdoor.project.shelf import SECTIONS, SETS, Bundle, Bundled
from kickdoor.text.reading.lexicon import fold


def starter(name: str, edition: str) -> str:
    """The source of a small set, with the parts that suit the edition's turn structure."""
    bare = Source("", f'set probe "Probe":\n    edition: {known_edition(edition)}\n')
    structure = pipeline.check([Bundle("", (bare,))]).library.edition.structure
    parts = (files.bundled("dsl", "starters", f"{part}.cards") for part in ("set", structure))
    return Template("".join(map(files.read_bundled, parts))).substitute(
        id=set_id(name), name=quoted(name.replace("_", " ").title()), edition=edition
    )


def known_edition(edition: str) -> str:
    editions = Bundled().names(SECTIONS["edition"])
    if edition not in editions:
        raise KickdoorError(f"unknown edition `{edition}`; {did_you_mean(edition, editions)}")
    return edition


def quoted(text: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
    shown = (
        escapes.get(c, c if c.isprintable() or c == "\u00a0" else f"\\u{ord(c):04x}") for c in text
    )
    return (
        '"' + "".join(c if ord(o) < 0x10000 else o for c, o in zip(shown, text, strict=True)) + '"'
    )


def identifier(name: str, fallback: str) -> str:
    letters = "".join(
        c if c.isalpha() or c in "0123456789" else " " * (c != "'") for c in fold(name)
    )
    id = "_".join(letters.split())[:48].strip("_")
    is_taken = not id or id[0].isdecimal() or id in RESERVED or re.fullmatch(r"d\d+", id)
    return f"{fallback}_{id}".rstrip("_") if is_taken else id


def set_id(name: str) -> str:
    """A set could not expand the bundled one whose id it had."""
    id = identifier(name, "set")
    return f"my_{id}" if id in Bundled().names(SETS) else id
