"""Blocks of statements: branches, choices, loops and roll tables."""

from dataclasses import replace
from typing import assert_never

from kickdoor.check import actions, conditions, lints, modifiers, numbers, selectors, timing, words
from kickdoor.check.scope import Binding, Scope, place
from kickdoor.diagnostics import AlreadyReported, Problem
from kickdoor.model import effects as e
from kickdoor.model.effects import Type
from kickdoor.model.words import FORMS
from kickdoor.syntax import tree as t

MAX_NAMED = 100  # numbers, of which a player names one


def block(scope: Scope, nodes: t.Block, *followers: t.Block) -> tuple[e.Block, ...]:
    """Blocks that run one after another, so that each sees the names bound before it."""
    inner, failures = scope.block(), scope.report.failures
    blocks = []
    for each in (nodes, *followers):
        checked = []
        for node in each:
            if found := scope.report.attempt(_statement, inner, node):
                timing.statement(inner, found, node)
                checked.append(found)
            if isinstance(found, e.Action) and found.verb == "die":
                inner = replace(inner, dead=found.actor)
        blocks.append(tuple(checked))
    if scope.report.failures == failures:
        for word, binding in inner.bindings.items():
            if word not in scope.bindings:
                _warn_if_unused(scope, binding)
    return tuple(blocks)


def _body(scope: Scope, nodes: t.Block) -> e.Block:
    return block(scope, nodes)[0]


def _warn_if_unused(scope: Scope, binding: Binding) -> None:
    if not binding.used:
        message = f"nothing uses the name `{binding.span.text}`"
        scope.report.warn("unused-name", binding.span, message, "use it, or leave out `as`")


def _statement(scope: Scope, node: t.Statement) -> e.Statement:
    match node:
        case t.Action():
            try:
                return _within_limits(actions.action(scope, node), node)
            finally:
                if node.binding:
                    scope.bindings.setdefault(node.binding.text, Binding(None, node.binding.span))
        case t.Modifier():
            return modifiers.lasting(scope, node)
        case t.Manual():
            return e.Manual(node.text.value)
        case t.Branch():
            test = scope.report.attempt(conditions.condition, scope, node.condition)
            then, otherwise = _body(scope, node.then), _body(scope, node.otherwise)
            if test is None:
                raise AlreadyReported
            return e.If(test, then, otherwise)
        case t.Choice():
            branches = tuple(_body(scope, branch) for branch in node.branches)
            return e.Either(place(node), scope.you(node.span), branches)
        case t.Fallback():
            return _fallback(scope, node)
        case t.Option():
            return _option(scope, node)
        case t.Loop():
            return _loop(scope, node)
        case t.Table():
            return _table(scope, node)
        case _:
            assert_never(node)


def _within_limits(action: e.Action, node: t.Action) -> e.Action:
    match action:
        case e.Action(verb="name", arguments=(e.Integer(low), e.Integer(high))):
            if not 0 <= high - low < MAX_NAMED:
                help = f"put the lower number first; the limit is {MAX_NAMED} numbers"
                raise Problem("over-limit", node.span, "I cannot offer these numbers", help)
    return action


def _fallback(scope: Scope, node: t.Fallback) -> e.If:
    """`else` after a loss is for a player who has nothing of the sort to lose."""
    then, otherwise = _body(scope, (node.action,)), _body(scope, node.otherwise)
    test: e.Condition
    match then:
        case ():
            raise AlreadyReported
        case (e.Action(verb=verb, arguments=(e.Selector() as cards, *_)),) if FORMS[
            verb
        ].as_cost.spends_cards:
            cards = replace(cards, quantity=None)
            lints.refuse_choices(scope.standing("a line with `else`"), cards, node)
            test = e.Has(cards)
        case (e.Action(verb="lose_levels", actor=actor),):
            test = e.Compare(">", e.Stat("level", actor), e.Integer(1))
        case _:
            message = "the `else:` under this line has no test to go with"
            help = "`else:` goes after an `if:`, a `may:`, or a loss of cards or levels"
            raise Problem("syntax", node.span, message, help)
    return e.If(test, then, otherwise)


def _option(scope: Scope, node: t.Option) -> e.May:
    players = selectors.picked(scope, node.players, Type.PLAYER) if node.players else None
    inner = within(scope, players, node)[0] if players else scope
    offer, then = block(inner, node.offer, node.then)
    otherwise = _body(scope, node.otherwise)
    return e.May(place(node), inner.you(node.span), offer, then, otherwise, players)


def within(scope: Scope, members: e.Things, said: t.Node) -> tuple[Scope, e.Name]:
    """The scope inside `for`, where players act in turn and other things are `it`."""
    type = words.member_type(members)
    pronoun = "they" if type == Type.PLAYER else "it"
    inner, each = scope.with_pronoun(pronoun, type, members.noun, said.span)
    return replace(inner, each=each, actor=each if type == Type.PLAYER else scope.actor), each


def _loop(scope: Scope, node: t.Loop) -> e.For:
    members = scope.report.attempt(selectors.picked, scope, node.members, None)
    inner, each = within(scope, members or e.YOU, node)
    if members is None:
        inner.bindings["it"] = Binding(None, node.span)
    if node.binding:
        inner.bind(node.binding, None)
        inner.bindings[node.binding.text].name = each if members else None
    failures = scope.report.failures
    body = _body(inner, node.body)
    if members is None:
        raise AlreadyReported
    if node.binding and scope.report.failures == failures:
        _warn_if_unused(scope, inner.bindings[node.binding.text])
    return e.For(members, each, body)


def _table(scope: Scope, node: t.Table) -> e.Table:
    inner, failures = scope.block(), scope.report.failures
    binding = inner.bind(node.binding, Type.NUMBER) if node.binding else None
    rows = [e.Row(row.low, row.high, _body(inner, row.body)) for row in node.rows]
    if node.binding and scope.report.failures == failures:
        _warn_if_unused(scope, inner.bindings[node.binding.text])
    verb = words.one_of(node.verb, ("roll", "match"), "verb for a table", "unknown-verb")
    dice = actions.dice(scope, node.dice) if verb == "roll" else numbers.number(scope, node.dice)
    _check_rows(scope, node, dice)
    return e.Table(dice, binding, tuple(sorted(rows, key=lambda row: row.low)))


def _check_rows(scope: Scope, node: t.Table, dice: e.Number) -> None:
    def results(low: int, high: int) -> str:
        return str(low) if low == high else f"{low} to {high}"

    for row in node.rows:
        if row.low > row.high:
            help = f"write `{row.high} to {row.low}`"
            raise Problem("roll-table", row.span, "this row runs backwards", help)
    rows = sorted(node.rows, key=lambda row: row.low)
    gaps = []
    furthest = rows[0]
    for row in rows[1:]:
        if row.low <= furthest.high:
            message = f"two rows overlap at {results(row.low, min(row.high, furthest.high))}"
            related = ((furthest.span, "this row has it too"),)
            scope.report.error("roll-table", row.span, message, "give each result one row", related)
        gaps.append((furthest.high + 1, row.low - 1))
        furthest = max(furthest, row, key=lambda row: row.high)
    if isinstance(dice, e.Dice):
        gaps = [(dice.count, rows[0].low - 1), *gaps, (furthest.high + 1, dice.count * dice.sides)]
    for low, high in gaps:
        if low <= high:
            message = f"this table is missing a row for {results(low, high)}"
            help = f"add a row such as `{results(low, high)}: nothing`"
            scope.report.error("roll-table", node.span, message, help)
