"""Which modifiers and triggers hold now, kept up to date as cards enter and leave play.

The entries are tuples that are replaced and never changed, so a reader is safe from a writer.
"""

from dataclasses import dataclass

from kickdoor.runtime.context import Context
from kickdoor.runtime.definitions import Modifier
from kickdoor.runtime.state import Card, Lasting, Player, Side, State, Thing

_WITHIN = {"combat": "flight", "flight": "roll"}  # which may never have come about


@dataclass(slots=True, eq=False)
class Active:
    modifier: Modifier
    card: Card
    lasting: Lasting | None = None
    about: Thing | None = None  # set in the common case, where that is one thing and is known
    sorts: tuple[type, ...] = ()  # or else what it can be about
    context: Context | None = None  # if there is one way to read it
    plain: tuple[Modifier, Context, int] | None = None  # if there is nothing to work out
    pinches: bool = False
    meddles: bool = False


def is_working(card: Card) -> bool:
    role = card.face.role
    if card.zone == "table":
        return card.equipped or role not in ("item", "oneshot", "monster", "enhancer")
    if card.zone == "map":
        return role in ("monster", "enhancer", "room", "link", "hazard")
    return card.zone == "rules" or (card.zone == "combat" and role in ("monster", "enhancer"))


def enter(state: State, card: Card) -> None:
    state.clock += 1
    card.since = state.clock
    state.playable.add(card.face)
    if card.owner:
        card.owner.kit = None
    for modifier in card.face.modifiers:
        if modifier.owner != "card":
            _add(state, _standing(state, modifier, card))
    for trigger in card.face.triggers:
        for key in trigger.window.moments():
            state.triggers[key] = (*state.triggers.get(key, ()), (trigger, card))


def _standing(state: State, modifier: Modifier, card: Card) -> Active:
    active = Active(modifier, card)
    if modifier.owner == "you" and card.owner and card.zone != "combat":
        active.about, active.context = card.owner, Context(state, card, card.owner)
        is_sure = modifier.condition is None and not (modifier.drawback and card.face.trait)
        if is_sure and isinstance(modifier.amount, int):
            active.plain = modifier, active.context, modifier.amount
    elif modifier.owner == "you" or modifier.reach == "players":
        active.sorts = (Player,)
    elif modifier.owner == "monster" or modifier.reach:
        active.sorts = (Card,)
    else:
        active.sorts = (Player, Card, Side)
    return active


def leave(state: State, card: Card) -> None:
    card.since = 0
    if card.owner:
        card.owner.kit = None
    for modifier in card.face.modifiers:
        for active in state.modifiers.get(modifier.name, ()):
            if active.card is card and not active.lasting:
                _remove(state, active)
    for trigger in card.face.triggers:
        for key in trigger.window.moments():
            if rest := [entry for entry in state.triggers.pop(key, ()) if entry[1] is not card]:
                state.triggers[key] = tuple(rest)


def begin(state: State, lasting: Lasting) -> None:
    state.lasting.append(lasting)
    card = lasting.card
    _add(state, Active(card.face.lasting[lasting.key], card, lasting, lasting.owner))
    state.disturb(_cursed_by(card))


def end(state: State, over: list[Lasting]) -> None:
    for lasting in over:
        state.lasting.remove(lasting)
        for active in state.modifiers[lasting.card.face.lasting[lasting.key].name]:
            if active.lasting is lasting:
                _remove(state, active)
        state.disturb(_cursed_by(lasting.card))


def _cursed_by(card: Card) -> Player | None:
    """A curse lies on a table for as long as something of it lasts."""
    return card.owner if card.face.role == "curse" else None


def close_period(state: State, period: str) -> None:
    """End what lasted for this period, and forget what was used in it."""
    if period in _WITHIN:
        close_period(state, _WITHIN[period])
    state.usage.pop(period, None)
    if state.lasting:
        end(state, [each for each in state.lasting if each.ends == period and not each.waiting])


def open_period(state: State, period: str, player: Player) -> None:
    """Wake what was waiting for this player's next turn or combat."""
    for lasting in state.lasting:
        if lasting.waiting and lasting.ends == period and lasting.player is player:
            lasting.waiting = False
    state.disturb()


def _add(state: State, active: Active) -> None:
    modifier = active.modifier
    state.modifiers[modifier.name] = (*state.modifiers.get(modifier.name, ()), active)
    if modifier.name in state.box.outfit:
        is_held = active.card.zone in ("table", "rules") and not active.lasting
        active.pinches = state.box.pinches(modifier)
        active.meddles = not (is_held and modifier.personal)
        state.pinches += active.pinches
        state.meddlers += active.meddles


def _remove(state: State, active: Active) -> None:
    name = active.modifier.name
    state.modifiers[name] = tuple([each for each in state.modifiers[name] if each is not active])
    if not state.modifiers[name] and name not in state.box.self_modified:
        del state.modifiers[name]
    state.pinches -= active.pinches
    state.meddlers -= active.meddles
