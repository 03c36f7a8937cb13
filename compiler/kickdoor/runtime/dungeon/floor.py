"""What lies on the floor: dropping it, picking it up, and what the dead leave."""

from collections.abc import Sequence

from kickdoor.runtime.actions import equipment, losses, picking, zones
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import DISCARDS, HAND, TABLE
from kickdoor.runtime.data.state import Card, Cell, Player, Record, State
from kickdoor.runtime.dungeon import grid, tiles
from kickdoor.runtime.queries import cache, outfit, stats, trading
from kickdoor.runtime.queries.modifiers import allowed


def drop(state: State, cards: Sequence[Card], cause: Card | None) -> Flow[list[Card]]:
    items = [card for card in cards if card.face.is_item and card.zone in (TABLE, HAND)]

    def put(card: Card, loser: Player | None) -> Flow[None]:
        assert loser is not None
        state.log.append(Record("drop", loser, (card,)))
        tiles.put(state, card, loser.at)
        yield from ()

    return losses.remove(state, items, cause, put)


def drop_gold(state: State, player: Player, amount: int) -> int:
    amount = max(min(amount, player.gold), 0)
    if amount:
        player.gold -= amount
        gold = state.map.gold
        gold[player.at] = gold.get(player.at, 0) + amount
        state.log.append(Record("drop_gold", player, amount=amount))
    return amount


def leave_behind(state: State, player: Player) -> Flow[None]:
    items = yield from Picking(state, player, "drop").freely(
        trading.tradable(state, player), lambda picked: bool(picked or player.gold)
    )
    if items is not None:
        amount = yield from picking.coins(player, player.gold, "drop_gold")
        yield from drop(state, items, None)
        drop_gold(state, player, amount)


def within_reach(state: State, player: Player) -> list[Card]:
    return [
        card
        for card in grid.dropped(state, player.at)
        if allowed(state, "pick_up", player, card) and outfit.can_carry(state, player, [card])
    ]


def can_pick_up(state: State, player: Player) -> bool:
    has_gold = state.map.gold.get(player.at) and allowed(state, "pick_up", player)
    return bool(has_gold or within_reach(state, player)) and not grid.monsters(state, player.at)


def pick_up(state: State, player: Player) -> Flow[bool]:
    """Says whether the player went through with it."""
    gold = state.map.gold
    items = yield from Picking(state, player, "pick_up").freely(
        within_reach(state, player), lambda picked: bool(picked or gold.get(player.at))
    )
    if items is None:
        return False
    amount = yield from picking.coins(player, gold.get(player.at, 0), "pick_up_gold")
    for card in items:
        state.log.append(Record("pick_up", player, (card,)))
        equipment.carry(state, player, card)
    if amount:
        gold[player.at] -= amount
        player.gold += amount
        state.log.append(Record("gold_gain", player, amount=amount))
    return True


@cache.per_table
def overflow(state: State, player: Player) -> int:
    """By how many items the backpack is too full."""
    return len(outfit.stowed(player)) - max(stats.value(state, "backpack", player), 0)


def empty_backpack(state: State, player: Player) -> Flow[None]:
    choice = Picking(state, player, "overflow")
    for card in (yield from choice.exactly(outfit.stowed(player), overflow(state, player))):
        state.log.append(Record("drop", player, (card,)))
        tiles.put(state, card, player.at)


def leave_body(state: State, player: Player, lost: list[Card]) -> None:
    player.health = 0
    for card in list(player.hand):
        zones.move(state, card, DISCARDS)
    for card in lost:
        if card.face.is_item:
            tiles.put(state, card, player.at)
        else:
            zones.move(state, card, DISCARDS)
    drop_gold(state, player, player.gold)


def leave_treasure(state: State, cell: Cell, amount: int) -> None:
    """Only items can lie on a floor, so any other treasure is discarded."""
    for _ in range(min(amount, len(state.cards))):
        if card := zones.top_of_deck(state, state.box.decks[1]):
            state.log.append(Record("drop", None, (card,)))
            if card.face.is_item:
                tiles.put(state, card, cell)
            else:
                zones.move(state, card, DISCARDS)
