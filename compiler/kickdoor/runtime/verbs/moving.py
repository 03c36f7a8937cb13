"""Verbs that move a player along a row of spaces."""

from kickdoor.runtime.actions import losses, rows
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.state import Card, Player
from kickdoor.runtime.queries import stats
from kickdoor.runtime.queries.adjectives import card
from kickdoor.runtime.queries.selectors import spare
from kickdoor.runtime.verbs import instant


def _row(c: Context) -> str | None:
    """A space speaks of its own row, and any other card of the first."""
    deck = c.card.face.deck
    return deck if deck in c.state.rows else next(iter(c.state.rows), None)


@instant
def advance(c: Context, who: Player, steps: int) -> int:
    return rows.advance(c.state, who, deck, max(steps, 0)) if (deck := _row(c)) else 0


@instant
def retreat(c: Context, who: Player, steps: int) -> int:
    return rows.advance(c.state, who, deck, min(-steps, 0)) if (deck := _row(c)) else 0


def hack_price(c: Context, who: Player) -> tuple[list[Card], int]:
    """The cards that can pay a player's `hack_cost`, and how many of them must."""
    amount = stats.value(c.state, "hack_cost", who)
    return spare(c, "owned", card, of=who) if amount else [], amount


def can_hack(c: Context, who: Player) -> bool:
    deck, (cards, amount) = _row(c), hack_price(c, who)
    if deck is None or who.dead:
        return False
    return len(cards) >= amount and not rows.is_at_end(c.state, who, deck)


def hack(c: Context, who: Player) -> Flow[None]:
    if can_hack(c, who) and (deck := _row(c)):
        paid = yield from Picking(c.state, who, "discard", c.card).exactly(*hack_price(c, who))
        yield from losses.discard(c.state, paid, c.card)
        yield from rows.hack(c.state, who, deck)
