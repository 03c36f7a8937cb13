"""What must be true at every decision, whatever the cards do."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from kickdoor.runtime import equipment, index, zones
from kickdoor.runtime.decisions import Decision, is_hidden
from kickdoor.runtime.state import State


def violations(state: State, decision: Decision | None = None) -> Iterator[str]:
    yield from _misplaced(state)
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
        for word in equipment.limits_in(state, player.table) if at_rest else ():
            if equipment.excess(state, player, player.table, word):
                yield f"{player.name} is over the limit for `{word}`"
    if decision:
        yield from _leaks(decision)


def _misplaced(state: State) -> Iterator[str]:
    stacks = {"deck": state.decks, "discards": state.discards}
    piles = [state.limbo, state.ambush, state.combat.cards if state.combat else []]
    piles += [pile for p in state.players for pile in (p.hand, p.table, p.corpse, p.rules)]
    strays = [card for pile in piles for card in pile if zones.pile_of(state, card) is not pile]
    stale = [card for pile in piles for card in pile if bool(card.since) != index.is_working(card)]
    # Most cards lie in the stacks, where a plainer and quicker test says the same.
    for zone, by_deck in stacks.items():
        for deck, pile in by_deck.items():
            strays += [card for card in pile if card.zone != zone or card.face.deck != deck]
            stale += [card for card in pile if card.since]
            piles.append(pile)
    yield from (f"{card} is not where it says" for card in strays)
    yield from (f"the abilities of {card} are out of step with its place" for card in stale)

    placed = list(chain.from_iterable(piles))
    if len(found := set(placed)) < len(placed):
        yield from (f"{card} is in {n} places" for card, n in Counter(placed).items() if n > 1)
    held = {card.stands_for for card in placed} if len(found) < len(state.cards) else set()
    for card in [card for card in state.cards if card not in found] if held else ():
        # Only a copy, a token or a space may vanish, or a card for as long as it is transformed.
        may_vanish = card.twin_of or card.is_token or card.face.role == "space" or card in held
        if card.zone != "gone" or card.since or not may_vanish:
            yield f"{card} is in no place"


def _leaks(decision: Decision) -> Iterator[str]:
    """Cards of another hand may be named only once their holder has shown them."""
    if decision.reason == "share":
        return
    for option in decision.options:
        for thing in (option.card, option.target, *decision.picked):
            if thing and is_hidden(thing, decision.player):
                yield f"{decision.player.name} is shown {thing}"
