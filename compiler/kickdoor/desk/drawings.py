"""The preview's pictures. Each is named for all that goes into it, and so is drawn only once."""

import hashlib
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kickdoor.desk.watch import stamps
from kickdoor.export import art
from kickdoor.export.faces import Face
from kickdoor.export.press import Side, press

_PPI = 160


@dataclass(frozen=True)
class Order:
    """A face to draw, with the others of its set and language, among which is its back."""

    face: Face
    deck: Mapping[str, Face]


@dataclass(frozen=True)
class Drawing:
    picture: bytes
    flaws: list[str]


class Drawings:
    def __init__(self, template: Path | None, fonts: Sequence[Path]) -> None:
        self._template, self._fonts = template, fonts
        self.named = [*filter(None, [template]), *fonts]
        self.done: dict[str, Drawing] = {}
        self._lock = threading.Lock()

    def names(self, faces: Sequence[Face]) -> list[str]:
        look = stamps(self.named)
        users = {path: face for face in faces for path in face.files}
        states = {path: _state(path, face) for path, face in users.items()}
        inputs = (repr((face, [states[path] for path in face.files], look)) for face in faces)
        return [hashlib.sha256(each.encode()).hexdigest()[:20] for each in inputs]

    def draw(self, orders: Mapping[str, Order]) -> None:
        """Those that are not done, by name."""
        with self._lock:
            decks: dict[int, dict[str, Order]] = {}
            for name, order in orders.items():
                if name not in self.done:
                    decks.setdefault(id(order.deck), {})[name] = order
            for some in decks.values():
                self.done.update(zip(some, self._drawn(list(some.values())), strict=True))

    def keep_only(self, names: Iterable[str]) -> None:
        with self._lock:
            self.done = {name: self.done[name] for name in names if name in self.done}

    def _drawn(self, orders: Sequence[Order]) -> list[Drawing]:
        faces, deck = [order.face for order in orders], orders[0].deck
        backs = [deck[face.back] for face in faces if face.back and face.back in deck]
        run = {face.key: face for face in (*faces, *backs)}
        with press(list(run.values()), self._template, self._fonts) as ready:
            pictures = ready.pictures([Side(face) for face in faces], _PPI)
            flaws = ready.flaws()
        return [
            Drawing(picture, [flaw.message for flaw in flaws if flaw.key == face.key])
            for face, picture in zip(faces, pictures, strict=True)
        ]


def _state(path: Path, face: Face) -> object:
    """Changes when the file does. Pictures are too large to read at each save."""
    if path.suffix.lower() == ".svg":  # which may link other files
        return hashlib.sha256(art.of(face, path)).digest()
    return stamps([path])
