"""`**Bold**`, `*italics*` and `{icons}` in the text and flavour of a set with `markup: yes`."""

import re
from typing import NamedTuple

from kickdoor.model.look import Look

_MARK = re.compile(r"\\[*{]|\*\*?|\{(\w+)(?:\|([^{}|\n]+))?\}")


class Run(NamedTuple):
    """Words in one style. Those of an icon stand for it wherever it cannot be drawn."""

    words: str
    bold: bool = False
    italic: bool = False
    icon: str = ""


def plain(text: str, look: Look) -> str:
    """What the text says: for the text check, a terminal or a program."""
    return words(runs(text, look))


def words(some: list[Run]) -> str:
    return "".join(run.words for run in some)


def unknown_icons(text: str, look: Look) -> list[str]:
    marks = _MARK.finditer(text) if look.has_markup else ()
    return [mark[1] for mark in marks if mark[1] and mark[1] not in look.icons]


def runs(text: str, look: Look) -> list[Run]:
    """A star with no partner, or an icon that the set lacks, stays as it was typed."""
    marks = list(_MARK.finditer(text)) if look.has_markup else []
    paired, style, found, done = _paired(marks), {"**": False, "*": False}, [], 0
    for mark in marks:
        bold, italic = style.values()
        found.append(Run(text[done : mark.start()], bold, italic))
        done = mark.end()
        if mark.start() in paired:
            style[mark[0]] = not style[mark[0]]
        elif mark[1] in look.icons:
            found.append(Run(mark[2] or mark[1].replace("_", " "), bold, italic, mark[1]))
        else:
            found.append(Run(mark[0].removeprefix("\\"), bold, italic))
    return [run for run in (*found, Run(text[done:])) if run.words]


def between(whole: list[Run], start: int, end: int) -> list[Run]:
    """The runs of a passage of the plain text."""
    found, at = [], 0
    for run in whole:
        if part := run.words[max(start - at, 0) : max(end - at, 0)]:
            found.append(run._replace(words=part))
        at += len(run.words)
    return found


def _paired(marks: list[re.Match[str]]) -> set[int]:
    """Stars hug their words, so those in `2 * 3` and `2*3` open nothing."""
    opened: dict[str, int] = {}
    found: set[int] = set()
    for mark in (each for each in marks if each[0][0] == "*"):
        start, end = mark.span()
        before, after = mark.string[max(start - 1, 0) : start], mark.string[end : end + 1]
        if mark[0] in opened and before.strip():
            found |= {opened.pop(mark[0]), start}
        elif after.strip() and not before.isdigit():
            opened[mark[0]] = start
    return found
