"""Fits a prompt on one screen, by choosing a shorter form for one part after another."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Console, Group, RenderableType
from rich.segment import Segment, SegmentLines

from kickdoor.cli import board, mapview
from kickdoor.runtime.view import View
from kickdoor.text.narration import Narrator

Forms = Iterator[RenderableType]  # of one part, the fullest first
Lines = list[list[Segment]]

_HEIGHT = 40  # of a pipe. On a smaller screen the top scrolls away, and the map and menu stay
_PARTS = ("notice", "news", "players", "hand", "combat", "map", "whereabouts", "menu")
_MOST_CUTS = 20
# What is given up first is missed least.
_SQUEEZES = (
    *("players", "hand", "news", "news", "players", "map", "whereabouts", "combat"),
    *("map", "map", "players", "hand", *["menu"] * _MOST_CUTS),
)
_MAP_ROWS = (None, 5, 3)


def height(console: Console) -> int:
    """Less the line on which one types."""
    return (max(console.height, _HEIGHT) if console.is_terminal else _HEIGHT) - 1


def table(narrator: Narrator, view: View, width: int, is_private: bool) -> dict[str, Forms]:
    """The table for one player's eyes, or for everyone's."""

    def players() -> Forms:
        yield board.players(narrator, view)
        for one_line in (False, True):
            yield board.players(narrator, view, with_piles=False, one_line=one_line)
        yield board.standings(narrator, view)

    def hand() -> Forms:
        yield board.cards(narrator, view, "hand", view.hand, with_text=False)
        yield board.hand_in_short(narrator, view)
        yield Group()  # the menu names what can be played

    def dungeon() -> Forms:
        yield mapview.MapView(narrator, view, width).picture()
        for rows in _MAP_ROWS:
            yield mapview.MapView(narrator, view, width, rows).picture(in_short=True)

    parts = {"players": players()}
    if is_private:
        parts["hand"] = hand()
    if view.combat and view.combat.cards:
        parts["combat"] = (board.combat(narrator, view, with_parts) for with_parts in (True, False))
    if view.map:
        parts["map"] = dungeon()
    if view.map and is_private:
        parts["whereabouts"] = (
            mapview.whereabouts(narrator, view, short) for short in (False, True)
        )
    return parts


def lines(console: Console, shown: RenderableType) -> Lines:
    return console.render_lines(shown, pad=False)


def fit(
    console: Console,
    parts: Mapping[str, Forms],
    room: float,
    last_menus: Sequence[RenderableType] = (),
) -> Lines:
    """The last menus are taken only where the map would otherwise scroll away."""
    chosen = {name: lines(console, next(parts[name])) for name in _PARTS if name in parts}
    given_up: list[tuple[str, Lines]] = []

    def spare() -> float:
        return room - sum(map(len, chosen.values()))

    for name in _SQUEEZES:
        if spare() < 0 and name in parts and (shorter := next(parts[name], None)) is not None:
            given_up.append((name, chosen[name]))
            chosen[name] = min(chosen[name], lines(console, shorter), key=len)
    for menu in last_menus if "map" in chosen else ():
        if sum(len(chosen[name]) for name in ("map", "whereabouts", "menu")) > room:
            chosen["menu"] = lines(console, menu)
    # The last squeeze may have freed more than was needed.
    for name, fuller in reversed(given_up):
        if len(fuller) - len(chosen[name]) <= spare():
            chosen[name] = fuller
    return [line for part in chosen.values() for line in part]


def show(console: Console, shown: Lines) -> None:
    console.print(SegmentLines(shown, new_lines=True), end="")
