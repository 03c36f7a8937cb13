"""Cuts a text into sentences, and parses each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from kickdoor.model.cards import Card, Role
from kickdoor.reading import printed, story
from kickdoor.reading.grammar import cheapest
from kickdoor.reading.lexicon import TYPO_COST, Guess, Lexicon
from kickdoor.reading.printed import MAX_WORDS
from kickdoor.reading.sentences import Sentence, Status
from kickdoor.reading.tokens import DASH, STOP, Token, Tokens, split

_MASK = "ʘ"  # a letter, to stand for the name of an ability
# Where a sentence that is not read whole is cut, in this order.
_JOINTS = (("(", ")"), (";", DASH, ":"))
_TEST = re.compile("if |ELSE")


@dataclass
class Cutter:
    lexicon: Lexicon
    card: Card
    name: Tokens
    manuals: list[set[str]]  # the words of each sentence of the card's `manual` rules
    guess: Guess | None

    def cut(self, text: str, headings: Sequence[str]) -> list[Sentence]:
        for heading in headings:  # a name is no rule, whatever its words and marks
            text = re.sub(rf"{re.escape(heading)}(?= ?[:(])", _MASK * len(heading), text)
        tokens, found = self.lexicon.tokens(text), list[Sentence]()
        whole = printed.sentences(self.lexicon, tokens, self.card.role)
        for each in printed.with_story(self.lexicon, whole):
            found += self.read(each.tokens, each.whole, each.in_bad_stuff)
        stops = {token.start: token.end for token in tokens if token.text == STOP}
        for sentence, end in ((each, each.tokens[-1].end) for each in found):
            sentence.end = stops.get(end, end)
            sentence.is_question = text[end : sentence.end].startswith("?")
            sentence.is_aside = text.endswith("(", 0, sentence.start)
        found = list(self._with_sequels(found))
        for words in self.manuals if found else ():
            nearest = max(found, key=lambda s: len(words & s.words) / len(words | s.words))
            nearest.has_manual |= 2 * len(words & nearest.words) >= len(words)
        return found

    def _with_sequels(self, found: list[Sentence]) -> Iterator[Sentence]:
        """Two sentences can be one rule: "No Armor? Lose a level." "Your hat melts. Lose it." """
        sequel = None
        for one, other in zip_longest(found, found[1:]):
            if one is sequel:
                continue
            if other and other.in_bad_stuff == one.in_bad_stuff and _may_go_on(one, other):
                tokens = [*one.tokens, Token(",", one.end, one.end, sort=","), *other.tokens]
                both = self._parsed(tokens, other.whole, one.in_bad_stuff)
                meant = both.meanings[0] if both.status == Status.RULE else ""
                is_new = meant not in ("", *other.meanings)
                if is_new and (_TEST.match(meant) or not one.is_question):
                    one, sequel = replace(both, end=other.end, is_question=one.is_question), other
            yield one

    def read(self, run: Tokens, whole: int, is_bad: bool, depth: int = 0) -> Iterator[Sentence]:
        for tokens in split(run, ()):
            sentence = self._parsed(tokens, whole, is_bad)
            heading = 0 if depth or is_bad else self._heading(sentence)
            if sentence.status != Status.UNREAD:
                yield sentence
            elif heading:
                name = Sentence(tokens[:heading], whole, False, sentence.chart[:heading])
                yield replace(name, status=Status.STORY, is_heading=True)
                yield from self.read(tokens[heading + 1 :], whole, False)
            else:
                yield from self._in_parts(sentence, depth)

    def _in_parts(self, sentence: Sentence, depth: int) -> list[Sentence]:
        place = sentence.whole, sentence.in_bad_stuff
        for level in range(depth, len(_JOINTS)):
            if len(parts := list(split(sentence.tokens, _JOINTS[level]))) > 1:
                read = [each for part in parts for each in self.read(part, *place, level + 1)]
                if any(each.status != Status.UNREAD for each in read):
                    return read
        for n in (n for n, here in enumerate(sentence.chart[:MAX_WORDS]) if "{joint}" in here):
            halves = sentence.tokens[:n], sentence.tokens[n + 1 :]
            if any(map(self._is_manual, halves)):  # a rule, and one that is done by hand
                return [each for half in halves for each in self.read(half, *place, len(_JOINTS))]
        return [*self._time_in(sentence), sentence]

    def _time_in(self, sentence: Sentence) -> list[Sentence]:
        """When a card is played can be read, though the rest of its sentence is not."""
        is_played = self.card.role in (Role.ONESHOT, Role.ACTION)
        is_plain = is_played and not sentence.has("cue_not", "qualifier")
        charts = enumerate(sentence.chart if is_plain else ())
        found = [(n, m) for n, here in charts for m in here.get("{time}", ()) if m.cost < TYPO_COST]
        start, best = max(found, key=lambda each: each[1].end - each[0], default=(0, None))
        if not best or any(not start <= n < best.end for n, _ in found):
            return []
        part = replace(sentence, tokens=sentence.tokens[start : best.end], chart=[{}])
        return [replace(part, status=Status.RULE, meanings=[f"when: {best.meaning}"])]

    def _is_manual(self, tokens: Tokens) -> bool:
        words = {token.text for token in tokens}
        return any(len(words & each) > 0.85 * len(words | each) for each in self.manuals)

    def _heading(self, sentence: Sentence) -> int:
        """The length of an ability's name, such as "Backstabbing:", if the sentence starts so."""
        words = [token.text for token in sentence.tokens[:7]]  # a name is short
        length = next((n for n, word in enumerate(words) if word in (":", DASH)), 0)
        is_name = not any(word[-1].isdigit() for word in words[:length])
        is_name &= not (sentence.chart and "{opens}" in sentence.chart[0])
        is_known, role = set(words[0]) == {_MASK}, self.card.role
        is_usual = role == Role.TRAIT or (role == Role.ITEM and words[length] == ":")
        return length * (is_known or (is_name and is_usual))

    def _parsed(self, tokens: Tokens, whole: int, in_bad_stuff: bool) -> Sentence:
        lexicon, card = self.lexicon, self.card
        sentence = Sentence(tokens, whole, in_bad_stuff, lexicon.marks(tokens))
        if self._is_manual(tokens):
            return replace(sentence, status=Status.MANUAL)
        if len(tokens) <= MAX_WORDS and sentence.story < story.CERTAIN:
            sentence.chart = lexicon.chart(tokens, sentence.chart, self.name, self.guess)
            places = ["bad_stuff"] if in_bad_stuff else [card.kind, card.role]
            lexicon.language.grammar.parse(sentence.chart, [lexicon.structure, *places])
            sentence.meanings = cheapest(sentence.chart[0].get("{sentence}", ()), len(tokens))
        if sentence.meanings and "{misleading}" not in sentence.chart[0]:
            sentence.status, sentence.was_parsed = Status.RULE, True
        elif any(sum(t.text in m for t in tokens) >= 0.8 * len(tokens) > 2 for m in self.manuals):
            sentence.status = Status.MANUAL
        return sentence


def _may_go_on(one: Sentence, other: Sentence) -> bool:
    """A story may name the thing that the next sentence calls "it"."""
    is_idle = other.status == Status.UNREAD or other.meanings == [""]
    is_half = other.story < story.LIKELY and (one.story < story.LIKELY or is_idle)
    return one.is_question or (one.status == Status.UNREAD and is_half)
