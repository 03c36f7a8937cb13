"""Warnings that need the whole game: a trait that nobody can have, a plural that nobody gave."""

import re
from collections.abc import Iterable, Iterator

from kickdoor.check.names import spellings
from kickdoor.diagnostics import Diagnostic, Report, Span
from kickdoor.model import effects as e
from kickdoor.model.cards import Card, Noun, Role
from kickdoor.model.library import CardSet, Library
from kickdoor.model.walk import find
from kickdoor.project.pipeline import Checked, Origin
from kickdoor.syntax import tree as t
from kickdoor.syntax.formatter import nodes

# The English names whose plural is seldom made by adding an s.
_PLURALS = (
    (r"(.*)( (?:of|in|from) .*)", r"\1s\2"),
    (r"(.*(?:ch|sh|z))", r"\1es"),
    (r"(.*[^aeiou])y", r"\1ies"),
    (r"(.*(?:l|ie|ea|oa|ar))f|(.*i)fe", r"\1\2ves"),
    (r"(?!.*(?:hu|sha|ger|ro|talis)man)(.*m)an", r"\1en"),
    (r"(.*(?:her|potat|tomat)o)", r"\1es"),
    (r"(.*[ml])ouse", r"\1ice"),
    (r"(.*child)", r"\1ren"),
)


def omissions(checked: Checked) -> list[Diagnostic]:
    """None while there is an error, which may be all that keeps a card out of the game."""
    report = Report()
    for cardset, game in zip(checked.given, checked.alone, strict=True):
        if not checked.errors:
            _warn_of_absent_traits(checked, cardset, game, report)
            _warn_of_plurals(checked, cardset, game, report)
    return report.diagnostics


def _warn_of_absent_traits(
    checked: Checked, cardset: CardSet, game: Library, report: Report
) -> None:
    given = {card.id for card in game.cards if card.role == Role.TRAIT}
    if not given:
        return  # these cards are no whole game, and nothing says which they are for
    given |= {trait for card in game.cards for trait in card.traits}
    # A set's own `trait` says that the card is in some other set.
    given |= {n.id for each in game.sets if each.part == "set" for n in each.nouns if n.kind}
    absent = {n.id: n.kind for n in game.nouns if n.kind and n.id not in given}
    suspects = list(_mentioning(checked.origins[cardset], cardset, absent))
    abilities = [card.abilities for card in (*game.cards, *game.rules)] if suspects else []
    for rule in find(e.Identity, *abilities):
        if rule.holds:
            absent.pop(rule.word.id, None)
    for card, node in suspects:
        terms = find(e.Term, card.abilities, card.only, card.needs)
        named = {term.id for term in terms if term.sort == e.Sort.TRAIT and term.id in absent}
        report.card = card.id
        for id in sorted(named):
            kind = absent[id]
            help = f"add a `{kind} {id}` card, or put a set that has one under `expands`"
            for span in list(_mentions(node, id))[:1]:
                report.warn(
                    "absent-trait", span, f"no card of this game is the {kind} `{id}`", help
                )


def _mentioning(
    origin: Origin, cardset: CardSet, ids: Iterable[str]
) -> Iterator[tuple[Card, t.Declaration]]:
    """The cards that may name one of them. Text is far quicker to search than the model."""
    words = {word for id in ids for word in spellings(id)}
    for card in cardset.cards if words else ():
        if (node := origin.declaration(card)) and any(word in node.written for word in words):
            yield card, node


def _mentions(node: t.Declaration, id: str) -> Iterator[Span]:
    words = (each for each in nodes(node.members) if isinstance(each, t.Word))
    return (word.span for word in words if id in spellings(word.text))


def _warn_of_plurals(checked: Checked, cardset: CardSet, game: Library, report: Report) -> None:
    if cardset.language.partition("-")[0] != "en":
        return
    declarations = {node.id.text: node for node in checked.origins[cardset].declarations.values()}
    for noun in cardset.nouns:
        is_counted = noun.counts_for or noun.sort not in (e.Sort.TAG, e.Sort.STAT)
        likely = _likely_plural(noun.name) if is_counted and not noun.plural else None
        if likely and _is_printed(checked, game, noun, guessed := f"{noun.name}s"):
            node, report.card = declarations[noun.id], noun.id
            message = f'several of these are printed as "{guessed}"'
            help = f'add `plural: "{likely}"`, or whatever is right'
            report.warn("missing-plural", (node.name or node).span, message, help)


def _likely_plural(name: str) -> str | None:
    found = ((re.fullmatch(ending, name, re.IGNORECASE), plural) for ending, plural in _PLURALS)
    return next((match.expand(plural) for match, plural in found if match), None)


def _is_printed(checked: Checked, game: Library, noun: Noun, plural: str) -> bool:
    from kickdoor.project import languages  # the phrasebooks are slow to load
    from kickdoor.text.rules import generated_text

    def names_it(card: Card) -> bool:
        terms = find(e.Term, card.abilities, card.only, card.needs)
        return noun.id in card.numbers or any(term.id == noun.id for term in terms)

    if not (cards := [card for card in game.cards if names_it(card)]):
        return False
    wording = languages.wording(game, "en", checked.origins, must_exist=False)
    return any(plural in generated_text(wording, card) for card in cards if not card.text)
