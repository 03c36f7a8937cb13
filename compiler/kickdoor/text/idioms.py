"""Picks of cards for which a language may have a shorter way than its general one."""

from dataclasses import replace

from kickdoor.model import effects as e
from kickdoor.text import amounts, nouns
from kickdoor.text.phrase import Phrase, say
from kickdoor.text.plan.simplify import ONE
from kickdoor.text.voice import Voice


def portion(voice: Voice, found: e.Selector, actor: e.Things | None) -> Phrase | None:
    """ "Half of your Items", or "the top 3 cards of the Door deck"."""
    quantity = found.quantity
    if quantity is None or quantity.up_to or quantity.stat:
        return None
    if is_half(voice, found):
        whole, is_owned = replace(found, quantity=None), found.zone != "hand"
        shape = "own_plural" if is_owned else "bare"
        return say(
            "fluent.half",
            "owned" * is_owned,
            quantity.order,
            "rounded_up" * (getattr(quantity.amount, "operator", "") == "/ up"),
            what=nouns.selector(voice, whole, actor, shape, source=False),
        )
    is_any_card = found.noun.sort == e.Sort.DECK and not (found.adjectives or found.filters)
    is_figure = isinstance(quantity.amount, e.Integer) or quantity.amount == amounts.UNKNOWN
    if quantity.order in e.IN_A_PILE and is_any_card and is_figure and voice.can_say("pile"):
        number = "singular" if quantity.amount == e.Integer(1) else "plural"
        deck, count = voice.wording.term(found.noun), amounts.figure(voice, quantity.amount)
        return say("fluent.pile", number, quantity.order, found.zone or "", noun=deck, n=count)
    return None


def is_half(voice: Voice, found: e.Selector) -> bool:
    """Whether it picks half of just those cards of yours that it picks from."""
    quantity = found.quantity
    whole = amounts.halved(quantity.amount) if quantity and not quantity.up_to else None
    if not (isinstance(whole, e.Count) and isinstance(whole.things, e.Selector)):
        return False
    is_same = whole.things == replace(found, quantity=None)
    is_plain = found.holder == e.YOU and found.zone in ("hand", "table") and not found.filters
    return is_same and is_plain and voice.can_say("half")


def by_value(voice: Voice, found: e.Selector) -> Phrase | None:
    """The adjective for the one card that is worth most, or least."""
    match found.filters:
        case (e.Extreme(stat="gold", highest=is_highest),) if (
            found.quantity == ONE and found.type == e.Type.CARD and voice.can_say("valuable")
        ):
            return say("fluent.valuable", "most" if is_highest else "least")
    return None
