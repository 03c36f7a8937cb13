"""Says in an author's words why a line does not parse."""

import re
import unicodedata
from dataclasses import dataclass

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from kickdoor.diagnostics import listed

_QUOTES = "\"“”„'‘’«»"
_LONGEST_QUOTE = 30
_LONGEST_HEADING = 1_000
_KINDS_OF_TOKEN = {
    "NAME": "a word",
    "INT": "a number",
    "STRING": "text in quotes",
    "COLON": "a colon",
    "CLOSE": "a closing bracket",
    "_NL": "the end of the line",
}
_AT_THE_MARGIN = 'a card starts like `monster troll "Troll":`, and its other lines are indented'
_UNCLOSED = 'put text between two `"`; for several lines, between two `"""`'
# Long text that has run on over the next card's first line, up to where that card's text opens.
_RUNAWAY = re.compile(r'"""(?:(?!""").)*?\n\w+ \w+ "(?:(?!""").)*"""', re.DOTALL)

# Advice for lines that no small mend puts right, by the look of the whole line.
_HABITS = (
    (r"\S.*", _AT_THE_MARGIN),
    (r' +(?!ability)\w+ \w+ ".*":?', "a card starts at the margin: remove the indent"),
    (
        r" +.*\b(\d+|all|per) (\w+ )+or \w+ \w.*",
        "for a choice of words, write `1 item where (it is A or B)`",
    ),
)
# For a word that can only go on from an earlier line.
_SEQUELS = {
    "else": "`else` goes right after an `if`, a `may` or a loss, lined up with it",
    "or": "`or:` goes right after `either:`, lined up with it",
    "then": "`then:` goes right after `may:`, lined up with it",
}
_TIMINGS = ("before", "after")
_INLINE_TRIGGER = re.compile(r"(?<!when): *(before|after) [^:]*$")
_HEADING = re.compile(r"(?<=\s)(\w+)[^:\n]*:\s*(#.*\n\s*)*\Z")


@dataclass
class Complaint:
    code: str
    start: int
    end: int
    message: str
    help: str
    mendable: bool = True  # whether another spelling of the line is worth looking for
    vague: bool = False  # whether it only says where parsing stopped, which a mend knows better


def complain(error: UnexpectedInput, text: str, keywords: dict[str, str]) -> Complaint:
    """`keywords` maps the grammar's names for its keywords to their spelling."""
    if (runaway := _RUNAWAY.search(text)) and runaway.end() == error.pos_in_stream:
        return _stray_character(text, runaway.start())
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
            _end_of_code(text[: text.index("\n", end)]),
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
            "write what belongs here on the next line, indented further, "
            "or leave out the colon if there is nothing",
            mendable=False,
        )
    if token.type in ("$END", "_DEDENT"):
        last = _end_of_code(text[:end])
        if "OR" in expected:
            wanted = "`either:` needs a second branch: add `or:` and what it does"
        elif "STEPS" in expected:
            wanted = "a scenario ends with `steps:` and, under it, moves such as `ana kicks`"
        message = "something is missing after this line"
        return Complaint("syntax", last, last + 1, message, wanted, mendable=False)
    line_start = text.rfind("\n", 0, start) + 1
    line = text[line_start : text.index("\n", start)].expandtabs()
    if token.type == "_NL":
        return Complaint("syntax", start, start + 1, "this line ends too early", wanted)
    if token in _TIMINGS and "MAY" in expected:  # where a statement may start
        return _nested_trigger(start, end)
    if token == ":" and (inline := _INLINE_TRIGGER.search(text, line_start, start)):
        return _nested_trigger(*inline.span(1))
    if line[0] == " " and token.type in ("AND", "COMMA") and "_NL" in expected:
        wanted = "write one thing a line, each under the last"
    elif (heading := _table_heading(text, start, expected)) is not None:
        return _rowless(text, start, end, heading)
    elif sequel := _sequel(line, len(text[line_start:start].strip())):
        wanted = sequel
    else:
        wanted = next((advice for look, advice in _HABITS if re.fullmatch(look, line)), wanted)
    return Complaint("syntax", start, end, unexpected(token), wanted, vague=True)


def _sequel(line: str, read: int) -> str | None:
    """Only if parsing stopped at the word itself, or its colon, is the word out of place."""
    word = line.strip().partition(":")[0]
    return _SEQUELS.get(word) if read <= len(word) + 1 else None


def _table_heading(text: str, start: int, expected: set[str]) -> int | None:
    """Where the heading starts, if the parser is waiting for the rows of a table."""
    above = text.rfind("\n", 0, _end_of_code(text[:start])) + 1
    found = _HEADING.search(text[above:start]) if start - above < _LONGEST_HEADING else None
    if not found or not text[above].isspace() or found[1] in ("ability", "player", "steps"):
        return None
    return above + found.start() if expected in ({"INT"}, {"_NL"}) else None


def _nested_trigger(start: int, end: int) -> Complaint:
    help = (
        "move it out, so that it lines up with the card's fields; "
        "a door, treasure or curse with a trigger stays in play until it is discarded"
    )
    return Complaint("syntax", start, end, "a trigger cannot stand inside an effect", help, False)


def _rowless(text: str, start: int, end: int, heading: int) -> Complaint:
    """Any unknown heading parses as a roll table, so the fault may be in the heading."""
    word = re.split(r"\W", text[heading:start])[0]
    if word in _TIMINGS:
        return _nested_trigger(heading, heading + len(word))
    if word not in ("roll", "match"):
        help = "a heading starts with `if`, `for`, `roll`, `may` or `either`"
        return Complaint("syntax", heading, heading + len(word), unexpected(word), help)
    help = "a row of a table starts with its results, as in `1 to 3: lose 1 level`"
    return Complaint("syntax", start, end, unexpected(text[start:end]), help)


def unexpected(text: str) -> str:
    shown = text.partition("\n")[0]
    if len(shown) > _LONGEST_QUOTE:
        shown = f"{shown[:_LONGEST_QUOTE]}…"
    return f"I did not expect `{shown}` here" if shown else "something is missing here"


def _stray_character(text: str, start: int) -> Complaint:
    character = text[start]
    if character in _QUOTES:
        if text.startswith('"""', start):
            help = 'add `"""` where it ends'
            return Complaint("syntax", start, start + 3, "this text is not closed", help, False)
        message = "this text is not closed" if character in '"“”„' else "text goes in double quotes"
        return Complaint("syntax", start, start + 1, message, _UNCLOSED)
    if character == "." and text[start + 1].isdecimal():
        return Complaint("syntax", start, start + 1, "numbers must be whole", "round it")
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
    """Where the text ends, but for blanks and comments."""
    lines = text.split("\n")
    while len(lines) > 1 and lines[-1].strip()[:1] in ("", "#"):
        lines.pop()
    lines[-1] = re.sub(r'#[^"”]*$', "", lines[-1])
    return len("\n".join(lines).rstrip())
