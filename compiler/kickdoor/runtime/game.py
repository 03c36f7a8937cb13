"""Drives a game: it stops at each decision, and goes on with the answer."""

from collections.abc import Callable

from kickdoor.runtime import snapshot
from kickdoor.runtime.actions import equipment
from kickdoor.runtime.data.decisions import Decision, Flow, Option
from kickdoor.runtime.data.state import Record, State
from kickdoor.runtime.errors import CardFailure, GameOver, OutOfDice, blame
from kickdoor.runtime.snapshot import Json

MAX_TURNS = 500


class Game:
    """`decision` is what must be answered next, or None once the game is over."""

    def __init__(
        self,
        state: State,
        max_turns: int = MAX_TURNS,
        *,
        saveable: bool = False,
        prelude: Callable[[State], Flow[None]] | None = None,
    ) -> None:
        self.state = state
        self.max_turns = max_turns
        self.decision: Decision | None = None
        self.turn_start: Json = None  # the state as this turn began, if the game is saveable
        self.answers: list[Json] = []  # and the answers since
        self._saveable = saveable
        self._flow = self._play(prelude)
        self._advance(None)

    def answer(self, option: Option) -> None:
        if self.decision is None or not self.decision.offers(option):
            raise ValueError(f"{option} is not among the options")
        if self._saveable:
            self.answers.append(snapshot.meaning(option))
        if self.decision.is_a_choice:
            self.state.decisions += 1
        self._advance(option)

    def _play(self, prelude: Callable[[State], Flow[None]] | None) -> Flow[None]:
        state, structure = self.state, self.state.structure
        if prelude:
            yield from prelude(state)
        while state.turn <= self.max_turns:
            if self._saveable:
                self.turn_start, self.answers = snapshot.capture(state), []
            yield from structure.turn(state) if state.turn else structure.set_up(state)
            state.turn += 1
        state.log.append(Record("unfinished", amount=self.max_turns))

    def _advance(self, option: Option | None) -> None:
        self.decision = None
        try:
            self.decision = next(self._flow) if option is None else self._flow.send(option)
            equipment.straighten(self.state)
        except StopIteration:
            pass
        except GameOver:
            self.state.log += [Record("all_dead")] if self.state.is_lost else []
            for winner, card in self.state.winners.items():
                self.state.log.append(Record("victory", winner, (card,) if card else ()))
        except (OutOfDice, CardFailure):
            raise
        except Exception as error:
            if failure := blame(error):
                raise failure from error
            raise
