"""What a munchkin does with a turn: walking, searching and meeting monsters."""

from collections.abc import Iterator

from kickdoor.runtime.actions import dice, events
from kickdoor.runtime.data.decisions import END, Flow, Option
from kickdoor.runtime.data.definitions import UNLIMITED
from kickdoor.runtime.data.names import Action
from kickdoor.runtime.data.state import Card, Event, Player, Record, State
from kickdoor.runtime.dungeon import fights, floor, grid, tiles, vitals
from kickdoor.runtime.dungeon.fights import FIGHT
from kickdoor.runtime.flow import charity, turns, upkeep
from kickdoor.runtime.queries import stats
from kickdoor.runtime.queries.modifiers import allowed

SEARCH, PICK_UP, DRAW = Option(Action.SEARCH), Option(Action.PICK_UP), Option(Action.LURE)


def spend_turn(state: State, player: Player) -> Flow[None]:
    walks: dict[Option, grid.Way] = {}  # as they were last offered

    # A monster that is there as the turn opens leaves time for a card that gets the munchkin away.
    def exits() -> list[Option]:
        nonlocal walks
        if fights.is_due(state, player):
            return [FIGHT]
        left = stats.value(state, "move_left", player)
        walks = _walks(state, player, left)
        return [*walks, *_actions(state, player, left), END]

    def is_met() -> bool:
        return not opening and fights.is_due(state, player)

    opening = True
    while not player.reborn and not state.is_halted:
        choice = yield from turns.stage(state, exits, opening, is_met)
        opening = False
        if choice is END:
            break
        if not (player.reborn or state.is_halted):
            if choice and choice in walks:
                yield from _walk(state, player, walks[choice])
            else:
                yield from _act(state, player, choice or FIGHT)
            yield from upkeep.tidy(state)
    if state.is_halted and state.foray.due and not player.reborn:
        yield from _act(state, player, FIGHT)
    if not player.reborn:
        yield from charity.give(state, player)


def _actions(state: State, player: Player, left: int) -> Iterator[Option]:
    if grid.monsters(state, player.at):
        yield FIGHT
        return
    if left and player.at not in state.foray.searched and allowed(state, "search", player):
        yield SEARCH
    if left and floor.can_pick_up(state, player):
        yield PICK_UP
    if state.foray.may_draw:
        yield DRAW


def _walks(state: State, player: Player, left: int) -> dict[Option, grid.Way]:
    """Where two portals of a room lead to one place, the first stands for both."""
    found: dict[tuple[Action, Card, int], grid.Way] = {}
    for way in _affordable(state, grid.ways(state, player.at, player), left):
        action = Action.GO if way.entered is way.left else Action.JUMP
        found.setdefault((action, way.left, way.direction), way)
    return {
        Option(action, link, grid.room(state, way.to), None, direction): way
        for (action, link, direction), way in found.items()
    }


def _affordable(state: State, ways: list[grid.Way], left: int) -> list[grid.Way]:
    """With all of their Move, a player can afford any one way."""
    if not grid.unexplored(state):
        ways = [way for way in ways if way.to in state.map.tiles]
    if not state.foray.spent:
        return ways
    return [way for way in ways if grid.cost(state, way.entered) <= left]


def _act(state: State, player: Player, choice: Option) -> Flow[None]:
    if choice is SEARCH:
        yield from _search(state, player)
    elif choice is PICK_UP:
        player.moves += 1
        vitals.spend(state, player, (yield from floor.pick_up(state, player)))
    else:
        state.foray.due += choice is DRAW
        state.foray.may_draw = False
        picked = None if fights.is_due(state, player) else grid.monsters(state, player.at)
        turns.count_combat(state)
        yield from fights.encounter(state, fights.begin(state, player), picked)


def _walk(state: State, player: Player, way: grid.Way) -> Flow[None]:
    event, start, foray = Event("crossing", player, way.entered), player.at, state.foray
    player.moves += 1
    if not (yield from events.before(state, event)) or player.dead or player.at != start:
        return
    left = stats.value(state, "move_left", player)
    is_there = way in grid.ways(state, start, player)
    if state.is_halted or not (is_there and _affordable(state, [way], left)):
        return  # a card has ended the turn, put a wall in the way, or taken the points
    cost = grid.cost(state, way.entered)
    foray.spent = UNLIMITED if cost > left else foray.spent + cost
    foray.crossing = True
    yield from events.after(state, event)
    foray.crossing = False
    if player.dead or player.at != start:
        return
    if grid.room(state, way.to):
        yield from fights.enter(state, player, way.to)
        is_quiet = player.at == way.to != grid.ENTRANCE and not grid.monsters(state, way.to)
        foray.may_draw = is_quiet and not grid.unexplored(state)
        return
    room = tiles.lay_room(state, way.to)
    fights.step_in(state, player, room, "exploration")
    current = fights.begin(state, player)
    for name in ("exploration", "entry"):
        yield from events.after(state, Event(name, player, room))
    foray.due += 1
    yield from fights.encounter(state, current)


def _search(state: State, player: Player) -> Flow[None]:
    cell, total = player.at, 0
    vitals.spend(state, player, 1)
    state.foray.searched.add(cell)
    state.log.append(Record("search", player))
    for _ in range(dice.dice_of(state, player)):
        total += yield from dice.roll(state, player)
    total += stats.value(state, "search", player)
    yield from events.after(state, Event("search", player, amount=total))
    yield from upkeep.tidy(state)
    if not player.dead and fights.is_due(state, player):
        yield from _act(state, player, FIGHT)
    if not player.dead and player.at == cell and floor.can_pick_up(state, player):
        yield from floor.pick_up(state, player)
