"""How generated code finds, tests and counts things."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from kickdoor.runtime.data.context import (
    Adjective,
    Context,
    Things,
    Word,
    cards_in,
    listed,
    members,
)
from kickdoor.runtime.data.names import COMBAT, MAP, MONSTER, ROOM, SPACE
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Card, Player, Side, State, Thing
from kickdoor.runtime.queries import holdings, places, stats
from kickdoor.runtime.queries.likeness import Picked
from kickdoor.runtime.queries.modifiers import allowed, counts_as, functions

# Cards from which so many must be paid.
Demand: TypeAlias = tuple[Sequence[Thing], int]


def killed(c: Context, thing: Thing) -> bool:
    return c.state.combat is not None and thing in c.state.combat.killed


def has_word(c: Context, thing: Thing, word: Word) -> bool:
    if not isinstance(word, str):
        return word(c, thing)
    if type(thing) is Card and word not in thing.face.may_bear:
        return False
    if word in c.state.box.assumed and (said := _is_said(c, thing, word)) is not None:
        return said
    if isinstance(thing, Card):
        if word in thing.face.words or word in thing.traits:
            return True
        return thing.face.role is MONSTER and _has_from_enhancer(c.state, thing, word)
    if isinstance(thing, Side):
        return False
    state = c.state
    if word in state.box.sexes:
        return word in c.bearer.traits if c.bearer else thing.sex == word
    if word in state.box.lacking:
        return not _has_kind(state, thing, state.box.lacking[word])
    if word in state.box.colours:
        return word == thing.colour
    for card in holdings.traits(state, thing):
        gives = card.face.trait == word or (card.equipped and word in card.traits)
        if gives and functions(state, card):
            return True
    return False


def _is_said(c: Context, thing: Thing, word: str) -> bool | None:
    """To count as one sex is to stop being one's own. A follower who bears an item keeps theirs."""
    said, sexes = counts_as(c.state, word, thing), c.state.box.sexes
    if word not in sexes:
        return said
    if c.bearer and isinstance(thing, Player):
        return None
    return False if said is None and any(counts_as(c.state, x, thing) for x in sexes) else said


def _has_from_enhancer(state: State, monster: Card, tag: str) -> bool:
    pile = places.pile_of(state, monster) if monster.zone in (COMBAT, MAP) else []
    return any(o.host and tag in o.face.tags and places.is_about(o, monster) for o in pile)


def _has_kind(state: State, player: Player, kind: str) -> bool:
    said = {word: counts_as(state, word, player) for word in state.box.assumed_of.get(kind, ())}
    for card in player.table:
        face = card.face
        if face.kind == kind and said.get(face.trait or "") is not False and functions(state, card):
            return True
    return True in said.values()


def _has_all(c: Context, thing: Thing, words: Iterable[Word]) -> bool:
    for word in words:  # noqa: SIM110, since a generator would take longer than the test
        if not has_word(c, thing, word):
            return False
    return True


def _fitting(c: Context, things: Iterable[Picked], words: Sequence[Word]) -> list[Picked]:
    return [thing for thing in things if _has_all(c, thing, words)]


def is_(c: Context, things: Things, *words: Word) -> bool:
    if type(things) is Player or type(things) is Card:
        return has_word(c, things, words[0]) if len(words) == 1 else _has_all(c, things, words)
    return bool(_fitting(c, members(c, things), words))


def every(c: Context, things: Things, test: Callable[[Thing], bool]) -> bool:
    """Nobody says that all their Items are Big when they have none."""
    found = members(c, things)
    return bool(found) and all(map(test, found))


def some(c: Context, things: Things, test: Callable[[Thing], bool]) -> bool:
    return any(map(test, members(c, things)))


def same(c: Context, some: Things, others: Things) -> bool:
    return any(thing in listed(others) for thing in listed(some))


def owns(c: Context, players: Things, card: Card) -> bool:
    return card.owner in members(c, players)


def players(c: Context, *words: Word, reverse: bool = False) -> list[Player]:
    """Living players, leftwards from you, or rightwards."""
    found = c.state.living_from(c.you)
    if reverse:
        found.sort(key=lambda player: (c.you.seat - player.seat) % len(c.state.players))
    return _fitting(c, found, words) if words else found


def owners(c: Context, things: Things, *words: Word) -> list[Player]:
    found = [_owner(c, card) for card in cards_in(c, things)]
    return _fitting(c, dict.fromkeys([x for x in found if x and not x.dead]), words)


def _owner(c: Context, card: Card) -> Player | None:
    """A card that is played, or that strikes, is its player's for as long as that event lasts."""
    if c.event and c.event.subject is card and c.event.name in ("play", "curse"):
        return c.event.played_by
    return card.owner


def unpicked(c: Context, group: Things, spare: bool = False) -> list[Thing]:
    """What is left of a group, once this effect has had some of it."""
    gone = [thing for source, thing in c.picked if source is group]
    return [x for x in members(c, group) if x not in gone and (not spare or _can_be_lost(c, x))]


def sides(c: Context) -> list[Side]:
    return [MUNCHKINS, MONSTERS] if c.state.combat else []


def cards(c: Context, zone: str, *words: Word, of: Things = (), most: int = 0) -> list[Card]:
    """Cards in a zone, those of a pile from the top down. With no `of`, they are anyone's.

    The search ends once it has found `most`, if that is given.
    """
    c.sought = words
    return _search(c, zone, words, of, most)


def _search(c: Context, zone: str, words: tuple[Word, ...], of: Things, most: int) -> list[Card]:
    found, played = [], c.playing and c.card
    printed, adjectives = _sorted_out(words)
    lying = _lying_in(c, zone, of, words)
    if c.is_sifting:
        lying = [c.owner] if isinstance(c.owner, Card) and c.owner in lying else []
    is_fickle = not printed.isdisjoint(c.state.box.assumed)
    for card in lying:
        if not printed <= card.face.may_bear:
            continue
        if (is_fickle or not printed <= card.face.words) and not _has_all(c, card, printed):
            continue
        for fits in adjectives:
            if not fits(c, card):
                break
        else:
            if card is not played:
                found.append(card)
                if len(found) == most:
                    break
    return found


@lru_cache(maxsize=256)
def _sorted_out(words: tuple[Word, ...]) -> tuple[frozenset[str], list[Adjective]]:
    printed = frozenset(word for word in words if isinstance(word, str))
    return printed, [word for word in words if not isinstance(word, str)]


def _lying_in(c: Context, zone: str, of: Things, words: tuple[Word, ...]) -> list[Card]:
    state, found = c.state, []
    if zone in ("discards", "deck"):
        for pile in (state.discards if zone == "discards" else state.decks).values():
            found += pile[::-1]
    elif zone == "middle":
        found = state.middle
    elif type(of) is Player:
        found = _held_by(c, of, zone)
    elif of == () and zone == "combat":
        found = _in_combat(c) + (state.combat.killed if state.combat and killed in words else [])
    elif of == () and zone == "map":
        may_be_tiles = _sorted_out(words)[0] <= state.box.tile_words
        found = state.map.cards if may_be_tiles else state.map.pieces
        found = state.combat.monsters + found if state.combat else found
    else:
        for holder in state.players if of == () else listed(of):
            if zone == "table" and type(holder) is Player:
                found += holder.table
            else:
                found += _held_by(c, holder, zone)
    return found + _fought_with(c, of, words) if zone == "combat" else found


def _fought_with(c: Context, of: Things, words: Sequence[Word]) -> list[Card]:
    """Worn items are in the combat too, but mere `cards in combat` are those played into it."""
    combat, decks = c.state.combat, c.state.box.decks
    if combat is None or not any(isinstance(word, str) and word not in decks for word in words):
        return []
    wearers = [player for player in combat.munchkins if of == () or player in members(c, of)]
    return [card for player in wearers for card in player.table if card.equipped]


def spare(c: Context, zone: str, *words: Word, of: Things = (), most: int = 0) -> list[Card]:
    """The same, without those that cannot be lost."""
    if "be_lost" in c.state.modifiers:
        words = (*words, _can_be_lost)
    found = _search(c, zone, words, of, most)
    if found or zone != "discards":
        return found
    return c.state.structure.stand_in(c.state, _sorted_out(words)[0])


def _can_be_lost(c: Context, card: Thing) -> bool:
    return allowed(c.state, "be_lost", card)


def _in_combat(c: Context) -> list[Card]:
    combat = c.state.combat
    if combat is None:
        return []
    return [*combat.monsters, *(card for card in combat.cards if card.face.role is not MONSTER)]


def _held_by(c: Context, holder: Thing, zone: str) -> list[Card]:
    """A player holds a hand and a table, a card what is on or in it, and a side what aids it."""
    if isinstance(holder, Player) and zone not in ("track", "combat"):
        if zone == "owned":
            return holder.table + holder.hand
        return holder.hand if zone == "hand" else holder.table
    if isinstance(holder, Card) and holder.face.role is ROOM and holder.at:
        return c.state.structure.contents(c.state, holder)
    if zone == "track" and (cell := places.position(holder)) in c.state.map.tiles:
        return [c.state.map.tiles[cell]]
    return _aiding(c, holder, zone) if isinstance(holder, Side) else _lying_with(c, holder, zone)


def _lying_with(c: Context, holder: Player | Card, zone: str) -> list[Card]:
    if isinstance(holder, Card) and holder.zone is not COMBAT:
        return places.attached(c.state, holder)
    if isinstance(holder, Card):
        return [card for card in _in_combat(c) if card.host and places.is_about(card, holder)]
    if zone == "track":
        return [card for card in holder.rules if card.face.role is SPACE]
    return [card for card in _in_combat(c) if card.owner is holder]


def _aiding(c: Context, side: Side, zone: str) -> list[Card]:
    on_it = members(c, side)
    own = [card for member in on_it for card in _held_by(c, member, zone)]
    if zone in ("hand", "track"):
        return own
    aiding = {each.card for each in c.state.lasting if each.owner is side or each.owner in on_it}
    return [card for card in own if card.since] + [card for card in _in_combat(c) if card in aiding]


def count(c: Context, things: Things) -> int:
    return len(members(c, things))


def stat(c: Context, name: str, things: Things) -> int:
    if type(things) is Player or type(things) is Card:
        return stats.value(c.state, name, things)
    owners = listed(things) if name == "strength" else members(c, things)
    total = 0
    for owner in owners:
        total += stats.value(c.state, name, owner)
    return total


def divided(number: int, by: int, up: bool = False) -> int:
    """Rounded toward zero, or away from it. Nothing is to be had from dividing by zero."""
    return by and (abs(number) + up * (abs(by) - 1)) // abs(by) * (1 if number * by > 0 else -1)


def highest(things: Sequence[Picked], measure: Callable[[Picked], int]) -> list[Picked]:
    values = [measure(thing) for thing in things]
    top = max(values, default=0)
    return [thing for thing, value in zip(things, values, strict=True) if value == top]


def lowest(things: Sequence[Picked], measure: Callable[[Picked], int]) -> list[Picked]:
    return highest(things, lambda thing: -measure(thing))


def first(things: Sequence[Picked], amount: int) -> list[Picked]:
    return list(things[: max(amount, 0)])


def can_pay(demands: Sequence[Demand]) -> bool:
    """Whether every demand can be met with no card paying for two: a bipartite matching."""
    if any(len(pool) < amount for pool, amount in demands):
        return False
    paying: dict[Thing, int] = {}

    def assign(demand: int, tried: set[Thing]) -> bool:
        for thing in demands[demand][0]:
            if thing not in tried and paying.get(thing) != demand:
                tried.add(thing)
                if thing not in paying or assign(paying[thing], tried):
                    paying[thing] = demand
                    return True
        return False

    units = [demand for demand, (_, amount) in enumerate(demands) for _ in range(amount)]
    return len(demands) < 2 or all(assign(demand, set()) for demand in units)
