"""Cuts a declaration's own lines out of its source."""

from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise

from kickdoor.diagnostics import Source, Span
from kickdoor.syntax import tree as t
from kickdoor.syntax.layout import landmarks


@lru_cache(maxsize=8)
def _starts(source: Source) -> list[int]:
    return [*landmarks(source.text)[0], len(source.text) + 1]


def extent(node: t.Declaration | t.Scenario) -> Span:
    """All its lines, without the blank ones and the comments that lead to the next."""
    source, start = node.span.source, node.span.start
    end = _starts(source)[bisect_right(_starts(source), start)]
    lines = source.text[start:end].split("\n")
    while len(lines) > 1 and (not lines[-1].strip() or lines[-1].startswith("#")):
        lines.pop()
    return Span(source, start, start + len("\n".join(lines)))


def members(node: t.Declaration) -> list[tuple[t.Member, str]]:
    """Each with its lines, less the card's indent."""
    source = node.span.source
    starts = [source.line_starts[member.span.line - 1] for member in node.members]
    found = []
    for member, (start, end) in zip(
        node.members, pairwise([*starts, extent(node).end]), strict=True
    ):
        lines = source.text[start:end].rstrip().split("\n")
        indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
        found.append((member, "\n".join(line.removeprefix(indent) for line in lines)))
    return found
