"""Problems as data: where they are, what they say, and how they are shown."""

from kickdoor.diagnostics.record import AlreadyReported, Diagnostic, Problem, Report
from kickdoor.diagnostics.source import Source, Span
from kickdoor.diagnostics.suggest import closest, did_you_mean, listed

__all__ = [
    "AlreadyReported",
    "Diagnostic",
    "Problem",
    "Report",
    "Source",
    "Span",
    "closest",
    "did_you_mean",
    "listed",
]
