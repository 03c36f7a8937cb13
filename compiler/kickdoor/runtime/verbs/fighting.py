"""Verbs that change a combat."""

from kickdoor.runtime import combat, helping
from kickdoor.runtime.context import Context, Things, cards_in, living_in
from kickdoor.runtime.decisions import Flow
from kickdoor.runtime.state import Card, Player
from kickdoor.runtime.verbs import instant


def summon(c: Context, who: Player, monsters: Things) -> Flow[list[Card]]:
    coming = [card for card in cards_in(c, monsters) if card.face.role == "monster"]
    for monster in coming:
        if c.state.combat and monster.zone not in ("combat", "gone"):
            yield from combat.add_monster(c.state, monster)
    return coming


def copy(c: Context, who: Player, monsters: Things) -> Flow[list[Card]]:
    twins = []
    for monster in _present(c, monsters):
        twins.append(twin := c.state.new_card(monster.face))
        twin.twin_of = monster.original
        yield from combat.add_monster(c.state, twin)
    return twins


def _present(c: Context, monsters: Things) -> list[Card]:
    fight = c.state.combat
    return [card for card in cards_in(c, monsters) if fight and card in fight.monsters]


@instant
def kill(c: Context, who: Player, monsters: Things) -> list[Card]:
    return combat.take_out(c.state, _present(c, monsters), "killed")


@instant
def defeat(c: Context, who: Player, monsters: Things) -> list[Card]:
    return combat.take_out(c.state, _present(c, monsters), "defeated")


@instant
def remove(c: Context, who: Player, monsters: Things) -> list[Card]:
    return combat.take_out(c.state, _present(c, monsters), "removed")


@instant
def end_combat(c: Context, who: Player) -> None:
    if fight := c.state.combat:
        fight.called_off = True
        combat.take_out(c.state, list(fight.monsters), "removed")


@instant
def redirect_combat(c: Context, who: Player, players: Things) -> None:
    fight = c.state.combat
    for player in living_in(c, players)[:1]:
        if fight and not fight.decided and player is not fight.fighter:
            combat.hand_over(c.state, fight, player)


def recruit(c: Context, who: Player, players: Things) -> Flow[None]:
    if can_recruit(c, who, players):
        yield from helping.join(c.state, living_in(c, players)[0], None)


def can_recruit(c: Context, who: Player, players: Things) -> bool:
    return (
        any(player is not c.fighter for player in living_in(c, players)[:1])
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
