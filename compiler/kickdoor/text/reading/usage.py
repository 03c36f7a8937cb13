"""Words that are right elsewhere but not here: another edition's terms, another region's forms."""

import re
from collections.abc import Iterator, Mapping

from kickdoor.model import effects as e
from kickdoor.model.cards import Card, Moment
from kickdoor.model.walk import find
from kickdoor.text.phrasebook import Entry, words_of
from kickdoor.text.reading.compare import Finding
from kickdoor.text.reading.lexicon import WORD_TABLES, forms
from kickdoor.text.reading.reader import Reading
from kickdoor.text.wording import Wording

_WORD = re.compile(r"[^\W\d_]+")


def foreign_terms(wording: Wording, general: Mapping[str, Entry]) -> dict[str, tuple[str, str]]:
    """Other editions' words, each with its id and this edition's word. `general` has no edition."""
    entries, found = wording.book.entries, {}
    for key, entry in (*entries.items(), *general.items()):
        plain = re.sub(r"^edition\.[^.]+\.", "", key)
        if plain.partition(".")[0] in WORD_TABLES and plain in entries and entry != entries[plain]:
            ours = [word for word, _ in forms(entries[plain])]
            for word, _ in forms(entry):
                if ours and word not in ours:
                    found[word] = (plain.partition(".")[2], ours[-1])
    return found


def check_terms(card: Card, text: str, foreign: Mapping[str, tuple[str, str]]) -> Iterator[Finding]:
    """Only where the card has to do with the thing, so that a joke may still be about a trap."""
    own = {card.kind, card.role}
    concerns = {term.id for term in find(e.Term, card.only, card.abilities)} | own
    concerns |= {moment.event for moment in find(Moment, card.abilities)}
    for word, (id, ours) in foreign.items():
        flags = re.IGNORECASE if id not in own else re.NOFLAG
        found = re.search(rf"\b{re.escape(word.rstrip('*'))}\b", text, flags)
        if found and id in concerns:
            message = (
                f"the text says {found[0]}, which is another edition's term; this one says {ours}"
            )
            yield Finding("text-term", message, *found.span())


def replaced_forms(general: Mapping[str, Entry], regional: Mapping[str, Entry]) -> dict[str, str]:
    """The words that a regional phrasebook replaces, such as `pierdes` by `perdés`."""
    replaced: dict[str, str] = {}
    for key, entry in regional.items():
        old, new = (
            x if isinstance(x, Mapping) else {"other": x} for x in (general.get(key, ""), entry)
        )
        for name in (
            old.keys() & new.keys() if not key.startswith(("reading.", "language.")) else ()
        ):
            before, after = (_WORD.findall(words_of(each[name]).lower()) for each in (old, new))
            gone, come = (
                [w for w in a if w not in b] for a, b in ((before, after), (after, before))
            )
            replaced |= dict(zip(gone, come, strict=False))
    listed = regional.get("reading.replaces", {})
    return {**replaced, **listed} if isinstance(listed, Mapping) else replaced


def check_region(
    reading: Reading, text: str, replaced: Mapping[str, str], language: str
) -> Iterator[Finding]:
    for sentence in reading.sentences:
        for clause in sentence.clauses:
            for token in clause.tokens:
                for found in _WORD.finditer(text, token.start, token.end):
                    word = found[0].lower()
                    # An imperative can be a third person too, except where it opens a rule.
                    opens_rule = found.start() == clause.tokens[0].start and (
                        any(claim.firm for claim in clause.claims)
                        or "roll" in token
                        or clause.has("roll")
                    )
                    if word in replaced and (
                        "addressing" in token or word.endswith("s") or len(word) < 3 or opens_rule
                    ):
                        message = (
                            f"the text says {found[0]}; in {language} that is {replaced[word]}"
                        )
                        yield Finding("text-region", message, *found.span())
