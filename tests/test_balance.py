import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from concurrent import futures
from types import SimpleNamespace

import pytest
from selenium.webdriver.common.by import By

from commands import as_json, run
from kickdoor.playtest import batches
from kickdoor.playtest.totals import MOST_FAILURES, Totals

pytestmark = pytest.mark.usefixtures("here")

# A short game, so that hundreds are quick.
SMALL = """
edition quick "Quick":
    base: classic
    winning_level: 4
    starting_hand: 2
set small "Small"
monster ogre "Ogre <b>":
    copies: 20
    level: 7
    treasures: 1
    bad stuff: nothing
monster rat "Rat":
    copies: 6
    level: 2
    treasures: 1
    bad stuff: nothing
""" + "".join(f'item twin{n} "Twin {n}":\n    copies: 2\n    bonus: 1\n' for n in range(12))
PLANTED = """
item sword "Sword":
    bonus: 15
treasure never "Never":
    when: you have 9 monsters in hand
    effect: gain 1 level
item crown "Crown":
    bonus: 1
    only: elf
curse song "Song":
    effect: manual "Sing."
"""


def simulate(here, text, *flags, status=0):
    (here / "small.cards").write_text(text)
    return as_json(
        "simulate", "small.cards", "--players", "3", "--max-turns", "40", *flags, status=status
    )


def numbers(result):
    return {**result, "seconds": None}


def test_planted_cards_are_found_and_twins_are_not(here, browser):
    result = simulate(here, SMALL + PLANTED, "--games", "500", "--jobs", "1", "--report", "r.html")
    found = [(each["finding"], each["id"]) for each in result["findings"]]
    assert {each for each in found if each[1] != "ogre"} == {
        ("too_strong", "sword"),
        ("too_weak", "rat"),
        ("never_playable", "never"),
        ("never_playable", "crown"),
        ("manual", "song"),
    }
    twins = [card["win_effect"] for card in result["cards"] if "twin" in card["id"]]
    assert max(each["low"] for each in twins) < min(each["high"] for each in twins)
    assert sum(result["wins_by_seat"]) == result["finished"]
    assert result["levels"][0] == {"round": 1, "games": 500, "mean": 1, "leader": 1}

    rat, ogre = result["monsters"]
    rates = [row["beaten"] / row["fights"] for row in ogre["by_level"]]
    assert 0 < rates[0] < rates[2] <= 1 and rat["beaten"] / rat["fights"] > rates[0]

    browser.get((here / "r.html").as_uri())
    assert "Sword: +" in browser.find_element(By.ID, "too_strong").text
    assert "Ogre <b>" in browser.find_element(By.ID, "monsters").text
    assert len(browser.find_elements(By.CSS_SELECTOR, "figure svg")) == 4
    assert browser.get_log("browser") == []


def test_a_seed_gives_the_same_numbers_however_the_games_are_split(here):
    distributed = pytest.importorskip("distributed")
    alone, pooled = (simulate(here, SMALL, "--games", "30", "--jobs", jobs) for jobs in "13")
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, **local) as cluster:
        sent = simulate(here, SMALL, "--games", "30", "--scheduler", cluster.scheduler_address)
    assert numbers(alone) == numbers(pooled) == numbers(sent)


@pytest.mark.parametrize(
    ("ending", "said"), [("worker", "has no workers"), ("scheduler", "no longer answers")]
)
def test_a_cluster_that_ends_leaves_a_report_on_the_games_so_far(here, monkeypatch, ending, said):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(batches, "_CONNECTING_SECONDS", 1)
    (here / "small.cards").write_text(SMALL)
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, **local) as cluster:
        add = Totals.add

        def add_and_end(totals, batch):
            if not totals.games:
                if ending == "worker":
                    cluster.sync(cluster.workers[0].close)
                else:
                    cluster.close()
            add(totals, batch)

        monkeypatch.setattr(Totals, "add", add_and_end)
        flags = ("--games", 9999, "--format", "json", "--scheduler", cluster.scheduler_address)
        result = run("simulate", "small.cards", *flags, status=1)
    games = json.loads(result.stdout)["games"]
    assert 0 < games < 9999
    assert re.search(f"stopped after {games} games: .*{said}", result.stderr)


def test_windows_gets_no_more_processes_than_it_allows(here, monkeypatch):
    sizes = []

    def pool(size, *_):
        sizes.append(size)
        return futures.ThreadPoolExecutor(1)

    monkeypatch.setattr(batches, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(futures, "ProcessPoolExecutor", pool)
    assert simulate(here, SMALL, "--games", "64", "--jobs", "64")["games"] == 64
    assert sizes == [61]


def test_two_versions_on_the_same_seeds(here):
    (here / "old.cards").write_text(
        SMALL + 'item sword "Sword":\n    bonus: -1\nitem gone "Gone"\n'
    )
    other = simulate(
        here, SMALL + PLANTED, "--games", "400", "--jobs", "1", "--against", "old.cards"
    )["against"]
    changes = {row["id"]: row for row in other["changes"]}
    assert [changes[id]["change"] for id in ("sword", "gone", "song")] == [
        "changed",
        "removed",
        "added",
    ]
    assert changes["sword"]["difference"]["value"] > 0.1
    assert "twin0" not in changes
    same = simulate(here, SMALL, "--games", "9", "--against", "small.cards")["against"]
    assert (same["changes"], same["turns_a_game"]["value"]) == ([], 0)


def test_a_game_that_fails_is_reported_with_its_command_and_the_run_goes_on(here):
    seesaw = """
item seesaw "Seesaw":
    after level_loss: gain 1 level
    after level_gain: lose 1 level
"""
    result = simulate(here, SMALL + seesaw, "--games", "20", "--jobs", "2", status=1)
    assert 0 < result["failed"] == len(result["failures"]) < result["games"] == 20
    failure = result["failures"][0]
    assert failure["message"] in run(*shlex.split(failure["command"])[1:], status=1).stderr


def test_the_failures_that_are_kept_are_few():
    totals = Totals()
    for seed in reversed(range(3 * MOST_FAILURES)):
        totals.fail(seed, "")
    assert (totals.failed, totals.failures[-1][0]) == (3 * MOST_FAILURES, MOST_FAILURES - 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal and process groups")
def test_ctrl_c_reports_on_the_games_so_far(here):
    (here / "small.cards").write_text(SMALL)
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "kickdoor", "simulate", "small.cards", "--games", "999999"]
    process = subprocess.Popen(
        [*command, "--jobs", "2"], stdout=subprocess.PIPE, stderr=terminal, start_new_session=True
    )
    shown, deadline = b"", time.monotonic() + 60
    while not re.search(rb"[1-9]\d+/999999", shown) and time.monotonic() < deadline:
        shown += os.read(screen, 1000)
    os.killpg(process.pid, signal.SIGINT)
    printed = process.communicate(timeout=60)[0].decode()
    assert "Wins by seat" in printed and process.returncode == 0
    assert b"Traceback" not in os.read(screen, 100_000)
