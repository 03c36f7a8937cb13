"""Players that need no person. A bot remembers nothing, so a saved game goes on the same."""

from collections.abc import Callable, Mapping
from typing import Final

from kickdoor.model.cards import Card
from kickdoor.playtest.agenda import Agenda, Windfalls
from kickdoor.playtest.appraisal import Appraisal
from kickdoor.playtest.choices import Chooser
from kickdoor.playtest.greedy import Greedy
from kickdoor.playtest.outlook import Outlook
from kickdoor.runtime.data.chance import Chance
from kickdoor.runtime.data.decisions import CHANCES, END, Decision, Option
from kickdoor.runtime.data.names import Action, Ask
from kickdoor.runtime.data.state import Player
from kickdoor.runtime.flow.moves import FREE
from kickdoor.runtime.view import View

Bot = Callable[[View, Decision], Option]

BOTS: Final = ("greedy", "random")
MOVES_A_TURN: Final = 40

_FREE_MOVES_A_TURN: Final = {"greedy": 16, "random": 3}
_BOTS_OWN: Final = 1  # keeps their numbers apart from those of the game
_BITS: Final = 30  # so that a product fits in a machine word, which those of `Chance` do not
_MASK: Final = 2**_BITS - 1
_MIXERS: Final = (0x278DDE6D, 0x2C1B3C6D, 0x297A2D39)
_ONWARD: Final = (Action.PASS, Action.KICK, Action.LOOT, Action.TROUBLE, Action.FIGHT, Action.END)


def make_bot(name: str, cards: Mapping[str, Card], seed: int) -> Bot:
    appraisals = {key: Appraisal(card) for key, card in cards.items()} if name == "greedy" else {}
    return seeded(name, appraisals, seed)


def seeded(name: str, appraisals: Mapping[str, Appraisal], seed: int) -> Bot:
    start = Chance(seed, _BOTS_OWN).below(_MASK)

    def random(view: View, decision: Decision) -> Option:
        options = _within_budget(name, view.me, decision, decision.options)
        return options[_scatter(start + view.decisions, len(options))]

    def greedy(view: View, decision: Decision) -> Option:
        if not decision.is_a_choice:
            return decision.listed[0]
        outlook = Outlook(view, decision, appraisals)
        if decision.kind not in CHANCES:
            return Chooser(outlook).best(decision.options)
        me = view.me
        is_new = me.fresh and not decision.reason and me.moves < MOVES_A_TURN
        if is_new and (windfall := Windfalls(outlook).first()):
            return windfall
        agenda = Agenda(outlook)
        options = agenda.options()
        if len(options) == 1:
            return options[0]
        best = Greedy(agenda).best(_within_budget(name, me, decision, options))
        if best is END and (blows := agenda.parting_blows()):
            return Greedy(agenda).best(_within_budget(name, me, decision, [END, *blows]))
        return best

    return random if name == "random" else greedy


def _scatter(number: int, bound: int) -> int:
    """A hash below the bound, so that numbers in a row give picks that look random."""
    for mixer in _MIXERS:
        number = (number ^ (number >> _BITS // 2)) * mixer & _MASK
    return number * bound >> _BITS


def _within_budget(
    name: str, me: Player, decision: Decision, options: list[Option]
) -> list[Option]:
    if me.free_moves < _FREE_MOVES_A_TURN[name] and me.moves < MOVES_A_TURN:
        return options
    if decision.kind not in CHANCES or decision.kind is Ask.ANSWER:
        return options
    if me.moves >= MOVES_A_TURN:
        return [option for option in options if option.action in _ONWARD]
    return [option for option in options if option.action not in FREE]
