"""A player's table, sorted once for each change, so that the usual questions need no search.

All of it is as printed. Where a modifier could make a difference, the caller asks `stats`.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from kickdoor.runtime.definitions import Box, Use
from kickdoor.runtime.state import Card, Player, State

Answer = TypeVar("Answer")
Question: TypeAlias = Callable[[State, Player], Answer]


class Kit:
    def __init__(self, box: Box, player: Player) -> None:
        self.items: list[Card] = []
        self.worn: list[Card] = []
        self.restricted: list[Card] = []  # worn, and only for some
        self.boosting: list[Card] = []  # working, with a printed bonus
        self.traits: list[Card] = []  # those that make their holder something
        self.watched: list[Card] = []  # those that may lapse by their own text
        self.abilities: list[tuple[str, Card, Use]] = []  # each with its action
        self.occasions: set[str] = set()  # on which any of those may be open
        self.slots: dict[str, int] = {}  # how many are worn in each
        self.tally: dict[str, int] = {}  # how many count toward each limit
        self.hands = 0
        self.fits = True  # all that is worn surely has its slot and its hands
        self.is_personal = True  # no card here asks about anything but this table
        self.is_settled = False
        self.answers: dict[Question[Any], Any] = {}
        for card in player.table:
            self._add(box, card)
        for card in player.rules:
            self._add_abilities(card)
        self.strained: list[str] = []  # the limits that it may be over
        for word, most in box.limits.items():
            if word in self.tally and (self.tally[word] > most or word in box.weights):
                self.strained.append(word)

    def _add(self, box: Box, card: Card) -> None:
        face = card.face
        if face in box.worldly:
            self.is_personal = False
        if face.is_item:
            self.items.append(card)
        if card.equipped:
            self.worn.append(card)
            self.hands += face.hands
            self.fits &= (
                self.hands <= box.numbers["hand_slots"] and "hands" not in face.own_modifiers
            )
            if face.slot:
                self.slots[face.slot] = self.slots.get(face.slot, 0) + 1
                self.fits &= self.slots[face.slot] <= box.slots[face.slot]
            if face.only:
                self.restricted.append(card)
        if card.since and (face.numbers.get("bonus") or "bonus" in face.own_modifiers):
            self.boosting.append(card)
        if face.trait or (card.equipped and card.traits):
            self.traits.append(card)
        if face.needs or not face.is_item or "carry" in face.own_modifiers:
            self.watched.append(card)
        for word in box.limits_of[face]:
            self.tally[word] = self.tally.get(word, 0) + 1
        if face.abilities or face.role == "oneshot":
            self._add_abilities(card)

    def _add_abilities(self, card: Card) -> None:
        face = card.face
        for use in face.plays:
            if face.role == "space":
                self.abilities.append(("hack", card, use))
            elif face.role == "oneshot" and use.works != "hand":
                self.abilities.append(("play", card, use))
        for use in face.abilities:
            if card.since or use.works == "carried":
                self.abilities.append(("use", card, use))
        self.occasions |= face.occasions


def kit(state: State, player: Player) -> Kit:
    if player.kit is None:
        player.kit = Kit(state.box, player)
    return player.kit


def remembered(question: Question[Answer]) -> Question[Answer]:
    """For a question about a player's outfit: ask it once for each change to their table.

    That holds while no card makes the outfit depend on anything else. Never change an answer.
    """

    def recall(state: State, player: Player) -> Answer:
        own = player.kit or kit(state, player)
        if question in own.answers and not state.meddlers:
            known: Answer = own.answers[question]
            return known
        answer = question(state, player)
        if own.is_personal and not state.meddlers:
            own.answers[question] = answer
        return answer

    return recall


def unsettled(state: State) -> list[Player]:
    """The players whose table may break a rule: all but those found in order since it changed."""
    if state.meddlers:
        return state.players
    found = []
    for player in state.players:
        if player.kit is None or not player.kit.is_settled:
            found.append(player)
    return found
