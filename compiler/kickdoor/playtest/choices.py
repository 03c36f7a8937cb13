"""How the greedy bot makes a choice that it cannot let go."""

from kickdoor.model import effects as e
from kickdoor.model.words import FORMS
from kickdoor.playtest.appraisal import Impact
from kickdoor.playtest.delving import Delving
from kickdoor.playtest.outlook import NEVER, Outlook
from kickdoor.playtest.tactics import Tactics
from kickdoor.runtime.data.decisions import BACK, DONE, NO, YES, Option
from kickdoor.runtime.data.names import COMBAT, CURSE, MONSTER, ROOM, Action, Ask
from kickdoor.runtime.data.state import Card, Offer, Player

_GETTING = {"loot", "share", "want", *(key for key, form in FORMS.items() if form.picks_best)}


class Chooser:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.view, self.me = outlook, outlook.view, outlook.me

    def _tactics(self) -> Tactics:
        assert self.view.combat is not None
        return Tactics(self.outlook, self.view.combat)

    def best(self, options: list[Option]) -> Option:
        reason, offer = self.outlook.decision.reason, self.outlook.decision.offer
        if self.outlook.decision.kind is Ask.CONFIRM:
            return YES if self._agrees(reason, offer) else NO
        if reason == "price" and offer:
            price = self._tactics().next_price(offer.taker)
            fitting = (each for each in options if each.number == price and each is not BACK)
            return next(fitting, BACK)
        if reason == "sell":
            sale = self.outlook.sale() or []
            wanted = (option for option in options if option.target in sale)
            return next(wanted, DONE if DONE in options else BACK)
        if reason == "promise" and DONE in options:
            return DONE
        return max(options, key=self._choice)

    def _choice(self, option: Option) -> float:
        reason, action = self.outlook.decision.reason, option.action
        if action is Action.BACK:
            return -100
        if action is Action.BRANCH:
            either = self._site()
            assert isinstance(either, e.Either)
            return self._worth(either.branches[option.number - 1], either.actor)
        if action is Action.SEX:
            return self._suits(option.number)
        if action is Action.NUMBER:
            if reason in ("gold_price", "drop_gold", "offer_gold", "want_gold"):
                return -option.number
            if reason == "name" and (source := self.outlook.decision.source):
                return option.number * self.outlook.appraise(source).worth_of_naming()
            return option.number
        if action is Action.DONE:
            return 0 if reason == "pick_up" else -0.7
        if action is Action.COLOUR:
            return -(option.number == self.me.seat)
        return self._picking(option, reason)

    def _picking(self, option: Option, reason: str) -> float:
        thing = option.target
        if isinstance(thing, Card):
            if thing.face.role is ROOM:
                return Delving(self.outlook).refuge(thing)
            if reason == "pick_up":
                return (
                    1 + self.outlook.keeping(thing) if Delving(self.outlook).wants(thing) else NEVER
                )
            if reason == "arrange":
                return self._meeting(thing) * (1 if self.me is self.view.active else -1)
            if thing.zone is COMBAT:
                return self.outlook.appraise(thing).bad_stuff
            is_loss = reason not in _GETTING and thing.owner is self.me
            return -self.outlook.keeping(thing) if is_loss else self.outlook.keeping(thing)
        if option.action is Action.BLIND:
            return 1
        if not isinstance(thing, Player):
            return 0
        if reason == "helper":
            return self.view.stat("strength", thing)
        return 10 if thing is self.me else -1 - self.view.stat("strength", thing) / 100

    def _meeting(self, card: Card) -> float:
        """What it is worth to turn this card up. On another's turn, the bot wishes them ill."""
        appraisal = self.outlook.appraise(card)
        if card.face.role is MONSTER:
            is_beaten = self.view.stat("strength", self.me) > self.view.stat("level", card)
            return 3 + self.view.stat("treasures", card) if is_beaten else appraisal.bad_stuff
        return -appraisal.as_a_prize if card.face.role is CURSE else appraisal.as_a_prize

    def _agrees(self, reason: str, offer: Offer | None) -> bool:
        if reason == "may":
            may = self._site()
            assert isinstance(may, e.May)
            return self._worth(may.offer + may.then, may.actor) > self._worth(
                may.otherwise, may.actor
            )
        if offer and reason == "help":
            return self._tactics().would_help(offer)
        if offer and reason == "trade":
            gain = sum(map(self.outlook.keeping, offer.given), 0.0)
            gain -= sum(map(self.outlook.keeping, offer.wanted), 0.0)
            return gain + (offer.gold - offer.gold_wanted) / 400 > 0
        return reason != "sell_excess" or self.outlook.sale() is not None

    def _site(self) -> e.Either | e.May:
        assert self.outlook.decision.source is not None
        return self.outlook.appraise(self.outlook.decision.source).choices[
            self.outlook.decision.amount
        ]

    def _worth(self, block: e.Block, actor: e.Things) -> float:
        who = {actor.id: "me"} if isinstance(actor, e.Name) and actor != e.YOU else {}
        impact = Impact().add(block, who=who)
        worth = impact.worth["me" if who else "you"]
        if impact.shift and (source := self.outlook.decision.source):
            worth += impact.shift * self.outlook.appraise(source).welcome_at(self._site())
        if impact.becomes:
            return 4 if self.outlook.welcomes(impact) else -4
        if impact.verbs & {"cancel", "remove"}:
            is_easy = self.view.is_fighting(self.me) and self.view.margin() > -2
            worth += -4 if is_easy else 4
        if "lose_levels" in impact.verbs and self.me.level == 1:
            worth += 3
        return worth

    def _suits(self, sex: int) -> float:
        """With nothing to go on, bots alternate, so that a table has every sex."""
        return sex == self.me.seat % len(self.view.sexes)
