"""Tests that are watched, powers that are switched off, and whose a bare word is under `for`."""

import pytest

from games import built, outcomes
from kickdoor.desk import workspace
from sources import DATA, check, codes


def test_the_scenarios_pass():
    results = outcomes(built((DATA / "watching.cards").read_text(encoding="utf-8")))
    assert [each.message for each in results] == [None] * 8


@pytest.mark.parametrize(
    ("line", "help"),
    [
        ("for each monster: escape -1 this combat", "`your escape`"),
        ("for each card in hand: strength +1 this combat", "`strength of it`"),
        ("for each monster: cannot get_help this combat", "`for you:`"),
        ("for each player: cannot be_lost this turn", "`for this card:`"),
    ],
)
def test_a_bare_word_that_may_not_be_the_members_is_warned_of(line, help):
    (found,) = check(
        f'door x "X":\n    when: any combat\n    effect:\n        {line}\n'
    ).diagnostics
    assert (found.severity, found.code) == ("warning", "ambiguous")
    assert help in found.help


def test_a_standing_for_names_the_word_that_its_members_lack():
    (found,) = check('class x "X":\n    for all items: escape +1\n').diagnostics
    assert (found.code, found.span.text) == ("wrong-owner", "escape")
    assert "`your`" not in found.help


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("after change: gain 1 level", "unknown-event"),
        ("whenever d6 = 6: gain 1 level", "chance-not-allowed"),
        ("effect: escape +1 while (d6 = 6)", "chance-not-allowed"),
        ("escape +1 while (you are elf)", "wrong-duration"),
        ("cannot count_toward items", "wrong-arguments"),
    ],
)
def test_what_is_refused(line, code):
    assert codes(f'class x "X":\n    {line}\n') == [code]


def test_the_new_keywords_can_still_be_ids():
    cards = built(
        'item while "A":\n    gold: 100\nitem whenever "B":\n    cannot count while if any combat\n'
        "    after kill if you have whenever or you have while: gain 1 level\n"
    )
    assert {"while", "whenever"} <= {card.id for card in cards.models.values()}


def test_the_editor_shows_all_that_check_does(tmp_path):
    def shown(text):
        (home := tmp_path / "set.cards").write_text(text, encoding="utf-8")
        return workspace.analyse(home, {}).diagnostics

    (warning,) = shown('race imp "Imp"\nitem bow "Bow":\n    only: elf\n')
    assert warning.code == "absent-trait"
    (error,) = shown('curse nap "Nap":\n    effect: miss a turn\n')
    assert error.recipe == "Miss a turn"
