"""Takes a spreadsheet's translations into the catalog and the phrasebook, and loses none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from kickdoor.diagnostics import did_you_mean
from kickdoor.export.sheets import fingerprint
from kickdoor.syntax.builder import quoted
from kickdoor.text import plurals
from kickdoor.text.catalog import Message
from kickdoor.text.phrase_lints import is_template
from kickdoor.text.phrasebook import variants_of
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import Wording
from kickdoor.translating.answers import Answer
from kickdoor.translating.phrases import Phrases
from kickdoor.translating.round import Round, begin
from kickdoor.translating.sheet import PHRASE

_PHRASE_KEY = re.compile(rf"{PHRASE} *: *((?:edition\.\w+\.)?\w+\.\w+) *(?::(.*))?", re.IGNORECASE)


@dataclass
class Merged:
    taken: int = 0
    remarks: list[str] = field(default_factory=list)

    def remark(self, answer: Answer, text: str) -> None:
        self.remarks.append(f"{answer.place}: {text}")


def _same(one: str, other: str) -> bool:
    return one.split() == other.split()


def merge(spec: str, language: str, answers: list[Answer]) -> tuple[Round, Merged]:
    """The phrases are written first, since they say what forms of a word the catalog has."""
    round, merged = begin(spec, language), Merged()
    phrases = Phrases(round, with_game=False)
    rest = _phrases(phrases, answers, merged)
    wording = round.wording()
    rest = [each for each in rest if not (each.is_proof and _stands_in(round, wording, each))]
    unasked = {each.key for each in rest} - {message.context for message in round.wanted}
    if merged.taken or unasked:
        phrases.write()
        round = begin(spec, language, unasked)
    _entries(round, rest, merged)
    return round, merged


def _phrases(phrases: Phrases, answers: list[Answer], merged: Merged) -> list[Answer]:
    """Gives the other answers. A phrase may include one from a later row, so it is tried twice."""
    found = [(each, _PHRASE_KEY.fullmatch(each.key)) for each in answers]
    rows = [(each, key[1], " ".join((key[2] or "other").split())) for each, key in found if key]
    for answer, key, variant in [row for row in rows if _phrase(phrases, *row, merged)]:
        if errors := _phrase(phrases, answer, key, variant, merged):
            merged.remark(answer, f"not taken: {errors[0]}")
    for answer, key, variant in rows:
        if is_template(key) and _hides_plural(variant, variants_of(phrases.own.get(key, {}))):
            advice = f"add the row `{PHRASE}:{key}:plural {variant}`"
            merged.remark(answer, f"`{variant}` is now taken for several too; {advice}")
    return [each for each, key in found if not key]


def _hides_plural(variant: str, entry: Mapping[str, str]) -> bool:
    """Of two variants that need one feature each, the first is taken."""
    names = list(entry)
    is_feature = variant.isalpha() and variant not in ("is", "singular", *plurals.CATEGORIES)
    is_first = "plural" in entry and variant in names[: names.index("plural")]
    return is_feature and is_first and not any({variant, "plural"} == {*n.split()} for n in names)


def _phrase(phrases: Phrases, answer: Answer, key: str, variant: str, merged: Merged) -> list[str]:
    english = phrases.english(key).get(variant, "")
    old = variants_of(phrases.own.get(key, {})).get(variant, "")
    text = "" if answer.translation == '""' else answer.translation
    if variant == "is":  # Kickdoor reads those that the English entry has
        text = " ".join(dict.fromkeys(f"{english} {text}".split()))
    if old and (answer.is_untouched or _same(old, text)):
        return []
    if errors := phrases.answer(key, variant, text):
        return errors
    merged.taken += 1
    if old and old != english and variant != "is" and answer.written != fingerprint(old):
        phrases.keep(key, old)
        merged.remark(answer, f"`{key}` had another translation, which is now a comment")
    if variant != "is" and english and answer.source and not _same(answer.source, english):
        merged.remark(answer, f'the English of `{key}` has since changed to "{english}"; review it')
    return []


def _entries(round: Round, answers: list[Answer], merged: Merged) -> None:
    wanted, twins = {message.context: message for message in round.wanted}, round.twins()
    for answer in answers:
        if message := wanted.get(answer.key):
            _entry(round, message, answer, merged)
        elif not answer.is_untouched:
            round.catalog.set_aside(answer.key or "?", answer.source or "?", answer.translation)
            help = did_you_mean(answer.key, wanted, "it is kept at the end of the catalog")
            merged.remark(answer, f"not taken: the set has no `{answer.key}`; {help}")
    for first, *rest in twins:  # the sheet has a row only for the first
        for _, text in round.catalog.translated([first]):
            for twin in (each for each in rest if round.catalog.status(each) == "missing"):
                round.catalog.take(twin, text, twin.source, is_stale=False)


def _stands_in(round: Round, wording: Wording, answer: Answer) -> bool:
    """Whether a proof's cell has only what the export put there."""
    id, _, part = answer.key.rpartition(".")
    card = wording.cards.get(f"{round.cardset.id}.{id}")
    if answer.written or not card:
        return answer.is_untouched or (not card and _same(answer.translation, answer.source or ""))
    if part == "text":  # without its stamp
        return _same(answer.translation, generated_text(wording, card))
    return _same(answer.translation, answer.source or getattr(card, part) or "")


def _entry(round: Round, message: Message, answer: Answer, merged: Merged) -> None:
    catalog, key = round.catalog, message.context
    old, is_done = catalog.draft(message), catalog.status(message) == "translated"
    is_reworded = bool(answer.source) and not _same(answer.source or "", message.source)
    if message.is_unwritten:
        if is_reworded and not message.mechanic:
            advice = f"give the card `flavour: {quoted(answer.source or '')}`"
            merged.remark(answer, f"only the translation of `{key}` is taken; for both, {advice}")
        is_reworded = False
    has_new_effects = bool(message.mechanic) and answer.mechanic not in (None, message.mechanic)
    is_stale = is_reworded or has_new_effects
    if is_stale and not (is_done and _same(old, answer.translation)):
        what = "source" if is_reworded else "card's effects"
        outcome = "the catalog's translation stays" if is_done else "it is marked for review"
        merged.remark(answer, f"the {what} of `{key}` changed after the sheet was made; {outcome}")
    # What nobody has touched in the sheet must not undo what was done to the catalog since.
    if (old and answer.is_untouched) or (is_done and _same(old, answer.translation)):
        return
    if is_done and not is_stale and answer.written not in (None, fingerprint(old)):
        merged.remark(answer, f"`{key}` had another translation, which is now a comment")
    source = answer.source if is_reworded and answer.source else message.source
    catalog.take(message, answer.translation, source, is_stale)
    merged.taken += not (is_stale and is_done)
