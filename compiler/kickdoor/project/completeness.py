"""What a translation still lacks, and whether a player would miss it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from kickdoor.diagnostics import Report, Span
from kickdoor.model.cards import Card
from kickdoor.model.library import CardSet
from kickdoor.project.proofreader import Proofread
from kickdoor.reading.sentences import Status
from kickdoor.syntax.builder import quoted
from kickdoor.text.catalog import Catalog, Message, unwritten
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import Wording

Originals = Mapping[str, Proofread]  # the author's own texts, by a card's key

_STALE = {
    "fuzzy": "is marked as needing work",
    "source": "is of a wording that has since changed",
    "mechanic": "is from before the card's effects changed",
}


def _dropped(read: Proofread) -> list[str]:
    """The sentences of an author's text for which generated text has nothing, such as jokes."""
    reading = read.reading
    passages = [
        reading.text[each.start : each.end]
        for each in reading.sentences
        if each in read.unread or (each.status == Status.STORY and not each.is_heading)
    ]
    generated = generated_text(reading.reader.wording, reading.card) if passages else ""
    return [each for each in passages if each not in generated]


def lost_without(message: Message, originals: Originals) -> list[str] | None:
    """What a card loses if generated text stands in. None where nothing can stand in."""
    if isinstance(message.about, Card) and message.mechanic:
        read = originals.get(message.about.key)
        return _dropped(read) if read else []
    return None


@dataclass
class Audit:
    """Of one set in the language of `wording`. Among the totals, `generated` is harmless."""

    wording: Wording
    cardset: CardSet
    originals: Originals
    report: Report
    totals: Counter[str]

    @property
    def _command(self) -> str:
        return f"`kickdoor translate SET --lang {self.wording.language}`"

    @property
    def _is_own(self) -> bool:
        return self.wording.language == self.cardset.language

    def without_catalog(self, wanted: list[Message], header: Span | None) -> None:
        """`header` is None if there is one, whose error says enough."""
        states = [self._lack(each) for each in wanted if not (each.optional or self._is_own)]
        self.totals.update(states)
        if header and "missing" in states:
            message = f"this set has no catalog for `{self.wording.language}`"
            self.report.warn("catalog-missing", header, message, f"{self._command} creates one")

    def entry(self, catalog: Catalog, each: Message) -> str:
        """Gives its status in the catalog."""
        status, span = catalog.status(each), catalog.span(each.context)
        if status in _STALE:
            self.totals["stale"] += 1
            message = f"the translation of `{each.context}` is stale: it {_STALE[status]}"
            help = "review it, and take off the fuzzy mark"
            help = help if status == "fuzzy" else f"run {self._command}, then {help}"
            self.report.warn("catalog-stale", span, message, help)
        elif status == "translated":
            self.totals[status] += 1
        elif each.is_needed(self._is_own):
            self.totals[lack := self._lack(each)] += 1
            if lack == "missing":
                message = f"the translation of `{each.context}` is missing"
                if lost := lost_without(each, self.originals):
                    message += f", so the card loses {quoted(' '.join(lost))}"
                help = f"fill in its `msgstr`; if it has no entry yet, {self._command} adds one"
                self.report.warn("catalog-missing", span, message, help)
        return status

    def _lack(self, each: Message) -> str:
        if each.key in self.wording.translations:  # a region has it from its language
            return "translated"
        return "generated" if lost_without(each, self.originals) == [] else "missing"

    def strays(self, catalog: Catalog, wanted: list[Message]) -> None:
        contexts = catalog.strays(wanted)
        blanks = {m.context: m.source for m in unwritten(self.cardset)} if contexts else {}
        for context in contexts:
            message, help = f"the set has no `{context}` any more", f"{self._command} sets it aside"
            if context in blanks:
                help += f"; to print it all the same, write `msgid {quoted(blanks[context])}`"
            self.report.warn("catalog-stale", catalog.span(context), message, help)
