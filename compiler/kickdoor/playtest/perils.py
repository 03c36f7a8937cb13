"""What an event would cost or bring, and so what it is worth to answer it."""

from typing import Final

from kickdoor.model.words import EVENTS
from kickdoor.model.words.events import Luck
from kickdoor.model.words.game import Phase
from kickdoor.playtest.appraisal import welcome
from kickdoor.playtest.forecast import Forecast, bad_stuff, meeting, react
from kickdoor.playtest.outlook import A_CARD, A_LEVEL, A_TREASURE, Ledger, Outlook, within
from kickdoor.runtime.data.state import Card, Combat, Event, Player

_SIDES: Final = 6
_SOMETHING: Final = 2.0  # an event of which only its luck is known
_A_UNIT: Final = {"level_gain": A_LEVEL, "level_loss": A_LEVEL, "reward": A_TREASURE}
_DEATH: Final = -12.0


def _needed(outlook: Outlook, player: Player) -> int:
    """The least that a die must show for an escape."""
    view = outlook.view
    return (
        view.stat("escape_target", player)
        - view.stat("escape", player)
        - view.stat("rolls", player)
    )


def _odds_of(needed: float) -> float:
    return within((_SIDES + 1 - needed) / _SIDES, 0.0, 1.0)


def _odds_of_escape(outlook: Outlook, player: Player, eased: float = 0.0) -> float:
    if not outlook.view.allowed("escape", player):
        return 0.0
    is_pursued = outlook.view.allowed("pursue", player)
    return _odds_of(_needed(outlook, player) - eased) if is_pursued else 1.0


def shortfall(outlook: Outlook, player: Player) -> int:
    """By how much the roll to escape was too low."""
    return _needed(outlook, player) - outlook.view.last_roll(player)


def running_away(outlook: Outlook, combat: Combat, player: Player) -> Ledger:
    """What a player stands to lose by losing a combat."""
    total, caught = Ledger(), 1 - _odds_of_escape(outlook, player)
    for monster in combat.monsters:
        if caught:
            total.include(bad_stuff(outlook, monster, player), caught)
        if outlook.view.listening("after", "flight", player, monster):
            total.include(react(outlook, "after", Event("flight", player, monster)))
    if combat.at is not None:
        total.add(player, outlook.health(player, -len(combat.monsters)))
    return total


def answered(outlook: Outlook, event: Event, forecast: Forecast) -> float:
    """What an answer is worth to me: its price, and what it changes of the event."""
    worth, combat = outlook.weigh(forecast), outlook.view.combat
    is_flight = event.name == "roll" or EVENTS[event.name].phase is Phase.FLIGHT
    if combat and combat.pursuer and is_flight and not combat.caught:
        gain = _safety_gained(outlook, event, forecast, combat.pursuer)
        harm = gain and outlook.weigh(bad_stuff(outlook, combat.pursuer, event.player))
        return worth - gain * harm
    if forecast.shift:
        unit = _A_UNIT.get(event.name, A_CARD) * welcome(event.name)
        shift = max(forecast.shift, -event.amount) if event.amount else forecast.shift
        worth += shift * unit * outlook.care(event.player, outlook.me)
    if averts := forecast.averts or float(bool(forecast.gone)):
        worth -= averts * _stake(outlook, event, event.player)
        worth += averts * _stake(outlook, event, forecast.victim) if forecast.victim else 0.0
    return worth


def _safety_gained(outlook: Outlook, event: Event, forecast: Forecast, monster: Card) -> float:
    """The change in the odds that a player gets away."""
    player, name = event.player, event.name
    anew = _odds_of_escape(outlook, player)
    is_through = name == "escape" or (name == "roll" and event.amount >= _needed(outlook, player))
    before = anew if name == "flight" else float(is_through)
    if player in forecast.escapes or monster in forecast.gone:
        return 1 - before
    if forecast.averts:
        return (name == "capture") - before
    if forecast.rerolls:
        return anew - before
    if forecast.sets_die:
        return (anew > 0 if player is outlook.me else anew == 1) - before
    if name == "flight":
        return _odds_of_escape(outlook, player, forecast.eases) - before
    if change := forecast.eases + forecast.shift:
        return (change >= shortfall(outlook, player)) - before
    return 0.0


def _stake(outlook: Outlook, event: Event, player: Player) -> float:
    """What it is to me that the event happens to a player."""
    name, combat = event.name, outlook.view.combat
    card = outlook.view.seen(event.subject) if isinstance(event.subject, Card) else None
    if name == "curse" and card:
        return outlook.weigh(Forecast(outlook, card, player, None).curse(player))
    if name == "loss" and card:
        points = -outlook.keeping(card)
    elif name == "combat" and combat:
        points = sum([meeting(outlook, each, player) for each in combat.monsters], 0.0)
    elif name == "hit":
        points = outlook.health(player, -max(event.amount, 1))
    elif name in _A_UNIT:
        points = _A_UNIT[name] * welcome(name) * max(event.amount, 1)
    elif name == "death":
        points = _DEATH
    else:
        is_neutral = EVENTS[name].luck is Luck.NEUTRAL
        points = A_CARD if is_neutral else _SOMETHING * welcome(name)
    return points * outlook.care(player, outlook.me)
