"""What will not look right on a card. Typst itself says nothing of any of it."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from kickdoor.check.look import lack_of_icon
from kickdoor.diagnostics import listed
from kickdoor.export.faces import Face
from kickdoor.export.misprints import Misprint
from kickdoor.export.workshop import Picture

COARSE_PPI = 150

_EXAMPLES = 3
_TROUBLES = {
    "overflow": "its text does not fit; shorten it",
    "faint": "its ink is too like its paper to be read; change `ink_colour` or `paper_colour`",
    "wide": "`{}` is too wide for the card; put a space or a hyphen in it",
}


def marked(
    face: Face, mark: Mapping[str, Any], pictures: Mapping[str, Picture]
) -> Iterator[Misprint]:
    """From one of the marks that fit.typ leaves."""
    if mark["trouble"] in _TROUBLES:
        message = _TROUBLES[mark["trouble"]].format(mark["word"])
        yield Misprint(face.key, message, mark["trouble"] == "faint")
    elif (picture := pictures.get(mark["word"])) and picture.size:
        each_way = (n / inches for n, inches in zip(picture.size, mark["inches"], strict=True))
        if (ppi := (max if mark["fit"] == "contain" else min)(each_way)) < COARSE_PPI:
            wanted = " by ".join(f"{n * 300 / ppi:,.0f}" for n in picture.size)
            advice = f"for 300 dpi it needs {wanted} pixels"
            message = f"{picture.source} prints at only {ppi:.0f} dpi; {advice}"
            yield Misprint(face.key, message, True)


def unknown_icons(faces: Sequence[Face]) -> Iterator[Misprint]:
    for face in faces:
        for name in face.unknown_icons:
            yield Misprint(face.key, "; ".join(lack_of_icon(name)), True)


def missing_letters(faces: Sequence[Face], has: Callable[[list[str]], bool]) -> Iterator[Misprint]:
    """The same flaw for all the letters of one script."""
    letters = [(face, {c for c in _all_text(face) if not c.isascii()}) for face in faces]
    scripts = defaultdict(list)
    for letter in _missing(sorted({c for _, own in letters for c in own}), has):
        is_east_asian = unicodedata.east_asian_width(letter) in ("W", "F") and letter < "\U0001f000"
        scripts[is_east_asian or unicodedata.name(letter, "").partition(" ")[0]].append(letter)
    for lacking in scripts.values():
        some = sorted(lacking, key=lambda letter: not letter.isalpha())[:_EXAMPLES]
        more = f", or {len(lacking) - len(some):,} more like them" * (len(lacking) > len(some))
        message = f"no font has {listed(some)}{more}; name one that does, with `font` or --fonts"
        spoilt = (face for face, own in letters if own.intersection(lacking))
        yield from (Misprint(face.key, message, True) for face in spoilt)


def _missing(letters: list[str], has: Callable[[list[str]], bool]) -> list[str]:
    if not letters or has(letters):
        return []
    half = len(letters) // 2
    return [*_missing(letters[:half], has), *_missing(letters[half:], has)] if half else letters


def _all_text(face: Face) -> str:
    shown = (face.name, face.text, face.flavour, face.origin, face.deck_name, face.set_name)
    found = face.corners
    corners = (found.kind, *found.top, *found.words, *found.left, *found.right)
    return " ".join((*shown, *corners, face.version, *(name for _, name, _ in face.arrows)))
