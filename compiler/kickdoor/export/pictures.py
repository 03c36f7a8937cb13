"""A picture of each card and of each back, and the list of which goes with which."""

from collections.abc import Callable, Sequence
from pathlib import Path

from kickdoor import files
from kickdoor.export.faces import Face
from kickdoor.export.layout import Side
from kickdoor.export.press import Press


class Pictures:
    """A picture has the same name whether or not the others are drawn."""

    def __init__(self, everything: Sequence[Face], is_mixed: bool) -> None:
        self._printed = [face for face in everything if face.printed]
        self.names: dict[object, str] = {}  # by a card's key, or the likeness of a back
        taken: set[str] = set()
        for face in everything:
            home, _, id = face.key.partition(".")
            wishes: dict[object, tuple[str, ...]] = {face.key: (id, face.key)[is_mixed:]}
            if not face.back and face.printed and face.back_likeness not in self.names:
                backs = (face.deck, f"{face.deck}-{home}", face.key)
                wishes[face.back_likeness] = tuple(f"back-{each}" for each in backs)
            for what, some in wishes.items():
                wish = next(name for name in (f"{each}.png" for each in some) if name not in taken)
                self.names[what] = files.portable(wish, taken)
                taken.add(self.names[what])

    def drawn(self, ready: Press, bleed: float) -> dict[str, Path]:
        wanted = {self.names[key]: Side(face) for key, face in ready.faces.items()}
        for face in ready.faces.values():
            if face.printed and not face.back and face.back_likeness in self.names:
                wanted.setdefault(self.names[face.back_likeness], Side(face, is_back=True))
        drafts = map(ready.keep, ready.each_picture([*wanted.values()], bleed=bleed))
        return dict(zip(wanted, drafts, strict=True))

    def pairs(self, renamed: Callable[[str], str]) -> bytes:
        """As CSV, of the whole deck. The names are made of ids, so none needs quotes."""
        rows = ["front,back,copies"]
        for face in self._printed:
            front, back = (self.names[each] for each in (face.key, face.back or face.back_likeness))
            rows.append(f"{renamed(front)},{renamed(back)},{face.printed:d}")
        return files.encode("".join(f"{row}\r\n" for row in rows))
