"""A translator's spreadsheet: a row for each entry of the catalog and each phrase to translate."""

from collections.abc import Iterator
from pathlib import Path

from kickdoor.export import sheets
from kickdoor.export.sheets import STAMP, fingerprint
from kickdoor.model.effects import Sort
from kickdoor.text.originals import templates_by_name, words_in
from kickdoor.text.phrase_lints import is_template
from kickdoor.text.phrasebook import variants_of
from kickdoor.translating.phrases import NO_WORDS, Phrases, Question
from kickdoor.translating.round import Round

COLUMNS = ("key", "source", "context", "translation", STAMP)
PHRASE = "phrase"
_NOUNS = ("noun", "unit", Sort.KIND, Sort.TRAIT, Sort.SLOT, Sort.DECK, Sort.STAT)
_SPARE = "Optional: if blank, the card has the generated rules, which say the same."
_FEATURES = "Optional: its gender, such as m or f, and any other features."

Row = tuple[str, str, str, str, str | None]  # with the fingerprint of a card's effects last


def document(round: Round, phrases: Phrases, path: Path) -> tuple[bytes, int]:
    """With its number of rows."""
    rows: list[list[str | int]] = [[*COLUMNS]]
    for key, source, context, text, mechanic in (*_entries(round), *_phrases(phrases)):
        stamp = " ".join(filter(None, (round.language, fingerprint(text), mechanic)))
        rows.append([key, source, context, text, stamp])
    is_csv = path.suffix.lower() == ".csv"
    return sheets.as_csv(rows) if is_csv else sheets.as_xlsx(rows, "translation", "B2"), len(
        rows
    ) - 1


def _entries(round: Round) -> Iterator[Row]:
    twins = {first: rest for first, *rest in round.twins()}
    spared = {each for rest in twins.values() for each in rest}
    for message, notes in round.notes().items():
        text, lost = round.catalog.draft(message), round.lost_without(message)
        if message in twins:
            notes = [f"Also for: {', '.join(each.context for each in twins[message])}", *notes]
        if text.strip() and round.catalog.status(message) != "translated":
            text, notes = "", [f"To review. It was: {text}", *notes]
        elif not text.strip() and lost is not None:
            notes = [f"If blank, the card loses: {' '.join(lost)}" if lost else _SPARE, *notes]
        if message not in spared:
            yield message.context, message.source, "\n".join(notes), text, message.mechanic


def _key(key: str, variant: str) -> str:
    return f"{PHRASE}:{key}:{variant}".removesuffix(":other")


def _phrases(phrases: Phrases) -> Iterator[Row]:
    for question in phrases.questions:
        yield from _variants(question)
    asked = {question.key for question in phrases.questions}
    for key, entry in phrases.own.items():
        if key not in asked and (is_template(key) or key.startswith(("language.", "forms."))):
            english = phrases.english(key)
            for name, text in variants_of(entry).items():
                if text.strip() and not (is_template(key) and text == english.get(name)):
                    yield _key(key, name), english.get(name, ""), "", text, None


def _variants(question: Question) -> Iterator[Row]:
    key, english, own = question.key, question.english, question.own
    changed = [name for name, text in templates_by_name(own).items() if text != english.get(name)]
    for name in dict.fromkeys((*question.examples, *changed)):
        source, text = english.get(name, ""), "" if name in question.left else own.get(name, "")
        if source or text or name in question.left:
            is_optional = name not in question.left and not text and not words_in(source)
            notes = NO_WORDS * is_optional, question.examples.get(name)
            yield _key(key, name), source, "\n".join(filter(None, notes)), text, None
    added = [
        word for word in own.get("is", "").split() if word not in english.get("is", "").split()
    ]
    if added or key.partition(".")[0] in _NOUNS:
        yield _key(key, "is"), english.get("other", ""), _FEATURES, " ".join(added), None
