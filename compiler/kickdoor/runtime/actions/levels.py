"""Levels, winning and dying."""

from kickdoor.runtime.actions import events, zones
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import CORPSE, CURSE, TRAIT
from kickdoor.runtime.data.state import Card, Event, Player, Record, State
from kickdoor.runtime.queries import cache, stats
from kickdoor.runtime.queries.modifiers import allowed


def gain_levels(state: State, player: Player, amount: int, may_win: bool = False) -> Flow[int]:
    if amount <= 0 or player.dead:
        return 0
    if player.level >= stats.highest_level(state, player, may_win):
        # A card may have lowered the winning level to where the player already is.
        _win_by_level(state, player, may_win and allowed(state, "reach_winning_level", player))
        return 0
    event = Event("level_gain", player, amount=amount)
    if not (yield from events.before(state, event)) or event.player.dead:
        return 0
    player = event.player
    may_win = may_win and allowed(state, "reach_winning_level", player)
    top = stats.highest_level(state, player, may_win)
    event.amount = max(min(event.amount, top - player.level), 0)
    yield from _change_level(state, event, event.amount)
    _win_by_level(state, player, may_win)
    return event.amount


def _win_by_level(state: State, player: Player, may_win: bool) -> None:
    is_there = may_win and player.level >= stats.value(state, "winning_level", player)
    if is_there and allowed(state, "win_by_level", player):
        win(state, player)


def lose_levels(state: State, player: Player, amount: int) -> Flow[int]:
    if amount <= 0 or player.level == 1:
        return 0
    event = Event("level_loss", player, amount=amount)
    if not (yield from events.before(state, event)):
        return 0
    event.amount = min(event.amount, event.player.level - 1)
    yield from _change_level(state, event, -event.amount)
    return event.amount


def _change_level(state: State, event: Event, change: int) -> Flow[None]:
    if change:
        event.player.level += change
        cache.note_change(state)
        state.log.append(Record(event.name, event.player, amount=event.player.level))
        yield from events.after(state, event)


def win(state: State, player: Player, by: Card | None = None) -> None:
    """The game ends once the card or combat at hand is done, so several can win together."""
    if not player.dead:
        state.winners.setdefault(player, by)


def die(state: State, player: Player) -> Flow[None]:
    event = Event("death", player)
    if player.dead or not (yield from events.before(state, event)):
        return
    departed = events.listeners(state, "after", event)
    player.dead = player.reborn = True
    player.absent = not allowed(state, "play_while_dead", player)
    state.log.append(Record("death", player))
    lost = [
        card
        for card in player.table
        if card.face.role not in (TRAIT, CURSE) and not allowed(state, "survive_death", card)
    ]
    for card in [card for card in lost if card.host and not zones.follows(state, card, CORPSE)]:
        card.host = None
    lost = [card for card in lost if card.host is None]
    state.structure.leave_body(state, player, lost)
    cache.note_change(state, player)
    yield from events.after(state, event, departed)
