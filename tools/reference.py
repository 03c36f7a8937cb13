"""Writes the pages that are generated from the code: `python tools/reference.py`."""

import json
import runpy
import types
import typing
from collections.abc import Iterable
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path

from kickdoor.export.json_format import FORMAT, field_types, node_name, required_fields
from kickdoor.model import cards, effects
from kickdoor.model.words import (
    ADJECTIVES,
    EVENTS,
    FORMS,
    MANNERS,
    MOVES,
    NAMES,
    NOUNS,
    ORIGINS,
    PERIODS,
    PERMISSIONS,
    RESERVED,
    STATS,
    TIMES,
    VERBS,
    ZONES,
)
from kickdoor.model.words.events import EventWord
from kickdoor.model.words.forms import Form
from kickdoor.model.words.stats import LIMIT
from kickdoor.project.glossary import meaning_of

DOCS = Path(__file__).parents[1] / "docs"


def table(title: str, intro: str, header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [header, ("---",) * len(header), *((f"`{first}`", *rest) for first, *rest in rows)]
    body = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return "\n\n".join(filter(None, (f"## {title}", intro, body)))


def _where(form: Form) -> str:
    moments = ", ".join(f"`{moment}`" for moment in form.during)
    return moments or "a combat" * form.in_combat


def _event(name: str, event: EventWord) -> tuple[str, ...]:
    marks = ("yes" if mark else "" for mark in (event.answered, event.cancels))
    return (name, ", ".join(event.timings), *marks, meaning_of(event))


def words_page() -> str:
    stats = {**STATS, "<word>_limit": LIMIT}
    sections = [
        "# The words\n\nEvery word of [the language](language.md). `tools/reference.py` generates "
        "this page from the vocabulary. Some words belong to the card game at a table only, and "
        "some to [the dungeon](quest.md). `kickdoor explain WORD` shows any of them in use.",
        table(
            "Verbs",
            "`N` is a number, `DECK` is `doors` or `treasures`, and the other capitals are "
            "selectors or names, but `ID` is a card's id and `COUNTERS` a counter's. "
            "`as` names the cards that a verb acted on, or its number.",
            ("Verb", "Needs", "Meaning"),
            ((form.spelling, _where(form), meaning_of(form)) for form in FORMS.values()),
        ),
        table(
            "Stats",
            "",
            ("Stat", "Of a", "Meaning"),
            ((name, ", ".join(stat.owners), meaning_of(stat)) for name, stat in stats.items()),
        ),
        table(
            "Permissions",
            "Written after `can` or `cannot`. `cannot` overrules `can`, unless it is a room's.",
            ("Permission", "Of a", "Usually", "Meaning"),
            (
                (
                    name + (" [CARDS]" if p.usual else " CARDS") * p.covers,
                    p.owners[0],
                    "can" if p.usual else "cannot",
                    meaning_of(p),
                )
                for name, p in PERMISSIONS.items()
            ),
        ),
        table(
            "Events",
            "Any event can have a trigger. `when` can name those that players may answer.",
            ("Event", "Has", "Answer", "Cancel", "Meaning"),
            (_event(name, event) for name, event in EVENTS.items()),
        ),
        table(
            "Names",
            "",
            ("Name", "Usually a", "Meaning"),
            ((id, name.type, name.meaning) for id, name in NAMES.items()),
        ),
        table(
            "Nouns",
            "Every kind, deck, slot, race, class and card id is a noun too.",
            ("Noun", "Is a", "Meaning"),
            ((id, ", ".join(noun.types), noun.meaning) for id, noun in NOUNS.items()),
        ),
        table(
            "Adjectives",
            "Every tag and trait is an adjective too, and so is any noun in front of another.",
            ("Adjective", "Of a", "Meaning"),
            [
                *((id, ", ".join(word.types), meaning_of(word)) for id, word in ADJECTIVES.items()),
                *((id, "", manner.meaning) for id, manner in MANNERS.items()),
            ],
        ),
        table(
            "Places",
            "Written after `in`.",
            ("Place", "Meaning"),
            ((id, meaning_of(place)) for id, place in ZONES.items()),
        ),
        table(
            "Times",
            "Tests, mostly for `when`.",
            ("Time", "Meaning"),
            [
                *((id, time.meaning) for id, time in TIMES.items()),
                ("since <event>", "It has happened this turn, or else `in combat` or `in game`."),
                ("immediately", "Only in `when`: the card plays itself as soon as it is obtained."),
            ],
        ),
        table("Origins", "The values of `origin`.", ("Origin", "Meaning"), ORIGINS.items()),
        table(
            "Periods",
            "",
            ("Period", "Written"),
            ((id, period.meaning) for id, period in PERIODS.items()),
        ),
        table(
            "Moves",
            "What a player does in a [scenario](scenarios.md).",
            ("Move", "Meaning"),
            ((f"{id} {move.usage}".strip(), meaning_of(move)) for id, move in MOVES.items()),
        ),
        "## Reserved words\n\nNo id can be a die, such as `d20`, or one of these: "
        + ", ".join(f"`{word}`" for word in sorted(RESERVED))
        + ".",
    ]
    return "\n\n".join(sections) + "\n"


def _shape(hint: object, definitions: dict[str, object]) -> dict[str, object]:
    """The JSON Schema of one of the model's types."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return {"anyOf": [_shape(each, definitions) for each in arguments]}
    if origin is tuple:
        return {"type": "array", "items": _shape(arguments[0], definitions)}
    if origin is dict:
        return {"type": "object", "additionalProperties": _shape(arguments[1], definitions)}
    if origin is typing.Literal:
        return {"enum": list(arguments)}
    assert isinstance(hint, type)
    if issubclass(hint, Enum):
        return {"enum": [member.value for member in hint]}
    if not is_dataclass(hint):
        return {"type": {int: "integer", str: "string", bool: "boolean"}.get(hint, "null")}
    name = node_name(hint)
    if name not in definitions:
        definitions[name] = {}
        parts = {part: _shape(each, definitions) for part, each in field_types(hint).items()}
        required = ["node", *required_fields(hint)]
        definitions[name] = {**_record({"node": {"const": name}, **parts}), "required": required}
    return {"$ref": f"#/$defs/{name}"}


def _record(properties: dict[str, object]) -> dict[str, object]:
    return {"type": "object", "required": list(properties), "properties": properties}


def schema() -> str:
    definitions: dict[str, object] = {}
    hints = {
        **dict.fromkeys(("id", "set", "kind", "deck", "name", "text"), str),
        "copies": int,
        **dict.fromkeys(("flavour", "slot", "art", "back", "origin"), str | None),
        **dict.fromkeys(
            ("level", "treasures", "kill_levels", "bonus", "gold", "hands"), int | None
        ),
        "stats": dict[str, int],
        "arrows": dict[str, str],
        **dict.fromkeys(("tags", "traits"), tuple[str, ...]),
        **dict.fromkeys(("only", "needs"), effects.Condition | None),
        "abilities": tuple[cards.Ability, ...],
    }
    card = _record({name: _shape(hint, definitions) for name, hint in hints.items()})
    top = {
        "format": {"const": FORMAT},
        "language": {"type": "string"},
        "cards": {"type": "array", "items": card},
    }
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Cards as `kickdoor export --to json` writes them",
        **_record(top),
        "$defs": definitions,
    }
    return json.dumps(document, indent=1) + "\n"


def textmate() -> str:
    def any_of(words: Iterable[str]) -> str:
        return rf"\b({'|'.join(sorted(set(words)))})\b"

    joining = "if else either or may then can cannot ability manual highest lowest player steps"
    keywords = (*RESERVED, *joining.split(), "expect", "refuse", "resolve")
    keywords += ("counts(?= +as)", "half(?= +of)", "rounded +(up|down)", "odd", "even", "since")
    keywords += ("whenever", "while")
    field = rf"^\s+(?!{any_of(keywords)})(bad stuff|\w+)(?=:)"
    patterns = [
        {"name": "comment.line.number-sign", "match": "#.*"},
        {"name": "string.quoted.triple", "begin": '"""', "end": '"""'},
        {"name": "string.quoted.double", "match": r'"([^"\\]|\\.)*"|[“„][^“”]*[“”]'},
        {
            "match": r"^(\w+)[ \t]*(\w*)",
            "captures": {"1": {"name": "storage.type"}, "2": {"name": "entity.name.type"}},
        },
        {"name": "entity.other.attribute-name", "match": field},
        {"name": "keyword.control", "match": any_of(keywords)},
        {"name": "support.function", "match": any_of((*VERBS, *MOVES))},
        {"name": "variable.other.property", "match": any_of((*STATS, *PERMISSIONS))},
        {"name": "support.constant", "match": any_of((*EVENTS, *ADJECTIVES, *MANNERS, *NAMES))},
        {"name": "constant.numeric", "match": r"\b(\d*d)?\d+\b"},
    ]
    grammar = {"name": "Kickdoor cards", "scopeName": "source.cards", "fileTypes": ["cards"]}
    return json.dumps({**grammar, "patterns": patterns}, indent=1, ensure_ascii=False) + "\n"


# By its path, because `tools` is not a package and the tests load this file from elsewhere.
cookbook_page = runpy.run_path(str(Path(__file__).with_name("cookbook.py")))["cookbook_page"]

PAGES = {
    "words.md": words_page,
    "cards.schema.json": schema,
    "cookbook.md": cookbook_page,
    "../grammar/vscode/cards.tmLanguage.json": textmate,
}

if __name__ == "__main__":
    for file, write in PAGES.items():
        (DOCS / file).write_text(write(), encoding="utf-8")
