"""A player's table, sorted, so that the usual questions need no search."""

from kickdoor.runtime.data.names import ONESHOT, SPACE, Action
from kickdoor.runtime.data.state import Card, Player, State
from kickdoor.runtime.data.structure import Reachable
from kickdoor.runtime.queries import cache


@cache.per_table
def traits(state: State, player: Player) -> list[Card]:
    """The cards that make their holder something."""
    return [card for card in player.table if card.face.trait or (card.equipped and card.traits)]


@cache.per_table
def uses(state: State, player: Player) -> list[Reachable]:
    found: list[Reachable] = []
    for card in player.table + player.rules:
        role = card.face.role
        for use in card.face.plays if role is SPACE or role is ONESHOT else ():
            if role is SPACE or use.works != "hand":
                found.append((Action.HACK if role is SPACE else Action.PLAY, card, use))
        for use in card.face.abilities:
            if card.since or use.works == "carried":
                found.append((Action.USE, card, use))
    return found
