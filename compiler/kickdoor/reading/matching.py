"""Which facts of two cards say the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from kickdoor.reading.facts import Aspects, Fact
from kickdoor.reading.formulas import Formula, applied, are_equal

_MOST_COMBINED = 6


def unmatched(said: list[Fact], done: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """What is left of each side. Facts of one sort match together, or else one by one."""
    groups: dict[Aspects, tuple[list[Fact], list[Fact]]] = defaultdict(lambda: ([], []))
    for side, facts in enumerate((said, done)):
        for fact in facts:
            groups[fact.aspects][side].append(fact)
    left: tuple[list[Fact], list[Fact]] = [], []
    for ours, theirs in groups.values():
        for part in (list(ours), *([fact] for fact in ours if len(ours) > 1)):
            equal = (c for c in _subsets(theirs) if are_equal(_total(part), _total(c)))
            if part and all(each in ours for each in part) and (match := next(equal, ())):
                ours = [fact for fact in ours if fact not in part]
                theirs = [fact for fact in theirs if fact not in match]
        left[0].extend(fact for fact in ours if not are_equal(_total([fact]), 0))
        left[1].extend(fact for fact in theirs if not are_equal(_total([fact]), 0))
    verbs = {fact.aspects.verb for fact in left[0]}
    return left[0], [fact for fact in left[1] if not fact.is_implied or fact.aspects.verb in verbs]


def _subsets(facts: list[Fact]) -> Iterator[Sequence[Fact]]:
    """The largest first."""
    if len(facts) > _MOST_COMBINED:
        yield from (facts, *([fact] for fact in facts[: 5 * _MOST_COMBINED]))
    for size in range(len(facts) * (len(facts) <= _MOST_COMBINED), 0, -1):
        yield from combinations(facts, size)


def _total(facts: Sequence[Fact]) -> Formula:
    """Modifiers add up. Two abilities that do the same are two ways to one thing."""
    sums: dict[int, list[Formula]] = defaultdict(list)
    for fact in facts:
        term = applied("*", fact.guard, fact.needs, fact.amount)
        sums[0 if fact.is_modifier else id(fact.ability)].append(term)
    joint = "max" if facts[0].aspects.verb == "die" else "+"
    return applied("max", *(applied(joint, *terms) for terms in sums.values()))
