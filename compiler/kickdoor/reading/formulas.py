"""Tests and numbers over named unknowns, and whether two of them always come to the same."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import product
from math import ceil, copysign, prod
from operator import add, eq, ge, gt, le, lt, mul, ne, sub
from random import Random
from typing import Any, NamedTuple, TypeAlias


class Unknown(NamedTuple):
    name: str
    values: tuple[int | str, ...] = ()  # all that it can be, if that is known


class Applied(NamedTuple):
    sign: str
    operands: tuple["Formula", ...]


# A test is a number, 0 or 1. A word is one of the values of an unknown, such as a race.
Formula: TypeAlias = int | str | Unknown | Applied

_MOST_SITUATIONS = 400
# `as` joins what a text would call something to what it comes to: a Human has no Race.
_JOINTS = {"+": add, "-": sub, "*": mul, "max": max, "and": min, "or": max, "as": lambda _, b: b}
_TESTS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def applied(sign: str, *operands: Formula) -> Formula:
    if sign in ("and", "*"):
        operands = tuple(each for each in operands if each != 1) or (1,)
    if len(operands) == 1 and sign not in ("not", "else", "odd"):
        return operands[0]
    is_known = all(isinstance(each, int) for each in operands)
    return _value(Applied(sign, operands), {}) if is_known else Applied(sign, operands)


def parts(formula: Formula) -> Iterator[Formula]:
    yield formula
    for operand in formula.operands if isinstance(formula, Applied) else ():
        yield from parts(operand)


def unknowns(formula: Formula) -> set[Unknown]:
    return {each for each in parts(formula) if isinstance(each, Unknown)}


def spelt(formula: Formula, holds: bool = True) -> str:
    """One spelling for the usual ways to write a test, where it must be compared as words."""
    match formula:
        case Applied("not", (operand,)):
            return spelt(operand, not holds)
        case Applied("as", (_, meant)):
            return spelt(meant, holds)
        case Applied("and" | "or" as sign, operands):
            sign = sign if holds else {"and": "or", "or": "and"}[sign]
            return f"({f' {sign} '.join(sorted(spelt(each, holds) for each in operands))})"
        case Applied(sign, (left, right)) if sign in _OPPOSITES:
            sign = sign if holds else _OPPOSITES[sign]
            if isinstance(right, int) and sign in ("<", ">"):
                sign, right = f"{sign}=", right + (1 if sign == ">" else -1)
            return f"{spelt(left)} {sign} {spelt(right)}"
        case Applied("odd", (operand,)):
            return f"{spelt(operand)} is {'odd' if holds else 'even'}"
        case Applied(sign, operands):
            return f"({f' {sign} '.join(map(spelt, operands))})"
    return "not " * (not holds) + (formula.name if isinstance(formula, Unknown) else str(formula))


def are_equal(one: Formula, other: Formula) -> bool:
    """Works both out in every situation that either of them mentions, or in a sample of those."""
    if one == other:
        return True
    choices = _choices([*parts(one), *parts(other)])
    if prod(map(len, choices.values())) <= _MOST_SITUATIONS:
        situations = list(product(*choices.values()))
    else:
        pick = Random(0).choice
        situations = [tuple(map(pick, choices.values())) for _ in range(_MOST_SITUATIONS)]
    given = (dict(zip(choices, situation, strict=True)) for situation in situations)
    return all(_value(one, each) == _value(other, each) for each in given)


def _choices(found: list[Formula]) -> dict[Unknown, list[int | str]]:
    """For each unknown, the values worth trying: those at and beside what it is compared with."""
    limits: dict[Formula, set[int | str]] = defaultdict(set)
    for each in found:
        if isinstance(each, Applied) and each.sign in _OPPOSITES:
            inner = list(parts(each))
            for unknown in (part for part in inner if isinstance(part, Unknown)):
                limits[unknown] |= {part for part in inner if isinstance(part, int | str)}
    choices: dict[Unknown, list[int | str]] = {}
    for unknown in sorted({each for each in found if isinstance(each, Unknown)}, key=str):
        words = sorted(limit for limit in limits[unknown] if isinstance(limit, str))
        near = {n + step for n in limits[unknown] if isinstance(n, int) for step in (-1, 0, 1)}
        least = 1 if unknown.name.startswith("level ") else 0
        numbers = sorted(n for n in {0, 1, 2, 3, *near} if n >= least)
        choices[unknown] = [*(unknown.values or ([*words, ""] if words else numbers))]
    return choices


def _value(formula: Formula, given: Mapping[Unknown, int | str]) -> int | str:
    if not isinstance(formula, Applied):
        return given[formula] if isinstance(formula, Unknown) else formula
    values: list[Any] = [_value(each, given) for each in formula.operands]
    if formula.sign in ("/", "/ up"):
        share = values[0] / values[1] if values[1] else 0
        return int(share if formula.sign == "/" else copysign(ceil(abs(share)), share))
    if formula.sign == "odd":
        return int(values[0] % 2)
    joint: Any = _JOINTS.get(formula.sign) or _TESTS.get(formula.sign)
    return int(reduce(joint, values) if joint else not values[0])
