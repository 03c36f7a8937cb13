"""Works out which card a typed row describes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache

from kickdoor.check.cards import MAX_COPIES, ROLE_FIELDS
from kickdoor.export.sheets import NUMBERS, OWN_COLUMNS
from kickdoor.importing import glossary
from kickdoor.importing.cells import prose
from kickdoor.importing.drafts import Draft
from kickdoor.importing.records import Cell, Record
from kickdoor.model.cards import Noun, Role
from kickdoor.model.effects import Sort, Term
from kickdoor.project.wordings import language
from kickdoor.reading.lexicon import Lexicon
from kickdoor.reading.printed import at_bad_stuff
from kickdoor.syntax.builder import quoted
from kickdoor.text.phrase import say
from kickdoor.text.spelling import identifier
from kickdoor.text.wording import Wording

_FLAGS = ("big", "undead")
_MOST_TITLE_CELLS = 2
_GROUPED = re.compile(r"\d[.,]\d{3}$")  # only gold is often in the thousands


class Drafter:
    """`wordings` has the edition's words in each language, and first in that of the sheet."""

    def __init__(self, wordings: list[Wording], mapped: Mapping[str, str], kind: str | None):
        self._lexicon = Lexicon(wordings[0], language(wordings[0].language))
        self.new_tags: dict[str, str] = {}
        self._heading = wordings[0].text(say("text.bad_stuff"))
        self._in = cache(self._kind_in)
        self._nouns, self._usual = wordings[0].nouns, kind
        self._words = {sort: dict(_spellings(wordings, sort)) for sort in Sort}
        for word, meanings in glossary.meanings("kinds").items():
            if known := [each for each in meanings.split("/") if self._describes(each)]:
                self._words[Sort.KIND].setdefault(word, known[0])
        for word, slot in glossary.meanings("slots").items():
            self._words[Sort.SLOT].setdefault(word, slot)
        self._words[Sort.KIND] |= mapped

    def trait(self, name: str) -> str | None:
        return self._words[Sort.TRAIT].get(glossary.plain(name))

    def _describes(self, kind: str) -> bool:
        return (Sort.KIND, kind) in self._nouns

    def draft(self, record: Record) -> Draft:
        draft = Draft(record, name=" ".join(prose(record.text("name")).split()))
        is_headed = any(cell.heading for cell in record.cells)
        if not record.cells:
            draft.is_title = True
        elif record.is_hidden:
            draft.set_aside(None, "a hidden row makes no card until you unhide it")
        elif not is_headed and len(record.cells) > _MOST_TITLE_CELLS:
            draft.set_aside(None, "no column names that I know stand above it")
        elif not is_headed or self._is_title(record):
            draft.is_title = True
        elif kind := self._kind(draft):
            draft.kind, draft.id = kind.id, identifier(record.text("id") or draft.name, kind.id)
            for cell in record.cells:
                self._take(draft, kind, cell)
            self._gather_wording(draft, kind)
            if not draft.name:
                draft.set_aside(None, "it has no name")
            elif kind.role == Role.MONSTER and "level" not in draft.fields:
                draft.set_aside(None, "a monster needs a level")
        return draft

    def _is_title(self, record: Record) -> bool:
        first = record.cells[0].text
        is_sum = glossary.answer(first) == "total" and not record.all("kind")
        return is_sum or (len(record.cells) == 1 and bool(self._in(first)))

    def _kind_in(self, title: str) -> str | None:
        """The kind that a title such as `Treasure cards` or `it-monsters` names."""
        words = [w for w in re.split(r"[\W_]+", title) if w and glossary.answer(w) != "cards"]
        known = self._words[Sort.KIND]
        return glossary.look_up(" ".join(words), known) if words else None

    def _kind(self, draft: Draft) -> Noun | None:
        record = draft.record
        cell = next(iter(record.all("kind")), None)
        named = cell and self._named(draft, cell)
        titles = [*record.titles, *re.split(r"[\W_]+", record.table.name)]
        title = next(filter(self._in, titles), "")
        above = self._in(title)
        meanings = {c.meaning for c in record.cells if glossary.answer(c.text) != "nothing"}
        by_fields = "item" if meanings & {"gold", "slot", "hands"} else None
        by_fields = "monster" if meanings & {"level", "bad_stuff"} else by_fields
        is_deck = (Sort.DECK, above or "") in self._nouns
        kind = named or self._usual or (by_fields if is_deck else None) or above or by_fields
        if kind in (None, "item") and not draft.fields and _is_used_once(record, meanings):
            kind = "oneshot"  # sheets count these among the items, where they would work for good
        if kind is None or not self._describes(kind):
            advice = f'`--map "{cell.text}=KIND"`' if cell else "a column `kind`, or --kind"
            draft.set_aside(cell, f"I cannot tell its kind; name it with {advice}")
            return None
        if cell and not named:
            draft.comments.append(f"{cell.heading}: {cell.text}")
            advice = f'`--map "{cell.text}=KIND"` names another'
            draft.problems.append((cell, f"`{cell.text}` is no kind, so I took `{kind}`; {advice}"))
        elif not (named or self._usual):
            clue = f"`{title}`" if kind == above else "the columns that are filled"
            advice = 'if that is wrong, give --kind KIND, or `--map "COLUMN=kind"`'
            guess = f"no kind is given, so I guessed `{kind}` from {clue}"
            draft.problems.append((None, f"{guess}; {advice}"))
        return self._nouns[Sort.KIND, kind]

    def _named(self, draft: Draft, cell: Cell) -> str | None:
        """`Big Item` and `Monster (undead)` give a tag as well, and `Headgear` gives a slot."""
        known = self._words[Sort.KIND]
        if exact := known.get(glossary.plain(cell.text)):
            return exact
        rest, tags = self._without_tags(cell.text)
        named = glossary.look_up(rest, known) or ("item" if self._wear(draft, rest) else None)
        if named:
            self._tag(draft, tags)
            if re.search(r"[(\[][^\w(\[]*\w", rest):
                draft.comments.append(f"{cell.heading}: {cell.text}")
                draft.problems.append((cell, f"I read `{cell.text}` as `{named}`, and no more"))
        return named

    def _take(self, draft: Draft, kind: Noun, cell: Cell) -> None:
        meaning, text = cell.meaning, cell.text
        assert kind.role is not None
        allowed = (*ROLE_FIELDS[kind.role], *kind.stats, "copies")
        if meaning in ("id", "name", "kind", "text", "bad_stuff", "only"):
            return
        problem = None
        if glossary.answer(text) == "nothing":
            pass
        elif not cell.heading:
            problem = "this column has no name, so the cell is kept as a comment"
        elif meaning in (None, "comment", *OWN_COLUMNS):
            draft.comments.append(cell.as_comment())
        elif glossary.answer(text) == "no" and cell.number() is None:
            pass
        elif meaning in (*NUMBERS, "strength", "rank", "dice"):
            problem = self._count(draft, kind.role, allowed, cell)
        elif meaning == "slot":
            if "slot" not in allowed or not self._wear(draft, text):
                problem = f"`{text}` is no slot for this card; write one such as `Headgear`"
        elif meaning in ("tags", *_FLAGS):
            is_flag = meaning in _FLAGS and glossary.answer(text) in ("yes", "no")
            names = [str(meaning)] * (glossary.answer(text) == "yes") if is_flag else [text]
            self._tag(draft, (name for each in names for name in re.split(r"[,;/\n]", each)))
        elif meaning == "art":
            draft.fields["art"] = quoted(text)
        else:
            before = draft.fields.get(str(meaning), "")[1:-1]
            added = quoted(prose(text))[1:-1]
            draft.fields[str(meaning)] = f'"{before}{" " * bool(before)}{added}"'
        if problem:
            draft.give_up(cell, problem)

    def _count(self, draft: Draft, role: Role, allowed: tuple[str, ...], cell: Cell) -> str | None:
        name, value = str(cell.meaning), cell.number()
        if name == "strength":
            name = "level" if role == Role.MONSTER else "bonus"
        if value is None:
            return f"`{cell.text}` is not a whole number"
        if name != "gold" and cell.amount is None and _GROUPED.search(cell.text):
            return f"`{cell.text}` may be thousands or a decimal; write it with no separator"
        if role == Role.ENHANCER and name in ("level", "bonus", "treasures"):
            line = f"{'treasures' if name == 'treasures' else 'strength'} {value:+}"
            draft.source = "\n".join(filter(None, (draft.source, line * bool(value))))
        elif name not in allowed:
            return f"a {draft.kind} has no `{name}`" if value else None
        elif (name != "bonus" and value < (name == "level")) or (
            name == "copies" and value > MAX_COPIES
        ):
            return f"{value} is out of range for `{name}`"
        elif value or name not in ("bonus", "hands"):
            draft.fields[name] = str(value)
        return None

    def _wear(self, draft: Draft, text: str) -> bool:
        slot = glossary.look_up(text, self._words[Sort.SLOT]) or ""
        if slot.isdecimal():
            draft.fields["hands"] = slot
        elif (Sort.SLOT, slot) in self._nouns:
            draft.fields["slot"] = slot
        return slot.isdecimal() or "slot" in draft.fields

    def _tag(self, draft: Draft, names: Iterable[str]) -> None:
        for name in filter(None, map(str.strip, names)):
            known = self._words[Sort.TAG].get(glossary.plain(name))
            if known is None:
                self.new_tags.setdefault(identifier(name, "tag"), name)
            if known is None or not self._nouns[Sort.TAG, known].lacks:
                draft.add_tags([known or identifier(name, "tag")])

    def _gather_wording(self, draft: Draft, kind: Noun) -> None:
        def written(meaning: str) -> str:
            cells = (c for c in draft.record.all(meaning) if glossary.answer(c.text) != "nothing")
            return "\n".join(dict.fromkeys(prose(cell.text) for cell in cells))

        rules, bad_stuff, draft.only = written("text"), written("bad_stuff"), written("only")
        if kind.role not in (Role.MONSTER, Role.HAZARD):
            rules, bad_stuff = "\n".join(filter(None, (rules, bad_stuff))), ""
        elif not bad_stuff:
            rules, bad_stuff = self._at_bad_stuff(rules)
        else:
            before, after = self._at_bad_stuff(bad_stuff)
            bad_stuff = bad_stuff if before else after
            before, after = self._at_bad_stuff(rules)
            rules = before if after == bad_stuff else rules
        if kind.role == Role.HAZARD and not bad_stuff:
            rules, bad_stuff = "", rules
        parts = (rules, bad_stuff and f"{self._heading} {bad_stuff}")
        draft.printed = "\n".join(filter(None, parts))
        draft.by_hand = [f"manual {quoted(text)}" for text in (draft.only, rules) if text]
        draft.by_hand += [f"bad stuff: manual {quoted(bad_stuff)}"] * bool(bad_stuff)
        has_column = bool(draft.record.all("bad_stuff"))
        draft.is_harmless = kind.role == Role.MONSTER and has_column and not bad_stuff

    def _at_bad_stuff(self, text: str) -> tuple[str, str]:
        tokens = self._lexicon.tokens(text)
        before, after = at_bad_stuff(self._lexicon, tokens)
        if not after:
            return text, ""
        return text[: tokens[len(before)].start].strip(), text[
            tokens[-len(after) - 1].end :
        ].strip()

    def _without_tags(self, text: str) -> tuple[str, list[str]]:
        tokens, tags = self._lexicon.tokens(text), list[str]()
        for token, here in reversed(list(zip(tokens, self._lexicon.marks(tokens), strict=True))):
            if sure := [match for match in here.get("{tag}", ()) if match.cost == 0]:
                end, _, tag = max(sure)
                text, tags = text[: token.start] + text[tokens[end - 1].end :], [tag, *tags]
        return text, tags


def _is_used_once(record: Record, filled: Set[str | None]) -> bool:
    phrases = re.split(r"[.,;!()\n]", record.text("text"))
    return "once" in map(glossary.answer, phrases) and not filled & {"slot", "hands"}


def _spellings(wordings: list[Wording], sort: Sort) -> Iterator[tuple[str, str]]:
    ids = [id for of, id in wordings[0].nouns if of == sort]
    for wording in reversed(wordings):
        for id in ids:
            term = wording.term(Term(id, sort))
            for phrase in (
                term,
                say("card.word", word=term),
                say("pick.bare", "plural", noun=term),
            ):
                yield glossary.plain(wording.text(phrase)), id
    yield from ((glossary.plain(id), id) for id in ids)
