"""Reads a phrasebook's TOML, and finds what is wrong with one that a user wrote."""

import re
import tomllib
from collections.abc import Mapping

from kickdoor.diagnostics import Problem, Report, Source, Span, did_you_mean, listed
from kickdoor.text.phrasebook import Entry, gaps_of, words_of

Entries = dict[str, Entry]

# Tables in which a language may add entries of its own.
OPEN_TABLES = ("grammar", "reading", "trait", "tag", "kind", "slot", "deck", "ability")
_MOST_INCLUDES = 200


def parse(source: Source) -> Entries:
    """The entries by key. Those of an edition have keys such as `edition.western.kind.curse`."""
    try:
        tables = tomllib.loads(source.text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r"\(at line (\d+), column (\d+)\)", str(error))
        start = source.line_starts[int(place[1]) - 1] + int(place[2]) - 1 if place else 0
        message = f"this is not valid TOML: {str(error).partition(' (at')[0].lower()}"
        help = 'an entry is `name = "text"`, or `name = { plural = "…", other = "…" }` on one line'
        raise Problem("phrase-broken", Span(source, start, start + 1), message, help) from error
    entries: Entries = {}
    _collect(source, tables, "", entries)
    return entries


def _collect(source: Source, table: Mapping[str, object], prefix: str, entries: Entries) -> None:
    depth = 3 if prefix.startswith("edition.") else 1
    for name, value in table.items():
        key = prefix + name
        if isinstance(value, dict) and key.count(".") < depth:
            _collect(source, value, f"{key}.", entries)
        elif key.count(".") == depth and isinstance(value, str | dict) and _is_text(value):
            entries[key] = value
        else:
            help = (
                "under a heading such as `[verb]`, write text in quotes, or a table of such texts"
            )
            raise Problem("phrase-broken", locate(source, key), f"`{key}` is no entry", help)


def _is_text(value: object) -> bool:
    return all(isinstance(v, str) for v in (value.values() if isinstance(value, dict) else [value]))


def locate(source: Source, key: str) -> Span:
    table, _, name = key.rpartition(".")
    heading = re.search(rf"^[ \t]*\[{re.escape(table)}[\].]", source.text, re.MULTILINE)
    if not name:
        return Span(source, *(heading.span() if heading else (0, 0)))
    line = re.compile(rf'(?:^[ \t]*|\.)"?({re.escape(name)})\b', re.MULTILINE)
    found = line.search(source.text, heading.start() if heading else 0)
    return Span(source, *(found.span(1) if found else (0, 0)))


def sound(
    source: Source, own: Entries, beneath: Entries, gaps: Mapping[str, set[str]], report: Report
) -> Entries:
    """Those of a user's entries that can be used. `gaps` holds the gaps of each known entry."""
    whole, kept = {**beneath, **own}, {}
    for key, entry in own.items():
        if report.attempt(_check, source, key, entry, whole, gaps) is not None:
            kept[key] = entry
    return kept if len(kept) == len(own) else {}


def _check(
    source: Source, key: str, entry: Entry, whole: Entries, gaps: Mapping[str, set[str]]
) -> bool:
    def broken(message: str, help: str) -> Problem:
        return Problem("phrase-broken", locate(source, key), message, help)

    plain = re.sub(r"^edition\.[^.]+\.", "", key)
    table = plain.partition(".")[0]
    if plain not in gaps and table not in OPEN_TABLES:
        advice = "entries of your own go under `[grammar]`"
        raise broken(f"unknown phrase `{key}`", did_you_mean(plain, gaps, advice))
    if table in ("language", "forms", "reading"):
        return True
    templates = [entry] if isinstance(entry, str) else list(entry.values())
    if any(brace in words_of(template) for template in templates for brace in "{}"):
        raise broken(
            f"`{key}` has a brace that makes no gap", "a gap is `{what}` or `{what:plural}`"
        )
    for gap in sorted(gaps_of(entry)):
        if gap[0] == "@" and gap[1:] not in whole:
            raise broken(f"there is no entry `{gap[1:]}`", did_you_mean(gap[1:], whole, "add it"))
        if gap[0] != "@" and table not in ("grammar", "word") and gap not in gaps.get(plain, ()):
            known = listed(sorted(gaps.get(plain, ())), "and") or "none"
            raise broken(f"`{key}` has no gap `{gap}`", f"its gaps are: {known}")
    if _includes(key, whole, _MOST_INCLUDES) > _MOST_INCLUDES:
        raise broken(f"`{key}` includes entries without end", "take out the `{@…}` that leads back")
    return True


def _includes(key: str, whole: Entries, budget: int) -> int:
    """How many entries one takes in, at most; the count stops once it is past the budget."""
    entry, most = whole.get(key, ""), 0
    for template in [entry] if isinstance(entry, str) else entry.values():
        count = 0
        for included in re.findall(r"\{@([\w.]+)", template):
            count += 1 + (_includes(included, whole, budget - count - 1) if count < budget else 0)
        most = max(most, count)
        if most > budget:
            break
    return most
