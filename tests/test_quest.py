"""The dungeon as a whole: its games, its saves, its map, and its border with the card games."""

import pytest
from click.testing import CliRunner

from games import bundled, decisions, playable
from kickdoor import KickdoorError, load, saves
from kickdoor.cli.main import kickdoor
from kickdoor.playtest.simulation import Plan, Simulation, seat_names
from kickdoor.runtime import snapshot
from sources import check


@pytest.mark.parametrize(
    ("sets", "bots"),
    [
        ("quest", ["greedy"] * 2),
        ("quest", ["random", "greedy", "greedy"]),
        ("quest2 quest_portals cookbook_quest", ["greedy"] * 6),
        ("quest2 quest_portals", ["random"] * 5),
    ],
)
def test_games_keep_the_invariants_and_end(sets, bots):
    totals = Simulation(bundled(*sets.split()), Plan(bots, verify=True)).run([1])
    assert (totals.failures, totals.finished) == ([], 1)


@pytest.mark.parametrize(
    ("name", "cards", "rooms", "links"),
    [("quest", 200, 25, 73), ("quest2", 100, 9, 27), ("quest_portals", 11, 1, 24)],
)
def test_the_boxes_have_their_published_sizes(name, cards, rooms, links):
    own = bundled(name).checked.given[0].cards
    sizes = [sum(c.copies for c in own if c.role == role) for role in ("room", "link")]
    assert [sum(card.copies for card in own if not card.is_tile), *sizes] == [cards, rooms, links]


def test_a_save_resumes_to_the_same_end():
    def end_of(match):
        list(decisions(match.build, match.game))
        return snapshot.capture(match.game.state)

    match = saves.begin(playable("quest2"), seat_names(3), ["greedy"] * 3, 3)
    for _ in decisions(match.build, match.game):
        if match.game.state.turn > 8 and match.game.state.combat:
            break
    saved = saves.dump(match)
    assert end_of(saves.load(saved)) == end_of(match)
    assert match.game.state.winners


@pytest.mark.parametrize("line", ["effect: lose 1 health", "effect: move you to 1 room in dungeon"])
def test_a_dungeon_word_in_a_card_game_is_explained(line):
    found = check(f'curse c "C":\n    {line}\n').errors[0]
    assert (found.code, found.span.line) == ("wrong-edition", 2)
    assert "edition" in found.help


@pytest.mark.parametrize("sets", [("classic", "quest"), ("quest", "western")])
def test_quest_does_not_mix_with_a_card_game(sets):
    """X45"""
    with pytest.raises(KickdoorError, match="cannot-mix"):
        load(*sets)


def test_a_person_sees_the_map_within_80_columns():
    arguments = ["play", "quest", "--players", "4", "--seed", "2"]
    result = CliRunner(env={"COLUMNS": "80"}).invoke(kickdoor, arguments, input="1\n" * 25)
    assert result.exit_code == 0
    assert "Entrance" in result.output
    assert "You are in" in result.output
    walls = [line for line in result.output.splitlines() if "+--" in line]
    assert 30 < max(map(len, walls)) <= 80
