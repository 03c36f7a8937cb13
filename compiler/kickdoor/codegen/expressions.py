"""Numbers, things and conditions as Python expressions."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from kickdoor.codegen.python import call, literal
from kickdoor.model import effects as e
from kickdoor.model.effects import Sort, Stance, Type
from kickdoor.model.walk import find

_ATTRIBUTES = {"this card": "card", "this monster": "monster"}
_RELATIVE = {"other", "left", "right", "neighbouring", "usable", "yours"}
_RELATIVE |= {"present", "adjacent", "nearby", "visible"}
_ALWAYS_TRUE = ("player", "side", "any")
_OF_THE_MOMENT = ("target", "actor", "subject", "cause", "amount")


class NotKnownYet(Exception):
    """The value depends on a die or a choice that is still to come."""


@dataclass(frozen=True)
class Expressions:
    variables: dict[str, str] = field(default_factory=dict)  # bound names, as Python knows them
    captured: dict[str, e.Name] | None = None  # filled in code that runs later than its effect
    foreseeing: bool = False  # the code only asks whether something can be done
    rolled: tuple[tuple[e.Dice, str], ...] = ()  # dice rolled ahead, and where their results are
    taken: e.Selector | None = None  # the cards that the action at hand takes from their place

    def knowing(self, name: e.Name, variable: str) -> "Expressions":
        return replace(self, variables={**self.variables, name.id: variable})

    def pronoun(self, name: e.Name) -> tuple["Expressions", str]:
        word, depth = name.id.split()
        variable = word if depth == "1" else f"{word}{depth}"
        return self.knowing(name, variable), variable

    def name(self, name: e.Name) -> str:
        if name.bound and name.id in self.variables:
            return self.variables[name.id]
        if self.captured is not None and (name.bound or name.id in _OF_THE_MOMENT):
            self.captured[name.id] = name
            return f"c.names[{literal(name.id)}]" + "[0]" * (" " in name.id)
        if name.bound:
            raise NotKnownYet
        return f"c.{_ATTRIBUTES.get(name.id, name.id)}"

    def number(self, number: e.Number, nested: bool = False) -> str:
        match number:
            case e.Integer(value):
                return str(value)
            case e.Unlimited():
                return "rt.UNLIMITED"
            case e.Name():
                return self.name(number)
            case e.Dice(count, sides, roller):
                if known := [result for dice, result in self.rolled if dice is number]:
                    return known[0]
                if self.foreseeing:
                    raise NotKnownYet
                return f"(yield from rt.roll(c, {self.things(roller)}, {count}, {sides}))"
            case e.Stat(name, owner):
                return call("rt.stat", "c", literal(name), self.read(owner))
            case e.Count(things):
                return call("rt.count", "c", self.read(things))
            case e.Arithmetic("/", left, right):
                return call("rt.divided", self.number(left), self.number(right))
            case e.Arithmetic(operator, left, right):
                sign = "*" if operator == "per" else operator
                text = f"{self.number(left, True)} {sign} {self.number(right, True)}"
                return f"({text})" if nested else text
            case _:
                assert_never(number)

    def things(
        self,
        things: e.Things,
        reason: str = "choose",
        least: int = 0,
        leaving: str | None = None,
    ) -> str:
        """The things, picked if need be. `least` is the fewest that `up to` allows."""
        if isinstance(things, e.Name):
            return self.name(things)
        found, quantity = self.candidates(things), things.quantity
        if quantity is None:
            return found
        amount = self.number(quantity.amount)
        if quantity.order == "topmost" or (reason == "read" and things.filters):
            return call("rt.first", found, amount)
        if self.foreseeing:
            return found
        if quantity.order == "random":
            return call("rt.at_random", "c", found, amount)
        who = self.things(things.actor or e.YOU)
        if quantity.stat:
            arguments = (found, literal(quantity.stat), amount, literal(reason))
            return f"(yield from {call('rt.pick_totalling', 'c', who, *arguments)})"
        fewest = str(least) if quantity.up_to else None
        pick = call(
            "rt.pick", "c", who, found, amount, literal(reason), least=fewest, leaving=leaving
        )
        return f"(yield from {pick})"

    def read(self, things: e.Things) -> str:
        """Things that are only looked at, so that a tie for highest or lowest needs no choice."""
        is_tie = (
            isinstance(things, e.Selector)
            and things.quantity == e.Quantity(e.Integer(1))
            and any(isinstance(filter, e.Extreme) for filter in things.filters[-1:])
        )
        return self.things(things, "read" if is_tie else "choose")

    def candidates(self, selector: e.Selector, most: str | None = None) -> str:
        """With `most`, the search may end once it has found so many."""
        words = self.words((*selector.adjectives, selector.noun), selector.actor)
        words.sort(key=lambda word: word.startswith("rt."))  # printed words are quicker to test
        says_how = {"rt.equipped", "rt.unequipped", "rt.carried"} & set(words)
        if selector.noun.sort == Sort.SLOT and selector.zone == "table" and not says_how:
            words.append("rt.equipped")  # a bare slot is what is worn there
        if selector.noun.sort == Sort.TRAIT and selector.type != Type.PLAYER:
            words.append("rt.trait")  # the Elf card, and not a follower who is an elf
        if selector.type == Type.SIDE:
            found = "rt.sides(c)"
        elif selector.type == Type.PLAYER:
            found = call("rt.players", "c", *words, reverse="True" if selector.reverse else None)
        else:
            holder = self.read(selector.holder) if selector.holder else None
            finder = "rt.spare" if selector is self.taken else "rt.cards"
            most = None if selector.filters else most
            is_laid = selector.zone == "owned" and "rt.carried" in words
            zone = "table" if is_laid else selector.zone or "table"
            found = call(finder, "c", literal(zone), *words, of=holder, most=most)
        for filter in selector.filters:
            if isinstance(filter, e.Extreme):
                best = "rt.highest" if filter.highest else "rt.lowest"
                found = call(best, "c", literal(filter.stat), found)
            else:
                inner, it = self.pronoun(filter.it)
                found = f"[{it} for {it} in {found} if {inner.condition(filter.condition)}]"
        return found

    def words(self, terms: e.Description, actor: e.Things | None = None) -> list[str]:
        words = []
        for term in terms:
            if term.sort not in (Sort.NOUN, Sort.ADJECTIVE):
                lens = {Stance.BENEFIT: "rt.partly", Stance.DRAWBACK: "rt.pure"}.get(term.stance)
                words.append(call(lens, literal(term.id)) if lens else literal(term.id))
            elif term.id in _RELATIVE:
                words.append(call(f"rt.{term.id}", self.things(actor or e.YOU)))
            elif term.id not in _ALWAYS_TRUE:
                words.append(f"rt.{term.id}")
        return words

    def condition(self, condition: e.Condition, nested: bool = False) -> str:
        match condition:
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
            case e.Since(event, anyone):
                return call("rt.since", "c", literal(event), anyone=str(anyone))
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
        if quantity and quantity.stat:
            total = call("rt.stat", "c", literal(quantity.stat), self.candidates(selector))
            return f"{total} >= {self.number(quantity.amount)}"
        needed = self.needed(selector)
        return f"len({self.candidates(selector, needed if needed.isdigit() else None)}) >= {needed}"

    def needed(self, selector: e.Selector) -> str:
        quantity = selector.quantity
        return self.number(quantity.amount) if quantity and not quantity.up_to else "1"


def _joined(operator: str, tests: list[str], nested: bool) -> str:
    text = f" {operator} ".join(tests)
    return f"({text})" if nested and len(tests) > 1 else text
