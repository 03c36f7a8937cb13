"""One row, written as a declaration."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from kickdoor.importing.records import Cell, Record
from kickdoor.syntax.builder import quoted


@dataclass
class Draft:
    record: Record
    kind: str = ""  # none, for a row that is set aside
    id: str = ""
    name: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    source: str = ""  # as exported
    printed: str = ""  # the whole wording
    only: str = ""  # who may use it, as a column has it
    is_harmless: bool = False  # a monster whose cell for the Bad Stuff is empty
    keeps_text: bool = False
    rules: list[str] = field(default_factory=list)  # lines of source, from the wording
    has_effects: bool = False
    by_hand: list[str] = field(default_factory=list)  # the wording as `manual`, if they fail
    stops: list[str] = field(default_factory=list)  # where reading stopped, for each `manual`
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
        lines += self.rules + ["bad stuff: nothing"] * self.is_harmless
        body = "\n".join(lines).split("\n") if lines else []
        has_members = any(line.strip() and not line.lstrip().startswith("#") for line in body)
        header = f"{self.kind} {self.id} {quoted(self.name)}" + ":" * has_members
        comments = [f"# {line}".rstrip() for each in self.comments for line in each.splitlines()]
        return "\n".join([*comments, header, *(line and f"    {line}" for line in body)])

    def add_tags(self, ids: Iterable[str]) -> None:
        both = (*self.fields.get("tags", "").split(", "), *ids)
        if tags := ", ".join(filter(None, dict.fromkeys(both))):
            self.fields["tags"] = tags

    def give_up(self, cell: Cell, why: str) -> None:
        self.comments.append(cell.as_comment())
        self.problems.append((cell, why))

    def set_aside(self, cell: Cell | None, why: str) -> None:
        self.kind = ""
        self.problems.append((cell, f"{why}; the row is kept as a comment"))
