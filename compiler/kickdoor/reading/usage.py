"""Words that are right elsewhere but not here: another edition's terms, another region's forms."""

import re
from collections.abc import Iterator, Mapping, Sequence

from kickdoor.model import effects as e
from kickdoor.model.cards import Card, Moment
from kickdoor.model.walk import find
from kickdoor.reading.findings import Finding
from kickdoor.reading.lexicon import NOUN_TABLES, Foreign, forms
from kickdoor.reading.reader import Reading
from kickdoor.text.phrasebook import Entry, variants_of, words_of
from kickdoor.text.spelling import fold
from kickdoor.text.wording import Wording

_WORD = re.compile(r"[^\W\d_]+")


def foreign_terms(wording: Wording, general: Mapping[str, Entry]) -> list[Foreign]:
    """`general` is the phrasebook with no edition applied."""
    entries, found = wording.book.entries, {}
    nouns = {key for key in entries if key.partition(".")[0] in NOUN_TABLES}
    in_use = {word for key in nouns if wording.is_in_use(key) for word, _ in forms(entries[key])}
    for key, entry in general.items():
        plain = re.sub(r"^edition\.[^.]+\.", "", key)
        if plain in nouns and wording.is_in_use(plain) and (ours := list(forms(entries[plain]))):
            table, _, id = plain.partition(".")
            for word in {word for word, _ in forms(entry)} - in_use:
                found[word] = Foreign(word, table, id, ours[-1][0])
    return sorted(found.values())


def check_terms(card: Card, text: str, foreign: Sequence[Foreign]) -> Iterator[Finding]:
    """Only where the card has to do with the thing, so that a joke may still be about a trap."""
    own, lower = {card.kind, card.role}, text.lower()
    used = [each for each in foreign if each.word.rstrip("*").lower() in lower]
    if not used:
        return
    concerns = {term.id for term in find(e.Term, card.only, card.abilities)} | own
    concerns |= {moment.event for moment in find(Moment, card.abilities)}
    for word, _, id, ours in used:
        flags = re.IGNORECASE if id not in own else re.NOFLAG
        if id in concerns and (
            found := re.search(rf"\b{re.escape(word.rstrip('*'))}\b", text, flags)
        ):
            message = f"the text says {found[0]}, which is another edition's term"
            yield Finding("text-term", f"{message}; this one says {ours}", *found.span())


def replaced_forms(general: Mapping[str, Entry], regional: Mapping[str, Entry]) -> dict[str, str]:
    """The words that a regional phrasebook replaces, such as `pierdes` by `perdés`."""
    replaced: dict[str, str] = {}
    for key, entry in regional.items():
        old, new = variants_of(general.get(key, "")), variants_of(entry)
        for name in () if re.match("reading|language", key) else old.keys() & new.keys():
            before, after = (_WORD.findall(words_of(each[name]).lower()) for each in (old, new))
            gone = (word for word in before if word not in after)
            pairs = zip(gone, (word for word in after if word not in before), strict=False)
            # "tantas" for "tantos" only follows its noun.
            replaced |= {a: b for a, b in pairs if re.sub(r"a(s?)$", r"o\1", a) != b}
    listed = regional.get("reading.replaces", {})
    return {**replaced, **listed} if isinstance(listed, Mapping) else replaced


def check_region(reading: Reading, replaced: Mapping[str, str], language: str) -> Iterator[Finding]:
    addressing = _WORD.findall(str(reading.reader.wording.book.entries.get("reading.addressing")))
    if reading.text.isascii():  # whoever types no accent at all may mean `bajás` by `bajas`
        replaced = {old: new for old, new in replaced.items() if fold(old) != fold(new)}
    for sentence in reading.sentences if replaced else ():
        words = list(_WORD.finditer(reading.text, sentence.start, sentence.end))
        for found in (each for each in words if each[0].lower() in replaced):
            word = found[0].lower()
            # An imperative can be a third person too, except where it opens a rule.
            before = reading.text[sentence.start : found.start()].rstrip()
            opens_rule = before[-1:] in ",;:" and (sentence.was_parsed or sentence.has("order"))
            if opens_rule or word.endswith("s") or len(word) < 3 or word in addressing:
                message = f"the text says {found[0]}; in {language} that is {replaced[word]}"
                yield Finding("text-region", message, *found.span())
