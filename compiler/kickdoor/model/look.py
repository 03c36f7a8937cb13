"""How a set asks for its cards to be printed. It changes nothing in a game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

EVERY = ""  # in place of a word, for the cards that have none of the others


@dataclass(frozen=True, slots=True)
class Asset:
    """A file in the set's folder, and the field of the header that names it."""

    path: str
    field: str
    line: int


@dataclass(frozen=True, slots=True)
class Look:
    file: str = ""  # that has the header
    version: str = ""
    has_markup: bool = False
    colours: Mapping[str, str] = field(default_factory=dict)  # by a word, `ink` or `paper`
    frames: Mapping[str, Asset] = field(default_factory=dict)  # by a word
    backs: Mapping[str, Asset | str] = field(default_factory=dict)  # or a colour; by deck
    icons: Mapping[str, Asset] = field(default_factory=dict)
    emblem: Asset | None = None
    font: tuple[Asset, ...] = ()
    title_font: tuple[Asset, ...] = ()

    def assets(self) -> Iterator[Asset]:
        named = (*self.frames.values(), *self.backs.values(), *self.icons.values(), self.emblem)
        yield from (each for each in named if isinstance(each, Asset))
        yield from (*self.font, *self.title_font)
