"""The dice of a combat. All fall at once, and then only cards about a roll are legal."""

from dataclasses import replace

from kickdoor.runtime.actions import dice, events, plays
from kickdoor.runtime.data.decisions import PASS, Decision, Flow, Option
from kickdoor.runtime.data.names import Ask
from kickdoor.runtime.data.state import Card, Combat, Event, Player, Record, State
from kickdoor.runtime.dungeon import grid
from kickdoor.runtime.flow import combat, upkeep
from kickdoor.runtime.queries import cache, uses


def roll(state: State, current: Combat) -> Flow[None]:
    rolling: list[Player | Card] = [*current.munchkins, *current.monsters]
    for thing in rolling:
        keeper = thing if isinstance(thing, Player) else grid.keeper(state, thing)
        for _ in range(dice.dice_of(state, thing)):
            current.rolled.append((thing, die := Event("roll", keeper or current.fighter, sides=6)))
            yield from _cast(state, thing, die)
    if current.rolled:
        yield from combat.rounds(state, current, _chance, _answer)


def _chance(state: State, player: Player) -> Decision | None:
    assert state.combat is not None
    if player not in uses.responders(state, "roll", player):
        return None
    unlike = {(thing, die.amount): (n, die) for n, (thing, die) in enumerate(state.combat.rolled)}
    options = [
        replace(option, number=n)
        for n, die in unlike.values()
        for option in uses.options(state, player, die, "after", uses.but(die.used))
    ]
    return Decision(player, Ask.COMBAT, [PASS, *options], "rolled") if options else None


def _cast(state: State, thing: Player | Card, die: Event) -> Flow[None]:
    die.again = True
    while die.again:
        events.count_step(state)
        die.amount, die.again, die.settled = dice.throw(state, die.player, 6), False, True
        cache.note_change(state)  # a die is part of a strength, which any card may read
        monster = (thing,) if isinstance(thing, Card) else ()
        state.log.append(Record("roll", die.player, monster, amount=die.amount))
        yield from events.after(state, die)


def _answer(state: State, player: Player, option: Option) -> Flow[bool]:
    assert state.combat is not None
    thing, die = state.combat.rolled[option.number]
    die.used += ((option.card, option.use),)
    yield from plays.perform(state, player, option, die)
    if die.again:
        yield from _cast(state, thing, die)
    yield from upkeep.tidy(state)
    return True
