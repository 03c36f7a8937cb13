"""The look that a set declares, as it falls on one card."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from kickdoor.errors import KickdoorError
from kickdoor.folders import Folder
from kickdoor.model.library import CardSet
from kickdoor.model.look import EVERY, Asset

Value = TypeVar("Value")


@dataclass(frozen=True)
class Dress:
    """What is None, or empty, is left to the template."""

    colour: str | None
    ink: str | None
    paper: str | None
    frame: Path | None
    emblem: Path | None
    back: Path | None
    back_colour: str | None
    font: tuple[Path, ...]
    title_font: tuple[Path, ...]

    @property
    def fonts(self) -> tuple[Path, ...]:
        return self.font + self.title_font


class Wardrobe:
    """A set's look, with its files found."""

    def __init__(self, cardset: CardSet, folder: Path | None) -> None:
        self.cardset, self.folder = cardset, folder
        self._found: dict[Asset, Path] = {}

    def dress(self, words: Sequence[str], deck: str | None) -> Dress:
        """`words` describe the card, from the narrowest."""
        look = self.cardset.look
        frame, back = _first(look.frames, words), _first(look.backs, [deck or EVERY])
        return Dress(
            _first(look.colours, [word for word in words if word not in ("ink", "paper")]),
            look.colours.get("ink"),
            look.colours.get("paper"),
            self._file(frame) if frame else None,
            self._file(look.emblem) if look.emblem else None,
            self._file(back) if isinstance(back, Asset) else None,
            back if isinstance(back, str) else None,
            tuple(map(self._file, look.font)),
            tuple(map(self._file, look.title_font)),
        )

    def icons(self, names: Iterable[str]) -> dict[str, Path]:
        return {name: self._file(self.cardset.look.icons[name]) for name in names}

    def _file(self, asset: Asset) -> Path:
        if asset not in self._found:
            path = Folder(self.folder).find(asset.path) if self.folder else None
            if path is None:
                where = f"{self.cardset.look.file}:{asset.line}"
                help = f"put it at {Path(self.folder or '', asset.path)}, or remove the line"
                raise KickdoorError(f"{where}: the file of `{asset.field}` is missing; {help}")
            self._found[asset] = path
        return self._found[asset]


def _first(by_word: Mapping[str, Value], words: Sequence[str]) -> Value | None:
    return next((by_word[word] for word in (*words, EVERY) if word in by_word), None)
