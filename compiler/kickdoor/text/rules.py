"""A card's rules text, generated from its model."""

from dataclasses import replace
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, BadStuff, Card, Immediately, Moment, Role, Trigger, Use
from kickdoor.model.effects import Sort
from kickdoor.model.walk import find, is_deal, names_target, returns_this_card
from kickdoor.text import amounts, clauses, conditions, modifiers, nouns, times
from kickdoor.text.clauses import sentence
from kickdoor.text.keywords import Keyword, keywords
from kickdoor.text.phrase import Filling, Phrase, say, series
from kickdoor.text.voice import Voice
from kickdoor.text.wording import Wording, is_joining, labels


def printed_text(wording: Wording, card: Card) -> str:
    """The author's wording if there is one, and else the generated one."""
    written = wording.written_text(card)
    return generated_text(wording, card) if written is None else written


def generated_text(wording: Wording, card: Card) -> str:
    wording = wording.for_set(card.set)
    voice = Voice(wording, card, nouns=_host_noun(card))
    parts: list[Filling] = [_restriction(voice, card.only)] if card.only else []
    parts += [_keyword(voice, keyword) for keyword in keywords(wording, card)]
    parts += _starting_counters(voice)
    bad_stuff = [ability for ability in card.abilities if isinstance(ability, BadStuff)]
    for ability in card.abilities:
        parts += [] if ability in bad_stuff else _ability(voice, ability)
    if card.role == Role.ENHANCER and (tags := wording.tags(card)):
        gained = conditions.predicate(voice, tuple(e.Term(tag, Sort.TAG) for tag in tags))
        parts.append(say("text.becomes", what=gained))
    parts += [*_lasting_counters(voice), *_closing(voice)]
    for ability in bad_stuff:
        parts += _ability(voice, ability)
    return " ".join(map(wording.text, parts))


def text_of(wording: Wording, card: Card, ability: Ability) -> str:
    wording = wording.for_set(card.set)
    voice = Voice(wording, card, nouns=_host_noun(card))
    return " ".join(map(wording.text, _ability(voice, ability)))


def ability_text(wording: Wording, card: Card, id: str) -> str:
    """One activated ability, without its name."""
    wording = wording.for_set(card.set)
    uses = (each for each in (*card.abilities, *card.shared) if isinstance(each, Use))
    use = next(each for each in uses if each.id == id)
    said = _ability(Voice(wording, card), use)
    return " ".join(map(wording.text, said if is_joining(use) else said[1:]))


def block_text(wording: Wording, card: Card, actor: e.Things, block: e.Block) -> str:
    """One branch of a choice, as the player who must choose reads it."""
    wording = wording.for_set(card.set)
    readers = (actor,) if isinstance(actor, e.Name) and actor != e.YOU else ()
    holding = (a for a in (*card.abilities, *card.shared) if block[0] in find(type(block[0]), a))
    voice = _voice_of(Voice(wording, card, readers=readers), next(holding))
    return wording.text(say("text.option", clause=clauses.block(voice, block)))


def _target_noun(use: Use) -> e.Term | None:
    return nouns.head((*use.target.adjectives, use.target.noun))[-1] if use.target else None


def _host_noun(card: Card) -> dict[str, e.Term]:
    """A card that goes on another calls its host what it called it then."""
    for use in find(Use, card.abilities):
        for action in find(e.Action, use):
            if action.verb == "attach" and action.arguments[0] == e.THIS_CARD:
                host = action.arguments[1]
                is_target = isinstance(host, e.Name) and host.id == "target"
                noun = _target_noun(use) if is_target else getattr(host, "noun", None)
                return {"host": noun} if noun else {}
    return {}


def _voice_of(voice: Voice, ability: Ability) -> Voice:
    use = ability if isinstance(ability, Use) else None
    moments = [ability.moment] if isinstance(ability, Trigger) else use.windows if use else ()
    answered = [moment for moment in moments if isinstance(moment, Moment)]
    events = {moment.event for moment in answered}
    target = _target_noun(use) if use else None
    return replace(
        voice,
        ability=ability,
        event=events.pop() if len(events) == 1 else "",
        is_own_event=not any(moment.anyone for moment in answered),
        labelled=bool(labels(ability)),
        costs=use.cost if use else (),
        nouns={**voice.nouns, "target": target} if target else voice.nouns,
        pending={},
    )


def _restriction(voice: Voice, only: e.Condition) -> Phrase:
    test = only.operand if isinstance(only, e.Not) else only
    if isinstance(test, e.Is) and test.subject == e.YOU:
        terms = [term for description in test.alternatives for term in description]
        if all(term.sort == Sort.TRAIT for term in terms):
            who = series("or", [nouns.foes(voice, t, e.Type.PLAYER) for t in test.alternatives])
            return say("text.not_for" if test is not only else "text.only_for", who=who)
    return say("text.only_if", test=conditions.condition(voice, only))


def _keyword(voice: Voice, keyword: Keyword) -> Phrase:
    wording = voice.wording
    meaning = wording.reminder(keyword.tag, can_generate=bool(keyword.abilities))
    if meaning is None:
        said = (part for ability in keyword.abilities for part in _ability(voice, ability))
        meaning = " ".join(map(wording.text, said))
    name = say("card.word", word=wording.term(e.Term(keyword.tag.id, Sort.TAG)))
    return say("text.keyword", name=name, meaning=meaning or None)


def _starting_counters(voice: Voice) -> list[Filling]:
    counts = [
        amounts.measure(voice, e.Integer(count), unit)
        for stat, count in voice.card.numbers.items()
        if count and (unit := amounts.unit_of(voice, stat))
    ]
    return [say("text.starts_with", what=series("and", counts))] if counts else []


def _lasting_counters(voice: Voice) -> list[Filling]:
    """Counters that outlast a card's time in play, said on the card that brings them."""
    stats = list(voice.card.numbers)
    for action in find(e.Action, voice.card.abilities):
        match action.verb, action.arguments:
            case "add", (_, e.Term(stat), e.Name(type=on) | e.Selector(type=on)):
                stats += [stat] * (on != e.Type.PLAYER)
    return [
        say("text.counters_stay", what=voice.wording.term(e.Term(stat, Sort.STAT)))
        for stat in dict.fromkeys(stats)
        if voice.wording.counts_for(stat) == "game"
    ]


def _joins(voice: Voice, use: Use) -> Phrase:
    monster = nouns.GENERAL[e.Type.MONSTER]
    kin = [
        voice.wording.term(terms[0])
        if terms[0].sort == Sort.CARD
        else say("pick.one", noun=nouns.described(voice, nouns.with_noun(voice, terms, monster)))
        for test in find(e.Is, use.windows)
        for terms in test.alternatives
    ]
    return say("text.joins", what=series("or", kin))


def _closing(voice: Voice) -> list[Filling]:
    card = voice.card
    if card.needs:
        return [say("text.needs", test=conditions.condition(voice, card.needs))]
    if card.role == Role.ONESHOT:
        comes_back = any(map(returns_this_card, find(e.Action, card.abilities)))
        return [] if comes_back else [say("text.once")]
    is_plain = card.traits or card.role not in (Role.ACTION, Role.CURSE)
    return [say("text.stays")] if card.stays and not is_plain else []


def _ability(voice: Voice, ability: Ability) -> list[Filling]:
    voice = _voice_of(voice, ability)
    match ability:
        case e.Manual(text):
            return [voice.wording.manual(voice.card, text)]
        case e.Modifier():
            return [sentence(modifiers.rule(voice, ability))]
        case BadStuff(body=body):
            key = "text.sprung" if voice.card.role == Role.HAZARD else "text.bad_stuff"
            return [say(key), *clauses.sentences(voice, body)]
        case Trigger(moment=moment, body=body):
            # One sentence, so that it is plain how much hangs on the moment.
            opening = times.moment(voice, moment)
            return [
                sentence(say("clause.opened", opening=opening, then=clauses.block(voice, body)))
            ]
        case Use() if is_joining(ability):
            return [_joins(voice, ability)]
        case Use():
            said = _activated(voice, ability) if ability.id else _play(voice, ability)
            return [*said, *_limit(ability)]
        case _:
            assert_never(ability)


def _windows(voice: Voice, use: Use) -> Filling:
    return series("either_time", [times.window(voice, window) for window in use.windows])


def _limit(use: Use) -> list[Filling]:
    if use.limit is None:
        return []
    period, each = say(f"period.{use.limit.period}"), "per_target" * use.limit.per_target
    return [say("text.limit", each, n=use.limit.times, period=period)]


def _choosing(voice: Voice, use: Use) -> Phrase | None:
    """The target, if it must be chosen up front and cannot take the place of its first mention."""
    if use.target is None:
        return None
    for statement in use.cost + use.effect:
        early = statement.members if isinstance(statement, e.For) else statement
        if isinstance(statement, e.Action | e.Lasting | e.For) and names_target(early):
            shape = "either" if use.target.type == e.Type.SIDE else "one"
            voice.pending["target"] = nouns.selector(voice, use.target, shape=shape, targeted=True)
            return None
        if names_target(statement):
            break
    return nouns.selector(voice, use.target, shape="one_of" if _is_yours(use.target) else "one")


def _is_yours(target: e.Selector) -> bool:
    return target.holder == e.YOU and target.zone != "hand"


def _play(voice: Voice, use: Use) -> list[Filling]:
    card, target, steps = voice.card, use.target, use.cost + use.effect
    parts: list[Filling] = []
    if card.role == Role.SPACE:
        return [say("text.to_hack"), *clauses.sentences(voice, use.cost)]
    if Immediately() in use.windows:
        parts.append(say("text.immediately"))
    elif card.role != Role.CURSE or use.windows != (e.Time("any time"),):
        parts.append(say("text.play", when=_windows(voice, use)))
    if card.role in (Role.CURSE, Role.ENHANCER):
        if target and (
            target.adjectives or target.filters or target.noun not in nouns.GENERAL.values()
        ):
            parts.append(say("text.play_on", what=nouns.selector(voice, target, shape="one")))
    elif card.role == Role.ONESHOT and "bonus" in card.numbers:
        boost = say("text.either_side", n=card.numbers["bonus"])
        paid, rest = (clauses.sentences(voice, block) for block in (use.cost, use.effect[1:]))
        return [*parts, *paid, boost, *rest]
    elif chosen := _choosing(voice, use):
        parts.append(say("text.choose", what=chosen))
    return [*parts, *clauses.sentences(voice, steps)]


def _activated(voice: Voice, use: Use) -> list[Filling]:
    card = voice.card
    is_another_way = use.plays_card and any(not u.id for u in find(Use, card.abilities))
    name = voice.wording.ability_name(card.key, use.id)
    if card.role == Role.ROOM and is_deal(use):
        chosen = _choosing(voice, use)
        steps = clauses.sentences(voice, use.cost + use.effect)
        return [
            say("text.deal", name=name),
            *([say("text.choose", what=chosen)] if chosen else []),
            *steps,
        ]
    when = _windows(voice, use)
    cost, effect = (use.cost, use.effect) if use.cost else (use.effect, ())
    if chosen := _choosing(voice, use):
        first: Filling = say("clause.may_choose", what=chosen)
        rest = clauses.sentences(voice, cost + effect)
    else:
        first, *outcomes = (
            clauses.offer(voice, e.YOU, cost, effect) if cost else [say("clause.nothing")]
        )
        rest = [sentence(outcome) for outcome in outcomes]
    return [
        say("text.ability", "instead" * is_another_way, name=name),
        sentence(say("clause.opened", opening=when, then=first)),
        *rest,
        *([say(f"text.works_{use.works}")] if use.works != "equipped" else []),
    ]
