"""What the vocabulary knows of each sort of word."""

from enum import StrEnum

from kickdoor.model.effects import Type
from kickdoor.model.nodes import node


class Takes(StrEnum):
    """What a verb takes in one place, spelt as the reference shows it."""

    LEVELS = "N levels"
    WINNING_LEVELS = "N winning levels"
    GOLD = "N gold"
    HEALTH = "N health"
    MOVE = "N move"
    DRAW = "N DECK"
    FACEUP_DRAW = "N faceup DECK"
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
    LEVEL = "level"
    SEX = "sex"
    THIS_COMBAT = "this combat"


@node
class Form:
    """One way to use a verb. Its key names its function in the runtime, and its phrase."""

    key: str
    verb: str
    takes: tuple[tuple[str, Takes], ...]  # by preposition; "" for the object
    meaning: str
    worth: float = 0  # roughly, in cards, what one of it is worth to whoever does it
    in_combat: bool = False
    during: tuple[str, ...] = ()  # the moments in which it has a meaning; "before" is any

    @property
    def spelling(self) -> str:
        return " ".join(filter(None, (self.verb, *(word for pair in self.takes for word in pair))))


def form(
    key: str,
    spelling: str,
    meaning: str,
    worth: float = 0,
    in_combat: bool = False,
    during: tuple[str, ...] = (),
) -> Form:
    verb, *parts = (part.strip() for part in spelling.split("|"))
    takes = []
    for part in parts:
        preposition, _, rest = part.partition(" ")
        named = preposition in ("from", "to", "for")
        takes.append((preposition, Takes(rest)) if named else ("", Takes(part)))
    return Form(key, verb, tuple(takes), meaning, worth, in_combat, during)


@node
class StatWord:
    owners: tuple[Type, ...]
    meaning: str
    more_is_better: bool = True  # for its owner; a monster's gain is the players' loss
    by_source: bool = False  # whether `of` a card gives that card's part of its holder's
    is_counter: bool = False  # whether it is changed by verbs, and never by a modifier


@node
class PermissionWord:
    owner: Type
    usual: bool
    meaning: str
    covers: bool = False  # whether the cards that it is about can follow it
    helps: bool = True  # whether a player likes it to be so
    also: tuple[Type, ...] = ()  # other owners


@node
class EventWord:
    meaning: str
    subject: Type | None = None
    amount: bool = False
    timings: tuple[str, ...] = ("before", "after")
    answered: bool = False  # whether players get a chance to respond, so that `when` can name it
    cancels: bool = True
    meets_monsters: bool = True  # whether it can happen while a monster is in play


@node
class Described:
    type: Type
    meaning: str
    also: tuple[Type, ...] = ()
