"""A turn in the dungeon: spend movement on walking and searching, and then the monsters move."""

from collections.abc import Iterator

from kickdoor.runtime import basics, events, stats, turns, upkeep
from kickdoor.runtime.decisions import Flow, Option
from kickdoor.runtime.definitions import UNLIMITED
from kickdoor.runtime.dungeon import fights, floor, grid, roaming, tiles, vitals
from kickdoor.runtime.dungeon.fights import FIGHT
from kickdoor.runtime.state import Card, Event, Foray, Player, Record, State, Thing
from kickdoor.runtime.turns import END

SEARCH, PICK_UP, DRAW = (Option(each) for each in ("search", "pick_up", "lure"))
_Walk = tuple[str, Card | None, Thing | None, None, int]  # the fields of its option


def set_up(state: State) -> Flow[None]:
    tiles.found(state)
    tiles.close_sides(state, grid.ENTRANCE)
    for player in state.players:
        vitals.equip_for_the_dungeon(state, player)
    return turns.set_up(state)


def turn(state: State) -> Flow[None]:
    player = turns.begin(state)
    if player.dead:
        player.at, player.reborn = grid.ENTRANCE, False
        vitals.equip_for_the_dungeon(state, player)
        yield from upkeep.revive(state, player)
    yield from turns.play(state, _movement)
    yield from roaming.monster_turn(state)
    yield from turns.finish(state)
    state.foray = Foray()


def _movement(state: State, player: Player) -> Flow[None]:
    # A monster that is there as the turn opens leaves time for a card that gets the munchkin away.
    def exits() -> list[Option]:
        return [FIGHT] if fights.is_due(state, player) else [*_actions(state, player), END]

    def is_met() -> bool:
        return not opening and fights.is_due(state, player)

    opening = True
    while not player.reborn and not state.foray.halted:
        choice = yield from turns.stage(state, exits, opening, is_met)
        opening = False
        if choice is END:
            break
        if not player.reborn:
            yield from _act(state, player, choice or FIGHT)
            yield from upkeep.tidy(state)
    if not player.reborn:
        yield from turns.charity(state, player)


def _actions(state: State, player: Player) -> Iterator[Option]:
    left, monsters = stats.value(state, "move_left", player), grid.monsters(state, player.at)
    for key in walks(state, player):
        yield Option(*key)
    if monsters:
        yield FIGHT
        return
    if left and player.at not in state.foray.searched and stats.allowed(state, "search", player):
        yield SEARCH
    if left and floor.can_pick_up(state, player):
        yield PICK_UP
    if state.foray.may_draw:
        yield DRAW


def walks(state: State, player: Player) -> dict[_Walk, grid.Way]:
    """The ways that the player can afford. With all of their Move, any one of them."""
    left, found = stats.value(state, "move_left", player), dict[_Walk, grid.Way]()
    for way in grid.ways(state, player.at, player):
        room = grid.room(state, way.to)
        is_paid = state.foray.spent == 0 or stats.value(state, "move", way.entered) <= left
        if is_paid and (room or grid.unexplored(state)):
            action = "go" if way.entered is way.left else "jump"
            found.setdefault((action, way.left, room, None, way.direction), way)
    return found


def _act(state: State, player: Player, choice: Option) -> Flow[None]:
    if choice is SEARCH:
        yield from _search(state, player)
    elif choice is PICK_UP:
        player.moves += 1
        vitals.spend(state, player, (yield from floor.pick_up(state, player)))
    elif choice in (FIGHT, DRAW):
        state.foray.due += choice is DRAW
        state.foray.may_draw = False
        picked = None if fights.is_due(state, player) else grid.monsters(state, player.at)
        turns.count_combat(state)
        yield from fights.encounter(state, fights.begin(state, player), picked)
    else:
        key = (choice.action, choice.card, choice.target, None, choice.number)
        yield from _walk(state, player, walks(state, player)[key])


def _walk(state: State, player: Player, way: grid.Way) -> Flow[None]:
    event, start, foray = Event("crossing", player, way.entered), player.at, state.foray
    player.moves += 1
    if not (yield from events.before(state, event)) or player.dead or player.at != start:
        return
    if way not in walks(state, player).values():
        return  # a card has put a wall in the way, or taken the points
    cost = stats.value(state, "move", way.entered)
    is_short = cost > stats.value(state, "move_left", player)
    foray.spent = UNLIMITED if is_short else foray.spent + cost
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
    for _ in range(basics.dice_of(state, player)):
        total += yield from basics.roll(state, player)
    total += stats.value(state, "search", player)
    yield from events.after(state, Event("search", player, amount=total))
    yield from upkeep.tidy(state)
    if not player.dead and fights.is_due(state, player):
        yield from _act(state, player, FIGHT)
    if not player.dead and player.at == cell and floor.can_pick_up(state, player):
        yield from floor.pick_up(state, player)
