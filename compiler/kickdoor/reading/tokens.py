"""Splits a printed text into sentences of tokens."""

import html
import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from kickdoor.text.spelling import SAME_MARKS, fold

_TOKEN = re.compile(
    r"(?P<stop><\s*/?\s*(?:br|p|div|li)\b[^<>]{0,80}>|\\+n|\n|[!?]+|(?<!\.)\.(?![.\w])|\.(?=[A-Z]\w))"
    r"|(?P<markup></?[A-Za-z][^<>]{0,80}>|&#?\w{1,8};)"
    r"|(?P<dash>\.{2,}|…|--+|(?<!\S)-(?!\S)(?! \d+ ?(?:$|[^\w ]|\w{2,3}\b))|—)"
    r"|(?P<word>[dw]\d{1,2}\b|[^\W\d_]+(?:'[^\W\d_]{1,2}\b)?(?:\((?:e?[sn]|en)\))?)"
    r"|(?P<sign>(?<![\w+-])[+-] ?)?(?P<digits>\d{1,3}(?:[.,]\d{3})+(?!\d)|\d{1,9})"
    r"|(?P<mark>[,;:()/&=%+]|(?<=\d) ?- ?(?=\d))"
)


class Token(NamedTuple):
    text: str  # folded; a number is its digits, with its sign if it has one
    start: int
    end: int
    is_capital: bool = False
    sort: str = ""  # the word, or its class: a number, a trait, unknown
    story: float = 0  # the chance that the rules would be the same without it


Tokens = Sequence[Token]
STOP, DASH = ".", "-"


def tokens(
    text: str,
    same: Mapping[str, str],
    abbreviations: Container[str] = (),
    sort_of: Callable[[str], str] = str,
) -> list[Token]:
    """`same` gives the words that the grammar uses for a contraction, a dialect or an ending."""
    found: list[Token] = []
    for match in _TOKEN.finditer(text.translate(SAME_MARKS)):
        typed, (start, end) = match[0], match.span()
        if match["word"]:
            word = fold(typed).replace("(", "").replace(")", "")
            parts = same.get(word, word.replace("'s", " 's")).split()
            is_joined = bool(found) and found[-1].is_capital and text[found[-1].end : start] == "-"
            is_capital = typed[0].isupper() or is_joined
            found += (Token(part, start, end, is_capital, sort_of(part)) for part in parts)
        elif match["digits"]:
            number = (match["sign"] or "").strip() + str(int(re.sub(r"\D", "", match["digits"])))
            found.append(Token(number, start, end, sort=sort_of(number)))
        elif match["stop"]:
            last = fold(text[found[-1].start : start]) if found and typed == "." else None
            if not (last and (last in abbreviations or (len(last) == 1 and last.isalpha()))):
                found.append(Token(STOP, start, end if typed[0] in ".!?" else start))
        elif match["dash"] or match["mark"] or html.unescape(typed) == "&":
            mark = DASH if match["dash"] else html.unescape(typed).strip()
            mark = same.get(mark, mark)
            found.append(Token(mark, start, end, sort=sort_of(mark)))
    return found


def split(found: Tokens, marks: Container[str]) -> Iterator[list[Token]]:
    """The runs between some marks, without brackets around them or commas at their ends."""
    run: list[Token] = []
    for token in (*found, None):
        if token and token.text not in marks:
            run.append(token)
            continue
        texts = [each.text for each in run]
        start = next((n for n, text in enumerate(texts) if text not in ",()-;:"), len(run))
        end = len(run) - next((n for n, x in enumerate(texts[::-1]) if x not in ",()-;"), len(run))
        end += texts[start:end].count("(") > texts[start:end].count(")") and ")" in texts[end:]
        if start < end:
            yield run[start:end]
        run = []
