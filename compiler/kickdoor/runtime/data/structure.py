"""All in which a game at a table and a game in the dungeon differ."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence, Set
from typing import TypeAlias

from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import Action, Role
from kickdoor.runtime.data.state import Card, Combat, Player, State, Thing

Reachable: TypeAlias = tuple[Action, Card, Use]


class Structure(ABC):
    """The shared rules call these. Those that are not abstract do nothing unless overridden."""

    never_held: tuple[Role, ...] = ()
    cards_overrule_rules = False  # where both set a stat with `=`
    combat_holds_up_all = False  # so that not even a bystander lays out cards
    has_backpack = False
    rolls_in_combat = False
    wins_by_kill_alone = False

    @abstractmethod
    def set_up(self, state: State) -> Flow[None]: ...

    @abstractmethod
    def turn(self, state: State) -> Flow[None]: ...

    @abstractmethod
    def tidy(self, state: State) -> Flow[None]:
        """Its own part of the upkeep."""

    @abstractmethod
    def leave_body(self, state: State, player: Player, lost: list[Card]) -> None: ...

    @abstractmethod
    def provoke(self, state: State, player: Player, monster: Card) -> Flow[None]:
        """Send a monster into the combat, or else against a player once nothing is resolving."""

    @abstractmethod
    def summon(self, state: State, player: Player, monster: Card) -> Flow[None]:
        """Add a monster to the combat."""

    @abstractmethod
    def decide(self, state: State, current: Combat) -> Flow[None]:
        """Once all have passed: the flight, or the rewards."""

    def are_near(self, state: State, one: Thing, other: Thing) -> bool:
        return True

    def has_company(self, state: State, player: Player) -> bool:
        """Whether others see the treasure that a player finds."""
        return False

    def is_laden(self, state: State, player: Player) -> bool:
        """Whether there is no room for an item to come off."""
        return False

    def local_uses(self, state: State, player: Player, occasion: str) -> Sequence[Reachable]:
        return ()

    def may_drop(self, state: State, player: Player) -> bool:
        return False

    def contents(self, state: State, room: Card) -> list[Card]:
        return []

    def stand_in(self, state: State, words: Set[str]) -> list[Card]:
        """What makes up for a discard pile that has no such card."""
        return []

    def would_add_target(self, c: Context, search: Callable[[Context], Sequence[Thing]]) -> bool:
        """For a search that has just found nothing."""
        return False

    def release(self, state: State, current: Combat) -> None:
        """Save the monsters that outlive a combat from being discarded."""
        return

    def prepare(self, c: Context, use: Use) -> Flow[None]:
        """Just before an effect runs."""
        yield from ()

    def kick(self, state: State, player: Player) -> Flow[bool]:
        """Says whether that led to a combat."""
        yield from ()
        return False

    def drop(self, state: State, player: Player) -> Flow[None]:
        yield from ()

    def bring_in(self, state: State, helper: Player) -> Flow[None]:
        yield from ()

    def after_kills(self, state: State, current: Combat) -> Flow[None]:
        yield from ()

    def spare(self, state: State, victim: Player) -> Flow[None]:
        """Bad Stuff has come to nothing."""
        yield from ()
