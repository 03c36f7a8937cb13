"""Where things are, and what lies on what."""

from typing import Final

from kickdoor.runtime.data.names import (
    AMBUSH,
    COMBAT,
    CORPSE,
    DECK,
    DISCARDS,
    HAND,
    LIMBO,
    MAP,
    MIDDLE,
    RULES,
    TABLE,
)
from kickdoor.runtime.data.state import Card, Cell, Player, Side, State, Thing

_HOSTING: Final = frozenset((TABLE, LIMBO, CORPSE, MAP, COMBAT))


def pile_of(state: State, card: Card) -> list[Card]:
    zone, owner = card.zone, card.owner
    if zone is LIMBO:
        return state.limbo
    if owner and (zone is HAND or zone is TABLE):
        return owner.hand if zone is HAND else owner.table
    if zone is DECK or zone is DISCARDS:
        return (state.decks if zone is DECK else state.discards)[card.face.deck]
    if owner and (zone is CORPSE or zone is RULES):
        return owner.corpse if zone is CORPSE else owner.rules
    if zone is COMBAT or zone is MAP:
        place = state.combat if zone is COMBAT else state.map
        assert place is not None
        return place.cards
    return state.ambush if zone is AMBUSH else state.middle if zone is MIDDLE else [card]


def attached(state: State, host: Card) -> list[Card]:
    if host.zone not in _HOSTING:
        return []
    return [card for card in pile_of(state, host) if card.host is host]


def position(thing: Thing) -> Cell | None:
    """Where something is on the map."""
    if isinstance(thing, Card):
        return position(holder) if (holder := thing.host or thing.owner) else thing.at
    return thing.at if isinstance(thing, Player) else None


def room_of(state: State, thing: Thing) -> Card | None:
    """The room whose rules hold for something."""
    if thing is state.active and state.foray.crossing:
        return None
    cell = state.combat.at if state.combat and isinstance(thing, Side) else position(thing)
    return state.map.tiles.get(cell) if cell else None


def is_about(card: Card, thing: Thing | None) -> bool:
    """Whether a monster is this thing, or an enhancer is on it or on its twin."""
    if card.host and isinstance(thing, Card):
        return card.host.original is thing.original
    return card is thing


def is_ambushing(thing: Thing) -> bool:
    return isinstance(thing, Card) and thing.zone is AMBUSH


def is_hidden(thing: Thing, player: Player) -> bool:
    return isinstance(thing, Card) and thing.zone is HAND and thing.owner is not player
