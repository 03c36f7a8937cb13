"""The ways in which a game stops."""

from collections.abc import Callable
from traceback import walk_tb
from typing import TypeVar

Code = TypeVar("Code", bound=Callable[..., object])


class GameOver(Exception):
    """Somebody has won."""


class OutOfDice(Exception):
    """A scenario needs a roll that it does not list."""


class CardFailure(Exception):
    """A card could not be carried out. The message starts with its file and line."""


def at(file: str, line: int) -> Callable[[Code], Code]:
    """Notes on a generated function where its source is."""

    def note(function: Code) -> Code:
        function.__dict__["source"] = f"{file}:{line}"
        return function

    return note


def source_of(function: object) -> str | None:
    return getattr(function, "source", None)


def blame(error: Exception) -> CardFailure | None:
    """The error as the failure of the innermost card that was running, if one was."""
    for frame, _ in reversed(list(walk_tb(error.__traceback__))):
        source = source_of(frame.f_globals.get(frame.f_code.co_name))
        if source and (context := frame.f_locals.get("c")):
            cause = f"{type(error).__name__}: {error}"
            return CardFailure(f'{source}: "{context.card.face.name}" failed: {cause}')
    return None
