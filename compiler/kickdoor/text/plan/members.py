"""What is left unsaid of a loop's or a group's members: their order, and which are left."""

from itertools import takewhile
from typing import TypeGuard

from kickdoor.model import effects as e
from kickdoor.model.walk import find, is_single

TO_DECK = ("return_to_deck", "return_to_bottom", "shuffle", "arrange")
_BRIEF = ("combat", "flight", "roll")


def are_fixed(ability: object, cards: e.Selector) -> bool:
    """Whether a rule stays on the cards that a player has now, while they could get others."""
    is_players = cards.holder is not None and cards.holder.type == e.Type.PLAYER
    if cards.quantity or cards.zone != "table" or not is_players:
        return False
    names = (cards, *(loop.each for loop in find(e.For, ability) if loop.members == cards))
    lasts = (rule.duration for rule in find(e.Lasting, ability) if rule.modifier.owner in names)
    return any(each.keyword != "this" or each.period not in _BRIEF for each in lasts)


def is_several(found: object) -> TypeGuard[e.Selector]:
    return isinstance(found, e.Selector) and not (found.quantity or is_single(found))


def rounds(ability: object) -> list[e.For]:
    """Its loops that may run more than once."""
    return [loop for loop in find(e.For, ability) if is_several(loop.members)]


def third_parties(ability: object) -> set[e.Things]:
    """The players other than "you" of whom it speaks. A loop's member is no further one."""
    named: list[e.Things] = [*find(e.Name, ability), *find(e.Selector, ability)]
    members = {loop.each for loop in find(e.For, ability)}
    return {each for each in named if each.type == e.Type.PLAYER} - members - {e.YOU}


def naming(ability: object, name: e.Things | None) -> e.Action | None:
    return next((each for each in find(e.Action, ability) if each.binding == name), None)


def is_pick(cards: e.Selector) -> bool:
    return cards.zone == "group" and bool(cards.quantity or cards.filters or cards.adjectives)


def earlier_picks(ability: object, cards: e.Selector) -> list[e.Selector]:
    """Those that may have left the same group by now. To test or count some leaves it whole."""

    def holds(node: object) -> bool:
        return any(each is cards for each in find(e.Selector, node))

    offers = [may.offer for may in find(e.May, ability) if holds(may.then)]
    paths = [*filter(holds, find(tuple, ability)), *offers, getattr(ability, "cost", ())]
    steps = (path for path in paths if all(isinstance(step, e.Statement) for step in path))
    done = find(e.Action, *(tuple(takewhile(lambda step: not holds(step), s)) for s in steps))
    picks = (each for action in done for each in action.arguments if isinstance(each, e.Selector))
    return [each for each in picks if is_pick(each) and each.holder == cards.holder]


def left_of(ability: object, cards: e.Selector) -> int | None:
    """How many the earlier picks have left of its group, if that is certain."""
    origin, picks = naming(ability, cards.holder), earlier_picks(ability, cards)
    whole, *gone = sizes = [_size(each) for each in (origin and origin.arguments[0], *picks)]
    is_open = rounds(ability) or any(find((e.If, e.Either, e.May, e.Table), ability))
    return whole - sum(gone) if all(sizes) and not is_open else None


def is_pair(ability: object, cards: e.Selector) -> bool:
    origin = naming(ability, cards.holder)
    return _size(origin and origin.arguments[0]) == 2


def leaves_some_in_deck(ability: object) -> bool:
    """Whether several verbs pick from cards that were only seen, and none takes the rest."""
    picks = [each for each in find(e.Selector, ability) if each.zone == "group"]
    origin = naming(ability, picks[-1].holder) if picks[1:] else None
    if not (origin and origin.verb in ("peek", "reveal") and all(map(is_pick, picks))):
        return False
    is_in_deck = getattr(origin.arguments[0], "zone", "") == "deck"
    return is_in_deck and left_of(ability, picks[-1]) != _size(picks[-1])


def _size(cards: object) -> int:
    match cards:
        case e.Integer(n) | e.Selector(quantity=e.Quantity(e.Integer(n), False, None)):
            return n * all(isinstance(each, e.Extreme) for each in getattr(cards, "filters", ()))
    return 0


def take_turns(loop: e.For) -> bool:
    """Whether each player picks from the same cards, so that it matters who is first."""
    named = {action.binding for action in find(e.Action, loop.body)}
    shared = (each for each in find(e.Selector, loop.body) if each.zone in ("group", "middle"))
    picks = (each.quantity for each in shared if each.holder not in named - {None})
    return loop.members.type == e.Type.PLAYER and any(q and q.order == "chosen" for q in picks)
