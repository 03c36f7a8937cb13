"""`functools.cached_property` takes a lock before Python 3.12, which costs more than it saves."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):
    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, instance: object, _owner: type) -> Value:
        value = self._work_out(instance)
        setattr(instance, self._name, value)
        return value
