"""Which options the greedy bot looks at, and when. Weighing them is most of its time."""

from collections.abc import Sequence
from typing import Final

from kickdoor.playtest import bargains
from kickdoor.playtest.appraisal import Prospect, Purpose
from kickdoor.playtest.outlook import Outlook
from kickdoor.playtest.tactics import Tactics
from kickdoor.runtime.data.decisions import END, Option, Wish
from kickdoor.runtime.data.definitions import SITUATIONS, Use
from kickdoor.runtime.data.names import ROOM, TRAIT, Action, Ask
from kickdoor.runtime.data.state import MUNCHKINS, Card, Event, Offer, Player, Thing

_WHIMS: Final = 8  # one decision in so many
_PRIZES: Final = 3  # of the cards that it could take, so many are weighed
_OWN_TURN: Final = SITUATIONS[3]  # with no combat
_SHUNNED: Final = frozenset((Action.OFFER, Action.DISCARD, Action.DROP))
_CHORES: Final = _SHUNNED | {Action.EQUIP, Action.UNEQUIP, Action.SELL, Action.CARRY, Action.ASK}
_BUT_CHANGES: Final = _CHORES - {Action.EQUIP, Action.UNEQUIP}
_BUT_OFFER: Final = _CHORES - {Action.OFFER}
_BUT_SALE: Final = _CHORES - {Action.SELL}
_BUT_CARRY: Final = _CHORES - {Action.CARRY}

# In Python 3.11 a member of an enum is slow to look up.
_SETUP: Final = Ask.SETUP
_TURN: Final = Ask.TURN
_ASIDE: Final = Ask.ASIDE
_COMBAT: Final = Ask.COMBAT
_LAY: Final = Purpose.LAY
_ATTACH: Final = Purpose.ATTACH
_GAIN: Final = Purpose.GAIN
_STRIKE: Final = Purpose.STRIKE


class Windfalls(Wish):
    """What is good whatever else could be done: an item to lay out, or a level."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.shunned = outlook, _CHORES

    def wants(self, card: Card, use: Use) -> bool:
        prospect = self.outlook.appraisals[card.face.key].prospects[use.id]
        return self.outlook.to_go(self.outlook.me) > 1 if prospect.is_a_level else prospect.is_gear

    def first(self) -> Option | None:
        me = self.outlook.me
        wanted = [card for card in me.fresh for use in card.face.plays if self.wants(card, use)]
        for option in self.outlook.decision.options_for(self) if wanted else ():
            if option.use and option.target in (None, me):
                return option
        return None


class _Answers(Wish):
    """What is no answer to an event can wait for a calmer moment."""

    def __init__(self, event: Event) -> None:
        self._event = event

    def wants(self, card: Card, use: Use) -> bool:
        return self._event.name in use.open_in


class Agenda(Wish):
    """For one chance to act. What can wait is looked into once a round."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.view, self.me = outlook, outlook.view, outlook.me
        self._kind = kind = outlook.decision.kind
        combat = self.view.combat if kind is _COMBAT else None
        self.tactics = tactics = Tactics(outlook, combat) if combat else None
        self.upgrade: Card | None = None
        self.in_its_way: Sequence[Card] = ()
        self.trade: Offer | None = None
        self._is_opening = kind is _TURN and self._opens()
        # In the dungeon the turn could end at any step, so there `parting_blows` says when it does.
        self._is_closing = kind is _TURN and END in outlook.decision.listed and not self.view.map
        if outlook.decision.reason:  # only answers can be given
            self.shunned = _CHORES
        elif tactics and tactics.is_mine:
            self.shunned = _SHUNNED if tactics.is_open() else _CHORES
        elif kind is _TURN or kind is _SETUP or self.me.fresh:
            self.shunned = self._all_but_a_chore()
        else:
            self.shunned = _CHORES

    def _opens(self) -> bool:
        """Whether my turn has only just begun."""
        if self.view.map:
            return not self.view.has_spent_move()
        return self.outlook.decision.listed[0].action is Action.KICK

    def _all_but_a_chore(self) -> frozenset[Action]:
        outlook = self.outlook
        self.upgrade, self.in_its_way = bargains.upgrade(outlook)
        if self.upgrade:  # items come off only to make room for a better one
            return _BUT_CHANGES
        self.trade = bargains.trade(outlook) if self._is_opening else None
        if self.trade:
            return _BUT_OFFER
        if self._is_opening and bargains.sale(outlook) is not None:
            return _BUT_SALE
        return _BUT_CARRY if outlook.unkept() > 0 else _CHORES

    def has_a_whim(self) -> bool:
        return self.view.decisions % _WHIMS == 0

    def wants(self, card: Card, use: Use) -> bool:
        prospect, tactics = self.outlook.appraisals[card.face.key].prospects[use.id], self.tactics
        purpose = prospect.purpose
        if purpose is _LAY:
            is_plain = card.face.role is not TRAIT or bool(use.targets)
            return is_plain or (self._is_due(card) and bargains.adopting(self.outlook, card) > 0)
        if purpose is _ATTACH:
            return self._is_due(card) and bargains.has_host(self.outlook, card, use)
        if prospect.is_a_level:
            return self.outlook.to_go(self.me) > 1
        if prospect.is_obscure and self._kind is not _ASIDE and self.has_a_whim():
            return True
        if tactics and prospect.is_martial:
            return tactics.is_open()
        if tactics and prospect.is_hostile:
            return tactics.is_open() and self.view.could_win_game()
        if purpose is _GAIN:
            return self._is_time_to_gain(card, use, prospect)
        if purpose is _STRIKE:
            return not tactics and self._is_time_to_strike(use) and self._may_pay(prospect)
        return self._is_opening and not prospect.is_martial and self.has_a_whim()

    def _is_due(self, card: Card) -> bool:
        if self._is_opening or self._kind is _SETUP:
            return True
        return any(each.face is card.face for each in self.me.fresh)

    def _is_time_to_gain(self, card: Card, use: Use, prospect: Prospect) -> bool:
        if prospect.heals:
            return self._kind is not _COMBAT and self.me.health <= self.me.markers - 2
        if self._is_due(card) or _OWN_TURN not in use.open_in:
            return True
        if self._kind is not _TURN:
            return False
        return card.face.role is ROOM if self.view.map else self.me.moves > 0

    def _is_time_to_strike(self, use: Use) -> bool:
        """As the leader's turn opens; or on my own, if it is for no other or would be lost."""
        me, active = self.me, self.view.active
        if me is not active:
            return not [each for each in me.circle[1:] if each.level > active.level]
        if use.is_for_any_time:
            return self._is_closing and self.outlook.unkept() > 0
        return self._is_opening

    def _may_pay(self, prospect: Prospect) -> bool:
        """A theft, with the best of prizes. At the first level there is little to lose."""
        impact, me = prospect.impact, self.me
        if not impact.takes_target or me.level == 1:
            return True
        prizes = [self.outlook.roughly(card) for each in me.circle[1:] for card in each.table]
        return impact.worth["you"] + impact.takes_target * max(prizes, default=0.0) > 0

    def options(self) -> list[Option]:
        decision = self.outlook.decision
        if decision.event:
            return decision.options_for(_Answers(decision.event))
        return decision.options if decision.reason else decision.options_for(self)

    def parting_blows(self) -> list[Option]:
        """Once I have nothing more to do in the dungeon: what is better played than given away."""
        if self._is_closing or self.outlook.unkept() <= 0:
            return []
        self._is_closing, self.shunned = True, _CHORES
        uses = [option for option in self.options() if option.use]
        return [option for option in uses if self.outlook.prospect(option).purpose is _STRIKE]

    def shortlist(self, options: list[Option]) -> list[tuple[Option, Prospect | None]]:
        """Without the uses that are aimed the wrong way, and with only the best prizes."""
        found: list[tuple[Option, Prospect | None]] = []
        prizes: list[tuple[float, int, Option, Prospect]] = []
        for option in options:
            target, prospect = option.target, self.outlook.prospect(option) if option.use else None
            if prospect is None or self.outlook.decision.reason:
                found.append((option, prospect))
            elif self._is_well_aimed(target, prospect):
                if prospect.impact.takes_target and isinstance(target, Card):
                    prizes.append((-self.outlook.roughly(target), len(prizes), option, prospect))
                else:
                    found.append((option, prospect))
        prizes.sort()
        for _, _, option, prospect in prizes[:_PRIZES]:
            found.append((option, prospect))
        return found

    def _is_well_aimed(self, target: Thing | None, prospect: Prospect) -> bool:
        tactics = self.tactics
        if tactics and prospect.lift and prospect.purpose is not _ATTACH:
            is_on_munchkins = target is MUNCHKINS or isinstance(target, Player)
            return (is_on_munchkins == (prospect.lift > 0)) == tactics.is_mine
        if not isinstance(target, Player) or prospect.is_martial:
            return True
        if not prospect.is_hostile:
            return target is self.me or not prospect.is_a_level
        if tactics:
            return target is not self.me and self.view.is_fighting(target)
        return target is self.view.active if self._kind is _ASIDE else target is not self.me
