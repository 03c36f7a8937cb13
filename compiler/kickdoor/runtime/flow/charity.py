"""Giving away what is over the limit of a hand."""

from kickdoor.runtime.actions import events, losses, plays
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.state import Card, Event, Offer, Player, Record, State
from kickdoor.runtime.queries import stats


def give(state: State, player: Player) -> Flow[None]:
    event = Event("charity", player)
    if not (yield from events.before(state, event)) or player.reborn:
        return
    surplus = len(player.hand) - stats.value(state, "hand_limit", player)
    if surplus > 0:
        poorest = stats.lowest_in_level(state, state.playing_from(player))
        reason = "discard" if player in poorest else "charity"
        cards = yield from Picking(state, player, reason).exactly(player.hand, surplus)
        if player in poorest:
            yield from losses.discard(state, cards, None)
        else:
            yield from _share_out(state, player, cards, poorest)
    yield from events.after(state, event)


def _share_out(state: State, giver: Player, cards: list[Card], takers: list[Player]) -> Flow[None]:
    share, odd = divmod(len(cards), len(takers))
    favoured = yield from Picking(state, giver, "larger_share").exactly(takers, odd)
    gifts = []
    for taker in takers:
        choice = Picking(state, giver, "gift", offer=Offer(giver, taker))
        gift = yield from choice.exactly(cards, share + (taker in favoured))
        cards = [card for card in cards if card not in gift]
        gifts.append((taker, gift))
    for taker, gift in gifts:
        if gift := [card for card in gift if card in giver.hand and not taker.absent]:
            state.log.append(Record("charity", giver, tuple(gift), taker, seen_by=(giver, taker)))
            yield from plays.receive(state, taker, gift)
