"""One row, written as a declaration."""

import textwrap
from dataclasses import dataclass, field

from kickdoor.export.sheets import NUMBERS, fingerprint
from kickdoor.importing.cells import number
from kickdoor.importing.idioms import Understood
from kickdoor.importing.records import Cell, Record
from kickdoor.project.starting import quoted


@dataclass
class Draft:
    record: Record
    kind: str = ""  # none, for a row that is set aside
    id: str = ""
    name: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    source: str = ""  # as exported
    rules: list[Understood] = field(default_factory=list)
    bad_stuff: list[Understood] = field(default_factory=list)
    is_played: bool = False  # whether its rules are an `effect`
    printed: str = ""  # the whole wording
    as_written: tuple[str, str] = ("", "")  # its rules and its Bad Stuff
    keeps_text: bool = False
    comments: list[str] = field(default_factory=list)
    problems: list[tuple[Cell | None, str]] = field(default_factory=list)
    is_title: bool = False

    def text(self) -> str:
        lines = [f"{name}: {value}" for name, value in self.fields.items()]
        lines += [f"text: {quoted(self.printed)}"] * self.keeps_text
        lines += [self.source] if self.source else []
        lines += _block("effect", self.rules) if self.is_played else _lines(self.rules)
        lines += _block("bad stuff", self.bad_stuff)
        header = f"{self.kind} {self.id} {quoted(self.name)}" + ":" * bool(lines)
        comments = [f"# {line}".rstrip() for each in self.comments for line in each.splitlines()]
        return "\n".join([*comments, header, *(textwrap.indent(each, "    ") for each in lines)])

    def set_aside(self, cell: Cell | None, why: str) -> None:
        self.kind = ""
        self.problems.append((cell, f"{why}; the row is kept as a comment"))


def _lines(parts: list[Understood]) -> list[str]:
    lines = (f"manual {quoted(p.passage)}" if p.effect is None else p.effect for p in parts)
    return list(filter(None, lines))


def _block(name: str, parts: list[Understood]) -> list[str]:
    body = "\n".join(_lines(parts))
    is_simple = "\n" not in body and (body.startswith("manual") or ":" not in body)
    return [f"{name}: {body}" if is_simple else f"{name}:\n{textwrap.indent(body, '    ')}"] * bool(
        body
    )


def exported(record: Record) -> Draft:
    """A row that Kickdoor wrote, whose cells are source already."""
    draft = Draft(record, record.text("kind"), record.text("id"), record.text("name"))
    for cell in record.cells:
        if cell.meaning in (*NUMBERS, "slot", "tags"):
            value = number(cell.text) if cell.meaning in NUMBERS else None
            draft.fields[str(cell.meaning)] = cell.text if value is None else str(value)
        elif cell.meaning == "flavour":
            draft.fields["flavour"] = quoted(cell.text)
        elif cell.meaning not in ("id", "kind", "name", "text", "source", "generated"):
            draft.comments.append(f"{cell.heading or cell.column}: {cell.text}")
    draft.source, draft.printed = record.text("source"), record.text("text")
    is_untouched = record.text("generated") == fingerprint(draft.printed)
    draft.keeps_text = bool(draft.printed) and not is_untouched
    return draft
