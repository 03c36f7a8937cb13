"""Moments, windows and durations: when something happens, and for how long."""

from dataclasses import replace

from kickdoor.model import effects as e
from kickdoor.model.cards import Immediately, Moment, Role, Trigger, Use, Window
from kickdoor.model.walk import find, is_single
from kickdoor.model.words import EVENTS
from kickdoor.model.words.adjectives import Tests, adjectives_in
from kickdoor.model.words.events import WATCHED
from kickdoor.text import amounts, conditions, nouns, selectors
from kickdoor.text.phrase import Filling, Phrase, qualified, say, series, tally
from kickdoor.text.phrasebook import COUNTED_EVENTS, gaps_of, variants_of
from kickdoor.text.plan import logic, uses
from kickdoor.text.plan.simplify import CARD
from kickdoor.text.voice import Voice

_Tests = tuple[e.Condition, ...]

_ACTOR = e.Name("actor", e.Type.PLAYER)
_NOT_YOU = e.Not(e.Same(_ACTOR, e.YOU))
_EITHER_MUNCHKIN = e.Name("any of munchkins", e.Type.PLAYER)
_AT_PEACE = e.Not(logic.you_are("fighting"))
_ENDINGS = ("discard", "lose", "kill", "defeat", "remove")
_HINDERING = ("cancel", "redirect", "increase", "decrease", "salvage")  # which change the event
_STRIKING = ("curse", "trap", "arrival", "capture")  # in which a card is what acts
_BEFALLING = (*_STRIKING, "help_settled")  # nobody's own deed
_FEATS = ("kill", "won_combat", "lost_combat")  # which one does alone, or in a role
_OWN = (e.THIS_CARD, e.THIS_MONSTER)
_NARROWING = {"fighter", "helper", "alone", "lone", "caught", "cause"}  # say which cases count
_IN_COMBAT = ("any combat", "your combat")


def subject_of(event: str) -> e.Name:
    type = EVENTS[event].subject or e.Type.MONSTER
    kind = EVENTS[event].subject_kind
    return e.Name("subject", type, noun=e.Term(kind, e.Sort.KIND) if kind else None)


def event(voice: Voice, timing: str, id: str, anyone: bool, what: Phrase | None = None) -> Phrase:
    """`what` is the event's subject, if there is more to say of it than "a monster"."""
    subject = subject_of(id)
    noun = subject.noun or nouns.GENERAL.get(subject.type, CARD)
    other = (e.Term("other", e.Sort.ADJECTIVE),) * (anyone and subject.type == e.Type.PLAYER)
    one = e.Selector(subject.type, noun, other)
    what = what or selectors.selector(voice.aside, one, shape="one")
    return say(f"event.{id}", timing, who=say("name.anyone" if anyone else "name.you"), what=what)


def _own_subject(voice: Voice, event: str) -> Phrase | None:
    """A card answers only the events that are about itself. `since` and `until` take any."""
    if voice.on_monster and subject_of(event).type == e.Type.MONSTER:
        return nouns.name(voice, e.THIS_MONSTER)
    is_of_its_kind = EVENTS[event].subject_kind == voice.card.kind != "curse"
    return nouns.name(voice, e.THIS_CARD) if is_of_its_kind else None


def since(voice: Voice, table: str, test: e.Since) -> Phrase:
    """As a `test` or as a `time`."""
    key = "since" if test.period == "turn" else f"since_in_{test.period}"
    happened = event(voice, "after", test.event, test.anyone)
    is_striking = isinstance(voice.ability, Use) and voice.card.role == Role.CURSE
    if is_striking and test.event == "curse":  # this one has not struck until it has resolved
        happened = happened.filled(what=_subject_as("one", happened, "another"))
    # On a card for any combat, a plain "you" would be taken for whoever is fighting.
    is_apart = test.period == "combat" and logic.ANY_COMBAT in _times(voice) and not test.anyone
    if is_apart and voice.can_say("yourself"):
        happened = happened.filled(who=say("fluent.yourself", noun=say("name.you")))
    happened = happened.marked(f"in_{test.period}", "plain")
    is_deed = not test.anyone and test.event not in _BEFALLING
    is_later = voice.lasts and (voice.lasts.keyword, voice.lasts.period) == ("next", test.period)
    voice.focus.forget()
    none = _by_nobody(test, happened) if voice.can_say("nobody") else None
    features = ("later" * bool(is_later), "your_deed" * is_deed, "deniable" * bool(none))
    return say(f"{table}.{key}", *features, "yourself" * is_apart, event=happened, none=none)


def _by_nobody(test: e.Since, happened: Phrase) -> Phrase | None:
    """The event with a subject that denies it: "no Curse has struck you"."""
    if test.event not in _STRIKING:
        return happened.filled(who=say("fluent.nobody")) if test.anyone else None
    what = happened.gaps["what"]
    another = "another" * (isinstance(what, Phrase) and "another" in what.features)
    who = say("fluent.nobody", "governed") if test.anyone else say("name.you")
    return happened.filled(who=who, what=_subject_as("none", happened, another))


def _subject_as(shape: str, happening: Phrase, *features: str) -> Phrase:
    what = happening.gaps["what"]
    assert isinstance(what, Phrase)
    return say(f"pick.{shape}", "singular", *features, noun=what.gaps["noun"])


def moment(voice: Voice, at: Moment) -> Phrase:
    tests, what = logic.parts("and", None if at.condition == logic.ANY_TIME else at.condition), None
    if at.event == WATCHED:
        return _change(voice, tests)
    # The words for an arrival name no player.
    who, tests = _actor(voice, tests) if at.anyone and at.event != "arrival" else (None, tests)
    if voice.card.role == Role.ENHANCER and uses.is_of_fighter(voice.ability):
        who = nouns.name(voice, logic.FIGHTER)
    cards = tests if subject_of(at.event).type != e.Type.PLAYER else ()
    about = next((test for test in cards if logic.is_about(test, subject_of(at.event))), None)
    if own := next((it for it in _OWN if e.Same(subject_of(at.event), it) in tests), None):
        tests = tuple(test for test in tests if test != e.Same(subject_of(at.event), own))
        what = nouns.name(voice, own)
    elif (at.anyone or not voice.on_monster) and about:
        narrowed = _narrowed(voice, at.event, about)
        tests = tuple(test for test in tests if test is not about)
        what = selectors.selector(voice.aside, narrowed, shape="one")
        if narrowed.noun.sort in (e.Sort.KIND, e.Sort.SLOT):
            voice.nouns["subject"] = narrowed.noun
    what = what or (None if at.anyone else _own_subject(voice, at.event))
    happening = event(voice, at.timing, at.event, at.anyone, what)
    if at.event in ("kick", "help") and not any(
        n.id == "subject" for n in find(e.Name, voice.ability)
    ):
        happening = happening.marked("plain")
    for part in tests:
        if folded := _folded(voice, at, happening, part):
            happening, tests = folded, tuple(each for each in tests if each is not part)
            break
    if not at.anyone and isinstance(voice.ability, Trigger):
        # A monster sees only its own combat, and a room only those who are in it.
        is_place = voice.card.role in (Role.ROOM, Role.SPACE)
        happening = happening.marked("this_one" * voice.on_monster, "here" * is_place)
        happening = happening.marked("unhindered" * voice.verbs.isdisjoint(_HINDERING))
    happening = happening.filled(who=who) if who else happening
    _bring_up(voice, at, happening)
    match tests:
        case (e.Is(e.YOU, ((e.Term(sort=e.Sort.ADJECTIVE) as state,),)),) if (
            not at.anyone and voice.can_say("being") and at.event not in _STRIKING
        ):
            return say("fluent.being", at.timing, event=happening, word=quality(voice, state))
        case (e.Is(e.YOU, ((e.Term("fighter" | "helper" | "alone") as role,),)), *rest) if (
            not at.anyone and at.event in _FEATS and voice.can_say("in_role")
        ):
            happening = say("fluent.in_role", noun=happening, word=voice.term(role))
            tests = tuple(rest)
    brought_up = set(voice.focus.now)
    test = conditions.listed(voice, "and", tests)
    if brought_up and brought_up != set(voice.focus.now or brought_up):
        voice.focus.forget()  # "it" could be the event's card or the test's
    features = (at.timing, "yours" * (not at.anyone), "several" * (len(tests) > 1))
    is_plain = all(it.id not in _NARROWING for it in find(e.Term, at.condition))
    is_plain &= all(it.id not in _NARROWING for it in find(e.Name, at.condition))
    is_plain &= not (voice.on_monster and EVENTS[at.event].subject == e.Type.MONSTER)
    if is_plain and happening.key.startswith("event.") and voice.can_say("broadly"):
        structure = voice.wording.library.edition.structure
        happening = say("fluent.broadly", f"of_{at.event}", features[1], structure, noun=happening)
    return say("time.moment", *features, event=happening, test=test)


def _actor(voice: Voice, tests: _Tests) -> tuple[Phrase | None, _Tests]:
    """The event's player, as far as the tests describe them: "another Elf". Then the others."""
    other = (e.Term("other", e.Sort.ADJECTIVE),) * (_NOT_YOU in tests)
    rest = [test for test in tests if test != _NOT_YOU]
    found = e.Selector(e.Type.PLAYER, nouns.PLAYER, other)
    for test in rest:
        if isinstance(test, e.Is) and test.subject == _ACTOR and _is_lasting(test.alternatives):
            *adjectives, noun = nouns.with_noun(voice, test.alternatives[0], nouns.PLAYER)
            found = e.Selector(e.Type.PLAYER, noun, (*other, *adjectives))
            rest.remove(test)
            break
    if len(rest) == len(tests):
        return None, tests
    shape = None if is_single(found) else "one"
    return selectors.selector(voice.aside, found, shape=shape), tuple(rest)


def _is_lasting(alternatives: tuple[e.Description, ...]) -> bool:
    """Whether it is one description, and no state that the event may have led to, as `dead` is."""
    words = adjectives_in(*alternatives[0])
    return len(alternatives) == 1 and all(w.fits_one or w.tests == Tests.RELATION for w in words)


def _folded(voice: Voice, at: Moment, happening: Phrase, test: e.Condition) -> Phrase | None:
    """An event that says one of its tests itself: "you would lose more than 1 level"."""
    match test:
        case e.Compare(sign, amounts.AMOUNT, e.Integer(n)) if (
            at.event in COUNTED_EVENTS and sign in ("=", ">", ">=") and voice.can_say("counted")
        ):
            unit = {"draw": "noun.card", "hit": "unit.health"}.get(at.event, "noun.level")
            size = n if at.event == "roll" else tally(n, say(unit))
            so_many = say("test.amount", conditions.RELATIONS[sign], noun=size)
            features = (at.timing, f"of_{at.event}", "exactly" * (sign == "="))
            return say("fluent.counted", *features, who=happening.gaps["who"], count=so_many, n=n)
        case e.Compare("odd" | "even" as sign, amounts.AMOUNT) if (
            at.event == "roll" and voice.can_say("counted", "parity")
        ):
            who, number = happening.gaps["who"], say("fluent.parity", sign)
            return say("fluent.counted", at.timing, "of_roll", who=who, count=number)
        case e.Not(e.Is(e.THIS_MONSTER | e.Name("subject"), ((e.Term("lone"),),))) if (
            at.event == "arrival" and not at.anyone and voice.can_say("late")
        ):
            return replace(happening, key="fluent.late")
    if at.event == "loss" and voice.can_say("lost_to", "bad_stuff"):
        causes = [_cause(voice, part) for part in logic.parts("or", test)]
        if all(causes) and isinstance(what := happening.gaps["what"], Phrase):
            lost_to = say("fluent.lost_to", what=series("or", causes))
            return happening.filled(what=qualified(what, lost_to))
    return None


def _cause(voice: Voice, test: e.Condition) -> Filling:
    match test:
        case e.Is(e.Name("cause"), (terms,)):
            return nouns.one_such(voice, terms, CARD)
    return say("fluent.bad_stuff") if test == logic.you_are("caught") else None


def repeats(voice: Voice) -> bool:
    """Whether a `whenever` can act again. It cannot if its own effect ends the card."""
    if not (isinstance(voice.ability, Trigger) and voice.ability.moment.event == WATCHED):
        return False
    steps = [step for step in voice.ability.body if isinstance(step, e.Action)]
    own = (step.verb for step in steps if step.arguments in [(it,) for it in _OWN])
    ends_combat = voice.on_monster and any(step.verb == "end_combat" for step in steps)
    return not ends_combat and set(own).isdisjoint(_ENDINGS)


def _change(voice: Voice, tests: _Tests) -> Phrase:
    """A test that comes to hold."""
    tests = tuple(map(_of_either_munchkin, tests)) if voice.on_monster else tests
    test = conditions.listed(voice, "and", tests)
    again = "repeats" * (repeats(voice) and not voice.can_say("repeats"))
    return say("event.change", again, test=test)


def _of_either_munchkin(test: e.Condition) -> e.Condition:
    """What a monster watches for in `you` may be true of the helper instead."""
    match test:
        case e.Has(e.Selector(holder=e.YOU) as what):
            return e.Has(replace(what, holder=_EITHER_MUNCHKIN))
        case e.Is(e.YOU):
            return replace(test, subject=e.MUNCHKINS)
        case e.Compare(left=e.Stat(owner=e.YOU) as stat):
            return replace(test, left=replace(stat, owner=_EITHER_MUNCHKIN))
    return test


def _bring_up(voice: Voice, at: Moment, happening: Phrase) -> None:
    """The event's subject can be "it" from here on, if the language's words for it name that."""
    voice.focus.forget()
    what, other = happening.gaps.get("what"), "after" if at.timing == "before" else "before"
    variants = variants_of(voice.wording.book.entries[happening.key]).items()
    said = (text for name, text in variants if {"is", "plain", other}.isdisjoint(name.split()))
    if isinstance(what, Phrase) and all("what" in gaps_of(text) for text in said):
        own = {"this_monster": e.THIS_MONSTER, "this": e.THIS_CARD, "this_card": e.THIS_CARD}
        voice.focus.mention(own.get(what.key.removeprefix("name."), subject_of(at.event)), what)
    elif at.anyone and not EVENTS[at.event].subject:
        voice.focus.player = _ACTOR
    elif at.event == "help" and not at.anyone:
        voice.focus.player = subject_of(at.event)


def _narrowed(voice: Voice, event: str, test: e.Condition) -> e.Selector:
    """A test of the event's subject, as a description of it: "a monster whose Level is 8"."""
    subject = subject_of(event)
    noun = subject.noun or nouns.GENERAL.get(subject.type, CARD)
    if isinstance(test, e.Is) and len(test.alternatives) == 1:
        *adjectives, noun = nouns.with_noun(voice, test.alternatives[0], noun)
        return e.Selector(subject.type, noun, tuple(adjectives))
    return e.Selector(subject.type, noun, filters=(e.Where(subject, test),))


def duration(voice: Voice, lasts: e.Duration, owner: e.Things, is_plural: bool) -> Phrase:
    if lasts.test:
        test = conditions.condition(voice, lasts.test)
        return say(f"duration.{lasts.keyword.replace(' ', '_')}", test=test)
    if lasts.keyword == "until":
        return say("duration.until", event=event(voice, "after", lasts.period, lasts.anyone))
    is_theirs = owner.type == e.Type.PLAYER and lasts.keyword != "until next"
    whose = nouns.pronoun(voice, owner if is_theirs else e.YOU).marked("several" * is_plural)
    key = f"duration.{lasts.keyword.replace(' ', '_')}_{lasts.period}"
    key = key if lasts.count == 1 else f"{key}s"
    is_under_way = is_mid_combat(voice) or voice.event in ("help", "help_settled", "arrival")
    return say(key, "mid_combat" * is_under_way, whose=whose, n=lasts.count)


def is_mid_combat(voice: Voice) -> bool:
    """Whether it is meant for use in a combat, which only a curse counts as the next one."""
    return voice.card.role != Role.CURSE and any(time.id in _IN_COMBAT for time in _times(voice))


def _times(voice: Voice) -> list[e.Time]:
    """Those at which it can be used."""
    windows = voice.ability.windows if isinstance(voice.ability, Use) else ()
    parts = (part for when in find(e.Junction, windows) for part in when.operands)
    return [each for each in (*windows, *parts) if isinstance(each, e.Time)]


def quality(voice: Voice, term: e.Term) -> Phrase:
    """A word such as "losing", which must name the combat where nothing else does."""
    is_set = voice.on_monster or is_mid_combat(voice)
    return voice.term(term).marked("anywhere" * (not is_set))


def window(voice: Voice, when: Window) -> Filling:
    """The time as an adverb, such as "during any combat", and then any further test."""
    if isinstance(when, Immediately):
        return say("time.immediately")
    if isinstance(when, Moment):
        return moment(voice, when)
    adverbs, tests, parts = [], [], logic.parts("and", when)
    if logic.YOUR_TURN in parts and len(parts) > 2:  # one test fewer in a long list
        parts = tuple(_AT_PEACE if part == e.Not(logic.ANY_COMBAT) else part for part in parts)
    for name, time in (("free_turn", logic.YOUR_TURN), ("bystander", logic.ANY_COMBAT)):
        if {time, _AT_PEACE} <= set(parts) and voice.can_say(name):
            adverbs.append(say(f"fluent.{name}"))
            parts = tuple(part for part in parts if part not in (time, _AT_PEACE))
    for part in parts:
        if isinstance(part, e.Time):
            adverbs.append(say(f"time.{part.id.replace(' ', '_')}"))
        elif isinstance(part, e.Since) and part == when:
            adverbs.append(since(voice, "time", part))
        else:
            tests.append(part)
    adverb = series("together", adverbs) or say("time.any_time")
    past = "since" * any(find(e.Since, *tests))
    return say("time.window", past, time=adverb, test=conditions.listed(voice, "and", tests))
