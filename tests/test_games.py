"""Whole games between bots. docs/figures.md has the same measures over many more games."""

import os
import re
import subprocess
import sys
from collections import Counter

import pytest

from games import built, bundled, classic, decisions, outcomes
from kickdoor import native
from kickdoor.playtest.bots import make_bot
from kickdoor.playtest.simulation import Plan, Simulation, seat_names
from kickdoor.runtime import game, invariants, seating, snapshot
from kickdoor.runtime.actions import zones
from kickdoor.runtime.data.chance import Chance
from kickdoor.runtime.data.names import TABLE
from kickdoor.runtime.errors import CardFailure
from kickdoor.runtime.queries import outfit
from kickdoor.runtime.view import View
from sources import ROOT


def deal(seed, players=3):
    return game.Game(seating.shuffled(classic().box, seat_names(players), seed))


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_games_keep_the_invariants(bot, players):
    plan = Plan([bot] * players, max_turns=500 if bot == "greedy" else 40, verify=True)
    totals = Simulation(classic(), plan).run([players * 10])
    assert totals.failures == []
    assert totals.decisions > 100
    assert bot == "random" or totals.finished == 1


@pytest.mark.parametrize("sets", ["western", "shadowrun", "cookbook", "classic western shadowrun"])
@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_games_of_the_other_sets_keep_the_invariants(bot, sets):
    plan = Plan([bot] * 3, max_turns=500 if bot == "greedy" else 40, verify=True)
    totals = Simulation(bundled(*sets.split()), plan).run([0])
    assert totals.failures == []
    assert bot == "random" or totals.finished == 1


def test_bots_win_shadowrun_both_ways():
    totals = Simulation(bundled("shadowrun"), Plan(["greedy"] * 3)).run(range(10))
    assert set(totals.ways) == {"level", "shadowrun.god"}


def test_the_runtime_names_no_edition():
    names = [path.stem for path in (ROOT / "dsl" / "editions").glob("*.cards")]
    for path in (ROOT / "compiler" / "kickdoor" / "runtime").rglob("*.py"):
        assert not re.search(rf"\b({'|'.join(names)})\b", path.read_text("utf-8"), re.I), path


def test_the_invariants_can_fail():
    state = deal(1).state
    player = state.players[0]
    player.hand.append(state.decks["door"][0])
    player.level = 10
    for key in ("classic.chainsaw", "classic.huge_rock"):
        zones.move(state, card := state.new_card(state.box.by_key[key]), TABLE, player)
        zones.set_equipped(state, card, True)
    found = " ".join(invariants.violations(state))
    for complaint in ("in 2 places", "at level 10", "illegal equipment", "limit for `big`"):
        assert complaint in found


def test_a_stale_memory_of_a_table_breaks_an_invariant():
    state = deal(1).state
    player = state.players[0]
    zones.move(state, card := state.new_card(state.box.by_key["classic.chainsaw"]), TABLE, player)
    assert outfit.swaps(state, player) == {card: []}
    card.equipped = True
    assert "out of date" in " ".join(invariants.violations(state))


@pytest.mark.skipif(native.is_compiled(), reason="compiled code takes no NaN for an int")
@pytest.mark.parametrize("sets", ["classic western shadowrun", "cookbook", "quest"])
def test_what_is_remembered_changes_no_game(sets):
    cards = bundled(*sets.split())

    def log(seed, reads):
        state = seating.shuffled(cards.box, seat_names(3), seed)
        state.volatile_runs = state.code_runs = (
            reads  # NaN equals nothing, so that no answer is kept
        )
        options = [repr(each.options) for each in decisions(cards, game.Game(state, 60))]
        return options, repr(state.log)

    assert log(1, 0) == log(1, float("nan"))


def test_greedy_beats_random():
    totals = Simulation(classic(), Plan(["random", "greedy"])).run(range(20))
    assert totals.wins[1] >= 18


def test_greedy_equips_sells_bargains_and_gangs_up_on_the_leader():
    kinds, haggled, ganged = Counter(), 0, 0
    for seed in range(6):
        played, seen = deal(seed, 4), 0
        for _ in decisions(classic(), played):
            state = played.state
            for record in state.log[seen:]:
                kinds[record.kind] += 1
                haggled += record.kind == "ask" and record.amount > 1
                if record.kind == "play" and state.combat and not state.is_fighting(record.player):
                    top = max(player.level for player in state.players)
                    hinders = record.cards[0].face.role == "enhancer"
                    ganged += hinders and state.combat.fighter.level == top
            seen = len(state.log)
    assert min(kinds["equip"], kinds["sale"], kinds["help"], haggled, ganged) > 0
    assert kinds["decline"] < kinds["help"]


def test_a_bot_decides_the_same_whatever_is_hidden_from_it():
    played, bot, chance = deal(4), make_bot("greedy", classic().models, 0), Chance(1)
    state = played.state
    for decision in decisions(classic(), played):
        view = View(state, decision.player)
        chosen = bot(view, decision)
        others = [player.hand for player in state.players if player is not decision.player]
        hidden = [card for pile in (*others, *state.decks.values()) for card in pile]
        faces = [card.face for card in hidden]
        if decision.reason not in ("share", "help"):  # there, the other player has shown cards
            for card in hidden:
                card.face = chance.choice(faces)
            assert snapshot.meaning(bot(view, decision)) == snapshot.meaning(chosen)
            for card, face in zip(hidden, faces, strict=True):
                card.face = face


def test_a_player_never_reads_of_a_card_that_went_unseen_into_another_hand():
    played = deal(2)
    list(decisions(classic(), played))
    me, state = played.state.players[0], played.state
    secret = [
        n for n, record in enumerate(state.log) if record.seen_by and me not in record.seen_by
    ]
    log = View(state, me).log()
    assert {state.log[n].kind for n in secret} >= {"draw", "take"}
    assert all(log[n].record.cards == () and log[n].hidden for n in secret)


def test_one_seed_is_one_game_under_any_hash_seed():
    command = [sys.executable, "-m", "kickdoor", "play", "classic", "--humans", "0", "--seed", "5"]
    logs = {
        subprocess.run(
            command, env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, check=True
        ).stdout
        for seed in ("1", "2")
    }
    assert len(logs) == 1
    assert b"wins the game" in logs.pop()


def test_cards_that_trigger_one_another_for_ever_are_named():
    (result,) = outcomes(
        built("""
item rise "Up":
    after level_loss: gain 1 level
item down "Down":
    after level_gain: lose 1 level
levelup go "Go"
scenario "Seesaw":
    player ana:
        table: rise, down
        hand: go
    steps:
        ana plays go on ana
""")
    )
    assert "does not end" in result.problem
    assert '"Down" and "Up"' in result.problem
    assert result.problem.startswith("test.cards:")


def test_a_failure_inside_a_card_names_its_file_and_line(monkeypatch):
    cards = built('\n\ncurse bad "Bad":\n    copies: 50\n    effect: lose 1 level\n')
    monkeypatch.setattr("kickdoor.runtime.api.lose_levels", lambda *_: 1 / 0)
    played = game.Game(seating.shuffled(cards.box, seat_names(2), 0))
    with pytest.raises(CardFailure, match=r'^test.cards:3: "Bad" failed: ZeroDivisionError'):
        list(decisions(cards, played))


def test_a_set_with_nothing_to_win_by_ends_unfinished():
    totals = Simulation(built('item hat "Hat"\n'), Plan(["greedy"] * 2, max_turns=9)).run(range(2))
    assert (totals.finished, totals.turns, totals.failures) == (0, 18, [])
