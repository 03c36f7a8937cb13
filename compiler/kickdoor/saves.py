"""A saved game: its sources, the state as the turn began, and the answers since."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from kickdoor.errors import KickdoorError
from kickdoor.model.scenarios import Scenario
from kickdoor.playtest.bots import BOTS
from kickdoor.playtest.opening import Opening, arrange
from kickdoor.project import packing
from kickdoor.project.build import Build, check_table
from kickdoor.runtime import game, invariants, seating, snapshot
from kickdoor.runtime.data.decisions import Option
from kickdoor.runtime.data.state import State
from kickdoor.runtime.errors import CardFailure
from kickdoor.runtime.snapshot import Json

FORMAT = 1
HUMAN = "human"
MAX_BYTES = 16_000_000

_MARK = "kickdoor save"


@dataclass
class Alerts:
    """Which cards stop the game for a person while others act."""

    usually: bool = True
    but: list[str] = field(default_factory=list)  # the keys of those that do the opposite

    def asks(self, key: str) -> bool:
        return self.usually != (key in self.but)

    def switch(self, key: str) -> None:
        self.but = sorted({*self.but} ^ {key})


@dataclass
class Match:
    """A game together with all that it takes to save it."""

    build: Build
    game: game.Game
    seed: int
    seats: Sequence[str]  # HUMAN, or a bot's name
    rewound: bool = False  # the saved answers could not be replayed, so the turn starts afresh
    alerts: dict[int, Alerts] = field(default_factory=dict)  # by seat
    origin: Json = None  # the state from which it began, or was resumed
    history: list[Json] = field(default_factory=list)  # and every answer since

    def answer(self, option: Option) -> None:
        self.history.append(snapshot.meaning(option))
        self.game.answer(option)

    def replay(self, answers: Sequence[Json]) -> bool:
        """Go back to the origin and give these answers. Says whether they all fitted."""
        state = snapshot.restore(self.build.box, self.origin)
        self.game, self.history = _start(state, self.origin, self.game.max_turns), []
        for answer in answers:
            options = self.game.decision.options if self.game.decision else []
            meant = [option for option in options if snapshot.meaning(option) == answer]
            if not meant:
                return False
            self.answer(meant[0])
        return True


def begin(
    build: Build,
    names: Sequence[str],
    seats: Sequence[str],
    seed: int,
    variants: Sequence[str] = (),
    max_turns: int = game.MAX_TURNS,
    scenario: Scenario | None = None,
    dealt: Sequence[str] = (),
) -> Match:
    check_table(build.box, len(names), variants)
    state = seating.shuffled(build.box, names, seed, variants)
    opening = {"opening": asdict(arrange(state, scenario, dealt))} if scenario or dealt else {}
    origin = snapshot.capture(state) | opening
    return Match(build, _start(state, origin, max_turns), seed, seats, origin=origin)


def _start(state: State, origin: Json, max_turns: int) -> game.Game:
    opening = Opening(**origin.get("opening", {}))
    started = game.Game(state, max_turns, saveable=True, prelude=opening.play)
    started.turn_start = started.turn_start or origin  # the opening is saved as one long turn
    return started


def _checksum(content: Json) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def dump(match: Match) -> str:
    is_cut_short = match.game.state.turn > match.game.max_turns
    content = {
        "seed": str(match.seed),
        "seats": list(match.seats),
        # A game that stopped at its limit is saved in order to go on.
        "max_turns": match.game.max_turns + game.MAX_TURNS * is_cut_short,
        "state": match.game.turn_start,
        "answers": match.game.answers,
        "alerts": {str(seat): asdict(alerts) for seat, alerts in match.alerts.items()},
        **packing.pack(match.build),
    }
    text = json.dumps(
        {"kind": _MARK, "format": FORMAT, "checksum": _checksum(content), "game": content}
    )
    return _within_limit(text, "this game, with its sets,")


def _within_limit(text: str, name: str) -> str:
    if len(text) > MAX_BYTES:
        limit = MAX_BYTES // 1_000_000
        raise KickdoorError(f"{name} is larger than the limit of {limit} MB a save")
    return text


def load(text: str, name: str = "the save") -> Match:
    damaged = KickdoorError(f"{name} is damaged, so the game cannot go on; use an earlier copy")
    try:
        saved = json.loads(_within_limit(text, name))
    except (ValueError, RecursionError):
        if _MARK in text[:200]:
            raise damaged from None
        saved = None
    if not isinstance(saved, dict) or saved.get("kind") != _MARK:
        raise KickdoorError(f"{name} is not a saved game, or is damaged; `play --save` writes one")
    if isinstance(saved.get("format"), int) and saved["format"] > FORMAT:
        raise KickdoorError(f"{name} is in format {saved['format']}; upgrade Kickdoor to open it")
    if saved.get("format") != FORMAT or saved.get("checksum") != _checksum(saved.get("game")):
        raise damaged
    try:
        return _resume(saved["game"])
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        AssertionError,
        CardFailure,
    ) as error:
        raise damaged from error


def _resume(content: Json) -> Match:
    build, origin = packing.unpack(content), content["state"]
    state = snapshot.restore(build.box, origin)
    seats = zip(content["seats"], state.players, strict=True)
    if any(invariants.violations(state)) or any(s not in (HUMAN, *BOTS) for s, _ in seats):
        raise ValueError("an impossible state")
    played = _start(state, origin, content["max_turns"])
    match = Match(build, played, int(content["seed"]), content["seats"], origin=origin)
    for seat, alerts in content.get("alerts", {}).items():
        match.alerts[int(seat)] = Alerts(bool(alerts["usually"]), list(map(str, alerts["but"])))
    if not match.replay(content["answers"]):
        match.replay([])
        match.rewound = True
    return match
