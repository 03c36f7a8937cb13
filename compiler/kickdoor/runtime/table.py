"""The card game: kick, loot or fight, and charity."""

from kickdoor.runtime.actions import dice, draws, events, plays, zones
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.decisions import END, Flow, Option
from kickdoor.runtime.data.names import AMBUSH, CORPSE, CURSE, DISCARDS, LIMBO, MONSTER, Action
from kickdoor.runtime.data.state import Card, Combat, Event, Player, Record, State
from kickdoor.runtime.data.structure import Structure
from kickdoor.runtime.flow import charity, combat, flight, rewards, turns, upkeep
from kickdoor.runtime.queries import stats, uses
from kickdoor.runtime.queries.likeness import distinct
from kickdoor.runtime.queries.modifiers import allowed

KICK, LOOT = Option(Action.KICK), Option(Action.LOOT)


class Table(Structure):
    def set_up(self, state: State) -> Flow[None]:
        return turns.set_up(state)

    def turn(self, state: State) -> Flow[None]:
        player = turns.begin(state)
        for each in state.players:
            if each.dead:
                yield from upkeep.revive(state, each)
        if player.reborn:
            yield from turns.deal(state, player)
        yield from turns.play(state, _phases)
        yield from turns.finish(state)

    def tidy(self, state: State) -> Flow[None]:
        fallen = [player for player in state.players if player.dead or player.corpse]
        if fallen and not (state.combat and state.combat.decided):
            for player in sorted(state.players, key=lambda each: each is not state.active):
                if player.corpse:
                    yield from _loot_corpse(state, player)
                is_back = player.dead and allowed(state, "revive", player)
                if is_back and not state.is_fighting(player):
                    yield from upkeep.revive(state, player)

    def leave_body(self, state: State, player: Player, lost: list[Card]) -> None:
        for card in (*lost, *player.hand):
            zones.move(state, card, CORPSE, player)

    def provoke(self, state: State, player: Player, monster: Card) -> Flow[None]:
        if state.combat and not state.combat.decided:
            yield from combat.add_monster(state, monster)
        else:
            zones.move(state, monster, AMBUSH, player)

    def summon(self, state: State, player: Player, monster: Card) -> Flow[None]:
        return combat.add_monster(state, monster)

    def kick(self, state: State, player: Player) -> Flow[bool]:
        return _kick(state, player)

    def decide(self, state: State, current: Combat) -> Flow[None]:
        current.decided = True
        if combat.goes_on(current) and (yield from combat.is_lost(state, current)):
            for player in current.munchkins:
                if (yield from flight.run(state, current, player)):
                    yield from flight.get_away(state, current, player)
            if current.monsters:
                return
        if combat.goes_on(current):
            yield from rewards.pay(state, current)


def _phases(state: State, player: Player) -> Flow[None]:
    if (yield from turns.stage(state, lambda: [KICK], opening=True)):
        yield from _explore(state, player)
    if state.is_halted:
        yield from turns.ambushes(state)
    if not player.reborn:
        yield from charity.give(state, player)


def _explore(state: State, player: Player) -> Flow[None]:
    """Death or a card may end the turn, and every stage gives way to that."""
    looted = False
    fought = yield from _kick(state, player)
    if not (yield from turns.ambushes(state)) and not fought:
        choice = yield from turns.stage(state, lambda: _loot_or_trouble(state, player))
        if choice and choice.card:
            state.log.append(Record("trouble", player, (choice.card,)))
            yield from combat.fight(state, player, choice.card)
        elif choice:
            looted = True
            yield from _loot(state, player)

    def exits() -> list[Option]:
        return [LOOT, END] if not looted and allowed(state, "loot", player) else [END]

    while (yield from turns.stage(state, exits)) is LOOT:
        looted = True
        yield from _loot(state, player)


def _loot_or_trouble(state: State, player: Player) -> list[Option]:
    monsters = [card for card in player.hand if card.face.role is MONSTER]
    trouble = [
        Option(Action.TROUBLE, card)
        for card in distinct(state, monsters)
        if uses.may_play(state, player, card) and allowed(state, "seek_trouble", player)
    ]
    return trouble if trouble and not allowed(state, "avoid_trouble", player) else [LOOT, *trouble]


def _kick(state: State, player: Player) -> Flow[bool]:
    """Whether there was a monster behind the door."""
    card = yield from _open_door(state, player)
    if card and card.face.role is MONSTER and not player.reborn:
        yield from combat.fight(state, player, card)
        return True
    if card and player.reborn:
        zones.move(state, card, DISCARDS)
    elif card and card.face.role is CURSE:
        plays.remind(state, card, player)
        yield from plays.curse(state, card, player)
    elif card:
        yield from plays.receive(state, player, [card])
    yield from upkeep.tidy(state)
    return False


def _open_door(state: State, player: Player) -> Flow[Card | None]:
    """The card behind the door, unless some other card has dealt with it."""
    kick = Event("kick", player)
    if not (yield from events.before(state, kick)) or turns.is_over_for(state, player):
        return None
    draw = yield from draws.take_from_deck(state, player, state.box.decks[0], 1, faceup=True)
    if not draw.cancelled:
        state.log.append(Record("kick" if draw.cards else "empty_room", player, draw.cards))
    if not draw.cards:
        return None
    kick.subject = card = draw.cards[0]
    yield from events.after(state, draw)
    yield from events.after(state, kick)
    return card if card.zone is LIMBO else None


def _loot(state: State, player: Player) -> Flow[None]:
    state.log.append(Record("loot", player))
    event = Event("loot", player)
    if (yield from events.before(state, event)) and not state.is_halted:
        yield from draws.draw(state, player, state.box.decks[0], 1)
        yield from events.after(state, event)
    yield from upkeep.tidy(state)


def _loot_corpse(state: State, dead: Player) -> Flow[None]:
    waiting = [player for player in state.living_from(dead) if player is not dead]
    while waiting and dead.corpse:
        top = max(stats.value(state, "level", player) for player in waiting)
        first = [player for player in waiting if stats.value(state, "level", player) == top]
        looter = yield from dice.roll_off(state, first)
        waiting.remove(looter)
        loot = [card for card in dead.corpse if card.host is None]
        for card in (yield from Picking(state, looter, "loot").exactly(loot, 1)):
            state.log.append(Record("loot_body", looter, (card,), dead))
            yield from plays.receive(state, looter, [card])
        waiting = [player for player in waiting if not player.dead]
    while dead.corpse:
        zones.move(state, dead.corpse[0], DISCARDS)
