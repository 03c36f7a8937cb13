import json

import pytest

from games import built, classic, decisions, playable
from kickdoor import KickdoorError, saves
from kickdoor.playtest.simulation import seat_names
from kickdoor.runtime import game, snapshot


def begin(seed, bot="greedy", max_turns=500, sets=("classic",)):
    return saves.begin(playable(*sets), seat_names(3), [bot] * 3, seed, max_turns=max_turns)


def end_of(match):
    list(decisions(match.build, match.game, match.seats[0], match.seed))
    state = match.game.state
    return snapshot.capture(state), [player.seat for player in state.winners]


@pytest.mark.parametrize(
    ("sets", "bot", "seed"),
    [
        ("classic", "greedy", 1),
        ("classic", "random", 2),
        ("western", "random", 3),
        ("shadowrun western", "greedy", 4),
        ("cookbook", "random", 5),
        ("quest2 quest_portals", "greedy", 6),
    ],
)
def test_the_state_and_answers_at_every_decision_give_the_same_game(sets, bot, seed):
    """Each turn is replayed from its JSON, and compared with the original at every decision."""
    match, twin = begin(seed, bot, 20, sets.split()), None
    for decision in decisions(match.build, match.game, bot, seed):
        played = match.game
        if not played.answers:
            state = snapshot.restore(match.build.box, json.loads(json.dumps(played.turn_start)))
            twin = game.Game(state, 20)
        else:
            (meant,) = (
                o for o in twin.decision.options if snapshot.meaning(o) == played.answers[-1]
            )
            twin.answer(meant)
        assert list(map(snapshot.meaning, twin.decision.options)) == list(
            map(snapshot.meaning, decision.options)
        )
        assert snapshot.capture(twin.state) == snapshot.capture(played.state)


MEMORY = """
set memory "Memory":
    expands: classic
counter scars "Scar"
rule remember "Remember":
    strength + your scars
    hand_limit +1 if since level_gain in game
    before turn:
        add 1 scar to you
        add 1 scar to all items
        display 1 topmost treasure in deck
        escape +1 next 3 combats
        counts as elf next 2 turns
        strength of left player -1 until your next turn
    after combat: take 1 treasure in middle
"""


def test_counters_the_middle_the_past_and_counted_periods_are_saved():
    cards = built(MEMORY)
    match, turns = saves.begin(cards, seat_names(3), ["greedy"] * 3, 1, max_turns=12), {}
    for _ in decisions(cards, match.game):
        turns.setdefault(match.game.state.turn, match.game.turn_start)
    kept = next(each for turn, each in turns.items() if turn >= 8 and each["middle"])
    assert kept["counters"] and kept["past"]
    assert {"3 combat", "turn", "until next turn"} <= {each["ends"] for each in kept["lasting"]}
    twin = game.Game(snapshot.restore(cards.box, json.loads(json.dumps(kept))), 12)
    list(decisions(cards, twin))
    assert snapshot.capture(twin.state) == snapshot.capture(match.game.state)


def test_a_saved_file_resumes_to_the_same_end():
    match, saved = begin(7, max_turns=20), {}
    for decision in decisions(classic(), match.game, seed=7):
        if decision.kind not in saved:
            saved[decision.kind] = saves.dump(match)
    assert set(saved) >= {"setup", "turn", "combat", "pick", "confirm"}
    end = end_of(match)
    for kind in ("setup", "combat", "pick", "confirm"):
        assert end_of(saves.load(saved[kind])) == end


@pytest.fixture(scope="module")
def midgame():
    match = begin(1)
    for _ in decisions(classic(), match.game):
        if match.game.state.turn > 5 and len(match.game.answers) > 2:
            return match
    raise AssertionError


def resigned(match, change):
    saved = json.loads(saves.dump(match))
    change(saved["game"])
    return json.dumps({**saved, "checksum": saves._checksum(saved["game"])})


def test_answers_that_no_longer_fit_resume_from_the_start_of_the_turn(midgame):
    match = saves.load(resigned(midgame, lambda game: game["answers"].insert(1, {"action": "fly"})))
    assert match.rewound
    assert (match.game.turn_start, match.game.answers) == (midgame.game.turn_start, [])


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: text.replace('"level": ', '"level": 1', 1), "is damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2', 1), "upgrade Kickdoor"),
        (lambda text: "", "not a saved game"),
        (lambda text: "[" * 100_000, "not a saved game"),
        (lambda text: '{"format": 1}', "not a saved game"),
    ],
)
def test_a_damaged_save_gets_a_clear_error(midgame, damage, said):
    with pytest.raises(KickdoorError, match=said):
        saves.load(damage(saves.dump(midgame)))


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.pop("state"),
        lambda game: game["state"]["players"][0]["hand"].append(0),
        lambda game: game["state"].update(active=9),
        lambda game: game.update(seats=["greedy", "psychic", "greedy"]),
    ],
)
def test_a_save_that_makes_no_sense_is_damaged_even_with_a_right_checksum(midgame, change):
    with pytest.raises(KickdoorError, match="is damaged"):
        saves.load(resigned(midgame, change))


def test_a_save_holds_its_own_sources(midgame, monkeypatch):
    text = saves.dump(midgame)
    monkeypatch.setattr("kickdoor.project.shelf.Bundled.fetch", None)
    assert saves.load(text).game.answers == midgame.game.answers
