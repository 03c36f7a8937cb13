"""What a card's edge amounts to, and how many games it would take to be sure."""

import math
from enum import StrEnum

from kickdoor.playtest.edges import Edge
from kickdoor.playtest.estimates import Json

_A_HINT = 0.7  # of half the interval, which chance gives to about one card in a hundred
_LONGEST = 10  # times this run: an edge that needs more is too near the bar to matter


class Verdict(StrEnum):
    HELPS = "helps"
    HARMS = "harms"
    MAY_HELP = "may_help"
    MAY_HARM = "may_harm"
    ORDINARY = "ordinary"
    UNKNOWN = "unknown"


def judged(edge: Edge, tests: int, games: int) -> Json:
    value, reach = edge.estimate.value, edge.estimate.reach(tests)
    excess, needed = abs(value) - edge.bar, None
    if excess > reach:
        verdict = Verdict.HELPS if value > 0 else Verdict.HARMS
    elif excess > 0 and abs(value) > _A_HINT * reach:
        verdict = Verdict.MAY_HELP if value > 0 else Verdict.MAY_HARM
        needed = _round(games * min(2 * (reach / excess) ** 2, _LONGEST))
    elif reach <= edge.bar:
        verdict = Verdict.ORDINARY
    else:
        verdict, needed = Verdict.UNKNOWN, _round(games * 1.2 * (reach / edge.bar) ** 2)
    return {
        **edge.estimate.as_json(tests),
        "bar": round(edge.bar, 4),
        "draws": edge.draws,
        "verdict": verdict.value,
        "games_needed": needed,
    }


def _round(games: float) -> int:
    """Up to a number that one would type: 300, or 2,000."""
    step = int(10 ** math.floor(math.log10(max(games, 1))))
    return math.ceil(games / step) * step
