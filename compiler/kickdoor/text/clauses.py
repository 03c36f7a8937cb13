"""Statements as clauses."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import TypeGuard, assert_never

from kickdoor.model import effects as e
from kickdoor.model.walk import find
from kickdoor.model.words import FORMS
from kickdoor.model.words.forms import Takes
from kickdoor.text import amounts, conditions, modifiers, nouns
from kickdoor.text.phrase import Filling, Phrase, say, series
from kickdoor.text.plan import layout
from kickdoor.text.plan.simplify import is_loss_of
from kickdoor.text.voice import Voice

_UNITS = {
    Takes.LEVELS: "noun.level",
    Takes.WINNING_LEVELS: "noun.level",
    Takes.GOLD: "unit.gold",
    Takes.HEALTH: "unit.health",
    Takes.MOVE: "unit.move",
}
_PICKS = ("choose", "attach")  # after which "an Item" could be anybody's
_INDIRECT = ("suffer", "copy")  # whose object is no object in print: "a twin of"
_OPENINGS = (["choose"], ["roll"], ["name"])  # which only lead up to what follows
_SINGLE = (None, e.Quantity(e.Integer(1)))

# For `increase` and `decrease`: the verb that an event's player does, and what its amount counts.
_AMOUNTS = {
    "draw": ("draw", "noun.card"),
    "faceup_draw": ("draw_faceup", "noun.card"),
    "reward": ("draw", "deck.treasure"),
    "level_gain": ("gain_levels", "noun.level"),
    "level_loss": ("lose_levels", "noun.level"),
    "hit": ("lose_health", "unit.health"),
}


def sentence(clause: Filling) -> Phrase:
    return say("text.sentence", clause=clause)


def sentences(voice: Voice, statements: e.Block) -> list[Filling]:
    """A block at the top of an ability, where each branch or row has a sentence to itself."""
    said: list[Filling] = []
    groups = _runs(statements, _goes_on)
    for group in groups:
        if isinstance(group[0], e.Manual):
            voice.focus.forget()
            said.append(voice.wording.manual(voice.card, group[0].text))
        elif len(group) > 1:
            said.append(sentence(block(voice, group)))
        else:
            said += map(sentence, _parts(voice, group[0], is_last=group is groups[-1]))
    return said


def sequel(voice: Voice, statements: e.Block, follows: e.Block = ()) -> list[Filling]:
    """Clauses that all hang on one opening. Each could be a sentence, and shows that it goes on."""
    if not voice.can_say("next", "anyway"):
        return [block(voice, statements)] if statements else []
    said: list[Filling] = []
    groups = _runs(statements, _are_plain)
    for group in groups:
        is_last = group is groups[-1]
        first, *rest = (
            _parts(voice, group[0], is_last) if len(group) == 1 else [block(voice, group)]
        )
        if follows and not _is_plain(follows[-1]):
            first = say("fluent.anyway", then=first)
        elif follows and not _tests_result(group[0], follows[-1]):
            first = say("fluent.next", "condition" * isinstance(group[0], e.If), then=first)
        said += [first, *rest]
        follows = group
    return said


def _runs(statements: e.Block, joins: Callable[[e.Statement, e.Statement], bool]) -> list[e.Block]:
    runs: list[e.Block] = []
    for statement in statements:
        if runs and joins(runs[-1][-1], statement):
            runs[-1] += (statement,)
        else:
            runs.append((statement,))
    return runs


def _is_plain(statement: e.Statement) -> bool:
    """Whether it is one clause, with no part that the next could be taken to belong to."""
    if isinstance(statement, e.For):
        return isinstance(statement.members, e.Name) and all(map(_is_plain, statement.body))
    return isinstance(statement, e.Action | e.Lasting | e.Manual)


def _is_open_ended(statement: e.Statement) -> bool:
    """Whether its last words are a clause, to which an "and" would add."""
    if isinstance(statement, e.Lasting):
        return statement.duration.keyword == "until" or any(
            (statement.duration.test, statement.modifier.condition)
        )
    return not isinstance(statement, e.Action)


def _are_plain(first: e.Statement, last: e.Statement) -> bool:
    return _is_plain(first) and _is_plain(last) and not _is_open_ended(first)


def _tests_result(statement: e.Statement, earlier: e.Statement) -> bool:
    tested = getattr(statement, "condition", None)
    return getattr(earlier, "binding", None) in list(find(e.Name, tested))


def _goes_on(first: e.Statement, last: e.Statement) -> bool:
    """Whether one sentence holds both: they have one verb, or the second handles the same card."""
    if _share_verb(first, last):
        return True
    if not (isinstance(first, e.Action) and isinstance(last, e.Action)):
        return False
    handled = [each for each in (first.binding, *first.arguments) if isinstance(each, e.Name)]
    is_same = bool(last.arguments) and last.arguments[0] in handled
    return is_same and first.actor == last.actor and first.verb != "choose"


def block(voice: Voice, statements: e.Block) -> Filling:
    """As one clause, in which each part ends where it seems to."""
    runs = _runs(statements, _are_plain)
    if len(runs) > 1:
        said = [block(voice, run) for run in runs]
        for place, run in enumerate(runs[:-1]):
            if isinstance(run[0], e.If | e.For) and not _is_plain(run[0]):
                said[place] = say("number.bracketed", n=said[place])
        is_test = len(runs) == 2 and _tests_result(runs[1][0], runs[0][-1])
        return series("aside" if is_test else "then", said)
    clauses = []
    for group in _runs(statements, lambda first, last: _actor(first) == _actor(last) is not None):
        if actor := _actor(group[0]):
            who = _subject(voice, actor)
            clauses.append(_acting(who, [_shared_verb(voice, each) for each in _by_verb(group)]))
        else:
            said = _parts(voice, group[0])
            is_pair = len(said) == 2 and isinstance(group[0], e.If)
            clauses.append(_marked(series("aside", said), "otherwise" * is_pair))
    return _marked(series("and", clauses), "clauses" * (len(clauses) > 1))


def _marked(said: Filling, feature: str) -> Filling:
    return said.marked(feature) if isinstance(said, Phrase) else said


def _subject(voice: Voice, actor: e.Things) -> Phrase:
    voice.focus.next_clause()
    return nouns.topic(voice, actor)


def _shared_actor(statements: e.Block) -> e.Things | None:
    actors = {_actor(statement) for statement in statements}
    return actors.pop() if len(actors) == 1 else None


def _actor(statement: e.Statement) -> e.Things | None:
    """Who does a statement, if it can be said as a verb with that subject."""
    match statement:
        case e.Action(verb=verb, actor=actor) if verb != "nothing":
            return actor
        case e.Lasting(modifier) if layout.is_bonus(modifier):
            return modifier.owner
        case e.Either(actor=actor, branches=branches):
            is_simple = all(len(each) == 1 and _actor(each[0]) == actor for each in branches)
            return actor if is_simple and not any(find(e.Either, branches)) else None
        case e.Action() | e.Lasting() | e.Manual() | e.If() | e.May() | e.For() | e.Table():
            return None
        case _:
            assert_never(statement)


def _acting(who: Phrase, predicates: list[list[Phrase]]) -> Filling:
    """Only the first verb has the subject, and the others follow it."""
    first, *rest = (verb for verbs in predicates for verb in verbs)
    later = [say("clause.continued", who=who, verb=verb) for verb in rest]
    return series("and", [say("clause.main", who=who, verb=first), *later])


def _each_as(key: str, voice: Voice, statements: e.Block) -> Filling:
    verbs = (verb for group in _by_verb(statements) for verb in _shared_verb(voice, group))
    return series("and", [say(key, verb=verb) for verb in verbs])


def _by_verb(statements: e.Block) -> list[e.Block]:
    return _runs(statements, _share_verb)


def _share_verb(first: e.Statement, last: e.Statement) -> bool:
    if isinstance(first, e.Lasting) and isinstance(last, e.Lasting):
        is_alike = (first.duration, first.modifier.owner) == (last.duration, last.modifier.owner)
        return is_alike and layout.is_flat(first.modifier) and layout.is_flat(last.modifier)
    if not (isinstance(first, e.Action) and isinstance(last, e.Action)):
        return False
    one, other = FORMS[first.verb], FORMS[last.verb]
    is_alike = one.shares_verb and other.shares_verb and one.verb == other.verb
    # After "all Items on that card", an "and" would add to the card.
    holders = {each.holder for each in find(e.Selector, first.arguments)} - {None, first.actor}
    is_long = any(find((e.Dice, e.Where, e.Extreme), first.arguments, last.arguments)) or holders
    return is_alike and first.actor == last.actor and not (is_long or first.binding or last.binding)


def _shared_verb(voice: Voice, group: e.Block) -> list[Phrase]:
    """Such as "lose 1 level and 2 Big Items"."""
    if len(group) == 1:
        return _predicate(voice, group[0])
    verbs = [verb for action in group for verb in _predicate(voice, action)]
    bare = "bare" * isinstance(group[0], e.Lasting)  # "+2 and -1 to Run Away" would be unclear
    objects = modifiers.objects([_marked(verb.gaps["what"], bare) for verb in verbs])
    if isinstance(group[0], e.Action):
        voice.focus.forget()
    return [replace(verbs[0], gaps={**verbs[0].gaps, "what": objects})]


def _predicate(voice: Voice, statement: e.Statement) -> list[Phrase]:
    """A statement without its subject: one verb, or two if a die must be rolled first."""
    if isinstance(statement, e.Action):
        return _action(voice, statement)
    if isinstance(statement, e.Lasting):
        what = modifiers.bonus(voice, statement.modifier)
        terms = modifiers.terms(voice, statement.modifier, statement.duration)
        return [say("verb.get", what=what, terms=terms)]
    assert isinstance(statement, e.Either)
    (first, *more), *others = (_predicate(voice, branch[0]) for branch in statement.branches)
    rest = [series("and", [say("clause.whole", verb=verb) for verb in verbs]) for verbs in others]
    also = series("and", [say("clause.whole", verb=verb) for verb in more])
    return [say("verb.either", first=first, also=also, others=series("or", rest))]


def _parts(voice: Voice, statement: e.Statement, is_last: bool = False) -> list[Filling]:
    """A statement as one clause, or as several that could each be a sentence."""
    if actor := _actor(statement):
        return [_acting(_subject(voice, actor), [_predicate(voice, statement)])]
    match statement:
        case e.Action():
            return [say("clause.nothing")]
        case e.Lasting(modifier, duration):
            return [modifiers.rule(voice, modifier, duration)]
        case e.Manual(text):
            voice.focus.forget()
            return [say("clause.manual", text=voice.wording.manual(voice.card, text))]
        case e.If(e.Has(cards) as has, (e.Action() as loss,), otherwise) if (
            otherwise and is_loss_of(loss, cards)
        ):
            lost, lacking = block(voice, (loss,)), conditions.condition(voice, has, holds=False)
            voice.focus.forget()
            who = nouns.things(voice, loss.actor) if cards.holder == loss.actor else None
            instead, worn = block(voice, otherwise), "worn" * (cards.noun.sort == e.Sort.SLOT)
            return [lost, say("clause.if", "lacking", worn, test=lacking, who=who, then=instead)]
        case e.If(condition, then, otherwise):
            test = conditions.condition(voice, condition)
            parts: list[Filling] = [
                say("clause.if", test=test, then=_branch(voice, then, bool(otherwise)))
            ]
            if otherwise:
                voice.focus.forget()
                is_chain = len(otherwise) == 1 and isinstance(otherwise[0], e.If)
                first, *rest = (
                    _parts(voice, otherwise[0]) if is_chain else [block(voice, otherwise)]
                )
                parts += [say("clause.otherwise", then=first), *rest]
            return parts
        case e.Either(actor=actor, branches=branches):
            who = nouns.things(voice, actor)
            options = series("alternative", [block(voice, branch) for branch in branches])
            return [say("clause.choice", who=who, branches=options)]
        case e.May(actor=e.Name() as each, offered_to=e.Name() | e.Selector() as players):
            return _open_offer(voice, statement, each, players)
        case e.May():
            return offer(voice, statement, is_last)
        case e.Table():
            return _table(voice, statement)
        case e.For():
            return [_for(voice, statement)]
        case _:
            assert_never(statement)


def _branch(voice: Voice, statements: e.Block, has_rival: bool) -> Filling:
    """In brackets, if an "otherwise" after it could be taken for its own."""
    said = block(voice, statements)
    is_unclear = has_rival and isinstance(statements[-1], e.If | e.May)
    return say("number.bracketed", n=said) if is_unclear else said


def _open_offer(voice: Voice, may: e.May, each: e.Name, players: e.Things) -> list[Filling]:
    """An offer that goes round until one player takes it."""
    if nouns.is_several(players):
        who = nouns.selector(voice, players, shape="any_one")
    elif players.plural if isinstance(players, e.Name) else players.quantity not in _SINGLE:
        who = say("name.one_of", what=nouns.things(voice, players))
    else:
        who = nouns.things(voice, players)
    voice.pending[each.id] = who
    parts = offer(voice, replace(may, otherwise=()))
    if may.otherwise:
        parts.append(say("clause.if_nobody", then=block(voice, may.otherwise)))
    return parts


def _for(voice: Voice, loop: e.For) -> Filling:
    members, first = loop.members, loop.body[0]
    if called := (voice.nouns.get(members.id) if isinstance(members, e.Name) else members.noun):
        voice.nouns[loop.each.id] = called
    subject = first.modifier.owner if isinstance(first, e.Lasting) else _actor(first)
    is_idle = getattr(first, "verb", "") == "nothing"
    is_denial = isinstance(first, e.Lasting) and modifiers.is_denial(first.modifier.rule)
    # "Players cannot" avoids "each player cannot", but "their next turn" is each one's own.
    is_own_time = is_denial and isinstance(first, e.Lasting) and first.duration.keyword == "next"
    if is_own_time and nouns.is_several(members):
        return say("clause.for", who=_each(voice, members), then=block(voice, loop.body))
    if is_idle or loop.each not in (subject, getattr(first, "actor", None)):
        return say("clause.for", who=_each(voice, members), then=block(voice, loop.body))
    if is_denial and nouns.is_several(members):
        voice.pending[loop.each.id] = nouns.selector(voice, members, shape="bare")
    else:
        voice.pending[loop.each.id] = nouns.things(voice, members)
    voice.focus.forget()
    return block(voice, loop.body)


def _each(voice: Voice, members: e.Things) -> Phrase:
    """The members, one at a time."""
    if nouns.is_several(members) and members.type != e.Type.PLAYER and members.zone != "group":
        said = nouns.selector(voice, members, shape="each", source=False)
    else:
        said = nouns.things(voice, members)
    voice.focus.forget()
    return said


def offer(voice: Voice, may: e.May, is_last: bool = False) -> list[Filling]:
    """ "You may pay to get", where something is given up; else "You may pay. If you do, …"."""
    actor, cost, then = may.actor, may.offer, may.then
    who, is_own = _subject(voice, actor), _shared_actor(cost) == actor
    if is_own:
        first = say("clause.may", who=who, verb=_each_as("clause.infinitive", voice, cost))
    else:
        first = say("clause.may_have", who=who, then=block(voice, cost))
    can_go_on = is_last and not may.otherwise and voice.can_say("next", "anyway")
    goal = _goal(then, actor)
    if is_own and _is_payment(cost) and goal and not may.otherwise and (can_go_on or goal == then):
        purpose = _each_as("clause.purpose", voice, goal)
        first = replace(first, gaps={**first.gaps, "purpose": purpose})
        return [first, *sequel(voice, then[len(goal) :], goal)]
    parts: list[Filling] = [first]
    if then:
        outcome, *rest = sequel(voice, then) if can_go_on else [block(voice, then)]
        is_implied = is_own and [getattr(step, "verb", "") for step in cost] in _OPENINGS
        if_so = say("clause.if_so", who=_again(voice, actor), then=outcome)
        parts += [outcome if is_implied and can_go_on else if_so, *rest]
    if may.otherwise:
        voice.focus.forget()
        parts.append(
            say("clause.if_not", who=_again(voice, actor), then=block(voice, may.otherwise))
        )
    return parts


def _again(voice: Voice, actor: e.Things) -> Phrase:
    return nouns.name(voice, actor) if isinstance(actor, e.Name) else nouns.pronoun(voice, actor)


def _is_payment(cost: e.Block) -> bool:
    return all(isinstance(step, e.Action) and FORMS[step.verb].worth < 0 for step in cost)


def _goal(statements: e.Block, actor: e.Things) -> e.Block:
    """The first of them, as far as they can follow "to". Nobody pays in order to roll a die."""

    def is_wanted(step: e.Statement) -> bool:
        return _actor(step) == actor and [getattr(step, "verb", "")] not in _OPENINGS

    return tuple(takewhile(is_wanted, _runs(statements, _are_plain)[0] if statements else ()))


def paid(voice: Voice, price: e.Block, effect: e.Block) -> list[Filling]:
    """The sentences of a card that has a cost: "Discard a card to go up a level"."""
    if not price or not voice.can_say("cost", "to"):
        return sentences(voice, price + effect)
    said, goal = block(voice, price), _goal(effect, e.YOU)
    is_price = any(step.actor == e.YOU and _is_payment((step,)) for step in find(e.Action, price))
    if is_price and goal and _shared_actor(price) == e.YOU:
        first = say("fluent.to", then=said, purpose=_each_as("clause.purpose", voice, goal))
        return [sentence(first), *sentences(voice, effect[len(goal) :])]
    # Where nothing is given up, the cost is only a test of whether the card can be played.
    first = say("fluent.cost", "free" * (not is_price), then=said)
    return [sentence(first), *sentences(voice, effect)]


def _table(voice: Voice, table: e.Table) -> list[Filling]:
    if isinstance(dice := table.dice, e.Dice):
        parts = _parts(voice, e.Action(voice.card.at, "roll", dice.roller, (dice,), table.binding))
    else:
        parts = [say("clause.match", what=amounts.number(voice, dice))]
    for row in table.rows:
        voice.focus.forget()
        span = {0: "", 1: "pair"}.get(row.high - row.low, "range")
        parts.append(
            say("clause.row", span, low=row.low, high=row.high, then=block(voice, row.body))
        )
    return parts


def _action(voice: Voice, action: e.Action) -> list[Phrase]:
    rolled = []
    voice.focus.next_clause()
    if dice := _leading_dice(action):
        rolled.append(say("verb.roll", what=amounts.number(voice, dice)))
        voice.pending["dice"] = rolled[0]
    verb = _verb(voice, action)
    if (
        rolled
        or action.verb == "copy"
        or not all(isinstance(each, e.Things) for each in action.arguments)
    ):
        voice.focus.mention(action, verb)  # a level or a die could be taken for "it" too
    elif action.binding and action.arguments:
        voice.focus.rename(action.arguments[0], action.binding)
    if action.binding and nouns.is_labelled(voice, action.binding):
        label = voice.wording.label(voice.card, action.binding.id)
        verb = say("verb.labelled", verb=verb, label=label)
    return [*rolled, verb]


def _verb(voice: Voice, action: e.Action) -> Phrase:
    if action.verb == "swap":
        return _swap(voice, action)
    if action.verb in ("increase", "decrease") and (said := _more_or_fewer(voice, action)):
        return said
    arguments, gaps = list(action.arguments), dict[str, Filling]()
    owner = None if action.verb in _PICKS else action.actor
    for preposition, takes in FORMS[action.verb].takes:
        if not takes.is_literal:
            is_object = not preposition and action.verb not in _INDIRECT
            gaps[preposition or "what"] = _argument(voice, owner, takes, arguments, is_object)
    is_cost = any(action is each for each in find(e.Action, voice.costs))
    is_self = action.verb == "move" and action.arguments[0] == action.actor
    again = "again" * _rolls_again(voice, action)
    features = (voice.event and f"of_{voice.event}", "cost" * is_cost, "self" * is_self, again)
    verb = say(f"verb.{action.verb}", *features, **gaps, whose=nouns.pronoun(voice, action.actor))
    match action:
        case e.Action(verb="add" | "subtract", arguments=(_, _, e.Name() | e.Selector() as bearer)):
            return verb.marked(f"on_{bearer.type}", "self" * (bearer == action.actor))
    return verb


def _rolls_again(voice: Voice, action: e.Action) -> bool:
    if action.verb != "roll" or not voice.references.is_marked(action.binding):
        return False
    earlier = takewhile(lambda each: each is not action, find(e.Action, voice.ability))
    return any(each.arguments == action.arguments for each in earlier)


def _swap(voice: Voice, action: e.Action) -> Phrase:
    """The other player is named once, and what they give is "theirs"."""
    mine, theirs, other = action.arguments
    assert isinstance(mine, e.Things) and isinstance(theirs, e.Things)
    assert isinstance(other, e.Things)
    given, partner = nouns.things(voice, mine, action.actor), nouns.things(voice, other)
    if isinstance(theirs, e.Selector) and theirs.holder == other:
        taken = nouns.selector(voice, theirs, whose=nouns.pronoun(voice, other))
    else:
        taken = nouns.things(voice, theirs)
    hands = "hands" * (given.key == taken.key == "pick.hand")
    gaps = {"what": given, "for": taken, "from": partner}
    return say("verb.swap", hands, **gaps, whose=nouns.pronoun(voice, action.actor))


def _more_or_fewer(voice: Voice, action: e.Action) -> Phrase | None:
    """ "Draw 1 more Treasure", where the one who acts is the one to whom the event happens."""
    (amount,) = action.arguments
    is_own = voice.is_own_event and action.actor == e.YOU
    if not (is_own and voice.event in _AMOUNTS and isinstance(amount, e.Integer)):
        return None
    verb, unit = _AMOUNTS[voice.event]
    key = "pick.more" if action.verb == "increase" else "pick.fewer"
    number = "singular" if amount.value == 1 else "plural"
    return say(f"verb.{verb}", what=say(key, number, noun=say(unit), n=amount.value))


def _leading_dice(action: e.Action) -> e.Dice | None:
    """The dice of `lose d6 cards`, which read better as "roll a die and lose that many"."""
    if len(list(find(e.Dice, action.arguments))) != 1:
        return None
    first = action.arguments[0]
    if isinstance(first, e.Selector) and first.quantity and not first.quantity.stat:
        first = first.quantity.amount
    elif FORMS[action.verb].takes[0][1] in (Takes.NUMBER, Takes.DICE, Takes.LEVEL):
        return None
    first = amounts.halved(first) or first
    return first if isinstance(first, e.Dice) else None


def _is_any_card(value: object) -> TypeGuard[e.Name]:
    """A card of unknown kind, which the verb shows to be a monster."""
    return isinstance(value, e.Name) and value.type == e.Type.CARD and value != e.THIS_CARD


def _argument(
    voice: Voice,
    actor: e.Things | None,
    takes: Takes,
    arguments: list[e.Number | e.Things | e.Term],
    is_object: bool,
) -> Filling:
    value = arguments.pop(0)
    if isinstance(value, e.Term):
        return voice.wording.term(value)
    if takes == Takes.MONSTERS and _is_any_card(value):
        return nouns.things(voice, replace(value, noun=nouns.GENERAL[e.Type.MONSTER]))
    if isinstance(value, e.Selector) or (isinstance(value, e.Name) and value.type != e.Type.NUMBER):
        return (nouns.topic if is_object else nouns.things)(voice, value, actor)
    if takes in (Takes.NUMBER, Takes.DICE):
        return amounts.number(voice, value)
    if takes in _UNITS:
        return amounts.measure(voice, value, say(_UNITS[takes]))
    unit = arguments.pop(0)  # a deck or a counter
    assert isinstance(unit, e.Term)
    return amounts.measure(voice, value, voice.wording.term(unit))
