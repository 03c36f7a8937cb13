"""Verbs that move, equip and attach cards."""

from kickdoor.runtime.actions import draws, equipment, losses, plays, zones
from kickdoor.runtime.data.context import Context, Things, cards_in, living_in
from kickdoor.runtime.data.decisions import Flow
from kickdoor.runtime.data.names import (
    COMBAT,
    CURSE,
    DECK,
    DISCARDS,
    GONE,
    HAND,
    HAZARD,
    LIMBO,
    LINK,
    MAP,
    MONSTER,
    ROOM,
    RULES,
    SPACE,
    TABLE,
)
from kickdoor.runtime.data.state import Card, Player, Record
from kickdoor.runtime.dungeon import spawning, tiles
from kickdoor.runtime.queries import cache, outfit, stats
from kickdoor.runtime.verbs import instant
from kickdoor.runtime.verbs.fighting import summon

_UNATTACHED = (MONSTER, ROOM, LINK, HAZARD)


def draw(c: Context, who: Player, amount: int, deck: str) -> Flow[list[Card]]:
    is_found = c.event is not None and c.event.name == "search" and deck == c.state.box.decks[1]
    is_seen = is_found and c.state.structure.has_company(c.state, who)
    return draws.draw(c.state, who, deck, amount, is_seen)


def draw_faceup(c: Context, who: Player, amount: int, deck: str) -> Flow[list[Card]]:
    return draws.draw(c.state, who, deck, amount, faceup=True)


def discard(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    lost = yield from losses.discard(c.state, cards_in(c, cards), c.card)
    equipment.straighten(c.state)
    return lost


lose = discard


def take(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    return losses.take(c.state, cards_in(c, cards), c.card, who)


def give(c: Context, who: Player, cards: Things, taker: Things) -> Flow[list[Card]]:
    for player in living_in(c, taker)[:1]:
        return (yield from take(c, player, cards))
    return []


def swap(c: Context, who: Player, mine: Things, theirs: Things, other: Things) -> Flow[list[Card]]:
    given, wanted = cards_in(c, mine), cards_in(c, theirs)
    for player in [each for each in living_in(c, other)[:1] if each is not who and not who.dead]:
        given = yield from take(c, player, given)
        yield from take(c, who, wanted)
        for card in given:  # which came while what it replaces was still worn
            if card.zone is TABLE and card.owner is player:
                equipment.put_on(c.state, player, card)
        return given
    return []


def trade_in(c: Context, who: Player, old: Things, new: Things) -> Flow[list[Card]]:
    leaving, coming = cards_in(c, old), cards_in(c, new)
    if leaving and leaving[0].face.role is LINK:
        return tiles.swap_link(c.state, leaving[0], coming)
    in_combat = any(card.zone is COMBAT for card in leaving)
    lost = yield from losses.discard(c.state, leaving, c.card)
    if in_combat and lost:
        yield from summon(c, who, coming)
    for card in [] if in_combat or who.dead else coming:
        if _can_lie_before(who, card):
            c.state.log.append(Record("take", who, (card,)))
            equipment.carry(c.state, who, card)
    return lost


def _can_lie_before(who: Player, card: Card) -> bool:
    stays = card.face.stays or card.face.is_item
    return stays and card.zone not in (GONE, RULES) and not outfit.has_trait(who, card)


def play(c: Context, who: Player, cards: Things) -> Flow[list[Card]]:
    played = []
    for card in [] if who.dead else cards_in(c, cards):
        if card.zone is not TABLE and _can_lie_before(who, card):
            c.state.log.append(Record("play", who, (card,)))
            yield from plays.lay_out(c.state, who, card)
            played.append(card)
    return played


@instant
def return_to_hand(c: Context, who: Player, cards: Things) -> list[Card]:
    moving = stats.movable(c.state, cards_in(c, cards))
    for card in moving:
        owner = card.owner or who
        if not owner.dead and card.zone is not HAND and card.face.deck in c.state.box.dealt:
            seen_by = (owner,) if card.zone is DECK else None
            c.state.log.append(Record("take", owner, (card,), seen_by=seen_by))
            zones.to_hand(c.state, card, owner)
    return moving


def transform(c: Context, who: Player, cards: Things, key: str) -> Flow[Card | None]:
    state, new = c.state, None
    for old in cards_in(c, cards)[:1]:
        if (face := state.box.by_key[key]).role is LINK or old.face.role is LINK:
            new = tiles.replace_link(state, old, face) if face.role == old.face.role else None
            state.log += [Record("transform", who, (old,), new)] if new else []
            return new
        # Others still have to cross a space, or to run from a monster that has caught one of them.
        is_pursuing = state.combat is not None and old is state.combat.pursuer
        is_needed = old.face.role is SPACE or is_pursuing
        if who.dead or not (is_needed or stats.can_move(state, old)):
            return None
        new = state.new_token(face)
        state.log.append(Record("transform", who, (old,), new))
        if not is_needed:
            new.stands_for = old.stands_for if old.is_token or old.twin_of else old
            zones.move(state, old, GONE)
        zones.move(state, new, LIMBO, who)
        if new.face.role is MONSTER:
            yield from state.structure.provoke(state, who, new)
        elif new.face.role is CURSE:
            yield from plays.curse(state, new, who)
        elif new.face.role is HAZARD:
            yield from spawning.spring(state, new, [who])
        elif _can_lie_before(who, new):
            yield from plays.lay_out(state, who, new)
        else:
            yield from plays.receive(state, who, [new])
    return new


@instant
def equip(c: Context, who: Player, cards: Things) -> list[Card]:
    state, items = c.state, [card for card in cards_in(c, cards) if card.face.is_item]
    for card in items:
        if card.zone is HAND and card.owner:
            state.log.append(Record("carry", card.owner, (card,)))
            zones.move(state, card, TABLE, card.owner)
        if card.zone is TABLE and card.owner and not card.equipped:
            equipment.equip(state, card.owner, card)
    return items


@instant
def unequip(c: Context, who: Player, cards: Things) -> list[Card]:
    worn = [card for card in cards_in(c, cards) if card.equipped]
    for card in worn:
        zones.set_equipped(c.state, card, False)
        c.state.log.append(Record("unequip", card.owner, (card,)))
    return worn


@instant
def attach(c: Context, who: Player, cards: Things, hosts: Things) -> list[Card]:
    attached = []
    for host in cards_in(c, hosts)[:1]:
        zone = host.zone if host.zone in (COMBAT, MAP) else TABLE
        for card in cards_in(c, cards):
            if (
                (host.zone in (COMBAT, TABLE, HAND) or host.face.role is MONSTER)
                and host.zone in (COMBAT, TABLE, HAND, MAP)
                and card is not host
                and host.host is not card
            ):
                if card.face.role in _UNATTACHED or card.zone in (GONE, RULES):
                    continue
                if card.zone != zone or (zone is TABLE and card.owner is not host.owner):
                    zones.move(c.state, card, zone, who if zone is COMBAT else host.owner)
                card.host = host
                attached.append(card)
                cache.note_change(c.state, card.owner)
    return attached


@instant
def detach(c: Context, who: Player, cards: Things) -> list[Card]:
    riders = [card for card in cards_in(c, cards) if card.host]
    for card in riders:
        card.host = None
        if card.zone in (COMBAT, MAP):
            zones.move(c.state, card, DISCARDS)
        cache.note_change(c.state, card.owner)
    return riders
