"""Checks what people wrote: printed text against effects, and a translation against its set."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from kickdoor.diagnostics import Report, Span, listed
from kickdoor.model.cards import Card, CardSet, Library
from kickdoor.project import languages
from kickdoor.project.pipeline import Checked, Origin
from kickdoor.syntax import tree as t
from kickdoor.text import phrase_files
from kickdoor.text.catalog import Catalog, Message, messages
from kickdoor.text.reading import usage
from kickdoor.text.reading.claims import FLAGS
from kickdoor.text.reading.compare import Finding, compare
from kickdoor.text.reading.expected import expected
from kickdoor.text.reading.lexicon import Lexicon, fold
from kickdoor.text.reading.reader import read
from kickdoor.text.wording import Wording, manual_texts

_STALE = {
    "fuzzy": "is marked as needing work",
    "source": "is of a wording that has since changed",
    "mechanic": "is from before the card's effects changed",
}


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

    def findings(self, card: Card, text: str) -> Iterator[Finding]:
        # What is done by hand has no effects to compare with, and a name is no rule.
        rules = text
        names = [
            self.wording.ability_name(card.key, a.id)
            for a in card.abilities
            if getattr(a, "id", "")
        ]
        for aside in (
            *(self.wording.manual(card, m) for m in manual_texts(card)),
            *(f"{n}:" for n in names),
        ):
            rules = rules.replace(aside, ";".ljust(len(aside)))
        reading = read(self._lexicon, rules, card.role)
        # A card called "Change Sex" need not say so again.
        titled = read(self._lexicon, self.wording.card_name(card.key), card.role).claims
        reading.claims += [
            replace(c, firm=False, start=0, end=0)
            for c in titled
            if c.things[0] in FLAGS and c.firm
        ]
        for finding in compare(reading, expected(card, self.wording.library.edition)):
            if finding.code != "text-promise" or not manual_texts(card):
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


@dataclass
class Proof:
    report: Report = field(default_factory=Report)
    totals: Counter[str] = field(default_factory=Counter)


def proofread(checked: Checked, language: str | None = None) -> Proof:
    proof = Proof()
    wrong = {found.card for found in checked.errors}
    for cardset, library in zip(checked.given, checked.alone, strict=True):
        sound = [card for card in cardset.cards if card.id not in wrong]
        origin = checked.origins[cardset]
        if origin.bundle.locale or any(card.text or card.accepted for card in sound):
            _check_own_text(proof.report, checked, library, cardset, sound)
        if language:
            _check_translation(proof, checked, library, cardset, languages.tag_of(language), sound)
    return proof


def _field(origin: Origin, card: Card, name: str) -> t.Field | None:
    node = origin.declarations.get(f"{card.kind} {card.id}")
    fields = (member for member in (node.members if node else ()) if isinstance(member, t.Field))
    return next((each for each in fields if each.name.text == name), None)


def _check_own_text(
    report: Report, checked: Checked, library: Library, cardset: CardSet, cards: list[Card]
) -> None:
    origin = checked.origins[cardset]
    wording = languages.wording(
        library, cardset.language, checked.origins, report, must_exist=False
    )
    reader = Proofreader(wording.for_set(cardset.id))
    for card in cards if reader.can_read else ():
        report.card, written, used = card.id, _field(origin, card, "text"), set[str]()
        if card.text is not None and written:
            how = '`accept: "{}"` to the card'
            used = reader.report(
                report, card, card.text, written.values[0].span, list(card.accepted), how
            )
        accepting = _field(origin, card, "accept")
        for value in accepting.values if accepting else ():
            if isinstance(value, t.Text) and value.value not in used:
                report.warn(
                    "text-accept", value.span, "there is no such finding to accept", "remove it"
                )
    report.card = None


def _check_translation(
    proof: Proof, checked: Checked, library: Library, cardset: CardSet, tag: str, cards: list[Card]
) -> None:
    report, origin = proof.report, checked.origins[cardset]
    wording = languages.wording(library, tag, checked.origins, report, must_exist=False)
    _check_phrases(report, checked, library, origin, tag)
    source = origin.bundle.locale.get(f"{tag}.po")
    wanted = list(messages(cardset, wording.for_set(cardset.id).book))
    command = f"`kickdoor translate SET --lang {tag}`"
    if source is None and tag != cardset.language:
        proof.totals["missing"] += sum(not message.optional for message in wanted)
        message = f"this set has no catalog for `{tag}`, so all its names are missing"
        report.warn("catalog-missing", origin.header, message, f"{command} creates one")
    catalog = report.attempt(Catalog, source) if source else None
    if catalog is None:
        return
    reader = Proofreader(wording.for_set(cardset.id))
    for each in wanted:
        report.card = each.about.id if isinstance(each.about, Card) else None
        status = _audit(proof, catalog, each, command, tag == cardset.language)
        if (
            each.mechanic
            and status in ("translated", "mechanic")
            and each.about in cards
            and reader.can_read
        ):
            assert isinstance(each.about, Card)
            how = "the comment `accept: {}` to this entry"
            text, span = catalog.translation(each), catalog.span(each.context)
            reader.report(report, each.about, text, span, catalog.accepted(each), how)
    report.card = None
    for context in catalog.strays(wanted) if not checked.errors else ():
        message = f"the set has no `{context}` any more"
        report.warn("catalog-stale", catalog.span(context), message, f"{command} sets it aside")


def _audit(proof: Proof, catalog: Catalog, each: Message, command: str, is_own: bool) -> str:
    status = catalog.status(each)
    if status == "missing" and (each.optional or is_own):
        return status
    proof.totals["stale" if status in _STALE else status] += 1
    if status == "missing":
        help = f"fill in its `msgstr`; if it has no entry yet, {command} adds one"
        message = f"the translation of `{each.context}` is missing"
        proof.report.warn("catalog-missing", catalog.span(each.context), message, help)
    elif status in _STALE:
        message = f"the translation of `{each.context}` is stale: it {_STALE[status]}"
        help = "review it, and take off the fuzzy mark"
        help = help if status == "fuzzy" else f"run {command}, then {help}"
        proof.report.warn("catalog-stale", catalog.span(each.context), message, help)
    return status


def _check_phrases(
    report: Report, checked: Checked, library: Library, origin: Origin, tag: str
) -> None:
    have = set(languages.spoken(tag))
    for cardset in library.sets:
        have |= set(languages.own_entries(checked.origins[cardset], tag, report))
    lacking: dict[str, list[str]] = {}
    for key in languages.bundled_entries(languages.FALLBACK):
        table, _, name = key.partition(".")
        if key not in have and table not in ("grammar", "edition"):
            lacking.setdefault(table, []).append(name)
    source = origin.bundle.locale.get(f"{tag}.toml")
    if lacking and not have and source is None:
        help = f"`kickdoor translate SET --lang {tag}` writes a phrasebook to fill in"
        report.warn("phrase-missing", origin.header, f"there are no phrases for `{tag}`", help)
        return
    for table, names in lacking.items():
        span = phrase_files.locate(source, f"{table}.") if source else origin.header
        message = f"the `{tag}` phrasebook lacks, under `[{table}]`: {', '.join(names)}"
        stand_in = (
            "the text check needs them" if table == "reading" else "English stands in for them"
        )
        report.warn(
            "phrase-missing", span, message, f"add {listed(names[:1])} and the rest; {stand_in}"
        )
