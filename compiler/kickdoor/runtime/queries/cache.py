"""The one cache. An answer is kept until something that it depends on changes.

An answer about a player depends on their table and their sex. One about the map depends on its
tiles and on all tables. Both depend on the modifiers that `Box.outfit` and `_WAYS` name.

Card code may read anything else. Whoever runs such code calls `note_volatile`, and no answer that
was being worked out then is kept. Never change an answer.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from kickdoor.runtime.data.names import RULES, TABLE
from kickdoor.runtime.data.state import Active, Player, State

Answer = TypeVar("Answer")
Subject = TypeVar("Subject", bound=Hashable)

_WAYS = frozenset(("admit_munchkins", "cross", "turn_portals", "move", "function"))


def per_table(question: Callable[[State, Player], Answer]) -> Callable[[State, Player], Answer]:
    def recall(state: State, player: Player) -> Answer:
        known: dict[object, Answer] = player.known
        if (kept := known.get(question)) is not None:
            return kept
        before, answer = state.volatile_reads, question(state, player)
        if state.volatile_reads == before:
            known[question] = answer
        return answer

    return recall


def per_map(question: Callable[[State, Subject], Answer]) -> Callable[[State, Subject], Answer]:
    def recall(state: State, subject: Subject) -> Answer:
        known: dict[object, Answer] = state.map.known
        if (key := (question, subject)) in known:
            return known[key]
        before, answer = state.volatile_reads, question(state, subject)
        if state.volatile_reads == before:
            known[key] = answer
        return answer

    return recall


def note_volatile(state: State) -> None:
    state.volatile_reads += 1


def note_change(state: State, player: Player | None = None) -> None:
    """Something may now break a rule. `player` is not as they were, or their table is not."""
    state.is_equipment_checked = state.is_upkeep_done = False
    if player:
        forget_table(state, player)


def forget_table(state: State, player: Player) -> None:
    player.known = {}
    forget_map(state)


def forget_map(state: State) -> None:
    state.map.known = {}


def note_modifier(state: State, active: Active) -> None:
    """It has come or gone."""
    name = active.modifier.name
    if (name in _WAYS or name in state.box.outfit) and not is_local(active):
        for player in state.players:
            forget_table(state, player)


def is_local(active: Active) -> bool:
    """Whether a modifier reads, and bears on, nothing but the table that its card is on."""
    return active.modifier.personal and not active.lasting and active.card.zone in (TABLE, RULES)


def stale(state: State) -> Iterator[str]:
    """The questions whose kept answer is not the true one. There should be none."""
    kept: list[tuple[Any, Any]] = list(state.map.known.items())
    kept += [((q, player), old) for player in state.players for q, old in player.known.items()]
    for (question, subject), old in kept:
        if repr(question(state, subject)) != repr(old):
            yield f"{question.__name__} of {subject}"
