"""Tells the compiled build, which `make fast` installs, from the plain one."""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec


def is_compiled() -> bool:
    """It does not import the runtime, so that every command can afford to ask."""
    spec = find_spec("kickdoor.runtime.game")
    return spec is not None and isinstance(spec.loader, ExtensionFileLoader)


def build_name() -> str:
    return "compiled with mypyc" if is_compiled() else "plain Python"
