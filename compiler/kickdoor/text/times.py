"""Moments, windows and durations: when something happens, and for how long."""

from kickdoor.model import effects as e
from kickdoor.model.cards import Immediately, Moment, Window
from kickdoor.model.words import EVENTS
from kickdoor.text import conditions, nouns
from kickdoor.text.phrase import Filling, Phrase, say, series
from kickdoor.text.voice import Voice


def _subject(event: str) -> e.Name:
    type = EVENTS[event].subject or e.Type.MONSTER
    kind = EVENTS[event].subject_kind
    return e.Name("subject", type, noun=e.Term(kind, e.Sort.KIND) if kind else None)


def event(voice: Voice, timing: str, id: str, anyone: bool, what: Phrase | None = None) -> Phrase:
    """`what` is the event's subject, if there is more to say of it than "a monster"."""
    subject = _subject(id)
    if what is None and voice.on_monster and not anyone and subject.type == e.Type.MONSTER:
        what = nouns.name(voice, e.THIS_MONSTER)
    if what is None and not anyone and EVENTS[id].subject_kind == voice.card.kind != "curse":
        what = nouns.name(voice, e.THIS_CARD)
    noun = subject.noun or nouns.GENERAL.get(subject.type, nouns.CARD)
    what = what or nouns.selector(voice, e.Selector(subject.type, noun), shape="one")
    return say(f"event.{id}", timing, who=say("name.anyone" if anyone else "name.you"), what=what)


def since(voice: Voice, table: str, test: e.Since) -> Phrase:
    """As a `test` or as a `time`."""
    key = "since" if test.period == "turn" else f"since_in_{test.period}"
    return say(f"{table}.{key}", event=event(voice, "after", test.event, test.anyone))


def _conjuncts(test: e.Condition | None) -> list[e.Condition]:
    if isinstance(test, e.Junction) and test.operator == "and":
        return list(test.operands)
    return [test] if test else []


def moment(voice: Voice, at: Moment) -> Phrase:
    tests, what = _conjuncts(at.condition), None
    if tests and not voice.on_monster and (narrowed := _narrowed(voice, at.event, tests[0])):
        tests, what = tests[1:], nouns.selector(voice, narrowed, shape="one")
    happening = event(voice, at.timing, at.event, at.anyone, what)
    test = series("and", [conditions.operand_of(voice, each) for each in tests])
    return say("time.moment", at.timing, "yours" * (not at.anyone), event=happening, test=test)


def _narrowed(voice: Voice, event: str, test: e.Condition) -> e.Selector | None:
    """A test of the event's subject, as a description of it: "a monster whose Level is 8"."""
    subject = _subject(event)
    if subject.type == e.Type.PLAYER or not conditions.is_about(test, subject):
        return None
    noun = subject.noun or nouns.GENERAL.get(subject.type, nouns.CARD)
    if isinstance(test, e.Is) and len(test.alternatives) == 1:
        *adjectives, noun = nouns.with_noun(voice, test.alternatives[0], noun)
        return e.Selector(subject.type, noun, tuple(adjectives))
    return e.Selector(subject.type, noun, filters=(e.Where(subject, test),))


def duration(voice: Voice, lasts: e.Duration, owner: e.Things) -> Phrase:
    if lasts.keyword == "until":
        return say("duration.until", event=event(voice, "after", lasts.period, lasts.anyone))
    is_theirs = owner.type == e.Type.PLAYER and lasts.keyword != "until next"
    whose = nouns.pronoun(owner if is_theirs else e.YOU)
    key = f"duration.{lasts.keyword.replace(' ', '_')}_{lasts.period}"
    return say(key if lasts.count == 1 else f"{key}s", whose=whose, n=lasts.count)


def window(voice: Voice, when: Window) -> Filling:
    """The time as an adverb, such as "during any combat", and then any further test."""
    if isinstance(when, Immediately):
        return say("time.immediately")
    if isinstance(when, Moment):
        return moment(voice, when)
    adverbs, tests = [], []
    for part in _conjuncts(when):
        if isinstance(part, e.Time):
            adverbs.append(say(f"time.{part.id.replace(' ', '_')}"))
        elif isinstance(part, e.Since):
            adverbs.append(since(voice, "time", part))
        else:
            tests.append(conditions.operand_of(voice, part))
    time = series("together", adverbs) or say("time.any_time")
    return say("time.window", time=time, test=series("and", tests))
