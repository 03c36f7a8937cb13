"""A figure with its standard error."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

Json = dict[str, Any]

RISK = 0.05  # that any of a report's intervals of one sort misses
FEWEST_DRAWS = 30


class Estimate(NamedTuple):
    value: float
    error: float

    def reach(self, tests: int) -> float:
        """Half the interval, widened so that all `tests` of them hold together (Bonferroni)."""
        return self.error * NormalDist().inv_cdf(1 - RISK / 2 / max(tests, 1))

    def as_json(self, tests: int) -> Json:
        reach = self.reach(tests)
        ends = {"value": self.value, "low": self.value - reach, "high": self.value + reach}
        return {name: round(number, 4) for name, number in ends.items()}

    def less(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, math.hypot(self.error, other.error))
