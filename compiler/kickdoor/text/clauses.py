"""Statements as clauses."""

from dataclasses import replace
from itertools import pairwise
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Use
from kickdoor.model.walk import find
from kickdoor.text import actions, amounts, conditions, modifiers, nouns, selectors, times
from kickdoor.text.phrase import Filling, Phrase, marked, qualified, say, series
from kickdoor.text.plan import joining, layout
from kickdoor.text.plan.members import is_several, rounds, take_turns
from kickdoor.text.plan.simplify import is_loss_of, is_same_deed
from kickdoor.text.voice import Voice

_REPLACED = ("loot", "charity", "draw", "faceup_draw", "reward")  # what one can do without
_AVERTED = (*_REPLACED, "kill", "death", "level_gain", "level_loss", "hit")  # which "would" happen
_SINGLE = (None, e.Quantity(e.Integer(1)))


def sentence(clause: Filling) -> Phrase:
    return say("text.sentence", clause=clause)


def sentences(voice: Voice, statements: e.Block) -> list[Filling]:
    """A block at the top of an ability, where each branch or row has a sentence to itself."""
    said: list[Filling] = []
    groups = joining.runs_of(statements, joining.goes_on)
    follows_fork, is_marked = False, voice.can_say("next")
    for before, group, after in zip([(), *groups], groups, [*groups[1:], ()], strict=False):
        if before and is_same_deed(before[-1], group[0]) and voice.can_say("likewise"):
            assert isinstance(group[0], e.For)
            said.append(sentence(say("fluent.likewise", who=nouns.things(voice, group[0].members))))
        elif isinstance(group[0], e.Manual):
            voice.focus.forget()
            said.append(voice.wording.manual(voice.card, group[0].text))
        else:
            # A loop can take several sentences if the next one shows that it has ended.
            is_last = not after or (joining.is_second_round(group[-1], after[0]) and is_marked)
            first, *rest = _run(voice, group, is_last)
            if follows_fork and joining.is_plain(group[0]) and voice.can_say("anyway"):
                first = say("fluent.anyway", then=first)
            elif before and joining.is_second_round(before[-1], group[0]) and is_marked:
                first = say("fluent.next", "again" * joining.has_branches(before[-1]), then=first)
            said += map(sentence, (first, *rest))
        follows_fork = isinstance(group[-1], e.If) or bool(getattr(group[-1], "otherwise", ()))
    return said


def response(voice: Voice, body: e.Block) -> list[Filling]:
    """What a trigger does. A deed that follows `cancel` is done "instead"."""
    deed = joining.replacement(body)
    if deed and voice.event in _AVERTED and voice.is_own_event and voice.can_say("in_place"):
        return sequel(replace(voice, replacing=deed), body[1:])
    return sequel(voice, body)


def sequel(voice: Voice, statements: e.Block) -> list[Filling]:
    """Clauses that all hang on one opening. Each could be a sentence, and shows that it goes on."""
    if not voice.can_say("next", "anyway"):
        return [block(voice, statements)] if statements else []
    said: list[Filling] = []
    groups = [part for run in joining.plain_runs(statements) for part in joining.by_actor(run)]
    for follows, group in pairwise([(), *groups]):
        first, *rest = _run(voice, group, group is groups[-1])
        if follows and joining.has_branches(follows[-1]):
            first = say("fluent.anyway", then=first)
        elif follows and not joining.leads_up_to(follows[-1], group[0]):
            again = "again" * (getattr(said[-1] if said else None, "key", "") == "fluent.next")
            kind = "condition" * isinstance(group[0], e.If)
            first = say("fluent.next", kind, again, then=first)
        said += [first, *rest]
    return said


def _run(voice: Voice, steps: e.Block, is_last: bool = False) -> list[Filling]:
    return [block(voice, steps)] if steps[1:] else _parts(voice, steps[0], is_last)


def _during(voice: Voice, run: list[e.Lasting]) -> Filling:
    first, owner = run[0], run[0].modifier.owner
    if first.duration.keyword == "until" and not voice.can_say("until"):
        return series("aside", [block(voice, (each,)) for each in run])
    then = modifiers.together(replace(voice, lasts=first.duration), [each.modifier for each in run])
    lasts = times.duration(voice, first.duration, owner, modifiers.is_general(first.modifier))
    key = "fluent.until" if first.duration.keyword == "until" else "fluent.during"
    return say(key, duration=lasts, event=lasts.gaps.get("event"), then=then)


def block(voice: Voice, statements: e.Block) -> Filling:
    """As one clause, in which each part ends where it seems to."""
    runs = joining.plain_runs(statements)
    if len(statements) > 1 and len(joining.runs_of(statements, joining.share_terms)) == 1:
        rules, has_verbs = list(find(e.Lasting, statements)), len(joining.by_verb(statements)) > 1
        if rules[0].duration.keyword == "until" or (has_verbs and voice.can_say("during")):
            return _during(voice, rules)
        runs = joining.runs_of(statements, joining.are_plain)
    if len(runs) > 1:
        said = [block(voice, run) for run in runs]
        for place, run in enumerate(runs[:-1]):
            if isinstance(run[0], e.If | e.For) and not joining.is_plain(run[0]):
                said[place] = say("number.bracketed", n=said[place])
            if isinstance(run[-1], e.For):
                said[place + 1] = marked(said[place + 1], "after_other")
        is_test = len(runs) == 2 and joining.leads_up_to(runs[0][-1], runs[1][0])
        return series("aside" if is_test else "then", said)
    clauses: list[Filling] = []
    for group in joining.runs_of(statements, lambda *pair: bool(joining.shared_actor(pair))):
        if actor := joining.actor_of(group[0]):
            clauses.append(marked(_acting(voice, actor, group), "after_other" * bool(clauses)))
        else:
            said = _parts(voice, group[0])
            if isinstance(group[0], e.Table):
                said = [said[0], series("aside", said[1:])]
            is_pair = len(said) == 2 and isinstance(group[0], e.If | e.Table)
            clauses.append(marked(series("aside", said), "otherwise" * is_pair))
    if joining.returns_to_you(statements):
        return series("then", clauses)
    return marked(series("and", clauses), "clauses" * (len(clauses) > 1))


def _verbs(voice: Voice, steps: e.Block) -> list[Phrase]:
    return [verb for group in joining.by_verb(steps) for verb in _shared_verb(voice, group)]


def _acting(voice: Voice, actor: e.Things, steps: e.Block) -> Filling:
    """Only the first verb has the subject, and the others follow it."""
    voice.focus.next_clause()
    who, (first, *rest) = nouns.topic(voice, actor), _verbs(voice, steps)
    inner = first.gaps.get("noun")  # the verb itself, if a fluent phrase adds to it
    key = inner.key if isinstance(inner, Phrase) else first.key
    mood = "after_statement" * ("stated" in voice.wording.book.features(key))
    later = [say("clause.continued", mood, who=who, verb=verb) for verb in rest]
    return series("and", [say("clause.main", who=who, verb=first), *later])


def _each_as(key: str, voice: Voice, steps: e.Block) -> Filling:
    return series("and", [say(key, verb=verb) for verb in _verbs(voice, steps)])


def _shared_verb(voice: Voice, group: e.Block) -> list[Phrase]:
    """Such as "lose 1 level and 2 Big Items"."""
    verbs = [verb for action in group for verb in _predicate(voice, action)]
    if len(group) == 1 or any("what" not in verb.gaps for verb in verbs):  # or one is given a name
        return verbs
    bare = modifiers.beside_others(group[0].duration) if isinstance(group[0], e.Lasting) else ()
    if isinstance(group[0], e.Action):
        voice.focus.forget()
    return [verbs[0].filled(what=modifiers.objects([verb.gaps["what"] for verb in verbs], *bare))]


def _predicate(voice: Voice, statement: e.Statement) -> list[Phrase]:
    """A statement without its subject: one verb, or two if a die must be rolled first."""
    if isinstance(statement, e.Action):
        return actions.predicate(voice, statement)
    if isinstance(statement, e.Lasting):
        lasts, modifier = statement.duration, statement.modifier
        is_open = lasts.period != "combat" and modifier.owner.type == e.Type.PLAYER
        what = modifiers.bonus(voice, modifier, "bare" * (is_open and not modifier.against))
        terms = modifiers.terms(voice, modifier, lasts)
        is_long = lasts.test or lasts.keyword == "until" or modifier.against or modifier.condition
        return [say("verb.get", "brief" * (not is_long), what=what, terms=terms)]
    assert isinstance(statement, e.Either)
    first, *more = _predicate(voice, statement.branches[0][0])
    rest = [_each_as("clause.whole", voice, branch) for branch in statement.branches[1:]]
    also = series("and", [say("clause.whole", verb=verb) for verb in more])
    return [say("verb.either", first=first, also=also, others=series("or", rest))]


def _parts(voice: Voice, statement: e.Statement, is_last: bool = False) -> list[Filling]:
    """A statement as one clause, or as several that could each be a sentence."""
    if actor := joining.actor_of(statement):
        return [_acting(voice, actor, (statement,))]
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
            noun = nouns.described(voice, (*cards.adjectives, cards.noun))
            gaps = {"test": lacking, "who": who, "then": instead, "noun": noun}
            return [lost, say("clause.if", "lacking", worn, **gaps)]
        case e.If(condition, then, otherwise):
            return _fork(voice, conditions.condition(voice, condition), then, otherwise)
        case e.Either(actor=e.YOU) if voice.can_say("at_choice") and (
            ways := joining.identities(statement)
        ):
            counts = modifiers.chosen_identity(voice, ways)
            return [modifiers.with_terms(voice, counts, ways[0].modifier, ways[0].duration)]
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
            return _for(voice, statement, is_last)
        case _:
            assert_never(statement)


def _fork(voice: Voice, test: Filling, then: e.Block, otherwise: e.Block) -> list[Filling]:
    said = block(voice, then)
    if not otherwise:
        return [say("clause.if", test=test, then=said)]
    if isinstance(then[-1], e.If | e.May):  # the "otherwise" could be taken for its own
        said = say("number.bracketed", n=said)
    voice.focus.forget()
    is_chain = isinstance(otherwise[0], e.If)
    first, *rest = _run(voice, otherwise) if is_chain else [block(voice, otherwise)]
    return [say("clause.if", test=test, then=said), say("clause.otherwise", then=first), *rest]


def _open_offer(voice: Voice, may: e.May, each: e.Name, players: e.Things) -> list[Filling]:
    """An offer that goes round until one player takes it."""
    if is_several(players):
        who = selectors.selector(voice, players, shape="any_one")
    else:
        who = nouns.things(voice, players)
        is_many = players.plural if isinstance(players, e.Name) else players.quantity not in _SINGLE
        who = say("name.one_of", what=who) if is_many else who
    voice.pending[each.id] = who
    parts = offer(voice, replace(may, otherwise=()))
    if may.otherwise:
        parts.append(say("clause.if_nobody", then=block(voice, may.otherwise)))
    return parts


def _for(voice: Voice, loop: e.For, is_last: bool) -> list[Filling]:
    members, first = loop.members, loop.body[0]
    voice.focus.next_clause()
    if called := (voice.nouns.get(members.id) if isinstance(members, e.Name) else members.noun):
        voice.nouns[loop.each.id] = called
    rule = first.modifier if isinstance(first, e.Lasting) else None
    subject = rule.owner if rule else joining.actor_of(first)
    is_idle = getattr(first, "verb", "") == "nothing"
    if is_idle or loop.each not in (subject, getattr(first, "actor", None)):
        who = _each(voice, members)
        # Where nothing follows, further sentences can only be a part of the loop.
        then, *rest = sequel(voice, loop.body) if is_last else [block(voice, loop.body)]
        actors = {each.actor for each in find(e.Action, loop.body)}
        manner = "theirs" if actors == {loop.each} else "yours" * (actors == {e.YOU})
        return [say("clause.for", manner, who=who, then=then), *rest]
    is_by_card = is_several(members) and members.type != e.Type.PLAYER
    if rule and modifiers.is_denial(rule.rule) and is_several(members):
        voice = replace(voice, several=(*voice.several, loop.each))  # "each … cannot" is unclear
        voice.pending[loop.each.id] = selectors.general(voice, members)
    elif rule and (layout.halving(rule) or (is_by_card and loop.each in find(e.Name, rule.rule))):
        voice.pending[loop.each.id] = _each(voice, members)  # each has an amount of its own
    else:
        who = (nouns.topic if members.type == e.Type.PLAYER else nouns.things)(voice, members)
        voice.pending[loop.each.id] = _in_order(voice, loop, who)
    if members.type != e.Type.PLAYER or is_several(members):
        voice.focus.forget()
    is_whole = is_last or not (is_several(members) or getattr(members, "plural", False))
    return sequel(voice, loop.body) if is_whole else [block(voice, loop.body)]


def _in_order(voice: Voice, loop: e.For, who: Phrase) -> Phrase:
    """The players, and who is first, if that matters and has not been said."""
    players = loop.members
    if not is_several(players) or players.reverse or selectors.extreme(players):
        return who
    is_everyone = players.noun == nouns.PLAYER and not (players.adjectives or players.filters)
    order = say("fluent.in_order", "everyone" * (is_everyone and players.actor == e.YOU))
    return qualified(who, order) if take_turns(loop) and voice.can_say("in_order") else who


def _each(voice: Voice, members: e.Things) -> Phrase:
    """The members, one at a time."""
    if is_several(members) and members.type != e.Type.PLAYER and members.zone != "group":
        said = selectors.selector(voice, members, shape="each", source=False)
    else:
        said = nouns.things(voice, members)
    voice.focus.forget()
    return said


def offer(voice: Voice, may: e.May, is_last: bool = False) -> list[Filling]:
    """ "You may pay to get", where something is given up; else "You may pay. If you do, …"."""
    actor, cost, then = may.actor, may.offer, may.then
    voice.focus.next_clause()
    who, is_own = nouns.topic(voice, actor), joining.shared_actor(cost) == actor
    is_payment = joining.is_payment(cost)
    is_replaced = voice.event in _REPLACED and voice.is_own_event and actor == e.YOU
    if is_replaced and (deeds := joining.in_place_of_event(may)) and voice.can_say("instead"):
        return [say("fluent.instead", who=who, verb=_each_as("clause.infinitive", voice, deeds))]
    if is_own:
        paying = replace(voice, costs=voice.costs + cost * (is_payment and bool(then)))
        first = say("clause.may", who=who, verb=_each_as("clause.infinitive", paying, cost))
    elif gift := _gift(voice, cost) or _pose(voice, cost, actor):
        first = say("clause.may", who=who, verb=say("clause.infinitive", verb=gift))
    else:
        is_ability = isinstance(voice.ability, Use) and may.at == voice.ability.at
        first = say("clause.may_have", "ability" * is_ability, who=who, then=block(voice, cost))
    can_go_on = is_last and not may.otherwise and voice.can_say("next", "anyway")
    goal, is_bought = joining.goal_of(then, actor), is_own and is_payment and not may.otherwise
    is_fork = any(isinstance(s, e.If) and s.otherwise for s in then[len(goal) : len(goal) + 1])
    if is_bought and goal and (goal == then or (can_go_on and not is_fork)):
        first = first.filled(purpose=_each_as("clause.purpose", voice, goal))
        then = then[len(goal) :]
    elif is_bought and then and "target" in voice.pending and (gift := _gift(voice, then)):
        first, then = first.filled(purpose=say("clause.purpose", verb=gift)), ()
    parts: list[Filling] = [first]
    who = nouns.name(voice, actor) if isinstance(actor, e.Name) else nouns.pronoun(voice, actor)
    if then:
        outcome, *rest = sequel(voice, then) if can_go_on else [block(voice, then)]
        is_implied = is_own and all(map(joining.is_opening, cost))
        is_fork &= is_own and not (goal or is_implied)
        if is_fork and can_go_on and voice.can_say("effect"):
            # After "if you do, if …", its "otherwise" could belong to either.
            return [first.filled(purpose=say("fluent.effect", then=outcome)), *rest]
        is_test = len(then) == 1 and isinstance(then[0], e.If) and not then[0].otherwise
        is_common = joining.shared_actor(may.then) not in (actor, None)  # and not each one's own
        adds_up = is_common and any(loop.each == actor for loop in rounds(voice.ability))
        if_so = say("clause.if_so", "tested" * is_test, "each" * adds_up, who=who, then=outcome)
        parts += [outcome if is_implied and can_go_on else if_so, *rest]
    if may.otherwise:
        voice.focus.forget()
        # Within another offer, a plain "if you do not" could be about either.
        outer = [each.then for each in find(e.May, voice.ability)]
        outer += [use.effect for use in find(Use, voice.ability) if use.id]
        inner = "inner" * (may in find(e.May, *outer))
        parts.append(say("clause.if_not", inner, who=who, then=block(voice, may.otherwise)))
    return parts


def _gift(voice: Voice, bonuses: e.Block) -> Phrase | None:
    """Another's bonuses, as something to give them."""
    owner = joining.shared_actor(bonuses)
    is_one_verb = len(joining.by_verb(bonuses)) == 1 and isinstance(bonuses[0], e.Lasting)
    if not (owner and is_one_verb and voice.can_say("grant")):
        return None
    to = nouns.topic(voice, owner)
    (verb,) = _shared_verb(voice, bonuses)
    voice.focus.forget()
    return say("fluent.grant", to=to, **verb.gaps)


def _pose(voice: Voice, rules: e.Block, actor: e.Things) -> Phrase | None:
    """What a player counts as, as something that they do."""
    ways = [] if rules[1:] else joining.identities(rules[0])
    if not (ways and ways[0].modifier.owner == actor and voice.can_say("pose", "at_choice")):
        return None
    counts = replace(modifiers.chosen_identity(voice, ways), key="fluent.pose")
    return counts.filled(terms=modifiers.terms(voice, ways[0].modifier, ways[0].duration))


def paid(voice: Voice, price: e.Block, effect: e.Block) -> list[Filling]:
    """The sentences of a card that has a cost: "Discard a card to go up a level"."""
    if not price or not voice.can_say("cost", "to"):
        return sentences(voice, price + effect)
    said, goal = block(voice, price), joining.goal_of(effect, e.YOU)
    is_price = any(s.actor == e.YOU and joining.is_payment((s,)) for s in find(e.Action, price))
    is_price &= bool(effect or voice.card.stays or "bonus" in voice.card.numbers)
    if is_price and goal and joining.shared_actor(price) == e.YOU:
        first = say("fluent.to", then=said, purpose=_each_as("clause.purpose", voice, goal))
        return [sentence(first), *sentences(voice, effect[len(goal) :])]
    # Where nothing is given up for something else, a cost only limits when a card can be played.
    is_played = isinstance(voice.ability, Use) and not voice.ability.id
    features = ("free" * (not is_price), "played" * is_played, "sole" * (not effect))
    card = nouns.name(voice, e.THIS_CARD)
    first = say("fluent.cost", *features, "several" * (len(price) > 1), then=said, what=card)
    return [sentence(first), *sentences(voice, effect)]


def _table(voice: Voice, table: e.Table) -> list[Filling]:
    if isinstance(dice := table.dice, e.Dice):
        parts = _parts(voice, e.Action(voice.card.at, "roll", dice.roller, (dice,), table.binding))
    else:
        parts = [say("clause.match", what=amounts.number(voice, dice))]
    for row in table.rows:
        voice.focus.forget()
        span = {0: "", 1: "pair"}.get(row.high - row.low, "range")
        then = block(voice, row.body)
        parts.append(say("clause.row", span, low=row.low, high=row.high, then=then))
    return parts
