"""A game before its first move."""

from collections.abc import Collection, Sequence

from kickdoor.runtime.actions import plays, rows, zones
from kickdoor.runtime.data.chance import Chance
from kickdoor.runtime.data.definitions import Box
from kickdoor.runtime.data.names import RULES
from kickdoor.runtime.data.state import Player, State
from kickdoor.runtime.dungeon.rules import Dungeon
from kickdoor.runtime.table import Table


def new_state(box: Box, players: list[Player], chance: Chance) -> State:
    structure = Dungeon() if box.structure == "dungeon" else Table()
    return State(box, structure, plays.perform, chance, players, players[0])


def seat_players(box: Box, names: Sequence[str], seed: int, variants: Collection[str]) -> State:
    """A table with its players and their rules, and no cards yet."""
    players = [Player(seat, name, box.sexes[0]) for seat, name in enumerate(names)]
    state = new_state(box, players, Chance(seed))
    for deck in box.decks:
        state.decks[deck], state.discards[deck] = [], []
    for rule in box.rules:
        if rule.kind != "variant" or rule.key.rpartition(".")[2] in variants:
            for player in players:
                zones.move(state, state.new_card(rule), RULES, player)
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
