"""How the greedy bot makes a choice that it cannot let go."""

from typing import Final

from kickdoor.model import effects as e
from kickdoor.model.words import FORMS
from kickdoor.playtest import bargains
from kickdoor.playtest.delving import is_worth_taking, refuge
from kickdoor.playtest.forecast import Forecast, bad_stuff, meeting
from kickdoor.playtest.outlook import NEVER, Outlook
from kickdoor.playtest.perils import answered, shortfall
from kickdoor.playtest.tactics import Tactics
from kickdoor.runtime.data.decisions import BACK, DONE, NO, YES, Option
from kickdoor.runtime.data.names import COMBAT, HAND, MONSTER, ROOM, Action, Ask
from kickdoor.runtime.data.state import Card, Event, Offer, Player

_GETTING: Final = frozenset(["loot", "share", *[key for key, x in FORMS.items() if x.picks_best]])
_PAYING: Final = ("gold_price", "drop_gold", "offer_gold", "want_gold", "salvage")


class Chooser:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.view, self.me = outlook, outlook.view, outlook.me
        self.decision = outlook.decision

    def _tactics(self) -> Tactics:
        assert self.view.combat is not None
        return Tactics(self.outlook, self.view.combat)

    def best(self, options: list[Option]) -> Option:
        reason, offer = self.decision.reason, self.decision.offer
        if self.decision.kind is Ask.CONFIRM:
            return YES if self._agrees(reason, offer) else NO
        if reason == "price" and offer:
            terms = self._tactics().terms(offer.taker)
            fitting = [x for x in options if terms and x.number == terms.treasures]
            return fitting[0] if fitting else BACK
        if reason == "sell":
            return self._all_of(bargains.sale(self.outlook) or [], options)
        if reason in ("offer", "want") and offer:
            trade = bargains.trade(self.outlook, offer.taker)
            goods = trade and (trade.given if reason == "offer" else trade.wanted)
            return self._all_of(list(goods), options) if goods else BACK
        if reason == "promise" and DONE in options:
            return DONE
        return max(options, key=self._choice)

    def _all_of(self, cards: list[Card], options: list[Option]) -> Option:
        """Of like cards, only one is offered."""
        left = [(card.face, card.zone, card.equipped) for card in cards]
        for had in self.decision.picked:
            if isinstance(had, Card) and (had.face, had.zone, had.equipped) in left:
                left.remove((had.face, had.zone, had.equipped))
        for option in options:
            card = option.target
            if isinstance(card, Card) and (card.face, card.zone, card.equipped) in left:
                return option
        return DONE if DONE in options else BACK

    def _choice(self, option: Option) -> float:
        reason, action, source = self.decision.reason, option.action, self.decision.source
        if action is Action.PICK or action is Action.BLIND:
            return self._picking(option, reason)
        if action is Action.BACK:
            return -100
        if action is Action.BRANCH:
            either = self._site()
            assert isinstance(either, e.Either)
            return self._worth(either.branches[option.number - 1], either)
        if action is Action.SEX:
            return self._suits(option.number)
        if action is Action.NUMBER:
            if reason == "name" and source:
                return option.number * self.outlook.appraise(source).worth_of_naming()
            return -option.number if reason in _PAYING else option.number
        if action is Action.DONE:
            return -100 if self._is_still_short() else 0
        if action is Action.COLOUR:
            return -(option.number == self.me.seat)
        return self._picking(option, reason)

    def _is_still_short(self) -> bool:
        """Whether what I have paid so far is too little to get away."""
        combat = self.view.combat
        if not (combat and combat.pursuer and not combat.caught and self.view.is_fighting(self.me)):
            return False
        return self.decision.reason == "discard" and len(self.decision.picked) < shortfall(
            self.outlook, self.me
        )

    def _picking(self, option: Option, reason: str) -> float:
        thing = option.target
        if isinstance(thing, Card):
            return self._picking_card(thing, reason)
        if option.action is Action.BLIND:
            return 1
        if not isinstance(thing, Player):
            return 0
        if reason == "helper":
            return self.view.stat("strength", thing)
        return 10 if thing is self.me else self.outlook.care(thing, self.me)

    def _picking_card(self, card: Card, reason: str) -> float:
        outlook, me = self.outlook, self.me
        if card.face.role is ROOM:
            return refuge(outlook, card)
        if reason == "pick_up":
            return 1 + outlook.getting(card, me) if is_worth_taking(outlook, card) else NEVER
        if reason == "arrange":
            active = self.view.active
            return meeting(outlook, card, active) * outlook.care(active, me)
        if card.zone is COMBAT:
            return bad_stuff(outlook, card, me).gains.get(me, 0.0)
        if card.face.role is MONSTER and self.view.combat and reason in ("trade_in", "summon"):
            return card.face.numbers["level"] * (-1 if self.view.is_fighting(me) else 1)
        if card.owner is me:
            return outlook.keeping(card) * (1 if reason in _GETTING else -1)
        spite = card.owner and card.zone is not HAND and reason not in ("loot", "share")
        harm = (
            -outlook.keeping(card) * outlook.care(card.owner, me) if spite and card.owner else 0.0
        )
        is_thrown_away = reason in FORMS and FORMS[reason].worth <= -1
        return harm + (0.0 if is_thrown_away and spite else outlook.getting(card, me))

    def _agrees(self, reason: str, offer: Offer | None) -> bool:
        if reason == "may":
            may = self._site()
            assert isinstance(may, e.May)
            return self._worth(may.offer + may.then, may) > self._worth(may.otherwise, may)
        if offer and reason == "help":
            return self._tactics().would_help(offer)
        if reason == "pick_first":
            return False
        if offer and reason == "trade":
            return self.outlook.weigh(bargains.traded(self.outlook, offer)) > 0
        return reason != "sell_excess" or bargains.sale(self.outlook) is not None

    def _site(self) -> e.Either | e.May:
        assert self.decision.source is not None
        return self.outlook.appraise(self.decision.source).choices[self.decision.amount]

    def _worth(self, block: e.Block, site: e.Either | e.May) -> float:
        """A decision does not say what the card's names stand for, but whoever chooses is I."""
        outlook, source, combat = self.outlook, self.decision.source, self.view.combat
        assert source is not None
        you, name = self.me, outlook.appraise(source).choice_events[self.decision.amount]
        if site.actor != e.YOU:
            you = (combat and combat.caught) or source.owner or self.view.active
        event = Event(name, you, combat.pursuer if combat else None) if name else None
        forecast = Forecast(outlook, source, you, event)
        if isinstance(site.actor, e.Name):
            forecast.scope.bound[site.actor.id] = (self.me,)
        forecast.run(block)
        if forecast.gone and combat and not combat.pursuer:
            event = Event("combat", you)
        return answered(outlook, event, forecast) if event else outlook.weigh(forecast)

    def _suits(self, sex: int) -> float:
        """The sex that my items ask for. With nothing to go on, bots alternate."""
        word, held = self.view.sexes[sex], [self.outlook.appraise(x) for x in self.me.hand]
        worth = sum([each.demands.get(word, 0) * each.in_play for each in held], 0.0)
        return worth + 0.1 * (sex == self.me.seat % len(self.view.sexes))
