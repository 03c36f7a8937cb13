"""The model's things, numbers and tests in one normal form, so that two cards can be compared."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Card, Noun, Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import is_single
from kickdoor.model.words import ADJECTIVES, TIMES
from kickdoor.reading.formulas import Formula, Unknown, applied, spelt

DIE = Unknown("roll", (1, 2, 3, 4, 5, 6))
_TURN = Unknown("turn", (0, 1))
_COMBAT = Unknown("combat", (0, 1, 2))  # none, another's, yours
CLOCKS = _TURN, _COMBAT
_COMBATS: tuple[Formula, ...] = (1, applied(">=", _COMBAT, 1), applied("=", _COMBAT, 2))
_TIMES = {id: _TURN if time.own_turn else _COMBATS[time.least_combat] for id, time in TIMES.items()}
_AS_TIMES = {id: word.as_time for id, word in ADJECTIVES.items() if word.as_time}
_SILENT = ("player", "card", "any")
_SAID_ZONES = (*e.OUT_OF_PLAY, "middle")
_OPPOSED = {"fighter": ("fighter", "helper"), "helper": ("fighter", "helper")}


def manner(quantity: e.Quantity | None) -> list[str]:
    """How things are picked, where that is not simply so many by choice."""
    if quantity is None:
        return []
    order: list[str] = [quantity.order] * (quantity.order != "chosen")
    return order + ["up_to"] * quantity.up_to + [f"totalling {quantity.stat}"] * bool(quantity.stat)


@dataclass(frozen=True)
class Terms:
    card: Card
    nouns: Mapping[tuple[Sort, str], Noun]
    sexes: tuple[str, ...]
    names: Mapping[str, Formula] = field(default_factory=dict)  # what each name stands for
    picked: Mapping[str, e.Selector] = field(default_factory=dict)  # likewise, for things
    is_facing: bool = False  # on a monster, where the fighter and the munchkins are `you`
    actor: str = "you"

    def knowing(self, name: e.Name | None, meaning: Formula | e.Selector) -> "Terms":
        if name is None:
            return self
        if isinstance(meaning, e.Selector):
            return replace(self, picked={**self.picked, name.id: meaning})
        return replace(self, names={**self.names, name.id: meaning})

    def resolved(self, things: e.Things) -> e.Things:
        return self.picked.get(things.id, things) if isinstance(things, e.Name) else things

    def word(self, term: e.Term) -> str:
        noun = self.nouns.get((term.sort, term.id))
        is_synonym = noun and noun.alias and (Sort.KIND, noun.alias) in self.nouns
        return str(noun.alias) if noun and is_synonym else term.id.rpartition(".")[2]

    def things(self, things: e.Things) -> str:
        """A description in words. A name is what it was bound to."""
        things = self.resolved(things)
        if isinstance(things, e.Name):
            said = str(self.names.get(things.id, things.id))
            if self.card.role in (Role.MONSTER, Role.ENHANCER) and things.type == Type.MONSTER:
                said = "this monster" if said == "subject" else said
        else:
            said = self.described(things)
            if things.quantity and not is_single(replace(things, quantity=None)):
                said = f"{spelt(self.number(things.quantity.amount))} {said}"
            said = " ".join([*manner(things.quantity), said])
            said += f" of {holder}" if (holder := self.holder(things)) != self.actor else ""
        is_you = self.is_facing and said in ("fighter", "munchkins", "each fighting")
        return "you" if is_you else said

    def holder(self, selector: e.Selector) -> str:
        is_held = selector.holder and selector.zone != "group"
        said = self.things(selector.holder) if selector.holder and is_held else self.actor
        return said if said == self.actor else re.sub(r"^1\b", "any", said).strip()

    def described(self, selector: e.Selector) -> str:
        """What a selector looks for and where, without how many and whose."""
        terms = [*selector.adjectives, selector.noun]
        tests = []
        for each in selector.filters:
            match each:
                case e.Extreme():
                    measure = each.stat or spelt(self.knowing(each.it, "it").number(each.measure))
                    tests.append(f"{'highest' if each.highest else 'lowest'} {measure}")
                case e.Where(it=it, condition=e.Is(subject, (only,))) if subject == it:
                    terms += only
                case _:
                    tests.append(spelt(self.knowing(each.it, "it").test(each.condition)))
        # The best of those that have any is as good as the best.
        tests = [x for x in tests if f"highest {x.removesuffix(' of it >= 1')}" not in tests]
        tests += ["hands of it >= 1"] * any(term.id == "handheld" for term in terms)
        if selector.holder and selector.zone == "group":
            tests.append(f"among {self.things(selector.holder)}")
        sorts = {term.sort for term in terms}
        words = {self.word(term) for term in terms} - {*_SILENT, "carried", "handheld"}
        if sorts & {Sort.TAG, Sort.SLOT, Sort.CARD} or {"item", "oneshot"} <= words:
            words -= {"item", *["equipped"] * (Sort.SLOT in sorts)}
        if selector.type == Type.PLAYER:
            is_each = not (selector.quantity or is_single(selector))
            is_any = any(term.id == "any" for term in terms)
            return " ".join([*["any" if is_any else "each"] * is_each, *sorted(words), *tests])
        is_general = not words or sorts <= {Sort.DECK, Sort.NOUN}
        is_laid = selector.zone == "table" or any(term.id == "carried" for term in terms)
        zone: str | None = selector.zone if selector.zone in _SAID_ZONES else None
        zone = zone or ("play" if is_general and is_laid else None)
        return " ".join([*(sorted(words) or ["card"]), *tests, *[f"in {zone}"] * bool(zone)])

    def number(self, number: e.Number) -> Formula:
        match number:
            case e.Integer(value):
                return value
            case e.Unlimited():
                return Unknown("unlimited", (1000,))
            case e.Dice():
                return DIE if (number.count, number.sides) == (1, 6) else Unknown("roll dice")
            case e.Name():
                known = self.names.get(number.id, Unknown(number.id))
                return Unknown(f"number {known}") if isinstance(known, str) else known
            case e.Stat(name, owner):
                is_counter = (noun := self.nouns.get((Sort.STAT, name))) and noun.counts_for
                if owner == e.THIS_CARD and name in self.card.numbers and not is_counter:
                    return self.card.numbers[name]
                return Unknown(f"{name} of {self.things(owner).removeprefix('1 ')}")
            case e.Count(things):
                return self.count(things)
            case e.Arithmetic(sign, left, right):
                return applied(sign.replace("per", "*"), self.number(left), self.number(right))
            case _:
                assert_never(number)

    def count(self, things: e.Things) -> Formula:
        if isinstance(things, e.Name):
            return Unknown(f"number {self.things(things)}")
        if things.type == Type.PLAYER and self.is_facing:
            who, test = self.members(things)
            if who == "you" and test != 1:  # counting the fighters who fit is asking if you do
                return test
        holder = self.holder(things).replace("each other", "any other").replace("each", "any")
        return Unknown(f"number {self.described(things).removesuffix(' in play')} of {holder}")

    def members(self, selector: e.Selector, who: str = "") -> tuple[str, Formula]:
        """Some players as those of a wider group who pass a test."""
        traits = tuple(t for t in (*selector.adjectives, selector.noun) if t.sort == Sort.TRAIT)
        wheres = [each for each in selector.filters if isinstance(each, e.Where)]
        if selector.quantity or selector.holder or len(wheres) < len(selector.filters):
            return self.things(selector), 1
        kept = tuple(t for t in (*selector.adjectives, selector.noun) if t not in traits)
        wider = e.Selector(Type.PLAYER, e.Term("player", Sort.NOUN), kept)
        who = who or self.things(wider)
        tests = [self.knowing(each.it, who).test(each.condition) for each in wheres]
        return who, applied("and", *(self.fits(who, term) for term in traits), *tests)

    def fits(self, who: str, term: e.Term) -> Formula:
        id, noun = self.word(term), self.nouns.get((term.sort, term.id))
        if who == "you" and id in _AS_TIMES:
            return 1 if self.is_facing and id == "fighting" else _TIMES[_AS_TIMES[id]]
        if id in self.sexes or id in _OPPOSED:
            values = _OPPOSED.get(id, self.sexes)
            return applied("=", Unknown(f"{who} is", values), id)
        if noun and noun.sort == Sort.TRAIT and (kind := noun.kind or noun.lacks):
            # Having two of a kind is rare, and printed cards do not spell that case out.
            has_it = applied("=", Unknown(f"{who} is by {kind}_"), id)
            has_none = applied("<=", Unknown(f"number {kind} of {who}"), 0)
            return applied("as", has_it, has_none) if noun.lacks else has_it
        who = {"foes": "monsters", "fighter": "you" if id == "alone" else who}.get(who, who)
        is_given = id in _SILENT or (id == "monster" and who != "it")
        holds = 1 if is_given else Unknown(f"{who} is {id}", (0, 1))
        is_fighting = who == "you" and id in ("alone", "losing") and not self.is_facing
        return applied("and", _COMBATS[2] if is_fighting else 1, holds)

    def test(self, test: e.Condition | None) -> Formula:
        match test:
            case None:
                return 1
            case e.Compare("odd" | "even" as parity, left):
                is_odd = applied("odd", self.number(left))
                return is_odd if parity == "odd" else applied("not", is_odd)
            case e.Compare(sign, left, right):
                return applied(sign, self.number(left), self.number(right))
            case e.Is(subject, alternatives):
                who = self.things(subject)
                fitting = ([self.fits(who, term) for term in terms] for terms in alternatives)
                return applied("or", *(applied("and", *tests) for tests in fitting))
            case e.Same(left, right):
                one, other = self.things(left), self.things(right)
                role = e.Term(other, Sort.ADJECTIVE)
                return self.fits(one, role if one != other else replace(role, id="fighter"))
            case e.Has(what):
                least = self.number(what.quantity.amount) if what.quantity else 1
                return applied(">=", self.count(what), least)
            case e.Time(id):
                return _TIMES[id]
            case e.Since(event, anyone, period):
                within = f" in {period}" * (period != "turn")
                return Unknown(f"since {'any ' * anyone}{event}{within}", (0, 1))
            case e.Not(operand):
                return applied("not", self.test(operand))
            case e.Junction(sign, operands):
                return applied(sign, *map(self.test, operands))
            case e.Quantified(every, members, each, inner):
                who = self.things(members)
                who = who if every else who.replace("each", "any")
                return self.knowing(each, who).test(inner)
            case _:
                assert_never(test)
