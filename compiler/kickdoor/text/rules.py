"""A card's rules text, generated from its model."""

from dataclasses import replace
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import (
    Ability,
    BadStuff,
    Card,
    Immediately,
    Moment,
    Role,
    Trigger,
    Use,
)
from kickdoor.model.effects import Sort
from kickdoor.model.walk import find
from kickdoor.text import clauses, nouns, tests
from kickdoor.text.nouns import Voice
from kickdoor.text.phrase import Filling, Phrase, say, series
from kickdoor.text.wording import Wording


def printed_text(wording: Wording, card: Card) -> str:
    """The author's wording if there is one, and else the generated one."""
    return card.text if card.text is not None else generated_text(wording, card)


def generated_text(wording: Wording, card: Card) -> str:
    voice = Voice(wording, card)
    parts: list[Filling] = [_restriction(voice, card.only)] if card.only else []
    # Bad Stuff comes last, wherever it was written.
    ordered = sorted(card.abilities, key=lambda ability: isinstance(ability, BadStuff))
    for ability in ordered:
        if isinstance(ability, BadStuff) and card.needs is None:
            parts += _closing(voice)
        parts += _ability(_voice_of(voice, ability), ability)
    if not any(isinstance(ability, BadStuff) for ability in ordered):
        parts += _closing(voice)
    return " ".join(wording.text(part) for part in parts)


def ability_text(wording: Wording, card: Card, id: str) -> str:
    """One activated ability, without its name."""
    use = next(
        each for each in (*card.abilities, *card.shared) if isinstance(each, Use) and each.id == id
    )
    return " ".join(
        wording.text(part) for part in _activated(_voice_of(Voice(wording, card), use), use)[1:]
    )


def block_text(wording: Wording, card: Card, block: e.Block) -> str:
    """One branch of a choice, as the player who must choose reads it."""
    voice = Voice(wording, card)
    for actor in {s.actor for s in find((e.Action, e.Either, e.May), block)}:
        if isinstance(actor, e.Name) and actor != e.YOU:
            voice = replace(voice, readers=(*voice.readers, actor))
    return wording.text(say("text.option", clause=clauses.block(voice, block)))


def _voice_of(voice: Voice, ability: Ability) -> Voice:
    windows = ability.windows if isinstance(ability, Use) else ()
    moments = [ability.moment] if isinstance(ability, Trigger) else windows
    events = {moment.event for moment in moments if isinstance(moment, Moment)}
    named = [node for node in find((e.Action, e.Table), ability) if node.binding]
    event = events.pop() if len(events) == 1 else ""
    return replace(voice, event=event, labelled=len(named) > 1, pending={})


def _sentence(clause: Filling) -> Phrase:
    return say("text.sentence", clause=clause)


def _restriction(voice: Voice, only: e.Condition) -> Phrase:
    test = only.operand if isinstance(only, e.Not) else only
    if isinstance(test, e.Is) and test.subject == e.YOU:
        terms = [term for description in test.alternatives for term in description]
        if all(term.sort == Sort.TRAIT for term in terms):
            who = series("or", [nouns.foes(voice, each, e.YOU) for each in test.alternatives])
            return say("text.not_for" if test is not only else "text.only_for", who=who)
    return say("text.only_if", test=tests.condition(voice, only))


def _closing(voice: Voice) -> list[Filling]:
    card = voice.card
    if card.needs:
        return [say("text.needs", test=tests.condition(voice, card.needs))]
    if card.role == Role.ONESHOT:
        return [say("text.once")]
    return [say("text.stays")] if card.stays and card.role in (Role.ACTION, Role.CURSE) else []


def _ability(voice: Voice, ability: Ability) -> list[Filling]:
    match ability:
        case e.Manual(text):
            return [text]
        case e.Modifier():
            return [_sentence(clauses.rule(voice, ability))]
        case BadStuff(body=body):
            return [say("text.bad_stuff"), *clauses.sentences(voice, body)]
        case Trigger(moment=moment, body=body):
            return _opened(voice, tests.moment(voice, moment), body)
        case Use(id=""):
            return _play(voice, ability)
        case Use():
            return _activated(voice, ability)
        case _:
            assert_never(ability)


def _opened(voice: Voice, opening: Filling, body: e.Block) -> list[Filling]:
    """One sentence, so that it is plain how much hangs on the opening."""
    return [_sentence(say("clause.opened", opening=opening, then=clauses.block(voice, body)))]


def _times(voice: Voice, use: Use) -> Filling:
    return series("either_time", [tests.window(voice, window) for window in use.windows])


def _limit(use: Use) -> list[Filling]:
    if use.limit is None:
        return []
    period = say(f"period.{use.limit.period}")
    return [
        say("text.limit", "per_target" * use.limit.per_target, n=use.limit.times, period=period)
    ]


def _targeting(voice: Voice, use: Use, mentions: e.Block) -> tuple[Voice, Phrase | None]:
    """The target takes the place of its first mention if that comes early; else it is chosen."""
    if use.target is None:
        return voice, None
    target = e.Name("target", use.target.type)
    is_side = use.target.type == e.Type.SIDE
    phrase = nouns.selector(voice, use.target, shape="either" if is_side else "one", targeted=True)
    for statement in mentions:
        early = statement.members if isinstance(statement, e.For) else statement
        if isinstance(statement, e.Action | e.Lasting | e.For) and _mentions_target(early):
            return voice.introducing(target, phrase), None
        if _mentions_target(statement):
            break
    return voice, phrase


def _mentions_target(node: object) -> bool:
    return any(name.id == "target" and not name.bound for name in find(e.Name, node))


def _play(voice: Voice, use: Use) -> list[Filling]:
    card, steps = voice.card, use.cost + use.effect
    usual = use.windows == (e.Time("any time"),) and card.role == Role.CURSE
    parts: list[Filling] = []
    if Immediately() in use.windows:
        parts.append(say("text.immediately"))
    elif not usual:
        parts.append(say("text.play", when=_times(voice, use)))
    if card.role in (Role.CURSE, Role.ENHANCER):
        if use.target and (
            use.target.adjectives or use.target.filters or use.target.noun.sort == Sort.CARD
        ):
            parts.append(say("text.play_on", what=nouns.selector(voice, use.target, shape="one")))
    else:
        voice, chosen = _targeting(voice, use, steps)
        parts += [say("text.choose", what=chosen)] if chosen else []
    match steps:
        case (
            e.Lasting(e.Modifier(owner=e.Name(id="target", type=e.Type.SIDE))) as boost,
            *rest,
        ) if "bonus" in card.numbers:
            assert isinstance(boost, e.Lasting)
            voice.pending.clear()
            parts += [say("text.either_side", n=card.numbers["bonus"])]
            return [*parts, *clauses.sentences(voice, tuple(rest)), *_limit(use)]
    return [*parts, *clauses.sentences(voice, steps), *_capped(use), *_limit(use)]


def _capped(use: Use) -> list[Filling]:
    gains = any(action.verb == "gain_levels" for action in find(e.Action, use.cost))
    return [say("text.not_winning")] if gains else []


def _activated(voice: Voice, use: Use) -> list[Filling]:
    name = voice.wording.ability_name(voice.card.key, use.id)
    when = _times(voice, use)
    voice, chosen = _targeting(voice, use, use.cost + use.effect)
    cost, effect = (use.cost, use.effect) if use.cost else (use.effect, ())
    as_purpose = clauses.can_be_purpose(e.YOU, cost, effect)
    parts: list[Filling] = [say("text.ability", name=name)]
    if chosen:
        parts.append(
            _sentence(
                say("clause.opened", opening=when, then=say("clause.may_choose", what=chosen))
            )
        )
        parts += clauses.sentences(voice, cost + effect)
    else:
        offer = clauses.offer(voice, e.YOU, cost, effect if as_purpose else ())
        parts.append(_sentence(say("clause.opened", opening=when, then=offer)))
        if effect and not as_purpose:
            then = clauses.block(voice, effect)
            parts.append(_sentence(say("clause.if_so", who=say("name.you"), then=then)))
    works = [say(f"text.works_{use.works}")] if use.works != "equipped" else []
    return [*parts, *_capped(use), *_limit(use), *works]
