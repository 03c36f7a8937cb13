"""Stats. Each part of one remembers its source."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from kickdoor.runtime.data.names import COMBAT, GONE, HAND, HAZARD, MAP, RULES, TABLE, TILES
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Applied, Card, Player, State, Thing
from kickdoor.runtime.queries import cache, modifiers
from kickdoor.runtime.queries.modifiers import SCENERY, allowed, has_powers

# Numbers that the game keeps count of, where the others start from a base.
_COUNTERS: dict[str, Callable[[State, Player], int]] = {
    "gold": lambda _state, player: player.gold,
    "health": lambda _state, player: player.health,
    "move_left": lambda state, player: _move_left(state, player),
    "margin": lambda state, _player: lead(state) if state.combat else 0,
    "free_hands": lambda state, player: _free_hands(state, player),
    "share": lambda state, player: _share(state, player),
}
_ORDER: Final = ("=", "+", ">=", "<=")
_BOUNDED: dict[str, Callable[[int, int], int]] = {"=": lambda new, _: new, ">=": max, "<=": min}


class Part(NamedTuple):
    """One line of a stat's explanation. Without a source, it is the owner's own level."""

    owner: Thing
    source: Card | None
    amount: int
    is_roll: bool = False


def value(state: State, name: str, thing: Thing) -> int:
    if name == "strength":
        return _strength(state, thing, None)
    if state.counters and (name, thing) in state.counters:
        return state.counters[name, thing]
    if type(thing) is Player:
        if name == "level":
            total = thing.level
        elif name in _COUNTERS and name not in state.box.counters:
            total = _COUNTERS[name](state, thing)
        else:
            total = state.box.bases.get(name, 0)
    elif type(thing) is Card:
        if name in thing.face.numbers:
            total = thing.face.numbers[name]
        elif name == "escape":
            return _part_of(state, name, thing)
        elif name == "ransacked" and thing.at:
            return state.map.ransacked.get(thing.at, 0)
        else:
            total = state.box.words.unprinted.get(name, 0)
        if thing.zone is GONE:  # out of the game, so as printed
            return total
    else:
        total = 0
    filed = state.modifiers.get(name)
    if filed is not None and (thing in filed or type(thing) in filed):
        if applied := modifiers.applied(state, name, thing):
            total = _changed(state, thing, total, applied, None)
        if name == "level" and type(thing) is Player:
            return max(total, 1)
    return 0 if total < 0 and name in state.box.words.never_negative else total


def amended(state: State, name: str, thing: Thing, settled: int, clock: int) -> int:
    """A value that was settled at some time, as changed by the effects that have begun since."""
    late = [each.modifier for each in state.lasting if each.since > clock]
    applied = (
        [each for each in modifiers.applied(state, name, thing) if each[0] in late] if late else []
    )
    return max(_changed(state, thing, settled, applied, None), 0)


def _move_left(state: State, player: Player) -> int:
    return max(_move(state, player) - state.foray.spent, 0) if player is state.active else 0


@cache.per_table
def _move(state: State, player: Player) -> int:
    return value(state, "move", player)


def _free_hands(state: State, player: Player) -> int:
    worn = [x for x in player.table if x.equipped and not allowed(state, "ignore_limits", x)]
    return max(
        value(state, "hand_slots", player) - sum([value(state, "hands", x) for x in worn]), 0
    )


def _share(state: State, player: Player) -> int:
    combat = state.combat
    return combat.deal.treasures or 0 if combat and combat.deal and player is combat.helper else 0


def _part_of(state: State, name: str, card: Card) -> int:
    """What a card in play adds to a stat of its holder."""
    if not (card.since and card.owner):
        return 0
    applied = modifiers.applied(state, name, card.owner)
    own = [each for each in applied if each[1] is card and each[0] in card.face.modifiers]
    return _changed(state, card.owner, 0, own, None)


def explained(state: State, thing: Thing) -> list[Part]:
    """A strength, line by line."""
    parts: list[Part] = []
    _strength(state, thing, parts)
    return parts


def _strength(state: State, thing: Thing, parts: list[Part] | None) -> int:
    combat, changed, total = state.combat, state.modifiers, 0
    judges: Sequence[Player] = ()  # those who may be barred from counting a card
    if isinstance(thing, Player):
        judges = (thing,)
        if "count_level" not in changed or allowed(state, "count_level", thing):
            total = value(state, "level", thing) if "level" in changed else thing.level
        if parts is not None:
            parts.append(Part(thing, None, total))
        is_judged = "count" in changed and modifiers.may_apply(state, "count", thing)
        is_plain = parts is None and not is_judged
        total += _bonuses(state, thing)[0] if is_plain else _gear(state, thing, parts)
    elif isinstance(thing, Card):
        total = thing.face.numbers.get("level", 0)
        if parts is not None:
            parts.append(Part(thing, None, total))
        if "level" in changed and (applied := modifiers.applied(state, "level", thing)):
            total = _changed(state, thing, total, applied, parts)
    elif combat:
        if parts is None and thing in combat.final:
            return combat.final[thing]
        judges = combat.munchkins if thing is MUNCHKINS else ()
        for member in judges if thing is MUNCHKINS else combat.monsters:
            total += _strength(state, member, parts)
    if "strength" in changed and (applied := modifiers.applied(state, "strength", thing)):
        if "count" in changed:
            applied = _counted(state, judges, applied)
        total = _changed(state, thing, total, applied, parts)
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


@cache.per_table
def _bonuses(state: State, player: Player) -> tuple[int, dict[Card, int]]:
    total, bonuses = 0, {}
    for card in player.table:
        if card.since and (bonus := value(state, "bonus", card)) and has_powers(state, card):
            bonuses[card] = bonus = _in_effect(state, card, bonus)
            total += bonus
            state.ran.add(card.face)
    return total, bonuses


def _counted(state: State, judges: Sequence[Player], applied: list[Applied]) -> list[Applied]:
    return [a for a in applied if all(allowed(state, "count", each, a[1]) for each in judges)]


def _in_effect(state: State, card: Card, amount: int) -> int:
    is_doubled = "count_twice" in state.modifiers and allowed(state, "count_twice", card)
    return 2 * amount if is_doubled else amount


def lead(state: State) -> int:
    return _strength(state, MUNCHKINS, None) - _strength(state, MONSTERS, None)


def margin(state: State, ahead: int | None = None) -> int:
    """By how much the munchkins lead, where 1 is enough: a tie that they win counts as that."""
    ahead = lead(state) if ahead is None else ahead
    wins_ties, is_barred = False, False
    is_bent = "win_ties" in state.modifiers or "win_combat" in state.modifiers
    for player in state.combat.munchkins if state.combat and is_bent else ():
        wins_ties = wins_ties or allowed(state, "win_ties", player)
        is_barred = is_barred or not allowed(state, "win_combat", player)
    return min(ahead + wins_ties, 0) if is_barred else ahead + wins_ties


def _changed(
    state: State, thing: Thing, total: int, applied: list[Applied], parts: list[Part] | None
) -> int:
    """Base, then `=`, then `+` and `-`, then floors, then ceilings."""
    if len(applied) > 1:
        applied = sorted(applied, key=_rank if state.structure.cards_overrule_rules else _order)
    for modifier, card, amount, _ in applied:
        if modifier.operator != "+":
            amount = _BOUNDED[modifier.operator](amount, total) - total
        elif "count_twice" in state.modifiers and card is not thing:
            amount = _in_effect(state, card, amount)
        total += amount
        if amount and parts is not None:
            parts.append(Part(thing, card, amount))
    return total


def _order(applied: Applied) -> int:
    return _ORDER.index(applied[0].operator)


def _rank(applied: Applied) -> int:
    return 2 * _order(applied) + (applied[1].face.role not in SCENERY)


def can_move(state: State, card: Card) -> bool:
    """Whether a card's effect or a player may take it from where it is."""
    zone = card.zone
    if zone is not TABLE and zone is not HAND:
        role = card.face.role
        if zone in (GONE, RULES) or role in TILES or (role is HAZARD and zone is MAP):
            return False
    return allowed(state, "be_removed" if zone is COMBAT else "be_lost", card)


def movable(state: State, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if can_move(state, card)]


def highest_level(state: State, player: Player, may_win: bool) -> int:
    may_win = may_win and allowed(state, "reach_winning_level", player)
    return value(state, "winning_level", player) - (not may_win)


def lowest_in_level(state: State, players: list[Player]) -> list[Player]:
    levels = [value(state, "level", player) for player in players]
    least = min(levels, default=0)
    return [player for player, level in zip(players, levels, strict=True) if level == least]
