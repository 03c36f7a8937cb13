"""The vocabulary's adjectives and times, each as a test."""

from functools import lru_cache, partial

from kickdoor.runtime.data.context import Adjective, Context
from kickdoor.runtime.data.names import CURSE, HAND, TABLE, TILES, TRAIT
from kickdoor.runtime.data.state import Card, Player, Thing
from kickdoor.runtime.queries import outfit, stats
from kickdoor.runtime.queries.modifiers import allowed
from kickdoor.runtime.queries.selectors import has_word


def other(actor: Player) -> Adjective:
    return lambda _c, thing: thing is not actor


def left(actor: Player) -> Adjective:
    return lambda c, thing: thing in _others(c, actor)[:1]


def right(actor: Player) -> Adjective:
    return lambda c, thing: thing in _others(c, actor)[-1:]


def neighbouring(actor: Player) -> Adjective:
    return lambda c, thing: left(actor)(c, thing) or right(actor)(c, thing)


def _others(c: Context, actor: Player) -> list[Player]:
    return [player for player in c.state.living_from(actor) if player is not actor]


@lru_cache
def pure(trait: str) -> Adjective:
    """Has the trait, and does not ignore its drawbacks."""

    def test(c: Context, thing: Thing) -> bool:
        if not has_word(c, thing, trait):
            return False
        giving = [card for card in _table(thing) if card.face.trait == trait]
        return not (giving and _all_shielded(c, thing, giving))

    return test


@lru_cache
def partly(trait: str) -> Adjective:
    """Has the trait's benefits: in some editions, half an elf is half a human too."""

    def test(c: Context, thing: Thing) -> bool:
        kind = c.state.box.lacking.get(trait)
        is_half = kind and allowed(c.state, "pass_for_human", thing)
        others = is_half and [card for card in _table(thing) if card.face.kind == kind]
        return has_word(c, thing, trait) or bool(others and _all_shielded(c, thing, others))

    return test


def _table(thing: Thing) -> list[Card]:
    return thing.table if isinstance(thing, Player) else []


def _all_shielded(c: Context, player: Thing, cards: list[Card]) -> bool:
    return all(allowed(c.state, "ignore_drawbacks", player, card) for card in cards)


def active(c: Context, thing: Thing) -> bool:
    return thing is c.state.active


def fighter(c: Context, thing: Thing) -> bool:
    return thing is c.fighter


def helper(c: Context, thing: Thing) -> bool:
    return thing is c.helper


def fighting(c: Context, thing: Thing) -> bool:
    return c.state.is_fighting(thing)


def alone(c: Context, thing: Thing) -> bool:
    return thing is c.fighter and c.helper is None


def losing(c: Context, thing: Thing) -> bool:
    return c.state.is_fighting(thing) and stats.margin(c.state) <= 0


def caught(c: Context, thing: Thing) -> bool:
    return c.state.combat is not None and thing is c.state.combat.caught


def dead(c: Context, thing: Thing) -> bool:
    return isinstance(thing, Player) and thing.dead


def victorious(c: Context, thing: Thing) -> bool:
    return thing in c.state.winners


def equipped(c: Context, thing: Thing) -> bool:
    if not isinstance(thing, Card):
        return False
    if thing.equipped or not (thing.since and thing.owner):
        return thing.equipped
    return thing in outfit.fixtures(c.state, thing.owner)


def unequipped(c: Context, thing: Thing) -> bool:
    return (
        isinstance(thing, Card) and carried(c, thing) and thing.face.is_item and not thing.equipped
    )


def handheld(c: Context, thing: Thing) -> bool:
    return isinstance(thing, Card) and stats.value(c.state, "hands", thing) > 0


def carried(c: Context, thing: Thing) -> bool:
    return isinstance(thing, Card) and thing.zone is TABLE


def held(c: Context, thing: Thing) -> bool:
    return isinstance(thing, Card) and thing.zone is HAND


def usable(actor: Player) -> Adjective:
    return lambda c, thing: (
        isinstance(thing, Card)
        and outfit.may_use(c.state, actor, thing)
        and not outfit.has_trait(actor, thing)
    )


def faceup(c: Context, thing: Thing) -> bool:
    return isinstance(thing, Card) and thing.faceup


def lone(c: Context, thing: Thing) -> bool:
    combat = c.state.combat
    return combat is not None and thing in combat.cards and combat.arrivals == 1


def decisive(actor: Player) -> Adjective:
    """Nothing is decisive while that is being worked out, or a bonus for it would never end."""

    def test(c: Context, thing: Thing) -> bool:
        state, key = c.state, ("decisive", actor)
        if not isinstance(thing, Card) or state.reading.get(key) or not state.is_fighting(actor):
            return False
        state.reading[key] = 1
        try:
            margin = outfit.with_item(state, actor, thing, partial(stats.margin, state))
            return margin is not None and margin > 0 and losing(c, actor)
        finally:
            state.reading[key] = 0

    return test


def card(c: Context, thing: Thing) -> bool:
    if not isinstance(thing, Card) or thing.face.role in TILES:
        return False
    return not (thing.face.role is CURSE and thing.zone is TABLE)


def trait(c: Context, thing: Thing) -> bool:
    return isinstance(thing, Card) and thing.face.role is TRAIT


def any_time(c: Context) -> bool:
    return True


def your_turn(c: Context) -> bool:
    return c.you is c.state.active or c.fresh


def any_combat(c: Context) -> bool:
    return c.state.combat is not None


def your_combat(c: Context) -> bool:
    return c.state.is_fighting(c.you)


def since(c: Context, event: str, period: str, anyone: bool) -> bool:
    state = c.state
    in_combat = state.combat.began if state.combat else state.clock + 1
    began = {"turn": state.turn_began, "combat": in_combat, "game": 0}[period]
    return any(
        state.past.get((event, x), -1) >= began for x in (state.players if anyone else [c.you])
    )
