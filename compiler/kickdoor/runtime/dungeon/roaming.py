"""The monster turn. Nothing can interrupt it, so only its die is a decision's business."""

from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.state import Card, Cell, Record, State
from kickdoor.runtime.dungeon import grid, spawning, tiles
from kickdoor.runtime.queries import cache, stats
from kickdoor.runtime.queries.modifiers import allowed, may_apply


def monster_turn(state: State) -> Flow[None]:
    colour = yield from spawning.roll_colour(state, state.active)
    # Those that change the map go first, so that the others all find it changed.
    for monster in sorted(grid.monsters(state), key=lambda each: not _smashes(state, each)):
        if (end := _Walk(state, monster).follow(colour)) != monster.at:
            monster.at = end
            state.log.append(Record("roam", None, (monster,), grid.room(state, end)))
            cache.note_change(state)


def _smashes(state: State, monster: Card) -> bool:
    tiles = state.map.tiles.values() if may_apply(state, "smash", monster) else ()
    return any(allowed(state, "smash", monster, tile) for tile in tiles)


class _Walk:
    def __init__(self, state: State, monster: Card) -> None:
        assert monster.at is not None
        self._state, self._monster, self._tiles = state, monster, state.map.tiles
        self._path = [monster.at]
        self._pace = stats.value(state, "pace", monster)
        prey = grid.keeper(state, monster)
        self._prey = prey.at if prey and not prey.dead else None

    def follow(self, colour: str) -> Cell:
        """Where the arrows of a colour take the monster."""
        direction, last = self._arrow(colour), None
        if direction is not None and allowed(self._state, "backtrack", self._monster):
            direction = grid.opposite(direction)
        while direction is not None and self._step(direction):
            direction, last = self._arrow(colour), direction
        if last is not None and allowed(self._state, "dash", self._monster):
            self._step(last)
        return self._path[-1]

    def _arrow(self, colour: str) -> int | None:
        direction = self._tiles[self._path[-1]].face.arrows.get(colour)
        return grid.DIRECTIONS.index(direction) if direction else None

    def _step(self, direction: int) -> bool:
        here = self._path[-1]
        if here == self._prey or len(self._path) > self._pace:
            return False
        links, there = [self._tiles[grid.beside(here, direction)]], self._next_room(here, direction)
        if there == grid.ENTRANCE:  # it and the room beyond are one step
            links.append(self._tiles[grid.beside(there, direction)])
            there = grid.beside(there, direction, 2)
        if there not in self._tiles or there in self._path or not all(map(self._passes, links)):
            return False
        for link in links:
            self._smash(link)
        self._path.append(there)
        return True

    def _next_room(self, here: Cell, direction: int) -> Cell:
        """Over a gap, or off the edge and in at the far side."""
        along, sign = direction % 2, 1 if direction in (1, 2) else -1
        cells = (room.at for room in grid.rooms(self._state) if room.at)
        line = [cell for cell in cells if cell[1 - along] == here[1 - along]]
        line.sort(key=lambda cell: sign * cell[along])
        return line[(line.index(here) + 1) % len(line)]

    def _passes(self, link: Card) -> bool:
        state, monster = self._state, self._monster
        return allowed(state, "admit_monsters", link) or any(
            allowed(state, way, monster, link) for way in ("cross", "smash")
        )

    def _smash(self, link: Card) -> None:
        state = self._state
        smashes = allowed(state, "smash", self._monster, link)
        if smashes and tiles.replace_link(state, link, tiles.passage(state)):
            state.log.append(Record("smash", None, (self._monster,), link))
