"""The turn structure of the card game: set-up, then kick, loot or fight, and charity."""

from collections.abc import Callable

from kickdoor.runtime import basics, combat, events, index, moves, stats, upkeep, uses, zones
from kickdoor.runtime.decisions import PASS, Decision, Flow, Option, Picking, distinct
from kickdoor.runtime.state import Card, Event, Offer, Player, Record, State

KICK, LOOT, END = Option("kick"), Option("loot"), Option("end")


def set_up(state: State) -> Flow[None]:
    for player in state.players:
        yield from _deal(state, player)
    for player in state.players:
        sexes = [Option("sex", number=number) for number in range(len(state.box.sexes))]
        player.sex = state.box.sexes[(yield Decision(player, "branch", sexes, "sex")).number]
        state.active = player
        state.disturb()
        while options := [o for o in moves.options(state, player) if _equips_character(o)]:
            option = yield Decision(player, "setup", [PASS, *options])
            if option == PASS:
                break
            yield from moves.make(state, player, option)
        player.fresh.clear()
    yield from combat.ambushes(state)
    state.active = yield from basics.roll_off(state, list(state.players))


def _equips_character(option: Option) -> bool:
    face = option.card.face if option.card else None
    is_laid = option.action == "play" and face is not None and face.stays and face.role != "curse"
    return is_laid or option.action in ("carry", "equip", "unequip")


def _deal(state: State, player: Player) -> Flow[None]:
    player.reborn = False
    for deck in state.box.decks:
        yield from basics.draw(state, player, deck, stats.value(state, "starting_hand", player))


def turn(state: State) -> Flow[None]:
    player = state.active
    state.steps = 0
    state.log.append(Record("turn", player, amount=state.turn))
    for each in state.players:
        if each.dead:
            upkeep.revive(state, each)
    index.open_period(state, "turn", player)
    if player.reborn:
        yield from _deal(state, player)
    event = Event("turn", player)
    yield from events.before(state, event)
    yield from upkeep.tidy(state)
    yield from _phases(state, player)
    if player.reborn:
        # A last look at the table, since the next turn brings the dead back.
        yield Decision(player, "turn", [END])
    yield from events.after(state, event)
    yield from upkeep.tidy(state)
    yield from combat.ambushes(state)
    index.close_period(state, "turn")
    yield from upkeep.tidy(state)
    state.past.clear()
    state.refused.clear()
    for each in state.players:
        each.moves = each.free_moves = 0
    player.fresh.clear()
    state.active = state.players[(player.seat + 1) % len(state.players)]


def _phases(state: State, player: Player) -> Flow[None]:
    """Death ends the turn, and so every step here gives way to it."""
    if not (yield from _stage(state, lambda: [KICK], opening=True)):
        return
    looted = False
    fought = yield from _kick(state, player)
    if not (yield from combat.ambushes(state)) and not fought:
        choice = yield from _stage(state, lambda: [LOOT, *_trouble(state, player)])
        if choice and choice.card:
            state.log.append(Record("trouble", player, (choice.card,)))
            yield from combat.fight(state, player, choice.card)
        elif choice:
            looted = True
            yield from _loot(state, player)

    def exits() -> list[Option]:
        return [LOOT, END] if not looted and stats.allowed(state, "loot", player) else [END]

    while (choice := (yield from _stage(state, exits))) == LOOT:
        looted = True
        yield from _loot(state, player)
    if choice:
        yield from _charity(state, player)


def _trouble(state: State, player: Player) -> list[Option]:
    monsters = [card for card in player.hand if card.face.role == "monster"]
    return [Option("trouble", card) for card in distinct(state, monsters)]


def _stage(
    state: State, exits: Callable[[], list[Option]], opening: bool = False
) -> Flow[Option | None]:
    """Let players act until the active one moves the turn on, or dies.

    The others act as a turn opens, when they have just got cards, and when the active one waits.
    """
    active, everyone, may_wait = state.active, opening, True
    while not active.reborn:
        yield from combat.ambushes(state)
        for other in state.living_from(active)[1:]:
            if everyone or other.fresh:
                may_wait |= yield from _aside(state, other, everyone)
        if active.reborn:
            break
        leaving = exits()
        options = [*leaving, *moves.options(state, active), *[PASS] * may_wait]
        option = yield Decision(active, "turn", options)
        if option in leaving:
            state.steps = 0
            return option
        everyone = option == PASS
        may_wait = not everyone
        if not everyone:
            yield from moves.make(state, active, option)
    return None


def _aside(state: State, player: Player, invited: bool) -> Flow[bool]:
    """One player's chance on another's turn. Says whether they took it."""
    acted = False
    while not (player.dead or state.active.reborn) and (options := moves.options(state, player)):
        if not (invited or acted or any(option.card in player.fresh for option in options)):
            break
        option = yield Decision(player, "aside", [PASS, *options])
        if option == PASS:
            break
        acted = True
        yield from moves.make(state, player, option)
        yield from combat.ambushes(state)
    player.fresh.clear()
    return acted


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
    state.log.append(Record("kick" if draw.cards else "empty_room", player, tuple(draw.cards)))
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


def _charity(state: State, player: Player) -> Flow[None]:
    event = Event("charity", player)
    if not (yield from events.before(state, event)) or player.reborn:
        return
    surplus = len(player.hand) - stats.value(state, "hand_limit", player)
    poorest = upkeep.lowest(state, state.living_from(player))
    reason = "discard" if player in poorest else "charity"
    cards = yield from Picking(state, player, reason).exactly(player.hand, surplus)
    if player in poorest:
        yield from basics.part_with(state, cards, None)
    elif cards:
        yield from _share_out(state, player, cards, poorest)
    yield from events.after(state, event)


def _share_out(state: State, giver: Player, cards: list[Card], takers: list[Player]) -> Flow[None]:
    share, odd = divmod(len(cards), len(takers))
    favoured = yield from Picking(state, giver, "larger_share").exactly(takers, odd)
    gifts = []
    for taker in takers:
        picking = Picking(state, giver, "gift", offer=Offer(giver, taker))
        gift = yield from picking.exactly(cards, share + (taker in favoured))
        cards = [card for card in cards if card not in gift]
        gifts.append((taker, gift))
    for taker, gift in gifts:
        if gift := [card for card in gift if card in giver.hand and not taker.dead]:
            state.log.append(Record("charity", giver, tuple(gift), taker, seen_by=(giver, taker)))
            yield from uses.receive(state, taker, gift)
