"""What a sentence shows without being read: the words of the card language that it has cues for."""

import re
from collections.abc import Iterator, Mapping, Set
from itertools import pairwise
from typing import NamedTuple

from kickdoor.model.effects import Sort
from kickdoor.model.library import Library
from kickdoor.reading.facts import BAD_STUFF, Fact
from kickdoor.reading.formulas import spelt
from kickdoor.reading.lexicon import TYPO_COST
from kickdoor.reading.sentences import Sentence
from kickdoor.reading.story import SURE

_WORD = re.compile(r"[<>]=|[+-]?\w+")
_OTHER_WAYS = re.compile(r"«[^«»]*»")
_OWN_WORDS = (Sort.TRAIT, Sort.TAG, Sort.CARD)  # each set has its own, so all count as one


class Fragment(NamedTuple):
    """A stretch of a sentence that a wording of `[says]` fits."""

    words: set[str]
    plain: set[str]  # those that it states, and does not merely hint at
    manner: list[str]  # clues that hold in any language
    around: list[str]  # the words at its edges


class Shown(NamedTuple):
    fragments: list[Fragment]
    hinted: set[str]  # the card must have these, for the sentence to be verified
    possible: set[str]  # all that the sentence may be saying
    clues: set[str]  # its words, singly and in pairs, and the tables that fit anywhere in it


class Cues:
    def __init__(self, tables: Mapping[str, Mapping[str, str]], library: Library):
        """`tables` are those of `dsl/reading/cues.toml`, which explains them."""
        sets = {name: {k: {*v.split()} for k, v in table.items()} for name, table in tables.items()}
        self.sorts, self._also_said = sets["sorts"], sets["also_said"]
        self._lists = sets["needed"] | sets["usual"]
        self._nouns = {x.id: Sort.CARD for x in library.cards} | {
            x.id: x.sort for x in library.nouns
        }
        self._stems = {id: max(id.split("_"), key=len)[:5] for id in ("level", *self._nouns)}
        self._needs = dict.fromkeys(sets["needed"], "needed") | dict.fromkeys(
            sets["usual"], "usual"
        )
        self._rivals = {word: name for name, words in sets["rivals"].items() for word in words}
        self._same = {term.id: usual.id for term, usual in library.synonyms.items()}

    def general(self, word: str) -> str:
        """The word, or its class if one of that is as good as another."""
        sort = self._nouns.get(word)
        return str(sort) if sort in _OWN_WORDS else re.sub(r"^([+-]?)\d+$", r"\1#", word)

    def group(self, word: str) -> str:
        """That of the words which could be written for it by mistake."""
        return self._rivals.get(word) or self._nouns.get(word) or self.general(word).lstrip("+-")

    def need(self, word: str) -> str:
        """How surely a text has a cue for it."""
        return self._needs.get(word) or self._nouns.get(word) or "#" * is_number(word)

    def spoken(self, fact: Fact) -> set[str]:
        """Those of its words that a text has to say."""
        return fact.words - self.sorts["silent"]

    def sayable(self, fact: Fact) -> set[str]:
        """A fact's words, and others that a text may use for it."""
        words = {*fact.words, *" ".join(fact.aspects).split(), *fact.aspects.verb.split("_")}
        words |= {"other"} & {*spelt(fact.guard).split()}
        words |= {"level", "if"} if fact.is_in_corner else set()
        found = words.union(*(self._also_said.get(word, ()) for word in words))
        numbers = {abs(int(word)) for word in words if is_number(word)}
        if words & {"<=", ">="} or fact.aspects.verb.endswith("_limit"):
            numbers |= {number + step for number in {1, *numbers} for step in (-1, 1)}
        is_sure = fact.guard == 1 and isinstance(fact.amount, int) and not fact.aspects.option
        found |= {"if"} if not is_sure or fact.aspects.when not in ("", BAD_STUFF) else set()
        sign = "-" if fact.aspects[:2] == ("lose", "level") else "" if fact.figure else "+"
        return found | {f"{each}{n}" for n in numbers | {1} for each in ("", sign)}

    def shown(self, sentence: Sentence) -> Shown:
        fragments, tokens = list(self._fragments(sentence)), sentence.tokens
        found = {word for fragment in fragments for word in fragment.words}
        found |= {"if"} if sentence.chart and "{setting}" in sentence.chart[0] else set()
        hinted = {word for word in found if self.need(word) or word == "level"} - {"0", "1"}
        tables = {x for here in sentence.chart for x in here if x[0] == "{" and here[x]}
        sorts = ["^", *(token.sort for token in tokens)]
        words = {token.sort for token in tokens if token.story < SURE}
        words.update(map(" ".join, pairwise(sorts)))
        return Shown(fragments, hinted, found | self._possible(sentence, tables), tables | words)

    def _fragments(self, sentence: Sentence) -> Iterator[Fragment]:
        """By the longest wordings, from the left. What follows a `?` is a hint."""
        end, is_aside, tokens = 0, sentence.is_aside, sentence.tokens
        sorts = ["^", *(token.sort for token in tokens), "$"]
        for start, here in enumerate(sentence.chart):
            is_aside |= "{aside}" in here
            fits = [x for x in here.get("{says}", here.get("{signed}", ())) if x.cost < TYPO_COST]
            if fits and start >= end:
                end, _, meaning = max(fits, key=lambda fit: (fit.end, -fit.cost))
                story = max(token.story for token in tokens[start:end])
                manner = [f"story {story:.0f} {sentence.story:.0f}", f"aside {is_aside}"]
                around = [f"{sorts[start]} _", f"_ {sorts[start + 1]} _", f"_ {sorts[end + 1]}"]
                meaning = _OTHER_WAYS.sub(_common, meaning)
                plain = set() if is_aside else self._words(meaning.partition("?")[0])
                for words in map(self._words, meaning.split(";")):
                    yield Fragment(words, words & plain, manner, around)

    def _words(self, meaning: str) -> set[str]:
        return {self._same.get(x, x) for x in _WORD.findall(meaning)} - self.sorts["silent"]

    def _possible(self, sentence: Sentence, tables: Set[str]) -> set[str]:
        symbols = {symbol[5:-1] for symbol in tables if symbol.startswith("{cue_")}
        found = {word for word, lists in self._lists.items() if lists & symbols}
        meanings = {
            x.meaning for here in sentence.chart for s in tables & here.keys() for x in here[s]
        }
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


def is_number(word: str) -> bool:
    return word.lstrip("+-").isdecimal()


def _common(ways: re.Match[str]) -> str:
    return " ".join(set.intersection(*({*_WORD.findall(way)} for way in ways[0].split("|"))))
