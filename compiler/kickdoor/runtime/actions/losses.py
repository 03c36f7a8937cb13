"""Taking cards from where they are. A loss from a hand or a table is an event."""

from collections.abc import Callable, Sequence

from kickdoor.runtime.actions import equipment, events, plays, zones
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import DECK, HAND, MAP, TABLE
from kickdoor.runtime.data.state import Card, Event, Player, Record, State
from kickdoor.runtime.queries import stats
from kickdoor.runtime.queries.modifiers import allowed


def discard(state: State, cards: Sequence[Card], cause: Card | None) -> Flow[list[Card]]:
    def put(card: Card, loser: Player | None) -> Flow[None]:
        zones.discard(state, card, loser)
        yield from ()

    return remove(state, cards, cause, put)


def take(
    state: State, cards: Sequence[Card], cause: Card | None, taker: Player
) -> Flow[list[Card]]:
    def can_take(card: Card) -> bool:
        is_own = card.owner is taker and card.zone in (HAND, TABLE)
        is_barred = taker.dead or is_own or card.face.role in state.structure.never_held
        return not is_barred and allowed(state, "receive", taker, card)

    def put(card: Card, loser: Player | None) -> Flow[None]:
        seen_by = (taker, card.owner or taker) if card.zone in (HAND, DECK) else None
        state.log.append(Record("take", taker, (card,), loser, seen_by=seen_by))
        if card.zone in (TABLE, MAP):
            equipment.carry(state, taker, card)
        else:
            yield from plays.receive(state, taker, [card])

    return remove(state, cards, cause, put, can_take)


def remove(
    state: State,
    cards: Sequence[Card],
    cause: Card | None,
    put: Callable[[Card, Player | None], Flow[None]],
    fits: Callable[[Card], bool] = bool,
) -> Flow[list[Card]]:
    """`put` moves each card on, given who loses it. Says which were moved."""
    moved, before = [], [(card, card.zone, card.owner) for card in cards]
    for card, zone, owner in before:
        if (card.zone, card.owner) != (zone, owner) or not (
            fits(card) and stats.can_move(state, card)
        ):
            continue
        event = Event("loss", owner, card, cause) if owner and zone in (HAND, TABLE) else None
        if event and not (yield from events.before(state, event)):
            continue
        if (card.zone, card.owner) == (zone, owner):
            departed = events.listeners(state, "after", event) if event else []
            moved.append(card)
            yield from put(card, owner if event else None)
            if event:
                yield from events.after(state, event, departed)
    return moved
