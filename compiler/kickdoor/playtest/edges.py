"""A card's edge: what it does to its drawer's chance to win, beyond what others of its kind do."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kickdoor.model.cards import Card
from kickdoor.playtest.draws import FOLDS, OUTCOMES, USUAL
from kickdoor.playtest.estimates import FEWEST_DRAWS, Estimate
from kickdoor.playtest.totals import Lot, Sums, Totals
from kickdoor.project.build import Build

Real = NDArray[np.float64]

MARGIN = 0.1  # of a seat's usual chance to win
FINAL_MARGIN = 0.2
_SPREADS = 3  # standard deviations of a family's edges, within which an edge is ordinary
_FEWEST_WINS = 20  # to learn from
_FEWEST_PEERS = 5
_DOUBT = 200  # as if so many more positions had shown that nothing matters
# From the narrowest. A card is judged within the first that holds enough others.
_FAMILIES: tuple[Callable[[Card, Lot], object], ...] = (
    lambda card, lot: (card.kind, lot.is_kicked),
    lambda card, lot: (card.deck, card.role, lot.is_kicked),
    lambda card, lot: card.deck,
)


class Edge(NamedTuple):
    estimate: Estimate
    bar: float  # a smaller edge, either way, is ordinary for its kind
    draws: int


class _Change(NamedTuple):
    """In the drawer's chance, over all the draws of a lot."""

    mean: float
    scatter: float  # the variance of the mean, times the weight
    weight: float
    draws: int


class _Norm:
    """What is usual in a family, by its `models`. Those that are plainly odd have no say."""

    def __init__(self, members: Mapping[Lot, _Change], models: list[Lot], margin: float) -> None:
        self._members = members
        self._scatter = fmean([each.scatter for each in members.values()])
        middle = median(members[lot].mean for lot in models)
        plain = {
            lot: each
            for lot, each in ((lot, members[lot]) for lot in models)
            if abs(each.mean - middle) < 2 * margin + 2 * math.sqrt(self._variance(each))
        }
        self._plain = plain if len(plain) > 1 else members
        noise = fmean([each.scatter / each.weight for each in self._plain.values()])
        variety = float(np.var([each.mean for each in self._plain.values()])) - noise
        self._bar = max(margin, _SPREADS * math.sqrt(max(variety, 0)))

    def _variance(self, change: _Change) -> float:
        """A card's own scatter can be too small by chance, and its family's cannot."""
        return max(change.scatter, self._scatter) / change.weight

    def edge(self, lot: Lot) -> Edge:
        own = self._members[lot]
        peers = [each for other, each in self._plain.items() if other != lot]
        weight = sum(each.weight for each in peers)
        usual = Estimate(
            sum(each.weight * each.mean for each in peers) / weight,
            math.sqrt(sum(each.weight**2 * self._variance(each) for each in peers)) / weight,
        )
        estimate = Estimate(own.mean, math.sqrt(self._variance(own))).less(usual)
        return Edge(estimate, self._bar, own.draws)


def own_sets(build: Build) -> set[str]:
    """The ids of the designer's: those that were named, and of them any that are not bundled."""
    given, origins = build.checked.given, build.checked.origins
    theirs = [each for each in given if not origins[each].bundle.is_bundled]
    return {each.id for each in theirs or given}


def edges(build: Build, totals: Totals, seats: int, final: bool = False) -> dict[Lot, Edge]:
    """A `final` edge goes by who won. It is far less sharp, but sees a card that pays late."""
    if totals.wins.total() < _FEWEST_WINS:
        return {}
    margin = (
        (FINAL_MARGIN if final else MARGIN)
        * totals.wins.total()
        / (totals.games - totals.failed)
        / seats
    )
    cards, own = build.models, own_sets(build)
    changes, found = _changes(totals.sums, final), dict[Lot, Edge]()
    for family_of in _FAMILIES:
        families: defaultdict[object, dict[Lot, _Change]] = defaultdict(dict)
        for lot, change in changes.items():
            families[family_of(cards[lot.key], lot)][lot] = change
        fewest = 1 if family_of is _FAMILIES[-1] else _FEWEST_PEERS
        for members in (each for each in families.values() if len(each) > fewest):
            base = [lot for lot in members if cards[lot.key].set not in own]
            norm = _Norm(members, base if len(base) > _FEWEST_PEERS else list(members), margin)
            found |= {lot: norm.edge(lot) for lot in members if lot not in found}
    return found


def _changes(sums: Sums, final: bool) -> dict[Lot, _Change]:
    lots = sorted({lot for _, lot in sums if isinstance(lot, Lot)})
    scores, found = _scores(sums, final) if lots else np.empty(0), {}
    for lot in lots:
        rows = _by_fold(sums, lot)
        draws, weights = rows[:, 0], rows[:, 1]
        folds = np.count_nonzero(draws)
        if draws.sum() >= FEWEST_DRAWS and folds > 1:
            scored, weight = (rows[:, 2:] * scores).sum(axis=1), weights.sum()
            mean = scored.sum() / weight
            # The draws of one game hang together, and so the unit is a fold of whole games.
            scatter = np.square(scored - mean * weights).sum() * folds / (folds - 1) / weight
            found[lot] = _Change(float(mean), float(scatter), float(weight), int(draws.sum()))
    return found


def _scores(sums: Sums, final: bool) -> Real:
    """For each fold, from the other folds alone: what each feature adds to a draw's score.

    The score is the drawer's chance some rounds on, or their win, less what was expected.
    """
    outcomes, usual = (_by_fold(sums, name) for name in (OUTCOMES, USUAL))
    outcomes, usual = outcomes.sum(axis=0) - outcomes, usual.sum(axis=0) - usual
    chance = _fit(outcomes[:, :-1, :-1], outcomes[:, :-1, -1:])
    chance = np.concatenate((chance, np.ones((FOLDS, 1, 1))), axis=1)  # a winner's is 1
    chance = np.concatenate((chance * (not final), np.full((FOLDS, 1, 1), final)), axis=1)
    before = usual.shape[1]
    expected = _fit(usual[:, :, :before], usual[:, :, before:] @ chance)
    return np.concatenate((-expected, chance), axis=1)[:, :, 0]


def _fit(products: Real, targets: Real) -> Real:
    """Ridge regression from its sums. The first feature is the constant, and goes free."""
    squares = products.diagonal(axis1=1, axis2=2)
    ridge = _DOUBT * squares / np.maximum(squares[:, :1], 1)
    ridge[:, 0] = 0
    steadied = products + (ridge + 1)[:, :, None] * np.eye(ridge.shape[1])
    return np.linalg.solve(steadied, targets).astype(np.float64)


def _by_fold(sums: Sums, name: Lot | str) -> Real:
    found = [sums.get((fold, name)) for fold in range(FOLDS)]
    none = np.zeros_like(next(each for each in found if each is not None))
    return np.array([none if each is None else each for each in found], np.float64)
