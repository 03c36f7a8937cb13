"""Playing cards and activating abilities: what is legal now, and carrying it out."""

from collections.abc import Container, Sequence

from kickdoor.runtime import equipment, events, stats, zones
from kickdoor.runtime.context import Context, listed
from kickdoor.runtime.decisions import Flow, Option, Picking, distinct
from kickdoor.runtime.definitions import Use
from kickdoor.runtime.dungeon import grid, vitals
from kickdoor.runtime.state import Card, Event, Player, Record, State, Thing


def options(
    state: State,
    player: Player,
    event: Event | None = None,
    timing: str = "",
    used: Container[object] = (),
) -> list[Option]:
    """Every card and ability that a player can use now: in answer to the event, if there is one."""
    found: list[Option] = []
    seen: set[tuple[Use, str]] = set()

    def consider(action: str, card: Card, use: Use) -> None:
        if (use, card.zone) not in seen and (card, use) not in used:
            legal = _legal(state, player, Option(action, card, None, use), event, timing)
            if legal and not (stats.functions(state, card) and may_play(state, player, card)):
                return
            found.extend(legal)
            if legal and action == "play":
                seen.add((use, card.zone))

    for card in player.hand:
        for use in card.face.plays:
            consider("play", card, use)
    if player.dead:  # who plays from the hand only, and only on others
        return [option for option in found if _spares(player, option)]
    for use in room.face.abilities if (room := grid.room(state, player.at)) else ():
        if room and (not use.is_untimed or _can_deal(state, player)):
            consider("use", room, use)
    for card in (*player.table, *player.rules):
        if card.face.role == "oneshot":
            for use in card.face.plays:
                if use.works != "hand":
                    consider("play", card, use)
        elif card.face.role == "space":
            for use in card.face.plays:
                consider("hack", card, use)
        for use in card.face.abilities:
            if card.since or use.works == "carried":
                consider("use", card, use)
    if combat := state.combat:
        about = event.subject if event and event.subject in combat.cards else None
        for card in combat.cards:
            for use in card.face.abilities:
                monsters = [about] if about else combat.monsters
                if any(stats.is_about(card, monster) for monster in monsters):
                    consider("use", card, use)
    return found


def _spares(player: Player, option: Option) -> bool:
    assert option.card is not None
    stays = option.card.face.stays and option.card.face.role != "curse"
    return option.target is not player and not stays


def _can_deal(state: State, player: Player) -> bool:
    return (
        player is state.active
        and state.turn > 0
        and not (state.combat or grid.monsters(state, player.at))
        and stats.value(state, "move_left", player) >= stats.value(state, "deal_cost", player)
    )


def may_play(state: State, player: Player, card: Card) -> bool:
    return card.face.role == "rule" or stats.allowed(state, "play", player, card)


def is_fresh(state: State, player: Player, card: Card) -> bool:
    """Whether a card was just received, and can be played as if on its holder's turn."""
    return (
        card in player.fresh
        and not state.is_fighting(player)
        and (state.combat is None or card.face.stays)
    )


def _legal(
    state: State, player: Player, option: Option, event: Event | None, timing: str
) -> list[Option]:
    card, use = option.card, option.use
    assert card and use
    windows = [
        window
        for window in use.windows
        if (events.matches(window, timing, event, player) if event else window.event is None)
    ]
    if not windows:
        return []
    c = Context(state, card, player, event, playing=option.action == "play")
    c.fresh = event is None and is_fresh(state, player, card)
    if not any(window.condition is None or window.condition(c) for window in windows):
        return []
    return _targeted(c, option)


def _targeted(c: Context, option: Option) -> list[Option]:
    """The option once for each target with which it can be carried out."""
    use = option.use
    assert use
    if c.playing and not _can_enter(c, use):
        return []
    targets: Sequence[Thing | None] = [None]
    if use.targets:
        targets = found = use.targets(c)
        if not any(isinstance(thing, Card) and thing.zone == "combat" for thing in found):
            targets = distinct(c.state, found)
    legal = []
    for target in targets:
        c.target = target
        if not _is_spent(c, use) and (use.payable is None or use.payable(c)):
            legal.append(option._replace(target=target))
    return legal


def _can_enter(c: Context, use: Use) -> bool:
    face = c.card.face
    if face.role == "oneshot":
        return equipment.may_use(c.state, c.you, c.card)
    if face.role == "curse" or not face.stays:
        return True
    if face.needs and not use.payable and not face.needs(c):  # a cost may bring it about
        return False
    if face.role == "trait":
        fits_alone = equipment.can_carry(c.state, c.you, [c.card], c.you.table)
        return fits_alone and not equipment.has_trait(c.you, c.card)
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
    if use.limit is None:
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
        yield from events.run(c, use.effect)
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
    state.log += [Record("reminder", player, (card,), word=text) for text in card.face.reminders]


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
        if not stats.allowed(state, "receive", player, card):
            state.log.append(Record("discard", player, (card,)))
            zones.move(state, card, "discards")
        elif card.zone == "corpse" and zones.attached(state, card):
            equipment.carry(state, player, card)  # a hand has no room for what follows it
        else:
            zones.to_hand(state, card, player)
    for card in cards:
        for use in card.face.plays:
            if use.immediate and card in player.hand:
                c = Context(state, card, player, playing=True)
                legal = _targeted(c, Option("play", card, None, use))
                targets = [option.target for option in legal if option.target]
                chosen = yield from Picking(state, player, "choose", card).exactly(targets, 1)
                if legal:
                    card.faceup = card in faceup
                    option = legal[0]._replace(target=chosen[0]) if chosen else legal[0]
                    yield from perform(state, player, option)
