"""Turns a spreadsheet's rows into the files of a set that checks."""

import re
import textwrap
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path

from kickdoor.check.cards import MAX_COPIES
from kickdoor.check.header import DEFAULT_EDITION, FIELDS, FORMAT
from kickdoor.diagnostics import Diagnostic, Source, did_you_mean, listed
from kickdoor.errors import KickdoorError
from kickdoor.importing import exports, glossary, rules, spreadsheets
from kickdoor.importing.drafter import Drafter
from kickdoor.importing.drafts import Draft
from kickdoor.importing.records import Headings, Record
from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Sort
from kickdoor.project import build, languages, pipeline, wordings
from kickdoor.project.proofreader import Proofreader
from kickdoor.project.shelf import Bundle, find
from kickdoor.project.starting import known_edition, set_id
from kickdoor.reading.reader import Reader
from kickdoor.syntax.builder import quoted
from kickdoor.text.spelling import fold, identifier
from kickdoor.text.wording import Wording

_HEADER_FILE = "set.cards"


@dataclass
class Imported:
    """One set. A draft with no kind is kept as a comment."""

    id: str
    header: str
    drafts: list[Draft] = field(default_factory=list)
    merged: list[Draft] = field(default_factory=list)  # rows that became copies of an earlier one
    declared: dict[str, rules.NewWord] = field(default_factory=dict)  # found in its rules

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
    edition: str | None
    language: str | None
    mapped: Mapping[str, str]  # what --map says
    kind: str | None
    expands: Sequence[str]  # sets, as the command line names them


def imported(
    path: Path, options: Options, warn: Callable[[str], None]
) -> tuple[list[Imported], Headings]:
    """`warn` hears of whole sheets and columns. A draft holds the problems of its row."""
    bases = [find(spec).without_scenarios() for spec in options.expands]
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
        sets = [_as_exported(header, rows, kinds, bases) for header, rows in exported]
    else:
        language = options.language or _language(records, headings)
        sets = [_as_typed(records, options, languages.tag_of(language), kinds, bases)]
        filled = {cell.heading for record in records for cell in record.cells}
        if empty := [name for name, means in headings.seen.items() if means and name not in filled]:
            warn(f"{path}: no row has anything under {listed(empty)}; do the cards need it?")
    _settle(sets, bases)
    return sets, headings


def _language(records: list[Record], headings: Headings) -> str:
    """That of the rules, if one stands out there, and else that of the headings."""
    headed = max(glossary.books(), key=lambda tag: headings.languages[tag])
    if not wordings.tables_of(headed):  # its rules could win no vote
        return headed
    texts = (c.text for r in records for c in r.cells if c.meaning in ("text", "bad_stuff"))
    words = Counter(word for text in texts for word in fold(text).split())
    votes = Counter[str]()
    for tag in glossary.books():
        known = set(re.findall(r"[a-z]{2,}", fold(" ".join(wordings.all_of(tag)))))
        votes[tag] += sum(words[word] for word in known)
    return max(votes, key=lambda tag: (votes[tag], headings.languages[tag]))


def _as_exported(
    header: Record, records: list[Record], kinds: Mapping[str, str], bases: list[Bundle]
) -> Imported:
    result, drafter = Imported(identifier(header.text("id"), "set"), ""), None
    for record in records:
        if exports.is_added(record):
            drafter = drafter or _drafter_for(header, kinds, bases)
            draft = drafter.draft(record)
        else:
            draft = exports.draft(record)
            if not draft.kind:
                draft.set_aside(None, "it has no kind")
        draft.id = draft.id or identifier(draft.name, draft.kind or "card")
        result.drafts.append(draft)
    return result


def _drafter_for(header: Record, kinds: Mapping[str, str], bases: list[Bundle]) -> Drafter:
    """With the words that the set stands on, unless they are in the sheet too."""
    lines = header.text("source") or f"format: {FORMAT}"
    try:
        known = _wordings(f'set probe "Probe":\n{textwrap.indent(lines, "    ")}', bases)
    except build.InvalidCards:
        known = _wordings('set probe "Probe"', [])
    return Drafter(known, kinds, None)


def _wordings(header: str, bases: list[Bundle]) -> list[Wording]:
    """The words of a set with no cards, in each language, and first in its own."""
    empty = build.Build(pipeline.check([Imported("probe", header).bundle(), *bases]))
    tags = dict.fromkeys((empty.checked.given[0].language, *languages.bundled_languages()))
    return [empty.wording(tag, must_exist=False) for tag in tags]


def _headed(options: Options, language: str, bases: list[Bundle]) -> Imported:
    """An expansion has the edition of its base, unless another is asked for."""
    expanded = (
        [each.id for each in build.Build(pipeline.check(bases)).checked.given] if bases else []
    )
    id = set_id(options.name, expanded)
    edition = options.edition or ("" if bases else DEFAULT_EDITION)
    fields = {
        "format": FORMAT,
        "edition": edition and known_edition(edition),
        "expands": ", ".join(expanded),
        "language": language,
    }
    lines = [f"    {name}: {value}" for name, value in fields.items() if value]
    if not bases:
        lines.append(
            f"    # To shuffle these cards into the bundled ones, add `expands: {edition}`."
        )
    return Imported(id, "\n".join([f"set {id} {quoted(options.name)}:", *lines]))


def _as_typed(
    records: list[Record],
    options: Options,
    language: str,
    kinds: Mapping[str, str],
    bases: list[Bundle],
) -> Imported:
    result = _headed(options, language, bases)
    spoken = _wordings(result.header, bases)
    nouns = spoken[0].library.nouns
    known = [noun.id for noun in nouns if noun.sort == Sort.KIND]
    for meaning in filter(None, (*kinds.values(), options.kind)):
        if meaning not in known:
            help = did_you_mean(meaning, [*known, *glossary.meanings("columns").values()])
            raise KickdoorError(f"`{meaning}` is neither a column nor a kind; {help}")
    drafter = Drafter(spoken, kinds, options.kind)
    taken = {noun.id: noun.kind for noun in nouns}
    earlier: dict[str, Draft] = {}
    for draft in map(drafter.draft, records):
        twin = (
            earlier.setdefault(f"{draft.text()}\n{draft.only}\n{draft.printed}", draft)
            if draft.kind
            else draft
        )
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


def _settle(sets: list[Imported], bases: list[Bundle]) -> None:
    """Read the rules once the set's own words are known, and give up what does not check."""
    for result, (reader, rows) in zip(sets, _with_cards(sets, bases), strict=True):
        for row in rows:
            rules.read(reader, *row)
        taken = {draft.id for draft in result.drafts} | {id for _, id in reader.wording.nouns}
        guessed = rules.new_words(reader, rows) if result.header else {}
        result.declared = {id: word for id, word in guessed.items() if id not in taken}
        result.header += "".join(f"\n\n{x.declaration(id)}" for id, x in result.declared.items())
    if any(each.declared for each in sets):
        for reader, rows in _with_cards(sets, bases):
            for draft, card in rows:
                rules.read(reader, draft, replace(card, abilities=()))
    _mended(sets, bases)


def _with_cards(
    sets: list[Imported], bases: list[Bundle]
) -> Iterator[tuple[Reader, list[tuple[Draft, Card]]]]:
    """For each set its reader, and the rows that have a wording, as they check now."""
    checked = _mended(sets, bases)
    for result, cardset, library in zip(sets, checked.given, checked.alone, strict=False):
        wording = languages.wording(library, cardset.language, checked.origins, must_exist=False)
        cards = {(card.kind, card.id): card for card in cardset.cards}
        named = {key for key, x in cards.items() if x.role == Role.CURSE and not x.abilities}
        found = (d for d in result.drafts if (d.kind, d.id) in cards)
        worded = (d for d in found if d.by_hand or ((d.kind, d.id) in named and not d.printed))
        reader = Proofreader(wording.for_set(cardset.id), checked.origins[cardset].names).reader
        yield reader, [(draft, cards[draft.kind, draft.id]) for draft in worded]


def _mended(sets: list[Imported], bases: list[Bundle]) -> pipeline.Checked:
    while (checked := pipeline.check([*map(Imported.bundle, sets), *bases], together=False)).errors:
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
    elif draft.rules and draft.rules != draft.by_hand:
        draft.rules, draft.has_effects = draft.by_hand, False
        draft.stops = [f"`{line.strip()}`: {error.message}"]
    else:
        draft.set_aside(None, why)


def _commented(draft: Draft) -> str:
    cells = (f"{c.heading}: {c.text}" if c.heading else c.text for c in draft.record.cells)
    lines = [c.text for c in draft.record.cells] if draft.is_title else list(cells)
    lines += [cell.as_comment() for cell, _ in draft.record.remarks if cell.text]
    heading = [] if draft.is_title else [f"Row {draft.record.row} is not a card yet:"]
    return "\n".join(
        f"# {line}".rstrip() for each in (*heading, *lines) for line in each.splitlines()
    )
