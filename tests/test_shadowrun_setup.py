"""The rules of docs/rules/shadowrun.md that hold before the first turn, where scenarios start."""

from collections import Counter

import pytest
from click.testing import CliRunner

from games import offered, skip_setup, take
from kickdoor.api import Cards, Game, load
from kickdoor.cli.main import kickdoor
from kickdoor.errors import KickdoorError
from kickdoor.project import build
from kickdoor.runtime.data.definitions import Box, Face
from kickdoor.runtime.seating import shuffled
from sources import DATA

# A small deck of our own, in which two players are dealt every card.
TINY = """
set tiny "Tiny":
    edition: shadowrun
race gnome "Gnome":
    copies: 4
power knack "Knack":
    copies: 2
    rank: 1
power mastery "Mastery":
    copies: 2
    rank: 2
item cap "Cap":
    copies: 8
    bonus: 1
    slot: headgear
    gold: 100
"""


@pytest.fixture(scope="module")
def shadowrun() -> Cards:
    return load("shadowrun")


@pytest.fixture(scope="module")
def box() -> Box:
    return build.load(["shadowrun"], scenarios=False).box


@pytest.fixture(scope="module")
def rows(box: Box) -> list[list[Face]]:
    return [shuffled(box, ["ana", "ben"], seed).rows["matrix"] for seed in range(60)]


def test_the_box_has_95_doors_82_treasures_and_10_matrix_cards(box: Box) -> None:
    """S01"""
    cards = Counter(face.deck for face in box.faces for _ in range(face.copies))
    assert cards == {"door": 95, "treasure": 82, "matrix": 10}


def test_the_matrix_has_three_two_sided_cards_a_layer_and_the_server(box: Box) -> None:
    """S01, S97"""
    fronts = [face for face in box.faces if face.deck == "matrix" and face.copies]
    assert Counter(face.numbers["layer"] for face in fronts) == {1: 3, 2: 3, 3: 3, 4: 1}
    assert all(face.back for face in fronts)


def test_no_matrix_card_is_in_a_deck(box: Box) -> None:
    """S03, S08"""
    decks = shuffled(box, ["ana", "ben"], 0).decks
    assert {deck: len(pile) for deck, pile in decks.items()} == {"door": 95, "treasure": 82}


def test_the_row_has_seven_cards_and_ends_with_the_central_server(rows: list[list[Face]]) -> None:
    """S05, S06, S07, S08"""
    for row in rows:
        assert [face.numbers["layer"] for face in row] == [1, 1, 2, 2, 3, 3, 4]
        assert row[-1].key == "shadowrun.central_server"


def test_chance_picks_each_card_of_the_row_and_its_side(rows: list[list[Face]]) -> None:
    """S05, S97"""
    assert [len({row[place].key for row in rows}) for place in range(6)] == [6] * 6
    for row in rows:
        keys = {face.key for face in row}
        assert len(keys) == 7
        assert not keys & {face.back for face in row}


def test_every_marker_starts_on_the_first_card(box: Box) -> None:
    """S09"""
    state = shuffled(box, ["ana", "ben", "cat"], 0)
    assert [player.places for player in state.players] == [{"matrix": 0}] * 3


def test_a_new_character_is_a_level_1_human_and_there_are_no_classes(box: Box) -> None:
    """S10: the strength of 2 is the Level and the first layer."""
    for player in Game(box).view(0)["players"]:
        assert (player["level"], player["strength"], player["table"]) == (1, 2, [])
    assert {face.kind for face in box.faces if face.role == "trait"} == {"race", "power"}


@pytest.mark.parametrize(("number", "sex"), [(0, "male"), (1, "female")])
def test_a_player_states_their_sex(shadowrun: Cards, number: int, sex: str) -> None:
    """S11"""
    game = Game(shadowrun)
    take(game, "sex", number=number)
    assert game.view(0)["players"][0]["sex"] == sex


def test_a_race_a_legal_power_and_items_are_laid_before_the_first_turn(tmp_path) -> None:
    """S12"""
    path = tmp_path / "tiny.cards"
    path.write_text(TINY, encoding="utf-8")
    tiny = load(path)
    games = (Game(tiny, players=2, seed=seed) for seed in range(20))
    game = next(game for game in games if len(set(game.view(0)["hand"])) == 4)
    take(game, "sex")
    assert ("play", "tiny.mastery", 0) not in offered(game)
    laid = ["tiny.gnome", "tiny.knack", "tiny.cap", "tiny.cap"]
    for card in laid:
        take(game, "play", card)
    view = game.view(1)
    assert view["turn"] == 0
    assert [card["card"] for card in view["players"][0]["table"]] == laid


def test_chance_picks_the_first_player(shadowrun: Cards) -> None:
    """S13"""
    games = (skip_setup(Game(shadowrun, players=3, seed=seed)) for seed in range(30))
    assert {game.view(0)["active"] for game in games} == {0, 1, 2}


def test_a_game_has_two_to_six_players(shadowrun: Cards) -> None:
    """S113"""
    for players in range(2, 7):
        assert len(Game(shadowrun, players=players).view(0)["players"]) == players
    for players in (1, 7):
        with pytest.raises(KickdoorError, match="2 to 6"):
            Game(shadowrun, players=players)


def test_the_scenarios_with_invented_cards_pass() -> None:
    result = CliRunner().invoke(kickdoor, ["test", str(DATA / "shadowrun_extras.cards")])
    assert result.exit_code == 0, result.output
