"""How the greedy bot walks the dungeon: it heads for the room that promises most for the least."""

import heapq
from collections import defaultdict

from kickdoor.playtest.appraisal import A_DIE
from kickdoor.playtest.outlook import ENDING, NEVER, SAFE_HEALTH, Outlook
from kickdoor.runtime.data.decisions import END, Option
from kickdoor.runtime.data.names import ITEM, Action
from kickdoor.runtime.data.state import Card, Cell
from kickdoor.runtime.dungeon.grid import ENTRANCE, beside
from kickdoor.runtime.queries.outfit import stowed

MOST_PROMISING = 4.1  # no score here is higher
_A_STEP = 0.25  # what a movement point takes off a room's promise
_DANGER = 8  # the points that it would walk to avoid a fight that it would lose


class Delving:
    def __init__(self, outlook: Outlook) -> None:
        view, me = outlook.view, outlook.me
        assert view.map is not None
        self.outlook, self.view, self.me, self.map = outlook, view, me, view.map
        self._is_homebound = me.level >= view.stat("winning_level", me)
        self._might = view.stat("strength", me) + A_DIE + outlook.reserves() / 2
        self._move_left = view.stat("move_left", me)
        self._dropped = view.dropped()
        self._steps: dict[Cell, float] = {}
        self._threats: dict[Card, float] = {}

    def best(self, ways: list[Option], options: list[Option], to_beat: float) -> Option | None:
        scores = [self._score(way, options) for way in ways]
        return ways[scores.index(max(scores))] if max(scores) >= to_beat else None

    def _score(self, option: Option, options: list[Option]) -> float:
        view, action = self.view, option.action
        if action is Action.SEARCH:
            return 0.2 if self._is_homebound else 0.6 if self.me.health >= SAFE_HEALTH else NEVER
        if action is Action.PICK_UP:
            return 1.5 if self._loot(self.me.at) > 0 else NEVER
        if action in (Action.FIGHT, Action.LURE):
            is_forced = END not in options
            wants = self._promise_of_fight(view.monsters(self.me.at)) > 0
            return ENDING if is_forced else 0.9 if wants and not self._is_homebound else NEVER
        assert option.card is not None and option.card.at is not None
        self._steps = self._steps or self._first_steps()
        score = self._steps.get(beside(option.card.at, option.number), NEVER)
        if score <= 0:
            return NEVER
        return ENDING + score / (20 if view.cost(option.card) > self._move_left else 5)

    def refuge(self, room: Card) -> float:
        return -sum(self.view.stat("strength", each) for each in self.view.monsters(room.at))

    def _promise_of_fight(self, monsters: list[Card]) -> float:
        """With no monsters named, of a fight with whatever is drawn."""
        if not monsters:
            return 3 if self.me.health >= SAFE_HEALTH or self.me.level == 1 else 0.5
        against = sum([self._threat(monster) for monster in monsters], 0.0)
        return 3 + len(monsters) if self._might >= against + 2 else -5

    def _threat(self, monster: Card) -> float:
        if monster not in self._threats:
            dice = self.view.stat("dice", monster)
            self._threats[monster] = self.view.stat("strength", monster) + A_DIE * dice
        return self._threats[monster]

    def _loot(self, cell: Cell) -> float:
        useful = [card for card in self._dropped if card.at == cell and self.wants(card)]
        items = sum([self.outlook.getting(card, self.me) for card in useful], 0.0)
        return min(self.map.gold.get(cell, 0) / 400 + items / 2, 4)

    def wants(self, item: Card) -> bool:
        """Whether an item would be more than something to drop again."""
        carried = len(stowed(self.me)) + len(self.outlook.decision.picked)
        has_room = carried < self.view.stat("backpack", self.me)
        return item.face.role is not ITEM or has_room or self.view.in_the_way(self.me, item) == []

    def _promise(self, cell: Cell, monsters: list[Card]) -> float:
        view = self.view
        if self._is_homebound:
            return 20 if cell == ENTRANCE else 0
        if monsters or cell not in self.map.tiles:
            return self._promise_of_fight(monsters)
        if cell == ENTRANCE:
            return 0
        can_lure = not view.unexplored
        return self._loot(cell) + (2 if can_lure else 0.8 * (self.map.ransacked.get(cell, 0) < 2))

    def _first_steps(self) -> dict[Cell, float]:
        """For each next room, the best that lies that way, less the cost of getting there."""
        view, start, tiles, best = self.view, self.me.at, self.map.tiles, dict[Cell, float]()
        lurking, is_dark = defaultdict[Cell | None, list[Card]](list), view.unexplored > 0
        for monster in view.monsters():
            lurking[monster.at].append(monster)
        queue, seen = [(0.0, start, start)], set[Cell]()
        while queue:
            cost, cell, first = heapq.heappop(queue)
            if cell in seen:
                continue
            seen.add(cell)
            if cell != start:
                monsters = lurking[cell]
                promise = self._promise(cell, monsters)
                best[first] = max(best.get(first, NEVER), promise / (1 + _A_STEP * cost))
                cost += _DANGER if monsters and self._promise_of_fight(monsters) < 0 else 0
            for way in view.ways(cell) if cell in tiles else ():
                if way.to not in seen and (is_dark or way.to in tiles):
                    step = way.to if cell == start else first
                    heapq.heappush(queue, (cost + view.cost(way.entered), way.to, step))
        return best
