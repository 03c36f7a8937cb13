"""How the things that an ability names are told apart."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

from kickdoor.model import effects as e
from kickdoor.model.walk import find
from kickdoor.text.plan.simplify import CARD

CARDS = (e.Type.CARD, e.Type.MONSTER)
ORDINALS = ("first", "second", "third")
_SELF_EXPLAINING = ("name", "copy", "contest")  # "the number named", "the twin", "the winner"


@dataclass(frozen=True)
class References:
    """Each by the id of a name. Any other can be "that card" or "that many"."""

    verbs: dict[str, str] = field(default_factory=dict)  # that gave each its value
    decks: dict[str, e.Term] = field(default_factory=dict)  # what each drawn group is called
    far: set[str] = field(default_factory=set)  # another amount has been said since
    ordinals: dict[str, str] = field(default_factory=dict)  # "the first Item"
    discarded: set[str] = field(default_factory=set)  # "the discarded Item"
    labelled: set[str] = field(default_factory=set)  # only its author's name for it will do

    def is_marked(self, name: object) -> bool:
        return isinstance(name, e.Name) and (name.id in self.ordinals or name.id in self.labelled)


@dataclass(frozen=True)
class _Arrival:
    id: str  # "" for what has no name, but could be taken for something that has
    sort: Hashable  # what "that …" would be said of
    is_amount: bool = False
    has_ordinal: bool = False
    verb: str = ""
    deck: e.Term | None = None


def references(statements: e.Block, target: e.Term | None, by_fate: bool) -> References:
    """`target` is what the target is called. `by_fate` allows "the discarded Item"."""
    found, arrived, confused = References(), list[_Arrival](), set[Hashable]()
    last_amount = ""
    for each in _mentions(statements, target):
        if isinstance(each, _Arrival):
            arrived.append(each)
            found.verbs[each.id] = each.verb
            found.decks.update({each.id: each.deck} if each.deck else {})
            last_amount = each.id if each.is_amount else last_amount
            continue
        ids = [arrival.id for arrival in arrived]
        if each.id == "target" and each.id not in ids:
            arrived.append(_named(each, target, is_chosen=True))
        elif each.id in ids:
            own, *later = arrived[len(ids) - 1 - ids[::-1].index(each.id) :]
            confused.update(other.sort for other in later if other.sort == own.sort)
            found.far.update(own.id for other in later if other.is_amount)
            if each.type == e.Type.NUMBER:
                found.far.update([own.id] * (last_amount != own.id))
                last_amount = own.id
    for sort in confused:
        alike = [each for each in arrived if each.sort == sort]
        gone = [each for each in alike if each.id and each.verb in ("discard", "lose")]
        if by_fate and len(gone) == 1 and gone[0].has_ordinal:
            found.discarded.add(gone[0].id)
            alike = [each for each in alike if each not in gone] * (len(alike) > 2)
        if len(alike) <= len(ORDINALS) and all(each.has_ordinal for each in alike):
            found.ordinals.update(zip((each.id for each in alike), ORDINALS, strict=False))
        else:
            found.labelled.update(each.id for each in alike if each.id not in ("", "target"))
    return found


def _mentions(statements: e.Block, target: e.Term | None) -> Iterator[_Arrival | e.Name]:
    """In the order in which they are said: a result comes after what its verb acts on."""
    said = 0
    for node in find((e.Action, e.Table, e.Name), statements):
        if isinstance(node, e.Name):
            yield from [node] * (not said)
            said = max(said - 1, 0)
            continue
        assert isinstance(node, e.Action | e.Table)
        given = node.arguments if isinstance(node, e.Action) else (node.dice,)
        names = list(find(e.Name, given))
        yield from names
        said, is_roll = len(names), bool(given) and isinstance(given[0], e.Dice)
        if is_roll and (isinstance(node, e.Table) or node.verb == "roll"):
            yield _Arrival(getattr(node.binding, "id", ""), e.Type.NUMBER, True, True, "roll")
        elif node.binding and isinstance(node, e.Action) and node.verb in _SELF_EXPLAINING:
            yield _Arrival(node.binding.id, node.verb, node.verb == "name", verb=node.verb)
        elif node.binding and node.binding.plural and (deck := _deck(given)):
            yield _Arrival(node.binding.id, (deck.id, "plural"), is_amount=True, deck=deck)
        elif node.binding:
            verb = getattr(node, "verb", "")
            yield replace(_named(node.binding, target, verb == "choose"), verb=verb)
        else:
            cards = (s for s in given if isinstance(s, e.Selector) and s.type in CARDS)
            ones = (s for s in cards if s.quantity and s.quantity.amount == e.Integer(1))
            yield from (_Arrival("", one.noun, False, True) for one in ones)


def _deck(arguments: tuple[object, ...]) -> e.Term | None:
    match arguments:
        case (e.Selector(noun=e.Term(sort=e.Sort.DECK), quantity=e.Quantity(order=order)),) if (
            order in e.IN_A_PILE
        ):
            return CARD  # as in "the top 3 cards of the Door deck"
    decks = (each for each in arguments if isinstance(each, e.Term) and each.sort == e.Sort.DECK)
    return next(decks, None)


def _named(name: e.Name, target: e.Term | None, is_chosen: bool) -> _Arrival:
    if name.type == e.Type.NUMBER:
        return _Arrival(name.id, name.type, is_amount=True)
    noun = name.type if name.type == e.Type.PLAYER else name.noun
    if name.plural:
        return _Arrival(name.id, (getattr(noun, "id", noun), "plural"), is_amount=True)
    is_card = name.type != e.Type.PLAYER
    sort = target if is_card and name.id == "target" else noun
    return _Arrival(name.id, sort, has_ordinal=is_card or is_chosen)
