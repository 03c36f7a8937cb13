"""The dungeon as a structure of the game."""

from collections.abc import Callable, Sequence, Set

from kickdoor.runtime.actions import draws
from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import HAZARD, MONSTER, ROOM, Action, Role
from kickdoor.runtime.data.state import Card, Combat, Foray, Player, State, Thing
from kickdoor.runtime.data.structure import Reachable, Structure
from kickdoor.runtime.dungeon import (
    fights,
    floor,
    grid,
    growth,
    movement,
    roaming,
    rolling,
    spawning,
    tiles,
    vitals,
)
from kickdoor.runtime.flow import combat, rewards, turns, upkeep
from kickdoor.runtime.queries import stats, trading


class Dungeon(Structure):
    never_held: tuple[Role, ...] = (MONSTER, HAZARD)
    cards_overrule_rules = True
    combat_holds_up_all = True
    has_backpack = True
    rolls_in_combat = True
    wins_by_kill_alone = True

    def set_up(self, state: State) -> Flow[None]:
        tiles.found(state)
        tiles.close_sides(state, grid.ENTRANCE)
        for player in state.players:
            vitals.equip_for_the_dungeon(state, player)
        return turns.set_up(state)

    def turn(self, state: State) -> Flow[None]:
        player = turns.begin(state)
        if player.dead:
            player.at, player.reborn = grid.ENTRANCE, False
            vitals.equip_for_the_dungeon(state, player)
            yield from upkeep.revive(state, player)
        yield from turns.play(state, movement.spend_turn)
        yield from roaming.monster_turn(state)
        yield from turns.finish(state)
        state.foray = Foray()

    def tidy(self, state: State) -> Flow[None]:
        state.is_lost = state.active.dead and not state.living_from(state.active)
        if state.combat:
            yield from fights.follow_moves(state, state.combat)
        for player in state.players:
            vitals.follow_max_health(state, player)
            if state.combat is None and floor.overflow(state, player) > 0:
                yield from floor.empty_backpack(state, player)

    def leave_body(self, state: State, player: Player, lost: list[Card]) -> None:
        floor.leave_body(state, player, lost)

    def provoke(self, state: State, player: Player, monster: Card) -> Flow[None]:
        current = state.combat if state.combat and not state.combat.decided else None
        cell = current.at if current and current.at else player.at
        if not (monster.traits or (yield from spawning.send(state, player, monster, cell))):
            return
        if current:
            yield from combat.add_monster(state, monster)
        elif player.at != grid.ENTRANCE:
            monster.at = player.at

    def summon(self, state: State, player: Player, monster: Card) -> Flow[None]:
        return self.provoke(state, player, monster)

    def decide(self, state: State, current: Combat) -> Flow[None]:
        if combat.goes_on(current) and current.monsters:
            yield from rolling.roll(state, current)
        current.decided = True
        if not combat.goes_on(current):
            if current.helper and current.monsters and not current.called_off:
                yield from fights.flee(state, current)
            return
        if (yield from combat.is_lost(state, current)):
            yield from fights.flee(state, current)
            if current.at and current.monsters:
                left = (
                    stats.value(state, "treasures", x) for x in current.killed + current.defeated
                )
                floor.leave_treasure(state, current.at, sum(left))
                return
        if combat.goes_on(current):
            yield from rewards.pay(state, current)

    def are_near(self, state: State, one: Thing, other: Thing) -> bool:
        return grid.are_near(state, one, other)

    def has_company(self, state: State, player: Player) -> bool:
        return grid.has_company(state, player)

    def is_laden(self, state: State, player: Player) -> bool:
        return floor.overflow(state, player) >= 0

    def local_uses(self, state: State, player: Player, occasion: str) -> Sequence[Reachable]:
        room = state.map.tiles[player.at]
        return _deals(state, player, room) if occasion in room.face.occasions else ()

    def may_drop(self, state: State, player: Player) -> bool:
        return not state.combat and bool(player.gold or trading.tradable(state, player))

    def contents(self, state: State, room: Card) -> list[Card]:
        cell = room.at
        assert cell is not None
        return [*grid.monsters(state, cell), *grid.dropped(state, cell), *grid.links(state, cell)]

    def stand_in(self, state: State, words: Set[str]) -> list[Card]:
        """The top card of the first deck whose cards can bear these words."""
        for deck in state.box.dealt:
            if any(face.deck == deck and words <= face.words for face in state.box.faces):
                return state.decks[deck][-1:]
        return []

    def would_add_target(self, c: Context, search: Callable[[Context], Sequence[Thing]]) -> bool:
        return growth.would_find_new_room(c, search)

    def release(self, state: State, current: Combat) -> None:
        for monster in list(current.monsters):
            fights.release(state, monster)

    def prepare(self, c: Context, use: Use) -> Flow[None]:
        if c.card.face.role is ROOM and use.is_untimed:
            vitals.spend(c.state, c.you, max(stats.value(c.state, "deal_cost", c.you), 0))
        if use.targets and c.target is None:  # an empty room, of which there was none
            c.target = yield from growth.add_room(c.state, c.you, c.card)

    def drop(self, state: State, player: Player) -> Flow[None]:
        return floor.leave_behind(state, player)

    def bring_in(self, state: State, helper: Player) -> Flow[None]:
        if state.combat and state.combat.at:
            yield from fights.enter(state, helper, state.combat.at)

    def after_kills(self, state: State, current: Combat) -> Flow[None]:
        for monster in current.defeated:
            if (keeper := grid.keeper(state, monster)) and keeper in current.munchkins:
                yield from draws.draw(state, keeper, state.box.decks[2], 1)

    def spare(self, state: State, victim: Player) -> Flow[None]:
        yield from vitals.hit(state, victim, 1)


def _deals(state: State, player: Player, room: Card) -> list[Reachable]:
    own = room.face.abilities
    return [(Action.USE, room, x) for x in own if not x.is_untimed or _can_deal(state, player)]


def _can_deal(state: State, player: Player) -> bool:
    return (
        player is state.active
        and state.turn > 0
        and not (state.combat or grid.monsters(state, player.at))
        and stats.value(state, "move_left", player) >= stats.value(state, "deal_cost", player)
    )
