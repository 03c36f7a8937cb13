"""Which modifiers hold for a thing now, and what they permit."""

from collections.abc import Sequence
from typing import Final

from kickdoor.runtime.data.context import Context, Word, listed, members
from kickdoor.runtime.data.definitions import Modifier
from kickdoor.runtime.data.names import COMBAT, CURSE, MAP, ROOM, RULE, TABLE
from kickdoor.runtime.data.state import Active, Applied, Card, Player, State, Thing
from kickdoor.runtime.queries import cache, places

SCENERY: Final = (RULE, ROOM)


class _Circular(Exception):
    """A modifier reads the stat that it changes, so that reading must leave it out."""


def allowed(state: State, name: str, thing: Thing, card: Card | None = None) -> bool:
    """`cannot` overrules `can`, but a card overrules a room. `card` is the one asked about."""
    answer, filed = name in state.box.words.usual, state.modifiers.get(name)
    if filed is None or not (thing in filed or type(thing) in filed):
        return answer
    room_bars = card_allows = False
    for modifier, source, _, c in applied(state, name, thing, True, card):
        if modifier.covers:
            cache.note_code(state, modifier.personal)
        if modifier.covers is None or (card and c and modifier.covers(c, card)):
            if modifier.operator == "can":
                answer, card_allows = True, card_allows or source.face.role not in SCENERY
            elif source.face.role is ROOM:
                room_bars = True
            else:
                return False
    return card_allows or (answer and not room_bars)


def counts_as(state: State, word: str, thing: Thing) -> bool | None:
    """None unless a card says that it does, or that it does not. The latest to say so wins."""
    if word not in state.box.assumed:
        return None
    word = state.box.aliases.get(word, word)
    if word in state.box.lacking and isinstance(thing, Card):
        opposite = counts_as(state, state.box.lacking[word], thing)
        return None if opposite is None else not opposite
    said = applied(state, f"as {word}", thing, True)
    return said[-1][0].operator == "can" if said else None


def functions(state: State, card: Card) -> bool:
    return "function" not in state.modifiers or allowed(state, "function", card)


def has_powers(state: State, card: Card) -> bool:
    """Whether it gives its bonus and abilities. Without them, it may still give a trait."""
    return functions(state, card) and ("use" not in state.modifiers or _is_usable(state, card))


def _is_usable(state: State, card: Card) -> bool:
    if card.owner is None or card.zone is COMBAT or card.face.role in (RULE, CURSE):
        return True
    return allowed(state, "use", card.owner, card)


def may_apply(state: State, name: str, thing: Thing) -> bool:
    """Whether any modifier may be about a thing. Those of other rooms than its own cannot."""
    filed = state.modifiers.get(name)
    for active in (filed.get(thing) or filed.get(type(thing), ())) if filed else ():
        if active.about or not active.is_of_a_room or active.card is places.room_of(state, thing):
            return True
    return False


def applied(
    state: State, name: str, thing: Thing, is_permission: bool = False, covering: Card | None = None
) -> list[Applied]:
    filed = state.modifiers.get(name)
    entries = (filed.get(thing) or filed.get(type(thing), ())) if filed else ()
    found: list[Applied] = []
    room: Card | None = None  # looked up once, since every room of the map may ask
    for active in entries:
        if active.about is not thing:
            if room and active.is_of_a_room and active.card is not room:
                continue
            if type(thing) is Card and not _may_reach(state, active, thing):
                continue
            if active.is_of_a_room and room is None:
                cache.note_code(state)
                if (room := places.room_of(state, thing)) is not active.card:
                    continue
        modifier, one = active.modifier, active.plain
        if is_permission != (modifier.operator in ("can", "cannot")):
            continue
        if modifier.covers and not (covering and _may_bear(state, covering, modifier.covered)):
            continue
        if one is None or "function" in state.modifiers or "use" in state.modifiers:
            one = _worked_out(state, active, thing)
        if one:
            found.append(one)
            state.ran.add(modifier)
    return found


def _may_reach(state: State, active: Active, thing: Card) -> bool:
    """Whether a modifier could be about a card, going by the card's place and words alone."""
    modifier, card = active.modifier, active.card
    reach = modifier.reach
    if reach is None:
        return modifier.owner != "monster" or places.is_about(card, thing)
    if reach == "host":
        return thing is card.host
    if reach == "fought" and thing.zone is not COMBAT:
        return False
    if reach == "attached" and card.zone is TABLE and thing.host is not card:
        return False
    return _may_bear(state, thing, modifier.bearing)


def _may_bear(state: State, card: Card, words: Sequence[Word]) -> bool:
    for word in words:
        if word in card.face.may_bear:
            continue
        if isinstance(word, str):
            return False
        cache.note_code(state)
        if not word(Context(state, card, state.active), card):
            return False
    return True


def _worked_out(state: State, active: Active, thing: Thing) -> Applied | None:
    modifier = active.modifier
    cache.note_code(state, modifier.personal and cache.is_local(active))
    if modifier.situations and _is_ruled_out(state, active):
        return None
    key = modifier.name, thing
    depth = state.reading.get(key, 0)
    if depth > 1:
        raise _Circular
    if not depth and active.nesting > 1:
        return None  # it reads its own stat of many things, and would try them in every order
    state.reading[key], active.nesting = depth + 1, active.nesting + 1
    try:
        c, amount = _holds(state, active, thing), modifier.amount
        if c is None:
            return None
        return modifier, active.card, amount if isinstance(amount, int) else amount(c), c
    except _Circular:
        return None
    finally:
        state.reading[key], active.nesting = depth, active.nesting - 1


def _is_ruled_out(state: State, active: Active) -> bool:
    """Whether `you` can only be its card's holder, who is in none of its situations."""
    you = active.card.owner
    if you is None or not (active.card.zone is TABLE or active.about is you):
        return False
    return state.situation(you, you is state.active) not in active.modifier.situations


def _holds(state: State, active: Active, thing: Thing) -> Context | None:
    modifier, card, lasting = active.modifier, active.card, active.lasting
    if lasting and (lasting.waiting or _is_for_another_pursuer(state, active)):
        return None
    for c in [active.context] if active.context else _readings(state, active, thing):
        if (modifier.condition is None or modifier.condition(c)) and _reaches(c, active, thing):
            is_own_drawback = modifier.drawback and card.face.trait and not lasting
            if not (is_own_drawback and allowed(state, "ignore_drawbacks", c.you, card)):
                return c if lasting or _is_in_force(state, modifier, card) else None
    return None


def _is_for_another_pursuer(state: State, active: Active) -> bool:
    """A monster that gives up the chase does not speak for the others."""
    if active.modifier.name != "pursue" or not isinstance(active.about, Player):
        return False
    pursuer = state.combat.pursuer if state.combat else None
    is_fought = pursuer is not None and active.card.zone is COMBAT
    return is_fought and not places.is_about(active.card, pursuer)


def _is_in_force(state: State, modifier: Modifier, card: Card) -> bool:
    if modifier.name == "function":
        return True
    if "use" not in state.modifiers or modifier.drawback or modifier.name in state.box.fittings:
        return functions(state, card)
    is_power = modifier.name != "use" and not modifier.name.startswith("as ")
    return has_powers(state, card) if is_power else functions(state, card)


def _readings(state: State, active: Active, thing: Thing) -> list[Context]:
    """Each way to read `you` under which a standing modifier may be about this thing."""
    modifier, card, combat = active.modifier, active.card, state.combat
    if modifier.owner == "card":
        return [Context(state, card, card.owner or state.active)]
    yous = [card.owner] if card.owner else []
    if card.face.role is RULE:
        yous = state.players
    elif card.zone is MAP:
        yous = [thing if isinstance(thing, Player) else state.active]
    elif combat and card.zone is COMBAT:
        yous = combat.munchkins or [combat.fighter]
    if modifier.owner == "monster":
        return [Context(state, card, you) for you in yous]
    if combat and card.zone is COMBAT:
        is_fleeing = combat.pursuer and modifier.name in state.box.words.of_flight
        rivals = [combat.pursuer] if is_fleeing else combat.monsters
        if not any(places.is_about(card, monster) for monster in rivals):
            return []
    is_for_you = modifier.owner == "you"
    return [Context(state, card, x, owner=thing) for x in yous if x is thing or not is_for_you]


def _reaches(c: Context, active: Active, thing: Thing) -> bool:
    modifier, choosing = active.modifier, c.state.choosing
    if active.lasting or isinstance(owners := modifier.owner, str):
        return True
    # In `for all items with lowest bonus: bonus +2`, the lowest is found without the +2.
    if modifier in choosing:
        return False
    choosing.add(modifier)
    try:
        c.is_sifting = modifier.is_sieve
        found, c.is_sifting = owners(c), False
        return thing in (listed(found) if modifier.name == "strength" else members(c, found))
    finally:
        choosing.remove(modifier)
