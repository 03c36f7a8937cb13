"""All that there is to know about a game in progress, as plain data.

What is made all the time has its own `__init__`: mypyc compiles none that `dataclass` writes.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeAlias

from kickdoor.runtime.data.chance import Chance
from kickdoor.runtime.data.definitions import (
    SITUATIONS,
    Box,
    Effect,
    Face,
    Modifier,
    Moment,
    Trigger,
)
from kickdoor.runtime.data.names import GONE, ROOM, Ending, Zone

if TYPE_CHECKING:
    from kickdoor.runtime.data.context import Context
    from kickdoor.runtime.data.decisions import Flow, Option
    from kickdoor.runtime.data.structure import Structure


# A row and a column. Rooms are at even ones, and a link is between two.
Cell: TypeAlias = tuple[int, int]


class Card:
    def __init__(
        self, uid: int, face: Face, zone: Zone = GONE, owner: Player | None = None
    ) -> None:
        self.uid, self.face, self.zone = uid, face, zone
        self.owner = owner  # in a combat or in limbo, whoever played it
        self.equipped = self.faceup = False
        self.host: Card | None = None
        self.twin_of: Card | None = None  # set on a copy, which vanishes when it leaves the combat
        self.since = 0  # when its abilities began to hold; 0 while they do not
        self.traits = face.traits  # its face's, until a card changes them
        self.at: Cell | None = None  # on the map, or in a combat there
        self.is_token = False  # it came of a `transform`, and vanishes when it is discarded
        self.stands_for: Card | None = None  # the card that is then discarded in its place

    @property
    def original(self) -> Card:
        return self.twin_of or self

    def __repr__(self) -> str:
        return f"<{self.face.key} #{self.uid}>"


@dataclass(slots=True, eq=False)
class Player:
    seat: int
    name: str
    sex: str
    level: int = 1
    dead: bool = False
    absent: bool = False  # dead, and out of the game until they are back
    reborn: bool = False  # has died, and gets a new hand at the start of their own turn
    hand: list[Card] = field(default_factory=list)
    table: list[Card] = field(default_factory=list)
    corpse: list[Card] = field(default_factory=list)
    rules: list[Card] = field(default_factory=list)
    fresh: list[Card] = field(default_factory=list)  # just received, so playable out of turn
    places: dict[str, int] = field(default_factory=dict)  # how far along each row
    at: Cell = (0, 0)
    gold: int = 0
    health: int = 0
    markers: int = 0  # of health, whole or not: the `max_health` that was last seen
    scars: int = 0  # wounds on markers that were taken away, which come back with them
    moves: int = 0  # this turn; bots keep to a budget
    free_moves: int = 0  # of those, the ones that restart no round of passes
    circle: list[Player] = field(default_factory=list)  # all the seats, from this one on
    colour: str = ""
    known: dict[object, Any] = field(default_factory=dict)  # see `cache`

    def __repr__(self) -> str:
        return f"<{self.name}>"


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    name: str


MUNCHKINS: Final = Side("munchkins")
MONSTERS: Final = Side("monsters")
Thing: TypeAlias = Player | Card | Side


class Offer(NamedTuple):
    """What one player proposes to another: a trade, or the price of help."""

    giver: Player
    taker: Player
    given: frozenset[Card] = frozenset()
    wanted: frozenset[Card] = frozenset()
    treasures: int | None = None  # None in a trade
    taker_first: bool = True
    gold: int = 0
    gold_wanted: int = 0


class Combat:
    def __init__(self, fighter: Player, began: int) -> None:
        self.fighter, self.began = fighter, began  # by the clock
        self.helper: Player | None = None
        self.deal: Offer | None = None  # a helper who has none is compelled
        self.cards: list[Card] = []  # monsters, and all that was played on them
        self.monsters: list[Card] = []  # those still to be beaten
        self.killed: list[Card] = []
        self.defeated: list[Card] = []
        self.killers: dict[Card, Player] = {}  # the fighter as each one fell
        self.arrivals = 0
        self.is_help_settled = self.decided = self.called_off = False
        self.pursuer: Card | None = None
        self.caught: Player | None = None
        self.escaped: set[tuple[Player, Card]] = set()  # with no need to roll
        self.vanished: set[Player] = set()  # and whatever the monsters forbid
        self.rolled: list[tuple[Player | Card, Event]] = []  # each die, for whom
        self.played_from: dict[Card, Zone] = {}  # what each one-shot left
        self.at: Cell | None = None
        self.boss: Card | None = None
        self.final: dict[Thing, int] = {}  # the sides' strengths as it was won
        self.is_scoring = False  # the levels for its kills are being given
        # While its treasure is drawn and shared: those cards of it that the fighter cannot receive.
        self.withheld: list[Card] | None = None

    @property
    def opponents(self) -> list[Card]:
        """What `monsters` means on a card. During a kill, that is the killed."""
        return self.killed if self.is_scoring else self.monsters

    @property
    def munchkins(self) -> list[Player]:
        if self.helper is None or self.helper.dead:
            return [] if self.fighter.dead else [self.fighter]
        return [self.helper] if self.fighter.dead else [self.fighter, self.helper]


@dataclass(slots=True, eq=False)
class Lasting:
    """A modifier that an effect has started: its card and key, what it captured, and its end."""

    card: Card
    key: str
    you: Player
    owner: Thing
    names: dict[str, int | list[Thing]]
    ends: Ending
    waiting: bool  # for its player's next turn or combat
    since: int

    @property
    def modifier(self) -> Modifier:
        return self.card.face.lasting[self.key]

    @property
    def player(self) -> Player:
        return self.owner if isinstance(self.owner, Player) else self.you


# A modifier that holds: its card, its amount, and how it was read, if that took any code.
Applied: TypeAlias = tuple[Modifier, Card, int, "Context | None"]


class Active:
    """A modifier that is in play."""

    def __init__(
        self,
        modifier: Modifier,
        card: Card,
        about: Thing | None = None,  # set in the common case, where that is one thing and is known
        sorts: tuple[type, ...] = (),  # or else what it can be about
        context: Context | None = None,  # if there is only one way to read it
        lasting: Lasting | None = None,
    ) -> None:
        self.modifier, self.card, self.about = modifier, card, about
        self.sorts, self.context, self.lasting = sorts, context, lasting
        self.plain: Applied | None = None  # if there is nothing to work out
        is_sure = modifier.condition is None and not (modifier.drawback and card.face.trait)
        is_aimed = about is not None or modifier.owner == "monster"
        is_readable = context is not None or modifier.covers is None
        if is_sure and is_aimed and is_readable and isinstance(modifier.amount, int):
            self.plain = modifier, card, modifier.amount, context
        self.is_of_a_room = card.face.role is ROOM
        self.nesting = 0  # how many times over it is being worked out just now


Filed: TypeAlias = dict[Thing | type, tuple[Active, ...]]  # see `index`


class Event:
    def __init__(
        self,
        name: str,
        player: Player,
        subject: Thing | None = None,
        cause: Card | None = None,
        amount: int = 0,
        also: Player | None = None,  # the helper, whom it concerns as well
        deck: str = "",  # of a draw
        sides: int = 0,  # of a roll
    ) -> None:
        self.name, self.player, self.subject, self.cause = name, player, subject, cause
        self.amount, self.also, self.deck, self.sides = amount, also, deck, sides
        self.began: int | None = None  # the clock, once `before` has let it happen
        self.played_by: Player | None = None  # of a card that is played, or a curse
        self.cancelled = False
        self.again = False  # a card has asked for a new roll
        self.settled = False  # a response could change nothing any more
        self.cards: tuple[Card, ...] = ()  # of a draw
        self.used: tuple[object, ...] = ()  # each ability answers it once


@dataclass(slots=True, init=False)
class Record:
    """One line of the game's log, with no words."""

    kind: str
    player: Player | None
    cards: tuple[Card, ...]
    other: Thing | None
    amount: int
    word: str
    seen_by: tuple[Player, ...] | None  # who may see the cards; None is everyone

    def __init__(
        self,
        kind: str,
        player: Player | None = None,
        cards: tuple[Card, ...] = (),
        other: Thing | None = None,
        amount: int = 0,
        word: str = "",
        seen_by: tuple[Player, ...] | None = None,
    ) -> None:
        self.kind, self.player, self.cards, self.other = kind, player, cards, other
        self.amount, self.word, self.seen_by = amount, word, seen_by


@dataclass(slots=True, eq=False)
class Map:
    """The dungeon. At a table it is empty."""

    cards: list[Card] = field(default_factory=list)  # tiles, monsters and dropped items
    pieces: list[Card] = field(default_factory=list)  # those of them that are no tiles
    tiles: dict[Cell, Card] = field(default_factory=dict)
    gold: dict[Cell, int] = field(default_factory=dict)
    ransacked: dict[Cell, int] = field(default_factory=dict)
    known: dict[object, Any] = field(default_factory=dict)  # see `cache`


@dataclass(slots=True, eq=False)
class Foray:
    """How far the active player has got with a turn in the dungeon."""

    spent: int = 0  # movement points
    searched: set[Cell] = field(default_factory=set)
    spared: set[Card] = field(default_factory=set)  # monsters that were met, and stay unfought
    due: int = 0  # monsters that a card has called for, still to be drawn
    crossing: bool = False  # on a link, and so in no room
    may_draw: bool = False  # has just entered a quiet room of a dungeon that is all explored
    met_boss: bool = False


@dataclass(slots=True, eq=False)
class State:
    box: Box
    structure: Structure
    # The one way back up the layers: an event lets a card be played, and that causes events.
    perform: Callable[[State, Player, Option, Event], Flow[None]]
    chance: Chance
    players: list[Player]
    active: Player
    turn: int = 0  # 0 during set-up
    decisions: int = 0
    cards: list[Card] = field(default_factory=list)  # by uid
    decks: dict[str, list[Card]] = field(default_factory=dict)  # the top is last
    discards: dict[str, list[Card]] = field(default_factory=dict)
    limbo: list[Card] = field(default_factory=list)
    ambush: list[Card] = field(default_factory=list)
    middle: list[Card] = field(default_factory=list)
    counters: dict[tuple[str, Thing], int] = field(default_factory=dict)  # where not as printed
    past: dict[tuple[str, Player], int] = field(default_factory=dict)  # each event's last clock
    rows: dict[str, list[Face]] = field(default_factory=dict)
    map: Map = field(default_factory=Map)
    combat: Combat | None = None
    lasting: list[Lasting] = field(default_factory=list)
    usage: dict[str, dict[str, int]] = field(default_factory=dict)  # by period, then by use
    met: set[tuple[Card, int]] = field(default_factory=set)  # each `whenever` that now holds
    winners: dict[Player, Card | None] = field(default_factory=dict)  # by what card, if any
    is_lost: bool = False  # the monsters have won
    clock: int = 0
    dice: list[int] | None = None  # a scenario's rolls to come

    # True of this turn only.
    turn_began: int = 0  # by the clock
    is_halted: bool = False  # only charity is left
    kickers: list[Player] = field(default_factory=list)  # those who are to kick another door
    foray: Foray = field(default_factory=Foray)
    refused: set[Offer] = field(default_factory=set)

    # Derived, or about the run and not the game.
    # A name is here only while some modifier may change it.
    modifiers: dict[str, Filed] = field(default_factory=dict)
    triggers: dict[Moment, tuple[tuple[Trigger, Card], ...]] = field(default_factory=dict)
    answering: dict[str, list[Card]] = field(default_factory=dict)  # by event, wherever they lie
    reading: dict[tuple[str, Thing], int] = field(default_factory=dict)
    choosing: set[Modifier] = field(default_factory=set)  # those now working out whom they reach
    code_runs: int = 0  # see `cache`
    volatile_runs: int = 0
    lull: dict[object, Any] | None = None
    cause: Card | None = None  # the card whose effect is running
    depth: int = 0  # of effects within effects
    recent: deque[tuple[Card, Effect]] = field(default_factory=lambda: deque(maxlen=12))
    steps: int = 0
    is_equipment_checked: bool = True  # since the last change
    is_upkeep_done: bool = True
    log: list[Record] = field(default_factory=list)
    ran: set[object] = field(default_factory=set)  # every piece of card code that took effect
    playable: set[Face] = field(default_factory=set)  # could be played, or for an item equipped

    def __post_init__(self) -> None:
        for seat, player in enumerate(self.players):
            player.circle = self.players[seat:] + self.players[:seat]
            player.colour = (
                self.box.colours[seat % len(self.box.colours)] if self.box.colours else ""
            )

    def new_card(self, face: Face) -> Card:
        self.cards.append(card := self.made_up(len(self.cards), face))
        for event in face.answers:
            self.answering.setdefault(event, []).append(card)
        return card

    def made_up(self, uid: int, face: Face) -> Card:
        """A card with its modifiers about itself, which hold wherever it is."""
        card = Card(uid, face)
        for name, own in face.own_modifiers.items():
            filed = self.modifiers.setdefault(name, {})
            filed[card] = (*[Active(each, card, card) for each in own], *filed.get(Card, ()))
        return card

    def new_token(self, face: Face, stands_for: Card | None = None) -> Card:
        card = self.new_card(face)
        card.is_token, card.stands_for = True, stands_for
        return card

    def has_counted(self, card: Card) -> bool:
        """Whether its counters may not be as printed."""
        return any((name, card) in self.counters for name in self.box.counters)

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    def living_from(self, first: Player) -> list[Player]:
        """The living players in turn order, starting with this one if they are among them."""
        return [player for player in first.circle if not player.dead]

    def playing_from(self, first: Player) -> list[Player]:
        """The same, with those of the dead who still get cards and play them."""
        return [player for player in first.circle if not player.absent]

    def situation(self, player: Player, is_own_turn: bool) -> str:
        combat = self.combat
        part = 0 if combat is None else 2 if player in (combat.fighter, combat.helper) else 1
        return SITUATIONS[part + 3 if is_own_turn else part]

    def is_fighting(self, player: Thing) -> bool:
        combat = self.combat
        return combat is not None and (player is combat.fighter or player is combat.helper)
