"""Whether a cost, or a `may`, can be paid in full: worked out before any of it is paid.

The dice of its own lines are rolled first, and then it is tested again. What depends on a
choice earlier in the same cost cannot be foreseen, and takes as much as there is, like a penalty.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, assert_never

from kickdoor.codegen.expressions import ONE, Expressions, NotKnownYet, fewest, is_chosen
from kickdoor.codegen.python import call
from kickdoor.model import effects as e
from kickdoor.model.cards import Use
from kickdoor.model.walk import find, names_target
from kickdoor.model.words import FORMS
from kickdoor.model.words.forms import Cost


class Requirement(NamedTuple):
    """Something that a cost asks for, with the parts of the model that its code reads."""

    code: str
    reads: tuple[object, ...]

    def depends_on(self, result: e.Dice | e.Name) -> bool:
        if isinstance(result, e.Name):
            return result in find(e.Name, self.reads)
        return any(each is result for each in find(e.Dice, self.reads))


def _reads(requirements: Iterable[Requirement]) -> tuple[object, ...]:
    return tuple(each.reads for each in requirements)


def _actions(block: e.Block) -> list[e.Action]:
    return [line for line in block if isinstance(line, e.Action)]


def _cost(action: e.Action) -> Cost:
    return FORMS[action.verb].as_cost


def owed(use: Use) -> e.Block:
    """A use's cost, and any line of its effect that has a price of its own."""
    return (*use.cost, *(line for line in _actions(use.effect) if _cost(line) == Cost.OWN_PRICE))


def within(code: Expressions, action: e.Action) -> Expressions:
    """The code for an action's object, which passes over cards that cannot be lost."""
    first = action.arguments[0] if _cost(action) == Cost.TAKES_CARDS else None
    return replace(code, taken=first) if isinstance(first, e.Selector) else code


def _choice(action: e.Action) -> e.Selector | None:
    """The things that are picked for a verb that cannot be done to all things."""
    picked = (x for x in action.arguments if isinstance(x, e.Selector) and is_chosen(x))
    is_tested = _cost(action).can_be_refused or _cost(action) == Cost.AMOUNT
    return next(picked, None) if is_tested else None


def _can(code: Expressions, action: e.Action, chosen: e.Selector | None = None) -> str:
    values = [ONE if value is chosen else argument(code, value) for value in action.arguments]
    return call(f"rt.can_{action.verb}", "c", code.things(action.actor), *values)


def paying(code: Expressions, action: e.Action) -> Expressions:
    """The code for a line of a cost, which offers only the things that can pay it."""
    with suppress(NotKnownYet):
        if chosen := _choice(action):
            test = _can(replace(code, foreseeing=True), action, chosen)
            return replace(code, able=(chosen, test))
    return code


def dice(block: e.Block) -> list[e.Dice]:
    """The dice in the block's own lines, which may say how much it asks for."""
    return list(find(e.Dice, *_actions(block)))


def demands(code: Expressions, block: e.Block) -> list[Requirement]:
    """The cards that the block's own lines use up, as pairs of candidates and a number."""
    code, found = replace(code, foreseeing=True), []
    for action in _actions(block):
        if _cost(action) == Cost.OWN_PRICE:
            with suppress(NotKnownYet):
                price = call(f"rt.{action.verb}_price", "c", code.things(action.actor))
                found.append(Requirement(price, (action.actor,)))
        for things in action.arguments if _cost(action).spends_cards else ():
            with suppress(NotKnownYet):
                if isinstance(things, e.Selector) and _is_counted(things):
                    candidates = within(code, action).candidates(things)
                    pair = f"({candidates}, {code.number(fewest(things))})"
                    found.append(Requirement(pair, _asked_of(things)))
                elif things == e.THIS_CARD:
                    found.append(Requirement("([c.card], 1)", ()))
    return found


def _is_counted(things: e.Selector) -> bool:
    return things.type != e.Type.PLAYER and not (things.quantity and things.quantity.stat)


def _asked_of(things: e.Selector) -> tuple[object, ...]:
    """What says whether there are enough. The number after `up to` does not."""
    return replace(things, quantity=None), fewest(things)


def all_of(requirements: Iterable[Requirement]) -> str | None:
    return " and ".join(each.code for each in requirements) or None


def payable(code: Expressions, block: e.Block) -> str | None:
    """A test, or None if the block can always be carried out."""
    return all_of(requirements(code, block))


def halves(code: Expressions, block: e.Block) -> tuple[str | None, str | None]:
    """The same test in two: what holds for any target, and what must be asked of each."""
    needed = requirements(code, block)
    general = all_of(each for each in needed if not names_target(each.reads))
    return general, all_of(each for each in needed if names_target(each.reads))


def requirements(code: Expressions, block: e.Block) -> list[Requirement]:
    if not block:
        return []
    code, found = replace(code, foreseeing=True), list[Requirement]()
    jointly = demands(code, block)
    for statement in block:
        with suppress(NotKnownYet):
            found += _of_statement(code, statement, len(jointly) > 1)
    if len(jointly) > 1:
        pairs = ", ".join(each.code for each in jointly)
        found.append(Requirement(f"rt.can_pay([{pairs}])", _reads(jointly)))
    alike: dict[object, list[e.Action]] = {}
    for action in filter(_is_summed, _actions(block)):
        alike.setdefault((action.verb, action.arguments[1:]), []).append(action)
    for actions in alike.values():
        with suppress(NotKnownYet):
            found.append(_of_total(code, actions))
    return found


def argument(code: Expressions, value: e.Number | e.Things | e.Term) -> str:
    if isinstance(value, e.Term):
        return code.words((value,))[0]
    return code.things(value) if isinstance(value, e.Selector) else code.number(value)


def _is_summed(action: e.Action) -> bool:
    return _cost(action) == Cost.AMOUNT and not _choice(action)


def _of_total(code: Expressions, actions: list[e.Action]) -> Requirement:
    first, amounts = actions[0], [action.arguments[0] for action in actions]
    total = " + ".join(argument(code, amount) for amount in amounts)
    rest = [argument(code, value) for value in first.arguments[1:]]
    test = call(f"rt.can_{first.verb}", "c", code.things(first.actor), total, *rest)
    return Requirement(test, (first.actor, *amounts, *first.arguments[1:]))


def _of_action(code: Expressions, action: e.Action, jointly: bool) -> list[Requirement]:
    if (chosen := _choice(action)) or _cost(action).can_be_refused:
        test = _can(code, action, chosen)
        test = replace(code, able=(chosen, test)).enough(chosen) if chosen else test
        return [Requirement(test, (action.actor, *action.arguments))]
    return [
        Requirement(within(code, action).enough(things), _asked_of(things))
        for things in action.arguments
        if isinstance(things, e.Selector)
        and not (jointly and _cost(action).spends_cards and _is_counted(things))
    ]


def _of_statement(code: Expressions, statement: e.Statement, jointly: bool) -> list[Requirement]:
    match statement:
        case e.Action():
            return _of_action(code, statement, jointly)
        case e.If(condition, then, otherwise):
            yes, no = (requirements(code, branch) for branch in (then, otherwise))
            test = (
                f"({all_of(yes) or True} if {code.condition(condition)} else {all_of(no) or True})"
            )
            return [Requirement(test, (condition, _reads(yes + no)))] if yes or no else []
        case e.Either(branches=branches):
            ways = [requirements(code, branch) for branch in branches]
            test = f"({' or '.join(filter(None, map(all_of, ways)))})"
            return [Requirement(test, tuple(map(_reads, ways)))] if all(ways) else []
        case e.For(e.Name("target", e.Type.PLAYER, bound=False) as target, each, body):
            of_target = requirements(code.knowing(each, code.name(target)), body)
            return [Requirement(test, (target, reads)) for test, reads in of_target]
        case e.For(members, each, body):
            inner, variable = code.pronoun(each)
            of_one = requirements(inner, body)
            chosen = isinstance(members, e.Selector) and members.quantity is not None
            loop = f"{all_of(of_one)} for {variable} in rt.each(c, {code.things(members)})"
            test = f"{'any' if chosen else 'all'}({loop})"
            return [Requirement(test, (members, _reads(of_one)))] if of_one else []
        case e.Lasting() | e.Manual() | e.May() | e.Table():
            return []
        case _:
            assert_never(statement)
