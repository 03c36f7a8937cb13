"""The diagnostic record, and the report that a pass fills with them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, ParamSpec, TypeVar

from kickdoor.diagnostics.source import Span

Severity = Literal["error", "warning", "note"]
Related = tuple[tuple[Span, str], ...]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Severity
    code: str
    span: Span
    message: str
    help: str
    related: Related = ()
    card: str | None = None
    fix: tuple[Span, str] | None = None  # what an editor may offer to write there
    recipe: str | None = None  # the task of a recipe in the cookbook that is like the line


class Problem(Exception):
    """An author's mistake, which abandons the line being checked and nothing more."""

    def __init__(self, code: str, span: Span, message: str, help: str, related: Related = ()):
        super().__init__(message)
        self.diagnostic = Diagnostic("error", code, span, message, help, related)


class AlreadyReported(Exception):
    """The line depends on something that was itself wrong, so it has nothing new to say."""


@dataclass(slots=True)
class Report:
    """Collects diagnostics, and notes on each the card that is being checked."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    card: str | None = None
    failures: int = 0

    def add(self, diagnostic: Diagnostic) -> None:
        self.failures += diagnostic.severity == "error"
        self.diagnostics.append(replace(diagnostic, card=diagnostic.card or self.card))

    def error(self, code: str, span: Span, message: str, help: str, related: Related = ()) -> None:
        self.add(Diagnostic("error", code, span, message, help, related))

    def warn(self, code: str, span: Span, message: str, help: str, related: Related = ()) -> None:
        self.add(Diagnostic("warning", code, span, message, help, related))

    def attempt(
        self,
        check: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result | None:
        """The result of a check, or None once its problem is recorded."""
        try:
            return check(*arguments, **keywords)
        except Problem as problem:
            self.add(problem.diagnostic)
        except AlreadyReported:
            self.failures += 1
        return None

    def in_order(self) -> list[Diagnostic]:
        unique = dict.fromkeys(self.diagnostics)
        return sorted(unique, key=lambda found: (found.span.source.path, found.span.start))
