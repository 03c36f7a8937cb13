"""One row, written as a declaration."""

import textwrap
from dataclasses import dataclass, field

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

    def __post_init__(self) -> None:
        self.comments += [cell.as_comment() for cell, _ in self.record.remarks if cell.text]
        self.problems += [(cell, warning) for cell, warning in self.record.remarks if warning]

    def text(self) -> str:
        lines = [f"{name}: {value}" for name, value in self.fields.items()]
        lines += [f"text: {quoted(self.printed)}"] * self.keeps_text
        lines += [self.source] if self.source else []
        lines += _block("effect", self.rules) if self.is_played else _lines(self.rules)
        lines += _block("bad stuff", self.bad_stuff)
        body = "\n".join(lines).split("\n") if lines else []
        has_members = any(line.strip() and not line.lstrip().startswith("#") for line in body)
        header = f"{self.kind} {self.id} {quoted(self.name)}" + ":" * has_members
        comments = [f"# {line}".rstrip() for each in self.comments for line in each.splitlines()]
        return "\n".join([*comments, header, *(line and f"    {line}" for line in body)])

    def give_up(self, cell: Cell, why: str) -> None:
        self.comments.append(cell.as_comment())
        self.problems.append((cell, why))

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
