"""What a `for` leaves unsaid about its members: when they are fixed, and in what order they act."""

from kickdoor.model import effects as e
from kickdoor.model.walk import find

_BRIEF = ("combat", "flight", "roll")


def are_fixed(ability: object, cards: e.Selector) -> bool:
    """Whether a rule stays on the cards that a player has now, while they could get others."""
    is_players = cards.holder is not None and cards.holder.type == e.Type.PLAYER
    if cards.quantity or cards.zone != "table" or not is_players:
        return False
    names = (cards, *(loop.each for loop in find(e.For, ability) if loop.members == cards))
    return any(
        rule.modifier.owner in names
        and not (rule.duration.keyword == "this" and rule.duration.period in _BRIEF)
        for rule in find(e.Lasting, ability)
    )


def take_turns(loop: e.For) -> bool:
    """Whether each player picks from the same cards, so that it matters who is first."""
    named = {action.binding for action in find(e.Action, loop.body)}
    return loop.members.type == e.Type.PLAYER and any(
        cards.zone in ("group", "middle")
        and cards.holder not in named - {None}
        and cards.quantity is not None
        and cards.quantity.order == "chosen"
        for cards in find(e.Selector, loop.body)
    )
