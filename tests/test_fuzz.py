"""Whatever is typed gets diagnostics, and whatever checks also compiles, prints and plays.

For a longer hunt, multiply the examples: `KICKDOOR_FUZZ=50 pytest tests/test_fuzz.py`.
"""

import json
import os
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from operator import attrgetter
from random import Random
from typing import get_args, get_type_hints

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.lark import from_lark
from lark import Lark

from card_inventor import BACKDROPS, Inventor
from kickdoor.diagnostics.render import as_github, as_json, as_text
from kickdoor.export.json_format import document
from kickdoor.model import effects as e
from kickdoor.model import words as v
from kickdoor.model.cards import Moment, Use
from kickdoor.model.walk import find
from kickdoor.playtest.simulation import Plan, Simulation
from kickdoor.project.build import Build
from kickdoor.project.languages import wording
from kickdoor.text.rules import generated_text
from sources import DATA, ROOT, check

WORDS = sorted(
    {*v.VERBS, *v.STATS, *v.EVENTS, *v.PERMISSIONS, *v.NOUNS, *v.ADJECTIVES, *v.MANNERS, *v.ZONES}
    | {*v.MOVES, *v.PERIODS, "you", "it", "target", "monster", "item", "elf", "big", "number"}
    | {"when", "limit", "only", "needs", "tags", "text", "copies", "role", "deck", "rat", "ana"}
)
TOUR = (DATA / "tour.cards").read_text(encoding="utf-8")


def fuzz(examples):
    return settings(
        max_examples=examples * int(os.environ.get("KICKDOOR_FUZZ", "1")),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def exercise(text, seeds=range(1)):
    """Take a source as far as it goes."""
    checked = check(text)
    for found in checked.diagnostics:
        assert found.message and found.help
        assert 0 <= found.span.start <= len(found.span.source.text)
        assert as_text(found) and as_github(found) and as_json(found)
    if checked.errors:
        return
    build = Build(checked)
    assert len(build.box.faces) == len(build.library.cards)
    english = wording(build.library)
    for card in build.library.cards:
        assert "{" not in generated_text(english, card)
    json.dumps(document(english, build.library.cards, abilities=True))
    totals = Simulation(build, Plan(["random", "greedy", "random"], max_turns=15, verify=True)).run(
        seeds
    )
    assert [message for _, message in totals.failures if "it does not end" not in message] == []


def laid_out(tokens):
    """The grammar's layout tokens are drawn as marks, and become real indentation here."""
    lines, depth = [], 0
    for line in tokens.split("\n"):
        depth += line.count("⇥") - line.count("⇤")
        lines.append("    " * depth + line.replace("⇥", "").replace("⇤", "").strip())
    return "\n".join(lines)


def from_grammar(start):
    grammar = Lark((ROOT / "grammar" / "cards.lark").read_text("utf-8"), parser="lalr", start=start)
    spellings = {
        terminal.name: [terminal.pattern.value.partition("(?=")[0]]
        for terminal in grammar.terminals
    } | {
        "NAME": WORDS,
        "INT": ["1", "0", "2", "6", "1,000"],
        "DICE": ["d6", "2d6", "0d0"],
        "STRING": ['"Text"', '""'],
        "MINUS": ["-"],
        "TIMES": ["*"],
        "AT_LEAST": [">="],
        "AT_MOST": ["<="],
        "COMPARISON": ["<", "!="],
        "_NL": ["\n"],
        "_INDENT": ["⇥"],
        "_DEDENT": ["⇤"],
    }
    spellings |= {name: [""] for name in grammar.ignore_tokens}
    explicit = {name: st.sampled_from([f"{s} " for s in each]) for name, each in spellings.items()}
    return from_lark(grammar, start=start, explicit=explicit)


@fuzz(15)
@given(from_grammar("start"))
def test_files_from_the_grammar(tokens):
    exercise(laid_out(tokens))


@fuzz(30)
@given(
    st.sampled_from(["monster", "item", "curse", "kind", "tag", "rule"]), from_grammar("members")
)
def test_cards_from_the_grammar(kind, tokens):
    exercise(laid_out(f'{kind} thing "Thing"{tokens}'))


@fuzz(150)
@given(st.text() | st.binary().map(lambda data: data.decode("latin-1")))
def test_noise(text):
    exercise(text)


@fuzz(60)
@given(st.integers(0, len(TOUR)), st.integers(0, 30), st.text(max_size=3) | st.sampled_from(WORDS))
def test_a_good_file_with_a_piece_replaced(start, length, piece):
    exercise(TOUR[:start] + piece + TOUR[start + length :], seeds=range(0))


def invented(seed, structure, count=6):
    """Those of some invented cards that check."""
    inventor = Inventor(Random(seed), structure)
    made = [inventor.card(f"card{n}") for n in range(count)]
    ends = list(accumulate(map(len, made), initial=len(BACKDROPS[structure])))
    errors = check(BACKDROPS[structure] + "".join(made)).errors
    wrong = {bisect_right(ends, found.span.start) - 1 for found in errors}
    return [text for n, text in enumerate(made) if n not in wrong]


@pytest.mark.parametrize("structure", BACKDROPS)
@fuzz(3)
@given(st.integers(0, 2**32))
@example(448)  # in the dungeon, a combat's dice take away a hand that holds something
def test_what_checks_runs(structure, seed):
    text = BACKDROPS[structure] + "".join(invented(seed, structure))
    assert not check(text).errors
    exercise(text, seeds=range(seed, seed + 1))


@cache
def corpus(structure):
    return invented(0, structure, count=400)


@pytest.mark.parametrize("structure", BACKDROPS)
def test_most_invented_cards_check_and_those_play(structure):
    sound = corpus(structure)
    assert len(sound) >= 320
    for start in range(0, len(sound), 50):
        exercise(BACKDROPS[structure] + "".join(sound[start : start + 50]), seeds=[start])


@cache
def invented_nodes():
    sets = (check(BACKDROPS[each] + "".join(corpus(each))) for each in BACKDROPS)
    made = (card for each in sets for card in Build(each).library.cards if "card" in card.id)
    return list(find(object, *((card.abilities, card.shared) for card in made)))


def spelt(kind, *fields):
    return {attrgetter(*fields)(node) for node in invented_nodes() if isinstance(node, kind)}


@pytest.mark.parametrize(
    ("known", "kind", "field"),
    [
        (v.FORMS, e.Action, "verb"),
        (v.EVENTS, Moment, "event"),
        (v.PERMISSIONS, e.Permission, "name"),
        (v.STATS, e.Stat, "name"),
        (v.ADJECTIVES, e.Term, "id"),
        (v.NOUNS, e.Selector, "noun.id"),
        (v.NAMES.keys() - {"unlimited", "it", "they"} | {"it 1", "they 1"}, e.Name, "id"),
        (v.TIMES, e.Time, "id"),
        (v.PERIODS, e.Duration, "period"),
        (get_args(e.Zone), e.Selector, "zone"),
        (get_args(e.Order), e.Quantity, "order"),
        (get_args(get_type_hints(e.Arithmetic)["operator"]), e.Arithmetic, "operator"),
        (["odd", "even"], e.Compare, "operator"),
        (["turn", "combat", "game"], e.Since, "period"),
        (["this", "next", "until", "until next", "while", "until test"], e.Duration, "keyword"),
    ],
)
def test_every_word_is_invented(known, kind, field):
    assert set(known) - spelt(kind, field) == set()


def test_every_form_is_invented():
    forms = get_args(e.Statement | e.Condition | e.Number | e.Rule | e.Where | e.Extreme)
    assert set(forms) - set(map(type, invented_nodes())) == set()
    assert any(spelt(e.May, "offered_to"))
    assert max(spelt(e.Duration, "count")) > 1
    assert None in spelt(e.Extreme, "stat")
    assert "joins" in spelt(Use, "id")
    assert any(up_to and stat for up_to, stat in spelt(e.Quantity, "up_to", "stat"))
