"""A saved object for Tabletop Simulator, and the sheets of pictures that it names."""

import hashlib
import json
import math
import re
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any

from kickdoor.export.faces import Face
from kickdoor.export.layout import INCH, PPI, Side, Size, size_of
from kickdoor.export.press import Press

MOST_COLUMNS, MOST_ROWS, MOST_PIXELS = 10, 7, 4096

_SHEET = MOST_COLUMNS * MOST_ROWS
_SPACING = 4  # between decks on the table
# Tabletop Simulator reads `[b]` and `[ff0000]` in a name as markup, and has no escape for it.
_MARKUP = re.compile(r"\[(?=[^\[\]\s]+\])")


class Table:
    """`files` gathers the pictures as the decks are made. `base` is where they will be found."""

    def __init__(self, press: Press, base: str) -> None:
        self.files: dict[str, Path] = {}
        self._press, self._base, self._keys = press, base.rstrip("/"), count(1)

    def saved_object(self, title: str) -> bytes:
        decks: dict[object, list[Face]] = defaultdict(list)
        for face in self._press.faces.values():
            if face.printed:
                back = (face.deck, face.shape) if face.back else face.back_likeness
                decks[back, face.is_token].append(face)
        states = [self._deck(faces, place) for place, faces in enumerate(decks.values())]
        saved = {"SaveName": _literal(title), "GameMode": "", "ObjectStates": states}
        return json.dumps(saved, indent=2, ensure_ascii=False).encode(errors="replace")

    def _deck(self, faces: list[Face], place: int) -> dict[str, Any]:
        sheets, cards = {}, []
        transform = _transform(place, faces[0], self._press.size)
        for start in range(0, len(faces), _SHEET):
            key, batch = next(self._keys), faces[start : start + _SHEET]
            sheets[str(key)] = sheet = self._sheet(batch)
            for slot, face in enumerate(batch):
                card = {
                    "Name": "Card",
                    "Transform": transform,
                    "Nickname": _literal(face.name),
                    "Description": _literal(face.text),
                    "CardID": 100 * key + slot,
                    "CustomDeck": {str(key): sheet},
                }
                cards += [card] * face.printed
        if len(cards) == 1:
            return cards[0]  # a deck of one card does not load
        return {
            "Name": "DeckCustom",
            "Transform": transform,
            "Nickname": _literal(faces[0].deck_name),
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }

    def _sheet(self, faces: list[Face]) -> dict[str, Any]:
        first = faces[0]
        columns = min(MOST_COLUMNS, max(2, math.ceil(math.sqrt(len(faces) * 1.5))))
        rows = max(2, math.ceil(len(faces) / columns))
        width, height = size_of(first, self._press.size)
        most = min(MOST_PIXELS // columns / width, MOST_PIXELS // rows / height)
        grid = columns, rows, min(PPI, most * INCH)
        reverses = [self._press.reverse(face) for face in faces]
        back = self._press.sheet(reverses, *grid) if first.back else None
        return {
            "FaceURL": self._stored("faces", self._press.sheet([Side(f) for f in faces], *grid)),
            "BackURL": self._stored("back", back or self._press.pictures(reverses[:1])[0]),
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": back is not None,
            "Type": 0,
        }

    def _stored(self, what: str, picture: bytes) -> str:
        """The game caches by URL, so a changed picture needs a new name."""
        name = f"{what}-{hashlib.sha256(picture).hexdigest()[:16]}.png"
        self.files[name] = self._press.keep(picture)
        return f"{self._base}/{name}"


def _transform(place: int, face: Face, card: Size) -> dict[str, float]:
    scale = size_of(face, card)[1] / card[1]
    position = {"posX": place * _SPACING, "posY": 1, "posZ": 0}
    face_down = {"rotX": 0, "rotY": 180, "rotZ": 0 if face.back else 180}
    return {**position, **face_down, "scaleX": scale, "scaleY": 1, "scaleZ": scale}


def _literal(text: str) -> str:
    return _MARKUP.sub("[\u200b", text)
