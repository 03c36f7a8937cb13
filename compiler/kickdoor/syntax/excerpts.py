"""Cuts a declaration's own lines out of its source, and puts others in their place."""

import re
import textwrap
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kickdoor.diagnostics import Source, Span
from kickdoor.syntax import tree as t
from kickdoor.syntax.layout import landmarks


class Excerpt(NamedTuple):
    member: t.Member | None  # None for the declaration's first line, and what precedes its members
    lines: str  # less the card's indent
    comments: list[str]  # those in its lines


@lru_cache(maxsize=8)
def _landmarks(source: Source) -> tuple[list[int], list[tuple[int, int]]]:
    starts, comments = landmarks(source.text)
    return [*starts, len(source.text) + 1], comments


def extent(node: t.Declaration | t.Scenario) -> Span:
    """All its lines, without the blank ones and the comments that lead to the next."""
    source, start = node.span.source, node.span.start
    starts, _ = _landmarks(source)
    end = starts[bisect_right(starts, start)]
    lines = source.text[start:end].split("\n")
    while len(lines) > 1 and (not lines[-1].strip() or lines[-1].startswith("#")):
        lines.pop()
    return Span(source, start, start + len("\n".join(lines)))


def pieces(node: t.Declaration) -> list[Excerpt]:
    """All of its extent, cut where each member starts."""
    source, whole = node.span.source, extent(node)
    _, comments = _landmarks(source)
    starts = [source.line_starts[member.span.line - 1] for member in node.members]
    found = []
    for member, (start, end) in zip(
        (None, *node.members), pairwise([whole.start, *starts, whole.end]), strict=True
    ):
        lines = source.text[start:end].rstrip().split("\n")
        indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
        text = "\n".join(line.removeprefix(indent) for line in lines)
        inside = comments[bisect_left(comments, (start,)) : bisect_left(comments, (end,))]
        found.append(Excerpt(member, text, [source.text[a:b].rstrip() for a, b in inside]))
    return found


def with_effects(node: t.Declaration, lines: Sequence[str]) -> tuple[Span, str]:
    """A card with these lines in place of its effects. Its comments and its other fields stay."""
    first, *members = pieces(node)
    given = {line.partition(":")[0]: line for line in lines}
    replaced = {*given, "only", "needs", "target", "limit", *["when"] * ("effect" not in given)}
    kept: list[str] = []
    for member, text, comments in members:
        name = member.name.text if isinstance(member, t.Field) else None
        if name == "tags" and name in given:
            tags = re.findall(r"\w+", f"{text.partition('#')[0]} {given[name]}")
            given[name] = f"tags: {', '.join(dict.fromkeys(x for x in tags if x != name))}"
        kept += comments if name is None or name in replaced else [text]
    body = [*kept, *(given["tags"] if line.startswith("tags:") else line for line in lines)]
    return extent(node), "\n".join([first.lines, textwrap.indent("\n".join(body), "    ")])
