"""Choices, dice, reminders and durations: what statements need besides their verbs."""

from collections.abc import Iterator, Sequence

from kickdoor.runtime.actions import dice, events, picking
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.context import Context, Things, listed, living_in, members
from kickdoor.runtime.data.decisions import DONE, Decision, Flow, Option
from kickdoor.runtime.data.names import CURSE, Action, Ask, ending
from kickdoor.runtime.data.state import Lasting, Offer, Player, Record, Thing
from kickdoor.runtime.queries import index, places
from kickdoor.runtime.queries.likeness import Picked
from kickdoor.runtime.queries.selectors import Demand, can_pay, first, stat
from kickdoor.runtime.verbs import instant


def may(c: Context, who: Player, which: int) -> Flow[bool]:
    if who.dead:
        return False
    return (yield from picking.confirm(Decision(who, Ask.CONFIRM, [], "may", c.card, amount=which)))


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
    if ends.period in state.box.words.in_combat and not is_next and state.combat is None:
        return
    kept = {
        name: value if isinstance(value, int) else list(listed(value))
        for name, value in (names or {}).items()
    }
    is_strength = c.card.face.lasting[key].name == "strength"
    for owner in listed(owners) if is_strength else members(c, owners):
        lasting = Lasting(c.card, key, c.you, owner, kept, ends, False, state.tick())
        lasting.waiting = is_next and not _strikes_now(c, lasting)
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
        asked = Decision(rival, Ask.CONFIRM, [], "contest", c.card, offer=Offer(who, rival))
        if rival is not who and (yield from picking.confirm(asked)):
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
    if who is c.state.active and c.state.turn and not c.state.is_halted:
        c.state.is_halted = True
        c.state.log.append(Record("halt", who))


def each(c: Context, things: Things) -> Iterator[Thing]:
    """The members of a `for`, fixed before the first of them acts."""
    for thing in members(c, things):
        events.count_step(c.state)
        yield thing


def at_random(c: Context, things: Sequence[Picked], amount: int) -> list[Picked]:
    shuffled = list(things)
    c.state.chance.shuffle(shuffled)
    return first(shuffled, amount)


def pick(
    c: Context,
    who: Player,
    things: Sequence[Picked],
    amount: int,
    reason: str,
    *,
    least: int | None = None,
    leaving: Sequence[Demand] = (),
    shown: bool = False,
) -> Flow[list[Picked]]:
    """Have a player pick so many, or from `least` up to that many, and leave enough to pay."""

    def may_add(picked: list[Picked]) -> bool:
        rest = (amount if least is None else least) - len(picked)
        demands = [(things, rest), *leaving]
        return can_pay([([t for t in pool if t not in picked], n) for pool, n in demands])

    def exits(picked: list[Picked]) -> list[Option]:
        return [DONE] if least is not None and len(picked) >= least else []

    choice, guard = Picking(c.state, who, reason, c.card, shown=shown), may_add if leaving else None
    if least is None:
        return (yield from choice.exactly(things, amount, guard))
    most = min(amount, len(things))
    return (yield from choice.until(things, lambda picked: most - len(picked), guard, exits))


def pick_of_group(
    c: Context,
    who: Player,
    things: Sequence[Picked],
    amount: int,
    reason: str,
    *,
    least: int | None = None,
    leaving: Sequence[Demand] = (),
) -> Flow[list[Picked]]:
    """From another's hand too the pick is open, if this effect has shown the player those cards."""
    shown = all((thing, who) in c.seen for thing in things if places.is_hidden(thing, who))
    picking = pick(c, who, things, amount, reason, least=least, leaving=leaving, shown=shown)
    return set_aside(c, (yield from picking))


def set_aside(c: Context, picked: list[Picked]) -> list[Picked]:
    c.picked += tuple(picked)
    return picked


def pick_within(
    c: Context, who: Player, things: Sequence[Picked], name: str, most: int, reason: str
) -> Flow[list[Picked]]:
    def may_add(picked: list[Picked]) -> bool:
        return stat(c, name, picked) <= most

    choice = Picking(c.state, who, reason, c.card)
    return choice.until(things, lambda _picked: 1, may_add, lambda _picked: [DONE])


def pick_totalling(
    c: Context, who: Player, things: Sequence[Picked], name: str, amount: int, reason: str
) -> Flow[list[Picked]]:
    values = {thing: stat(c, name, thing) for thing in things}
    return Picking(c.state, who, reason, c.card).totalling(values, amount)
