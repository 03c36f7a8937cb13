"""Many games between bots, and their totals."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from kickdoor.model.cards import BadStuff, Trigger, Use
from kickdoor.model.effects import Lasting, Modifier
from kickdoor.model.walk import find
from kickdoor.playtest import bots
from kickdoor.playtest.appraisal import Appraisal
from kickdoor.project.build import Build
from kickdoor.runtime import game, invariants
from kickdoor.runtime.definitions import Face
from kickdoor.runtime.errors import CardFailure
from kickdoor.runtime.view import View

NAMES = ("Ana", "Ben", "Cleo", "Dario", "Edda", "Finn")
BY_LEVEL, BY_BOSS, BY_MONSTERS = "level", "boss", "monsters"


def seat_names(count: int) -> list[str]:
    return [NAMES[seat % len(NAMES)] + "'" * (seat // len(NAMES)) for seat in range(count)]


@dataclass(frozen=True)
class Plan:
    bots: Sequence[str]  # one for each seat
    max_turns: int = game.MAX_TURNS
    variants: Sequence[str] = ()
    verify: bool = False  # check the invariants at every decision


@dataclass
class Totals:
    wins_by_seat: list[int]
    games: int = 0
    finished: int = 0
    turns: int = 0
    decisions: int = 0
    seconds: float = 0
    ways: Counter[str] = field(default_factory=Counter)  # by the key of the card, or BY_…
    drawn: Counter[str] = field(default_factory=Counter)
    used: Counter[str] = field(default_factory=Counter)
    ran: set[object] = field(default_factory=set)
    failures: list[tuple[int, str]] = field(default_factory=list)  # with the seed of the game


def pieces(build: Build, face: Face) -> list[object]:
    """All of a card's own code that can take effect, as a game notes it in `ran`.

    What it has from its kind is a rule, and comes after its own in each list.
    """
    own = build.models[face.key].abilities
    ids = {use.id for use in own if isinstance(use, Use)}

    def first(code: Iterable[object], kind: type) -> list[object]:
        return list(code)[: sum(isinstance(ability, kind) for ability in own)]

    return [
        *([face] if face.stays and face.numbers.get("bonus") else []),
        *first(face.modifiers, Modifier),
        *first((trigger.effect for trigger in face.triggers), Trigger),
        *(use.effect for use in (*face.plays, *face.abilities) if use.effect and use.id in ids),
        *first(face.bad_stuff, BadStuff),
        *list(face.lasting.values())[: len(list(find(Lasting, own)))],
    ]


def as_json(build: Build, plan: Plan, totals: Totals) -> dict[str, object]:
    cards = [
        {
            "id": build.models[face.key].id,
            "set": build.models[face.key].set,
            "name": face.name,
            "drawn": totals.drawn[face.key],
            "used": totals.used[face.key],
            "effects": len(pieces(build, face)),
            "effects_run": len([piece for piece in pieces(build, face) if piece in totals.ran]),
        }
        for face in build.box.faces
    ]
    return {
        "games": totals.games,
        "finished": totals.finished,
        "turns": totals.turns,
        "decisions": totals.decisions,
        "seconds": round(totals.seconds, 3),
        "bots": list(plan.bots),
        "wins_by_seat": totals.wins_by_seat,
        "wins_by_way": dict(totals.ways.most_common()),
        "failures": [{"seed": seed, "message": message} for seed, message in totals.failures],
        "cards": cards,
    }


class Simulation:
    def __init__(self, build: Build, plan: Plan) -> None:
        self._build, self._plan = build, plan
        self._appraisals = {key: Appraisal(card) for key, card in build.models.items()}
        self.totals = Totals([0] * len(plan.bots))

    def run(self, seeds: range, on_game: Callable[[], object] = lambda: None) -> Totals:
        for seed in seeds:
            started = time.perf_counter()
            try:
                self._count(self._play(seed))
            except CardFailure as failure:
                self.totals.failures.append((seed, str(failure)))
            self.totals.games += 1
            self.totals.seconds += time.perf_counter() - started
            on_game()
        return self.totals

    def _play(self, seed: int) -> game.Game:
        plan = self._plan
        state = game.shuffled(self._build.box, seat_names(len(plan.bots)), seed, plan.variants)
        players = [bots.seeded(name, self._appraisals, seed) for name in plan.bots]
        views = [View(state, player) for player in state.players]
        played = game.Game(state, plan.max_turns)
        while decision := played.decision:
            for violation in invariants.violations(state, decision) if plan.verify else ():
                raise CardFailure(f"the game is in an impossible state: {violation}")
            seat = decision.player.seat
            played.answer(players[seat](views[seat], decision))
        return played

    def _count(self, played: game.Game) -> None:
        state, totals = played.state, self.totals
        totals.finished += bool(state.winners or state.is_lost)
        totals.ways.update([BY_MONSTERS] * state.is_lost)
        totals.turns += min(state.turn, played.max_turns)
        totals.decisions += state.decisions
        totals.ran |= state.ran
        for winner, card in state.winners.items():
            totals.ways[BY_BOSS if state.map else card.face.key if card else BY_LEVEL] += 1
            totals.wins_by_seat[winner.seat] += 1
        for record in state.log:
            if record.kind in ("draw", "kick", "spawn", "trap", "exploration"):
                totals.drawn.update(card.face.key for card in record.cards)
            if record.kind in ("play", "use", "trouble", "hack", "ambush", "boss", "trap") or (
                record.kind == "kick" and record.cards[0].face.role in ("monster", "curse")
            ):
                totals.used.update(card.face.key for card in record.cards)
