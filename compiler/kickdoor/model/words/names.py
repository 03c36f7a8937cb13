"""The names that stand for a player, a card, a side or a number without being declared."""

from dataclasses import KW_ONLY
from enum import Enum, auto

from kickdoor.model.effects import Name, Type
from kickdoor.model.nodes import node


class GivenBy(Enum):
    """What a name gets its value from, and so where it can be used."""

    CARD = auto()
    COMBAT = auto()
    EVENT = auto()
    BINDING = auto()  # an enclosing `target:`, `for` or `where`
    NOTHING = auto()  # it is a constant


@node
class NameWord:
    meaning: str
    _: KW_ONLY
    type: Type
    given_by: GivenBy
    on_own_table: bool  # whether it is the table that the card is on, or a card there
    said_with_noun: bool  # whether printed text says what sort of thing it is: "that Item"
    help: str  # for an author who uses it where nothing binds it


# fmt: off
NAMES = {
    "you": NameWord("The player whom the card concerns.",
        type=Type.PLAYER, given_by=GivenBy.CARD, on_own_table=True, said_with_noun=False,
        help=""),
    "they": NameWord("In `for`, each player in turn.",
        type=Type.PLAYER, given_by=GivenBy.BINDING, on_own_table=False, said_with_noun=False,
        help="`they` and `their` belong inside `for each player:`"),
    "it": NameWord("In `where`, and in `for` over cards, each thing in turn.",
        type=Type.CARD, given_by=GivenBy.BINDING, on_own_table=False, said_with_noun=False,
        help="`it` belongs inside `where (…)`, or a `for` over cards"),
    "target": NameWord("What `target:` picked.",
        type=Type.CARD, given_by=GivenBy.BINDING, on_own_table=False, said_with_noun=True,
        help="add a line such as `target: 1 player` to this card or ability"),
    "this card": NameWord("The card itself.",
        type=Type.CARD, given_by=GivenBy.CARD, on_own_table=True, said_with_noun=False, help=""),
    "this monster": NameWord("The monster itself, or the one that an enhancer is on.",
        type=Type.MONSTER, given_by=GivenBy.CARD, on_own_table=False, said_with_noun=False,
        help=""),
    "host": NameWord("The card that this one is attached to.",
        type=Type.CARD, given_by=GivenBy.CARD, on_own_table=True, said_with_noun=True, help=""),
    "original": NameWord("The card that was transformed to this one.",
        type=Type.CARD, given_by=GivenBy.CARD, on_own_table=False, said_with_noun=False, help=""),
    "fighter": NameWord("The player whose combat it is.",
        type=Type.PLAYER, given_by=GivenBy.COMBAT, on_own_table=False, said_with_noun=False,
        help=""),
    "helper": NameWord("The player who helps, if any.",
        type=Type.PLAYER, given_by=GivenBy.COMBAT, on_own_table=False, said_with_noun=False,
        help=""),
    "munchkins": NameWord("Fighter and helper, as a side.",
        type=Type.SIDE, given_by=GivenBy.COMBAT, on_own_table=False, said_with_noun=False,
        help=""),
    "monsters": NameWord("All monsters in the combat, as a side. In a `kill`, the killed.",
        type=Type.SIDE, given_by=GivenBy.COMBAT, on_own_table=False, said_with_noun=False,
        help=""),
    "actor": NameWord("The player to whom the event happens.",
        type=Type.PLAYER, given_by=GivenBy.EVENT, on_own_table=False, said_with_noun=False,
        help=""),
    "subject": NameWord("What the event is about.",
        type=Type.CARD, given_by=GivenBy.EVENT, on_own_table=False, said_with_noun=True, help=""),
    "cause": NameWord("The card whose effect brought the event about, if any.",
        type=Type.CARD, given_by=GivenBy.EVENT, on_own_table=False, said_with_noun=True, help=""),
    "amount": NameWord("The event's number.",
        type=Type.NUMBER, given_by=GivenBy.EVENT, on_own_table=False, said_with_noun=False,
        help=""),
    "drawn": NameWord("After a `draw` or a `reward`, its cards.",
        type=Type.CARD, given_by=GivenBy.EVENT, on_own_table=False, said_with_noun=False, help=""),
    "unlimited": NameWord("No limit: `big_limit = unlimited`.",
        type=Type.NUMBER, given_by=GivenBy.NOTHING, on_own_table=False, said_with_noun=False,
        help=""),
}
# fmt: on


def name_word(name: Name) -> NameWord | None:
    """None for a name that the author bound, or that only the compiler uses."""
    return None if name.bound else NAMES.get(name.id)
