"""The turn structure of the card game: kick, loot or fight, and charity."""

from kickdoor.runtime import basics, combat, events, stats, turns, upkeep, uses, zones
from kickdoor.runtime.decisions import Flow, Option, distinct
from kickdoor.runtime.state import Card, Event, Player, Record, State
from kickdoor.runtime.turns import END

KICK, LOOT = Option("kick"), Option("loot")
set_up = turns.set_up


def turn(state: State) -> Flow[None]:
    player = turns.begin(state)
    for each in state.players:
        if each.dead:
            yield from upkeep.revive(state, each)
    if player.reborn:
        yield from turns.deal(state, player)
    yield from turns.play(state, _phases)
    yield from turns.finish(state)


def _phases(state: State, player: Player) -> Flow[None]:
    """Death ends the turn, and so every step here gives way to it."""
    if not (yield from turns.stage(state, lambda: [KICK], opening=True)):
        return
    looted = False
    fought = yield from _kick(state, player)
    if not (state.ambush and (yield from turns.ambushes(state))) and not fought:
        choice = yield from turns.stage(state, lambda: [LOOT, *_trouble(state, player)])
        if choice and choice.card:
            state.log.append(Record("trouble", player, (choice.card,)))
            yield from combat.fight(state, player, choice.card)
        elif choice:
            looted = True
            yield from _loot(state, player)

    def exits() -> list[Option]:
        return [LOOT, END] if not looted and stats.allowed(state, "loot", player) else [END]

    while (choice := (yield from turns.stage(state, exits))) is LOOT:
        looted = True
        yield from _loot(state, player)
    if choice:
        yield from turns.charity(state, player)


def _trouble(state: State, player: Player) -> list[Option]:
    monsters = [card for card in player.hand if card.face.role == "monster"]
    return [
        Option("trouble", card)
        for card in distinct(state, monsters)
        if uses.may_play(state, player, card)
    ]


def _kick(state: State, player: Player) -> Flow[bool]:
    """Whether there was a monster behind the door."""
    card = yield from _open_door(state, player)
    if card and card.face.role == "monster" and not player.reborn:
        yield from combat.fight(state, player, card)
        return True
    if card and player.reborn:
        zones.move(state, card, "discards")
    elif card and card.face.role == "curse":
        uses.remind(state, card, player)
        yield from uses.curse(state, card, player)
    elif card:
        yield from uses.receive(state, player, [card])
    yield from upkeep.tidy(state)
    return False


def _open_door(state: State, player: Player) -> Flow[Card | None]:
    """The card behind the door, unless some other card has dealt with it."""
    kick = Event("kick", player)
    if not (yield from events.before(state, kick)):
        return None
    draw = yield from basics.take_from_deck(state, player, state.box.decks[0], 1, faceup=True)
    state.log.append(Record("kick" if draw.cards else "empty_room", player, draw.cards))
    if not draw.cards:
        return None
    kick.subject = card = draw.cards[0]
    yield from events.after(state, draw)
    yield from events.after(state, kick)
    return card if card.zone == "limbo" else None


def _loot(state: State, player: Player) -> Flow[None]:
    state.log.append(Record("loot", player))
    event = Event("loot", player)
    if (yield from events.before(state, event)):
        yield from basics.draw(state, player, state.box.decks[0], 1)
        yield from events.after(state, event)
    yield from upkeep.tidy(state)
