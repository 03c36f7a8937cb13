"""A claim: so much of a thing, gained or lost, on these conditions, in this part of a card."""

from dataclasses import dataclass, field
from typing import NamedTuple

ALL, ROLLED = "all", "rolled"
MAIN, BAD_STUFF, ANYWHERE = "main", "bad stuff", "anywhere"

# Things that are changed by a signed number, and not counted out.
STATS = ("strength", "escape", "rolls", "dice", "search", "backpack")
# A text that leaves out one of these qualities, or adds it, means other cards.
NARROWING = ("big", "small", "unequipped")
PERIODS = ("combat", "turn", "game")
# Things that have no amount: they are so, or they are not.
FLAGS = {
    "die": "you die",
    "free_escape": "you get away without a roll",
    "no_escape": "you cannot run away",
    "escapes": "you escape",
    "no_sale": "you cannot sell",
    "no_count": "something does not count",
    "kept": "you keep it when you die",
    "no_help": "nobody can help",
    "ties": "you win ties",
    "cancel": "it cancels something",
    "sex": "you change sex",
    "reroll": "you roll again",
    "unlimited": "there is no limit",
    "win": "you win the game",
}


class Guard(NamedTuple):
    """One condition: `trait elf`, `has footgear`, `level 3` (or lower), `roll (1, 2)`, `alone`…"""

    sort: str
    value: str | int | tuple[int, int] = ""
    holds: bool = True

    def negated(self) -> "Guard":
        return self._replace(holds=not self.holds)

    def __str__(self) -> str:
        sort, value, holds = self
        if isinstance(value, tuple):
            return f"on a roll of {' to '.join(map(str, dict.fromkeys(value)))}"
        if isinstance(value, int):
            return f"at level {value} or lower" if holds else f"at level {value + 1} or higher"
        wording = {
            "trait": (f"for {value}", f"except for {value}"),
            "has": (f"with {value}", f"without {value or 'it'}"),
            "alone": ("when alone", "when not alone"),
            "extreme": ("for the highest", "for the lowest"),
            "left": ("to the left", "to the right"),
            "beside": ("for a neighbour", "except for a neighbour"),
            "by": (f"by {value}", ""),
            "each": ("for each player", ""),
            "other": ("for the others", "for you"),
            "else": ("otherwise", "otherwise"),
            "helper": ("for a helper", "except for a helper"),
        }
        return wording.get(sort, (f"{sort} {value}", f"not {sort} {value}"))[not holds]


@dataclass
class Claim:
    things: tuple[str, ...]  # what it is about; a text may leave several readings open
    amount: int | str | None = None  # a number, ALL or ROLLED; None if it is not said
    sign: int = 0  # 1 for a gain, -1 for a loss, 0 if it is not said
    qualities: frozenset[str] = frozenset()
    guards: frozenset[Guard] = frozenset()
    section: str = MAIN

    def __str__(self) -> str:
        conditions = sorted(str(guard) for guard in self.guards if guard.sort != "if")
        return " ".join([self.core(), *conditions])

    def core(self, third_person: bool = False) -> str:
        thing, amount, s = self.things[0], self.amount, "s" * third_person
        sign = "-" if self.sign < 0 else "+" * self.sign
        if thing in FLAGS:
            return ("says " if third_person else "") + FLAGS[thing]
        if thing == "only":
            return "can be used" if third_person else "it can be used"
        if thing in STATS:
            figure = f"{sign}{amount or 'something'}"
            stat = {"strength": "", "escape": " to run away"}.get(thing, f" to {thing}")
            return f"{'gives ' * third_person}{figure}{stat}"
        if thing == "times":
            return "allows it " * third_person + ("once" if amount == 1 else f"{amount} times")
        wording = {
            "gold": f"{amount} gold",
            "set_level": f"go to level {amount or 'of another player'}",
            "hand_limit": f"a hand limit of {sign}{amount}",
            "number": f"the number {amount}",
            "mention": "something",
        }
        if thing in wording:
            return "has " * third_person + wording[thing]
        verb = {1: f"gain{s} ", -1: f"lose{s} ", 0: "moves " * third_person}[self.sign]
        count = "" if amount is None else "a die's worth of " if amount == ROLLED else f"{amount} "
        count = "" if amount == ALL and thing not in _COUNTED else count
        words = "".join(f"{quality} " for quality in sorted(self.qualities - {"hand"}))
        ending = "es" if thing.endswith("s") else "s"
        plural = ending * (amount not in (1, None) and thing in _COUNTED)
        return f"{verb}{count}{words}{thing}{plural}{' in hand' * ('hand' in self.qualities)}"


_COUNTED = ("level", "item", "card", "treasure", "door", "race", "class", "curse", "hand")


@dataclass
class Said(Claim):
    """A claim of the text. Only a firm one is held against the card: a joke can make the others."""

    start: int = 0
    end: int = 0
    firm: bool = False
    # Conditions that are mentioned but not plainly tied to it: in its sentence, and in its section.
    close: frozenset[Guard] = frozenset()
    nearby: frozenset[Guard] = frozenset()


@dataclass
class Done(Claim):
    """A claim of the model. The text may make any of them, and must make the required ones."""

    required: bool = True
    also: list[Claim] = field(default_factory=list)  # other ways to say the same
    branch: tuple[int, int] | None = None  # which `either`, and which of its branches
    block: int = 0  # claims of one block happen together
    conditional: bool = False
