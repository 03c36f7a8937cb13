"""The one cache. An answer is kept until something that it depends on changes.

| About | Depends on |
|---|---|
| a player | their table, their sex, and those modifiers of `Box.remembered` that may reach them |
| the map | the tiles asked about, the portals, and those such modifiers that may reach a card |
| a combat | everything, so it lasts only through a lull, while players pass or ask for help |

Card code may read anything else. Whoever runs some calls `note_code`, and no answer that was being
worked out then is kept, unless the code is `personal` and the answer about a player.
Never change an answer.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from kickdoor.runtime.data.names import RULES, TABLE
from kickdoor.runtime.data.state import Active, Card, Player, State, Thing

Answer = TypeVar("Answer")
Subject = TypeVar("Subject", bound=Hashable)


def per_table(question: Callable[[State, Player], Answer]) -> Callable[[State, Player], Answer]:
    def recall(state: State, player: Player) -> Answer:
        known: dict[object, Answer] = player.known
        if (kept := known.get(question)) is not None:
            return kept
        before, answer = state.volatile_runs, question(state, player)
        if state.volatile_runs == before:
            known[question] = answer
        return answer

    return recall


def per_map(question: Callable[[State, Subject], Answer]) -> Callable[[State, Subject], Answer]:
    def recall(state: State, subject: Subject) -> Answer:
        known: dict[object, Answer] = state.map.known
        if (key := (question, subject)) in known:
            return known[key]
        before, answer = state.code_runs, question(state, subject)
        if state.code_runs == before:
            known[key] = answer
        return answer

    return recall


def per_lull(question: Callable[[State], Answer]) -> Callable[[State], Answer]:
    def recall(state: State) -> Answer:
        known: dict[object, Answer] = {} if state.lull is None else state.lull
        if question not in known:
            known[question] = question(state)
        return known[question]

    return recall


def note_code(state: State, is_personal: bool = False) -> None:
    state.code_runs += 1
    state.volatile_runs += not is_personal


def note_change(state: State, player: Player | None = None) -> None:
    """Something may now break a rule. `player` is not as they were, or their table is not."""
    state.is_equipment_checked = state.is_upkeep_done = False
    if player:
        forget_table(player)


def forget_table(player: Player) -> None:
    player.known = {}


def forget_map(state: State) -> None:
    state.map.known = {}


def note_modifier(state: State, active: Active) -> None:
    """It has come or gone."""
    if active.modifier.name in state.box.remembered:
        if isinstance(active.about, Card) or Card in active.sorts:
            forget_map(state)
        for player in () if is_local(active) else _reached(state, active.about):
            forget_table(player)


def _reached(state: State, about: Thing | None) -> list[Player]:
    """Those on whose tables a modifier may bear."""
    if isinstance(about, Card):
        return [about.owner] if about.owner else []
    return [about] if isinstance(about, Player) else state.players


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
    lull: dict[Any, object] = dict(state.lull or {})
    yield from [question.__name__ for question, old in lull.items() if question(state) != old]
