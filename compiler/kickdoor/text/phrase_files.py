"""Reads a phrasebook's TOML, and finds what is wrong with one that a user wrote."""

import re
import tomllib
from collections.abc import Iterator, Mapping

from kickdoor.diagnostics import Problem, Report, Source, Span, did_you_mean, listed
from kickdoor.text.phrasebook import JOINT, UNSPLIT, Entry, gaps_of, variants_of, words_of

Entries = dict[str, Entry]
Fault = tuple[str, str]  # a message and its help

# Tables in which a language may add entries of its own.
OPEN_TABLES = ("grammar", "reading", "wordings", "trait", "tag", "kind", "slot", "deck", "ability")
_SETTINGS = ("language", "forms", "reading", "wordings")  # tables that hold no templates
_MOST_INCLUDES = 200
_BY_CLDR = re.compile(r"\.(is_\d+|numeral|two|few)$")
PLURALS, SAME = "language.plurals", "language.same_as_english"
GIVES_WAY = "language.gives_way_to"  # the entries that mark a set's phrasebook as a whole language


def parse(source: Source) -> Entries:
    """The entries by key. Those of an edition have keys such as `edition.western.kind.curse`."""
    try:
        tables = tomllib.loads(source.text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r"\(at line (\d+), column (\d+)\)", str(error))
        last = max(len(source.text.rstrip()) - 1, 0)
        start = source.line_starts[int(place[1]) - 1] + int(place[2]) - 1 if place else last
        message = f"this is not valid TOML: {str(error).partition(' (at')[0].lower()}"
        help = 'an entry is `name = "text"`, or `name = { plural = "…", other = "…" }` on one line'
        raise Problem("phrase-broken", Span(source, start, start + 1), message, help) from error
    entries: Entries = {}
    _collect(source, tables, "", entries)
    return entries


def _collect(source: Source, table: Mapping[str, object], prefix: str, entries: Entries) -> None:
    for name, value in table.items():
        key = prefix + name
        depth = 3 if key.startswith("edition.") else 1
        if isinstance(value, dict) and key.count(".") < depth:
            _collect(source, value, f"{key}.", entries)
        elif value == {}:
            continue  # a heading with nothing under it yet
        elif key.count(".") == depth and isinstance(value, str | dict) and _is_text(value):
            entries[key] = value
        else:
            help = (
                "under a heading such as `[verb]`, write text in quotes, or a table of such texts"
            )
            raise Problem("phrase-broken", locate(source, key), f"`{key}` is no entry", help)


def _is_text(entry: Entry) -> bool:
    return all(isinstance(each, str) for each in variants_of(entry).values())


def locate(source: Source, key: str) -> Span:
    table, _, name = key.rpartition(".")
    if dotted := re.search(rf"^[ \t#]*({re.escape(key)})[ \t]*[=.]", source.text, re.MULTILINE):
        return Span(source, *dotted.span(1))
    heading = re.search(rf"^[ \t]*\[{re.escape(table)}[\].]", source.text, re.MULTILINE)
    if not name:
        return Span(source, *(heading.span() if heading else (0, 0)))
    line = re.compile(rf'(?:^[ \t#]*|\.)"?({re.escape(name)})"?[ \t]*[=.\]]', re.MULTILINE)
    found = line.search(source.text, heading.start() if heading else 0)
    return Span(source, *(found.span(1) if found else (0, 0)))


def in_edition(entries: Entries, edition: str) -> Entries:
    """With that edition's entries in the place of the usual ones."""
    prefix = f"edition.{edition}."
    return entries | {k.removeprefix(prefix): v for k, v in entries.items() if k.startswith(prefix)}


def counts_by_cldr(entries: Entries) -> bool:
    """A file says so, or shows it by asking a number for a category that only CLDR has."""
    names = " ".join([" ".join(each) for each in entries.values() if not isinstance(each, str)])
    return PLURALS in entries or re.search(r"\.(two|few)\b", names) is not None


def sound(
    source: Source, own: Entries, beneath: Entries, gaps: Mapping[str, set[str]], report: Report
) -> Entries:
    """A user's entries, or none if any is broken. `gaps` holds the gaps of each known entry."""
    whole, is_sound, fitted = beneath | own, True, {}
    for key, entry in own.items():
        edition, plain = key.split(".", 2)[1:] if key.startswith("edition.") else ("", key)
        entries = in_edition(whole, edition) if edition else whole
        for message, help in _faults(plain, entry, beneath.get(plain), entries, gaps):
            report.error("phrase-broken", locate(source, key), message, help)
            is_sound = False
        if left_out := _left_out(plain, entry, beneath.get(plain)):
            message = f"`{plain}` lacks {listed(left_out, 'and')}, and so says nothing there"
            help = 'it replaces the whole entry: write each variant, with `""` for an empty one'
            report.warn("phrase-missing", locate(source, key), message, help)
        fitted[key] = entry if entry == beneath.get(plain) else _fitted(plain, entry, beneath)
    return fitted if is_sound else {}


def _fitted(key: str, entry: Entry, beneath: Entries) -> Entry:
    """A user's entry, made to work with the templates that were written for the usual one."""
    table, usual = key.partition(".")[0], beneath.get(key)
    if key == "language.joints" and isinstance(entry, Mapping) and isinstance(usual, Mapping):
        return {**entry, **{joint: usual[joint] for joint in usual if joint not in entry}}
    variants = variants_of(entry)
    if table in _SETTINGS or "other" not in variants or not _is_asked_in_parts(key, beneath):
        return entry
    return {**variants, "is": f"{variants.get('is', '')} {UNSPLIT}"}


def _is_asked_in_parts(key: str, entries: Entries) -> bool:
    """A new entry, or one that only hands its features on, is asked as its neighbours are."""
    if key in entries and not re.fullmatch(
        r"\{\w+:\*\}", variants_of(entries[key]).get("other", "")
    ):
        return _has_parts(key, entries)
    table = key.partition(".")[0]
    neighbours = [_has_parts(each, entries) for each in entries if each.startswith(f"{table}.")]
    return 2 * sum(neighbours) > len(neighbours)


def _has_parts(key: str, entries: Entries) -> bool:
    """Whether it says nothing for some features, as an entry does for a part that it lacks."""
    variants = variants_of(entries.get(key, ""))
    if included := re.fullmatch(r"\{@([\w.]+)[^{}]*\}", variants.get("other", "")):
        return _has_parts(included[1], entries)
    return "other" not in variants or "" in variants.values()


def _left_out(key: str, entry: Entry, usual: Entry | None) -> list[str]:
    """The usual variants for which a user's table has no words. An ending may well have none."""
    if isinstance(entry, str) or "other" in entry or usual is None:
        return []
    if key.partition(".")[0] in (*_SETTINGS, "grammar"):
        return []
    variants = variants_of(usual)
    # A file that counts by CLDR has other names for the variants of a number.
    given = [{t for t in name.split() if not _BY_CLDR.search(t)} for name in entry]
    wanted = ["other"] if variants.get("other") else [n for n in variants if variants[n]]
    return [n for n in wanted if n != "is" and not any(g <= set(n.split()) for g in given)]


def _faults(
    key: str, entry: Entry, usual: Entry | None, whole: Entries, gaps: Mapping[str, set[str]]
) -> Iterator[Fault]:
    table = key.partition(".")[0]
    if key == PLURALS and entry != "cldr":
        yield f"`{key}` can only be `cldr`", 'write `plurals = "cldr"`, or take the line out'
    elif key in (PLURALS, SAME, GIVES_WAY):
        yield from _setting_faults(key, entry, "")
    elif key not in gaps and table not in OPEN_TABLES:
        advice = "entries of your own go under `[grammar]`"
        yield f"unknown phrase `{key}`", did_you_mean(key, gaps, advice)
    elif table in _SETTINGS:
        yield from _setting_faults(key, entry, usual)
    else:
        yield from _template_faults(key, entry, whole, _gaps_allowed(key, whole, gaps))


def _setting_faults(key: str, entry: Entry, usual: Entry | None) -> Iterator[Fault]:
    name = key.partition(".")[2]
    if isinstance(entry, str):
        if isinstance(usual, Mapping):
            example = ", ".join(f'"{k}" = "{v}"' for k, v in list(usual.items())[:2])
            yield f"`{key}` must be a table", f"write it like `{name} = {{ {example} }}`"
    elif isinstance(usual, str):
        yield f"`{key}` must be one text", f'write it like `{name} = "…"`'
    elif key == "language.joints":
        help = (
            f'a joint is `"a{JOINT}a|e" = "an {{}}"`: a word, how the next starts, and the result'
        )
        yield from ((f"`{each}` is no joint", help) for each in entry if JOINT not in each[1:])
    elif key.startswith("forms.") and "name" not in entry:
        yield f"`{key}` lacks the form `name`", 'add `name = "singular"`'


def _gaps_allowed(key: str, whole: Entries, gaps: Mapping[str, set[str]]) -> set[str]:
    nouns, tags = ({"name", *whole[f"forms.{sort}"]} for sort in ("noun", "tag"))
    if key.startswith("grammar."):  # it has the gaps of whichever entry includes it
        return nouns.union(tags, *gaps.values())
    return {"word.declared": nouns | {"plural", "stem"}, "word.tag": tags}.get(
        key, gaps.get(key, set())
    )


def _template_faults(key: str, entry: Entry, whole: Entries, allowed: set[str]) -> Iterator[Fault]:
    if any(brace in words_of(text) for text in variants_of(entry).values() for brace in "{}"):
        yield f"`{key}` has a brace that makes no gap", "a gap is `{what}` or `{what:plural}`"
    for gap in sorted(gaps_of(entry)):
        if gap[0] == "@" and gap[1:] not in whole:
            yield f"there is no entry `{gap[1:]}`", did_you_mean(gap[1:], whole, "add it")
        elif gap[0] != "@" and gap not in allowed:
            known = listed(sorted(allowed), "and") or "none"
            yield f"`{key}` has no gap `{gap}`", f"its gaps are: {known}"
    if _includes(key, whole, _MOST_INCLUDES) > _MOST_INCLUDES:
        yield f"`{key}` includes entries without end", "take out the `{@…}` that leads back"


def _includes(key: str, whole: Entries, budget: int) -> int:
    """How many entries one takes in, at most; the count stops once it is past the budget."""
    most = 0
    for template in variants_of(whole.get(key, "")).values():
        count = 0
        for included in re.findall(r"\{@([\w.]+)", template):
            count += 1 + (_includes(included, whole, budget - count - 1) if count < budget else 0)
        most = max(most, count)
        if most > budget:
            break
    return most
