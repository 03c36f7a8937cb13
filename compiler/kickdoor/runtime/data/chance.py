"""The random source: SplitMix64, whose whole state is one number that a save can hold.

Python's own generator does not promise the same shuffles from one version to the next.
"""

from collections.abc import Sequence
from typing import Final, TypeVar

Item = TypeVar("Item")
_MASK: Final = 2**64 - 1
_STEP: Final = 0x9E3779B97F4A7C15


class Chance:
    __slots__ = ("state",)

    def __init__(self, *seeds: int) -> None:
        self.state = 0
        for seed in seeds:
            self.state = (self._next() ^ seed) & _MASK

    def _next(self) -> int:
        self.state = bits = (self.state + _STEP) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return bits ^ (bits >> 31)

    def below(self, bound: int) -> int:
        return (self._next() * bound) >> 64

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffle(self, items: list[Item]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
