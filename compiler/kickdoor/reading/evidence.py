"""What an unread sentence still shows: the words of the card language that it has cues for."""

import re
from collections.abc import Mapping
from itertools import takewhile

from kickdoor.model.library import Library
from kickdoor.reading.facts import BAD_STUFF, Fact
from kickdoor.reading.lexicon import STORY_COST
from kickdoor.reading.sentences import Sentence

_WORD = re.compile(r"[<>]=|[+-]?\w+")
_OTHER_WAYS = re.compile(r"«[^«»]*»")
_NOUNS = ("{trait}", "{slot}", "{tag}", "{kind}", "{deck}", "{noun}")


class Cues:
    def __init__(self, tables: Mapping[str, Mapping[str, str]], library: Library):
        """`tables` are those of `dsl/reading/cues.toml`."""
        self._lists = {w: {f"{{cue_{x}}}" for x in v.split()} for w, v in tables["needed"].items()}
        self._also_said, self._plain = tables["also_said"], tables["plain"]
        self._nouns = {"level", *(x.id for x in library.nouns), *(x.id for x in library.cards)}
        self._nouns -= {"monster", "item"}  # too often left unsaid
        self._same = {term.id: usual.id for term, usual in library.synonyms.items()}

    def needed(self, words: set[str]) -> set[str]:
        """Those that a text would have to say in some way."""
        return {w for w in words if w in self._lists or w in self._nouns or w[-1].isdigit()} - {"0"}

    def sayable(self, fact: Fact) -> set[str]:
        """A fact's words, and others that a text may use for it."""
        words = fact.words() | {*fact.aspects.verb.split("_"), fact.aspects.option}
        found = words.union(*(self._also_said.get(word, "").split() for word in words))
        numbers = {abs(int(word)) for word in words if word.lstrip("+-").isdecimal()}
        numbers |= {1} if not fact.is_modifier else set()
        if words & {"<=", ">="} or fact.aspects.verb.endswith("_limit"):
            found |= {str(number + step) for number in numbers for step in (-1, 1)}
        is_sure = fact.guard == 1 and isinstance(fact.amount, int) and not fact.aspects.option
        found |= {"if"} if not is_sure or fact.aspects.when not in ("", BAD_STUFF) else set()
        sign = "-" if fact.aspects.verb == "lose" else "" if fact.is_modifier else "+"
        return found | {f"{each}{number}" for number in numbers for each in ("", sign)}

    def given(self, sentence: Sentence) -> set[str]:
        """All that a sentence may be saying."""
        symbols = {symbol for here in sentence.chart for symbol in here}
        found = {word for word, lists in self._lists.items() if lists & symbols}
        matches = (m for here in sentence.chart for each in here.values() for m in each)
        found.update(_WORD.findall(" ".join({m.meaning for m in matches})))
        signed = set(sentence.found("signed"))
        numbers = {int(word) for word in found if word.isdecimal()}
        # A number with no sign may have one in words, and "below 6" is "5 or lower".
        is_less = sentence.has("cue_less", "cue_minus_sign", "cue_lose", "cue_not", "cue_none")
        signs = ["+"] * (not sentence.has("cue_less") or sentence.has("cue_more")) + ["-"] * is_less
        steps = [-1] * sentence.has("cue_below") + [1] * sentence.has("cue_above")
        found = {word for word in found if word[0] not in "+-"} | signed
        found |= {figure[1:] for figure in signed} | {f"{s}{n}" for n in numbers for s in signs}
        found |= {str(number + step) for number in numbers for step in steps}
        return found | {self._same.get(word, word) for word in found}

    def stated(self, sentence: Sentence) -> set[str]:
        """What it says so plainly that the card must have it too."""
        found = set(sentence.found("signed"))
        if not (found or sentence.has("order")):
            return found
        counted_to = 0
        # What follows a bracket or an "even if" is an example or a special case.
        chart = list(takewhile(lambda here: "{aside}" not in here, sentence.chart))
        for position, here in enumerate(chart):
            found |= {"if"} if "{condition}" in here else set()
            nouns = (*here.get("{trait}", ()), *here.get("{slot}", ()))
            found.update(match.meaning for match in nouns if match.cost == 0)
            near = chart[position + 1 : position + 3]
            is_counted = position >= counted_to and any(x in each for each in near for x in _NOUNS)
            numbers = [*here.get("{digits}", ()), *here.get("{cue_number}", ())]
            if is_counted and numbers:
                counted_to, _, number = max(numbers)
                found.add(number)
            for table, words in self._plain.items():
                for match in (m for m in here.get(f"{{{table}}}", ()) if m.cost < STORY_COST):
                    found |= {*words.split()} & {*_WORD.findall(_OTHER_WAYS.sub("", match.meaning))}
        return {self._same.get(word, word) for word in found} - {"1"}
