"""Builds the tree while Lark parses: one method for each rule of the grammar."""

import re
import textwrap
from typing import Any

from lark import Token, Transformer, v_args

from kickdoor.diagnostics import Problem, Source, Span
from kickdoor.syntax import tree as t

MAX_NUMBER = 1_000_000
MAX_TEXT = 32_767  # as much as a cell of a spreadsheet holds

_OPERATORS = {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "/"}
_ESCAPES = {'\\"': '"', "\\\\": "\\", "\\n": "\n", "\\t": "\t", "\\/": "/"}
_ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|\\.")


def quoted(text: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
    shown = (
        escapes.get(c, c if c.isprintable() or c == "\u00a0" else f"\\u{ord(c):04x}") for c in text
    )
    return (
        '"' + "".join(c if ord(o) < 0x10000 else o for c, o in zip(shown, text, strict=True)) + '"'
    )


def unquote(literal: str) -> str:
    """The text inside quotes. In triple quotes, lines join and a blank line parts paragraphs."""
    if literal.startswith('"""'):
        paragraphs = re.split(r"\n\s*\n", textwrap.dedent(literal[3:-3]).strip())
        inside = "\n".join(re.sub(r"\s*\n\s*", " ", part.strip()) for part in paragraphs)
    else:
        inside = literal[1:-1]
    return _ESCAPE.sub(
        lambda found: (
            chr(int(found[0][2:], 16)) if len(found[0]) == 6 else _ESCAPES.get(found[0], found[0])
        ),
        inside,
    )


def _operator(token: Token) -> str:
    return "-" if token.type == "MINUS" else _OPERATORS.get(token, str(token))


@v_args(inline=True)
class Builder(Transformer[Token, Any]):
    """Lark sees one declaration at a time, so spans are shifted by where that one starts."""

    source = Source("", "")
    offset = 0

    def _at(self, first: Token | t.Node, *later: Token | t.Node | None) -> Span:
        """The span from the first piece to the last one that is there."""
        last = first
        for piece in later:
            last = last if piece is None else piece
        start = (
            self.offset + (first.start_pos or 0) if isinstance(first, Token) else first.span.start
        )
        end = self.offset + (last.end_pos or 0) if isinstance(last, Token) else last.span.end
        return Span(self.source, start, end)

    def _word(self, token: Token) -> t.Word:
        return t.Word(self._at(token), str(token))

    def _maybe(self, token: Token | None) -> t.Word | None:
        return None if token is None else self._word(token)

    def _number(self, token: Token, digits: str) -> int:
        digits = digits.replace(",", "").replace(".", "").lstrip("0") or "0"
        if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
            raise Problem(
                "over-limit",
                self._at(token),
                "this number is too large",
                f"the limit is {MAX_NUMBER:,}",
            )
        return int(digits)

    def _all(self, *children: object) -> tuple[object, ...]:
        return children

    start = members = against = block = chained = qualifiers = steps = picks = _all

    # Declarations

    def declaration(
        self, kind: Token, id: Token, name: Token | None, members: tuple[t.Member, ...] = ()
    ) -> t.Declaration:
        text = None if name is None else self.text(name)
        span = self._at(kind, id, name)
        return t.Declaration(span, self._word(kind), self._word(id), text, members)

    def text(self, literal: Token) -> t.Text:
        if len(value := unquote(literal)) > MAX_TEXT:
            help = f"the limit is {MAX_TEXT:,} characters; a card has room for some hundreds"
            raise Problem("over-limit", self._at(literal), "this text is too long", help)
        return t.Text(self._at(literal), value)

    def field(self, name: Token, *values: t.Value) -> t.Field:
        return t.Field(self._at(name, *values), self._word(name), values)

    def script_name(self, *words: Token) -> t.Word:
        return t.Word(self._at(*words), " ".join(words))

    def script(self, name: t.Word, body: t.Block) -> t.Script:
        return t.Script(name.span, name, body)

    def trigger(self, moment: t.Moment, body: t.Block) -> t.Trigger:
        return t.Trigger(moment.span, moment, body)

    def watch(self, keyword: Token, test: t.Expression, body: t.Block) -> t.Trigger:
        return self.trigger(t.Moment(self._at(keyword, test), str(keyword), (), test), body)

    def moment(
        self, timing: Token, words: t.Words, _if: Token | None, condition: t.Expression | None
    ) -> t.Moment:
        return t.Moment(self._at(timing, *words, condition), str(timing), words, condition)

    def ability(
        self, keyword: Token, id: Token, name: Token, members: tuple[t.Member, ...]
    ) -> t.Ability:
        return t.Ability(self._at(keyword, name), self._word(id), self.text(name), members)

    def aura(self, keyword: Token, members: t.Phrase, *modifiers: t.Modifier) -> t.Aura:
        return t.Aura(self._at(keyword, members), members, modifiers)

    def modifier(
        self,
        rule: t.Change | t.Permission | t.Identity,
        against: tuple[t.Words, ...] | None,
        duration: t.Duration | None,
        _if: Token | None,
        condition: t.Expression | None,
    ) -> t.Modifier:
        span = self._at(rule, against[-1][-1] if against else None, duration, condition)
        return t.Modifier(span, rule, against or (), duration, condition)

    def change(self, stat: t.Phrase, operator: Token, amount: t.Expression) -> t.Change:
        return t.Change(self._at(stat, amount), stat, _operator(operator), amount)

    def bare_stat(self, name: Token, owner: t.Phrase | None) -> t.Phrase:
        return self.owned_stat(None, name, owner)

    def owned_stat(self, whose: Token | None, name: Token, owner: t.Phrase | None) -> t.Phrase:
        return self.phrase(self.plain_head(whose, (self._word(name),)), (), owner)

    def permission(self, keyword: Token, name: Token, filter: t.Phrase | None) -> t.Permission:
        span = self._at(keyword, name, filter)
        return t.Permission(span, keyword == "can", self._word(name), filter)

    def identity(self, keyword: Token, negation: Token | None, name: Token) -> t.Identity:
        return t.Identity(self._at(keyword, name), negation is None, self._word(name))

    def filter(
        self, whose: Token | None, words: t.Words, qualifiers: tuple[t.Qualifier, ...]
    ) -> t.Phrase:
        return self.phrase(self.plain_head(whose, words), qualifiers, None)

    def duration(self, keyword: Token, words: t.Words) -> t.Duration:
        return t.Duration(self._at(keyword, *words), str(keyword), words)

    def periods(self, keyword: Token, digits: Token, words: t.Words) -> t.Duration:
        return t.Duration(self._at(keyword, *words), "next", words, self._number(digits, digits))

    def until_next(
        self, keyword: Token, _your: Token | None, _next: Token, words: t.Words
    ) -> t.Duration:
        return t.Duration(self._at(keyword, *words), "until next", words)

    def tested(self, keyword: Token, test: t.Group) -> t.Duration:
        return t.Duration(self._at(keyword, test), str(keyword), (), test=test.inner)

    # Statements

    def action(
        self,
        verb: Token,
        what: t.Phrase | None,
        others: tuple[tuple[str, t.Phrase], ...] | None,
        binding: t.Word | None,
    ) -> t.Action:
        arguments = (*([("", what)] if what else []), *(others or ()))
        span = self._at(verb, arguments[-1][1] if arguments else None, binding)
        return t.Action(span, self._word(verb), arguments, binding)

    def arguments(self, *pieces: Any) -> tuple[tuple[str, t.Phrase], ...]:
        return tuple(zip(map(str, pieces[::2]), pieces[1::2], strict=True))

    def binding(self, name: Token) -> t.Word:
        return self._word(name)

    def fallback(self, action: t.Action, otherwise: t.Block) -> t.Fallback:
        return t.Fallback(action.span, action, otherwise)

    def manual(self, keyword: Token, literal: Token) -> t.Manual:
        return t.Manual(self._at(keyword, literal), self.text(literal))

    def branch(
        self, keyword: Token, condition: t.Expression, then: t.Block, otherwise: t.Block | None
    ) -> t.Branch:
        return t.Branch(self._at(keyword, condition), condition, then, otherwise or ())

    def choice(self, keyword: Token, *branches: t.Block) -> t.Choice:
        return t.Choice(self._at(keyword), branches)

    def option(
        self,
        keyword: Token,
        players: t.Phrase | None,
        offer: t.Block,
        then: t.Block | None,
        otherwise: t.Block | None,
    ) -> t.Option:
        return t.Option(self._at(keyword, players), players, offer, then or (), otherwise or ())

    def loop(
        self, keyword: Token, members: t.Phrase, binding: t.Word | None, body: t.Block
    ) -> t.Loop:
        return t.Loop(self._at(keyword, members, binding), members, binding, body)

    def table(self, verb: Token, dice: t.Phrase, binding: t.Word | None, *rows: t.Row) -> t.Table:
        return t.Table(self._at(verb, dice, binding), self._word(verb), dice, binding, rows)

    def row(self, low: Token, _to: Token | None, high: Token | None, body: t.Block) -> t.Row:
        ends = (self._number(end, end) for end in (low, high or low))
        return t.Row(self._at(low, high), next(ends), next(ends), body)

    # Expressions

    def condition(self, *pieces: Any) -> t.Logic:
        return t.Logic(self._at(*pieces), pieces[::2], tuple(map(str, pieces[1::2])))

    def negation(self, keyword: Token, operand: t.Expression) -> t.Negation:
        return t.Negation(self._at(keyword, operand), operand)

    def comparison(self, left: t.Expression, operator: Token, right: t.Expression) -> t.Comparison:
        return t.Comparison(self._at(left, right), _operator(operator), left, right)

    def is_test(self, subject: t.Expression, negation: Token | None, words: t.Words) -> t.IsTest:
        return t.IsTest(self._at(subject, *words), subject, negation is not None, (words,))

    def is_number(self, left: t.Expression, negation: Token | None, digits: Token) -> t.Comparison:
        right = self.quantity_head(self.integer(digits))
        return t.Comparison(self._at(left, right), "!=" if negation else "=", left, right)

    def has_test(self, holder: t.Expression, what: t.Phrase) -> t.HasTest:
        return t.HasTest(self._at(holder, what), holder, what)

    def signed(self, sign: Token, operand: t.Expression) -> t.Signed:
        return t.Signed(self._at(sign, operand), _operator(sign), operand)

    def arithmetic(self, left: t.Expression, operator: Token, right: t.Expression) -> t.Arithmetic:
        return t.Arithmetic(self._at(left, right), _operator(operator), left, right)

    def rounded(self, operand: t.Expression, how: Token) -> t.Rounded:
        return t.Rounded(self._at(operand, how), operand, how.endswith("up"))

    # Phrases

    def phrase(
        self, head: t.Phrase, qualifiers: tuple[t.Qualifier, ...], owner: t.Phrase | None
    ) -> t.Phrase:
        if qualifiers or owner:
            head.span = self._at(head, *qualifiers, owner)
            head.qualifiers, head.owner = qualifiers, owner
        return head

    def quantity_head(self, quantity: t.Quantity) -> t.Phrase:
        return t.Phrase(quantity.span, quantity, None, ())

    def counted_head(self, quantity: t.Quantity, whose: Token | None, words: t.Words) -> t.Phrase:
        return t.Phrase(self._at(quantity, *words), quantity, self._maybe(whose), words)

    def plain_head(self, whose: Token | None, words: t.Words) -> t.Phrase:
        return t.Phrase(self._at(whose or words[0], *words), None, self._maybe(whose), words)

    def this_head(self, this: Token, name: Token) -> t.Phrase:
        return self.plain_head(this, (self._word(name),))

    def everything(self, keyword: Token) -> t.Everything:
        return t.Everything(self._at(keyword))

    def up_to(self, up: Token, _to: Token, amount: t.Amount) -> t.UpTo:
        return t.UpTo(self._at(up, amount), amount)

    def up_to_all(self, up: Token, _to: Token, everything: Token) -> t.UpTo:
        return t.UpTo(self._at(up, everything), None)

    def integer(self, digits: Token) -> t.Integer:
        return t.Integer(self._at(digits), self._number(digits, digits))

    def dice(self, token: Token) -> t.Dice:
        count, sides = token.split("d")
        return t.Dice(
            self._at(token), self._number(token, count or "1"), self._number(token, sides)
        )

    def group(self, opening: Token, inner: t.Expression, closing: Token) -> t.Group:
        return t.Group(self._at(opening, closing), inner)

    def in_zone(self, keyword: Token, whose: Token | None, zone: Token) -> t.InZone:
        possessive = None if whose == "this" else self._maybe(whose)
        return t.InZone(self._at(keyword, zone), possessive, self._word(zone))

    def extreme(self, keyword: Token, direction: Token, measure: Token | t.Group) -> t.Extreme:
        said = self._word(measure) if isinstance(measure, Token) else measure
        return t.Extreme(self._at(keyword, measure), direction == "highest", said)

    def totalling(
        self, keyword: Token, up: Token | None, _to: Token | None, amount: t.Amount, stat: Token
    ) -> t.Totalling:
        return t.Totalling(self._at(keyword, stat), up is not None, amount, self._word(stat))

    def where(self, keyword: Token, _open: Token, condition: t.Expression, end: Token) -> t.Where:
        return t.Where(self._at(keyword, end), condition)

    def words(self, *names: Token) -> t.Words:
        return tuple(map(self._word, names))

    # Scenarios

    def scenario(self, keyword: Token, title: Token, *parts: Any) -> t.Scenario:
        fields = tuple(part for part in parts if isinstance(part, t.Field))
        seats = tuple(part for part in parts if isinstance(part, t.Seat))
        return t.Scenario(self._at(keyword, title), self.text(title), fields, seats, parts[-1])

    def seat(self, name: Token, *fields: t.Field) -> t.Seat:
        return t.Seat(self._at(name), self._word(name), fields)

    def move(
        self, player: Token, verb: Token, what: tuple[t.Pick, ...] | None, *others: Any
    ) -> t.Move:
        arguments = tuple(zip(map(str, others[::2]), others[1::2], strict=True))
        if what:
            arguments = (("", what), *arguments)
        span = self._at(player, verb, arguments[-1][1][-1] if arguments else None)
        return t.Move(span, self._word(player), self._word(verb), arguments)

    def refusal(self, keyword: Token, move: t.Move) -> t.Move:
        return t.Move(self._at(keyword, move), move.player, move.verb, move.arguments, True)

    def expectation(self, keyword: Token, condition: t.Expression) -> t.Expectation:
        return t.Expectation(self._at(keyword, condition), condition)

    def resolution(self, keyword: Token, _until: Token | None, event: Token | None) -> t.Resolution:
        return t.Resolution(self._at(keyword, event), self._maybe(event))

    def pick(self, name: Token, digits: Token | None, owner: Token | None) -> t.Pick:
        number = None if digits is None else self._number(digits, digits)
        return t.Pick(self._at(name, digits, owner), self._word(name), number, self._maybe(owner))

    def number_pick(self, digits: Token) -> t.Pick:
        return t.Pick(self._at(digits), None, self._number(digits, digits), None)
