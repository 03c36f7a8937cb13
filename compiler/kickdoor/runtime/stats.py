"""Stats and permissions. They are derived on every read, and each part remembers its source."""

from collections.abc import Callable
from typing import NamedTuple

from kickdoor.runtime.context import Context, listed, members
from kickdoor.runtime.definitions import UNLIMITED, Modifier
from kickdoor.runtime.index import Active
from kickdoor.runtime.kit import kit
from kickdoor.runtime.state import MONSTERS, MUNCHKINS, Card, Cell, Player, Side, State, Thing

_SCENERY = ("rule", "room")
_USUALLY_ALLOWED = frozenset(
    {"get_help", "escape", "pursue", "count", "count_level", "reach_winning_level", "win_combat"}
    | {"sell", "play", "carry", "receive", "equip", "function", "be_lost", "be_removed"}
    | {"win_by_level", "give_help", "search", "pick_up", "attack"}
    | {"admit_munchkins", "admit_monsters", "admit_sight"}
)
_ABOUT_ONE_PURSUER = ("escape", "escape_target", "pursue")
_NEVER_NEGATIVE = frozenset(
    (
        "treasures",
        "kill_levels",
        "gold",
        "hands",
        "hand_limit",
        "hack_cost",
        "share",
        "move",
        "dice",
    )
)
_UNPRINTED = {"kill_levels": 1, "dice": 1, "move": 1, "pace": UNLIMITED}
# Numbers that the game keeps count of, where the others start from a base.
_COUNTERS: dict[str, Callable[[State, Player], int]] = {
    "level": lambda _state, player: player.level,
    "gold": lambda _state, player: player.gold,
    "health": lambda _state, player: player.health,
    "move_left": lambda state, player: _move_left(state, player),
    "share": lambda state, player: _share(state, player),
}


class Part(NamedTuple):
    """One line of a stat's explanation. Without a source, it is the owner's own level."""

    owner: Thing
    source: Card | None
    amount: int
    is_roll: bool = False


class _Circular(Exception):
    """A modifier reads the stat that it changes, so that reading must leave it out."""


Applied = tuple[Modifier, Context, int]
_BOUNDED: dict[str, Callable[[int, int], int]] = {"=": lambda new, _: new, ">=": max, "<=": min}


def value(state: State, name: str, thing: Thing) -> int:
    if name == "strength":
        total = 0
        for part in strength(state, thing):
            total += part.amount
        return total
    if isinstance(thing, Card):
        if name == "escape":
            return _part_of(state, name, thing)
        if name == "ransacked" and state.map and thing.at:
            return state.map.ransacked.get(thing.at, 0)
        total = thing.face.numbers.get(name, _UNPRINTED.get(name, 0))
        if thing.zone == "gone":  # out of the game, so as printed
            return total
    elif isinstance(thing, Player):
        counter = _COUNTERS.get(name)
        total = counter(state, thing) if counter else state.box.bases.get(name, 0)
    else:
        total = 0
    if name in state.box.modified and (applied := _applied(state, name, thing)):
        for part in _changes(thing, total, applied):
            total += part.amount
        if name == "level" and isinstance(thing, Player):
            return max(total, 1)
    return max(total, 0) if name in _NEVER_NEGATIVE else total


def _move_left(state: State, player: Player) -> int:
    return max(value(state, "move", player) - state.foray.spent, 0) * (player is state.active)


def _share(state: State, player: Player) -> int:
    combat = state.combat
    return combat.deal.treasures or 0 if combat and combat.deal and player is combat.helper else 0


def _part_of(state: State, name: str, card: Card) -> int:
    """What a card in play adds to a stat of its holder."""
    if not (card.since and card.owner):
        return 0
    own = tuple(a for a in state.modifiers.get(name, ()) if a.card is card and not a.lasting)
    applied = _among(state, own, name, card.owner, permission=False)
    return sum([part.amount for part in _changes(card.owner, 0, applied)])


def strength(state: State, thing: Thing) -> list[Part]:
    combat = state.combat
    if isinstance(thing, Side):
        side = [] if not combat else combat.munchkins if thing is MUNCHKINS else combat.monsters
        parts = [part for member in side for part in strength(state, member)]
        judges = combat.munchkins if combat and thing is MUNCHKINS else []
    elif isinstance(thing, Card):
        level = thing.face.numbers.get("level", 0)
        parts = [Part(thing, None, level), *_changes(thing, level, _applied(state, "level", thing))]
        judges = []
    else:
        level = value(state, "level", thing) if allowed(state, "count_level", thing) else 0
        parts, judges = [Part(thing, None, level)], [thing]
    ignored = _uncounted(state, judges) if state.modifiers.get("count") else None
    if isinstance(thing, Player):
        is_printed = not state.modifiers.get("bonus")
        for card in kit(state, thing).boosting if is_printed else thing.table:
            counts = card.since and not (ignored and ignored(card))
            face = card.face
            is_fixed = is_printed and "bonus" not in face.own_modifiers
            bonus = counts and (face.numbers["bonus"] if is_fixed else value(state, "bonus", card))
            if bonus and functions(state, card):
                parts.append(Part(thing, card, bonus))
                state.ran.add(card.face)
    if applied := _applied(state, "strength", thing):
        counted = [each for each in applied if not (ignored and ignored(each[1].card))]
        parts += _changes(thing, sum([part.amount for part in parts]), counted)
    for roller, die in combat.rolled if combat else ():
        if roller is thing:
            bonus = value(state, "rolls", thing) if isinstance(thing, Player) else 0
            parts.append(Part(thing, None, die.amount + bonus, is_roll=True))
    return parts


def allowed(state: State, name: str, thing: Thing, card: Card | None = None) -> bool:
    """`cannot` overrules `can`, but a card overrules a room. `card` is the one asked about."""
    answer = name in _USUALLY_ALLOWED
    if name not in state.box.modified:
        return answer
    room_bars = card_allows = False
    for modifier, c, _ in _applied(state, name, thing, permission=True):
        if modifier.covers is None or (card and modifier.covers(c, card)):
            if modifier.operator == "can":
                answer, card_allows = True, card_allows or c.card.face.role not in _SCENERY
            elif c.card.face.role == "room":
                room_bars = True
            else:
                return False
    return card_allows or (answer and not room_bars)


def functions(state: State, card: Card) -> bool:
    return "function" not in state.box.modified or allowed(state, "function", card)


def margin(state: State) -> int:
    """By how much the munchkins lead, where 1 is enough: a tie that they win counts as that."""
    lead = value(state, "strength", MUNCHKINS) - value(state, "strength", MONSTERS)
    munchkins = state.combat.munchkins if state.combat else []
    lead += any(allowed(state, "win_ties", player) for player in munchkins)
    return lead if all(allowed(state, "win_combat", each) for each in munchkins) else min(lead, 0)


def _uncounted(state: State, players: list[Player]) -> Callable[[Card], bool]:
    return lambda card: not all(allowed(state, "count", player, card) for player in players)


def _changes(thing: Thing, base: int, applied: list[Applied]) -> list[Part]:
    """Base, then `=`, then `+` and `-`, then floors, then ceilings."""
    parts: list[Part] = []
    if not applied:
        return []
    if len(applied) == 1 and applied[0][0].operator == "+":
        return [Part(thing, applied[0][1].card, applied[0][2])] if applied[0][2] else []
    if applied[0][1].state.map:  # a card's `=` beats a room's
        applied = sorted(applied, key=lambda each: each[1].card.face.role not in _SCENERY)
    for operator in ("=", "+", ">=", "<="):
        for modifier, c, amount in applied:
            if modifier.operator == operator:
                if operator != "+":
                    amount = _BOUNDED[operator](amount, base) - base
                if amount:
                    parts.append(Part(thing, c.card, amount))
                    base += amount
    return parts


def _applied(state: State, name: str, thing: Thing, permission: bool = False) -> list[Applied]:
    """The modifiers of one stat that hold for one thing now, with their amounts."""
    entries = state.modifiers.get(name, ())
    if isinstance(thing, Card) and (own := thing.face.own_modifiers.get(name)):
        entries = (*[Active(modifier, thing) for modifier in own], *entries)
    return _among(state, entries, name, thing, permission) if entries else []


def _among(
    state: State, entries: tuple[Active, ...], name: str, thing: Thing, permission: bool
) -> list[Applied]:
    applied: list[Applied] = []
    for active in entries:
        modifier = active.modifier
        if active.holder is not thing and (active.holder or not _may_reach(state, active, thing)):
            continue
        if permission != (modifier.operator in ("can", "cannot")):
            continue
        if active.is_plain and "function" not in state.box.modified:
            applied.append((modifier, active.context, modifier.amount))  # type: ignore[arg-type]
            state.ran.add(modifier)
            continue
        key = (name, thing)
        depth = state.reading.get(key, 0)
        if depth > 1:
            raise _Circular
        state.reading[key] = depth + 1
        try:
            if c := _holds(state, active, thing):
                amount = modifier.amount
                applied.append((modifier, c, amount if isinstance(amount, int) else amount(c)))
                state.ran.add(modifier)
        except _Circular:
            pass
        finally:
            state.reading[key] = depth
    return applied


def _may_reach(state: State, active: Active, thing: Thing) -> bool:
    """A quick test that spares most modifiers a reading."""
    modifier, card = active.modifier, active.card
    if active.lasting:
        return thing is active.lasting.owner
    if modifier.owner == "you" or modifier.reach == "players":
        return isinstance(thing, Player)
    if modifier.owner != "monster" and modifier.reach is None:
        return True
    if not isinstance(thing, Card):
        return False
    if modifier.reach == "host":
        return thing is card.host
    if modifier.reach == "attached" and card.zone == "table" and thing.host is not card:
        return False
    for word in modifier.bearing:
        is_lent = thing.face.role == "monster" and word in state.box.lent_tags
        if word not in thing.face.words and not is_lent:
            return False
    return True


def _holds(state: State, active: Active, thing: Thing) -> Context | None:
    modifier, card = active.modifier, active.card
    for c in [active.context] if active.context else _readings(state, active, thing):
        if modifier.condition is None or modifier.condition(c):
            is_own_drawback = modifier.drawback and card.face.trait and not active.lasting
            if not (is_own_drawback and allowed(state, "ignore_drawbacks", c.you, card)):
                is_exempt = active.lasting or modifier.name == "function"
                return c if is_exempt or functions(state, card) else None
    return None


def _readings(state: State, active: Active, thing: Thing) -> list[Context]:
    """Each way to read `you` under which a modifier is about this thing."""
    modifier, card, combat = active.modifier, active.card, state.combat
    if lasting := active.lasting:
        if lasting.waiting or thing is not lasting.owner:
            return []
        return [Context(state, card, lasting.you, names=lasting.names, owner=thing)]
    yous = [card.owner] if card.owner else []
    if modifier.owner == "card":
        return [Context(state, card, you) for you in yous or [state.active]]
    if card.zone == "map":
        if card.face.role != "room":
            is_own = modifier.owner == "monster" and is_about(card, thing)
            return [Context(state, card, state.active)] if is_own else []
        if not is_in(state, thing, card):
            return []
        yous = [thing if isinstance(thing, Player) else state.active]
    elif combat and card.zone == "combat":
        yous = combat.munchkins or [combat.fighter]
        if modifier.owner == "monster":
            return [Context(state, card, you) for you in yous] if is_about(card, thing) else []
        rivals = combat.monsters
        if combat.pursuer and modifier.name in _ABOUT_ONE_PURSUER:
            rivals = [combat.pursuer]
        if not any(is_about(card, monster) for monster in rivals):
            return []
    readings = [Context(state, card, you, owner=thing) for you in yous]
    if isinstance(modifier.owner, str):
        return [c for c in readings if c.you is thing]
    # In `for all items with lowest bonus: bonus +2`, the lowest is found without the +2.
    if modifier in state.choosing:
        return []
    state.choosing.add(modifier)
    try:
        owners = modifier.owner
        if modifier.name == "strength":
            return [c for c in readings if thing in listed(owners(c))]
        return [c for c in readings if thing in members(c, owners(c))]
    finally:
        state.choosing.remove(modifier)


def position(thing: Thing) -> Cell | None:
    """Where something is on the map."""
    if isinstance(thing, Card):
        return position(holder) if (holder := thing.host or thing.owner) else thing.at
    return thing.at if isinstance(thing, Player) else None


def is_in(state: State, thing: Thing, room: Card) -> bool:
    """Whether a room's rules hold for something."""
    if isinstance(thing, Side):
        return state.combat is not None and state.combat.at == room.at
    return position(thing) == room.at and not (thing is state.active and state.foray.crossing)


def is_about(card: Card, thing: Thing | None) -> bool:
    """Whether a monster is this thing, or an enhancer is on it or on its twin."""
    if card.host and isinstance(thing, Card):
        return card.host.original is thing.original
    return card is thing
