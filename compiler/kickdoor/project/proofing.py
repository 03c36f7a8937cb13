"""Checks what people wrote: printed text against effects, and a translation against its set."""

import re
from collections import Counter
from dataclasses import dataclass, field

from kickdoor import collector
from kickdoor.diagnostics import Diagnostic, Report, listed
from kickdoor.model.cards import Card
from kickdoor.model.library import CardSet, Library
from kickdoor.project import languages
from kickdoor.project.pipeline import Checked, Origin
from kickdoor.project.proofreader import CUED, Proofreader
from kickdoor.project.verdicts import CheckedText, Written
from kickdoor.syntax import tree as t
from kickdoor.text import phrase_files
from kickdoor.text.catalog import Catalog, Message, messages
from kickdoor.text.wording import Wording

_FIGURE = re.compile(r"\d+(?:[., ]\d{3})*")
_STALE = {
    "fuzzy": "is marked as needing work",
    "source": "is of a wording that has since changed",
    "mechanic": "is from before the card's effects changed",
}


@dataclass
class Proof:
    report: Report = field(default_factory=Report)
    totals: Counter[str] = field(default_factory=Counter)
    texts: list[CheckedText] = field(default_factory=list)

    @property
    def notes(self) -> list[Diagnostic]:
        return [note for text in self.texts for note in text.notes]


@collector.paused()
def proofread(checked: Checked, language: str | None = None) -> Proof:
    proof = Proof()
    wrong = {found.card for found in checked.errors}
    for cardset, library in zip(checked.given, checked.alone, strict=True):
        sound = [card for card in cardset.cards if card.id not in wrong]
        if checked.has_wording(cardset):
            _check_own_text(proof, checked, library, cardset, sound)
        if language:
            _check_translation(proof, checked, library, cardset, languages.tag_of(language), sound)
    return proof


def _field(origin: Origin, card: Card, name: str) -> t.Field | None:
    node = origin.declaration(card)
    fields = (member for member in (node.members if node else ()) if isinstance(member, t.Field))
    return next((each for each in fields if each.name.text == name), None)


def _check_own_text(
    proof: Proof, checked: Checked, library: Library, cardset: CardSet, cards: list[Card]
) -> None:
    report, origin = proof.report, checked.origins[cardset]
    wording = languages.wording(
        library, cardset.language, checked.origins, report, must_exist=False
    )
    reader = Proofreader(wording.for_set(cardset.id), origin.names)
    for card in cards:
        report.card, place, written = card.id, _field(origin, card, "text"), None
        if card.text is not None and place:
            read, span = reader.proofread(card, card.text), place.values[0].span
            written = Written(read, span, card.accepted, origin.declaration(card))
            proof.texts.append(written.report(report))
        accepting = _field(origin, card, "accept")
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
        _check_phrases(report, checked, wording, origin)
    source = origin.bundle.locale.get(f"{tag}.po")
    housed = checked.housed_with(cardset, library)
    wanted = [each for part in housed for each in messages(part, wording.for_set(part.id).book)]
    command = f"`kickdoor translate SET --lang {tag}`"
    if source is None and tag != cardset.language:
        message = f"this set has no catalog for `{tag}`"
        report.warn("catalog-missing", origin.header, message, f"{command} creates one")
    catalog = report.attempt(Catalog, source) if source else None
    if catalog is None:
        needed = (each for each in wanted if not each.optional and tag != cardset.language)
        proof.totals.update(
            "translated" if each.key in wording.translations else "missing" for each in needed
        )
        return
    reader = Proofreader(wording.for_set(cardset.id), origin.names)
    for each in wanted:
        report.card = each.about.id if isinstance(each.about, Card) else None
        status = _audit(proof, catalog, each, command, tag == cardset.language)
        if ".manual." in each.context and status == "translated":
            _compare_figures(report, catalog, each)
        if each.mechanic and status in ("translated", "mechanic") and each.about in cards:
            assert isinstance(each.about, Card)
            read = reader.proofread(each.about, catalog.translation(each))
            written = Written(read, catalog.span(each.context), catalog.accepted(each))
            proof.texts.append(written.report(report))
    report.card = None
    for context in catalog.strays(wanted) if is_sound and not checked.errors else ():
        message = f"the set has no `{context}` any more"
        report.warn("catalog-stale", catalog.span(context), message, f"{command} sets it aside")


def _compare_figures(report: Report, catalog: Catalog, rule: Message) -> None:
    """A `manual` rule has no effects to compare with, but it has its source."""
    ours, theirs = (
        {re.sub(r"\D", "", figure) for figure in _FIGURE.findall(text)}
        for text in (rule.source, catalog.translation(rule))
    )
    if ours - theirs and theirs - ours:
        message = f"the text says {min(theirs - ours)}; its source says {min(ours - theirs)}"
        report.warn("text-mismatch", catalog.span(rule.context), message, "mend the number")


def _audit(proof: Proof, catalog: Catalog, each: Message, command: str, is_own: bool) -> str:
    status = catalog.status(each)
    if status == "missing" and not each.is_needed(is_own):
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


def _check_phrases(report: Report, checked: Checked, wording: Wording, origin: Origin) -> None:
    tag = wording.language
    have = set(languages.spoken(tag))
    for cardset in wording.library.sets:
        have |= set(languages.own_entries(checked.origins[cardset], tag, report))
    lacking: dict[str, list[str]] = {}
    for key in languages.bundled_entries(languages.FALLBACK):
        table, _, name = key.partition(".")
        # A list of cues that a language lacks costs a few findings, and never makes one.
        is_optional = table in ("grammar", "edition") or (table == "reading" and CUED in have)
        if key not in have and not is_optional and wording.is_in_use(key):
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
