"""Playing a card or activating an ability."""

from collections.abc import Sequence

from kickdoor.runtime.actions import equipment, events, zones
from kickdoor.runtime.actions.picking import Picking
from kickdoor.runtime.data.context import Context
from kickdoor.runtime.data.decisions import Flow, Option
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import (
    COMBAT,
    CORPSE,
    CURSE,
    DISCARDS,
    ENHANCER,
    LIMBO,
    MAP,
    TABLE,
    TRAIT,
    Action,
)
from kickdoor.runtime.data.state import Card, Event, Player, Record, State
from kickdoor.runtime.queries import outfit, places, uses
from kickdoor.runtime.queries.modifiers import allowed


def perform(state: State, player: Player, option: Option, event: Event | None = None) -> Flow[None]:
    card, use = option.card, option.use
    assert card and use
    c = Context(state, card, player, event, option.target, playing=option.action is Action.PLAY)
    if use.limit:
        counts, key = uses.tally(c, use)
        counts[key] = counts.get(key, 0) + 1
    if option.action is not Action.HACK:  # the hack itself says so, once it is paid for
        state.log.append(Record(option.action, player, (card,), option.target, word=use.id))
    if not c.playing:
        yield from _take_effect(c, use)
        return
    if state.combat and card.face.role is not ENHANCER:
        state.combat.played_from[card] = card.zone
    zones.move(state, card, LIMBO, player)
    remind(state, card, player)
    play = Event("play", player, card)
    play.played_by = player
    if (yield from events.before(state, play)) and card.zone is LIMBO:
        yield from _resolve(c, use)
        _put_away(state, card, player)
        yield from events.after(state, play)
    else:
        state.log.append(Record("cancelled", player, (card,)))
        _put_away(state, card, player)


def remind(state: State, card: Card, player: Player) -> None:
    for text in card.face.reminders:
        state.log.append(Record("reminder", player, (card,), word=text))


def _resolve(c: Context, use: Use) -> Flow[None]:
    state, card = c.state, c.card
    if card.face.role is CURSE and not use.id:
        assert isinstance(c.target, Player)
        yield from curse(state, card, c.target)
        return
    if card.face.role is ENHANCER:
        if isinstance(c.target, Card) and c.target.zone in (COMBAT, MAP):
            zones.move(state, card, c.target.zone, c.you)
            card.host = c.target
    elif card.face.stays and not use.id and not c.you.dead:
        yield from lay_out(state, c.you, card)
    yield from _take_effect(c, use)


def _take_effect(c: Context, use: Use) -> Flow[None]:
    yield from c.state.structure.prepare(c, use)
    yield from events.run(c, use.effect)


def lay_out(state: State, player: Player, card: Card) -> Flow[None]:
    """Put a card on a table. A trait that is played at the limit takes the place of old ones."""
    equipment.carry(state, player, card)
    for word in outfit.counts_toward(state, card) if card.face.role is TRAIT else ():
        if word in state.box.limits:
            picking = Picking(state, player, "discard", card)
            for old in (yield from equipment.surplus(picking, word, keeping=card)):
                zones.discard(state, old, player)


def _put_away(state: State, card: Card, player: Player) -> None:
    """A card that has resolved lies in the combat while it still counts there."""
    if card.zone is LIMBO:
        counts = any(x.card is card and x.ends.period == "combat" for x in state.lasting)
        if counts and state.combat:
            zones.move(state, card, COMBAT, player)
        else:
            zones.move(state, card, DISCARDS)


def curse(state: State, card: Card, victim: Player) -> Flow[None]:
    """Have a curse strike, whether it was kicked or played."""
    event = Event("curse", victim, card)
    event.played_by = card.owner
    if not (yield from events.before(state, event)) or event.player.dead or card.zone is not LIMBO:
        state.log.append(Record("cancelled", victim, (card,)))
        _put_away(state, card, victim)
        return
    victim = event.player
    if card.face.stays:
        zones.move(state, card, TABLE, victim)
    for use in card.face.plays:
        if not use.id:
            c = Context(state, card, victim, target=victim, playing=True)
            yield from events.run(c, use.effect)
    if card.zone is LIMBO:
        lasts = any(lasting.card is card for lasting in state.lasting)
        zones.move(state, card, TABLE if lasts else DISCARDS, victim if lasts else None)
    yield from events.after(state, event)


def receive(state: State, player: Player, cards: Sequence[Card]) -> Flow[None]:
    """Put cards in a hand, and play those that will not wait."""
    faceup = [card for card in cards if card.faceup]
    for card in cards:
        if not allowed(state, "receive", player, card):
            _turn_away(state, player, card)
        elif card.zone is CORPSE and places.attached(state, card):
            equipment.carry(state, player, card)  # a hand has no room for what follows it
        else:
            zones.to_hand(state, card, player)
    for card in cards:
        for use in card.face.plays:
            if use.immediate and card in player.hand and uses.may_play(state, player, card):
                c = Context(state, card, player, playing=True)
                legal = uses.targeted(c, Action.PLAY, use)
                targets = [option.target for option in legal if option.target]
                chosen = yield from Picking(state, player, "choose", card).exactly(targets, 1)
                if legal:
                    card.faceup = card in faceup
                    option = Option(Action.PLAY, card, chosen[0] if chosen else None, use)
                    yield from perform(state, player, option)


def _turn_away(state: State, player: Player, card: Card) -> None:
    combat = state.combat
    if combat and combat.withheld is not None and player is combat.fighter and card.zone is LIMBO:
        combat.withheld.append(card)
    else:
        zones.discard(state, card, player)
