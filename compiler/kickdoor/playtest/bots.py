"""Players that need no person. A bot remembers nothing, so a saved game goes on the same."""

from collections.abc import Callable, Mapping

from kickdoor.model.cards import Card
from kickdoor.playtest.appraisal import Appraisal
from kickdoor.playtest.greedy import Greedy
from kickdoor.runtime.chance import Chance
from kickdoor.runtime.decisions import CHANCES, Decision, Option
from kickdoor.runtime.moves import FREE
from kickdoor.runtime.view import View

Bot = Callable[[View, Decision], Option]

BOTS = ("greedy", "random")
MOVES_A_TURN = 40

_FREE_MOVES_A_TURN = {"greedy": 16, "random": 3}
_BOTS_OWN = 1  # keeps their numbers apart from those of the game
_ONWARD = ("pass", "kick", "loot", "trouble", "fight", "end")


def make_bot(name: str, cards: Mapping[str, Card], seed: int) -> Bot:
    appraisals = {key: Appraisal(card) for key, card in cards.items()} if name == "greedy" else {}
    return seeded(name, appraisals, seed)


def seeded(name: str, appraisals: Mapping[str, Appraisal], seed: int) -> Bot:
    chance = Chance(seed, _BOTS_OWN)

    def bot(view: View, decision: Decision) -> Option:
        options, me = decision.options, view.me
        if me.moves and decision.kind in CHANCES and decision.kind != "answer":
            if me.moves >= MOVES_A_TURN:
                options = [option for option in options if option.action in _ONWARD]
            elif me.free_moves >= _FREE_MOVES_A_TURN[name]:
                options = [option for option in options if option.action not in FREE]
        if len(options) == 1:
            return options[0]
        if name == "random":
            return options[chance.nth_below(view.decisions, len(options))]
        return Greedy(view, decision, appraisals).best(options)

    return bot
