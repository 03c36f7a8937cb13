"""How the model's classes are made."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True)
def node(cls: type[_Class]) -> type[_Class]:
    """A value that never changes. The type checker holds that, since `frozen` slows every start."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would take its time to write one
    return dataclass(unsafe_hash=True, slots=True)(cls)
