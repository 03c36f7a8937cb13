"""Do the intervals of edges cover as often as they claim? Usage: edge_coverage.py RUNS GAMES DEALS

In these runs all cards of a kind are the same but for their names, so every true edge is 0. Each
run is judged DEALS times, with each game's names dealt anew: such a run is just as likely.
"""

import random
import sys
import tempfile
from pathlib import Path

from kickdoor.playtest.edges import edges
from kickdoor.playtest.simulation import Plan, Simulation
from kickdoor.playtest.totals import Lot, Totals
from kickdoor.project import build

HEADER = 'edition short "Short":\n    base: classic\n    winning_level: 5\nset twins "Twins"\n'
KINDS = {
    "item": (30, "bonus: 1", "gold: 300"),
    "monster": (24, "level: 3", "treasures: 1", "bad stuff: lose 1 level"),
    "curse": (12, "effect: lose 1 item"),
}
SEATS = 3


def twins() -> build.Build:
    cards = (
        "\n    ".join((f'{kind} {kind}{number} "{kind} {number}":', *lines))
        for kind, (count, *lines) in KINDS.items()
        for number in range(count)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "twins.cards")
        path.write_text(HEADER + "\n".join(cards) + "\n")
        return build.load([path])


def renamed(games: list[Totals], built: build.Build, chance: random.Random) -> Totals:
    kinds = [[card.key for card in built.library.cards if card.kind == kind] for kind in KINDS]
    totals = Totals()
    for game in games:
        names = {}
        for keys in kinds:
            names.update(zip(keys, chance.sample(keys, len(keys)), strict=True))
        sums = {
            (fold, Lot(names[lot.key], lot.is_kicked) if isinstance(lot, Lot) else lot): amounts
            for (fold, lot), amounts in game.sums.items()
        }
        totals.add(Totals(games=1, wins=game.wins, sums=sums))
    return totals


def main(runs: int, games: int, deals: int) -> None:
    built, chance = twins(), random.Random(0)
    simulation = Simulation(built, Plan(["greedy"] * SEATS, judge=True))
    whole, singly = 0, []
    for run in range(runs):
        played = [simulation.run([run * games + game]) for game in range(games)]
        for _ in range(deals):
            totals = renamed(played, built, chance)
            found = [edge.estimate for edge in edges(built, totals, SEATS).values()]
            whole += all(abs(each.value) <= each.reach(len(found)) for each in found)
            singly += [abs(each.value) <= each.reach(1) for each in found]
    print(f"All intervals held together in {whole} of {runs * deals} runs; 95% is claimed.")
    print(f"Taken singly at 95%, {sum(singly) / len(singly):.1%} of {len(singly):,} held.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
