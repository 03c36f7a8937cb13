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
from selenium.webdriver.support.ui import Select

from commands import as_json, run
from kickdoor.cli import answers
from kickdoor.playtest import balance, batches
from kickdoor.playtest.edges import Edge
from kickdoor.playtest.estimates import Estimate
from kickdoor.playtest.findings import findings
from kickdoor.playtest.simulation import Plan, Simulation
from kickdoor.playtest.totals import MOST_FAILURES, Lot, Totals
from kickdoor.playtest.verdicts import judged
from kickdoor.project import build

pytestmark = pytest.mark.usefixtures("here")

# A short game, so that hundreds are quick.
SMALL = """
edition quick "Quick":
    base: classic
    winning_level: 4
    starting_hand: 2
set small "Small"
monster ogre "Ogre <b>":
    copies: 5
    level: 7
    treasures: 1
    bad stuff: nothing
monster rat "Rat":
    copies: 2
    level: 2
    treasures: 1
    kill_levels: 2
    bad stuff: nothing
""" + "".join(f'item twin{n} "Twin {n}":\n    copies: 2\n    bonus: 1\n' for n in range(12))
SMALL += "".join(
    f'monster ogre{n} "Ogre {n}":\n    copies: 3\n    level: 7\n    treasures: 1\n'
    "    bad stuff: nothing\n"
    for n in range(5)
)
PLANTED = """
item sword "Sword":
    bonus: 15
treasure never "Never":
    when: you have 9 monsters in hand
    effect: gain 1 level
item crown "Crown":
    bonus: 1
    only: elf
curse doom "Doom":
    copies: 2
    effect: die
curse song "Song":
    effect: manual "Sing."
"""


def simulate(here, text, *flags, status=0):
    (here / "small.cards").write_text(text)
    return as_json(
        "simulate",
        here / "small.cards",
        "--players",
        "3",
        "--max-turns",
        "40",
        *flags,
        status=status,
    )


def numbers(result):
    return {**result, "seconds": None}


def by_id(result):
    return {card["id"]: card for card in result["cards"]}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    flags = ("--games", "500", "--jobs", "1", "--report", folder / "r.html")
    return simulate(folder, SMALL + PLANTED, *flags), (folder / "r.html").as_uri()


def test_planted_cards_are_found_and_twins_are_not(planted):
    result, _ = planted
    found = {(each["finding"], each["id"], each.get("helps")) for each in result["findings"]}
    assert found - {("too_strong", "sword", True)} == {
        ("off_curve", "sword", True),
        ("too_weak", "rat", True),  # as a foe
        ("too_strong", "doom", False),
        ("never_playable", "never", None),
        ("never_playable", "crown", None),
        ("manual", "song", None),
    }
    cards = by_id(result)
    for key in ("win_effect", "edge"):
        twins = [card[key] for id, card in cards.items() if "twin" in id]
        assert max(each["low"] for each in twins) < min(each["high"] for each in twins)
    assert cards["doom"]["kicked_edge"]["high"] < cards["doom"]["edge"]["low"]
    assert sum(result["wins_by_seat"]) == result["finished"]
    assert result["levels"][0] == {"round": 1, "games": 500, "mean": 1, "leader": 1}

    rat, ogre, *_ = result["monsters"]
    rates = [row["beaten"] / row["fights"] for row in ogre["by_level"]]
    assert 0 < rates[0] < rates[2] <= 1 and rat["beaten"] / rat["fights"] > rates[0]


def test_the_edge_agrees_with_the_plain_count_and_is_sharper(planted):
    rat = by_id(planted[0])["rat"]
    plain, edge = rat["win_effect"], rat["edge"]
    assert plain["low"] < edge["value"] < plain["high"]
    assert plain["low"] < edge["final"]["value"] < plain["high"]
    assert edge["high"] - edge["low"] < plain["high"] - plain["low"]


@pytest.mark.parametrize(
    ("soon", "final", "verdict", "pays_late"),
    [
        (0.01, 0.02, "ordinary", False),
        (0.04, 0.04, "may_help", False),
        (-0.07, -0.07, "harms", False),
        (0.01, 0.13, "helps", True),
    ],
)
def test_a_card_that_pays_late_is_not_cleared(soon, final, verdict, pays_late):
    both = Edge(Estimate(soon, 0.005), 0.025, 700), Edge(Estimate(final, 0.016), 0.05, 700)
    found = judged(*both, tests=170, games=1000)
    assert (found["verdict"], found["pays_late"]) == (verdict, pays_late)


@pytest.mark.parametrize(
    ("rule", "value", "error", "label", "games"),
    [
        ("bonus: 1", 0.001, 0.005, "In line", None),
        ("bonus: 1", 0.017, 0.012, "Probably in line", None),
        ("bonus: 1", 0.001, 0.014, "Too few games", 1000),
        ("bonus: 1", 0.031, 0.015, "May be too strong", 3000),
        ("bonus: 1", -0.07, 0.005, "Too weak", None),
        ('manual "Sing."', -0.07, 0.005, "Not simulated", None),
        (
            'ability a "A":\n        effect: hand_limit +1 this turn',
            -0.07,
            0.005,
            "Beyond the bots",
            None,
        ),
    ],
)
def test_a_verdict_can_be_read_off_the_plot(here, rule, value, error, label, games):
    (here / "a.cards").write_text(f'item hat "Hat":\n    {rule}\n')
    built = build.load(["a.cards"])
    result = balance.report(built, Plan(["greedy"]), Totals(), 0) | {
        "games": 300,
        "wins_by_seat": [1],
    }
    edge = Edge(Estimate(value, error), 0.025, 300)
    result["cards"][0]["edge"] = judged(edge, Edge(Estimate(0, 1), 0.05, 300), 1, 300)
    result["findings"] = findings(built, result["cards"])
    found = answers.Answers(built, result)
    assert found.own[0].label.value == label
    assert ("too_weak" in str(result["findings"])) == (label == "Too weak")
    assert found.shortfall.rpartition(" ")[2] == (f"{games}." if games else "")


@pytest.mark.parametrize(("low", "said"), [(0.01, "surely better"), (-0.01, "no sure difference")])
def test_a_change_is_said_to_matter_only_if_it_surely_does(low, said):
    shift = {"value": 0.02, "low": low, "high": 0.05}
    assert answers.outcome({"difference": None, "edge": {"difference": shift}}).startswith(said)
    turns = {"turns_a_game": {"value": -0.3, "low": -2.3, "high": 1.7}}
    assert answers.length_against(turns) == "0.3 turns fewer (-2.3 to +1.7), which may be chance"


def test_the_page_answers_first_and_its_table_works_on_a_phone(planted, browser):
    def find(selector):
        return browser.find_elements(By.CSS_SELECTOR, selector)

    def names():
        return [each.text for each in find("#cards tbody tr:not([hidden]) th")]

    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        browser.get(planted[1])
        cases = {each.text.partition("\n")[0]: each.text for each in find("#own .case")}
        assert "At +1 it would be like" in cases["Sword Too strong"]
        assert "+15 Bonus\nsmall.cards:" in cases["Sword Too strong"]
        assert "too much to be chance" in cases["Rat Too strong"]
        assert {"Doom Too harsh", "Never Never playable"} < set(cases)
        assert "Bots ignore its manual text" in find("#own")[0].text
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360

        Select(find("#kind")[0]).select_by_visible_text("Curse")
        assert sorted(names()) == ["Doom", "Song"]
        Select(find("#kind")[0]).select_by_visible_text("All")
        find("#search")[0].send_keys("SING")
        assert names() == ["Song"]
        find("#search")[0].clear()
        for _ in range(2):
            browser.execute_script("arguments[0].click()", find("#cards th button")[2])
        assert names()[0] == "Rat"

        box = find("#cards")[0].find_element(By.XPATH, "..")
        scroll = "arguments[0].scrollTo(300, 300); return arguments[0].scrollTop"
        assert browser.execute_script(scroll, box) == 300
        assert find("#cards thead th")[3].location["y"] == box.location["y"]
        assert find("#cards tbody th")[9].location["x"] == box.location["x"]
        assert "Ogre <b>" in find("#monsters")[0].text and "twin0" not in find("main")[0].text
        assert len(find("figure svg")) == 4
        assert browser.get_log("browser") == []
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_short_run_says_so_and_how_many_games_would_do(here):
    (here / "small.cards").write_text(SMALL)
    said = run("simulate", "small.cards", "--games", 60, "--jobs", 1, "--report", "r.html").stdout
    needed = re.search(r"too short .* try --games (\d+)", said)
    assert (
        needed[1] == "2000"
        and "seat 4 (greedy) " in said
        and needed[0] in (here / "r.html").read_text()
    )
    assert "No card stands out" not in said


def test_the_curve_needs_no_game(here):
    (here / "a.cards").write_text('set a "A":\n    expands: classic\nitem b "B":\n    bonus: 15\n')
    said = run("simulate", "classic", "a.cards", "--games", 0, "--report", "r.html").stdout
    assert said.startswith("The card stands out.\n\nToo strong: B (a.cards:3)\n  It gives +15;")


def test_monsters_and_rooms_of_a_dungeon_are_scored():
    built = build.load(["quest"], scenarios=False)
    totals = Simulation(built, Plan(["greedy"] * 2, max_turns=6, judge=True)).run(range(2))
    roles = {built.models[lot.key].role for _, lot in totals.sums if isinstance(lot, Lot)}
    assert {"monster", "room", "item"} <= roles


def test_only_simulate_loads_numpy():
    modules = "kickdoor.api, kickdoor.cli.main, kickdoor.cli.simulating, kickdoor.desk.hints"
    code = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_seed_gives_the_same_numbers_however_the_games_are_split(here):
    distributed = pytest.importorskip("distributed")
    alone, pooled = (simulate(here, SMALL, "--games", "30", "--jobs", jobs) for jobs in "12")
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, **local) as cluster:
        sent = simulate(here, SMALL, "--games", "30", "--scheduler", cluster.scheduler_address)
    assert by_id(alone)["ogre"]["edge"]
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
        SMALL.replace("kill_levels: 2", "kill_levels: 0") + 'item gone "Gone"\n'
    )
    other = simulate(
        here, SMALL + PLANTED, "--games", "150", "--jobs", "1", "--against", "old.cards"
    )["against"]
    changes = {row["id"]: row for row in other["changes"]}
    assert [changes[id]["change"] for id in ("rat", "gone", "song")] == [
        "changed",
        "removed",
        "added",
    ]
    assert answers.change(changes["rat"]) == "changed kill_levels from 0 to 2"
    assert changes["rat"]["difference"]["value"] > 0
    assert changes["rat"]["edge"]["difference"]["value"] > 0.03
    assert "twin0" not in changes
    same = simulate(here, SMALL, "--games", "9", "--jobs", "1", "--against", "small.cards")[
        "against"
    ]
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
        [*command, "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        # Tests that a shell runs in the background inherit an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    shown, deadline = b"", time.monotonic() + 60
    while not re.search(rb"[1-9]\d+/999999", shown) and time.monotonic() < deadline:
        shown += os.read(screen, 1000)
    os.killpg(process.pid, signal.SIGINT)
    printed = process.communicate(timeout=60)[0].decode()
    assert "Wins by seat" in printed and process.returncode == 0
    assert b"Traceback" not in os.read(screen, 100_000)
