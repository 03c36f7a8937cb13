"""One card as named functions, and the `Face` that ties them together."""

from dataclasses import replace

from kickdoor.codegen import costs, shortcuts
from kickdoor.codegen.expressions import Expressions
from kickdoor.codegen.python import Function, Identifiers, call, literal, tuple_of
from kickdoor.codegen.statements import Statements
from kickdoor.model import effects as e
from kickdoor.model.cards import (
    BadStuff,
    Card,
    Immediately,
    Moment,
    Noun,
    Role,
    Trigger,
    Use,
    Window,
    words,
)
from kickdoor.model.walk import choices

_OWNERS: dict[e.Things, str] = {e.YOU: "you", e.THIS_CARD: "card", e.THIS_MONSTER: "monster"}
_PARTY = e.Name("party", e.Type.PLAYER)


class FaceWriter:
    def __init__(self, card: Card, nouns: list[Noun], identifiers: Identifiers) -> None:
        self.card = card
        self.constant = identifiers.new(card.id.upper(), "_CARD")
        self.functions: list[Function] = []
        self._identifiers = identifiers
        self._choices = choices(card)
        self._lasting: list[str] = []
        self.fields = self._fields(nouns)

    def _fields(self, nouns: list[Noun]) -> dict[str, str | list[str] | None]:
        """The arguments of `Face`. A list is written as a tuple, one item to a line."""
        card, held = self.card, (*self.card.abilities, *self.card.shared)
        uses = [ability for ability in held if isinstance(ability, Use)]
        numbers = ", ".join(f"{literal(name)}: {value}" for name, value in card.numbers.items())
        arrows = ", ".join(f"{literal(colour)}: {literal(way)}" for colour, way in card.arrows)
        kinds = (noun for noun in nouns if noun.id == card.kind and noun.sort == e.Sort.KIND)
        tests = [test for test in (card.only, card.needs) if test]
        return {
            "key": literal(card.key),
            "name": literal(card.name),
            "kind": literal(card.kind),
            "role": literal(card.role),
            "deck": card.deck and literal(card.deck),
            "copies": str(card.copies) if card.copies != 1 else None,
            "words": f"frozenset({tuple_of([literal(word) for word in words(card, nouns)])})",
            "tags": _literals(card.tags),
            "traits": _literals(card.traits),
            "exempt": _literals(next((kind.exempt for kind in kinds), ())),
            "back": card.back and literal(card.back),
            "arrows": arrows and f"{{{arrows}}}",
            "links": card.links and literal(card.links),
            "numbers": numbers and f"{{{numbers}}}",
            "slot": card.slot and literal(card.slot),
            "trait": literal(card.id) if card.role == Role.TRAIT else None,
            "stays": "True" if card.stays else None,
            "only": self._test("only", card.at, card.only),
            "needs": self._test("needs", card.at, card.needs),
            "personal": shortcuts.reads_own_table(*tests) if tests else None,
            "modifiers": [self._standing(each) for each in held if isinstance(each, e.Modifier)],
            "triggers": [self._trigger(each) for each in held if isinstance(each, Trigger)],
            "plays": [self._use(use) for use in uses if use.plays_card],
            "abilities": [self._use(use) for use in uses if not use.plays_card],
            "bad_stuff": [
                self._effect("bad_stuff", each.at, each.body)
                for each in held
                if isinstance(each, BadStuff)
            ],
            "lasting": f"{{{', '.join(self._lasting)}}}" if self._lasting else None,
            "reminders": [literal(each.text) for each in held if isinstance(each, e.Manual)],
        }

    def _function(self, part: str, at: e.Place, body: list[str], parameters: str = "c") -> str:
        name = self._identifiers.new(f"{self.card.id}_{part}", "")
        self.functions.append(Function(name, at, body or ["pass"], parameters))
        return name

    def _value(self, part: str, at: e.Place, expression: str | None) -> str | None:
        return expression and self._function(part, at, [f"return {expression}"])

    def _test(self, part: str, at: e.Place, condition: e.Condition | None) -> str | None:
        return self._value(part, at, Expressions().condition(condition) if condition else None)

    def _effect(self, part: str, at: e.Place, effect: e.Block, cost: e.Block = ()) -> str:
        statements = Statements(self._choices, self._declare_lasting)
        return self._function(part, at, statements.use(cost, effect))

    def _standing(self, modifier: e.Modifier) -> str:
        code = Expressions({modifier.each.id: "c.owner"} if modifier.each else {})
        simple = _OWNERS.get(modifier.owner) if not modifier.each else None
        if simple is None:
            owner = self._value("owners", modifier.at, Expressions().read(modifier.owner))
        else:
            owner = literal(simple) if simple != "you" else None
        known = shortcuts.reach(modifier.owner) if simple is None else {}
        known["situations"] = shortcuts.confined_to(modifier)
        known["personal"] = shortcuts.modifies_own_table(modifier)
        return self._modifier(code, modifier, owner, **known)

    def _declare_lasting(self, lasting: e.Lasting) -> tuple[str, dict[str, e.Name]]:
        captured: dict[str, e.Name] = {}
        key = str(len(self._lasting) + 1)
        code, modifier, end = Expressions(captured=captured), lasting.modifier, None
        if test := lasting.duration.test:
            is_over = e.Not(test) if lasting.duration.keyword == "while" else test
            end = self._value(f"{_part(modifier.rule)}_ends", modifier.at, code.condition(is_over))
        written = self._modifier(code, modifier, None, is_over=end)
        self._lasting.append(f"{literal(key)}: {written}")
        return key, captured

    def _modifier(
        self, code: Expressions, modifier: e.Modifier, owner: str | None, **known: str | None
    ) -> str:
        rule, at, amount, covers = modifier.rule, modifier.at, None, None
        operator: str
        if isinstance(rule, e.Change):
            name, operator = rule.stat, "+" if rule.operator == "-" else rule.operator
            amount = (
                f"{'-' * (rule.operator == '-')}{code.number(rule.amount, rule.operator == '-')}"
            )
            if not isinstance(rule.amount, e.Integer | e.Unlimited):
                amount = self._value(name, at, amount)
        elif isinstance(rule, e.Identity):
            name, operator = f"as {rule.word.id}", "can" if rule.holds else "cannot"
        else:
            name, operator = rule.name, "can" if rule.allowed else "cannot"
            if rule.covers:
                covers = self._function(name, at, [_covering(code, rule.covers)], "c, card")
                known["covered"] = shortcuts.borne(rule.covers)
        against = modifier.against
        if against and against.subject == e.YOU:
            against = replace(against, subject=_PARTY)
        tests = [test for test in (against, modifier.condition) if test]
        condition = " and ".join(code.condition(test, len(tests) > 1) for test in tests)
        return call(
            "rt.Modifier",
            literal(name),
            literal(operator),
            amount,
            owner=owner,
            condition=self._value(f"{_part(rule)}_applies", at, condition),
            covers=covers,
            drawback="True" if modifier.helps is False else None,
            **known,
        )

    def _window(self, part: str, at: e.Place, window: Window) -> str:
        if isinstance(window, Immediately) or window == e.Time("any time"):
            return "rt.Window()"
        if not isinstance(window, Moment):
            names, is_settled = shortcuts.situations(window)
            test = None if is_settled else self._test(f"{part}_when", at, window)
            return call("rt.Window", situations=tuple_of([*map(literal, names)]), condition=test)
        return call(
            "rt.Window",
            literal(window.timing),
            literal(window.event),
            anyone="True" if window.anyone else None,
            condition=self._test(f"{part}_when", at, window.condition),
        )

    def _trigger(self, trigger: Trigger) -> str:
        part = f"{trigger.moment.timing}_{trigger.moment.event}"
        window = self._window(part, trigger.at, trigger.moment)
        return call("rt.Trigger", window, self._effect(part, trigger.at, trigger.body))

    def _use(self, use: Use) -> str:
        part, at, code, limit = use.id or "play", use.at, Expressions(), use.limit
        payable, suits = costs.halves(code, costs.owed(use))
        return call(
            "rt.Use",
            literal(use.id),
            literal(use.name),
            tuple_of([self._window(part, at, window) for window in use.windows]),
            targets=self._value(
                f"{part}_targets", at, code.candidates(use.target) if use.target else None
            ),
            payable=self._value(f"{part}_payable", at, payable),
            suits=self._value(f"{part}_suits", at, suits),
            effect=self._effect(part, at, use.effect, use.cost) if use.cost or use.effect else None,
            limit=f"({limit.times}, {literal(limit.period)}, {limit.per_target})"
            if limit
            else None,
            works=literal(use.works) if use.works != "equipped" else None,
            immediate="True" if Immediately() in use.windows else None,
        )


def _part(rule: e.Rule) -> str:
    if isinstance(rule, e.Identity):
        return "counts_as"
    return rule.stat if isinstance(rule, e.Change) else rule.name


def _literals(texts: tuple[str, ...]) -> str | None:
    return tuple_of([literal(text) for text in texts]) if texts else None


def _covering(code: Expressions, covers: e.Selector) -> str:
    tests = [call("rt.is_", "c", "card", *code.words(_described(covers)))]
    if covers.holder:
        tests.append(call("rt.owns", "c", code.things(covers.holder), "card"))
    for filter in covers.filters:
        assert isinstance(filter, e.Where)
        tests.append(code.knowing(filter.it, "card").condition(filter.condition, nested=True))
    return f"return {' and '.join(tests)}"


def _described(covers: e.Selector) -> e.Description:
    """Here `cards` takes in a curse that lies on the player, too."""
    is_any = covers.noun == e.CARD
    return covers.adjectives if is_any else (*covers.adjectives, covers.noun)
