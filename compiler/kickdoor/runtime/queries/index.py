"""Which modifiers and triggers hold now, kept up to date as cards enter and leave play.

A modifier is filed under the thing that it is about, or else under each sort of thing that it can
be about. A thing's entries include those of its sort, all in the order in which they came.
The entries are tuples that are replaced and never changed, so a reader is safe from a writer.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.definitions import Face, Modifier
from kickdoor.runtime.data.names import (
    COMBAT,
    CURSE,
    ENHANCER,
    HAZARD,
    ITEM,
    LINK,
    MAP,
    MONSTER,
    ONESHOT,
    ROOM,
    RULE,
    RULES,
    TABLE,
)
from kickdoor.runtime.data.state import Active, Card, Lasting, Player, Side, State
from kickdoor.runtime.queries import cache, places

_WITHIN: Final = {"combat": "flight", "flight": "roll"}  # which may never have come about


def is_working(card: Card) -> bool:
    role = card.face.role
    if card.zone is TABLE:
        return card.equipped or role not in (ITEM, ONESHOT, MONSTER, ENHANCER)
    if card.zone is MAP:
        return role in (MONSTER, ENHANCER, ROOM, LINK, HAZARD)
    return card.zone is RULES or (card.zone is COMBAT and role in (MONSTER, ENHANCER))


def enter(state: State, card: Card) -> None:
    card.since = state.tick()
    state.playable.add(card.face)
    if card.owner:
        cache.forget_table(card.owner)
    # Every player has a copy of a rule, but what it does to others it does once.
    is_repeat = card.face.role is RULE and card.owner is not state.players[0]
    # Of what lies on the map, only a room bears on others before there is a combat.
    is_lurking = card.zone is MAP and card.face.role is not ROOM
    for modifier in card.face.modifiers:
        if is_lurking and modifier.owner != "monster":
            continue
        if modifier.owner == "you" or (modifier.owner != "card" and not is_repeat):
            _add(state, _standing(state, modifier, card))
    for trigger in card.face.triggers:
        for key in trigger.window.moments:
            state.triggers[key] = (*state.triggers.get(key, ()), (trigger, card))


def _standing(state: State, modifier: Modifier, card: Card) -> Active:
    if modifier.owner == "monster":
        return Active(modifier, card, card if card.face.role is MONSTER else None, (Card,))
    if modifier.owner == "you" and card.owner and card.zone is not COMBAT:
        return Active(modifier, card, card.owner, context=Context(state, card, card.owner))
    if modifier.owner == "you" or modifier.reach == "players":
        return Active(modifier, card, sorts=(Player,))
    return Active(modifier, card, sorts=(Card,) if modifier.reach else (Player, Card, Side))


def leave(state: State, card: Card) -> None:
    card.since = 0
    if card.owner:
        cache.forget_table(card.owner)
    for modifier in card.face.modifiers:
        _remove(state, modifier.name, card, None)
    for place, trigger in enumerate(card.face.triggers):
        state.met.discard((card, place))
        for key in trigger.window.moments:
            if rest := [entry for entry in state.triggers.pop(key, ()) if entry[1] is not card]:
                state.triggers[key] = tuple(rest)


@contextmanager
def imagined(state: State, face: Face) -> Iterator[Card]:
    """A card to ask questions about, which is no part of the game."""
    card = state.made_up(-1, face)
    try:
        yield card
    finally:
        for name in face.own_modifiers:
            del state.modifiers[name][card]


def context_of(state: State, lasting: Lasting) -> Context:
    return Context(state, lasting.card, lasting.you, names=lasting.names, owner=lasting.owner)


def begin(state: State, lasting: Lasting) -> None:
    state.lasting.append(lasting)
    card, modifier = lasting.card, lasting.modifier
    active = Active(modifier, card, lasting.owner, (), context_of(state, lasting), lasting)
    if lasting.waiting or lasting.ends.further or modifier.name == "pursue":
        active.plain = None
    _add(state, active)
    cache.note_change(state, _cursed_by(card))


def end(state: State, over: list[Lasting]) -> None:
    for lasting in over:
        state.lasting.remove(lasting)
        _remove(state, lasting.modifier.name, lasting.card, lasting)
        cache.note_change(state, _cursed_by(lasting.card))


def _cursed_by(card: Card) -> Player | None:
    """A curse lies on a table for as long as something of it lasts."""
    return card.owner if card.face.role is CURSE else None


def close_period(state: State, period: str) -> None:
    """End what lasted for this period, and forget what was used in it."""
    if period in _WITHIN:
        close_period(state, _WITHIN[period])
    state.usage.pop(period, None)
    for lasting in [x for x in state.lasting if x.ends.period == period and not x.waiting]:
        if further := lasting.ends.further:
            lasting.ends, lasting.waiting = lasting.ends._replace(further=further - 1), True
            cache.note_change(state)
        else:
            end(state, [lasting])


def open_period(state: State, period: str, player: Player) -> None:
    """Wake what was waiting for this player's next turn or combat, and end what held until then."""
    monsters = state.combat.monsters if state.combat else []
    for lasting in list(state.lasting):
        if lasting.ends.period == period:
            is_due = lasting.player is player and not places.is_ambushing(lasting.owner)
            if is_due or (period == "combat" and lasting.owner in monsters):
                lasting.waiting = False
        elif lasting.you is player and lasting.ends.event == f"next {period}":
            end(state, [lasting])
    cache.note_change(state)


def _add(state: State, active: Active) -> None:
    filed = state.modifiers.setdefault(active.modifier.name, {})
    if about := active.about:
        filed[about] = (*(filed.get(about) or filed.get(type(about), ())), active)
    for sort in () if about else active.sorts:
        for key in {sort, *[key for key in filed if type(key) is sort]}:
            filed[key] = (*filed.get(key, ()), active)
    cache.note_modifier(state, active)


def _remove(state: State, name: str, card: Card, lasting: Lasting | None) -> None:
    filed = state.modifiers.get(name, {})
    for key, entries in list(filed.items()):
        for active in entries:
            is_own = active.modifier.owner == "card"  # and so holds out of play too
            if active.card is card and active.lasting is lasting and not is_own:
                filed[key] = tuple([each for each in filed[key] if each is not active])
                cache.note_modifier(state, active)
        if filed[key] == filed.get(type(key), ()):
            del filed[key]
    if not filed:
        state.modifiers.pop(name, None)
