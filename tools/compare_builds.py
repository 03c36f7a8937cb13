"""Checks that the compiled build plays the same games as the plain one.

Usage: python tools/compare_builds.py PYTHON, where PYTHON is that of the other build.
"""

import subprocess
import sys
from itertools import product, zip_longest

from kickdoor import native
from kickdoor.playtest.bots import make_bot
from kickdoor.playtest.simulation import seat_names
from kickdoor.project import build
from kickdoor.runtime import game, seating
from kickdoor.runtime.view import View

TABLES = (
    *("classic", "western", "shadowrun", "cookbook", "classic western shadowrun"),
    *("quest", "quest quest2 quest_portals", "cookbook_quest"),
)
# By seat, in turn. Mixed, each bot meets what only the other does, such as an offer to trade.
BOTS = (("greedy",), ("random",), ("greedy", "random"))
SEEDS = range(3)
TURNS = 60


def lines():
    """Every record of every game, and what a balance report counts besides."""
    for table in TABLES:
        cards = build.load(table.split(), scenarios=False)
        for bots, seed in product(BOTS, SEEDS):
            state = seating.shuffled(cards.box, seat_names(2 + seed % 3), seed)
            players = [make_bot(bot, cards.models, seed) for bot in bots]
            played = game.Game(state, TURNS)
            while decision := played.decision:
                choose = players[decision.player.seat % len(players)]
                played.answer(choose(View(state, decision.player), decision))
            playable = sorted(face.key for face in state.playable)
            for each in (*state.log, (state.decisions, len(state.ran), playable)):
                yield f"{table}, {' and '.join(bots)} bots, seed {seed}: {each!a}"


def compare(python):
    printed = subprocess.run([python, __file__, "--print"], stdout=subprocess.PIPE, check=True)
    other, *theirs = printed.stdout.decode().splitlines()
    if other == native.build_name():
        sys.exit(f"Both builds are {other}; run `make fast` for one of them.")
    for mine, its in zip_longest(lines(), theirs):
        if mine != its:
            sys.exit(f"The builds differ.\n{native.build_name()}: {mine}\n{other}: {its}")
    games = len(TABLES) * len(BOTS) * len(SEEDS)
    print(f"Both builds play the same {games} games, of {len(theirs):,} records.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--print"]:
            print(native.build_name(), *lines(), sep="\n")
        case [python]:
            compare(python)
        case _:
            sys.exit(__doc__)
