"""A card's rules text, generated from its model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import assert_never

from kickdoor.model import cards
from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, BadStuff, Card, Immediately, Moment, Role, Trigger, Use
from kickdoor.model.effects import Sort
from kickdoor.model.walk import find, is_deal, is_single, returns_this_card
from kickdoor.text import actions, amounts, clauses, conditions, markup, modifiers, nouns, times
from kickdoor.text.clauses import sentence
from kickdoor.text.phrase import Filling, Phrase, marked, say, series, tally
from kickdoor.text.phrasebook import run_on
from kickdoor.text.plan import layout, logic, members, uses
from kickdoor.text.plan.references import references
from kickdoor.text.plan.simplify import CARD, simplified, substituted
from kickdoor.text.selectors import selector
from kickdoor.text.voice import Focus, Voice
from kickdoor.text.wording import Wording, is_joining


def printed_text(wording: Wording, card: Card) -> str:
    """The author's wording if there is one, and else the generated one."""
    written = wording.written_text(card)
    if written is None:
        return generated_text(wording, card)
    return markup.plain(written, wording.library.look_of(card))


def generated_text(wording: Wording, card: Card) -> str:
    """All that a card does, but for what its corners show."""
    wording = wording.for_set(card.set)
    voice = Voice(wording, card, nouns=_host_noun(card))
    shown = [layout.in_corner(card, "treasures")]
    shown += [layout.in_corner(card, "level", "strength")] * wording.can_say("to_level")
    abilities = (each for each in card.abilities if not any(each is line for line in shown))
    sections = layout.sections(uses.planned(each, card.role) for each in abilities)
    parts: list[Filling] = [_restriction(voice, simplified(card.only))] if card.only else []
    parts += [_keyword(voice, *keyword) for keyword in wording.keywords(card)]
    parts += [*_starting_counters(voice), *_section(voice, sections[layout.PLAY])]
    if _is_put_on_host(sections[layout.PLAY]) and "host" in voice.nouns:
        voice.pending["host"] = nouns.that(voice, voice.nouns["host"])
    parts += _section(voice, sections[layout.HOST])
    voice.pending.clear()
    parts += [say("text.stays", what=_itself(voice, sections[layout.PLAY]))] * _stays(card)
    parts += _section(voice, sections[layout.STANDING], *filter(None, shown[1:]))
    if card.role == Role.ENHANCER and (tags := wording.tags(card)):
        gained = conditions.predicate(voice, tuple(e.Term(tag, Sort.TAG) for tag in tags))
        parts.append(say("text.becomes", what=gained))
    parts += _section(voice, sections[layout.TRIGGERS])
    # "Usable once only" holds for every way to play it.
    ways = [each for each in sections[layout.NAMED] if getattr(each, "plays_card", False)]
    ways *= card.role == Role.ONESHOT
    parts += [*_lasting_counters(voice), *_section(voice, ways), *_closing(voice)]
    others = [each for each in sections[layout.NAMED] if each not in ways]
    parts += _section(voice, others + sections[layout.BAD_STUFF])
    return run_on(map(wording.text, parts))


def _section(voice: Voice, abilities: Sequence[Ability], *corner: e.Modifier) -> list[Filling]:
    parts: list[Filling] = []
    voice.focus.forget()
    for before, each in pairwise([corner, *layout.breaths(abilities)]):
        if isinstance(each, tuple):
            voice.focus.player = None
            first, *rest = modifiers.standing(voice, each)
            if layout.adds_to(before, each[0]) and voice.can_say("next"):
                first = say("fluent.next", "added", then=first)
            parts += map(sentence, (first, *rest))
        else:
            parts += _ability(voice, each)
            voice.focus.forget()
    return parts


def _is_put_on_host(plays: Sequence[Ability]) -> bool:
    """Whether the last thing that the card's play speaks of is the card that it goes on."""
    match plays:
        case [Use(effect=(e.Action(verb="attach", arguments=(e.THIS_CARD, host)), *rest))]:
            return all(getattr(each, "arguments", None) == (host,) for each in rest)
    return False


def text_of(wording: Wording, card: Card, ability: Ability) -> str:
    voice = Voice(wording.for_set(card.set), card, nouns=_host_noun(card))
    return run_on(map(voice.wording.text, _ability(voice, uses.planned(ability, card.role))))


def ability_text(wording: Wording, card: Card, id: str) -> str:
    """One activated ability, without its name."""
    use = next(each for each in find(Use, card.abilities, card.shared) if each.id == id)
    voice = Voice(wording.for_set(card.set), card)
    said = _ability(voice, uses.planned(use, card.role))
    return run_on(map(voice.wording.text, said if is_joining(use) else said[1:]))


def block_text(wording: Wording, card: Card, actor: e.Things, block: e.Block) -> str:
    """One branch of a choice, as the player who must choose reads it."""
    wording = wording.for_set(card.set)
    readers = (actor,) if isinstance(actor, e.Name) and actor != e.YOU else ()
    holding = (a for a in (*card.abilities, *card.shared) if block[0] in find(type(block[0]), a))
    voice = _voice_of(Voice(wording, card, readers=readers), simplified(next(holding)))
    return wording.text(say("text.option", clause=clauses.block(voice, simplified(block))))


def _target_noun(use: Use) -> e.Term | None:
    return nouns.head((*use.target.adjectives, use.target.noun))[-1] if use.target else None


def _host_noun(card: Card) -> dict[str, e.Term]:
    """A card that goes on another calls its host what it called it then, if that is one thing."""
    called = set()
    for use in find(Use, card.abilities):
        for action in find(e.Action, use):
            if action.verb == "attach" and action.arguments[0] == e.THIS_CARD:
                host = action.arguments[1]
                is_target = isinstance(host, e.Name) and host.id == "target"
                called.add(_target_noun(use) if is_target else getattr(host, "noun", None))
    noun = called.pop() if len(called) == 1 else None
    return {"host": noun} if noun else {}


def _voice_of(voice: Voice, ability: Ability) -> Voice:
    use = ability if isinstance(ability, Use) else None
    moments = [ability.moment] if isinstance(ability, Trigger) else use.windows if use else ()
    answered = [moment for moment in moments if isinstance(moment, Moment)]
    events = {moment.event for moment in answered}
    target = _target_noun(use) if use else None
    steps = uses.steps(voice.wording.library, voice.card, use) if use else None
    body = steps.all if steps else getattr(ability, "body", ())
    return replace(
        voice,
        ability=ability,
        event=events.pop() if len(events) == 1 else "",
        is_own_event=not any(moment.anyone for moment in answered),
        references=references(body, target, voice.can_say("discarded")),
        costs=use.cost if use else (),
        nouns={**voice.nouns, "target": target} if target else dict(voice.nouns),
        pending={},
        places=set(),
        focus=Focus(),
    )


def _restriction(voice: Voice, only: e.Condition) -> Phrase:
    test = only.operand if isinstance(only, e.Not) else only
    if isinstance(test, e.Is) and test.subject == e.YOU:
        terms = [term for description in test.alternatives for term in description]
        if all(term.sort == Sort.TRAIT for term in terms):
            who = series("or", [nouns.foes(voice, t, e.Type.PLAYER) for t in test.alternatives])
            return say("text.not_for" if test is not only else "text.only_for", who=who)
    return say("text.only_if", test=conditions.condition(voice, only))


def _keyword(voice: Voice, tag: cards.Noun, abilities: Sequence[Ability]) -> Phrase:
    wording = voice.wording
    meaning = wording.reminder(tag, can_generate=bool(abilities))
    if meaning is None:
        meaning = run_on(map(wording.text, _section(voice, simplified(abilities))))
    name = say("card.word", word=wording.term(e.Term(tag.id, Sort.TAG)))
    return say("text.keyword", name=name, meaning=meaning or None)


def _starting_counters(voice: Voice) -> list[Filling]:
    units = ((n, amounts.unit_of(voice, stat)) for stat, n in voice.card.numbers.items())
    counts = [tally(n, unit) for n, unit in units if n and unit]
    return [say("text.starts_with", what=series("and", counts))] if counts else []


def _lasting_counters(voice: Voice) -> list[Filling]:
    """Counters that outlast a card's time in play, said on the card that brings them."""
    stats = list(voice.card.numbers)
    for action in find(e.Action, voice.card.abilities):
        match action.verb, action.arguments:
            case "add", (_, e.Term(stat), e.Name(type=on) | e.Selector(type=on)):
                stats += [stat] * (on != e.Type.PLAYER)
    lasting = (stat for stat in dict.fromkeys(stats) if voice.wording.counts_for(stat) == "game")
    return [say("text.counters_stay", what=voice.term(e.Term(id, Sort.STAT))) for id in lasting]


def _joins(voice: Voice, use: Use) -> Phrase:
    ways = [terms for test in find(e.Is, use.windows) for terms in test.alternatives]
    # A name after "an Undead monster or" could be taken for another sort of monster.
    kin = [voice.term(terms[0]) for terms in ways if terms[0].sort == Sort.CARD]
    monster = nouns.GENERAL[e.Type.MONSTER]
    kin += [nouns.one_such(voice, terms, monster) for terms in ways if terms[0].sort != Sort.CARD]
    return say("text.joins", what=series("or", kin))


def _closing(voice: Voice) -> list[Filling]:
    card = voice.card
    if card.needs:
        voice.focus.forget()
        return [say("text.needs", test=conditions.condition(voice, simplified(card.needs)))]
    comes_back = any(map(returns_this_card, find(e.Action, card.abilities)))
    return [say("text.once")] * (card.role == Role.ONESHOT and not comes_back)


def _stays(card: Card) -> bool:
    """Whether it stays in play for good, and nothing else on it shows that."""
    is_attached = _is_put_on_host([each for each in find(Use, card.abilities) if not each.id])
    is_plain = is_attached or card.traits or card.role not in (Role.ACTION, Role.CURSE)
    return bool(card.stays and not (is_plain or card.needs))


def _itself(voice: Voice, plays: Sequence[Ability]) -> Phrase | None:
    """The card by name, if a bare "stays in play" could be said of one that its play handles."""
    if all(each.type != e.Type.CARD for each in find(e.Selector, *plays)):
        return None
    noun = e.Term(voice.card.kind, Sort.KIND) if voice.card.role == Role.CURSE else CARD
    return say("name.this", "singular", noun=voice.term(noun))


def _ability(voice: Voice, ability: Ability) -> list[Filling]:
    voice = _voice_of(voice, ability)
    match ability:
        case e.Manual(text):
            return [voice.wording.manual(voice.card, text)]
        case e.Modifier():
            return [sentence(modifiers.rule(voice, ability))]
        case BadStuff(body=body):
            key = "text.sprung" if voice.card.role == Role.HAZARD else "text.bad_stuff"
            return [say(key), *clauses.sentences(voice, body), *_reminders(voice)]
        case Trigger(moment=moment, body=body):
            opening = times.moment(voice, moment)
            return [*_opened(opening, clauses.response(voice, body)), *_reminders(voice)]
        case Use() if is_joining(ability):
            return [_joins(voice, ability)]
        case Use():
            ability = uses.within_limits(voice.wording.library, voice.card, ability)
            said = _activated(voice, ability) if ability.id else _play(voice, ability)
            return [*said, *_reminders(voice), *_limit(ability)]
        case _:
            assert_never(ability)


def _reminders(voice: Voice) -> list[Filling]:
    """What limits a verb, and would be in the way inside its sentence."""
    verbs, is_alone = voice.verbs, any(term.id == "alone" for term in find(e.Term, voice.ability))
    is_late_kick = "kick" in verbs and times.is_mid_combat(voice)
    keys = ["no_forcing"] * ("recruit" in verbs)
    keys += ["helper_leaves"] * ("redirect_combat" in verbs and not is_alone)
    keys += ["own_turns"] * any(map(layout.seems_unbroken, find(e.Lasting, voice.ability)))
    keys += ["rest_stays"] * members.leaves_some_in_deck(voice.ability)
    keys += ["repeats"] * times.repeats(voice)
    keys += ["kick_later"] * (is_late_kick and not voice.can_say("kick_after"))
    return [say(f"fluent.{key}") for key in keys if voice.can_say(key)]


def _opened(opening: Filling, said: list[Filling]) -> list[Filling]:
    first, *rest = said or [say("clause.nothing")]
    return [sentence(each) for each in (say("clause.opened", opening=opening, then=first), *rest)]


def _windows(voice: Voice, use: Use) -> Filling:
    own = [logic.implies(getattr(when, "condition", when), logic.YOUR_TURN) for when in use.windows]
    is_shared = len(own) > 1 and all(own) and voice.can_say("own_turn_only")
    free = simplified(substituted(use, logic.YOUR_TURN, logic.ANY_TIME)) if is_shared else use
    said = series("either_time", [times.window(voice, window) for window in free.windows])
    said = marked(said, "even" * (use.windows[:-1] == (logic.ANY_TIME,)))
    said = say("fluent.own_turn_only", noun=said) if is_shared else said
    if len(use.windows) > 1 or not use.id:
        voice.focus.forget()  # after "Play when …", "it" would be this card
    return said


def _limit(use: Use) -> list[Filling]:
    if use.limit is None:
        return []
    period, each = say(f"period.{use.limit.period}"), "per_target" * use.limit.per_target
    return [say("text.limit", each, n=use.limit.times, period=period)]


def _introduce_target(voice: Voice, use: Use, steps: uses.Steps) -> None:
    """Unless it is chosen up front, the target is described where it is first named."""
    if (target := use.target) and not steps.choice:
        is_sole = target.type == e.Type.PLAYER and is_single(replace(target, quantity=None))
        shape = "either" if target.type == e.Type.SIDE else None if is_sole else "one"
        voice.pending["target"] = selector(voice.aside, target, shape=shape, targeted=True)


def _performed(voice: Voice, steps: uses.Steps) -> list[Filling]:
    voice = replace(voice, costs=steps.price) if steps.is_usual else voice
    return clauses.sentences(voice, steps.choice) + clauses.paid(voice, steps.price, steps.effect)


def _play(voice: Voice, use: Use) -> list[Filling]:
    card, target, steps = voice.card, use.target, uses.steps(voice.wording.library, voice.card, use)
    if card.role == Role.SPACE:
        return [say("text.to_hack"), *clauses.sentences(voice, use.cost)]
    is_boost = card.role == Role.ONESHOT and "bonus" in card.numbers
    is_side_said = is_boost and Immediately() not in use.windows and voice.can_say("on_side")
    parts: list[Filling] = []
    if Immediately() in use.windows:
        parts.append(say("text.immediately"))
    elif use.windows != (logic.ANY_TIME,) or not (card.role == Role.CURSE or steps.is_usual):
        key = "fluent.on_side" if is_side_said else "text.play"
        parts.append(say(key, when=_windows(voice, use)))
    if card.role in (Role.CURSE, Role.ENHANCER):
        is_narrowed = target and (target.adjectives or target.filters)
        if target and (is_narrowed or target.noun not in nouns.GENERAL.values()):
            parts.append(say("text.play_on", what=selector(voice, target, shape="one")))
    elif is_boost:
        boost = [say("text.either_side", n=card.numbers["bonus"])] * (not is_side_said)
        price = clauses.paid(voice, use.cost, ())
        return [*parts, *price, *boost, *clauses.sentences(voice, use.effect[1:])]
    else:
        _introduce_target(voice, use, steps)
    return [*parts, *_performed(voice, steps)]


def _activated(voice: Voice, use: Use) -> list[Filling]:
    card, steps = voice.card, uses.steps(voice.wording.library, voice.card, use)
    is_another_way = use.plays_card and any(not u.id for u in find(Use, card.abilities))
    name = voice.wording.ability_name(card.key, use.id)
    _introduce_target(voice, use, steps)
    if card.role == Role.ROOM and is_deal(use):
        return [say("text.deal", name=name), *_performed(voice, steps)]
    when, offer = _windows(voice, use), uses.offer(use, steps)
    is_held = any(actions.joins_from_hand(voice, each) for each in find(e.Action, use))
    said = _opened(when, clauses.offer(voice, offer, is_last=True) if offer.offer else [])
    works = [say(f"text.works_{use.works}")] * (use.works != "equipped" and not is_held)
    return [say("text.ability", "instead" * is_another_way, name=name), *said, *works]
