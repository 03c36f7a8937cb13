"""Tells story from rules, word by word. `tools/story_weights.py` learns the weights."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise
from math import tanh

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


def clues(
    words: Sequence[str], sorts: Sequence[str], around: list[str], joints: Container[str]
) -> Iterator[list[str]]:
    """For each word of a sentence. A sort is a word, or its class: a number, a trait, unknown."""
    line = ["^", "^", *sorts, "$", "$"]
    whole = [*around, *{f"sentence has {x}" for x in sorts}, f"sentence of {min(len(words), 8)}"]
    whole += [f"sentence starts {' '.join(sorts[:n])}" for n in (1, 2)]
    starts = [n for n, word in enumerate(words) if not n or word in joints]
    for start, end in pairwise([*starts, len(words)]):
        clause = sorts[start:end]
        shared = [*whole, *{f"has {x}" for x in clause}, f"starts {' '.join(clause[:2])}"]
        shared += {f"has {a} {b}" for a, b in pairwise(["^", *clause, "$"])}
        shared.append(f"fifths unknown {5 * clause.count(UNKNOWN) // len(clause)}")
        for n in range(start, end):
            a, b, sort, c, d = line[n : n + 5]
            own = [words[n], f"[{sort}]", f"{b} [{sort}]", f"[{sort}] {c}", f"{b} [{sort}] {c}"]
            near = [f"{a} _ _", f"{b} _", f"_ {c}", f"_ _ {d}", f"{a} {b} _", f"_ {c} {d}"]
            yield shared + own + near


def score(weights: Mapping[str, int], found: list[str]) -> int:
    return sum(filter(None, map(weights.get, found)))


def chance(weights: Mapping[str, int], found: list[str], is_plain: bool) -> float:
    odds = score(weights, found) + (_PLAIN_BIAS if is_plain else _RULE_BIAS)
    least = LIKELY * ("fifths unknown 5" in found)  # a clause of such words can be no rule
    return max((1 + tanh(odds / SCALE / 2)) / 2, least) if weights else 0


def asides(chances: Sequence[float]) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch that is story so surely that it may stand anywhere."""
    for least in (0.7, SURE):
        marked = "".join("s" if each >= least else " " for each in chances)
        for start, end in (run.span() for run in re.finditer("s+", marked)):
            if end - start < len(chances) and sum(chances[start:end]) >= 0.85 * (end - start):
                yield start, end
