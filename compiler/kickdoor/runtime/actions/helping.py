"""Help: asking for it, giving it, and paying its price."""

from kickdoor.runtime.actions import events, losses, market, picking, plays
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.decisions import BACK, DONE, Decision, Flow, Option
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import CURSE, ENHANCER, HAND, Action, Ask
from kickdoor.runtime.data.state import Card, Combat, Event, Offer, Player, Record, State
from kickdoor.runtime.queries import cache, index, outfit, stakes, stats, trading, uses
from kickdoor.runtime.queries.modifiers import allowed


def _favours(state: State, fighter: Player, helper: Player) -> dict[Card, Option]:
    """Cards in the fighter's hand that could be played on the helper."""
    if not allowed(state, "promise_plays", fighter):
        return {}
    return {
        option.card: option
        for option in uses.options(state, fighter, only=_may_be_a_favour)
        if option.target is helper and option.card
    }


def _may_be_a_favour(card: Card, use: Use) -> bool:
    return card.zone is HAND and card.face.role not in (CURSE, ENHANCER) and bool(use.targets)


def ask(state: State, fighter: Player, asked: list[Player]) -> Flow[bool]:
    """Make one offer to some players, and say whether one of them ends up helping."""
    terms = yield from _terms(state, fighter, asked)
    if terms is None:
        return False
    willing = []
    for other in asked:
        if (yield from _accepts(state, terms._replace(taker=other))):
            willing.append(other)
    chosen = willing
    if len(willing) > 1:
        # Taking none of them leaves the fighter free to try a lower offer.
        choice = Picking(state, fighter, "helper")
        chosen = yield from choice.until(
            willing, lambda picked: 1 - len(picked), exits=lambda _: [DONE]
        )
    if chosen:
        return (yield from join(state, chosen[0], terms._replace(taker=chosen[0])))
    state.refused.add(terms)
    return False


def _terms(state: State, fighter: Player, asked: list[Player]) -> Flow[Offer | None]:
    """The fighter's offer, unless it is taken back. One to several has no taker but its giver."""
    most = min(stakes.treasures(state), len(state.cards))
    shares = [Option(Action.NUMBER, number=share) for share in range(most + 1)]
    offer = Offer(fighter, asked[0] if len(asked) == 1 else fighter, treasures=0)
    share = yield Decision(fighter, Ask.NUMBER, [*shares, BACK], "price", offer=offer)
    if share is BACK:
        return None
    offer = offer._replace(treasures=share.number)
    if 0 < share.number < most:
        taker_first = yield from picking.confirm(fighter, "pick_first", offer)
        offer = offer._replace(taker_first=taker_first)
    if fighter.gold:
        gold = yield from picking.coins(fighter, fighter.gold, "gold_price", offer)
        offer = offer._replace(gold=gold)
    items = trading.tradable(state, fighter)

    def is_legal(picked: list[Card]) -> bool:
        goods = [card for card in picked if card in items]
        is_new = offer._replace(given=frozenset(picked)) not in state.refused
        return is_new and all(outfit.can_carry(state, other, goods) for other in asked)

    favours = _favours(state, fighter, asked[0]) if len(asked) == 1 else {}
    choice = Picking(state, fighter, "promise", offer=offer)
    extras = yield from choice.freely([*items, *favours], is_legal)
    return None if extras is None else offer._replace(given=frozenset(extras))


def _accepts(state: State, offer: Offer) -> Flow[bool]:
    fighter, other = offer.giver, offer.taker
    extras = tuple(sorted(offer.given, key=lambda card: card.uid))
    seen_by = (fighter, other) if any(card.zone is HAND for card in extras) else None
    state.log.append(Record("ask", fighter, extras, other, offer.treasures or 0, seen_by=seen_by))
    state.log += [Record("gold_offer", fighter, amount=offer.gold)] if offer.gold else []
    is_bound = not allowed(state, "refuse_help", other) and not stakes.could_win_game(state)
    agrees = is_bound or (yield from picking.confirm(other, "help", offer))
    state.lull = None
    if agrees:
        return True
    state.refused.add(offer)
    state.log.append(Record("decline", other))
    yield from events.after(state, Event("refusal", other, fighter))
    return False


def join(state: State, helper: Player, deal: Offer | None) -> Flow[bool]:
    """Make a player the helper: for a price, or else compelled."""
    combat = state.combat
    assert combat is not None
    event = Event("help", combat.fighter, helper)
    if not (yield from events.before(state, event)) or not stakes.has_room(state) or helper.dead:
        return False
    combat.helper, combat.deal = helper, deal
    state.log.append(Record("help", helper, other=combat.fighter))
    index.open_period(state, "combat", helper)
    yield from state.structure.bring_in(state, helper)
    yield from events.after(state, event)
    yield from settle(state, combat)
    return True


def settle(state: State, combat: Combat) -> Flow[bool]:
    """Says whether any card was waiting for this. Only then is it too late for other help."""
    event = Event("help_settled", combat.fighter, also=combat.helper)
    if combat.is_help_settled:
        return False
    combat.is_help_settled = bool(events.listeners(state, "after", event)) or any(
        lasting.ends.event == event.name for lasting in state.lasting
    )
    yield from events.after(state, event)
    return combat.is_help_settled


def dismiss(state: State) -> None:
    combat = state.combat
    if combat and combat.helper:
        state.log.append(Record("withdraw", combat.helper))
        combat.helper, combat.deal = None, None
        cache.note_change(state)


def dismiss_if_barred(state: State) -> None:
    combat = state.combat
    if combat is None or combat.helper is None or combat.decided:
        return
    may_stay = not combat.helper.dead and allowed(state, "give_help", combat.helper)
    if not (may_stay and allowed(state, "get_help", combat.fighter)):
        dismiss(state)


def pay(state: State, combat: Combat, loot: list[Card]) -> Flow[None]:
    """Keep the deal after a win. The treasure was drawn face up, so both see it."""
    deal, fighter, helper = combat.deal, combat.fighter, combat.helper
    if helper is None or helper.dead:
        return
    deal = deal or Offer(fighter, helper)
    owed = min(stats.value(state, "share", helper), len(loot))
    if deal.taker_first:
        share = yield from Picking(state, helper, "share", shown=True).exactly(loot, owed)
    else:
        kept = yield from Picking(state, fighter, "share").exactly(loot, len(loot) - owed)
        share = [card for card in loot if card not in kept]
    if share:
        state.log.append(Record("give", fighter, tuple(share), helper))
        yield from plays.receive(state, helper, share)
    market.hand_over_gold(state, fighter, helper, deal.gold)
    for card in sorted(deal.given, key=lambda card: card.uid):
        if card in fighter.table and outfit.can_carry(state, helper, [card]):
            yield from losses.take(state, [card], None, helper)
        elif card in fighter.hand:
            favours = _favours(state, fighter, helper).values()
            for option in [o for o in favours if o.card and o.card.face is card.face][:1]:
                yield from plays.perform(state, fighter, option)
