"""How a selector's quantity is picked: by a player, or by chance."""

from collections.abc import Sequence

from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.context import Context, Things
from kickdoor.runtime.data.decisions import DONE, Flow, Option
from kickdoor.runtime.data.state import Player
from kickdoor.runtime.queries import places
from kickdoor.runtime.queries.likeness import Picked
from kickdoor.runtime.queries.selectors import Demand, can_pay, first, stat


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
    of_group: bool = False,
) -> Flow[list[Picked]]:
    """Have a player pick so many, or from `least` up to that many, and leave enough to pay.

    A pick from a group is open even in another's hand, if this effect has shown those cards.
    """
    shown = of_group and all((x, who) in c.seen for x in things if places.is_hidden(x, who))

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


def set_aside(c: Context, group: Things, picked: list[Picked]) -> list[Picked]:
    """They leave this group, and no other that holds them."""
    c.picked += tuple([(group, thing) for thing in picked])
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
