"""Whether sets and editions that are each sound can make one game."""

from collections.abc import Mapping
from dataclasses import replace

from kickdoor.diagnostics import Report, Span, listed
from kickdoor.model.cards import Noun
from kickdoor.model.effects import Sort
from kickdoor.model.library import CardSet, Library


def check(library: Library, headers: Mapping[CardSet, Span], report: Report) -> None:
    report.card = None
    declared: dict[tuple[Sort, str], tuple[Noun, CardSet]] = {}
    misfits = {each: clash for each in library.sets if (clash := _unlike_base(library, each))}
    kept = {id(noun) for noun in library.declared}  # not the tags that a set has replaced
    for cardset in misfits or library.sets:
        clashes = [misfits.get(cardset)]
        for noun in () if misfits else (noun for noun in cardset.nouns if id(noun) in kept):
            first, home = declared.setdefault((noun.sort, noun.id), (noun, cardset))
            if _rules_of(first) != _rules_of(noun):
                reason = (
                    f"`{noun.id}` is {_what(first)} in {home.name}, and {_what(noun, first)} here"
                )
                clashes.append((reason, f"rename `{noun.id}` in one of them, or play them apart"))
        for reason, help in list(filter(None, clashes))[:1]:
            message = f"{cardset.name} cannot be mixed into this game: {reason}"
            report.error("cannot-mix", headers[cardset], message, help)


def _unlike_base(library: Library, cardset: CardSet) -> tuple[str, str] | None:
    ours, theirs = library.edition, cardset.edition
    if cardset.part != "set" or ours.id == theirs.id:
        return None
    help = f"play it by itself, or with sets that are made for {theirs.name}"
    if ours.structure != theirs.structure:
        games = {"table": "a card game", "dungeon": "a board game"}
        return f"it is {games[theirs.structure]}, and {ours.name} is {games[ours.structure]}", help
    for what, here, there in (
        ("decks", theirs.decks, ours.decks),
        ("sexes", theirs.sexes, ours.sexes),
    ):
        if here != there:
            mine, base = listed(here, "and"), listed(there, "and")
            return f"its {what} are {mine}, and those of {ours.name} are {base}", help
    return None


def _rules_of(noun: Noun) -> Noun:
    """A word without its wording, which two sets are free to differ in."""
    return replace(noun, name="", plural=None)


def _what(noun: Noun, other: Noun | None = None) -> str:
    what = noun.kind or noun.sort
    return f"another {what}" if other and what == (other.kind or other.sort) else f"a {what}"
