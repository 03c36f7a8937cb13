"""Wordings and what they mean, and a chart parser for them. docs/reading.md has the notation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from kickdoor.text.spelling import fold

_ELEMENT = re.compile(r"(\((?:[^()]|\([^()]*\))*\)|[^\s?]+)(\??)")
_GAP = re.compile(r"\{([a-z_]+)(\d?)\}")
_SEVERAL = re.compile(r"[ {(?]")  # in what is more than one plain word
_BRACKETS = str.maketrans("[]", "()")
_MOST_MEANINGS = 3  # of one stretch of words; more than one is already no reading
_MOST_OPTIONS = 8  # in one wording
_LONGEST_MEANING = 2_000  # wordings that each double the last one's meaning must end somewhere


class Match(NamedTuple):
    """Words up to `end` that mean something. Of two ways to read them, the cheaper holds."""

    end: int
    cost: int
    meaning: str


Matches = dict[str, list[Match]]  # by symbol: a word, or a table in braces
Chart = list[Matches]  # what starts at each position in a sentence
_Cheapest = dict[tuple[str, int], tuple[int, list[str]]]  # by symbol and end: a cost, its meanings


class _Rule(NamedTuple):
    symbol: str
    template: str  # with the positions of its gaps in braces
    cost: int
    place: str  # the kind, role or part of a card where it holds; "" for everywhere


@dataclass(slots=True)
class _Branch:
    """The wordings that start alike."""

    further: dict[str, "_Branch"] = field(default_factory=dict)
    complete: list[_Rule] = field(default_factory=list)


class Grammar:
    def __init__(self, same: Mapping[str, str]) -> None:
        self.same = same
        self._root = _Branch()
        self._groups: set[str] = set()
        self.symbols: dict[str, set[str]] = defaultdict(set)  # those that a word or a stem matches

    def add(self, table: str, wording: str, meaning: str, place: str = "") -> None:
        """Raises ValueError for one that is wrongly written."""
        # Of two wordings, the one that spells out more, or that is for this very place, is meant.
        cost = 0 if meaning in ("", wording) else 3 + len(_GAP.findall(wording))
        cost -= 4 * bool(place and cost)
        self._add(f"{{{table}}}", wording, meaning, cost, place)

    def _add(self, symbol: str, wording: str, meaning: str, cost: int, place: str = "") -> None:
        elements = _ELEMENT.findall(wording)
        if any(text.count("(") != text.count(")") for text, _ in elements):
            raise ValueError(f"`{wording}` has a bracket left open, or groups three deep")
        if unfilled := {gap[0] for gap in _GAP.finditer(meaning)} - {text for text, _ in elements}:
            raise ValueError(f"`{wording}` has no gap {min(unfilled)}")
        if sum(len(is_optional) for _, is_optional in elements) > _MOST_OPTIONS:
            raise ValueError(f"`{wording}` has more than {_MOST_OPTIONS} optional parts")
        options = [((text, self._symbol(text)), *[None] * len(mark)) for text, mark in elements]
        pieces = _GAP.sub(r"\0\g<0>\0", meaning.replace("\0", "")).split("\0")
        for chosen in product(*options):
            branch, positions = self._root, {}
            for position, (text, each) in enumerate(filter(None, chosen)):
                positions[text] = f"{{{position}}}"
                branch = branch.further.get(each) or branch.further.setdefault(each, _Branch())
            template = "".join(
                positions.get(piece, "") if n % 2 else piece.replace("{", "").replace("}", "")
                for n, piece in enumerate(pieces)
            )
            branch.complete.append(_Rule(symbol, template, cost, place))

    def _symbol(self, element: str) -> str:
        if gap := _GAP.fullmatch(element):
            return f"{{{gap[1]}}}"
        if element not in self._groups:
            self._groups.add(element)
            is_group = element[0] == "("
            for each in re.split(r"\|(?![^()]*\))", element[1:-1] if is_group else element):
                word = fold(each).translate(_BRACKETS)
                word = self.same.get(word, word)
                if is_group and _SEVERAL.search(each):
                    self._add(element, each, "", 0)
                elif " " in word:
                    self._add(element, word, "", 0)
                else:
                    self.symbols[word].add(element)
        return element

    def parse(self, chart: Chart, places: Sequence[str]) -> None:
        """Add to a chart of single words all that the wordings make of them, from the end back."""
        chart.append({})
        for here in reversed(chart[:-1]):
            for (symbol, end), (cost, known) in self._phrases(chart, here, ("", *places)).items():
                for meaning in known:
                    here[symbol] = [*here.get(symbol, ()), Match(end, cost, meaning)]
            for end, cost, _ in (*here.get(",", ()), *here.get("{filler}", ())):  # fit anywhere
                for symbol, found in chart[end].items():
                    later = [Match(n, c + cost, said) for n, c, said in found] if cost else found
                    here[symbol] = here.get(symbol, []) + later

    def _phrases(self, chart: Chart, here: Matches, places: Sequence[str]) -> _Cheapest:
        best: _Cheapest = {}
        starts = self._root.further
        # Wordings that fit so far: the rest of them, their end, their cost and their gaps.
        begun: list[tuple[_Branch, int, int, tuple[str, ...]]] = [
            (starts[s], m.end, m.cost, (m.meaning,)) for s in here if s in starts for m in here[s]
        ]
        for branch, end, so_far, gaps in begun:
            for symbol, template, own_cost, place in branch.complete:
                cost = so_far + own_cost
                least, known = best.get((symbol, end)) or (cost + 1, [])
                is_beaten = cost > least or (cost == least and len(known) == _MOST_MEANINGS)
                if is_beaten or place not in places:
                    continue
                meaning = template and " ".join(template.format(*gaps).split())[:_LONGEST_MEANING]
                if cost < least or meaning not in known:
                    best[symbol, end] = cost, [*(known if cost == least else ()), meaning]
                    if symbol in starts:
                        begun.append((starts[symbol], end, cost, (meaning,)))
            for symbol in branch.further.keys() & chart[end].keys() if branch.further else ():
                for later, more, meaning in chart[end][symbol]:
                    begun.append((branch.further[symbol], later, so_far + more, (*gaps, meaning)))
        return best


class Language(NamedTuple):
    """What `dsl/reading/<language>.toml` holds. Without one, no sentence is read as a rule."""

    grammar: Grammar
    lists: Mapping[str, str]
    weights: Mapping[str, int]  # of the clues to story


def cheapest(matches: Iterable[Match], end: int) -> list[str]:
    whole = [match for match in matches if match.end == end]
    least = min((match.cost for match in whole), default=0)
    return sorted({x.meaning for x in whole if x.cost == least}, key=lambda text: (len(text), text))
