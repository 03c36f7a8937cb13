"""Things between which there is nothing to choose are one option."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from kickdoor.runtime.data.names import COMBAT, CURSE, MONSTER
from kickdoor.runtime.data.state import Card, State, Thing
from kickdoor.runtime.queries import places

Picked = TypeVar("Picked", bound=Thing)


def likeness(state: State, thing: Thing) -> Hashable:
    """The same for things between which there is nothing to choose."""
    if not isinstance(thing, Card) or thing.host:
        return thing
    if thing.at and not thing.face.is_item:
        return thing
    if state.counters and state.has_counted(thing):
        return thing
    if thing.zone is COMBAT:
        return thing.face if _is_untouched(state, thing) else thing.original
    if places.attached(state, thing) or any(
        lasting.owner is thing or (lasting.card is thing and thing.face.role is CURSE)
        for lasting in state.lasting
    ):
        return thing
    return thing.face, thing.zone, thing.owner, thing.equipped, thing.traits, thing.at


def _is_untouched(state: State, monster: Card) -> bool:
    """Whether nothing has been played on a monster, or on its twin."""
    assert state.combat is not None
    marked = [card.host for card in state.combat.cards] + [each.owner for each in state.lasting]
    return monster.face.role is MONSTER and not any(
        isinstance(card, Card) and card.original is monster.original for card in marked
    )


def distinct(state: State, things: Sequence[Picked]) -> list[Picked]:
    if len(things) < 2 or len({getattr(t, "face", t) for t in things}) == len(things):
        return list(things)
    first: dict[Hashable, Picked] = {}
    for thing in things:
        first.setdefault(likeness(state, thing), thing)
    return list(first.values())
