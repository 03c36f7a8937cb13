"""The greedy bot: it scores each option by what it brings right now, and takes the best.

Passing scores 0. Anything that the bot wants scores more, and anything else less.
"""

from math import inf
from operator import itemgetter

from kickdoor.model import effects as e
from kickdoor.playtest.appraisal import REMOVALS, Appraisal, Impact, Prospect
from kickdoor.playtest.delving import END, Delving
from kickdoor.playtest.lazy import lazy
from kickdoor.playtest.tactics import NO
from kickdoor.runtime.decisions import BACK, CHANCES, DONE, YES, Option
from kickdoor.runtime.decisions import NO as REFUSED
from kickdoor.runtime.state import Card, Offer, Player

_GETTING = ("take", "loot", "share", "choose", "summon", "equip", "want", "play", "return_to_hand")
_BAD_EVENTS = (
    "curse",
    "loss",
    "level_loss",
    "death",
    "capture",
    "failed_escape",
    "flight",
    "hit",
    "trap",
)
_GOOD_EVENTS = ("escape", "level_gain", "kill", "help")
_AVERTING = frozenset(
    ("cancel", "reroll", "redirect", "escape", "escape_from", "vanish", *REMOVALS)
)
_WHIMS = 8  # one decision in so many
_NEVER = frozenset(("offer", "discard", "drop"))
_NEVER_OR_POINTLESS = _NEVER | {"unequip"}
_FIXED_SCORES = {"kick": END, "loot": 0.2, "end": END}
_A_LEVEL = 2.2  # the strength that the bot will give up for one


class Greedy(Delving):
    def best(self, options: list[Option]) -> Option:
        if self.decision.kind not in CHANCES:
            return self._chosen(options)
        best, top = options[0], -inf
        # Items come off only to make room for others.
        shunned = _NEVER if self.view.swaps() else _NEVER_OR_POINTLESS
        for option in options:
            if option.action in shunned:
                continue
            if option.use:
                score = self._using(option)
            elif option.action == "pass":
                score = NO if self.decision.kind == "turn" else 0
            else:
                score = _FIXED_SCORES.get(option.action) or self._move(option)
            if score > top:
                best, top = option, score
        return best

    def _move(self, option: Option) -> float:
        action, card, view = option.action, option.card, self.view
        if action in ("equip", "unequip"):
            item, off = self._upgrade
            is_due = card is item if action == "equip" else card in off and not view.map
            return 6 if is_due else NO
        if action in ("go", "jump", "search", "pick_up", "fight", "lure"):
            return self.delve(option)
        if action == "sell":
            return 2 if self._sale is not None else NO
        if action == "ask":
            return self.asking(option)
        if card is None:
            return 5 if action == "withdraw" else NO
        if action == "trouble":
            lead = self._strength - view.stat("level", card)
            return 0.5 + view.stat("treasures", card) / 10 if lead > 0 else NO
        return 0.3 if action == "carry" and self._unkept > 0 else NO

    @lazy
    def _strength(self) -> int:
        return self.view.stat("strength", self.me)

    @lazy
    def _unkept(self) -> int:
        """How many cards charity would take."""
        return len(self.me.hand) - self.view.stat("hand_limit", self.me)

    def _using(self, option: Option) -> float:
        card, use = option.card, option.use
        assert card and use
        if self.decision.reason:
            is_answer = self.decision.kind == "answer"
            return self._response(option) if is_answer else self._after_the_roll(option)
        appraisal = self._appraisals[card.face.key]
        prospect = appraisal.prospects[use.id]
        score = self.combat and prospect.is_martial and self.in_combat(option, prospect)
        if not score:
            is_idle = prospect.purpose == "boost"
            score = NO if is_idle else self._at_leisure(option, card, appraisal, prospect)
        return max(score, self._whim()) if prospect.is_odd else score

    def _whim(self) -> float:
        """Now and then it tries what it cannot value, so that all cards are played."""
        is_calm = self.decision.kind == "turn" and not self.is_wounded()
        return 0.7 if is_calm and self.view.decisions % _WHIMS == 0 else NO

    def _at_leisure(
        self, option: Option, card: Card, appraisal: Appraisal, prospect: Prospect
    ) -> float:
        impact, purpose, target = prospect.impact, prospect.purpose, option.target
        if purpose == "lay":
            return self._laying_out(option, card, appraisal)
        if purpose == "attach":
            return self._attaching(option)
        if purpose == "become":
            return 1 if self.welcomes(impact) else NO
        if purpose == "errand" and (score := self._errand(option, impact)):
            return score
        worth, harm = prospect.gain, prospect.harm
        if purpose == "curse":
            worth, harm = 0, worth + appraisal.in_play * card.face.stays - 0.1
        elif "hack" in impact.verbs:
            cost = self.view.stat("hack_cost", self.me)
            worth += self.reward("hack") + max(self._unkept, 0) - cost
        if type(target) is Player:
            if harm < 0 and (target is not self.rival or self._is_ally(target)):
                return NO
            worth += harm if target is self.me else -harm
        elif type(target) is Card:
            worth += impact.takes_target and impact.takes_target * self.keeping(target)
            if target.face.role == "curse" and "discard" in impact.verbs:
                worth += 4 if target.owner is self.me else -4
        return worth if worth > 0 else NO

    def _is_ally(self, player: Player) -> bool:
        return self.view.is_fighting(player) and self.view.is_fighting(self.me)

    def _errand(self, option: Option, impact: Impact) -> float:
        """0 if it is worth just what it brings."""
        if "gain_health" in impact.verbs and option.target in (None, self.me):
            is_cheap = "lose_levels" not in impact.verbs and self.me.health <= self.me.markers - 2
            return 2 if is_cheap or self.is_wounded() else NO
        if "move" in impact.verbs and option.action == "play":
            return 0.3 if self._unkept > 0 else NO
        if "contest" in impact.verbs:
            return NO if any(each.face.role == "trait" for each in self.me.table) else 1
        return 0

    def _laying_out(self, option: Option, card: Card, appraisal: Appraisal) -> float:
        if option.target:
            return self._attaching(option)
        if card.face.role == "trait":
            return 9 + appraisal.in_play / 10 if self.view.can_carry(card) else NO
        return 7 + appraisal.in_play / 10 if appraisal.in_play >= 0 else NO

    def _attaching(self, option: Option) -> float:
        """What lifts limits goes on a strong card that is idle, and a bonus on one in use."""
        card, host = option.card, option.target
        if card is None or not isinstance(host, Card):
            return NO
        appraisal, worth = self.appraise(card), self.appraise(host).in_play
        if appraisal.card.numbers.get("bonus", 0) < 0:
            return 1 if host.owner is self.rival else NO
        if host.owner is not self.me or self.view.attached(card):
            return NO
        if appraisal.frees_host or option.action == "use":
            is_idle = not host.since and host.face.role != "oneshot"
            return 3 + worth / 10 if is_idle and worth >= 2 else NO
        return 3 + worth / 10 if host.since else NO

    @lazy
    def _upgrade(self) -> tuple[Card | None, list[Card]]:
        """The carried item that would add most, and what must come off for it."""
        best: tuple[Card | None, list[Card]] = (None, [])
        most = 0.01
        for item, off in self.view.swaps().items():
            gain = self.appraise(item).in_play - sum([self.appraise(o).in_play for o in off])
            if gain > most:
                best, most = (item, off), gain
        return best

    @lazy
    def _sale(self) -> list[Card] | None:
        """The least useful items that buy a level, if it is worth them."""
        till = self.view.till()
        if self.me.gold and till.proceeds([])[0]:
            return []
        wares = []
        for card, gold in self.view.prices().items():
            if gold:
                use = self.usefulness(card)
                wares.append((use / gold, use, gold, card))
        sold, values, loss = [], [], 0.0
        for _, use, gold, card in sorted(wares, key=itemgetter(0)):
            sold.append(card)
            values.append(gold)
            loss += use
            if levels := till.proceeds(values)[0]:
                return sold if loss <= _A_LEVEL * levels else None
        return None

    def _after_the_roll(self, option: Option) -> float:
        """Change a die of my side if that could save the combat, or a monster's to spoil one."""
        combat, margin = self.view.combat, self.view.margin()
        assert combat is not None
        roller, die = combat.rolled[option.number]
        is_ours = isinstance(roller, Player)
        if self.view.is_fighting(self.me):
            return (
                2 if margin <= 0 < margin + (6 - die.amount if is_ours else die.amount - 1) else NO
            )
        is_close = margin > 0 >= margin - (die.amount - 1 if is_ours else 6 - die.amount)
        return 2 if is_close and combat.fighter is self.rival else NO

    def _response(self, option: Option) -> float:
        event, impact = self.decision.event, self.prospect(option).impact
        assert event is not None and option.use
        if event.name not in option.use.open_in:
            return NO  # it is no answer to this, and can wait for a calmer moment
        is_mine = event.player is self.me
        if impact.becomes:
            return 3 if self.welcomes(impact) else NO
        if "turn_die" in impact.verbs or event.name == "roll":
            return 2 if is_mine and event.amount <= 3 and self.view.combat else NO
        if impact.verbs & _AVERTING or impact.eases_escape:
            if event.name in _BAD_EVENTS:
                danger = (
                    -self.appraise(event.subject).bad_stuff
                    if isinstance(event.subject, Card)
                    else 0
                )
                return (
                    3 + impact.worth["you"] / 10
                    if is_mine and (danger > 2 or not self.view.combat)
                    else NO
                )
            return 2 if event.name in _GOOD_EVENTS and event.player is self.rival else NO
        return impact.worth["you"] if impact.worth["you"] > 0 else NO

    def _chosen(self, options: list[Option]) -> Option:
        reason, offer = self.decision.reason, self.decision.offer
        if self.decision.kind == "confirm":
            return YES if self._agrees(reason, offer) else REFUSED
        if reason == "price" and offer:
            price = self.next_price(offer.taker)
            fitting = (each for each in options if each.number == price and each is not BACK)
            return next(fitting, BACK)
        if reason == "sell":
            wanted = (option for option in options if option.target in (self._sale or ()))
            return next(wanted, DONE if DONE in options else BACK)
        if reason == "promise" and DONE in options:
            return DONE
        return max(options, key=self._choice)

    def _choice(self, option: Option) -> float:
        reason, action = self.decision.reason, option.action
        if action == "back":
            return -100
        if action == "branch":
            either = self._site()
            assert isinstance(either, e.Either)
            return self._worth(either.branches[option.number - 1], either.actor)
        if action == "sex":
            return self._suits(option.number)
        if action == "number":
            if reason in ("gold_price", "drop_gold", "offer_gold", "want_gold"):
                return -option.number
            return option.number
        if action == "done":
            return 0 if reason == "pick_up" else -0.7
        if action == "colour":
            return -(option.number == self.me.seat)
        return self._picking(option, reason)

    def _picking(self, option: Option, reason: str) -> float:
        thing = option.target
        if isinstance(thing, Card):
            if thing.face.role == "room":
                return self.refuge(thing)
            if reason == "pick_up":
                return 1 + self.keeping(thing) if self.wants(thing) else NO
            if thing.zone == "combat":
                return self.appraise(thing).bad_stuff
            is_loss = reason not in _GETTING and thing.owner is self.me
            return -self.keeping(thing) if is_loss else self.keeping(thing)
        if option.action == "blind":
            return 1
        if not isinstance(thing, Player):
            return 0
        if reason == "helper":
            return self.view.stat("strength", thing)
        return 10 if thing is self.me else -1 - self.view.stat("strength", thing) / 100

    def _agrees(self, reason: str, offer: Offer | None) -> bool:
        if reason == "may":
            may = self._site()
            assert isinstance(may, e.May)
            return self._worth(may.offer + may.then, may.actor) > self._worth(
                may.otherwise, may.actor
            )
        if offer and reason == "help":
            return self.would_help(offer)
        if offer and reason == "trade":
            gain = sum(map(self.keeping, offer.given)) - sum(map(self.keeping, offer.wanted))
            return gain + (offer.gold - offer.gold_wanted) / 400 > 0
        return reason != "sell_excess" or self._sale is not None

    def _site(self) -> e.Either | e.May:
        assert self.decision.source is not None
        return self.appraise(self.decision.source).choices[self.decision.amount]

    def _worth(self, block: e.Block, actor: e.Things) -> float:
        who = {actor.id: "me"} if isinstance(actor, e.Name) and actor != e.YOU else {}
        impact = Impact().add(block, who=who)
        worth = impact.worth["me" if who else "you"]
        if impact.becomes:
            return 4 if self.welcomes(impact) else -4
        if impact.verbs & {"cancel", "remove"}:
            is_easy = self.view.is_fighting(self.me) and self.view.margin() > -2
            worth += -4 if is_easy else 4
        if "lose_levels" in impact.verbs and self.me.level == 1:
            worth += 3
        return worth

    def _suits(self, sex: int) -> float:
        """With nothing to go on, bots alternate, so that a table has every sex."""
        return sex == self.me.seat % len(self.view.sexes)
