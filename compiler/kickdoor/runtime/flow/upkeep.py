"""What the rules do by themselves once a card has resolved: limits and victory."""

from kickdoor.runtime.actions import equipment, events, helping, market, picking, watching, zones
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.state import Event, Player, Record, State
from kickdoor.runtime.errors import GameOver
from kickdoor.runtime.queries import outfit, stats, trading


def tidy(state: State) -> Flow[None]:
    while not state.winners:
        if state.is_upkeep_done:
            if watching.is_needed(state) and (yield from watching.look(state)):
                continue
            break
        state.is_upkeep_done = True
        events.count_step(state)
        equipment.straighten(state)
        helping.dismiss_if_barred(state)
        for player in state.players:
            if not outfit.is_in_order(state, player):
                yield from _put_in_order(state, player)
        yield from state.structure.tidy(state)
    if state.winners or state.is_lost:
        raise GameOver


def _put_in_order(state: State, player: Player) -> Flow[None]:
    for card in outfit.lapsed(state, player):
        if card in player.table:
            zones.discard(state, card, player)
    for word in state.box.limits:
        if space := outfit.overfull(state, player, word):
            yield from _restore_limit(state, player, word, next(iter(space.taken)).face.is_item)


def _restore_limit(state: State, player: Player, word: str, are_items: bool) -> Flow[None]:
    """Too many items may be sold, and otherwise go to the lowest players who can carry them."""
    sellable = are_items and trading.can_sell(state, player)
    if sellable and (yield from picking.confirm(player, "sell_excess")):
        yield from market.sell(state, player)
    for card in (yield from equipment.surplus(Picking(state, player, "shed"), word)):
        others = [other for other in state.living_from(player) if other is not player]
        able = [o for o in others if card.face.is_item and outfit.can_carry(state, o, [card])]
        poorest = stats.lowest_in_level(state, able)
        takers = yield from Picking(state, player, "recipient", card).exactly(poorest, 1)
        if takers:
            state.log.append(Record("give", player, (card,), takers[0]))
            equipment.carry(state, takers[0], card)
        else:
            zones.discard(state, card, player)


def revive(state: State, player: Player) -> Flow[None]:
    player.dead = player.absent = False
    state.log.append(Record("revival", player))
    yield from events.after(state, Event("revival", player))
