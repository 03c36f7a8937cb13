"""Conditions in their simplest form: no denied group, and nothing that goes without saying."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Literal

from kickdoor.model import effects as e
from kickdoor.model.walk import find, is_single
from kickdoor.model.words.adjectives import adjectives_in

Operator = Literal["and", "or"]

ANY_TIME, ANY_COMBAT, YOUR_COMBAT = map(e.Time, ("any time", "any combat", "your combat"))
YOUR_TURN = e.Time("your turn")
_OPPOSITES = {"=": "!=", "<": ">=", "<=": ">", "odd": "even"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_DUALS: dict[Operator, Operator] = {"and": "or", "or": "and"}
_HOLDS = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
SEATS = FIGHTER, HELPER = e.Name("fighter", e.Type.PLAYER), e.Name("helper", e.Type.PLAYER)
_SOME = ((">", e.Integer(0)), ("!=", e.Integer(0)), (">=", e.Integer(1)))


def you_are(adjective: str) -> e.Is:
    return e.Is(e.YOU, ((e.Term(adjective, e.Sort.ADJECTIVE),),))


def simpler(node: object) -> object:
    """A node whose parts are as simple as can be, made so itself."""
    match node:
        case e.Not(operand):
            return denied(operand)
        case e.Junction(operator, operands):
            return joined(operator, operands)
        case e.Compare(left=e.Count(e.Selector(quantity=None, holder=holder) as counted)) if (
            not isinstance(holder, e.Selector) or is_single(holder)
        ):
            if (node.operator, node.right) in _SOME:
                return e.Has(counted)
            if (_OPPOSITES[node.operator], node.right) in _SOME:
                return e.Not(e.Has(counted))
    return YOUR_TURN if node == you_are("active") else node


def denied(test: e.Condition) -> e.Condition:
    match test:
        case e.Not(operand):
            return operand
        case e.Junction(operator, operands):
            return joined(_DUALS[operator], map(denied, operands))
        case e.Compare(operator):
            return replace(test, operator=_OPPOSITES[operator])
    return e.Not(test)


def parts(operator: Operator, test: e.Condition | None) -> tuple[e.Condition, ...]:
    if isinstance(test, e.Junction) and test.operator == operator:
        return test.operands
    return (test,) if test else ()


def joined(operator: Operator, tests: Iterable[e.Condition]) -> e.Condition:
    operands = [part for test in tests for part in parts(operator, test)]
    if not any(find(e.Dice, *operands)):  # two rolls that read alike are still two rolls
        operands = _needed(operator, operands)
        if factored := _factored(operator, operands):
            return factored
    operands = _merged(operator, operands)
    # A group goes last, where it cannot be taken to reach further than it does.
    operands.sort(key=lambda test: isinstance(test, e.Junction))
    return operands[0] if len(operands) == 1 else e.Junction(operator, tuple(operands))


def implies(fact: object, test: e.Condition) -> bool:
    """Whether the one plainly makes the other true."""
    match fact, test:
        case _ if test in (fact, ANY_TIME):
            return True
        case e.Junction("and", facts), _ if any(implies(each, test) for each in facts):
            return True
        case _, e.Junction("or", tests):
            return any(implies(fact, each) for each in tests)
        case e.Not(first), e.Not(second):
            return implies(second, first)
        case e.Is(e.Name(plural=False) as who, (terms,)), _:
            ids = [id for word in adjectives_in(*terms) for id in word.implies]
            known = (*terms, *(e.Term(id, e.Sort.ADJECTIVE) for id in ids))
            times = [e.Time(word.as_time) for word in adjectives_in(*known) if word.as_time]
            if who == e.YOU and any(implies(time, test) for time in times):
                return True
            return any(test == e.Is(who, ((term,),)) for term in known)
    return (fact, test) == (YOUR_COMBAT, ANY_COMBAT)


def _needed(operator: Operator, operands: list[e.Condition]) -> list[e.Condition]:
    """Without the tests, and the parts of groups, that the others settle."""

    def settles(one: e.Condition, other: e.Condition) -> bool:
        return implies(one, other) if operator == "and" else implies(other, one)

    kept: list[e.Condition] = []
    for test in operands:
        if not any(settles(each, test) for each in kept):
            kept = [*(each for each in kept if not settles(test, each)), test]
    simple = [test for test in kept if not isinstance(test, e.Junction)]
    for place, group in enumerate(kept):
        if isinstance(group, e.Junction):
            open = [t for t in group.operands if not any(settles(s, denied(t)) for s in simple)]
            kept[place] = joined(group.operator, open) if open else group
    return [part for test in kept for part in parts(operator, test)]


def _factored(operator: Operator, operands: list[e.Condition]) -> e.Condition | None:
    """ "A and B, or A and C" as "A, and B or C"."""
    dual = _DUALS[operator]
    groups = [parts(dual, test) for test in operands]
    common = [test for test in groups[0] if all(test in group for group in groups)]
    if len(groups) < 2 or not common:
        return None
    rests = [[test for test in group if test not in common] for group in groups]
    rest = [joined(operator, (joined(dual, each) for each in rests))] if all(rests) else []
    return joined(dual, (*common, *rest))


def _merged(operator: Operator, operands: list[e.Condition]) -> list[e.Condition]:
    merged: list[e.Condition] = []
    for test in operands:
        for place, earlier in enumerate(merged):
            if both := _as_one(operator, earlier, test):
                merged[place] = both
                break
        else:
            merged.append(test)
    return merged


def _as_one(operator: Operator, first: e.Condition, last: e.Condition) -> e.Condition | None:
    """Two tests of one thing, which need name it only once."""
    match operator, first, last:
        case "or", e.Is(e.Name() as who, some), e.Is(same, more) if who == same:
            return e.Is(who, some + more)
        case "and", e.Not(e.Is(e.Name() as who, some)), e.Not(e.Is(same, more)) if who == same:
            return e.Not(e.Is(who, some + more))
        case "and", e.Is(e.Name(type=e.Type.PLAYER, plural=False) as who, (one,)), e.Is(
            same, (other,)
        ) if who == same and len(adjectives_in(*one, *other)) == len(one + other):
            return e.Is(who, (one + other,))
        case "or", e.Compare("<" | ">" | "=" as sign, left, right), e.Compare(second) if (
            last == e.Compare(second, left, right)
            and {sign, second} in ({"<", "="}, {">", "="})
            and not any(find(e.Dice, first))
        ):
            return e.Compare("<=" if "<" in (sign, second) else ">=", left, right)
    return None


def holds(operator: str, left: int, right: int) -> bool:
    return (left > right) - (left < right) in _HOLDS.get(operator, ())


def is_about(test: e.Condition, name: e.Things) -> bool:
    """Whether a test starts with this name, so that it can be a relative clause."""
    match test.operand if isinstance(test, e.Not) else test:
        case e.Is(subject) | e.Same(subject) | e.Compare(left=e.Stat(owner=subject)):
            return subject == name
        case e.Has(what) | e.Compare(left=e.Count(e.Selector() as what), right=e.Integer()):
            return what.holder == name and what.zone != "group"
    return False


def is_denial(test: e.Condition) -> bool:
    """Whether it says only what is not so."""
    match test:
        case e.Junction(operands=operands):
            return all(map(is_denial, operands))
        case e.Compare("<" | "<=", e.Stat("margin"), e.Integer(lead)):
            return lead > 0
    return isinstance(test, e.Not)


def opposites(test: e.Condition, pair: Sequence[str]) -> tuple[e.Things, e.Things] | None:
    """The two of whom a test says that one has one of a pair of traits, and one the other."""
    ways = [parts("and", way) for way in parts("or", test)]
    plain = ([t for t in way if isinstance(t, e.Is)] for way in ways)
    said = {
        frozenset((t.subject, *(term.id for term in find(e.Term, t.alternatives))) for t in tests)
        for tests, way in zip(plain, ways, strict=True)
        if len(tests) == len(way)
    }
    if len(pair) == 2 and said == {frozenset((e.MUNCHKINS, each) for each in pair)}:
        return SEATS if len(ways) == 1 else None
    people = list(dict.fromkeys(each.subject for each in find(e.Is, test)))
    if not len(ways) == len(people) == len(pair) == 2:
        return None
    wanted = {frozenset(zip(people, order, strict=True)) for order in permutations(pair)}
    return (people[0], people[1]) if said == wanted else None
