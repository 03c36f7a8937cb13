"""Checks what people wrote: printed text against effects, in the cards and in their catalogs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from kickdoor import collector
from kickdoor.check.look import lack_of_icon
from kickdoor.diagnostics import Diagnostic, Report, Span
from kickdoor.model.cards import Card
from kickdoor.model.library import CardSet, Library
from kickdoor.project import completeness, languages
from kickdoor.project.pipeline import Checked, Origin
from kickdoor.project.proofreader import CUED, Proofread, Proofreader
from kickdoor.project.readings import Readings
from kickdoor.project.verdicts import CheckedText, Written
from kickdoor.syntax import tree as t
from kickdoor.text import markup
from kickdoor.text.catalog import Catalog, Message, messages
from kickdoor.text.wording import Wording

_FIGURE = re.compile(r"\d+(?:[., ]\d{3})*")


@dataclass
class Proof:
    report: Report = field(default_factory=Report)
    totals: Counter[str] = field(default_factory=Counter)
    texts: list[CheckedText] = field(default_factory=list)
    unchecked: set[str] = field(default_factory=set)  # languages that have no reader
    originals: dict[str, Proofread] = field(default_factory=dict)  # by a card's key
    readings: Readings | None = None

    @property
    def notes(self) -> list[Diagnostic]:
        return [note for text in self.texts for note in text.notes]


@collector.paused()
def proofread(
    checked: Checked, language: str | None = None, readings: Readings | None = None
) -> Proof:
    proof = Proof(readings=readings)
    for cardset, library, sound in _sets(checked):
        _check_own_icons(proof.report, checked.origins[cardset], cardset, sound)
        if checked.has_wording(cardset):
            _check_own_text(proof, checked, library, cardset, sound)
        if language:
            _check_translation(proof, checked, library, cardset, languages.tag_of(language), sound)
    return proof


@collector.paused()
def compare_catalogs(checked: Checked, proof: Proof) -> None:
    """Adds what any catalog says wrongly, but not what it lacks: a translation may be under way."""
    for cardset, library, sound in _sets(checked):
        for tag in checked.origins[cardset].bundle.languages_with_rules:
            own = Proof(texts=proof.texts, unchecked=proof.unchecked)
            _check_translation(own, checked, library, cardset, tag, sound)
            proof.report.diagnostics += (
                replace(found, severity="warning")  # the set is sound in its own language
                for found in own.report.diagnostics
                if found.severity == "error" or found.code.startswith("text-")
            )


def _sets(checked: Checked) -> Iterator[tuple[CardSet, Library, list[Card]]]:
    """Each with its game, and those of its cards that have no error."""
    wrong = {found.card for found in checked.errors}
    for cardset, library in zip(checked.given, checked.alone, strict=True):
        yield cardset, library, [card for card in cardset.cards if card.id not in wrong]


def _field(origin: Origin, card: Card, name: str) -> t.Field | None:
    node = origin.declaration(card)
    return node.fields.get(name) if node else None


def _check_own_icons(report: Report, origin: Origin, cardset: CardSet, cards: list[Card]) -> None:
    for card in cards if cardset.look.has_markup else ():
        report.card = card.id
        for name, text in (("text", card.text), ("flavour", card.flavour)):
            if text and (place := _field(origin, card, name)):
                _check_icons(report, cardset, text, place.values[0].span)
    report.card = None


def _check_icons(report: Report, cardset: CardSet, text: str, span: Span) -> None:
    for name in dict.fromkeys(markup.unknown_icons(text, cardset.look)):
        report.warn("art-missing", span, *lack_of_icon(name))


def _proofreader(
    proof: Proof, checked: Checked, wording: Wording, cardset: CardSet, texts: str
) -> Callable[[Card, str], Proofread]:
    if CUED not in wording.for_set(cardset.id).book.entries:
        proof.unchecked.add(wording.language)
    fresh = Proofreader(wording.for_set(cardset.id), checked.origins[cardset].names)
    if proof.readings is None:
        return fresh.proofread
    return proof.readings.of((cardset.id, wording.language, texts), fresh, cardset, checked.origins)


def _check_own_text(
    proof: Proof, checked: Checked, library: Library, cardset: CardSet, cards: list[Card]
) -> None:
    report, origin = proof.report, checked.origins[cardset]
    wording = languages.wording(
        library, cardset.language, checked.origins, report, must_exist=False
    )
    read_text = _proofreader(proof, checked, wording, cardset, "own")
    for card in cards:
        report.card, place, written = card.id, _field(origin, card, "text"), None
        if card.text is not None and place:
            read, span = read_text(card, card.text), place.values[0].span
            written = Written(read, span, card.accepted, origin.declaration(card))
            proof.texts.append(written.report(report))
            proof.originals[card.key] = read
        accepting = _field(origin, card, "accept") if card.accepted else None
        for value in accepting.values if accepting else ():
            if isinstance(value, t.Text) and (not written or written.is_needless(value.value)):
                message = "there is no such finding to accept"
                report.warn("text-accept", value.span, message, "remove it")
    report.card = None


def _check_translation(
    proof: Proof, checked: Checked, library: Library, cardset: CardSet, tag: str, cards: list[Card]
) -> None:
    report, origin = proof.report, checked.origins[cardset]
    wording = languages.wording(library, tag, checked.origins, report, must_exist=False)
    # What a broken phrasebook lacks, or makes needless, would only bury its error.
    is_sound = not any(found.code == "phrase-broken" for found in report.diagnostics)
    if is_sound:
        bundled = languages.bundled_for((checked.origins[each] for each in library.sets), tag)
        languages.lint(origin, cardset.edition, tag, bundled, report)
    read_text = _proofreader(proof, checked, wording, cardset, "translated")
    source = origin.bundle.locale.get(f"{tag}.po")
    housed = checked.housed_with(cardset, library)
    wanted = [each for part in housed for each in messages(part, wording.for_set(part.id).book)]
    catalog = report.attempt(Catalog, source) if source else None
    wanted += [each for part in housed if catalog for each in catalog.additions(part)]
    audit = completeness.Audit(wording, cardset, proof.originals, report, proof.totals)
    if catalog is None:
        audit.without_catalog(wanted, None if source else origin.header)
        return
    is_foreign = tag.partition("-")[0] != cardset.language.partition("-")[0]
    sound = {card.key: card for card in cards}
    for each in wanted:
        report.card = each.about.id if isinstance(each.about, Card) else None
        status = audit.entry(catalog, each)
        if status == "translated" and is_foreign and _is_copied(each, catalog):
            message = f"the translation of `{each.context}` is a copy of its source"
            report.warn("catalog-missing", catalog.span(each.context), message, "translate it")
        if status == "translated" and each.context.endswith((".text", ".flavour")):
            _check_icons(report, cardset, catalog.translation(each), catalog.span(each.context))
        if ".manual." in each.context and status == "translated":
            _compare_figures(report, catalog, each)
        is_sound_card = isinstance(each.about, Card) and sound.get(each.about.key) == each.about
        if each.mechanic and status in ("translated", "mechanic") and is_sound_card:
            assert isinstance(each.about, Card)
            read = read_text(each.about, catalog.translation(each))
            written = Written(read, catalog.span(each.context), catalog.accepted(each))
            proof.texts.append(written.report(report))
    report.card = None
    if is_sound and not checked.errors:
        audit.strays(catalog, wanted)


def _compare_figures(report: Report, catalog: Catalog, rule: Message) -> None:
    """A `manual` rule has no effects to compare with, but it has its source."""
    ours, theirs = (
        {re.sub(r"\D", "", figure) for figure in _FIGURE.findall(text)}
        for text in (rule.source, catalog.translation(rule))
    )
    if ours - theirs and theirs - ours:
        message = f"the text says {min(theirs - ours)}; its source says {min(ours - theirs)}"
        report.warn("text-mismatch", catalog.span(rule.context), message, "mend the number")


def _is_copied(message: Message, catalog: Catalog) -> bool:
    """A name or a motto may well stay as it is, but a rule cannot."""
    is_rule = message.mechanic or ".manual." in message.context
    is_same = message.source.split() == catalog.translation(message).split()
    return bool(is_rule and is_same and re.search(r"[^\W\d]{2} +[^\W\d]{2}", message.source))
