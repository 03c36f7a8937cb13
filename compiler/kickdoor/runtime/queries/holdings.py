"""A player's table, sorted, so that the usual questions need no search."""

from collections.abc import Iterator
from typing import NamedTuple

from kickdoor.runtime.data.names import ONESHOT, SPACE, Action
from kickdoor.runtime.data.state import Card, Player, State
from kickdoor.runtime.data.structure import Reachable
from kickdoor.runtime.queries import cache


class Holdings(NamedTuple):
    items: list[Card]
    traits: list[Card]  # those that make their holder something
    uses: dict[str, list[Reachable]]  # by each occasion on which they may be open


@cache.per_table
def holdings(state: State, player: Player) -> Holdings:
    found = Holdings([], [], {})
    for card in (*player.table, *player.rules):
        face = card.face
        if face.is_item:
            found.items.append(card)
        if face.trait or (card.equipped and card.traits):
            found.traits.append(card)
        if face.abilities or face.role is ONESHOT or face.role is SPACE:
            for each in _uses(card):
                for occasion in each[2].open_in:
                    found.uses.setdefault(occasion, []).append(each)
    return found


def _uses(card: Card) -> Iterator[Reachable]:
    for use in card.face.plays:
        if card.face.role is SPACE:
            yield Action.HACK, card, use
        elif card.face.role is ONESHOT and use.works != "hand":
            yield Action.PLAY, card, use
    for use in card.face.abilities:
        if card.since or use.works == "carried":
            yield Action.USE, card, use
