"""Warnings about lines that can do nothing at the moment at which they run."""

from typing import assert_never

from kickdoor.check.scope import Scope
from kickdoor.model import effects as e
from kickdoor.model.cards import Trigger
from kickdoor.model.words import EVENTS, FORMS, PERIODS, phase_of
from kickdoor.model.words.forms import Need
from kickdoor.model.words.game import TABLE, Phase
from kickdoor.syntax import tree as t

Advice = tuple[str, str]  # what is wrong, and what to write

# The phases of a combat that are over, or will never come, once it has reached each of these.
_TOO_LATE = {
    Phase.KILL: (Phase.FIGHT, Phase.FLIGHT, Phase.KILL),
    Phase.TREASURE: (Phase.FIGHT, Phase.FLIGHT, Phase.KILL),
    Phase.FLIGHT: (Phase.FIGHT, Phase.KILL, Phase.TREASURE),
}


def statement(scope: Scope, found: e.Statement, node: t.Statement) -> None:
    """A line that may run at several moments is idle only if it is so at each."""
    advice = [_idle_at(found, timing, event) for timing, event in scope.moments]
    problem = advice[0] if advice and all(advice) else _idle(scope, found)
    if problem:
        scope.report.warn("no-effect", node.span, *problem)


def _idle(scope: Scope, found: e.Statement) -> Advice | None:
    match found:
        case e.Lasting(modifier, lasts):
            if _is_for_a_combat(lasts) and phase_of(modifier.rule).is_outside_combat:
                message = f"`{_subject(modifier)}` plays no part in a combat"
                return message, "write `this turn` or `next turn`"
            return None
        case e.Action():
            return _done_by_the_dead(scope, found) or _stops_short(scope, found)
        case e.Manual() | e.If() | e.Either() | e.May() | e.For() | e.Table():
            return None  # their own lines are looked at one by one
        case _:
            assert_never(found)


def _is_for_a_combat(lasts: e.Duration) -> bool:
    return not lasts.keyword.startswith("until") and PERIODS[lasts.period].in_combat


def _done_by_the_dead(scope: Scope, action: e.Action) -> Advice | None:
    needs, at_a_table = FORMS[action.verb].needs, scope.names.edition.structure == TABLE
    needs_life = needs == Need.LIFE or (needs == Need.LIFE_AT_A_TABLE and at_a_table)
    if needs_life and action.actor == scope.dead:
        message = "the player is dead by then, and the dead get no cards and no levels"
        return message, "put this under `after revival:`"
    return None


def _stops_short(scope: Scope, action: e.Action) -> Advice | None:
    match action:
        case e.Action(verb="set_level", arguments=(e.Integer(level),)):
            top = scope.names.edition.numbers["winning_level"] - 1
            at_a_kill = any(EVENTS[event].phase == Phase.KILL for _, event in scope.moments)
            if level > top and not at_a_kill:
                message = f"this stops at level {top}, since only a kill gives the winning level"
                return message, f"write `set level to {top}`, or `gain {top} winning levels`"
    return None


def _idle_at(found: e.Statement, timing: str, event: str) -> Advice | None:
    has_no_combat = not EVENTS[event].meets_monsters
    no_combat = f"there is no combat {timing} `{event}`"
    match found:
        case e.Lasting(duration=e.Duration("this") as lasts) if _is_for_a_combat(lasts) and (
            has_no_combat or (timing, event) == ("after", "combat")
        ):
            return no_combat, "write `next combat` or `this turn`"
        case e.Lasting() | e.Action() if has_no_combat and _acts_on_combat(found):
            return no_combat, "put this under `after arrival:`"
        case e.Lasting(modifier, duration):
            return _too_short(modifier, duration, timing, event)
        case e.Action(verb=verb):
            if FORMS[verb].needs == Need.UNBEATEN_MONSTER and EVENTS[event].phase == Phase.KILL:
                return "every monster is beaten by then", "put this under `after arrival:`"
            return None
        case e.Manual() | e.If() | e.Either() | e.May() | e.For() | e.Table():
            return None
        case _:
            assert_never(found)


def _subject(modifier: e.Modifier) -> str:
    if isinstance(rule := modifier.rule, e.Identity):
        return "counts as"
    return rule.stat if isinstance(rule, e.Change) else rule.name


def _acts_on_combat(found: e.Lasting | e.Action) -> bool:
    if isinstance(found, e.Action):
        things, needs_one = found.arguments[:1], FORMS[found.verb].in_combat
    else:
        # A side keeps a change of strength for the combats to come.
        things = (found.modifier.owner,)
        needs_one = things == (e.MONSTERS,) and _subject(found.modifier) != "strength"
    return needs_one or any(isinstance(x, e.Selector) and x.zone == "combat" for x in things)


def _too_short(modifier: e.Modifier, lasts: e.Duration, timing: str, event: str) -> Advice | None:
    name, matters_in, now = _subject(modifier), phase_of(modifier.rule), EVENTS[event]
    ends_at_once = (lasts.keyword, lasts.period, timing) == ("until", event, "before")
    if ends_at_once and now.is_brief and matters_in in (Phase.FIGHT, Phase.FLIGHT, Phase.CHARITY):
        message = f"the `{event}` that is about to happen ends this at once"
        return message, f"put it under `after {event}:`, to make it last until the next one"
    if lasts.keyword != "this" or lasts.period == "game":
        return None
    if (timing, event) == ("after", lasts.period):
        later = "`this combat`" if event == "flight" else f"`next {event}`"
        help = f"write {later}, or put it under `before {event}:`"
        return (f"this {event} is over by then", help) if event != "roll" else None
    if _is_for_a_combat(lasts) and matters_in in _TOO_LATE.get(now.phase, ()):
        help = "write `next combat`, or put it under `after arrival:`"
        help = "write `gain 1 level`" if matters_in == now.phase == Phase.KILL else help
        return f"the combat is decided by then, so `{name}` no longer matters in it", help
    return None


def loops(scope: Scope, triggers: list[tuple[Trigger, t.Node]]) -> None:
    """Warn of triggers that are sure to fire one another, or themselves, for ever."""
    sure = [each for each, _ in triggers if each.moment.condition is None]
    fires = {each: [other for other in sure if _fires(each, other)] for each in sure}
    for trigger, node in triggers:
        reached = list(fires.get(trigger, ()))
        for each in reached:
            reached += [other for other in fires[each] if other not in reached]
        moment = trigger.moment
        feeds_itself = reached == [trigger] and moment.timing == "after"
        runs_out = feeds_itself and EVENTS[moment.event].runs_out
        if trigger in reached:
            end = "until nothing is left" if runs_out else "for ever, which stops the game"
            message = f"this brings about another `{moment.event}`, and so fires again {end}"
            help = f"write `{moment.timing} {moment.event} if cause is not {scope.report.card}:`"
            help = help if scope.role != "rule" else "add an `if` that breaks the chain"
            scope.report.warn("endless", node.span, message, help)


def _fires(trigger: Trigger, other: Trigger) -> bool:
    actions = [each for each in trigger.body if isinstance(each, e.Action)]
    if any(FORMS[a.verb].disables and a.arguments[0] == e.THIS_CARD for a in actions):
        return False
    verbs = [action.verb for action in actions]
    verbs += ["roll" for each in trigger.body if _rolls(each)]
    return any(other.moment.event in FORMS[verb].repeats for verb in verbs)


def _rolls(statement: e.Statement) -> bool:
    match statement:
        case e.Table(dice=e.Dice()) | e.Action(arguments=(e.Dice(), *_)):
            return True
    return False
