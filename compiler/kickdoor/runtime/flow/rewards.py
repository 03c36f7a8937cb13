"""The levels and the treasure of a combat that is won."""

from kickdoor.runtime.actions import draws, events, helping, levels, zones
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import LIMBO
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Card, Combat, Event, State
from kickdoor.runtime.flow.combat import take_out
from kickdoor.runtime.queries import stats
from kickdoor.runtime.queries.modifiers import allowed


def pay(state: State, combat: Combat) -> Flow[None]:
    # What the monsters are worth is settled while they still stand, and before any level is gained.
    beaten, settled = (*combat.monsters, *combat.killed, *combat.defeated), state.clock
    worth = {monster: stats.value(state, "treasures", monster) for monster in beaten}
    combat.final = {side: stats.value(state, "strength", side) for side in (MUNCHKINS, MONSTERS)}
    yield from _score_kills(state, combat)
    yield from state.structure.after_kills(state, combat)
    if not state.winners:
        treasures = sum(stats.amended(state, "treasures", m, n, settled) for m, n in worth.items())
        yield from _share_treasure(state, combat, treasures)


def _score_kills(state: State, combat: Combat) -> Flow[None]:
    slain = [*combat.killed, *combat.monsters]
    worth = {monster: stats.value(state, "kill_levels", monster) for monster in slain}
    decisive = [monster for monster in slain if allowed(state, "decide_game", monster)]
    take_out(state, list(combat.monsters), "killed")
    combat.is_scoring = True
    for monster, amount in worth.items():
        killer = combat.killers[monster]
        helper = combat.helper if killer is combat.fighter else None
        event = Event("kill", killer, monster, also=helper)
        if (yield from events.before(state, event)):
            yield from levels.gain_levels(state, killer, amount, may_win=True)
            if monster in decisive and allowed(state, "reach_winning_level", killer):
                levels.win(state, killer, monster)
            yield from events.after(state, event)
    yield from events.after(state, Event("won_combat", combat.fighter, also=combat.helper))
    combat.is_scoring = False


def _share_treasure(state: State, combat: Combat, amount: int) -> Flow[None]:
    """What the fighter cannot receive is discarded only once the helper has been paid."""
    fighter = combat.fighter
    is_watched = combat.helper is not None or state.structure.has_company(state, fighter)
    withheld: list[Card] = []
    event = Event("reward", fighter, amount=amount)
    if (yield from events.before(state, event)):
        held, combat.withheld = set(fighter.hand), withheld
        yield from draws.draw(state, fighter, state.box.decks[1], event.amount, faceup=is_watched)
        combat.withheld = None
        event.cards = tuple([card for card in fighter.hand if card not in held])
        yield from events.after(state, event)
    drawn = [card for card in event.cards if card in fighter.hand]
    yield from helping.pay(state, combat, drawn + withheld)
    for card in withheld:
        if card.zone is LIMBO:
            zones.discard(state, card, fighter)
