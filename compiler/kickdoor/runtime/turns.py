"""What every turn structure has: set-up, chances to act, charity, and passing the turn on."""

from collections.abc import Callable

from kickdoor.runtime import basics, combat, events, index, moves, stats, upkeep, uses, zones
from kickdoor.runtime.decisions import PASS, Decision, Flow, Option, Picking
from kickdoor.runtime.state import Card, Event, Offer, Player, Record, State

END = Option("end")


def set_up(state: State) -> Flow[None]:
    for player in state.players:
        yield from deal(state, player)
    for player in state.players:
        sexes = [Option("sex", number=number) for number in range(len(state.box.sexes))]
        player.sex = state.box.sexes[(yield Decision(player, "branch", sexes, "sex")).number]
        state.active = player
        state.disturb(player)
        while options := list(filter(_equips_character, moves.options(state, player))):
            option = yield Decision(player, "setup", [PASS, *options])
            if option is PASS:
                break
            yield from moves.make(state, player, option)
        player.fresh.clear()
    yield from ambushes(state)
    state.active = yield from basics.roll_off(state, list(state.players))


def _equips_character(option: Option) -> bool:
    face = option.card.face if option.card else None
    is_laid = option.action == "play" and face is not None and face.stays and face.role != "curse"
    return is_laid or option.action in ("carry", "equip", "unequip")


def deal(state: State, player: Player) -> Flow[None]:
    player.reborn = False
    for deck in state.box.dealt:
        yield from basics.draw(state, player, deck, stats.value(state, "starting_hand", player))


def begin(state: State) -> Player:
    state.steps = 0
    state.log.append(Record("turn", state.active, amount=state.turn))
    index.open_period(state, "turn", state.active)
    return state.active


def play(state: State, phases: Callable[[State, Player], Flow[None]]) -> Flow[None]:
    event = Event("turn", player := state.active)
    is_skipped = not (yield from events.before(state, event))
    state.log += [Record("skip", player)] * is_skipped
    yield from upkeep.tidy(state)
    if is_skipped:
        yield from ambushes(state)
        return
    yield from phases(state, player)
    if player.reborn:
        yield Decision(player, "turn", [END])  # a last look at the table
    yield from events.after(state, event)
    yield from upkeep.tidy(state)
    yield from ambushes(state)


def finish(state: State) -> Flow[None]:
    index.close_period(state, "turn")
    yield from upkeep.tidy(state)
    state.past.clear()
    state.refused.clear()
    for each in state.players:
        each.moves = each.free_moves = 0
    state.active.fresh.clear()
    state.active = state.players[(state.active.seat + 1) % len(state.players)]


def stage(
    state: State,
    exits: Callable[[], list[Option]],
    opening: bool = False,
    is_interrupted: Callable[[], bool] = bool,
) -> Flow[Option | None]:
    """Let players act until the active one moves the turn on, dies or is interrupted.

    The others act as a turn opens, when they have just got cards, and when the active one waits.
    """
    active, everyone, may_wait = state.active, opening, True
    while not active.reborn:
        if state.ambush:
            yield from ambushes(state)
        for other in active.circle[1:]:
            if (everyone or other.fresh) and not (other.absent or is_interrupted()):
                may_wait |= yield from _aside(state, other, everyone)
        if active.reborn or is_interrupted():
            break
        leaving = exits()
        options = leaving + moves.options(state, active)
        if may_wait:
            options.append(PASS)
        option = yield Decision(active, "turn", options)
        if option in leaving:
            state.steps = 0
            return option
        everyone = option is PASS
        may_wait = not everyone
        if not everyone:
            yield from moves.make(state, active, option)
    return None


def _aside(state: State, player: Player, invited: bool) -> Flow[bool]:
    """One player's chance on another's turn. Says whether they took it."""
    acted = False
    while not (player.absent or state.active.reborn) and (options := moves.options(state, player)):
        if not (invited or acted or any(option.card in player.fresh for option in options)):
            break
        option = yield Decision(player, "aside", [PASS, *options])
        if option is PASS:
            break
        acted = True
        yield from moves.make(state, player, option)
        yield from ambushes(state)
    player.fresh.clear()
    return acted


def count_combat(state: State) -> None:
    counts = state.usage.setdefault("turn", {})
    counts["combat"] = counts.get("combat", 0) + 1
    if counts["combat"] > events.MAX_MONSTERS:
        raise events.endless(state)


def ambushes(state: State) -> Flow[bool]:
    """Fight what has been provoked. Says whether the active player had to."""
    fought = False
    while state.ambush:
        monster, player = state.ambush[0], state.ambush[0].owner
        count_combat(state)
        if player is None or player.dead:
            zones.move(state, monster, "discards")
        else:
            fought |= player is state.active
            state.log.append(Record("ambush", player, (monster,)))
            yield from combat.fight(state, player, monster)
    return fought


def charity(state: State, player: Player) -> Flow[None]:
    event = Event("charity", player)
    if not (yield from events.before(state, event)) or player.reborn:
        return
    surplus = len(player.hand) - stats.value(state, "hand_limit", player)
    if surplus > 0:
        poorest = upkeep.lowest(state, state.playing_from(player))
        reason = "discard" if player in poorest else "charity"
        cards = yield from Picking(state, player, reason).exactly(player.hand, surplus)
        if player in poorest:
            yield from basics.part_with(state, cards, None)
        else:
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
        if gift := [card for card in gift if card in giver.hand and not taker.absent]:
            state.log.append(Record("charity", giver, tuple(gift), taker, seen_by=(giver, taker)))
            yield from uses.receive(state, taker, gift)
