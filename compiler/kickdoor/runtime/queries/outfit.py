"""What a player may carry and equip."""

from collections.abc import Callable, Collection, Mapping

from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.names import CURSE, ITEM, ONESHOT, TABLE
from kickdoor.runtime.data.state import Card, Player, State
from kickdoor.runtime.queries import cache, index, stats
from kickdoor.runtime.queries.holdings import holdings
from kickdoor.runtime.queries.modifiers import allowed, applied, counts_as, functions


def _limits_of(state: State, card: Card) -> list[str]:
    return _counted_as(state, card, state.box.limits_of[card.face], state.box.limits)


def _slots_of(state: State, card: Card) -> list[str]:
    return _counted_as(state, card, state.box.slots_of[card.face], state.box.slots)


def _counted_as(state: State, card: Card, words: list[str], among: Mapping[str, int]) -> list[str]:
    """The words that are printed on a card, as other cards and its own lines change them."""
    if state.box.assumed and not state.box.assumed.isdisjoint(among):
        said = {word: counts_as(state, word, card) for word in among}
        words = [word for word, so in said.items() if so or (so is None and word in words)]
    if words and "count_toward" in state.modifiers:
        for modifier, _, _, _ in applied(state, "count_toward", card, True, card):
            if modifier.operator == "cannot":
                words = [word for word in words if word not in modifier.covered]
    return words


def fixtures(state: State, player: Player) -> list[Card]:
    """The cards that are no items to put on, but count as something worn."""
    if state.box.assumed.isdisjoint(state.box.slots):
        return []
    return [x for x in player.table if x.since and not x.equipped and _slots_of(state, x)]


def limits_in(state: State, cards: Collection[Card]) -> list[str]:
    """The limits that any of these cards count toward."""
    words = {word for card in cards for word in _limits_of(state, card)}
    return [word for word in state.box.limits if word in words]


def _limited(state: State, cards: Collection[Card], word: str) -> list[Card]:
    return [
        card
        for card in cards
        if word in _limits_of(state, card) or word in _slots_of(state, card)
        if not allowed(state, "ignore_limits", card)
    ]


def weight(state: State, card: Card, word: str) -> int:
    stat = state.box.weights.get(word)
    return stats.value(state, stat, card) if stat else 1


def load(state: State, cards: Collection[Card], word: str) -> int:
    is_weighed = word in state.box.weights
    return sum([weight(state, card, word) for card in cards]) if is_weighed else len(cards)


def excess(state: State, player: Player, cards: Collection[Card], word: str) -> list[Card]:
    """The cards that count toward one limit, if they are too many for it."""
    bearing = _limited(state, cards, word)
    return bearing if bearing and load(state, bearing, word) > limit(state, player, word) else []


def limit(state: State, player: Player, word: str) -> int:
    return max(stats.value(state, f"{word}_limit", player), 0)


def can_carry(
    state: State, player: Player, added: Collection[Card], removed: Collection[Card] = ()
) -> bool:
    needed: dict[str, int] = {}
    for card in added:
        if not allowed(state, "carry", player, card):
            return False
        if card.owner is not player and not allowed(state, "receive", player, card):
            return False
        # A Cheat! or the like stays behind, so only a card's own text exempts a newcomer.
        for word in () if "ignore_limits" in card.face.own_modifiers else _limits_of(state, card):
            needed[word] = needed.get(word, 0) + weight(state, card, word)
    for word, amount in needed.items():
        counted, room = _loads(state, player).get(word) or ([], limit(state, player, word))
        for card in counted:
            if card in removed or card in added:
                room += weight(state, card, word)
        if amount > room:
            return False
    return True


@cache.per_table
def _loads(state: State, player: Player) -> dict[str, tuple[list[Card], int]]:
    """The cards that count toward each limit, and the room that they leave."""
    found: dict[str, tuple[list[Card], int]] = {}
    for card in player.table:
        for word in _limits_of(state, card):
            if not allowed(state, "ignore_limits", card):
                counted, room = found.get(word) or ([], limit(state, player, word))
                found[word] = [*counted, card], room - weight(state, card, word)
    return found


def may_use(state: State, player: Player, card: Card) -> bool:
    if card.face.only is None:
        return True
    cache.note_code(state, card.face.personal)
    c = Context(state, card, player)
    c.bearer = card.host if card.host and card.host.traits else None
    return card.face.only(c) or allowed(state, "ignore_restrictions", card)


def has_trait(player: Player, card: Card) -> bool:
    """Whether the player has the trait that a card gives, by another card."""
    trait = card.face.trait
    for other in player.table if trait else ():
        if other.face.trait == trait and other is not card:
            return True
    return False


def _crowded(state: State, player: Player, worn: list[Card]) -> list[Card]:
    """The items that share a slot, or the hands, with no room for them all. A newcomer is last."""
    slots: list[str] = []
    held, hands, known = [], 0, _worn(state, player)
    for card in worn:
        filled, taken = known.get(card) or _room_for(state, card)
        slots += filled
        if taken:
            held.append(card)
            hands += taken
    fixed = fixtures(state, player)
    for slot in state.box.slots:
        if slot in slots:
            room = limit(state, player, slot) + _brought(state, worn[-1], f"{slot}_limit")
            room -= len(_limited(state, fixed, slot)) if fixed else 0
            rivals = _limited(state, worn, slot) if slots.count(slot) > room else []
            if rivals and len(rivals) > room:
                return rivals
    if held and hands > (room := stats.value(state, "hand_slots", player)):
        return held if hands > room + _brought(state, worn[-1], "hand_slots") else []
    return []


def _brought(state: State, item: Card, stat: str) -> int:
    """The room that an item is sure to add once it is on."""
    total = 0
    for each in () if item.since else item.face.modifiers:
        is_sure = each.owner == "you" and each.operator == "+" and each.condition is None
        if each.name == stat and is_sure and isinstance(each.amount, int):
            total += max(each.amount, 0)
    return total if total and functions(state, item) else 0


def _room_for(state: State, item: Card) -> tuple[list[str], int]:
    """The slots and the hands that it takes."""
    hands = stats.value(state, "hands", item)
    return _slots_of(state, item), 0 if hands and allowed(state, "ignore_limits", item) else hands


@cache.per_table
def _worn(state: State, player: Player) -> dict[Card, tuple[list[str], int]]:
    return {card: _room_for(state, card) for card in player.table if card.equipped}


def stowed(player: Player) -> list[Card]:
    """The items that are carried but not in use: in the dungeon, those in the backpack."""
    return [card for card in player.table if card.face.role is ITEM and not card.equipped]


def in_the_way(state: State, player: Player, card: Card) -> list[Card] | None:
    """The weakest items that must come off for this one to go on, or None if it cannot."""
    if card.face.role is not ITEM or not may_use(state, player, card):
        return None
    worn, off = [other for other in _worn(state, player) if other is not card], []
    while crowded := _crowded(state, player, [*worn, card]):
        rivals = [other for other in crowded if other is not card]
        if not rivals:
            return None
        off.append(weakest := min(rivals, key=lambda item: stats.value(state, "bonus", item)))
        worn.remove(weakest)
    return off


@cache.per_table
def swaps(state: State, player: Player) -> dict[Card, list[Card]]:
    """The idle items that could go on, each with what must come off for it."""
    found = {}
    for card in holdings(state, player).items:
        if not card.equipped and (off := in_the_way(state, player, card)) is not None:
            found[card] = off
    return found


def can_equip(state: State, player: Player, card: Card) -> bool:
    return (
        card.face.role is ITEM
        and not card.equipped
        and may_use(state, player, card)
        and not _crowded(state, player, [*_worn(state, player), card])
    )


@cache.per_table
def illegal(state: State, player: Player) -> list[Card]:
    """Worn items of which one must come off."""
    worn = list(_worn(state, player))
    barred = [card for card in worn if not may_use(state, player, card)]
    return barred or _crowded(state, player, worn)


@cache.per_table
def is_in_order(state: State, player: Player) -> bool:
    for _, room in _loads(state, player).values():
        if room < 0:
            return False
    return not lapsed(state, player)


def lapsed(state: State, player: Player) -> list[Card]:
    is_picky = "carry" in state.modifiers
    return [
        card
        for card in player.table
        if is_picky or card.host or card.face.role is not ITEM or card.face.needs
        if _has_lapsed(state, player, card)
    ]


def _has_lapsed(state: State, player: Player, card: Card) -> bool:
    face = card.face
    if card.host and card.host not in player.table and not face.is_item:
        return True
    if face.role is not CURSE and not allowed(state, "carry", player, card):
        return True
    if face.role is CURSE and not face.stays and not card.host:
        return not any(lasting.card is card for lasting in state.lasting)
    if face.trait:
        for giver in holdings(state, player).traits:
            if giver.face.trait == face.trait:
                return giver is not card
    if face.needs:
        cache.note_code(state, face.personal)
    return face.needs is not None and not face.needs(Context(state, card, player))


def with_item(state: State, player: Player, item: Card, measure: Callable[[], int]) -> int:
    """What a measure would be if the player had a copy of this item and used it."""
    if not can_carry(state, player, [Card(-1, item.face)], [item]):
        return measure()
    trial = Card(-1, item.face, TABLE, player)
    if item.face.role is ONESHOT:
        counts = may_use(state, player, trial) and allowed(state, "count", player, trial)
        return measure() + counts * stats.value(state, "bonus", trial)
    off = in_the_way(state, player, trial)
    if off is None:
        return measure()
    off += [item] if item.equipped and item not in off else []
    before = (state.modifiers, dict(state.triggers), state.clock, state.ran)
    state.modifiers = {name: dict(filed) for name, filed in state.modifiers.items()}
    known, state.ran = [each.known for each in state.players], set()
    moments, met = [card.since for card in off], set(state.met)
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
        state.met = met
        for card, since in zip(off, moments, strict=True):
            card.equipped, card.since = True, since
        cache.forget_map(state)
        for each, answers in zip(state.players, known, strict=True):
            each.known = answers
