"""Parses a file one declaration at a time, so that a syntax error costs only its own card."""

import re
from itertools import pairwise

from lark import Lark, UnexpectedInput

from kickdoor.diagnostics import Diagnostic, Problem, Report, Source, Span
from kickdoor.syntax import habits
from kickdoor.syntax import tree as t
from kickdoor.syntax.builder import Builder
from kickdoor.syntax.complaints import Complaint, complain, unexpected
from kickdoor.syntax.layout import Layout, LayoutError, landmarks
from kickdoor.syntax.repair import difference, mends

# Trying mends means parsing again, so a file of noise must not get the whole treatment.
MOST_ERRORS_A_FILE = 200
_MOST_ERRORS_A_CARD = 10
_LONGEST_MENDED = 5_000
_HEADER = re.compile(r"\s*(\w+)\s+([^\s\":]+)")


class Parser:
    def __init__(self, grammar: str, cache: str | None = None, strict: bool = False) -> None:
        self._builder = Builder()
        self._lark = Lark(
            grammar,
            parser="lalr",
            postlex=Layout(),
            transformer=self._builder,
            cache=cache or False,
            strict=strict,
        )
        self._keywords = {
            terminal.name: spelling[0]
            for terminal in self._lark.terminals
            if (spelling := re.match("[a-z]+", terminal.pattern.value))
        }

    def parse(self, source: Source, report: Report) -> t.File:
        starts, comments = landmarks(source.text)
        file = t.File(source, [], [], [Span(source, *extent) for extent in comments])
        budget = report.failures + MOST_ERRORS_A_FILE
        for start, end in pairwise([*starts, len(source.text)]):
            if report.failures >= budget:
                report.add(gave_up(source, start))
                break
            self._builder.source, self._builder.offset = source, start
            text = source.text[start:end] + "\n"
            outcome = self._try(text)
            if isinstance(outcome, Complaint):
                outcome = self._recover(source, start, text, outcome, report)
            for item in outcome:
                item.written = text
                if isinstance(item, t.Scenario):
                    file.scenarios.append(item)
                else:
                    file.declarations.append(item)
        return file

    def _try(self, text: str) -> tuple[t.Declaration | t.Scenario, ...] | Complaint:
        try:
            return self._lark.parse(text)  # type: ignore[return-value]
        except UnexpectedInput as error:
            return complain(error, text, self._keywords)
        except LayoutError as error:
            return error.complaint
        except Problem as problem:
            found = problem.diagnostic
            start, end = (at - self._builder.offset for at in found.span[1:])
            return Complaint(found.code, start, end, found.message, found.help, mendable=False)

    def _recover(
        self, source: Source, offset: int, text: str, complaint: Complaint, report: Report
    ) -> tuple[t.Declaration, ...]:
        """Report each bad line of a declaration, and keep its id so that others can name it."""
        header = _HEADER.match(text)
        card = header[2] if header and header[1] != "scenario" else None
        first_line = Span(source, offset, offset).line
        for _ in range(_MOST_ERRORS_A_CARD):
            lines = text.split("\n")
            index = text.count("\n", 0, complaint.start)
            column = complaint.start - text.rfind("\n", 0, complaint.start) - 1
            mended = None
            if complaint.mendable and len(text) < _LONGEST_MENDED:
                mended = self._mend(lines, index)
                if complaint.code == "indentation" and (above := self._unopened(lines, index)):
                    index, mended = above
                    column = len(lines[index].rstrip())
                    complaint = Complaint("syntax", 0, 1, "this line needs a colon", "")
                elif mended and complaint.vague and '"' not in mended:
                    column, end = difference(lines[index], mended)
                    message = unexpected(lines[index][column:end])
                    if lines[index][column:end] == lines[index].strip():
                        message = "I cannot read this line as it stands"
                    complaint = Complaint("syntax", column, end, message, "")
            start = (
                source.line_starts[min(first_line + index, len(source.line_starts)) - 1] + column
            )
            help = f"write `{mended.strip()}`" if mended else complaint.help
            span = Span(source, start, start + complaint.end - complaint.start)
            found = Diagnostic("error", complaint.code, span, complaint.message, help, (), card)
            report.add(habits.named(found))
            text = "\n".join(_past(lines, index, mended))
            outcome = self._try(text)
            if not isinstance(outcome, Complaint) or text.count("\n", 0, outcome.start) <= index:
                break
            complaint = outcome
        if not header or card is None:
            return ()
        kind, id = (
            t.Word(Span(source, offset + header.start(n), offset + header.end(n)), header[n])
            for n in (1, 2)
        )
        return (t.Declaration(kind.span, kind, id, None, (), damaged=True),)

    def _mend(self, lines: list[str], index: int) -> str | None:
        """The first other spelling of a line with which parsing gets past that line."""
        code = lines[index].strip()
        indent = lines[index][: lines[index].find(code)]
        for mend in dict.fromkeys(mends(code, self._keywords.values())):
            if mend != code and mend and self._gets_past(lines, index, indent + mend):
                return indent + mend
        return None

    def _unopened(self, lines: list[str], index: int) -> tuple[int, str] | None:
        """The line above an indented one, if all that it lacks is its colon."""
        above = next((n for n in reversed(range(index)) if _is_code(lines[n])), None)
        if above is None or not self._gets_past(lines, above, lines[above].rstrip() + ":"):
            return None
        return above, lines[above].rstrip() + ":"

    def _gets_past(self, lines: list[str], index: int, line: str) -> bool:
        text = "\n".join([*lines[:index], line, *lines[index + 1 :]])
        outcome = self._try(text)
        if not isinstance(outcome, Complaint):
            return True
        following = next((n for n in range(index + 1, len(lines)) if _is_code(lines[n])), index)
        reached = text.count("\n", 0, outcome.start)
        return reached > (following if outcome.code == "indentation" else index)


def gave_up(source: Source, at: int) -> Diagnostic:
    message = f"I stopped reading here, at the limit of {MOST_ERRORS_A_FILE} errors"
    help = "mend the errors above, and check that this is a file of cards"
    return Diagnostic("error", "over-limit", Span(source, at, at), message, help)


def _is_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _past(lines: list[str], index: int, mended: str | None) -> list[str]:
    """The lines with a bad one mended, or else with the whole member that holds it blanked."""
    if mended:
        return [*lines[:index], mended, *lines[index + 1 :]]
    depths = {n: len(line) - len(line.lstrip()) for n, line in enumerate(lines) if _is_code(line)}
    outer = min((depth for depth in depths.values() if depth), default=0)
    starts = [n for n, depth in depths.items() if depth <= outer]
    first = max((n for n in starts if n <= index), default=0)
    end = min((n for n in starts if n > index), default=len(lines)) if first else len(lines)
    return [*lines[:first], *[""] * (end - first), *lines[end:]]
