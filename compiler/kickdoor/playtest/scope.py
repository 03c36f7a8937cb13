"""What the words of a card come to at this table, as far as one player can see.

A condition has odds, and a number is an average. A hidden card is only its back.
"""

from collections.abc import Sequence
from operator import eq, ge, gt, le, lt, ne
from typing import Final, assert_never

from kickdoor.model import effects as e
from kickdoor.model.words.adjectives import ADJECTIVES, NOUNS, Tests
from kickdoor.playtest.appraisal import A_GUESS
from kickdoor.runtime.data.names import DECK
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Card, Event, Player, Side, Thing
from kickdoor.runtime.view import BACK_OF_A_CARD, View

_COMPARED: Final = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
_OF_THE_LANGUAGE: Final = frozenset((e.Sort.NOUN, e.Sort.ADJECTIVE))
_TESTS: Final = {id: (NOUNS.get(id) or ADJECTIVES[id]).tests for id in [*NOUNS, *ADJECTIVES]}
_ALWAYS_TRUE: Final = frozenset([id for id in _TESTS if _TESTS[id] is Tests.NOTHING])
_RELATIONS: Final = frozenset([id for id in _TESTS if _TESTS[id] is Tests.RELATION])
_MAYBE: Final = 0.5
_IN_A_PILE: Final = 3  # so many cards are taken to be found there


class Scope:
    party: list[Player] | None = None  # those who fight, if not those who do now
    is_won = False  # the game, by the first of them
    played: Card | None = None  # it cannot pay for itself

    def __init__(self, view: View, card: Card, you: Player, event: Event | None) -> None:
        self.view, self.card, self.you, self.event = view, card, you, event
        self.bound: dict[str, Sequence[Thing]] = {"you": (you,)}
        self.counted: dict[str, float] = {}
        self.rolled: dict[str, e.Dice] = {}

    def munchkins(self) -> list[Player]:
        combat = self.view.combat
        return self.party if self.party is not None else combat.munchkins if combat else []

    def monsters(self) -> list[Card]:
        combat = self.view.combat
        return combat.monsters if combat else []

    def things(self, things: object) -> Sequence[Thing]:
        """All that a selector finds, whatever its quantity. A side stays a side."""
        if isinstance(things, e.Name):
            found = self.bound.get(things.id)
            return self._named(things.id) if found is None else found
        return self._selected(things) if isinstance(things, e.Selector) else ()

    def members(self, things: object) -> Sequence[Thing]:
        found = self.things(things)
        if found and isinstance(found[0], Side):
            return self.munchkins() if found[0] is MUNCHKINS else self.monsters()
        return found

    def player(self, things: object) -> Player:
        found = self.bound.get(things.id) if isinstance(things, e.Name) else None
        found = found or self.members(things)
        return found[0] if found and isinstance(found[0], Player) else self.you

    def _named(self, name: str) -> Sequence[Thing]:
        card, event = self.card, self.event
        if name == "this card":
            return (card,)
        if name in ("munchkins", "monsters"):
            return (MUNCHKINS if name == "munchkins" else MONSTERS,)
        if name in ("fighter", "helper"):
            return self.munchkins()[:1] if name == "fighter" else self.munchkins()[1:]
        if name == "foes":
            return self.monsters()
        found: Thing | None = None
        if name in ("this monster", "host"):
            found = card.host or card
        elif event and name in ("actor", "subject", "cause"):
            found = {"actor": event.player, "subject": event.subject, "cause": event.cause}[name]
        return () if found is None else (self.view.seen(found) if type(found) is Card else found,)

    def _selected(self, selector: e.Selector) -> Sequence[Thing]:
        terms = (selector.noun, *selector.adjectives)
        found = self._described(self._candidates(selector), terms, selector.actor)
        for each in selector.filters:
            marks = [self._mark(each, thing) for thing in found]
            least = _MAYBE if isinstance(each, e.Where) else max(marks, default=0.0)
            found = [thing for n, thing in enumerate(found) if marks[n] >= least]
        return found

    def _mark(self, sieve: e.Where | e.Extreme, thing: Thing) -> float:
        self.bound[sieve.it.id] = (thing,)
        if isinstance(sieve, e.Where):
            return self.odds(sieve.condition)
        return self.number(sieve.measure) * (1 if sieve.highest else -1)

    def _candidates(self, selector: e.Selector) -> Sequence[Thing]:
        view, zone = self.view, selector.zone
        if zone == "group":
            return self.members(selector.holder)
        if zone is None and selector.type == e.Type.SIDE:
            return (MUNCHKINS, MONSTERS)
        if zone is None and selector.holder:
            cards = self.members(selector.holder)
            return [card.owner for card in cards if isinstance(card, Card) and card.owner]
        if zone is None:
            return [player for player in self.you.circle if not player.dead]
        if zone in e.PILES:
            return [Card(-1, BACK_OF_A_CARD, DECK)] * _IN_A_PILE
        if zone in ("combat", "map", "middle", "track"):
            lying = {"combat": self.monsters(), "middle": view.middle}
            return view.monsters() if zone == "map" else lying.get(zone, [])
        found: list[Card] = []
        for holder in self.members(selector.holder) if selector.holder else view.players:
            if isinstance(holder, Card):
                found += view.attached(holder)
            elif isinstance(holder, Player):
                found += holder.table if zone != "hand" else []
                found += view.hand_of(holder) if zone != "table" else []
        if self.played in found:
            found.remove(self.played)
        return found

    def _described(
        self, things: Sequence[Thing], terms: e.Description, actor: e.Things | None
    ) -> Sequence[Thing]:
        # Printed words go first, since they rule out most and take least time.
        for term in terms:
            if things and term.sort not in _OF_THE_LANGUAGE:
                things = self.view.fitting(things, term.id, self.card)
        for term in terms:
            if things and term.sort in _OF_THE_LANGUAGE:
                things = self._fitting(things, term.id, actor)
        return things

    def _fitting(self, things: Sequence[Thing], word: str, actor: object) -> Sequence[Thing]:
        if self.party is not None and (said := self._in_the_party(word)) is not None:
            return [thing for thing in things if thing in said]
        if word in _ALWAYS_TRUE:
            return things
        view, seen_from = self.view, self.player(actor) if word in _RELATIONS else None
        return view.fitting(things, view.adjective(word, seen_from), self.card, seen_from)

    def _in_the_party(self, adjective: str) -> Sequence[Thing] | None:
        party = self.munchkins()
        if adjective in ("fighter", "helper"):
            return self._named(adjective)
        if adjective in ("alone", "victorious"):
            return party[:1] if (len(party) == 1 if adjective == "alone" else self.is_won) else ()
        return (
            party if adjective == "fighting" else self.monsters() if adjective == "killed" else None
        )

    def number(self, number: object) -> float:
        if isinstance(number, e.Integer):
            return number.value
        if isinstance(number, e.Stat):
            is_whole = number.name == "strength"
            owners = self.things(number.owner) if is_whole else self.members(number.owner)
            if isinstance(number.owner, e.Selector) and number.owner.quantity:
                owners = owners[: round(self.number(number.owner.quantity.amount))]
            return sum([self.view.stat(number.name, owner) for owner in owners])
        if isinstance(number, e.Count):
            return len(self.members(number.things))
        if isinstance(number, e.Dice):
            return number.count * (number.sides + 1) / 2
        if isinstance(number, e.Arithmetic):
            left, right = self.number(number.left), self.number(number.right)
            if number.operator in ("+", "-"):
                return left + right if number.operator == "+" else left - right
            return left * right if number.operator in ("*", "per") else right and left / right
        if isinstance(number, e.Name) and number.id in self.counted:
            return self.counted[number.id]
        return self.event.amount or A_GUESS if self.event else A_GUESS

    def odds(self, condition: e.Condition | None) -> float:
        match condition:
            case None:
                return 1.0
            case e.Is():
                subjects = self.members(condition.subject)
                for description in condition.alternatives:
                    if self._described(subjects, description, None):
                        return 1.0
                return 0.0
            case e.Has():
                quantity = condition.what.quantity
                least = self.number(quantity.amount) if quantity and not quantity.stat else 1.0
                return float(len(self.things(condition.what)) >= least)
            case e.Compare():
                return self._comparison(condition)
            case e.Not():
                return 1 - self.odds(condition.operand)
            case e.Junction():
                return self._junction(condition)
            case e.Same():
                others = set(self.things(condition.right))
                return float(not others.isdisjoint(self.things(condition.left)))
            case e.Time() | e.Since() | e.Quantified():
                return _MAYBE
            case _:
                assert_never(condition)

    def _junction(self, junction: e.Junction) -> float:
        """The least likely part of an `and`, and the likeliest of an `or`."""
        is_and = junction.operator == "and"
        odds, settled = (1.0, 0.0) if is_and else (0.0, 1.0)
        for operand in junction.operands:
            if odds != settled:
                each = self.odds(operand)
                odds = min(odds, each) if is_and else max(odds, each)
        return odds

    def _comparison(self, compare: e.Compare) -> float:
        holds, left = _COMPARED.get(compare.operator), compare.left
        if holds is None:
            return _MAYBE
        right = self.number(compare.right)
        outcomes = self.outcomes(left)
        return sum([bool(holds(each, right)) for each in outcomes]) / len(outcomes)

    def outcomes(self, number: object) -> list[float]:
        """What it may come to, all equally likely."""
        if isinstance(number, e.Name) and number.id in self.rolled:
            number = self.rolled[number.id]
        if isinstance(number, e.Dice):
            return [float(number.count * face) for face in range(1, min(number.sides, 20) + 1)]
        return [self.number(number)]
