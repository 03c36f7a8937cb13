"""How much a card gives or takes, in the middle of a game."""

import operator
from collections.abc import Callable, Iterable
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import BadStuff, Card, Moment, Role, Trigger, Use
from kickdoor.model.walk import find, is_single
from kickdoor.model.words import FORMS, STATS

Price = Callable[[e.Action | e.Lasting], float]

DEATH = FORMS["die"].worth / FORMS["lose_levels"].worth  # as a `harm`

# Events that come to a player in most turns.
_ROUTINE = ("turn", "kick", "loot", "combat", "kill", "won_combat", "exploration", "entry")
_MIGHT = {id: stat.as_strength for id, stat in STATS.items() if stat.as_strength}
_PERKS = ("escape", "rolls", "hand_slots", "double_sales", "search", "move", "max_health")
_SPOILS = {"treasures": "draw", "kill_levels": "gain_levels"}  # the verb that each stat is like
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    **dict.fromkeys(("*", "per"), operator.mul),
    **dict.fromkeys(("/", "/ up"), lambda left, right: left / (right or 1)),
}
_LEVEL = 5  # of anyone
_ALL = 3  # things that `all` finds
_SOME = 2  # for any other number that depends on the game


def printed(card: Card, stat: str, usual: int = 0) -> float:
    """A monster's number, or an enhancer's change to it."""
    base = card.numbers.get(stat, usual) if card.role == Role.MONSTER else 0
    return base + sum(_change(each, stat) for each in _held(card, e.THIS_MONSTER) if _is_sure(each))


def sometimes(card: Card, stat: str) -> float:
    """The most that it adds to a stat beyond what is `printed`."""
    changes = (
        _change(each, stat) for each in find(e.Modifier, card.abilities) if not _is_sure(each)
    )
    return max([0, *changes])


def might(card: Card) -> float:
    """What a monster fights with, or an enhancer adds to it."""
    return sum(weight * printed(card, stat) for stat, weight in _MIGHT.items())


def bonus(card: Card) -> float:
    """The printed bonus with any strength that always holds, or else what a use adds."""
    own = card.numbers.get("bonus", 0)
    if not card.stays:
        return own or _most(_uses(card), _boost)
    return own + sum(_strength(each) for each in _held(card, e.YOU) if _is_sure(each))


def extra(card: Card) -> float:
    """The most strength that it adds beyond its `bonus`, in the right fight or at a price."""
    unsure = [_strength(each) for each in _held(card, e.YOU) if not _is_sure(each)]
    return max([_most(_deeds(card), _boost), *unsure])


def perk(card: Card) -> float:
    """The most that it betters one of its holder's small stats, such as escape or move."""
    changes = (_change(each, stat) for each in _held(card, e.YOU) for stat in _PERKS)
    return max(changes, default=0)


def at_once(card: Card, *verbs: str) -> float:
    """The most that one of its abilities does of these verbs."""

    def price(statement: e.Action | e.Lasting) -> float:
        if isinstance(statement, e.Action) and statement.verb in verbs:
            return _number(statement.arguments[0])
        return 0

    return _most(_deeds(card), price)


def levels(card: Card) -> float:
    """The most that it brings someone nearer to winning, at one stroke."""
    actions = (each for each in find(e.Action, card.abilities) if each.verb == "set_level")
    leaps = (_number(each.arguments[0]) - _LEVEL for each in actions)
    cuts = (-_change(each, "winning_level") for each in find(e.Modifier, card.abilities))
    return max(at_once(card, "gain_levels", "gain_winning_levels"), *leaps, *cuts, 0)


def income(card: Card) -> float:
    """In cards, the most that it brings its holder again and again, less its cost."""
    blocks, spoils = [], 0.0
    for ability in card.abilities:
        match ability:
            case Trigger(moment=Moment(event=event, condition=None)) if event in _ROUTINE:
                blocks.append(ability.body)
            case Use(plays_card=False, target=None) if _is_routine(ability):
                blocks.append(ability.cost + ability.effect)
            case e.Modifier(rule=e.Change(stat), against=None) if stat in _SPOILS:
                worth = _change(ability, stat) * FORMS[_SPOILS[stat]].worth
                spoils += worth / 3 if ability.condition else worth
    return max(_most(blocks, _profit), spoils)


def _is_routine(use: Use) -> bool:
    is_spent = any(e.THIS_CARD in each.arguments for each in find(e.Action, use.cost, use.effect))
    is_timely = any(isinstance(window, e.Time) for window in use.windows)
    return is_timely and not is_spent and not (use.limit and use.limit.period == "game")


def harm(card: Card) -> float:
    """What its Bad Stuff or its curse costs, as a number of levels that is about as bad."""
    bad_stuff = (each.body for each in card.abilities if isinstance(each, BadStuff))
    return max(_most(_uses(card) if card.role == Role.CURSE else bad_stuff, _loss), 0)


def blow(card: Card) -> float:
    """Likewise, the most that one of its abilities costs another player."""

    def price(statement: e.Action | e.Lasting) -> float:
        return _loss(statement) if getattr(statement, "actor", e.YOU) != e.YOU else 0

    return max(_most(_deeds(card), price), 0)


def _held(card: Card, owner: e.Name) -> list[e.Modifier]:
    return [each for each in card.abilities if isinstance(each, e.Modifier) and each.owner == owner]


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


def _change(modifier: e.Modifier, stat: str) -> float:
    match modifier.rule:
        case e.Change(changed, "+" | "-" as sign, amount) if changed == stat:
            return _number(amount) * (1 if sign == "+" else -1)
    return 0


def _strength(modifier: e.Modifier) -> float:
    return sum(weight * _change(modifier, stat) for stat, weight in _MIGHT.items())


def _boost(statement: e.Action | e.Lasting) -> float:
    if isinstance(statement, e.Lasting):
        return abs(_strength(statement.modifier)) / (1 if _is_sure(statement.modifier) else 2)
    return 0


def _worth(statement: e.Action | e.Lasting) -> float:
    if isinstance(statement, e.Lasting):
        return 0
    worth = FORMS[statement.verb].worth
    if statement.verb == "set_level":
        return FORMS["gain_levels"].worth * (_number(statement.arguments[0]) - _LEVEL)
    return worth * _number(statement.arguments[0]) if statement.arguments else worth


def _profit(statement: e.Action | e.Lasting) -> float:
    return _worth(statement) if isinstance(statement, e.Action) and statement.actor == e.YOU else 0


def _loss(statement: e.Action | e.Lasting) -> float:
    return _worth(statement) / FORMS["lose_levels"].worth


def _number(amount: object) -> float:
    """Its usual size. Of things, how many they are."""
    match amount:
        case e.Integer(value):
            return value
        case e.Dice(count, sides):
            return count * (sides + 1) / 2
        case e.Stat("level"):
            return _LEVEL
        case e.Arithmetic(sign, left, right):
            return _OPERATIONS[sign](_number(left), _number(right))
        case e.Count(things):
            return min(_number(things), _SOME)
        case e.Selector(quantity=e.Quantity(amount=count, stat=None)):
            return _number(count)
        case e.Selector(quantity=None):
            return 1 if is_single(amount) else _ALL
        case e.Name(type=kind) if kind != e.Type.NUMBER:
            return 1
    return _SOME
