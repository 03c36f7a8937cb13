"""The screen and the keys of a game: saying a phrase, reading a line, and saving."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from kickdoor import files, saves
from kickdoor.cli import cardface, menus, output
from kickdoor.cli.cardface import plain
from kickdoor.errors import KickdoorError
from kickdoor.text.narration import Narrator
from kickdoor.text.phrase import Filling


class Quit(Exception):
    pass


class Keyboard:
    def __init__(
        self, match: saves.Match, narrator: Narrator, save: Path | None, resumed: Path | None
    ) -> None:
        self._match, self._narrator, self._save, self._resumed = match, narrator, save, resumed
        self.console = cardface.console()

    def say(self, key: str, style: str = "", **gaps: Filling) -> None:
        self.print(plain(self._narrator.label(key, **gaps), style))

    def print(self, shown: RenderableType) -> None:
        """A line is wrapped at the words for a reader, and kept whole for a pipe."""
        is_whole = isinstance(shown, Text) and not self.console.is_terminal
        self.console.print(shown, soft_wrap=is_whole)

    def clear(self) -> None:
        if self.console.is_terminal:
            # The scrollback goes too, or the last hand would be one scroll away.
            self.console.file.write("\x1b[2J\x1b[3J\x1b[H")

    def read(self) -> str:
        """The next line that neither saves nor quits."""
        while True:
            typed = input("> ") if sys.stdin else "q"
            if sys.stdin and not sys.stdin.isatty():
                self.console.print(plain(typed))
            typed = typed.strip().lower()
            if typed in ("q", "quit", "exit"):
                raise Quit
            if typed not in ("s", "save"):
                return typed
            self._save_now()

    def position(self, typed: str, numbers: Sequence[int]) -> int | None:
        """Of the line that was meant. If there is none, it says what to type."""
        if typed.removeprefix("-").isdecimal() and len(typed) < 10 and int(typed) in numbers:
            return numbers.index(int(typed))
        self.say("pick_a_number", "yellow", first=numbers[0], n=numbers[-1])
        return None

    def choose(self, title: str, lines: Sequence[Text]) -> int:
        """A question that is no part of the game. Enter takes the first line."""
        numbers = range(1, len(lines) + 1)
        self.print(plain(f"\n{title}", "bold"))
        self.print(menus.table(numbers, lines))
        self.say("enter", "dim")
        while (chosen := self.position(self.read() or "1", numbers)) is None:
            pass
        return chosen

    def store(self) -> None:
        if self._save:
            files.write_text(self._save, saves.dump(self._match))

    def leave(self, has_moved: bool) -> None:
        """One key must not lose a person's game. A script can play its own again."""
        self.console.print()
        if has_moved and sys.stdin.isatty():
            self._save = self._save or _free_name()
        self.store()
        self.say("resume_with" if self._save else "left", file=output.quoted(self._save or ""))

    def _save_now(self) -> None:
        earlier = self._save
        self._save = self._save or self._resumed or _free_name()
        try:
            self.store()
            self.say("saved", "green", file=str(self._save))
        except KickdoorError as error:
            self._save = earlier
            self.console.print(plain(str(error), "red"))


def _free_name() -> Path:
    names = (Path(f"kickdoor-save{f'-{n}' * (n > 1)}.json") for n in range(1, sys.maxsize))
    return next(name for name in names if not os.path.lexists(name))
