"""The preview's pictures. Each is named for all that goes into it, and so is drawn only once."""

import hashlib
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from pathlib import Path

from kickdoor.desk.watch import stamps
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
        inputs = (repr((face, stamps(files_of(face)), look)) for face in faces)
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
        # The press refuses a run that has no card of any deck.
        counted = [face for face in (*faces, *deck.values()) if face.copies][:1]
        run = {face.key: face for face in (*faces, *backs, *counted)}
        with press(list(run.values()), self._template, self._fonts) as ready:
            pictures = ready.pictures([Side(face) for face in faces], _PPI)
            flaws = ready.flaws()
        return [
            Drawing(picture, [flaw.message for flaw in flaws if flaw.face.key == face.key])
            for face, picture in zip(faces, pictures, strict=True)
        ]


def files_of(part: object) -> Iterator[Path]:
    """Those that a face, or a part of one, is drawn from."""
    if isinstance(part, Path):
        if not part.is_dir():
            yield part
    elif isinstance(part, list | tuple):
        for each in part:
            if not isinstance(each, str):
                yield from files_of(each)
    elif isinstance(part, dict):
        yield from files_of(list(part.values()))
    elif is_dataclass(part):
        yield from files_of(vars(part))
