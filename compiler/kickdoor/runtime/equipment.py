"""What a player may carry and equip."""

from collections.abc import Callable, Collection

from kickdoor.runtime import index, stats, zones
from kickdoor.runtime.context import Context
from kickdoor.runtime.decisions import Flow, Picking
from kickdoor.runtime.kit import kit, remembered, unsettled
from kickdoor.runtime.state import Card, Player, Record, State


def limits_in(state: State, cards: Collection[Card]) -> list[str]:
    """The limits that any of these cards count toward."""
    words = {word for card in cards for word in state.box.limits_of[card.face]}
    return [word for word in state.box.limits if word in words]


def strained(state: State, player: Player) -> list[str]:
    """The limits that a player's table may be over."""
    return limits_in(state, player.table) if state.pinches else kit(state, player).strained


def _limited(state: State, cards: Collection[Card], word: str) -> list[Card]:
    found = []
    for card in cards:
        if word in card.face.limited_as and not stats.allowed(state, "ignore_limits", card):
            found.append(card)
    return found


def _weight(state: State, card: Card, word: str) -> int:
    stat = state.box.weights.get(word)
    return stats.value(state, stat, card) if stat else 1


def _load(state: State, cards: Collection[Card], word: str) -> int:
    is_weighed = word in state.box.weights
    return sum([_weight(state, card, word) for card in cards]) if is_weighed else len(cards)


def excess(state: State, player: Player, cards: Collection[Card], word: str) -> list[Card]:
    """The cards that count toward one limit, if they are too many for it."""
    bearing = _limited(state, cards, word)
    return bearing if bearing and _load(state, bearing, word) > limit(state, player, word) else []


def surplus(picking: Picking, word: str, keeping: Card | None = None) -> Flow[list[Card]]:
    """Have a player pick the cards that must go for a limit to hold."""
    state, player = picking.state, picking.player
    bearing = excess(state, player, player.table, word)
    over = _load(state, bearing, word) - limit(state, player, word)
    old = [card for card in bearing if card is not keeping]
    if keeping:  # a player who chooses to replace a card cannot pick one that cannot be lost
        old = [card for card in old if stats.allowed(state, "be_lost", card)] or old
    weights = {card: _weight(state, card, word) for card in old}
    if word in state.box.weights:
        return picking.totalling(weights, over)
    return picking.exactly(list(weights), over)


def limit(state: State, player: Player, word: str) -> int:
    return max(stats.value(state, f"{word}_limit", player), 0)


def can_carry(
    state: State, player: Player, added: Collection[Card], removed: Collection[Card] = ()
) -> bool:
    for card in added if "carry" in state.modifiers or "receive" in state.modifiers else ():
        if not stats.allowed(state, "carry", player, card):
            return False
        if card.owner is not player and not stats.allowed(state, "receive", player, card):
            return False
    box = state.box
    for card in added:
        for word in box.limits_of[card.face]:
            held = 0 if removed is player.table else kit(state, player).tally.get(word, 0)
            is_in_doubt = state.pinches or held + len(added) > box.limits[word]
            if (is_in_doubt or word in box.weights) and _overloads(
                state, player, added, removed, word
            ):
                return False
    return True


def _overloads(
    state: State, player: Player, added: Collection[Card], removed: Collection[Card], word: str
) -> bool:
    load = []
    for card in added:
        # A Cheat! or the like stays behind, so only a card's own text exempts a newcomer.
        if word in card.face.limited_as and "ignore_limits" not in card.face.own_modifiers:
            load.append(card)
    for card in _limited(state, player.table, word) if load else ():
        if card not in removed and card not in added:
            load.append(card)
    return _load(state, load, word) > limit(state, player, word)


def may_use(state: State, player: Player, card: Card) -> bool:
    if card.face.only is None:
        return True
    c = Context(state, card, player)
    c.bearer = card.host if card.host and card.host.traits else None
    return card.face.only(c) or stats.allowed(state, "ignore_restrictions", card)


def has_trait(player: Player, card: Card) -> bool:
    """Whether the player has the trait that a card gives, by another card."""
    trait = card.face.trait
    for other in player.table if trait else ():
        if other.face.trait == trait and other is not card:
            return True
    return False


def _crowded(state: State, player: Player, worn: list[Card]) -> list[Card]:
    """The items that share a slot, or the hands, with no room for them all."""
    slots = [card.face.slot for card in worn]
    for slot, room in state.box.slots.items():
        is_in_doubt = state.pinches or slots.count(slot) > room
        if is_in_doubt and (too_many := excess(state, player, worn, slot)):
            return too_many
    is_bent = "hands" in state.modifiers
    held = {
        card: hands
        for card in worn
        if (hands := stats.value(state, "hands", card) if is_bent else card.face.hands)
        and not stats.allowed(state, "ignore_limits", card)
    }
    is_full = held and sum(held.values()) > stats.value(state, "hand_slots", player)
    return list(held) if is_full else []


def _has_room(state: State, player: Player, added: Card | None = None) -> bool:
    """Whether all that is worn surely fits, with one more item if that is given."""
    box, own = state.box, kit(state, player)
    if state.pinches or not own.fits or added is None:
        return own.fits and not state.pinches
    face = added.face
    has_slot = face.slot is None or own.slots.get(face.slot, 0) < box.slots[face.slot]
    has_hands = own.hands + face.hands <= box.numbers["hand_slots"]
    return has_slot and has_hands and "hands" not in face.own_modifiers


def _worn(player: Player) -> list[Card]:
    return [card for card in player.table if card.equipped]


def stowed(player: Player) -> list[Card]:
    """The items that are carried but not in use: in the dungeon, those in the backpack."""
    return [card for card in player.table if card.face.role == "item" and not card.equipped]


def in_the_way(state: State, player: Player, card: Card) -> list[Card] | None:
    """The weakest items that must come off for this one to go on, or None if it cannot."""
    if card.face.role != "item" or not may_use(state, player, card):
        return None
    if not card.equipped and _has_room(state, player, card):
        return []
    worn, off = [other for other in _worn(player) if other is not card], []
    while crowded := _crowded(state, player, [*worn, card]):
        rivals = [other for other in crowded if other is not card]
        if not rivals:
            return None
        off.append(weakest := min(rivals, key=lambda item: stats.value(state, "bonus", item)))
        worn.remove(weakest)
    return off


@remembered
def swaps(state: State, player: Player) -> dict[Card, list[Card]]:
    """The idle items that could go on, each with what must come off for it."""
    found = {}
    for card in kit(state, player).items:
        if not card.equipped and (off := in_the_way(state, player, card)) is not None:
            found[card] = off
    return found


def can_equip(state: State, player: Player, card: Card) -> bool:
    return (
        card.face.role == "item"
        and not card.equipped
        and may_use(state, player, card)
        and (_has_room(state, player, card) or not _crowded(state, player, [*_worn(player), card]))
    )


def equip(state: State, player: Player, card: Card) -> None:
    """Put an item to use if that can be done, and take off what is in its way."""
    off = in_the_way(state, player, card)
    for item in [] if off is None else [*off, card]:
        zones.set_equipped(state, item, item is card)
        state.log.append(Record("equip" if item is card else "unequip", player, (item,)))


def carry(state: State, player: Player, card: Card) -> None:
    """Put a card on a player's table, equipped if it can be and they are not in combat."""
    is_plain = card.face.role == "item" and not card.face.only and card.zone != "table"
    fits = is_plain and _has_room(state, player, card)  # asked now, while the kit is known
    zones.move(state, card, "table", player)
    if not state.is_fighting(player) and (fits or can_equip(state, player, card)):
        zones.set_equipped(state, card, True)


def straighten(state: State) -> None:
    """Unequip whatever has become illegal."""
    while state.disturbed:
        state.disturbed = False
        for player in unsettled(state):
            if illegal := _illegal(state, player):
                weakest = min(reversed(illegal), key=lambda item: stats.value(state, "bonus", item))
                zones.set_equipped(state, weakest, False)
                state.log.append(Record("unequip", player, (weakest,)))


def _illegal(state: State, player: Player) -> list[Card]:
    own = kit(state, player)
    barred = own.restricted and [c for c in own.restricted if not may_use(state, player, c)]
    return barred if barred or _has_room(state, player) else _crowded(state, player, own.worn)


def is_legal(state: State, player: Player) -> bool:
    worn = _worn(player)
    return all(may_use(state, player, card) for card in worn) and not _crowded(state, player, worn)


def with_item(state: State, player: Player, item: Card, measure: Callable[[], int]) -> int:
    """What a measure would be if the player had a copy of this item and used it."""
    if not can_carry(state, player, [Card(-1, item.face)], [item]):
        return measure()
    trial = Card(-1, item.face, "table", player)
    if item.face.role == "oneshot":
        counts = may_use(state, player, trial) and stats.allowed(state, "count", player, trial)
        return measure() + counts * stats.value(state, "bonus", trial)
    off = in_the_way(state, player, trial)
    if off is None:
        return measure()
    off += [item] if item.equipped and item not in off else []
    before = (dict(state.modifiers), dict(state.triggers), state.clock, state.ran)
    derived, state.ran = (state.pinches, state.meddlers, player.kit), set()
    moments = [card.since for card in off]
    try:
        for card in off:
            index.leave(state, card)
            card.equipped = False
        player.table.append(trial)
        trial.equipped = True
        index.enter(state, trial)
        return measure()
    finally:
        player.table.remove(trial)
        state.modifiers, state.triggers, state.clock, state.ran = before
        for card, since in zip(off, moments, strict=True):
            card.equipped, card.since = True, since
        state.pinches, state.meddlers, player.kit = derived
