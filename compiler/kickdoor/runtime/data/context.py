"""The `c` of generated code: a card, whom it concerns, and what is happening."""

from collections.abc import Callable, Sequence
from typing import Final, TypeAlias

from kickdoor.runtime.data.names import COMBAT, MONSTER
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Card, Event, Player, Side, State, Thing

Things: TypeAlias = Thing | Sequence[Thing] | None
_ONE: Final = (Player, Card, Side)


class Context:
    """It is no dataclass, since mypyc would not compile its `__init__`."""

    fresh = False  # the card has just been received
    bearer: Card | None = None  # a follower who uses the card, and whose sex counts for it
    is_sifting = False  # a search need only say whether it would find `owner`
    sought: tuple[object, ...] = ()  # the words of the last search for cards
    picked: tuple[tuple[object, Thing], ...] = ()  # what it has had of groups, and of which
    seen: tuple[tuple[Card, Player], ...] = ()  # what it has shown, and to whom

    def __init__(
        self,
        state: State,
        card: Card,
        you: Player,
        event: Event | None = None,
        target: Things = None,
        names: dict[str, int | list[Thing]] | None = None,  # what a lasting modifier captured
        owner: Thing | None = None,  # whose stat a modifier is being worked out for
        playing: bool = False,  # the card is being played, so it cannot pay for itself
    ) -> None:
        self.state, self.card, self.you = state, card, you
        self.event, self.target, self.names = event, target, names
        self.owner, self.playing = owner, playing

    @property
    def munchkins(self) -> Side:
        return MUNCHKINS

    @property
    def monsters(self) -> Side:
        return MONSTERS

    @property
    def monster(self) -> Card | None:
        return self.card if self.card.face.role is MONSTER else self.card.host

    @property
    def host(self) -> Card | None:
        return self.card.host

    @property
    def original(self) -> Card | None:
        return self.card.original.stands_for

    @property
    def party(self) -> list[Thing]:
        """Whom a monster's `against` describes: you, and your followers."""
        return [self.you, *(card for card in self.you.table if card.traits and card.since)]

    @property
    def fighter(self) -> Player | None:
        return self.state.combat.fighter if self.state.combat else None

    @property
    def helper(self) -> Player | None:
        return self.state.combat.helper if self.state.combat else None

    @property
    def foes(self) -> list[Card]:
        """The monsters that `against` describes. A bystander's card may bear on them too."""
        combat = self.state.combat
        concerned = self.owner if isinstance(self.owner, Player) else self.you
        is_thrown_in = self.card.zone is COMBAT and not isinstance(self.owner, Player)
        if combat is None or not (is_thrown_in or self.state.is_fighting(concerned)):
            return []
        return [combat.pursuer] if combat.pursuer else combat.opponents

    @property
    def actor(self) -> Player | None:
        return self.event.player if self.event else None

    @property
    def subject(self) -> Thing | None:
        return self.event.subject if self.event else None

    @property
    def cause(self) -> Card | None:
        return self.event.cause if self.event else None

    @property
    def drawn(self) -> tuple[Card, ...]:
        return self.event.cards if self.event else ()

    @property
    def amount(self) -> int:
        return self.event.amount if self.event else 0


Adjective: TypeAlias = Callable[[Context, Thing], bool]
Word: TypeAlias = str | Adjective  # a name that an edition or a set declares, or the runtime's own


def listed(things: Things) -> Sequence[Thing]:
    """None, one or several things as a sequence. A side stays a side."""
    if things is None:
        return ()
    return (things,) if isinstance(things, _ONE) else things


def members(c: Context, things: Things) -> list[Thing]:
    """The same, but a side stands for those who are on it."""
    if isinstance(things, (Player, Card)):
        return [things]
    combat = c.state.combat
    found: list[Thing] = []
    for thing in listed(things):
        if not isinstance(thing, Side):
            found.append(thing)
        elif combat:
            found += combat.munchkins if thing is MUNCHKINS else combat.opponents
    return found


def cards_in(c: Context, things: Things) -> list[Card]:
    return [thing for thing in members(c, things) if isinstance(thing, Card)]


def living_in(c: Context, things: Things) -> list[Player]:
    return [who for who in members(c, things) if isinstance(who, Player) and not who.dead]
