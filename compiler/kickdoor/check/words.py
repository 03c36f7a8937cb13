"""Single words: names, descriptions and events, and what to say when one is unknown."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import assert_never

from kickdoor.check.names import Meaning, Names, known_as
from kickdoor.check.scope import Scope
from kickdoor.diagnostics import AlreadyReported, Problem, Span, closest, did_you_mean, listed
from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.words import EVENTS, MANNERS, NAMES, RESERVED
from kickdoor.model.words.events import WATCHED
from kickdoor.model.words.names import GivenBy
from kickdoor.syntax import tree as t

_SPELT_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
PROSE = {"a": "1", "an": "1", "every": "each", "ten": "10"} | {
    word: str(value) for value, word in enumerate(_SPELT_NUMBERS) if value
}
_PLAINLY = {"woman": "female", "women": "female", "man": "male", "men": "male"}
_NEEDLESS = {
    "the": "leave it out",
    "no": "put `not` before the test, as in `not you have 1 item`",
}
_EXAMPLES = {
    Type.PLAYER: "`player`, `other`, a race or a class",
    Type.CARD: "`card`, `item`, a tag or a card's id",
    Type.MONSTER: "`monster`, a tag or a monster's id",
    Type.SIDE: "`side`",
}
_OF_ANY_CARD = (Sort.NOUN, Sort.ADJECTIVE, Sort.DECK, Sort.TAG)
_LABELLED_CODES = {Sort.TRAIT: "unknown-trait", Sort.TAG: "unknown-tag", Sort.CARD: "unknown-card"}


def extent(words: t.Words) -> Span:
    return words[0].span.through(words[-1].span)


def fits(found: Type, wanted: Type | None) -> bool:
    return wanted is None or found == wanted or (found, wanted) == (Type.MONSTER, Type.CARD)


def might_be_monster(things: e.Things) -> bool:
    """Whether they are cards of which nothing more is known."""
    is_general = (
        things.noun.sort in (Sort.NOUN, Sort.DECK) if things.noun else things != e.THIS_CARD
    )
    return things.type == Type.CARD and is_general


def member_type(things: e.Things) -> Type:
    """The type of what a side is made of, or of the things themselves."""
    if things == e.MUNCHKINS:
        return Type.PLAYER
    return Type.MONSTER if things == e.MONSTERS else things.type


def wrong_type(span: Span, found: str, wanted: str, help: str) -> Problem:
    message = f"I need {wanted} here, but `{span.text}` is {found}"
    return Problem("wrong-type", span, message, help)


def name(scope: Scope, word: str, span: Span) -> e.Name | None:
    """What a name stands for, or None if the word is no name."""
    if binding := scope.bindings.get(word):
        binding.used = True
        if binding.name is None:
            raise AlreadyReported
        return binding.name
    word = "monsters" if word == "monster" else known_as(word, ("munchkins",)) or word
    known = NAMES.get(word)
    if known is None:
        return None
    match known.given_by:
        case GivenBy.NOTHING:
            return None
        case GivenBy.BINDING:
            raise Problem("out-of-scope", span, f"there is no `{word}` here", known.help)
        case GivenBy.EVENT:
            is_own = word == "drawn" and (scope.names.meanings(word) or scope.names.stat(word))
            return None if is_own else _of_event(scope, word, span)
        case GivenBy.COMBAT:
            return e.Name(word, known.type)
        case GivenBy.CARD:
            return _of_card(scope, word, span)
        case _:
            assert_never(known.given_by)


def _of_card(scope: Scope, word: str, span: Span) -> e.Name:
    if scope.role is None or (scope.role == Role.RULE and word != "you"):
        where = "a rule" if scope.role else "a scenario"
        help = "name a card by its id" + ", or a player by name" * (scope.role is None)
        raise Problem("out-of-scope", span, f"there is no `{word}` in {where}", help)
    if word == "this monster" and not scope.on_monster:
        help = "write `this card`, or pick a monster with `target: 1 monster`"
        raise Problem("out-of-scope", span, "this card is not a monster or an enhancer", help)
    if (word, scope.role) in (("this card", Role.MONSTER), ("host", Role.ENHANCER)):
        return e.THIS_MONSTER
    return e.Name(word, NAMES[word].type)


def _of_event(scope: Scope, word: str, span: Span) -> e.Name:
    events = [EVENTS[event] for _, event in scope.moments]
    if not events:
        help = "it belongs under `before` or `after`, or with a `when` that names an event"
        raise Problem("out-of-scope", span, f"there is no event here, so no `{word}`", help)
    subjects = {event.subject for event in events}
    if word == "subject" and len(subjects) == 1 and (type := subjects.pop()):
        kinds = {event.subject_kind for event in events}
        kind = kinds.pop() if len(kinds) == 1 else None
        return e.Name(word, type, noun=e.Term(kind, Sort.KIND) if kind else None)
    if word == "drawn" and all(event.drawn for event in events):
        if any(timing == "before" for timing, _ in scope.moments):
            raise Problem(
                "wrong-timing", span, "nothing is drawn yet", "write `after` for `before`"
            )
        return e.Name(word, Type.CARD, noun=e.CARD, plural=True)
    if word in ("subject", "drawn") or (word == "amount" and not all(x.amount for x in events)):
        known = scope.names.offered("event", EVENTS)
        having = [id for id in known if getattr(EVENTS[id], word)]
        message = f"{listed([event for _, event in scope.moments])} has no `{word}`"
        raise Problem(
            "out-of-scope", span, message, f"the events with one are {listed(having, 'and')}"
        )
    return e.Name(word, NAMES[word].type)


def describe(scope: Scope, words: t.Words, wanted: Type | None) -> tuple[list[Meaning], Type]:
    """The meanings of some adjectives and a noun, and the type of thing that they describe."""
    pure = {n + 1 for n, word in enumerate(words[:-1]) if word.text == "pure"}
    for n, word in enumerate(words):
        if n + 1 not in pure and not scope.names.meanings(word.text):
            raise unknown(scope, word, wanted)
    chosen: list[Meaning] = []
    kind: Type | None = Type.CARD if wanted == Type.MONSTER else wanted
    for n, word in reversed(list(enumerate(words))):
        if n + 1 in pure:
            continue
        meanings = scope.names.meanings(word.text)
        needed = wanted if wanted == Type.MONSTER else kind
        fitting = [meaning for meaning in meanings if _describes(meaning, needed)]
        if not fitting:
            raise Problem(
                "wrong-type",
                word.span,
                f"`{word.text}` describes a {meanings[0].types[0]}, but here I need a {needed}",
                f"write a word for a {needed}, such as {_EXAMPLES.get(needed or Type.CARD)}",
            )
        meaning = fitting[0]
        if meaning.term.sort == Sort.ADJECTIVE:
            refuse_elsewhere(scope, "adjective", meaning.term.id, word.span)
        _warn_if_hiding(scope, word, fitting)
        kind = kind or (Type.CARD if Type.MONSTER in meaning.types else meaning.types[0])
        if meaning.term.sort == Sort.TRAIT and kind == Type.PLAYER:
            stance = e.Stance.DRAWBACK if n in pure else scope.stance
            meaning = replace(meaning, term=replace(meaning.term, stance=stance))
        elif n in pure:
            help = "`pure` goes before a player's race or class"
            raise wrong_type(word.span, f"a {meaning.label}", "a race or class", help)
        chosen.insert(0, meaning)
    is_monster = any(Type.MONSTER in meaning.types for meaning in chosen)
    assert kind is not None
    return chosen, Type.MONSTER if is_monster else kind


def _describes(meaning: Meaning, wanted: Type | None) -> bool:
    if meaning.label == "colour" and wanted == Type.MONSTER:
        return True
    if wanted == Type.MONSTER and meaning.term.sort in _OF_ANY_CARD:
        wanted = Type.CARD
    return any(fits(type, wanted) for type in meaning.types)


def _warn_if_hiding(scope: Scope, word: t.Word, fitting: list[Meaning]) -> None:
    """An author's id wins over a general noun, which the author may not have had in mind."""
    first, *hidden = (meaning.term.sort for meaning in fitting)
    if first == Sort.CARD and {Sort.NOUN, Sort.KIND, Sort.DECK, Sort.SLOT}.intersection(hidden):
        message = f"`{word.text}` here means only the card with that id, not any {word.text}"
        scope.report.warn("ambiguous", word.span, message, "to mean any, give that card another id")


def _candidates(scope: Scope, wanted: Type | None) -> dict[str, Meaning]:
    return {
        word: meaning
        for word, meaning in scope.names.descriptive_words().items()
        if _describes(meaning, wanted) and not scope.names.elsewhere(meaning.term.sort, word)
    }


def unknown(scope: Scope, word: t.Word, wanted: Type | None) -> Exception:
    if scope.names.is_broken(word.text):
        return AlreadyReported()
    if plain := PROSE.get(word.text.lower()):
        message = f"`{word.text}` is not how amounts are written"
        return Problem("unknown-word", word.span, message, f"write `{plain}`")
    if advice := _NEEDLESS.get(word.text):
        return Problem("unknown-word", word.span, f"`{word.text}` has no meaning here", advice)
    if word.text in scope.bindings or word.text in NAMES:
        help = f"write it alone, or after `of`, as in `1 item of {word.text}`"
        return wrong_type(word.span, "a name", "a word that describes", help)
    if word.text in e.OUT_OF_PLAY:
        message, help = f"`{word.text}` is a place", f"write `all cards in {word.text}`"
        return Problem("unknown-word", word.span, message, help)
    if word.text in RESERVED:
        help = f"`kickdoor explain {word.text}` shows how it is used"
        return Problem("unknown-word", word.span, f"`{word.text}` does not fit here", help)
    if word.text in scope.names.stats():
        help = f"as an amount it goes in brackets, as in `({word.text}) cards`; "
        help += f"to pick by it, write `with highest {word.text}`"
        return wrong_type(word.span, "a stat", "a word that describes", help)
    candidates = _candidates(scope, wanted)
    known = [*candidates, *scope.bindings, *NAMES, *MANNERS]
    stem = _PLAINLY.get(word.text.lower(), word.text.removesuffix("s"))
    guess = closest(word.text, [*known, *RESERVED]) or closest(stem, known)
    meaning = candidates.get(guess or "")
    code = _LABELLED_CODES.get(meaning.term.sort) if meaning else None
    declared = f'{word.text} "{word.text.title()}"'
    help = f"use a card's id, or declare the word at the margin: `tag {declared}`"
    if wanted == Type.PLAYER:
        help = f"if it is a new race or class, add its card: `race {declared}`"
    return Problem(
        code or "unknown-word",
        word.span,
        f"unknown {meaning.label if meaning else 'word'} `{word.text}`",
        f"did you mean `{guess}`?" if guess else help,
    )


def where_listed(sort: str) -> str:
    """The help for a sort of word of which there are too many to list."""
    return f"`kickdoor explain {sort}s` lists them, with their meanings"


def one_of(word: t.Word, known: Iterable[str], label: str, code: str = "unknown-word") -> str:
    """The word, if it is one of a closed list."""
    choices = list(known)
    if found := known_as(word.text, choices):
        return found
    within = [
        each
        for each in choices
        if word.text.startswith(each) or each.startswith(word.text) or word.text in each.split("_")
    ]
    otherwise = where_listed(label) if label in ("permission", "event") else ""
    help = did_you_mean(
        word.text, choices, f"did you mean {listed(within)}?" if within else otherwise
    )
    help = help if choices else f"there is no {label} to name here"
    raise Problem(code, word.span, f"unknown {label} `{word.text}`", help)


def card(names: Names, word: t.Word) -> str:
    """The key of the card with this id."""
    if key := names.card(word.text):
        return key
    if names.is_broken(word.text):
        raise AlreadyReported
    known = [id for layer in names.layers for id in layer.cards]
    help = did_you_mean(word.text, known, "use the id of a card of this set, or of one it expands")
    raise Problem("unknown-card", word.span, f"unknown card `{word.text}`", help)


def need_row(scope: Scope, word: t.Word) -> None:
    if not any(noun.row for noun in scope.names.declared()):
        message = f"`{word.text}` is about a row of spaces, and this edition has none"
        help = "add `modules: matrix` to the set's header, or use an edition that has it"
        raise Problem("out-of-scope", word.span, message, help)


def refuse_elsewhere(scope: Scope, sort: str, id: str, span: Span) -> None:
    if structure := scope.names.elsewhere(sort, id):
        there = "the dungeon game" if structure == "dungeon" else "the card game"
        message = f"`{span.text}` is a word of {there}, which {scope.names.edition.name} is not"
        help = "remove it, or name another `edition` in the set's header"
        raise Problem("wrong-edition", span, message, help)


def listed_word(scope: Scope, word: t.Word, known: Collection[str], sort: str, code: str) -> str:
    """One of the vocabulary's words, if it has a meaning in this edition."""
    found = known_as(word.text, known)
    refuse_elsewhere(scope, sort, found or "", word.span)
    return found or one_of(word, scope.names.offered(sort, known), sort, code)


def event(scope: Scope, words: t.Words) -> tuple[str, bool]:
    """An event's id, and whether `any` widens it to everyone."""
    anyone = len(words) > 1 and words[0].text == "any"
    rest = words[1:] if anyone else words
    if len(rest) > 1:
        joined = "_".join(word.text for word in rest)
        known = scope.names.offered("event", EVENTS)
        guess = closest(joined, known) or closest(rest[-1].text, known)
        message = f"unknown event `{extent(rest).text}`"
        help = f"did you mean `{guess}` or `any {guess}`?" if guess else where_listed("event")
        raise Problem("unknown-event", extent(rest), message, help)
    kind = scope.names.noun(Sort.KIND, rest[0].text)
    if kind and kind.alias in EVENTS and kind.id not in scope.names.offered("event", EVENTS):
        return kind.alias, anyone  # where a trap is a curse, `before trap` is `before curse`
    id = listed_word(scope, rest[0], EVENTS, "event", "unknown-event")
    if id == WATCHED:
        help = "write `whenever <test>:`, or as a duration `until (<test>)`"
        raise Problem("unknown-event", rest[0].span, "a change of what?", help)
    return id, anyone
