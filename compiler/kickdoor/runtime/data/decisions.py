"""What the game asks of its players."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import Action, Ask
from kickdoor.runtime.data.state import Card, Event, Offer, Player, Thing

Result = TypeVar("Result")
# A chance to act can be let go. Every other kind of decision is a choice that must be made.
CHANCES = frozenset((Ask.SETUP, Ask.TURN, Ask.ASIDE, Ask.COMBAT, Ask.ANSWER))


@dataclass(slots=True, eq=False)
class Option:
    """Never changed. An answer is one of the very options that were offered."""

    action: Action
    card: Card | None = None
    target: Thing | None = None
    use: Use | None = None
    number: int = 0


PASS, YES, NO = Option(Action.PASS), Option(Action.YES), Option(Action.NO)
DONE, BACK, END = Option(Action.DONE), Option(Action.BACK), Option(Action.END)


class Wish:
    """Which options are worth working out. It may be given others too. This one wants all."""

    shunned: frozenset[Action] = frozenset()

    def wants(self, card: Card, use: Use) -> bool:
        return True


EVERYTHING = Wish()


@dataclass(slots=True, eq=False)
class Decision:
    """The moves of a chance to act are worked out only when someone asks for them."""

    player: Player
    kind: Ask
    listed: list[Option]  # so far
    reason: str = ""  # what a choice is for; `before` or `after` for an answer
    source: Card | None = None
    event: Event | None = None
    offer: Offer | None = None
    picked: Sequence[Thing] = ()  # so far, in a choice of several
    amount: int = 0  # how many or how much is still wanted; which `either` or `may` of the source
    by_value: bool = False  # `amount` is gold or the like, not a number of things
    continued: bool = False  # this is not the first step of a choice of several
    lister: Callable[[Wish], list[Option]] | None = None  # of two options or more
    handed_out: Sequence[Option] = ()  # for wishes

    @property
    def options(self) -> list[Option]:
        if self.lister:
            self.listed, self.lister = self.lister(EVERYTHING), None
        return self.listed

    def options_for(self, wish: Wish) -> list[Option]:
        """In their usual order."""
        found = self.lister(wish) if self.lister else self.listed
        self.handed_out = [*self.handed_out, *found]
        return found

    def offers(self, option: Option) -> bool:
        return option in self.handed_out or option in self.options

    @property
    def is_a_choice(self) -> bool:
        return self.lister is not None or len(self.listed) > 1


Flow: TypeAlias = Generator[Decision, Option, Result]
