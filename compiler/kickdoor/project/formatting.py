"""Formats one file, and makes sure that it still means the same."""

from kickdoor.diagnostics import Report, Source
from kickdoor.errors import KickdoorError
from kickdoor.project.pipeline import parser
from kickdoor.syntax import formatter


def formatted(source: Source, report: Report) -> str | None:
    """None for a file with syntax errors, which go into the report."""
    failures = report.failures
    before = parser().parse(source, report)
    if report.failures > failures:
        return None
    text = formatter.formatted(before)
    if text == source.text:
        return text
    after = parser().parse(Source(source.path, text), Report())
    if formatter.meaning(after) != formatter.meaning(before):
        raise KickdoorError(
            f"formatting would change what {source.path} means, so I left it alone. "
            "This is not your mistake; please report it, with the file"
        )
    return text
