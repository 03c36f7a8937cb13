"""Verbs of levels, life and death."""

from kickdoor.runtime.actions import events, levels
from kickdoor.runtime.data.context import Context, Things, cards_in
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.state import Event, Player, Record
from kickdoor.runtime.queries import cache, stats
from kickdoor.runtime.queries.modifiers import allowed
from kickdoor.runtime.verbs import instant


def _is_for_a_kill(c: Context, who: Player) -> bool:
    """Only those who fought can win by a kill."""
    event, has_killed = c.event, bool(c.state.combat and c.state.combat.killed)
    if event is None or who not in (event.player, event.also):
        return False
    return event.name == "kill" or (event.name == "won_combat" and has_killed)


def gain_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    return levels.gain_levels(c.state, who, amount, _is_for_a_kill(c, who))


def can_gain_levels(c: Context, who: Player, amount: int) -> bool:
    fits = who.level + amount <= stats.highest_level(c.state, who, _is_for_a_kill(c, who))
    return not who.dead and (fits or allowed(c.state, "waste_levels", who))


def gain_winning_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    has_killed = c.state.combat is not None and bool(c.state.combat.killed)
    may_win = has_killed or not c.state.structure.wins_by_kill_alone
    return levels.gain_levels(c.state, who, amount, may_win)


def lose_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    return levels.lose_levels(c.state, who, amount)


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
        cache.note_change(c.state, card.owner)


def change_sex(c: Context, who: Player) -> Flow[None]:
    who.sex = _next_sex(c, who.sex)
    cache.note_change(c.state, who)
    c.state.log.append(Record("sex", who, word=who.sex))
    yield from events.after(c.state, Event("sex_change", who))


def die(c: Context, who: Player) -> Flow[None]:
    return levels.die(c.state, who)


@instant
def win(c: Context, who: Player) -> None:
    levels.win(c.state, who, c.card)
