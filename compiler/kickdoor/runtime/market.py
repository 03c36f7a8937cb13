"""Selling items for levels, and trading them."""

from collections.abc import Sequence

from kickdoor.runtime import basics, decisions, equipment, events, stats, zones
from kickdoor.runtime.decisions import Decision, Flow, Picking
from kickdoor.runtime.definitions import UNLIMITED
from kickdoor.runtime.dungeon import grid, vitals
from kickdoor.runtime.kit import kit
from kickdoor.runtime.state import Card, Event, Offer, Player, Record, State

_DOUBLED = "double_sales"


def tradable(state: State, player: Player) -> list[Card]:
    items = kit(state, player).items
    is_free = "be_lost" not in state.modifiers
    return items if is_free else [card for card in items if basics.can_move(state, card)]


def sellable(state: State, player: Player) -> list[Card]:
    items = tradable(state, player) + [card for card in player.hand if card.face.is_item]
    is_free = "sell" not in state.modifiers
    return items if is_free else [c for c in items if stats.allowed(state, "sell", player, c)]


def _doubled_so_far(state: State, player: Player) -> int:
    return state.usage.get("turn", {}).get(f"{player.seat} {_DOUBLED}", 0)


class Till:
    """What a player's items would fetch now."""

    def __init__(self, state: State, player: Player) -> None:
        self.price = max(stats.value(state, "level_price", player), 1)
        self.room = basics.highest_level(state, player, may_win=False) - player.level
        self.room = UNLIMITED if stats.allowed(state, "waste_levels", player) else self.room
        self.doubles = max(stats.value(state, _DOUBLED, player) - _doubled_so_far(state, player), 0)
        self._coins = player.gold

    def proceeds(self, values: list[int]) -> tuple[int, int]:
        """The levels that a sale gives, 0 if it is not legal, and how many items count double.

        A right to double prices is used only as far as it brings a level. Coins make up for what
        the items lack for the first.
        """
        total, best = sum(values), (0, 0)
        dearest = sorted(values, reverse=True)[: self.doubles] if self.doubles else []
        for doubled in range(len(dearest) + 1):
            levels = (total + sum(dearest[:doubled])) // self.price
            if best[0] < levels <= self.room:
                best = (levels, doubled)
        is_affordable = self.room > 0 and total < self.price <= total + self._coins
        return (1, 0) if is_affordable and not best[0] else best


def prices(state: State, items: Sequence[Card]) -> list[int]:
    if "gold" not in state.modifiers:
        return [card.face.numbers.get("gold", 0) for card in items]
    return [stats.value(state, "gold", card) for card in items]


def proceeds(state: State, player: Player, items: Sequence[Card]) -> tuple[int, int]:
    return Till(state, player).proceeds(prices(state, items))


def can_sell(state: State, player: Player) -> bool:
    if player is not state.active or state.turn == 0 or state.is_fighting(player):
        return False
    values = sorted(prices(state, sellable(state, player)))
    if not (values or player.gold) or not stats.allowed(state, "sell", player):
        return False
    till = Till(state, player)
    if till.room <= 0 or sum(values) * (2 if till.doubles else 1) + player.gold < till.price:
        return False
    # The cheapest items first: if that overshoots the winning level, one item alone may not.
    for count in range(len(values), -1, -1):
        if till.proceeds(values[:count])[0]:
            return True
    return any(till.proceeds([value])[0] for value in values)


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
        if has_items or other.gold or tradable(state, other)
        if not (state.combat and state.is_fighting(other))
        if state.map is None or grid.are_near(state, player, other)
    ]


def trade(state: State, player: Player, other: Player) -> Flow[None]:
    blank = Offer(player, other)
    given = yield from Picking(state, player, "offer", offer=blank).freely(
        tradable(state, player), lambda _picked: True
    )
    if given is None:
        return

    gold = gold_wanted = 0
    if player.gold or other.gold:
        gold = yield from decisions.coins(player, player.gold, "offer_gold", blank)
        most = other.gold * (not gold)
        gold_wanted = yield from decisions.coins(player, most, "want_gold", blank)

    def offered(wanted: list[Card]) -> Offer:
        goods = frozenset(given), frozenset(wanted)
        return Offer(player, other, *goods, gold=gold, gold_wanted=gold_wanted)

    wanted = yield from Picking(state, player, "want", offer=offered([])).freely(
        tradable(state, other),
        lambda picked: (
            bool(given or picked or gold or gold_wanted)
            and not (state.refused and offered(picked) in state.refused)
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
