"""Drawing cards."""

from kickdoor.runtime.actions import events, plays, zones
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import DISCARDS, LIMBO
from kickdoor.runtime.data.state import Card, Event, Player, Record, State


def take_from_deck(
    state: State, player: Player, deck: str, amount: int, faceup: bool
) -> Flow[Event]:
    """Draw into limbo. The event says who drew what; `after` is still to be announced."""
    event = Event("faceup_draw" if faceup else "draw", player, amount=amount, deck=deck)
    if (yield from events.before(state, event)) and not event.player.absent:
        while len(event.cards) < event.amount and (card := zones.top_of_deck(state, deck)):
            zones.move(state, card, LIMBO)
            event.cards += (card,)
    for card in event.cards:
        card.faceup = faceup
    return event


def draw(
    state: State, player: Player, deck: str, amount: int, faceup: bool = False
) -> Flow[list[Card]]:
    if amount <= 0 or player.absent:
        return []
    event = yield from take_from_deck(state, player, deck, amount, faceup)
    if event.player.absent:
        for card in event.cards:
            zones.move(state, card, DISCARDS)
    elif event.cards:
        drawer, seen_by = event.player, None if faceup else (event.player,)
        state.log.append(Record("draw", drawer, event.cards, word=deck, seen_by=seen_by))
        yield from plays.receive(state, drawer, event.cards)
        yield from events.after(state, event)
    return list(event.cards)
