"""Moves cards. Nothing else does, so every card is in exactly one place."""

from kickdoor.runtime import index, stats
from kickdoor.runtime.definitions import Face
from kickdoor.runtime.state import Card, Lasting, Player, Record, State

_CARRYING = ("table", "limbo", "corpse", "map")  # where a card that follows its host can follow it
_HOSTING = frozenset((*_CARRYING, "combat"))
_IN_PLAY = frozenset(("table", "combat", "map", "rules"))


def pile_of(state: State, card: Card) -> list[Card]:
    zone, owner = card.zone, card.owner
    if zone == "limbo":
        return state.limbo
    if owner and zone in {"hand", "table", "corpse", "rules"}:
        pile: list[Card] = getattr(owner, zone)
        return pile
    if zone in ("deck", "discards"):
        return (state.decks if zone == "deck" else state.discards)[card.face.deck]
    if zone in ("combat", "map"):
        place = state.combat if zone == "combat" else state.map
        assert place is not None
        return place.cards
    return state.ambush if zone == "ambush" else [card]


def attached(state: State, host: Card) -> list[Card]:
    riders = []
    for card in pile_of(state, host) if host.zone in _HOSTING else ():
        if card.host is host:
            riders.append(card)
    return riders


def move(state: State, card: Card, zone: str, owner: Player | None = None) -> None:
    riders = attached(state, card) if card.zone in _HOSTING else []
    following = riders and _following(state, riders, zone)
    if card.is_token and zone in ("discards", "deck"):
        if card.stands_for:
            move(state, card.stands_for, zone)
        zone, owner = "gone", None
    if card.zone in _IN_PLAY:
        _take_out_of_play(state, card)
    elif card.owner and card in card.owner.fresh:
        card.owner.fresh.remove(card)
    pile = pile_of(state, card)
    del pile[-1 if pile[-1] is card else pile.index(card)]
    card.zone, card.owner = "gone" if card.twin_of and zone != "combat" else zone, owner
    card.host, card.faceup = None, card.faceup and zone in ("limbo", "combat")
    pile_of(state, card).append(card)
    if card.zone in _IN_PLAY:
        card.at = card.at if zone in ("combat", "map") else None
        state.disturb(owner if zone == "table" else None)
        if index.is_working(card):
            index.enter(state, card)
    else:
        card.traits, card.at = card.face.traits, None
    for rider in riders:
        if rider in following:
            move(state, rider, zone, owner)
            rider.host = card
        else:
            _fall_off(state, rider, card)


def _take_out_of_play(state: State, card: Card) -> None:
    if card.since:
        index.leave(state, card)
    state.disturb(card.owner if card.zone == "table" else None)
    card.equipped = False
    if card.face.role == "curse" and card.zone == "table":
        index.end(state, _started_by(state, card))
    if card.zone == "combat" and card.face.role != "monster":
        # A card that was played into the combat counts only while it lies there.
        index.end(state, [each for each in _started_by(state, card) if _holds_now(each)])
    if card.zone == "combat" and state.combat:
        for group in (state.combat.monsters, state.combat.killed, state.combat.defeated):
            if card in group:
                group.remove(card)


def _started_by(state: State, card: Card) -> list[Lasting]:
    return [lasting for lasting in state.lasting if lasting.card is card]


def _holds_now(lasting: Lasting) -> bool:
    return lasting.ends == "combat" and not lasting.waiting


def stock(state: State, face: Face) -> None:
    """Put a new card on its deck."""
    card = state.new_card(face)
    card.zone = "deck"
    state.decks[face.deck].append(card)


def follows(state: State, rider: Card, zone: str) -> bool:
    """Whether a card goes along with its host. Away from a table, it has been asked already."""
    if rider.zone == "table":
        return zone in _CARRYING and stats.allowed(state, "follow_host", rider)
    if rider.zone == "combat":
        return zone == "map"
    return zone in _CARRYING or (rider.zone, zone) == ("map", "combat")


def _following(state: State, riders: list[Card], zone: str) -> list[Card]:
    return [rider for rider in riders if follows(state, rider, zone)]


def _fall_off(state: State, rider: Card, host: Card) -> None:
    twins = state.combat.cards if state.combat and rider.zone == "combat" else []
    rider.host = next((card for card in twins if card.original is host.original), None)
    if rider.host is None and not (rider.face.is_item and rider.zone == "table"):
        if rider.zone == "table":
            state.log.append(Record("discard", rider.owner, (rider,)))
        move(state, rider, "discards")


def set_equipped(state: State, card: Card, equipped: bool) -> None:
    if card.since:
        index.leave(state, card)
    card.equipped = equipped
    if index.is_working(card):
        index.enter(state, card)
    state.disturb(card.owner)


def to_hand(state: State, card: Card, player: Player) -> None:
    """Give a card to a player's hand, from where it can be played at once."""
    move(state, card, "hand", player)
    if card.zone == "hand":
        player.fresh.append(card)


def top_of_deck(state: State, deck: str) -> Card | None:
    pile = state.decks[deck]
    if not pile and state.discards[deck]:
        pile += state.discards[deck]
        state.discards[deck].clear()
        state.chance.shuffle(pile)
        for card in pile:
            card.zone = "deck"
        state.log.append(Record("reshuffle", word=deck))
    return pile[-1] if pile else None
