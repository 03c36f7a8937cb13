"""A combat, from the monster's appearance to the last reward."""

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
from kickdoor.runtime.decisions import PASS, Decision, Flow
from kickdoor.runtime.state import MONSTERS, MUNCHKINS, Card, Combat, Event, Player, Record, State


def fight(state: State, player: Player, monster: Card) -> Flow[None]:
    state.combat = combat = Combat(player)
    state.disturb()
    _place(state, combat, monster)
    if (yield from events.before(state, Event("combat", player))):
        index.open_period(state, "combat", combat.fighter)
        if monster in combat.monsters:
            yield from events.after(state, Event("arrival", combat.fighter, monster))
        yield from upkeep.tidy(state)
        yield from _rounds(state, combat)
        combat.decided = True
        if not combat.called_off and not combat.fighter.dead:
            yield from _outcome(state, combat)
        yield from events.after(state, Event("combat", combat.fighter, also=combat.helper))
        index.close_period(state, "combat")
    else:
        state.log.append(Record("avoided", player, (monster,)))
    while combat.cards:
        zones.move(state, combat.cards[-1], "discards")
    state.combat = None
    state.refused.clear()
    state.disturb()
    yield from upkeep.tidy(state)


def provoke(state: State, player: Player, monster: Card) -> Flow[None]:
    """Send a monster into the combat, or else against a player as soon as nothing is resolving."""
    if state.combat and not state.combat.decided:
        yield from add_monster(state, monster)
    else:
        zones.move(state, monster, "ambush", player)


def ambushes(state: State) -> Flow[bool]:
    """Fight what has been provoked. Says whether the active player had to."""
    fought = False
    while state.ambush:
        monster, player = state.ambush[0], state.ambush[0].owner
        counts = state.usage.setdefault("turn", {})
        counts["ambush"] = counts.get("ambush", 0) + 1
        if counts["ambush"] > events.MAX_MONSTERS:
            raise events.endless(state)
        if player is None or player.dead:
            zones.move(state, monster, "discards")
        else:
            fought |= player is state.active
            state.log.append(Record("ambush", player, (monster,)))
            yield from fight(state, player, monster)
    return fought


def _place(state: State, combat: Combat, monster: Card) -> None:
    zones.move(state, monster, "combat")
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
    state.disturb()
    return monsters


def hand_over(state: State, combat: Combat, player: Player) -> None:
    helping.dismiss(state)
    combat.fighter = player
    state.log.append(Record("hand_over", player))
    index.open_period(state, "combat", player)


def _rounds(state: State, combat: Combat) -> Flow[None]:
    """Everyone may act, in turn from the fighter, until all have passed in succession."""
    passed: set[Player] = set()
    player = combat.fighter
    while combat.monsters and not combat.called_off and not combat.fighter.dead:
        options = [] if player.dead else moves.options(state, player)
        option = PASS
        if options or player is combat.fighter:
            option = yield Decision(player, "combat", [PASS, *options])
        if option == PASS:
            passed.add(player)
            waiting = [other for other in state.living_from(player) if other not in passed]
            if not waiting:
                return
            player = waiting[0]
        elif (yield from moves.make(state, player, option)):
            passed.clear()
        elif option.action in ("equip", "unequip", "offer"):
            # No new round, but the fighter may want to ask a bystander who is now stronger.
            passed.discard(combat.fighter)


def _outcome(state: State, combat: Combat) -> Flow[None]:
    for side in (MUNCHKINS, MONSTERS) if combat.monsters else ():
        state.log.append(Record("strength", None, (), side, stats.value(state, "strength", side)))
    if combat.monsters and stats.margin(state) <= 0:
        yield from flight.flee(state, combat)
        if combat.monsters or combat.called_off or combat.fighter.dead:
            return
    yield from _reward(state, combat)


def _reward(state: State, combat: Combat) -> Flow[None]:
    # What the monsters are worth is settled while they still stand, and before any level is gained.
    fighter, treasures = combat.fighter, helping.at_stake(state, "treasures")
    slain = [*combat.killed, *combat.monsters]
    levels = {monster: stats.value(state, "kill_levels", monster) for monster in slain}
    decisive = [monster for monster in slain if stats.allowed(state, "decide_game", monster)]
    take_out(state, list(combat.monsters), "killed")
    for monster, amount in levels.items():
        event = Event("kill", fighter, monster, also=combat.helper)
        if (yield from events.before(state, event)):
            yield from basics.gain_levels(state, fighter, amount, may_win=True)
            if monster in decisive and stats.allowed(state, "win_game", fighter):
                basics.win(state, fighter, monster)
            yield from events.after(state, event)
    if not state.winners:
        held = set(fighter.hand)
        deck = state.box.decks[1]
        yield from basics.draw(state, fighter, deck, treasures, faceup=combat.helper is not None)
        yield from helping.pay(state, combat, [card for card in fighter.hand if card not in held])
