"""Compares a card's numbers with those of the cards that are most like it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median_high

from kickdoor.curve.gauges import GAUGES, Gauge, Reading
from kickdoor.model.cards import Card, Role
from kickdoor.project.pipeline import Checked

NEIGHBOURS = 12  # and all that are as near as the last of them
FEWEST_NEIGHBOURS = 5


@dataclass(frozen=True)
class Oddity:
    """A number that lies far off the usual range, from `low` to `high`."""

    gauge: Gauge
    value: int
    low: int
    high: int
    like: Card  # the nearest card with a usual number
    advised: int  # that number

    @property
    def helps(self) -> bool:
        return (self.value > self.high) == self.gauge.helps

    @property
    def fault(self) -> str:
        low = f"{self._number(self.low)} to " * (self.low < self.high)
        said = self.gauge.saying.format(self._amount(self.value))
        usual = low + self._amount(self.high) if self.low or self.high else "none"
        return f"{said}; for cards like it, {usual} is usual."

    @property
    def advice(self) -> str:
        return (
            self.gauge.advice
            or f"At {self._amount(self.advised)} it would be like {self.like.name}."
        )

    def _number(self, value: int) -> str:
        return f"{value:,}" if self.gauge.unit else f"{value:+}"

    def _amount(self, value: int) -> str:
        unit = self.gauge.unit
        return self._number(value) + f" {unit}{'s' * (value != 1)}" * bool(unit)


class Curve:
    """The bundled cards say what is usual, so that a designer's neither blame nor excuse others."""

    def __init__(self, checked: Checked) -> None:
        self._cards = [card for card in checked.library.cards if card.copies]
        self._bundled = {
            s.id
            for s, origin in checked.origins.items()
            if origin.bundle.is_bundled and s.part == "set"
        }
        self._readings: dict[str, list[tuple[Card, Reading]]] = {}
        self._judged: dict[tuple[str, Reading, str, str], Oddity | None] = {}

    def oddities(self, card: Card) -> Iterator[Oddity]:
        # An ability may make up for a small number, where a monster's is mostly a threat.
        is_plain = card.role == Role.MONSTER or not card.abilities
        for gauge in GAUGES if card.copies else ():
            if (reading := gauge.read(card)) and reading.is_judged:
                if (case := (gauge.id, reading, card.kind, card.set)) not in self._judged:
                    self._judged[case] = self._oddity(gauge, card, reading)
                found = self._judged[case]
                if found and (found.value > found.high or (is_plain and gauge.has_floor)):
                    yield found

    def _oddity(self, gauge: Gauge, card: Card, reading: Reading) -> Oddity | None:
        near, value = self._neighbours(gauge, card, reading), round(reading.value)
        if len(near) < FEWEST_NEIGHBOURS:
            return None
        low, high = _usual_range([size for _, size in near], gauge.gap)
        if low - max(gauge.gap, low / 2) < value < high + max(gauge.gap, high / 2) + gauge.leeway:
            return None
        like, advised = next(each for each in near if low <= each[1] <= high)
        return Oddity(gauge, value, low, high, like, advised)

    def _neighbours(self, gauge: Gauge, card: Card, own: Reading) -> list[tuple[Card, int]]:
        """Each with its number, from the nearest."""
        if gauge.id not in self._readings:
            read = ((other, gauge.read(other)) for other in self._cards)
            self._readings[gauge.id] = [(other, reading) for other, reading in read if reading]
        family = sorted(
            (
                (math.dist(own.features, reading.features), other, round(reading.value))
                for other, reading in self._readings[gauge.id]
                if reading.family == own.family and other.key != card.key
            ),
            key=lambda each: (each[0], each[1].kind != card.kind, abs(each[2] - own.value)),
        )
        base = [each for each in family if each[1].set in self._bundled]
        if card.set in self._bundled or len(base) >= FEWEST_NEIGHBOURS:
            family = base
        reach = max((distance for distance, _, _ in family[:NEIGHBOURS]), default=0)
        return [(other, size) for distance, other, size in family if distance <= reach]


def _usual_range(sizes: list[int], gap: int) -> tuple[int, int]:
    """Without those that are odd themselves, so that two broken cards do not excuse each other."""
    middle = median_high(sizes)
    usual = [size for size in sizes if abs(size - middle) < max(gap, middle)]
    return min(usual), max(usual)
