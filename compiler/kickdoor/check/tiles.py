"""The fields of rooms and links, and the map that a scenario lays out."""

from collections.abc import Iterable

from kickdoor.check import fields, words
from kickdoor.check.fields import Fields
from kickdoor.check.names import Names
from kickdoor.diagnostics import Problem, Report
from kickdoor.model.cards import Role
from kickdoor.model.scenarios import Cell, Placed
from kickdoor.model.words.game import DIRECTIONS
from kickdoor.syntax import tree as t

_STEPS = dict(zip(DIRECTIONS, ((-1, 0), (0, 1), (1, 0), (0, -1)), strict=True))
_A_PLACE = "write it like `cellar north of entrance`, `red troll in cellar` or `300 gold in cellar`"


def arrows(names: Names, given: Fields) -> tuple[tuple[str, str], ...]:
    found: dict[str, str] = {}

    def read(value: t.Value) -> None:
        if not isinstance(value, t.Phrase) or not value.is_plain or len(value.words) != 2:
            help = "write a colour and a direction, as in `arrows: red north, blue east`"
            raise Problem("wrong-value", value.span, "this is no arrow", help)
        colour = words.one_of(value.words[0], names.edition.colours, "colour")
        if colour in found:
            message = f"this room has two {colour} arrows"
            raise Problem("wrong-value", value.span, message, "keep one of them")
        found[colour] = words.one_of(value.words[1], DIRECTIONS, "direction")

    given.each("arrows", read)
    return tuple(found.items())


def _role(names: Names, word: t.Word) -> Role | None:
    key = words.card(names, word)
    return next((m.role for m in names.meanings(word.text) if m.term.id == key), None)


def link(names: Names, value: t.Value) -> str:
    if _role(names, word := fields.word(value)) != Role.LINK:
        raise words.wrong_type(value.span, "another card", "a link", "name a `link` of this set")
    return words.card(names, word)


def symbol(value: t.Value) -> str:
    text = fields.text(value)
    if len(text) != 1 or not (text.isascii() and text.isprintable()):
        help = 'write one letter or sign, as in `symbol: "D"`'
        raise Problem("wrong-value", value.span, "a map has room for one character here", help)
    return text


class Layout:
    """Each room is placed beside an earlier one, and is then known by its id."""

    def __init__(self, names: Names, report: Report, lines: Iterable[t.Field]) -> None:
        self._names = names
        self._rooms: dict[str, Cell] = dict.fromkeys(names.starts(), (0, 0))
        self._taken = {(0, 0)}
        placed = (report.attempt(self._place, value) for line in lines for value in line.values)
        self.placed = tuple(filter(None, placed))

    def room(self, word: t.Word) -> Cell:
        return self._rooms[words.one_of(word, self._rooms, "room on this map")]

    def _place(self, value: t.Value) -> Placed:
        if isinstance(value, t.Phrase) and value.words and not value.determiner:
            match value.quantity, value.qualifiers, value.owner:
                case None, (), t.Phrase() as beside if value.words[1:]:
                    return self._tile(value, self.room(fields.word(beside)))
                case None, (t.InZone(zone=room),), None if len(value.words) < 3:
                    return self._thing(value.words, self.room(room))
                case t.Integer(value=amount), (t.InZone(zone=room),), None if not value.words[1:]:
                    what = words.one_of(value.words[0], ("gold", "ransacked"), "word")
                    return Placed(what, self.room(room), amount)
        raise Problem("wrong-value", value.span, "I cannot tell what goes where", _A_PLACE)

    def _tile(self, phrase: t.Phrase, cell: Cell) -> Placed:
        id, *way = phrase.words
        role, steps = _role(self._names, id), [words.one_of(w, _STEPS, "direction") for w in way]
        if role not in (Role.ROOM, Role.LINK):
            raise words.wrong_type(id.span, "another card", "a room or a link", _A_PLACE)
        for position, step in enumerate(steps, 1):
            size = 1 if role == Role.LINK and position == len(steps) else 2
            cell = (cell[0] + size * _STEPS[step][0], cell[1] + size * _STEPS[step][1])
        if cell in self._taken:
            message = f"there is a {role} there already"
            raise Problem("wrong-value", phrase.span, message, "place one of them elsewhere")
        self._taken.add(cell)
        if role == Role.ROOM:
            self._rooms.setdefault(id.text, cell)
        return Placed(words.card(self._names, id), cell)

    def _thing(self, said: t.Words, cell: Cell) -> Placed:
        colours = self._names.edition.colours
        role = _role(self._names, said[-1])
        if role not in (Role.MONSTER, Role.ITEM, Role.ONESHOT):
            raise words.wrong_type(said[-1].span, "another card", "a monster or an item", _A_PLACE)
        colour = words.one_of(said[0], colours, "colour") if said[1:] else colours[0]
        return Placed(
            words.card(self._names, said[-1]), cell, 0, colour if role == Role.MONSTER else None
        )
