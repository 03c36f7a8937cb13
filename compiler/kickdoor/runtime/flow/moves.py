"""What a player may do when given a chance to act."""

from typing import Final

from kickdoor.runtime.actions import equipment, helping, market, plays, zones
from kickdoor.runtime.data.decisions import EVERYTHING, PASS, Decision, Flow, Option, Wish
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import DISCARDS, HAND, ONESHOT, RULE, TRAIT, Action, Ask
from kickdoor.runtime.data.state import Card, Event, Player, Record, State
from kickdoor.runtime.flow import upkeep
from kickdoor.runtime.queries import cache, outfit, stakes, stats, trading, uses
from kickdoor.runtime.queries.likeness import distinct
from kickdoor.runtime.queries.modifiers import allowed

_CHANGES: Final = frozenset((Action.EQUIP, Action.UNEQUIP))
# These change nothing that others could respond to, or may come to nothing at all.
FREE: Final = _CHANGES | {Action.CARRY, Action.OFFER, Action.ASK, Action.SELL, Action.DROP}
_ASK: Final = Action.ASK
_CARRY: Final = Action.CARRY
_DISCARD: Final = Action.DISCARD
_DROP: Final = Action.DROP
_OFFER: Final = Action.OFFER
_SELL: Final = Action.SELL


def options(state: State, player: Player, wish: Wish = EVERYTHING) -> list[Option]:
    found, shunned = uses.options(state, player, wish=wish), wish.shunned
    if player.dead:
        return found
    is_fighting = state.is_fighting(player)
    if is_fighting and _ASK not in shunned:
        found += stakes.help_options(state, player)
    if _DISCARD not in shunned:
        found += _discards(state, player)
    if is_fighting:
        return found
    if (player is state.active or player.fresh) and _CARRY not in shunned:
        found += laying_out(state, player)
    if not shunned >= _CHANGES:
        found += changes(state, player)
    if _DROP not in shunned and state.structure.may_drop(state, player):
        found.append(Option(_DROP))
    if player is state.active and _SELL not in shunned and trading.can_sell(state, player):
        found.append(Option(_SELL))
    if _OFFER not in shunned:
        found += [Option(_OFFER, None, other) for other in trading.partners(state, player)]
    return found


def has_any(state: State, player: Player) -> bool:
    return _surely_has_any(state, player) or bool(options(state, player))


def _surely_has_any(state: State, player: Player) -> bool:
    """Nearly everyone has something to give up or to trade, and that is quick to see."""
    if player.dead:
        return False
    if _discards(state, player):
        return True
    return not state.is_fighting(player) and bool(trading.partners(state, player))


def chance(state: State, player: Player, kind: Ask) -> Decision | None:
    """To make a move or to pass, unless there is no move."""
    if _surely_has_any(state, player):
        return Decision(
            player, kind, [PASS], lister=lambda wish: [PASS, *options(state, player, wish)]
        )
    found = [] if player.absent else options(state, player)
    return Decision(player, kind, [PASS, *found]) if found else None


@cache.per_table
def _discards(state: State, player: Player) -> list[Option]:
    return [
        Option(_DISCARD, card)
        for card in player.table
        if card.face.role is TRAIT or allowed(state, "be_given_up", card)
        if stats.can_move(state, card)
    ]


def changes(state: State, player: Player) -> list[Option]:
    if not allowed(state, "equip", player):
        return []
    if state.structure.is_laden(state, player):
        return [each for each in _changes(state, player) if each.action is Action.EQUIP]
    return _changes(state, player)


@cache.per_table
def _changes(state: State, player: Player) -> list[Option]:
    # A backpack may have no room for an item to come off first, so there one is swapped in.
    swaps, is_direct = outfit.swaps(state, player), state.structure.has_backpack
    return [
        Option(Action.UNEQUIP if card.equipped else Action.EQUIP, card)
        for card in player.table
        if card.equipped or (card in swaps and (is_direct or not swaps[card]))
    ]


def laying_out(state: State, player: Player) -> list[Option]:
    if state.combat and (state.structure.combat_holds_up_all or state.is_fighting(player)):
        return []
    laid = [
        card
        for card in (player.hand if player is state.active else player.fresh)
        if card.face.role is ONESHOT and card.face.is_item
        if uses.may_play(state, player, card) and outfit.can_carry(state, player, [card])
    ]
    return [Option(Action.CARRY, card) for card in distinct(state, laid)] if laid else []


def make(state: State, player: Player, option: Option) -> Flow[bool]:
    """Carry out a move, and say whether the others must get a new chance to act."""
    action, card, other = option.action, option.card, option.target
    state.steps = 0
    state.recent.clear()
    player.moves += 1
    player.free_moves += action in FREE
    stirred = action not in FREE
    if option.use:
        yield from plays.perform(state, player, option)
    elif action is Action.SELL:
        stirred = yield from market.sell(state, player)
    elif action is Action.DROP:
        yield from state.structure.drop(state, player)
    elif action is Action.EQUIP and card:
        equipment.equip(state, player, card)
    elif action is Action.WITHDRAW:
        helping.dismiss(state)
    elif action is Action.ASK:
        asked = [other] if isinstance(other, Player) else stakes.within_call(state)
        stirred = yield from helping.ask(state, player, asked)
    elif isinstance(other, Player):
        yield from market.trade(state, player, other)
    elif card:
        state.log.append(Record(action, player, (card,)))
        if action is Action.UNEQUIP:
            zones.set_equipped(state, card, False)
        elif action is Action.CARRY:
            equipment.carry(state, player, card)
        else:
            zones.move(state, card, DISCARDS)
            yield from _replace(state, player, card)
    yield from upkeep.tidy(state)
    return stirred


def _replace(state: State, player: Player, old: Card) -> Flow[None]:
    """Who gives up a race may at once play another, before what needs a race is lost."""
    if not outfit.lapsed(state, player):
        return
    legal = uses.options(
        state, player, only=lambda card, _: card.zone is HAND and card.face.kind == old.face.kind
    )
    if legal:
        event = Event("loss", player, old)
        option = yield Decision(player, Ask.ANSWER, [PASS, *legal], "after", event=event)
        if option is not PASS:
            yield from plays.perform(state, player, option)


def interject(state: State, event: Event) -> Flow[None]:
    """Before an event, a round for what can be done at any time. Each use comes once."""
    used: set[tuple[Card | None, Use | None]] = set()

    def is_open(card: Card, use: Use) -> bool:
        return use.is_for_any_time and card.face.role is not RULE and (card, use) not in used

    def chance_of(player: Player) -> Decision | None:
        def lister(wish: Wish) -> list[Option]:
            return [PASS, *uses.options(state, player, only=is_open, wish=wish), *discards]

        discards = _discards(state, player) if player is event.player else []
        if discards or (not player.absent and uses.options(state, player, only=is_open, most=1)):
            return Decision(player, Ask.ANSWER, [PASS], "before", event=event, lister=lister)
        return None

    waiting = state.playing_from(event.player)
    while waiting and not event.player.dead:
        decision = chance_of(player := waiting.pop(0))
        if decision and (option := (yield decision)) is not PASS:
            used.add((option.card, option.use))
            yield from make(state, player, option)
            waiting = state.playing_from(player)
