"""In the dungeon, a deck makes up for a discard pile that has nothing to give."""

from collections.abc import Set

from kickdoor.runtime.state import Card, State


def stand_in(state: State, words: Set[str]) -> list[Card]:
    """The top card of the first deck whose cards can bear these words."""
    for deck in state.box.dealt if state.map else ():
        if any(face.deck == deck and words <= face.words for face in state.box.faces):
            return state.decks[deck][-1:]
    return []
