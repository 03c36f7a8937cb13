"""Rolling."""

from kickdoor.runtime.actions import events
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.state import Event, Player, Record, State, Thing
from kickdoor.runtime.errors import OutOfDice
from kickdoor.runtime.queries import stats

MAX_DICE = 20


def throw(state: State, player: Player, sides: int) -> int:
    if state.dice is None:
        return state.chance.below(sides) + 1
    if state.dice and state.dice[0] <= sides:
        return state.dice.pop(0)
    raise OutOfDice(f"{player.name} needs a roll of a d{sides}")


def dice_of(state: State, thing: Thing) -> int:
    return min(stats.value(state, "dice", thing), MAX_DICE)


def roll(state: State, player: Player, sides: int = 6) -> Flow[int]:
    while True:
        face = throw(state, player, sides)
        state.log.append(Record("roll", player, amount=face))
        event = Event("roll", player, amount=face, sides=sides)
        yield from events.after(state, event)
        if not event.again:
            return event.amount + (stats.value(state, "rolls", player) if sides == 6 else 0)
        events.count_step(state)


def roll_off(state: State, players: list[Player]) -> Flow[Player]:
    """Whoever rolls highest; those who tie roll again."""
    while len(players) > 1:
        events.count_step(state)
        state.log.append(Record("roll_off"))
        results = []
        for player in players:
            results.append((yield from roll(state, player)))
        players = [p for p, result in zip(players, results, strict=True) if result == max(results)]
    return players[0]
