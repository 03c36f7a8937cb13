"""The one exception that users of Kickdoor meet, and the one warning."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class KickdoorError(Exception):
    """Something is wrong with the input. The message says what, and what to do about it."""


class Notice(UserWarning):
    """Something was assumed about a file, or done to it, that its owner should hear of."""


def notify(message: str) -> None:
    """A command prints each notice once, on standard error."""
    warnings.warn(message, Notice, stacklevel=2)


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Around the import of a library that comes only with an extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise KickdoorError(
            f"{purpose} needs the package {error.name}; in Kickdoor's folder, run: "
            f'pip install ".[{extra}]"'
        ) from error
