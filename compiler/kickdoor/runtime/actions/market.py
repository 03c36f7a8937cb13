"""Selling items for levels, and trading them."""

from collections.abc import Sequence

from kickdoor.runtime.actions import equipment, events, levels, picking, zones
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import DISCARDS, LIMBO
from kickdoor.runtime.data.state import Card, Event, Offer, Player, Record, State
from kickdoor.runtime.queries import outfit, stats, trading


def sell(state: State, player: Player) -> Flow[bool]:
    till, price = trading.Till(state, player), trading.prices(state, player)
    items = yield from Picking(state, player, "sell").freely(
        list(price), lambda picked: till.proceeds([price[card] for card in picked])[0] > 0
    )
    if items is None:
        return False
    bought, doubled = till.proceeds([price[card] for card in items])
    if player.gold and not doubled:
        bought = yield from _add_coins(state, player, items, bought)
    counts = state.usage.setdefault("turn", {})
    counts[f"{player.seat} {trading.DOUBLED}"] = trading.doubled_so_far(state, player) + doubled
    state.log += [Record("sale", player, tuple(items))] if items else []
    for card in items:
        zones.move(state, card, DISCARDS)
    yield from levels.gain_levels(state, player, bought)
    yield from events.after(state, Event("sale", player, amount=bought))
    return True


def _add_coins(state: State, player: Player, items: Sequence[Card], least: int) -> Flow[int]:
    """Coins pay exactly what the items lack, for as many levels as the player wants."""
    price = max(stats.value(state, "level_price", player), 1)
    worth = sum(stats.value(state, "gold", card) for card in items)
    room = stats.highest_level(state, player, may_win=False) - player.level
    most = max(min((worth + player.gold) // price, room), least)
    levels = yield from picking.number(player, range(least, most + 1), "levels", None)
    change_gold(state, player, min(worth - levels * price, 0))
    return levels


def hand_over_gold(state: State, giver: Player, taker: Player, amount: int) -> None:
    if amount := min(amount, giver.gold):
        giver.gold, taker.gold = giver.gold - amount, taker.gold + amount
        state.log.append(Record("give_gold", giver, other=taker, amount=amount))


def trade(state: State, player: Player, other: Player) -> Flow[None]:
    blank = Offer(player, other)
    given = yield from Picking(state, player, "offer", offer=blank).freely(
        trading.tradable(state, player), lambda _picked: True
    )
    if given is None:
        return

    gold = gold_wanted = 0
    if player.gold or other.gold:
        gold = yield from picking.coins(player, player.gold, "offer_gold", blank)
        most = other.gold * (not gold)
        gold_wanted = yield from picking.coins(player, most, "want_gold", blank)

    def offered(wanted: list[Card]) -> Offer:
        mine, theirs = frozenset(given), frozenset(wanted)
        return Offer(player, other, mine, theirs, gold=gold, gold_wanted=gold_wanted)

    wanted = yield from Picking(state, player, "want", offer=offered([])).freely(
        trading.tradable(state, other),
        lambda picked: (
            bool(given or picked or gold or gold_wanted)
            and not (state.refused and offered(picked) in state.refused)
            and outfit.can_carry(state, other, given, picked)
            and outfit.can_carry(state, player, picked, given)
        ),
    )
    if wanted is None:
        return
    offer = offered(wanted)
    if not (yield from picking.confirm(other, "trade", offer)):
        state.refused.add(offer)
        state.log.append(Record("no_trade", other, other=player))
        return
    hand_over_gold(state, player, other, gold)
    hand_over_gold(state, other, player, gold_wanted)
    for card in (*given, *wanted):
        zones.move(state, card, LIMBO)
    for giver, taker, cards in ((player, other, given), (other, player, wanted)):
        if cards:
            state.log.append(Record("give", giver, tuple(cards), taker))
        for card in cards:
            equipment.carry(state, taker, card)
    for card in (*given, *wanted):
        if card.owner:
            yield from events.after(state, Event("trade", card.owner, card))


def change_gold(state: State, player: Player, change: int) -> int:
    change = 0 if player.dead else max(change, -player.gold)
    if change:
        player.gold += change
        state.log.append(
            Record("gold_gain" if change > 0 else "gold_loss", player, amount=abs(change))
        )
    return abs(change)
