"""Picks from what a name holds: "one of them", "the rest"."""

from kickdoor.model import effects as e
from kickdoor.model.walk import find
from kickdoor.text import amounts, nouns
from kickdoor.text.phrase import Phrase, say
from kickdoor.text.voice import Voice


def part(voice: Voice, found: e.Selector) -> Phrase | None:
    """None if it takes a noun of its own to say which are meant."""
    quantity, noun = found.quantity, voice.wording.term(found.noun)
    if found.filters:
        return None
    if quantity is None:
        return source(voice, found)
    is_open = isinstance(quantity.amount, e.Unlimited)
    if not (is_open or amounts.is_short(quantity.amount)):
        return None
    assert found.holder is not None
    phrase = say(
        f"group.{'any_number' if is_open else 'up_to' if quantity.up_to else 'count'}",
        "singular" if quantity.amount == e.Integer(1) else "plural",
        noun=noun,
        n=amounts.figure(voice, quantity.amount),
        group=say("group.them", "plural", noun=noun)
        if _was_counted(voice, found.holder)
        else nouns.things(voice, found.holder),
    )
    return say("group.random", noun=phrase) if quantity.order == "random" else phrase


def source(voice: Voice, found: e.Selector) -> Phrase:
    """The group, or for a selector that picks none, what the ability's picks have left of it."""
    assert found.holder is not None
    group = nouns.things(voice, found.holder)
    picked = (each.holder for each in find(e.Selector, voice.ability) if _is_pick(each))
    if found.quantity or found.holder not in picked:
        return group
    noun = voice.wording.term(found.noun)
    return say("group.rest", "plural", noun=noun, group=group if voice.labelled else None)


def _is_pick(found: e.Selector) -> bool:
    return found.zone == "group" and found.quantity is not None


def _was_counted(voice: Voice, group: e.Things) -> bool:
    """Whether "them" has something to point back at, as "3 Doors" is and "your hand" is not."""
    named = (each.arguments[0] for each in find(e.Action, voice.ability) if each.binding == group)
    return not voice.labelled and any(not nouns.is_several(each) for each in named)
