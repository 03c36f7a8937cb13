import json
import runpy

import pytest

import kickdoor
from games import built, classic

HOSTILE = r"""
set evil "\"\"\"; import os #":
    edition: classic
tag import "{x} %s [bold]"
monster lambda "\"); raise SystemExit #\n\\":
    level: 1
    treasures: 1
    copies: 20
    tags: import
    manual "\"\"\" {{ 7 * 7 }} \u2028"
    bad stuff:
        roll d6 as class
        lose class levels
item 剣 "剣"
item 盾 "盾"
"""


@pytest.fixture(scope="module")
def cards():
    return kickdoor.load("classic")


def play_out(game, bot="greedy"):
    while game.decision:
        game.choose(game.suggest(bot))
    return game.winners


def test_the_public_names():
    assert kickdoor.__all__ == ["Cards", "Decision", "Game", "KickdoorError", "Option", "load"]


def test_a_game_is_stepped_saved_and_resumed(cards):
    game = kickdoor.Game(cards, players=3, seed=2)
    for _ in range(100):
        game.choose(game.suggest())
    twin = kickdoor.Game.resume(game.save())
    assert twin.decision == game.decision
    assert play_out(twin) == play_out(game) != ()
    assert twin.view(0) == game.view(0)


def test_a_view_names_no_card_of_another_hand(cards):
    game = kickdoor.Game(cards, players=2, seed=3)
    mine, theirs = game.view(0), game.view(1)
    secret = set(theirs["hand"]) - set(mine["hand"])
    assert secret
    assert not any(json.dumps(card) in json.dumps(mine) for card in secret)
    assert mine["players"][1]["hand_size"] == len(theirs["hand"])


@pytest.mark.parametrize(
    ("misuse", "said"),
    [
        (lambda cards: kickdoor.load("clasic"), "did you mean `classic`"),
        (lambda cards: kickdoor.Game(cards, players=7), "2 to 6 players"),
        (lambda cards: kickdoor.Game(cards, variants=["listning"]), "did you mean `listening`"),
        (lambda cards: kickdoor.Game(cards).choose(-1), "no option -1"),
        (lambda cards: kickdoor.Game(cards).view(4), "no seat 4"),
        (lambda cards: kickdoor.Game(cards).suggest("clever"), "unknown bot"),
    ],
)
def test_misuse_is_a_kickdoor_error(cards, misuse, said):
    with pytest.raises(kickdoor.KickdoorError, match=said):
        misuse(cards)


def test_a_compiled_module_plays_the_same_game(cards, tmp_path):
    (tmp_path / "cards.py").write_text(classic().source, encoding="utf-8")
    box = runpy.run_path(str(tmp_path / "cards.py"))["BOX"]
    games = [kickdoor.Game(each, seed=4, max_turns=20) for each in (box, cards)]
    for game in games:
        play_out(game, "random")
    assert games[0].view(1) == games[1].view(1)
    assert games[0].view(1)["turn"] == 21


def test_names_and_text_reach_python_only_as_literals():
    cards = built(HOSTILE)
    monster, sword, shield = cards.box.faces
    assert monster.name == '"); raise SystemExit #\n\\'
    assert monster.reminders == ('""" {{ 7 * 7 }} \u2028',)
    assert (sword.name, shield.key) == ("剣", "evil.盾")
    assert play_out(kickdoor.Game(kickdoor.Cards(cards), players=2)) != ()
