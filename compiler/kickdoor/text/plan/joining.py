"""Which statements can share a verb, a clause or a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import TypeVar, assert_never

from kickdoor.model import effects as e
from kickdoor.model.walk import find, is_single
from kickdoor.model.words import FORMS, STATS
from kickdoor.text.plan import layout

Item = TypeVar("Item")

_OPENINGS = ("choose", "roll", "name")


def runs_of(items: Sequence[Item], joins: Callable[[Item, Item], bool]) -> list[tuple[Item, ...]]:
    runs: list[tuple[Item, ...]] = []
    for item in items:
        if runs and joins(runs[-1][-1], item):
            runs[-1] += (item,)
        else:
            runs.append((item,))
    return runs


def plain_runs(statements: e.Block) -> list[e.Block]:
    """Those that "and" can join. Modifiers that share their terms are a run of their own."""
    runs: list[e.Block] = []
    is_open = False
    for run in runs_of(statements, share_terms):
        if is_open and len(run) == 1 and are_plain(runs[-1][-1], run[0]):
            runs[-1] += run
        else:
            runs.append(run)
        is_open = len(run) == 1
    return runs


def by_actor(run: e.Block) -> list[e.Block]:
    """A run in parts that have one subject each, unless one duration serves it all."""
    if len(runs_of(run, share_terms)) == 1:
        return [run]
    return runs_of(run, _go_together)


def _go_together(first: e.Statement, last: e.Statement) -> bool:
    """An order and a rule do not: "end your turn, and you cannot help"."""
    if _is_formula(first) and _is_formula(last) and not _share_verb(first, last):
        return False  # each has an X of its own
    is_alike = isinstance(first, e.Action) == isinstance(last, e.Action)
    return _subject(first) == _subject(last) and (is_alike or actor_of(first) == actor_of(last))


def _is_formula(statement: e.Statement) -> bool:
    if isinstance(statement, e.Action):
        is_change = statement.verb in ("increase", "decrease")
        return any(find((e.Arithmetic, e.Name) if is_change else e.Arithmetic, statement))
    return any(not isinstance(rule.amount, e.Integer) for rule in find(e.Change, statement))


def _subject(statement: e.Statement) -> object:
    if isinstance(statement, e.Lasting):
        return statement.modifier.owner
    return statement.members if isinstance(statement, e.For) else actor_of(statement)


def returns_to_you(run: e.Block) -> bool:
    """Whether an order to "you" follows another's deed, where "and" would make it theirs."""
    orders = (pair for pair in pairwise(run) if isinstance(pair[1], e.Action))
    return any(_subject(first) != e.YOU == actor_of(last) for first, last in orders)


def by_verb(statements: e.Block) -> list[e.Block]:
    return runs_of(statements, _share_verb)


def _share_verb(first: e.Statement, last: e.Statement) -> bool:
    if isinstance(first, e.Lasting) and isinstance(last, e.Lasting):
        is_alike = first.duration == last.duration and layout.is_bonus(first.modifier)
        return is_alike and layout.share_verb(first.modifier, last.modifier)
    if not (isinstance(first, e.Action) and isinstance(last, e.Action)):
        return False
    one, other = FORMS[first.verb], FORMS[last.verb]
    named = list(find(e.Name, last.arguments))
    is_choice = first.verb == last.verb == "choose" and first.binding not in named
    is_alike = one.shares_verb and other.shares_verb and one.verb == other.verb
    is_alike = is_choice or (is_alike and not (first.binding or last.binding))
    # After "all Items on that card", an "and" would add to the card.
    holders = {each.holder for each in find(e.Selector, first.arguments)} - {None, first.actor}
    long_parts = (e.Dice, e.Arithmetic, e.Stat, e.Count, e.Where, e.Extreme)
    is_long = any(find(long_parts, first.arguments, last.arguments)) or holders
    return is_alike and first.actor == last.actor and not is_long


def share_terms(first: e.Statement, last: e.Statement) -> bool:
    """Whether one duration, said first, can serve both."""
    if not (isinstance(first, e.Lasting) and isinstance(last, e.Lasting)):
        return False
    one, other, lasts = first.modifier, last.modifier, first.duration
    listed = (one, other) if layout.is_bonus(one) else (one,)  # a sum may end the sentence
    sums = [each.rule for each in listed if not layout.halving(each)]
    is_long = one.against or other.against or any(find(e.Arithmetic, *sums))
    if is_long or lasts.test or (lasts.keyword == "until" and {one.owner, other.owner} != {e.YOU}):
        return False
    is_alike = (one.condition, lasts) == (other.condition, last.duration)
    # Each player has a "next turn" of their own.
    are_yours = all(e.YOU in (m.owner, getattr(m.owner, "holder", None)) for m in (one, other))
    return is_alike and (one.owner == other.owner or are_yours or lasts.keyword == "this")


def are_plain(first: e.Statement, last: e.Statement) -> bool:
    return is_plain(first) and is_plain(last) and not _is_open_ended(first)


def goes_on(first: e.Statement, last: e.Statement) -> bool:
    """Whether one sentence holds both: they have one verb, or the second handles the same card."""
    if _share_verb(first, last) or share_terms(first, last):
        return True
    if not (isinstance(first, e.Action) and isinstance(last, e.Action)):
        return False
    handled = [each for each in (first.binding, *first.arguments) if isinstance(each, e.Name)]
    is_same = bool(last.arguments) and last.arguments[0] in handled
    return is_same and first.actor == last.actor and first.verb != "choose"


def is_plain(statement: e.Statement) -> bool:
    """Whether it is one clause, with no part that the next could be taken to belong to."""
    if isinstance(statement, e.For):
        return isinstance(statement.members, e.Name) and all(map(is_plain, statement.body))
    return isinstance(statement, e.Action | e.Lasting | e.Manual)


def has_branches(statement: e.Statement) -> bool:
    """Whether what comes after it could be taken to depend on how it went."""
    match statement:
        case e.May(offer=(e.Action(arguments=(e.Selector(zone="group"),)),), then=(), otherwise=()):
            return False
        case e.For(body=body):
            return any(map(has_branches, body))
    return not is_plain(statement)


def _is_open_ended(statement: e.Statement) -> bool:
    """Whether its last words are a clause, to which an "and" would add."""
    if isinstance(statement, e.Lasting):
        lasts = statement.duration
        return lasts.keyword.startswith("until") or any((lasts.test, statement.modifier.condition))
    return not isinstance(statement, e.Action)


def leads_up_to(first: e.Statement, last: e.Statement) -> bool:
    """Whether the second tests the first's result, or is a rule for what that chose."""
    about = _subject(last) if isinstance(last, e.Lasting) else getattr(last, "condition", None)
    return getattr(first, "binding", None) in list(find(e.Name, about))


def actor_of(statement: e.Statement) -> e.Things | None:
    """Who does a statement, if it can be said as a verb with that subject."""
    match statement:
        case e.Action(verb=verb, actor=actor) if verb != "nothing":
            return actor
        case e.Lasting(modifier) if layout.is_bonus(modifier):
            return modifier.owner
        case e.Either(actor=actor, branches=branches):
            is_simple = all(len(each) == 1 and actor_of(each[0]) == actor for each in branches)
            return actor if is_simple and not any(find(e.Either, branches)) else None
        case e.Action() | e.Lasting() | e.Manual() | e.If() | e.May() | e.For() | e.Table():
            return None
        case _:
            assert_never(statement)


def shared_actor(statements: e.Block) -> e.Things | None:
    actors = {actor_of(statement) for statement in statements}
    return actors.pop() if len(actors) == 1 else None


def is_opening(statement: e.Statement) -> bool:
    """Whether it only leads up to what follows."""
    return getattr(statement, "verb", "") in _OPENINGS


def is_drawback(steps: object, player: e.Things = e.YOU) -> bool:
    own = (each.rule for each in find(e.Modifier, steps) if each.owner == player)
    changes = (rule for rule in find(e.Change, *own) if rule.stat in STATS)
    return any(rule.operator == "+-"[STATS[rule.stat].more_is_better] for rule in changes)


def is_payment(cost: e.Block) -> bool:
    return all(isinstance(step, e.Action) and FORMS[step.verb].worth < 0 for step in cost)


def in_place_of_event(may: e.May) -> e.Block:
    """What its player may do in place of what was about to happen."""
    steps = may.offer + may.then
    rest = tuple(each for each in steps if getattr(each, "verb", "") != "cancel")
    is_swap = len(steps) == len(rest) + 1 and rest in (steps[1:], may.offer)
    return rest if is_swap and not may.otherwise and shared_actor(steps) == may.actor else ()


def replacement(body: e.Block) -> e.Action | None:
    """What "you" do in place of the event that a block cancels."""
    match body:
        case (e.Action(verb="cancel", actor=e.YOU), e.Action(actor=e.YOU) as deed, *_):
            return None if is_opening(deed) or deed.verb == "nothing" else deed
    return None


def identities(step: e.Statement) -> list[e.Lasting]:
    """It or its branches, if they differ only in the Race, tag or the like that one counts as."""
    branches = step.branches if isinstance(step, e.Either) else ((step,),)
    ways = [way[0] for way in branches if len(way) == 1 and isinstance(way[0], e.Lasting)]
    rules = [each.modifier.rule for each in ways]
    words = [rule.word for rule in rules if isinstance(rule, e.Identity) and rule.holds]
    terms = {(w.duration, w.modifier.owner, w.modifier.condition, w.modifier.against) for w in ways}
    is_alike = len(terms) == len({word.sort for word in words}) == 1
    return ways if is_alike and len(words) == len(branches) else []


def is_second_round(first: e.Statement, last: e.Statement) -> bool:
    """Whether it could seem a part of the loop before it, which is over when it starts."""
    if not (isinstance(first, e.For) and isinstance(players := first.members, e.Selector)):
        return False
    if isinstance(last, e.For) and isinstance(last.members, e.Selector):
        return players == replace(last.members, reverse=players.reverse)
    is_echo = getattr(last, "verb", "") == getattr(first.body[-1], "verb", None)
    return not (players.quantity or is_single(players)) and (is_echo or has_branches(first))


def goal_of(statements: e.Block, actor: e.Things) -> e.Block:
    """The first of them, as far as they can follow "to". Nobody pays to roll, or to get -1."""

    def is_wanted(step: e.Statement) -> bool:
        return actor_of(step) == actor and not (is_opening(step) or is_drawback(step, actor))

    wanted = tuple(takewhile(is_wanted, plain_runs(statements)[0] if statements else ()))
    if wanted and getattr(wanted[0], "verb", "") == "peek":
        return wanted[:1]  # what is done with the cards seen takes a sentence of its own
    return wanted[:1] + tuple(takewhile(lambda step: not is_payment((step,)), wanted[1:]))
