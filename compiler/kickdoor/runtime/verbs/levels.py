"""Verbs of levels, life and death."""

from kickdoor.runtime import basics
from kickdoor.runtime.context import Context
from kickdoor.runtime.decisions import Flow
from kickdoor.runtime.state import Player, Record
from kickdoor.runtime.verbs import instant


def gain_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    for_a_kill = c.event is not None and c.event.name == "kill"
    return basics.gain_levels(c.state, who, amount, for_a_kill)


def can_gain_levels(c: Context, who: Player, amount: int) -> bool:
    for_a_kill = c.event is not None and c.event.name == "kill"
    return not who.dead and who.level + amount <= basics.highest_level(c.state, who, for_a_kill)


def gain_winning_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    return basics.gain_levels(c.state, who, amount, may_win=True)


def lose_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    return basics.lose_levels(c.state, who, amount)


def can_lose_levels(c: Context, who: Player, amount: int) -> bool:
    return who.level > amount


def set_level(c: Context, who: Player, level: int) -> Flow[None]:
    change = level - who.level
    yield from gain_levels(c, who, change) if change > 0 else lose_levels(c, who, -change)


@instant
def change_sex(c: Context, who: Player) -> None:
    sexes = c.state.box.sexes
    who.sex = sexes[(sexes.index(who.sex) + 1) % len(sexes)]
    c.state.disturb()
    c.state.log.append(Record("sex", who, word=who.sex))


def die(c: Context, who: Player) -> Flow[None]:
    return basics.die(c.state, who)


@instant
def win(c: Context, who: Player) -> None:
    basics.win(c.state, who)
