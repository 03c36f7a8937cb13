"""What a player may do when given a chance to act."""

from kickdoor.runtime import basics, equipment, helping, market, stats, upkeep, uses, zones
from kickdoor.runtime.decisions import Flow, Option, distinct
from kickdoor.runtime.state import Player, Record, State

# These change nothing that others could respond to, or may come to nothing at all.
FREE = frozenset(("equip", "unequip", "carry", "offer", "ask", "sell"))


def options(state: State, player: Player) -> list[Option]:
    found = uses.options(state, player)
    found += helping.options(state, player)
    found += [
        Option("discard", card)
        for card in player.table
        if card.face.role == "trait" or stats.allowed(state, "be_discarded", card)
        if basics.can_move(state, card)
    ]
    if state.is_fighting(player):
        return found
    laid = [
        card
        for card in player.hand
        if card.face.role == "oneshot"
        and card.face.is_item
        and (player is state.active or card in player.fresh)
        and equipment.can_carry(state, player, [card])
    ]
    found += [Option("carry", card) for card in distinct(state, laid)]
    for card in player.table if stats.allowed(state, "equip", player) else ():
        if card.equipped:
            found.append(Option("unequip", card))
        elif equipment.can_equip(state, player, card):
            found.append(Option("equip", card))
    if market.can_sell(state, player):
        found.append(Option("sell"))
    found += [Option("offer", target=other) for other in market.partners(state, player)]
    return found


def make(state: State, player: Player, option: Option) -> Flow[bool]:
    """Carry out a move, and say whether the others must get a new chance to act."""
    action, card, other = option.action, option.card, option.target
    state.steps = 0
    state.recent.clear()
    player.moves += 1
    player.free_moves += action in FREE
    stirred = action not in FREE
    if action in ("play", "use", "hack"):
        yield from uses.perform(state, player, option)
    elif action == "sell":
        stirred = yield from market.sell(state, player)
    elif action == "withdraw":
        helping.dismiss(state)
    elif isinstance(other, Player):
        if action == "ask":
            stirred = yield from helping.ask(state, player, other)
        else:
            yield from market.trade(state, player, other)
    elif card:
        state.log.append(Record(action, player, (card,)))
        if action in ("equip", "unequip"):
            zones.set_equipped(state, card, action == "equip")
        elif action == "carry":
            equipment.carry(state, player, card)
        else:
            zones.move(state, card, "discards")
    yield from upkeep.tidy(state)
    return stirred
