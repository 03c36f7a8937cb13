"""Checks what people wrote: printed text against effects, and a translation against its set."""

import re
from collections import Counter
from dataclasses import dataclass, field

from kickdoor.diagnostics import Report, listed
from kickdoor.model.cards import Card
from kickdoor.model.library import CardSet, Library
from kickdoor.project import languages
from kickdoor.project.pipeline import Checked, Origin
from kickdoor.project.proofreader import Proofreader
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


def proofread(checked: Checked, language: str | None = None) -> Proof:
    proof = Proof()
    wrong = {found.card for found in checked.errors}
    for cardset, library in zip(checked.given, checked.alone, strict=True):
        sound = [card for card in cardset.cards if card.id not in wrong]
        if checked.has_wording(cardset):
            _check_own_text(proof.report, checked, library, cardset, sound)
        if language:
            _check_translation(proof, checked, library, cardset, languages.tag_of(language), sound)
    return proof


def _field(origin: Origin, card: Card, name: str) -> t.Field | None:
    node = origin.declaration(card)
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
    reader = Proofreader(wording.for_set(cardset.id))
    for each in wanted:
        report.card = each.about.id if isinstance(each.about, Card) else None
        status = _audit(proof, catalog, each, command, tag == cardset.language)
        if ".manual." in each.context and status == "translated":
            _compare_figures(report, catalog, each)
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
        if key not in have and table not in ("grammar", "edition") and wording.is_in_use(key):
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
