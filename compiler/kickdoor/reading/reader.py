"""Reads a text: each sentence gets a status, and the rules among them become a checked card."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cached_property

from kickdoor.check import cards
from kickdoor.check.names import Names
from kickdoor.diagnostics import Report, Source
from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Sort
from kickdoor.reading import doubts, outline, placement
from kickdoor.reading.cutting import Cutter
from kickdoor.reading.discourse import Unclear, join
from kickdoor.reading.facts import Fact, facts
from kickdoor.reading.lexicon import Guess, Lexicon
from kickdoor.reading.matching import unmatched
from kickdoor.reading.outline import Line
from kickdoor.reading.placement import Paragraph
from kickdoor.reading.sentences import Sentence, Status
from kickdoor.reading.terms import Terms
from kickdoor.reading.tokens import STOP, split
from kickdoor.syntax.parser import Parser
from kickdoor.text.phrase import say
from kickdoor.text.wording import Wording, ability_names, manual_texts

_WAYS = re.compile(r"«([^«»]*)»")
# Each of these costs a check of the whole card, and time must stay linear in the text.
_MOST_TRIES = 20
_OF_A_PLAY = ("when", "target")


@dataclass(frozen=True)
class Draft:
    """One way to write what the sentences say."""

    lines: list[tuple[str, int]]  # of source, each with the number of its sentence
    card: Card
    facts: list[Fact]

    def sentence_of(self, fact: Fact) -> int:
        """The first line is the card's own, and a field is known only by that."""
        if fact.line > 1 and fact.aspects.verb != "when":
            return self.lines[fact.line - 2][1]
        start = f"{fact.aspects.verb}:"
        own = (n for text, n in self.lines if text.lstrip().startswith(start))
        return next(own, self.lines[0][1])


@dataclass
class Reader:
    wording: Wording
    lexicon: Lexicon
    names: Names
    parser: Parser

    def facts(self, card: Card, with_frame: bool = True) -> list[Fact]:
        edition = self.names.edition
        return facts(Terms(card, self.wording.nouns, edition.sexes), edition.numbers, with_frame)

    def read(self, card: Card, text: str, guess: Guess | None = None) -> "Reading":
        """Of the card's effects, only the wording of its `manual` rules and its headings count."""
        wording, name = self.wording, self.wording.card_name(card.key)
        manuals = (self.lexicon.tokens(wording.manual(card, each)) for each in manual_texts(card))
        words = [{token.text for token in run} for each in manuals for run in split(each, STOP)]
        names = [wording.ability_name(card.key, id) for id in ability_names(wording.book, card)]
        with_aside = (wording.text(say("text.ability", "instead", name=each)) for each in names)
        headings = [*(each.removesuffix(":").rstrip() for each in with_aside), *names]
        cutter = Cutter(self.lexicon, card, self.lexicon.tokens(name), words, guess)
        title = Sentence(cutter.name, -1, False, self.lexicon.marks(cutter.name), Status.STORY)
        sentences = cutter.cut(text, headings)
        for each in doubts.ambiguous(sentences):
            each.give_up()
        return Reading(self, card, name, title, text, sentences)


@dataclass
class Reading:
    reader: Reader
    card: Card
    name: str
    title: Sentence  # the name of a curse may be half its rule
    text: str
    sentences: list[Sentence]
    _attempts: int = 0
    _ways: list[int] = field(default_factory=list)  # how many each «a|b» of the source has

    @cached_property
    def draft(self) -> Draft:
        """Sentences whose meaning does not check, or that have two, are unread after this."""
        draft = self._settle()
        for sentence in self.sentences:
            if sentence.status == Status.RULE and len(sentence.meanings) > 1:
                self._disambiguate(sentence)
                draft = self._settle() if sentence.status != Status.RULE else draft
        doubts.judge(self.sentences)
        stranded = doubts.stranded(self.sentences)
        return self._give_up(stranded) if stranded else draft

    def certain(self, without: Container[int] = ()) -> Draft:
        """With `manual` for each unread sentence, and for each rule that one may qualify."""
        card = self.draft.card
        is_idle = all(f.is_implied or f.aspects.verb in _OF_A_PLAY for f in self.draft.facts)
        # A played card does something, be it only what its kind does.
        is_idle &= not (card.numbers.get("bonus") if card.role == Role.ONESHOT else card.shared)
        doubts.suspect(self.sentences, is_idle and card.role in placement.PLAYED)
        doubtful = [s for n, s in enumerate(self.sentences) if s.is_doubtful or n in without]
        while doubtful and self._give_up(doubtful):
            doubtful = [each for each in self.sentences if each.is_doubtful]
        return self._settle(manual=Status.UNREAD)

    def _give_up(self, some: list[Sentence]) -> Draft:
        for each in some:
            each.give_up()
        draft = self._settle()
        doubts.doubt(self.sentences)
        return draft

    def alternatives(self) -> list[tuple[int, int]]:
        return [(n, w) for n, ways in enumerate(self._ways) for w in range(1, ways)][:_MOST_TRIES]

    def _settle(self, manual: Status = Status.MANUAL) -> Draft:
        while not isinstance(found := self.attempt({}, manual), Draft):
            self._attempts += 1
            for number, each in enumerate(self.sentences):
                if each.status == Status.RULE and self._attempts > _MOST_TRIES:
                    each.give_up()
                elif number in found:
                    each.meanings = each.meanings[1:]
                    if not each.meanings:
                        each.give_up()
        return found

    def _disambiguate(self, sentence: Sentence) -> None:
        """Two readings that differ in meaning are no reading."""
        meanings, seen = sentence.meanings, []
        self._attempts += len(meanings)
        for meaning in meanings if self._attempts <= _MOST_TRIES else ():
            sentence.meanings = [meaning]
            if isinstance(found := self.attempt({}), Draft):
                seen.append(found.facts)
        sentence.meanings = meanings[:1]
        if not seen or any(any(unmatched(seen[0], each)) for each in seen[1:]):
            sentence.give_up()

    def attempt(self, choices: dict[int, int], manual: Status = Status.MANUAL) -> Draft | set[int]:
        """The checked card, or the sentences that are in the way. `choices` are of «a|b»."""
        try:
            lines = list(outline.written(self._members(choices, manual)))
        except Unclear as unclear:
            return set(unclear.args)
        reader, card, report = self.reader, self.card, Report()
        body = "".join(f"\n    {text}" for text, _ in lines)
        source = Source("", f'{card.kind} {card.id} "card"{":" * bool(lines)}{body}\n')
        (node,) = reader.parser.parse(source, report).declarations
        kind = reader.names.noun(Sort.KIND, card.kind)
        assert kind is not None
        read = cards.card(reader.names, report, node, kind, card.set, None)
        errors = (each.span.line for each in report.diagnostics if each.severity == "error")
        if wrong := {lines[min(line - 2, len(lines) - 1)][1] for line in errors if line > 1}:
            rules = {n for n, each in enumerate(self.sentences) if each.status == Status.RULE}
            return wrong & rules or rules
        printed = {name: n for name, n in card.numbers.items() if name != "kill_levels"}
        if card.role != Role.ONESHOT:
            read = replace(read, numbers={**printed, **read.numbers})
        said = reader.facts(read, with_frame=False)
        return Draft(lines, read, [fact for fact in said if _is_said(fact, lines)])

    def _members(self, choices: dict[int, int], manual: Status) -> list[Line]:
        paragraphs, bad_stuff, self._ways = [Paragraph(self.name)], list[Line](), []

        def choose(found: re.Match[str]) -> str:
            ways = found[1].split("|")
            self._ways.append(len(ways))
            return ways[choices.get(len(self._ways) - 1, 0)]

        for number, sentence in enumerate(self.sentences):
            said = self.text[sentence.start : sentence.end]
            if sentence.is_heading:
                paragraphs.append(Paragraph(said.rstrip(": -"), is_named=True))
            block = bad_stuff if sentence.in_bad_stuff else paragraphs[-1].lines
            if sentence.status == Status.RULE:
                meaning = sentence.meanings[0]
                while _WAYS.search(meaning):
                    meaning = _WAYS.sub(choose, meaning)
                lines = outline.parse(meaning, number, any("{extra}" in x for x in sentence.chart))
                placement.share_duration(lines)
                (join if sentence.in_bad_stuff else placement.add)(block, lines)
            elif sentence.status in (manual, Status.MANUAL):
                placement.add_manual(block, self.text, self.sentences, number)
        return placement.members(self.card.role, paragraphs, bad_stuff)


def _is_said(fact: Fact, lines: list[tuple[str, int]]) -> bool:
    """Of a card's frame and its time, the text says only what it has a line for."""
    field = {"strength": "bonus", "when": "when"}.get(fact.aspects.verb, fact.aspects.verb)
    is_default = fact.is_implied and fact.aspects.verb in ("strength", "hands", *_OF_A_PLAY)
    is_default &= not (fact.is_modifier and fact.ability)
    has_line = any(text.lstrip().startswith(f"{field}:") for text, _ in lines)
    return bool(fact.line) and (has_line or not is_default)
