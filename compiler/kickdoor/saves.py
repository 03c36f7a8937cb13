"""A saved game: its sources, the state as the turn began, and the answers since."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from kickdoor.errors import KickdoorError
from kickdoor.playtest.bots import BOTS
from kickdoor.project import packing
from kickdoor.project.build import Build, check_table
from kickdoor.runtime import game, invariants, seating, snapshot
from kickdoor.runtime.errors import CardFailure
from kickdoor.runtime.snapshot import Json

FORMAT = 1
HUMAN = "human"
MAX_BYTES = 16_000_000

_MARK = "kickdoor save"


@dataclass
class Match:
    """A game together with all that it takes to save it."""

    build: Build
    game: game.Game
    seed: int
    seats: Sequence[str]  # HUMAN, or a bot's name
    rewound: bool = False  # the saved answers could not be replayed, so the turn starts afresh


def begin(
    build: Build,
    names: Sequence[str],
    seats: Sequence[str],
    seed: int,
    variants: Sequence[str] = (),
    max_turns: int = game.MAX_TURNS,
) -> Match:
    check_table(build.box, len(names), variants)
    state = seating.shuffled(build.box, names, seed, variants)
    return Match(build, game.Game(state, max_turns, saveable=True), seed, seats)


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
    build = packing.unpack(content)

    def at_turn_start() -> Match:
        state = snapshot.restore(build.box, content["state"])
        seats = zip(content["seats"], state.players, strict=True)
        if any(invariants.violations(state)) or any(s not in (HUMAN, *BOTS) for s, _ in seats):
            raise ValueError("an impossible state")
        played = game.Game(state, content["max_turns"], saveable=True)
        return Match(build, played, int(content["seed"]), content["seats"])

    match = at_turn_start()
    for answer in content["answers"]:
        options = match.game.decision.options if match.game.decision else []
        meant = [option for option in options if snapshot.meaning(option) == answer]
        if not meant:
            match = at_turn_start()
            match.rewound = True
            break
        match.game.answer(meant[0])
    return match
