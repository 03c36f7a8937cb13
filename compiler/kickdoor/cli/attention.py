"""Which chances to act are worth a person's attention."""

from dataclasses import dataclass, field

from kickdoor.runtime.data.decisions import CHANCES, Decision, Option
from kickdoor.runtime.data.definitions import SITUATIONS
from kickdoor.runtime.data.names import Action, Ask
from kickdoor.runtime.data.state import Card
from kickdoor.runtime.view import View
from kickdoor.saves import Alerts

# Nobody wants to be asked on every other player's turn whether they would like to unequip.
_HOUSEKEEPING = (Action.PASS, Action.UNEQUIP, Action.DISCARD, Action.OFFER, Action.DROP)
_ON_OWN_TURN = frozenset(SITUATIONS[3:])


@dataclass
class Attention:
    alerts: Alerts = field(default_factory=Alerts)
    is_dozing: bool = False
    has_read: set[str] = field(default_factory=set)  # the cards that a menu has explained, by key

    def wants(self, view: View, decision: Decision) -> bool:
        if not is_bystander(view, decision):
            self.is_dozing &= decision.kind not in CHANCES
            return True
        options = [o for o in decision.options if decision.kind is Ask.ANSWER or _is_notable(o)]
        if view.could_win_game():
            return bool(options)
        cards = [option.card for option in options if option.action is not Action.PASS]
        wanted = [card for card in cards if self.alerts.asks(card.face.key if card else "")]
        return any(card in view.me.fresh for card in wanted) if self.is_dozing else bool(wanted)

    @property
    def is_listening(self) -> bool:
        """Whether any card at all would be asked about, whatever is in the hand."""
        return not self.is_dozing and (self.alerts.usually or bool(self.alerts.but))


def is_bystander(view: View, decision: Decision) -> bool:
    """Whether this is a chance to step into what others are doing."""
    if decision.kind is Ask.ANSWER and decision.event:
        is_mine = view.me in (view.active, decision.event.player, decision.event.subject)
        return not (is_mine or view.is_fighting(view.me))
    return decision.kind in (Ask.ASIDE, Ask.COMBAT) and not view.is_fighting(view.me)


def askers(view: View, decision: Decision) -> list[Card]:
    """One of each card that can stop the game on another's turn."""
    usable = [card for card in view.hand if card.face.occasions - _ON_OWN_TURN]
    for card in view.me.table:
        uses = card.face.abilities + card.face.plays * (card.face.role == "oneshot")
        is_spare = card.face.role == "item" and not card.equipped
        usable += [card] * (is_spare or any(use.open_in.keys() - _ON_OWN_TURN for use in uses))
    if is_bystander(view, decision):
        usable += [o.card for o in decision.options if o.card and _is_notable(o)]
    return list({card.face.key: card for card in usable}.values())


def _is_notable(option: Option) -> bool:
    """An ability that every player has would otherwise stop the game at every turn, too."""
    is_rule = option.card is not None and option.card.face.kind == "rule"
    return not is_rule and option.action not in _HOUSEKEEPING
