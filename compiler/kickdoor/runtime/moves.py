"""What a player may do when given a chance to act."""

from kickdoor.runtime import basics, equipment, helping, market, stats, upkeep, uses, zones
from kickdoor.runtime.decisions import PASS, Decision, Flow, Option, distinct
from kickdoor.runtime.definitions import Use
from kickdoor.runtime.dungeon import floor
from kickdoor.runtime.kit import remembered
from kickdoor.runtime.state import Card, Event, Player, Record, State

# These change nothing that others could respond to, or may come to nothing at all.
FREE = frozenset(("equip", "unequip", "carry", "offer", "ask", "sell", "drop"))


def options(state: State, player: Player) -> list[Option]:
    found = uses.options(state, player)
    if player.dead:
        return found
    discards, changes = _table_moves(state, player)
    if state.combat and state.is_fighting(player):
        return found + helping.options(state, player) + discards
    found += discards
    is_held_up = state.map and state.combat  # in the dungeon, anyone's combat is in the way
    if (player is state.active or player.fresh) and not is_held_up:
        found += _laying_out(state, player)
    if "equip" not in state.modifiers or stats.allowed(state, "equip", player):
        is_full = state.map and floor.overflow(state, player) >= 0
        found += [each for each in changes if each.action == "equip"] if is_full else changes
    if state.map and not state.combat and (player.gold or market.tradable(state, player)):
        found.append(Option("drop"))
    if player is state.active and market.can_sell(state, player):
        found.append(Option("sell"))
    found += market.offers(state, player)
    return found


@remembered
def _table_moves(state: State, player: Player) -> tuple[list[Option], list[Option]]:
    """What can be given up, and what put on or taken off."""
    discards, changes, swaps = [], [], equipment.swaps(state, player)
    is_yielding = "be_given_up" in state.modifiers
    for card in player.table:
        may_go = card.face.role == "trait" or (
            is_yielding and stats.allowed(state, "be_given_up", card)
        )
        if may_go and basics.can_move(state, card):
            discards.append(Option("discard", card))
        # A backpack may have no room for an item to come off first, so there one is swapped in.
        if card.equipped or (card in swaps and (state.map or not swaps[card])):
            changes.append(Option("unequip" if card.equipped else "equip", card))
    return discards, changes


def _laying_out(state: State, player: Player) -> list[Option]:
    laid = []
    for card in player.hand if player is state.active else player.fresh:
        is_portable = card.face.role == "oneshot" and card.face.is_item
        is_legal = is_portable and uses.may_play(state, player, card)
        if is_legal and equipment.can_carry(state, player, [card]):
            laid.append(card)
    return [Option("carry", card) for card in distinct(state, laid)] if laid else []


def make(state: State, player: Player, option: Option) -> Flow[bool]:
    """Carry out a move, and say whether the others must get a new chance to act."""
    action, card, other = option.action, option.card, option.target
    state.steps = 0
    state.recent.clear()
    player.moves += 1
    player.free_moves += action in FREE
    stirred = action not in FREE
    if action in ("play", "use", "hack"):
        yield from uses.perform(state, player, option)
    elif action == "sell":
        stirred = yield from market.sell(state, player)
    elif action == "drop":
        yield from floor.leave_behind(state, player)
    elif action == "equip" and card:
        equipment.equip(state, player, card)
    elif action == "withdraw":
        helping.dismiss(state)
    elif action == "ask":
        asked = [other] if isinstance(other, Player) else helping.within_call(state)
        stirred = yield from helping.ask(state, player, asked)
    elif isinstance(other, Player):
        yield from market.trade(state, player, other)
    elif card:
        state.log.append(Record(action, player, (card,)))
        if action == "unequip":
            zones.set_equipped(state, card, False)
        elif action == "carry":
            equipment.carry(state, player, card)
        else:
            zones.move(state, card, "discards")
            yield from _replace(state, player, card)
    yield from upkeep.tidy(state)
    return stirred


def _replace(state: State, player: Player, old: Card) -> Flow[None]:
    """Who gives up a race may at once play another, before what needs a race is lost."""
    if not upkeep.lapsed(state, player):
        return
    plays = uses.options(
        state, player, only=lambda card, _: card.zone == "hand" and card.face.kind == old.face.kind
    )
    if plays:
        event = Event("loss", player, old)
        option = yield Decision(player, "answer", [PASS, *plays], "after", event=event)
        if option is not PASS:
            yield from uses.perform(state, player, option)


def interject(state: State, event: Event) -> Flow[None]:
    """Before an event, a round for what can be done at any time. Each use comes once."""
    used: set[tuple[Card | None, Use | None]] = set()

    def is_open(card: Card, use: Use) -> bool:
        return use.is_for_any_time and card.face.role != "rule" and (card, use) not in used

    waiting = state.playing_from(event.player)
    while waiting and not event.player.dead:
        player = waiting.pop(0)
        legal = [] if player.absent else uses.options(state, player, only=is_open)
        if player is event.player:
            legal += _table_moves(state, player)[0]
        if legal:
            option = yield Decision(player, "answer", [PASS, *legal], "before", event=event)
            if option is not PASS:
                used.add((option.card, option.use))
                yield from make(state, player, option)
                waiting = state.playing_from(player)
