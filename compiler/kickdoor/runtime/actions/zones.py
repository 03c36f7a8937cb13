"""Moves cards. Nothing else does, so every card is in exactly one place."""

from typing import Final

from kickdoor.runtime.data.definitions import Face
from kickdoor.runtime.data.names import (
    COMBAT,
    CORPSE,
    CURSE,
    DECK,
    DISCARDS,
    GONE,
    HAND,
    LIMBO,
    MAP,
    MONSTER,
    RULES,
    TABLE,
    TILES,
    Zone,
)
from kickdoor.runtime.data.state import Card, Lasting, Player, Record, State
from kickdoor.runtime.queries import cache, index, places
from kickdoor.runtime.queries.modifiers import allowed

_CARRYING: Final = (TABLE, LIMBO, CORPSE, MAP)  # where a card that follows its host can follow it
_IN_PLAY: Final = frozenset((TABLE, COMBAT, MAP, RULES))


def move(state: State, card: Card, zone: Zone, owner: Player | None = None) -> None:
    riders = places.attached(state, card)
    following = riders and [rider for rider in riders if follows(state, rider, zone)]
    if card.is_token and zone in (DISCARDS, DECK):
        if card.stands_for:
            move(state, card.stands_for, zone)
        zone, owner = GONE, None
    if card.zone in _IN_PLAY:
        _take_out_of_play(state, card)
    elif card.owner and card in card.owner.fresh:
        card.owner.fresh.remove(card)
    pile = places.pile_of(state, card)
    del pile[-1 if pile[-1] is card else pile.index(card)]
    card.zone, card.owner = GONE if card.twin_of and zone is not COMBAT else zone, owner
    card.host, card.faceup = None, card.faceup and zone in (LIMBO, COMBAT)
    places.pile_of(state, card).append(card)
    if card.zone in _IN_PLAY:
        if card.zone is MAP and card.face.role not in TILES:
            state.map.pieces.append(card)
        card.at = card.at if zone in (COMBAT, MAP) else None
        cache.note_change(state, owner if zone is TABLE else None)
        if index.is_working(card):
            index.enter(state, card)
    else:
        card.traits, card.at = card.face.traits, None
        if state.counters and zone in (DISCARDS, DECK):
            _clear_counters(state, card)
    for rider in riders:
        if rider in following:
            move(state, rider, zone, owner)
            rider.host = card
            if owner:
                cache.forget_table(owner)
        else:
            _fall_off(state, rider, card)


def discard(state: State, card: Card, player: Player | None) -> None:
    state.log.append(Record("discard", player, (card,)))
    move(state, card, DISCARDS)


def _clear_counters(state: State, card: Card) -> None:
    for name, lasts in state.box.counters.items():
        if lasts == "play":
            state.counters.pop((name, card), None)


def _take_out_of_play(state: State, card: Card) -> None:
    if card.since:
        index.leave(state, card)
    cache.note_change(state, card.owner if card.zone is TABLE else None)
    card.equipped = False
    if card.zone is MAP and card.face.role not in TILES:
        state.map.pieces.remove(card)
    if card.face.role is CURSE and card.zone is TABLE:
        index.end(state, _started_by(state, card))
    if card.zone is COMBAT and card.face.role is not MONSTER:
        # A card that was played into the combat counts only while it lies there.
        index.end(state, [each for each in _started_by(state, card) if _holds_now(each)])
    if card.zone is COMBAT and state.combat:
        for group in (state.combat.monsters, state.combat.killed, state.combat.defeated):
            if card in group:
                group.remove(card)


def _started_by(state: State, card: Card) -> list[Lasting]:
    return [lasting for lasting in state.lasting if lasting.card is card]


def _holds_now(lasting: Lasting) -> bool:
    return lasting.ends.period == "combat" and not lasting.waiting


def stock(state: State, face: Face) -> None:
    """Put a new card on its deck."""
    card = state.new_card(face)
    card.zone = DECK
    state.decks[face.deck].append(card)


def follows(state: State, rider: Card, zone: Zone) -> bool:
    """Whether a card goes along with its host. Away from a table, it has been asked already."""
    if rider.zone is TABLE:
        return zone in _CARRYING and allowed(state, "follow_host", rider)
    if rider.zone is COMBAT:
        return zone is MAP
    return zone in _CARRYING or (rider.zone, zone) == (MAP, COMBAT)


def _fall_off(state: State, rider: Card, host: Card) -> None:
    twins = state.combat.cards if state.combat and rider.zone is COMBAT else []
    rider.host = next((card for card in twins if card.original is host.original), None)
    if rider.host is None and not (rider.face.is_item and rider.zone is TABLE):
        if rider.zone is TABLE:
            state.log.append(Record("discard", rider.owner, (rider,)))
        move(state, rider, DISCARDS)


def set_equipped(state: State, card: Card, equipped: bool) -> None:
    if card.since:
        index.leave(state, card)
    card.equipped = equipped
    if index.is_working(card):
        index.enter(state, card)
    cache.note_change(state, card.owner)


def to_hand(state: State, card: Card, player: Player) -> None:
    """Give a card to a player's hand, from where it can be played at once."""
    move(state, card, HAND, player)
    if card.zone is HAND:
        player.fresh.append(card)


def reshuffle(state: State, deck: str) -> None:
    """Put the discards under what is left of their deck."""
    if discards := state.discards[deck]:
        state.chance.shuffle(discards)
        for card in discards:
            card.zone = DECK
        state.decks[deck][:0] = discards
        discards.clear()
        state.log.append(Record("reshuffle", word=deck))


def top_of_deck(state: State, deck: str) -> Card | None:
    pile = state.decks[deck]
    if not pile:
        reshuffle(state, deck)
    return pile[-1] if pile else None
