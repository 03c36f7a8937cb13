"""What a name holds: picks from it, such as "the rest", and the deck that it goes back to."""

from kickdoor.model import effects as e
from kickdoor.model.walk import find, is_single
from kickdoor.text import amounts, idioms, nouns, selectors
from kickdoor.text.phrase import Phrase, qualified, say
from kickdoor.text.plan import members
from kickdoor.text.plan.members import is_several
from kickdoor.text.plan.simplify import ONE
from kickdoor.text.voice import Voice


def part(voice: Voice, found: e.Selector) -> Phrase | None:
    """None if it takes a noun of its own to say which are meant."""
    quantity = found.quantity
    if found.zone != "group":
        return None
    if best := idioms.by_value(voice, found) if voice.can_say("best_of") else None:
        noun, group = _noun(voice, found), source(voice, found, by_noun=True)
        best = best.marked("pair" * members.is_pair(voice.ability, found))
        return say("fluent.best_of", "singular", noun=noun, word=best, group=group)
    has_sorts = idioms.sorts(voice, found, "one" if quantity == ONE else "count")
    is_tested = (quantity or voice.can_say("all_of")) and not selectors.extreme(found)
    if found.adjectives or (found.filters and (has_sorts or not is_tested)):
        return None
    is_last = quantity == ONE and members.left_of(voice.ability, found) == 1
    if not found.filters and (quantity is None or is_last):
        return source(voice, found)
    quantity = quantity or e.Quantity(e.Unlimited())
    is_open = isinstance(quantity.amount, e.Unlimited)
    if not (is_open or amounts.is_short(voice, quantity.amount)):
        return None
    number = "singular" if quantity.amount == e.Integer(1) else "plural"
    key = "group.any_number" if is_open else "group.up_to" if quantity.up_to else "group.count"
    key = key if found.quantity else "fluent.all_of"
    count, group = amounts.figure(voice, quantity.amount), source(voice, found, bool(found.filters))
    phrase = say(key, number, noun=_noun(voice, found), n=count, group=group)
    relative = say("name.relative", number, noun=_noun(voice, found))
    phrase = qualified(phrase, *selectors.filters(voice, found, relative))
    verb = getattr(members.naming(voice.ability, found.holder), "verb", "")
    return say("group.random", verb, noun=phrase) if quantity.order == "random" else phrase


def source(voice: Voice, found: e.Selector, by_noun: bool = False) -> Phrase:
    """The group, or for a selector that picks none, what the ability's picks have left of it."""
    assert found.holder is not None
    group, noun = nouns.things(voice, found.holder), _noun(voice, found)
    is_far = getattr(found.holder, "id", "") in voice.references.far
    is_marked = voice.references.is_marked(found.holder)
    # Players who could be "them" or "the rest" too.
    crowds = [it for it in find(e.Selector, voice.ability) if is_several(it) and not it.zone]
    if members.earlier_picks(voice.ability, found):
        if members.left_of(voice.ability, found) == 1 and voice.can_say("last"):
            pair = "pair" * members.is_pair(voice.ability, found)
            return say("fluent.last", "singular", pair, noun=noun)
        left = "leftover" * (not members.is_pick(found) and bool(crowds) and not is_marked)
        return say("group.rest", "plural", left, noun=noun, group=group if is_marked else None)
    if not members.is_pick(found):
        return group
    # "Them" can point back at "3 Doors", but not at "your whole hand".
    origin = members.naming(voice.ability, found.holder)
    is_plain = origin and not is_several(origin.arguments[0])
    is_plain = is_plain and not (is_far or is_marked or by_noun or group.key == "fluent.seen")
    is_plain = is_plain and not any(map(selectors.extreme, crowds))
    return say("group.them", "plural", noun=noun) if is_plain else group


def recalled(voice: Voice, name: e.Name) -> Phrase | None:
    """Better words than "that card" or "those cards": "that Follower", "the cards seen"."""
    match members.naming(voice.ability, name):
        case e.Action(verb="peek" | "reveal" as verb, arguments=(e.Selector(zone="hand"),)) if (
            name.plural and voice.can_say("seen")
        ):
            return say("fluent.seen", "plural", verb)
        case e.Action(verb="discard" | "lose", arguments=(e.Selector(noun=noun),)) if (
            name.plural and name in find(e.Name, *find(e.Arithmetic, voice.ability))
        ) and voice.can_say("discarded_cards"):
            return say("fluent.discarded_cards", "plural", noun=voice.term(noun))
        case e.Action(arguments=(e.Selector(noun=e.Term("card")) as picked,)) if not name.plural:
            tags = (tag for tag in picked.adjectives if nouns.stands_for(voice, tag, picked.noun))
            if tag := next(tags, None):
                return say("name.that", "singular", noun=voice.wording.bearer(tag))
    return None


def is_part(voice: Voice, name: e.Things) -> bool:
    """Whether it holds some of another group, so that "those cards" could be either."""
    naming = members.naming(voice.ability, name)
    return any(each.zone == "group" for each in find(e.Selector, naming))


def _noun(voice: Voice, found: e.Selector) -> Phrase:
    """What they were called before, since a pronoun agrees with that."""
    called = voice.references.decks.get(getattr(found.holder, "id", ""))
    return voice.term(called or (found.holder and found.holder.noun) or found.noun)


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
