"""The rules of docs/rules/western.md that a scenario cannot express: set-up and absent moves."""

import json
import re
from collections.abc import Callable

import pytest

from games import take
from kickdoor.api import Cards, Game, load
from kickdoor.errors import KickdoorError

CLASSES = {f"western.{name}" for name in ("cowboy", "indian", "dude", "outlaw")}
SUPER_MUNCHKIN = "western.super_munchkin"

# A small deck of our own, in which only a kick or a loot draws a card.
TINY = """
set tiny "Tiny":
    edition: western
sidekick cook "Cook":
    copies: 4
    bonus: 1
class barber "Barber":
    copies: 4
item cap "Cap":
    copies: 8
    bonus: 1
    slot: headgear
    gold: 100
"""


@pytest.fixture(scope="module")
def western() -> Cards:
    return load("western")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory: pytest.TempPathFactory) -> Cards:
    path = tmp_path_factory.mktemp("sets") / "tiny.cards"
    path.write_text(TINY, encoding="utf-8")
    return load(path)


def dealt(cards: Cards, fits: Callable[[set[str]], bool], *variants: str) -> Game:
    """The first game in which seat 0 has such a hand, at the point where it can lay cards."""
    games = (Game(cards, players=2, seed=seed, variants=variants) for seed in range(5000))
    game = next(game for game in games if fits(set(game.view(0)["hand"])))
    take(game, "sex")
    return game


def table(game: Game) -> dict[str, bool]:
    view = game.view(0)
    assert view["turn"] == 0
    return {card["card"]: card["equipped"] for card in view["players"][0]["table"]}


def test_a_game_has_two_to_six_players(western: Cards) -> None:
    """W01"""
    for players in range(2, 7):
        assert len(Game(western, players=players).view(0)["players"]) == players
    for players in (1, 7):
        with pytest.raises(KickdoorError, match="2 to 6"):
            Game(western, players=players)


def test_the_set_has_168_cards(western: Cards) -> None:
    """W02"""
    view = Game(western, players=3).view(0)
    in_decks = sum(deck["size"] for deck in view["decks"].values())
    assert in_decks + sum(player["hand_size"] for player in view["players"]) == 168


def test_a_hand_is_two_cards_from_each_deck(tiny: Cards) -> None:
    """W03"""
    game = Game(tiny, players=3)
    for seat in range(3):
        hand = game.view(seat)["hand"]
        assert (len(hand), hand.count("tiny.cap")) == (4, 2)


def test_a_new_character_is_level_1_with_no_class(western: Cards) -> None:
    """W05"""
    for player in Game(western).view(0)["players"]:
        assert (player["level"], player["strength"], player["table"]) == (1, 1, [])


@pytest.mark.parametrize(("number", "sex"), [(0, "male"), (1, "female")])
def test_a_player_is_asked_for_their_sex(western: Cards, number: int, sex: str) -> None:
    """W06"""
    game = Game(western)
    take(game, "sex", number=number)
    assert game.view(0)["players"][0]["sex"] == sex


def test_super_munchkin_gives_two_classes_at_setup(western: Cards) -> None:
    """W07, W109: that takes three Doors, and so the larger hand of faster play."""
    game = dealt(
        western, lambda hand: SUPER_MUNCHKIN in hand and len(hand & CLASSES) == 2, "faster"
    )
    classes = CLASSES.intersection(game.view(0)["hand"])
    take(game, "play", min(classes))
    take(game, "play", SUPER_MUNCHKIN)
    assert table(game).keys() == {*classes, SUPER_MUNCHKIN}


def test_a_second_class_at_setup_replaces_the_first(western: Cards) -> None:
    """W109"""
    game = dealt(western, lambda hand: len(hand & CLASSES) == 2)
    first, second = sorted(CLASSES.intersection(game.view(0)["hand"]))
    take(game, "play", first)
    take(game, "play", second)
    assert table(game).keys() == {second}


def test_an_unusable_item_can_be_laid_at_setup(western: Cards) -> None:
    """W08"""
    game = dealt(western, lambda hand: "western.branding_iron" in hand)
    take(game, "play", "western.branding_iron")
    assert table(game) == {"western.branding_iron": False}


def test_chance_picks_the_first_player(western: Cards) -> None:
    """W09"""
    first = set()
    for seed in range(30):
        game = Game(western, players=3, seed=seed)
        while game.view(0)["turn"] == 0:
            game.choose(0)
        first.add(game.view(0)["active"])
    assert first == {0, 1, 2}


def test_a_view_names_only_the_top_discards(western: Cards) -> None:
    """W127"""
    game, tops = Game(western, players=3, seed=1), set()
    for _ in range(400):
        if game.decision is None:
            break
        game.choose(game.suggest())
        view = game.view(0)
        public = [deck["top_discard"] for deck in view["decks"].values()]
        tops.update(public)
        public += [card["card"] for player in view["players"] for card in player["table"]]
        public += view["combat"]["monsters"] if view["combat"] else []
        assert set(re.findall(r"western\.\w+", json.dumps(view))) <= {*public, *view["hand"]}
    assert len(tops) > 10


def test_no_move_takes_a_card_from_the_table_back_to_the_hand(tiny: Cards) -> None:
    """W130"""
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
