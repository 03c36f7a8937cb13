"""Picks of cards for which a language may have a shorter way than its general one."""

from dataclasses import replace

from kickdoor.model import effects as e
from kickdoor.text import amounts, nouns, selectors
from kickdoor.text.phrase import Phrase, qualified, say, tally
from kickdoor.text.plan.members import is_several
from kickdoor.text.plan.simplify import CARD, EQUIPPED, ONE, substituted
from kickdoor.text.voice import Voice

_WHOLE = ("all", "all_own", "own_plural")  # the shapes that take every card
_TRAIT = e.Term("trait", e.Sort.NOUN)


def portion(voice: Voice, found: e.Selector, actor: e.Things | None) -> Phrase | None:
    """ "Half of your Items", or "the top 3 cards of the Door deck"."""
    quantity = found.quantity
    if quantity is None or quantity.up_to or quantity.stat:
        return None
    if is_half(voice, found):
        whole, is_owned = replace(found, quantity=None), found.zone != "hand"
        shape = "own_plural" if is_owned else "bare"
        if found.zone == "group" and found.holder:
            what = nouns.things(voice, found.holder)
        else:
            what = selectors.selector(voice, whole, actor, shape, source=False)
        up = "rounded_up" * (getattr(quantity.amount, "operator", "") == "/ up")
        return say("fluent.half", "owned" * is_owned, quantity.order, up, what=what)
    if n := kept(voice, found):
        cards = nouns.things(voice, replace(found, quantity=None), actor)
        rest = tally(n, say("noun.card")) if cards.key == "pick.hand" else n
        return say("fluent.all_but", noun=cards, n=rest)
    is_any_card = found.noun.sort == e.Sort.DECK and not (found.adjectives or found.filters)
    is_figure = isinstance(quantity.amount, e.Integer) or quantity.amount == amounts.UNKNOWN
    if quantity.order in e.IN_A_PILE and is_any_card and is_figure and voice.can_say("pile"):
        number = "singular" if quantity.amount == e.Integer(1) else "plural"
        deck, count = voice.term(found.noun), amounts.figure(voice, quantity.amount)
        return say("fluent.pile", number, quantity.order, found.zone or "", noun=deck, n=count)
    return None


def at_a_rate(voice: Voice, found: e.Selector) -> tuple[e.Selector, e.Number] | None:
    """So many "for each" of something: that smaller pick, and what is counted."""
    quantity = found.quantity
    if not quantity or quantity.stat or quantity.up_to or quantity.order in e.IN_A_PILE:
        return None
    rate = None if is_half(voice, found) else amounts.rate(voice, quantity.amount)
    return (substituted(found, quantity.amount, rate.left), rate.right) if rate else None


def of_any_deck(found: e.Selector) -> e.Selector:
    """A pick from a group need not say again which deck the group is from."""
    is_said = (found.zone, found.noun.sort) == ("group", e.Sort.DECK)
    return replace(found, noun=CARD) if is_said else found


def sorts(voice: Voice, found: e.Selector, shape: str) -> list[Phrase]:
    """Nouns for the sorts that the cards may be of, as one if they can share an article."""
    match found.filters:
        case (e.Where(it, e.Is(same, (_, _, *_) as ways)),) if (
            it == same and found.type != e.Type.PLAYER
        ):
            named = [_as_noun(of_any_deck(found), terms, shape) for terms in ways]
        case _:
            return []
    # A rule speaks of cards in general, where "and" and "or" would each mislead after a "not".
    is_general = shape in ("bare", "own_plural") and not found.quantity and found.noun != _TRAIT
    if is_general or not all(named):
        return []
    said = [nouns.described(voice, terms) for terms in named]
    heads = [each.gaps.get("noun") if each.key == "word.described" else None for each in said]
    shares_noun = "shares_noun" * all(head and head == heads[0] for head in heads)
    is_alike = len(set(map(voice.wording.book.gender, said))) == 1
    is_worn = EQUIPPED in found.adjectives
    if not is_alike and is_worn:  # they cannot share that adjective
        shared = [found.adjectives * (terms[-1].sort != e.Sort.SLOT) for terms in named]
        said = [nouns.described(voice, a + b) for a, b in zip(shared, named, strict=True)]
    *others, whole = said
    adjectives = found.adjectives * (is_alike or not is_worn)
    if shape == "one" and not (shares_noun or is_worn):
        return [*others, nouns.with_adjectives(voice, whole, adjectives)]
    is_one = shape in selectors.SINGULAR or found.quantity == ONE
    if not voice.can_say("sorts") or (is_one and not is_alike):
        return []
    joint = "every_sort" if shape in _WHOLE else "" if shape in selectors.SINGULAR else "any_mix"
    for noun in reversed(others):
        whole = say("fluent.sorts", joint, shares_noun, noun=noun, last=whole)
    return [nouns.with_adjectives(voice, whole, adjectives)]


def _as_noun(found: e.Selector, terms: e.Description, shape: str) -> e.Description:
    """The words that say one sort with the selector's noun, if any do."""
    is_placed = shape == "one" and len(found.adjectives) == 1 and selectors.is_placed(found)
    if len(terms) > 1 or not (is_placed or set(found.adjectives) <= {EQUIPPED}):
        return ()
    match terms[0]:
        case e.Term(sort=e.Sort.KIND):
            return terms if found.noun in (CARD, _TRAIT) else ()
        case e.Term(sort=e.Sort.SLOT) if found.adjectives or found.zone != "table":
            return terms
        case e.Term(sort=e.Sort.TAG) | e.Term("held", e.Sort.ADJECTIVE):
            return (*terms, found.noun)
    return ()


def kept(voice: Voice, found: e.Selector) -> int:
    """How many stay, if it picks "all but" so many."""
    match found.quantity:
        case e.Quantity(e.Arithmetic("-", e.Count(whole), e.Integer(n)), False, None, "chosen"):
            return n * (whole == replace(found, quantity=None) and voice.can_say("all_but"))
    return 0


def hand(voice: Voice, cards: e.Selector, actor: e.Things | None) -> Phrase:
    """Cards that are looked at in a hand. All of them are that hand."""
    is_whole = cards.noun == CARD and not (cards.quantity or cards.adjectives or cards.filters)
    if is_whole and cards.holder and cards.holder != actor and voice.can_say("hand_of"):
        said = say("fluent.hand_of", "singular", whose=nouns.again(voice, cards.holder))
        return voice.focus.mention(cards, said)
    return selectors.selector(voice, cards, actor, source=False)


def is_half(voice: Voice, found: e.Selector) -> bool:
    """Whether it picks half of just those cards, of yours or of a group, that it picks from."""
    quantity = found.quantity
    whole = amounts.halved(quantity.amount) if quantity and not quantity.up_to else None
    if not isinstance(whole, e.Count):
        return False
    if found.zone == "group":
        is_all = whole.things == found.holder and not (found.adjectives or found.filters)
        return is_all and voice.can_say("half")
    is_same = whole.things == replace(found, quantity=None)
    is_plain = found.holder == found.actor and found.zone in ("hand", "table") and not found.filters
    return is_same and is_plain and voice.can_say("half")


def with_ties(
    voice: Voice, found: e.Selector, actor: e.Things | None, source: bool
) -> Phrase | None:
    """All who are highest or lowest, which is mostly one: "… (each of them, if tied)"."""
    is_ranked = bool(found.filters) and isinstance(found.filters[-1], e.Extreme)
    if not (is_ranked and is_several(found) and voice.can_say("tied")):
        return None
    one = selectors.selector(voice, replace(found, quantity=ONE), actor, source=source)
    return qualified(one, say("fluent.tied"))


def by_value(voice: Voice, found: e.Selector) -> Phrase | None:
    """The adjective for the one card that is worth most, or least."""
    match found.filters:
        case (e.Extreme(stat="gold", highest=is_highest),) if (
            found.quantity == ONE and found.type == e.Type.CARD and voice.can_say("valuable")
        ):
            return say("fluent.valuable", "most" if is_highest else "least")
    return None
