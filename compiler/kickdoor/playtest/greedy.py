"""The greedy bot: it scores each option by what it brings right now, and takes the best.

Passing scores 0. Anything that the bot wants scores more, and anything else less.
"""

from math import inf
from typing import Final

from kickdoor.model.words import EVENTS
from kickdoor.model.words.events import Luck
from kickdoor.model.words.forms import Tactic, Takes
from kickdoor.playtest.appraisal import Appraisal, Impact, Prospect, verbs_for, welcome
from kickdoor.playtest.delving import MOST_PROMISING, Delving
from kickdoor.playtest.outlook import ENDING, NEVER, Outlook
from kickdoor.playtest.tactics import Tactics
from kickdoor.runtime.data.decisions import PASS, Option, Wish
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import CURSE, ONESHOT, TRAIT, Action, Ask
from kickdoor.runtime.data.state import Card, Player

_AVERTING: Final = verbs_for(Tactic.RESCUE, Tactic.REMOVAL)
_A_POINT: Final = 1.5  # of an event's amount, in cards
_WHIMS: Final = 8  # one decision in so many
_SHUNNED: Final = frozenset((Action.OFFER, Action.DISCARD, Action.DROP))
_SHUNNED_IF_WINNING: Final = _SHUNNED | {Action.ASK}
_CHORES: Final = _SHUNNED | {Action.EQUIP, Action.UNEQUIP, Action.SELL, Action.CARRY}
_FIXED_SCORES: Final = {
    Action.KICK: ENDING,
    Action.LOOT: 0.2,
    Action.END: ENDING,
    Action.WITHDRAW: 5,
}
_DELVING: Final = frozenset(
    (Action.GO, Action.JUMP, Action.SEARCH, Action.PICK_UP, Action.FIGHT, Action.LURE)
)
_CARRY: Final = Action.CARRY
_SELL: Final = Action.SELL
_TURN: Final = Ask.TURN
_COMBAT: Final = Ask.COMBAT


class Greedy(Wish):
    """For a chance to act. As a wish, it asks for no option that could not beat passing."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.view, self.me = outlook, outlook.view, outlook.me
        combat = self.view.combat if outlook.decision.kind is _COMBAT else None
        self._tactics = Tactics(outlook, combat) if combat else None
        self._upgrade: Card | None = None
        self._in_its_way: list[Card] = []
        if self.view.is_fighting(self.me):
            self.shunned = (
                _SHUNNED if self._tactics and self._tactics.aim() else _SHUNNED_IF_WINNING
            )
        else:
            self.shunned = self._at_peace()

    def _at_peace(self) -> frozenset[Action]:
        outlook, shunned, is_my_turn = self.outlook, _CHORES, self.me is self.view.active
        self._upgrade, self._in_its_way = outlook.upgrade()
        if self._upgrade:  # items come off only to make room for a better one
            shunned -= {Action.EQUIP, Action.UNEQUIP}
        if is_my_turn and outlook.sale() is not None:
            shunned -= {_SELL}
        if (is_my_turn or self.me.fresh) and outlook.unkept() > 0:
            shunned -= {_CARRY}
        return shunned

    def wants(self, card: Card, use: Use) -> bool:
        appraisal = self.outlook.appraise(card)
        prospect = appraisal.prospects[use.id]
        if prospect.is_martial and self._tactics and self._tactics.aim():
            return True
        if prospect.is_odd and self._whim() > 0:
            return True
        if prospect.purpose == "lay" and card.face.role is TRAIT and not use.targets:
            return self.view.can_carry(card)
        if prospect.purpose == "attach":
            return appraisal.card.numbers.get("bonus", 0) < 0 or self._has_host(card, use)
        if prospect.steals and prospect.purpose == "other":
            others = (player for player in self.view.players if player is not self.me)
            prizes = [self.outlook.appraise(x).as_a_prize for each in others for x in each.table]
            return prospect.gain + prospect.impact.takes_target * max(prizes, default=0) > 0
        return prospect.may_pay

    def _has_host(self, card: Card, use: Use) -> bool:
        is_for_the_idle = self.outlook.appraise(card).frees_host or use in card.face.abilities
        is_of_use = not is_for_the_idle or any(map(self._is_idle, self.me.table + self.me.hand))
        return is_of_use and not self.view.attached(card)

    def _is_idle(self, card: Card) -> bool:
        is_off = not card.since and card.face.role is not ONESHOT
        return is_off and self.outlook.appraise(card).in_play >= 2

    def best(self, options: list[Option]) -> Option:
        if self._tactics:
            self._tactics.uses = options
        best, top = options[0], -inf
        for option in options:
            if option.use:
                score = self._using(option)
            elif option is PASS:
                score = NEVER if self.outlook.decision.kind is _TURN else 0
            else:
                score = _FIXED_SCORES.get(option.action) or self._move(option)
            if score > top:
                best, top = option, score
        if self.view.map and top <= MOST_PROMISING:  # paths take long to weigh
            ways = [option for option in options if option.action in _DELVING]
            if ways and (way := Delving(self.outlook).best(ways, options, top)):
                return way
        return best

    def _move(self, option: Option) -> float:
        action, card, view = option.action, option.card, self.view
        if action in self.shunned:
            return NEVER
        if action is _CARRY or action is _SELL:
            return 0.3 if action is _CARRY else 2
        if action is Action.ASK and self._tactics:
            return self._tactics.asking(option)
        if action is Action.TROUBLE and card:
            lead = view.stat("strength", self.me) - view.stat("level", card)
            # A fight that it would lose is worse than looting, but it may be left no other way on.
            return 0.5 + view.stat("treasures", card) / 10 if lead > 0 else ENDING / (2 - lead)
        if action is Action.EQUIP:
            return 6 if card is self._upgrade else NEVER
        is_due = action is Action.UNEQUIP and card in self._in_its_way and not view.map
        return 6 if is_due else NEVER

    def _using(self, option: Option) -> float:
        card, use, tactics = option.card, option.use, self._tactics
        assert card and use
        if self.outlook.decision.reason:
            return tactics.after_the_roll(option) if tactics else self._response(option)
        appraisal = self.outlook.appraise(card)
        prospect = appraisal.prospects[use.id]
        score = tactics.in_combat(option, prospect) if tactics and prospect.is_martial else 0
        if not score:
            is_idle = prospect.purpose == "boost"
            score = NEVER if is_idle else self._at_leisure(option, card, appraisal, prospect)
        return max(score, self._whim()) if prospect.is_odd else score

    def _whim(self) -> float:
        """Now and then it tries what it cannot value, so that all cards are played."""
        is_calm = self.outlook.decision.kind is _TURN and not self.outlook.is_wounded()
        return 0.7 if is_calm and self.view.decisions % _WHIMS == 0 else NEVER

    def _at_leisure(
        self, option: Option, card: Card, appraisal: Appraisal, prospect: Prospect
    ) -> float:
        impact, purpose, target = prospect.impact, prospect.purpose, option.target
        if purpose == "lay":
            return self._laying_out(option, card, appraisal)
        if purpose == "attach":
            return self._attaching(option)
        if purpose == "become":
            return 1 if self.outlook.welcomes(impact) else NEVER
        if purpose == "errand" and (score := self._errand(option, impact)):
            return score
        worth, harm = prospect.gain, prospect.harm
        if purpose == "curse":
            worth, harm = 0.0, worth + appraisal.in_play * card.face.stays - 0.1
        elif "hack" in impact.verbs:
            cost = self.view.stat("hack_cost", self.me)
            worth += self.outlook.reward("hack") + max(self.outlook.unkept(), 0) - cost
        if type(target) is Player:
            if Takes.TURN in impact.objects and harm < 0 and target is not self.view.active:
                return NEVER
            if harm < 0 and (target is not self.outlook.rival() or self._is_ally(target)):
                return NEVER
            worth += harm if target is self.me else -harm
        elif type(target) is Card:
            worth += impact.takes_target and impact.takes_target * self.outlook.keeping(target)
            if target.face.role is CURSE and "discard" in impact.verbs:
                worth += 4 if target.owner is self.me else -4
        return worth if worth > 0 else NEVER

    def _is_ally(self, player: Player) -> bool:
        return self.view.is_fighting(player) and self.view.is_fighting(self.me)

    def _errand(self, option: Option, impact: Impact) -> float:
        """0 if it is worth just what it brings."""
        if "gain_health" in impact.verbs and option.target in (None, self.me):
            is_cheap = "lose_levels" not in impact.verbs and self.me.health <= self.me.markers - 2
            return 2 if is_cheap or self.outlook.is_wounded() else NEVER
        if "move" in impact.verbs and option.action is Action.PLAY:
            return 0.3 if self.outlook.unkept() > 0 else NEVER
        if "contest" in impact.verbs:
            return NEVER if any(each.face.role is TRAIT for each in self.me.table) else 1
        return 0

    def _laying_out(self, option: Option, card: Card, appraisal: Appraisal) -> float:
        if option.target:
            return self._attaching(option)
        if card.face.role is TRAIT:
            return 9 + appraisal.in_play / 10 if self.view.can_carry(card) else NEVER
        return 7 + appraisal.in_play / 10 if appraisal.in_play >= 0 else NEVER

    def _attaching(self, option: Option) -> float:
        """What lifts limits goes on a strong card that is idle, and a bonus on one in use."""
        card, host = option.card, option.target
        if card is None or not isinstance(host, Card):
            return NEVER
        appraisal, worth = self.outlook.appraise(card), self.outlook.appraise(host).in_play
        if appraisal.card.numbers.get("bonus", 0) < 0:
            return 1 if host.owner is self.outlook.rival() else NEVER
        if host.owner is not self.me or self.view.attached(card):
            return NEVER
        if appraisal.frees_host or option.action is Action.USE:
            return 3 + worth / 10 if self._is_idle(host) else NEVER
        return 3 + worth / 10 if host.since else NEVER

    def _response(self, option: Option) -> float:
        event, impact = self.outlook.decision.event, self.outlook.prospect(option).impact
        assert event is not None and option.use
        if event.name not in option.use.open_in:
            return NEVER  # it is no answer to this, and can wait for a calmer moment
        is_mine = event.player is self.me
        if impact.becomes:
            return 3 if self.outlook.welcomes(impact) else NEVER
        if impact.shift:
            stake = 1 if is_mine else -1 if event.player is self.outlook.rival() else 0
            worth = _A_POINT * stake * impact.shift * welcome(event.name) + impact.worth["you"]
            return worth if worth > 0 else NEVER
        if "turn_die" in impact.verbs or event.name == "roll":
            return 2 if is_mine and event.amount <= 3 and self.view.combat else NEVER
        if impact.verbs & _AVERTING or impact.eases_escape:
            luck, foe = EVENTS[event.name].luck, event.subject
            if luck is Luck.BAD:
                danger = -self.outlook.appraise(foe).bad_stuff if isinstance(foe, Card) else 0
                is_worth_it = is_mine and (danger > 2 or not self.view.combat)
                return 3 + impact.worth["you"] / 10 if is_worth_it else NEVER
            return 2 if luck is Luck.GOOD and event.player is self.outlook.rival() else NEVER
        return impact.worth["you"] if impact.worth["you"] > 0 else NEVER
