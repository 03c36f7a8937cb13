"""Lists invented cards whose effect never changes a game, and says which `check` lets pass.

Each card joins a moment to an effect, and is played as a variant beside the plain game.
Usage: idle_cards.py [SET [GAMES]]
"""

import sys
from dataclasses import replace
from itertools import product

from kickdoor.diagnostics import Source
from kickdoor.model.words import EVENTS, PERIODS
from kickdoor.model.words.events import WATCHED
from kickdoor.playtest import bots
from kickdoor.playtest.appraisal import Appraisal
from kickdoor.playtest.simulation import seat_names
from kickdoor.project import pipeline
from kickdoor.project.build import Build
from kickdoor.project.shelf import Bundle
from kickdoor.runtime import game, seating
from kickdoor.runtime.errors import CardFailure
from kickdoor.runtime.view import View

TURNS = 60
CHANGES = ("strength +9", "escape +9", "hand_limit -9", "treasures of monsters +3")
DURATIONS = (
    *(f"this {id}" for id in PERIODS),
    *(f"next {id}" for id, period in PERIODS.items() if period.has_next),
    "until {event}",
)
ZONES = ("in hand", "in play", "in combat", "in discards", "in deck")
EFFECTS = (
    *(f"{change} {lasts}" for change, lasts in product(CHANGES, DURATIONS)),
    *(f"discard all items {zone}" for zone in ZONES[:3]),
    *(f"take 1 topmost item {zone}" for zone in ZONES[3:]),
    *(f"if {who} are not dead: lose 1 level" for who in ("all other players", "any other player")),
    "if level of each other player >= 1: lose 1 level",
    "gain 1 level",
    "draw 1 treasure",
    "kill 1 monster",
    "fight 1 topmost monster in discards",
)


def invented(base, moments, effects):
    """The cards that have no error, built, and for each its words and whether it is warned of."""
    lines = [f"{timing} {event}:\n        {effect.format(event=event)}"
             for (timing, event), effect in product(moments, effects)]  # fmt: skip
    cards = {f"v{n}": line for n, line in enumerate(lines)}

    def checked():
        text = "".join(f'variant {id} "{id}":\n    {line}\n' for id, line in cards.items())
        source = Source("idle.cards", f'set idle "Idle":\n    expands: {base}\n{text}')
        return pipeline.check([Bundle("idle", (source,))])

    for error in checked().errors:
        cards.pop(error.card, None)
    built = Build(checked())
    warned = {found.card for found in built.checked.diagnostics}
    return built, {id: (" ".join(line.split()), id in warned) for id, line in cards.items()}


def story(built, appraisals, seed, variant=None):
    """What happens in a game, record by record, and last whether the variant ever ran."""
    state = seating.shuffled(built.box, seat_names(4), seed, [variant])
    players = [bots.seeded("greedy", appraisals, seed) for _ in state.players]
    played, told = game.Game(state, TURNS), 0
    while decision := played.decision:
        played.answer(players[decision.player.seat](View(state, decision.player), decision))
        for record in state.log[told:]:
            yield record.kind, record.player and record.player.seat, record.amount
        told = len(state.log)
    rule = built.box.by_key.get(f"idle.{variant}")
    yield rule is not None and rule.triggers[0].effect in state.ran


def idle(built, ids, games):
    """The cards that ran, and changed none of the games."""
    # The bots are not told of the invented cards, or that alone would change their play.
    appraisals = {
        key: Appraisal(replace(card, abilities=()) if card.id in ids else card)
        for key, card in built.models.items()
    }
    plain = [list(story(built, appraisals, seed))[:-1] for seed in range(games)]
    for id in ids:
        ran = False
        try:
            for seed, expected in enumerate(plain):
                told = story(built, appraisals, seed, id)
                if any(record != next(told) for record in expected):
                    break
                ran |= next(told) is True
            else:
                if ran:
                    yield id
        except CardFailure:
            continue


def main(base="classic", games="6"):
    moments = [(timing, id) for id, event in EVENTS.items() for timing in event.timings]
    moments.remove(("after", WATCHED))
    built, cards = invented(base, moments, EFFECTS)
    found = list(idle(built, cards, int(games)))
    for id in found:
        print("warned" if cards[id][1] else "SILENT", cards[id][0])
    for id, (words, is_warned) in cards.items():
        if is_warned and id not in found:
            print("warned, and not seen idle:", words)
    silent = sum(not cards[id][1] for id in found)
    print(f"{len(cards)} cards, {len(found)} idle, {silent} of those with no warning")


if __name__ == "__main__":
    main(*sys.argv[1:])
