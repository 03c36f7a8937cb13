"""The greedy bot: it scores each option by what it does to the positions, and takes the best.

Passing scores 0. Anything that the bot wants scores more, and anything else less.
"""

from collections.abc import Sequence
from math import inf
from typing import Final

from kickdoor.playtest import bargains
from kickdoor.playtest.appraisal import Prospect, Purpose
from kickdoor.playtest.delving import MOST_PROMISING, Delving
from kickdoor.playtest.forecast import Forecast, meeting
from kickdoor.playtest.outlook import A_CARD, ENDING, NEVER, Outlook
from kickdoor.playtest.perils import answered, shortfall
from kickdoor.playtest.tactics import Tactics
from kickdoor.runtime.data.decisions import END, PASS, Option, Wish
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import ONESHOT, TRAIT, Action, Ask
from kickdoor.runtime.data.state import MUNCHKINS, Card, Offer, Player

_WHIMS: Final = 8  # one decision in so many
_CURIOSITY: Final = 3.0  # what it will then pay to try something
_SHUNNED: Final = frozenset((Action.OFFER, Action.DISCARD, Action.DROP))
_CHORES: Final = _SHUNNED | {Action.EQUIP, Action.UNEQUIP, Action.SELL, Action.CARRY, Action.ASK}
_FIXED_SCORES: Final = {
    Action.KICK: ENDING,
    Action.LOOT: 0.2,
    Action.END: ENDING,
    Action.WITHDRAW: 5.0,
    Action.CARRY: 0.3,
    Action.SELL: 2.0,
}
_DELVING: Final = frozenset(
    (Action.GO, Action.JUMP, Action.SEARCH, Action.PICK_UP, Action.FIGHT, Action.LURE)
)
_TURN: Final = Ask.TURN
_ASIDE: Final = Ask.ASIDE
_SETUP: Final = Ask.SETUP
_PRIZES: Final = 3  # of the cards that it could take, so many are looked at closely
_OWN_TURN: Final = "own turn, no combat"
_KICK: Final = Action.KICK
_COMBAT: Final = Ask.COMBAT
_LAY: Final = Purpose.LAY
_ATTACH: Final = Purpose.ATTACH
_GAIN: Final = Purpose.GAIN
_NONE: Final = Purpose.NONE
_STRIKE: Final = Purpose.STRIKE


class Windfalls(Wish):
    """What is good whatever else could be done: an item to lay out, or a level."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.shunned = outlook, _CHORES

    def wants(self, card: Card, use: Use) -> bool:
        prospect = self.outlook.appraisals[card.face.key].prospects[use.id]
        if prospect.is_a_level:
            return self.outlook.to_go(self.outlook.me) > 1
        return prospect.is_gear

    def best(self) -> Option | None:
        outlook, me = self.outlook, self.outlook.me
        if not any(self.wants(card, use) for card in me.fresh for use in card.face.plays):
            return None
        for option in outlook.decision.options_for(self):
            if (
                option.card
                and option.use
                and option.target in (None, me)
                and self.wants(option.card, option.use)
            ):
                return option
        return None


class Greedy(Wish):
    """For a chance to act. As a wish, it asks for no option that could not beat passing."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.view, self.me = outlook, outlook.view, outlook.me
        self._kind = kind = outlook.decision.kind
        combat = self.view.combat if kind is _COMBAT else None
        self._tactics = tactics = Tactics(outlook, combat) if combat else None
        self._has_a_whim = self.view.decisions % _WHIMS == 0
        self._upgrade: Card | None = None
        self._in_its_way: Sequence[Card] = ()
        self._trade: Offer | None = None
        # Chores, and blows that can wait, are looked into once a turn: as it opens.
        self._is_opening = kind is _TURN and self._opens(outlook.decision.listed)
        if tactics and tactics.is_mine:
            self.shunned = _SHUNNED if tactics.is_open() else _CHORES
        elif kind is _TURN or kind is _SETUP or self.me.fresh:
            self.shunned = self._at_peace()
        else:
            self.shunned = _CHORES

    def _opens(self, exits: list[Option]) -> bool:
        if self.view.map:
            return self.view.stat("move_left", self.me) >= self.view.stat("move", self.me)
        return exits[0].action is _KICK

    def _at_peace(self) -> frozenset[Action]:
        outlook = self.outlook
        self._upgrade, self._in_its_way = bargains.upgrade(outlook)
        if self._upgrade:  # items come off only to make room for a better one
            return _CHORES - {Action.EQUIP, Action.UNEQUIP}
        self._trade = bargains.trade(outlook) if self._is_opening else None
        if self._trade:
            return _CHORES - {Action.OFFER}
        if self._is_opening and bargains.sale(outlook) is not None:
            return _CHORES - {Action.SELL}
        return _CHORES - {Action.CARRY} if outlook.unkept() > 0 else _CHORES

    def wants(self, card: Card, use: Use) -> bool:
        prospect, tactics = self.outlook.appraisals[card.face.key].prospects[use.id], self._tactics
        purpose = prospect.purpose
        if purpose is _LAY and (card.face.role is not TRAIT or use.targets):
            return True
        if purpose is _LAY:
            return self._is_due(card) and self._adopting(card) > 0
        if purpose is _ATTACH:
            return self._is_due(card) and self._has_host(card, use)
        if (
            self._has_a_whim
            and (prospect.is_obscure or purpose is _NONE)
            and self._kind is not _ASIDE
        ):
            return True
        if prospect.gives_levels_only:
            return self.outlook.to_go(self.me) > 1
        if tactics and prospect.is_martial:
            return tactics.is_open()
        if tactics and prospect.is_hostile:
            return self.view.could_win_game() and tactics.is_open()
        if purpose is _GAIN:
            return (
                self._is_due(card)
                or (self._kind is _TURN and self.me.moves > 0)
                or _OWN_TURN not in use.open_in
            )
        return purpose is _STRIKE and not tactics and self._is_time_to_strike(use, prospect)

    def _is_due(self, card: Card) -> bool:
        return self._is_opening or card in self.me.fresh or self._kind is _SETUP

    def _is_time_to_strike(self, use: Use, prospect: Prospect) -> bool:
        """As the leader's turn opens; or on my own, if the card is for no other or would be lost."""
        me, active = self.me, self.view.active
        if me is active and use.is_for_any_time:
            is_time = self.outlook.unkept() > 0 and END in self.outlook.decision.listed
        elif me is active:
            is_time = self._is_opening
        else:
            is_time = active.level == max([each.level for each in me.circle[1:]])
        if not (is_time and prospect.impact.takes_target):
            return is_time
        prize = max(
            [self.outlook.roughly(x) for each in me.circle[1:] for x in each.table], default=0.0
        )
        risk = prospect.impact.worth["you"] if me.level > 1 else 0.0  # there it has little to lose
        return risk + prospect.impact.takes_target * prize > 0

    def _has_host(self, card: Card, use: Use) -> bool:
        if card.face.numbers.get("bonus", 0) < 0:
            return True
        is_for_the_idle = self.outlook.appraise(card).frees_host or use in card.face.abilities
        is_of_use = not is_for_the_idle or any(map(self._is_idle, self.me.table + self.me.hand))
        return is_of_use and not self.view.attached(card)

    def _is_idle(self, card: Card) -> bool:
        is_off = not card.since and card.face.role is not ONESHOT
        return is_off and self.outlook.appraise(card).in_play >= 2

    def best(self, options: list[Option]) -> Option:
        if len(options) == 1:
            return options[0]
        tactics, martial = self._tactics, []
        is_contested = tactics and not self.outlook.decision.reason and tactics.is_open()
        best, top = options[0], -inf
        for option in self._shortlist(options):
            if option is PASS:
                score = NEVER if self._kind is _TURN else 0.0
            elif is_contested and self._is_martial(option):
                martial.append(option)
                is_tried = (
                    self._has_a_whim and option.use and self.outlook.prospect(option).is_obscure
                )
                score = self._using(option) if is_tried else NEVER
            elif option.use:
                score = self._using(option)
            else:
                score = NEVER if option.action in self.shunned else self._move(option)
            if score > top:
                best, top = option, score
        if tactics and martial:
            move, gain = tactics.best(martial)
            if move and gain > 0 and top < 1:
                return move
        if self.view.map and top <= MOST_PROMISING:  # paths take long to weigh
            ways = [option for option in options if option.action in _DELVING]
            if ways and (way := Delving(self.outlook).best(ways, options, top)):
                return way
        return best

    def _shortlist(self, options: list[Option]) -> list[Option]:
        """Without the uses that are plainly not wanted, or aimed the wrong way."""
        found, prizes = [], []
        for option in options:
            card, use = option.card, option.use
            if not (card and use) or self.outlook.decision.reason:
                found.append(option)
            elif self.wants(card, use) and self._is_well_aimed(option):
                is_prize = (
                    type(option.target) is Card
                    and self.outlook.prospect(option).impact.takes_target
                )
                (prizes if is_prize else found).append(option)
        prizes.sort(key=self._prize, reverse=True)
        return found + prizes[:_PRIZES]

    def _prize(self, option: Option) -> float:
        return self.outlook.roughly(option.target) if isinstance(option.target, Card) else 0.0

    def _is_well_aimed(self, option: Option) -> bool:
        target, prospect, tactics = option.target, self.outlook.prospect(option), self._tactics
        if tactics and prospect.lift and prospect.purpose is not _ATTACH:
            is_for_munchkins = (target is MUNCHKINS or type(target) is Player) == (
                prospect.lift > 0
            )
            return is_for_munchkins == tactics.is_mine
        if type(target) is not Player or prospect.is_martial:
            return True
        if not prospect.is_hostile:
            return target is self.me or not prospect.gives_levels_only
        if tactics:
            return target is not self.me and self.view.is_fighting(target)
        return target is self.view.active if self._kind is _ASIDE else target is not self.me

    def _is_martial(self, option: Option) -> bool:
        if not option.use:
            return option.action is Action.ASK
        prospect = self.outlook.prospect(option)
        return prospect.is_hostile or (
            prospect.is_martial and prospect.purpose not in (_LAY, _ATTACH)
        )

    def _move(self, option: Option) -> float:
        action, card = option.action, option.card
        if action in _FIXED_SCORES:
            return _FIXED_SCORES[action]
        if action is Action.TROUBLE and card:
            if self.outlook.can_beat(self.me, card):
                return 0.5 + meeting(self.outlook, card, self.me) / 100
            # A fight that it would lose is worse than looting, but it may be left no other way on.
            return ENDING / (2 + card.face.numbers.get("level", 0))
        if action is Action.OFFER:
            return 2.5 if self._trade and option.target is self._trade.taker else NEVER
        if action is Action.EQUIP:
            return 6 if card is self._upgrade else NEVER
        is_due = action is Action.UNEQUIP and card in self._in_its_way and not self.view.map
        return 6 if is_due else NEVER

    def _using(self, option: Option) -> float:
        outlook, card, use = self.outlook, option.card, option.use
        assert card and use
        event, purpose = outlook.decision.event, outlook.prospect(option).purpose
        if self._tactics and outlook.decision.reason:
            return self._tactics.after_the_roll(option)
        if event and event.name not in use.open_in:
            return NEVER  # it is no answer to this, and can wait for a calmer moment
        if purpose is _ATTACH or (purpose is _LAY and option.target):
            return self._attaching(option)
        if purpose is _LAY:
            worth = (
                self._adopting(card) if card.face.role is TRAIT else outlook.appraise(card).in_play
            )
            return (9 if card.face.role is TRAIT else 7) + worth / 10 if worth >= 0 else NEVER
        forecast = Forecast(outlook, card, self.me, event)
        if event and event.name == "failed_escape":
            forecast.up_to = shortfall(outlook, event.player)
        forecast.play(option)
        worth = answered(outlook, event, forecast) if event else outlook.weigh(forecast)
        if self._tactics and self._is_astray(forecast):
            return NEVER
        return ENDING + worth if worth > 0 else self._whim(option, forecast)

    def _whim(self, option: Option, forecast: Forecast) -> float:
        """So that every card is played, it now and then spends one on little, or on the unknown."""
        outlook, card = self.outlook, forecast.scope.card
        if not self._has_a_whim or forecast.fate or self._is_astray(forecast):
            return NEVER
        known = outlook.weigh(forecast) + outlook.keeping(card) * (option.action is Action.PLAY)
        if outlook.prospect(option).is_obscure:
            known += _CURIOSITY
        elif outlook.decision.event or self._tactics:
            return NEVER
        return 0.7 + known / 100 if known > 0 else NEVER

    def _is_astray(self, forecast: Forecast) -> bool:
        return forecast.swing * (1 if self.view.is_fighting(self.me) else -1) < 0

    def _adopting(self, card: Card) -> float:
        """What a trait would add, less the one that must make way for it."""
        outlook, me = self.outlook, self.me
        worth = outlook.as_a_trait(card, me)
        if self.view.can_carry(me, card):
            return worth
        rivals = [outlook.as_a_trait(x, me) for x in me.table if x.face.kind == card.face.kind]
        return worth - min(rivals, default=worth) - A_CARD

    def _attaching(self, option: Option) -> float:
        """What lifts limits goes on a strong card that is idle, and a bonus on one in use."""
        card, host = option.card, option.target
        if card is None or not isinstance(host, Card) or host.owner is None:
            return NEVER
        appraisal, worth = self.outlook.appraise(card), self.outlook.appraise(host).in_play
        if appraisal.card.numbers.get("bonus", 0) < 0:
            return -self.outlook.care(host.owner, self.me)
        if host.owner is not self.me or self.view.attached(card):
            return NEVER
        if appraisal.frees_host or option.action is Action.USE:
            return 3 + worth / 10 if self._is_idle(host) else NEVER
        return 3 + worth / 10 if host.since else NEVER
