"""PO catalogs: what a set asks a translator for, and how a catalog is read and kept up to date."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass

import polib

from kickdoor.diagnostics import Problem, Source, Span
from kickdoor.model.cards import Card, CardSet, Noun, Use
from kickdoor.model.effects import Sort
from kickdoor.model.walk import find
from kickdoor.text.phrasebook import Phrasebook
from kickdoor.text.wording import forms_needed, manual_texts

_LINE = re.compile(
    r'\s*(?:#~\|?\s*)?(?:(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)\s*)?"(?:[^"\\]|\\.)*"\s*'
)
_MECHANIC = re.compile(r"^mechanic: (\w+)$", re.MULTILINE)
_ACCEPT = re.compile(r"^accept: *[\"“„]?(.*?)[\"”“]? *$", re.MULTILINE)
# polib ends a line wherever Python does, also at these; they cross it as lone surrogates.
_BREAKS = "\x1c\x1d\x1e\x85\u2028\u2029"
_HIDE = {ord(character): 0xD800 + n for n, character in enumerate(_BREAKS)}
_REVEAL = {hidden: code for code, hidden in _HIDE.items()}


@dataclass(frozen=True)
class Message:
    """One thing that an author wrote, or one form of it, that needs a translator."""

    context: str
    source: str
    about: Card | Noun
    hint: str = ""
    mechanic: str | None = None  # of a card's text, which a change of effects makes stale
    optional: bool = False


def fingerprint(card: Card) -> str:
    """Of what a card does. Defaults are left out, so that a new field of the model changes none."""

    def outline(node: object) -> object:
        if isinstance(node, tuple):
            return [outline(each) for each in node]
        if not is_dataclass(node):
            return str(node)
        unseen = ("at", "name", "id") if isinstance(node, Use) else ("at",)
        parts = (
            (part, getattr(node, part.name)) for part in fields(node) if part.name not in unseen
        )
        return [type(node).__name__, *(outline(v) for part, v in parts if v != part.default)]

    what = outline((card.only, card.needs, card.abilities, card.numbers.get("bonus")))
    return hashlib.sha256(repr(what).encode()).hexdigest()[:8]


def messages(cardset: CardSet, book: Phrasebook) -> Iterator[Message]:
    """`book` is that of the language wanted, which says what forms of a word it needs."""
    for card in (*cardset.cards, *cardset.rules):
        yield Message(f"{card.id}.name", card.name, card)
        if card.text:
            yield Message(f"{card.id}.text", card.text, card, mechanic=fingerprint(card))
        if card.flavour:
            yield Message(f"{card.id}.flavour", card.flavour, card)
        for use in find(Use, card.abilities):
            if use.id:
                yield Message(f"{card.id}.ability.{use.id}", use.name, card)
        for number, text in enumerate(manual_texts(card), 1):
            yield Message(f"{card.id}.manual.{number}", text, card)
    for noun in cardset.nouns:
        key = f"{noun.sort}.{noun.id}"
        for form, hint in {}.items() if key in book.entries else forms_needed(book, noun).items():
            source = (noun.plural or noun.name) if "plural" in form else noun.name
            optional = form not in ("name", "gender") and (form, noun.sort == Sort.TAG) != (
                "plural",
                False,
            )
            yield Message(f"{key}.{form}", source, noun, hint, optional=optional)


class Catalog:
    def __init__(self, source: Source | None = None) -> None:
        self._source = source
        self._file = _parsed(source) if source else polib.POFile()
        self._entries: dict[str, polib.POEntry] = {}
        for entry in self._file:
            if source and not entry.obsolete and entry.msgctxt in self._entries:
                message = f"`{entry.msgctxt}` has two entries"
                span = self.span(entry.msgctxt or "", last=True)
                raise Problem("catalog-broken", span, message, "keep one of them")
            if not entry.obsolete and entry.msgctxt:
                self._entries[entry.msgctxt] = entry

    def status(self, message: Message) -> str:
        """`missing`, `translated`, or why it is stale: `fuzzy`, `source` or `mechanic`."""
        entry = self._entries.get(message.context)
        if entry is None or not entry.msgstr.strip():
            return "missing"
        if entry.fuzzy or entry.msgid.translate(_REVEAL) != message.source:
            return "fuzzy" if entry.fuzzy else "source"
        noted = _MECHANIC.search(entry.comment)
        return "mechanic" if noted and noted[1] != message.mechanic else "translated"

    def translation(self, message: Message) -> str:
        return self._entries[message.context].msgstr.translate(_REVEAL)

    def accepted(self, message: Message) -> list[str]:
        return _ACCEPT.findall(self._entries[message.context].tcomment)

    def strays(self, wanted: list[Message]) -> list[str]:
        """The contexts of translations for which the set has no use."""
        contexts = {message.context for message in wanted}
        return [key for key, entry in self._entries.items() if key not in contexts and entry.msgstr]

    def span(self, context: str, last: bool = False) -> Span:
        """The translation of an entry, or the start of the file if there is none."""
        assert self._source is not None
        pattern = rf'^msgctxt "{re.escape(context)}"[\s\S]*?^msgstr (".*(?:\n".*)*)'
        found = list(re.finditer(pattern, self._source.text, re.MULTILINE))
        return Span(self._source, *(found[-last].span(1) if found else (0, 0)))

    def update(
        self, wanted: list[Message], comments: dict[str, str], title: str, language: str
    ) -> str:
        """The catalog with exactly these messages in force. No translation is ever dropped."""
        fresh, spare = polib.POFile(wrapwidth=79), list(self._file)
        fresh.header = self._file.header or f"{title.splitlines()[0]} in {language}."
        fresh.metadata = {
            "Project-Id-Version": title.splitlines()[0],
            "Language": language.replace("-", "_"),
            **self._file.metadata,
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
        }
        retired = {entry.msgctxt: entry for entry in spare if entry.obsolete}
        unused = [self._entries[context] for context in self.strays(wanted)]
        for message in wanted:
            old = self._entries.get(message.context) or retired.get(message.context)
            spare = [entry for entry in spare if entry is not old]
            fresh.append(entry := _updated(old, message, comments[message.context]))
            part = message.context.partition(".")[2]
            for renamed in unused if not entry.msgstr else ():
                if renamed.msgid == entry.msgid and str(renamed.msgctxt).partition(".")[2] == part:
                    entry.msgstr, entry.flags = renamed.msgstr, ["fuzzy"]
        for entry in spare:
            entry.obsolete = True
        fresh.extend(
            entry for entry in spare if entry.msgstr or entry.msgstr_plural or entry.tcomment
        )
        return str(fresh).translate(_REVEAL)


def _updated(old: polib.POEntry | None, message: Message, comment: str) -> polib.POEntry:
    source = message.source.translate(_HIDE)
    entry = old or polib.POEntry(msgctxt=message.context, msgid=source)
    noted = _MECHANIC.search(entry.comment)
    # polib keeps no comments on an obsolete entry, so a text that comes back may be out of date.
    is_changed = noted[1] != message.mechanic if noted else entry.obsolete and message.mechanic
    if entry.msgstr and (is_changed or entry.msgid != source) and not entry.fuzzy:
        entry.flags.append("fuzzy")
        entry.previous_msgid = entry.msgid if entry.msgid != source else None
    entry.msgid, entry.obsolete = source, False
    lines = [
        *comment.splitlines(),
        *([f"mechanic: {message.mechanic}"] if message.mechanic else []),
    ]
    entry.comment = "\n".join(lines)
    return entry


def _parsed(source: Source) -> polib.POFile:
    def broken(line: int, message: str, help: str) -> Problem:
        start = source.line_starts[min(max(line, 1), len(source.line_starts)) - 1]
        span = Span(source, start, start + len(source.line_text(Span(source, start, start).line)))
        return Problem("catalog-broken", span, message, help)

    # polib would drop a letter after a missing quote without a word, so each line is checked first.
    due, opened = None, 0
    for number, line in enumerate([*source.text.split("\n"), 'msgctxt ""'], 1):
        if not line.strip() or (line.lstrip()[0] == "#" and not re.match(r"\s*#~ *[m\"]", line)):
            continue
        found = _LINE.fullmatch(line)
        if found is None:
            help = (
                'a line is `msgstr "…"` with both its quotes; inside them, write `\\"` for a quote'
            )
            raise broken(number, "this line of the catalog is broken", help)
        keyword = "" if line.lstrip().startswith("#~|") else (found[1] or "")[:6]
        if keyword and due and keyword not in due:
            raise broken(
                opened, f"this entry has no `{due[0]}`", f'add a line `{due[0]} ""` under it'
            )
        if keyword:
            due, opened = {"msgctx": ("msgid",), "msgid": ("msgstr", "msgid_")}.get(keyword), number
    try:
        return polib.pofile(source.text.translate(_HIDE) + "\n", encoding="utf-8")
    except (OSError, ValueError, LookupError) as error:
        where = re.search(r"line (\d+)", str(error))
        help = "an entry is `msgctxt`, `msgid` and `msgstr`, in that order"
        raise broken(int(where[1]) if where else 1, "this line is out of place", help) from error
