"""The classic rules that a scenario cannot express: set-up, secrets and absent moves."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import pytest

from games import skip_setup, take
from kickdoor.api import Cards, Game, load
from kickdoor.errors import KickdoorError

SEATS = range(3)

# A small deck of our own, in which two players are dealt every card.
TINY = """
race gnome "Gnome":
    copies: 4
class bard "Bard":
    copies: 4
item cap "Cap":
    copies: 8
    bonus: 1
    slot: headgear
    gold: 100
"""


@pytest.fixture(scope="module")
def classic() -> Cards:
    return load("classic")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory: pytest.TempPathFactory) -> Cards:
    path: Path = tmp_path_factory.mktemp("sets") / "tiny.cards"
    path.write_text(TINY, encoding="utf-8")
    return load(path)


def bot_steps(game: Game, limit: int = 400) -> Iterator[None]:
    for _ in range(limit):
        if game.decision is None:
            return
        game.choose(game.suggest())
        yield


def test_classic_has_168_cards_in_two_decks(classic: Cards) -> None:
    """C01, C02"""
    view = Game(classic, players=3).view(0)
    assert set(view["decks"]) == {"door", "treasure"}
    in_decks = sum(deck["size"] for deck in view["decks"].values())
    assert in_decks + sum(player["hand_size"] for player in view["players"]) == 168


def test_both_decks_are_shuffled(classic: Cards) -> None:
    """C02"""
    hands = [Game(classic, seed=seed).view(0)["hand"] for seed in range(5)]
    assert len({tuple(hand[:4]) for hand in hands}) == 5
    assert len({tuple(hand[4:]) for hand in hands}) == 5


def test_a_set_of_any_size_deals_four_cards_from_each_deck(tiny: Cards) -> None:
    """C03, C196"""
    game = Game(tiny, players=2)
    for seat in range(2):
        hand = game.view(seat)["hand"]
        assert (len(hand), hand.count("tiny.cap")) == (8, 4)


def test_a_new_character_is_level_1_with_no_race_or_class(classic: Cards) -> None:
    """C04"""
    for player in Game(classic).view(0)["players"]:
        assert (player["level"], player["strength"], player["table"]) == (1, 1, [])


@pytest.mark.parametrize(("number", "sex"), [(0, "male"), (1, "female")])
def test_a_player_picks_a_sex(classic: Cards, number: int, sex: str) -> None:
    """C05"""
    game = Game(classic)
    take(game, "sex", number=number)
    assert game.view(0)["players"][0]["sex"] == sex


def test_race_class_and_items_are_laid_before_the_first_turn_for_all_to_see(tiny: Cards) -> None:
    """C06, C07, C14, C82, C204"""
    games = (Game(tiny, players=2, seed=seed) for seed in range(20))
    game = next(game for game in games if len(set(game.view(0)["hand"])) == 3)
    take(game, "sex")
    for card in ("gnome", "bard", "cap", "cap"):
        take(game, "play", f"tiny.{card}")
    view = game.view(1)
    assert view["turn"] == 0
    assert [(card["card"], card["equipped"]) for card in view["players"][0]["table"]] == [
        ("tiny.gnome", False),
        ("tiny.bard", False),
        ("tiny.cap", True),
        ("tiny.cap", False),
    ]


def test_laying_cards_at_setup_is_optional(tiny: Cards) -> None:
    """C06, C07"""
    view = skip_setup(Game(tiny, players=2)).view(0)
    assert [player["table"] for player in view["players"]] == [[], []]


def test_chance_picks_the_first_player(classic: Cards) -> None:
    """C08"""
    games = (skip_setup(Game(classic, players=3, seed=seed)) for seed in range(30))
    assert {game.view(0)["active"] for game in games} == set(SEATS)


def test_a_game_has_two_to_six_players(classic: Cards) -> None:
    """C195"""
    for players in range(2, 7):
        assert len(Game(classic, players=players).view(0)["players"]) == players
    for players in (1, 7):
        with pytest.raises(KickdoorError, match="2 to 6"):
            Game(classic, players=players)


def test_a_view_names_no_other_hand_and_only_the_top_discards(classic: Cards) -> None:
    """C11, C19, C199"""
    game, tops = Game(classic, players=3, seed=1), set()
    for _ in bot_steps(game):
        view = game.view(0)
        public = [deck["top_discard"] for deck in view["decks"].values()]
        tops.update(public)
        public += [card["card"] for player in view["players"] for card in player["table"]]
        public += view["combat"]["monsters"] if view["combat"] else []
        named = set(re.findall(r"classic\.\w+", json.dumps(view)))
        assert named <= {*public, *view["hand"]}
        assert len(view["hand"]) == view["players"][0]["hand_size"]
        assert view["decks"] == game.view(1)["decks"]
    assert len(tops) > 10


def test_no_move_takes_a_card_from_the_table_back_to_the_hand(tiny: Cards) -> None:
    """C17: only a draw makes a hand larger. In this set, that takes a kick or a loot."""
    game = Game(tiny, players=2, seed=1)
    for _ in range(400):
        decision = game.decision
        if decision is None:
            break
        index, seat = game.suggest("random"), decision.player
        held = len(game.view(seat)["hand"])
        game.choose(index)
        if decision.options[index].action not in ("kick", "loot"):
            assert len(game.view(seat)["hand"]) <= held


def test_only_a_listed_option_can_be_chosen(classic: Cards) -> None:
    """C235"""
    game = Game(classic)
    decision = game.decision
    assert decision is not None
    for index in (-1, len(decision.options)):
        with pytest.raises(KickdoorError, match="no option"):
            game.choose(index)
    assert game.decision == decision


def test_choosing_a_sex_takes_off_what_only_the_other_may_use(tmp_path: Path) -> None:
    path = tmp_path / "beards.cards"
    beard = 'item beard "Beard":\n    copies: 8\n    when: immediately\n    only: male\n'
    path.write_text(f"{beard}    bonus: 1\n", encoding="utf-8")
    game = Game(load(path), players=2)
    take(game, "sex", number=1)
    assert game.view(0)["players"][0]["strength"] == 1
