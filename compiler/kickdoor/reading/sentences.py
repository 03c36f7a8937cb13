"""Cuts a text into sentences, parses each, and tells the rules from the story."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise, zip_longest

from kickdoor.model.cards import Card, Role
from kickdoor.reading.grammar import Chart, cheapest
from kickdoor.reading.lexicon import STORY_COST, TYPO_COST, Guess, Lexicon
from kickdoor.reading.tokens import DASH, STOP, Token, Tokens, split

MAX_WORDS = 60  # of a sentence that is parsed; the time for that grows faster than its length
_MASK = "ʘ"  # a letter, to stand for the name of an ability
_MERE_WORD = re.compile(r"[^{]|.(cue_|story|tale|order|opens|refers|setting|qualifier)")
# Where a sentence that is not read whole is cut, in this order.
_JOINTS = (("(", ")"), (";", DASH, ":"))
_BARE_BONUS = re.compile(r"(?:your )?strength [+-]\d+")
_GOES_ON = re.compile(r"«?[A-Z]{4}")  # a command
# A trigger, a field or a standing modifier, which refers back to nothing.
_ALONE = re.compile(
    r"(?!.*(?:[A-Z]{4}|\$(?!monster)))(?:$|after |before |ability |\w+: |"
    r"(?:if [^\[]*\[)?(?:your )?(?:\w+(?: of \$monster)? [+-]|cannot |can )"
    r"(?!.*\b(?:this|next) (?:combat|turn)))"
)


class Status(StrEnum):
    RULE = "rule"
    STORY = "story"  # it orders nothing, and moves nothing of the game
    MANUAL = "manual"  # it is the wording of a `manual` rule
    UNREAD = "unread"


@dataclass(eq=False)
class Sentence:
    """Or a part of one that could not be read whole."""

    tokens: Tokens
    whole: int  # the number of the printed sentence that it is, or is part of
    in_bad_stuff: bool
    chart: Chart
    status: Status = Status.UNREAD
    meanings: list[str] = field(default_factory=list)
    end: int = 0  # in the text, with its full stop
    is_heading: bool = False
    is_doubtful: bool = False  # a rule that an unread sentence may qualify
    was_parsed: bool = False
    is_question: bool = False
    is_aside: bool = False  # in brackets
    has_manual: bool = False  # it has most words of a `manual` rule, and more besides

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def words(self) -> set[str]:
        return {token.text for token in self.tokens}

    def give_up(self) -> None:
        self.status, self.is_doubtful, self.was_parsed = Status.UNREAD, False, True

    def has(self, *tables: str) -> bool:
        return bool(self.found(*tables))

    def found(self, *tables: str) -> list[str]:
        """What the words of these tables mean here. A guess at a typo does not count."""
        symbols = [f"{{{table}}}" for table in tables]
        matches = (match for here in self.chart for s in symbols for match in here.get(s, ()))
        return [match.meaning for match in matches if match.cost == 0]

    def stumbling_block(self) -> Token:
        """The first word that no wording has, or else the last that no phrase takes up."""
        reached, loose = 0, self.tokens[0]
        for position, (token, here) in enumerate(zip(self.tokens, self.chart, strict=False)):
            phrases = (found for symbol, found in here.items() if not _MERE_WORD.match(symbol))
            reached = max([reached, *(m.end for x in phrases for m in x if m.cost < STORY_COST)])
            loose = token if reached <= position and token.text.isalnum() else loose
            if loose is token and reached <= position and all(x[0] == "{" for x in here):
                break
        return loose


def at_bad_stuff(lexicon: Lexicon, run: Tokens) -> tuple[Tokens, Tokens | None]:
    """What stands before "Bad Stuff:", and what after it."""
    for position, here in enumerate(lexicon.marks(run)):
        for end, _, _ in here.get("{bad_stuff}", ()):
            if run[end].text in (":", DASH) if end < len(run) else position == 0:
                return run[:position], run[end + 1 :]
    return run, None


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
        tokens, role = self.lexicon.tokens(text), self.card.role
        found, in_bad_stuff = list[Sentence](), role == Role.HAZARD
        for whole, run in enumerate(split(tokens, STOP)):
            may_start = len(run) <= 3 or any(token.text in (":", DASH) for token in run)
            may_start &= role in (Role.MONSTER, Role.HAZARD)
            before, after = at_bad_stuff(self.lexicon, run) if may_start else (run, None)
            found += self.read(before, whole, in_bad_stuff)
            in_bad_stuff |= after is not None
            found += self.read(after or (), whole, in_bad_stuff)
        stops = {token.start: token.end for token in tokens if token.text == STOP}
        for sentence, end in ((each, each.tokens[-1].end) for each in found):
            sentence.end = stops.get(end, end)
            sentence.is_question = text[end : sentence.end].startswith("?")
            sentence.is_aside = text.endswith("(", 0, sentence.start)
        found = list(self._with_answers(found))
        for words in self.manuals if found else ():
            nearest = max(found, key=lambda s: len(words & s.words) / len(words | s.words))
            nearest.has_manual |= 2 * len(words & nearest.words) >= len(words)
        for one, other in pairwise(found):  # twice, or said twice? And "Power: -5" of what?
            is_bare = one.whole == other.whole and len(other.tokens) == 1 and other.has("signed")
            for each in (one, other) if is_bare or one.words == other.words else ():
                each.give_up()
            is_bonus = any(_BARE_BONUS.fullmatch(each) for each in one.meanings)
            if is_bonus and other.is_aside and other.has("signed") and not other.has("cue_more"):
                other.give_up()  # "+2 (+4 against Undead)" may be 4 in all, or 6
        return found

    def _with_answers(self, found: list[Sentence]) -> Iterator[Sentence]:
        """ "No Armor? Lose a level." is one rule."""
        answer = None
        for one, other in zip_longest(found, found[1:]):
            is_open = one.is_question and one is not answer
            if is_open and other and other.in_bad_stuff == one.in_bad_stuff:
                tokens = [*one.tokens, Token(",", one.end, one.end), *other.tokens]
                both = self._parsed(tokens, other.whole, one.in_bad_stuff)
                if both.status == Status.RULE and both.meanings[0].startswith(("if ", "ELSE")):
                    one, answer = replace(both, end=other.end), other
            if one is not answer:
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
        if len(tokens) <= MAX_WORDS:
            sentence.chart = lexicon.chart(tokens, sentence.chart, self.name, self.guess)
            places = ["bad_stuff"] if in_bad_stuff else [card.kind, card.role]
            lexicon.language.grammar.parse(sentence.chart, [lexicon.structure, *places])
            sentence.meanings = cheapest(sentence.chart[0].get("{sentence}", ()), len(tokens))
        if sentence.meanings and "{misleading}" not in sentence.chart[0]:
            sentence.status, sentence.was_parsed = Status.RULE, True
        elif any(sum(t.text in m for t in tokens) >= 0.8 * len(tokens) > 2 for m in self.manuals):
            sentence.status = Status.MANUAL
        return sentence


def judge(sentences: list[Sentence], ruled: set[tuple[bool, str]]) -> None:
    """Find the story in what was not read. `ruled` has the words of the rules, by their part."""
    parts = [{word for part, word in ruled if part == each} for each in (False, True)]
    for sentence in sentences:
        is_loose = sentence.status == Status.UNREAD and not sentence.was_parsed
        if is_loose and _is_story(sentence, parts[sentence.in_bad_stuff]):
            sentence.status = Status.STORY
    for before, rest in pairwise(sentences):  # the rest of an unread sentence is no story
        if (before.whole, before.status, rest.status) == (rest.whole, Status.UNREAD, Status.STORY):
            rest.status = Status.UNREAD
    suffered = [each for each in sentences if each.in_bad_stuff]
    if all(each.status == Status.STORY or each.meanings == [""] for each in suffered):
        for each in suffered:  # but something must happen
            each.status = Status.UNREAD
    doubt(sentences)


def suspect(sentences: list[Sentence], is_played: bool) -> None:
    """Where story is to be dropped, what could be a rule is none: nobody would miss it."""
    is_idle = is_played and all(each.status == Status.STORY for each in sentences)
    unread = {each.whole for each in sentences if each.status == Status.UNREAD}
    rules = [each for each in sentences if each.status == Status.RULE]
    for each in (s for s in sentences if s.status == Status.STORY and not s.is_heading):
        # A tale of a loss leads up to the rule for it.
        is_told = any(r.start > each.start and r.in_bad_stuff == each.in_bad_stuff for r in rules)
        is_loss = each.has("cue_your") and each.has("cue_lose", "cue_steal", "cue_not", "cue_none")
        is_rule = each.has("suspect") or ((is_loss or each.has("digits")) and not is_told)
        if is_idle or each.whole in unread or is_rule:
            each.status = Status.UNREAD
    doubt(sentences)


def stranded(sentences: list[Sentence]) -> list[Sentence]:
    """Rules that go on from something unread, so that they do not mean what they would alone."""
    told, found = [each for each in sentences if each.status != Status.STORY], list[Sentence]()
    for before, rule in pairwise(told):
        if rule.status == Status.RULE and before.in_bad_stuff == rule.in_bad_stuff:
            is_tied = before.whole == rule.whole or before.is_question
            is_adrift = before.status == Status.UNREAD or before in found[-1:]
            found += [rule] if is_adrift and (is_tied or _GOES_ON.match(rule.meanings[0])) else []
    return found


def _is_story(sentence: Sentence, ruled: set[str]) -> bool:
    is_order = {"{qualifier}", "{command}", "{row}"} & sentence.chart[0].keys()
    if is_order or sentence.has("signed", "order"):
        return False
    moves = sentence.has("digits", "cue_lose", "cue_gain", "cue_take", "cue_give", "cue_none")
    # Bad Stuff tells a tale, in which "power" is a mere word. "Your power" is the game's.
    is_named = sentence.has("cue_your") or any(token.is_capital for token in sentence.tokens[1:])
    things = ["slot", "tag", "kind"] * (moves or is_named or not sentence.in_bad_stuff)
    nouns = {*sentence.found("trait", *things, *["deck", "noun"] * moves)} - {"monster", "player"}
    is_test = sentence.is_question and (nouns or sentence.has("asks"))
    is_fatal = sentence.has("fatal") and sentence.in_bad_stuff and "die" not in ruled
    return nouns <= ruled and not (is_test or is_fatal or (nouns and sentence.has("digits")))


def doubt(sentences: list[Sentence]) -> None:
    """Mark the rules that an unread sentence could qualify."""
    told = [each for each in sentences if each.status != Status.STORY or each.is_heading]
    opened = None  # the unread sentence that may have begun a test, an offer or a roll
    for before, sentence in zip([None, *told], told, strict=False):
        if sentence.is_heading or (before and before.in_bad_stuff != sentence.in_bad_stuff):
            opened = before = None
        if sentence.status == Status.RULE:
            stands_alone = not sentence.in_bad_stuff and _ALONE.match(sentence.meanings[0])
            sentence.is_doubtful = opened is not None and not stands_alone
        elif not sentence.is_heading:
            is_open = sentence.has("opens") or sentence.is_question or "{row}" in sentence.chart[0]
            opened = sentence if is_open else opened
            if before and before.status == Status.RULE and sentence.status == Status.UNREAD:
                before.is_doubtful |= before.whole == sentence.whole or sentence.has("refers")
                is_apart = sentence.has("adds") or _ALONE.match(before.meanings[0])
                shared = {*before.found("kind", "slot")} & {*sentence.found("kind", "slot")}
                is_exception = sentence.has("trait", "asks", "cue_not") or bool(shared and is_open)
                before.is_doubtful |= is_exception and not is_apart
