"""Putting items on a table, on and off."""

from kickdoor.runtime.actions import zones
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import TABLE
from kickdoor.runtime.data.state import Card, Player, Record, State
from kickdoor.runtime.queries import outfit
from kickdoor.runtime.queries.modifiers import allowed


def surplus(picking: Picking, word: str, keeping: Card | None = None) -> Flow[list[Card]]:
    """Have a player pick the cards that must go for a limit to hold."""
    state, player = picking.state, picking.player
    space = outfit.overfull(state, player, word)
    if space is None:
        return []
    old = [card for card in space.taken if card is not keeping]
    if keeping:  # a player who chooses to replace a card cannot pick one that cannot be lost
        old = [card for card in old if allowed(state, "be_lost", card)] or old
    if word in state.box.weights:
        return (yield from picking.totalling({x: space.taken[x] for x in old}, -space.free))
    return (yield from picking.exactly(old, -space.free))


def equip(state: State, player: Player, card: Card) -> None:
    """Put an item to use if that can be done, and take off what is in its way."""
    off = outfit.in_the_way(state, player, card)
    for item in [] if off is None else [*off, card]:
        zones.set_equipped(state, item, item is card)
        state.log.append(Record("equip" if item is card else "unequip", player, (item,)))


def carry(state: State, player: Player, card: Card) -> None:
    """Put a card on a player's table, equipped if it can be and they are not in combat."""
    zones.move(state, card, TABLE, player)
    put_on(state, player, card)


def put_on(state: State, player: Player, card: Card) -> None:
    if not state.is_fighting(player) and outfit.can_equip(state, player, card):
        zones.set_equipped(state, card, True)


def straighten(state: State) -> None:
    """Unequip whatever has become illegal."""
    while not state.is_equipment_checked:
        state.is_equipment_checked = True
        for player in state.players:
            if illegal := outfit.illegal(state, player):
                weakest = outfit.weakest(state, illegal[::-1])
                zones.set_equipped(state, weakest, False)
                state.log.append(Record("unequip", player, (weakest,)))
