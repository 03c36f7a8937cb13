"""The text check: what a printed text says, against what its card does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from kickdoor.diagnostics import Report, Span
from kickdoor.model.cards import Card
from kickdoor.project import languages
from kickdoor.text.reading import usage
from kickdoor.text.reading.claims import FLAGS
from kickdoor.text.reading.compare import Finding, compare
from kickdoor.text.reading.expected import expected
from kickdoor.text.reading.lexicon import Lexicon, fold
from kickdoor.text.reading.reader import read
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import Wording, ability_names, manual_texts


@dataclass
class Proofreader:
    """The text check for one language."""

    wording: Wording

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.wording)

    @cached_property
    def _foreign(self) -> dict[str, tuple[str, str]]:
        return usage.foreign_terms(self.wording, languages.spoken(self.wording.language))

    @cached_property
    def _replaced(self) -> dict[str, str]:
        general, *region = map(languages.bundled_entries, languages.lineage(self.wording.language))
        return usage.replaced_forms(general, region[0]) if region else {}

    @property
    def can_read(self) -> bool:
        return "reading.lose" in self.wording.book.entries

    def findings(self, card: Card, text: str) -> list[Finding]:
        """The generated text is right, so what it would draw too is the reader's own fault.

        That excuses only a sentence which the two share, or an omission where they share all.
        """
        found = list(self.doubts(card, text))
        if not found:
            return []
        generated = generated_text(self.wording, card)
        misread = {each.message for each in self.doubts(card, generated)}

        def is_excused(finding: Finding) -> bool:
            if finding.code in ("text-omission", "text-unread"):
                return generated in text
            start, end = text.rfind(". ", 0, finding.start), text.find(".", finding.end)
            return text[start + 1 : end if end >= 0 else None].strip() in generated

        return [each for each in found if not (each.message in misread and is_excused(each))]

    def doubts(self, card: Card, text: str) -> Iterator[Finding]:
        # What is done by hand has no effects to compare with, and a name is no rule.
        rules, manual = text, manual_texts(card)
        named = ability_names(self.wording.book, card)
        names = [f"{self.wording.ability_name(card.key, id)}:" for id in named]
        for aside in (*(self.wording.manual(card, m) for m in manual), *names):
            rules = rules.replace(aside, ";".ljust(len(aside)))
        reading = read(self._lexicon, rules, card.role)
        # A card called "Change Sex" need not say so again.
        titled = read(self._lexicon, self.wording.card_name(card.key), card.role).claims
        reading.claims += [
            replace(c, firm=False, start=0, end=0)
            for c in titled
            if c.things[0] in FLAGS and c.firm
        ]
        for finding in compare(reading, expected(card, self.wording.library)):
            if finding.code != "text-promise" or not manual:
                yield finding
        yield from usage.check_terms(card, rules, self._foreign)
        yield from usage.check_region(reading, rules, self._replaced, self.wording.language)

    def report(
        self, report: Report, card: Card, text: str, span: Span, accepted: list[str], how: str
    ) -> set[str]:
        """Warn of each finding that is not accepted, and give the acceptances that were of use."""
        used = set()
        for finding in self.findings(card, text):
            passage = finding.passage or text[finding.start : finding.end]
            if matching := {each for each in accepted if fold(each) == fold(passage)}:
                used |= matching
                continue
            quoted = passage.replace("\\", "\\\\").replace('"', '\\"')
            help = f"mend the text or the effect; if both are right, add {how.format(quoted)}"
            report.warn(finding.code, _within(span, text, finding), finding.message, help)
        return used


def _within(span: Span, text: str, finding: Finding) -> Span:
    """The passage in the source, where escapes and line breaks have not moved it out of reach."""
    passage = text[finding.start : finding.end]
    at = -1
    for _ in range(text.count(passage, 0, finding.end) if passage else 0):
        at = span.text.find(passage, at + 1)
    return Span(span.source, span.start + at, span.start + at + len(passage)) if at >= 0 else span
