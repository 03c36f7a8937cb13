"""Conditions as clauses that can follow "if"."""

from dataclasses import replace
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.text import amounts, nouns, times
from kickdoor.text.phrase import Filling, Phrase, say, series
from kickdoor.text.voice import Voice

_RELATIONS = {
    "=": "equal",
    "!=": "unequal",
    "<": "less",
    "<=": "at_most",
    ">": "more",
    ">=": "at_least",
}
_OPPOSITES = {"=": "!=", "<": ">=", "<=": ">", "odd": "even"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_ACTIVE = ((e.Term("active", Sort.ADJECTIVE),),)


def condition(voice: Voice, test: e.Condition, holds: bool = True) -> Filling:
    negated = "negated" * (not holds)
    match test:
        case e.Not(operand):
            return condition(voice, operand, not holds)
        case e.Junction(operator, operands):
            joint = operator if holds else {"and": "or", "or": "and"}[operator]
            return series(joint, [operand_of(voice, each, holds) for each in operands])
        case e.Compare(operator):
            opposite = replace(test, operator=_OPPOSITES[operator])
            return _comparison(voice, test if holds else opposite)
        case e.Is(subject, alternatives):
            if subject in (e.MUNCHKINS, e.MONSTERS) and isinstance(subject, e.Name):
                who, negated = say(f"name.any_of_{subject.id}", negated), ""
            else:
                who = nouns.things(voice, subject)
            if alternatives == _ACTIVE:
                return say("test.turn", negated, who=who)
            what = series("or", [predicate(voice, terms) for terms in alternatives])
            return say("test.is", negated, who=who, what=what)
        case e.Same(left, right):
            who, what = nouns.things(voice, left), nouns.things(voice, right)
            if isinstance(right, e.Name) and right.plural:
                what = say("name.one_of", what=what)
            return say("test.is", negated, who=who, what=what)
        case e.Has(what):
            return _has(voice, what, negated)
        case e.Time(id):
            return say(f"time.{id.replace(' ', '_')}", "test", negated)
        case e.Since():
            return times.since(voice, "test", test).marked(negated)
        case e.Quantified():
            return _quantified(voice, test, holds)
        case _:
            assert_never(test)


def _quantified(voice: Voice, test: e.Quantified, holds: bool) -> Filling:
    members = test.members
    if isinstance(members, e.Name):
        who = say("name.each_of" if test.every else "name.one_of", what=nouns.name(voice, members))
    else:
        is_plain = test.every and isinstance(test.test, e.Is) and members.type != Type.PLAYER
        shape = "each" if test.every else "any" if holds else "none"
        if is_plain:
            shape = "all_own" if members.holder == e.YOU and members.zone != "hand" else "all"
        who, holds = (
            nouns.selector(voice, members, shape=shape, source=False),
            holds or not test.every,
        )
    voice.pending[test.each.id] = who
    said = condition(voice, test.test)
    return said if holds else say("test.untrue", test=said)


def operand_of(voice: Voice, test: e.Condition, holds: bool = True) -> Filling:
    """One of several tests, marked off if it is itself several."""
    said = condition(voice, test, holds)
    while isinstance(test, e.Not):
        test, holds = test.operand, not holds
    if not isinstance(test, e.Junction):
        return said
    return say("test.nested", "either" * ((test.operator == "or") == holds), test=said)


def predicate(voice: Voice, terms: e.Description) -> Filling:
    if not nouns.is_quality(voice, terms[-1]):
        return say("test.a_noun", noun=nouns.described(voice, terms))
    words = [(nouns.is_quality(voice, term), voice.wording.term(term)) for term in terms]
    return series(
        "and",
        [
            say("test.a_quality", word=w) if plain else say("test.a_noun", noun=w)
            for plain, w in words
        ],
    )


def _has(voice: Voice, what: e.Selector, negated: str) -> Phrase:
    if what.holder is None or what.zone == "group":
        return _there_is(voice, what, negated)
    who, quantity = nouns.things(voice, what.holder), what.quantity or nouns.ONE
    if quantity == nouns.ONE:
        shape, negated = "none" if negated else "one", ""
    else:
        shape = "at_least" if amounts.is_short(quantity.amount) and not quantity.stat else "bare"
    # "Who has a card in their hand", and not "in the hand of that player".
    whose = nouns.pronoun(what.holder) if what.holder.type == Type.PLAYER else None
    if nouns.is_room(voice, what.holder):
        said = nouns.selector(voice, replace(what, holder=None, zone=None), None, shape)
    else:
        said = nouns.selector(voice, what, what.holder, shape, source=False, whose=whose)
    key = "test.wears" if what.noun.sort == Sort.SLOT else "test.has"
    key = "test.is_in" if voice.wording.role(what.noun) == Role.ROOM else key
    return say("test.uses" if what.holder.type == Type.SIDE else key, negated, who=who, what=said)


def _there_is(voice: Voice, what: e.Selector, negated: str) -> Phrase:
    said = nouns.selector(voice, what, shape="none" if negated else "one", source=False)
    return say("test.there_is", what=said)


def _comparison(voice: Voice, test: e.Compare) -> Phrase:
    if test.operator in ("odd", "even"):
        left = amounts.number(voice, test.left)
        return say("test.compare", left=left, bound=say(f"relation.{test.operator}"))
    relation = _RELATIONS[test.operator]
    match test.left, test.right:
        case e.Stat(stat, owner), e.Integer(size) if not nouns.is_several(owner) and (
            unit := amounts.unit_of(voice, stat)
        ):
            what = _so_many(voice, relation, size, unit)
            return say("test.has", who=nouns.things(voice, owner), what=what)
        case e.Stat(stat), e.Integer(size) if amounts.is_word(voice, stat, "margin") and (
            relation in ("more", "at_least") and size > 0
        ):
            return say("test.leads", relation, n=size)
        case e.Count(e.Selector(holder=holder) as counted), e.Integer() as amount if (
            not nouns.is_several(holder)
        ):
            holder = None if counted.zone == "group" else holder
            who = nouns.things(voice, holder) if holder else None
            counted = replace(counted, quantity=e.Quantity(amount))
            what = nouns.selector(voice, counted, holder, "count", source=False)
            what = say("test.amount", relation, noun=what)
            return say("test.has" if holder else "test.there_is", who=who, what=what)
        case e.Count(e.Name(id="monsters" | "munchkins" as side)), e.Integer() as amount:
            monster = voice.wording.term(nouns.GENERAL[Type.MONSTER])
            what = amounts.measure(
                voice, amount, monster if side == "monsters" else say("noun.munchkin")
            )
            return say("test.there_is", what=say("test.amount", relation, noun=what))
    left, right = (amounts.number(voice, side) for side in (test.left, test.right))
    is_gold = isinstance(test.left, e.Stat) and test.left.name == "gold"
    is_figure = isinstance(right, int)
    if is_gold and is_figure:
        right, is_figure = say("number.gold", n=right), False
    bound = say(f"relation.{relation}", "figure" * is_figure, n=right)
    return say("test.compare", left=left, bound=bound)


def _so_many(voice: Voice, relation: str, size: int, unit: Phrase) -> Phrase:
    if (relation, size) in (("equal", 0), ("at_most", 0), ("less", 1)):
        return say("pick.none", "singular", "tally", noun=unit)
    if (relation, size) in (("unequal", 0), ("more", 0)):
        relation, size = "at_least", 1
    return say("test.amount", relation, noun=amounts.measure(voice, e.Integer(size), unit))


def is_about(test: e.Condition, name: e.Things) -> bool:
    """Whether a test starts with this name, so that it can be a relative clause."""
    match test.operand if isinstance(test, e.Not) else test:
        case e.Is(subject) | e.Same(subject) | e.Compare(left=e.Stat(owner=subject)):
            return subject == name
        case e.Has(what):
            return what.holder == name and what.zone != "group"
    return False


def where(voice: Voice, filter: e.Where, relative: Phrase) -> Phrase:
    """A relative clause if the test is plainly about the thing, and an aside if not."""
    if not is_about(filter.condition, filter.it):
        return say("place.provided", test=condition(voice, filter.condition))
    voice.pending[filter.it.id] = relative
    return say("place.relative", test=condition(voice, filter.condition))
