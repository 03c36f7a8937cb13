"""What a player may carry and equip.

A limit, a slot and the hands are alike: each is a space with so much room, of which cards take
some. A card takes room in a limit while it is on the table, and in the others while it is worn.
"""

from collections.abc import Callable, Collection

from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.definitions import HANDS
from kickdoor.runtime.data.names import CURSE, ITEM, ONESHOT, TABLE
from kickdoor.runtime.data.state import Card, Player, State
from kickdoor.runtime.queries import cache, holdings, index, stats
from kickdoor.runtime.queries.modifiers import allowed, applied, counts_as, functions


class Space:
    def __init__(self, state: State, player: Player, word: str) -> None:
        self.taken: dict[Card, int] = {}
        self.free = stats.value(state, state.box.spaces[word], player)
        if self.free < 0 and word != HANDS:
            self.free = 0
        for card in fixtures(state, player) if state.box.has_guises else ():
            if word in state.box.slots and word in counts_toward(state, card):
                self.free -= not allowed(state, "ignore_limits", card)

    def __repr__(self) -> str:
        return f"<{self.taken} and {self.free} free>"


def counts_toward(state: State, card: Card) -> list[str]:
    """Its printed slots and limits, as other cards and its own lines change them."""
    words = state.box.spaces_of[card.face]
    is_printed = not state.box.has_guises and not (words and "count_toward" in state.modifiers)
    return words if is_printed else _recounted(state, card, words)


def _recounted(state: State, card: Card, words: list[str]) -> list[str]:
    if state.box.has_guises:
        said = {word: counts_as(state, word, card) for word in state.box.spaces if word != HANDS}
        words = [word for word, so in said.items() if so or (so is None and word in words)]
    for modifier, _, _, _ in applied(state, "count_toward", card, True, card) if words else ():
        if modifier.operator == "cannot":
            words = [word for word in words if word not in modifier.covered]
    return words


def fixtures(state: State, player: Player) -> list[Card]:
    """The cards that are no items to put on, but count as something worn."""
    if state.box.assumed.isdisjoint(state.box.slots):
        return []
    idle = [card for card in player.table if card.since and not card.equipped]
    return [card for card in idle if state.box.slots.keys() & counts_toward(state, card)]


def _weight(state: State, card: Card, word: str) -> int:
    return stats.value(state, state.box.weights[word], card) if word in state.box.weights else 1


def _sizes(state: State, card: Card, is_worn: bool) -> dict[str, int]:
    """The room that a card takes in each space."""
    sizes: dict[str, int] = {}
    for word in counts_toward(state, card):
        if word in state.box.limits:
            sizes[word] = _weight(state, card, word)
        elif is_worn:
            sizes[word] = 1
    if is_worn and (hands := stats.value(state, "hands", card)):
        sizes[HANDS] = hands
    return {} if sizes and allowed(state, "ignore_limits", card) else sizes


@cache.per_table
def spaces(state: State, player: Player) -> dict[str, Space]:
    """Those in which a player has anything."""
    found: dict[str, Space] = {}
    for card in player.table:
        for word, size in _sizes(state, card, card.equipped).items():
            space = found[word] = found.get(word) or Space(state, player, word)
            space.taken[card] = size
            space.free -= size
    return found


def overfull(state: State, player: Player, word: str) -> Space | None:
    space = spaces(state, player).get(word)
    return space if space and space.free < 0 else None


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
        for word in counts_toward(state, card):
            if word in state.box.limits and "ignore_limits" not in card.face.own_modifiers:
                needed[word] = needed.get(word, 0) + _weight(state, card, word)
    for word, amount in needed.items():
        space = spaces(state, player).get(word) or Space(state, player, word)
        for card, size in space.taken.items():
            if card in removed or card in added:
                amount -= size
        if amount > space.free:
            return False
    return True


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


def _brought(state: State, item: Card, stat: str) -> int:
    """The room that an item is sure to add once it is on."""
    total = 0
    for each in () if item.since else item.face.modifiers:
        is_sure = each.owner == "you" and each.operator == "+" and each.condition is None
        if each.name == stat and is_sure and isinstance(each.amount, int):
            total += max(each.amount, 0)
    return total if total and functions(state, item) else 0


def stowed(player: Player) -> list[Card]:
    """The items that are carried but not in use: in the dungeon, those in the backpack."""
    return [card for card in player.table if card.face.role is ITEM and not card.equipped]


def in_the_way(state: State, player: Player, card: Card) -> list[Card] | None:
    """The weakest items that must come off for this one to go on, or None if it cannot."""
    if card.face.role is not ITEM or not may_use(state, player, card):
        return None
    filled, sizes = spaces(state, player), _sizes(state, card, True)
    off: list[Card] = []
    for word in state.box.worn_in:
        space = filled.get(word)
        if word not in sizes and (space is None or space.free >= 0):
            continue
        space = space or Space(state, player, word)
        rivals, short = dict(space.taken), sizes.get(word, 0) - space.free
        short -= _brought(state, card, state.box.spaces[word]) if short > 0 else 0
        for gone in (card, *off):
            short -= rivals.pop(gone, 0)
        while short > 0 and rivals:
            off.append(last := weakest(state, list(rivals)))
            short -= rivals.pop(last)
        if short > 0 and word in sizes:
            return None
    return off


def weakest(state: State, items: list[Card]) -> Card:
    if len(items) == 1:
        return items[0]
    return min(items, key=lambda item: stats.value(state, "bonus", item))


@cache.per_table
def swaps(state: State, player: Player) -> dict[Card, list[Card]]:
    """The idle items that could go on, each with what must come off for it."""
    found = {}
    for card in stowed(player):
        if (off := in_the_way(state, player, card)) is not None:
            found[card] = off
    return found


def can_equip(state: State, player: Player, card: Card) -> bool:
    return not card.equipped and in_the_way(state, player, card) == []


@cache.per_table
def illegal(state: State, player: Player) -> list[Card]:
    """Worn items of which one must come off."""
    if barred := [x for x in player.table if x.equipped and not may_use(state, player, x)]:
        return barred
    filled = spaces(state, player)
    for word in state.box.worn_in:
        if word in filled and filled[word].free < 0:
            return list(filled[word].taken)
    return []


@cache.per_table
def is_in_order(state: State, player: Player) -> bool:
    for word, space in spaces(state, player).items():
        if space.free < 0 and word in state.box.limits:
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
        for giver in holdings.traits(state, player):
            if giver.face.trait == face.trait:
                return giver is not card
    if face.needs:
        cache.note_code(state, face.personal)
    return face.needs is not None and not face.needs(Context(state, card, player))


def with_item(state: State, player: Player, item: Card, measure: Callable[[], int]) -> int | None:
    """What a measure would be if the player had a copy of this item and used it, if they could."""
    with index.imagined(state, item.face) as copy:
        if not can_carry(state, player, [copy], [item]):
            return None
        copy.zone, copy.owner = TABLE, player
        if item.face.role is ONESHOT:
            counts = may_use(state, player, copy) and allowed(state, "count", player, copy)
            return measure() + stats.value(state, "bonus", copy) if counts else None
        off = in_the_way(state, player, copy)
        if off is None:
            return None
        off += [item] if item.equipped and item not in off else []
        return _with_swap(state, player, copy, off, measure)


def _with_swap(
    state: State, player: Player, trial: Card, off: list[Card], measure: Callable[[], int]
) -> int:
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
