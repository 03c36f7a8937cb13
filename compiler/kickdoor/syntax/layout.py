"""Lines and indentation: where declarations start, and how deeply each line is nested."""

import re
from collections.abc import Iterator

from lark import Token
from lark.lark import PostLex

from kickdoor.syntax.complaints import Complaint

MAX_NESTING = 12
MAX_BRACKETS = 4
MAX_LINE_WORDS = 200
MAX_LINE_LINKS = 12

SPACES = "\t \u00a0\u2000-\u200b\u202f\u3000\ufeff"
# Each way starts with one fixed character, which makes a search several times as quick.
_CURLY = (rf"{mark}[^\n]*?[“”](?=:?[^\S\n]*[#\n])" for mark in "“”„")
TEXT = "|".join([r'"""[\s\S]*?"""(?!")|"(?:[^"\\\n]|\\.)*"', *_CURLY])
# A field at the margin has lost its indent: it stays with its card, and is one error there.
_START = rf"\n(?P<start>)(?=[^{SPACES}\n#])(?!(?:bad stuff|\w+):)"
_LANDMARK = re.compile(rf"{TEXT}|#(?P<comment>[^\n]*)|{_START}")
_ODD_SPACE = re.compile(r"[^\t ]")
_LINKS = frozenset(("of", "not", "per", "+", "-", "*"))


def landmarks(text: str) -> tuple[list[int], list[tuple[int, int]]]:
    """The offsets at which declarations start, and the extents of the comments."""
    starts, comments = [0], []
    for found in _LANDMARK.finditer(text + "\n"):
        if found.lastgroup == "start":
            starts.append(found.end())
        elif found.lastgroup == "comment":
            comments.append(found.span())
    return starts, comments


def code(text: str) -> str:
    """Without its comments and what stands in quotes."""
    return _LANDMARK.sub(" ", text)


class LayoutError(Exception):
    def __init__(self, code: str, start: int, end: int, message: str, help: str) -> None:
        self.complaint = Complaint(code, start, end, message, help, code != "over-limit")


class Layout(PostLex):
    """Turns indentation into tokens, and bounds how deeply anything nests.

    Indents are compared as text, never by giving a tab a width: Lark's own Indenter would
    guess at a mix of tabs and spaces.
    """

    always_accept = ("_NL",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        indents = [""]
        words = links = brackets = 0
        for token in stream:
            yield token
            if token.type == "_NL":
                words = links = brackets = 0
                yield from _indentation(token, indents)
                continue
            words += token.type not in ("NAME", "INT", "COMMA")
            links += token in _LINKS or token.type in ("MINUS", "TIMES")
            brackets += (token.type == "OPEN") - (token.type == "CLOSE")
            if words > MAX_LINE_WORDS or links > MAX_LINE_LINKS or brackets > MAX_BRACKETS:
                raise LayoutError(
                    "over-limit",
                    token.start_pos or 0,
                    token.end_pos or 0,
                    "this line is too involved",
                    f"the limit is {MAX_BRACKETS} brackets inside one another, {MAX_LINE_LINKS} "
                    f"of `of`, `not` and arithmetic signs, and {MAX_LINE_WORDS} keywords a line",
                )


def _indentation(newline: Token, indents: list[str]) -> Iterator[Token]:
    written = newline.rpartition("\n")[2]
    indent = _ODD_SPACE.sub(" ", written)
    end = newline.end_pos or 0

    def error(code: str, message: str, help: str) -> LayoutError:
        return LayoutError(code, end - len(written), end, message, help)

    if indent in indents:
        while indents[-1] != indent:
            indents.pop()
            yield Token.new_borrow_pos("_DEDENT", "", newline)
    elif indent.startswith(indents[-1]):
        if len(indents) > MAX_NESTING:
            help = f"the limit is {MAX_NESTING} levels of indentation"
            raise error("over-limit", "this line is nested too deeply", help)
        indents.append(indent)
        yield Token.new_borrow_pos("_INDENT", "", newline)
    elif len(set(indent + indents[-1])) > 1:
        raise error(
            "indentation",
            "tabs and spaces are mixed here, so the nesting is unclear",
            "indent this card with spaces only, or with tabs only",
        )
    else:
        depths = " or ".join(str(len(known)) for known in indents[1:])
        raise error(
            "indentation",
            "this line does not line up with any line above it",
            f"indent it by {depths} {'tabs' if indent[0] == chr(9) else 'spaces'}",
        )
