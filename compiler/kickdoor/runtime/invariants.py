"""What must be true at every decision, whatever the cards do."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from kickdoor.runtime.data.decisions import CHANCES, Decision
from kickdoor.runtime.data.definitions import Box
from kickdoor.runtime.data.names import GONE, SPACE, Ask
from kickdoor.runtime.data.state import State
from kickdoor.runtime.dungeon import floor, grid
from kickdoor.runtime.queries import cache, index, outfit, places
from kickdoor.runtime.queries.modifiers import allowed


def violations(state: State, decision: Decision | None = None) -> Iterator[str]:
    yield from _misplaced(state)
    yield from (f"the cache is out of date: {each}" for each in cache.stale(state))
    at_rest = decision is None or decision.kind in CHANCES - {Ask.ANSWER}
    for player in state.players:
        top = state.box.numbers["winning_level"] - (player not in state.winners)
        top += player not in state.winners and not allowed(state, "win_by_level", player)
        # A player keeps the levels gained while a card had raised the winning level.
        if player.level < 1 or (player.level > top and not _has_moving_goal(state.box)):
            yield f"{player.name} is at level {player.level}"
        if outfit.illegal(state, player):
            yield f"{player.name} has illegal equipment"
        for deck, row in state.rows.items():
            spaces = [card.face for card in player.rules if card.face.deck == deck]
            if spaces != [row[player.places[deck]]]:
                yield f"{player.name} is not on one space of the row"
        if player.absent and player.hand:
            yield f"{player.name} is dead and holds cards"
        for word in state.box.limits if at_rest else ():
            if outfit.overfull(state, player, word):
                yield f"{player.name} is over the limit for `{word}`"
    if state.map.tiles:
        yield from _off_the_map(state, at_rest and state.combat is None)
    if decision:
        yield from _leaks(decision)


def _has_moving_goal(box: Box) -> bool:
    held = (m for face in box.by_key.values() for m in (*face.modifiers, *face.lasting.values()))
    return any(modifier.name == "winning_level" for modifier in held)


def _misplaced(state: State) -> Iterator[str]:
    stacks = {"deck": state.decks, "discards": state.discards}
    piles = [state.limbo, state.ambush, state.combat.cards if state.combat else []]
    piles += [state.map.cards, state.middle]
    piles += [pile for p in state.players for pile in (p.hand, p.table, p.corpse, p.rules)]
    strays = [card for pile in piles for card in pile if places.pile_of(state, card) is not pile]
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
        may_vanish = card.twin_of or card.is_token or card.face.role is SPACE or card in held
        if card.zone is not GONE or card.since or not may_vanish:
            yield f"{card} is in no place"


def _off_the_map(state: State, is_calm: bool) -> Iterator[str]:
    tiles = state.map.tiles
    for cell, tile in tiles.items():
        is_room = cell[0] % 2 == cell[1] % 2 == 0
        if (tile.zone, tile.at, tile.face.role) != ("map", cell, "room" if is_room else "link"):
            yield f"{tile} is not where the map has it"
        if is_room and any(grid.beside(cell, side) not in tiles for side in range(4)):
            yield f"{tile} lacks a link"
    monsters = grid.monsters(state)
    for monster in monsters:
        if monster.at not in tiles or (monster.at == grid.ENTRANCE and state.combat is None):
            yield f"{monster} is in no room, or in the Entrance"
    for colour, count in Counter(each.traits for each in monsters if not each.twin_of).items():
        if len(colour) != 1 or count > state.box.numbers["bases"]:
            yield f"{count} monsters have the base {colour}"
    for player in state.players:
        if player.at not in tiles or player.gold < 0:
            yield f"{player.name} is off the map, or in debt"
        if is_calm and (player.dead != (player.health == 0) or player.health > player.markers):
            yield f"{player.name} has {player.health} health"
        if is_calm and floor.overflow(state, player) > 0:
            yield f"the backpack of {player.name} is too full"
        if any(card.face.deck not in state.box.dealt for card in player.hand):
            yield f"{player.name} holds a card that no hand can"


def _leaks(decision: Decision) -> Iterator[str]:
    """Cards of another hand may be named only once their holder has shown them."""
    if decision.is_shown:
        return
    for option in decision.options:
        for thing in (option.card, option.target, *decision.picked):
            if thing and places.is_hidden(thing, decision.player):
                yield f"{decision.player.name} is shown {thing}"
