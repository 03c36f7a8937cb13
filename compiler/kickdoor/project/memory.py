"""What an editor or the preview keeps from one check of a set to the next."""

from collections import defaultdict
from dataclasses import dataclass, field

from kickdoor.check.header import Header
from kickdoor.check.names import Layer
from kickdoor.check.recall import Recall
from kickdoor.check.sets import check_set
from kickdoor.diagnostics import Report
from kickdoor.model.library import CardSet, Edition, Part
from kickdoor.syntax import tree as t
from kickdoor.syntax.pieces import Pieces


@dataclass
class _Last:
    given: tuple[object, ...]
    outcome: tuple[CardSet, Layer]
    report: Report


@dataclass
class Memory:
    """A check with it gives the same diagnostics as one without.

    But in its trees and its model, places count from the start of their declaration: see `Pieces`.
    """

    pieces: Pieces
    _recalls: dict[tuple[Part, str], Recall] = field(default_factory=lambda: defaultdict(Recall))
    _last: dict[tuple[Part, str], _Last] = field(default_factory=dict)

    def check_set(
        self,
        files: list[t.File],
        header: Header,
        edition: Edition,
        beneath: list[Layer],
        report: Report,
    ) -> tuple[CardSet, Layer]:
        """One that is untouched keeps its very layer, by which those above it know that."""
        key = header.part, header.id
        given = (header.name, edition, beneath, [(f.declarations, f.scenarios) for f in files])
        if (last := self._last.get(key)) is None or last.given != given:
            outcome = check_set(
                files, header, edition, beneath, own := Report(), self._recalls[key]
            )
            last = self._last[key] = _Last(given, outcome, own)
        report.diagnostics += last.report.diagnostics
        report.failures += last.report.failures
        return last.outcome
