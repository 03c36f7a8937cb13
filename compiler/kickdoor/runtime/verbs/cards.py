"""Verbs that move, equip and attach cards."""

from kickdoor.runtime import basics, equipment, zones
from kickdoor.runtime.context import Context, Things, cards_in, living_in
from kickdoor.runtime.decisions import Flow
from kickdoor.runtime.state import Card, Player, Record
from kickdoor.runtime.verbs import instant
from kickdoor.runtime.verbs.fighting import summon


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


@instant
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


@instant
def detach(c: Context, who: Player, cards: Things) -> list[Card]:
    riders = [card for card in cards_in(c, cards) if card.host]
    for card in riders:
        card.host = None
        if card.zone == "combat":
            zones.move(c.state, card, "discards")
    c.state.disturb()
    return riders
