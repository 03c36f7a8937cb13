"""How much a card gives or takes, where its source says so in plain numbers."""

from collections.abc import Callable, Iterable
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import BadStuff, Card, Moment, Role, Trigger, Use
from kickdoor.model.walk import find, is_single, plain_change
from kickdoor.model.words import FORMS, STATS

Price = Callable[[e.Action | e.Lasting], float]

# Events that come to a player in most turns.
_ROUTINE = ("turn", "kick", "loot", "combat", "kill", "won_combat", "exploration", "entry")
_SPOILS = {"treasures": "draw", "kill_levels": "gain_levels"}  # the verb that each stat is like
_ALL = 3  # cards that `all` finds
_SOME = 2  # for a number that depends on the game


def printed(card: Card, stat: str, usual: int = 0) -> int:
    """A monster's number, or an enhancer's change to it."""
    base = card.numbers.get(stat, usual) if card.role == Role.MONSTER else 0
    return base + plain_change(card.abilities, stat)


def might(card: Card) -> float:
    """What a monster fights with, or an enhancer adds to it."""
    stats = ((id, stat.as_strength) for id, stat in STATS.items() if stat.as_strength)
    return sum(weight * printed(card, id) for id, weight in stats)


def bonus(card: Card) -> float:
    """The printed bonus with any strength that always holds, or else what a use adds."""
    own = card.numbers.get("bonus", 0)
    if not card.stays:
        return own or _most(_uses(card), _boost)
    held = (each for each in card.abilities if isinstance(each, e.Modifier))
    return own + sum(_strength(each) for each in held if each.owner == e.YOU and _is_sure(each))


def extra(card: Card) -> float:
    """The most strength that it adds beyond its `bonus`, in the right fight or at a price."""
    held = (each for each in card.abilities if isinstance(each, e.Modifier))
    sometimes = [_strength(each) for each in held if each.owner == e.YOU and not _is_sure(each)]
    return max([_most(_deeds(card), _boost), *sometimes])


def at_once(card: Card, *verbs: str) -> float:
    """The most that one of its abilities does of these verbs."""

    def price(statement: e.Action | e.Lasting) -> float:
        if isinstance(statement, e.Action) and statement.verb in verbs:
            return _number(statement.arguments[0], 0)
        return 0

    return _most(_deeds(card), price)


def income(card: Card) -> float:
    """In cards, the most that it brings its holder again and again, for nothing."""
    blocks, spoils = [], 0.0
    for ability in card.abilities:
        match ability:
            case Trigger(moment=Moment(event=event, condition=None)) if event in _ROUTINE:
                blocks.append(ability.body)
            case Use(plays_card=False, cost=(), target=None) if _is_routine(ability):
                blocks.append(ability.effect)
            case e.Modifier(rule=e.Change(stat, "+", e.Integer(size))) if stat in _SPOILS:
                spoils += size * FORMS[_SPOILS[stat]].worth * _is_sure(ability)
    return max(_most(blocks, _profit), spoils)


def _is_routine(use: Use) -> bool:
    is_spent = any(e.THIS_CARD in each.arguments for each in find(e.Action, use.effect))
    is_timely = any(isinstance(window, e.Time) for window in use.windows)
    return is_timely and not is_spent and not (use.limit and use.limit.period == "game")


def harm(card: Card) -> float:
    """What its Bad Stuff or its curse costs, as a number of levels that is about as bad."""
    bad_stuff = (each.body for each in card.abilities if isinstance(each, BadStuff))
    return max(_most(_uses(card) if card.role == Role.CURSE else bad_stuff, _loss), 0)


def _uses(card: Card) -> list[e.Block]:
    held = (*card.abilities, *card.shared)
    return [use.cost + use.effect for use in held if isinstance(use, Use)]


def _deeds(card: Card) -> list[e.Block]:
    return [*_uses(card), *(each.body for each in card.abilities if isinstance(each, Trigger))]


def _most(blocks: Iterable[e.Block], price: Price) -> float:
    return max((_total(block, price) for block in blocks), default=0)


def _total(block: e.Block, price: Price) -> float:
    return sum(_of(statement, price) for statement in block)


def _of(statement: e.Statement, price: Price) -> float:
    """Several ways count as their mean."""
    ways: Iterable[e.Block]
    match statement:
        case e.Action() | e.Lasting():
            return price(statement)
        case e.Manual():
            return 0
        case e.For(body=body):
            ways = [body]
        case e.If(_, then, otherwise):
            ways = then, otherwise
        case e.May(offer=offer, then=then, otherwise=otherwise):
            ways = offer + then, otherwise
        case e.Either(branches=branches):
            ways = branches
        case e.Table(rows=rows):
            ways = [row.body for row in rows]
        case _:
            assert_never(statement)
    totals = [_total(way, price) for way in ways]
    return sum(totals) / max(len(totals), 1)


def _is_sure(modifier: e.Modifier) -> bool:
    return not (modifier.against or modifier.condition)


def _strength(modifier: e.Modifier) -> float:
    match modifier.rule:
        case e.Change(stat, "+" | "-" as sign, e.Integer(size)) if stat in STATS:
            return (size if sign == "+" else -size) * (STATS[stat].as_strength or 0)
    return 0


def _boost(statement: e.Action | e.Lasting) -> float:
    if isinstance(statement, e.Lasting):
        return abs(_strength(statement.modifier)) / (1 if _is_sure(statement.modifier) else 2)
    return 0


def _worth(statement: e.Action | e.Lasting) -> float:
    if isinstance(statement, e.Lasting):
        return 0
    worth = FORMS[statement.verb].worth
    if statement.verb == "set_level" or not statement.arguments:
        return worth
    return worth * _number(statement.arguments[0], _SOME)


def _profit(statement: e.Action | e.Lasting) -> float:
    return _worth(statement) if isinstance(statement, e.Action) and statement.actor == e.YOU else 0


def _loss(statement: e.Action | e.Lasting) -> float:
    return _worth(statement) / FORMS["lose_levels"].worth


def _number(amount: object, unknown: float) -> float:
    match amount:
        case e.Integer(value):
            return value
        case e.Dice(count, sides):
            return count * (sides + 1) / 2
        case e.Selector(quantity=e.Quantity(amount=count, stat=None)):
            return _number(count, unknown)
        case e.Selector(quantity=None):
            return 1 if is_single(amount) else _ALL
        case e.Name(type=kind) if kind != e.Type.NUMBER:
            return 1
    return unknown
