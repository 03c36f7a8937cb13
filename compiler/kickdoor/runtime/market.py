"""Selling items for levels, and trading them."""

from collections.abc import Sequence

from kickdoor.runtime import basics, decisions, equipment, events, stats, zones
from kickdoor.runtime.decisions import Decision, Flow, Picking
from kickdoor.runtime.definitions import UNLIMITED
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

    A right to double prices is used only as far as it brings a level.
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
    return best


def can_sell(state: State, player: Player) -> bool:
    if player is not state.active or state.turn == 0 or state.is_fighting(player):
        return False
    items = sorted(sellable(state, player), key=lambda card: stats.value(state, "gold", card))
    if not items:
        return False
    # The cheapest items first: if that overshoots the winning level, one item alone may not.
    sales = [items[:count] for count in range(len(items), 0, -1)] + [[item] for item in items]
    most = 2 * sum(stats.value(state, "gold", card) for card in items)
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
    counts = state.usage.setdefault("turn", {})
    counts[f"{player.seat} {_DOUBLED}"] = _doubled_so_far(state, player) + doubled
    state.log.append(Record("sale", player, tuple(items)))
    for card in items:
        zones.move(state, card, "discards")
    yield from basics.gain_levels(state, player, levels)
    yield from events.after(state, Event("sale", player, amount=levels))
    return True


def partners(state: State, player: Player) -> list[Player]:
    if state.is_fighting(player):
        return []
    has_items = bool(tradable(state, player))
    return [
        other
        for other in state.living_from(player)[1:]
        if not state.is_fighting(other) and (has_items or tradable(state, other))
    ]


def trade(state: State, player: Player, other: Player) -> Flow[None]:
    blank = Offer(player, other)
    given = yield from Picking(state, player, "offer", offer=blank).freely(
        tradable(state, player), lambda _picked: True
    )
    if given is None:
        return

    def offered(wanted: list[Card]) -> Offer:
        return Offer(player, other, frozenset(given), frozenset(wanted))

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
