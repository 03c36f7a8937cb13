"""The text check: what a printed text says, against what its card does."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from kickdoor.check.names import Names
from kickdoor.model.cards import Card
from kickdoor.project import languages, pipeline, wordings
from kickdoor.reading import usage
from kickdoor.reading.compare import Comparison, Difference, compare
from kickdoor.reading.evidence import Cues
from kickdoor.reading.findings import Finding, finding
from kickdoor.reading.lexicon import Foreign, Lexicon
from kickdoor.reading.reader import Reader, Reading
from kickdoor.reading.sentences import Sentence, Status
from kickdoor.reading.tokens import Token
from kickdoor.text import markup
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import Wording

SomeLexicon = TypeVar("SomeLexicon", bound=Lexicon)
CUED = "reading.lose"  # a language that has this list has cues
_CONTEXT = 10  # characters


@dataclass(frozen=True)
class Proofread:
    reading: Reading
    findings: list[Finding]
    unread: list[Sentence]
    is_whole: bool  # every sentence was read, and nothing rests on cues
    source: list[str]  # what the text says, if it was read whole and the card differs

    @cached_property
    def stumbling_blocks(self) -> list[Token]:
        """One for each unread sentence."""
        return [each.stumbling_block() for each in self.unread]

    @cached_property
    def certain(self) -> list[str]:
        """What the text surely says, with the rest as `manual`."""
        return [line for line, _ in self.reading.certain().lines]


@dataclass
class Proofreader:
    """The text check for one set in one language."""

    wording: Wording
    names: Names
    learnt: Lexicon | None = None  # of this wording, if there is one at hand

    @cached_property
    def reader(self) -> Reader:
        lexicon = self.learnt or self.lexicon(Lexicon)
        return Reader(self.wording, lexicon, self.names, pipeline.parser())

    def lexicon(self, kind: type[SomeLexicon]) -> SomeLexicon:
        language = wordings.language(self.wording.language, wordings.own(self.wording))
        return kind(self.wording, language, self._foreign)

    @cached_property
    def cues(self) -> Cues:
        return Cues(wordings.tables_of("cues"), self.wording.library)

    @cached_property
    def _foreign(self) -> list[Foreign]:
        return usage.foreign_terms(self.wording, languages.spoken(self.wording.language))

    @cached_property
    def _replaced(self) -> dict[str, str]:
        general, *region = map(languages.bundled_entries, languages.lineage(self.wording.language))
        return usage.replaced_forms(general, region[0]) if region else {}

    def compare(self, card: Card, text: str) -> tuple[Reading, Comparison]:
        reading = self.reader.read(card, text)
        return reading, compare(reading, self.reader.facts(card), self.cues, wordings.slips())

    def proofread(self, card: Card, text: str) -> Proofread:
        text = markup.plain(text, self.wording.library.look_of(card))
        if CUED not in self.wording.book.entries:  # without cues, all would be missing
            reading = self.reader.read(card, text)
            unread = [each for each in reading.sentences if each.status != Status.MANUAL]
            return Proofread(reading, [], unread, False, [])
        reading, comparison = self.compare(card, text)
        differences = self._without_our_own(card, text, comparison.differences)
        found = [finding(self.wording, card, text, each) for each in differences]
        found += usage.check_terms(card, text, self._foreign)
        found += self._regional(reading)
        doubted = comparison.doubted - {each.sentence for each in differences if not each.words}
        unread = [each for each in reading.sentences if each in doubted]
        is_read = all(each.status != Status.UNREAD for each in reading.sentences)
        source = [line for line, _ in comparison.draft.lines if differences and is_read]
        is_whole = not (doubted or comparison.differences)
        return Proofread(reading, list(dict.fromkeys(found)), unread, is_whole, source)

    def _regional(self, reading: Reading) -> list[Finding]:
        """A form that the generated text has too, before the same words, is a third person."""
        found = list(usage.check_region(reading, self._replaced, self.wording.language))
        ours = generated_text(self.wording, reading.card) if found else ""
        return [f for f in found if reading.text[f.start : f.end + _CONTEXT] not in ours]

    def _without_our_own(self, card: Card, text: str, found: list[Difference]) -> list[Difference]:
        """The generated text is right, so what it would be blamed for too is the reader's fault."""
        if not found:
            return found
        right = generated_text(self.wording, card)
        ours = self.compare(card, right)[1].differences
        lacking = {word for each in ours for word in each.words}
        misread = {(each.passage(right), each.fact) for each in ours}
        found = [each for each in found if (each.passage(text), each.fact) not in misread]
        return [each for each in found if not (each.words and each.words <= lacking)]
