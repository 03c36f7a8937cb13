"""Verbs that put cards on a deck or in the middle, or show them."""

from kickdoor.runtime.actions import zones
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.context import Context, Things, cards_in
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import DECK, HAND, MIDDLE
from kickdoor.runtime.data.state import Card, Player, Record
from kickdoor.runtime.queries import stats
from kickdoor.runtime.verbs import instant


def replenish(c: Context, deck: str, amount: int) -> int:
    """A verb that wants more than the top of a deck has gets its discards too, as a draw does."""
    if deck in c.state.box.dealt and len(c.state.decks[deck]) < amount:
        zones.reshuffle(c.state, deck)
    return amount


def _put_back(c: Context, who: Player, cards: Things, how: str) -> list[Card]:
    moving = stats.movable(c.state, cards_in(c, cards))
    for card in moving:
        is_unseen = card.zone is DECK and (card, who) not in c.seen
        seen_by = (card.owner or who,) if card.zone in (HAND, DECK) else None
        c.state.log.append(Record(how, who, (card,), seen_by=() if is_unseen else seen_by))
        zones.move(c.state, card, DECK)
    return moving


def _landed(moved: list[Card]) -> list[Card]:
    """A token vanishes, and the card that it stands for goes to the deck in its place."""
    return [real for card in moved if (real := card.stands_for or card).zone is DECK]


@instant
def return_to_deck(c: Context, who: Player, cards: Things) -> list[Card]:
    return _put_back(c, who, cards, "put_back")


@instant
def return_to_bottom(c: Context, who: Player, cards: Things) -> list[Card]:
    moved = _put_back(c, who, cards, "put_under")
    for card in _landed(moved):
        c.state.decks[card.face.deck].remove(card)
        c.state.decks[card.face.deck].insert(0, card)
    return moved


@instant
def shuffle(c: Context, who: Player, cards: Things) -> list[Card]:
    moved = _put_back(c, who, cards, "shuffle_in")
    for deck in dict.fromkeys(card.face.deck for card in _landed(moved)):
        c.state.chance.shuffle(c.state.decks[deck])
    return moved


@instant
def display(c: Context, who: Player, cards: Things) -> list[Card]:
    movable = stats.movable(c.state, cards_in(c, cards))
    moving = [card for card in movable if card.face.deck in c.state.box.dealt]
    for card in moving:
        c.state.log.append(Record("display", who, (card,)))
        zones.move(c.state, card, MIDDLE)
    return moving


@instant
def reveal(c: Context, who: Player, cards: Things) -> list[Card]:
    if shown := cards_in(c, cards):
        c.state.log.append(Record("reveal", who, tuple(shown)))
        c.seen += tuple([(card, player) for card in shown for player in c.state.players])
    return shown


@instant
def peek(c: Context, who: Player, cards: Things) -> list[Card]:
    if shown := cards_in(c, cards):
        c.state.log.append(Record("peek", who, tuple(shown), seen_by=(who,)))
        c.seen += tuple([(card, who) for card in shown])
    return shown


def arrange(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    """The first that is picked ends up on top."""
    seen = yield from peek(c, who, cards)
    order = yield from Picking(c.state, who, "arrange", c.card, shown=True).exactly(
        seen, len(seen) - 1
    )
    order += [card for card in seen if card not in order]
    return _put_back(c, who, order[::-1], "put_back")[::-1]
