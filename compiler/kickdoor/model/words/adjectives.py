"""The words that describe players and cards in every edition: nouns, adjectives and manners."""

from dataclasses import KW_ONLY
from enum import Enum, auto

from kickdoor.model.effects import Order, Sort, Term, Type
from kickdoor.model.nodes import node
from kickdoor.model.words.game import DUNGEON, Structure

PLAYER, CARD, MONSTER, SIDE = Type.PLAYER, Type.CARD, Type.MONSTER, Type.SIDE


class Tests(Enum):
    """What the runtime's function of the same name looks at."""

    NOTHING = auto()  # the word always holds, and has no function
    OWN_TABLE = auto()  # the card, and the table that it is on
    STATS = auto()  # its numbers, which the very modifier that asks may be changing
    GAME = auto()
    RELATION = auto()  # how the thing stands to the player who acts, whom the function is given


class Said(Enum):
    """The part that an adjective plays in printed text."""

    QUALITY = auto()
    ARTICLE = auto()  # "any player", "another player"
    PLACE = auto()  # it says where the thing is, so that nothing else need


@node
class NounWord:
    meaning: str
    _: KW_ONLY
    types: tuple[Type, ...]
    tests: Tests


@node
class Adjective:
    meaning: str
    _: KW_ONLY
    types: tuple[Type, ...]
    only_in: Structure | None
    tests: Tests
    said_as: Said
    fits_one: bool  # whether it holds of one player at most
    implies: tuple[str, ...]  # the adjectives that then hold too
    excludes: tuple[str, ...]  # and those that then do not
    as_time: str | None  # the time that means the same as `you are` this


@node
class Manner:
    """A word that stands among the adjectives but changes how the selector works."""

    meaning: str
    _: KW_ONLY
    order: Order | None  # in which it has things picked


# fmt: off
NOUNS = {
    "player": NounWord("A living player.",
        types=(PLAYER,), tests=Tests.NOTHING),
    "card": NounWord("Any card but a curse that lies on a player.",
        types=(CARD,), tests=Tests.OWN_TABLE),
    "trait": NounWord("A card that gives a trait: a race, a class or the like.",
        types=(CARD,), tests=Tests.OWN_TABLE),
    "owner": NounWord("With `of` a card: whoever has it, or played it here.",
        types=(PLAYER,), tests=Tests.NOTHING),
    "side": NounWord("The munchkins or the monsters.",
        types=(SIDE,), tests=Tests.NOTHING),
}

ADJECTIVES = {
    "other": Adjective("Not the player who acts.",
        types=(PLAYER,), only_in=None, tests=Tests.RELATION, said_as=Said.ARTICLE,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "any": Adjective("Whoever it may be: `1 curse of any player`.",
        types=(PLAYER,), only_in=None, tests=Tests.NOTHING, said_as=Said.ARTICLE,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "left": Adjective("The next living player in turn order.",
        types=(PLAYER,), only_in=None, tests=Tests.RELATION, said_as=Said.QUALITY,
        fits_one=True, implies=(), excludes=(), as_time=None),
    "right": Adjective("The previous one.",
        types=(PLAYER,), only_in=None, tests=Tests.RELATION, said_as=Said.QUALITY,
        fits_one=True, implies=(), excludes=(), as_time=None),
    "neighbouring": Adjective("Left or right.",
        types=(PLAYER,), only_in=None, tests=Tests.RELATION, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "active": Adjective("It is their turn.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=True, implies=(), excludes=(), as_time="your turn"),
    "fighter": Adjective("The combat is theirs.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=True, implies=("fighting",), excludes=("helper",), as_time=None),
    "helper": Adjective("Helping the fighter.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=True, implies=("fighting",), excludes=(), as_time=None),
    "fighting": Adjective("Fighter or helper.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time="your combat"),
    "alone": Adjective("The fighter, with no helper.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=("fighter", "fighting"), excludes=("helper",), as_time=None),
    "losing": Adjective("Fighting, on a side that is not winning.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=("fighting",), excludes=(), as_time=None),
    "caught": Adjective("Suffering a monster's Bad Stuff.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "dead": Adjective("Dead, until the next turn starts.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "victorious": Adjective("Has won the game.",
        types=(PLAYER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "equipped": Adjective("An item in use.",
        types=(CARD,), only_in=None, tests=Tests.OWN_TABLE, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=("unequipped", "held"), as_time=None),
    "unequipped": Adjective("An item on the table, not in use.",
        types=(CARD,), only_in=None, tests=Tests.OWN_TABLE, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "handheld": Adjective("An item that needs a hand or more.",
        types=(CARD,), only_in=None, tests=Tests.STATS, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "carried": Adjective("On a player's table.",
        types=(CARD,), only_in=None, tests=Tests.OWN_TABLE, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "held": Adjective("In a player's hand.",
        types=(CARD,), only_in=None, tests=Tests.OWN_TABLE, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "usable": Adjective("An item whose `only` you meet, or a trait that you lack.",
        types=(CARD,), only_in=None, tests=Tests.RELATION, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "faceup": Adjective("Just drawn for all to see.",
        types=(CARD,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "killed": Adjective("Killed in this combat, and not yet discarded.",
        types=(MONSTER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "lone": Adjective("The only monster that this combat has had.",
        types=(MONSTER,), only_in=None, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "decisive": Adjective("An item that would turn your losing combat into a win.",
        types=(CARD,), only_in=None, tests=Tests.RELATION, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "present": Adjective("In your room.",
        types=(PLAYER, CARD), only_in=DUNGEON, tests=Tests.RELATION, said_as=Said.PLACE,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "adjacent": Adjective("In a room that an exit or a portal joins to yours.",
        types=(PLAYER, CARD), only_in=DUNGEON, tests=Tests.RELATION, said_as=Said.PLACE,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "nearby": Adjective("Present or adjacent.",
        types=(PLAYER, CARD), only_in=DUNGEON, tests=Tests.RELATION, said_as=Said.PLACE,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "visible": Adjective("Present, or in line of sight.",
        types=(PLAYER, CARD), only_in=DUNGEON, tests=Tests.RELATION, said_as=Said.PLACE,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "empty": Adjective("A room with no munchkin and no monster.",
        types=(CARD,), only_in=DUNGEON, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "boss": Adjective("The Boss.",
        types=(MONSTER,), only_in=DUNGEON, tests=Tests.GAME, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
    "yours": Adjective("On a base of your colour.",
        types=(MONSTER,), only_in=DUNGEON, tests=Tests.RELATION, said_as=Said.QUALITY,
        fits_one=False, implies=(), excludes=(), as_time=None),
}
# fmt: on

MANNERS = {
    "random": Manner("Picked by chance, not by a player.", order="random"),
    "topmost": Manner("Picked from the top of a pile.", order="topmost"),
    "bottommost": Manner("Picked from the bottom of a pile.", order="bottommost"),
    "pure": Manner(
        "Before a trait: with its drawbacks, as in `if you are pure elf: lose 3 levels`.",
        order=None,
    ),
}


def adjectives_in(*terms: Term) -> list[Adjective]:
    """Those of the language itself. A set's own class `fighter` is not one."""
    return [ADJECTIVES[term.id] for term in terms if term.sort == Sort.ADJECTIVE]


def tested_by(term: Term) -> Tests | None:
    """None for a word that an edition or a set declares."""
    if term.sort == Sort.NOUN:
        return NOUNS[term.id].tests
    return ADJECTIVES[term.id].tests if term.sort == Sort.ADJECTIVE else None
