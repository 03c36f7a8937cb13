"""The public Python API. Everything that it hands out is plain data, with no way into the game."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

from kickdoor import saves
from kickdoor.errors import KickdoorError
from kickdoor.playtest.bots import BOTS, Bot, make_bot
from kickdoor.playtest.simulation import seat_names
from kickdoor.project import build as building
from kickdoor.runtime import game, seating
from kickdoor.runtime.data import decisions
from kickdoor.runtime.data.definitions import NO_WORDS, Box
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Card, Player, Thing
from kickdoor.runtime.errors import CardFailure
from kickdoor.runtime.view import View


class Cards:
    """Sets that have been checked and compiled. `load` makes one."""

    def __init__(self, build: building.Build) -> None:
        self._build = build


def load(*sets: str | os.PathLike[str]) -> Cards:
    """Check and compile sets: `.cards` files, folders, or names of bundled sets."""
    if not sets:
        raise KickdoorError('name a set to load, as in load("classic")')
    return Cards(building.load(sets, scenarios=False))


@dataclass(frozen=True)
class Option:
    action: str
    card: str | None  # a card's id, as `<set>.<id>`
    ability: str | None
    target: str | int | None  # a card's id, a player's seat, "munchkins" or "monsters"
    number: int


@dataclass(frozen=True)
class Decision:
    player: int
    kind: str
    reason: str
    options: tuple[Option, ...]


def _ability(option: decisions.Option) -> str | None:
    return option.use.id if option.use and option.use.id else None


def _id(thing: Thing | None) -> Any:
    if isinstance(thing, Card):
        return thing.face.key
    return thing.seat if isinstance(thing, Player) else thing and thing.name


def _marks(view: View) -> list[dict[str, Any]]:
    """Each player and each card in sight that has counters, or that counts as something."""
    places: list[tuple[str, Player | None, Sequence[Thing]]] = [
        ("players", None, view.players),
        ("hand", view.me, view.hand),
        *(("table", player, player.table) for player in view.players),
        ("monsters", None, view.combat.monsters if view.combat else ()),
        ("middle", None, view.middle),
        ("map", None, view.map.cards if view.map else ()),
    ]
    found = []
    for place, owner, things in places:
        for index, thing in enumerate(things):
            marks = {"counters": view.counters(thing), "counts_as": view.counts_as(thing)}
            if any(marks.values()):
                found.append({"in": place, "seat": _id(owner), "index": index, **marks})
    return found


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except CardFailure as failure:
        raise KickdoorError(str(failure)) from failure


class Game:
    """One game, a decision at a time. `cards` comes from `load`, or is a compiled module's BOX."""

    def __init__(
        self,
        cards: Cards | Box,
        *,
        players: int = 4,
        seed: int = 0,
        variants: Sequence[str] = (),
        max_turns: int = game.MAX_TURNS,
    ) -> None:
        self._build = cards._build if isinstance(cards, Cards) else None
        box = cards._build.box if isinstance(cards, Cards) else cards
        if box.words is NO_WORDS:
            raise KickdoorError("this module is of an earlier release; compile its set again")
        building.check_table(box, players, variants)
        state = seating.shuffled(box, seat_names(players), seed, variants)
        self._seed, self._bots = seed, dict[str, Bot]()
        self._seats: Sequence[str] = [saves.HUMAN] * players
        with _reporting():
            self._game = game.Game(state, max_turns, saveable=True)

    @property
    def decision(self) -> Decision | None:
        """What must be answered next, or None once the game is over."""
        asked = self._game.decision
        if asked is None:
            return None
        options = tuple(
            Option(str(o.action), _id(o.card), _ability(o), _id(o.target), o.number)
            for o in asked.options
        )
        return Decision(asked.player.seat, str(asked.kind), asked.reason, options)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self._game.state.winners)

    def choose(self, index: int) -> None:
        """Answer the decision with the option at this index."""
        options = self._asked().options
        if not 0 <= index < len(options):
            raise KickdoorError(f"there is no option {index}; choose 0 to {len(options) - 1}")
        with _reporting():
            self._game.answer(options[index])

    def suggest(self, bot: str = "greedy") -> int:
        """The index of the option that a bot would take."""
        if bot not in BOTS:
            raise KickdoorError(f"unknown bot `{bot}`; the bots are {' and '.join(BOTS)}")
        if bot not in self._bots:
            models = {} if bot == "random" else self._sources("the greedy bot").models
            self._bots[bot] = make_bot(bot, models, self._seed)
        asked = self._asked()
        with _reporting():
            return asked.options.index(self._bots[bot](View(self._game.state, asked.player), asked))

    def view(self, seat: int) -> dict[str, Any]:
        """What the player in a seat can see."""
        state = self._game.state
        if not 0 <= seat < len(state.players):
            raise KickdoorError(f"there is no seat {seat}; they are 0 to {len(state.players) - 1}")
        view = View(state, state.players[seat])
        combat = view.combat and {
            "fighter": _id(view.combat.fighter),
            "helper": _id(view.combat.helper),
            "monsters": [_id(card) for card in view.combat.monsters],
            "strength": {side.name: view.stat("strength", side) for side in (MUNCHKINS, MONSTERS)},
        }
        players = [
            {
                "level": view.stat("level", player),
                "strength": view.stat("strength", player),
                "sex": player.sex,
                "dead": player.dead,
                "hand_size": view.hand_size(player),
                **(
                    {"room": list(player.at), "health": player.health, "gold": player.gold}
                    if view.map
                    else {}
                ),
                "table": [{"card": _id(card), "equipped": card.equipped} for card in player.table],
            }
            for player in view.players
        ]
        return {
            "turn": view.turn,
            "active": view.active.seat,
            "hand": [_id(card) for card in view.hand],
            "players": players,
            "combat": combat,
            "middle": [_id(card) for card in view.middle],
            "marks": _marks(view),
            "map": view.map
            and [{"card": _id(card), "at": card.at and list(card.at)} for card in view.map.cards],
            "decks": {
                deck: {"size": size, "top_discard": _id(top)}
                for deck, (size, top) in view.piles().items()
            },
        }

    def save(self) -> str:
        """The game as JSON text, which `resume` and `kickdoor play --resume` open."""
        return saves.dump(saves.Match(self._sources("saving"), self._game, self._seed, self._seats))

    @classmethod
    def resume(cls, saved: str) -> Self:
        match, resumed = saves.load(saved), cls.__new__(cls)
        resumed._build, resumed._game, resumed._bots = match.build, match.game, {}
        resumed._seed, resumed._seats = match.seed, match.seats
        return resumed

    def _asked(self) -> decisions.Decision:
        if self._game.decision is None:
            raise KickdoorError("the game is over")
        return self._game.decision

    def _sources(self, purpose: str) -> building.Build:
        if self._build is None:
            raise KickdoorError(f"{purpose} needs the cards' sources; get the cards from `load`")
        return self._build
