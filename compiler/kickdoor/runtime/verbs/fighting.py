"""Verbs that change a combat."""

from kickdoor.runtime import basics, combat, flight, helping, uses, zones
from kickdoor.runtime.context import Context, Things, cards_in, living_in
from kickdoor.runtime.decisions import Flow
from kickdoor.runtime.dungeon import spawning, tiles
from kickdoor.runtime.state import Card, Player, Record
from kickdoor.runtime.verbs import instant


def summon(c: Context, who: Player, monsters: Things) -> Flow[list[Card]]:
    coming = [card for card in cards_in(c, monsters) if card.face.role == "monster"]
    for monster in coming:
        if c.state.combat and monster.zone not in ("combat", "gone"):
            if c.state.map:
                yield from combat.provoke(c.state, who, monster)
            else:
                yield from combat.add_monster(c.state, monster)
    return coming


def fight(c: Context, who: Player, monsters: Things) -> Flow[list[Card]]:
    coming = [card for card in cards_in(c, monsters) if card.face.role == "monster"]
    for monster in coming:
        if monster.zone not in ("combat", "gone"):
            yield from combat.provoke(c.state, who, monster)
    return coming


def suffer(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    state, suffered = c.state, cards_in(c, cards)
    for card in suffered:
        if not who.dead and card.face.role == "hazard" and card.zone != "map":
            yield from spawning.spring(state, card, [who])
        elif not who.dead and card.face.role in ("monster", "curse") and card is not c.card:
            state.log.append(Record("suffer", who, (card,)))
            if card.face.role == "monster":
                yield from flight.bad_stuff(state, card, who)
            elif card.zone == "table" or basics.can_move(state, card):
                # A curse that lies on somebody stays there, and a token strikes in its place.
                striking = tiles.token(state, card.face) if card.zone == "table" else card
                zones.move(state, striking, "limbo")
                yield from uses.curse(state, striking, who)
    return suffered


def copy(c: Context, who: Player, monsters: Things) -> Flow[list[Card]]:
    twins = []
    for monster in _present(c, monsters):
        twins.append(twin := c.state.new_card(monster.face))
        twin.twin_of, twin.traits = monster.original, monster.traits
        yield from combat.add_monster(c.state, twin)
    return twins


def _present(c: Context, monsters: Things) -> list[Card]:
    current = c.state.combat
    return [card for card in cards_in(c, monsters) if current and card in current.monsters]


def _take_out(c: Context, monsters: Things, fate: str) -> list[Card]:
    return combat.take_out(c.state, basics.movable(c.state, _present(c, monsters)), fate)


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
    return all(basics.can_move(c.state, monster) for monster in cards_in(c, c.monsters))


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
        any(helping.can_come(c.state, player) for player in living_in(c, players)[:1])
        and helping.has_room(c.state)
        and not helping.could_win_game(c.state)
    )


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
