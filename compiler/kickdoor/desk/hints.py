"""What an editor asks about a place in a set: what fits there, what a word means, and its source.

It goes by the text before the cursor and not by the tree, since a half-written line has none.
"""

import re
from collections.abc import Iterator

from kickdoor.check import declarations, header
from kickdoor.check.abilities import USE_FIELDS
from kickdoor.check.cards import EVERY_CARD, JOINS, ROLE_FIELDS
from kickdoor.check.names import Names, spellings
from kickdoor.curve.usual import Curve
from kickdoor.desk.workspace import Analysis
from kickdoor.diagnostics import Span
from kickdoor.export.faces import facts
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort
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
    STATS,
    TIMES,
    VERBS,
    ZONES,
)
from kickdoor.model.words.events import WATCHED
from kickdoor.project import languages
from kickdoor.project.shelf import SECTIONS, Bundled
from kickdoor.syntax import tree as t
from kickdoor.text.rules import generated_text

_RULES = ("can", "cannot", "counts as")
_ABILITIES = (*_RULES, "before", "after", "for", "ability", "manual")
_STATEMENTS = ("if", "else", "either", "or", "may", "then", "for", *_RULES, "manual")
_BLOCKS = ("effect", "cost", "bad", "before", "after", "if", "else", "either", "or", "may", "then")
_SEAT = ("level", "sex", "hand", "table")


def completions(names: Names, before: str) -> list[str]:
    """`before` is all of the file up to the word that is being typed."""
    *above, line = before.split("\n")
    if "#" in line or line.count('"') % 2:
        return []
    outer = list(_enclosing(above, line))
    if not outer:
        sorts = (*header.FIELDS, *declarations.FIELDS, "counter", "rule", "variant", "scenario")
        return [] if line else [*names.nouns(Sort.KIND), *sorts]
    if outer[-1] == "scenario":
        return _in_scenario(names, outer[0], line)
    field, _, value = line.strip().rpartition(":")
    if not line.strip():
        return _starting(names, outer)
    if field.split()[:1] and field.split()[0] in (*_BLOCKS, "for") and not value.strip():
        return _starting(names, ["effect", *outer])
    return _following(names, field, value.split(), outer)


def _enclosing(above: list[str], line: str) -> Iterator[str]:
    """The first word of each line that this one stands under, from the nearest."""
    depth = len(line) - len(line.lstrip())
    for each in reversed(above):
        word = re.match(r"\s*(\w+)", each)
        if word and word.start(1) < depth:
            depth = word.start(1)
            yield word[1]


def _starting(names: Names, outer: list[str]) -> list[str]:
    kind = names.noun(Sort.KIND, outer[-1])
    if outer == ["for", outer[-1]]:
        return [*names.stats(), *_RULES]
    if outer[0] == "ability":
        return [f"{name}:" for name in (*USE_FIELDS, "works", "cost", "effect")]
    if len(outer) > 1:
        forms = (FORMS[key] for key in names.offered("verb", FORMS))
        return [*(form.verb for form in forms), *_STATEMENTS, *names.stats()]
    if kind is None or kind.role is None:
        counter = (declarations.COUNTER, ("plural", "lasts"))
        tables = (*declarations.FIELDS.items(), counter, *header.FIELDS.items())
        own = next((known for sort, known in tables if sort == outer[0]), ())
        return [f"{name}:" for name in own] or [*_ABILITIES, *names.stats()]
    fields = [*ROLE_FIELDS[kind.role], *kind.stats, *EVERY_CARD, *names.counters()]
    fields += [JOINS] * (kind.role == Role.MONSTER)
    fields += ["bad stuff"] * (kind.role in (Role.MONSTER, Role.HAZARD))
    return [*(f"{name}:" for name in fields), *_ABILITIES, *names.stats()]


def _following(names: Names, field: str, words: list[str], outer: list[str]) -> list[str]:
    last, traits = words[-1] if words else "", names.nouns(Sort.TRAIT)
    tags, cards = names.nouns(Sort.TAG), [id for layer in names.layers for id in layer.cards]
    values = {
        JOINS: [*tags, *cards],
        "cards": cards,
        "lasts": ["play", "game"],
        "tags": tags,
        "slot": names.nouns(Sort.SLOT),
        "only": [*traits, "not"],
        "traits": traits,
        "origin": list(ORIGINS),
        **dict.fromkeys(("edition", "base"), Bundled().names(SECTIONS["edition"])),
        "expands": Bundled().names(SECTIONS["set"]),
        "modules": Bundled().names(SECTIONS["module"]),
    }
    if last in ("can", "cannot"):
        return names.offered("permission", PERMISSIONS)
    if words[-2:] == ["counts", "as"] or words[-3:] == ["counts", "as", "not"]:
        return [*traits, *tags, *cards, *["not"] * (last == "as")]
    if last in ("before", "after", "until", "since"):
        events = [id for id in names.offered("event", EVENTS) if id != WATCHED]
        return [*events, "any", *["your next"] * (last == "until")]
    if words[-2:-1] in (["add"], ["subtract"]):
        return names.counters()
    if last == "in" and "since" in words:
        return ["turn", "combat", "game"]
    if last == "against":
        kind = names.noun(Sort.KIND, outer[-1])
        is_foe = kind is not None and kind.role in (Role.MONSTER, Role.ENHANCER)
        return traits if is_foe else tags
    if last in ("this", "next", "in"):
        return list(ZONES if last == "in" else PERIODS)
    if field == "when" and not words:
        return [*TIMES, "before", "after"]
    if field in values:
        return values[field]
    described = names.offered("adjective", names.descriptive_words())
    return [*described, *MANNERS, *NAMES, *names.stats()]


def _in_scenario(names: Names, parent: str, line: str) -> list[str]:
    words = line.split()
    if parent == "steps" and len(words) - words.count("refuse") == 1 and words[0] != "expect":
        return names.offered("move", MOVES)
    if words:
        cards = [id for layer in names.layers for id in layer.cards]
        return [*cards, *names.stats()] if words[0] == "expect" else cards
    if parent == "steps":
        return ["expect", "refuse", "resolve"]
    own = _SEAT if parent == "player" else (*(f"{d}s" for d in names.piles()), "dice", "steps")
    return [*(f"{name}:" for name in own), *["player"] * (parent != "player")]


def meaning(analysis: Analysis, word: str, line: str) -> str | None:
    """A card's generated text and odd numbers, or else all that the vocabulary says of a word."""
    checked, names = analysis.checked, analysis.origin.names
    key = names.card(word)
    card = next((each for each in checked.library.cards if each.key == key), None)
    if card and card.id not in {found.card for found in checked.errors}:
        language = analysis.cardset.language
        wording = languages.wording(checked.library, language, checked.origins, must_exist=False)
        oddities = Curve(checked).oddities(card)
        remarks = (f"Far off the deck's curve. {each.fault} {each.advice}" for each in oddities)
        parts = f"{card.name}\n{facts(wording, card)}", generated_text(wording, card), *remarks
        return "\n\n".join(filter(None, parts))
    said = [f"{form.spelling}: {form.meaning}" for form in VERBS.get(word, ())]
    for table in (STATS, PERMISSIONS, EVENTS, NAMES, NOUNS, ADJECTIVES):
        known = next((each for each in spellings(word) if each in table), None)
        said += [f"{known}: {table[known].meaning}"] if known else []
    said += [f"{id}: {time.meaning}" for id, time in TIMES.items() if word in id and id in line]
    said += [f"{word}: {MOVES[word].meaning}"] if word in MOVES else []
    said += [f"{n.name}: a {n.kind or n.sort}." for s in Sort if (n := names.noun(s, word))]
    return "\n".join(said) or None


def definition(analysis: Analysis, word: str) -> Span | None:
    """The nearest declaration: the set's own, and then those of what it stands on."""
    origins = [analysis.checked.origins[each] for each in reversed(analysis.checked.alone[0].sets)]
    for spelling in spellings(word):
        for node in (node for origin in origins for node in origin.declarations.values()):
            abilities = (each.id for each in node.members if isinstance(each, t.Ability))
            for id in (node.id, *abilities):
                if id.text == spelling:
                    return id.span
    return None
