"""Says in an author's words why a line does not parse."""

import re
import unicodedata
from dataclasses import dataclass

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from kickdoor.diagnostics import listed

_QUOTES = "\"“”„'‘’«»"
_LONGEST_QUOTE = 30
_KINDS_OF_TOKEN = {
    "NAME": "a word",
    "INT": "a number",
    "STRING": "text in quotes",
    "COLON": "a colon",
    "CLOSE": "a closing bracket",
    "_NL": "the end of the line",
}


@dataclass
class Complaint:
    code: str
    start: int
    end: int
    message: str
    help: str
    mendable: bool = True  # whether another spelling of the line is worth looking for


def complain(error: UnexpectedInput, text: str, keywords: dict[str, str]) -> Complaint:
    """`keywords` maps the grammar's names for its keywords to their spelling."""
    if isinstance(error, UnexpectedCharacters):
        return _stray_character(text, error.pos_in_stream or 0)
    assert isinstance(error, UnexpectedToken)
    token = error.token
    start, end = token.start_pos or 0, token.end_pos or 0
    expected = set(error.accepts or error.expected)
    wanted = _wanted(expected, keywords)
    if token.type == "_INDENT":
        return Complaint(
            "indentation",
            end,
            end + 1,
            "this line is indented, but the line above does not open a block",
            "line it up with the line above, or end that line with a colon",
        )
    if "_INDENT" in expected:
        colon = _end_of_code(text[:start] if token.type not in ("$END", "_DEDENT") else text[:end])
        return Complaint(
            "syntax",
            colon - 1,
            colon,
            "nothing is indented under this colon",
            "write what belongs here on the next line, indented further",
            mendable=False,
        )
    if token.type in ("$END", "_DEDENT"):
        last = _end_of_code(text[:end])
        return Complaint("syntax", last, last + 1, "something is missing after this line", wanted)
    if token.type == "_NL":
        return Complaint("syntax", start, start + 1, "this line ends too early", wanted)
    shown = token if len(token) <= _LONGEST_QUOTE else f"{token[:_LONGEST_QUOTE]}…"
    return Complaint("syntax", start, end, f"I did not expect `{shown}` here", wanted)


def _stray_character(text: str, start: int) -> Complaint:
    character = text[start]
    if character in _QUOTES:
        message = "this text is not closed, or not in double quotes"
        help = 'put text between two `"`; for several lines, between two `"""`'
        return Complaint("syntax", start, start + 1, message, help)
    if word := re.match(r"[0-9]\w*", text[start:]):
        message = f"`{word[0][:_LONGEST_QUOTE]}` is neither a number nor a word"
        help = "put a space after a number; an id starts with a letter"
        return Complaint("syntax", start, start + word.end(), message, help)
    shown = f"`{character}`"
    if not character.isprintable():
        shown = f"an invisible character ({unicodedata.name(character, f'U+{ord(character):04X}')})"
    help = "remove it, or put it inside quotes; a comment starts with `#`"
    return Complaint("syntax", start, start + 1, f"I did not expect {shown} here", help)


def _wanted(expected: set[str], keywords: dict[str, str]) -> str:
    kinds = [words for name, words in _KINDS_OF_TOKEN.items() if name in expected]
    spelt = sorted(keywords[name] for name in expected if name in keywords)
    if spelt and len(spelt) <= 4:
        kinds.insert(0, listed(spelt))
    return f"here I expected {' or '.join(kinds or ['a sign such as `+`, `-` or `=`'])}"


def _end_of_code(text: str) -> int:
    """Where the last line that is not blank or a comment ends."""
    lines = text.split("\n")
    while len(lines) > 1 and lines[-1].strip()[:1] in ("", "#"):
        lines.pop()
    return len("\n".join(lines).rstrip())
