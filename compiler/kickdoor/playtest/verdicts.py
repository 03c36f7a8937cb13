"""What a card's edge amounts to, and how many games it would take to be sure."""

import math
from enum import StrEnum

from kickdoor.playtest.edges import Edge
from kickdoor.playtest.estimates import Json

_LONGEST = 10  # times this run: an edge that needs more is too near the bar to matter


class Verdict(StrEnum):
    HELPS = "helps"
    HARMS = "harms"
    MAY_HELP = "may_help"
    MAY_HARM = "may_harm"
    ORDINARY = "ordinary"
    UNKNOWN = "unknown"


_ALARM = {Verdict.HELPS: 2, Verdict.HARMS: 2, Verdict.MAY_HELP: 1, Verdict.MAY_HARM: 1}


def judged(edge: Edge, final: Edge, tests: int, games: int) -> Json:
    """The final edge decides only where it is the surer that something is amiss."""
    (verdict, needed), late = _verdict(edge, tests, games), _verdict(final, tests, games)
    pays_late = _ALARM.get(late[0], 0) > _ALARM.get(verdict, 0)
    verdict, needed = late if pays_late else (verdict, needed)
    return {
        **edge.estimate.as_json(tests),
        "bar": round(edge.bar, 4),
        "draws": edge.draws,
        "final": {**final.estimate.as_json(tests), "bar": round(final.bar, 4)},
        "pays_late": pays_late,
        "verdict": verdict.value,
        "games_needed": needed,
    }


def _verdict(edge: Edge, tests: int, games: int) -> tuple[Verdict, int | None]:
    value, reach = edge.estimate.value, edge.estimate.reach(tests)
    excess = abs(value) - edge.bar
    if excess > reach:
        return Verdict.HELPS if value > 0 else Verdict.HARMS, None
    if excess > 0 and abs(value) > reach:
        needed = _round(games * min(2 * (reach / excess) ** 2, _LONGEST))
        return Verdict.MAY_HELP if value > 0 else Verdict.MAY_HARM, needed
    if reach <= edge.bar:
        return Verdict.ORDINARY, None
    return Verdict.UNKNOWN, _round(games * 1.2 * (reach / edge.bar) ** 2)


def _round(games: float) -> int:
    """Up to a number that one would type: 300, or 2,000."""
    step = int(10 ** math.floor(math.log10(max(games, 1))))
    return math.ceil(games / step) * step
