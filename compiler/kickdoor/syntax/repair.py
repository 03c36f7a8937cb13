"""Small mends to try on a line that does not parse. One that works becomes the help."""

import re
from collections.abc import Iterable, Iterator

from kickdoor.diagnostics import closest

_QUOTED = re.compile(r'("[^"]*"|#.*)')

# Habits from other languages and from printed cards, outside quotes.
_REWRITES = (
    (r"==", "="),
    (r"=>", ">="),
    (r"=<", "<="),
    (r"<>", "!="),
    (r"&&?", "and"),
    (r"\|\|", "or"),
    (r"//", "#"),
    (r"\s*[.;,!]+\s*$", ""),
    (r":\s*:", ":"),
    (r";", ":"),
    (r"\belif\b", "else if"),
    (r"\botherwise\b", "else"),
    (r"\b(vs\.?|versus)(?=\s)", "against"),
    (r"\bbad[_-]?stuff\b", "bad stuff"),
    (r"(?<!is )\bat least\s+", ""),
    (r"\bone-shot", "oneshot"),
    (r"^([+-] ?\d+) (?:to |on )?run(?:ning)? away\b", r"escape \1"),
    (r"\brun(ning)? away\b", "escape"),
    (r"^(\w+) items (?=[+=-])", r"\1_limit "),
    (r"^(\w+) (\w+) (?=[+=-] ?\d)", r"\1_\2 "),
    (r"\s+then:?", ":"),
    (r"(^|(?<=: ))(you|they) (must )?(?!are |have )", ""),
    (r"^([+-] ?\d)", r"strength \1"),
    (r"(?<=against )(\w+)(,| and) ", r"\1 or "),
    (r"^(if [^:]+): *(.+)", r"\2 \1"),
    (r"^(?!else)([^:]+?) (if [^:]+)$", r"\2: \1"),
    (r"^(\d+)\s*[-–]\s*(\d+):", r"\1 to \2:"),
    (r"^(\w+):\s*([+-].*)", r"\1 \2"),
    (r"(\d)[.,]\d\d?\b", r"\1"),
    (r"(\d)[ '’](\d{3})\b", r"\1\2"),
    (r"^(\w+: *\d+) *[^\W\d]+$", r"\1"),
    (r"\bwhere\s+([^(:][^:]*)", r"where (\1)"),
    (r"(?<=[^\W\d])[-'’](?=[^\W\d])", "_"),
    (r"^(\w+ )(\d+)_?([^\W\d]\w*)", r"\1\3_\2"),
)


def difference(line: str, mended: str) -> tuple[int, int]:
    """The stretch of a line that its mend replaces, in whole words. Empty if it only adds."""
    old, new = (re.findall(r"\w+|.", text) for text in (line, mended))
    start = _shared(old, new)
    end = len(old) - _shared(old[start:][::-1], new[start:][::-1])
    before = len("".join(old[:start]))
    return before, before + len("".join(old[start:end]).rstrip())


def _shared(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (one, other) in pairs if one != other), min(len(old), len(new)))


def mends(line: str, keywords: Iterable[str]) -> Iterator[str]:
    """Other spellings of a line, which is given without its indent. The likeliest come first."""
    pieces = _QUOTED.split(line)

    def outside_quotes(pattern: str, replacement: str) -> str:
        return "".join(
            piece if index % 2 else re.sub(pattern, replacement, piece)
            for index, piece in enumerate(pieces)
        )

    if quoted := re.match(r"""(text|flavour|art): *["'“„‘«]*(.*?)["'”“’»]*$""", line):
        yield '{}: "{}"'.format(quoted[1], re.sub(r'(?<!\\)"', r'\\"', quoted[2]))
    yield "".join(piece if index % 2 else piece.lower() for index, piece in enumerate(pieces))
    for word in dict.fromkeys(re.findall(r"[^\W\d]+", "".join(pieces[::2]))):
        if word not in keywords and (keyword := closest(word, keywords)):
            yield outside_quotes(rf"\b{word}\b", keyword)
    for pattern, replacement in _REWRITES:
        yield outside_quotes(pattern, replacement)
    code = line if not pieces[1:] or pieces[-2][0] != "#" else "".join(pieces[:-2]).rstrip()
    yield from (f"{code}:", f'{code}"', f"{code})")
    if code.endswith(":") and " " in code:
        yield from (code[:-1], f'{code[:-1]}":', f"{code[:-1]}):")
    yield re.sub(r"^(bad stuff|\w+) +", r"\1: ", code)
    if header := re.match(r"""(\w+) +(\w+ +)??["'“„‘«](.*?)["'”“’»]*(:?)$""", code):
        id = header[2] or re.sub(r"\W+", "_", header[3].lower()).strip("_")
        yield f'{header[1]} {id.strip()} "{header[3]}"{header[4]}'
    if header := re.match(r'(\w+) +([\w ]+?) *(".*)', code):
        yield f"{header[1]} {header[2].replace(' ', '_')} {header[3]}"
    if header := re.match(r'([a-z_]+ +\w+) +([^":]+)(:?)$', code):
        yield f'{header[1]} "{header[2]}"{header[3]}'
