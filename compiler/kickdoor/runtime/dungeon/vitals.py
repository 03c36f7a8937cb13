"""A munchkin's health and movement points."""

from kickdoor.runtime.actions import events, levels
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.state import Event, Player, Record, State
from kickdoor.runtime.queries import cache, stats


@cache.per_table
def _most_health(state: State, player: Player) -> int:
    return max(stats.value(state, "max_health", player), 1)


def equip_for_the_dungeon(state: State, player: Player) -> None:
    """As at the start, and on coming back from the dead."""
    player.health = player.markers = _most_health(state, player)
    player.scars = 0
    player.gold += state.box.numbers["starting_gold"]


def follow_max_health(state: State, player: Player) -> None:
    """A new marker is whole, unless it is a wounded one that comes back."""
    most = _most_health(state, player)
    change = most - player.markers
    if change > 0:
        returning = min(change, player.scars)
        player.scars -= returning
        player.health += (change - returning) * (not player.dead)
    elif change < 0:
        player.scars += min(-change, player.markers - player.health)
        player.health = min(player.health, most)
    player.markers = most


def hit(state: State, player: Player, amount: int) -> Flow[int]:
    event = Event("hit", player, amount=amount)
    if amount <= 0 or player.dead or not (yield from events.before(state, event)) or player.dead:
        return 0
    follow_max_health(state, player)
    event.amount = min(event.amount, player.health)
    player.health -= event.amount
    state.log.append(Record("hit", player, amount=player.health))
    if player.health == 0:
        yield from levels.die(state, player)
        player.health = int(not player.dead)  # a card of their own may have saved them
    yield from events.after(state, event)
    return event.amount


def heal(state: State, player: Player, amount: int) -> int:
    follow_max_health(state, player)
    amount = 0 if player.dead else max(min(amount, player.markers - player.health), 0)
    if amount:
        player.health += amount
        state.log.append(Record("healing", player, amount=player.health))
    return amount


def spend(state: State, player: Player, points: int) -> int:
    """Only the active player has points to spend. A negative number gives some back."""
    points = min(points, stats.value(state, "move_left", player)) * (player is state.active)
    state.foray.spent += points
    return abs(points)
