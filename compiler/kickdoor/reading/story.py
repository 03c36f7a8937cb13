"""Tells story from rules, word by word. `tools/story_weights.py` learns the weights."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import tanh
from typing import NamedTuple

from kickdoor.reading.tokens import Tokens

UNKNOWN = "?"  # stands for a word that no wording has
# The chance from which a word is story…
POSSIBLE = 0.3  # where a wording has a gap for story
LIKELY = 0.5  # in a sentence of nothing else
SURE = 0.9  # in one that starts like an order
CERTAIN = 0.97  # in one that is not even parsed
# Scores are log odds in hundredths, so that the order of a sum cannot change a verdict.
SCALE = 100
# The marked texts were written to mislead. Elsewhere, it says more whether rules often use a word.
_PLAIN_BIAS, _RULE_BIAS = 200, -100


class Clause(NamedTuple):
    shared: list[str]  # the clues that hold for all its words
    own: list[list[str]]  # those of each word


def clauses(tokens: Tokens, around: list[str], joints: Container[str]) -> Iterator[Clause]:
    sorts = [token.sort for token in tokens]
    line = ["^", "^", *sorts, "$", "$"]
    whole = [*around, *{f"sentence has {x}" for x in sorts}, f"sentence of {min(len(sorts), 8)}"]
    whole += [f"sentence starts {' '.join(sorts[:n])}" for n in (1, 2)]
    starts = [n for n, token in enumerate(tokens) if not n or token.text in joints]
    for start, end in pairwise([*starts, len(sorts)]):
        clause = sorts[start:end]
        shared = [*whole, *{f"has {x}" for x in clause}, f"starts {' '.join(clause[:2])}"]
        shared += {f"has {a} {b}" for a, b in pairwise(["^", *clause, "$"])}
        shared.append(f"fifths unknown {5 * clause.count(UNKNOWN) // len(clause)}")
        yield Clause(shared, [_own(tokens[n].text, *line[n : n + 5]) for n in range(start, end)])


def _own(word: str, a: str, b: str, sort: str, c: str, d: str) -> list[str]:
    own = [word, f"[{sort}]", f"{b} [{sort}]", f"[{sort}] {c}", f"{b} [{sort}] {c}"]
    return [*own, f"{a} _ _", f"{b} _", f"_ {c}", f"_ _ {d}", f"{a} {b} _", f"_ {c} {d}"]


def score(weights: Mapping[str, int], clues: list[str]) -> int:
    return sum(filter(None, map(weights.get, clues)))


def chances(
    weights: Mapping[str, int], found: Iterable[Clause], plain: Iterator[bool]
) -> Iterator[float]:
    """`plain` says of each word whether a story could well have it."""
    for shared, words in found:
        base = score(weights, shared)
        least = LIKELY * ("fifths unknown 5" in shared)  # a clause of such words can be no rule
        for own in words:
            odds = base + score(weights, own) + (_PLAIN_BIAS if next(plain) else _RULE_BIAS)
            yield max((1 + tanh(odds / SCALE / 2)) / 2, least) if weights else 0


def asides(chances: Sequence[float]) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch that is story so surely that it may stand anywhere."""
    for least in (0.7, SURE):
        marked = "".join("s" if each >= least else " " for each in chances)
        for start, end in (run.span() for run in re.finditer("s+", marked)):
            if end - start < len(chances) and sum(chances[start:end]) >= 0.85 * (end - start):
                yield start, end
