"""Tests that are watched: those that end a lasting modifier, and those of `whenever`."""

from typing import Final

from kickdoor.runtime.actions import events
from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.definitions import Trigger
from kickdoor.runtime.data.names import RULES
from kickdoor.runtime.data.state import Card, Event, Lasting, Record, State
from kickdoor.runtime.queries import index
from kickdoor.runtime.queries.modifiers import has_powers

_CHANGE: Final = ("after", "change")


def is_needed(state: State) -> bool:
    return bool(state.lasting) or _CHANGE in state.triggers


def look(state: State) -> Flow[bool]:
    """Act on the first thing that has come about, and say whether there was one."""
    if over := [each for each in state.lasting if _is_over(state, each)]:
        index.end(state, over)
        return True
    for trigger, card in state.triggers.get(_CHANGE, ()):
        key, c = (card, card.face.triggers.index(trigger)), _holding(state, trigger, card)
        if c is None:
            state.met.discard(key)
        elif key not in state.met:
            state.met.add(key)
            if card.zone is not RULES:
                state.log.append(Record("trigger", c.you, (card,)))
            yield from events.run(c, trigger.effect)
            return True
    return False


def _is_over(state: State, lasting: Lasting) -> bool:
    test = lasting.modifier.is_over
    return test is not None and test(index.context_of(state, lasting))


def _holding(state: State, trigger: Trigger, card: Card) -> Context | None:
    """With the first player for whom the test holds: on a monster, that is either munchkin."""
    test = trigger.window.condition
    for player in state.living_from(state.active) if has_powers(state, card) else ():
        event = Event("change", player)
        if events.concerned(state, card, event, False) is player:
            c = Context(state, card, player, event)
            if test is None or test(c):
                return c
    return None
