"""What must be true at every decision, whatever the cards do."""

from collections import Counter
from collections.abc import Iterator

from kickdoor.runtime import equipment, index, zones
from kickdoor.runtime.decisions import Decision, is_hidden
from kickdoor.runtime.state import State


def violations(state: State, decision: Decision | None = None) -> Iterator[str]:
    piles = [*state.decks.values(), *state.discards.values(), state.limbo]
    piles += [state.combat.cards] if state.combat else []
    for player in state.players:
        piles += [player.hand, player.table, player.corpse, player.rules]
    places = Counter(card for pile in piles for card in pile)
    homes = {card: pile for pile in piles for card in pile}
    for card in state.cards:
        if places[card] != (card.zone != "gone"):
            yield f"{card} is in {places[card]} places"
        elif card.zone != "gone" and zones.pile_of(state, card) is not homes[card]:
            yield f"{card} is not where it says"
        if bool(card.since) != index.is_working(card):
            yield f"the abilities of {card} are out of step with its place"
    at_rest = decision is None or decision.kind in ("setup", "turn", "aside", "combat")
    for player in state.players:
        top = state.box.numbers["winning_level"] - (player not in state.winners)
        # A player keeps the levels gained while a card had raised the winning level.
        if player.level < 1 or (player.level > top and "winning_level" not in state.modifiers):
            yield f"{player.name} is at level {player.level}"
        if not equipment.is_legal(state, player):
            yield f"{player.name} has illegal equipment"
        if player.dead and player.hand:
            yield f"{player.name} is dead and holds cards"
        for word in state.box.limits if at_rest else ():
            if equipment.excess(state, player, player.table, word):
                yield f"{player.name} is over the limit for `{word}`"
    if decision:
        yield from _leaks(decision)


def _leaks(decision: Decision) -> Iterator[str]:
    """Cards of another hand may be named only once their holder has shown them."""
    if decision.reason == "share":
        return
    for option in decision.options:
        for thing in (option.card, option.target, *decision.picked):
            if thing and is_hidden(thing, decision.player):
                yield f"{decision.player.name} is shown {thing}"
