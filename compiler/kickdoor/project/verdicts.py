"""Reports the text check of one text: its warnings, what was not read, and a verdict."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from kickdoor.diagnostics import Diagnostic, Report, Span
from kickdoor.project.proofreader import Proofread
from kickdoor.reading.findings import Finding, quoted
from kickdoor.reading.sentences import Sentence, Status
from kickdoor.reading.tokens import Token
from kickdoor.syntax import builder, excerpts
from kickdoor.syntax import tree as t
from kickdoor.text.spelling import fold

Verdict = Literal["verified", "partly", "contradicted"]
_ABOUT_EFFECTS = ("text-mismatch", "text-omission", "text-promise")


@dataclass(frozen=True)
class CheckedText:
    card: str
    language: str
    verdict: Verdict
    unread: list[str]
    span: Span
    notes: list[Diagnostic]  # one for each unread sentence

    def as_json(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("card", "language", "verdict", "unread")}


def account(texts: Sequence[CheckedText]) -> str:
    count = Counter(text.verdict for text in texts)
    return (
        f"Texts: {count['verified']:,} verified, {count['partly']:,} only in part, "
        f"{count['contradicted']:,} contradicted."
    )


@dataclass(frozen=True)
class Written:
    """A text that a person wrote, in a card or in a catalog."""

    proofread: Proofread
    span: Span
    accepted: Sequence[str]
    node: t.Declaration | None = None  # the card, if the text is its own

    @property
    def _text(self) -> str:
        return self.proofread.reading.text

    def report(self, report: Report) -> CheckedText:
        reading, found = self.proofread.reading, self.proofread.findings
        language = reading.reader.wording.language
        if self.proofread.is_whole and not found:
            return CheckedText(reading.card.id, language, "verified", [], self.span, [])
        left = [f for f in found if not any(self._accepts(each, f) for each in self.accepted)]
        unread = [self._text[each.start : each.end] for each in self.proofread.unread]
        notes = list(map(self._note, self.proofread.unread, self.proofread.stumbling_blocks))
        verdict: Verdict = "contradicted" if left else "partly"
        if left == found and (offer := self._offer()):
            report.add(offer)
            left = [each for each in left if each.code not in _ABOUT_EFFECTS]
        for finding in left:
            report.add(self._warning(finding))
        return CheckedText(reading.card.id, language, verdict, unread, self.span, notes)

    def is_needless(self, acceptance: str) -> bool:
        """One for a sentence that was not read may be needed again, so it stays."""
        loose = (s for s in self.proofread.reading.sentences if s.status != Status.RULE)
        if any(_overlap(acceptance, self._text[each.start : each.end]) for each in loose):
            return False
        return not any(self._accepts(acceptance, each) for each in self.proofread.findings)

    def _accepts(self, acceptance: str, finding: Finding) -> bool:
        if not finding.left_out:
            return _overlap(acceptance, self._text[finding.start : finding.end])
        # Other words for what is left out will do, if they name the same things.
        said, wanted = set(_stems(acceptance)), set(_stems(finding.left_out))
        return not _overlap(acceptance, self._text) and 2 * len(said & wanted) >= len(said) > 0

    def _warning(self, finding: Finding) -> Diagnostic:
        passage = finding.left_out or self._text[finding.start : finding.end]
        span, source = self._place(finding.start, finding.end), self.proofread.source
        fix = None
        if self.node is None:
            help = f"mend the translation; if it is right, add the comment `accept: {passage}`"
        else:
            line = f"accept: {builder.quoted(passage)}"
            help = f"mend the text or the effect; if both are right, add `{line}` to the card"
            if finding.left_out:
                help += ". Without `text`, the wording is generated; a joke goes in `flavour`"
            if source and finding.code in _ABOUT_EFFECTS:
                help += "\n".join([". If the text is right, the effects are:", *source])
                fix = excerpts.with_effects(self.node, source)
        return Diagnostic("warning", finding.code, span, finding.message, help, fix=fix)

    def _offer(self) -> Diagnostic | None:
        """For someone who starts from words."""
        reading = self.proofread.reading
        has_promise = any(each.code == "text-promise" for each in self.proofread.findings)
        if self.node is None or reading.card.abilities or not has_promise:
            return None
        source, written = self.proofread.certain, excerpts.extent(self.node).text
        lacking = [x for x in source if not re.search(rf"(?m)^\s*{re.escape(x)}\s*$", written)]
        message = "the text has rules that the card does not have yet"
        help = "\n".join(["add these lines to the card:", *lacking])
        fix = excerpts.with_effects(self.node, source)
        return Diagnostic("warning", "text-promise", self.span, message, help, fix=fix)

    def _note(self, sentence: Sentence, word: Token) -> Diagnostic:
        message = f"not read, so not verified: {quoted(self._text[sentence.start : sentence.end])}"
        help = f"reading stopped at {quoted(self._text[word.start : word.end])}"
        span, card = self._place(sentence.start, sentence.end), self.proofread.reading.card
        return Diagnostic("note", "text-unread", span, message, help, card=card.id)

    def _place(self, start: int, end: int) -> Span:
        """A passage in the source, where escapes and line breaks have not moved it out of reach."""
        span, passage, at = self.span, self._text[start:end], -1
        for _ in range(self._text.count(passage, 0, end) if passage else 0):
            at = span.text.find(passage, at + 1)
        start = span.start + at
        return Span(span.source, start, start + len(passage)) if at >= 0 else span


def _stems(text: str) -> list[str]:
    return [word[:4] for word in re.findall(r"\w+", fold(text))]


def _overlap(one: str, other: str) -> bool:
    """Whether one passage has all the words of the other, in a row."""
    one, other = (" ".join(["", *re.findall(r"\w+", fold(each)), ""]) for each in (one, other))
    return bool(one.strip() and other.strip()) and (one in other or other in one)
