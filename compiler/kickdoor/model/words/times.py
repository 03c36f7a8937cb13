"""The times at which a card can be used, and the periods for which something lasts."""

from dataclasses import KW_ONLY
from enum import IntEnum

from kickdoor.model.nodes import node


class Combat(IntEnum):
    """How near a combat is to a player."""

    NO = 0
    OTHER = 1
    OWN = 2


@node
class TimeWord:
    meaning: str
    _: KW_ONLY
    own_turn: bool  # whether it holds on the player's turn only
    least_combat: Combat


@node
class Period:
    meaning: str
    _: KW_ONLY
    in_combat: bool  # whether it is a combat, or a part of one
    has_next: bool  # whether it can follow `next`


# fmt: off
TIMES = {
    "any time": TimeWord(
        "Whenever players have a chance to act, and before each run from a monster.",
        own_turn=False, least_combat=Combat.NO),
    "your turn": TimeWord("Your turn, with its combats. Also right after you get the card.",
        own_turn=True, least_combat=Combat.NO),
    "any combat": TimeWord("A combat is going on.",
        own_turn=False, least_combat=Combat.OTHER),
    "your combat": TimeWord("You are fighter or helper.",
        own_turn=False, least_combat=Combat.OWN),
}

PERIODS = {
    "turn": Period(
        "`this turn`, `next turn`, `per turn`. For a curse in your turn, it is this one.",
        in_combat=False, has_next=True),
    "combat": Period(
        "`this combat`, `next combat`, `per combat`. Likewise for a curse in your combat.",
        in_combat=True, has_next=True),
    "flight": Period("`this flight`, `per flight`: one player's run from one monster.",
        in_combat=True, has_next=False),
    "roll": Period("`this roll`: one roll to run away.",
        in_combat=True, has_next=False),
    "game": Period("`this game`, `per game`.",
        in_combat=False, has_next=False),
}
# fmt: on
