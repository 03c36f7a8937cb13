"""What the game asks of its players.

These classes are made all the time, so each has its own `__init__`: mypyc compiles none that
`dataclass` writes.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias, TypeVar

from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import Action, Ask
from kickdoor.runtime.data.state import Card, Event, Offer, Player, Thing

Result = TypeVar("Result")
# A chance to act can be let go. Every other kind of decision is a choice that must be made.
CHANCES: Final = frozenset((Ask.SETUP, Ask.TURN, Ask.ASIDE, Ask.COMBAT, Ask.ANSWER))


@dataclass(slots=True, eq=False, init=False)
class Option:
    """Never changed. An answer is one of the very options that were offered."""

    action: Action
    card: Card | None
    target: Thing | None
    use: Use | None
    number: int

    def __init__(
        self,
        action: Action,
        card: Card | None = None,
        target: Thing | None = None,
        use: Use | None = None,
        number: int = 0,
    ) -> None:
        self.action, self.card, self.target = action, card, target
        self.use, self.number = use, number


PASS: Final = Option(Action.PASS)
YES: Final = Option(Action.YES)
NO: Final = Option(Action.NO)
DONE: Final = Option(Action.DONE)
BACK: Final = Option(Action.BACK)
END: Final = Option(Action.END)


class Wish:
    """Which options are worth working out. This one wants all."""

    shunned: frozenset[Action] = frozenset()

    def wants(self, card: Card, use: Use) -> bool:
        """The same of like cards, since the first of them stands for all among the options."""
        return True


EVERYTHING: Final = Wish()


class Decision:
    """The moves of a chance to act are worked out only when someone asks for them."""

    def __init__(
        self,
        player: Player,
        kind: Ask,
        listed: list[Option],  # so far
        reason: str = "",  # what a choice is for; `before` or `after` for an answer
        source: Card | None = None,
        event: Event | None = None,
        offer: Offer | None = None,
        amount: int = 0,  # how many or much is still wanted; which `either` or `may` of the source
        lister: Callable[[Wish], list[Option]] | None = None,  # of two options or more
    ) -> None:
        self.player, self.kind, self.listed = player, kind, listed
        self.reason, self.source, self.event = reason, source, event
        self.offer, self.amount, self.lister = offer, amount, lister
        self.is_a_choice = lister is not None or len(listed) > 1
        self.picked: Sequence[Thing] = ()  # so far, in a choice of several
        self.by_value = False  # `amount` is gold or the like, not a number of things
        self.is_shown = False  # the player has seen the cards, though another may hold them
        self.continued = False  # this is not the first step of a choice of several
        self.handed_out: list[Option] = []  # for wishes

    @property
    def options(self) -> list[Option]:
        if self.lister:
            self.listed, self.lister = self.lister(EVERYTHING), None
        return self.listed

    def options_for(self, wish: Wish) -> list[Option]:
        """In their usual order. They hold no use that is not wanted, but may hold other moves."""
        if self.lister is None:
            return [x for x in self.listed if not (x.card and x.use) or wish.wants(x.card, x.use)]
        self.handed_out += (found := self.lister(wish))
        return found

    def offers(self, option: Option) -> bool:
        return option in self.listed or option in self.handed_out or option in self.options


Flow: TypeAlias = Generator[Decision, Option, Result]
