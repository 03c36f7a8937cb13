"""Blocks of statements as the lines of a generator."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import assert_never

from kickdoor.codegen import costs
from kickdoor.codegen.expressions import Expressions, is_chosen
from kickdoor.codegen.python import Identifiers, call, indented, literal
from kickdoor.model import effects as e


@dataclass
class Statements:
    """Writes the body of one function."""

    choices: list[e.Either | e.May]
    # Declares a lasting modifier; gives its key, and the names that it must capture.
    declare: Callable[[e.Lasting], tuple[str, dict[str, e.Name]]]
    identifiers: Identifiers = field(default_factory=Identifiers)

    def use(self, cost: e.Block, effect: e.Block) -> list[str]:
        """A cost that seemed payable, and what it buys. Its dice may yet put it out of reach."""
        code, rolls, test = self._rolled_ahead(Expressions(), cost)
        guard = [f"if not ({test}):", *indented(["return"])] if test else []
        return [*rolls, *guard, *self.block(code, cost, effect, paying=True)]

    def _rolled_ahead(
        self, code: Expressions, cost: e.Block
    ) -> tuple[Expressions, list[str], str | None]:
        """The lines that roll a cost's dice and the test that follows, if the dice matter to it."""
        rolled = [(dice, self.identifiers.new("rolled", "_")) for dice in costs.dice(cost)]
        rolls = [f"{result} = {code.whole_line(dice)}" for dice, result in rolled]
        ahead = named = replace(code, rolled=(*code.rolled, *rolled))
        results: list[e.Dice | e.Name] = [dice for dice, _ in rolled]
        for line in cost:
            match line:
                case e.Action(verb="roll", arguments=(e.Dice() as dice,), binding=e.Name() as name):
                    named = named.knowing(name, ahead.number(dice))
                    results.append(name)
        needed = costs.requirements(named, cost)
        if any(each.depends_on(result) for each in needed for result in results):
            return ahead, rolls, costs.all_of(needed)
        return code, [], None

    def block(
        self, code: Expressions, block: e.Block, then: e.Block = (), paying: bool = False
    ) -> list[str]:
        """`paying` makes the first block a cost. The second sees the names bound in it."""
        lines: list[str] = []
        for position, statement in enumerate((*block, *then)):
            in_cost = paying and position < len(block)
            if isinstance(statement, e.Action):
                later = block[position + 1 :] if in_cost else None
                *picks, line = self._action(code, statement, later)
                lines += picks
                if statement.binding:
                    variable = self.identifiers.new(statement.binding.id, "_")
                    code, line = code.knowing(statement.binding, variable), f"{variable} = {line}"
                lines.append(line)
            else:
                lines += self._compound(code, statement, in_cost)
        return lines

    def _action(self, code: Expressions, action: e.Action, later: e.Block | None) -> list[str]:
        who, first = code.things(action.actor), action.arguments[:1]
        if first and isinstance(dice := first[0], e.Dice) and action.verb == "roll":
            return [code.whole_line(dice)]
        reserved = costs.demands(code, later) if later else []
        leaving = f"[{', '.join(each.code for each in reserved)}]" if reserved else None
        code = costs.within(code if later is None else costs.paying(code, action), action)
        code = replace(code, objects=action.arguments)
        picks, values = [], []
        for place, value in enumerate(action.arguments):
            if isinstance(value, e.Selector) and is_chosen(value):
                reason = "choose" if place else action.verb
                pick = code.pick(value, reason, int(later is not None), leaving)
                values.append(self.identifiers.new("picked", "_"))
                picks.append(f"{values[-1]} = {pick}")
            else:
                values.append(costs.argument(code, value))
        return [*picks, f"yield from {call(f'rt.{action.verb}', 'c', who, *values)}"]

    def _which(self, choice: e.Either | e.May) -> str:
        return str(next(n for n, each in enumerate(self.choices) if each is choice))

    def _compound(self, code: Expressions, statement: e.Statement, paying: bool) -> list[str]:
        def body(block: e.Block, inner: Expressions = code) -> list[str]:
            return indented(self.block(inner, block, paying=paying))

        def otherwise(block: e.Block) -> list[str]:
            if len(block) == 1 and isinstance(block[0], e.If):
                first, *rest = self._compound(code, block[0], paying)
                return [f"el{first}", *rest]
            return ["else:", *body(block)] if block else []

        match statement:
            case e.Action():
                return self.block(code, (statement,), paying=paying)
            case e.Manual(text):
                return [call("rt.remind", "c", literal(text))]
            case e.Lasting():
                return [self._lasting(code, statement)]
            case e.If(condition, then, other):
                return [f"if {code.condition(condition)}:", *body(then), *otherwise(other)]
            case e.May(actor=e.Name() as each, offered_to=e.Name() | e.Selector() as players):
                inner, variable = code.pronoun(each)
                offer = [*self._offer(inner, statement), *indented(["break"])]
                loop = f"for {variable} in rt.each(c, {code.things(players)}):"
                other = statement.otherwise
                return [loop, *indented(offer), *(["else:", *body(other)] if other else [])]
            case e.May():
                return [*self._offer(code, statement), *otherwise(statement.otherwise)]
            case e.Either(_, actor, branches):
                are_open = [(paying and costs.payable(code, each)) or "True" for each in branches]
                asked = call(
                    "rt.either", "c", code.things(actor), self._which(statement), *are_open
                )
                cases = [[f"case {n}:", *body(each)] for n, each in enumerate(branches, 1)]
                return [f"match (yield from {asked}):", *(x for c in cases for x in indented(c))]
            case e.For(members, each, block):
                inner, variable = code.pronoun(each)
                return [
                    f"for {variable} in rt.each(c, {code.things(members, least=int(paying))}):",
                    *body(block, inner),
                ]
            case e.Table(dice, binding, rows):
                result = self.identifiers.new(binding.id if binding else "rolled", "_")
                inner = code.knowing(binding, result) if binding else code
                lines = [f"{result} = {code.whole_line(dice)}"]
                if len(rows) == 1:
                    return lines + self.block(inner, rows[0].body, paying=paying)
                # A roll beyond the table's ends takes the nearest row.
                cases = [
                    [f"case _ if {result} <= {row.high}:", *body(row.body, inner)]
                    for row in rows[:-1]
                ]
                cases.append(["case _:", *body(rows[-1].body, inner)])
                return [*lines, f"match {result}:", *(x for c in cases for x in indented(c))]
            case _:
                assert_never(statement)

    def _offer(self, code: Expressions, may: e.May) -> list[str]:
        """Lines that end in the body of an `if`, which holds once the offer is taken."""
        asked = f"(yield from rt.may(c, {code.things(may.actor)}, {self._which(may)}))"
        test = " and ".join(filter(None, (costs.payable(code, may.offer), asked)))
        inner, rolls, still_payable = self._rolled_ahead(code, may.offer)
        if rolls:
            pays = self.identifiers.new("pays", "_")
            retest = indented([*rolls, f"{pays} = {still_payable}"])
            rolls, test = [f"if {pays} := {test}:", *retest], pays
        taken = indented(self.block(inner, may.offer, may.then, paying=True))
        return [*rolls, f"if {test}:", *taken]

    def _lasting(self, code: Expressions, lasting: e.Lasting) -> str:
        key, captured = self.declare(lasting)
        duration = lasting.duration
        count = f"{duration.count} " * (duration.count > 1)
        lasts = f"{duration.keyword} {'any ' * duration.anyone}{count}{duration.period}"
        lasts = duration.period if duration.test else lasts
        names = ", ".join(f"{literal(id)}: {code.name(name)}" for id, name in captured.items())
        owners = code.things(lasting.modifier.owner)
        return call("rt.start", "c", literal(key), owners, literal(lasts), names and f"{{{names}}}")
