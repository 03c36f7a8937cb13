"""Turns a spreadsheet's rows into the files of a set that checks."""

import re
import textwrap
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from kickdoor.check.cards import MAX_COPIES
from kickdoor.check.header import FIELDS, FORMAT
from kickdoor.diagnostics import Diagnostic, Source, did_you_mean
from kickdoor.errors import KickdoorError
from kickdoor.importing import exports, glossary, spreadsheets
from kickdoor.importing.drafter import Drafter
from kickdoor.importing.drafts import Draft
from kickdoor.importing.idioms import Understood
from kickdoor.importing.records import Headings, Record
from kickdoor.model.effects import Sort
from kickdoor.project import build, languages, pipeline
from kickdoor.project.proofreader import Proofreader
from kickdoor.project.shelf import Bundle
from kickdoor.project.starting import identifier, known_edition, quoted, set_id
from kickdoor.text.reading.lexicon import fold
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import Wording

_HEADER_FILE = "set.cards"


@dataclass
class Imported:
    """One set. A draft with no kind is kept as a comment."""

    id: str
    header: str
    drafts: list[Draft] = field(default_factory=list)
    merged: list[Draft] = field(default_factory=list)  # rows that became copies of an earlier one

    def files(self) -> dict[str, str]:
        return {name: "\n\n".join(texts.values()) + "\n" for name, texts in self._layout().items()}

    def _layout(self) -> dict[str, dict[int, str]]:
        """For each file, the text of each of its drafts, by number."""
        layout = {_HEADER_FILE: {-1: self.header} if self.header else {}}
        own = None  # the file of an edition or a module, which runs to the next header
        for n, draft in enumerate(self.drafts):
            if draft.kind in FIELDS:
                own = None if draft.kind == "set" else f"{draft.kind}_{draft.id}"
            name = identifier(own or draft.record.table.name, "cards")
            name = "cards" if name == "set" or (self.header == "" and not own) else name
            file = _HEADER_FILE if draft.kind == "set" else f"{name}.cards"
            layout.setdefault(file, {})[n] = draft.text() if draft.kind else _commented(draft)
        return layout

    def finder(self) -> Callable[[str, int], Draft | None]:
        """Gives the draft that stands at a line of a file, as the files are now."""
        layout = self._layout()
        numbers = {name: list(texts) for name, texts in layout.items()}
        starts = {
            name: list(accumulate((text.count("\n") + 2 for text in texts.values()), initial=1))
            for name, texts in layout.items()
        }

        def at(name: str, line: int) -> Draft | None:
            n = numbers[name][bisect_right(starts[name], line, hi=len(numbers[name])) - 1]
            return self.drafts[n] if n >= 0 else None

        return at

    def bundle(self) -> Bundle:
        return Bundle(self.id, tuple(Source(f"{self.id}/{n}", t) for n, t in self.files().items()))


@dataclass(frozen=True)
class Options:
    name: str
    edition: str
    language: str | None
    mapped: Mapping[str, str]  # what --map says
    kind: str | None


def imported(
    path: Path, options: Options, warn: Callable[[str], None]
) -> tuple[list[Imported], Headings]:
    """`warn` hears of whole sheets and columns. A draft holds the problems of its row."""
    columns = set(glossary.meanings("columns").values())
    mapped = {glossary.plain(word): meaning for word, meaning in options.mapped.items()}
    headings = Headings({word: each for word, each in mapped.items() if each in columns})
    tables = spreadsheets.read(path, headings.count)
    records = [record for table in tables for record in headings.records(table)]
    has_sets = "source" in headings.seen.values() and any(r.text("kind") == "set" for r in records)
    exported = exports.by_set(records) if has_sets else []
    for table in tables:
        for warning in dict.fromkeys(table.warnings):
            warn(f"{table.place}: {warning}")
    for heading, meaning in headings.guessed.items():
        advice = f'if that is wrong, give `--map "{heading}=comment"`, or another meaning'
        warn(f"{path}: I guessed that the column `{heading}` means `{meaning}`; {advice}")
    if not exported and {"source", "generated"} <= set(headings.seen.values()):
        warn(f"{path}: no row has the kind `set`, so `source` is kept as comments; put it back")
    if not headings.seen:
        raise KickdoorError(
            f"{path} has no row of column names that I know, such as `name`, `kind` and `level`; "
            "add one, or name yours, as in --map Titel=name --map Kraft=level"
        )
    kinds = {word: each for word, each in mapped.items() if each not in columns}
    if exported:
        sets = [_as_exported(header, rows, kinds) for header, rows in exported]
    else:
        language = options.language or _language(records, headings)
        sets = [_as_typed(records, options, languages.tag_of(language), kinds)]
    _settle(sets)
    return sets, headings


def _language(records: list[Record], headings: Headings) -> str:
    """That of the rules, if one stands out there, and else that of the headings."""
    rules = (c.text for r in records for c in r.cells if c.meaning in ("text", "bad_stuff"))
    words = Counter(word for text in rules for word in fold(text).split())
    votes = Counter[str]()
    for tag, book in glossary.books().items():
        known = {
            w
            for table in book["idioms"].values()
            for w in re.findall(r"\w+", fold(" ".join(table)))
        }
        votes[tag] += sum(words[word] for word in known if word.isalpha() and len(word) > 1)
    return max(votes, key=lambda tag: (votes[tag], headings.languages[tag]))


def _as_exported(header: Record, records: list[Record], kinds: Mapping[str, str]) -> Imported:
    result, drafter = Imported(identifier(header.text("id"), "set"), ""), None
    for record in records:
        if exports.is_added(record):
            drafter = drafter or _drafter_for(header, kinds)
            draft = drafter.draft(record)
        else:
            draft = exports.draft(record)
            if not draft.kind:
                draft.set_aside(None, "it has no kind")
        draft.id = draft.id or identifier(draft.name, draft.kind or "card")
        result.drafts.append(draft)
    return result


def _drafter_for(header: Record, kinds: Mapping[str, str]) -> Drafter:
    """With the words that the set stands on, unless they are in the sheet too."""
    lines = header.text("source") or f"format: {FORMAT}"
    try:
        wordings = _wordings(f'set probe "Probe":\n{textwrap.indent(lines, "    ")}')
    except build.InvalidCards:
        wordings = _wordings('set probe "Probe"')
    return Drafter(wordings, kinds, None)


def _wordings(header: str) -> list[Wording]:
    """The words of a set with no cards, in each language, and first in its own."""
    empty = build.Build(pipeline.check([Imported("probe", header).bundle()]))
    tags = dict.fromkeys((empty.checked.given[0].language, *languages.bundled_languages()))
    return [empty.wording(tag, must_exist=False) for tag in tags]


def _as_typed(
    records: list[Record], options: Options, language: str, kinds: Mapping[str, str]
) -> Imported:
    id = set_id(options.name)
    fields = {"format": FORMAT, "edition": known_edition(options.edition), "language": language}
    lines = [f"set {id} {quoted(options.name)}:", *(f"    {k}: {v}" for k, v in fields.items())]
    lines += [
        f"    # To shuffle these cards into the bundled ones, add `expands: {options.edition}`."
    ]
    result = Imported(id, "\n".join(lines))
    wordings = _wordings(result.header)
    nouns = wordings[0].library.nouns
    known = [noun.id for noun in nouns if noun.sort == Sort.KIND]
    for meaning in filter(None, (*kinds.values(), options.kind)):
        if meaning not in known:
            help = did_you_mean(meaning, [*known, *glossary.meanings("columns").values()])
            raise KickdoorError(f"`{meaning}` is neither a column nor a kind; {help}")
    drafter = Drafter(wordings, kinds, options.kind)
    taken = {noun.id: noun.kind for noun in nouns}
    earlier: dict[str, Draft] = {}
    for draft in map(drafter.draft, records):
        twin = earlier.setdefault(draft.text(), draft) if draft.kind else draft
        copies = sum(int(each.fields.get("copies", 1)) for each in (draft, twin))
        if twin is not draft and copies <= MAX_COPIES:
            twin.fields["copies"] = str(copies)
            result.merged.append(draft)
        else:
            result.drafts.append(draft)
    taken |= dict.fromkeys(drafter.new_tags)
    namesakes = Counter[str]()
    for draft in (draft for draft in result.drafts if draft.kind):
        id = (draft.kind in ("race", "class") and drafter.trait(draft.name)) or draft.id
        draft.id = id
        while taken.get(draft.id, draft.kind) != draft.kind:
            namesakes[id] += 1
            draft.id = f"{id}_{namesakes[id] + 1}"
        taken[draft.id] = None
    result.header += "".join(f"\n\ntag {id} {quoted(n)}" for id, n in drafter.new_tags.items())
    return result


def _settle(sets: list[Imported]) -> None:
    """Give up what does not check, and keep the author's wording where ours would differ."""
    checked = _mended(sets)
    for result, cardset, library in zip(sets, checked.given, checked.alone, strict=True):
        wording = languages.wording(library, cardset.language, checked.origins, must_exist=False)
        reader, cards = Proofreader(wording), {(c.kind, c.id): c for c in cardset.cards}
        for draft in result.drafts:
            if (card := cards.get((draft.kind, draft.id))) is None:
                continue
            is_read = any(p.effect is not None and p.passage for p in _parts(draft))
            generated = generated_text(wording, card)
            if result.header and draft.source and not is_read:
                draft.keeps_text = bool(draft.printed)  # or its columns would be printed as well
            elif is_read and draft.printed != generated:
                # The text check is a second opinion on the idioms.
                doubts = [each for each in reader.findings(card, draft.printed) if each.end]
                draft.keeps_text = True
                if any(each.code in ("text-promise", "text-mismatch") for each in doubts):
                    _unread(draft)
                elif reader.findings(card, draft.printed) and "only" in draft.fields:
                    draft.printed = f"{generated.partition('. ')[0]}. {draft.printed}"
    _mended(sets)


def _mended(sets: list[Imported]) -> pipeline.Checked:
    while (checked := pipeline.check([s.bundle() for s in sets], together=False)).errors:
        finders = {each.id: each.finder() for each in sets}
        wrong: dict[int, tuple[Draft, Diagnostic]] = {}
        for error in checked.errors:
            home, _, name = error.span.source.path.partition("/")
            draft = finders[home](name, error.span.line) if home in finders else None
            if draft is None or draft.kind in ("", "set"):
                raise build.InvalidCards(checked.errors)
            wrong.setdefault(id(draft), (draft, error))
        for draft, error in wrong.values():
            _mend(draft, error)
    return checked


def _mend(draft: Draft, error: Diagnostic) -> None:
    """Give up as little as may do: one cell, or the reading of its rules, or else the row."""
    why, source = f"{error.message} ({error.help})", error.span.source
    line = source.text[source.line_starts[error.span.line - 1] : error.span.end]
    name = line.strip().partition(":")[0]
    if name in draft.fields and (cells := draft.record.all(name)):
        del draft.fields[name]
        for cell in cells:
            draft.give_up(cell, f"{why}; the cell is kept as a comment")
    elif any(part.effect and part.passage for part in _parts(draft)):
        _unread(draft)
    else:
        draft.set_aside(None, why)


def _parts(draft: Draft) -> Iterator[Understood]:
    yield from (*draft.rules, *draft.bad_stuff)


def _unread(draft: Draft) -> None:
    """Keep all its rules word for word."""
    draft.rules, draft.bad_stuff = ([Understood(None, t)] if t else [] for t in draft.as_written)
    draft.keeps_text = bool(draft.source and draft.printed)


def _commented(draft: Draft) -> str:
    cells = (f"{c.heading}: {c.text}" if c.heading else c.text for c in draft.record.cells)
    lines = [c.text for c in draft.record.cells] if draft.is_title else list(cells)
    lines += [cell.as_comment() for cell, _ in draft.record.remarks if cell.text]
    heading = [] if draft.is_title else [f"Row {draft.record.row} is not a card yet:"]
    return "\n".join(
        f"# {line}".rstrip() for each in (*heading, *lines) for line in each.splitlines()
    )
