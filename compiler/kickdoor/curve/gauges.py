"""The numbers that have a usual size, and for each what makes two cards alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from kickdoor.curve import amounts
from kickdoor.model.cards import Card, Role

_FOES = (Role.MONSTER, Role.ENHANCER)
_DEADLY = 10  # a monster this strong may kill, whatever its neighbours do
_GOLD_A_POINT = 300  # of bonus, roughly


class Reading(NamedTuple):
    value: float
    family: object = None  # only cards of one family are compared
    features: tuple[float, ...] = ()  # the nearer these are, the more alike are two cards
    is_judged: bool = True  # or else the card only shows what is usual


@dataclass(frozen=True)
class Gauge:
    id: str
    read: Callable[[Card], Reading | None]
    saying: str  # what a card does, around its amount
    unit: str  # empty for a bonus, which has a sign
    gap: int = 2  # the least distance from the usual that is far
    leeway: int = 0  # beyond that, for what a card gives only now and then
    helps: bool = True  # whether more of it is better for whoever draws the card
    has_floor: bool = False  # whether too little of it is a fault too
    advice: str = ""  # where a smaller number is not the cure


def _bonus(card: Card) -> Reading | None:
    value = amounts.bonus(card)
    if card.role in (*_FOES, Role.CURSE) or card.is_tile or not value:
        return None
    numbers = card.numbers
    features = bool(card.slot), numbers.get("hands", 0), bool(card.only), "big" in card.tags
    return Reading(value, card.stays, (*features, numbers.get("gold", 0) / _GOLD_A_POINT))


def _best_bonus(card: Card) -> Reading | None:
    if not card.stays or card.role == Role.CURSE:
        return None
    extra = amounts.extra(card)
    return Reading(value, is_judged=bool(extra)) if (value := amounts.bonus(card) + extra) else None


def _perk(card: Card) -> Reading | None:
    return Reading(size) if (size := amounts.perk(card)) else None


def _level(card: Card) -> Reading | None:
    return Reading(amounts.might(card)) if card.role == Role.MONSTER else None


def _gold(card: Card) -> Reading | None:
    if "gold" not in card.numbers:
        return None
    return Reading(card.numbers["gold"], card.stays, (amounts.bonus(card),))


def _reward(stat: str, usual: int) -> Callable[[Card], Reading | None]:
    def read(card: Card) -> Reading | None:
        if card.role not in _FOES:
            return None
        return Reading(amounts.printed(card, stat, usual), card.role, (amounts.might(card),))

    return read


def _best_reward(stat: str, usual: int) -> Callable[[Card], Reading | None]:
    def read(card: Card) -> Reading | None:
        if (plain := _reward(stat, usual)(card)) is None:
            return None
        more = amounts.sometimes(card, stat)
        return plain._replace(value=plain.value + more, is_judged=bool(more))

    return read


def _enhancement(card: Card) -> Reading | None:
    is_enhancer = card.role == Role.ENHANCER
    return Reading(abs(size)) if is_enhancer and (size := amounts.might(card)) else None


def _bad_stuff(card: Card) -> Reading | None:
    if card.role not in (Role.MONSTER, Role.HAZARD):
        return None
    harm, might = amounts.harm(card), amounts.might(card)
    return Reading(harm, card.role, (might,), is_judged=might < _DEADLY or harm > amounts.DEATH)


def _curse(card: Card) -> Reading | None:
    return Reading(size) if card.role == Role.CURSE and (size := amounts.harm(card)) else None


def _blow(card: Card) -> Reading | None:
    """Few other cards do harm, so curses show what is usual."""
    if card.role == Role.CURSE:
        return Reading(amounts.harm(card), is_judged=False)
    return Reading(size) if card.role not in _FOES and (size := amounts.blow(card)) else None


def _levels(card: Card) -> Reading | None:
    return Reading(size) if (size := amounts.levels(card)) else None


def _income(card: Card) -> Reading | None:
    is_kept = card.stays and card.role != Role.CURSE
    return Reading(amounts.income(card)) if is_kept else None


def _gain(*verbs: str) -> Callable[[Card], Reading | None]:
    return lambda card: Reading(size) if (size := amounts.at_once(card, *verbs)) else None


GAUGES = (
    Gauge("bonus", _bonus, "It gives {}", "", gap=3, has_floor=True),
    Gauge("best_bonus", _best_bonus, "At best it gives {}", "", gap=3, leeway=4),
    Gauge("perk", _perk, "It changes a roll or a limit by {}", "", gap=3),
    Gauge("level", _level, "It fights with the strength of {}", "level", gap=15, helps=False),
    Gauge("gold", _gold, "It is worth {}", "Gold Piece", gap=1000),
    Gauge("treasures", _reward("treasures", 0), "It gives {}", "Treasure", has_floor=True),
    Gauge("kill_levels", _reward("kill_levels", 1), "Its kill gives {}", "level"),
    Gauge(
        "best_treasures", _best_reward("treasures", 0), "At best it gives {}", "Treasure", leeway=1
    ),
    Gauge("best_levels", _best_reward("kill_levels", 1), "At best it gives {}", "level", leeway=1),
    Gauge("enhancement", _enhancement, "It changes a monster by {}", "level", gap=10),
    Gauge("bad_stuff", _bad_stuff, "Its Bad Stuff is as bad as losing {}", "level", helps=False),
    Gauge("curse", _curse, "It is as bad as losing {}", "level", helps=False),
    Gauge("blow", _blow, "For another player it is as bad as losing {}", "level"),
    Gauge("coins", _gain("gain_gold"), "It gives {} at once", "Gold Piece", gap=1000),
    Gauge("levels", _levels, "It is as good as gaining {}", "level"),
    Gauge("cards", _gain("draw", "draw_faceup"), "It draws {} at once", "card"),
    Gauge(
        "income",
        _income,
        "It brings the worth of {} again and again",
        "card",
        advice="Give that a higher cost, or a condition.",
    ),
)
