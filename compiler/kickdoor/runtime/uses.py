"""Playing cards and activating abilities: what is legal now, and carrying it out."""

from collections.abc import Callable, Container, Sequence

from kickdoor.runtime import basics, equipment, events, stats, zones
from kickdoor.runtime.context import Context, listed
from kickdoor.runtime.decisions import Flow, Option, Picking, distinct
from kickdoor.runtime.definitions import SITUATIONS, Use, Window
from kickdoor.runtime.dungeon import grid, growth, vitals
from kickdoor.runtime.kit import kit
from kickdoor.runtime.state import Card, Combat, Event, Player, Record, State, Thing


def options(
    state: State,
    player: Player,
    event: Event | None = None,
    timing: str = "",
    only: Callable[[Card, Use], bool] | None = None,
) -> list[Option]:
    """Every card and ability that a player can use now: in answer to the event, if there is one."""
    usual = event.name if event else _situation(state, player, player is state.active)
    if not (reach := _within_reach(state, player, event, usual)):
        return []
    found: list[Option] = []
    seen: set[tuple[Use, str]] = set()
    c, fresh = Context(state, reach[0][1], player, event), event is None and player.fresh
    is_hindered = "function" in state.modifiers or "play" in state.modifiers
    for action, card, use in reach:
        if fresh:
            c.fresh = is_fresh(state, player, card)
        windows = use.open_in.get(_situation(state, player, True) if c.fresh else usual)
        if not windows or (only and not only(card, use)) or (seen and (use, card.zone) in seen):
            continue
        c.card, c.playing, c.target = card, action == "play", None
        if (event or windows[0].condition) and not _is_open(c, windows, timing):
            continue
        legal = _targeted(c, action, use)
        if legal and not (is_hindered and _is_barred(state, player, card)):
            found += legal
            if card.face.role != "item":
                state.playable.add(card.face)
            if c.playing:
                seen.add((use, card.zone))
    return _of_the_dead(player, found) if player.dead else found


def but(used: Container[object]) -> Callable[[Card, Use], bool]:
    return lambda card, use: (card, use) not in used


def _situation(state: State, player: Player, is_own_turn: bool) -> str:
    combat = state.combat
    part = 0 if combat is None else 2 if player is combat.fighter or player is combat.helper else 1
    return SITUATIONS[part + 3 if is_own_turn else part]


def _within_reach(
    state: State, player: Player, event: Event | None, occasion: str
) -> list[tuple[str, Card, Use]]:
    """The uses that may be open, and all those of the cards that have just come."""
    found, fresh = [], () if event else player.fresh
    for card in player.hand:
        if occasion in card.face.occasions or (fresh and card in fresh):
            for use in card.face.plays:
                found.append(("play", card, use))
    if player.dead:
        return found
    if state.map:
        found += _of_the_room(state, player)
    own = player.kit or kit(state, player)
    for entry in own.abilities if occasion in own.occasions else ():
        if occasion in entry[2].open_in:
            found.append(entry)
    if combat := state.combat:
        for card in combat.cards:
            for use in card.face.abilities and _at_hand(combat, card, event):
                found.append(("use", card, use))
    return found


def _of_the_room(state: State, player: Player) -> list[tuple[str, Card, Use]]:
    room = grid.room(state, player.at)
    if room is None:
        return []
    usable = (use for use in room.face.abilities if not use.is_untimed or _can_deal(state, player))
    return [("use", room, use) for use in usable]


def _at_hand(combat: Combat, card: Card, event: Event | None) -> tuple[Use, ...]:
    about = event.subject if event and event.subject in combat.cards else None
    is_there = any(stats.is_about(card, each) for each in ([about] if about else combat.monsters))
    return card.face.abilities if is_there else ()


def _of_the_dead(player: Player, plays: list[Option]) -> list[Option]:
    """The dead play only on others, and lay nothing out."""
    return [
        play
        for play in plays
        if play.card and play.target is not player
        if not play.card.face.stays or play.card.face.role == "curse"
    ]


def _can_deal(state: State, player: Player) -> bool:
    return (
        player is state.active
        and state.turn > 0
        and not (state.combat or grid.monsters(state, player.at))
        and stats.value(state, "move_left", player) >= stats.value(state, "deal_cost", player)
    )


def may_play(state: State, player: Player, card: Card) -> bool:
    """Every move that takes a card from the hand into play asks this."""
    return card.face.role == "rule" or stats.allowed(state, "play", player, card)


def _is_barred(state: State, player: Player, card: Card) -> bool:
    return not (may_play(state, player, card) and stats.functions(state, card))


def is_fresh(state: State, player: Player, card: Card) -> bool:
    """Whether a card was just received, and can be played as if on its holder's turn."""
    return (
        card in player.fresh
        and not state.is_fighting(player)
        and (state.combat is None or card.face.stays)
    )


def _is_open(c: Context, windows: list[Window], timing: str) -> bool:
    for window in windows:
        is_now = c.event is None or events.matches(window, timing, c.event, c.you)
        if is_now and (window.condition is None or window.condition(c)):
            return True
    return False


def _targeted(c: Context, action: str, use: Use) -> list[Option]:
    """An option for each target with which a use can be carried out."""
    if c.playing and not _can_enter(c, use):
        return []
    if use.payable and not use.payable(c):
        return []
    if not (use.targets or use.limit or use.suits):
        return [Option(action, c.card, None, use)]
    targets: Sequence[Thing | None] = (None,)
    if use.targets:
        targets = found = use.targets(c)
        if not found and growth.would_find_new_room(c, use.targets):
            targets = (None,)
        if len(found) > 1 and isinstance(found[0], Card) and not _is_any_fought(c.state, found):
            targets = distinct(c.state, found)
    legal = []
    for target in targets:
        c.target = target
        if (use.suits is None or use.suits(c)) and not (use.limit and _is_spent(c, use)):
            legal.append(Option(action, c.card, target, use))
    return legal


def _is_any_fought(state: State, things: Sequence[Thing]) -> bool:
    return state.combat is not None and not set(state.combat.cards).isdisjoint(things)


def _can_enter(c: Context, use: Use) -> bool:
    face = c.card.face
    if face.role == "oneshot":
        return equipment.may_use(c.state, c.you, c.card)
    if face.role == "curse" or not face.stays:
        return True
    if face.needs and not (use.payable or use.suits or face.needs(c)):  # a cost may bring it about
        return False
    if face.role == "trait":
        is_new = not equipment.has_trait(c.you, c.card)
        yielding = c.you.table
        if "be_lost" in c.state.modifiers:
            yielding = basics.movable(c.state, yielding)
        return is_new and equipment.can_carry(c.state, c.you, [c.card], yielding)
    return equipment.can_carry(c.state, c.you, [c.card])


def _tally(c: Context, use: Use) -> tuple[dict[str, int], str]:
    assert use.limit
    _, period, per_target = use.limit
    key = f"{c.you.seat} {c.card.face.key} {use.id}"
    for target in listed(c.target if per_target else None):
        key += (
            f" #{target.uid}" if isinstance(target, Card) else f" {getattr(target, 'seat', target)}"
        )
    return c.state.usage.setdefault(period, {}), key


def _is_spent(c: Context, use: Use) -> bool:
    assert use.limit
    if not c.state.usage.get(use.limit[1]):
        return False
    counts, key = _tally(c, use)
    return counts.get(key, 0) >= use.limit[0]


def perform(state: State, player: Player, option: Option, event: Event | None = None) -> Flow[None]:
    card, use = option.card, option.use
    assert card and use
    c = Context(state, card, player, event, option.target, playing=option.action == "play")
    if use.limit:
        counts, key = _tally(c, use)
        counts[key] = counts.get(key, 0) + 1
    if option.action != "hack":  # the hack itself says so, once it is paid for
        state.log.append(Record(option.action, player, (card,), option.target, word=use.id))
    if card.face.role == "room" and use.is_untimed:
        vitals.spend(state, player, max(stats.value(state, "deal_cost", player), 0))
    if not c.playing:
        yield from _take_effect(c, use)
        return
    if state.combat and card.face.role != "enhancer":
        state.combat.played_from[card] = card.zone
    zones.move(state, card, "limbo", player)
    remind(state, card, player)
    play = Event("play", player, card)
    if (yield from events.before(state, play)) and card.zone == "limbo":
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
    if card.face.role == "curse" and not use.id:
        assert isinstance(c.target, Player)
        yield from curse(state, card, c.target)
        return
    if card.face.role == "enhancer":
        if isinstance(c.target, Card) and c.target.zone in ("combat", "map"):
            zones.move(state, card, c.target.zone, c.you)
            card.host = c.target
    elif card.face.stays and not use.id and not c.you.dead:
        yield from lay_out(state, c.you, card)
    yield from _take_effect(c, use)


def _take_effect(c: Context, use: Use) -> Flow[None]:
    if use.targets and c.target is None:  # an empty room, of which there was none
        c.target = yield from growth.add_room(c.state, c.you, c.card)
    yield from events.run(c, use.effect)


def lay_out(state: State, player: Player, card: Card) -> Flow[None]:
    """Put a card on a table. A trait that is played at the limit takes the place of old ones."""
    equipment.carry(state, player, card)
    for word in equipment.limits_in(state, [card]) if card.face.role == "trait" else ():
        picking = Picking(state, player, "discard", card)
        for old in (yield from equipment.surplus(picking, word, keeping=card)):
            state.log.append(Record("discard", player, (old,)))
            zones.move(state, old, "discards")


def _put_away(state: State, card: Card, player: Player) -> None:
    """A card that has resolved lies in the combat while it still counts there."""
    if card.zone == "limbo":
        counts = any(each.card is card and each.ends == "combat" for each in state.lasting)
        if counts and state.combat:
            zones.move(state, card, "combat", player)
        else:
            zones.move(state, card, "discards")


def curse(state: State, card: Card, victim: Player) -> Flow[None]:
    """Have a curse strike, whether it was kicked or played."""
    event = Event("curse", victim, card)
    if not (yield from events.before(state, event)) or event.player.dead or card.zone != "limbo":
        state.log.append(Record("cancelled", victim, (card,)))
        _put_away(state, card, victim)
        return
    victim = event.player
    if card.face.stays:
        zones.move(state, card, "table", victim)
    for use in card.face.plays:
        if not use.id:
            yield from events.run(
                Context(state, card, victim, None, victim, playing=True), use.effect
            )
    if card.zone == "limbo":
        lasts = any(lasting.card is card for lasting in state.lasting)
        zones.move(state, card, "table" if lasts else "discards", victim if lasts else None)
    yield from events.after(state, event)


def receive(state: State, player: Player, cards: Sequence[Card]) -> Flow[None]:
    """Put cards in a hand, and play those that will not wait."""
    faceup = [card for card in cards if card.faceup]
    for card in cards:
        if "receive" in state.modifiers and not stats.allowed(state, "receive", player, card):
            _turn_away(state, player, card)
        elif card.zone == "corpse" and zones.attached(state, card):
            equipment.carry(state, player, card)  # a hand has no room for what follows it
        else:
            zones.to_hand(state, card, player)
    for card in cards:
        for use in card.face.plays:
            if use.immediate and card in player.hand and may_play(state, player, card):
                c = Context(state, card, player, playing=True)
                legal = _targeted(c, "play", use)
                targets = [option.target for option in legal if option.target]
                chosen = yield from Picking(state, player, "choose", card).exactly(targets, 1)
                if legal:
                    card.faceup = card in faceup
                    option = Option("play", card, chosen[0] if chosen else None, use)
                    yield from perform(state, player, option)


def _turn_away(state: State, player: Player, card: Card) -> None:
    combat = state.combat
    if combat and combat.withheld is not None and player is combat.fighter and card.zone == "limbo":
        combat.withheld.append(card)
    else:
        state.log.append(Record("discard", player, (card,)))
        zones.move(state, card, "discards")
