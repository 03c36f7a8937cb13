"""Whether some conditions can ever hold together. When in doubt, they can."""

import operator
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import islice, product
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.words import ADJECTIVES

# A fact that is asserted or denied. A way is a list of them, which must all be so.
Literal = tuple[Hashable, bool]

_MOST_WAYS = 64
_COMPARE: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "odd": lambda value, _: value % 2 == 1,
    "even": lambda value, _: value % 2 == 0,
}
_FIGHTING = e.Time("your combat")
_COMBAT = e.Time("any combat")
_ALIASES: dict[Hashable, Hashable] = {
    ("you", id): e.Time(word.as_time) for id, word in ADJECTIVES.items() if word.as_time
}


def possible(conditions: list[e.Condition], winning_level: int) -> bool:
    if not conditions:
        return True
    ways = _ways(e.Junction("and", tuple(conditions)), True)
    return len(ways) >= _MOST_WAYS or any(_consistent(way, winning_level) for way in ways)


def _ways(condition: e.Condition, holds: bool) -> list[list[Literal]]:
    match condition:
        case e.Not(operand):
            return _ways(operand, not holds)
        case e.Junction(joined, operands):
            parts = [_ways(operand, holds) for operand in operands]
            if (joined == "and") != holds:
                return [way for part in parts for way in part]
            chosen = islice(product(*parts), _MOST_WAYS)
            return [[literal for way in ways for literal in way] for ways in chosen]
        case e.Is(e.Name(id=who, type=type), ((term,),)) if type != e.Type.SIDE:
            return [[((who, term.id), holds)]]
        case e.Is(e.Name(type=type), (terms,)) if type != e.Type.SIDE:
            each = (replace(condition, alternatives=((term,),)) for term in terms)
            return _ways(e.Junction("and", tuple(each)), holds)
        case e.Is(_, alternatives) if len(alternatives) > 1:
            each = (replace(condition, alternatives=(terms,)) for terms in alternatives)
            return _ways(e.Junction("or", tuple(each)), holds)
        case e.Is() | e.Compare() | e.Same() | e.Has() | e.Time() | e.Since() | e.Quantified():
            return [[(condition, holds)]]
        case _:
            assert_never(condition)


def _implied(literal: Literal) -> list[Literal]:
    match literal:
        case ((who, str(id)), True) if word := ADJECTIVES.get(id):
            return [((who, each), each in word.implies) for each in (*word.implies, *word.excludes)]
    return []


def _consistent(way: list[Literal], winning_level: int) -> bool:
    stated = (*way, *(each for literal in way for each in _implied(literal)))
    facts = {(_ALIASES.get(fact, fact), holds) for fact, holds in stated}
    if (_FIGHTING, True) in facts:
        facts.add((_COMBAT, True))
    # Barring a card that hands the combat over, a combat on your turn is yours.
    if {(e.Time("your turn"), True), (_COMBAT, True)} <= facts:
        facts.add((_FIGHTING, True))
    facts.add((e.Time("any time"), True))
    if any((fact, not holds) in facts for fact, holds in facts):
        return False
    bounds: dict[e.Number, list[tuple[Callable[[int, int], bool], int, bool]]] = {}
    for fact, holds in facts:
        if isinstance(fact, e.Compare) and isinstance(fact.right, e.Integer):
            bound = (_COMPARE[fact.operator], fact.right.value, holds)
            bounds.setdefault(fact.left, []).append(bound)
    return all(
        any(
            all(compare(value, limit) == holds for compare, limit, holds in tests)
            for value in _values(number, [limit for _, limit, _ in tests], winning_level)
        )
        for number, tests in bounds.items()
    )


def _values(number: e.Number, limits: list[int], winning_level: int) -> list[int]:
    """The values worth trying for a number: those at and beside the limits that it is held to."""
    near = [limit + step for limit in limits for step in (-2, -1, 0, 1, 2)]
    match number:
        case e.Integer(value):
            return [value]
        case e.Stat("level", e.Name(type=e.Type.PLAYER)):
            return [value for value in (1, *near) if 1 <= value <= winning_level]
        case e.Count():
            return [value for value in (0, *near) if value >= 0]
        case e.Unlimited() | e.Dice() | e.Stat() | e.Arithmetic() | e.Name():
            return near
        case _:
            assert_never(number)
