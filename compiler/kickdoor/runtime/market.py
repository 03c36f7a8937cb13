"""Selling items for levels, and trading them."""

from collections.abc import Sequence

from kickdoor.runtime import basics, decisions, equipment, events, stats, zones
from kickdoor.runtime.decisions import Decision, Flow, Picking
from kickdoor.runtime.definitions import UNLIMITED
from kickdoor.runtime.dungeon import grid, vitals
from kickdoor.runtime.state import Card, Event, Offer, Player, Record, State

_DOUBLED = "double_sales"


def tradable(state: State, player: Player) -> list[Card]:
    return [card for card in player.table if card.face.is_item and basics.can_move(state, card)]


def sellable(state: State, player: Player) -> list[Card]:
    items = [*tradable(state, player), *(card for card in player.hand if card.face.is_item)]
    return [card for card in items if stats.allowed(state, "sell", player, card)]


def _doubled_so_far(state: State, player: Player) -> int:
    return state.usage.get("turn", {}).get(f"{player.seat} {_DOUBLED}", 0)


def proceeds(state: State, player: Player, items: Sequence[Card]) -> tuple[int, int]:
    """The levels that a sale gives, 0 if it is not legal, and how many items count double.

    A right to double prices is used only as far as it brings a level. Coins make up for what the
    items lack for the first.
    """
    price = max(stats.value(state, "level_price", player), 1)
    room = basics.highest_level(state, player, may_win=False) - player.level
    room = UNLIMITED if stats.allowed(state, "waste_levels", player) else room
    values = sorted((stats.value(state, "gold", card) for card in items), reverse=True)
    spare = min(stats.value(state, _DOUBLED, player) - _doubled_so_far(state, player), len(values))
    best = (0, 0)
    for doubled in range(max(spare, 0) + 1):
        levels = (sum(values) + sum(values[:doubled])) // price
        if best[0] < levels <= room:
            best = (levels, doubled)
    is_affordable = room > 0 and sum(values) < price <= sum(values) + player.gold
    return (1, 0) if is_affordable and not best[0] else best


def can_sell(state: State, player: Player) -> bool:
    if player is not state.active or state.turn == 0 or state.is_fighting(player):
        return False
    items = sorted(sellable(state, player), key=lambda card: stats.value(state, "gold", card))
    if not (items or player.gold) or not stats.allowed(state, "sell", player):
        return False
    # The cheapest items first: if that overshoots the winning level, one item alone may not.
    sales = [items[:count] for count in range(len(items), -1, -1)] + [[item] for item in items]
    most = 2 * sum(stats.value(state, "gold", card) for card in items) + player.gold
    return most >= stats.value(state, "level_price", player) and any(
        proceeds(state, player, sale)[0] for sale in sales
    )


def sell(state: State, player: Player) -> Flow[bool]:
    items = yield from Picking(state, player, "sell").freely(
        sellable(state, player), lambda picked: proceeds(state, player, picked)[0] > 0
    )
    if items is None:
        return False
    levels, doubled = proceeds(state, player, items)
    if player.gold and not doubled:
        levels = yield from _add_coins(state, player, items, levels)
    counts = state.usage.setdefault("turn", {})
    counts[f"{player.seat} {_DOUBLED}"] = _doubled_so_far(state, player) + doubled
    state.log += [Record("sale", player, tuple(items))] if items else []
    for card in items:
        zones.move(state, card, "discards")
    yield from basics.gain_levels(state, player, levels)
    yield from events.after(state, Event("sale", player, amount=levels))
    return True


def _add_coins(state: State, player: Player, items: Sequence[Card], least: int) -> Flow[int]:
    """Coins pay exactly what the items lack, for as many levels as the player wants."""
    price = max(stats.value(state, "level_price", player), 1)
    worth = sum(stats.value(state, "gold", card) for card in items)
    room = basics.highest_level(state, player, may_win=False) - player.level
    most = max(min((worth + player.gold) // price, room), least)
    levels = yield from decisions.number(player, range(least, most + 1), "levels", None)
    vitals.change_gold(state, player, min(worth - levels * price, 0))
    return levels


def hand_over_gold(state: State, giver: Player, taker: Player, amount: int) -> None:
    if amount := min(amount, giver.gold):
        giver.gold, taker.gold = giver.gold - amount, taker.gold + amount
        state.log.append(Record("give_gold", giver, other=taker, amount=amount))


def partners(state: State, player: Player) -> list[Player]:
    if state.is_fighting(player):
        return []
    has_items = player.gold or tradable(state, player)
    return [
        other
        for other in state.living_from(player)[1:]
        if not state.is_fighting(other) and (has_items or other.gold or tradable(state, other))
        if grid.are_near(state, player, other)
    ]


def trade(state: State, player: Player, other: Player) -> Flow[None]:
    blank = Offer(player, other)
    given = yield from Picking(state, player, "offer", offer=blank).freely(
        tradable(state, player), lambda _picked: True
    )
    if given is None:
        return

    gold = yield from decisions.coins(player, player.gold, "offer_gold", blank)
    gold_wanted = yield from decisions.coins(player, other.gold * (not gold), "want_gold", blank)

    def offered(wanted: list[Card]) -> Offer:
        goods = frozenset(given), frozenset(wanted)
        return Offer(player, other, *goods, gold=gold, gold_wanted=gold_wanted)

    wanted = yield from Picking(state, player, "want", offer=offered([])).freely(
        tradable(state, other),
        lambda picked: (
            offered(picked) not in (blank, *state.refused)
            and equipment.can_carry(state, other, given, picked)
            and equipment.can_carry(state, player, picked, given)
        ),
    )
    if wanted is None:
        return
    offer = offered(wanted)
    if not (yield from decisions.confirm(Decision(other, "confirm", [], "trade", offer=offer))):
        state.refused.add(offer)
        state.log.append(Record("no_trade", other, other=player))
        return
    hand_over_gold(state, player, other, gold)
    hand_over_gold(state, other, player, gold_wanted)
    for card in (*given, *wanted):
        zones.move(state, card, "limbo")
    for giver, taker, cards in ((player, other, given), (other, player, wanted)):
        if cards:
            state.log.append(Record("give", giver, tuple(cards), taker))
        for card in cards:
            equipment.carry(state, taker, card)
    for card in (*given, *wanted):
        if card.owner:
            yield from events.after(state, Event("trade", card.owner, card))
