"""What the greedy bot does with its table: what it wears, attaches, sells and trades."""

from typing import Final

from kickdoor.playtest.appraisal import A_COIN
from kickdoor.playtest.outlook import A_CARD, NEVER, Ledger, Outlook
from kickdoor.runtime.data.decisions import Option
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import ONESHOT, Action
from kickdoor.runtime.data.state import Card, Offer, Player
from kickdoor.runtime.queries.outfit import stowed

_A_LEVEL_BOUGHT: Final = 2.4  # less than one that is won, since the gold is gone too
_WORTH_THE_TALK: Final = 0.5  # the least gain for which it proposes a trade


def upgrade(outlook: Outlook) -> tuple[Card | None, list[Card]]:
    """The carried item that would add most, and what must come off for it."""
    best: tuple[Card | None, list[Card]] = (None, [])
    most = 0.01
    for item, off in outlook.view.swaps().items():
        if (gain := outlook.gain_by(item, off)) > most:
            best, most = (item, off), gain
    return best


def adopting(outlook: Outlook, trait: Card) -> float:
    """What a trait would add, less the one that must make way for it."""
    me = outlook.me
    worth = outlook.as_a_trait(trait, me)
    if outlook.view.can_carry(me, trait):
        return worth
    rivals = [outlook.as_a_trait(x, me) for x in me.table if x.face.kind == trait.face.kind]
    return worth - min(rivals, default=worth) - A_CARD


def _is_wasted(outlook: Outlook, card: Card) -> bool:
    """It is strong, and does nothing where it is."""
    is_off = not card.since and card.face.role is not ONESHOT
    return is_off and outlook.appraise(card).in_play >= 2


def has_host(outlook: Outlook, card: Card, use: Use) -> bool:
    """Whether `attaching` could find one."""
    me = outlook.me
    if card.face.numbers.get("bonus", 0) < 0:
        return True
    is_for_the_idle = outlook.appraise(card).frees_host or use in card.face.abilities
    is_of_use = not is_for_the_idle or any(_is_wasted(outlook, x) for x in me.table + me.hand)
    return is_of_use and not outlook.view.attached(card)


def attaching(outlook: Outlook, option: Option) -> float:
    """What lifts limits goes on a strong card that is idle, and a bonus on one in use."""
    card, host = option.card, option.target
    if card is None or not isinstance(host, Card) or host.owner is None:
        return NEVER
    if card.face.numbers.get("bonus", 0) < 0:
        return -outlook.care(host.owner, outlook.me)
    if host.owner is not outlook.me or outlook.view.attached(card):
        return NEVER
    is_for_the_idle = outlook.appraise(card).frees_host or option.action is Action.USE
    is_fit = _is_wasted(outlook, host) if is_for_the_idle else host.since
    return 3 + outlook.appraise(host).in_play / 10 if is_fit else NEVER


def sale(outlook: Outlook) -> list[Card] | None:
    """The least useful items that buy a level, if it is worth them."""
    view, me = outlook.view, outlook.me
    if (prices := view.wares()) is None:
        return None
    till = view.till()
    if me.gold and till.proceeds([])[0]:
        return []
    uses = {card: outlook.usefulness(card, me) for card, gold in prices.items() if gold}
    sold: list[Card] = []
    for card in sorted(uses, key=lambda card: uses[card] / prices[card]):
        sold.append(card)
        if levels := till.proceeds([prices[each] for each in sold])[0]:
            for spare in sold[-2::-1]:  # the last may have made others needless
                if till.proceeds([prices[x] for x in sold if x is not spare])[0] == levels:
                    sold.remove(spare)
            loss = sum([uses[each] for each in sold], 0.0)
            return sold if loss <= _A_LEVEL_BOUGHT * levels else None
    return None


def traded(outlook: Outlook, offer: Offer) -> Ledger:
    ledger, gold = Ledger(), A_COIN * (offer.gold - offer.gold_wanted)
    ledger.add(offer.taker, gold)
    ledger.add(offer.giver, -gold)
    sides = ((offer.giver, offer.taker, offer.given), (offer.taker, offer.giver, offer.wanted))
    for giver, taker, cards in sides:
        for card in sorted(cards, key=lambda card: card.uid):
            ledger.add(giver, -outlook.keeping(card))
            ledger.add(taker, outlook.getting(card, taker))
    return ledger


def trade(outlook: Outlook, partner: Player | None = None) -> Offer | None:
    """The best swap of idle items that pays me, and that I would take in the other's place."""
    me, mine = outlook.me, stowed(outlook.me)
    best, most = None, _WORTH_THE_TALK
    for other in [partner] if partner else me.circle[1:] if mine else []:
        for wanted in stowed(other):
            off = outlook.view.in_the_way(me, wanted)
            for given in mine if off is not None and outlook.gain_by(wanted, off) > 0 else []:
                offer = Offer(me, other, frozenset([given]), frozenset([wanted]))
                ledger = traded(outlook, offer)
                worth = outlook.weigh(ledger) if outlook.weigh(ledger, other) > 0 else 0.0
                if worth > most and _can_offer(outlook, offer, given, wanted):
                    best, most = offer, worth
    return best


def _can_offer(outlook: Outlook, offer: Offer, given: Card, wanted: Card) -> bool:
    view, me, other = outlook.view, offer.giver, offer.taker
    return (
        not view.refused(offer)
        and other in view.partners()
        and given in view.tradable(me)
        and wanted in view.tradable(other)
        and view.can_carry(me, wanted, [given])
        and view.can_carry(other, given, [wanted])
    )
