"""Which modifiers and triggers hold now, kept up to date as cards enter and leave play.

The entries are tuples that are replaced and never changed, so a reader is safe from a writer.
"""

from dataclasses import dataclass

from kickdoor.runtime.context import Context
from kickdoor.runtime.definitions import Modifier
from kickdoor.runtime.state import Card, Lasting, Player, State


@dataclass(slots=True, eq=False)
class Active:
    modifier: Modifier
    card: Card
    lasting: Lasting | None = None
    holder: Player | None = None  # set in the common case: a card modifies its own holder
    context: Context | None = None
    is_plain: bool = False  # it holds for its holder as it stands, with nothing to work out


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
            active = Active(modifier, card)
            if modifier.owner == "you" and card.owner and card.zone != "combat":
                active.holder, active.context = card.owner, Context(state, card, card.owner)
                is_fixed = isinstance(modifier.amount, int) and modifier.condition is None
                active.is_plain = is_fixed and not (modifier.drawback and card.face.trait)
            _add(state, active)
    for trigger in card.face.triggers:
        key = (trigger.window.timing, trigger.window.event)
        state.triggers[key] = (*state.triggers.get(key, ()), (trigger, card))


def leave(state: State, card: Card) -> None:
    card.since = 0
    if card.owner:
        card.owner.kit = None
    for modifier in card.face.modifiers:
        entries = state.modifiers.get(modifier.name, ())
        _set(state, modifier, tuple([a for a in entries if a.card is not card or a.lasting]))
    for trigger in card.face.triggers:
        key = (trigger.window.timing, trigger.window.event)
        state.triggers[key] = tuple(entry for entry in state.triggers[key] if entry[1] is not card)


def begin(state: State, lasting: Lasting) -> None:
    state.lasting.append(lasting)
    _add(state, Active(lasting.card.face.lasting[lasting.key], lasting.card, lasting))
    state.disturb()


def end(state: State, over: list[Lasting]) -> None:
    for lasting in over:
        state.lasting.remove(lasting)
        modifier = lasting.card.face.lasting[lasting.key]
        entries = state.modifiers[modifier.name]
        _set(state, modifier, tuple([a for a in entries if a.lasting is not lasting]))
        state.disturb()


def close_period(state: State, period: str) -> None:
    """End what lasted for this period, and forget what was used in it."""
    state.usage.pop(period, None)
    end(state, [each for each in state.lasting if each.ends == period and not each.waiting])


def open_period(state: State, period: str, player: Player) -> None:
    """Wake what was waiting for this player's next turn or combat."""
    for lasting in state.lasting:
        if lasting.waiting and lasting.ends == period and lasting.player is player:
            lasting.waiting = False
    state.disturb()


def _add(state: State, active: Active) -> None:
    _set(state, active.modifier, (*state.modifiers.get(active.modifier.name, ()), active))


def _set(state: State, changed: Modifier, entries: tuple[Active, ...]) -> None:
    state.modifiers[changed.name] = entries
    if changed in (pinching := state.box.pinching):
        everything = (active for each in state.modifiers.values() for active in each)
        state.is_pinched = any(active.modifier in pinching for active in everything)
