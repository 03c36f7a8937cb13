"""What the rules do by themselves once a card has resolved: limits, corpses and victory."""

from kickdoor.runtime import (
    basics,
    decisions,
    equipment,
    events,
    helping,
    market,
    stats,
    uses,
    zones,
)
from kickdoor.runtime.context import Context
from kickdoor.runtime.decisions import Decision, Flow, Picking
from kickdoor.runtime.dungeon import fights, floor, vitals
from kickdoor.runtime.errors import GameOver
from kickdoor.runtime.kit import kit, unsettled
from kickdoor.runtime.state import Card, Event, Player, Record, State


def tidy(state: State) -> Flow[None]:
    while state.untidy and not state.winners:
        state.untidy = False
        events.count_step(state)
        if state.disturbed:
            equipment.straighten(state)
        combat = state.combat
        if combat:
            helping.dismiss_if_barred(state)
        for player in unsettled(state):
            if is_in_order(state, player):
                own = kit(state, player)
                own.is_settled = own.is_personal and not (state.meddlers or state.disturbed)
            else:
                yield from _put_in_order(state, player)
        if state.map:
            yield from _tidy_dungeon(state)
        elif (combat is None or not combat.decided) and _has_dead(state):
            for player in sorted(state.players, key=lambda each: each is not state.active):
                if player.corpse:
                    yield from _loot_corpse(state, player)
                is_back = player.dead and stats.allowed(state, "revive", player)
                if is_back and not state.is_fighting(player):
                    yield from revive(state, player)
    if state.winners or state.is_lost:
        raise GameOver


def is_in_order(state: State, player: Player) -> bool:
    for word in equipment.strained(state, player):
        if equipment.excess(state, player, player.table, word):
            return False
    return not lapsed(state, player)


def lapsed(state: State, player: Player) -> list[Card]:
    watched = player.table if state.pinches else kit(state, player).watched
    return [card for card in watched if _has_lapsed(state, player, card)]


def _put_in_order(state: State, player: Player) -> Flow[None]:
    for card in lapsed(state, player):
        if card in player.table:
            state.log.append(Record("discard", player, (card,)))
            zones.move(state, card, "discards")
    for word in equipment.strained(state, player):
        if equipment.excess(state, player, player.table, word):
            yield from _restore_limit(state, player, word)


def _has_dead(state: State) -> bool:
    for player in state.players:  # noqa: SIM110 (a generator costs more than the search)
        if player.dead or player.corpse:
            return True
    return False


def _tidy_dungeon(state: State) -> Flow[None]:
    state.is_lost = all(player.dead for player in state.players)
    if state.combat:
        yield from fights.follow_moves(state, state.combat)
    for player in state.players:
        vitals.follow_max_health(state, player)
        if state.combat is None:
            yield from floor.empty_backpack(state, player)


def revive(state: State, player: Player) -> Flow[None]:
    player.dead = player.absent = False
    state.log.append(Record("revival", player))
    yield from events.after(state, Event("revival", player))


def _has_lapsed(state: State, player: Player, card: Card) -> bool:
    face = card.face
    if card.host and card.host not in player.table and not face.is_item:
        return True
    is_barred = "carry" in state.modifiers and not stats.allowed(state, "carry", player, card)
    if is_barred and face.role != "curse":
        return True
    if face.role == "curse" and not face.stays and not card.host:
        return not any(lasting.card is card for lasting in state.lasting)
    if face.trait:
        for giver in kit(state, player).traits:
            if giver.face.trait == face.trait:
                return giver is not card
    return face.needs is not None and not face.needs(Context(state, card, player))


def _restore_limit(state: State, player: Player, word: str) -> Flow[None]:
    """Too many items may be sold, and otherwise go to the lowest players who can carry them."""
    excess = equipment.excess(state, player, player.table, word)
    sellable = excess[0].face.is_item and market.can_sell(state, player)
    if sellable and (yield from decisions.confirm(Decision(player, "confirm", [], "sell_excess"))):
        yield from market.sell(state, player)
    for card in (yield from equipment.surplus(Picking(state, player, "shed"), word)):
        others = [other for other in state.living_from(player) if other is not player]
        able = [o for o in others if card.face.is_item and equipment.can_carry(state, o, [card])]
        takers = yield from Picking(state, player, "recipient", card).exactly(
            lowest(state, able), 1
        )
        if takers:
            state.log.append(Record("give", player, (card,), takers[0]))
            equipment.carry(state, takers[0], card)
        else:
            state.log.append(Record("discard", player, (card,)))
            zones.move(state, card, "discards")


def lowest(state: State, players: list[Player]) -> list[Player]:
    levels = [stats.value(state, "level", player) for player in players]
    least = min(levels, default=0)
    return [player for player, level in zip(players, levels, strict=True) if level == least]


def _loot_corpse(state: State, dead: Player) -> Flow[None]:
    waiting = [player for player in state.living_from(dead) if player is not dead]
    while waiting and dead.corpse:
        top = max(stats.value(state, "level", player) for player in waiting)
        first = [player for player in waiting if stats.value(state, "level", player) == top]
        looter = yield from basics.roll_off(state, first)
        waiting.remove(looter)
        loot = [card for card in dead.corpse if card.host is None]
        for card in (yield from Picking(state, looter, "loot").exactly(loot, 1)):
            state.log.append(Record("loot_body", looter, (card,), dead))
            yield from uses.receive(state, looter, [card])
        waiting = [player for player in waiting if not player.dead]
    while dead.corpse:
        zones.move(state, dead.corpse[0], "discards")
