"""The one style. It changes only the space between words, and the spelling of signs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass

from kickdoor.syntax import tree as t
from kickdoor.syntax.layout import SPACES, TEXT

_INDENT = "    "
_PIECE = re.compile(
    rf"(?P<text>{TEXT})|(?P<comment>#[^\n]*)|(?P<end>\n)|(?P<space>[{SPACES}]+)"
    r"|(?P<number>[1-9][0-9]{0,2}(?:[.,][0-9]{3})+(?!\w))"
    r"|(?P<sign>[<>!]=|[-\u2010-\u2014\u2212+*/×÷=<>≥≤≠(),:])"
    rf"|(?P<word>[^-\u2010-\u2014\u2212+*/×÷=<>!≥≤≠(),:\"“”„#\n{SPACES}]+)"
)
_PLAIN = {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "/", **dict.fromkeys("‐‑‒–—−", "-")}


@dataclass
class _Line:
    indent: str = ""
    code: str = ""
    comment: str = ""
    depth: int = 0


def formatted(file: t.File) -> str:
    """Of a file with no syntax error."""
    lines = list(_lines(file))
    _nest(lines)
    written: list[str] = []
    was_inside = is_opened = False
    for line in lines:
        text = "  ".join(filter(None, (line.code, line.comment)))
        is_start = bool(text) and line.depth == 0
        is_apart = not text or (is_start and was_inside)
        if is_apart and written and written[-1] and not is_opened:
            written.append("")
        if text:
            written.append(_INDENT * line.depth + text)
            was_inside, is_opened = line.depth > 0, line.code.endswith(":")
    return "\n".join(written).rstrip("\n") + "\n" if written else ""


def _lines(file: t.File) -> Iterator[_Line]:
    sums = (node for node in nodes(file) if isinstance(node, t.Arithmetic))
    between = {at for n in sums for at in range(n.left.span.end, n.right.span.start)}
    line, is_glued, is_signed = _Line(), True, False
    for piece in _PIECE.finditer(file.source.text + "\n"):
        sort, text = piece.lastgroup, _PLAIN.get(piece[0], piece[0])
        if sort == "end":
            yield line
            line, is_glued, is_signed = _Line(), True, False
        elif sort == "comment":
            line.comment = text.rstrip()
        elif sort == "space":
            line.indent += "" if line.code else re.sub(r"[^\t]", " ", text)
        else:
            is_glued |= text in ",:)" or (is_signed and text[0].isdecimal())
            line.code += " " * (not is_glued) + text
            is_signed = text in "+-" and piece.start() not in between
            # A language code such as es-AR is one word to its reader.
            is_code = text == "-" and line.code.startswith("language:")
            line.code = line.code[:-2] + "-" if is_code and line.code[-2] == " " else line.code
            is_glued = text == "(" or is_code


def _nest(lines: list[_Line]) -> None:
    """A comment goes with the code that is indented as it is, before it or after it."""
    indents, known = [""], {"": 0}
    for line in lines:
        if line.code:
            if line.indent not in indents:
                indents.append(line.indent)
            del indents[indents.index(line.indent) + 1 :]
            known = {indent: depth for depth, indent in enumerate(indents)}
        is_deeper = line.indent.startswith(indents[-1])
        line.depth = known.get(line.indent, len(indents) if is_deeper else len(indents) - 1)
    following = 0
    for line in reversed(lines):
        if line.code:
            following = line.depth
        elif line.comment:
            line.depth = max(line.depth, following)


def nodes(root: object) -> Iterator[t.Node | t.File]:
    if isinstance(root, tuple | list):
        for each in root:
            yield from nodes(each)
    elif isinstance(root, t.Node | t.File):
        yield root
        yield from nodes([getattr(root, each.name) for each in fields(root) if each.name != "span"])


def meaning(root: object) -> object:
    """A tree without its places, so that two can be compared."""
    if isinstance(root, t.File):
        comments = [span.text.rstrip() for span in root.comments]
        return meaning(root.declarations), meaning(root.scenarios), comments
    if isinstance(root, tuple | list):
        return [meaning(each) for each in root]
    if is_dataclass(root):
        parts = (getattr(root, f.name) for f in fields(root) if f.name not in ("span", "written"))
        return type(root), *map(meaning, parts)
    return root
