"""Warnings about cards that are sound, but cannot do what their author meant."""

from dataclasses import replace
from itertools import takewhile

from kickdoor.check.fields import Fields
from kickdoor.check.possible import possible
from kickdoor.check.scope import Scope
from kickdoor.model import effects as e
from kickdoor.model.cards import Immediately, Moment, Role, Use, Window
from kickdoor.model.walk import find, is_deal, needs_combat, returns_this_card
from kickdoor.model.words import EVENTS, FORMS
from kickdoor.model.words.game import Phase
from kickdoor.syntax import tree as t

_OWN_LEVEL = e.Stat("level", e.THIS_MONSTER)
_IN_COMBAT = e.Time("any combat")
_CONTRADICTION = "its tests contradict each other or the rules; check each `and` and `not`"


def _never(scope: Scope, node: t.Node, what: str, help: str = _CONTRADICTION) -> None:
    scope.report.warn("never-usable", node.span, what, help)


def _can_hold(scope: Scope, *conditions: e.Condition | None) -> bool:
    return possible(
        [test for test in conditions if test], scope.names.edition.numbers["winning_level"]
    )


def modifier(scope: Scope, found: e.Modifier, node: t.Modifier) -> None:
    is_own_number = isinstance(found.rule, e.Change) and found.owner == e.THIS_CARD
    is_bare = "this monster" not in node.span.text
    if scope.role == Role.ONESHOT and not is_own_number:
        help = f"write `effect: {node.span.text} this combat`, or make the card an item"
        _never(scope, node, "a one-shot is never equipped, so this never holds", help)
    elif not _can_hold(scope, found.condition, found.against):
        _never(scope, node, "this can never hold")
    elif is_bare and found.owner == e.YOU and _OWN_LEVEL in find(e.Stat, found.condition):
        help = "for the player's, write `your level`; else write `level of this monster`"
        scope.report.warn("ambiguous", node.span, "`level` is the monster's own here", help)


def trigger(scope: Scope, moment: Moment, node: t.Trigger) -> None:
    if scope.role == Role.ONESHOT:
        when = node.moment.span.text.removeprefix("whenever ")
        help = f"write `when: {when}`, and put the rest under `effect:`"
        _never(scope, node, "a one-shot is never equipped, so this never happens", help)
    elif scope.on_monster and not EVENTS[moment.event].meets_monsters:
        help = "use an event of the combat, such as `kill`, `flight` or `escape`"
        _never(scope, node, f"no monster is in play at a `{moment.event}`", help)
    elif not _can_hold(scope, moment.condition):
        _never(scope, node, "this can never happen")
    elif scope.on_monster and EVENTS[moment.event].phase == Phase.KILL and _asks_for_helper(moment):
        help = "take out the test, and put the lines under `for helper:`"
        scope.report.warn("ambiguous", node.span, "`you` is the killer here, not the helper", help)


def _asks_for_helper(moment: Moment) -> bool:
    tests = (test for test in find(e.Is, moment.condition) if test.subject == e.YOU)
    return any(term.id == "helper" for term in find(e.Term, *tests))


def restriction(scope: Scope, condition: e.Condition | None, node: t.Node) -> None:
    if not _can_hold(scope, condition):
        _never(scope, node, "this can never be so, and the card can never be used")


def is_open(scope: Scope, window: Window, in_combat: bool) -> bool:
    """Whether a window can ever be open, during a combat if that is needed."""
    match window:
        case Immediately():
            return True
        case Moment():
            excluded = in_combat and not EVENTS[window.event].meets_monsters
            return not excluded and _can_hold(scope, window.condition)
        case _:
            return _can_hold(scope, window, _IN_COMBAT if in_combat else None)


def use(scope: Scope, found: Use, node: t.Node, given: Fields) -> None:
    when = given.given.get("when", node)
    if not any(is_open(scope, window, False) for window in found.windows):
        _never(scope, when, "that time never comes, so this can never be used")
    elif _needs_a_running_combat(found) and not any(is_open(scope, w, True) for w in found.windows):
        message = "this needs a combat, but can never be used during one"
        _never(scope, when, message, "write `when: any combat` or `when: your combat`")
    elif found.limit and found.limit.times == 0:
        help = "raise the limit"
        _never(scope, given.given["limit"], "with a limit of 0 this can never be used", help)
    elif found.target and not _can_hold(
        scope, *(f.condition for f in found.target.filters if isinstance(f, e.Where))
    ):
        _never(scope, given.given.get("target", node), "nothing can ever be its target")
    elif _comes_back(found) and not (found.cost or found.limit):
        message = "this card comes back to the hand, and can be played again and again"
        help = "add a line such as `limit: 1 per combat`"
        scope.report.warn("no-limit", node.span, message, help)
    for cost in found.cost:
        match cost:
            case e.Action(verb="lose_levels", arguments=(e.Integer(levels),)) if (
                levels >= scope.names.edition.numbers["winning_level"] - 1
            ):
                help = "lower the cost: nobody can go below level 1"
                _never(scope, node, f"nobody ever has {levels} levels to pay", help)


def _needs_a_running_combat(use: Use) -> bool:
    """What follows `fight` can be about the combat that it starts."""
    opening = takewhile(lambda line: getattr(line, "verb", "") != "fight", use.effect)
    return needs_combat(replace(use, effect=tuple(opening)))


def _comes_back(use: Use) -> bool:
    is_answer = all(isinstance(window, Moment) for window in use.windows)
    return use.plays_card and not is_answer and any(map(returns_this_card, use.effect))


def addition(scope: Scope, own: e.Block, inherited: e.Block, node: t.Script) -> None:
    """A card's effect comes on top of its kind's, which its author may be spelling out."""
    match own:
        case (e.Action(verb=verb, arguments=amounts),) if any(
            (each.verb, each.arguments) == (verb, amounts) for each in find(e.Action, inherited)
        ):
            message = "every card of this kind does that already, so this does it once more"
            help = "remove it; or for more, say who gets it, as in `for target: …`"
            scope.report.warn("ambiguous", node.span, message, help)


def bad_stuff(scope: Scope, body: e.Block, node: t.Script) -> None:
    for lasting in find(e.Lasting, body):
        rule = lasting.modifier.rule
        if lasting.modifier.owner == e.THIS_MONSTER and isinstance(rule, e.Change):
            message = f"this changes the monster's `{rule.stat}`, when its fight is already over"
            help = "for the victim, write `your strength` or `your level`"
            scope.report.warn("no-effect", node.span, message, help)


def activated(scope: Scope, found: Use, node: t.Ability) -> None:
    if not found.cost and not found.effect:
        help = "add `effect:` and what it does"
        scope.report.warn("no-effect", node.span, "this ability does nothing", help)
    elif Immediately() in found.windows:
        help = "`immediately` is for a card's own `when`"
        _never(scope, node, "nobody obtains an ability, so this can never be used", help)
    elif scope.role == Role.ROOM and is_deal(found):
        return  # which costs movement
    elif not (found.cost or found.limit or found.plays_card or found.target) and any(
        isinstance(step, e.Lasting) or (isinstance(step, e.Action) and FORMS[step.verb].worth > 0)
        for step in found.effect
        if not all(isinstance(window, Moment) for window in found.windows)
    ):
        message = "this ability is free, and can be used again and again"
        help = "add `cost:` or a line such as `limit: 1 per turn`"
        scope.report.warn("no-limit", node.span, message, help)


def refuse_choices(scope: Scope, found: e.Selector, node: t.Node) -> None:
    """A target is picked before the card resolves, so nothing within it may be left to chance."""
    inner = (s for s in find(e.Selector, found.holder) if s.quantity and not s.filters)
    if any(inner) or any(find(e.Dice, found)) or (found.quantity or _ONE) != _ONE:
        scope.forbid_chance(node.span, "chance or a second choice")


_ONE = e.Quantity(e.Integer(1))
