"""The deck's curve, which needs no game."""

import re

import pytest

from commands import run
from kickdoor.curve.lacks import lacks
from kickdoor.curve.usual import Curve
from kickdoor.desk import hints, workspace
from kickdoor.project import build
from sources import ROOT

HEADER = 'set mine "Mine":\n    expands: classic\n'
ODD = {
    "item a:bonus: 15;gold: 400": ("bonus", 15, True),
    "item b:bonus: 14;gold: 400": ("bonus", 14, True),  # one does not excuse the other
    "item c:bonus: 1;strength +9": ("bonus", 10, True),
    "item d:bonus: -4;hands: 2;gold: 600": ("bonus", -4, False),
    "item e:bonus: 3;gold: 5000": ("gold", 5000, True),
    "race f:strength +8": ("bonus", 8, True),
    "door g:when: any combat;effect: strength +30 this combat": ("bonus", 30, True),
    "monster h:level: 2;treasures: 6;bad stuff: nothing": ("treasures", 6, True),
    "monster i:level: 18;treasures: 1;kill_levels: 2;bad stuff: die": ("treasures", 1, False),
    "monster j:level: 4;treasures: 2;kill_levels: 3;bad stuff: nothing": ("kill_levels", 3, True),
    "monster k:level: 2;treasures: 1;bad stuff: lose 7 levels": ("bad_stuff", 7, False),
    "enhancer l:level +5;treasures +7": ("treasures", 7, True),
    "enhancer m:level +40;treasures +2": ("enhancement", 40, True),
    "curse n:effect: die": ("curse", 4, False),
    "treasure o:effect: gain 4 levels": ("levels", 4, True),
    "treasure p:effect: draw 8 treasures": ("cards", 8, True),
    "item w:bonus: 1;strength +20 against undead": ("best_bonus", 21, True),
    "monster x:level: 50;treasures: 5;kill_levels: 2;bad stuff: die": ("level", 50, False),
    "item y:for all monsters: treasures +3": ("income", 3, True),
    "item aa:strength +3 per your level": ("bonus", 15, True),
    "item bb:winning_level -5": ("levels", 5, True),
    "treasure cc:effect: set level to 9": ("levels", 4, True),
    "monster dd:level: 1;treasures: 1;kill_levels +4 if you are alone;bad stuff: nothing": (
        "best_levels",
        5,
        True,
    ),
    "treasure ee:effect:;    for each other player: lose 5 levels": ("blow", 5, True),
    "item ff:escape +6": ("perk", 6, True),
    'item gg:ability go "Go":;    cost: discard 1 card;    effect: gain 2 levels': (
        "income",
        5,
        True,
    ),
    "item t:after kill: gain 1 level": ("income", 3, True),
    'class u:ability dig "Dig":;    limit: 1 per turn;    effect: draw 2 doors': (
        "income",
        2,
        True,
    ),
}
ORDINARY = (
    "item q:bonus: 5;hands: 2;gold: 800",
    "item v:after revival: draw 3 treasures",
    "item z:bonus: 2;strength +5 against undead",
    "item r:gold: 600;escape +1",
    "monster s:level: 1;treasures: 3;strength +9;bad stuff: lose 2 levels",
)


def source(cards):
    lines = (
        re.sub(r" (\w+):", r' \1 "\1":;', card, count=1).replace(";", "\n    ") for card in cards
    )
    return HEADER + "\n".join(lines) + "\n"


def curve_of(*specs):
    built = build.load(specs, scenarios=False)
    return built.library.cards, Curve(built.checked)


def test_many_cards_that_lack_a_thing_are_named_and_blame_no_other(here):
    harmless = [f"monster m{n}:level: 8;treasures: 2" for n in range(15)]
    usual = "monster fair:level: 8;treasures: 2;bad stuff: lose 3 levels"
    loose = [f"item i{n}:bonus: 2;gold: 400" for n in range(5)]
    (here / "mine.cards").write_text(source((*harmless, usual, *loose)))
    said = run("simulate", "mine.cards", "--games", 0).stdout
    assert "15 of your 16 monsters have no Bad Stuff" in said
    assert "5 of your 5 items with a bonus take no slot" in said
    assert "Too harsh" not in said


def test_numbers_far_off_their_like_are_found_and_are_no_warnings(here):
    (here / "mine.cards").write_text(source((*ODD, *ORDINARY)))
    cards, curve = curve_of("mine.cards")
    found = [
        (card.id, (each.gauge.id, each.value, each.helps))
        for card in cards
        for each in curve.oddities(card)
    ]
    assert found == [(card.split()[1].partition(":")[0], oddity) for card, oddity in ODD.items()]
    assert "no problems" in run("check", "mine.cards").output


@pytest.mark.parametrize("sets", ["classic", "western", "shadowrun", "quest2 quest_portals"])
def test_the_bundled_sets_lie_on_their_curves(sets):
    cards, curve = curve_of(*sets.split())
    assert not list(lacks(cards))
    assert [(card.id, each.fault) for card in cards for each in curve.oddities(card)] == []


def test_of_the_trial_only_the_card_with_no_number_is_left_to_the_games():
    cards, curve = curve_of(ROOT / "tests/data/balance/trial.cards")
    found = {card.id for card in cards if any(curve.oddities(card))}
    assert found == {card.id for card in cards if "broken" in card.id} - {"broken_amnesty"}


def test_the_hover_says_what_is_usual(here):
    path = here / "mine.cards"
    path.write_text(source(["monster h:level: 2;treasures: 6;bad stuff: nothing", ORDINARY[0]]))
    analysis = workspace.analyse(path, {})
    assert hints.meaning(analysis, "h", "").endswith(
        "It gives 6 Treasures; for cards like it, 1 to 2 Treasures is usual. "
        "At 1 Treasure it would be like Gelatinous Octahedron."
    )
    assert "curve" not in hints.meaning(analysis, "q", "")
