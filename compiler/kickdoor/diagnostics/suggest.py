"""Guesses at what a misspelt word was meant to be."""

from collections.abc import Iterable

_MOST_LISTED = 40


def closest(word: str, known: Iterable[str], most_slips: int = 3) -> str | None:
    """The known word that differs only in letter case, or else by the fewest slips."""
    typed = word.casefold()
    letters = set(typed)
    best, fewest = None, min(most_slips, max(1, (len(typed) + 1) // 3)) + 1
    # Among equally near words, one with the very same letters was the likeliest to be meant.
    for candidate in sorted(known, key=lambda other: (set(other) != letters, other)):
        if abs(len(candidate) - len(typed)) >= fewest:
            continue
        folded = candidate.casefold()
        if len(letters - set(folded)) < fewest and (slips := _slips(typed, folded)) < fewest:
            best, fewest = candidate, slips
    return best


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A help line: the nearest word, or else the given advice, or else the choices."""
    choices = sorted(set(known))
    if guess := closest(word, choices):
        return f"did you mean `{guess}`?"
    return otherwise or f"write {listed(choices)}"


def listed(words: Iterable[str], conjunction: str = "or") -> str:
    quoted = [f"`{word}`" for word in words]
    if len(quoted) > _MOST_LISTED:
        return f"{', '.join(quoted[:_MOST_LISTED])} {conjunction} {len(quoted) - _MOST_LISTED} more"
    if len(quoted) < 2:
        return "".join(quoted)
    return f"{', '.join(quoted[:-1])} {conjunction} {quoted[-1]}"


def _slips(typed: str, meant: str) -> int:
    """Edit distance, where two letters swapped count as one slip."""
    before: list[int] = []
    above = list(range(len(meant) + 1))
    for i, letter in enumerate(typed, 1):
        row = [i]
        for j, other in enumerate(meant, 1):
            cost = min(above[j] + 1, row[-1] + 1, above[j - 1] + (letter != other))
            if i > 1 and j > 1 and letter == meant[j - 2] and typed[i - 2] == other:
                cost = min(cost, before[j - 2] + 1)
            row.append(cost)
        before, above = above, row
    return above[-1]
