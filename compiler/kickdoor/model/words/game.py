"""The parts of the game to which a word can be tied, and the numbers that an edition gives."""

from enum import Enum, StrEnum, auto

from kickdoor.model.nodes import node


class Structure(StrEnum):
    """How a turn goes. A word that is `only_in` one is an error in the other."""

    TABLE = "table"
    DUNGEON = "dungeon"


TABLE, DUNGEON = Structure.TABLE, Structure.DUNGEON


class Phase(Enum):
    """The stretch of play in which an event happens, or a stat or a permission is read."""

    ANY = auto()
    PEACE = auto()  # while no monster is in play
    CHARITY = auto()  # as a turn ends
    FIGHT = auto()  # while a combat is undecided
    FLIGHT = auto()  # once it is lost
    KILL = auto()  # once it is won, as the levels are given
    TREASURE = auto()  # and then the treasure

    @property
    def is_in_combat(self) -> bool:
        return self in (Phase.FIGHT, Phase.FLIGHT, Phase.KILL, Phase.TREASURE)

    @property
    def is_outside_combat(self) -> bool:
        return self in (Phase.PEACE, Phase.CHARITY)


@node
class EditionNumber:
    """A number that an edition must give. If a stat has its name, it is that stat's base."""

    least: int
    only_in: Structure | None


EDITION_NUMBERS = {
    "min_players": EditionNumber(least=1, only_in=None),
    "max_players": EditionNumber(least=1, only_in=None),
    "starting_hand": EditionNumber(least=0, only_in=None),
    "hand_limit": EditionNumber(least=0, only_in=None),
    "hand_slots": EditionNumber(least=0, only_in=None),
    "winning_level": EditionNumber(least=2, only_in=None),
    "escape_target": EditionNumber(least=0, only_in=None),
    "level_price": EditionNumber(least=1, only_in=None),
    "starting_gold": EditionNumber(least=0, only_in=DUNGEON),
    "max_health": EditionNumber(least=1, only_in=DUNGEON),
    "move": EditionNumber(least=0, only_in=DUNGEON),
    "dice": EditionNumber(least=0, only_in=DUNGEON),
    "backpack": EditionNumber(least=0, only_in=DUNGEON),
    "deal_cost": EditionNumber(least=0, only_in=DUNGEON),
    "bases": EditionNumber(least=0, only_in=DUNGEON),
}

DIRECTIONS = ("north", "east", "south", "west")
