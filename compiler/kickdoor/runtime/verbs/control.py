"""Choices, dice, reminders and durations: what statements need besides their verbs."""

from collections.abc import Iterator

from kickdoor.runtime.actions import dice, events, picking
from kickdoor.runtime.data.context import Context, Things, listed, living_in, members
from kickdoor.runtime.data.decisions import Decision, Flow, Option
from kickdoor.runtime.data.names import CURSE, Action, Ask, ending
from kickdoor.runtime.data.state import Lasting, Offer, Player, Record, Thing
from kickdoor.runtime.queries import index, places
from kickdoor.runtime.verbs import instant


def may(c: Context, who: Player, which: int) -> Flow[bool]:
    return not who.dead and (yield from picking.confirm(who, "may", None, c.card, which))


def either(c: Context, who: Player, which: int, *open_: bool) -> Flow[int]:
    """The number of the branch taken, from 1, out of those that are open."""
    options = [Option(Action.BRANCH, number=n) for n, is_open in enumerate(open_, 1) if is_open]
    if len(options) < 2:
        return options[0].number if options else 0
    return (yield Decision(who, Ask.BRANCH, options, "either", c.card, amount=which)).number


def start(
    c: Context,
    key: str,
    owners: Things,
    duration: str,
    names: dict[str, int | Things] | None = None,
) -> None:
    """Start a lasting modifier. It keeps only plain values, so that a save can hold it."""
    state, ends, is_next = c.state, ending(duration), duration.startswith("next")
    is_idle = ends.period in state.box.words.in_combat and not is_next and state.combat is None
    kept = {
        name: value if isinstance(value, int) else list(listed(value))
        for name, value in (names or {}).items()
    }
    is_strength = c.card.face.lasting[key].name == "strength"
    for owner in listed(owners) if is_strength else members(c, owners):
        # For a monster that is about to attack, this combat is the one that it starts.
        is_ahead = ends.period == "combat" and places.is_ambushing(owner)
        if is_ahead or not is_idle:
            lasting = Lasting(c.card, key, c.you, owner, kept, ends, False, state.tick())
            lasting.waiting = is_ahead or (is_next and not _strikes_now(c, lasting))
            index.begin(state, lasting)


def _strikes_now(c: Context, lasting: Lasting) -> bool:
    """By the rules, a curse's next turn or combat is the one that its victim is in."""
    state = c.state
    if not (c.playing and c.card.face.role is CURSE):
        return False
    if lasting.ends.period == "turn":
        is_over = state.past.get(("turn", state.active), -1) >= state.turn_began
        return lasting.player is state.active and not is_over
    return bool(state.combat and not state.combat.decided and state.is_fighting(lasting.player))


def remind(c: Context, text: str) -> None:
    c.state.log.append(Record("reminder", c.you, (c.card,), word=text))


def roll(c: Context, who: Player, count: int, sides: int) -> Flow[int]:
    total = 0
    for _ in range(count):
        total += yield from dice.roll(c.state, who, sides)
    return total


def contest(c: Context, who: Player, rivals: Things) -> Flow[Player]:
    rolling = [who]
    for rival in living_in(c, rivals):
        offer = Offer(who, rival)
        if rival is not who and (yield from picking.confirm(rival, "contest", offer, c.card)):
            rolling.append(rival)
    return (yield from dice.roll_off(c.state, rolling))


@instant
def choose(c: Context, who: Player, things: Things) -> list[Thing]:
    return members(c, things)


@instant
def nothing(c: Context, who: Player) -> None:
    pass


@instant
def kick(c: Context, who: Player) -> None:
    c.state.kickers.append(who)


@instant
def end_turn(c: Context, who: Player) -> None:
    if can_end_turn(c, who):
        c.state.is_halted = True
        c.state.log.append(Record("halt", who))


def can_end_turn(c: Context, who: Player) -> bool:
    return who is c.state.active and c.state.turn > 0 and not c.state.is_halted


def each(c: Context, things: Things) -> Iterator[Thing]:
    """The members of a `for`, fixed before the first of them acts."""
    for thing in members(c, things):
        events.count_step(c.state)
        yield thing
