"""A card does what it prints, or `check` says that it cannot."""

import pytest

import commands
from games import built, outcomes
from kickdoor.project import build
from kickdoor.text.rules import generated_text
from sources import DATA, codes

HEADER = 'set s "S":\n    expands: classic\n'
TABLE = """
scenario "Three players":
    player ana:
        level: 6
        table: elf, chainsaw, leather_armor
    player ben:
        level: 4
        table: elf, tuba_of_charm
    player cy:
        level: 2
    dice: {dice}
    steps:
        {step}
"""


def run(step, dice="1"):
    (outcome,) = outcomes(built(HEADER + TABLE.format(step=step, dice=dice)))
    return outcome


def text(card):
    cards = built(HEADER + card)
    return generated_text(cards.wording(), cards.checked.given[0].cards[0])


def test_scenarios_pass_and_prove_something():
    results = outcomes(build.load([DATA / "printed_meaning.cards"]))
    assert len(results) == 15
    assert [(each.message, each.warnings) for each in results] == [(None, ())] * len(results)


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("all players are elf", False),
        ("each player is male", True),
        ("players are elf", False),
        ("any player is elf", True),
        ("any player is not elf", True),
        ("all players are not elf", False),
        ("all players are not dwarf", True),
        ("not all players are elf", True),
        ("all items of ana are big", False),
        ("all items of ben are big", True),
        ("all items of cy are big", False),
        ("each player has 1 item", False),
        ("any player has 2 items", True),
        ("any player has 3 items", False),
        ("level of each player > 1", True),
        ("level of each player > 2", False),
        ("level of all players > 5", False),
        ("(level of all players) = 12", True),
        ("level of any player > 6", False),
        ("level of each player <= level of any player", True),
        ("level of each player + 1 >= 4", False),
        ("bonus of each item of ana > 1", False),
        ("bonus of all items of ana = 4", True),
        ("number of items of any player = 3", False),
        ("number of items of each player <= 2", True),
        ("number of all players = 3", True),
        ("number of items of all players = 3", True),
    ],
)
def test_a_test_about_several(test, holds):
    assert (run(f"expect {test}").problem is None) == holds


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("strength +1 if all your items are big", "if all your Items are Big"),
        ("strength +1 if all other players are not elf", "if no other player is an Elf"),
        ("strength +1 if not all players are elf", "if it is not true that each player is an Elf"),
        ("strength +1 if gold of each item > 100", "each Item that you have is worth"),
        (
            "strength +1 if level of all monsters > 9",
            "if the total Level of all monsters in the combat",
        ),
        ("strength +1 if number of items of all players > 9", "Items belonging to all players"),
        ("for all big items in combat: bonus +2", "Big Items in the combat get a further +2"),
        ("after kill: discard all cards in combat", "all cards played in the combat"),
    ],
)
def test_the_text_says_which(line, printed):
    assert printed in text(f'class c "C":\n    {line}\n')


def test_a_card_that_comes_back_is_not_usable_once_only():
    card = 'oneshot o "O":\n    bonus: 1\n    effect: return this card to hand\n'
    assert "once" not in text(card)
    assert codes(card) == ["no-limit"]
    assert codes(card + "    limit: 1 per combat\n") == []


@pytest.mark.parametrize(
    ("idle", "working"),
    [
        ("after kick: strength +3 this combat", "after kick: strength +3 next combat"),
        ("after turn: escape +1 this turn", "before turn: escape +1 this turn"),
        ("after combat: escape +1 this roll", "after arrival: escape +1 this roll"),
        ("after kill: strength +1 this combat", "after kill: strength +1 this turn"),
        ("after kill: kill 1 monster", "after arrival: kill 1 monster"),
        ("after loot: discard 1 item in combat", "after loot: discard 1 item"),
        ("after help: hand_limit +1 this combat", "after help: hand_limit +1 this turn"),
        ("after death: draw 2 treasures", "after any death: draw 2 treasures"),
        ("after death: gain 1 level", "after revival: gain 1 level"),
        ("after loot:\n        die\n        gain 1 level", "after loot: die"),
        ("before curse: strength +2 until curse", "after curse: strength +2 until curse"),
        ("after loot: set level to 10", "after kill: set level to 10"),
    ],
)
def test_a_line_that_cannot_work_gets_a_warning(idle, working):
    assert codes(f'class c "C":\n    {idle}\n') == ["no-effect"]
    assert codes(f'class c "C":\n    {working}\n') == []


@pytest.mark.parametrize(
    ("endless", "working"),
    [
        ("after draw: draw 1 door", "after draw if cause is not c: draw 1 door"),
        ("after roll: lose d6 levels", "after roll: lose 1 level"),
        (
            "after level_gain: lose 1 level\n    after level_loss: gain 1 level",
            "after level_gain: lose 1 level",
        ),
    ],
)
def test_a_trigger_that_fires_itself_gets_a_warning(endless, working):
    assert set(codes(f'class c "C":\n    {endless}\n')) == {"endless"}
    assert codes(f'class c "C":\n    {working}\n') == []


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("refuse cy plays chainsaw", "cy never had `chainsaw`"),
        ("refuse cy uses berserk", "nobody has a card with `berserk`"),
        ("expect strength of monsters < 5", "something that is not there"),
        ("expect helper is not elf", "something that is not there"),
        ("expect bonus of chainsaw of cy = 0", "something that is not there"),
        ("ana passes", "this scenario tests nothing"),
        ("expect level of ana = 6", "nobody rolled the last of the `dice` (1)"),
    ],
)
def test_a_scenario_that_proves_nothing_gets_a_warning(step, said):
    outcome = run(step)
    assert outcome.problem is None
    assert said in outcome.warnings[0]


def test_the_command_shows_the_warnings_and_refuses_a_filter_that_finds_nothing(tmp_path):
    path = tmp_path / "s.cards"
    path.write_text(HEADER + TABLE.format(step="expect level of ana = 6", dice="1"))
    assert "1 passed, 0 failed, 1 warning" in commands.run("test", path).output
    assert "no scenario has `typo`" in commands.run("test", path, "--only", "typo", status=1).output
