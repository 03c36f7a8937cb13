"""Stats and permissions. They are derived on every read, and each part remembers its source."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kickdoor.runtime.context import Context, listed, members
from kickdoor.runtime.definitions import UNLIMITED, Modifier
from kickdoor.runtime.index import Active
from kickdoor.runtime.kit import kit, remembered
from kickdoor.runtime.state import MONSTERS, MUNCHKINS, Card, Cell, Player, Side, State, Thing

_SCENERY = ("rule", "room")
_USUALLY_ALLOWED = frozenset(
    {"get_help", "escape", "pursue", "count", "count_level", "reach_winning_level", "win_combat"}
    | {"sell", "play", "carry", "receive", "equip", "function", "be_lost", "be_removed"}
    | {"win_by_level", "give_help", "search", "pick_up", "attack", "win_at_once", "promise_plays"}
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
_ORDER = ("=", "+", ">=", "<=")
_BOUNDED: dict[str, Callable[[int, int], int]] = {"=": lambda new, _: new, ">=": max, "<=": min}


def value(state: State, name: str, thing: Thing) -> int:
    if name == "strength":
        return _strength(state, thing, None)
    if type(thing) is Player:
        if name == "level":
            total = thing.level
        elif name in _COUNTERS:
            total = _COUNTERS[name](state, thing)
        else:
            total = state.box.bases.get(name, 0)
    elif type(thing) is Card:
        if name in thing.face.numbers:
            total = thing.face.numbers[name]
        elif name == "escape":
            return _part_of(state, name, thing)
        elif name == "ransacked" and state.map and thing.at:
            return state.map.ransacked.get(thing.at, 0)
        else:
            total = _UNPRINTED.get(name, 0)
        if thing.zone == "gone":  # out of the game, so as printed
            return total
    else:
        total = 0
    if name in state.modifiers and (applied := _applied(state, name, thing)):
        total = _changed(thing, total, applied, None)
        if name == "level" and type(thing) is Player:
            return max(total, 1)
    return 0 if total < 0 and name in _NEVER_NEGATIVE else total


def amended(state: State, name: str, thing: Thing, settled: int, clock: int) -> int:
    """A value that was settled at some time, as changed by the effects that have begun since."""
    late = [each.card.face.lasting[each.key] for each in state.lasting if each.since > clock]
    applied = [each for each in _applied(state, name, thing) if each[0] in late] if late else []
    return max(_changed(thing, settled, applied, None), 0)


def _move_left(state: State, player: Player) -> int:
    return max(value(state, "move", player) - state.foray.spent, 0) * (player is state.active)


def _share(state: State, player: Player) -> int:
    combat = state.combat
    return combat.deal.treasures or 0 if combat and combat.deal and player is combat.helper else 0


def _part_of(state: State, name: str, card: Card) -> int:
    """What a card in play adds to a stat of its holder."""
    if not (card.since and card.owner):
        return 0
    applied = _applied(state, name, card.owner)
    own = [each for each in applied if each[1].card is card and each[0] in card.face.modifiers]
    return _changed(card.owner, 0, own, None)


def explained(state: State, thing: Thing) -> list[Part]:
    """A strength, line by line."""
    parts: list[Part] = []
    _strength(state, thing, parts)
    return parts


def _strength(state: State, thing: Thing, parts: list[Part] | None) -> int:
    combat, modifiers, total = state.combat, state.modifiers, 0
    judges: Sequence[Player] = ()  # those who may be barred from counting a card
    if isinstance(thing, Player):
        judges = (thing,)
        if "count_level" not in modifiers or allowed(state, "count_level", thing):
            total = value(state, "level", thing) if "level" in modifiers else thing.level
        if parts is not None:
            parts.append(Part(thing, None, total))
        is_plain = parts is None and "count" not in modifiers
        total += _bonuses(state, thing)[0] if is_plain else _gear(state, thing, parts)
    elif isinstance(thing, Card):
        total = thing.face.numbers.get("level", 0)
        if parts is not None:
            parts.append(Part(thing, None, total))
        if "level" in modifiers:
            total = _changed(thing, total, _applied(state, "level", thing), parts)
    elif combat:
        if parts is None and thing in combat.final:
            return combat.final[thing]
        judges = combat.munchkins if thing is MUNCHKINS else ()
        for member in judges if thing is MUNCHKINS else combat.monsters:
            total += _strength(state, member, parts)
    if "strength" in modifiers and (applied := _applied(state, "strength", thing)):
        if "count" in modifiers:
            applied = _counted(state, judges, applied)
        total = _changed(thing, total, applied, parts)
    for roller, die in combat.rolled if combat else ():
        if roller is thing:
            rolled = die.amount + (value(state, "rolls", thing) if judges else 0)
            total += rolled
            if parts is not None:
                parts.append(Part(thing, None, rolled, is_roll=True))
    return total


def _gear(state: State, player: Player, parts: list[Part] | None) -> int:
    total = 0
    for card, bonus in _bonuses(state, player)[1].items():
        if allowed(state, "count", player, card):
            total += bonus
            if parts is not None:
                parts.append(Part(player, card, bonus))
    return total


@remembered
def _bonuses(state: State, player: Player) -> tuple[int, dict[Card, int]]:
    cards = player.table if state.modifiers.get("bonus") else kit(state, player).boosting
    total, bonuses = 0, {}
    for card in cards:
        if card.since and (bonus := value(state, "bonus", card)) and functions(state, card):
            total += bonus
            bonuses[card] = bonus
            state.ran.add(card.face)
    return total, bonuses


def _counted(state: State, judges: Sequence[Player], applied: list[Applied]) -> list[Applied]:
    return [a for a in applied if all(allowed(state, "count", each, a[1].card) for each in judges)]


def allowed(state: State, name: str, thing: Thing, card: Card | None = None) -> bool:
    """`cannot` overrules `can`, but a card overrules a room. `card` is the one asked about."""
    answer = name in _USUALLY_ALLOWED
    if name not in state.modifiers:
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
    return "function" not in state.modifiers or allowed(state, "function", card)


def margin(state: State, lead: int | None = None) -> int:
    """By how much the munchkins lead, where 1 is enough: a tie that they win counts as that."""
    if lead is None:
        lead = _strength(state, MUNCHKINS, None) - _strength(state, MONSTERS, None)
    wins_ties, is_barred = False, False
    is_bent = "win_ties" in state.modifiers or "win_combat" in state.modifiers
    for player in state.combat.munchkins if state.combat and is_bent else ():
        wins_ties = wins_ties or allowed(state, "win_ties", player)
        is_barred = is_barred or not allowed(state, "win_combat", player)
    return min(lead + wins_ties, 0) if is_barred else lead + wins_ties


def _changed(thing: Thing, total: int, applied: list[Applied], parts: list[Part] | None) -> int:
    """Base, then `=`, then `+` and `-`, then floors, then ceilings."""
    for modifier, c, amount in sorted(applied, key=_rank) if len(applied) > 1 else applied:
        if modifier.operator != "+":
            amount = _BOUNDED[modifier.operator](amount, total) - total
        total += amount
        if amount and parts is not None:
            parts.append(Part(thing, c.card, amount))
    return total


def _rank(applied: Applied) -> tuple[int, bool]:
    """In the dungeon, a card's `=` beats a room's."""
    modifier, c, _ = applied
    is_late = c.state.map is not None and c.card.face.role not in _SCENERY
    return _ORDER.index(modifier.operator), is_late


def _applied(state: State, name: str, thing: Thing, permission: bool = False) -> list[Applied]:
    """The modifiers of one stat that hold for one thing now, with their amounts."""
    entries, sort = state.modifiers.get(name, ()), type(thing)
    if type(thing) is Card and name in thing.face.own_modifiers:
        entries = (*_own(thing, name), *entries)
    applied: list[Applied] = []
    for active in entries:
        if active.about is not thing and not (
            sort in active.sorts and (type(thing) is not Card or _may_reach(state, active, thing))
        ):
            continue
        modifier = active.modifier
        if permission != (modifier.operator in ("can", "cannot")):
            continue
        found = active.plain
        if found is None or "function" in state.modifiers:
            found = _worked_out(state, active, thing)
        if found:
            applied.append(found)
            state.ran.add(modifier)
    return applied


def _own(card: Card, name: str) -> list[Active]:
    return [Active(modifier, card, None, card) for modifier in card.face.own_modifiers[name]]


def _may_reach(state: State, active: Active, thing: Card) -> bool:
    """A quick test that spares most modifiers a reading."""
    modifier, card = active.modifier, active.card
    if modifier.reach == "host":
        return thing is card.host
    if modifier.reach == "attached" and card.zone == "table" and thing.host is not card:
        return False
    for word in modifier.bearing:
        is_lent = thing.face.role == "monster" and word in state.box.lent_tags
        if word not in thing.face.words and not is_lent:
            return False
    return True


def _worked_out(state: State, active: Active, thing: Thing) -> Applied | None:
    modifier, key = active.modifier, (active.modifier.name, thing)
    depth = state.reading.get(key, 0)
    if depth > 1:
        raise _Circular
    state.reading[key] = depth + 1
    try:
        c, amount = _holds(state, active, thing), modifier.amount
        return (modifier, c, amount if isinstance(amount, int) else amount(c)) if c else None
    except _Circular:
        return None
    finally:
        state.reading[key] = depth


def _holds(state: State, active: Active, thing: Thing) -> Context | None:
    modifier, card = active.modifier, active.card
    if lasting := active.lasting:
        kept = Context(state, card, lasting.you, None, None, lasting.names, thing)
        readings = [] if lasting.waiting else [kept]
    else:
        readings = [active.context] if active.context else _readings(state, active, thing)
    for c in readings:
        if modifier.condition is None or modifier.condition(c):
            is_own_drawback = modifier.drawback and card.face.trait and not active.lasting
            if not (is_own_drawback and allowed(state, "ignore_drawbacks", c.you, card)):
                is_exempt = active.lasting or modifier.name == "function"
                return c if is_exempt or functions(state, card) else None
    return None


def _readings(state: State, active: Active, thing: Thing) -> list[Context]:
    """Each way to read `you` under which a standing modifier is about this thing."""
    modifier, card, combat = active.modifier, active.card, state.combat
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
