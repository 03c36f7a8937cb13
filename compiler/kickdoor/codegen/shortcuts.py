"""What can be known of an ability before the game, so that the runtime need not run its code."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import TypeAlias, assert_never, get_args

from kickdoor.codegen.python import literal, tuple_of
from kickdoor.model import effects as e
from kickdoor.model.walk import find
from kickdoor.model.words import STATS, TIMES
from kickdoor.model.words.adjectives import Tests, tested_by
from kickdoor.model.words.names import name_word
from kickdoor.model.words.times import Combat

_FIGHTING = e.Is(e.YOU, ((e.Term("fighting", e.Sort.ADJECTIVE),),))
_ACTIVE = e.Is(e.YOU, ((e.Term("active", e.Sort.ADJECTIVE),),))
_YOUR_TURN = e.Time("your turn")  # the same, but for a card that has just been received
_DECLARED = (e.Sort.KIND, e.Sort.DECK, e.Sort.SLOT, e.Sort.TAG, e.Sort.CARD)
# The nodes through which code learns anything of the game.
_Read: TypeAlias = e.Name | e.Selector | e.Term | e.Stat | e.Time | e.Since


@lru_cache(maxsize=256)  # most cards have their kind's
def situations(condition: e.Condition) -> tuple[list[str], bool]:
    """Those in which it may hold, and whether it then always does."""
    verdicts = {
        f"{turn} turn, {combat.name.lower()} combat": _verdict(condition, turn == "own", combat)
        for turn, combat in product(("own", "other"), Combat)
    }
    return [name for name, so in verdicts.items() if so is not False], None not in verdicts.values()


def _verdict(condition: e.Condition, own_turn: bool, combat: Combat) -> bool | None:
    match condition:
        case e.Not(operand):
            inner = _verdict(operand, own_turn, combat)
            return None if inner is None else not inner
        case e.Junction(operator, operands):
            parts = [_verdict(each, own_turn, combat) for each in operands]
            decisive = operator == "or"
            return decisive if decisive in parts else None if None in parts else not decisive
        case e.Time(id):
            return (own_turn or not TIMES[id].own_turn) and combat >= TIMES[id].least_combat
        case e.Is():
            return combat == Combat.OWN if condition == _FIGHTING else None
        case e.Compare() | e.Same() | e.Has() | e.Since() | e.Quantified():
            return None
        case _:
            assert_never(condition)


def confined_to(modifier: e.Modifier) -> str | None:
    """The situations of its card's holder outside which a standing modifier does not hold."""
    tests: list[e.Condition] = []
    if modifier.against and modifier.against.subject == e.FOES and modifier.owner == e.YOU:
        tests.append(_FIGHTING)
    if modifier.condition:
        tests.append(_YOUR_TURN if modifier.condition == _ACTIVE else modifier.condition)
    names = situations(e.Junction("and", tuple(tests)))[0] if tests else []
    return tuple_of([*map(literal, names)]) if 0 < len(names) < 2 * len(Combat) else None


def reach(owner: e.Things) -> dict[str, str | None]:
    """Of a standing `for`: the sort of thing that it can be about, and words that they all bear."""
    if isinstance(owner, e.Name):
        return {"reach": literal("host") if owner.id == "host" and not owner.bound else None}
    if owner.type in (e.Type.PLAYER, e.Type.SIDE):
        return {"reach": literal("players") if owner.type == e.Type.PLAYER else None}
    sort = "attached" if owner.holder == e.THIS_CARD else "cards"
    sort = "fought" if owner.zone == "combat" and owner.type == e.Type.MONSTER else sort
    is_sieve = not (owner.filters or owner.quantity or isinstance(owner.holder, e.Selector))
    return {"reach": literal(sort), "bearing": borne(owner), "is_sieve": "True" * is_sieve or None}


def borne(selector: e.Selector) -> str | None:
    """Words that every card that it finds bears, whoever asks."""
    terms = (*selector.adjectives, selector.noun)
    words = [literal(term.id) for term in terms if term.sort in _DECLARED]
    words += [f"rt.{term.id}" for term in terms if tested_by(term) == Tests.GAME]
    return tuple_of(words) if words else None


def reads_own_table(*code: object) -> str | None:
    """Whether code reads nothing but the table that its card is on, and whose table that is."""
    nodes: Iterator[_Read] = find(get_args(_Read), *code)
    return "True" if all(map(_is_personal, nodes)) else None


def _is_personal(node: _Read) -> bool:
    match node:
        case e.Name():
            word = name_word(node)
            return node.bound or (word is not None and word.on_own_table)
        case e.Selector(zone="table", holder=e.Name(), noun=noun, filters=filters):
            return _is_personal(noun) and all(isinstance(each, e.Where) for each in filters)
        case e.Term(sort=sort):
            return sort in (*_DECLARED, e.Sort.TRAIT) or tested_by(node) == Tests.OWN_TABLE
        case e.Stat(name=name, owner=owner):
            is_coin = name == "gold" and owner.type == e.Type.PLAYER  # which is on no table
            return name in STATS and STATS[name].is_remembered and not is_coin
        case e.Selector() | e.Time() | e.Since():
            return False
        case _:
            assert_never(node)


def modifies_own_table(modifier: e.Modifier) -> str | None:
    rule = modifier.rule
    if modifier.against or (isinstance(rule, e.Change) and rule.stat == "strength"):
        return None
    if isinstance(rule, e.Change):
        return reads_own_table(modifier.owner, modifier.condition, rule.amount)
    if isinstance(rule, e.Identity):
        return reads_own_table(modifier.owner, modifier.condition)
    # What a permission covers is a description of the card that is asked about.
    covers = rule.covers and replace(rule.covers, zone="table", holder=rule.covers.holder or e.YOU)
    return reads_own_table(modifier.owner, modifier.condition, covers)
