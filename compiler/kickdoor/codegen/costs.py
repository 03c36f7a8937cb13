"""Whether a cost, or a `may`, can be paid in full: worked out before any of it is paid.

The dice of its own lines are rolled first, and then it is tested again. What depends on a
choice earlier in the same cost cannot be foreseen, and takes as much as there is, like a penalty.
"""

from contextlib import suppress
from dataclasses import replace

from kickdoor.codegen.expressions import Expressions, NotKnownYet
from kickdoor.codegen.python import call
from kickdoor.model import effects as e
from kickdoor.model.cards import Use
from kickdoor.model.walk import find

_SUMMED = ("gain_levels", "lose_levels", "lose_gold", "drop_gold", "lose_health", "lose_move")
_REFUSABLE = ("recruit", "salvage", "hack")
_TAKING = (
    "lose",
    "discard",
    "give",
    "take",
    "trade_in",
    "drop",
    "return_to_hand",
    "return_to_deck",
)
_TARGET = e.Name("target", e.Type.PLAYER)
_SPENDING = (*_TAKING, "summon", "fight", "play")


def owed(use: Use) -> e.Block:
    """A use's cost, and any `hack` in its effect, since that has a price of its own."""
    return (*use.cost, *(step for step in use.effect if getattr(step, "verb", "") == "hack"))


def within(code: Expressions, action: e.Action) -> Expressions:
    """The code for an action's object, which passes over cards that cannot be lost."""
    first = action.arguments[0] if action.verb in _TAKING else None
    return replace(code, taken=first) if isinstance(first, e.Selector) else code


def dice(block: e.Block) -> list[e.Dice]:
    """The dice in the block's own lines, which may say how much it asks for."""
    return list(find(e.Dice, *(each for each in block if isinstance(each, e.Action))))


def demands(code: Expressions, block: e.Block) -> list[str]:
    """The cards that the block's own lines use up, as pairs of candidates and a number."""
    code, found = replace(code, foreseeing=True), []
    for action in block:
        if isinstance(action, e.Action) and action.verb == "hack":
            with suppress(NotKnownYet):
                found.append(call("rt.hack_price", "c", code.things(action.actor)))
        if isinstance(action, e.Action) and action.verb in _SPENDING:
            code = within(code, action)
            for things in action.arguments:
                with suppress(NotKnownYet):
                    if _is_counted(things):
                        assert isinstance(things, e.Selector)
                        found.append(f"({code.candidates(things)}, {code.needed(things)})")
                    elif things == e.THIS_CARD:
                        found.append("([c.card], 1)")
    return found


def _is_counted(things: object) -> bool:
    return (
        isinstance(things, e.Selector)
        and things.type != e.Type.PLAYER
        and not (things.quantity and things.quantity.stat)
    )


def payable(code: Expressions, block: e.Block) -> str | None:
    """A test, or None if the block can always be carried out."""
    return " and ".join(requirements(code, block)) or None


def halves(code: Expressions, block: e.Block) -> tuple[str | None, str | None]:
    """The same test in two: what holds for any target, and what must be asked of each."""
    tests = requirements(code, block)
    # A test that only seems to name the target is merely asked more often than it need be.
    aimed = [test for test in tests if code.name(_TARGET) in test]
    general = [test for test in tests if test not in aimed]
    return " and ".join(general) or None, " and ".join(aimed) or None


def requirements(code: Expressions, block: e.Block) -> list[str]:
    if not block:
        return []
    code, tests = replace(code, foreseeing=True), list[str | None]()
    jointly = demands(code, block)
    for statement in block:
        with suppress(NotKnownYet):
            tests += _tests(code, statement, len(jointly) > 1)
    if len(jointly) > 1:
        tests.append(f"rt.can_pay([{', '.join(jointly)}])")
    for verb in _SUMMED:
        if actions := [each for each in block if isinstance(each, e.Action) and each.verb == verb]:
            with suppress(NotKnownYet):
                total = " + ".join(argument(code, action.arguments[0]) for action in actions)
                tests.append(call(f"rt.can_{verb}", "c", code.things(actions[0].actor), total))
    return [test for test in tests if test]


def argument(code: Expressions, value: e.Number | e.Things | e.Term) -> str:
    if isinstance(value, e.Term):
        return code.words((value,))[0]
    return code.things(value) if isinstance(value, e.Selector) else code.number(value)


def _tests(code: Expressions, statement: e.Statement, jointly: bool) -> list[str | None]:
    match statement:
        case e.Action(verb=verb, actor=actor, arguments=arguments):
            if verb in _REFUSABLE:
                values = [argument(code, value) for value in arguments]
                return [call(f"rt.can_{verb}", "c", code.things(actor), *values)]
            return [
                within(code, statement).enough(things)
                for things in arguments
                if isinstance(things, e.Selector)
                and not (jointly and verb in _SPENDING and _is_counted(things))
            ]
        case e.If(condition, then, otherwise):
            yes, no = (payable(code, branch) for branch in (then, otherwise))
            test = code.condition(condition)
            return [f"({yes or True} if {test} else {no or True})" if yes or no else None]
        case e.Either(branches=branches):
            each = [payable(code, branch) for branch in branches]
            return [f"({' or '.join(filter(None, each))})" if all(each) else None]
        case e.For(e.Name("target", e.Type.PLAYER, bound=False) as one, each_member, body):
            return [*requirements(code.knowing(each_member, code.name(one)), body)]
        case e.For(members, each_member, body):
            inner, variable = code.pronoun(each_member)
            test_of_one = payable(inner, body)
            chosen = isinstance(members, e.Selector) and members.quantity is not None
            loop = f"{test_of_one} for {variable} in rt.each(c, {code.things(members)})"
            return [test_of_one and f"{'any' if chosen else 'all'}({loop})"]
    return []
