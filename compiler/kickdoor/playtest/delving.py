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
_A_FIGHT = 3  # the promise of one that it would win, and one more for each monster that is known
_HOME = 20  # and of the Entrance, once it has the level to win
# What a promise is divided by, as the points that are left pay for the first step or do not.
_AFFORDABLE = 5
_DEAR = 20


class Delving:
    def __init__(self, outlook: Outlook) -> None:
        view, me = outlook.view, outlook.me
        assert view.map is not None
        self.outlook, self.view, self.me, self.map = outlook, view, me, view.map
        self._is_homebound = me.level >= view.stat("winning_level", me)
        self._might = view.stat("strength", me) + A_DIE + outlook.reserves() / 2
        self._move_left = view.stat("move_left", me)
        self._is_dark = view.unexplored > 0
        self._threats: dict[Card, float] = {}
        self._costs: dict[Card, int] = {}
        self._strewn = {} if self._is_homebound else self._all_loot()

    def best(self, ways: list[Option], options: list[Option], to_beat: float) -> Option | None:
        scores = {way: self._score(way, options) for way in ways}
        if steps := [way for way in ways if way.action in (Action.GO, Action.JUMP)]:
            self._explore(steps, scores, max(to_beat, *scores.values()))
        best = max(ways, key=lambda way: scores[way])
        return best if scores[best] >= to_beat else None

    def _score(self, option: Option, options: list[Option]) -> float:
        """A step has none until something is found that way."""
        view, action = self.view, option.action
        if action is Action.SEARCH:
            return 0.2 if self._is_homebound else 0.6 if self.me.health >= SAFE_HEALTH else NEVER
        if action is Action.PICK_UP:
            return 1.5 if (self._strewn or self._all_loot()).get(self.me.at, 0.0) > 0 else NEVER
        if action in (Action.FIGHT, Action.LURE):
            is_forced = END not in options
            wants = self._promise_of_fight(view.monsters(self.me.at)) > 0
            return ENDING if is_forced else 0.9 if wants and not self._is_homebound else NEVER
        return NEVER

    def _promise_of_fight(self, monsters: list[Card]) -> float:
        """With no monsters named, of a fight with whatever is drawn."""
        if not monsters:
            return _A_FIGHT if self.me.health >= SAFE_HEALTH or self.me.level == 1 else 0.5
        against = sum([self._threat(monster) for monster in monsters], 0.0)
        return _A_FIGHT + len(monsters) if self._might >= against + 2 else -5

    def _threat(self, monster: Card) -> float:
        if monster not in self._threats:
            dice = self.view.stat("dice", monster)
            self._threats[monster] = self.view.stat("strength", monster) + A_DIE * dice
        return self._threats[monster]

    def _cost(self, link: Card) -> int:
        if link not in self._costs:
            self._costs[link] = self.view.cost(link)
        return self._costs[link]

    def _all_loot(self) -> dict[Cell, float]:
        """By room, the worth of what lies on its floor."""
        items: dict[Cell | None, float] = dict.fromkeys(self.map.gold, 0.0)
        for card in self.view.dropped():
            if is_worth_taking(self.outlook, card):
                items[card.at] = items.get(card.at, 0.0) + self.outlook.getting(card, self.me)
        gold = self.map.gold
        return {at: min(gold.get(at, 0) / 400 + x / 2, 4.0) for at, x in items.items() if at}

    def _promise(self, cell: Cell, monsters: list[Card]) -> float:
        if self._is_homebound:
            return _HOME if cell == ENTRANCE else 0
        if monsters or cell not in self.map.tiles:
            return self._promise_of_fight(monsters)
        if cell == ENTRANCE:
            return 0
        loot = self._strewn.get(cell, 0.0)
        return loot + self._of_an_empty_room(self.map.ransacked.get(cell, 0))

    def _of_an_empty_room(self, ransacked: int) -> float:
        """A search, or once all is explored, a monster to lure."""
        return 0.8 * (ransacked < 2) if self._is_dark else 2

    def _most_promised(self, lurking: dict[Cell | None, list[Card]]) -> float:
        if self._is_homebound:
            return _HOME
        loot = max([0.0, *self._strewn.values()])
        crowd = max([len(monsters) for monsters in lurking.values()], default=0)
        return max(loot + self._of_an_empty_room(0), _A_FIGHT + crowd)

    def _explore(self, steps: list[Option], scores: dict[Option, float], top: float) -> None:
        """Score each step by the best room that lies that way, less the cost of getting there.

        The search goes outward, and ends where no room could bring a score up to `top`.
        """
        view, start, tiles = self.view, self.me.at, self.map.tiles
        lurking = defaultdict[Cell | None, list[Card]](list)
        for monster in view.monsters():
            lurking[monster.at].append(monster)
        leading = defaultdict[Cell, list[tuple[Option, int]]](list)
        for step in steps:
            assert step.card is not None and step.card.at is not None
            scale = _DEAR if self._cost(step.card) > self._move_left else _AFFORDABLE
            leading[beside(step.card.at, step.number)].append((step, scale))
        most, queue, seen = self._most_promised(lurking), [(0.0, start, start)], set[Cell]()
        while queue and _as_a_score(most, queue[0][0], _AFFORDABLE) >= top:
            cost, cell, first = heapq.heappop(queue)
            if cell in seen:
                continue
            seen.add(cell)
            if cell != start:
                monsters = lurking[cell]
                promise = self._promise(cell, monsters)
                for step, scale in leading[first] if promise > 0 else ():
                    scores[step] = max(scores[step], _as_a_score(promise, cost, scale))
                    top = max(top, scores[step])
                cost += _DANGER if monsters and self._promise_of_fight(monsters) < 0 else 0
            if cell in tiles and _as_a_score(most, cost, _AFFORDABLE) >= top:
                for way in view.ways(cell):
                    if way.to not in seen and (self._is_dark or way.to in tiles):
                        onward = way.to if cell == start else first
                        heapq.heappush(queue, (cost + self._cost(way.entered), way.to, onward))


def refuge(outlook: Outlook, room: Card) -> float:
    view = outlook.view
    return -sum([view.stat("strength", each) for each in view.monsters(room.at)])


def is_worth_taking(outlook: Outlook, item: Card) -> bool:
    """Whether an item would be more than something to drop again."""
    view, me = outlook.view, outlook.me
    if item.face.role is not ITEM:
        return True
    has_room = len(stowed(me)) + len(outlook.decision.picked) < view.stat("backpack", me)
    return has_room or view.in_the_way(me, item) == []


def _as_a_score(promise: float, cost: float, scale: int) -> float:
    return ENDING + promise / (1 + _A_STEP * cost) / scale
