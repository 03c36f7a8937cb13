"""Verbs that count: counters on cards and players, and numbers that a player names."""

from kickdoor.runtime.actions import picking
from kickdoor.runtime.data.context import Context, Things, members
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import DECK, HAND
from kickdoor.runtime.data.state import Card, Player, Record
from kickdoor.runtime.queries import cache, stats
from kickdoor.runtime.verbs import instant

MAX_NUMBERS = 100  # that are offered for `name`


def _change(c: Context, who: Player, change: int, counter: str, things: Things) -> int:
    state, moved = c.state, 0
    for thing in members(c, things):
        before = stats.value(state, counter, thing)
        if (after := max(before + change, 0)) != before:
            state.counters[counter, thing] = after
            if not (isinstance(thing, Card) and thing.zone in (HAND, DECK)):  # the log is public
                state.log.append(Record("counter", who, other=thing, amount=after, word=counter))
            holder = thing.owner if isinstance(thing, Card) else thing
            cache.note_change(state, holder if isinstance(holder, Player) else None)
            moved += abs(after - before)
    return moved


@instant
def add(c: Context, who: Player, amount: int, counter: str, things: Things) -> int:
    return _change(c, who, max(amount, 0), counter, things)


@instant
def subtract(c: Context, who: Player, amount: int, counter: str, things: Things) -> int:
    return _change(c, who, min(-amount, 0), counter, things)


def can_subtract(c: Context, who: Player, amount: int, counter: str, things: Things) -> bool:
    counts = [stats.value(c.state, counter, thing) for thing in members(c, things)]
    return bool(counts) and min(counts) >= amount


def name(c: Context, who: Player, low: int, high: int) -> Flow[int]:
    values = range(low, max(high, low) + 1)[:MAX_NUMBERS]
    named = yield from picking.number(who, values, "name", c.card)
    c.state.log.append(Record("name", who, amount=named))
    return named
