"""Rolling, drawing, losing cards, changing level and dying: one way for each."""

from collections.abc import Sequence

from kickdoor.runtime import equipment, events, stats, uses, zones
from kickdoor.runtime.decisions import Flow
from kickdoor.runtime.dungeon import floor, tiles
from kickdoor.runtime.errors import OutOfDice
from kickdoor.runtime.state import Card, Event, Player, Record, State, Thing

MAX_DICE = 20
_NEVER_HELD = ("monster", "hazard")  # in the dungeon


def throw(state: State, player: Player, sides: int) -> int:
    if state.dice is None:
        return state.chance.below(sides) + 1
    if state.dice and state.dice[0] <= sides:
        return state.dice.pop(0)
    raise OutOfDice(f"{player.name} needs a roll of a d{sides}")


def dice_of(state: State, thing: Thing) -> int:
    return min(stats.value(state, "dice", thing), MAX_DICE)


def roll(state: State, player: Player, sides: int = 6) -> Flow[int]:
    while True:
        face = throw(state, player, sides)
        state.log.append(Record("roll", player, amount=face))
        event = Event("roll", player, amount=face, sides=sides)
        yield from events.after(state, event)
        if not event.again:
            return event.amount + (stats.value(state, "rolls", player) if sides == 6 else 0)
        events.count_step(state)


def roll_off(state: State, players: list[Player]) -> Flow[Player]:
    """Whoever rolls highest; those who tie roll again."""
    while len(players) > 1:
        events.count_step(state)
        state.log.append(Record("roll_off"))
        results = []
        for player in players:
            results.append((yield from roll(state, player)))
        players = [p for p, result in zip(players, results, strict=True) if result == max(results)]
    return players[0]


def take_from_deck(
    state: State, player: Player, deck: str, amount: int, faceup: bool
) -> Flow[Event]:
    """Draw into limbo. The event says who drew what; `after` is still to be announced."""
    event = Event("faceup_draw" if faceup else "draw", player, amount=amount, deck=deck)
    if (yield from events.before(state, event)) and not event.player.absent:
        while len(event.cards) < amount and (card := zones.top_of_deck(state, deck)):
            zones.move(state, card, "limbo")
            event.cards += (card,)
    for card in event.cards:
        card.faceup = faceup
    return event


def draw(
    state: State, player: Player, deck: str, amount: int, faceup: bool = False
) -> Flow[list[Card]]:
    if amount <= 0 or player.absent:
        return []
    event = yield from take_from_deck(state, player, deck, amount, faceup)
    if event.player.absent:
        for card in event.cards:
            zones.move(state, card, "discards")
    elif event.cards:
        drawer, seen_by = event.player, None if faceup else (event.player,)
        state.log.append(Record("draw", drawer, event.cards, word=deck, seen_by=seen_by))
        yield from uses.receive(state, drawer, event.cards)
        yield from events.after(state, event)
    return list(event.cards)


def part_with(
    state: State,
    cards: Sequence[Card],
    cause: Card | None,
    taker: Player | None = None,
    dropping: bool = False,
) -> Flow[list[Card]]:
    """Move cards from wherever they are to their discard piles, to a player or to the floor."""
    moved, places = [], [(card, card.zone, card.owner) for card in cards]
    for card, zone, owner in places:
        event = Event("loss", owner, card, cause) if owner and zone in ("hand", "table") else None
        if (card.zone, card.owner) != (zone, owner):
            continue
        if taker and (taker.dead or (taker is owner and event)):
            continue
        if taker and state.map and card.face.role in _NEVER_HELD:
            continue
        if not can_move(state, card) or (
            taker and not stats.allowed(state, "receive", taker, card)
        ):
            continue
        if event and not (yield from events.before(state, event)):
            continue
        if (card.zone, card.owner) != (zone, owner):
            continue
        departed = events.listeners(state, "after", event) if event else []
        moved.append(card)
        if dropping and owner:
            state.log.append(Record("drop", owner, (card,)))
            tiles.put(state, card, owner.at)
        elif taker is None:
            state.log.append(Record("discard", owner if event else None, (card,)))
            zones.move(state, card, "discards")
        else:
            secret = zone in ("hand", "deck")
            seen_by = (taker, owner or taker) if secret else None
            state.log.append(
                Record("take", taker, (card,), owner if event else None, seen_by=seen_by)
            )
            if zone in ("table", "map"):
                equipment.carry(state, taker, card)
            else:
                yield from uses.receive(state, taker, [card])
        if event:
            yield from events.after(state, event, departed)
    return moved


def can_move(state: State, card: Card) -> bool:
    """Whether a card's effect or a player may take it from where it is."""
    role = card.face.role
    if role in ("room", "link") or (role == "hazard" and card.zone == "map"):
        return False
    if card.zone == "combat":
        return stats.allowed(state, "be_removed", card)
    return card.zone not in ("gone", "rules") and stats.allowed(state, "be_lost", card)


def movable(state: State, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if can_move(state, card)]


def highest_level(state: State, player: Player, may_win: bool) -> int:
    may_win = may_win and stats.allowed(state, "reach_winning_level", player)
    return stats.value(state, "winning_level", player) - (not may_win)


def gain_levels(state: State, player: Player, amount: int, may_win: bool = False) -> Flow[int]:
    if amount <= 0 or player.dead:
        return 0
    if player.level >= highest_level(state, player, may_win):
        # A card may have lowered the winning level to where the player already is.
        _win_by_level(
            state, player, may_win and stats.allowed(state, "reach_winning_level", player)
        )
        return 0
    event = Event("level_gain", player, amount=amount)
    if not (yield from events.before(state, event)) or event.player.dead:
        return 0
    player = event.player
    may_win = may_win and stats.allowed(state, "reach_winning_level", player)
    top = highest_level(state, player, may_win)
    event.amount = max(min(amount, top - player.level), 0)
    yield from _change_level(state, event, event.amount)
    _win_by_level(state, player, may_win)
    return event.amount


def _win_by_level(state: State, player: Player, may_win: bool) -> None:
    is_there = may_win and player.level >= stats.value(state, "winning_level", player)
    if is_there and stats.allowed(state, "win_by_level", player):
        win(state, player)


def lose_levels(state: State, player: Player, amount: int) -> Flow[int]:
    if amount <= 0 or player.level == 1:
        return 0
    event = Event("level_loss", player, amount=amount)
    if not (yield from events.before(state, event)):
        return 0
    event.amount = min(amount, event.player.level - 1)
    yield from _change_level(state, event, -event.amount)
    return event.amount


def _change_level(state: State, event: Event, change: int) -> Flow[None]:
    if change:
        event.player.level += change
        state.disturb()
        state.log.append(Record(event.name, event.player, amount=event.player.level))
        yield from events.after(state, event)


def win(state: State, player: Player, by: Card | None = None) -> None:
    """The game ends once the card or combat at hand is done, so several can win together."""
    if not player.dead:
        state.winners.setdefault(player, by)


def die(state: State, player: Player) -> Flow[None]:
    event = Event("death", player)
    if player.dead or not (yield from events.before(state, event)):
        return
    departed = events.listeners(state, "after", event)
    player.dead = player.reborn = True
    player.absent = not stats.allowed(state, "play_while_dead", player)
    state.log.append(Record("death", player))
    lost = [
        card
        for card in player.table
        if card.face.role not in ("trait", "curse")
        and not stats.allowed(state, "survive_death", card)
    ]
    for card in [card for card in lost if card.host and not zones.follows(state, card, "corpse")]:
        card.host = None
    lost = [card for card in lost if card.host is None]
    if state.map:
        floor.leave_body(state, player, lost)
    else:
        for card in (*lost, *player.hand):
            zones.move(state, card, "corpse", player)
    state.disturb(player)
    yield from events.after(state, event, departed)
