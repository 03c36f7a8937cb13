"""Warnings about lines that can do nothing at the moment at which they run."""

from kickdoor.check.scope import Scope
from kickdoor.model import effects as e
from kickdoor.model import words as v
from kickdoor.model.cards import Trigger
from kickdoor.syntax import tree as t

Advice = tuple[str, str]  # what is wrong, and what to write

_FLEEING = ("flight", "failed_escape", "escape", "capture", "getaway")
_BRIEF = set(v.EVENTS) - {"turn", "combat", "charity", "flight", "escape"}
# What matters only while a combat is open, and what only while someone runs from it.
_FIGHTING = ("strength", "win_ties", "win_combat", "count", "count_level", "get_help", "give_help")
_RUNNING = ("escape", "escape_target", "pursue")
_BETWEEN_COMBATS = ("hand_limit", "double_sales", "level_price", "sell", "loot")
_FOR_THE_LIVING = ("gain_levels", "gain_winning_levels", "take", "play", "fight", "win")
_DRAWS = ("draw", "draw_faceup")
_GIVEN_UP = ("lose", "discard", "give", "return_to_hand", "return_to_deck", "unequip", "transform")
# The events that a verb can bring about again and again.
_BRINGS = {
    "draw": ("draw",),
    "draw_faceup": ("draw", "faceup_draw"),
    "roll": ("roll",),
    "reroll": ("roll",),
    "copy": ("arrival",),
    "gain_levels": ("level_gain",),
    "lose_levels": ("level_loss",),
    "lose_health": ("hit",),
    "die": ("death",),
}
# After these, so much has been used up that the chain ends by itself.
_RUNS_OUT = ("level_gain", "level_loss", "hit", "death")


def statement(scope: Scope, found: e.Statement, node: t.Statement) -> None:
    """A line that may run at several moments is idle only if it is so at each."""
    advice = [_idle_at(found, timing, event) for timing, event in scope.moments]
    problem = advice[0] if advice and all(advice) else _idle(scope, found)
    if problem:
        scope.report.warn("no-effect", node.span, *problem)


def _idle(scope: Scope, found: e.Statement) -> Advice | None:
    edition = scope.names.edition
    match found:
        case e.Lasting(modifier, lasts) if lasts.period in v.PERIODS_IN_COMBAT:
            if lasts.keyword != "until" and (name := _subject(modifier)) in _BETWEEN_COMBATS:
                return f"`{name}` plays no part in a combat", "write `this turn` or `next turn`"
        case e.Action(verb=verb, actor=actor) if actor == scope.dead:
            if verb in _FOR_THE_LIVING or (verb in _DRAWS and edition.structure == "table"):
                message = "the player is dead by then, and the dead get no cards and no levels"
                return message, "put this under `after revival:`"
        case e.Action(verb="set_level", arguments=(e.Integer(level),)):
            top = edition.numbers["winning_level"] - 1
            if level > top and not any(event == "kill" for _, event in scope.moments):
                message = f"this stops at level {top}, since only a kill gives the winning level"
                return message, f"write `set level to {top}`, or `gain {top} winning levels`"
    return None


def _idle_at(found: e.Statement, timing: str, event: str) -> Advice | None:
    has_no_combat = not v.EVENTS[event].meets_monsters
    no_combat = f"there is no combat {timing} `{event}`"
    match found:
        case e.Lasting(duration=e.Duration("this", period)) if period in v.PERIODS_IN_COMBAT and (
            has_no_combat or (timing, event) == ("after", "combat")
        ):
            return no_combat, "write `next combat` or `this turn`"
        case e.Lasting() | e.Action() if has_no_combat and _acts_on_combat(found):
            return no_combat, "put this under `after arrival:`"
        case e.Lasting(modifier, duration):
            return _too_short(_subject(modifier), duration, timing, event)
        case e.Action(verb="kill" | "defeat") if event == "kill":
            return "every monster is beaten by then", "put this under `after arrival:`"
    return None


def _subject(modifier: e.Modifier) -> str:
    return modifier.rule.stat if isinstance(modifier.rule, e.Change) else modifier.rule.name


def _acts_on_combat(found: e.Lasting | e.Action) -> bool:
    if isinstance(found, e.Action):
        things, needs_one = found.arguments[:1], v.FORMS[found.verb].in_combat
    else:
        # A side keeps a change of strength for the combats to come.
        things = (found.modifier.owner,)
        needs_one = things == (e.MONSTERS,) and _subject(found.modifier) != "strength"
    return needs_one or any(isinstance(x, e.Selector) and x.zone == "combat" for x in things)


def _too_short(name: str, lasts: e.Duration, timing: str, event: str) -> Advice | None:
    ends_at_once = (lasts.keyword, lasts.period, timing) == ("until", event, "before")
    if ends_at_once and event in _BRIEF and name in (*_FIGHTING, *_RUNNING, "hand_limit"):
        message = f"the `{event}` that is about to happen ends this at once"
        return message, f"put it under `after {event}:`, to make it last until the next one"
    if lasts.keyword != "this" or lasts.period == "game":
        return None
    if (timing, event) == ("after", lasts.period):
        later = "`this combat`" if event == "flight" else f"`next {event}`"
        help = f"write {later}, or put it under `before {event}:`"
        return (f"this {event} is over by then", help) if event != "roll" else None
    too_late = (*_FIGHTING, "kill_levels", *(_RUNNING if event == "kill" else ("treasures",)))
    if lasts.period in v.PERIODS_IN_COMBAT and event in ("kill", *_FLEEING) and name in too_late:
        help = "write `next combat`, or put it under `after arrival:`"
        help = "write `gain 1 level`" if (name, event) == ("kill_levels", "kill") else help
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
        runs_out = reached == [trigger] and moment.timing == "after" and moment.event in _RUNS_OUT
        if trigger in reached:
            end = "until nothing is left" if runs_out else "for ever, which stops the game"
            message = f"this brings about another `{moment.event}`, and so fires again {end}"
            help = f"write `{moment.timing} {moment.event} if cause is not {scope.report.card}:`"
            help = help if scope.role != "rule" else "add an `if` that breaks the chain"
            scope.report.warn("endless", node.span, message, help)


def _fires(trigger: Trigger, other: Trigger) -> bool:
    actions = [each for each in trigger.body if isinstance(each, e.Action)]
    if any(a.verb in _GIVEN_UP and a.arguments[0] == e.THIS_CARD for a in actions):
        return False
    verbs = [action.verb for action in actions]
    verbs += ["roll" for each in trigger.body if _rolls(each)]
    return any(other.moment.event in _BRINGS.get(verb, ()) for verb in verbs)


def _rolls(statement: e.Statement) -> bool:
    match statement:
        case e.Table(dice=e.Dice()) | e.Action(arguments=(e.Dice(), *_)):
            return True
    return False
