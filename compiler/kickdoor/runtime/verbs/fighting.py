"""Verbs that change a combat."""

from kickdoor.runtime.actions import helping, plays, zones
from kickdoor.runtime.data.context import Context, Things, cards_in, living_in
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import COMBAT, CURSE, GONE, HAZARD, LIMBO, MAP, MONSTER, TABLE
from kickdoor.runtime.data.state import Card, Player, Record
from kickdoor.runtime.dungeon import spawning
from kickdoor.runtime.flow import combat, flight
from kickdoor.runtime.queries import stakes, stats
from kickdoor.runtime.verbs import instant


def summon(c: Context, who: Player, monsters: Things) -> Flow[list[Card]]:
    coming = [card for card in cards_in(c, monsters) if card.face.role is MONSTER]
    for monster in coming:
        if c.state.combat and monster.zone not in (COMBAT, GONE):
            yield from c.state.structure.summon(c.state, who, monster)
    return coming


def fight(c: Context, who: Player, monsters: Things) -> Flow[list[Card]]:
    coming = [card for card in cards_in(c, monsters) if card.face.role is MONSTER]
    for monster in coming:
        if monster.zone not in (COMBAT, GONE):
            yield from c.state.structure.provoke(c.state, who, monster)
    return coming


def suffer(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    state, suffered = c.state, cards_in(c, cards)
    for card in suffered:
        if not who.dead and card.face.role is HAZARD and card.zone is not MAP:
            yield from spawning.spring(state, card, [who])
        elif not who.dead and card.face.role in (MONSTER, CURSE) and card is not c.card:
            state.log.append(Record("suffer", who, (card,)))
            if card.face.role is MONSTER:
                yield from flight.bad_stuff(state, card, who)
            elif card.zone is TABLE or stats.can_move(state, card):
                # A curse that lies on somebody stays there, and a token strikes in its place.
                striking = state.new_token(card.face) if card.zone is TABLE else card
                zones.move(state, striking, LIMBO)
                yield from plays.curse(state, striking, who)
    return suffered


def copy(c: Context, who: Player, monsters: Things) -> Flow[list[Card]]:
    twins = []
    for monster in _present(c, monsters):
        twins.append(twin := c.state.new_card(monster.face))
        twin.twin_of, twin.traits = monster.original, monster.traits
        for name in c.state.box.counters:
            if (count := c.state.counters.get((name, monster))) is not None:
                c.state.counters[name, twin] = count
        yield from combat.add_monster(c.state, twin)
    return twins


def _present(c: Context, monsters: Things) -> list[Card]:
    current = c.state.combat
    return [card for card in cards_in(c, monsters) if current and card in current.monsters]


def _take_out(c: Context, monsters: Things, fate: str) -> list[Card]:
    return combat.take_out(c.state, stats.movable(c.state, _present(c, monsters)), fate)


@instant
def kill(c: Context, who: Player, monsters: Things) -> list[Card]:
    return _take_out(c, monsters, "killed")


@instant
def defeat(c: Context, who: Player, monsters: Things) -> list[Card]:
    return _take_out(c, monsters, "defeated")


@instant
def remove(c: Context, who: Player, monsters: Things) -> list[Card]:
    return _take_out(c, monsters, "removed")


@instant
def end_combat(c: Context, who: Player) -> None:
    if (current := c.state.combat) and _is_open(c):
        current.called_off = True
        _take_out(c, c.monsters, "removed")


def _is_open(c: Context) -> bool:
    """Whether a card can end this combat, or pass it on."""
    return all(stats.can_move(c.state, monster) for monster in cards_in(c, c.monsters))


@instant
def redirect_combat(c: Context, who: Player, players: Things) -> None:
    current = c.state.combat
    for player in living_in(c, players)[:1]:
        if current and not current.decided and player is not current.fighter and _is_open(c):
            combat.hand_over(c.state, current, player)


def recruit(c: Context, who: Player, players: Things) -> Flow[None]:
    if can_recruit(c, who, players):
        yield from helping.join(c.state, living_in(c, players)[0], None)


def can_recruit(c: Context, who: Player, players: Things) -> bool:
    return (
        any(stakes.can_come(c.state, player) for player in living_in(c, players)[:1])
        and stakes.has_room(c.state)
        and not stakes.could_win_game(c.state)
    )


@instant
def dismiss(c: Context, who: Player) -> None:
    if can_dismiss(c, who):
        helping.dismiss(c.state)


def can_dismiss(c: Context, who: Player) -> bool:
    return c.state.combat is not None and c.helper is not None and not c.state.combat.decided


def escape(c: Context, who: Player) -> Flow[list[Card]]:
    return escape_from(c, who, c.subject)


@instant
def escape_from(c: Context, who: Player, monsters: Things) -> list[Card]:
    present = _present(c, monsters)
    if c.state.combat:
        c.state.combat.escaped.update((who, monster) for monster in present)
    if c.event and c.event.player is who and c.event.subject in present:
        c.event.settled = c.event.name in ("flight", "failed_escape")
    return present


def vanish(c: Context, who: Player) -> Flow[list[Card]]:
    if c.state.combat:
        c.state.combat.vanished.add(who)
    return escape_from(c, who, c.monsters)
