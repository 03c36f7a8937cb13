"""Conditions as clauses that can follow "if", and moments as clauses that start a sentence."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Immediately, Moment, Window
from kickdoor.model.effects import Sort, Type
from kickdoor.text import nouns
from kickdoor.text.phrase import Filling, Phrase, say, series

_RELATIONS = {
    "=": "equal",
    "!=": "unequal",
    "<": "less",
    "<=": "at_most",
    ">": "more",
    ">=": "at_least",
}
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def condition(voice: nouns.Voice, test: e.Condition, holds: bool = True) -> Filling:
    negated = "negated" * (not holds)
    match test:
        case e.Not(operand):
            return condition(voice, operand, not holds)
        case e.Junction(operator, operands):
            joint = operator if holds else {"and": "or", "or": "and"}[operator]
            return series(joint, [_nested(voice, operand, holds) for operand in operands])
        case e.Compare():
            return _comparison(
                voice, test if holds else replace(test, operator=_OPPOSITES[test.operator])
            )
        case e.Is(subject, alternatives):
            if subject.type == Type.SIDE and isinstance(subject, e.Name) and subject.id != "target":
                who, negated = say(f"name.any_of_{subject.id}", negated), ""
            else:
                who = nouns.things(voice, subject)
            what = series("or", [_predicate(voice, terms) for terms in alternatives])
            return say("test.is", negated, who=who, what=what)
        case e.Same(left, right):
            return say(
                "test.is", negated, who=nouns.things(voice, left), what=nouns.things(voice, right)
            )
        case e.Has(what):
            return _has(voice, what, negated)
        case e.Time(id):
            return say(f"time.{id.replace(' ', '_')}", "test", negated)
        case e.Since(event, anyone):
            return say("test.since", negated, event=_event(voice, "after", event, anyone))
        case _:
            assert_never(test)


def _nested(voice: nouns.Voice, test: e.Condition, holds: bool) -> Filling:
    inner = test.operand if isinstance(test, e.Not) else test
    said = condition(voice, test, holds)
    return say("test.nested", test=said) if isinstance(inner, e.Junction) else said


def _predicate(voice: nouns.Voice, terms: e.Description) -> Filling:
    last = voice.wording.term(terms[-1])
    if terms[-1].sort in (Sort.ADJECTIVE, Sort.TAG) or voice.wording.is_adjective(last):
        return series("and", [_quality(voice, term) for term in terms])
    return say("test.a_noun", noun=nouns.described(voice, terms))


def _quality(voice: nouns.Voice, term: e.Term) -> Phrase:
    word = voice.wording.term(term)
    if term.sort in (Sort.ADJECTIVE, Sort.TAG) or voice.wording.is_adjective(word):
        return say("test.a_quality", word=word)
    return say("test.a_noun", noun=word)


def _has(voice: nouns.Voice, what: e.Selector, negated: str) -> Phrase:
    assert what.holder is not None
    who = nouns.things(voice, what.holder)
    quantity = what.quantity
    shape = None if quantity and quantity.stat else "at_least"
    if quantity is None or (quantity.amount == e.Integer(1) and not quantity.stat):
        shape, negated = "none" if negated else "one", ""
    elif not isinstance(quantity.amount, e.Integer) and not quantity.stat:
        shape = "bare"
    said = nouns.selector(voice, what, what.holder, shape, source=False)
    is_side = what.holder.type == Type.SIDE
    return say("test.uses" if is_side else "test.has", negated, who=who, what=said)


def _comparison(voice: nouns.Voice, test: e.Compare) -> Phrase:
    relation = _RELATIONS[test.operator]
    match test.left, test.right:
        case e.Count(e.Selector(holder=holder) as counted), e.Integer() as amount:
            counted = replace(counted, quantity=e.Quantity(amount))
            what = nouns.selector(voice, counted, holder, "counted", source=False)
            what = say("test.amount", relation, noun=what)
            if holder:
                return say("test.has", who=nouns.things(voice, holder), what=what)
            return say("test.there_is", what=what)
        case e.Count(e.Name(id="monsters" | "munchkins" as side)), e.Integer(amount):
            noun = voice.wording.term(e.Term("monster", Sort.KIND))
            noun = noun if side == "monsters" else say("noun.munchkin")
            what = say("test.amount", relation, noun=nouns.measure(voice, e.Integer(amount), noun))
            return say("test.there_is", what=what)
    left, right = (nouns.number(voice, side) for side in (test.left, test.right))
    is_figure = isinstance(right, int)
    bound = say(f"relation.{relation}", "figure" * is_figure, n=right)
    return say("test.compare", left=left, bound=bound)


def where(voice: nouns.Voice, filter: e.Where, relative: Phrase) -> Phrase:
    """A relative clause if the test is plainly about the thing, and an aside if not."""
    test = filter.condition.operand if isinstance(filter.condition, e.Not) else filter.condition
    match test:
        case e.Is(subject) | e.Same(subject) | e.Compare(left=e.Stat(owner=subject)):
            is_about_it = subject == filter.it
        case e.Has(what):
            is_about_it = what.holder == filter.it
        case _:
            is_about_it = False
    if is_about_it:
        inner = voice.introducing(filter.it, relative)
        return say("place.relative", test=condition(inner, filter.condition))
    return say("place.provided", test=condition(voice, filter.condition))


def _event(voice: nouns.Voice, timing: str, event: str, anyone: bool) -> Phrase:
    who = say("name.anyone" if anyone else "name.you")
    foe = (
        nouns.name(voice, e.THIS_MONSTER)
        if voice.on_monster and not anyone
        else say("name.a_monster")
    )
    return say(f"event.{event}", timing, who=who, foe=foe)


def moment(voice: nouns.Voice, at: Moment) -> Phrase:
    test = at.condition and condition(voice, at.condition)
    return say(
        "time.moment", at.timing, event=_event(voice, at.timing, at.event, at.anyone), test=test
    )


def until(voice: nouns.Voice, duration: e.Duration) -> Phrase:
    return say("duration.until", event=_event(voice, "after", duration.period, duration.anyone))


def window(voice: nouns.Voice, when: Window) -> Filling:
    """The time as an adverb, such as "during any combat", and then any further test."""
    if isinstance(when, Immediately):
        return say("time.immediately")
    if isinstance(when, Moment):
        return moment(voice, when)
    is_and = isinstance(when, e.Junction) and when.operator == "and"
    parts = when.operands if is_and and isinstance(when, e.Junction) else (when,)
    times: list[Filling] = []
    others = []
    for part in parts:
        if isinstance(part, e.Time):
            times.append(say(f"time.{part.id.replace(' ', '_')}"))
        elif isinstance(part, e.Since):
            times.append(say("time.since", event=_event(voice, "after", part.event, part.anyone)))
        else:
            others.append(part)
    test = series(
        "and",
        [_nested(voice, part, True) if others[1:] else condition(voice, part) for part in others],
    )
    return say("time.window", time=series("together", times) or say("time.any_time"), test=test)
