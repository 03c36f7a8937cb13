"""Conditions, and the moments and windows that are built on them."""

from dataclasses import replace

from kickdoor.check import numbers, quantifiers, selectors, words
from kickdoor.check.scope import Scope
from kickdoor.diagnostics import Problem, closest, did_you_mean, listed
from kickdoor.model import effects as e
from kickdoor.model.cards import Immediately, Moment, Window
from kickdoor.model.effects import Type
from kickdoor.model.words import EVENTS, NAMES, TIMES
from kickdoor.model.words.events import WATCHED
from kickdoor.syntax import tree as t

_LINKING = ("is", "are", "has", "have")
_A_TEST = "write a test such as `you are elf`, `your level > 3` or `you have 1 item`"


def condition(scope: Scope, node: t.Expression) -> e.Condition:
    match node:
        case t.Logic():
            groups = [
                joined("and", [condition(scope, operand) for operand in group])
                for group in alternatives(node)
            ]
            return joined("or", groups)
        case t.Negation():
            return e.Not(condition(scope.negated(), node.operand))
        case t.Comparison():
            left, right = (numbers.number(scope, side) for side in (node.left, node.right))
            return quantifiers.compared(scope, e.Compare(node.operator, left, right), node)
        case t.IsTest(alternatives=((t.Word(text="odd" | "even" as parity),),)) if not (
            parity in scope.bindings or scope.names.meanings(parity)
        ):
            sign = "odd" if (parity == "odd") != node.negated else "even"
            is_so = e.Compare(sign, numbers.number(scope, node.subject), e.Integer(0))
            said = t.Comparison(node.span, sign, node.subject, node.subject)
            return quantifiers.compared(scope, is_so, said)
        case t.IsTest():
            subject = selectors.things(scope.standing("a test"), node.subject)
            test = is_test(scope.negated() if node.negated else scope, subject, node.alternatives)
            return quantifiers.described(scope, test, subject, node.subject, node.negated)
        case t.HasTest():
            holder = selectors.things(scope.standing("a test"), node.holder)
            test = e.Has(selectors.holding(scope, node.what, holder))
            return quantifiers.described(scope, test, holder, node.holder)
        case t.Phrase(lone_quantity=t.Group(inner=inner)):
            return condition(scope, inner)
        case t.Phrase() if found := _time(scope, node):
            return found
    for word in node.words[1:] if isinstance(node, t.Phrase) else ():
        if not scope.names.meanings(word.text) and closest(word.text, _LINKING):
            message, help = f"unknown word `{word.text}`", did_you_mean(word.text, _LINKING)
            raise Problem("unknown-word", word.span, message, help)
    times = [*TIMES, "immediately"]
    guess = closest(node.span.text, times) or closest(f"any {node.span.text}", times)
    help = f"did you mean `{guess}`?" if guess else f"{_A_TEST}, or one of {listed(TIMES)}"
    raise Problem("wrong-type", node.span, f"`{node.span.text}` is not a test or a time", help)


def joined(operator: str, operands: list[e.Condition]) -> e.Condition:
    if len(operands) == 1:
        return operands[0]
    return e.Junction("and" if operator == "and" else "or", tuple(operands))


def alternatives(logic: t.Logic) -> list[list[t.Expression]]:
    """Groups joined by `or` of tests joined by `and`, once `is A or B` is one test."""
    groups = [[logic.operands[0]]]
    for operator, operand in zip(logic.operators, logic.operands[1:], strict=True):
        if operator == "and":
            groups[-1].append(operand)
        elif longer := _with_alternative(groups[-1][-1], operand):
            groups[-1][-1] = longer
        else:
            groups.append([operand])
    return groups


def _with_alternative(test: t.Expression, more: t.Expression) -> t.Expression | None:
    if not isinstance(more, t.Phrase) or not more.is_plain or _is_time(more):
        return None
    span = test.span.through(more.span)
    if isinstance(test, t.IsTest):
        return replace(test, span=span, alternatives=(*test.alternatives, more.words))
    if isinstance(test, t.Negation) and (inner := _with_alternative(test.operand, more)):
        return t.Negation(span, inner)
    return None


def is_test(scope: Scope, subject: e.Things, options: tuple[t.Words, ...]) -> e.Condition:
    type = words.member_type(subject)
    described, tests = [], list[e.Condition]()
    for option in options:
        said = " ".join(word.text for word in option)
        is_name = said in scope.bindings or said in NAMES
        if is_name and (said in scope.bindings or not scope.names.meanings(said) or type == "side"):
            other = words.name(scope, said, words.extent(option))
            if other is None or _family(other) != _family(subject):
                help = f"compare a {type} with a {type}, or test what it holds with `has`"
                found = f"a {other.type}" if other else "a number"
                raise words.wrong_type(words.extent(option), found, f"a {type}", help)
            tests.append(e.Same(subject, other))
        else:
            meanings, _ = words.describe(scope, option, type)
            described.append(tuple(meaning.term for meaning in meanings))
    return joined("or", [e.Is(subject, tuple(described)), *tests] if described else tests)


def _family(things: e.Things) -> Type:
    return Type.CARD if things.type == Type.MONSTER else things.type


def _said(phrase: t.Phrase) -> str:
    return " ".join(word.text for word in (phrase.determiner, *phrase.words) if word)


def _is_time(phrase: t.Phrase) -> bool:
    return _said(phrase) in TIMES or phrase.words[0].text == "since"


def _time(scope: Scope, phrase: t.Phrase) -> e.Condition | None:
    if phrase.quantity or phrase.owner or not phrase.words or not _is_time(phrase):
        return None
    match phrase.qualifiers:
        case ():
            period = "turn"
        case (t.InZone(possessive=None, zone=word),) if _said(phrase) not in TIMES:
            period = words.one_of(word, ("turn", "combat", "game"), "period")
        case _:
            return None
    if _said(phrase) in TIMES:
        if phrase.determiner:
            scope.you(phrase.span)
        return e.Time(_said(phrase))
    if phrase.determiner or len(phrase.words) == 1:
        return None
    event, anyone = words.event(scope, phrase.words[1:])
    if not anyone:
        scope.you(phrase.span)
    return e.Since(event, anyone, period)


def occasion(scope: Scope, node: t.Moment) -> tuple[str, str, bool]:
    """A moment's timing, its event, and whether that may be anyone's."""
    if node.timing == "whenever":
        return "after", WATCHED, False
    return node.timing, *words.event(scope, node.words)


def moment(scope: Scope, node: t.Moment) -> Moment:
    timing, event, anyone = occasion(scope, node)
    if timing not in EVENTS[event].timings:
        message = f"a card cannot act {timing} `{event}`"
        raise Problem("wrong-timing", node.span, message, f"write `after {event}`")
    inner = replace(scope, moments=((timing, event),)).standing("the test of a moment")
    test = condition(inner, node.condition) if node.condition else None
    return Moment(timing, event, anyone, test)


def window(scope: Scope, value: t.Value) -> Window:
    """One of the comma-separated alternatives of `when`."""
    if isinstance(value, t.Text):
        raise words.wrong_type(value.span, "text", "a time", "leave out the quotes")
    if value.span.text == "immediately":
        return Immediately()
    if not isinstance(value, t.Moment):
        return condition(scope.standing("`when`"), value)
    found = moment(scope, value)
    if not EVENTS[found.event].answered:
        raise Problem(
            "wrong-timing",
            value.span,
            f"players get no chance to respond to `{found.event}`",
            f"write it as a trigger: `{found.timing} {found.event}:`, with `may:` under it",
        )
    return found


def restriction(scope: Scope, node: t.Expression) -> e.Condition:
    """What `only` takes: words for who may use the card, or any test."""
    match node:
        case t.Phrase(is_plain=True):
            return is_test(scope, e.YOU, (node.words,))
        case t.Negation():
            return e.Not(restriction(scope.negated(), node.operand))
        case t.Logic() if (listing := _plain_list(node)) is not None:
            first = node.operands[0]
            if isinstance(first, t.Negation):
                return e.Not(is_test(scope.negated(), e.YOU, listing))
            return is_test(scope, e.YOU, listing)
        case t.Logic():
            _warn_of_both(scope, node)
            groups = [
                joined("and", [restriction(scope, operand) for operand in group])
                for group in alternatives(node)
            ]
            return joined("or", groups)
    return condition(scope, node)


def _warn_of_both(scope: Scope, logic: t.Logic) -> None:
    """On a printed card, "elves and dwarves" means either; here it means one who is both."""
    said = [node.span.text for node in logic.operands]
    traits = [scope.names.noun(e.Sort.TRAIT, text) for text in said]
    kinds = {trait.kind if trait else "" for trait in traits}
    if len(kinds) == 1 and all(traits) and "or" not in logic.operators:
        message = f"this asks for one player who is {listed(said, 'and')} at once"
        scope.report.warn("ambiguous", logic.span, message, f"write `{' or '.join(said)}`")


def _plain_list(logic: t.Logic) -> tuple[t.Words, ...] | None:
    """The words of `elf or dwarf` or of `not elf or dwarf`, which test one list, as `is` does."""
    first, *rest = logic.operands
    operands = [first.operand if isinstance(first, t.Negation) else first, *rest]
    plain = [node.words for node in operands if isinstance(node, t.Phrase) and node.is_plain]
    return tuple(plain) if len(plain) == len(operands) and "and" not in logic.operators else None
