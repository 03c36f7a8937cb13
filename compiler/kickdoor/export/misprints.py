"""What the checks know to be wrong with the words that an export shows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kickdoor.diagnostics import Span
from kickdoor.export import coverage
from kickdoor.project.build import Build

_OF_TRANSLATIONS = ("catalog-", "phrase-")
_CONTRADICTIONS = ("text-mismatch", "text-omission", "text-promise")
_OF_TEXTS = (*_CONTRADICTIONS, "text-term", "text-region")


class Misprint(NamedTuple):
    key: str | None  # of its card, if it is known to be on one
    message: str
    is_shared: bool = False  # one change mends it on every card that has it


def misprints(built: Build, language: str | None, keys: Sequence[str]) -> Iterator[Misprint]:
    """Of the cards with those keys, in the language asked for, or else in their own."""
    checked, wording, wanted = built.checked, built.wording(language), set(keys)
    tag = wording.language
    is_translated = bool(language) or any(each.language != tag for each in checked.given)
    if not (is_translated or any(map(checked.has_wording, checked.given))):
        return
    from kickdoor.project import proofing  # the reader is slow to import

    proof = proofing.proofread(checked, tag)
    audited = coverage.audit(checked, tag, proof.report) if is_translated else []
    unfinished, general = {card.key for card in audited}, []
    bundles = {each.id: checked.origins[each].bundle for each in checked.given}
    own = {source.path: id for id, bundle in bundles.items() for source in bundle.sources}
    homes = own | {s.path: id for id, bundle in bundles.items() for s in bundle.locale.values()}
    read = {(text.span.source.path, text.card) for text in proof.texts}

    def is_shown(span: Span, key: str) -> bool:
        """Generated text stands in for a stale translation, and for another language's text."""
        card = built.models[key]
        written = wording.written_text(card)
        if span.source.path in own:
            return written == card.text
        return written is not None or (span.source.path, card.id) not in read

    for found in (each for each in proof.report.in_order() if each.severity != "note"):
        key = f"{homes.get(found.span.source.path)}.{found.card}"
        if found.code in _OF_TEXTS and key in wanted and is_shown(found.span, key):
            whose = "its text" if found.span.source.path in own else f"its `{tag}` text"
            lead = f"{whose} contradicts it: " * (found.code in _CONTRADICTIONS)
            yield Misprint(key, lead + found.message)
        elif found.code.startswith(_OF_TRANSLATIONS) and is_translated:
            if key in built.models:
                unfinished.add(key)
            else:
                general.append(found)
    message = f"the translation is not complete; `check --lang {tag}` says what is left"
    yield from (Misprint(key, message, True) for key in keys if key in unfinished)
    for found in () if unfinished else general:  # which mostly say why a card is unfinished
        yield Misprint(None, f"{found.span.source.path}:{found.span.line}: {found.message}")
