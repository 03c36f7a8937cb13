"""How each player stands as a turn begins, in the few numbers that foretell who will win."""

from typing import NamedTuple

from kickdoor.runtime.data.names import ONESHOT
from kickdoor.runtime.data.state import Player, State
from kickdoor.runtime.queries import stats

_GOLD_A_STEP = 100


class Standing(NamedTuple):
    levels_to_go: int
    gear: int  # strength, less level
    first_gear: int  # the same up to 10, since the first points matter most
    one_shots: int  # their bonuses
    hand: int
    table: int
    gold: int
    health: int
    way_home: int  # in a dungeon
    way_along: int  # on the rows of spaces
    turns_to_wait: int


class Position(NamedTuple):
    turn: int
    logged: int  # how long the log was
    levels: list[int]
    standings: list[Standing]


def position(state: State) -> Position:
    levels = [player.level for player in state.players]
    standings = [_standing(state, player) for player in state.players]
    return Position(state.turn, len(state.log), levels, standings)


def _standing(state: State, player: Player) -> Standing:
    gear = stats.value(state, "strength", player) - player.level
    gold, one_shots = player.gold, 0
    for card in player.hand + player.table:
        gold += card.face.numbers.get("gold", 0)
        if card.face.role is ONESHOT:
            one_shots += card.face.numbers.get("bonus", 0)
    return Standing(
        _within(stats.value(state, "winning_level", player) - player.level, 100),
        _within(gear, 30),
        _within(gear, 10),
        _within(one_shots, 30),
        _within(len(player.hand), 30),
        _within(len(player.table), 30),
        _within(gold // _GOLD_A_STEP, 60),
        _within(player.health, 30),
        _within(abs(player.at[0]) + abs(player.at[1]), 60),
        _within(sum(player.places.values()), 60),
        (player.seat - state.active.seat) % len(state.players),
    )


def _within(number: int, most: int) -> int:
    """More than enough wins no more fights, and one huge number must not bend the fit."""
    return max(-most, min(number, most))
