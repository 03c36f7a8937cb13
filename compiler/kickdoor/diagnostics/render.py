"""One diagnostic record, shown in a terminal, as JSON, or as a pull request's annotation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from kickdoor.diagnostics.record import Diagnostic
from kickdoor.diagnostics.source import Span

# Colours a piece of text for its part: a severity, "frame" or "help".
Paint = Callable[[str, str], str]

_LINE_WIDTH = 120
_MANY = 5
# A CI server obeys `::error::` and `##[error]` in a log. `[::1]` is an address.
_LOG_COMMAND = re.compile(r"(?<=:)(?<!\[:)(?=:)|(?<=##)(?=\[)")


def as_json(found: Diagnostic) -> dict[str, object]:
    return {
        "severity": found.severity,
        "code": found.code,
        "message": found.message,
        "help": found.help,
        "file": found.span.source.path,
        "line": found.span.line,
        "column": found.span.column,
        "card": found.card,
        **({"recipe": found.recipe} if found.recipe else {}),
    }


def as_github(found: Diagnostic) -> str:
    def escaped(text: str, special: str = "") -> str:
        return "".join(f"%{ord(c):02X}" if c in f"%\r\n{special}" else c for c in printable(text))

    span = found.span
    place = f"file={escaped(span.source.path, ':,')},line={span.line},col={span.column}"
    notes = [how_to_see(found.recipe)] if found.recipe else []
    body = escaped("\n".join([found.message, found.help, *notes]))
    severity = "notice" if found.severity == "note" else found.severity
    return f"::{severity} {place},title={found.code}::{body}"


def as_text(found: Diagnostic, paint: Paint = lambda text, _part: text) -> str:
    margin = len(str(max(span.line for span, _ in ((found.span, ""), *found.related))))
    heading = paint(f"{found.severity}[{found.code}]", found.severity)
    lines = [f"{heading}: {printable(found.message)}"]
    lines += _excerpt(found.span, "", margin, found.severity, paint)
    for span, note in found.related:
        lines += _excerpt(span, note, margin, "frame", paint)
    help = printable(found.help).replace("\n", "\n" + " " * (margin + 5))
    lines.append(f"{' ' * margin} {paint('= help:', 'help')} {help}")
    if found.recipe:
        lines.append(f"{' ' * margin} {paint('= note:', 'help')} {how_to_see(found.recipe)}")
    return "\n".join(lines)


def as_texts(found: Iterable[Diagnostic], paint: Paint) -> Iterator[str]:
    """Where many have one code and one help, the first stands for them and the rest get a line."""
    alike: dict[object, list[Diagnostic]] = defaultdict(list)
    for each in (found := list(found)):
        alike[_likeness(each)].append(each)
    for each in found:
        first, *rest = alike[_likeness(each)]
        if len(rest) < _MANY:
            yield as_text(each, paint)
        elif each is first:
            lines = (f"    {_place(other.span)}: {printable(_gist(other))}" for other in rest)
            also = f"  {paint('= also:', 'help')} {len(rest)} more like it"
            yield "\n".join((as_text(each, paint), also, *lines))


def _gist(found: Diagnostic) -> str:
    """With no excerpt, the message itself must say which card it is about."""
    is_named = not found.card or f"`{found.card}" in found.message
    return found.message if is_named else f"{found.card}: {found.message}"


def _likeness(found: Diagnostic) -> object:
    return id(found) if found.related else (found.severity, found.code, found.help)


def _place(span: Span) -> str:
    return f"{printable(span.source.path)}:{span.line}:{span.column}"


def how_to_see(recipe: str) -> str:
    return f'the cookbook has a recipe: `kickdoor explain "{recipe}"`'


def printable(text: str) -> str:
    """Text that can steer neither a terminal nor a log: control characters are made visible."""
    return "".join(
        "\ufffd" if unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" else c
        for c in _LOG_COMMAND.sub(" ", text)
    )


def _excerpt(span: Span, note: str, margin: int, part: str, paint: Paint) -> list[str]:
    line, start = span.source.line_text(span.line), span.column - 1
    if start > _LINE_WIDTH:
        line, start = "…" + line[start - 40 :], 41
    if len(line) > start + _LINE_WIDTH:
        line = line[: start + _LINE_WIDTH] + "…"
    shown = printable(line).replace("\t", "    ")
    carets = "^" * max(1, _width(line[start : start + span.end - span.start]))
    gutter = paint(f"{' ' * margin} |", "frame")
    return [
        f"{' ' * margin}{paint('-->', 'frame')} {_place(span)}",
        f"{paint(f'{span.line:>{margin}} |', 'frame')} {shown}".rstrip(),
        f"{gutter} {' ' * _width(line[:start])}{paint(f'{carets} {note}'.rstrip(), part)}",
    ]


def _width(text: str) -> int:
    """Columns on a terminal: wide letters take two, and combining marks none."""
    return sum(
        0 if unicodedata.category(c) == "Mn" else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text.replace("\t", "    ")
    )
