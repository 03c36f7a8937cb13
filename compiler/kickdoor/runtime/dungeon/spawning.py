"""Where monsters come from: the deck with its traps, the monster die, and the bases."""

from collections.abc import Collection

from kickdoor.runtime.actions import dice, draws, events, zones
from kickdoor.runtime.data.decisions import Decision, Flow, Option
from kickdoor.runtime.data.names import DISCARDS, HAZARD, LIMBO, MAP, MONSTER, Action, Ask
from kickdoor.runtime.data.state import Card, Cell, Event, Player, Record, State
from kickdoor.runtime.dungeon import grid, tiles
from kickdoor.runtime.flow import flight
from kickdoor.runtime.queries import stats


def roll_colour(state: State, roller: Player) -> Flow[str]:
    """Every roll of the monster die gives a card to the player of that colour."""
    colours = state.box.colours
    colour = colours[dice.throw(state, roller, len(colours)) - 1]
    state.log.append(Record("monster_die", roller, word=colour))
    for player in state.players:
        if player.colour == colour:
            yield from draws.draw(state, player, state.box.decks[2], 1)
    return colour


def spawn(state: State, drawer: Player, cell: Cell, springing: bool = True) -> Flow[Card | None]:
    """Draw until a monster comes, and put it in a room. Traps strike there if they are sprung."""
    deck = state.box.decks[0]
    while _holds_a_monster(state, deck) and (card := zones.top_of_deck(state, deck)):
        events.count_step(state)
        if card.face.role is MONSTER:
            zones.move(state, card, LIMBO)
            return (yield from send(state, drawer, card, cell))
        if card.face.role is HAZARD and springing:
            yield from spring(state, card, grid.munchkins(state, cell))
            if drawer.dead:
                return None
        else:
            zones.move(state, card, DISCARDS)
    return None


def _holds_a_monster(state: State, deck: str) -> bool:
    return any(card.face.role is MONSTER for card in (*state.decks[deck], *state.discards[deck]))


def send(state: State, drawer: Player, monster: Card, cell: Cell) -> Flow[Card | None]:
    """Give a monster a base and put it in a room, or discard it if there is no place for it."""
    is_fought_over = state.combat and state.combat.at == cell and not state.combat.decided
    is_barred = cell == grid.ENTRANCE and not is_fought_over
    if not is_barred and not _free_colours(state):
        _make_room(state)
    if is_barred or not _free_colours(state):
        zones.move(state, monster, DISCARDS)
        return None
    zones.move(state, monster, LIMBO)
    colour = yield from roll_colour(state, drawer)
    if colour not in (free := _free_colours(state) or [colour]):
        options = [Option(Action.COLOUR, number=state.box.colours.index(each)) for each in free]
        asked = Decision(drawer, Ask.BRANCH, options, "colour", monster)
        colour = state.box.colours[((yield asked) if options[1:] else options[0]).number]
    tiles.put(state, monster, cell)
    monster.traits = (colour,)
    state.log.append(Record("spawn", drawer, (monster,), grid.room(state, cell), word=colour))
    return monster


def _free_colours(state: State) -> list[str]:
    taken = [card.traits for card in grid.monsters(state) if card.twin_of is None]
    colours = dict.fromkeys(player.colour for player in state.players)
    return [each for each in colours if taken.count((each,)) < state.box.numbers["bases"]]


def _make_room(state: State) -> None:
    """The monsters of the highest level leave, but none that is being fought."""
    idle = (card for card in grid.monsters(state) if card.zone is MAP)
    levels = {card: stats.value(state, "level", card) for card in idle}
    for card in [card for card, level in levels.items() if level == max(levels.values())]:
        state.log.append(Record("retired", None, (card,)))
        zones.move(state, card, DISCARDS)


def spring(state: State, trap: Card, victims: Collection[Player]) -> Flow[None]:
    """Whoever comes out of it unharmed gets a card."""
    zones.move(state, trap, MAP)
    for victim in (each for each in victims if not each.dead):
        state.log.append(Record("trap", victim, (trap,)))
        event = Event("trap", victim, trap)
        is_struck = yield from events.before(state, event)
        if not (is_struck and (yield from flight.bad_stuff(state, trap, victim))):
            state.log.append(Record("unharmed", victim))
            yield from draws.draw(state, victim, state.box.decks[2], 1)
        if is_struck:
            yield from events.after(state, event)
    if trap.zone is MAP:
        zones.move(state, trap, DISCARDS)
