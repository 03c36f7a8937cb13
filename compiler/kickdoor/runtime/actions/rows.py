"""Rows of spaces on the table, along which each player moves.

A player holds a copy of the space that they are on among their rules, so its abilities are theirs.
"""

from collections.abc import Sequence

from kickdoor.runtime.actions import events, zones
from kickdoor.runtime.data.chance import Chance
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.definitions import Box, Face
from kickdoor.runtime.data.names import GONE, RULES
from kickdoor.runtime.data.state import Card, Event, Player, Record, State
from kickdoor.runtime.queries import cache


def dealt(box: Box, deck: str, chance: Chance | None) -> list[Face]:
    """So many cards of each value, either side up. With no chance, the first ones written."""
    stat, counts = box.rows[deck]
    row: list[Face] = []
    for value, count in enumerate(counts, 1):
        faces = [face for face in box.faces if face.deck == deck and face.numbers[stat] == value]
        pile = [face for face in faces for _ in range(face.copies)]
        if chance:
            chance.shuffle(pile)
            pile = [chance.choice(_sides(box, face)) for face in pile]
        row += pile[:count]
    return row


def _sides(box: Box, face: Face) -> list[Face]:
    back = box.by_key.get(face.back or "")
    return [face, back] if back and back.role == face.role else [face]


def lay(state: State, deck: str, row: Sequence[Face]) -> None:
    if row:
        state.rows[deck] = list(row)
        for player in state.players:
            place(state, player, deck, 0)


def space_of(player: Player, deck: str) -> Card | None:
    return next((card for card in player.rules if card.face.deck == deck), None)


def place(state: State, player: Player, deck: str, position: int) -> Card:
    if old := space_of(player, deck):
        zones.move(state, old, GONE)
    player.places[deck] = position
    zones.move(state, space := state.new_card(state.rows[deck][position]), RULES, player)
    cache.note_change(state)
    return space


def is_at_end(state: State, player: Player, deck: str) -> bool:
    return player.places[deck] == len(state.rows[deck]) - 1


def advance(state: State, player: Player, deck: str, steps: int) -> int:
    start = player.places[deck]
    end = max(min(start + steps, len(state.rows[deck]) - 1), 0)
    if end != start:
        state.log.append(Record("advance", player, (place(state, player, deck, end),)))
    return abs(end - start)


def hack(state: State, player: Player, deck: str) -> Flow[None]:
    """The player moves on last, so that it is this space that rewards them."""
    event = Event("hack", player, space := space_of(player, deck))
    if space and (yield from events.before(state, event)):
        state.log.append(Record("hack", player, (space,)))
        yield from events.after(state, event)
        advance(state, player, deck, 1)
