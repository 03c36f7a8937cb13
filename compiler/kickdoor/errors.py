"""The one exception that users of Kickdoor meet."""

from collections.abc import Iterator
from contextlib import contextmanager


class KickdoorError(Exception):
    """Something is wrong with the input. The message says what, and what to do about it."""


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
