"""Verbs of levels, life and death."""

from kickdoor.runtime import basics, stats
from kickdoor.runtime.context import Context, Things, cards_in
from kickdoor.runtime.decisions import Flow
from kickdoor.runtime.state import Player, Record
from kickdoor.runtime.verbs import instant


def _is_for_a_kill(c: Context, who: Player) -> bool:
    """Only those who fought can win by a kill."""
    return c.event is not None and c.event.name == "kill" and who in (c.event.player, c.event.also)


def gain_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    return basics.gain_levels(c.state, who, amount, _is_for_a_kill(c, who))


def can_gain_levels(c: Context, who: Player, amount: int) -> bool:
    fits = who.level + amount <= basics.highest_level(c.state, who, _is_for_a_kill(c, who))
    return not who.dead and (fits or stats.allowed(c.state, "waste_levels", who))


def gain_winning_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    has_killed = c.state.combat is not None and bool(c.state.combat.killed)
    return basics.gain_levels(c.state, who, amount, may_win=c.state.map is None or has_killed)


def lose_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    return basics.lose_levels(c.state, who, amount)


def can_lose_levels(c: Context, who: Player, amount: int) -> bool:
    return who.level > amount


def set_level(c: Context, who: Player, level: int) -> Flow[None]:
    change = level - who.level
    yield from gain_levels(c, who, change) if change > 0 else lose_levels(c, who, -change)


def _next_sex(c: Context, trait: str) -> str:
    sexes = c.state.box.sexes
    return sexes[(sexes.index(trait) + 1) % len(sexes)] if trait in sexes else trait


@instant
def change_sex_for(c: Context, who: Player, cards: Things) -> None:
    for card in cards_in(c, cards):
        card.traits = tuple(_next_sex(c, trait) for trait in card.traits)
        for sex in set(card.traits).intersection(c.state.box.sexes):
            c.state.log.append(Record("sex", None, (card,), word=sex))
        c.state.disturb(card.owner)


@instant
def change_sex(c: Context, who: Player) -> None:
    who.sex = _next_sex(c, who.sex)
    c.state.disturb(who)
    c.state.log.append(Record("sex", who, word=who.sex))


def die(c: Context, who: Player) -> Flow[None]:
    return basics.die(c.state, who)


@instant
def win(c: Context, who: Player) -> None:
    basics.win(c.state, who, c.card)
