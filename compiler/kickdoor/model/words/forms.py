"""What there is to know of a verb. The verbs themselves are in `verbs.py`."""

from dataclasses import KW_ONLY, dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from kickdoor.model.words.game import Structure


class Takes(StrEnum):
    """What a verb takes in one place, spelt as the reference shows it."""

    LEVELS = "N levels"
    WINNING_LEVELS = "N winning levels"
    GOLD = "N gold"
    HEALTH = "N health"
    MOVE = "N move"
    DRAW = "N DECK"
    FACEUP_DRAW = "N faceup DECK"
    COUNTERS = "N COUNTERS"
    NUMBER = "N"
    DICE = "DICE"
    THINGS = "THINGS"
    CARDS = "CARDS"
    CARD = "CARD"
    MONSTERS = "MONSTERS"
    ROOM = "ROOM"
    ID = "ID"
    PLAYER = "PLAYER"
    PLAYERS = "PLAYERS"
    HAND = "hand"
    DECK = "deck"
    BOTTOM = "bottom"
    AGAIN = "again"
    TURN = "turn"
    HELPER = "helper"
    LEVEL = "level"
    SEX = "sex"
    THIS_COMBAT = "this combat"

    @property
    def is_literal(self) -> bool:
        """Whether it is written just so, and stands for no value."""
        return self.islower()


class Need(Enum):
    """What must be so for a verb to do anything."""

    COMBAT = auto()
    UNBEATEN_MONSTER = auto()  # and so a combat
    ROW = auto()  # of spaces, in the edition
    LIFE = auto()  # of whoever does it
    LIFE_AT_A_TABLE = auto()  # the dungeon's dead may do it


class Cost(Enum):
    """How a verb is tested as part of a cost. Its selectors must find enough in any case."""

    FREE = auto()  # it uses nothing up
    USES_CARDS = auto()  # no other line of the cost can have the same cards
    TAKES_CARDS = auto()  # likewise, and it passes over cards that cannot be lost
    AMOUNT = auto()  # its lines are added up, and the runtime's `can_<key>` is asked once
    IF_POSSIBLE = auto()  # `can_<key>` is asked for each line
    OWN_PRICE = auto()  # likewise, and it uses up the cards of `<key>_price`, even in an effect

    @property
    def spends_cards(self) -> bool:
        return self in (Cost.USES_CARDS, Cost.TAKES_CARDS)

    @property
    def can_be_refused(self) -> bool:
        return self in (Cost.IF_POSSIBLE, Cost.OWN_PRICE)


class Tactic(Enum):
    """What a bot keeps a verb for, where its `worth` does not say it all."""

    REMOVAL = auto()  # gets rid of a monster
    REINFORCEMENT = auto()  # adds to a side of a combat
    RESCUE = auto()  # averts the event at hand
    ADJUSTMENT = auto()  # changes the amount of the event at hand, which may be good or bad
    ERRAND = auto()  # is worth much or nothing, as the moment has it


class Reading(NamedTuple):
    """A verb as the text check compares it. Printed text does not tell `discard` from `lose`."""

    verb: str
    what: str = ""
    how: str = ""


@dataclass(frozen=True)
class Form:
    """One way to use a verb. Its key names its function in the runtime, and its phrase."""

    key: str
    pattern: str  # the verb and what it takes, with a `|` between them
    meaning: str
    _: KW_ONLY
    only_in: Structure | None
    needs: Need | tuple[str, ...] | None  # or the moments in which it acts; "before" is any
    as_cost: Cost
    must_be_named: bool  # whether all that it does is to give a result for `as`
    repeats: tuple[str, ...]  # the events that it can bring about again and again
    disables: bool  # whether the abilities of the card that it acts on stop working
    shares_verb: bool  # whether two in a row are printed as one: "lose 1 level and 2 Items"
    reads_as: Reading | None  # None if printed text need not mention it
    worth: float  # roughly, in cards, what one of it is worth to whoever does it
    tactic: Tactic | None
    picks_best: bool  # whether a player who picks among their own cards for it wants the best

    @cached_property
    def verb(self) -> str:
        return self.pattern.partition(" |")[0]

    @cached_property
    def takes(self) -> tuple[tuple[str, Takes], ...]:
        """By preposition, with "" for the object."""
        return tuple(map(_place, self.pattern.split(" | ")[1:]))

    @property
    def spelling(self) -> str:
        return self.pattern.replace(" |", "")

    @property
    def in_combat(self) -> bool:
        return self.needs in (Need.COMBAT, Need.UNBEATEN_MONSTER)

    @property
    def during(self) -> tuple[str, ...]:
        return self.needs if isinstance(self.needs, tuple) else ()


def _place(part: str) -> tuple[str, Takes]:
    preposition, _, rest = part.partition(" ")
    return (preposition, Takes(rest)) if preposition in ("from", "to", "for") else ("", Takes(part))
