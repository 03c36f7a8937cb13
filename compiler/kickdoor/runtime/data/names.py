"""The closed sets of names that the rules tell apart."""

from enum import StrEnum, auto
from functools import lru_cache
from typing import Final, NamedTuple


class Zone(StrEnum):
    GONE = auto()
    DECK = auto()
    DISCARDS = auto()
    HAND = auto()
    TABLE = auto()
    CORPSE = auto()
    COMBAT = auto()
    LIMBO = auto()  # being drawn or resolved
    AMBUSH = auto()  # a monster about to fight its `owner`
    MIDDLE = auto()
    MAP = auto()
    RULES = auto()


class Role(StrEnum):
    """How the game handles a card."""

    MONSTER = auto()
    ENHANCER = auto()
    CURSE = auto()
    TRAIT = auto()
    ITEM = auto()
    ONESHOT = auto()
    ACTION = auto()
    SPACE = auto()
    ROOM = auto()
    LINK = auto()
    HAZARD = auto()
    RULE = auto()


class Action(StrEnum):
    """What an option does."""

    PASS = auto()
    PLAY = auto()
    USE = auto()
    HACK = auto()
    CARRY = auto()
    EQUIP = auto()
    UNEQUIP = auto()
    DISCARD = auto()
    SELL = auto()
    OFFER = auto()
    ASK = auto()
    WITHDRAW = auto()
    KICK = auto()
    LOOT = auto()
    TROUBLE = auto()
    END = auto()
    GO = auto()
    JUMP = auto()
    SEARCH = auto()
    PICK_UP = auto()
    DROP = auto()
    FIGHT = auto()
    LURE = auto()
    YES = auto()
    NO = auto()
    DONE = auto()
    BACK = auto()
    PICK = auto()
    BLIND = auto()
    NUMBER = auto()
    BRANCH = auto()
    SEX = auto()
    COLOUR = auto()
    NEW_ROOM = auto()


class Ask(StrEnum):
    """The kinds of decision."""

    SETUP = auto()
    TURN = auto()
    ASIDE = auto()
    COMBAT = auto()
    ANSWER = auto()
    PICK = auto()
    CONFIRM = auto()
    BRANCH = auto()
    NUMBER = auto()


# Zones and roles are compared all the time, and in Python 3.11 `Zone.HAND` is slow to look up.
GONE: Final = Zone.GONE
DECK: Final = Zone.DECK
DISCARDS: Final = Zone.DISCARDS
HAND: Final = Zone.HAND
TABLE: Final = Zone.TABLE
CORPSE: Final = Zone.CORPSE
COMBAT: Final = Zone.COMBAT
LIMBO: Final = Zone.LIMBO
AMBUSH: Final = Zone.AMBUSH
MIDDLE: Final = Zone.MIDDLE
MAP: Final = Zone.MAP
RULES: Final = Zone.RULES

MONSTER: Final = Role.MONSTER
ENHANCER: Final = Role.ENHANCER
CURSE: Final = Role.CURSE
TRAIT: Final = Role.TRAIT
ITEM: Final = Role.ITEM
ONESHOT: Final = Role.ONESHOT
ACTION: Final = Role.ACTION
SPACE: Final = Role.SPACE
ROOM: Final = Role.ROOM
LINK: Final = Role.LINK
HAZARD: Final = Role.HAZARD
RULE: Final = Role.RULE
TILES: Final = (ROOM, LINK)


class Ending(NamedTuple):
    """When a lasting modifier ends: with a period, or else at an event."""

    period: str = ""
    event: str = ""  # or the start of a period, as in `next turn`
    is_anyones: bool = False  # the event need not be its player's
    further: int = 0  # how many more of its player's periods it holds for

    def __str__(self) -> str:
        if self.further:
            return f"{self.further + 1} {self.period}"
        return self.period or f"until {'any ' * self.is_anyones}{self.event}"


@lru_cache
def ending(written: str) -> Ending:
    """As a card or a save has it: `next 2 turn`, `turn`, `until any kill` or `until next turn`."""
    *before, last = written.split()
    if "until" in before:
        return Ending("", "next " * ("next" in before) + last, "any" in before)
    return Ending(last, further=sum(int(word) - 1 for word in before if word.isdecimal()))
