"""Helpers for tests that play."""

from functools import cache

from kickdoor.playtest.bots import make_bot
from kickdoor.playtest.scenarios import run_all
from kickdoor.project import build, languages
from kickdoor.runtime.view import View
from kickdoor.text.narration import Narrator
from sources import DATA, ROOT, check

BUNDLED = sorted(path.name for path in (ROOT / "cardsets").iterdir())
# Scenarios for rules that need invented cards, or several sets.
EXTRAS = [*sorted(DATA.glob("*_extras.cards")), DATA / "mixing.cards", DATA / "quest_rules"]


@cache
def bundled(*specs):
    return build.load(specs)


@cache
def playable(*specs):
    """Without the scenarios, as `play` loads them: a save holds all that was loaded."""
    return build.load(specs, scenarios=False)


def classic():
    return bundled("classic")


def built(text):
    return build.Build(check(text))


def outcomes(cards):
    narrator = Narrator(languages.wording(cards.library))
    return list(run_all(cards, cards.checked.given[0].scenarios, narrator))


def decisions(cards, game, bot="greedy", seed=0):
    """Have a bot play on, stopping before each decision."""
    choose = make_bot(bot, cards.models, seed)
    while decision := game.decision:
        yield decision
        game.answer(choose(View(game.state, decision.player), decision))


def offered(game):
    assert game.decision is not None
    return [(option.action, option.card, option.number) for option in game.decision.options]


def take(game, action, card=None, number=0):
    game.choose(offered(game).index((action, card, number)))


def skip_setup(game):
    while game.view(0)["turn"] == 0:
        game.choose(0)
    return game
