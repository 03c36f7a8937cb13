"""The examples that fix the language, its meaning, and the wholeness of its vocabulary."""

import re
import subprocess
import sys

import pytest

from games import BUNDLED, built, bundled, outcomes
from kickdoor.model import effects as e
from kickdoor.model import words as v
from kickdoor.model.cards import Moment
from kickdoor.model.walk import find
from kickdoor.project import build
from kickdoor.runtime import seating
from kickdoor.runtime.view import glimpse
from sources import DATA

LAW = """
monster rat "Rat":
    level: 3
    treasures: 1
    bad stuff: lose 1 item
item hat "Hat"
item cap "Cap"
scenario "Failing":
    player ana:
        table: hat, cap
    doors: rat
    {dice}
    steps:
        ana kicks
        {step}
"""


@pytest.mark.parametrize(
    ("name", "count"),
    [("first", 1), ("tour", 5), ("language", 30), ("inventive", 33), ("inventive_dungeon", 4)],
)
def test_scenarios_pass(name, count):
    results = outcomes(build.load([DATA / f"{name}.cards"]))
    assert [result.message for result in results] == [None] * count


@pytest.mark.parametrize("name", ["first", "tour"])
def test_the_examples_check_without_a_warning(name):
    assert build.load([DATA / f"{name}.cards"]).checked.diagnostics == []


@pytest.mark.parametrize(
    ("dice", "step", "said"),
    [
        ("", "expect level of ana = 2", "expected: level of ana = 2\nactual:   1"),
        ("", "expect ana has rat", "actual:   no cards"),
        ("", "expect ana is elf", "actual:   ana is level 1, male"),
        ("", "resolve", "ana needs a roll of a d6; add it to `dice`"),
        ("dice: 1", "resolve", "The options: hat, cap"),
        ("dice: 1", "resolve\n        ana chooses rat", "not among the options: hat, cap"),
        ("dice: 1", "resolve\n        ana chooses hat, cap", "complete after 1"),
        ("dice: 1", "resolve\n        expect level of ana = 1", "ana must first choose"),
        ("dice: 6", "ana ends", "not legal now"),
        ("", "ana chooses hat", "there is nothing to choose"),
        ("", "refuse ana passes", "expected the move to be refused"),
    ],
)
def test_a_failure_shows_the_step_the_values_and_the_log(dice, step, said):
    (result,) = outcomes(built(LAW.format(dice=dice, step=step)))
    assert said in result.message
    assert f": {step.splitlines()[-1].strip()}\n" in result.message
    assert "ana kicks open the door: Rat." in result.message


def test_every_word_is_used_by_a_card_that_has_scenarios():
    specs = (*BUNDLED, DATA / "language.cards", DATA / "inventive.cards", DATA / "quest_rules")
    libraries = [bundled(spec).library for spec in specs]
    cards = [card for library in libraries for card in (*library.cards, *library.rules)]
    roots = [(card.abilities, card.shared) for card in cards]
    heard = {moment.event for moment in find(Moment, *roots)}
    scripted = " ".join(
        step.text for library in libraries for s in library.sets[-1].scenarios for step in s.steps
    )
    assert {action.verb for action in find(e.Action, *roots)} == set(v.FORMS)
    changed = {change.stat for change in find(e.Change, *roots)}
    read = {stat.name for stat in find(e.Stat, *roots)} | set(re.findall(r"\w+", scripted))
    assert changed >= {name for name, stat in v.STATS.items() if not stat.is_counter}
    assert changed | read >= set(v.STATS)
    assert {permission.name for permission in find(e.Permission, *roots)} == set(v.PERMISSIONS)
    assert heard == set(v.EVENTS)
    adjectives = {term.id for term in find(e.Term, *roots)} | set(re.findall(r"\w+", scripted))
    assert adjectives >= set(v.ADJECTIVES)


def test_a_compiled_module_can_be_the_first_to_import_the_runtime():
    subprocess.run([sys.executable, "-c", "import kickdoor.runtime.api"], check=True)


def test_what_a_rule_does_to_others_it_does_once_however_many_play():
    source = """
rule hard "Hard":
    for all monsters: level +1
monster rat "Rat":
    level: 3
    bad stuff: nothing
scenario "Three players":
    player ana
    player ben
    player cleo
    doors: rat
    steps:
        ana kicks
        expect strength of monsters = 4
"""
    assert [outcome.problem for outcome in outcomes(built(source))] == [None]


SECRETS = """
counter marks "Mark"
door secret "Secret":
    copies: 4
    effect: nothing
door plain "Plain":
    effect: nothing
door pry "Pry":
    effect:
        {}
scenario "Cleo looks on":
    player ana:
        hand: pry, secret
    player ben:
        hand: secret
    player cleo
    doors: secret, secret
    steps:
        ana plays pry
        expect not ana has 1 pry in hand
"""


@pytest.mark.parametrize(
    ("line", "knowing"),
    [
        ("peek all cards in hand of left player", "ana"),
        ("arrange 2 topmost doors in deck", "ana"),
        ("swap all cards in hand for all cards in hand from left player", "ana ben"),
        ("shuffle all cards in hand of left player", "ben"),
        ("return 1 topmost door in deck to bottom", ""),
        ("return 1 topmost door in deck to deck", ""),
        ("add 1 mark to all cards in hand", ""),
        ("reveal all cards in hand", "ana ben cleo"),
    ],
)
def test_the_log_shows_a_hidden_card_only_to_those_who_saw_it(line, knowing, monkeypatch):
    states, new_state = [], seating.new_state
    monkeypatch.setattr(
        seating, "new_state", lambda *given: states.append(new_state(*given)) or states[-1]
    )
    assert [outcome.problem for outcome in outcomes(built(SECRETS.format(line)))] == [None]
    log, players = states[0].log, states[0].players
    told = [x.name for x in players if "secret" in str([glimpse(each, [x]) for each in log])]
    assert told == knowing.split()


def test_a_card_that_starts_a_combat_needs_none_beforehand():
    source = """
door call "Call":
    effect:
        fight 1 topmost monster in discards as called
        for called: counts as undead this combat
"""
    assert not built(source).checked.diagnostics


def test_nobody_gives_to_themselves():
    source = """
item hat "Hat"
curse alms "Alms":
    effect: give 1 item to 1 player
scenario "The only other player gets it, with no choice":
    player ana:
        table: hat
    player ben
    doors: alms
    steps:
        ana kicks
        expect ben has hat
"""
    assert [outcome.problem for outcome in outcomes(built(source))] == [None]
