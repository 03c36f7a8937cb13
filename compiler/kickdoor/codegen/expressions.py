"""Numbers, things and conditions as Python expressions."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from kickdoor.codegen.python import call, literal
from kickdoor.model import effects as e
from kickdoor.model.effects import Sort, Stance, Type
from kickdoor.model.walk import find
from kickdoor.model.words.adjectives import Tests, adjectives_in, tested_by
from kickdoor.model.words.names import GivenBy, name_word

ONE = "one"
_CARRIED = e.Term("carried", Sort.ADJECTIVE)


class NotKnownYet(Exception):
    """The value depends on a die or a choice that is still to come."""


@dataclass(frozen=True)
class Expressions:
    variables: dict[str, str] = field(default_factory=dict)  # bound names, as Python knows them
    captured: dict[str, e.Name] | None = None  # filled in code that runs later than its effect
    foreseeing: bool = False  # the code only asks whether something can be done
    rolled: tuple[tuple[e.Dice, str], ...] = ()  # dice rolled ahead, and where their results are
    taken: e.Selector | None = None  # the cards that the action at hand takes from their place
    objects: tuple[object, ...] = ()  # all that it acts on
    able: tuple[e.Selector, str] | None = None  # a choice in a cost, and a test of `ONE` of them

    def knowing(self, name: e.Name, variable: str) -> "Expressions":
        return replace(self, variables={**self.variables, name.id: variable})

    def pronoun(self, name: e.Name) -> tuple["Expressions", str]:
        word, depth = name.id.split()
        variable = word if depth == "1" else f"{word}{depth}"
        return self.knowing(name, variable), variable

    def name(self, name: e.Name) -> str:
        if name.bound and name.id in self.variables:
            return self.variables[name.id]
        if self.captured is not None and _is_fleeting(name):
            self.captured[name.id] = name
            return f"c.names[{literal(name.id)}]" + "[0]" * (" " in name.id)
        if name.bound:
            raise NotKnownYet
        return f"c.{name.id.removeprefix('this ')}"

    def number(self, number: e.Number, nested: bool = False) -> str:
        match number:
            case e.Integer(value):
                return str(value)
            case e.Unlimited():
                return "rt.UNLIMITED"
            case e.Name():
                return self.name(number)
            case e.Dice():
                return self._result(number) or f"({self._roll(number)})"
            case e.Stat(name, owner):
                return call("rt.stat", "c", literal(name), self.read(owner))
            case e.Count(things):
                return call("rt.count", "c", self.read(things))
            case e.Arithmetic("/" | "/ up" as operator, left, right):
                up = "True" if operator == "/ up" else None
                return call("rt.divided", self.number(left), self.number(right), up=up)
            case e.Arithmetic(operator, left, right):
                sign = "*" if operator == "per" else operator
                text = f"{self.number(left, True)} {sign} {self.number(right, True)}"
                return f"({text})" if nested else text
            case _:
                assert_never(number)

    def whole_line(self, number: e.Number) -> str:
        """A number that is all that its line computes, so that a `yield` needs no brackets."""
        if isinstance(number, e.Dice):
            return self._result(number) or self._roll(number)
        return self.number(number)

    def _result(self, dice: e.Dice) -> str | None:
        return next((result for each, result in self.rolled if each is dice), None)

    def _roll(self, dice: e.Dice) -> str:
        if self.foreseeing:
            raise NotKnownYet
        return f"yield from rt.roll(c, {self.things(dice.roller)}, {dice.count}, {dice.sides})"

    def things(self, things: e.Things, least: int = 0) -> str:
        """The things, picked if need be. `least` is the fewest that `up to` allows."""
        if isinstance(things, e.Name):
            return self.name(things)
        if is_chosen(things) and not self.foreseeing:
            return f"({self.pick(things, 'choose', least)})"
        found, quantity = self.candidates(things), things.quantity
        if quantity is None:
            return found
        amount = self.number(quantity.amount)
        is_top_of_deck = (quantity.order, things.zone) == ("topmost", "deck")
        if is_top_of_deck and things.noun.sort == Sort.DECK and things in self.objects:
            amount = call("rt.replenish", "c", literal(things.noun.id), amount)
            return call("rt.first", amount=amount, things=found)  # in this order
        if quantity.order in e.IN_A_PILE:
            return call("rt.first", found + "[::-1]" * (quantity.order == "bottommost"), amount)
        if self.foreseeing:
            return found
        picked = call("rt.at_random", "c", found, amount)
        return self._set_aside(things, picked) if things.zone == "group" else picked

    def _set_aside(self, things: e.Selector, picked: str) -> str:
        assert things.holder is not None
        return call("rt.set_aside", "c", self.things(things.holder), picked)

    def pick(self, things: e.Selector, reason: str, least: int, leaving: str | None = None) -> str:
        """A player's choice, as a bare `yield`. It must leave enough for the demands `leaving`."""
        assert things.quantity is not None
        found, quantity = self.candidates(things), things.quantity
        amount, who = self.number(quantity.amount), self.things(things.actor or e.YOU)
        if quantity.stat:
            verb = "rt.pick_within" if quantity.up_to else "rt.pick_totalling"
            arguments = (found, literal(quantity.stat), amount, literal(reason))
            return f"yield from {call(verb, 'c', who, *arguments)}"
        at_least = str(least) if quantity.up_to else None
        of_group = "True" if things.zone == "group" else None
        given = ("c", who, found, amount, literal(reason))
        pick = call("rt.pick", *given, least=at_least, leaving=leaving, of_group=of_group)
        return self._set_aside(things, f"(yield from {pick})") if of_group else f"yield from {pick}"

    def read(self, things: e.Things) -> str:
        """Things that are only looked at, so that a tie for highest or lowest needs no choice."""
        if (
            isinstance(things, e.Selector)
            and things.quantity == e.Quantity(e.Integer(1))
            and any(isinstance(filter, e.Extreme) for filter in things.filters[-1:])
        ):
            return call("rt.first", self.candidates(things), "1")
        return self.things(things)

    def candidates(self, selector: e.Selector, most: str | None = None) -> str:
        """With `most`, the search may end once it has found so many."""
        terms = (*selector.adjectives, selector.noun)
        test = self.able[1] if self.able and self.able[0] is selector else None
        # Printed words are quicker to test, so they go first.
        words = self.words(tuple(sorted(terms, key=_needs_function)), selector.actor)
        says_how = any(word.tests == Tests.OWN_TABLE for word in adjectives_in(*terms))
        if selector.noun.sort == Sort.SLOT and selector.zone == "table" and not says_how:
            words.append("rt.equipped")  # a bare slot is what is worn there
        if selector.noun.sort == Sort.TRAIT and selector.type != Type.PLAYER:
            words.append("rt.trait")  # the Elf card, and not a follower who is an elf
        if selector.type == Type.SIDE:
            found = "rt.sides(c)"
        elif selector.holder and selector.zone == "group":
            spare = "True" if selector is self.taken else None
            found = call("rt.unpicked", "c", self.things(selector.holder), spare=spare)
        elif selector.holder and selector.type == Type.PLAYER:
            found = call("rt.owners", "c", self.read(selector.holder), *words)
        elif selector.type == Type.PLAYER:
            found = call("rt.players", "c", *words, reverse="True" if selector.reverse else None)
        else:
            holder = self.read(selector.holder) if selector.holder else None
            finder = "rt.spare" if selector is self.taken else "rt.cards"
            most = None if selector.filters or test else most
            is_laid = selector.zone == "owned" and _CARRIED in terms
            zone = "table" if is_laid else selector.zone or "table"
            found = call(finder, "c", literal(zone), *words, of=holder, most=most)
        for filter in selector.filters:
            inner, it = self.pronoun(filter.it)
            if isinstance(filter, e.Extreme):
                best = "rt.highest" if filter.highest else "rt.lowest"
                found = call(best, found, f"lambda {it}: {inner.number(filter.measure)}")
            else:
                found = f"[{it} for {it} in {found} if {inner.condition(filter.condition)}]"
        return f"[{ONE} for {ONE} in {found} if {test}]" if test else found

    def words(self, terms: e.Description, actor: e.Things | None = None) -> list[str]:
        return [word for term in terms if (word := self._word(term, actor or e.YOU))]

    def _word(self, term: e.Term, actor: e.Things) -> str | None:
        match tests := tested_by(term):
            case None:
                lens = {Stance.BENEFIT: "rt.partly", Stance.DRAWBACK: "rt.pure"}.get(term.stance)
                return call(lens, literal(term.id)) if lens else literal(term.id)
            case Tests.RELATION:
                return call(f"rt.{term.id}", self.things(actor))
            case Tests.OWN_TABLE | Tests.STATS | Tests.GAME:
                return f"rt.{term.id}"
            case Tests.NOTHING:
                return None
            case _:
                assert_never(tests)

    def condition(self, condition: e.Condition, nested: bool = False) -> str:
        match condition:
            case e.Compare("odd" | "even" as parity, left):
                return f"{self.number(left, nested=True)} % 2 == {int(parity == 'odd')}"
            case e.Compare(operator, left, right):
                sign = "==" if operator == "=" else operator
                return f"{self.number(left)} {sign} {self.number(right)}"
            case e.Is(subject, alternatives):
                who = self.read(subject)
                tests = [call("rt.is_", "c", who, *self.words(terms)) for terms in alternatives]
                return _joined("or", tests, nested)
            case e.Same(left, right):
                return call("rt.same", "c", self.read(left), self.things(right))
            case e.Has(what):
                return self.enough(what)
            case e.Time(id):
                return f"rt.{id.replace(' ', '_')}(c)"
            case e.Since(event, anyone, period):
                return call("rt.since", "c", literal(event), literal(period), anyone=str(anyone))
            case e.Not(operand):
                return f"not {self.condition(operand, nested=True)}"
            case e.Junction(operator, operands):
                return _joined(operator, [self.condition(each, True) for each in operands], nested)
            case e.Quantified():
                return self._quantified(condition)
            case _:
                assert_never(condition)

    def _quantified(self, test: e.Quantified) -> str:
        inner, each = self.pronoun(test.each)
        # Dice are rolled once for all the members, and outside the lambda, which cannot yield.
        rolled = [(dice, f"rolled{n}") for n, dice in enumerate(find(e.Dice, test.test))]
        given = "".join(f", {result}={self.number(dice)}" for dice, result in rolled)
        holds = replace(inner, rolled=(*rolled, *self.rolled)).condition(test.test)
        quantifier = "rt.every" if test.every else "rt.some"
        return call(quantifier, "c", self.read(test.members), f"lambda {each}{given}: {holds}")

    def enough(self, selector: e.Selector) -> str:
        """Whether a selector finds as much as it asks for."""
        quantity = selector.quantity
        if quantity and quantity.stat and not quantity.up_to:
            total = call("rt.stat", "c", literal(quantity.stat), self.candidates(selector))
            return f"{total} >= {self.number(quantity.amount)}"
        needed = self.number(least := fewest(selector))
        most = needed if isinstance(least, e.Integer) else None
        return f"len({self.candidates(selector, most)}) >= {needed}"


def fewest(selector: e.Selector) -> e.Number:
    """How many a selector must find to have enough."""
    quantity = selector.quantity
    return quantity.amount if quantity and not quantity.up_to else e.Integer(1)


def is_chosen(selector: e.Selector) -> bool:
    """Whether a player has to pick among what it finds."""
    return selector.quantity is not None and selector.quantity.order == "chosen"


def _is_fleeting(name: e.Name) -> bool:
    """Whether its value is gone once the effect has run."""
    word = name_word(name)
    return name.bound or (word is not None and word.given_by in (GivenBy.EVENT, GivenBy.BINDING))


def _needs_function(term: e.Term) -> bool:
    return tested_by(term) is not None or term.stance != Stance.PLAIN


def _joined(operator: str, tests: list[str], nested: bool) -> str:
    text = f" {operator} ".join(tests)
    return f"({text})" if nested and len(tests) > 1 else text
