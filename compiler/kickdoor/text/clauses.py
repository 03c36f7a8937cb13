"""Statements and modifiers as clauses."""

from dataclasses import replace
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.vocabulary import FORMS, STATS, Takes
from kickdoor.model.walk import find
from kickdoor.text import nouns, tests
from kickdoor.text.nouns import Voice
from kickdoor.text.phrase import Filling, Phrase, say, series

_SIMPLE = (e.Action, e.Lasting)


def sentences(voice: Voice, statements: e.Block) -> list[Filling]:
    """A block at the top of an ability, where a branch can have a sentence to itself."""
    said: list[Filling] = []
    for statement in statements:
        match statement:
            case e.Manual(text):
                said.append(text)
                continue
            case e.If(condition, then, otherwise) if otherwise:
                test = tests.condition(voice, condition)
                parts = [say("clause.if", test=test, then=block(voice, then))]
                parts.append(say("clause.otherwise", then=block(voice, otherwise)))
            case e.May():
                parts = _may(voice, statement)
            case e.Table():
                parts = _table(voice, statement)
            case _:
                parts = [clause(voice, statement)]
        said += [say("text.sentence", clause=part) for part in parts]
    return said


def block(voice: Voice, statements: e.Block) -> Filling:
    if shared := _shared_actor(statements):
        who = nouns.things(voice, shared)
        return _acting(who, [predicate(voice, statement) for statement in statements])
    clauses = [clause(voice, statement) for statement in statements]
    is_plain = all(isinstance(statement, _SIMPLE) for statement in statements)
    return series("and" if is_plain else "then", clauses)


def _shared_actor(statements: e.Block) -> e.Things | None:
    actors = {_actor(statement) for statement in statements}
    return actors.pop() if len(actors) == 1 else None


def _actor(statement: e.Statement) -> e.Things | None:
    """Who does a statement, if it can be said as a verb with that subject."""
    match statement:
        case e.Action(verb=verb, actor=actor) if verb != "nothing":
            return actor
        case e.Lasting(e.Modifier(owner=owner, rule=e.Change(operator="+" | "-")) as modifier):
            return None if _is_doubled(modifier) else owner
        case e.Either(actor=actor, branches=branches):
            return actor if all(_shared_actor(branch) == actor for branch in branches) else None
    return None


def _acting(who: Phrase, verbs: list[Filling]) -> Phrase:
    """Only the first verb has the subject, and the others follow it."""
    first, *rest = verbs
    later = [say("clause.continued", who=who, verb=verb) for verb in rest]
    return say(
        "clause.sequence", clauses=series("and", [say("clause.main", who=who, verb=first), *later])
    )


def infinitives(voice: Voice, statements: e.Block) -> Filling:
    return series("and", [say("clause.infinitive", verb=predicate(voice, s)) for s in statements])


def predicate(voice: Voice, statement: e.Statement) -> Filling:
    """A statement without its subject."""
    match statement:
        case e.Action():
            return _action(voice, statement)
        case e.Lasting(modifier, duration):
            return say(
                "verb.get", what=_bonus(voice, modifier), terms=_terms(voice, modifier, duration)
            )
        case e.Either(branches=branches):
            each = [series("and", [predicate(voice, s) for s in branch]) for branch in branches]
            return say("verb.either", branches=series("or", each))
    raise AssertionError(statement)


def clause(voice: Voice, statement: e.Statement) -> Phrase:
    if actor := _actor(statement):
        return _acting(nouns.things(voice, actor), [predicate(voice, statement)])
    match statement:
        case e.Action():
            return say("clause.nothing")
        case e.Lasting(modifier, duration):
            return rule(voice, modifier, duration)
        case e.Manual(text):
            return say("clause.manual", text=text)
        case e.If(condition, then, otherwise):
            first = say(
                "clause.if", test=tests.condition(voice, condition), then=block(voice, then)
            )
            other = say("clause.otherwise", then=block(voice, otherwise)) if otherwise else None
            return say("clause.sequence", clauses=series("aside", [first, other]))
        case e.Either(actor=actor, branches=branches):
            who = nouns.things(voice, actor)
            options = series("alternative", [block(voice, branch) for branch in branches])
            return say("clause.choice", who=who, branches=options)
        case e.May():
            return say("clause.sequence", clauses=series("aside", _may(voice, statement)))
        case e.Table():
            return say("clause.sequence", clauses=series("aside", _table(voice, statement)))
        case e.For(members, each, body):
            who = nouns.things(voice, members)
            first = body[0]
            subject = first.actor if isinstance(first, e.May) else _actor(first)
            if subject == each:
                return say("clause.sequence", clauses=block(voice.introducing(each, who), body))
            return say("clause.for", who=who, then=block(voice, body))
        case _:
            assert_never(statement)


def _may(voice: Voice, may: e.May) -> list[Phrase]:
    first = offer(voice, may.actor, may.offer, ())
    parts = [first]
    for key, body in (("clause.if_so", may.then), ("clause.if_not", may.otherwise)):
        if body:
            parts.append(say(key, who=nouns.things(voice, may.actor), then=block(voice, body)))
    if may.then and not may.otherwise and can_be_purpose(may.actor, may.offer, may.then):
        return [replace(first, gaps={**first.gaps, "purpose": _purpose(voice, may.then)})]
    return parts


def can_be_purpose(actor: e.Things, cost: e.Block, effect: e.Block) -> bool:
    """Whether "may pay to get" says it, which it does when cards or levels are given up."""
    pays = all(isinstance(step, e.Action) and FORMS[step.verb].worth < 0 for step in cost)
    return bool(cost) and pays and _shared_actor(cost) == _shared_actor(effect) == actor


def _purpose(voice: Voice, effect: e.Block) -> Filling:
    return series("and", [say("clause.purpose", verb=predicate(voice, s)) for s in effect])


def offer(voice: Voice, actor: e.Things, cost: e.Block, purpose: e.Block) -> Phrase:
    who = nouns.things(voice, actor)
    if _shared_actor(cost) != actor:
        return say("clause.may_have", who=who, then=block(voice, cost))
    verbs = infinitives(voice, cost)
    return say("clause.may", who=who, verb=verbs, purpose=_purpose(voice, purpose))


def _table(voice: Voice, table: e.Table) -> list[Phrase]:
    rolling = e.Action(e.Place("", 0), "roll", table.dice.roller, (table.dice,), table.binding)
    rows = [
        say(
            "clause.row",
            "range" * (row.low < row.high),
            low=row.low,
            high=row.high,
            then=block(voice, row.body),
        )
        for row in table.rows
    ]
    return [clause(voice, rolling), *rows]


def _action(voice: Voice, action: e.Action) -> Filling:
    dice = list(find(e.Dice, action.arguments))
    rolled = None
    if len(dice) == 1 and action.verb != "roll" and _counts_with(action, dice[0]):
        rolled = say("verb.roll", what=nouns.number(voice, dice[0]))
        voice.pending["dice"] = rolled
    arguments, gaps = list(action.arguments), dict[str, Filling]()
    for preposition, takes in FORMS[action.verb].takes:
        if takes not in (Takes.LEVEL, Takes.SEX, Takes.THIS_COMBAT):
            gaps[preposition or "what"] = _argument(voice, action, takes, arguments)
    verb = say(f"verb.{action.verb}", voice.event and f"of_{voice.event}", **gaps)
    verb = replace(verb, gaps={**verb.gaps, "whose": nouns.pronoun(action.actor)})
    if action.binding and voice.labelled:
        verb = say("verb.labelled", verb=verb, label=action.binding.id)
    return series("and", [rolled, verb])


def _counts_with(action: e.Action, dice: e.Dice) -> bool:
    first = action.arguments[0]
    if isinstance(first, e.Selector):
        return (
            first.quantity is not None and first.quantity.amount is dice and not first.quantity.stat
        )
    return first is dice and FORMS[action.verb].takes[0][1] not in (Takes.NUMBER, Takes.LEVEL)


def _argument(
    voice: Voice, action: e.Action, takes: Takes, arguments: list[e.Number | e.Things | e.Term]
) -> Filling:
    value = arguments.pop(0)
    assert not isinstance(value, e.Term)
    if isinstance(value, e.Selector) or (isinstance(value, e.Name) and value.type != e.Type.NUMBER):
        return nouns.things(voice, value, action.actor)
    if takes in (Takes.NUMBER, Takes.DICE):
        return nouns.number(voice, value)
    if takes in (Takes.LEVELS, Takes.WINNING_LEVELS):
        return nouns.measure(voice, value, say("noun.level"))
    deck = arguments.pop(0)
    assert isinstance(deck, e.Term)
    return nouns.measure(voice, value, voice.wording.term(deck))


def _is_doubled(modifier: e.Modifier) -> bool:
    change = modifier.rule
    return isinstance(change, e.Change) and change == e.Change(
        change.stat, "+", e.Stat(change.stat, modifier.owner)
    )


def _bonus(voice: Voice, modifier: e.Modifier, *features: str) -> Phrase:
    """Such as "+1 to Run Away"."""
    change = modifier.rule
    assert isinstance(change, e.Change)
    amount, each = change.amount, None
    if isinstance(amount, e.Arithmetic) and amount.operator == "per":
        amount, each = amount.left, nouns.each(voice, amount.right)
    figure, is_loss = nouns.number(voice, amount), change.operator == "-"
    if isinstance(figure, int):
        is_loss, signed = (
            is_loss != (figure < 0),
            say("number.signed", "loss" * (is_loss != (figure < 0)), noun=abs(figure)),
        )
    else:
        signed = say("number.varying", "loss" * is_loss, n=figure)
    key = f"bonus.{change.stat if change.stat in STATS else 'limit'}"
    limited = None if change.stat in STATS else nouns.limited(voice, change.stat)
    bonus = say(key, *features, "loss" * is_loss, n=signed, figure=figure, what=limited)
    return say("number.per", n=bonus, each=each) if each else bonus


def _terms(voice: Voice, modifier: e.Modifier, duration: e.Duration | None) -> Filling:
    """Against whom, for how long, and on what condition."""
    against = None
    if modifier.against:
        foes = [
            nouns.foes(voice, terms, modifier.against.subject)
            for terms in modifier.against.alternatives
        ]
        against = say("terms.against", what=series("or", foes))
    period = None
    if duration and duration.keyword == "until":
        period = tests.until(voice, duration)
    elif duration:
        period = say(
            f"duration.{duration.keyword}_{duration.period}", whose=nouns.pronoun(modifier.owner)
        )
    test = modifier.condition and say("terms.if", test=tests.condition(voice, modifier.condition))
    return series("together", [against, period, test])


def rule(voice: Voice, modifier: e.Modifier, duration: e.Duration | None = None) -> Phrase:
    """A modifier as a clause of its own, or as the bare bonus where that says it all."""
    change, owner = modifier.rule, modifier.owner
    if isinstance(change, e.Permission):
        what = change.covers and nouns.covered(voice, change.covers)
        keyword = "can" if change.allowed else "cannot"
        who = nouns.things(voice, owner)
        said = say(
            f"permission.{change.name}",
            keyword,
            who=who,
            what=what,
            foe=nouns.name(voice, e.THIS_MONSTER),
        )
    elif _is_doubled(modifier):
        said = say("rule.doubled", stat=nouns.number(voice, change.amount))
    elif change.operator in ("=", ">="):
        key = "rule.set" if change.operator == "=" else "rule.floor"
        if isinstance(change.amount, e.Unlimited) and change.stat not in STATS:
            said = say(
                "rule.no_limit",
                who=nouns.things(voice, owner),
                what=nouns.limited(voice, change.stat),
            )
        else:
            stat = say(
                "number.stat",
                "singular",
                noun=nouns.stat_noun(voice, change.stat),
                owner=nouns.things(voice, owner),
            )
            said = say(
                key,
                f"of_{change.stat}",
                stat=stat,
                n=nouns.number(voice, change.amount),
                owner=stat.gaps["owner"],
            )
    elif owner in (e.THIS_MONSTER, e.THIS_CARD) or (
        owner == e.YOU and not (voice.on_monster and change.stat in ("strength", "level"))
    ):
        is_bare = not (modifier.against or modifier.condition or voice.on_monster)
        said = _bonus(voice, modifier, "alone", "bare" * is_bare, f"on_{voice.card.role}")
    else:
        who = nouns.things(voice, owner)
        said = say("rule.has", who=who, what=_bonus(voice, modifier))
    return say("rule.whole", rule=said, terms=_terms(voice, modifier, duration))
