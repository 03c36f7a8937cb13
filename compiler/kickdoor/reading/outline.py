"""Source as a tree of lines, which is how the meanings of sentences are put together."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

_PIECES = re.compile(r"([\[\];])")
_COUNTED = re.compile(
    r"(\b(?:all|[2-9]|\d\d+|pips|d6|number of|cannot \w+)|\)|^\w+(?= [\w ]*totalling))"
    r"((?: (?!(?:of|in|if|this|to|for|and|totalling) )\w+){0,3}? )"
    r"(level|item|card|treasure|door|race|class|monster|curse|player|oneshot)\b(?! card| of| [+-])"
)


@dataclass(eq=False)
class Line:
    text: str
    sentence: int  # the one that it comes from
    body: list["Line"] = field(default_factory=list)
    is_further: bool = False  # "another level", so that it cannot be a rule said again
    is_unread: bool = False  # a `manual` that may mean anything

    @property
    def word(self) -> str:
        return self.text.partition(" ")[0]

    @property
    def rest(self) -> str:
        return self.text.partition(" ")[2]

    @property
    def is_trigger(self) -> bool:
        return self.word in ("after", "before")

    def under(self, text: str) -> "Line":
        return Line(text, self.sentence, [self])

    def around(self, text: str) -> "Line":
        """Its block under another heading."""
        return Line(text, self.sentence, self.body)


def parse(meaning: str, sentence: int, is_further: bool) -> list[Line]:
    """`a; if b [c] else [d]`. A heading with nothing under it is dropped, if it is no command."""
    blocks: list[list[Line]] = [[]]
    for piece in _PIECES.split(meaning):
        if piece == "[" and blocks[-1]:
            blocks.append(blocks[-1][-1].body)
        elif piece == "]" and len(blocks) > 1:
            if not blocks.pop() and not blocks[-1][-1].word.isupper():
                blocks[-1].pop()
        elif piece not in "[];" and piece.strip():
            blocks[-1].append(Line(piece.strip(), sentence, [], is_further))
    return blocks[0]


def walk(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from walk(line.body)


def written(lines: list[Line], depth: int = 0) -> Iterator[tuple[str, int]]:
    """Each line of source, with the number of its sentence."""
    for line in lines:
        head, body = "    " * depth + _tidied(line.text), line.body
        if line.text == "else" and [x.word for x in body] in (["if"], ["if", "else"]):
            yield from written([body[0].around(f"else {body[0].text}"), *body[1:]], depth)
        elif len(body) == 1 and not body[0].body and ": " not in body[0].text.partition('"')[0]:
            yield f"{head}: {_tidied(body[0].text)}", body[0].sentence
        else:
            yield head + ":" * bool(body), line.sentence
            yield from written(body, depth + 1)


def _tidied(text: str) -> str:
    """Singular and plural mean the same, but people will read this."""
    if '"' in text:
        return text
    text = text.replace(" or ", ", ") if text.startswith("joins:") else text
    text = re.sub(r"\( | \)", lambda found: found[0].strip(), text).replace("= +", "= ")
    text = text.replace(" in play", "") if re.match(r"can(not)? [^(]*$", text) else text
    text = re.sub(r"per \(number of ([^()]*)\)", r"per \1", text)
    return _COUNTED.sub(lambda found: found[0] + ("es" if found[3] == "class" else "s"), text)
