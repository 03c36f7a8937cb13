"""The wordings of a language, bundled and a set's own."""

import pickle
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, cast

from kickdoor import files
from kickdoor.diagnostics import did_you_mean
from kickdoor.project import stash
from kickdoor.reading.grammar import Grammar, Language
from kickdoor.reading.suspects import Weights
from kickdoor.text.phrasebook import Entry
from kickdoor.text.spelling import fold
from kickdoor.text.wording import Wording

Own = tuple[tuple[str, str, str], ...]  # a set's wordings, each with its table and its meaning
_NO_WORDINGS = {"same", "words"}


@cache
def tables_of(name: str) -> dict[str, Any]:
    return tomllib.loads(_written(f"{name}.toml"))


def _written(name: str) -> str:
    path = files.bundled("dsl", "reading", name)
    return files.read_bundled(path) if path.is_file() else ""


@lru_cache(maxsize=8)
def language(tag: str, added: Own = ()) -> Language:
    general = tag.partition("-")[0]
    weights = _written(f"{general}.weights.tsv")
    name = f"wordings of {general}"
    made_from = stash.digest(_written(f"{general}.toml"), weights, repr(added))
    if kept := stash.fetch(name, made_from):
        return cast("Language", pickle.loads(kept))
    tables, story = tables_of(general), {clue: int(weight) for weight, clue in _rows(weights)}
    built = Language(grammar_of(tables, added), tables.get("words", {}), story)
    with suppress(RecursionError):  # a set's wording of some hundred words
        stash.keep(name, made_from, pickle.dumps(built))
    return built


@cache
def slips() -> Weights:
    weights: dict[str, dict[str, int]] = {}
    for weight, heading, clue in _rows(_written("slips.weights.tsv")):
        weights.setdefault(heading, {})[clue] = int(weight)
    return weights


def _rows(table: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in table.splitlines()[1:])


def grammar_of(tables: Mapping[str, Any], added: Own = ()) -> Grammar:
    grammar = Grammar({fold(word): fold(usual) for word, usual in tables.get("same", {}).items()})
    for table in (name for name in tables if name not in _NO_WORDINGS):
        for key, value in tables[table].items():
            place, some = (key, value) if isinstance(value, Mapping) else ("", {key: value})
            for wording, meaning in some.items():
                grammar.add(table, wording, meaning, place)
    for each in added:
        grammar.add(*each)
    return grammar


def faults(tag: str, key: str, entry: Entry) -> Iterator[tuple[str, str]]:
    """What is wrong with one of a user's tables of wordings, each with its help."""
    table, known = key.partition(".")[2], {*tables_of(tag.partition("-")[0]), "sentence"}
    if isinstance(entry, str):
        yield f"`{key}` is in no table", "put it under a heading such as `[wordings.lose]`"
    elif len(known) > 1 and table not in known - _NO_WORDINGS:
        yield f"there is no table of wordings `{table}`", did_you_mean(table, known, "use one")
    for wording, meaning in () if isinstance(entry, str) else entry.items():
        try:
            Grammar({}).add(table, wording, meaning)
        except ValueError as error:
            yield str(error), "docs/reading.md has the notation"


def own(wording: Wording) -> Own:
    return tuple(
        (key.removeprefix("wordings."), *pair)
        for key, entry in wording.book.entries.items()
        if key.startswith("wordings.") and isinstance(entry, Mapping)
        for pair in entry.items()
    )


def all_of(tag: str) -> Iterator[str]:
    """The bundled wordings, without their gaps."""
    for table in tables_of(tag).values():
        yield from (re.sub(r"\{\w+\}", "", wording) for wording in table)
