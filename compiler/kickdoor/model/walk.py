"""Questions about the model that more than one pass asks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import TypeVar, assert_never, cast

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, Card, Use
from kickdoor.model.words import FORMS, PERIODS
from kickdoor.model.words.adjectives import adjectives_in

Node = TypeVar("Node")

# A selector's actor and a die's roller repeat the scope; the author did not write them there.
_IMPLIED = ("actor", "roller", "noun", "each", "binding", "it")
_LEAVES = ("str", "int", "bool", "Place", "Type", "Sort", "Stance")  # as fields are annotated
_ONE_CARD = (e.Sort.SLOT, e.Sort.TRAIT, e.Sort.CARD)


@cache
def _parts(kind: type) -> tuple[str, ...]:
    """The fields that may hold other nodes, the last first."""
    names = [x.name for x in fields(kind) if x.type not in _LEAVES] if is_dataclass(kind) else []
    return tuple(name for name in reversed(names) if name not in _IMPLIED)


def find(kind: type[Node] | tuple[type[Node], ...], *roots: object) -> Iterator[Node]:
    """Every node of a kind within the roots, in the order written."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        if isinstance(node, kind):
            yield node
        if type(node) is tuple:
            pending += node[::-1]
        else:
            sort: type = type(node)
            for part in _parts(sort):
                if (child := getattr(node, part)) and type(child) is not str:
                    pending.append(child)


def rewritten(node: Node, rewrite: Callable[[object], object | None]) -> Node:
    """A copy in which each outermost node that `rewrite` has an answer for is replaced."""
    if (found := rewrite(node)) is not None:
        return cast("Node", found)
    if isinstance(node, tuple) and not isinstance(node, e.Place):
        return cast("Node", tuple(rewritten(each, rewrite) for each in node))
    if is_dataclass(node) and not isinstance(node, type):
        parts = {each.name: rewritten(getattr(node, each.name), rewrite) for each in fields(node)}
        return cast("Node", replace(node, **parts))
    return node


def is_single(selector: e.Selector) -> bool:
    """Whether a selector with no number reads as one thing: the fighter, your Footgear."""
    if selector.zone == "group":
        return False
    if selector.type == e.Type.PLAYER:
        words = adjectives_in(*selector.adjectives, selector.noun)
        return selector.holder is not None or any(word.fits_one for word in words)
    return selector.zone == "track" or selector.noun.sort in _ONE_CARD


def returns_this_card(statement: e.Statement) -> bool:
    match statement:
        case e.Action(verb="return_to_hand", arguments=(e.THIS_CARD,)):
            return True
    return False


def names_target(*roots: object) -> bool:
    return any(name.id == "target" and not name.bound for name in find(e.Name, *roots))


def choices(card: Card) -> list[e.Either | e.May]:
    """A card's `either` and `may`. A decision names one of them by its place in this list."""
    return list(find((e.Either, e.May), card.abilities, card.shared))


def plain_change(abilities: Iterable[Ability], *stats: str) -> int:
    """By how much an enhancer changes these stats of its monster, come what may."""
    total = 0
    for ability in abilities:
        match ability:
            case e.Modifier(
                owner=e.THIS_MONSTER,
                rule=e.Change(stat, "+" | "-" as sign, e.Integer(size)),
                against=None,
                condition=None,
            ) if stat in stats:
                total += size if sign == "+" else -size
    return total


def is_deal(use: Use) -> bool:
    """Whether a room's ability is one that the room offers, and not one with a time of its own."""
    return use.windows == (e.Time("any time"),)


def needs_combat(use: Use) -> bool:
    """Whether something that it always does makes sense in a combat only."""
    if use.target and (use.target.type == e.Type.SIDE or use.target.zone == "combat"):
        return True
    return any(map(_in_combat, use.cost + use.effect))


def _in_combat(statement: e.Statement) -> bool:
    match statement:
        case e.Action(verb=verb):
            return FORMS[verb].in_combat
        case e.Lasting(duration=lasts):
            return lasts.keyword == "this" and PERIODS[lasts.period].in_combat
        case e.For(body=body):
            return any(map(_in_combat, body))
        case e.Manual() | e.If() | e.Either() | e.May() | e.Table():
            return False
        case _:
            assert_never(statement)
