"""Kickdoor, a compiler for Munchkin cards. The names here are its public API."""

from typing import TYPE_CHECKING

from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.api import Cards, Decision, Game, Option, load

__all__ = ["Cards", "Decision", "Game", "KickdoorError", "Option", "load"]


def __getattr__(name: str) -> object:
    """Imports the compiler on first use, so that a compiled module needs only the runtime."""
    if name not in __all__:
        raise AttributeError(f"module 'kickdoor' has no attribute {name!r}")
    from kickdoor import api

    return getattr(api, name)
