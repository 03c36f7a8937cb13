"""A file as an editor holds it, and the way between its positions and the compiler's.

pygls's own documents do not serve here. They are filed under a URI that the editor never sent, and
they end a line at a form feed or U+2028, which the protocol does not.
"""

import io
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from kickdoor import files

_LINE_END = re.compile(r"\r\n|\r|\n")

Position = tuple[int, int]  # a line and the code units before a place in it, both from 0


@dataclass(frozen=True)
class Document:
    uri: str  # as the editor spells it
    typed: str
    units: Callable[[str], int]  # the length of a text, as the editor counts

    @cached_property
    def text(self) -> str:
        """As the compiler reads it, with the same lines."""
        return _composed(self._plain)

    @property
    def end(self) -> Position:
        return len(self._lines) - 1, self.units(self._lines[-1])

    @property
    def line_end(self) -> str:
        found = _LINE_END.search(self.typed)
        return found[0] if found else "\n"

    def edited(self, start: Position, end: Position, new: str) -> "Document":
        before, after = self.typed[: self._offset(start)], self.typed[self._offset(end) :]
        return replace(self, typed=before + new + after)

    def position(self, line: int, letters: int) -> Position:
        """Of the place after so many of a line's composed letters."""
        typed = self._line(line)
        if typed.isascii():
            return line, min(letters, len(typed))
        return line, self.units(_longest_start(typed, letters, lambda s: len(_composed(s))))

    def around(self, position: Position) -> tuple[str, str, str]:
        """All before the word at the cursor, that word, and its line, as the compiler has them."""
        number, units = position
        line = _composed(self._line(number))
        column = len(_composed(_longest_start(self._line(number), units, self.units)))
        words = re.finditer(r"[\w\u0300-\u036f]+", line)
        word = next((each for each in words if each.start() <= column <= each.end()), None)
        above = self.text.split("\n")[:number]
        before = "\n".join([*above, line[: word.start() if word else column]])
        return before, word[0] if word else "", line

    @cached_property
    def _plain(self) -> str:
        return self.typed.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def _lines(self) -> list[str]:
        return self._plain.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        lines = io.StringIO(self.typed, newline="")  # which ends lines as the protocol does
        return [0, *accumulate(map(len, lines))]

    def _line(self, number: int) -> str:
        return self._lines[number] if number < len(self._lines) else ""

    def _offset(self, position: Position) -> int:
        line, units = position
        if line >= len(self._lines):
            return len(self.typed)
        return self._starts[line] + len(_longest_start(self._lines[line], units, self.units))


def _composed(typed: str) -> str:
    return files.tidy(typed.removeprefix("\ufeff"))


def _longest_start(line: str, most: int, length: Callable[[str], int]) -> str:
    return line[: bisect_right(range(1, len(line) + 1), most, key=lambda n: length(line[:n]))]
