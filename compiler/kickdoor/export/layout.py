"""Where each card lies on a page. Lengths are in millimetres, from the top left."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kickdoor.errors import KickdoorError, notify
from kickdoor.export.faces import Face

Size = tuple[float, float]
Line = tuple[float, float, float, float]  # from one point to another

INCH = 25.4
PPI = 300
SIZES: dict[str, Size] = {"munchkin": (56, 87), "poker": (63.5, 88.9), "bridge": (57.15, 88.9)}
PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4)}

_MARGIN = 5  # which printers cannot reach. Bleed may lie there, but no card
_LITTLE_BLEED, _LEAST_BLEED = 3.2, 0.5  # the first gives way, down to the second, to save a row
_FOLD = 2  # at least, from the fold to a cut
_MARK, _MARK_GAP = 4, 0.5


@dataclass(frozen=True)
class Side:
    """A face, or with `is_back` the back of its deck."""

    face: Face
    is_back: bool = False


class Cell(NamedTuple):
    """`x`, `y` and `size` are those of the cut."""

    side: Side
    x: float
    y: float
    size: Size
    bleed: float = 0
    shown: Size = (0, 0)  # how much of the bleed there is room for, across and down


class Page(NamedTuple):
    size: Size
    cells: Sequence[Cell]
    marks: Sequence[Line] = ()
    trim: float | None = None  # from its edges to the cut, if it is one card


def size_of(face: Face, card: Size) -> Size:
    """A room is a square on a card's long side, and a link on its short one."""
    squares = {"room": (max(card), max(card)), "link": (min(card), min(card))}
    return squares.get(face.shape, card)


def single(side: Side, size: Size, bleed: float = 0) -> Page:
    whole = size[0] + 2 * bleed, size[1] + 2 * bleed
    return Page(whole, [Cell(side, bleed, bleed, size, bleed, (bleed, bleed))], trim=bleed)


def in_pixels(size: Size, ppi: float, bleed: float = 0) -> Size:
    """The nearest size that fills whole pixels with its bleed: one filled in part is pale."""
    width, height = (round((n + 2 * bleed) / INCH * ppi) * INCH / ppi - 2 * bleed for n in size)
    return width, height


def grid(sides: Sequence[Side], size: Size, columns: int, rows: int) -> Page:
    width, height = size
    cells = [
        Cell(side, n % columns * width, n // columns * height, size) for n, side in enumerate(sides)
    ]
    return Page((columns * width, rows * height), cells)


class _Run(NamedTuple):
    """Cards in a line: where each starts, their length, and the bleed that each has room for."""

    starts: list[float]
    length: float
    bleed: float

    @property
    def cuts(self) -> list[float]:
        return sorted({round(at + n, 3) for at in self.starts for n in (0, self.length)})

    @property
    def gaps(self) -> list[tuple[float, float]]:
        """Where a mark across this line harms no card."""
        first, last = self.starts[0], self.starts[-1] + self.length
        inner = [(a + self.length + _MARK_GAP, b - _MARK_GAP) for a, b in pairwise(self.starts)]
        reach = self.bleed + _MARK
        outer = [(first - reach, first - _MARK_GAP), (last + _MARK_GAP, last + reach)]
        return [(start, end) for start, end in (*inner, *outer) if start < end]


def _run(room: float, length: float, bleed: float) -> _Run:
    """As many as fit, starting at 0."""
    least = min(bleed, _LEAST_BLEED) if bleed <= _LITTLE_BLEED else bleed
    count = int((room + 2 * least) // (length + 2 * least))
    if count > 1:
        bleed = min(bleed, (room - count * length) / (2 * count - 2))
    return _Run([n * (length + 2 * bleed) for n in range(count)], length, bleed)


def _moved(run: _Run, by: float) -> _Run:
    return run._replace(starts=[start + by for start in run.starts])


def _centred(room: float, length: float, bleed: float) -> _Run:
    run = _run(room - 2 * _MARGIN, length, bleed)
    return _moved(run, (room - max(run.starts, default=0) - length) / 2)


@dataclass(frozen=True)
class Layout:
    """How a PDF is arranged: as `sheets`, to `fold`, or as single `cards`."""

    name: str = "sheets"
    paper: Size = PAPERS["a4"]
    bleed: float = 0
    has_backs: bool = True
    shift: Size = (0, 0)  # of each page of backs

    def pages(
        self, faces: Sequence[Face], card: Size, reverse: Callable[[Face], Side]
    ) -> Iterator[Page]:
        for shape in ("card", "room", "link"):
            shaped = [face for face in faces if face.shape == shape]
            run = [face for face in shaped for _ in range(face.copies)]
            run += [face for face in shaped if face.is_token]
            pairs = [(Side(face), reverse(face)) for face in run]
            if pairs:
                arrange = self._cards if self.name == "cards" else self._sheets
                yield from arrange(pairs, size_of(run[0], card))

    def _cards(self, pairs: list[tuple[Side, Side]], size: Size) -> Iterator[Page]:
        sides = (side for pair in pairs for side in pair if self.has_backs or not side.is_back)
        return (single(side, size, self.bleed) for side in sides)

    def _sheets(self, pairs: list[tuple[Side, Side]], size: Size) -> Iterator[Page]:
        """Backs are their fronts in a mirror: on the next page, or beyond the fold."""
        paper, across, down = self._arrangement(size)
        places = [(x, y) for y in down.starts for x in across.starts]
        marks = [(x, start, x, end) for x in across.cuts for start, end in down.gaps]
        marks += [(start, y, end, y) for y in down.cuts for start, end in across.gaps]
        blank = Cell(pairs[0][0], 0, 0, size, self.bleed, (across.bleed, down.bleed))
        for start in range(0, len(pairs), len(places)):
            batch = list(zip(pairs[start : start + len(places)], places, strict=False))
            fronts = [blank._replace(side=side, x=x, y=y) for (side, _), (x, y) in batch]
            backs = [
                blank._replace(side=side, x=paper[0] - x - size[0], y=y)
                for (_, side), (x, y) in batch
            ]
            if self.name == "fold":
                middle = paper[0] / 2
                before = [(min(x, middle), y, min(to, middle), end) for x, y, to, end in marks]
                yield Page(paper, fronts + backs, [*before, (middle, 0, middle, paper[1])])
                continue
            yield Page(paper, fronts, marks)
            if self.has_backs or not all(cell.side.is_back for cell in backs):
                yield self._shifted(Page(paper, backs, marks))

    def _arrangement(self, size: Size) -> tuple[Size, _Run, _Run]:
        papers = [self.paper, self.paper[::-1]] if self.name == "fold" else [self.paper]
        ways = [
            (paper, self._across(paper[0], size[0]), _centred(paper[1], size[1], self.bleed))
            for paper in papers
        ]
        paper, across, down = max(ways, key=lambda way: len(way[1].starts) * len(way[2].starts))
        if not (across.starts and down.starts):
            advice = "give a smaller --size, or use --layout cards"
            raise KickdoorError(f"{size[0]:g} by {size[1]:g} mm does not fit this paper; {advice}")
        if (bleed := min(across.bleed, down.bleed)) < self.bleed - 0.05:
            count = len(across.starts) * len(down.starts)
            notify(f"to keep {count} cards on a page, the bleed between them is {bleed:.1f} mm")
        return paper, across, down

    def _across(self, paper: float, width: float) -> _Run:
        if self.name != "fold":
            return _centred(paper, width, self.bleed)
        end = paper / 2 - max(self.bleed, _FOLD)
        run = _run(end - _MARGIN, width, self.bleed)
        return _moved(run, end - max(run.starts, default=0) - width)

    def _shifted(self, page: Page) -> Page:
        right, down = self.shift
        cells = [cell._replace(x=cell.x + right, y=cell.y + down) for cell in page.cells]
        marks = [(x + right, y + down, to + right, end + down) for x, y, to, end in page.marks]
        return Page(page.size, cells, marks)
