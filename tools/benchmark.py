"""Measures Kickdoor and its peers turn about, since a machine's speed drifts.

Usage: python tools/benchmark.py [ROUNDS]. It needs Linux, git and the `bench` extra.
Each line is the median.
"""

import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count, cycle
from pathlib import Path

import lark
import rlcard
import typist

from kickdoor import files, native
from kickdoor.playtest.simulation import Plan, Simulation
from kickdoor.project import build
from kickdoor.syntax import excerpts
from kickdoor.syntax.builder import quoted
from kickdoor.syntax.layout import Layout
from kickdoor.text.rules import generated_text

SECONDS = 1.5
ROOT = Path(__file__).parents[1]
BASELINE = "7c58f0a"
KICKDOOR = str(Path(sys.executable).with_name("kickdoor"))
# Run in a process of its own, for its memory and so that nothing is warm.
COMPILING = """
import re, sys, time
from kickdoor.project import build, pipeline
def peak(): return int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1])
build.load([sys.argv[2]]).source
before, start = peak(), time.process_time()
build.load([sys.argv[1]]).source
print(time.process_time() - start, peak() - before, peak())
"""
# Run on a source tree, and so in plain Python whichever build is installed.
PLAYING = """
import sys, time
sys.path.insert(0, sys.argv[1])
from kickdoor import collector
from kickdoor.playtest.simulation import Plan, Simulation
from kickdoor.project import build
collector.relax()
simulation = Simulation(build.load([sys.argv[2]], scenarios=False), Plan(["greedy"] * 4))
start = time.process_time()
totals = simulation.run(range(int(sys.argv[3]), int(sys.argv[4])))
assert not totals.failures, totals.failures
print(totals.turns / (time.process_time() - start))
"""


def uno():
    """Decisions with two or more options a second, in random self-play of RLCard's UNO."""
    choose, game = random.Random(1).choice, rlcard.make("uno", config={"seed": 1}).game
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        state, _ = game.init_game()
        while not game.is_over():
            options = list(dict.fromkeys(state["legal_actions"]))
            decisions += len(options) > 1
            state, _ = game.step(choose(options))
    return decisions / spent


def games(bot, rounds):
    simulation = Simulation(build.load(["classic"], scenarios=False), Plan([bot] * 4))
    seeds, rows = count(), []
    for _ in range(rounds):
        peer, played, decisions, start = uno(), 0, 0, time.process_time()
        while (spent := time.process_time() - start) < SECONDS:
            decisions += simulation.run([next(seeds)]).decisions
            played += 1
        rows.append((decisions / spent / peer, decisions / spent, played / spent, peer))
    form = "{:.2f}× UNO: {:,.0f} decisions and {:.1f} games a second, to {:,.0f}"
    show(f"{bot} bots, {native.build_name()}", form, rows)


def against_baseline(rounds):
    """Both trees play the same seeds, which change with each round."""
    archive = subprocess.run(["git", "-C", ROOT, "archive", BASELINE], capture_output=True)
    if archive.returncode:
        print(f"greedy turns: not measured, since this checkout lacks commit {BASELINE}")
        return
    with tempfile.TemporaryDirectory() as old:
        subprocess.run(["tar", "-x", "-C", old], input=archive.stdout, check=True)
        for name, size in (("classic", 40), ("quest", 8)):
            batches = (range(n * size, (n + 1) * size) for n in range(rounds))
            pairs = [[turns(tree, name, seeds) for tree in (ROOT, old)] for seeds in batches]
            form = f"{{:.2f}}× commit {BASELINE}: {{:,.0f}} a second to {{:,.0f}}"
            show(f"greedy turns, {name}, plain Python", form, [(a / b, a, b) for a, b in pairs])


def turns(tree, name, seeds):
    arguments = (Path(tree, "compiler"), name, str(seeds.start), str(seeds.stop))
    return float(output(sys.executable, "-c", PLAYING, *arguments))


def many_cards(folder, number):
    """The classic cards over and over, under new ids."""
    sources = build.load(["classic"], scenarios=False).checked.origins
    texts = [
        s.text
        for each, origin in sources.items()
        if each.part == "set"
        for s in origin.bundle.sources
    ]
    blocks = [b.strip().split(" ", 2) for t in texts for b in t.split("\n\n") if b.strip()]
    cards = [
        b for b in blocks if b[0] in ("monster", "item", "oneshot", "curse", "enhancer", "door")
    ]
    written = (
        f"{k} {id}_{n} {rest}\n" for n in range(number) for k, id, rest in [cards[n % len(cards)]]
    )
    path = folder / f"cards{number}.cards"
    path.write_text(f'set many "Many":\n    expands: classic\n{"".join(written)}', "utf-8")
    return path


def compiling(rounds):
    grammar = files.bundled("grammar", "cards.lark").read_text("utf-8")
    parser = lark.Lark(grammar, parser="lalr", postlex=Layout())
    with tempfile.TemporaryDirectory() as name:
        one, small, large = (many_cards(Path(name), n) for n in (1, 1_000, 10_000))
        rows, growth = [], []
        for _ in range(rounds):
            start = time.process_time()
            parser.parse(small.read_text("utf-8"))
            peer = time.process_time() - start
            few, many = (
                [float(x) for x in output(sys.executable, "-c", COMPILING, path, one).split()]
                for path in (small, large)
            )
            rows.append((few[0] / peer, few[0], peer))
            growth.append([a / max(b, 1e-9) for a, b in zip(many, few, strict=True)])
    show("1,000 cards", "{:.2f}× Lark: {:.2f} s to {:.2f} s", rows)
    show("10,000 cards", "{:.1f}× the time, {:.1f}× the added memory, {:.1f}× the peak", growth)


def starting(rounds):
    peer = (sys.executable, "-c", "import lark, click, jinja2")
    for name in ("classic", files.bundled("cardsets", "classic")):
        pairs = [(timed(KICKDOOR, "check", name), timed(*peer)) for _ in range(3 * rounds)]
        title = "check classic" if name == "classic" else "check a copy of it, with its scenarios"
        show(title, "{:.2f}× the imports: {:.2f} s to {:.2f} s", [(a / b, a, b) for a, b in pairs])


def starting_cold(rounds):
    """The first check of a set, with only the bundled files in the cache."""
    peer, pairs = (sys.executable, "-c", "import lark, click, jinja2"), []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as name:
            copy = shutil.copytree(files.bundled("cardsets", "classic"), Path(name, "copy"))
            pairs.append((timed(KICKDOOR, "check", copy), timed(*peer)))
    form = "{:.2f}× the imports: {:.2f} s to {:.2f} s"
    show("the first check of such a copy", form, [(a / b, a, b) for a, b in pairs])


def editing(rounds):
    """From a keystroke to its diagnostics, in sets with a text and scenarios for each card."""
    with tempfile.TemporaryDirectory() as name:
        paths = [typist.write_set(Path(name, str(n)), n) for n in (170, 1_700)]
        runs = [[typist.keystrokes(path) for path in paths] for _ in range(min(rounds, 3))]
    form = "{:.1f} s for 170 cards, {:.1f} s for 1,700"
    show("opening a set in an editor", form, [(few[0], many[0]) for few, many in runs])
    form = "{:.3f} s on 170 cards (the slowest {:.2f} s), {:.3f} s on 1,700 ({:.2f} s), {:.1f}×"
    for what in typist.TYPING:
        pairs = [(few[1][what], many[1][what]) for few, many in runs]
        show(f"a keystroke in {what}", form, [(*a, *b, b[0] / a[0]) for a, b in pairs])


def reading(rounds):
    """Classic cards, each with a story and its generated text as its own `text`."""
    built = build.load(["classic"], scenarios=False)
    wording, source = built.wording("en"), built.checked.origins[built.checked.given[0]]
    bare, worded = [], []
    for n, card in zip(range(170), cycle(built.checked.given[0].cards), strict=False):
        head, _, body = excerpts.extent(source.declaration(card)).text.partition("\n")
        text = quoted(f"It has had a long day. {generated_text(wording, card)}")
        head = head.replace(f" {card.id} ", f" {card.id}_{n} ").rstrip(":")
        bare.append(f"{head}:\n    copies: 1\n{re.sub('    copies: .*', '', body)}")
        worded.append(f"{bare[-1]}\n    text: {text}")
    monster = 'monster m "M":\n    level: 1\n    text: "{}"'
    long = [[monster.format("It sulks. +1 against Elves. " * n)] for n in (1, 100, 1_000)]
    with tempfile.TemporaryDirectory() as name:
        paths = [Path(name) / f"s{n}.cards" for n in range(5)]
        for path, cards in zip(paths, (bare, worded, *long), strict=True):
            path.write_text("\n".join(['set s "S":\n    expands: classic', *cards]), "utf-8")
        times = [[timed(KICKDOOR, "check", path) for path in paths] for _ in range(rounds)]
    show("170 texts", "{:.2f} s more than without", [(b - a,) for a, b, *_ in times])
    growth = [((c - a) / (b - a),) for *_, a, b, c in times]
    show("a text ten times as long", "{:.1f}× the added time", growth)


def scaling(rounds):
    command = (KICKDOOR, "simulate", "classic", "--games", "80", "--format", "json", "--jobs")
    pairs = [[json.loads(output(*command, j))["seconds"] for j in "12"] for _ in range(rounds)]
    show("two jobs", "{:.2f}× one: {:.1f} s to {:.1f} s", [(a / b, b, a) for a, b in pairs])


def output(*command):
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout


def timed(*command):
    start = time.perf_counter()
    output(*command)
    return time.perf_counter() - start


def show(title, form, rows):
    print(f"{title}: {form.format(*map(statistics.median, zip(*rows, strict=True)))}", flush=True)


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if sys.argv[1:] else 5
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    games("random", rounds)
    games("greedy", rounds)
    for measure in (
        against_baseline,
        compiling,
        starting,
        starting_cold,
        editing,
        reading,
        scaling,
    ):
        measure(rounds)
