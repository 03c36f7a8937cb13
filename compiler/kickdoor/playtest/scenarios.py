"""Runs scenarios on the compiled cards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from kickdoor.codegen.module import claims_source
from kickdoor.model import effects as e
from kickdoor.model.scenarios import Claim, Expect, Move, Resolve, Scenario, Step
from kickdoor.playtest import script, vacuity
from kickdoor.playtest.stage import Failure, Stage
from kickdoor.project.build import Build, execute
from kickdoor.runtime import invariants
from kickdoor.runtime.data.context import Context, Things, members
from kickdoor.runtime.data.decisions import CHANCES, PASS
from kickdoor.runtime.data.definitions import Face
from kickdoor.runtime.data.names import RULE
from kickdoor.runtime.data.state import Card, Player, Thing
from kickdoor.runtime.errors import CardFailure, OutOfDice
from kickdoor.runtime.view import Glimpse
from kickdoor.text.narration import Narrator

Compiled = tuple[
    Callable[[Context], bool],
    Callable[[Context], Things | tuple[int, int]],
    Callable[[Context], list[Things]],
]

_AFTER = {"rolled": "roll"}  # the event that a chance to act comes after, by its reason
_NO_CARD = Card(-1, Face("", "expect", "", RULE))


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    step: Step | None = None  # the one that failed, unless the set-up did
    problem: str | None = None
    log: tuple[str, ...] = ()
    ran: frozenset[object] = frozenset()
    warnings: tuple[str, ...] = ()  # about the parts of a passing scenario that prove nothing

    @property
    def message(self) -> str | None:
        if self.problem is None:
            return None
        file, line = self.scenario.at
        where = f"{file}:{self.step.line}: {self.step.text}" if self.step else f"{file}:{line}"
        log = ["the game up to there:", *(f"  {line}" for line in self.log)] if self.log else []
        return "\n".join([where, self.problem, *log])


def run_all(build: Build, scenarios: Sequence[Scenario], narrator: Narrator) -> Iterator[Outcome]:
    steps = (step.does for scenario in scenarios for step in scenario.steps)
    claims = [claim for does in steps if isinstance(does, Expect) for claim in does.claims]
    compiled = dict(zip(claims, execute(claims_source(claims))["CLAIMS"], strict=True))
    return (_run(build, scenario, compiled, narrator) for scenario in scenarios)


def _run(
    build: Build, scenario: Scenario, compiled: dict[Claim, Compiled], narrator: Narrator
) -> Outcome:
    stage, step, steps = None, None, list(scenario.steps)
    (file, line), warnings = scenario.at, []
    try:
        stage = Stage(build.box, scenario)
        while steps:
            step = steps.pop(0)
            following = steps[0].does if steps and isinstance(steps[0].does, Move) else None
            if _take(stage, step, following, compiled):
                steps.pop(0)
            for doubt in _doubts(build, stage, step, compiled):
                warnings.append(f"{file}:{step.line}: {step.text}\n{doubt}")
            for violation in invariants.violations(stage.state, stage.decision):
                raise Failure(f"the game is in an impossible state: {violation}")
        if stage.decision and stage.decision.kind not in CHANCES:
            raise script.unanswered(stage.decision)
    except (Failure, CardFailure, OutOfDice) as failure:
        advice = "; add it to `dice`" * isinstance(failure, OutOfDice)
        log = [narrator.line(Glimpse(record, 0)) for record in stage.state.log] if stage else []
        return Outcome(scenario, step, f"{failure}{advice}", tuple(log))
    warnings += [f"{file}:{line}\n{doubt}" for doubt in vacuity.of_scenario(stage)]
    return Outcome(scenario, ran=frozenset(stage.state.ran), warnings=tuple(warnings))


def _doubts(build: Build, stage: Stage, step: Step, compiled: dict[Claim, Compiled]) -> list[str]:
    match step.does:
        case Move(refused=True) as move:
            return list(vacuity.of_refusal(build.library, stage, move))
        case Expect(claims):
            c = _context(stage)
            subjects = {claim: compiled[claim][2](c) for claim in claims}
            return list(vacuity.of_claims(c, subjects))
    return []


def _context(stage: Stage) -> Context:
    state = stage.state
    return Context(state, _NO_CARD, state.players[0], names={p.name: [p] for p in state.players})


def _take(
    stage: Stage, step: Step, following: Move | None, compiled: dict[Claim, Compiled]
) -> bool:
    """Carry out a step. Says whether it used up the next one too."""
    match step.does:
        case Move(refused=True) as move:
            _refuse(stage, move)
        case Move() as move:
            return script.make(stage, move, following)
        case Resolve(until):
            _resolve(stage, until)
        case Expect(claims):
            script.pass_responses(stage)
            for claim in claims:
                _expect(stage, claim, compiled[claim])
    return False


def _refuse(stage: Stage, move: Move) -> None:
    before, decision = len(stage.history), stage.decision
    if decision and decision.kind not in CHANCES and move.verb != "chooses":
        raise script.unanswered(decision)
    try:
        script.make(stage, move, None)
    except script.Illegal:
        stage.rewind(before)
        return
    except OutOfDice:
        pass
    raise Failure("expected the move to be refused, but it is legal")


def _resolve(stage: Stage, until: str | None) -> None:
    if stage.decision and stage.decision.kind not in CHANCES:
        raise script.unanswered(stage.decision)
    while (decision := stage.decision) and decision.kind in ("combat", "answer"):
        if until == (decision.event.name if decision.event else _AFTER.get(decision.reason, "")):
            return
        stage.answer(PASS)
    if until and not (decision and decision.kind not in CHANCES):
        raise Failure(f"nobody got a chance to respond to `{until}`")


def _expect(stage: Stage, claim: Claim, compiled: Compiled) -> None:
    c, (holds, evidence, _) = _context(stage), compiled
    if holds(c):
        return
    found, test = evidence(c), claim.condition
    test = test.operand if isinstance(test, e.Not) else test
    if isinstance(found, tuple):
        assert isinstance(test, e.Compare)
        actual = (
            str(found[0]) if isinstance(test.right, e.Integer) else f"{found[0]} and {found[1]}"
        )
    elif isinstance(test, e.Has):
        actual = ", ".join(script.spelt(card) for card in members(c, found)) or "no cards"
    else:
        actual = "; ".join(_portrait(thing) for thing in members(c, found)) or "it is not so"
    problem = f"expected: {claim.text}\nactual:   {actual}"
    if stage.decision and stage.decision.kind not in CHANCES:
        problem += f"\n{script.unanswered(stage.decision)}"
    raise Failure(problem)


def _portrait(thing: Thing) -> str:
    if isinstance(thing, Player):
        traits = [card.face.trait for card in thing.table if card.face.trait]
        words = [f"level {thing.level}", thing.sex, *traits, *["dead"] * thing.dead]
    else:
        assert isinstance(thing, Card)
        words = [f"in the {thing.zone}", *thing.face.tags, *["equipped"] * thing.equipped]
    return f"{script.spelt(thing)} is {', '.join(words)}"
