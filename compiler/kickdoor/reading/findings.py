"""Puts the differences between a text and its card into words."""

import textwrap
from dataclasses import dataclass, replace

from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Sort, Term
from kickdoor.reading.compare import Difference
from kickdoor.reading.facts import Fact
from kickdoor.text.phrase import say
from kickdoor.text.rules import generated_text, text_of
from kickdoor.text.wording import Wording


@dataclass(frozen=True)
class Finding:
    code: str
    message: str
    start: int = 0  # of the passage in the text; both are 0 if it is about the whole
    end: int = 0
    left_out: str = ""  # for an omission, the card's side


def finding(wording: Wording, card: Card, text: str, difference: Difference) -> Finding:
    sentence, does = difference.sentence, _said(wording, card, f) if (f := difference.fact) else ""
    if sentence is None:
        return Finding("text-omission", f"the text leaves out: {quoted(does)}", left_out=does)
    says, place = quoted(difference.passage(text)), (sentence.start, sentence.end)
    if difference.fact is None:
        return Finding("text-promise", f"the text says {says}; the card does not do that", *place)
    about = f"; they differ in {difference.about}" if difference.about else ""
    message = f"the text says {says}; the card does {quoted(does)}{about}"
    return Finding("text-mismatch", message, *place)


def _said(wording: Wording, card: Card, fact: Fact) -> str:
    if fact.ability:  # a one-shot's bonus is in its corner, and so not in its wording
        is_corner = card.role == Role.ONESHOT and fact.figure == f"{card.numbers.get('bonus', 0):+}"
        return f"{fact.figure} Bonus. " * is_corner + text_of(wording, card, fact.ability)
    if fact.aspects.verb == "hands":
        return wording.text(say("card.hands", n=card.numbers["hands"]))
    if fact.aspects.verb == "slot":
        return wording.text(wording.term(Term(fact.aspects.what, Sort.SLOT)))
    number = f"{fact.figure} {'Bonus' if fact.aspects.who == 'you' else 'level for the kill'}"
    return number if fact.figure else generated_text(wording, replace(card, abilities=()))


def quoted(text: str) -> str:
    return f"“{textwrap.shorten(text, 200, placeholder='…')}”"
