"""A saved game: its sources, the state as the turn began, and the answers since."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from kickdoor.diagnostics import Source
from kickdoor.errors import KickdoorError
from kickdoor.playtest.bots import BOTS
from kickdoor.project import pipeline
from kickdoor.project.build import Build, check_table
from kickdoor.project.shelf import Bundle
from kickdoor.runtime import game, invariants, snapshot
from kickdoor.runtime.errors import CardFailure
from kickdoor.runtime.snapshot import Json

FORMAT = 1
HUMAN = "human"
MAX_BYTES = 64_000_000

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
    state = game.shuffled(build.box, names, seed, variants)
    return Match(build, game.Game(state, max_turns, saveable=True), seed, seats)


def _checksum(content: Json) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _packed(bundle: Bundle) -> Json:
    # Only the files' own names: a save is passed on, and its folders are nobody's business.
    files, locale = (
        [[PurePath(source.path).name, source.text] for source in sources]
        for sources in (bundle.sources, bundle.locale.values())
    )
    return {"name": bundle.name, "files": files, "locale": locale}


def _unpacked(packed: Json) -> Bundle:
    files, locale = (tuple(Source(*pair) for pair in packed[part]) for part in ("files", "locale"))
    return Bundle(packed["name"], files, saved=locale)


def dump(match: Match) -> str:
    checked, is_cut_short = match.build.checked, match.game.state.turn > match.game.max_turns
    content = {
        "seed": str(match.seed),
        "seats": list(match.seats),
        # A game that stopped at its limit is saved in order to go on.
        "max_turns": match.game.max_turns + game.MAX_TURNS * is_cut_short,
        "state": match.game.turn_start,
        "answers": match.game.answers,
        "sets": [
            _packed(bundle) for bundle in (checked.origins[each].bundle for each in checked.given)
        ],
        "beneath": [
            {"section": section, **_packed(bundle), "name": name}
            for (section, name), bundle in checked.fetched.items()
        ],
    }
    return json.dumps(
        {"kind": _MARK, "format": FORMAT, "checksum": _checksum(content), "game": content}
    )


@dataclass(frozen=True)
class _Saved:
    """A shelf that holds what the save was played with, and nothing newer."""

    bundles: dict[tuple[str, str], Bundle]

    def names(self, section: str) -> list[str]:
        return [name for of, name in self.bundles if of == section]

    def fetch(self, section: str, name: str) -> Bundle:
        return self.bundles[section, name]


def load(text: str, name: str = "the save") -> Match:
    damaged = KickdoorError(f"{name} is damaged, so the game cannot go on; use an earlier copy")
    try:
        saved = json.loads(text)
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
    shelf = _Saved(
        {(each["section"], each["name"]): _unpacked(each) for each in content["beneath"]}
    )
    build = Build(pipeline.check([_unpacked(each) for each in content["sets"]], shelf))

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
