"""The fields of a set's header that say how its cards are printed."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import PurePosixPath, PureWindowsPath
from typing import TypeVar

from kickdoor.check import fields, words
from kickdoor.check.fields import Fields
from kickdoor.check.names import Names
from kickdoor.diagnostics import Problem, Report, listed
from kickdoor.model.effects import Sort
from kickdoor.model.look import EVERY, Asset, Look
from kickdoor.syntax import tree as t

Value = TypeVar("Value")

FIELDS = ("version", "markup", "colour", "frame", "back", "emblem", "font", "title_font")
_FOR_A_WORD = re.compile(r"\w+_(colour|color|frame|back|icon)")  # as in `monster_colour`
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_FONTS = (".ttf", ".otf", ".ttc", ".otc")


def is_field(member: t.Member) -> bool:
    name = member.name.text if isinstance(member, t.Field) else ""
    return name in (*FIELDS, "color") or bool(_FOR_A_WORD.fullmatch(name))


def look(members: Iterable[t.Member], names: Names, report: Report) -> Look:
    lines = [member for member in members if isinstance(member, t.Field)]
    if not lines:
        return Look()
    given = Fields(report, lines, (line.name.text for line in lines), "the set header")
    decks = [*names.nouns(Sort.DECK)]
    known = [id for sort in (Sort.KIND, Sort.TAG, Sort.SLOT) for id in names.nouns(sort)] + decks

    def by_word(
        ending: str, read: Callable[[str, t.Value], Value], known: Collection[str] | None
    ) -> dict[str, Value]:
        found = {}
        for name, line in given.given.items():
            word, _, last = name.rpartition("_")
            if last.replace("color", "colour") != ending:
                continue
            if known is not None and word != EVERY:
                report.attempt(words.one_of, t.Word(line.name.span, word), known, "word")
            if (value := given.one(name, partial(read, name))) is not None:
                found[word] = value
        return found

    return Look(
        lines[0].span.source.path,
        given.one("version", _version) or "",
        given.one("markup", _is_on) or False,
        by_word("colour", _colour, [*known, "ink", "paper"]),
        by_word("frame", _picture, known),
        by_word("back", _back, decks),
        by_word("icon", _picture, None),
        given.one("emblem", partial(_picture, "emblem")),
        given.each("font", partial(_asset, _FONTS, "font")),
        given.each("title_font", partial(_asset, _FONTS, "title_font")),
    )


def _version(value: t.Value) -> str:
    return value.value if isinstance(value, t.Text) else value.span.text


def _is_on(value: t.Value) -> bool:
    return words.one_of(fields.word(value), ("yes", "no"), "answer") == "yes"


def _colour(name: str, value: t.Value) -> str:
    if not (isinstance(value, t.Text) and re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value.value)):
        help = f'write red, green and blue as a paint program does: `{name}: "#8c2a22"`'
        raise Problem("wrong-value", value.span, f"`{value.span.text}` is no colour", help)
    return value.value


def _back(name: str, value: t.Value) -> Asset | str:
    return _picture(name, value) if "." in fields.text(value) else _colour(name, value)


def _picture(name: str, value: t.Value) -> Asset:
    return _asset(_PICTURES, name, value)


def _asset(suffixes: tuple[str, ...], name: str, value: t.Value) -> Asset:
    path = path_in_set(value, "file")
    if not path.lower().endswith(suffixes):
        help = f"name a file in the set's folder that ends in {listed(suffixes)}"
        raise Problem("wrong-value", value.span, f"`{name}` cannot use `{path}`", help)
    return Asset(path, name, value.span.line)


def path_in_set(value: t.Value, what: str = "picture") -> str:
    written = fields.text(value)
    # In `art\troll.png`, the `\t` was never meant as a tab.
    path = PurePosixPath(written.translate(str.maketrans({"\\": "/", "\t": "/t", "\n": "/n"})))
    if path.is_absolute() or PureWindowsPath(written).drive or ".." in path.parts or not path.name:
        help = f'put the {what} in the set\'s folder, and write a path such as "art/troll.png"'
        raise Problem("outside-set", value.span, f"this {what} is not inside the set", help)
    return str(path)


def lack_of_icon(name: str) -> tuple[str, str]:
    """What is wrong, and what to do."""
    advice = f'add `{name}_icon: "{name}.svg"` to its header, or write `\\{{`'
    return f"the set has no icon `{name}`", advice
