"""Turns one game into the sums from which `edges` works out what each card does for its drawer.

They are whole numbers, so they add up to the same in any order. They are kept by fold, a share of
the games, so that each fold can be scored by a fit to the others.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kickdoor.playtest.positions import Position
from kickdoor.playtest.totals import Lot, Sums
from kickdoor.runtime.data.names import CURSE
from kickdoor.runtime.data.state import State

Whole = NDArray[np.int64]

FOLDS = 50
ROUNDS = 2  # after a draw, at which its drawer's chance is taken
# Of each fold, beside its lots: the products that the two fits need.
OUTCOMES, USUAL = "outcomes", "usual"

_DRAWS = frozenset(("draw", "kick", "spawn", "trap", "exploration"))
_FAR = 10  # levels from winning, beyond which one stage of a game is like another
_HEAVIEST = 5


class _Draw(NamedTuple):
    lot: Lot
    seat: int
    before: int  # the last position before it
    levels: tuple[int, ...]  # as they were at the draw
    circumstances: list[int]


def sums(state: State, positions: Sequence[Position], seed: int) -> Sums:
    """For a lot: its draws, their weight, and by weight the features before, after, and a win."""
    fold, seats = seed % FOLDS, len(state.players)
    standings = np.array([each.standings for each in positions], np.int64)
    features = _features(standings)
    # One more position is the end, and one more feature says who has won there.
    outlooks = np.zeros((len(positions) + 1, seats, features.shape[2] + 1), np.int64)
    outlooks[:-1, :, :-1] = features
    outlooks[-1, :, -1] = [player in state.winners for player in state.players]
    rows = (outlooks[1:-1] + outlooks[-1]).reshape(-1, outlooks.shape[2])
    found: Sums = {(fold, OUTCOMES): rows.T @ rows}
    if not (draws := list(_draws(state, positions))):
        return found

    lots, drawers, starts, levels, circumstances = zip(*draws, strict=True)
    turns, at = [each.turn for each in positions], list(starts)
    ends = [bisect_left(turns, max(turns[start], 1) + ROUNDS * seats) for start in starts]
    # Treasure is drawn after a kill, whose levels are none of its doing.
    gained = np.array(levels, object) - np.array([each.levels for each in positions], object)[at]
    then = standings[at]
    then[:, :, 0] -= gained.clip(-_FAR, _FAR).astype(np.int64)
    to_go = _leaders_way(then)
    before = np.hstack((_features(then)[range(len(draws)), drawers], to_go, circumstances))
    both = np.hstack((before, outlooks[ends, drawers], outlooks[-1, drawers, -1:]))
    # Near the end, a chance swings wildly whatever is drawn, so such a draw says less.
    weights = to_go.clip(1, _HEAVIEST)
    found[fold, USUAL] = (weights * before).T @ both
    weighted = np.hstack((np.ones_like(weights), weights, weights * both))
    for lot, row in zip(lots, weighted, strict=True):
        found[fold, lot] = row + found.get((fold, lot), 0)
    return found


def _leaders_way(standings: Whole) -> Whole:
    to_go: Whole = standings[:, :, 0].min(axis=1, keepdims=True).clip(0, _FAR)
    return to_go


def _features(standings: Whole) -> Whole:
    """For each player: 1, their lead in each number, and that again by the stage of the game."""
    leads = standings * standings.shape[1] - standings.sum(axis=1, keepdims=True)
    staged = leads * _leaders_way(standings)[:, :, None]
    return np.concatenate((np.ones_like(leads[:, :, :1]), leads, staged), axis=2)


def _draws(state: State, positions: Sequence[Position]) -> Iterator[_Draw]:
    """Those that chance alone decides: a card's first, before its deck is reshuffled."""
    marks, levels = [each.logged for each in positions], list(positions[0].levels)
    reshuffled, seen, active = set[str](), set[int](), None
    for number, record in enumerate(state.log):
        kind, player = record.kind, record.player
        if kind == "reshuffle":
            reshuffled.add(record.word)
        elif kind == "turn":
            active = player
        elif kind in ("level_gain", "level_loss") and player:
            levels[player.seat] = record.amount
        elif kind in _DRAWS and player:
            before = bisect_right(marks, number) - 1
            for card in record.cards:
                face = card.face
                if face.deck in reshuffled or card.uid in seen:
                    continue
                seen.add(card.uid)
                manner = [1, int(player is active), int(kind != "draw"), len(record.cards)]
                circumstances = [
                    each * (deck == face.deck and active is not None)
                    for deck in state.decks
                    for each in manner
                ]
                lot = Lot(face.key, kind == "kick" and face.role is CURSE)
                yield _Draw(lot, player.seat, before, tuple(levels), circumstances)
