"""What must be true at every decision, whatever the cards do."""

from collections import Counter
from collections.abc import Iterator

from kickdoor.runtime import equipment, index, zones
from kickdoor.runtime.decisions import Decision, is_hidden
from kickdoor.runtime.state import State


def violations(state: State, decision: Decision | None = None) -> Iterator[str]:
    piles = [*state.decks.values(), *state.discards.values(), state.limbo, state.ambush]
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
    yield from _missing(state)
    at_rest = decision is None or decision.kind in ("setup", "turn", "aside", "combat")
    for player in state.players:
        top = state.box.numbers["winning_level"] - (player not in state.winners)
        # A player keeps the levels gained while a card had raised the winning level.
        if player.level < 1 or (player.level > top and "winning_level" not in state.modifiers):
            yield f"{player.name} is at level {player.level}"
        if not equipment.is_legal(state, player):
            yield f"{player.name} has illegal equipment"
        for deck, row in state.rows.items():
            spaces = [card.face for card in player.rules if card.face.deck == deck]
            if spaces != [row[player.places[deck]]]:
                yield f"{player.name} is not on one space of the row"
        if player.dead and player.hand:
            yield f"{player.name} is dead and holds cards"
        for word in state.box.limits if at_rest else ():
            if equipment.excess(state, player, player.table, word):
                yield f"{player.name} is over the limit for `{word}`"
    if decision:
        yield from _leaks(decision)


def _missing(state: State) -> Iterator[str]:
    """Only a copy, a token or a space may vanish, or a card for as long as it is transformed."""
    gone = [card for card in state.cards if card.zone == "gone"]
    held = {card.stands_for for card in state.cards if card.zone != "gone"} if gone else set()
    for card in gone:
        if not (card.twin_of or card.is_token or card.face.role == "space" or card in held):
            yield f"{card} has left the game"


def _leaks(decision: Decision) -> Iterator[str]:
    """Cards of another hand may be named only once their holder has shown them."""
    if decision.reason == "share":
        return
    for option in decision.options:
        for thing in (option.card, option.target, *decision.picked):
            if thing and is_hidden(thing, decision.player):
                yield f"{decision.player.name} is shown {thing}"
