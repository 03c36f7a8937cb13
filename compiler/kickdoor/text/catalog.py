"""PO catalogs: what a set asks a translator for, and how a catalog is read and kept up to date."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace

from kickdoor.diagnostics import Problem, Source, Span
from kickdoor.model.cards import Card, Noun, Use
from kickdoor.model.effects import Extreme, Sort
from kickdoor.model.library import CardSet
from kickdoor.text import po
from kickdoor.text.phrasebook import Phrasebook
from kickdoor.text.wording import ability_names, forms_needed, labels, manual_texts

_MECHANIC = "mechanic: "
# The fingerprint is a translator's comment, which `msgmerge` keeps with the translation. A note it
# would take from the template, and so pass an old translation off as one of the new effects.
_FINGERPRINT = re.compile(rf"{_MECHANIC}\w+")
_SEE_COMMENT = "Keep the comment `mechanic`: it tells when the card's effects have changed."
_ACCEPT = re.compile(r"^ *accept: *[\"“„]?(.*?)[\"”“]? *$", re.MULTILINE)
_UNWRITTEN = re.compile(r"\(none written for .*\)", re.DOTALL)
_ENCODING = {
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


@dataclass(frozen=True, eq=False)
class Message:
    """One thing that an author wrote, or one form of it, that needs a translator."""

    home: str  # the set, edition or module
    context: str
    source: str
    about: Card | Noun
    hint: str = ""
    mechanic: str | None = None  # of rules text, which a change of effects makes stale
    optional: bool = False

    def is_needed(self, is_own_language: bool) -> bool:
        """An author's own language asks only for a word's gender, which a card cannot give."""
        return not self.optional and (not is_own_language or self.context.endswith(".gender"))

    @property
    def is_unwritten(self) -> bool:
        return bool(_UNWRITTEN.fullmatch(self.source))

    @property
    def key(self) -> tuple[str, str]:
        return self.home, self.context.removeprefix(f"{self.home}/")


def fingerprint(card: Card) -> str:
    """Of what a card does."""
    return _digest((card.only, card.needs, card.abilities, card.numbers.get("bonus")))


def _digest(what: object) -> str:
    """Defaults are left out, so that a new field of the model changes no stored digest."""

    def outline(node: object) -> object:
        if isinstance(node, tuple):
            return [outline(each) for each in node]
        if not is_dataclass(node):
            return str(node)
        if isinstance(node, Extreme) and node.stat:  # as catalogs have always stored it
            return ["Extreme", node.stat, str(node.highest)]
        unseen = ("at", "name", "id") if isinstance(node, Use) else ("at",)
        parts = (
            (part, getattr(node, part.name)) for part in fields(node) if part.name not in unseen
        )
        return [type(node).__name__, *(outline(v) for part, v in parts if v != part.default)]

    return hashlib.sha256(repr(outline(what)).encode()).hexdigest()[:8]


def messages(cardset: CardSet, book: Phrasebook) -> Iterator[Message]:
    """`book` is that of the language wanted, which says what forms of a word it needs."""
    for card in (*cardset.cards, *cardset.rules):
        yield Message(card.set, f"{card.id}.name", card.name, card)
        if card.text:
            yield Message(card.set, f"{card.id}.text", card.text, card, mechanic=fingerprint(card))
        if card.flavour:
            yield Message(card.set, f"{card.id}.flavour", card.flavour, card)
        for id, name in ability_names(book, card).items():
            yield Message(card.set, f"{card.id}.ability.{id}", name, card)
        for number, text in enumerate(manual_texts(card), 1):
            yield Message(card.set, f"{card.id}.manual.{number}", text, card)
        for id in labels(book, *card.abilities):
            yield Message(card.set, f"{card.id}.label.{id}", id.replace("_", " "), card)
    for noun in cardset.nouns:
        if not book.names(f"{noun.sort}.{noun.id}"):
            yield from _forms(cardset.id, noun, book)
        if noun.reminder:
            given = tuple(grant.abilities for grant in cardset.grants if noun.id in grant.words)
            context, hint = f"tag.{noun.id}.reminder", "what its cards print in brackets"
            yield Message(cardset.id, context, noun.reminder, noun, hint, _digest(given))


def unwritten(cardset: CardSet) -> Iterator[Message]:
    """The texts and flavours that the author left out. A translator may write them, unasked."""
    for card in (*cardset.cards, *cardset.rules):
        blank = Message(card.set, "", f"(none written for {card.name})", card, optional=True)
        if not card.text:
            yield replace(blank, context=f"{card.id}.text", mechanic=fingerprint(card))
        if not card.flavour:
            yield replace(blank, context=f"{card.id}.flavour")


def guest_messages(sets: Iterable[CardSet], book: Phrasebook) -> Iterator[Message]:
    """Those of other sets, as a catalog has them whose cards name theirs: `classic/elf.name`."""
    found = (message for cardset in sets for message in messages(cardset, book))
    return (replace(each, context=f"{each.home}/{each.context}") for each in found)


def _forms(home: str, noun: Noun, book: Phrasebook) -> Iterator[Message]:
    required = ("name",) if noun.sort == Sort.TAG else ("name", "plural", "gender")
    for form, hint in forms_needed(book, noun).items():
        source = (noun.plural or noun.name) if "plural" in form else noun.name
        context = f"{noun.sort}.{noun.id}.{form}"
        yield Message(home, context, source, noun, hint, optional=form not in required)


class Catalog:
    def __init__(self, source: Source | None = None, entries: list[po.Entry] | None = None) -> None:
        self._source = source or Source("", "")
        entries = entries or po.parse(self._source)
        self._header = next((entry for entry in entries if entry.is_header), po.Entry())
        self._entries = [entry for entry in entries if entry is not self._header]
        self._live: dict[str, po.Entry] = {}
        for entry in self._entries:
            if entry.obsolete or not entry.context:
                continue
            if entry.context in self._live:
                first = self.span(entry.context).line
                message = f"`{entry.context}` has two entries"
                help = f"keep either this one or the one at line {first}"
                raise Problem("catalog-broken", self._span_of(entry), message, help)
            self._live[entry.context] = entry

    @property
    def metadata(self) -> dict[str, str]:
        lines = (line.partition(":") for line in self._header.translation.split("\n"))
        return {name: value.strip() for name, _, value in lines if name}

    def status(self, message: Message) -> str:
        """`missing`, `translated`, or why it is stale: `fuzzy`, `source` or `mechanic`."""
        entry = self._live.get(message.context)
        if entry is None or not entry.translation.strip():
            return "missing"
        return "fuzzy" if "fuzzy" in entry.flags else _change(entry, message) or "translated"

    def translation(self, message: Message) -> str:
        return self._live[message.context].translation

    def translated(self, wanted: Iterable[Message]) -> Iterator[tuple[Message, str]]:
        """Those with a translation that can be shown, each with it."""
        ready = (message for message in wanted if self.status(message) == "translated")
        return ((message, self.translation(message)) for message in ready)

    def additions(self, cardset: CardSet) -> list[Message]:
        """The `unwritten` messages that it has a wording for, if under an earlier id or name."""
        added = [e for e in self._entries if e.translation and _UNWRITTEN.fullmatch(e.source)]
        known = {(_part(e.context), name) for e in added for name in (e.context, e.source)}
        return [
            each
            for each in (unwritten(cardset) if known else ())
            if any((_part(each.context), name) in known for name in (each.context, each.source))
        ]

    def accepted(self, message: Message) -> list[str]:
        return _ACCEPT.findall("\n".join(self._live[message.context].comments))

    @property
    def contexts(self) -> set[str]:
        return set(self._live)

    def strays(self, wanted: list[Message]) -> list[str]:
        """The contexts of translations for which the set has no use."""
        contexts = {message.context for message in wanted}
        contexts.update(context for context in self._live if "/" in context)
        return [
            key for key, entry in self._live.items() if key not in contexts and entry.translation
        ]

    def span(self, context: str) -> Span:
        """The translation of an entry, or the start of the file if there is none."""
        return self._span_of(self._live.get(context, po.Entry()))

    def _span_of(self, entry: po.Entry) -> Span:
        return entry.span or Span(self._source, 0, 0)

    def updated(
        self, wanted: list[Message], defaults: Mapping[str, str], metadata: Mapping[str, str]
    ) -> "Catalog":
        """With exactly these messages in force, and none of a translator's work lost.

        Its header gets all of `metadata`, and those of the `defaults` that it lacks.
        """
        own = self._own_entries(wanted)
        taken = {id(entry) for entry in own.values()}
        worked_on = (entry for entry in self._entries if entry.translation or _own_comments(entry))
        spare = [entry for entry in worked_on if id(entry) not in taken]
        namesakes = {(_part(entry.context), entry.source): entry for entry in spare}
        entries = [self._updated_header({**defaults, **self.metadata, **metadata})]
        for message in wanted:
            entry = own.get(message.context)
            if entry is None:
                # The same words under another key: an id may have been renamed.
                namesake = namesakes.get((_part(message.context), message.source))
                entry = _fuzzy(namesake) if namesake else po.Entry()
            entries.append(_updated(entry, message))
        entries += [replace(entry, obsolete=True) for entry in spare]
        return Catalog(self._source, entries)

    def draft(self, message: Message) -> str:
        """Its translation, even a stale one."""
        return self._live.get(message.context, po.Entry()).translation

    def take(self, message: Message, translation: str, source: str, is_stale: bool) -> None:
        """Into an updated catalog. The translation that gives way becomes a comment."""
        entry = self._live[message.context]
        if is_stale and self.status(message) == "translated":
            _remember(entry, translation)
            return
        old, last = entry.translation, next(k for k in entry.strings if k.startswith("msgstr"))
        entry.strings = {**entry.strings, last: translation}
        _remember(entry, old)
        entry.flags = ["fuzzy"] * is_stale + [flag for flag in entry.flags if flag != "fuzzy"]
        entry.previous = po.string_lines("msgid", source) if source != message.source else []

    def set_aside(self, context: str, source: str, translation: str) -> None:
        """Keeps a translation for which the set has no use, as an obsolete entry."""
        for entry in self._entries:
            if (entry.context, entry.source) == (context, source):
                _remember(entry, translation)
                return
        strings = {"msgctxt": context, "msgid": source, "msgstr": translation}
        self._entries.append(po.Entry(strings, obsolete=True))

    def text(self, notes: Mapping[Message, list[str]]) -> str:
        """The file of an updated catalog, with notes for the translator on each message."""
        noted = {message.context: lines for message, lines in notes.items()}
        entries = (
            entry if entry.obsolete else replace(entry, notes=noted[entry.context] + entry.notes)
            for entry in self._entries
        )
        return po.dump([self._header, *entries])

    def _own_entries(self, wanted: list[Message]) -> dict[str, po.Entry]:
        """By context: the entry in force, or else an obsolete one, best one of the same source."""
        sources = {message.context: message.source for message in wanted}
        ranked = sorted(
            (entry for entry in self._entries if entry.context in sources),
            key=lambda entry: (not entry.obsolete, entry.source == sources[entry.context]),
        )
        own = {entry.context: entry for entry in ranked}
        # A `manual` rule is known by its number, which changes when another is put before it.
        rules = {
            _as_manual(entry.context, entry.source): entry for entry in reversed(self._entries)
        }
        moved = {
            context: entry
            for context, source in sources.items()
            if (key := _as_manual(context, source)) and (entry := rules.get(key))
        }
        return {key: e for key, e in own.items() if not any(e is m for m in moved.values())} | moved

    def _updated_header(self, metadata: Mapping[str, str]) -> po.Entry:
        lines = {**metadata, **_ENCODING}
        text = "".join(f"{name}: {value}\n" for name, value in lines.items())
        return replace(self._header, strings={"msgid": "", "msgstr": text})


def _remember(entry: po.Entry, translation: str) -> None:
    words = translation.split()
    comment = f"other translation: {' '.join(words)}"
    if words and words != entry.translation.split() and comment not in entry.comments:
        entry.comments = [comment, *entry.comments]


def _as_manual(context: str, source: str) -> tuple[str, str] | None:
    card, is_manual, _ = context.partition(".manual.")
    return (card, source) if is_manual else None


def _own_comments(entry: po.Entry) -> list[str]:
    return [line for line in entry.comments if not _FINGERPRINT.fullmatch(line.strip())]


def _part(context: str) -> str:
    """Which part of a card or word a context stands for, whatever the ids in it."""
    return "ability" if ".ability." in context else context.rpartition(".")[2]


def _change(entry: po.Entry, message: Message) -> str | None:
    """What has changed since the entry was last updated: the `source` or the `mechanic`."""
    if entry.source != message.source:
        return "source"
    lines = map(str.strip, (*entry.comments, *entry.notes))  # format 1 has it among the notes
    noted = next(filter(_FINGERPRINT.fullmatch, lines), None)
    if message.mechanic is None or noted == _MECHANIC + message.mechanic:
        return None
    # An entry that was typed by hand has none. One that has lost it may be stale.
    return "mechanic" if noted or entry.obsolete or _SEE_COMMENT in entry.notes else None


def _fuzzy(entry: po.Entry) -> po.Entry:
    is_due = entry.translation and "fuzzy" not in entry.flags
    return replace(entry, flags=["fuzzy", *entry.flags], previous=[]) if is_due else entry


def _updated(entry: po.Entry, message: Message) -> po.Entry:
    change = _change(entry, message)
    entry = _fuzzy(entry) if change else entry
    previous = entry.previous if "fuzzy" in entry.flags else []
    if change == "source" and entry.translation:
        previous = previous or po.string_lines("msgid", entry.source)
    # A message has no plural, but if the entry was given one, its forms stay.
    rest = {key: text for key, text in entry.strings.items() if key not in ("msgctxt", "msgid")}
    strings = {"msgctxt": message.context, "msgid": message.source, **(rest or {"msgstr": ""})}
    comments, notes = _own_comments(entry), []
    if message.mechanic:
        comments, notes = [*comments, _MECHANIC + message.mechanic], [_SEE_COMMENT]
    return replace(
        entry, strings=strings, comments=comments, notes=notes, previous=previous, obsolete=False
    )
