"""What every turn structure has: set-up, chances to act, charity, and passing the turn on."""

from collections.abc import Callable

from kickdoor.runtime.actions import dice, draws, events, zones
from kickdoor.runtime.data.decisions import END, PASS, Decision, Flow, Option, Wish
from kickdoor.runtime.data.definitions import Use
from kickdoor.runtime.data.names import CURSE, DISCARDS, Action, Ask
from kickdoor.runtime.data.state import Card, Event, Player, Record, State
from kickdoor.runtime.flow import combat, moves, upkeep
from kickdoor.runtime.queries import cache, index, stats, uses


def set_up(state: State) -> Flow[None]:
    for player in state.players:
        yield from deal(state, player)
    for player in state.players:
        sexes = [Option(Action.SEX, number=number) for number in range(len(state.box.sexes))]
        player.sex = state.box.sexes[(yield Decision(player, Ask.BRANCH, sexes, "sex")).number]
        state.active = player
        cache.note_change(state, player)
        while options := _outfitting(state, player):
            option = yield Decision(player, Ask.SETUP, [PASS, *options])
            if option is PASS:
                break
            yield from moves.make(state, player, option)
        player.fresh.clear()
    yield from ambushes(state)
    state.active = yield from dice.roll_off(state, list(state.players))


def _outfitting(state: State, player: Player) -> list[Option]:
    def is_laid(card: Card, use: Use) -> bool:
        return use in card.face.plays and card.face.stays and card.face.role is not CURSE

    laid = [x for x in uses.options(state, player, only=is_laid) if x.action is Action.PLAY]
    return laid + moves.laying_out(state, player) + moves.changes(state, player)


def deal(state: State, player: Player) -> Flow[None]:
    player.reborn = False
    for deck in state.box.dealt:
        yield from draws.draw(state, player, deck, stats.value(state, "starting_hand", player))


def begin(state: State) -> Player:
    state.steps = 0
    state.log.append(Record("turn", state.active, amount=state.turn))
    index.open_period(state, "turn", state.active)
    return state.active


def play(state: State, phases: Callable[[State, Player], Flow[None]]) -> Flow[None]:
    event = Event("turn", player := state.active)
    is_skipped = not (yield from events.before(state, event))
    if is_skipped:
        state.log.append(Record("skip", player))
    yield from upkeep.tidy(state)
    if is_skipped:
        yield from ambushes(state)
        return
    yield from phases(state, player)
    if player.reborn:
        yield Decision(player, Ask.TURN, [END])  # a last look at the table
    yield from events.after(state, event)
    yield from upkeep.tidy(state)
    yield from ambushes(state)


def finish(state: State) -> Flow[None]:
    index.close_period(state, "turn")
    yield from upkeep.tidy(state)
    state.turn_began, state.is_halted = state.tick(), False
    state.kickers.clear()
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
    """Let players act until the active one moves the turn on, loses it or is interrupted.

    The others act as a turn opens, when they have just got cards, and when the active one waits.
    """
    active, everyone, may_wait = state.active, opening, True
    while not (active.reborn or state.is_halted):
        if state.ambush or state.kickers:
            yield from ambushes(state)
        for other in active.circle[1:]:
            if (everyone or other.fresh) and not (other.absent or is_interrupted()):
                may_wait |= yield from _aside(state, other, everyone)
        if active.reborn or state.is_halted or is_interrupted():
            break
        leaving = exits()
        option = yield _own_turn(state, leaving, [PASS] if may_wait else [])
        if option in leaving:
            state.steps = 0
            return option
        everyone = option is PASS
        may_wait = not everyone
        if not everyone:
            yield from moves.make(state, active, option)
    return None


def _own_turn(state: State, leaving: list[Option], waiting: list[Option]) -> Decision:
    def lister(wish: Wish) -> list[Option]:
        return leaving + moves.options(state, player, wish) + waiting

    player, listed = state.active, leaving + waiting
    is_a_choice = len(listed) > 1 or moves.has_any(state, player)
    return Decision(player, Ask.TURN, listed, lister=lister if is_a_choice else None)


def _can_use_fresh(state: State, player: Player) -> bool:
    found = uses.options(state, player, only=lambda card, _: card in player.fresh)
    return bool(found or (not player.dead and moves.laying_out(state, player)))


def _aside(state: State, player: Player, invited: bool) -> Flow[bool]:
    """One player's chance on another's turn. Says whether they took it."""
    acted = False
    while not state.active.reborn and (invited or acted or _can_use_fresh(state, player)):
        decision = moves.chance(state, player, Ask.ASIDE)
        option = (yield decision) if decision else PASS
        if option is PASS:
            break
        acted = True
        yield from moves.make(state, player, option)
        yield from ambushes(state)
    player.fresh.clear()
    return acted


def is_over_for(state: State, player: Player) -> bool:
    return state.is_halted and player is state.active


def count_combat(state: State) -> None:
    counts = state.usage.setdefault("turn", {})
    counts["combat"] = counts.get("combat", 0) + 1
    if counts["combat"] > events.MAX_MONSTERS:
        raise events.endless(state)


def ambushes(state: State) -> Flow[bool]:
    """Fight what has been provoked, and kick what is due. Says whether the active player fought."""
    fought = False
    while state.ambush or state.kickers:
        count_combat(state)
        if not state.ambush:
            kicker = state.kickers.pop(0)
            if not (kicker.reborn or is_over_for(state, kicker)):
                has_met = yield from state.structure.kick(state, kicker)
                fought |= has_met and kicker is state.active
            continue
        monster, player = state.ambush[0], state.ambush[0].owner
        if player is None or player.dead:
            zones.move(state, monster, DISCARDS)
        else:
            fought |= player is state.active
            state.log.append(Record("ambush", player, (monster,)))
            yield from combat.fight(state, player, monster)
    return fought
