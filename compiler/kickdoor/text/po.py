"""The PO file format.

polib does not serve here. It reads on past a missing quote, drops the comments of obsolete entries,
rewraps a translator's comments, and cannot say where in the file a translation is.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from kickdoor.diagnostics import Problem, Source, Span

_WIDTH = 79
_ESCAPES = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_ESCAPING = str.maketrans({character: f"\\{letter}" for letter, character in _ESCAPES.items()})
_SPACE = r"(?:\s|\\\n)"
_KEYWORD = rf"msgctxt|msgid_plural|msgid|msgstr(?:{_SPACE}*\[{_SPACE}*[0-9]+{_SPACE}*\])?"
# As in gettext, a line end is only space, and a backslash before one joins the lines.
_TOKEN = re.compile(
    rf"""(?P<space>{_SPACE}++)
    | (?P<obsolete>\#~[^\S\n]*(?="|{_KEYWORD}))
    | (?P<comment>\#.*)
    | (?P<domain>domain{_SPACE}*"[^"\n]*")
    | (?P<keyword>{_KEYWORD})
    | (?P<string>"(?:[^"\\\n]|\\[abfnrtv"\\\n0-7]|\\x[0-9a-fA-F])*+")
    | (?P<broken>.)""",
    re.VERBOSE,
)
_MARK = re.compile(r"^#(~?\||[.:,!])?")
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]+)|(.))", re.DOTALL)
# Bytes as `surrogateescape` holds them. In Shift JIS or Big5, a letter's second byte may be ASCII.
_BYTES = re.compile("[\udc80-\udcff][\udc80-\udcff\0-\x7f]*")
# What may follow each keyword within an entry, the usual one first.
_NEXT = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[0]",),
}


@dataclass
class Entry:
    strings: dict[str, str] = field(default_factory=dict)  # by keyword, in order
    comments: list[str] = field(default_factory=list)  # `#`: the translator's, as typed
    notes: list[str] = field(default_factory=list)  # `#.`: Kickdoor's, for the translator
    references: list[str] = field(default_factory=list)  # `#:`
    flags: list[str] = field(default_factory=list)  # `#,`
    previous: list[str] = field(default_factory=list)  # `#|`: what a fuzzy entry translated
    obsolete: bool = False
    span: Span | None = None  # of the translation

    @property
    def context(self) -> str:
        return self.strings.get("msgctxt", "")

    @property
    def source(self) -> str:
        return self.strings.get("msgid", "")

    @property
    def translation(self) -> str:
        return self.strings.get("msgstr", self.strings.get("msgstr[0]", ""))

    @property
    def is_header(self) -> bool:
        return self.strings.get("msgid") == "" and not self.context and not self.obsolete

    @property
    def is_whole(self) -> bool:
        return any(keyword.startswith("msgstr") for keyword in self.strings)


@dataclass
class _Field:
    """A keyword and the strings that follow it."""

    keyword: Span
    is_obsolete: bool
    strings: list[Span] = field(default_factory=list)


def parse(source: Source) -> list[Entry]:
    """The entries. Comments at the end of the file make one more, with no strings."""
    entries, last, opened = [Entry()], "", Span(source, 0, 0)
    for item in _items(source):
        if isinstance(item, Span):
            if entries[-1].is_whole and not _is_aside(item):
                entries.append(Entry())
                last = ""
            _add_comment(entries[-1], item.text.rstrip())
            continue
        keyword = re.sub(rf"{_SPACE}|\b0+\B", "", item.keyword.text)  # `msgstr [01]`
        if not item.strings:
            raise _broken(item.keyword)
        if keyword in _NEXT[""] and entries[-1].is_whole:
            entries.append(Entry())
            last = ""
        entry = entries[-1]
        _check_order(entry, last, opened, keyword, item.keyword)
        last, opened = keyword, item.keyword
        entry.obsolete = item.is_obsolete
        entry.strings[keyword] = "".join(map(_unquoted, item.strings))
        if entry.is_whole:
            entry.span = (entry.span or item.strings[0]).through(item.strings[-1])
    if last and not entries[-1].is_whole:
        raise _unfinished(last, opened)
    _decode_bytes(entries, source)
    return [entry for entry in entries if entry.strings or entry.comments]


def _items(source: Source) -> list[_Field | Span]:
    """The fields and the comments, in the order in which they start."""
    items: list[_Field | Span] = []
    current, is_obsolete = None, False
    for token in _TOKEN.finditer(source.text):
        span = Span(source, *token.span())
        match token.lastgroup:
            case "space":
                is_obsolete = is_obsolete and "\n" not in token[0]
            case "obsolete":
                is_obsolete = True
            case "comment":
                items.append(span)
                if current and current.keyword.text.startswith("msgstr") and not _is_aside(span):
                    current = None  # the next entry has begun
            case "domain":
                current = None
            case "keyword":
                items.append(current := _Field(span, is_obsolete))
            case "string" if current:
                current.strings.append(span)
            case "string":
                raise _out_of_place(span)
            case _:
                raise _broken(span)
    return items


def _line(span: Span) -> Span:
    """The whole line in which a span starts."""
    start = span.source.line_starts[span.line - 1]
    return Span(span.source, start, start + len(span.source.line_text(span.line)))


def _is_aside(comment: Span) -> bool:
    """Whether it is a translator's remark on the string before it, in the same line."""
    before = _line(comment).text[: comment.column - 1]
    return bool(before.strip()) and not _MARK.split(comment.text)[1]


def _add_comment(entry: Entry, line: str) -> None:
    mark, text = _MARK.split(line)[1:]
    if mark in (",", "!"):
        entry.flags += text.replace(",", " ").split()
    elif mark:
        lists = {".": entry.notes, ":": entry.references}
        lists.get(mark, entry.previous).append(text.strip())
    else:
        entry.comments.append(text.removeprefix(" "))


def _check_order(entry: Entry, last: str, last_place: Span, keyword: str, place: Span) -> None:
    is_further_plural = "[" in last and "[" in keyword and keyword not in entry.strings
    if keyword in _NEXT.get(last, ()) or is_further_plural:
        return
    raise _unfinished(last, last_place) if last and last in _NEXT else _out_of_place(place)


def _broken(place: Span) -> Problem:
    help = 'a line is `msgstr "…"` with both its quotes; inside them, write `\\"` for a quote and '
    help += "`\\\\` for a backslash"
    return Problem("catalog-broken", _line(place), "this line of the catalog is broken", help)


def _unfinished(keyword: str, place: Span) -> Problem:
    due = _NEXT[keyword][0]
    help = f'add a line `{due} ""` under it'
    return Problem("catalog-broken", _line(place), f"this entry has no `{due}`", help)


def _out_of_place(place: Span) -> Problem:
    help = "an entry is `msgctxt`, `msgid` and `msgstr`, in that order"
    return Problem("catalog-broken", _line(place), "this line is out of place", help)


def _unquoted(string: Span) -> str:
    return _ESCAPE.sub(_unescaped, string.text[1:-1]).partition("\0")[0]


def _unescaped(escape: re.Match[str]) -> str:
    octal, hexadecimal, letter = escape.groups()
    if letter:
        return "" if letter == "\n" else _ESCAPES[letter]
    byte = int(octal, 8) % 256 if octal else int(hexadecimal[-2:], 16)
    return bytes([byte]).decode("ascii", "surrogateescape")


def _decode_bytes(entries: list[Entry], source: Source) -> None:
    """Escapes such as `\\303\\266` are bytes, in the encoding that the header names."""
    header = next((entry.translation for entry in entries if entry.is_header), "")
    declared = re.search(r"charset=(?!CHARSET)([\w-]+)", header)
    encoding = declared[1] if declared else "UTF-8"

    def decoded(run: re.Match[str]) -> str:
        return run[0].encode("ascii", "surrogateescape").decode(encoding)

    for entry in entries:
        for keyword, text in entry.strings.items():
            try:
                entry.strings[keyword] = unicodedata.normalize("NFC", _BYTES.sub(decoded, text))
            except (LookupError, ValueError) as error:
                message = f"the escapes in this entry are no letters in {encoding}"
                span, help = entry.span or Span(source, 0, 0), "type the letters themselves"
                raise Problem("catalog-broken", span, message, help) from error


def dump(entries: list[Entry]) -> str:
    return "\n".join("".join(f"{line}\n" for line in _entry_lines(entry)) for entry in entries)


def _entry_lines(entry: Entry) -> Iterator[str]:
    yield from (f"# {comment}".rstrip() for comment in entry.comments)
    yield from (f"#. {line}" for note in entry.notes for line in _wrapped(note))
    yield from (f"#: {reference}" for reference in entry.references)
    if entry.flags:
        yield f"#, {', '.join(entry.flags)}"
    yield from (f"#{'~' * entry.obsolete}| {line}" for line in entry.previous)
    for keyword, text in entry.strings.items():
        yield from ("#~ " * entry.obsolete + line for line in string_lines(keyword, text))


def _wrapped(note: str) -> list[str]:
    return textwrap.wrap(note, _WIDTH - len("#. "), break_long_words=False)


def string_lines(keyword: str, text: str) -> list[str]:
    """A keyword and its string, broken at line ends and spaces as gettext does it."""
    rows = [row.translate(_ESCAPING) for row in re.findall(r".*\n|.+", text)]
    whole = f'{keyword} "{"".join(rows)}"'
    if len(rows) < 2 and len(whole) <= _WIDTH:
        return [whole]
    wrapper = textwrap.TextWrapper(_WIDTH - 2, drop_whitespace=False, break_long_words=False)
    return [f'{keyword} ""', *(f'"{part}"' for row in rows for part in wrapper.wrap(row))]
