"""The members of a card that do something: its play, modifiers, triggers and abilities."""

from dataclasses import replace

from kickdoor.check import (
    conditions,
    fields,
    lints,
    modifiers,
    selectors,
    statements,
    timing,
    words,
)
from kickdoor.check.fields import Fields
from kickdoor.check.names import Template
from kickdoor.check.scope import Binding, Scope, place, reserved
from kickdoor.diagnostics import Problem, Report, closest
from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, BadStuff, Limit, Moment, Role, Trigger, Use, Window
from kickdoor.model.effects import Type
from kickdoor.model.words import PERIODS, RESERVED, VERBS
from kickdoor.syntax import tree as t

USE_FIELDS = ("when", "target", "limit")
_ANY_TIME = (e.Time("any time"),)


def scripts(report: Report, members: tuple[t.Member, ...]) -> dict[str, t.Script]:
    found: dict[str, t.Script] = {}
    for script in members:
        if isinstance(script, t.Script):
            name = script.name.text
            if first := found.get(name):
                help = "put all the lines under one of them"
                related = ((first.span, "first given here"),)
                message = f"`{name}` is given twice"
                report.error("duplicate-field", script.span, message, help, related)
            found.setdefault(name, script)
    return found


def abilities(scope: Scope, members: tuple[t.Member, ...]) -> list[Ability]:
    """All but the card's own play, in the order written."""
    found: list[Ability] = []
    triggers: list[tuple[Trigger, t.Node]] = []
    ids: dict[str, t.Ability] = {}
    for member in members:
        if isinstance(member, t.Ability) and ids.setdefault(member.id.text, member) is not member:
            message = f"this card has two abilities called `{member.id.text}`"
            related = ((ids[member.id.text].id.span, "the first is here"),)
            scope.report.error(
                "duplicate-id", member.id.span, message, "give one of them another id", related
            )
        checked = scope.report.attempt(_member, scope, member) or []
        triggers += [(each, member) for each in checked if isinstance(each, Trigger)]
        found += checked
    timing.loops(scope, triggers)
    return found


def _member(scope: Scope, node: t.Member) -> list[Ability]:
    match node:
        case t.Modifier():
            modifier = modifiers.standing(scope, node)
            lints.modifier(scope, modifier, node)
            return [modifier]
        case t.Aura():
            members = selectors.picked(scope.standing("a standing `for`"), node.members, None)
            inner, each = statements.within(scope, members, node)
            checked = [scope.report.attempt(modifiers.standing, inner, m) for m in node.modifiers]
            return [
                _spread(modifier, members, each, written)
                for modifier, written in zip(checked, node.modifiers, strict=True)
                if modifier
            ]
        case t.Trigger():
            return _trigger(scope, node)
        case t.Ability():
            return [_activated(scope, node)]
        case t.Manual():
            return [e.Manual(node.text.value)]
        case t.Script(name=t.Word(text="bad stuff")):
            if scope.role not in (Role.MONSTER, Role.HAZARD):
                help = "what a card does when it is played goes under `effect:`"
                raise Problem("wrong-field", node.span, "only a monster has Bad Stuff", help)
            (body,) = statements.block(scope, node.body)
            lints.bad_stuff(scope, body, node)
            return [BadStuff(place(node), body)]
        case t.Action():
            raise _stray(scope, node)
    return []


def _spread(modifier: e.Modifier, members: e.Things, each: e.Name, node: t.Node) -> e.Modifier:
    """A modifier under a standing `for`, as a modifier of all its members."""
    if modifier.owner != each:
        message = "this line is not about the members of `for`"
        help = "leave out `your` or `of`, or move the line out of the `for`"
        raise Problem("wrong-owner", node.span, message, help)
    return replace(modifier, owner=members, each=each)


def _stray(scope: Scope, node: t.Action) -> Problem:
    word, text = node.verb.text, node.span.text
    if word in VERBS and not scope.names.stat(word):
        heading = "bad stuff" if scope.role in (Role.MONSTER, Role.HAZARD) else "effect"
        help = f"write `{heading}: {text}`, or put it under `after <event>:`"
        return Problem("wrong-timing", node.span, "when does this happen?", help)
    if keyword := closest(word, ("can", "cannot")):
        message = f"unknown word `{word}`"
        return Problem("unknown-word", node.verb.span, message, f"did you mean `{keyword}`?")
    help = "a line here is a field (`level: 3`), a modifier (`escape +1`) or a heading (`effect:`)"
    if rest := text[len(word) :].strip():
        help = f"for a field, write `{word}: {rest}`; a modifier has a sign, as in `escape +1`"
    return Problem("syntax", node.span, f"I cannot tell what `{text}` is", help)


def _trigger(scope: Scope, node: t.Trigger) -> list[Ability]:
    when, event, anyone = conditions.occasion(scope, node.moment)
    moment = scope.report.attempt(conditions.moment, scope, node.moment)
    dead = e.YOU if (when, event, anyone) == ("after", "death", False) else None
    inner = replace(scope, moments=((when, event),), dead=dead)
    (body,) = statements.block(inner, node.body)
    if moment is None:
        return []
    lints.trigger(scope, moment, node)
    return [Trigger(place(node), moment, body)]


def _activated(scope: Scope, node: t.Ability) -> Use:
    if node.id.text in RESERVED:
        raise reserved(node.id)
    report, failures = scope.report, scope.report.failures
    given = Fields(report, node.members, (*USE_FIELDS, "works"), "an ability")
    for member in node.members:
        is_script = isinstance(member, t.Script) and member.name.text != "bad stuff"
        if isinstance(member, t.Action):
            report.add(_stray(replace(scope, role=Role.ACTION), member).diagnostic)
        elif not is_script and not isinstance(member, t.Field):
            help = "put it under `effect:`, or move it out of the ability"
            report.error("wrong-field", member.span, "this line does not fit an ability", help)
    works = given.choice("works", ("equipped", "carried", "hand")) or "equipped"
    found = use(scope, node, given, scripts(report, node.members), Template(Role.ACTION))
    found = replace(found, id=node.id.text, name=node.name.value, works=works)
    found = replace(found, plays_card=works == "hand" or scope.role == Role.ONESHOT)
    if report.failures == failures:
        lints.use(scope, found, node, given)
        lints.activated(scope, found, node)
    return found


def use(
    scope: Scope, node: t.Node, given: Fields, written: dict[str, t.Script], inherited: Template
) -> Use:
    """A play or an ability. Its `when` and `target` replace its kind's, and scripts add to it."""
    windows: tuple[Window, ...] = inherited.windows or _ANY_TIME
    if not given.lacks("when"):
        windows = given.each("when", lambda value: conditions.window(scope, value))
        if "when" in given.excused or len(windows) < len(given.given["when"].values):
            return Use(place(node), "", "", windows)
    moments = [(w.timing, w.event) for w in windows if isinstance(w, Moment)]
    inner = replace(scope, moments=tuple(moments) if len(moments) == len(windows) else ()).block()
    target = inherited.target
    if not given.lacks("target"):
        target = given.one("target", lambda value: _target(inner, value, inherited.target))
    if target or not given.lacks("target"):
        name = e.Name("target", target.type, noun=target.noun) if target else None
        inner.bindings["target"] = Binding(name, node.span)
    limit = given.one("limit", lambda value: _limit(value, "target" in inner.bindings))
    bodies = (written[name].body if name in written else () for name in ("cost", "effect"))
    failures = scope.report.failures
    cost, effect = statements.block(inner, *bodies)
    is_idle = target and not inherited.target and not inner.bindings["target"].used
    if is_idle and written and scope.report.failures == failures:
        message = "nothing happens to this target: the effect is about whoever uses the card"
        help = "name it, as in `for target: lose 1 level` or `kill target`"
        scope.report.warn("unused-name", given.given["target"].span, message, help)
    if "effect" in written:
        lints.addition(scope, effect, inherited.cost + inherited.effect, written["effect"])
    cost, effect = inherited.cost + cost, inherited.effect + effect
    return Use(place(node), "", "", windows, target, limit, cost, effect)


def _target(scope: Scope, value: t.Value, inherited: e.Selector | None) -> e.Selector:
    phrase = fields.expression(value)
    quantity = phrase.quantity if isinstance(phrase, t.Phrase) and phrase.words else None
    if not isinstance(phrase, t.Phrase) or not (
        isinstance(quantity, t.Integer) and quantity.value == 1
    ):
        help = "write `1 player` or `1 monster`; for more, use `choose` or `for` in the effect"
        raise Problem("wrong-quantity", value.span, "a target is exactly one thing", help)
    found = selectors.selector(scope, phrase, inherited.type if inherited else None)
    if inherited and not words.fits(found.type, inherited.type):
        help = f"write `1 {inherited.type}`, with `where (…)` to narrow it"
        raise words.wrong_type(value.span, f"a {found.type}", f"a {inherited.type}", help)
    lints.refuse_choices(scope.standing("a target"), found, value)
    is_players = found.holder is not None and found.holder.type != Type.CARD
    if found.zone == "deck" or (
        found.zone in ("hand", "owned") and is_players and found.holder != e.YOU
    ):
        help = "add `in play`, or target the player and take a card in the effect"
        raise Problem("wrong-type", value.span, "a target cannot be a card that is hidden", help)
    return replace(found, quantity=None)


def _limit(value: t.Value, has_target: bool) -> Limit:
    periods: list[t.Word] = []
    while isinstance(value, t.Arithmetic) and value.operator == "per":
        periods.insert(0, fields.word(value.right))
        value = value.left
    times = fields.integer(value, "limit")
    per_target = has_target and bool(periods) and periods[0].text == "target"
    if len(periods) != 1 + per_target:
        help = "write `1 per turn`, `3 per combat` or, with a target, `1 per target per combat`"
        raise Problem("wrong-value", value.span, "how often? A limit needs a period", help)
    return Limit(times, words.one_of(periods[-1], PERIODS, "period"), per_target)
