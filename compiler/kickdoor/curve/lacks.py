"""What most of a set's cards lack. No one of them stands out for it, yet it changes the game."""

from collections.abc import Iterator, Sequence

from kickdoor.curve.usual import FEWEST_NEIGHBOURS
from kickdoor.model.cards import BadStuff, Card, Role

_MOST = 0.75


def lacks(cards: Sequence[Card]) -> Iterator[str]:
    dealt = [card for card in cards if card.copies]
    harmless = [not _has_bad_stuff(card) for card in dealt if card.role == Role.MONSTER]
    gear = [card for card in dealt if card.kind == Role.ITEM and card.numbers.get("bonus")]
    loose = [not (card.slot or card.numbers.get("hands")) for card in gear]
    for found, said in (
        (harmless, "monsters have no Bad Stuff, so losing a fight costs nothing"),
        (loose, "items with a bonus take no slot and no hand, so a player can use them all"),
    ):
        if len(found) >= FEWEST_NEIGHBOURS and sum(found) > _MOST * len(found):
            yield f"{sum(found)} of your {len(found)} {said}."


def _has_bad_stuff(card: Card) -> bool:
    return any(isinstance(each, BadStuff) and each.body for each in (*card.abilities, *card.shared))
