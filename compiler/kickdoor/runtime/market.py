"""Selling items for levels, and trading them."""

from collections.abc import Sequence

from kickdoor.runtime import basics, decisions, equipment, events, stats, zones
from kickdoor.runtime.decisions import Decision, Flow, Option, Picking
from kickdoor.runtime.definitions import UNLIMITED
from kickdoor.runtime.dungeon import grid, vitals
from kickdoor.runtime.kit import kit
from kickdoor.runtime.state import Card, Event, Offer, Player, Record, State

_DOUBLED = "double_sales"


def tradable(state: State, player: Player) -> list[Card]:
    items = (player.kit or kit(state, player)).items
    return basics.movable(state, items) if "be_lost" in state.modifiers else items


def prices(state: State, player: Player) -> dict[Card, int]:
    """Of all that a player could sell."""
    hand = basics.movable(state, player.hand) if "be_lost" in state.modifiers else player.hand
    cards = tradable(state, player) + hand
    found = {card: card.face.gold for card in cards if card.face.is_item}
    is_bent = "gold" in state.modifiers or "sell" in state.modifiers
    return _bent(state, player, list(found)) if is_bent else found


def _bent(state: State, player: Player, items: list[Card]) -> dict[Card, int]:
    allowed = (card for card in items if stats.allowed(state, "sell", player, card))
    return {card: stats.value(state, "gold", card) for card in allowed}


def _doubled_so_far(state: State, player: Player) -> int:
    return state.usage.get("turn", {}).get(f"{player.seat} {_DOUBLED}", 0)


class Till:
    """What a player's items would fetch now."""

    def __init__(self, state: State, player: Player) -> None:
        self.price = max(stats.value(state, "level_price", player), 1)
        self.room = basics.highest_level(state, player, may_win=False) - player.level
        if "waste_levels" in state.modifiers and stats.allowed(state, "waste_levels", player):
            self.room = UNLIMITED
        doubles = stats.value(state, _DOUBLED, player)
        self.doubles = doubles and max(doubles - _doubled_so_far(state, player), 0)
        self._coins = player.gold

    def proceeds(self, values: list[int]) -> tuple[int, int]:
        """The levels that a sale gives, 0 if it is not legal, and how many items count double.

        A right to double prices is used only as far as it brings a level. Coins make up for what
        the items lack for the first.
        """
        total = sum(values)
        levels = total // self.price
        best = (levels if levels <= self.room else 0, 0)
        if self.doubles:
            dearest = sorted(values, reverse=True)[: self.doubles]
            for doubled in range(1, len(dearest) + 1):
                levels = (total + sum(dearest[:doubled])) // self.price
                best = (levels, doubled) if best[0] < levels <= self.room else best
        is_affordable = total < self.price <= total + self._coins and self.room > 0
        return (1, 0) if is_affordable and not best[0] else best


def can_sell(state: State, player: Player) -> bool:
    if player is not state.active or state.turn == 0 or state.is_fighting(player):
        return False
    till = Till(state, player)
    rising = sorted(prices(state, player).values()) if till.room > 0 else []
    most = sum(rising) * (2 if till.doubles else 1) + player.gold
    if most < till.price or not stats.allowed(state, "sell", player):
        return False
    # The cheapest items first: if that overshoots the winning level, one item alone may not.
    for count in range(len(rising), -1, -1):
        if till.proceeds(rising[:count])[0]:
            return True
    return any(till.proceeds([value])[0] for value in rising)


def sell(state: State, player: Player) -> Flow[bool]:
    till, price = Till(state, player), prices(state, player)
    items = yield from Picking(state, player, "sell").freely(
        list(price), lambda picked: till.proceeds([price[card] for card in picked])[0] > 0
    )
    if items is None:
        return False
    levels, doubled = till.proceeds([price[card] for card in items])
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


def offers(state: State, player: Player) -> list[Option]:
    """One for each player with whom a trade could be made."""
    combat, has_goods = state.combat, player.gold or tradable(state, player)
    found = []
    for other, offer in player.offers or _first_offers(player):
        if other.dead or (combat and (other is combat.fighter or other is combat.helper)):
            continue
        if state.map and not grid.are_near(state, player, other):
            continue
        if has_goods or other.gold or tradable(state, other):
            found.append(offer)
    return found


def _first_offers(player: Player) -> list[tuple[Player, Option]]:
    player.offers = [(other, Option("offer", None, other)) for other in player.circle[1:]]
    return player.offers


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
