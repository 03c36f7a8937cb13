"""Cards that go back to a deck: which deck, and whether they came from it."""

from kickdoor.model import effects as e
from kickdoor.model.walk import find, is_single
from kickdoor.text.phrase import Phrase
from kickdoor.text.plan import members
from kickdoor.text.voice import Voice

VERBS = ("return_to_deck", "return_to_bottom", "shuffle", "arrange")


def placed(voice: Voice, verb: Phrase, cards: e.Things) -> Phrase:
    chain = _sources(voice, cards)
    selectors = [each for each in chain if isinstance(each, e.Selector)]
    is_back = any(each.zone == "deck" for each in selectors)
    is_seen = len(selectors) > 1 or not any(each.zone in e.PILES for each in selectors)
    verb = verb.marked("back" * is_back, "seen" * is_seen)
    deck = next(filter(None, (_deck(voice, each) for each in chain)), None)
    if deck:
        return verb.filled(deck=voice.term(deck)).marked("known")
    return verb.marked("mixed" * (not _is_one(voice, cards)))


def _is_one(voice: Voice, cards: e.Things) -> bool:
    if isinstance(cards, e.Name):
        return not cards.plural
    if cards.zone == "group" and cards.holder and not cards.quantity:
        return _is_one(voice, cards.holder) or members.left_of(voice.ability, cards) == 1
    if not cards.quantity and any(isinstance(each, e.Extreme) for each in cards.filters[-1:]):
        return True
    return cards.quantity.amount == e.Integer(1) if cards.quantity else is_single(cards)


def _sources(voice: Voice, cards: e.Things) -> list[e.Things]:
    """The cards, then what they were picked from, and so on."""
    if isinstance(cards, e.Selector):
        group = cards.holder if cards.zone == "group" else None
        return [cards, *(_sources(voice, group) if group else ())]
    naming = members.naming(voice.ability, cards)
    picked = naming.arguments[0] if naming and naming.arguments else None
    is_new = isinstance(picked, e.Selector) and cards not in find(e.Name, picked)
    return [cards, *(_sources(voice, picked) if is_new and isinstance(picked, e.Selector) else ())]


def _deck(voice: Voice, cards: e.Things) -> e.Term | None:
    if isinstance(cards, e.Selector):
        terms = [cards.noun, *cards.adjectives]
    elif cards == e.THIS_CARD:
        terms = [e.Term(voice.card.deck, e.Sort.DECK)] * bool(voice.card.deck)
    elif (cards.id, voice.event) == ("drawn", "reward"):
        terms = [e.Term("treasure", e.Sort.KIND)]
    else:
        called = voice.nouns.get(cards.id), voice.references.decks.get(cards.id), cards.noun
        terms = [term for term in called if term]
    terms += [e.Term("monster", e.Sort.KIND)] * (cards.type == e.Type.MONSTER)
    return next(filter(None, map(voice.wording.deck_of, terms)), None)
