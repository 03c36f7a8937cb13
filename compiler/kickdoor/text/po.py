"""The PO file format.

polib does not serve here. It reads on past a missing quote, drops the comments of obsolete entries,
rewraps a translator's comments, and cannot say where in the file a translation is.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from kickdoor.diagnostics import Problem, Source, Span

_WIDTH = 79
_ESCAPES = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_ESCAPING = str.maketrans({character: f"\\{letter}" for letter, character in _ESCAPES.items()})
_KEYWORD = r"msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?"
_STRING = re.compile(rf'(?:({_KEYWORD})\s*)?("(?:[^"\\]|\\[abfnrtv"\\])*")')
_OBSOLETE = re.compile(rf'#~\s*(?="|{_KEYWORD})')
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


def parse(source: Source) -> list[Entry]:
    """The entries. Comments at the end of the file make one more, with no strings."""
    entries, keyword, opened = [Entry()], "", Span(source, 0, 0)
    for line in _lines(source):
        marker = _OBSOLETE.match(line.text)
        if line.text.startswith("#") and not marker:
            if entries[-1].is_whole:
                entries.append(Entry())
                keyword = ""
            _add_comment(entries[-1], line.text)
            continue
        found = _STRING.fullmatch(line.text, marker.end() if marker else 0)
        if not found:
            help = 'a line is `msgstr "…"` with both its quotes; inside them, write `\\"` for a '
            help += "quote and `\\\\` for a backslash"
            raise Problem("catalog-broken", line, "this line of the catalog is broken", help)
        if found[1]:
            if entries[-1].is_whole and found[1] in _NEXT[""]:
                entries.append(Entry())
                keyword = ""
            _check_order(entries[-1], keyword, opened, found[1], line)
            keyword, opened = found[1], line
        elif not keyword:
            raise _out_of_place(line)
        entry = entries[-1]
        entry.obsolete = bool(marker)
        entry.strings[keyword] = entry.strings.get(keyword, "") + _unquoted(found[2])
        if entry.is_whole:
            start = entry.span.start if entry.span else line.start + found.start(2)
            entry.span = Span(source, start, line.end)
    if keyword and not entries[-1].is_whole:
        raise _unfinished(keyword, opened)
    return [entry for entry in entries if entry.strings or entry.comments]


def _lines(source: Source) -> Iterator[Span]:
    """Each line that is not blank, without the space around it."""
    return (Span(source, *line.span()) for line in re.finditer(r"\S(?:.*\S)?", source.text))


def _add_comment(entry: Entry, line: str) -> None:
    mark, text = re.split(r"^#(~?\||[.:,])?", line)[1:]
    if mark == ",":
        entry.flags += text.replace(",", " ").split()
    elif mark:
        lists = {".": entry.notes, ":": entry.references}
        lists.get(mark, entry.previous).append(text.strip())
    else:
        entry.comments.append(text.removeprefix(" "))


def _check_order(entry: Entry, last: str, last_line: Span, keyword: str, line: Span) -> None:
    is_further_plural = "[" in last and "[" in keyword and keyword not in entry.strings
    if keyword in _NEXT.get(last, ()) or is_further_plural:
        return
    raise _unfinished(last, last_line) if last and last in _NEXT else _out_of_place(line)


def _unfinished(keyword: str, line: Span) -> Problem:
    due = _NEXT[keyword][0]
    help = f'add a line `{due} ""` under it'
    return Problem("catalog-broken", line, f"this entry has no `{due}`", help)


def _out_of_place(line: Span) -> Problem:
    help = "an entry is `msgctxt`, `msgid` and `msgstr`, in that order"
    return Problem("catalog-broken", line, "this line is out of place", help)


def _unquoted(string: str) -> str:
    return re.sub(r"\\(.)", lambda escape: _ESCAPES[escape[1]], string[1:-1])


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
