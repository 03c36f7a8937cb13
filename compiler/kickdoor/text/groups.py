"""Picks from what a name holds: "one of them", "the rest"."""

from kickdoor.model import effects as e
from kickdoor.model.walk import find
from kickdoor.text import amounts, idioms, nouns
from kickdoor.text.phrase import Phrase, say
from kickdoor.text.voice import Voice


def part(voice: Voice, found: e.Selector) -> Phrase | None:
    """None if it takes a noun of its own to say which are meant."""
    quantity = found.quantity
    if best := idioms.by_value(voice, found) if voice.can_say("best_of") else None:
        noun, group = _noun(voice, found), source(voice, found, by_noun=True)
        return say("fluent.best_of", "singular", noun=noun, word=best, group=group)
    is_tested = quantity and not nouns.extreme(found) and not idioms.sorts(voice, found, "count")
    if found.adjectives or (found.filters and not is_tested):
        return None
    if quantity is None:
        return source(voice, found)
    is_open = isinstance(quantity.amount, e.Unlimited)
    if not (is_open or amounts.is_short(voice, quantity.amount)):
        return None
    number = "singular" if quantity.amount == e.Integer(1) else "plural"
    phrase = say(
        f"group.{'any_number' if is_open else 'up_to' if quantity.up_to else 'count'}",
        number,
        noun=_noun(voice, found),
        n=amounts.figure(voice, quantity.amount),
        group=source(voice, found, by_noun=bool(found.filters)),
    )
    relative = say("name.relative", number, noun=_noun(voice, found))
    for qualifier in nouns.filters(voice, found, relative):
        phrase = say("pick.qualified", noun=phrase, qualifier=qualifier)
    return say("group.random", noun=phrase) if quantity.order == "random" else phrase


def source(voice: Voice, found: e.Selector, by_noun: bool = False) -> Phrase:
    """The group, or for a selector that picks none, what the ability's picks have left of it."""
    assert found.holder is not None
    group, noun = nouns.things(voice, found.holder), _noun(voice, found)
    is_far = getattr(found.holder, "id", "") in voice.references.far
    is_marked = voice.references.is_marked(found.holder)
    picked = (each.holder for each in _picks(voice))
    if not _is_pick(found) or _follows_a_pick(voice, found):
        rest = say("group.rest", "plural", noun=noun, group=group if is_marked else None)
        return rest if found.holder in picked else group
    # "Them" can point back at "3 Doors", but not at "your whole hand".
    origin = _naming(voice, found.holder)
    is_plain = origin and not nouns.is_several(origin.arguments[0])
    is_plain = is_plain and not (is_far or is_marked or by_noun)
    return say("group.them", "plural", noun=noun) if is_plain else group


def recalled(voice: Voice, name: e.Name) -> Phrase | None:
    """Better words than "that card" or "those cards": "that Follower", "the cards seen"."""
    match _naming(voice, name):
        case e.Action(verb="peek" | "reveal" as verb, arguments=(e.Selector(zone="hand"),)) if (
            name.plural and voice.can_say("seen")
        ):
            return say("fluent.seen", "plural", verb)
        case e.Action(arguments=(e.Selector(noun=e.Term("card")) as picked,)) if not name.plural:
            tags = (tag for tag in picked.adjectives if nouns.stands_for(voice, tag, picked.noun))
            if tag := next(tags, None):
                return say("name.that", "singular", noun=voice.wording.bearer(tag))
    return None


def is_part(voice: Voice, name: e.Things) -> bool:
    """Whether it holds some of another group, so that "those cards" could be either."""
    naming = _naming(voice, name)
    return any(
        each.zone == "group" for each in find(e.Selector, naming.arguments if naming else ())
    )


def _follows_a_pick(voice: Voice, found: e.Selector) -> bool:
    """Whether some of the group are sure to be gone by now."""
    if any(find((e.If, e.Either, e.May, e.Table), voice.ability)):
        return False
    picks = [each for each in _picks(voice) if each.holder == found.holder]
    return any(each is found for each in picks[1:])


def _picks(voice: Voice) -> list[e.Selector]:
    """Those that a verb acts on. To test or count some of a group leaves it whole."""
    acted_on = (each for action in find(e.Action, voice.ability) for each in action.arguments)
    return [each for each in acted_on if isinstance(each, e.Selector) and _is_pick(each)]


def _is_pick(found: e.Selector) -> bool:
    return found.zone == "group" and bool(found.quantity or found.filters or found.adjectives)


def _naming(voice: Voice, name: e.Things | None) -> e.Action | None:
    actions = find(e.Action, voice.ability)
    return next((each for each in actions if each.binding == name), None)


def _noun(voice: Voice, found: e.Selector) -> Phrase:
    """What they were called before, since a pronoun agrees with that."""
    called = voice.references.decks.get(getattr(found.holder, "id", ""))
    return voice.wording.term(called or (found.holder and found.holder.noun) or found.noun)
