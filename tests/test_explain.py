import ast
import re

import pytest
from click.testing import CliRunner

from kickdoor.check import cards, declarations, header
from kickdoor.cli.explaining import explain
from kickdoor.cli.main import kickdoor
from kickdoor.model.words import RESERVED
from kickdoor.project import glossary
from kickdoor.project.explanations import explanations
from kickdoor.project.omissions import omissions
from kickdoor.project.proofing import proofread
from sources import ROOT, check, messages

# Calls whose first argument is a code. Others pass one on, and those all start with `unknown-`.
REPORTERS = {"Problem", "Complaint", "LayoutError", "Finding", "error", "warn"}
# These need a folder, a catalog or a phrasebook as well as a source.
NOT_FROM_A_SOURCE_ALONE = ("art-", "catalog-", "phrase")


def codes(text, with_notes):
    checked = check(text)
    proof = proofread(checked)
    later = (*omissions(checked), *proof.report.diagnostics, *proof.notes * with_notes)
    return {found.code for found in (*checked.diagnostics, *later)}


def codes_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Call(
                func=ast.Name(id=name) | ast.Attribute(attr=name),
                args=[ast.Constant(value=str(code)), _, *_],
            ) if name in REPORTERS:
                yield code
            case ast.Constant(value=str(code)) if re.fullmatch(r"(unknown|text)-[a-z]+", code):
                yield code


def test_every_code_is_explained_and_every_explanation_has_a_code():
    used = {code for path in (ROOT / "compiler").rglob("*.py") for code in codes_in(path)}
    assert used == set(explanations())


@pytest.mark.parametrize(
    "code", [code for code in explanations() if not code.startswith(NOT_FROM_A_SOURCE_ALONE)]
)
def test_the_wrong_example_gets_its_code_and_the_right_one_is_clean(code):
    assert codes(explanations()[code].wrong, code == "text-unread") == {code}
    assert codes(explanations()[code].right, code == "text-unread") == set()


def test_the_command_shows_both_examples():
    output = CliRunner().invoke(explain, ["unknown-field"]).output
    assert output.startswith("unknown-field: There is no such field.")
    assert output.index("bonsu: 1") < output.index("bonus: 1")


def test_every_word_has_a_meaning_and_an_example():
    assert [e.spelling for e in glossary.entries() if not (e.meaning and glossary.example(e))] == []


def test_every_keyword_and_field_is_a_word():
    grammar = re.sub("//.*", "", (ROOT / "grammar" / "cards.lark").read_text(encoding="utf-8"))
    keywords = {*re.findall(r'"([a-z]{2,})"', grammar), *RESERVED} - {"bad", "stuff"}
    tables = (*declarations.FIELDS.values(), *header.FIELDS.values(), cards.ALL_FIELDS)
    words = {*keywords, *declarations.FIELDS, *(name for table in tables for name in table)}
    assert words - {entry.word for entry in glossary.entries()} == set()


@pytest.mark.parametrize("path", sorted((ROOT / glossary.EXAMPLES).glob("*.cards")), ids=str)
def test_the_further_examples_check(path):
    assert messages(path.read_text(encoding="utf-8")) == ""


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("lose", ["lose N levels (verb)", "lose CARDS (verb)"]),
        ("escape", ["(verb)", "(stat)", "(permission)", "(event)", "cannot escape"]),
        ("Monsters", ["monsters (name)"]),
        ("steeds", ["steed (kind)", "`modules: mounts`"]),
        ("counts as", ["counts as undead"]),
        ("free hands", ["free_hands (stat)"]),
        ("bad stuff:", ["bad stuff (field)"]),
        ("verbs", ["kick again", "trade_in"]),
        ("Miss a turn", ["(recipe)", "before turn"]),
        ("swap hands", ["(recipe)", "swap all cards"]),
        ("handhled", ["did you mean `handheld`?"]),
    ],
)
def test_the_command_explains(asked, said):
    output = CliRunner().invoke(kickdoor, ["explain", *asked.split()]).output
    assert [each for each in said if each not in output] == []


WOLF = 'race werewolf "Werewolf"\nitem collar "Collar":\n    only: {}\n'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (WOLF.format("werewolf"), ["missing-plural"]),
        (WOLF.format("elves"), ["absent-trait"]),
        (WOLF.format("monk") + 'trait monk "Monk":\n    kind: class\n', []),
        (WOLF.format("human or female"), []),
        (WOLF.format("elf") + 'item ears "Ears":\n    counts as elf\n', []),
        ('item bow "Bow":\n    only: elf\n', []),  # no whole game
        ('class witch "Witch"\nitem broom "Broom":\n    only: witch\n', []),
        ('class shaman "Shaman"\nitem drum "Drum":\n    only: shaman\n', []),
        ('race wolf "Wolf"\nitem comb "Comb":\n    only: wolf\n', ["missing-plural"]),
    ],
)
def test_what_a_game_lacks(source, expected):
    checked = check(source)
    assert not checked.errors
    assert [found.code for found in omissions(checked)] == expected
