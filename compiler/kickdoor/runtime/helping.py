"""Help: asking for it, giving it, and paying its price."""

from kickdoor.runtime import basics, decisions, equipment, events, index, market, stats, uses
from kickdoor.runtime.decisions import BACK, DONE, Decision, Flow, Option, Picking
from kickdoor.runtime.definitions import Use
from kickdoor.runtime.dungeon import fights, grid
from kickdoor.runtime.state import Card, Combat, Event, Offer, Player, Record, State


def has_room(state: State) -> bool:
    combat = state.combat
    return (
        combat is not None
        and combat.helper is None
        and not combat.decided
        and stats.allowed(state, "get_help", combat.fighter)
    )


def can_come(state: State, player: Player) -> bool:
    combat = state.combat
    if combat is None or player is combat.fighter or not stats.allowed(state, "give_help", player):
        return False
    is_near = grid.are_near(state, combat.fighter, player)
    return is_near or stats.allowed(state, "help_from_afar", player)


def at_stake(state: State, name: str) -> int:
    """The levels or the treasures that winning the combat would give the fighter."""
    combat = state.combat
    if combat is None:
        return 0
    total = 0
    beaten = combat.killed + combat.defeated
    if name != "treasures":
        beaten = [each for each in combat.killed if combat.killers[each] is combat.fighter]
    for monster in combat.monsters + beaten:
        total += stats.value(state, name, monster)
    return total


def could_win_game(state: State) -> bool:
    if state.combat is None:
        return False
    fighter = state.combat.fighter
    reached = fighter.level + at_stake(state, "kill_levels")
    is_enough = reached >= stats.value(state, "winning_level", fighter)
    if is_enough and stats.allowed(state, "win_by_level", fighter):
        return True
    return "decide_game" in state.modifiers and any(
        stats.allowed(state, "decide_game", monster) for monster in state.combat.monsters
    )


def options(state: State, player: Player) -> list[Option]:
    combat = state.combat
    if combat and player is combat.fighter and has_room(state):
        return _requests(state)
    if combat and player is combat.helper and combat.compelled and could_win_game(state):
        return [Option("withdraw")]
    return []


def within_call(state: State) -> list[Player]:
    assert state.combat is not None
    return [other for other in state.living_from(state.combat.fighter) if can_come(state, other)]


def _requests(state: State) -> list[Option]:
    """At a table, help is for a fighter who cannot win alone.

    In the dungeon nobody knows that before the dice fall, and there all can be asked at once.
    """
    if state.map is None and stats.margin(state) > 0:
        return []
    others = within_call(state)
    requests = [Option("ask", None, other) for other in others]
    if state.map and len(others) > 1:
        requests.append(Option("ask", number=len(others)))
    return requests


def _favours(state: State, fighter: Player, helper: Player) -> dict[Card, Option]:
    """Cards in the fighter's hand that could be played on the helper."""
    if not stats.allowed(state, "promise_plays", fighter):
        return {}
    return {
        option.card: option
        for option in uses.options(state, fighter, only=_may_be_a_favour)
        if option.target is helper and option.card
    }


def _may_be_a_favour(card: Card, use: Use) -> bool:
    return card.zone == "hand" and card.face.role != "curse" and use.targets is not None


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
        picking = Picking(state, fighter, "helper")
        chosen = yield from picking.until(
            willing, lambda picked: 1 - len(picked), exits=lambda _: [DONE]
        )
    if chosen:
        return (yield from join(state, chosen[0], terms._replace(taker=chosen[0])))
    state.refused.add(terms)
    return False


def _terms(state: State, fighter: Player, asked: list[Player]) -> Flow[Offer | None]:
    """The fighter's offer, unless it is taken back. One to several has no taker but its giver."""
    most = min(at_stake(state, "treasures"), len(state.cards))
    shares = [Option("number", number=share) for share in range(most + 1)]
    offer = Offer(fighter, asked[0] if len(asked) == 1 else fighter, treasures=0)
    share = yield Decision(fighter, "number", [*shares, BACK], "price", offer=offer)
    if share is BACK:
        return None
    offer = offer._replace(treasures=share.number)
    if 0 < share.number < most:
        order = Decision(fighter, "confirm", [], "pick_first", offer=offer)
        offer = offer._replace(taker_first=(yield from decisions.confirm(order)))
    if fighter.gold:
        gold = yield from decisions.coins(fighter, fighter.gold, "gold_price", offer)
        offer = offer._replace(gold=gold)
    items = market.tradable(state, fighter)

    def is_legal(picked: list[Card]) -> bool:
        goods = [card for card in picked if card in items]
        is_new = offer._replace(given=frozenset(picked)) not in state.refused
        return is_new and all(equipment.can_carry(state, other, goods) for other in asked)

    favours = _favours(state, fighter, asked[0]) if len(asked) == 1 else {}
    picking = Picking(state, fighter, "promise", offer=offer)
    extras = yield from picking.freely([*items, *favours], is_legal)
    return None if extras is None else offer._replace(given=frozenset(extras))


def _accepts(state: State, offer: Offer) -> Flow[bool]:
    fighter, other = offer.giver, offer.taker
    extras = tuple(sorted(offer.given, key=lambda card: card.uid))
    seen_by = (fighter, other) if any(card.zone == "hand" for card in extras) else None
    state.log.append(Record("ask", fighter, extras, other, offer.treasures or 0, seen_by=seen_by))
    state.log += [Record("gold_offer", fighter, amount=offer.gold)] if offer.gold else []
    if (yield from decisions.confirm(Decision(other, "confirm", [], "help", offer=offer))):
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
    if not (yield from events.before(state, event)) or not has_room(state) or helper.dead:
        return False
    combat.helper, combat.deal, combat.compelled = helper, deal, deal is None
    state.log.append(Record("help", helper, other=combat.fighter))
    index.open_period(state, "combat", helper)
    if combat.at:
        yield from fights.enter(state, helper, combat.at)
    yield from events.after(state, event)
    return True


def dismiss(state: State) -> None:
    combat = state.combat
    if combat and combat.helper:
        state.log.append(Record("withdraw", combat.helper))
        combat.helper, combat.deal, combat.compelled = None, None, False
        state.disturb()


def dismiss_if_barred(state: State) -> None:
    combat = state.combat
    if combat is None or combat.helper is None or combat.decided:
        return
    may_stay = not combat.helper.dead and stats.allowed(state, "give_help", combat.helper)
    if not (may_stay and stats.allowed(state, "get_help", combat.fighter)):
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
        yield from uses.receive(state, helper, share)
    market.hand_over_gold(state, fighter, helper, deal.gold)
    for card in sorted(deal.given, key=lambda card: card.uid):
        if card in fighter.table and equipment.can_carry(state, helper, [card]):
            yield from basics.part_with(state, [card], None, helper)
        elif card in fighter.hand:
            favours = _favours(state, fighter, helper).values()
            for option in [o for o in favours if o.card and o.card.face is card.face][:1]:
                yield from uses.perform(state, fighter, option)
