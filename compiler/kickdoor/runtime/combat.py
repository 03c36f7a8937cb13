"""A combat, from the monster's appearance to the last reward."""

from collections.abc import Callable
from dataclasses import replace

from kickdoor.runtime import (
    basics,
    events,
    flight,
    helping,
    index,
    moves,
    stats,
    upkeep,
    uses,
    zones,
)
from kickdoor.runtime.decisions import PASS, Decision, Flow, Option
from kickdoor.runtime.dungeon import fights, floor, grid, spawning
from kickdoor.runtime.state import MONSTERS, MUNCHKINS, Card, Combat, Event, Player, Record, State


def fight(state: State, player: Player, monster: Card) -> Flow[None]:
    return wage(state, begin(state, player), [monster])


def begin(state: State, player: Player) -> Combat:
    state.combat = Combat(player)
    state.disturb()
    return state.combat


def wage(state: State, combat: Combat, monsters: list[Card]) -> Flow[None]:
    for monster in monsters:
        _place(state, combat, monster)
    event = Event("combat", combat.fighter)
    if monsters and ((yield from events.before(state, event)) or combat.boss):
        index.open_period(state, "combat", combat.fighter)
        for monster in monsters:
            if monster in combat.monsters:
                yield from events.after(state, Event("arrival", combat.fighter, monster))
        yield from upkeep.tidy(state)
        yield from _rounds(state, combat, moves.options)
        if state.map:
            yield from _roll(state, combat)
        combat.decided = True
        if not combat.called_off and not combat.fighter.dead:
            yield from _outcome(state, combat)
        elif state.map and combat.helper and combat.monsters and not combat.called_off:
            yield from flight.flee(state, combat)
        yield from events.after(state, Event("combat", combat.fighter, also=combat.helper))
    elif monsters:
        state.log.append(Record("avoided", combat.fighter, tuple(monsters)))
    index.close_period(state, "combat")
    for monster in list(combat.monsters) if state.map else ():
        fights.release(state, monster)
    while combat.cards:
        zones.move(state, combat.cards[-1], "discards")
    state.combat = None
    state.refused.clear()
    state.disturb()
    yield from upkeep.tidy(state)


def provoke(state: State, player: Player, monster: Card) -> Flow[None]:
    """Send a monster into the combat, or else against a player as soon as nothing is resolving."""
    combat = state.combat if state.combat and not state.combat.decided else None
    if state.map and not monster.traits:
        cell = combat.at if combat and combat.at else player.at
        if not (yield from spawning.send(state, player, monster, cell)):
            return
    if combat:
        yield from add_monster(state, monster)
    elif state.map:
        monster.at = monster.at if player.at == grid.ENTRANCE else player.at
    else:
        zones.move(state, monster, "ambush", player)


def _place(state: State, combat: Combat, monster: Card) -> None:
    zones.move(state, monster, "combat")
    monster.at = combat.at
    combat.monsters.append(monster)
    combat.arrivals += 1
    uses.remind(state, monster, combat.fighter)


def add_monster(state: State, monster: Card) -> Flow[None]:
    combat = state.combat
    assert combat is not None
    events.count_step(state)
    state.log.append(Record("arrival", combat.fighter, (monster,)))
    _place(state, combat, monster)
    state.disturb()
    yield from events.after(state, Event("arrival", combat.fighter, monster, also=combat.helper))


def take_out(state: State, monsters: list[Card], fate: str) -> list[Card]:
    """Killed and defeated monsters stay on the table until their rewards are paid."""
    combat = state.combat
    for monster in monsters if combat else ():
        assert combat is not None
        state.log.append(Record(fate, combat.fighter, (monster,)))
        if fate == "removed":
            zones.move(state, monster, "discards")
        else:
            combat.monsters.remove(monster)
            (combat.killed if fate == "killed" else combat.defeated).append(monster)
            combat.killers[monster] = combat.fighter
    state.disturb()
    return monsters


def hand_over(state: State, combat: Combat, player: Player) -> None:
    helping.dismiss(state)
    combat.fighter = player
    state.log.append(Record("hand_over", player))
    index.open_period(state, "combat", player)


def _is_open(state: State, combat: Combat) -> bool:
    if combat.called_off or combat.fighter.dead:
        return False
    if combat.monsters:
        return True
    is_won = bool(combat.killed or combat.defeated)
    return is_won and not stats.allowed(state, "win_at_once", combat.fighter)


def _rounds(
    state: State, combat: Combat, legal: Callable[[State, Player], list[Option]]
) -> Flow[None]:
    """Everyone may act, in turn from the fighter, until all have passed in succession."""
    passed: set[Player] = set()
    player = combat.fighter
    while _is_open(state, combat):
        options = [] if player.absent else legal(state, player)
        option = PASS
        if options or player is combat.fighter:
            reason = "rolled" if combat.rolled else ""
            option = yield Decision(player, "combat", [PASS, *options], reason)
        if option is PASS:
            passed.add(player)
            for other in player.circle:
                if not (other in passed or other.absent):
                    player = other
                    break
            else:
                return
        elif combat.rolled:
            yield from _answer_die(state, combat, player, option)
            passed.clear()
        elif (yield from moves.make(state, player, option)):
            passed.clear()
        elif option.action in ("equip", "unequip", "offer"):
            # No new round, but the fighter may want to ask a bystander who is now stronger.
            passed.discard(combat.fighter)


def _roll(state: State, combat: Combat) -> Flow[None]:
    """In the dungeon, all dice are rolled at once, and then only cards about a roll are legal."""
    if combat.called_off or combat.fighter.dead or not combat.monsters:
        return
    rolling: list[Player | Card] = [*combat.munchkins, *combat.monsters]
    for thing in rolling:
        keeper = thing if isinstance(thing, Player) else spawning.keeper(state, thing)
        for _ in range(basics.dice_of(state, thing)):
            combat.rolled.append((thing, die := Event("roll", keeper or combat.fighter, sides=6)))
            yield from _cast(state, thing, die)

    def answers(state: State, player: Player) -> list[Option]:
        unlike = {(thing, die.amount): (n, die) for n, (thing, die) in enumerate(combat.rolled)}
        return [
            replace(option, number=n)
            for n, die in unlike.values()
            for option in uses.options(state, player, die, "after", uses.but(die.used))
        ]

    if combat.rolled:
        yield from _rounds(state, combat, answers)


def _cast(state: State, thing: Player | Card, die: Event) -> Flow[None]:
    die.again = True
    while die.again:
        events.count_step(state)
        die.amount, die.again, die.settled = basics.throw(state, die.player, 6), False, True
        monster = (thing,) if isinstance(thing, Card) else ()
        state.log.append(Record("roll", die.player, monster, amount=die.amount))
        yield from events.after(state, die)


def _answer_die(state: State, combat: Combat, player: Player, option: Option) -> Flow[None]:
    thing, die = combat.rolled[option.number]
    die.used += ((option.card, option.use),)
    yield from uses.perform(state, player, option, die)
    if die.again:
        yield from _cast(state, thing, die)
    yield from upkeep.tidy(state)


def _is_won(state: State) -> bool:
    ours = stats.value(state, "strength", MUNCHKINS)
    theirs = stats.value(state, "strength", MONSTERS)
    state.log.append(Record("strength", None, (), MUNCHKINS, ours))
    state.log.append(Record("strength", None, (), MONSTERS, theirs))
    return stats.margin(state, ours - theirs) > 0


def _outcome(state: State, combat: Combat) -> Flow[None]:
    if combat.monsters and not _is_won(state):
        yield from flight.flee(state, combat)
        if combat.at and combat.monsters:
            left = (*combat.killed, *combat.defeated)
            floor.leave_treasure(
                state, combat.at, sum(stats.value(state, "treasures", m) for m in left)
            )
        if combat.monsters or combat.called_off or combat.fighter.dead:
            return
    yield from _reward(state, combat)


def _reward(state: State, combat: Combat) -> Flow[None]:
    # What the monsters are worth is settled while they still stand, and before any level is gained.
    beaten, settled = (*combat.monsters, *combat.killed, *combat.defeated), state.clock
    worth = {monster: stats.value(state, "treasures", monster) for monster in beaten}
    combat.final = {side: stats.value(state, "strength", side) for side in (MUNCHKINS, MONSTERS)}
    yield from _score_kills(state, combat)
    for monster in combat.defeated if state.map else ():
        if (keeper := spawning.keeper(state, monster)) and keeper in combat.munchkins:
            yield from basics.draw(state, keeper, state.box.decks[2], 1)
    if not state.winners:
        treasures = sum(stats.amended(state, "treasures", m, n, settled) for m, n in worth.items())
        yield from _share_treasure(state, combat, treasures)


def _score_kills(state: State, combat: Combat) -> Flow[None]:
    slain = [*combat.killed, *combat.monsters]
    levels = {monster: stats.value(state, "kill_levels", monster) for monster in slain}
    decisive = [monster for monster in slain if stats.allowed(state, "decide_game", monster)]
    take_out(state, list(combat.monsters), "killed")
    combat.is_scoring = True
    for monster, amount in levels.items():
        killer = combat.killers[monster]
        helper = combat.helper if killer is combat.fighter else None
        event = Event("kill", killer, monster, also=helper)
        if (yield from events.before(state, event)):
            yield from basics.gain_levels(state, killer, amount, may_win=True)
            if monster in decisive and stats.allowed(state, "reach_winning_level", killer):
                basics.win(state, killer, monster)
            yield from events.after(state, event)
    combat.is_scoring = False


def _share_treasure(state: State, combat: Combat, amount: int) -> Flow[None]:
    """What the fighter cannot receive is discarded only once the helper has been paid."""
    fighter, held = combat.fighter, set(combat.fighter.hand)
    is_watched = combat.helper is not None or grid.has_company(state, fighter)
    withheld: list[Card] = []
    combat.withheld = withheld
    yield from basics.draw(state, fighter, state.box.decks[1], amount, faceup=is_watched)
    combat.withheld = None
    drawn = [card for card in fighter.hand if card not in held]
    yield from helping.pay(state, combat, drawn + withheld)
    for card in withheld:
        if card.zone == "limbo":
            state.log.append(Record("discard", fighter, (card,)))
            zones.move(state, card, "discards")
