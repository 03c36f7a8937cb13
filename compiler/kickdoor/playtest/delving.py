"""How the greedy bot walks the dungeon: it heads for the room that promises most for the least."""

import heapq

from kickdoor.playtest.appraisal import A_DIE
from kickdoor.playtest.lazy import lazy
from kickdoor.playtest.tactics import NO, Tactics
from kickdoor.runtime.decisions import Option
from kickdoor.runtime.dungeon.grid import ENTRANCE, beside
from kickdoor.runtime.equipment import stowed
from kickdoor.runtime.state import Card, Cell

_SAFE_HEALTH = 2
_A_STEP = 0.25  # what a movement point takes off a room's promise
END = 0.1  # the score of ending the turn, which a walk must beat


class Delving(Tactics):
    def delve(self, option: Option) -> float:
        view, action = self.view, option.action
        if action == "search":
            return 0.2 if self._is_homebound else 0.6 if self.me.health >= _SAFE_HEALTH else NO
        if action == "pick_up":
            return 1.5 if self._loot(self.me.at) > 0 else NO
        if action in ("fight", "lure"):
            is_forced = not any(each.action == "end" for each in self.decision.options)
            wants = self._promise_of_fight(view.monsters(self.me.at)) > 0
            return END if is_forced else 0.9 if wants and not self._is_homebound else NO
        assert option.card is not None and option.card.at is not None
        score = self._first_steps.get(beside(option.card.at, option.number), NO)
        is_short = view.stat("move", option.card) > view.stat("move_left", self.me)
        return END + score / (20 if is_short else 5) if score > 0 else NO

    def is_wounded(self) -> bool:
        """Enough to give up a level for it."""
        return self.me.health < _SAFE_HEALTH

    def refuge(self, room: Card) -> float:
        return -sum(self.view.stat("strength", each) for each in self.view.monsters(room.at))

    @lazy
    def _is_homebound(self) -> bool:
        return self.me.level >= self.view.stat("winning_level", self.me)

    @lazy
    def _might(self) -> float:
        return self.view.stat("strength", self.me) + A_DIE + self.reserves() / 2

    def _promise_of_fight(self, monsters: list[Card]) -> float:
        """With no monsters named, of a fight with whatever is drawn."""
        if not monsters:
            return 3 if self.me.health >= _SAFE_HEALTH or self.me.level == 1 else 0.5
        view = self.view
        against = sum(view.stat("strength", m) + A_DIE * view.stat("dice", m) for m in monsters)
        return 3 + len(monsters) if self._might >= against + 2 else -5

    def _loot(self, cell: Cell) -> float:
        assert self.view.map is not None
        useful = (card for card in self.view.dropped(cell) if self.wants(card))
        return min(self.view.map.gold.get(cell, 0) / 400 + sum(map(self.keeping, useful)) / 2, 4)

    def wants(self, item: Card) -> bool:
        """Whether an item would be more than something to drop again."""
        carried = len(stowed(self.me)) + len(self.decision.picked)
        has_room = carried < self.view.stat("backpack", self.me)
        return item.face.role != "item" or has_room or self.view.in_the_way(item) == []

    def _promise(self, cell: Cell) -> float:
        view = self.view
        assert view.map is not None
        monsters = view.monsters(cell)
        if self._is_homebound:
            return 20 if cell == ENTRANCE else 0
        if monsters or cell not in view.map.tiles:
            return self._promise_of_fight(monsters)
        if cell == ENTRANCE:
            return 0
        can_lure = not view.unexplored
        return self._loot(cell) + (2 if can_lure else 0.8 * (view.map.ransacked.get(cell, 0) < 2))

    @lazy
    def _first_steps(self) -> dict[Cell, float]:
        """For each next room, the best that lies that way, less the cost of getting there."""
        view, best = self.view, dict[Cell, float]()
        assert view.map is not None
        queue, seen = [(0.0, self.me.at, self.me.at)], set[Cell]()
        while queue:
            cost, cell, first = heapq.heappop(queue)
            if cell in seen:
                continue
            seen.add(cell)
            if cell != self.me.at:
                promise = self._promise(cell)
                best[first] = max(best.get(first, NO), promise / (1 + _A_STEP * cost))
            monsters = view.monsters(cell) if cell != self.me.at else []
            danger = 8 if monsters and self._promise_of_fight(monsters) < 0 else 0
            for way in view.ways(cell) if cell in view.map.tiles else ():
                if way.to not in seen and (way.to in view.map.tiles or view.unexplored):
                    further = cost + danger + view.stat("move", way.entered)
                    heapq.heappush(
                        queue, (further, way.to, way.to if cell == self.me.at else first)
                    )
        return best
