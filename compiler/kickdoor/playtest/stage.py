"""Lays out a scenario's table, and steps the game on it."""

from collections.abc import Sequence

from kickdoor.model.scenarios import Scenario
from kickdoor.project.build import NO_ENTRANCE
from kickdoor.runtime import game, invariants, seating
from kickdoor.runtime.actions import plays, rows, zones
from kickdoor.runtime.data.decisions import Decision, Flow, Option
from kickdoor.runtime.data.definitions import Box, Face
from kickdoor.runtime.data.names import DECK, DISCARDS, HAND, LIMBO, LINK, MIDDLE, TABLE
from kickdoor.runtime.data.state import Card, Player, State
from kickdoor.runtime.dungeon import grid, tiles, vitals
from kickdoor.runtime.queries import outfit


class Failure(Exception):
    """A scenario went another way than it says."""


class Stage:
    """A game that remembers its answers, since going back means playing them again."""

    def __init__(self, box: Box, scenario: Scenario) -> None:
        self._box, self.scenario = box, scenario
        self.history: list[int] = []
        self.game = self._start()
        self._fewest_dice = len(scenario.dice)  # left in any game that was tried and taken back

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def decision(self) -> Decision | None:
        return self.game.decision

    @property
    def unused_dice(self) -> list[int]:
        return (self.state.dice or [])[::-1][: self._fewest_dice][::-1]

    def player(self, name: str) -> Player:
        return next(player for player in self.state.players if player.name == name)

    def answer(self, option: Option) -> None:
        assert self.decision is not None
        self.history.append(self.decision.options.index(option))
        self.game.answer(option)

    def rewind(self, length: int) -> None:
        self._fewest_dice = len(self.unused_dice)
        replayed, ran = self.history[:length], self.state.ran
        self.history, self.game = [], self._start()
        self.state.ran |= ran
        for position in replayed:
            assert self.decision is not None
            self.answer(self.decision.options[position])

    def _start(self) -> game.Game:
        box, scenario = self._box, self.scenario
        state = seating.seat_players(
            box, [seat.name for seat in scenario.seats], 0, scenario.variants
        )
        state.dice = list(scenario.dice)
        # The links that a scenario does not name are open passages.
        seating.fill_decks(state, but=(*scenario.emptied, box.supplies.get(LINK, "")))
        curses = lay_table(state, scenario)
        return game.Game(state, prelude=lambda state: strike(state, curses))


def lay_table(state: State, scenario: Scenario) -> list[tuple[str, int]]:
    """Lay it out for the first turn, and give the curses that are to strike, with their seats.

    Players beyond the scenario's own start with nothing.
    """
    box, state.turn = state.box, 1

    def new(key: str) -> Card:
        if (face := box.by_key[key]).role == "space":
            raise Failure(f"{face.name} lies in a row; a player's `table` says who is on it")
        return state.new_card(face)

    for deck, keys in scenario.decks.items():
        faces = [box.by_key[key] for key in keys]
        for face in faces:
            if face.deck != deck:
                raise Failure(f"{face.name} is a {face.deck} card, not a {deck} card")
        if deck in box.rows:
            rows.lay(state, deck, faces or rows.dealt(box, deck, None))
        else:
            for key in reversed(keys):
                zones.move(state, new(key), DECK)
    for key in reversed(scenario.discards):
        zones.move(state, new(key), DISCARDS)
    for key in scenario.middle:
        zones.move(state, new(key), MIDDLE)
    curses = []
    for player, seat in zip(state.players, scenario.seats, strict=False):
        player.level, player.sex = seat.level, seat.sex
        for key in seat.hand:
            zones.move(state, new(key), HAND, player)
        spaces = [key for key in seat.table if box.by_key[key].role == "space"]
        for key in spaces:
            _stand_on(state, player, box.by_key[key])
        for face in (box.by_key[key] for key in seat.table if key not in spaces):
            if face.stays or face.is_item:
                zones.move(state, new(face.key), TABLE, player)
            elif face.role == "curse":
                curses.append((face.key, player.seat))
            else:
                raise Failure(f"{face.name} cannot lie on a table; put it in the `hand`")
    if box.structure == "dungeon":
        _lay_map(state, scenario)
    _equip_all(state)
    if state.map.tiles:
        for player in state.players:
            vitals.equip_for_the_dungeon(state, player)
        for player, seat in zip(state.players, scenario.seats, strict=False):
            player.health = seat.health or player.health
            player.gold = player.gold if seat.gold is None else seat.gold
    for violation in invariants.violations(state):
        raise Failure(f"the set-up breaks the rules: {violation}")
    return curses


def strike(state: State, curses: Sequence[tuple[str, int]]) -> Flow[None]:
    for key, seat in curses:
        zones.move(state, card := state.new_card(state.box.by_key[key]), LIMBO)
        yield from plays.curse(state, card, state.players[seat])


def _lay_map(state: State, scenario: Scenario) -> None:
    if state.box.entrance is None:
        raise Failure(NO_ENTRANCE)
    tiles.found(state)
    marks = {"gold": state.map.gold, "ransacked": state.map.ransacked}
    for placed in scenario.map:
        if placed.what in marks:
            marks[placed.what][placed.at] = placed.amount
        else:
            card = tiles.put(state, state.new_card(state.box.by_key[placed.what]), placed.at)
            card.traits = (placed.colour,) if placed.colour else card.traits
    for room in grid.rooms(state):
        tiles.close_sides(state, room.at or grid.ENTRANCE)
    for player, seat in zip(state.players, scenario.seats, strict=False):
        player.at = seat.room


def _stand_on(state: State, player: Player, space: Face) -> None:
    row = state.rows.get(space.deck, [])
    if space not in row:
        raise Failure(f"{space.name} is not in the row; list it in a line `{space.deck}: …`")
    rows.place(state, player, space.deck, row.index(space))


def _equip_all(state: State) -> None:
    """In the order written; twice over, since one item may make room for an earlier one."""
    for player in state.players:
        for card in player.table * 2:
            if outfit.can_equip(state, player, card):
                zones.set_equipped(state, card, True)
        # The order written is also the order of entering play.
        for card in player.table:
            zones.set_equipped(state, card, card.equipped)
