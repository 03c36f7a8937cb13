"""Parses a file that keeps changing: only the declarations whose text is new.

Each declaration is a source of its own here, so that its tree stays true wherever it moves. Its
spans and line numbers count from its first line, and `placed` gives them in the whole file.
"""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from kickdoor.diagnostics import Diagnostic, Report, Source, Span
from kickdoor.syntax import tree as t
from kickdoor.syntax.layout import landmarks
from kickdoor.syntax.parser import MOST_ERRORS_A_FILE, Parser, gave_up


class _Piece(NamedTuple):
    file: t.File
    diagnostics: list[Diagnostic]


@dataclass
class _Whole:
    file: t.File
    report: Report = field(default_factory=Report)
    pieces: dict[str, _Piece] = field(default_factory=dict)  # by their text
    offsets: dict[Source, int] = field(default_factory=dict)


@dataclass
class Pieces:
    parser: Parser
    _files: dict[str, _Whole] = field(default_factory=dict)  # by path

    def parse(self, source: Source, report: Report) -> t.File:
        """The tree has no comments."""
        whole = self._files.get(source.path)
        if whole is None or whole.file.source.text != source.text:
            whole = self._files[source.path] = self._cut(source, whole.pieces if whole else {})
        for found in whole.report.diagnostics:
            report.add(found)
        return whole.file

    def _cut(self, source: Source, known: dict[str, _Piece]) -> _Whole:
        whole, (starts, _) = _Whole(t.File(source, [], [], [])), landmarks(source.text)
        for start, end in pairwise([*starts, len(source.text)]):
            if whole.report.failures >= MOST_ERRORS_A_FILE:
                whole.report.add(gave_up(source, start))
                break
            text = source.text[start:end]
            # Taking it out keeps two declarations with one text apart.
            piece = known.pop(text) if text in known else self._piece(source.path, text)
            whole.pieces[text] = piece
            whole.offsets[piece.file.source] = start
            whole.file.declarations += piece.file.declarations
            whole.file.scenarios += piece.file.scenarios
            for found in piece.diagnostics:
                whole.report.add(found)
        return whole

    def _piece(self, path: str, text: str) -> _Piece:
        file = self.parser.parse(Source(path, text), report := Report())
        return _Piece(file, report.diagnostics)

    def placed(self, span: Span) -> Span:
        """In its file as last parsed. Any other span stays as it is."""
        whole = self._files.get(span.source.path)
        if whole is None or (offset := whole.offsets.get(span.source)) is None:
            return span
        return Span(whole.file.source, span.start + offset, span.end + offset)

    def all_placed(self, found: Diagnostic) -> Diagnostic:
        related = tuple((self.placed(span), note) for span, note in found.related)
        fix = found.fix and (self.placed(found.fix[0]), found.fix[1])
        return replace(found, span=self.placed(found.span), related=related, fix=fix)
