"""Statements as clauses."""

from dataclasses import replace
from itertools import groupby
from typing import TypeGuard, assert_never

from kickdoor.model import effects as e
from kickdoor.model.walk import find
from kickdoor.model.words import FORMS
from kickdoor.model.words.forms import Takes
from kickdoor.text import amounts, conditions, modifiers, nouns
from kickdoor.text.phrase import Filling, Phrase, say, series
from kickdoor.text.voice import Voice

_UNITS = {
    Takes.LEVELS: "noun.level",
    Takes.WINNING_LEVELS: "noun.level",
    Takes.GOLD: "unit.gold",
    Takes.HEALTH: "unit.health",
    Takes.MOVE: "unit.move",
}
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
    for group in _by_verb(statements):
        if isinstance(group[0], e.Manual):
            said.append(voice.wording.manual(voice.card, group[0].text))
        elif len(group) > 1:
            said.append(sentence(block(voice, group)))
        else:
            said += map(sentence, _parts(voice, group[0]))
    return said


def block(voice: Voice, statements: e.Block) -> Filling:
    if actor := _shared_actor(statements):
        who = nouns.things(voice, actor)
        return _acting(who, [_shared_verb(voice, group) for group in _by_verb(statements)])
    clauses = [series("aside", _parts(voice, statement)) for statement in statements]
    is_plain = all(isinstance(statement, e.Action | e.Lasting) for statement in statements)
    return series("and" if is_plain else "then", clauses)


def _shared_actor(statements: e.Block) -> e.Things | None:
    actors = {_actor(statement) for statement in statements}
    return actors.pop() if len(actors) == 1 else None


def _actor(statement: e.Statement) -> e.Things | None:
    """Who does a statement, if it can be said as a verb with that subject."""
    match statement:
        case e.Action(verb=verb, actor=actor) if verb != "nothing":
            return actor
        case e.Lasting(modifier) if modifiers.is_bonus(modifier):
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
    """Runs of actions that can share their verb, and every other statement by itself."""

    def shareable(statement: e.Statement) -> object:
        if not isinstance(statement, e.Action) or not FORMS[statement.verb].shares_verb:
            return object()
        is_plain = not statement.binding and not any(find((e.Dice, e.Where), statement.arguments))
        return (FORMS[statement.verb].verb, statement.actor) if is_plain else object()

    return [tuple(group) for _, group in groupby(statements, shareable)]


def _shared_verb(voice: Voice, group: e.Block) -> list[Phrase]:
    """Such as "lose 1 level and 2 Big Items"."""
    if len(group) == 1:
        return _predicate(voice, group[0])
    verbs = [verb for action in group for verb in _predicate(voice, action)]
    *first, last = (verb.gaps["what"] for verb in verbs)
    objects = say("list.objects", first=series("comma", first), last=last)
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


def _parts(voice: Voice, statement: e.Statement) -> list[Filling]:
    """A statement as one clause, or as several that could each be a sentence."""
    if actor := _actor(statement):
        return [_acting(nouns.things(voice, actor), [_predicate(voice, statement)])]
    match statement:
        case e.Action():
            return [say("clause.nothing")]
        case e.Lasting(modifier, duration):
            return [modifiers.rule(voice, modifier, duration)]
        case e.Manual(text):
            return [say("clause.manual", text=voice.wording.manual(voice.card, text))]
        case e.If(e.Has(cards) as has, (e.Action() as loss,), otherwise) if (
            otherwise and _is_loss_of(loss, cards)
        ):
            lost, lacking = block(voice, (loss,)), conditions.condition(voice, has, holds=False)
            who = nouns.things(voice, loss.actor) if cards.holder == loss.actor else None
            instead, worn = block(voice, otherwise), "worn" * (cards.noun.sort == e.Sort.SLOT)
            return [lost, say("clause.if", "lacking", worn, test=lacking, who=who, then=instead)]
        case e.If(condition, then, otherwise):
            test = conditions.condition(voice, condition)
            parts: list[Filling] = [say("clause.if", test=test, then=block(voice, then))]
            if otherwise:
                parts.append(say("clause.otherwise", then=block(voice, otherwise)))
            return parts
        case e.Either(actor=actor, branches=branches):
            who = nouns.things(voice, actor)
            options = series("alternative", [block(voice, branch) for branch in branches])
            return [say("clause.choice", who=who, branches=options)]
        case e.May(actor=e.Name() as each, offered_to=e.Name() | e.Selector() as players):
            return _open_offer(voice, statement, each, players)
        case e.May():
            return offer(
                voice, statement.actor, statement.offer, statement.then, statement.otherwise
            )
        case e.Table():
            return _table(voice, statement)
        case e.For():
            return [_for(voice, statement)]
        case _:
            assert_never(statement)


def _is_loss_of(action: e.Action, cards: e.Selector) -> bool:
    lost = action.arguments[0] if FORMS[action.verb].as_cost.spends_cards else None
    return isinstance(lost, e.Selector) and replace(lost, quantity=None) == cards


def _open_offer(voice: Voice, may: e.May, each: e.Name, players: e.Things) -> list[Filling]:
    """An offer that goes round until one player takes it."""
    if nouns.is_several(players):
        who = nouns.selector(voice, players, shape="any_one")
    elif players.plural if isinstance(players, e.Name) else players.quantity not in _SINGLE:
        who = say("name.one_of", what=nouns.things(voice, players))
    else:
        who = nouns.things(voice, players)
    voice.pending[each.id] = who
    parts = offer(voice, each, may.offer, may.then)
    if may.otherwise:
        parts.append(say("clause.if_nobody", then=block(voice, may.otherwise)))
    return parts


def _for(voice: Voice, loop: e.For) -> Filling:
    who, first = nouns.things(voice, loop.members), loop.body[0]
    subject = first.modifier.owner if isinstance(first, e.Lasting) else _actor(first)
    if (
        loop.each not in (subject, getattr(first, "actor", None))
        or getattr(first, "verb", "") == "nothing"
    ):
        return say("clause.for", who=who, then=block(voice, loop.body))
    voice.pending[loop.each.id] = who
    return block(voice, loop.body)


def offer(
    voice: Voice, actor: e.Things, cost: e.Block, then: e.Block, otherwise: e.Block = ()
) -> list[Filling]:
    """ "You may pay to get", where something is given up; else "You may pay. If you do, …"."""
    who, is_own = nouns.things(voice, actor), _shared_actor(cost) == actor
    pays = all(isinstance(step, e.Action) and FORMS[step.verb].worth < 0 for step in cost)
    if not is_own:
        first = say("clause.may_have", who=who, then=block(voice, cost))
    else:
        first = say("clause.may", who=who, verb=_each_as("clause.infinitive", voice, cost))
    if is_own and pays and not otherwise and _shared_actor(then) == actor:
        purpose = _each_as("clause.purpose", voice, then)
        return [replace(first, gaps={**first.gaps, "purpose": purpose})]
    outcomes = (("clause.if_so", then), ("clause.if_not", otherwise))
    return [
        first,
        *(
            say(key, who=nouns.things(voice, actor), then=block(voice, b))
            for key, b in outcomes
            if b
        ),
    ]


def _table(voice: Voice, table: e.Table) -> list[Filling]:
    if isinstance(dice := table.dice, e.Dice):
        parts = _parts(voice, e.Action(voice.card.at, "roll", dice.roller, (dice,), table.binding))
    else:
        parts = [say("clause.match", what=amounts.number(voice, dice))]
    for row in table.rows:
        span = {0: "", 1: "pair"}.get(row.high - row.low, "range")
        parts.append(
            say("clause.row", span, low=row.low, high=row.high, then=block(voice, row.body))
        )
    return parts


def _action(voice: Voice, action: e.Action) -> list[Phrase]:
    rolled = []
    if dice := _leading_dice(action):
        rolled.append(say("verb.roll", what=amounts.number(voice, dice)))
        voice.pending["dice"] = rolled[0]
    verb = _verb(voice, action)
    if action.binding and voice.labelled:
        label = voice.wording.label(voice.card, action.binding.id)
        verb = say("verb.labelled", verb=verb, label=label)
    return [*rolled, verb]


def _verb(voice: Voice, action: e.Action) -> Phrase:
    if action.verb == "swap":
        return _swap(voice, action)
    if action.verb in ("increase", "decrease") and (said := _more_or_fewer(voice, action)):
        return said
    arguments, gaps = list(action.arguments), dict[str, Filling]()
    for preposition, takes in FORMS[action.verb].takes:
        if not takes.is_literal:
            gaps[preposition or "what"] = _argument(voice, action.actor, takes, arguments)
    is_cost = any(action is paid for paid in find(e.Action, voice.costs))
    is_self = action.verb == "move" and action.arguments[0] == action.actor
    features = (voice.event and f"of_{voice.event}", "cost" * is_cost, "self" * is_self)
    verb = say(f"verb.{action.verb}", *features, **gaps, whose=nouns.pronoun(action.actor))
    match action:
        case e.Action(verb="add" | "subtract", arguments=(_, _, e.Name() | e.Selector() as bearer)):
            return verb.marked(f"on_{bearer.type}", "self" * (bearer == action.actor))
    return verb


def _swap(voice: Voice, action: e.Action) -> Phrase:
    """The other player is named once, and what they give is "theirs"."""
    mine, theirs, other = action.arguments
    assert isinstance(mine, e.Things) and isinstance(theirs, e.Things)
    assert isinstance(other, e.Things)
    given, partner = nouns.things(voice, mine, action.actor), nouns.things(voice, other)
    if isinstance(theirs, e.Selector) and theirs.holder == other:
        taken = nouns.selector(voice, theirs, whose=nouns.pronoun(other))
    else:
        taken = nouns.things(voice, theirs)
    hands = "hands" * (given.key == taken.key == "pick.hand")
    gaps = {"what": given, "for": taken, "from": partner}
    return say("verb.swap", hands, **gaps, whose=nouns.pronoun(action.actor))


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
    voice: Voice, actor: e.Things, takes: Takes, arguments: list[e.Number | e.Things | e.Term]
) -> Filling:
    value = arguments.pop(0)
    if isinstance(value, e.Term):
        return voice.wording.term(value)
    if takes == Takes.MONSTERS and _is_any_card(value):
        return nouns.name(voice, replace(value, noun=nouns.GENERAL[e.Type.MONSTER]))
    if isinstance(value, e.Selector) or (isinstance(value, e.Name) and value.type != e.Type.NUMBER):
        return nouns.things(voice, value, actor)
    if takes in (Takes.NUMBER, Takes.DICE):
        return amounts.number(voice, value)
    if takes in _UNITS:
        return amounts.measure(voice, value, say(_UNITS[takes]))
    unit = arguments.pop(0)  # a deck or a counter
    assert isinstance(unit, e.Term)
    return amounts.measure(voice, value, voice.wording.term(unit))
