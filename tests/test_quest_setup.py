"""The rules of docs/rules/quest.md that no scenario can show: the set-up, and chance in tiles."""

from collections import Counter

import pytest

from games import take
from kickdoor.api import Game, load
from kickdoor.errors import KickdoorError
from kickdoor.project import build
from kickdoor.runtime import game as runtime
from kickdoor.runtime import seating
from kickdoor.runtime.data.definitions import Box
from kickdoor.runtime.data.state import State
from kickdoor.runtime.dungeon import grid, tiles
from kickdoor.runtime.queries import stats

NAMES = ["ana", "ben", "cat", "dan"]

# A small box of our own, in which two players are dealt every card.
TINY = """
set tiny "Tiny":
    edition: quest
link gap "Gap":
    copies: 0
room hall "Hall":
    links: gap
race gnome "Gnome":
    copies: 3
class bard "Bard":
    copies: 3
item cap "Cap":
    copies: 6
    bonus: 1
    slot: headgear
    gold: 100
"""


@pytest.fixture(scope="module")
def box() -> Box:
    return build.load(["quest"], scenarios=False).box


def dealt(box: Box, seed: int = 0) -> State:
    """The game at its first decision."""
    return runtime.Game(seating.shuffled(box, NAMES, seed)).state


def play_until(game: Game, turn: int) -> Game:
    while game.view(0)["turn"] < turn:
        assert game.decision is not None
        actions = [option.action for option in game.decision.options]
        game.choose(actions.index("end") if "end" in actions else 0)
    return game


def test_the_base_game_has_two_to_four_players_each_with_a_colour(box: Box) -> None:
    """Q11"""
    for players in range(2, 5):
        assert len(Game(box, players=players).view(0)["players"]) == players
    for players in (1, 5):
        with pytest.raises(KickdoorError, match="2 to 4"):
            Game(box, players=players)
    state = dealt(box)
    colours = [player.colour for player in state.players]
    assert colours == ["blue", "green", "red", "yellow"]


def test_expansions_are_optional_and_shuffled_into_the_base_decks(box: Box) -> None:
    """Q12"""

    def sets(box: Box, deck: str) -> set[str]:
        return {card.face.key.partition(".")[0] for card in dealt(box).decks[deck]}

    big = build.load(["quest2", "quest_portals"], scenarios=False).box
    assert all(sets(box, deck) == {"quest"} for deck in box.decks)
    assert all(sets(big, deck) >= {"quest", "quest2"} for deck in big.decks)
    assert "quest_portals" in sets(big, "link")


def test_every_deck_is_shuffled(box: Box) -> None:
    """Q13"""
    one, other = dealt(box, 1), dealt(box, 2)
    for deck in ("encounter", "treasure", "dxm", "room", "link"):
        assert [c.face.key for c in one.decks[deck]] != [c.face.key for c in other.decks[deck]]


def test_the_map_starts_as_the_entrance_with_four_passages_and_no_arrows(box: Box) -> None:
    """Q16, Q416"""
    state = dealt(box)
    laid = Counter(card.face.key for card in state.map.cards)
    assert laid == {"quest.entrance": 1, "quest.open_passage": 4}
    assert not box.by_key["quest.entrance"].arrows


def test_links_are_split_evenly_and_each_has_a_passage_on_its_back(box: Box) -> None:
    """Q85, Q416"""
    links = [card.face for card in dealt(box).decks["link"]]
    assert {face.back for face in links} == {"quest.open_passage"}
    assert Counter(face.key for face in links) == {
        "quest.normal_door": 19,
        "quest.locked_door": 18,
        "quest.secret_door": 18,
        "quest.solid_wall": 18,
    }


def test_every_room_has_two_sides(box: Box) -> None:
    """Q18"""
    backs = [card.face.back for card in dealt(box).decks["room"]]
    assert all(back and box.by_key[back].role == "room" for back in backs)


def test_chance_picks_the_side_of_a_room_and_of_its_links(box: Box) -> None:
    """Q82, Q84, Q417: the other side leaves the supply with it."""
    fronts, links = set(), set()
    cell = grid.beside(grid.ENTRANCE, 0, 2)
    for seed in range(20):
        state = dealt(box, seed)
        tile = state.decks["room"][-1]
        room = tiles.lay_room(state, cell)
        assert room.face.key in (tile.face.key, tile.face.back)
        assert tile not in state.decks["room"]
        fronts.add(room.face is tile.face)
        links.add(grid.links(state, cell)[0].face.key == "quest.open_passage")
    assert fronts == links == {True, False}


def test_everyone_is_dealt_three_treasures_and_three_dxm_cards(box: Box) -> None:
    """Q21"""
    for player in dealt(box).players:
        assert Counter(card.face.deck for card in player.hand) == {"treasure": 3, "dxm": 3}


def test_a_new_character(box: Box) -> None:
    """Q22, Q23, Q24, Q25"""
    for player in Game(box).view(0)["players"]:
        assert (player["level"], player["health"], player["gold"]) == (1, 4, 300)
        assert (tuple(player["room"]), player["table"]) == (grid.ENTRANCE, [])
    state = dealt(box)
    assert {stats.value(state, "move", player) for player in state.players} == {3}


@pytest.mark.parametrize(("number", "sex"), [(0, "male"), (1, "female")])
def test_a_player_states_their_sex(box: Box, number: int, sex: str) -> None:
    """Q26"""
    game = Game(box)
    take(game, "sex", number=number)
    assert game.view(0)["players"][0]["sex"] == sex


def test_a_race_a_class_and_items_are_laid_before_the_first_turn(tmp_path) -> None:
    """Q27"""
    path = tmp_path / "tiny.cards"
    path.write_text(TINY, encoding="utf-8")
    tiny = load(path)
    games = (Game(tiny, players=2, seed=seed) for seed in range(20))
    game = next(game for game in games if len(set(game.view(0)["hand"])) == 3)
    take(game, "sex")
    laid = ["tiny.gnome", "tiny.bard", "tiny.cap"]
    for card in laid:
        take(game, "play", card)
    view = game.view(1)
    assert view["turn"] == 0
    assert [card["card"] for card in view["players"][0]["table"]] == laid


def test_chance_picks_the_first_player_and_turns_pass_to_the_left(box: Box) -> None:
    """Q28"""
    firsts = set()
    for seed in range(20):
        game = Game(box, players=3, seed=seed)
        firsts.add(first := play_until(game, 1).view(0)["active"])
        assert play_until(game, 2).view(0)["active"] == (first + 1) % 3
    assert firsts == {0, 1, 2}
