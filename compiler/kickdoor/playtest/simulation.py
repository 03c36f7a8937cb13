"""Plays games between bots, one after another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kickdoor import collector
from kickdoor.model.cards import BadStuff, Trigger, Use
from kickdoor.model.effects import Lasting, Modifier
from kickdoor.model.walk import find
from kickdoor.playtest import bots
from kickdoor.playtest.appraisal import Appraisal
from kickdoor.playtest.positions import Position, position
from kickdoor.playtest.totals import Totals
from kickdoor.project.build import Build
from kickdoor.runtime import game, invariants, seating
from kickdoor.runtime.data.definitions import Face
from kickdoor.runtime.data.state import State
from kickdoor.runtime.errors import CardFailure
from kickdoor.runtime.view import View

NAMES = ("Ana", "Ben", "Cleo", "Dario", "Edda", "Finn")


def seat_names(count: int) -> list[str]:
    return [NAMES[seat % len(NAMES)] + "'" * (seat // len(NAMES)) for seat in range(count)]


class Plan(NamedTuple):
    bots: Sequence[str]  # one for each seat
    max_turns: int = game.MAX_TURNS
    variants: Sequence[str] = ()
    verify: bool = False  # check the invariants at every decision
    judge: bool = False  # also gather what each draw did for its drawer, which needs numpy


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


class Simulation:
    def __init__(self, build: Build, plan: Plan) -> None:
        self._box, self._plan = build.box, plan
        self._appraisals = {key: Appraisal(card) for key, card in build.models.items()}
        self._pieces = {
            piece: (face.key, number)
            for face in build.box.faces
            for number, piece in enumerate(pieces(build, face))
        }

    def run(self, seeds: Iterable[int]) -> Totals:
        totals = Totals()
        for seed in seeds:
            with collector.paused():
                self._count(seed, totals)
        return totals

    def _count(self, seed: int, totals: Totals) -> None:
        positions: list[Position] = []
        try:
            state = self._play(seed, positions)
        except CardFailure as failure:
            totals.fail(seed, str(failure))
        except Exception as error:  # one game must not cost the others
            totals.fail(seed, f"Kickdoor itself failed ({type(error).__name__}: {error})")
        else:
            totals.count(state, self._plan.max_turns)
            totals.ran.update(filter(None, map(self._pieces.get, state.ran)))
            if positions:
                from kickdoor.playtest import draws

                totals.add_sums(draws.sums(state, positions, seed))
            state.log.clear()  # or the collector would have to search it

    def _play(self, seed: int, positions: list[Position]) -> State:
        plan = self._plan
        state = seating.shuffled(self._box, seat_names(len(plan.bots)), seed, plan.variants)
        players = [bots.seeded(name, self._appraisals, seed) for name in plan.bots]
        views = [View(state, player) for player in state.players]
        if plan.judge:
            positions.append(position(state))
        played = game.Game(state, plan.max_turns)
        while decision := played.decision:
            for violation in invariants.violations(state, decision) if plan.verify else ():
                raise CardFailure(f"the game is in an impossible state: {violation}")
            if positions and state.turn != positions[-1].turn:
                positions.append(position(state))
            seat = decision.player.seat
            played.answer(players[seat](views[seat], decision))
        return state
