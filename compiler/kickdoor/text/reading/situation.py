"""The conditions under which a part of a card's model applies, as a text would state them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kickdoor.model import effects as e
from kickdoor.model.cards import Moment
from kickdoor.model.effects import Sort
from kickdoor.text.reading.claims import MAIN, Guard

_EVENTS = {"kill": "kill", "escape": "escape", "getaway": "escape", "death": "death"}
_BOUNDS = {"<=": (0, True), "<": (1, True), ">": (0, False), ">=": (1, False)}
_MOST_WAYS = 16

# Alternatives, each of which is some guards that hold together.
Ways = tuple[frozenset[Guard], ...]
_ALWAYS: Ways = (frozenset(),)


@dataclass(frozen=True)
class Situation:
    section: str = MAIN
    ways: Ways = _ALWAYS
    branch: tuple[int, int] | None = None
    block: int = 0
    conditional: bool = False
    repeats: int = 1

    def given(self, test: e.Condition | None) -> Situation:
        return replace(self, ways=_both(self.ways, _ways(test)), conditional=True) if test else self

    def under(self, *guards: Guard) -> Situation:
        return replace(self, ways=_both(self.ways, (frozenset(guards),)))

    def at(self, moment: Moment) -> Situation:
        event = [Guard("after", _EVENTS[moment.event])] if moment.event in _EVENTS else []
        return replace(self.under(*event).given(moment.condition), conditional=True)

    def among(self, things: e.Things) -> Situation:
        """For those whom a selector picks: "each Elf", "the player with the highest Level"."""
        if not isinstance(things, e.Selector):
            return self
        guards = list(
            _guards((*things.adjectives, things.noun)) if things.type == e.Type.PLAYER else ()
        )
        guards += [Guard("each")] * (things.type == e.Type.PLAYER and not things.quantity)
        for best in (each for each in things.filters if isinstance(each, e.Extreme)):
            guards += [Guard("extreme", holds=best.highest), Guard("by", best.stat)]
        if things.type == e.Type.MONSTER:
            guards += _guards(things.adjectives, sorts=(Sort.TAG,))
        return self.under(*guards)


def thing_of(cards: e.Selector) -> str:
    terms = (*cards.adjectives, cards.noun)
    return next((t.id for t in terms if t.sort in (Sort.KIND, Sort.DECK, Sort.SLOT)), "card")


def _both(some: Ways, others: Ways) -> Ways:
    return tuple(mine | theirs for mine in some for theirs in others)[:_MOST_WAYS]


def _ways(test: e.Condition, holds: bool = True) -> Ways:
    match test:
        case e.Not(operand):
            return _ways(operand, not holds)
        case e.Junction(operator, operands) if (operator == "or") == holds:
            return tuple(dict.fromkeys(way for each in operands for way in _ways(each, holds)))
        case e.Junction(_, operands):
            ways = _ALWAYS
            for operand in operands:
                ways = _both(ways, _ways(operand, holds))
            return ways
        case e.Is(subject, alternatives):
            sorts = (Sort.TRAIT, Sort.TAG) if subject.type == e.Type.MONSTER else (Sort.TRAIT,)
            guards = [guard for terms in alternatives for guard in _guards(terms, holds, sorts)]
            return (
                tuple(frozenset([g]) for g in guards) if holds and guards else (frozenset(guards),)
            )
        case e.Has(what):
            return (frozenset([Guard("has", thing_of(what), holds)]),)
        case e.Compare(operator, e.Stat("level", owner), e.Integer(value)) if (
            operator in _BOUNDS and owner != e.THIS_MONSTER
        ):
            less, at_most = _BOUNDS[operator]
            return (frozenset([Guard("level", value - less, at_most == holds)]),)
    return _ALWAYS


def _guards(
    terms: e.Description, holds: bool = True, sorts: tuple[Sort, ...] = (Sort.TRAIT,)
) -> Iterator[Guard]:
    for term in terms:
        if term.sort in sorts:
            yield Guard("trait", term.id, holds)
        elif term.sort == Sort.ADJECTIVE and term.id in ("alone", "helper", "other"):
            yield Guard(term.id, holds=holds)
        elif term.sort == Sort.ADJECTIVE and term.id in ("left", "right", "neighbouring"):
            yield Guard("beside")
            yield from [Guard("left", holds=term.id == "left")] * (term.id != "neighbouring")
