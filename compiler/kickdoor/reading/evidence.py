"""What an unread sentence still shows: the words of the card language that it has cues for."""

import re
from collections.abc import Mapping, Set
from typing import NamedTuple

from kickdoor.model.effects import Sort
from kickdoor.model.library import Library
from kickdoor.reading.facts import BAD_STUFF, Fact
from kickdoor.reading.formulas import spelt
from kickdoor.reading.lexicon import TYPO_COST
from kickdoor.reading.sentences import Sentence

_WORD = re.compile(r"[<>]=|[+-]?\w+")
_PHRASES = ("{deeds}", "{moment}", "{if}")
_OTHER_WAYS = re.compile(r"«[^«»]*»")


class Shown(NamedTuple):
    plain: set[str]  # the card must have these
    hinted: set[str]  # these too, for the sentence to be verified
    possible: set[str]  # all that the sentence may be saying
    phrases: list[set[str]]  # the words of each deed or moment, which one effect must have together


class Cues:
    def __init__(self, tables: Mapping[str, Mapping[str, str]], library: Library):
        """`tables` are those of `dsl/reading/cues.toml`, which explains them."""
        sets = {name: {k: {*v.split()} for k, v in table.items()} for name, table in tables.items()}
        self.sorts, self._rivals, self._also_said = sets["sorts"], sets["rivals"], sets["also_said"]
        self._lists = sets["needed"] | sets["usual"]
        self.nouns = {"level", *(x.id for x in library.nouns), *(x.id for x in library.cards)}
        self._stems = {id: max(id.split("_"), key=len)[:5] for id in self.nouns}
        self._needed = {*sets["needed"], *self.nouns} - {*sets["usual"], *self.sorts["silent"]}
        named = (x.id for x in library.nouns if x.sort in (Sort.TRAIT, Sort.SLOT, Sort.TAG))
        self._telling = {*self.sorts["telling"], *named}
        self._same = {term.id: usual.id for term, usual in library.synonyms.items()}

    def needed(self, words: Set[str]) -> set[str]:
        """Those that a text has few ways to say."""
        return self._needed & words | _numbers(words) - {"0"}

    def marked(self, words: Set[str]) -> set[str]:
        """Those without which a text means something else: you, must, your choice, no bonus."""
        return self.sorts["marked"] & words | {word for word in words if word[0] in "+-"}

    def telling(self, words: Set[str]) -> set[str]:
        """Those that a story or a rule said again seldom has."""
        return self._telling & words | _numbers(words)

    def denied(self, fact: Fact, missing: Set[str], extra: Set[str], is_sole: bool) -> set[str]:
        """The words of an effect that a passage denies, and does not merely put in its own way.

        `is_sole` says that the passage can be about no other effect.
        """
        groups = [*self._rivals.values(), self.nouns, _numbers(missing | extra)]
        swapped = {word for group in groups if group & extra for word in group & missing}
        needed, frame = self.needed(missing), f"{fact.aspects.when} {fact.aspects.verb * is_sole}"
        is_slip = len(missing) == 1 or (len(needed) == 1 and needed <= {*frame.split()})
        found = self.marked(missing) | (swapped if is_sole else swapped - self.sorts["elusive"])
        return found | needed if is_slip else found

    def stray(self, phrases: list[set[str]], facts: list[Fact]) -> set[str]:
        """The word by which a phrase misses the effect that is nearest to it."""
        said = [self.sayable(f) - ({"1"} if _is_several(f) else set()) for f in facts]
        lacking = (min((x - each for each in said), key=len, default=set()) for x in phrases)
        return next(
            (
                x
                for x in lacking
                if len(x) == 1 and x <= {*self.nouns, *self.sorts["bound"], *_numbers(x)}
            ),
            set(),
        )

    def sayable(self, fact: Fact) -> set[str]:
        """A fact's words, and others that a text may use for it."""
        words = {*fact.words(), *" ".join(fact.aspects).split(), *fact.aspects.verb.split("_")}
        words |= {"other"} & {*spelt(fact.guard).split()}
        words |= {"level", "if"} if fact.is_in_corner else set()
        found = words.union(*(self._also_said.get(word, ()) for word in words))
        numbers = {abs(int(word)) for word in words if word.lstrip("+-").isdecimal()}
        if words & {"<=", ">="} or fact.aspects.verb.endswith("_limit"):
            numbers |= {number + step for number in {1, *numbers} for step in (-1, 1)}
        is_sure = fact.guard == 1 and isinstance(fact.amount, int) and not fact.aspects.option
        found |= {"if"} if not is_sure or fact.aspects.when not in ("", BAD_STUFF) else set()
        sign = "-" if fact.aspects[:2] == ("lose", "level") else "" if fact.figure else "+"
        return found | {f"{each}{n}" for n in numbers | {1} for each in ("", sign)}

    def shown(self, sentence: Sentence) -> Shown:
        """By the longest wordings of `[says]`, from the left. What follows a `?` is a hint."""
        plain, hinted, reached, is_aside = set[str](), set[str](), 0, sentence.is_aside
        phrases: list[set[str]] = []
        for position, here in enumerate(sentence.chart):
            is_aside |= "{aside}" in here
            hinted |= {"if"} if "{setting}" in here and not position else set()
            fits = [x for x in here.get("{says}", here.get("{signed}", ())) if x.cost < TYPO_COST]
            if fits and position >= reached:
                reached, _, meaning = max(fits, key=lambda fit: (fit.end, -fit.cost))
                meaning = _OTHER_WAYS.sub(_common, meaning)
                hinted.update(self._same.get(word, word) for word in _WORD.findall(meaning))
                plain.update(() if is_aside else _WORD.findall(meaning.partition("?")[0]))
                whole = (x for table in _PHRASES for x in here.get(table, ()) if x.end == reached)
                if not is_aside and "?" not in meaning and any(whole):
                    found = ({*_WORD.findall(each)} for each in re.split(r"[;\[\]]", meaning))
                    phrases += (self.needed(x) | x & self._lists.keys() for x in found)
        hinted = self.needed(hinted) - {"1"} | hinted & self._lists.keys()
        plain &= hinted - _numbers(hinted) if "sum" in hinted else hinted
        return Shown(plain, hinted, hinted | self._possible(sentence), phrases)

    def _possible(self, sentence: Sentence) -> set[str]:
        tables = [each for here in sentence.chart for each in here.items() if each[0][0] == "{"]
        symbols = {symbol[5:-1] for symbol, _ in tables if symbol.startswith("{cue_")}
        found = {word for word, lists in self._lists.items() if lists & symbols}
        meanings = {match.meaning for _, matches in tables for match in matches}
        found |= {*_WORD.findall(" ".join(meanings))} - self.sorts["deeds"]
        stems = {word[:5] for word in sentence.words}  # as of a compound, or a name in lower case
        found.update(id for id, stem in self._stems.items() if stem in stems)
        signed = set(sentence.found("signed"))
        found = {word for word in found if word[0] not in "+-"}
        numbers = {int(word) for word in found if word.isdecimal()}
        # A number with no sign may have one in words, and "below 6" is "5 or lower".
        is_less = bool(symbols & {"less", "minus_sign", "lose", "not", "none"})
        signs = ["+"] * ("less" not in symbols or "more" in symbols) + ["-"] * is_less
        bounds = set() if "postfix" in symbols else symbols
        steps = [0] + [-1] * ("below" in bounds) + [1] * ("above" in bounds)
        sizes = {abs(int(figure)) for figure in signed}
        found |= signed | {f"{sign}{n}" for n in numbers - sizes for sign in signs}
        found |= {str(n + step) for n in numbers | sizes for step in steps}
        return found | {self._same.get(word, word) for word in found}


def _is_several(fact: Fact) -> bool:
    return not fact.is_modifier and fact.amount in range(2, 10)


def _numbers(words: Set[str]) -> set[str]:
    return {word for word in words if word.lstrip("+-").isdecimal()}


def _common(ways: re.Match[str]) -> str:
    return " ".join(set.intersection(*({*_WORD.findall(way)} for way in ways[0].split("|"))))
