"""The greedy bot: it scores each option by what it does to the positions, and takes the best.

Passing scores 0. Anything that the bot wants scores more, and anything else less.
"""

from math import inf
from typing import Final

from kickdoor.playtest import bargains
from kickdoor.playtest.agenda import Agenda
from kickdoor.playtest.appraisal import Prospect, Purpose
from kickdoor.playtest.delving import MOST_PROMISING, Delving
from kickdoor.playtest.forecast import Forecast, meeting
from kickdoor.playtest.outlook import ENDING, NEVER
from kickdoor.playtest.perils import answered, shortfall
from kickdoor.runtime.data.decisions import PASS, Option
from kickdoor.runtime.data.names import TRAIT, Action, Ask
from kickdoor.runtime.data.state import Card

_A_WHIM: Final = 0.7
_CURIOSITY: Final = 3.0  # what it will pay, on a whim, to try what it cannot value
_PRESSING: Final = 1.0  # what scores so much is done before any move in a combat
_FIXED_SCORES: Final = {
    Action.KICK: ENDING,
    Action.END: ENDING,
    Action.LOOT: 0.2,
    Action.CARRY: 0.3,
    Action.SELL: 2.0,
    Action.WITHDRAW: 5.0,
}
_DELVING: Final = frozenset(
    (Action.GO, Action.JUMP, Action.SEARCH, Action.PICK_UP, Action.FIGHT, Action.LURE)
)


class Greedy:
    """For a chance to act."""

    def __init__(self, agenda: Agenda) -> None:
        self.agenda, self.outlook, self.tactics = agenda, agenda.outlook, agenda.tactics
        self.view, self.me, self.decision = agenda.view, agenda.me, agenda.outlook.decision

    def best(self, options: list[Option]) -> Option:
        tactics = self.tactics
        is_contested = tactics is not None and not self.decision.reason and tactics.is_open()
        best, top = options[0], -inf
        martial: list[Option] = []
        for option, prospect in self.agenda.shortlist(options):
            if option is PASS:
                score = NEVER if self.decision.kind is Ask.TURN else 0.0
            elif is_contested and (prospect.is_a_blow if prospect else option.action is Action.ASK):
                martial.append(option)
                is_tried = prospect and prospect.is_obscure and self.agenda.has_a_whim()
                score = self._using(option, prospect) if prospect and is_tried else NEVER
            else:
                score = self._using(option, prospect) if prospect else self._move(option)
            if score > top:
                best, top = option, score
        if tactics and martial and top < _PRESSING:
            return tactics.best(martial) or best
        if self.view.map and top <= MOST_PROMISING:  # paths take long to weigh
            ways = [option for option in options if option.action in _DELVING]
            if ways and (way := Delving(self.outlook).best(ways, options, top)):
                return way
        return best

    def _move(self, option: Option) -> float:
        action, card, agenda = option.action, option.card, self.agenda
        if action in agenda.shunned:
            return NEVER
        if action in _DELVING:
            return NEVER  # until the paths are weighed
        if action in _FIXED_SCORES:
            return _FIXED_SCORES[action]
        if action is Action.TROUBLE and card:
            if self.outlook.can_beat(self.me, card):
                return 0.5 + meeting(self.outlook, card, self.me) / 100
            # A fight that it would lose is worse than looting, but it may be left no other way on.
            return ENDING / (2 + max(card.face.numbers.get("level", 0), 0))
        if action is Action.OFFER:
            return 2.5 if agenda.trade and option.target is agenda.trade.taker else NEVER
        if action is Action.EQUIP:
            return 6 if card is agenda.upgrade else NEVER
        is_due = action is Action.UNEQUIP and card in agenda.in_its_way and not self.view.map
        return 6 if is_due else NEVER

    def _using(self, option: Option, prospect: Prospect) -> float:
        outlook, card, event = self.outlook, option.card, self.decision.event
        assert card
        if self.tactics and self.decision.reason:
            return self.tactics.after_the_roll(option)
        if prospect.stays:
            is_laid = prospect.purpose is Purpose.LAY and not option.target
            return self._laying_out(card) if is_laid else bargains.attaching(outlook, option)
        forecast = Forecast(outlook, card, self.me, event)
        if event and event.name == "failed_escape":
            forecast.up_to = shortfall(outlook, event.player)
        forecast.play(option)
        if forecast.swing * (1 if self.view.is_fighting(self.me) else -1) < 0:
            return NEVER
        worth = answered(outlook, event, forecast) if event else outlook.weigh(forecast)
        return ENDING + worth if worth > 0 else self._whim(option, forecast, worth)

    def _laying_out(self, card: Card) -> float:
        """Traits come first, since they decide which items can be used."""
        is_trait, outlook = card.face.role is TRAIT, self.outlook
        worth = bargains.adopting(outlook, card) if is_trait else outlook.appraise(card).in_play
        return 7 + 2 * is_trait + worth / 10 if worth >= 0 else NEVER

    def _whim(self, option: Option, forecast: Forecast, worth: float) -> float:
        """So that every card is played, it now and then spends one on little, or on the unknown."""
        if not self.agenda.has_a_whim() or forecast.fate:
            return NEVER
        if self.outlook.prospect(option).is_obscure:
            worth += _CURIOSITY
        elif self.decision.event or self.tactics:
            return NEVER
        if option.action is Action.PLAY:
            worth += self.outlook.keeping(forecast.scope.card)
        return _A_WHIM + worth / 100 if worth > 0.01 else NEVER
