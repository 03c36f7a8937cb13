"""Which of a set's cards to print: so many copies, by key."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kickdoor.diagnostics import did_you_mean
from kickdoor.errors import KickdoorError
from kickdoor.export.faces import Face, appearance


def named(faces: Sequence[Face], ids: Sequence[str]) -> dict[str, int]:
    """An id may start with its set's, as in `bog.waders`. A card's back stands for the card."""
    known = [name for face in faces for name in _names(face.key)]
    for id in ids:
        if id not in known:
            help = did_you_mean(id, known, "give the id that follows a card's kind")
            raise KickdoorError(f"there is no card `{id}` to print; {help}")
    keys = {face.key for face in faces if set(ids).intersection(_names(face.key))}
    fronts = [face for face in faces if face.back in keys and face.printed]
    keys = keys - {face.back for face in fronts} | {face.key for face in fronts}
    return {face.key: face.printed or 1 for face in faces if face.key in keys}


def beyond(faces: Sequence[Face], others: Sequence[Face]) -> dict[str, int]:
    """The copies that a deck printed from `others` lacks. Cards are known by their looks alone."""
    at_hand: Counter[tuple[str, str]] = Counter()
    for face, sides in _sides(others):
        at_hand[sides] += face.printed
    wanted = {}
    for face, sides in _sides(faces):
        wanted[face.key] = face.printed - min(face.printed, at_hand[sides])
        at_hand[sides] -= face.printed - wanted[face.key]
    return {key: copies for key, copies in wanted.items() if copies}


def _sides(faces: Sequence[Face]) -> list[tuple[Face, tuple[str, str]]]:
    looks = {face.key: appearance(face) for face in faces}
    return [(face, (looks[face.key], looks.get(face.back or "", ""))) for face in faces]


def only(faces: Sequence[Face], copies: Mapping[str, int]) -> list[Face]:
    """So many copies of each, and the faces on their backs."""
    backs = {face.back for face in faces if copies.get(face.key)}
    found = []
    for face in faces:
        if copies.get(face.key):
            found.append(face if face.is_token else replace(face, copies=copies[face.key]))
        elif face.key in backs:
            found.append(replace(face, copies=0, is_token=False))
    return found


def _names(key: str) -> tuple[str, str]:
    return key, key.partition(".")[2]
