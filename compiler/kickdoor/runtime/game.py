"""Drives a game: it stops at each decision, and goes on with the answer."""

from collections.abc import Callable, Collection, Sequence

from kickdoor.runtime import equipment, rows, snapshot, table_game, zones
from kickdoor.runtime.chance import Chance
from kickdoor.runtime.decisions import Decision, Flow, Option
from kickdoor.runtime.definitions import Box
from kickdoor.runtime.dungeon import turn as dungeon_game
from kickdoor.runtime.errors import CardFailure, GameOver, OutOfDice, blame
from kickdoor.runtime.snapshot import Json
from kickdoor.runtime.state import Player, Record, State

MAX_TURNS = 500


def seat_players(box: Box, names: Sequence[str], seed: int, variants: Collection[str]) -> State:
    """A table with its players and their rules, and no cards yet."""
    players = [Player(seat, name, box.sexes[0]) for seat, name in enumerate(names)]
    state = State(box, Chance(seed), players, players[0])
    for deck in box.decks:
        state.decks[deck], state.discards[deck] = [], []
    for rule in box.rules:
        if rule.kind != "variant" or rule.key.rpartition(".")[2] in variants:
            for player in players:
                zones.move(state, state.new_card(rule), "rules", player)
    return state


def fill_decks(state: State, but: Collection[str] = ()) -> None:
    """Put every card of the box in its deck, the first one written on top."""
    for face in reversed(state.box.faces):
        is_shuffled = face.deck in state.decks and face.deck not in but and not face.links
        for _ in range(face.copies * is_shuffled):
            zones.stock(state, face)


def shuffled(box: Box, names: Sequence[str], seed: int, variants: Collection[str] = ()) -> State:
    """`no-` before a variant turns off one that is usual for this box."""
    usual = [variant for variant in box.usual_variants if f"no-{variant}" not in variants]
    state = seat_players(box, names, seed, [*usual, *variants])
    fill_decks(state)
    for pile in state.decks.values():
        state.chance.shuffle(pile)
    for deck in box.rows:
        rows.lay(state, deck, rows.dealt(box, deck, state.chance))
    return state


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
        if self.decision is None or option not in self.decision.options:
            raise ValueError(f"{option} is not among the options")
        if self._saveable:
            self.answers.append(snapshot.meaning(option))
        if len(self.decision.options) > 1:
            self.state.decisions += 1
        self._advance(option)

    def _play(self, prelude: Callable[[State], Flow[None]] | None) -> Flow[None]:
        state = self.state
        structure = dungeon_game if state.box.structure == "dungeon" else table_game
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
            if self.state.disturbed:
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
