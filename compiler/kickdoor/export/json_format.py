"""Cards as JSON. docs/cards.schema.json describes it."""

import re
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any, get_type_hints

from kickdoor.model import effects as e
from kickdoor.model.cards import Card, Role
from kickdoor.model.walk import plain_change
from kickdoor.text import markup
from kickdoor.text.rules import printed_text
from kickdoor.text.wording import Wording

FORMAT = 1

_OWN_KEYS = ("level", "treasures", "kill_levels", "bonus", "gold", "hands")
# Bookkeeping of the compiler, which is no part of what a card means.
_PRIVATE = ("at", "helps", "plural")
# Fields that stored exports lack. Each is written only where it says something.
_OPTIONAL: dict[type, tuple[str, ...]] = {
    e.Duration: ("count", "test"),
    e.Since: ("period",),
    e.May: ("offered_to",),
    e.Extreme: ("stat", "it", "measure"),  # the first, or else the other two
}


def document(wording: Wording, cards: Iterable[Card], abilities: bool) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "language": wording.language,
        "cards": [
            {**summary(wording, card), **(_trees(card) if abilities else {})} for card in cards
        ],
    }


def printed_numbers(card: Card) -> dict[str, int]:
    """The numbers in a card's corners. An enhancer's are its plain changes to the monster."""
    numbers = dict(card.numbers)
    if card.role == Role.MONSTER:
        return {"treasures": 0, "kill_levels": 1, **numbers}
    if card.role == Role.ENHANCER and (treasures := plain_change(card.abilities, "treasures")):
        numbers["treasures"] = treasures
    return numbers


def summary(wording: Wording, card: Card) -> dict[str, object]:
    numbers, flavour = printed_numbers(card), wording.flavour(card)
    return {
        "id": card.id,
        "set": card.set,
        "kind": card.kind,
        "deck": card.deck,
        "name": wording.card_name(card.key),
        "copies": card.copies,
        "text": printed_text(wording, card),
        "flavour": flavour and markup.plain(flavour, wording.library.look_of(card)),
        **{name: numbers.get(name) for name in _OWN_KEYS},
        "stats": {name: value for name, value in numbers.items() if name not in _OWN_KEYS},
        "slot": card.slot,
        "tags": list(wording.tags(card)),
        "traits": list(card.traits),
        "arrows": dict(card.arrows),
        "back": card.back and card.back.partition(".")[2],
        "origin": card.origin,
        "art": card.art,
    }


def _trees(card: Card) -> dict[str, object]:
    return {"only": tree(card.only), "needs": tree(card.needs), "abilities": tree(card.abilities)}


def node_name(kind: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


def exported_fields(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if field.name not in _PRIVATE]


def field_types(kind: type) -> dict[str, object]:
    """For the schema: all that a node of this kind can hold."""
    hints = get_type_hints(kind)
    derived = {"stat": str} if kind is e.Extreme else {}
    return {**derived, **{name: hints[name] for name in exported_fields(kind)}}


def required_fields(kind: type) -> list[str]:
    return [name for name in exported_fields(kind) if name not in _OPTIONAL.get(kind, ())]


def tree(node: object) -> object:
    if isinstance(node, tuple):
        return [tree(each) for each in node]
    if isinstance(node, e.Extreme) and node.stat:
        return {"node": node_name(e.Extreme), "stat": node.stat, "highest": node.highest}
    if is_dataclass(node):
        optional = _OPTIONAL.get(type(node), ())
        unsaid = {f.name: f.default for f in fields(node) if f.name in optional}
        held = ((name, getattr(node, name)) for name in exported_fields(type(node)))
        parts = {name: tree(value) for name, value in held if (name, value) not in unsaid.items()}
        return {"node": node_name(type(node)), **parts}
    return node
