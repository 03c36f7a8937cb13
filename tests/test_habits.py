"""Guesses at the language: each is named, its mend is right, and a recipe is near or absent."""

import pytest
from click.testing import CliRunner

from kickdoor.cli.main import kickdoor
from kickdoor.project.recipes import with_recipe
from kickdoor.syntax.habits import HABITS
from sources import DATA, ROOT, cards, check

_, *_LINES = (DATA / "guesses.txt").read_text(encoding="utf-8").splitlines()
GUESSES = {guess: mend for guess, _, mend in (line.partition(" => ") for line in _LINES)}


def card(line):
    heading = "    effect:\n" * line.startswith(" ")
    return f'counter charges "Charge"\nitem x "X":\n    when: any time\n{heading}    {line}\n'


@pytest.mark.parametrize("guess", GUESSES)
def test_a_guess_is_named_and_its_mend_checks(guess):
    (found,) = check(card(guess)).errors
    assert found.message in {habit.mistake for habit in HABITS}
    assert (found.fix[1] if found.fix else "") == GUESSES[guess]
    if found.fix:
        left = check(card(guess).replace(guess.strip(), found.fix[1])).errors
        assert {each.message for each in left} <= {"for how long does this hold?"}


def test_every_habit_has_a_guess():
    lines = [guess.strip() for guess in GUESSES]
    assert [habit.looks for habit in HABITS if not any(map(habit.find, lines))] == []


def test_no_mend_touches_a_sound_line():
    texts = (path.read_text(encoding="utf-8") for path in ROOT.glob("cardsets/**/*.cards"))
    lines = {line.strip() for text in texts for line in text.splitlines() if line[:1] == " "}
    code = [line for line in lines if '"' not in line and "#" not in line]
    assert [x for habit in HABITS if habit.respelt for x in code if habit.find(x)] == []


@pytest.mark.parametrize(
    ("guess", "same"),
    [
        ("end this turn", "end turn"),
        ("end combat", "end this combat"),
        ("draw share faceup treasures", "draw (share) faceup treasures"),
        ("if your level is 1: die", "if your level = 1: die"),
        ("if d6 is not 6: die", "if d6 != 6: die"),
    ],
)
def test_a_guess_with_one_meaning_is_accepted(guess, same):
    assert cards(card(f"    {guess}"))["x"].abilities == cards(card(f"    {same}"))["x"].abilities


@pytest.mark.parametrize(
    ("guess", "shown"),
    [
        ("swap hands with poorest", "Swap hands"),
        ("you are wizard this combat", "Count as"),
        ("spend 1 charge", "charges"),
        ("look at top 3 doors", "top of a deck"),
        ("lose 1 itme", None),
        ("juggle 3 bananas", None),
        ("when you die: lose 1 level", None),
    ],
)
def test_the_nearest_recipe(guess, shown):
    recipe = with_recipe(check(card(f"    {guess}")).errors[0], "classic").recipe
    assert shown in recipe if shown else recipe is None


def test_an_enhancer_that_only_gives_a_tag_does_something():
    assert check('enhancer x "X":\n    tags: undead\n').diagnostics == []


def test_check_says_how_to_see_the_recipe(tmp_path):
    (tmp_path / "x.cards").write_text(card("    spend 1 charge"), encoding="utf-8")
    output = CliRunner().invoke(kickdoor, ["check", str(tmp_path)]).output
    task = output.split('`kickdoor explain "')[1].partition('"')[0]
    assert "subtract 1 charge" in CliRunner().invoke(kickdoor, ["explain", task]).output
