"""The `name: value` lines of a declaration, read as the plain values that they hold."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from kickdoor.check import words
from kickdoor.check.names import known_as
from kickdoor.diagnostics import Problem, Report, closest, listed
from kickdoor.syntax import tree as t
from kickdoor.syntax.builder import MAX_NUMBER

Value = TypeVar("Value")

# What authors reach for when they mean another field.
_SYNONYMS = {
    "flavor": "flavour",
    "description": "text",
    "levels": "kill_levels",
    "value": "gold",
    "sex": "traits",
}

_ELSEWHERE = {"gender": "a word's gender goes in a catalog, which `kickdoor translate` writes"}


def _meant(name: str, known: list[str]) -> str | None:
    return known_as(_SYNONYMS[name] if _SYNONYMS.get(name) in known else name, known)


class Fields:
    """The fields that may be here. Any other is reported, and so is one given twice."""

    def __init__(
        self,
        report: Report,
        members: Iterable[t.Member],
        allowed: Iterable[str],
        owner: str,
        misplaced: Callable[[t.Field], str | None] = lambda _field: None,
    ) -> None:
        self._report = report
        self.given: dict[str, t.Field] = {}
        self.excused: set[str] = set()  # probably meant by a misspelt field, so not "missing"
        known = list(allowed)
        for field in members:
            if isinstance(field, t.Action):
                self.excused.add(field.verb.text)  # a field without its colon, reported elsewhere
            if not isinstance(field, t.Field):
                continue
            name, span = field.name.text, field.name.span
            if name in self.given:
                related = ((self.given[name].span, "first given here"),)
                help = "keep one of the two; a list goes on one line, with commas"
                report.error("duplicate-field", span, f"`{name}` is given twice", help, related)
            elif name in known:
                self.given[name] = field
            elif not (meant := _meant(name, known)) and (advice := misplaced(field)):
                report.error("wrong-field", span, f"{owner} has no `{name}`", advice)
            else:
                guess = meant or closest(_SYNONYMS.get(name, name), known)
                self.excused.add(guess or "")
                help = f"{owner} can have {listed(known, 'and')}"
                help = f"did you mean `{guess}`?" if guess else _ELSEWHERE.get(name, help)
                report.error("unknown-field", span, f"unknown field `{name}`", help)

    def __contains__(self, name: str) -> bool:
        return name in self.given

    def lacks(self, name: str) -> bool:
        return name not in self.given and name not in self.excused

    def require(self, name: str, example: str, owner: t.Node) -> None:
        if self.lacks(name):
            help = f"add a line such as `{name}: {example}`"
            self._report.error("missing-field", owner.span, f"`{name}` is missing here", help)

    def one(self, name: str, read: Callable[[t.Value], Value]) -> Value | None:
        field = self.given.get(name)
        if field and len(field.values) > 1:
            is_fraction = re.search(r"\d,\d", field.span.text)
            help = "write a whole number" if is_fraction else "keep one of them"
            self._report.error("wrong-value", field.span, f"`{name}` takes one value", help)
            return None
        return self._report.attempt(read, field.values[0]) if field else None

    def each(self, name: str, read: Callable[[t.Value], Value]) -> tuple[Value, ...]:
        values = self.given[name].values if name in self.given else ()
        read_all = [self._report.attempt(read, value) for value in values]
        return tuple(value for value in read_all if value is not None)

    def number(self, name: str, least: int = 0, most: int = MAX_NUMBER) -> int | None:
        return self.one(name, lambda value: integer(value, name, least, most))

    def text(self, name: str) -> str | None:
        return self.one(name, text)

    def choice(self, name: str, known: Iterable[str], code: str = "unknown-word") -> str | None:
        return self.one(name, lambda value: words.one_of(word(value), known, name, code))

    def choices(self, name: str, known: Collection[str], label: str) -> tuple[str, ...]:
        return self.each(name, lambda value: words.one_of(word(value), known, label))


def integer(value: t.Value, name: str, least: int = 0, most: int = MAX_NUMBER) -> int:
    sign, digits = 1, value
    if isinstance(value, t.Signed):
        sign, digits = (-1 if value.sign == "-" else 1), value.operand
    literal = digits.lone_quantity if isinstance(digits, t.Phrase) else None
    if not isinstance(literal, t.Integer):
        first = re.search(r"[0-9][0-9,.]*", words.PROSE.get(value.span.text, value.span.text))
        help = f"write `{name}: {first[0] if first else max(least, 1)}`"
        if isinstance(value, t.Arithmetic):
            help += "; a number that varies is a modifier, on a line of its own"
        raise Problem("wrong-value", value.span, f"`{name}` takes one whole number", help)
    number = sign * literal.value
    if number > most:
        raise Problem("over-limit", value.span, f"`{name}` is too large", f"the limit is {most:,}")
    if number < least:
        raise Problem("wrong-value", value.span, f"`{name}` is too small", f"write {least} or more")
    return number


def text(value: t.Value) -> str:
    if not isinstance(value, t.Text):
        help = f'write `"{value.span.text}"`'
        raise Problem("wrong-value", value.span, "text goes in quotes", help)
    return value.value


def word(value: t.Value) -> t.Word:
    if isinstance(value, t.Phrase) and value.is_plain and len(value.words) == 1:
        return value.words[0]
    help = "write one word; between several, put commas"
    if isinstance(value, t.Text):
        help = f"write an id, without quotes: `{value.value.lower().replace(' ', '_')}`"
    raise Problem("wrong-value", value.span, "I need a single word here", help)


def expression(value: t.Value) -> t.Expression:
    if isinstance(value, t.Text | t.Moment):
        help = "leave out the quotes" if isinstance(value, t.Text) else "this belongs in `when`"
        raise Problem("wrong-value", value.span, f"`{value.span.text}` does not fit here", help)
    return value
