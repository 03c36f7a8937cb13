"""What a compiled module hands to the runtime: faces of cards, and the code on them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from sys import intern
from typing import TYPE_CHECKING, Final, TypeAlias

from kickdoor.runtime.data.names import ITEM, LINK, MONSTER, ROOM, TILES, Role

if TYPE_CHECKING:
    from kickdoor.runtime.data.context import Context, Things, Word
    from kickdoor.runtime.data.decisions import Flow
    from kickdoor.runtime.data.state import Card, Thing


Test: TypeAlias = Callable[["Context"], bool]
Effect: TypeAlias = Callable[["Context"], "Flow[None] | None"]
Moment: TypeAlias = tuple[str | None, str]  # `before` or `after`, and an event
UNLIMITED: Final = 10**9
# Whose turn it is and whose combat, as one player sees it.
SITUATIONS: Final = tuple(
    intern(f"{t} turn, {c} combat") for t in ("other", "own") for c in ("no", "other", "own")
)
HEARD_AS: Final = {"faceup_draw": ("faceup_draw", "draw")}  # any other event is only itself
HANDS: Final = "the hands"  # among the slots, of which none can have such a name
_FITTINGS: Final = frozenset(
    ("hand_slots", "hands", "backpack", "count_toward", "ignore_limits", "ignore_restrictions")
)


@dataclass(frozen=True, slots=True, eq=False)
class Modifier:
    """A change to a stat (`+`, `=`, `>=`, `<=`), or a permission (`can`, `cannot`).

    What a thing counts as is a permission too, with a name such as `as undead`.
    """

    name: str
    operator: str
    amount: int | Callable[[Context], int] = 0
    owner: str | Callable[[Context], Things] = "you"  # or "card", or "monster"
    condition: Test | None = None
    covers: Callable[[Context, Card], bool] | None = None
    drawback: bool = False
    # What `owner` can find: `players`, `cards`, `fought` monsters, its `host` or `attached`.
    reach: str | None = None
    bearing: tuple[Word, ...] = ()  # words that all those cards bear
    covered: tuple[Word, ...] = ()  # and all that `covers` accepts
    personal: bool = False  # it reads nothing but the table that its card is on
    is_sieve: bool = False  # `owner` takes or leaves each card, whatever the others are
    situations: tuple[str, ...] = ()  # if there are any, it holds in no others
    is_over: Test | None = None  # of a lasting one that a test ends


@dataclass(slots=True, eq=False)
class Window:
    """A time at which something may happen: around an event, or whenever one may act."""

    timing: str | None = None
    event: str | None = None
    anyone: bool = False
    condition: Test | None = None
    situations: tuple[str, ...] = SITUATIONS  # outside them it is shut, whatever `condition` says
    moments: list[Moment] = field(init=False)  # of its event, and of those that are heard as that

    def __post_init__(self) -> None:
        alike = [event for event, names in HEARD_AS.items() if self.event in names]
        self.moments = [(self.timing, x) for x in dict.fromkeys([self.event, *alike]) if x]


@dataclass(frozen=True, slots=True, eq=False)
class Trigger:
    window: Window
    effect: Effect


@dataclass(slots=True, eq=False)
class Use:
    """A way to play a card, or an ability to activate."""

    id: str
    name: str
    windows: tuple[Window, ...]
    effect: Effect | None = None
    targets: Callable[[Context], Sequence[Thing]] | None = None
    payable: Test | None = None
    suits: Test | None = None  # the part of that which depends on the target
    limit: tuple[int, str, bool] | None = None  # times, period, and whether per target
    works: str = "equipped"
    immediate: bool = False
    # The windows that may be open, by situation or by event.
    open_in: dict[str, list[Window]] = field(init=False, default_factory=dict)
    is_for_any_time: bool = field(init=False)  # it needs neither a turn of one's own nor a combat
    is_untimed: bool = field(init=False)

    def __post_init__(self) -> None:
        for window in self.windows:
            for occasion in [event for _, event in window.moments] or window.situations:
                self.open_in.setdefault(intern(occasion), []).append(window)
        self.is_for_any_time = SITUATIONS[0] in self.open_in
        self.is_untimed = all(
            not (window.event or window.condition) and len(window.situations) == len(SITUATIONS)
            for window in self.windows
        )


@dataclass(slots=True, eq=False)
class Face:
    """What all copies of a card have in common."""

    key: str
    name: str
    kind: str
    role: Role | str  # a module gives the name, which `__post_init__` looks up
    deck: str = ""
    copies: int = 1
    words: frozenset[str] = frozenset()  # all that a selector can call it
    tags: tuple[str, ...] = ()
    numbers: Mapping[str, int] = field(default_factory=dict)
    slot: str | None = None
    trait: str | None = None
    stays: bool = False
    only: Test | None = None
    needs: Test | None = None
    personal: bool = False  # those two read nothing but the table that the card is on
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    plays: tuple[Use, ...] = ()
    abilities: tuple[Use, ...] = ()
    bad_stuff: tuple[Effect, ...] = ()
    lasting: Mapping[str, Modifier] = field(default_factory=dict)
    reminders: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # of a follower
    exempt: tuple[str, ...] = ()  # the limits that it does not count toward
    back: str | None = None
    arrows: Mapping[str, str] = field(default_factory=dict)  # of a room: a direction by colour
    links: str | None = None  # of the room where all start: the link on each of its sides

    is_item: bool = field(init=False)
    gold: int = field(init=False)
    may_bear: frozenset[str] = field(init=False)  # its words, and all that its box can give it
    occasions: frozenset[str] = field(init=False)  # on which any of its uses may be open
    answers: frozenset[str] = field(init=False)  # the events among them
    # Those about the card itself, by name. They hold wherever it is.
    own_modifiers: dict[str, list[Modifier]] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.role = Role(self.role)
        self.is_item = self.role is ITEM or "gold" in self.numbers
        self.gold = self.numbers.get("gold", 0)
        self.may_bear = self.words.union(self.traits)
        self.occasions = frozenset().union(*[use.open_in for use in self.plays + self.abilities])
        self.answers = self.occasions.difference(SITUATIONS)
        for modifier in self.modifiers:
            if modifier.owner == "card":
                self.own_modifiers.setdefault(modifier.name, []).append(modifier)


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """What the rules need to know of the language's words."""

    usual: frozenset[str] = frozenset()  # the permissions that hold unless a card says otherwise
    never_negative: frozenset[str] = frozenset()
    unprinted: dict[str, int] = field(default_factory=dict)  # a card's stats where it has no number
    remembered: frozenset[str] = frozenset()  # the words that `cache` keeps answers about
    of_flight: frozenset[str] = frozenset()  # those that are about one pursuer
    about_a_monster: frozenset[str] = frozenset()  # events
    after_a_win: frozenset[str] = frozenset()  # events of which even a beaten monster hears
    in_combat: frozenset[str] = frozenset()  # periods


NO_WORDS = Words()  # of a module that an earlier release compiled, which cannot be played


@dataclass(slots=True, eq=False)
class Box:
    """All that a game is played with."""

    numbers: Mapping[str, int]
    decks: tuple[str, ...]  # rooms are behind the first, and monsters leave the second
    sexes: tuple[str, ...]
    slots: Mapping[str, int]  # how many can be equipped in each
    limits: Mapping[str, int]  # how many of a kind or tag a player can have
    lacking: Mapping[str, str]  # words that hold where another does not: human lacks race
    faces: tuple[Face, ...]
    rules: tuple[Face, ...]
    weights: Mapping[str, str] = field(default_factory=dict)  # the stat that a limit adds up
    # Decks that are laid out: the stat that sorts each, and how many cards of each value, from 1.
    rows: Mapping[str, tuple[str, tuple[int, ...]]] = field(default_factory=dict)
    usual_variants: tuple[str, ...] = ()  # on unless they are turned off
    structure: str = "table"  # of a turn; or "dungeon"
    colours: tuple[str, ...] = ()  # of the seats, and of the faces of the monster die
    traits: Mapping[str, str] = field(default_factory=dict)  # the kind of each: elf is a race
    counters: Mapping[str, str] = field(default_factory=dict)  # each lasts for `play` or the `game`
    aliases: Mapping[str, str] = field(default_factory=dict)  # tags that are other words for one
    words: Words = NO_WORDS

    by_key: dict[str, Face] = field(init=False)
    supplies: dict[Role, str] = field(init=False)  # the decks of rooms and of links, by those roles
    entrance: Face | None = field(init=False)
    bases: dict[str, int] = field(init=False)  # a player's stats before any modifier
    spaces: dict[str, str] = field(init=False)  # slots, limits and hands: the stat of each's room
    spaces_of: dict[Face, list[str]] = field(init=False)  # a tag can make it fill a second slot
    worn_in: tuple[str, ...] = field(init=False)  # the slots, and then the hands
    has_guises: bool = field(init=False)  # something can count toward a space that it does not name
    fittings: frozenset[str] = field(init=False)  # what decides what a player carries and wears
    assumed: frozenset[str] = field(init=False)  # the words that something can count as, or not
    assumed_of: dict[str, list[str]] = field(init=False)  # the traits among them, by kind
    tile_words: frozenset[str] = field(init=False)  # that a room or a link may bear
    answerable: frozenset[Moment] = field(init=False)  # to which any card at all can respond
    remembered: frozenset[str] = field(init=False)  # the language's, and the limits

    def __post_init__(self) -> None:
        faces = (*self.faces, *self.rules)
        sizes = {**self.slots, **self.limits}
        self.spaces = {word: intern(f"{word}_limit") for word in sizes} | {HANDS: "hand_slots"}
        self.spaces_of = {
            x: [w for w in sizes if w in x.words and w not in x.exempt] for x in faces
        }
        self.worn_in = (*self.slots, HANDS)
        room = {self.spaces[word]: most for word, most in sizes.items()}
        self.by_key = {face.key: face for face in faces}
        self.supplies = {r: face.deck for face in faces for r in (ROOM, LINK) if face.role is r}
        self.entrance = next((face for face in reversed(self.faces) if face.links), None)
        self.bases = {**room, **self.numbers}
        self.fittings = _FITTINGS.union(room)
        windows = (w for face in faces for use in face.plays + face.abilities for w in use.windows)
        self.answerable = frozenset(moment for window in windows for moment in window.moments)
        held = (m for face in faces for m in (*face.modifiers, *face.lasting.values()))
        identities = {modifier.name for modifier in held if modifier.name.startswith("as ")}
        given = {name.removeprefix("as ") for name in identities}
        given.update(() if given.isdisjoint(self.sexes) else self.sexes)
        given.update([word for word, of in self.lacking.items() if of in given])
        self.assumed = frozenset(given).union(w for w, of in self.aliases.items() if of in given)
        self.has_guises = not self.assumed.isdisjoint(sizes)
        lent = {tag for face in self.faces if face.role is not MONSTER for tag in face.tags}
        for face in faces:
            face.may_bear |= self.assumed.union((*self.sexes, *self.colours) if face.traits else ())
            face.may_bear |= lent.union(self.colours) if face.role is MONSTER else set()
        self.tile_words = frozenset().union(*[x.may_bear for x in faces if x.role in TILES])
        self.assumed_of = {}
        for trait, kind in self.traits.items():
            if trait in given:
                self.assumed_of.setdefault(kind, []).append(trait)
        self.remembered = self.words.remembered.union(room, self.weights.values(), identities)

    @property
    def dealt(self) -> list[str]:
        """The decks whose cards go to hands. The dungeon's monsters never do."""
        piles = [deck for deck in self.decks if deck not in self.supplies.values()]
        return piles[self.structure == "dungeon" :]

    @property
    def variants(self) -> list[str]:
        ids = (rule.key.rpartition(".")[2] for rule in self.rules if rule.kind == "variant")
        return list(dict.fromkeys(ids))
