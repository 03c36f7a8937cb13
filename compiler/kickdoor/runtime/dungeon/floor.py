"""What lies on the floor: dropping it, picking it up, and what the dead leave."""

from collections.abc import Sequence

from kickdoor.runtime import basics, decisions, equipment, market, stats, zones
from kickdoor.runtime.decisions import Flow, Picking
from kickdoor.runtime.dungeon import grid, tiles
from kickdoor.runtime.state import Card, Cell, Player, Record, State


def drop(state: State, cards: Sequence[Card], cause: Card | None) -> Flow[list[Card]]:
    items = [card for card in cards if card.face.is_item and card.zone in ("table", "hand")]
    return basics.part_with(state, items, cause, dropping=True)


def drop_gold(state: State, player: Player, amount: int) -> int:
    amount = max(min(amount, player.gold), 0)
    if amount:
        player.gold -= amount
        gold = grid.of(state).gold
        gold[player.at] = gold.get(player.at, 0) + amount
        state.log.append(Record("drop_gold", player, amount=amount))
    return amount


def leave_behind(state: State, player: Player) -> Flow[None]:
    items = yield from Picking(state, player, "drop").freely(
        market.tradable(state, player), lambda picked: bool(picked or player.gold)
    )
    if items is not None:
        amount = yield from decisions.coins(player, player.gold, "drop_gold")
        yield from drop(state, items, None)
        drop_gold(state, player, amount)


def within_reach(state: State, player: Player) -> list[Card]:
    return [
        card
        for card in grid.dropped(state, player.at)
        if stats.allowed(state, "pick_up", player, card)
        and equipment.can_carry(state, player, [card])
    ]


def can_pick_up(state: State, player: Player) -> bool:
    has_gold = grid.of(state).gold.get(player.at) and stats.allowed(state, "pick_up", player)
    return bool(has_gold or within_reach(state, player)) and not grid.monsters(state, player.at)


def pick_up(state: State, player: Player) -> Flow[bool]:
    """Says whether the player went through with it."""
    gold = grid.of(state).gold
    items = yield from Picking(state, player, "pick_up").freely(
        within_reach(state, player), lambda picked: bool(picked or gold.get(player.at))
    )
    if items is None:
        return False
    amount = yield from decisions.coins(player, gold.get(player.at, 0), "pick_up_gold")
    for card in items:
        state.log.append(Record("pick_up", player, (card,)))
        equipment.carry(state, player, card)
    if amount:
        gold[player.at] -= amount
        player.gold += amount
        state.log.append(Record("gold_gain", player, amount=amount))
    return True


def overflow(state: State, player: Player) -> int:
    """By how many items the backpack is too full."""
    return len(equipment.stowed(player)) - max(stats.value(state, "backpack", player), 0)


def empty_backpack(state: State, player: Player) -> Flow[None]:
    if (surplus := overflow(state, player)) > 0:
        picking = Picking(state, player, "overflow")
        for card in (yield from picking.exactly(equipment.stowed(player), surplus)):
            state.log.append(Record("drop", player, (card,)))
            tiles.put(state, card, player.at)


def leave_body(state: State, player: Player, lost: list[Card]) -> None:
    player.health = 0
    for card in list(player.hand):
        zones.move(state, card, "discards")
    for card in lost:
        if card.face.is_item:
            tiles.put(state, card, player.at)
        else:
            zones.move(state, card, "discards")
    drop_gold(state, player, player.gold)


def leave_treasure(state: State, cell: Cell, amount: int) -> None:
    """Only items can lie on a floor, so any other treasure is discarded."""
    for _ in range(min(amount, len(state.cards))):
        if card := zones.top_of_deck(state, state.box.decks[1]):
            state.log.append(Record("drop", None, (card,)))
            if card.face.is_item:
                tiles.put(state, card, cell)
            else:
                zones.move(state, card, "discards")
