"""Every word of the language, with its meaning and a use of it in the bundled sources."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple, Protocol

from kickdoor import files
from kickdoor.check.names import spellings
from kickdoor.model import words as w
from kickdoor.model.words.events import WATCHED
from kickdoor.model.words.forms import Form
from kickdoor.model.words.stats import LIMIT
from kickdoor.project.recipes import SCENARIO
from kickdoor.project.shelf import SECTIONS, SETS, Bundle, Bundled

EXAMPLES = "dsl/examples"  # sets that use the words which no bundled card does
_MOST_LINES = 14
_AMOUNT = r"(?:\w+|\(.*\)|number of .+)"
_STATEMENT = r"(?:^ +|: )"
# How a word of each sort looks where it is used in that sense.
_USES = {
    "stat": r"(?:^ +|(?:your|their|est|if|and|per|:|[-+]) |\(){}(?: of | [-+=<>]|: \d|\)|$)",
    "permission": r"\bcan(?:not)? {}\b",
    "event": r"\b(?:before|after|until|since) (?:any )?{}\b",
    "name": r"(?:\b(?:of|to|for|from|if|and|reveal|discard)|=) \(?{}\b",
    "noun": r"\b(?:\d|all|each|any|is|to|for) (?:\w+ )?{}s?\b",
    "adjective": r"\b(?:is|are|not|\d|all|each|count|(?:of|for)(?= \w+ player)) "
    r"(?:\w+ )??{}\b(?! combat| time)",
    "place": r"\bin {}\b",
    "time": r"(?:when:|if|,) {}\b",
    "period": r"\b(?:this|next|per) {}\b",
    "origin": r"origin: {}\b",
    "move": r"^ +\w+ {}\b",
    "keyword": r"(?<!rounded )\b{}\b",
    "field": r"^ +{}:",
    "declaration": r"^{} ",
    "kind": r"^{} ",
    "tag": r"tags:.* {}\b",
    "slot": r"slot: {}\b",
    "trait": r"\b(?:against|are|only:|traits:) {}\b",
    "deck": r"\bdraw .*{}",
}
_DECLARED = re.compile(r'^(kind|tag|slot|trait|stat|deck|variant) (\w+) "(.*)"', re.MULTILINE)


class _Word(Protocol):
    @property
    def meaning(self) -> str: ...


@dataclass(frozen=True)
class Entry:
    sort: str
    word: str
    spelling: str
    meaning: str
    uses: tuple[str, ...]  # patterns for a line that shows it, the best first


class _Source(NamedTuple):
    path: str
    lines: list[str]  # without comments
    code: str  # the same lines, without what is in quotes
    cards: str  # and with the scenarios blank


@dataclass(frozen=True)
class Example:
    path: str
    line: int
    lines: str  # that one, in its declaration


@cache
def entries() -> list[Entry]:
    found = [_verb(form) for form in w.FORMS.values()]
    tables: dict[str, Mapping[str, _Word]] = {
        "stat": w.STATS,
        "permission": w.PERMISSIONS,
        "event": w.EVENTS,
        "name": w.NAMES,
        "noun": w.NOUNS,
        "adjective": {**w.ADJECTIVES, **w.MANNERS},
        "place": w.ZONES,
        "time": w.TIMES,
        "period": w.PERIODS,
        "move": w.MOVES,
    }
    for sort, table in tables.items():
        found += [_entry(sort, id, meaning_of(word)) for id, word in table.items()]
    written = tomllib.loads(files.read_bundled(files.bundled("dsl", "glossary.toml")))
    for sort, meanings in {**written, "origin": w.ORIGINS}.items():
        found += [_entry(sort, id, meaning) for id, meaning in meanings.items()]
    known = {(each.sort, each.word) for each in found}
    return [*found, *(each for each in _declared() if (each.sort, each.word) not in known)]


def look_up(word: str) -> list[Entry]:
    """All that a word can mean, in either number."""
    said = [each for each in entries() if word in (each.word, each.spelling)]
    said = said or [each for each in entries() if each.word.partition(" ")[0] == word]
    return said or [each for each in entries() if each.word in spellings(word)]


def _entry(sort: str, word: str, meaning: str, *fallbacks: str) -> Entry:
    if (sort, word) == ("event", WATCHED):
        fallbacks = (r"^ +whenever ",)
    return Entry(sort, word, word, meaning, (_USES[sort].format(word), *fallbacks))


def meaning_of(word: _Word) -> str:
    only_in = getattr(word, "only_in", None)
    return f"({only_in.title()} only.) {word.meaning}" if only_in else word.meaning


def _shape(form: Form) -> str:
    parts = (
        rf"{part.removesuffix('s')}s?" if part.islower() else _AMOUNT if part == "N" else ".+"
        for part in form.spelling.split()
    )
    return " ".join(parts) + r"(?: as \w+|:)?$"


def _verb(form: Form) -> Entry:
    """A line of `lose N levels` would also pass for one of `lose CARDS`."""
    closer = [other for other in w.VERBS[form.verb] if len(other.spelling) > len(form.spelling)]
    use = _STATEMENT + "".join(f"(?!{_shape(other)})" for other in closer) + _shape(form)
    return Entry("verb", form.verb, form.spelling, meaning_of(form), (use,))


def _declared() -> Iterator[Entry]:
    """The words of the bundled editions, modules and sets."""
    homes: dict[tuple[str, str], list[str]] = {}
    limits: dict[str, Entry] = {}
    sections = {"modules": SECTIONS["module"], "edition": SECTIONS["edition"], "expands": SETS}
    for field, section in sections.items():
        for bundle in _bundles(section):
            text = "\n".join(source.text for source in bundle.sources)
            for sort, id, _ in _DECLARED.findall(text):
                homes.setdefault((sort, id), []).append(f"`{field}: {bundle.name}`")
            for id in re.findall(r"(?m)^\w+ (\w+) .*\n(?: .*\n)*? +limit: \d+$", text):
                declaration = rf"^(?:kind|tag|slot) {id} "
                limits[id] = _entry("stat", f"{id}_limit", LIMIT.meaning, declaration)
    for (sort, id), places in homes.items():
        meaning = f"A {sort} that comes with {' or '.join(places)}."
        uses = (_USES[sort].format(id),) if sort in _USES else ()
        yield Entry(sort, id, id, meaning, (*uses, f"^{sort} {id} "))
    yield from limits.values()


def _bundles(section: str) -> list[Bundle]:
    return [Bundled().fetch(section, name) for name in Bundled().names(section)]


@cache
def _sources() -> list[_Source]:
    """The cookbook is first."""
    sets = sorted(_bundles(SETS), key=lambda bundle: not bundle.name.startswith("cookbook"))
    others = (_bundles(section) for section in (EXAMPLES, SECTIONS["module"], SECTIONS["edition"]))
    found = []
    for bundle in (*sets, *(each for group in others for each in group)):
        for source in bundle.sources:
            text = re.sub(r'(?m) *#[^"\n]*$|^ *#.*', "", source.text)
            code = re.sub('".*"', '""', text)
            cards = SCENARIO.sub(lambda test: "\n" * test[0].count("\n"), code)
            found.append(_Source(source.path, text.split("\n"), code, cards))
    return found


def example(entry: Entry) -> Example | None:
    """From a card if one has the word, and else from a scenario."""
    is_of_tests = entry.sort == "move" or entry.meaning.startswith("In a scenario")
    for use, with_tests, source in product(entry.uses, (is_of_tests, True), _sources()):
        text = source.code if with_tests else source.cards
        for found in re.finditer(use, text, re.MULTILINE):
            at = text.count("\n", 0, found.start())
            if not (is_of_tests and source.cards.split("\n")[at]):
                return Example(source.path, at + 1, _in_context(source.lines, at))
    return None


def _in_context(lines: list[str], at: int) -> str:
    """The whole declaration if it is short, and else the lines above and under that one."""
    start = next(n for n in range(at, -1, -1) if lines[n][:1].strip())
    end = next((n for n in range(at + 1, len(lines)) if lines[n][:1].strip()), len(lines))
    shown = {n: lines[n] for n in range(start, end) if lines[n] and (n == at or _is_rule(lines[n]))}
    if len(shown) > _MOST_LINES:
        depths = {n: len(line) - len(line.lstrip()) for n, line in shown.items()}
        shown = {n: line for n, line in shown.items() if _encloses(depths, *sorted((n, at)))}
    return "\n".join(shown.values())


def _is_rule(line: str) -> bool:
    return not re.match(r" +(text|flavour|art|accept|origin):", line)


def _encloses(depths: dict[int, int], outer: int, inner: int) -> bool:
    return all(depth > depths[outer] for n, depth in depths.items() if outer < n <= inner)
