"""Verbs that change the event at hand."""

from kickdoor.runtime.actions import picking, zones
from kickdoor.runtime.data.context import Context, Things, living_in
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import LIMBO
from kickdoor.runtime.data.state import Player, Record
from kickdoor.runtime.verbs import instant


@instant
def cancel(c: Context, who: Player) -> None:
    if c.event:
        c.event.cancelled = True


@instant
def redirect(c: Context, who: Player, players: Things) -> None:
    for player in living_in(c, players)[:1]:
        if c.event:
            c.event.player = player
            c.state.log.append(Record("redirect", player))


@instant
def increase(c: Context, who: Player, amount: int) -> int:
    if c.event:
        c.event.amount = max(c.event.amount + amount, 0)
    return amount


def decrease(c: Context, who: Player, amount: int) -> Flow[int]:
    return -(yield from increase(c, who, -min(amount, c.amount)))


@instant
def reroll(c: Context, who: Player) -> None:
    if c.event:
        c.event.again = True


def turn_die(c: Context, who: Player) -> Flow[None]:
    if event := c.event:
        event.amount = yield from picking.number(who, range(1, event.sides + 1), "face", c.card)
        c.state.log.append(Record("turn_die", who, amount=event.amount))


def _salvageable(c: Context, most: int) -> int:
    event = c.event
    if event is None:
        return 0
    return min(most, event.amount - len(event.cards), len(c.state.discards[event.deck]))


def salvage(c: Context, who: Player, most: int) -> Flow[int]:
    most = _salvageable(c, most)
    if c.event is None or most <= 0:
        return 0
    amount = yield from picking.number(who, range(1, most + 1), "salvage", c.card)
    cards = c.state.discards[c.event.deck][: -amount - 1 : -1]
    for card in cards:
        zones.move(c.state, card, LIMBO)
    c.event.cards += tuple(cards)
    return amount


def can_salvage(c: Context, who: Player, most: int) -> bool:
    return _salvageable(c, most) > 0
