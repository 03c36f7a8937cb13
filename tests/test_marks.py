"""Counters, the middle and what a thing counts as: on the screen, in the API and in scenarios."""

import pytest

import kickdoor
from commands import run
from games import built, outcomes
from sources import check

CARDS = """\
set t "T":
    edition: classic
counter charges "Charge"
monster rat "Rat":
    copies: 30
    level: 1
    treasures: 1
    charges: 2
    joins: rat
    counts as undead
    bad stuff: nothing
item pin "Pin":
    copies: 30
    bonus: 1
    tags: big
rule market "Market":
    counts as dwarf
    before turn:
        display 1 topmost treasure in deck
        add 1 charge to you
"""
SCRY = """\
set t "T":
    expands: classic
door scry "Scry":
    effect: arrange 3 topmost doors in deck
scenario "S":
    player ana:
        hand: scry
    doors: elf, dwarf, net_troll
    middle: chainsaw
    steps:
        ana plays scry
        ana chooses {}
        ana kicks
        expect number of monsters = 1 and number of chainsaw in middle = 1
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "t.cards").write_text(CARDS, "utf-8")
    return tmp_path / "t.cards"


def test_a_person_sees_them(path):
    screen = run("play", path, "--seed", "1", "--players", "2", typed="1\n" * 6).stdout
    for seen in (
        "male [1 Charge; counts as Dwarf]",
        "In the middle\n • Pin",
        " [2 Charges; counts as Undead]  ",
        "Play Rat (Join the Fight)",
    ):
        assert seen in screen


def test_a_person_can_name_a_number_below_zero(path):
    naming = "        name (level - 3) to 0 as guess\n        gain guess levels\n"
    path.write_text(CARDS + naming, "utf-8")
    screen = run("play", path, "--seed", "1", "--players", "2", typed="1\n-2\n" * 5).stdout
    assert "Ana names the number -2." in screen


def test_a_program_sees_them(path):
    game = kickdoor.Game(kickdoor.load(path), players=2, seed=1)
    while not game.view(0)["combat"]:
        game.choose(0)
    view = game.view(0)
    marks = {(each.pop("in"), each.pop("seat"), each.pop("index")): each for each in view["marks"]}
    assert view["middle"] == ["t.pin"]
    assert marks["monsters", None, 0] == {"counters": {"charges": 2}, "counts_as": {"undead": True}}
    assert marks["players", None, view["active"]]["counts_as"] == {"dwarf": True}
    assert {seat for place, seat, _ in marks if place == "hand"} == {0}


@pytest.mark.parametrize(
    ("order", "problem"),
    [
        ("net_troll, dwarf, elf", None),
        ("net_troll, dwarf", None),
        ("net_troll, dwarf, dwarf", "the cards to put in order are: elf, dwarf, net_troll"),
    ],
)
def test_a_scenario_lays_out_the_middle_and_arranges_a_deck(order, problem):
    (result,) = outcomes(built(SCRY.format(order)))
    assert (result.problem or None) == problem


@pytest.mark.parametrize(("declared", "used"), [("notches", "notch"), ("bounty", "bounties")])
def test_a_counter_is_known_in_either_number(declared, used):
    source = f'counter {declared} "Mark"\ncurse c "C":\n    effect: add 2 {used} to you\n'
    assert not check(source).errors
