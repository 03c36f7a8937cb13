"""Picks from what a name holds: "one of them", "the rest"."""

from kickdoor.model import effects as e
from kickdoor.model.walk import find
from kickdoor.text import amounts, nouns
from kickdoor.text.phrase import Phrase, say
from kickdoor.text.voice import Voice


def part(voice: Voice, found: e.Selector) -> Phrase | None:
    """None if it takes a noun of its own to say which are meant."""
    quantity = found.quantity
    if found.filters or found.adjectives:
        return None
    if quantity is None:
        return source(voice, found)
    is_open = isinstance(quantity.amount, e.Unlimited)
    if not (is_open or amounts.is_short(voice, quantity.amount)):
        return None
    phrase = say(
        f"group.{'any_number' if is_open else 'up_to' if quantity.up_to else 'count'}",
        "singular" if quantity.amount == e.Integer(1) else "plural",
        noun=_noun(voice, found),
        n=amounts.figure(voice, quantity.amount),
        group=source(voice, found),
    )
    return say("group.random", noun=phrase) if quantity.order == "random" else phrase


def source(voice: Voice, found: e.Selector) -> Phrase:
    """The group, or for a selector that picks none, what the ability's picks have left of it."""
    assert found.holder is not None
    group, noun = nouns.things(voice, found.holder), _noun(voice, found)
    is_far = getattr(found.holder, "id", "") in voice.references.far
    is_marked = voice.references.is_marked(found.holder)
    picked = (each.holder for each in find(e.Selector, voice.ability) if _is_pick(each))
    if found.quantity is None or _follows_a_pick(voice, found):
        rest = say("group.rest", "plural", noun=noun, group=group if is_marked else None)
        return rest if found.holder in picked else group
    # "Them" can point back at "3 Doors", but not at "your whole hand".
    origin = _origin(voice, found)
    is_plain = origin and not (is_far or is_marked) and not nouns.is_several(origin.arguments[0])
    return say("group.them", "plural", noun=noun) if is_plain else group


def _follows_a_pick(voice: Voice, found: e.Selector) -> bool:
    """Whether some of the group are sure to be gone by now."""
    if any(find((e.If, e.Either, e.May, e.Table), voice.ability)):
        return False
    picks = [each for each in find(e.Selector, voice.ability) if _is_pick(each)]
    return any(each is found for each in [p for p in picks if p.holder == found.holder][1:])


def _is_pick(found: e.Selector) -> bool:
    return found.zone == "group" and found.quantity is not None


def _origin(voice: Voice, found: e.Selector) -> e.Action | None:
    """The action that named the group."""
    actions = find(e.Action, voice.ability)
    return next((each for each in actions if each.binding == found.holder), None)


def _noun(voice: Voice, found: e.Selector) -> Phrase:
    """What they were called before, since a pronoun agrees with that."""
    origin = _origin(voice, found)
    match origin.arguments if origin else ():
        case (_, e.Term(sort=e.Sort.DECK) as deck):
            return voice.wording.term(deck)
    return voice.wording.term((found.holder and found.holder.noun) or found.noun)
