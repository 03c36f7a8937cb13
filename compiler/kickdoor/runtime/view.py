"""What one player can see. People and bots are given this, and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from kickdoor.runtime.data.context import Context, Word
from kickdoor.runtime.data.definitions import Face
from kickdoor.runtime.data.names import COMBAT, HAND, LINK, Role
from kickdoor.runtime.data.state import (
    MUNCHKINS,
    Card,
    Cell,
    Combat,
    Map,
    Offer,
    Player,
    Record,
    Side,
    State,
    Thing,
)
from kickdoor.runtime.dungeon import adjectives as map_adjectives
from kickdoor.runtime.dungeon import grid
from kickdoor.runtime.queries import (
    adjectives,
    cache,
    modifiers,
    outfit,
    places,
    selectors,
    stakes,
    stats,
    trading,
)
from kickdoor.runtime.queries.stats import Part

BACK_OF_A_CARD: Final = Face("", "", "", Role.ACTION)
_TESTS: Final = {**vars(selectors), **vars(adjectives), **vars(map_adjectives)}  # by their words


@dataclass(frozen=True, slots=True)
class Glimpse:
    """A line of the log, without the cards that its reader may not see."""

    record: Record
    hidden: int


def glimpse(record: Record, readers: list[Player]) -> Glimpse:
    if record.seen_by is None or any(reader in record.seen_by for reader in readers):
        return Glimpse(record, 0)
    return Glimpse(replace(record, cards=()), len(record.cards))


@cache.per_lull
def _dice(state: State) -> tuple[int, int]:
    combat = state.combat
    if combat is None or combat.rolled or not state.structure.rolls_in_combat:
        return 0, 0
    ours = sum([stats.value(state, "dice", each) for each in combat.munchkins])
    return ours, sum([stats.value(state, "dice", each) for each in combat.monsters])


@cache.per_lull
def _strengths(state: State) -> list[int]:
    return [stats.value(state, "strength", player) for player in state.players]


@dataclass(frozen=True, slots=True)
class View:
    """Nothing is worked out until it is asked for."""

    _state: State
    me: Player

    @property
    def players(self) -> list[Player]:
        return self._state.players

    @property
    def active(self) -> Player:
        return self._state.active

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def decisions(self) -> int:
        return self._state.decisions

    @property
    def sexes(self) -> tuple[str, ...]:
        return self._state.box.sexes

    @property
    def combat(self) -> Combat | None:
        return self._state.combat

    @property
    def hand(self) -> list[Card]:
        return self.me.hand

    def hand_size(self, player: Player) -> int:
        return len(player.hand)

    def hand_of(self, player: Player) -> list[Card]:
        """Of another's hand, the backs."""
        if player is self.me:
            return player.hand
        return [Card(-1, BACK_OF_A_CARD, HAND, player) for _ in player.hand]

    def seen(self, card: Card) -> Card:
        """The card, or its back if it is hidden from me."""
        is_hidden = places.is_hidden(card, self.me)
        return Card(-1, BACK_OF_A_CARD, card.zone, card.owner) if is_hidden else card

    @property
    def treasure_deck(self) -> str:
        return self._state.box.decks[1]

    def lacking(self, kind: str) -> list[str]:
        """The words for whoever has no card of a kind."""
        return [word for word, of in self._state.box.lacking.items() if of == kind]

    def bears(self, thing: Thing, word: str, source: Card) -> bool:
        """Whether it has a kind, a tag or a trait, or is the card of that key."""
        return selectors.has_word(Context(self._state, source, self.me), thing, word)

    def adjective(self, word: str, seen_from: Player | None) -> Word:
        """The test for a word of the language."""
        test: Word = _TESTS[word](seen_from) if seen_from else _TESTS[word]
        return test

    def fitting(
        self, things: Sequence[Thing], word: Word, source: Card, seen_from: Player | None = None
    ) -> list[Thing]:
        """A card's back fits anything."""
        c = Context(self._state, source, seen_from or self.me)
        return [
            x
            for x in things
            if (type(x) is Card and x.face is BACK_OF_A_CARD) or selectors.has_word(c, x, word)
        ]

    def listening(self, timing: str, event: str, player: Player, foe: Thing | None) -> list[Card]:
        """The cards with a trigger for a moment: a player's own, and a monster that is fought."""
        found: list[Card] = []
        for _, card in self._state.triggers.get((timing, event), ()):
            if (card is foe if card.zone is COMBAT else card.owner is player) and card not in found:
                found.append(card)
        return found

    def last_discard(self, deck: str) -> Card | None:
        pile = self._state.discards.get(deck)
        return pile[-1] if pile else None

    def last_roll(self, player: Player) -> int:
        for record in reversed(self._state.log):
            if record.player is player and record.kind in ("roll", "turn_die"):
                return record.amount
        return 0

    def piles(self) -> dict[str, tuple[int, Card | None]]:
        """For each deck, how many cards are left and what is on top of its discards."""
        decks, links = self._state.decks, self._state.box.supplies.get(LINK)
        return {x: (len(pile), self.last_discard(x)) for x, pile in decks.items() if x != links}

    @property
    def middle(self) -> list[Card]:
        return self._state.middle

    def counters(self, thing: Thing) -> dict[str, int]:
        counts = {name: self.stat(name, thing) for name in self._state.box.counters}
        return {name: count for name, count in counts.items() if count}

    def counts_as(self, thing: Thing) -> dict[str, bool]:
        """The tags, traits and card keys that other cards give it, or take from it."""
        box = self._state.box
        derived = [*box.lacking, *box.aliases] if isinstance(thing, Card) else []
        words = sorted(box.assumed.difference(derived))
        said = {word: modifiers.counts_as(self._state, word, thing) for word in words}
        return {word: holds for word, holds in said.items() if holds is not None}

    def rows(self) -> dict[str, list[Face]]:
        return self._state.rows

    @property
    def map(self) -> Map | None:
        return self._state.map if self._state.map.tiles else None

    @property
    def colours(self) -> tuple[str, ...]:
        return self._state.box.colours

    @property
    def unexplored(self) -> int:
        return grid.unexplored(self._state)

    def dice(self, side: Side) -> int:
        """How many a side has still to roll."""
        return _dice(self._state)[side is not MUNCHKINS]

    def has_spent_move(self) -> bool:
        """Whether the active player has, this turn."""
        return self._state.foray.spent > 0

    def ways(self, cell: Cell) -> list[grid.Way]:
        return grid.ways(self._state, cell, self.me)

    def cost(self, link: Card) -> int:
        return grid.cost(self._state, link)

    def monsters(self, cell: Cell | None = None) -> list[Card]:
        return grid.monsters(self._state, cell)

    def dropped(self, cell: Cell | None = None) -> list[Card]:
        return grid.dropped(self._state, cell)

    def attached(self, host: Card) -> list[Card]:
        return places.attached(self._state, host)

    def can_carry(self, player: Player, card: Card, instead_of: Sequence[Card] = ()) -> bool:
        return outfit.can_carry(self._state, player, [card], instead_of)

    def can_move(self, card: Card) -> bool:
        return stats.can_move(self._state, card)

    def log(self, start: int = 0) -> list[Glimpse]:
        return [glimpse(record, [self.me]) for record in self._state.log[start:]]

    def stat(self, name: str, thing: Thing) -> int:
        return stats.value(self._state, name, thing)

    def strength(self, thing: Thing) -> list[Part]:
        return stats.explained(self._state, thing)

    def allowed(self, name: str, thing: Thing, card: Card | None = None) -> bool:
        return modifiers.allowed(self._state, name, thing, card)

    def is_fighting(self, player: Player) -> bool:
        return self._state.is_fighting(player)

    def margin(self) -> int:
        return stakes.margin(self._state)

    def at_stake(self, name: str) -> int:
        """`kill_levels` or `treasures`."""
        return (stakes.treasures if name == "treasures" else stakes.levels)(self._state)

    def strengths(self) -> list[int]:
        """By seat."""
        return _strengths(self._state)

    def decides_game(self) -> bool:
        return stakes.decides_game(self._state)

    def could_win_game(self) -> bool:
        return stakes.could_win_game(self._state)

    def refusals(self, player: Player) -> list[int]:
        """The shares of treasure for which a player has refused to help me in this combat."""
        shares = []
        for offer in self._state.refused:
            if offer.taker is player and offer.giver is self.me and offer.treasures is not None:
                shares.append(offer.treasures)
        return sorted(shares)

    def refused(self, offer: Offer) -> bool:
        """Whether an offer of mine has been refused this turn."""
        return offer.giver is self.me and offer in self._state.refused

    def partners(self) -> list[Player]:
        return trading.partners(self._state, self.me)

    def tradable(self, player: Player) -> list[Card]:
        return trading.tradable(self._state, player)

    def till(self) -> trading.Till:
        return trading.Till(self._state, self.me)

    def wares(self) -> dict[Card, int] | None:
        return trading.wares(self._state, self.me)

    def in_the_way(self, player: Player, item: Card) -> list[Card] | None:
        return outfit.in_the_way(self._state, player, item)

    def swaps(self) -> dict[Card, list[Card]]:
        return outfit.swaps(self._state, self.me)
