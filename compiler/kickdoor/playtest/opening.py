"""A game that is set up to try something: with chosen cards, or on a scenario's table."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kickdoor.errors import KickdoorError
from kickdoor.model.scenarios import Scenario
from kickdoor.playtest import stage
from kickdoor.runtime.actions import zones
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.definitions import Face
from kickdoor.runtime.data.names import GONE, HAND, LINK, ROOM, SPACE
from kickdoor.runtime.data.state import Card, State


@dataclass(frozen=True)
class Opening:
    """What is still to happen once the cards are laid out. It is plain data, for a save."""

    curses: Sequence[tuple[str, int]] = field(default_factory=list)  # each with its victim's seat
    stacked: Sequence[str] = field(default_factory=list)  # the topmost first

    def play(self, state: State) -> Flow[None]:
        yield from stage.strike(state, self.curses)
        if not self.stacked:
            return
        # They wait for the first player's turn, or a bot would draw them.
        while not (state.turn and state.active is state.players[0]):
            yield from state.structure.turn(state) if state.turn else state.structure.set_up(state)
            state.turn += 1
        for key in reversed(self.stacked):
            zones.stock(state, state.box.by_key[key])
            _keep_side(state, len(state.cards) - 1)


def arrange(state: State, scenario: Scenario | None, dealt: Sequence[str]) -> Opening:
    """Change a game that has been shuffled and not begun."""
    shuffled, curses = len(state.cards), []
    if scenario:
        for deck in scenario.emptied:
            for card in list(state.decks[deck]):
                _remove(state, card)
        try:
            curses = stage.lay_table(state, scenario)
        except stage.Failure as failure:
            raise KickdoorError(f"{scenario.at.file}:{scenario.at.line}: {failure}") from failure
        _keep_side(state, shuffled)
    stacked = []
    for face in (state.box.by_key[key] for key in dealt):
        if face.deck not in state.decks or face.role is SPACE or face.links:
            raise KickdoorError(f"{face.name} is never drawn from a deck, so it cannot be dealt")
        if face.role in (ROOM, LINK, *state.structure.never_held):
            stacked.append(face.key)
        else:
            zones.move(state, state.new_card(face), HAND, state.players[0])
    added = [card.face.key for card in state.cards[shuffled:]]
    for key in (*added, *stacked, *(key for key, _ in curses)):
        _withdraw(state, state.box.by_key[key], shuffled)
    return Opening(curses, stacked)


def _keep_side(state: State, first: int) -> None:
    """A tile of the supply is laid either side up, unless it is a token."""
    for card in state.cards[first:]:
        card.is_token |= card.face.back is not None and card.zone == "deck"


def _withdraw(state: State, face: Face, shuffled: int) -> None:
    """Take a copy out of the deck, if one is left, so that the game has as many as its box."""
    for card in state.decks.get(face.deck, ()):
        if card.uid < shuffled and face.key in (card.face.key, card.face.back):
            _remove(state, card)
            return


def _remove(state: State, card: Card) -> None:
    card.is_token = True  # no other card may leave the game
    zones.move(state, card, GONE)
