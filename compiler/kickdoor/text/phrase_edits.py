"""Changes entries in the text of a phrasebook, and leaves its comments and its order alone."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kickdoor.text.phrasebook import Entry

Path = tuple[str, ...]


@dataclass(eq=False)
class _Statement:
    text: str
    heading: Path  # that it stands under, or is
    path: Path = ()  # that it gives a value or opens; none for a comment
    is_heading: bool = False


def _statements(text: str) -> Iterator[_Statement]:
    heading: Path = ()
    pending = ""
    for line in re.findall(r".*\n|.+", text):
        pending += line.removesuffix("\n") + "\n"
        try:
            parsed = tomllib.loads(pending)
        except tomllib.TOMLDecodeError:
            continue  # a text of several lines
        if is_heading := pending.lstrip().startswith("["):
            heading = _only_path(parsed)
        path = (*heading, *_only_path(parsed)) if parsed and not is_heading else ()
        yield _Statement(pending, heading, heading if is_heading else path, is_heading)
        pending = ""


def _only_path(table: Any) -> Path:
    if not isinstance(table, dict) or len(table) != 1:
        return ()
    ((name, value),) = table.items()
    return (name, *_only_path(value))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _comment(text: str) -> str:
    """TOML allows no control character in one."""
    return "# " + re.sub(r"[\s\0-\x1f\x7f]+", " ", text).strip() + "\n"


def _name(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_]+", name) else _quoted(name)


def _line(path: Path, heading: Path, entry: Entry) -> str:
    entry = entry["other"] if isinstance(entry, Mapping) and list(entry) == ["other"] else entry
    if isinstance(entry, str):
        value = _quoted(entry)
    else:
        value = (
            "{ " + ", ".join(f"{_name(n)} = {_quoted(text)}" for n, text in entry.items()) + " }"
        )
    return f"{'.'.join(map(_name, path[len(heading) :]))} = {value}\n"


class Editor:
    def __init__(self, text: str) -> None:
        self._statements = list(_statements(text))

    @property
    def text(self) -> str:
        return "".join(each.text for each in self._statements)

    def put(self, key: str, entry: Entry) -> None:
        path = tuple(key.split("."))
        old = [each for each in self._statements if each.path[: len(path)] == path]
        place = old[0] if old and len(old[0].heading) < len(path) else None
        place = place or self._offer(path) or self._new_place(path)
        self._statements = [s for s in self._statements if s is place or s not in old]
        place.text, place.path = _line(path, place.heading, entry), path

    def offer(self, key: str, entry: Entry, notes: list[str]) -> None:
        """Behind a `#`, unless the file has it already."""
        path = tuple(key.split("."))
        if not self._offer(path) and all(s.path[: len(path)] != path for s in self._statements):
            comments = "".join(map(_comment, notes))
            place = self._new_place(path, f"\n{comments}")
            place.text = f"# {_line(path, place.heading, entry)}"

    def comment(self, key: str, text: str) -> None:
        self._new_place(tuple(key.split("."))).text = _comment(text)

    def _offer(self, path: Path) -> _Statement | None:
        for each in self._statements:
            found = re.match(r"# *([\w.]+) *=", each.text)
            if found and (*each.heading, *found[1].split(".")) == path:
                return each
        return None

    def _new_place(self, path: Path, lead: str = "") -> _Statement:
        """At the end of its table, or else before the first heading."""
        statements = self._statements
        heading = path[:-1] if any(each.heading == path[:-1] for each in statements) else ()
        end = max((n for n, s in enumerate(statements, 1) if s.heading == heading), default=0)
        place = _Statement("", heading)
        statements[end:end] = [_Statement(lead, heading), place]
        return place
