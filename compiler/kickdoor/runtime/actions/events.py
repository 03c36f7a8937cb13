"""The one path that everything takes: `before`, the thing itself, `after`."""

from collections.abc import Sequence
from typing import Final

from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.decisions import PASS, Decision, Flow
from kickdoor.runtime.data.definitions import HEARD_AS, Effect, Trigger
from kickdoor.runtime.data.names import COMBAT, HAZARD, LINK, MAP, ROOM, RULES, Ask
from kickdoor.runtime.data.state import Card, Event, Lasting, Player, Record, State
from kickdoor.runtime.errors import CardFailure, source_of
from kickdoor.runtime.queries import index, places, uses
from kickdoor.runtime.queries.modifiers import has_powers

MAX_DEPTH: Final = 40
MAX_STEPS: Final = 20_000
MAX_MONSTERS: Final = 100  # that join one combat, or that cards send against players in one turn
Listener = tuple[Trigger, Card, Player]


def count_step(state: State) -> None:
    state.steps += 1
    is_overrun = state.combat is not None and state.combat.arrivals > MAX_MONSTERS
    if state.steps > MAX_STEPS or state.depth > MAX_DEPTH or is_overrun:
        raise endless(state)


def endless(state: State) -> CardFailure:
    names = " and ".join(sorted({f'"{card.face.name}"' for card, _ in state.recent}))
    where = "".join(f"{source_of(effect)}: " for _, effect in list(state.recent)[-1:])
    return CardFailure(
        f"{where}it does not end, because of {names or 'the cards in play'}; "
        "add an `if` that breaks the chain"
    )


def run(c: Context, effect: Effect | None) -> Flow[None]:
    if effect is None:
        return
    state = c.state
    state.depth += 1
    state.recent.append((c.card, effect))
    count_step(state)
    state.ran.add(effect)
    outer, state.cause = state.cause, c.card
    yield from effect(c) or ()
    state.cause = outer
    state.depth -= 1


def before(state: State, event: Event) -> Flow[bool]:
    """Whether the event is still to happen, once triggers and players have had their say."""
    if _is_heeded(state, "before", event):
        yield from _announce(state, "before", event)
    event.began = state.clock
    return not event.cancelled


def after(state: State, event: Event, departed: Sequence[Listener] = ()) -> Flow[None]:
    """`departed` listened when the event began, and may have left play through it."""
    names = HEARD_AS.get(event.name, (event.name,))
    for name in names:
        state.past[name, event.player] = state.clock
        if event.also:
            state.past[name, event.also] = state.clock
    for lasting in tuple(state.lasting):
        if lasting.ends.event in names and _is_ended_by(event, lasting):
            index.end(state, [lasting])
    if _is_heeded(state, "after", event) or departed:
        gone = [listener for listener in departed if not listener[1].since]
        yield from _announce(state, "after", event, gone)


def _is_heeded(state: State, timing: str, event: Event) -> bool:
    if event.name != "play":  # which is a player's own doing, whatever it answers
        event.cause = event.cause or state.cause
    moment = timing, event.name
    return moment in state.triggers or moment in state.box.answerable


def _is_ended_by(event: Event, lasting: Lasting) -> bool:
    is_due = lasting.ends.is_anyones or lasting.player in (event.player, event.also)
    return is_due and not _is_work_of(event, lasting)


def _is_work_of(event: Event, lasting: Lasting) -> bool:
    """On a curse, `until curse` means the next one; so too `until capture` in Bad Stuff."""
    return lasting.card is event.subject and event.began is not None and lasting.since > event.began


def listeners(state: State, timing: str, event: Event) -> list[Listener]:
    found = []
    for trigger, card in state.triggers.get((timing, event.name), ()):
        you = concerned(state, card, event, trigger.window.anyone)
        if you and uses.matches(trigger.window, timing, event, you):
            found.append((trigger, card, you))
    return found


def concerned(state: State, card: Card, event: Event, anyone: bool) -> Player | None:
    """Who `you` is on a card during an event, if the card takes any notice of it."""
    combat = state.combat
    if card.zone is MAP:
        is_in_it = card.face.role is ROOM and places.room_of(state, event.player) is card
        is_struck = card is event.subject and card.face.role in (LINK, HAZARD)
        return event.player if is_in_it or is_struck else None
    if card.zone is not COMBAT or combat is None:
        return card.owner
    is_about_a_monster = event.name in state.box.words.about_a_monster
    if is_about_a_monster and places.is_about(card, event.subject):
        return event.player
    if is_about_a_monster and not anyone:
        return None
    is_over = event.name == "combat" or event.name in state.box.words.after_a_win
    if not is_over and not any(places.is_about(card, m) for m in combat.monsters):
        return None
    return event.player if state.is_fighting(event.player) else combat.fighter


def _announce(state: State, timing: str, event: Event, gone: Sequence[Listener] = ()) -> Flow[None]:
    for listener in (*gone, *listeners(state, timing, event)):
        trigger, card, you = listener
        if event.cancelled or event.again:
            return
        if (card.since and has_powers(state, card)) or listener in gone:
            c = Context(state, card, you, event)
            if trigger.window.condition is None or trigger.window.condition(c):
                if card.zone is not RULES:
                    state.log.append(Record("trigger", you, (card,)))
                yield from run(c, trigger.effect)
    if (timing, event.name) in state.box.answerable:
        yield from _responses(state, timing, event)


def _responses(state: State, timing: str, event: Event) -> Flow[None]:
    """Offer a chance to those who can respond, until all of them let it go."""
    used: set[object] = set()
    waiting = uses.responders(state, event.name, event.player)
    while waiting and not (event.cancelled or event.again or event.settled):
        player = waiting.pop(0)
        options = uses.options(state, player, event, timing, uses.but(used) if used else None)
        if not options or player.absent:
            continue
        option = yield Decision(player, Ask.ANSWER, [PASS, *options], timing, event=event)
        if option is not PASS:
            used.add((option.card, option.use))
            yield from state.perform(state, player, option, event)
            waiting = uses.responders(state, event.name, player)
