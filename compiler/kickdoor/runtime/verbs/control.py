"""Choices, dice, reminders and durations: what statements need besides their verbs."""

from kickdoor.runtime import basics, decisions, index
from kickdoor.runtime.context import Context, Things, listed, living_in, members
from kickdoor.runtime.decisions import Decision, Flow, Option
from kickdoor.runtime.state import Lasting, Offer, Player, Record, Thing
from kickdoor.runtime.verbs import instant


def may(c: Context, who: Player, which: int) -> Flow[bool]:
    if who.dead:
        return False
    return (yield from decisions.confirm(Decision(who, "confirm", [], "may", c.card, amount=which)))


def either(c: Context, who: Player, which: int, *open_: bool) -> Flow[int]:
    """The number of the branch taken, from 1, out of those that are open."""
    options = [Option("branch", number=n) for n, is_open in enumerate(open_, 1) if is_open]
    if len(options) < 2:
        return options[0].number if options else 0
    return (yield Decision(who, "branch", options, "either", c.card, amount=which)).number


def start(
    c: Context,
    key: str,
    owners: Things,
    duration: str,
    names: dict[str, int | Things] | None = None,
) -> None:
    """Start a lasting modifier. It keeps only plain values, so that a save can hold it."""
    state, (keyword, _, period) = c.state, duration.partition(" ")
    if keyword == "this" and period not in ("turn", "game") and state.combat is None:
        return
    kept = {
        name: value if isinstance(value, int) else list(listed(value))
        for name, value in (names or {}).items()
    }
    is_strength = c.card.face.lasting[key].name == "strength"
    for owner in listed(owners) if is_strength else members(c, owners):
        state.clock += 1
        ends = duration if keyword == "until" else period
        lasting = Lasting(c.card, key, c.you, owner, kept, ends, False, state.clock)
        lasting.waiting = keyword == "next" and not _strikes_now(c, lasting)
        index.begin(state, lasting)


def _strikes_now(c: Context, lasting: Lasting) -> bool:
    """By the rules, a curse's next turn or combat is the one that its victim is in."""
    state = c.state
    if not (c.playing and c.card.face.role == "curse"):
        return False
    if lasting.ends == "turn":
        return lasting.player is state.active and ("turn", state.active) not in state.past
    return bool(state.combat and not state.combat.decided and state.is_fighting(lasting.player))


def remind(c: Context, text: str) -> None:
    c.state.log.append(Record("reminder", c.you, (c.card,), word=text))


def roll(c: Context, who: Player, count: int, sides: int) -> Flow[int]:
    total = 0
    for _ in range(count):
        total += yield from basics.roll(c.state, who, sides)
    return total


def contest(c: Context, who: Player, rivals: Things) -> Flow[Player]:
    rolling = [who]
    for rival in living_in(c, rivals):
        asked = Decision(rival, "confirm", [], "contest", c.card, offer=Offer(who, rival))
        if rival is not who and (yield from decisions.confirm(asked)):
            rolling.append(rival)
    return (yield from basics.roll_off(c.state, rolling))


@instant
def choose(c: Context, who: Player, things: Things) -> list[Thing]:
    return members(c, things)


@instant
def nothing(c: Context, who: Player) -> None:
    pass
