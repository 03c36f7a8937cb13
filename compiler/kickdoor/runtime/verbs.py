"""The vocabulary's verbs, each named after its form. `who` is the player who acts.

Every verb is a generator, even one that asks nothing today, so that compiled cards go on
working when it learns to. A `can_` twin says whether a verb can be done in full, as a cost must.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from kickdoor.runtime import (
    basics,
    combat,
    decisions,
    equipment,
    helping,
    index,
    zones,
)
from kickdoor.runtime.context import Context, Things, cards_in, listed, living_in, members
from kickdoor.runtime.decisions import Decision, Flow, Option, Result
from kickdoor.runtime.state import Card, Lasting, Player, Record, Thing

Arguments = ParamSpec("Arguments")


def _instant(function: Callable[Arguments, Result]) -> Callable[Arguments, Flow[Result]]:
    @wraps(function)
    def verb(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Flow[Result]:
        yield from ()
        return function(*arguments, **keywords)

    return verb


# Choices and durations


def may(c: Context, who: Player, which: int) -> Flow[bool]:
    if who.dead:
        return False
    return (yield from decisions.confirm(Decision(who, "confirm", [], "may", c.card, amount=which)))


def either(c: Context, who: Player, which: int, *open_: bool) -> Flow[int]:
    """The number of the branch taken, from 1, out of those that are open."""
    options = [Option("branch", number=n) for n, is_open in enumerate(open_, 1) if is_open]
    if len(options) < 2:
        return options[0].number if options else 0
    return (yield Decision(who, "branch", options, "either", c.card, amount=which)).number


def start(
    c: Context,
    key: str,
    owners: Things,
    duration: str,
    names: dict[str, int | Things] | None = None,
) -> None:
    """Start a lasting modifier. It keeps only plain values, so that a save can hold it."""
    state, (keyword, _, period) = c.state, duration.partition(" ")
    if keyword == "this" and period not in ("turn", "game") and state.combat is None:
        return
    kept = {
        name: value if isinstance(value, int) else list(listed(value))
        for name, value in (names or {}).items()
    }
    is_strength = c.card.face.lasting[key].name == "strength"
    for owner in listed(owners) if is_strength else members(c, owners):
        state.clock += 1
        ends = duration if keyword == "until" else period
        lasting = Lasting(c.card, key, c.you, owner, kept, ends, False, state.clock)
        if keyword == "next" and period == "turn":
            lasting.waiting = lasting.player is not state.active
        elif keyword == "next":
            is_on = state.combat is not None and not state.combat.decided
            lasting.waiting = not (is_on and state.is_fighting(lasting.player))
        index.begin(state, lasting)


def remind(c: Context, text: str) -> None:
    c.state.log.append(Record("reminder", c.you, (c.card,), word=text))


def roll(c: Context, who: Player, count: int, sides: int) -> Flow[int]:
    total = 0
    for _ in range(count):
        total += yield from basics.roll(c.state, who, sides)
    return total


@_instant
def choose(c: Context, who: Player, things: Things) -> list[Thing]:
    return members(c, things)


@_instant
def nothing(c: Context, who: Player) -> None:
    pass


# Levels, life and death


def gain_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    for_a_kill = c.event is not None and c.event.name == "kill"
    return basics.gain_levels(c.state, who, amount, for_a_kill)


def can_gain_levels(c: Context, who: Player, amount: int) -> bool:
    for_a_kill = c.event is not None and c.event.name == "kill"
    return not who.dead and who.level + amount <= basics.highest_level(c.state, who, for_a_kill)


def gain_winning_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    return basics.gain_levels(c.state, who, amount, may_win=True)


def lose_levels(c: Context, who: Player, amount: int) -> Flow[int]:
    return basics.lose_levels(c.state, who, amount)


def can_lose_levels(c: Context, who: Player, amount: int) -> bool:
    return who.level > amount


def set_level(c: Context, who: Player, level: int) -> Flow[None]:
    change = level - who.level
    yield from gain_levels(c, who, change) if change > 0 else lose_levels(c, who, -change)


@_instant
def change_sex(c: Context, who: Player) -> None:
    sexes = c.state.box.sexes
    who.sex = sexes[(sexes.index(who.sex) + 1) % len(sexes)]
    c.state.disturb()
    c.state.log.append(Record("sex", who, word=who.sex))


def die(c: Context, who: Player) -> Flow[None]:
    return basics.die(c.state, who)


@_instant
def win(c: Context, who: Player) -> None:
    basics.win(c.state, who)


# Cards


def draw(c: Context, who: Player, amount: int, deck: str) -> Flow[list[Card]]:
    return basics.draw(c.state, who, deck, amount)


def draw_faceup(c: Context, who: Player, amount: int, deck: str) -> Flow[list[Card]]:
    return basics.draw(c.state, who, deck, amount, faceup=True)


def discard(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    lost = yield from basics.part_with(c.state, cards_in(c, cards), c.card)
    equipment.straighten(c.state)
    return lost


lose = discard


def take(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    return basics.part_with(c.state, cards_in(c, cards), c.card, who)


def give(c: Context, who: Player, cards: Things, taker: Things) -> Flow[list[Card]]:
    for player in living_in(c, taker)[:1]:
        return (yield from take(c, player, cards))
    return []


def swap(c: Context, who: Player, old: Things, new: Things) -> Flow[list[Card]]:
    leaving, coming = cards_in(c, old), cards_in(c, new)
    in_combat = any(card.zone == "combat" for card in leaving)
    lost = yield from basics.part_with(c.state, leaving, c.card)
    if in_combat:
        yield from summon(c, who, coming)
    for card in [] if in_combat or who.dead else coming:
        has_it = card.face.trait and any(o.face.trait == card.face.trait for o in who.table)
        if (card.face.stays or card.face.is_item) and not has_it:
            c.state.log.append(Record("take", who, (card,)))
            equipment.carry(c.state, who, card)
    return lost


@_instant
def equip(c: Context, who: Player, cards: Things) -> list[Card]:
    state, items = c.state, [card for card in cards_in(c, cards) if card.face.is_item]
    for card in items:
        if card.zone == "hand" and card.owner:
            state.log.append(Record("carry", card.owner, (card,)))
            zones.move(state, card, "table", card.owner)
        if card.zone == "table" and card.owner and not card.equipped:
            off = equipment.in_the_way(state, card.owner, card)
            for item in [] if off is None else [*off, card]:
                zones.set_equipped(state, item, item is card)
                state.log.append(
                    Record("equip" if item is card else "unequip", card.owner, (item,))
                )
    return items


@_instant
def unequip(c: Context, who: Player, cards: Things) -> list[Card]:
    worn = [card for card in cards_in(c, cards) if card.equipped]
    for card in worn:
        zones.set_equipped(c.state, card, False)
        c.state.log.append(Record("unequip", card.owner, (card,)))
    return worn


@_instant
def attach(c: Context, who: Player, cards: Things, hosts: Things) -> list[Card]:
    attached = []
    for host in cards_in(c, hosts)[:1]:
        zone = "combat" if host.zone == "combat" else "table"
        for card in cards_in(c, cards):
            if (
                host.zone in ("combat", "table", "hand")
                and card is not host
                and host.host is not card
            ):
                if card.face.role == "monster" or card.zone in ("gone", "rules"):
                    continue
                if card.zone != zone or (zone == "table" and card.owner is not host.owner):
                    zones.move(c.state, card, zone, who if zone == "combat" else host.owner)
                card.host = host
                attached.append(card)
    c.state.disturb()
    return attached


@_instant
def detach(c: Context, who: Player, cards: Things) -> list[Card]:
    riders = [card for card in cards_in(c, cards) if card.host]
    for card in riders:
        card.host = None
        if card.zone == "combat":
            zones.move(c.state, card, "discards")
    c.state.disturb()
    return riders


# The combat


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


@_instant
def kill(c: Context, who: Player, monsters: Things) -> list[Card]:
    return combat.take_out(c.state, _present(c, monsters), "killed")


@_instant
def defeat(c: Context, who: Player, monsters: Things) -> list[Card]:
    return combat.take_out(c.state, _present(c, monsters), "defeated")


@_instant
def remove(c: Context, who: Player, monsters: Things) -> list[Card]:
    return combat.take_out(c.state, _present(c, monsters), "removed")


@_instant
def end_combat(c: Context, who: Player) -> None:
    if fight := c.state.combat:
        fight.called_off = True
        combat.take_out(c.state, list(fight.monsters), "removed")


@_instant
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


@_instant
def escape_from(c: Context, who: Player, monsters: Things) -> list[Card]:
    present = _present(c, monsters)
    if c.state.combat:
        c.state.combat.escaped.update((who, monster) for monster in present)
    if c.event and c.event.player is who and c.event.subject in present:
        c.event.settled = c.event.name in ("flight", "failed_escape")
    return present


# The event at hand


@_instant
def cancel(c: Context, who: Player) -> None:
    if c.event:
        c.event.cancelled = True


@_instant
def redirect(c: Context, who: Player, players: Things) -> None:
    for player in living_in(c, players)[:1]:
        if c.event:
            c.event.player = player
            c.state.log.append(Record("redirect", player))


@_instant
def reroll(c: Context, who: Player) -> None:
    if c.event:
        c.event.again = True


def turn_die(c: Context, who: Player) -> Flow[None]:
    if event := c.event:
        event.amount = yield from decisions.number(who, range(1, event.sides + 1), "face", c.card)
        c.state.log.append(Record("turn_die", who, amount=event.amount))


def _salvageable(c: Context, most: int) -> int:
    event = c.event
    if event is None:
        return 0
    return min(most, event.amount - len(event.cards), len(c.state.discards[event.deck]))


def salvage(c: Context, who: Player, most: int) -> Flow[int]:
    most = _salvageable(c, most)
    if c.event is None or most <= 0:
        return 0
    amount = yield from decisions.number(who, range(1, most + 1), "salvage", c.card)
    cards = c.state.discards[c.event.deck][: -amount - 1 : -1]
    for card in cards:
        zones.move(c.state, card, "limbo")
    c.event.cards += cards
    return amount


def can_salvage(c: Context, who: Player, most: int) -> bool:
    return _salvageable(c, most) > 0
