"""The dungeon in a terminal: rooms as boxes, with the figures and monsters that are in them."""

from collections.abc import Callable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kickdoor.cli.cardface import plain
from kickdoor.cli.marks import marks
from kickdoor.export.faces import arrows
from kickdoor.runtime.data.state import Card, Cell, Map, Player
from kickdoor.runtime.dungeon import grid
from kickdoor.runtime.view import View
from kickdoor.text.narration import Narrator
from kickdoor.text.phrasebook import run_on
from kickdoor.text.rules import printed_text

_WIDEST, _NARROWEST = 14, 6  # the inside of a room
_NOTES_WIDTH = 30  # that they need to stand beside the picture
_INKS = {"orange": "dark_orange", "purple": "medium_purple1", "blue": "bright_blue"}
_PLAIN_INKS = ("red", "green", "yellow", "cyan", "magenta", "white")


def ink(colour: str) -> str:
    return _INKS.get(colour, colour if colour in _PLAIN_INKS else "default")


def figure(view: View, player: Player) -> Text:
    """An initial, or the seat's letter where two names start alike."""
    initials = [each.name[:1].upper() for each in view.players]
    is_clear = len(set(initials)) == len(initials) and all(map(str.isascii, initials))
    letter = initials[player.seat] if is_clear else chr(ord("A") + player.seat)
    colour = view.colours[player.seat % len(view.colours)]
    style = f"bold {ink(colour)}" + " reverse" * (player is view.me)
    return plain("†" if player.dead else letter, style)


def _window(cells: list[int], centre: int, most: int) -> range:
    """The rows or columns to show: all if they fit, and else those around the centre."""
    low, high = min(cells), max(cells)
    start = max(min(centre - 2 * (most // 2), high - 2 * (most - 1)), low)
    return range(start, min(high, start + 2 * (most - 1)) + 1, 2)


class MapView:
    def __init__(self, narrator: Narrator, view: View, width: int, rows: int | None = None) -> None:
        assert view.map is not None
        self._narrator, self._view = narrator, view
        self._map: Map = view.map
        self._monsters = sorted(view.monsters(), key=lambda card: card.uid)
        rooms = [cell for cell, tile in self._map.tiles.items() if tile.face.role == "room"]
        centre = (view.combat and view.combat.at) or view.active.at
        self._width = width
        most = max((width - 1) // (_NARROWEST + 1), 1)
        self._rows = _window([row for row, _ in rooms], centre[0], rows or len(rooms))
        self._columns = _window([column for _, column in rooms], centre[1], most)
        self._inside = max(min((width - 1) // len(self._columns) - 1, _WIDEST), _NARROWEST)
        self._hidden = sum(not self._shows(cell) for cell in rooms)

    def picture(self, in_short: bool = False) -> RenderableType:
        """In short, a room has one line, and the notes leave out what the picture shows."""
        lines = [self._sill(self._rows[0] - 1)]
        for row in self._rows:
            if not in_short:
                lines.append(self._floor(row, self._name, with_links=False))
            lines.append(self._floor(row, self._who_and_name if in_short else self._who))
            lines.append(self._sill(row + 1))
        for line in lines:
            line.rstrip()
            line.no_wrap = True
        notes = self._short_notes() if in_short else self._full_notes()
        width = max(line.cell_len for line in lines)
        if self._width - width < _NOTES_WIDTH:
            return Group(*lines, notes)
        beside = Table.grid(padding=(0, 2))
        beside.add_column(width=width, no_wrap=True)
        beside.add_row(Group(*lines), notes)
        return beside

    def _full_notes(self) -> RenderableType:
        notes = Table.grid(padding=(0, 1))
        for mark, note in self._notes():
            notes.add_row(mark, note)
        key = " · ".join([self._narrator.label("compass"), *self._signs()])
        return Group(plain(key, "dim"), notes)

    def _link(self, link: Card) -> Text | None:
        """The sign in a doorway; a space for a bare passage, and None for a wall."""
        symbol = self._narrator.wording.cards[link.face.key].symbol
        if symbol:
            return plain(symbol, f"bold {ink(link.traits[0])}" if len(link.traits) == 1 else "bold")
        return Text(" ") if self._view.allowed("admit_munchkins", link) else None

    def _sill(self, row: int) -> Text:
        """The line between two rows of rooms."""
        line, tiles = Text(), self._map.tiles
        for column in range(self._columns[0] - 1, self._columns[-1] + 2):
            if column % 2:
                corners = ((row + down, column + right) for down in (-1, 1) for right in (-1, 1))
                line.append("+" if any(cell in tiles for cell in corners) else " ", "dim")
            elif link := tiles.get((row, column)):
                sign, left = self._link(link), (self._inside - 3) // 2
                middle = Text(" ") + sign + " " if sign else Text("---", "dim")
                line += (
                    Text("-" * left, "dim") + middle + Text("-" * (self._inside - 3 - left), "dim")
                )
            else:
                line.append(" " * self._inside)
        return line

    def _floor(self, row: int, fill: Callable[[Cell], Text], with_links: bool = True) -> Text:
        line = Text()
        for column in range(self._columns[0] - 1, self._columns[-1] + 2):
            tile = self._map.tiles.get((row, column))
            if column % 2:
                sign = self._link(tile) if tile and with_links else None
                line += sign or Text("|" if tile else " ", "dim")
                continue
            inside = fill((row, column)) if tile else Text()
            inside.truncate(self._inside, overflow="ellipsis", pad=True)
            line += inside
        return line

    def _name(self, cell: Cell) -> Text:
        name = self._narrator.wording.card_name(self._map.tiles[cell].face.key)
        return plain(name, "bold" if cell == self._view.me.at else "")

    def _who_and_name(self, cell: Cell) -> Text:
        marks = Text(" ").join(self._marks(cell))
        if marks.cell_len + 2 >= self._inside:
            return self._who(cell)
        return Text.assemble(" ", marks, " " * bool(marks), self._name(cell))

    def _who(self, cell: Cell) -> Text:
        marks = self._marks(cell)
        spaced = Text(" ").join(marks)
        return Text(" ") + spaced if spaced.cell_len < self._inside else Text().join(marks)

    def _marks(self, cell: Cell) -> list[Text]:
        view = self._view
        marks = [figure(view, player) for player in view.players if player.at == cell]
        marks += [self._mark(monster) for monster in self._monsters if monster.at == cell]
        marks += [Text("$", "yellow")] * bool(self._map.gold.get(cell) or view.dropped(cell))
        marks += [
            Text("~" * marked, "dim") for marked in [self._map.ransacked.get(cell, 0)] if marked
        ]
        return marks

    def _mark(self, monster: Card) -> Text:
        return Text(str(self._monsters.index(monster) + 1), f"bold {ink(monster.traits[0])}")

    def _signs(self) -> list[str]:
        wording = self._narrator.wording
        models = (wording.cards[tile.face.key] for tile in self._map.tiles.values())
        signs = {wording.card_name(each.key): each.symbol for each in models if each.symbol}
        parts = [f"{symbol} {name}" for name, symbol in signs.items()]
        parts += [self._narrator.label("ransacked")] * any(self._map.ransacked.values())
        parts += [self._narrator.label("out_of_sight", n=self._hidden)] * bool(self._hidden)
        return parts

    def _short_notes(self) -> Text:
        card_name = self._narrator.wording.card_name
        notes = [
            Text.assemble(self._mark(monster), " ", plain(card_name(monster.face.key)))
            + f" ({self._view.stat('strength', monster)})"
            for monster in self._monsters
            if monster.at and self._shows(monster.at)
        ]
        return Text(" · ").join([*notes, *(plain(sign, "dim") for sign in self._signs())])

    def _shows(self, cell: Cell) -> bool:
        return cell[0] in self._rows and cell[1] in self._columns

    def _notes(self) -> Iterator[tuple[Text, Text]]:
        narrator, view = self._narrator, self._view
        for monster in self._monsters:
            numbers = {name: view.stat(name, monster) for name in ("strength", "dice")}
            label = narrator.label(
                "monster",
                card=narrator.name(monster),
                colour=narrator.trait(monster.traits[0]),
                room=narrator.name(self._map.tiles.get(monster.at or grid.ENTRANCE)),
                **numbers,
            )
            yield Text(" ") + self._mark(monster), plain(label) + marks(narrator, view, monster)
        for cell, room in self._map.tiles.items():
            if goods := narrator.goods(view.dropped(cell), self._map.gold.get(cell, 0)):
                label = narrator.label("dropped", goods=goods, room=narrator.name(room))
                yield Text(" $", "yellow"), plain(label)


def whereabouts(narrator: Narrator, view: View, in_short: bool = False) -> Text:
    """Where the player is, what they have left, and what the room does."""
    assert view.map is not None
    wording, me = narrator.wording, view.me
    room = wording.cards[view.map.tiles[me.at].face.key]
    numbers = {name: view.stat(name, me) for name in ("health", "max_health", "move_left", "gold")}
    said = narrator.label(
        "whereabouts", "active" * (me is view.active), room=wording.card_name(room.key), **numbers
    )
    about = [printed_text(wording, room), " · ".join(map(wording.text, arrows(wording, room)))]
    rest = "" if in_short else run_on(about)
    return Text.assemble(plain(said, "bold"), plain(rest and f" {rest}", "dim"))
