"""A verb and what it acts on, matched against the verb's forms in the vocabulary."""

from dataclasses import replace

from kickdoor.check import fields, numbers, selectors, words
from kickdoor.check.names import known_as
from kickdoor.check.scope import Scope, place
from kickdoor.diagnostics import Problem, closest, did_you_mean, listed
from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import find
from kickdoor.model.words import EVENTS, FORMS, VERBS
from kickdoor.model.words.forms import Form, Need, Takes
from kickdoor.syntax import tree as t

Argument = e.Number | e.Things | e.Term

_MEASURES = {
    Takes.LEVELS: (),
    Takes.WINNING_LEVELS: ("winning",),
    Takes.GOLD: (),
    Takes.HEALTH: (),
    Takes.MOVE: (),
    Takes.COUNTERS: (),
    Takes.DRAW: (),
    Takes.FACEUP_DRAW: ("faceup",),
}
_UNITS = {Takes.DRAW: Sort.DECK, Takes.FACEUP_DRAW: Sort.DECK, Takes.COUNTERS: Sort.STAT}
_EXAMPLES = {
    "N": "2",
    "COUNTERS": "charges",
    "DICE": "d6",
    "THINGS": "1 player",
    "CARDS": "1 item",
    "CARD": "this card",
    "MONSTERS": "1 monster",
    "ROOM": "1 empty room",
    "ID": "its_id",
    "PLAYER": "1 other player",
    "PLAYERS": "all other players",
}
_TYPES = {
    Takes.THINGS: None,
    Takes.CARDS: Type.CARD,
    Takes.CARD: Type.CARD,
    Takes.ROOM: Type.CARD,
    Takes.MONSTERS: Type.MONSTER,
    Takes.PLAYER: Type.PLAYER,
    Takes.PLAYERS: Type.PLAYER,
}


def action(scope: Scope, node: t.Action) -> e.Action:
    forms = _forms(scope, node)
    given = dict(node.arguments)
    holder = None
    takers = [dict(form.takes) for form in forms if form.takes]
    if "" in given and all(each.get("") in _TYPES and "from" not in each for each in takers):
        holder = given.pop("from", None)
    # `lose 2 health` is no loss of cards, unless the author has given a card that id.
    measures = sorted(forms, key=lambda form: dict(form.takes).get("") not in _MEASURES)
    form = next((form for form in measures if _fits(scope, form, given)), None)
    if form is None or len(dict(node.arguments)) < len(node.arguments):
        usable = [each for each in forms if not scope.names.elsewhere("verb", each.key)]
        words.refuse_elsewhere(scope, "verb", "" if usable else forms[0].key, node.verb.span)
        raise _misuse(scope, node, usable)
    words.refuse_elsewhere(scope, "verb", form.key, node.span)
    _check_timing(scope, form, node)
    arguments: list[Argument] = []
    for preposition, takes in form.takes:
        phrase = given[preposition]
        source = _source(scope, phrase, given.get("from")) if preposition == "for" else None
        arguments += _argument(scope, takes, phrase, source if preposition else holder)
    if form.key == "take" and _are_own(scope, arguments[0]):
        message = "this takes a card from the very player who gets it"
        help = "say whose it is, as in `take 1 item from 1 other player`"
        scope.report.warn("no-effect", node.span, message, help)
    if form.key == "give" and _are_own(scope, arguments[0]):
        arguments[1] = _another(arguments[1])
    binding = _bind(scope, node, form, arguments)
    return e.Action(place(node), form.key, scope.you(node.span), tuple(arguments), binding)


def _source(scope: Scope, cards: t.Phrase, player: t.Phrase | None) -> t.Phrase | None:
    """In `for 1 item from target`, whose cards they are, unless a name says which."""
    if player is None:
        return None
    other = selectors.things(scope, player, Type.PLAYER)
    if any(each.quantity for each in find(e.Selector, other)) or any(find(e.Dice, other)):
        help = f"write `choose {player.span.text} as partner` above, and `from partner` here"
        raise Problem("chance-not-allowed", player.span, "this player must be picked first", help)
    found = selectors.things(scope, cards, Type.CARD)
    return player if isinstance(found, e.Selector) and found.zone != "group" else None


def _another(player: Argument) -> Argument:
    """Nobody gets out of a gift by picking themselves."""
    match player:
        case e.Selector(adjectives=(), filters=(), quantity=e.Quantity()):
            return replace(player, adjectives=(e.Term("other", Sort.ADJECTIVE),))
    return player


def _are_own(scope: Scope, cards: Argument) -> bool:
    return isinstance(cards, e.Selector) and cards.holder == scope.actor


def _forms(scope: Scope, node: t.Action) -> list[Form]:
    verb = node.verb.text
    if verb in VERBS:
        return VERBS[verb]
    if scope.names.stat(verb):
        help = f"to change it, write `{verb} +1 this combat`, for example"
        raise Problem("unknown-verb", node.verb.span, f"`{verb}` is a stat, not a verb", help)
    verbs = sorted({FORMS[key].verb for key in scope.names.offered("verb", FORMS)})
    help = did_you_mean(verb, [*verbs, "can", "cannot", "manual"], words.where_listed("verb"))
    raise Problem("unknown-verb", node.verb.span, f"unknown verb `{verb}`", help)


def _fits(scope: Scope, form: Form, given: dict[str, t.Phrase]) -> bool:
    if set(given) != set(dict(form.takes)):
        return False
    for preposition, takes in form.takes:
        phrase = given[preposition]
        said = [word.text for word in (phrase.determiner, *phrase.words) if word]
        if takes.is_literal:
            extras = phrase.quantity or phrase.qualifiers or phrase.owner
            if extras or not _is_spelt(scope, takes, " ".join(said)):
                return False
        elif takes in _MEASURES:
            counted = said if phrase.quantity else said[1:]
            if phrase.determiner or phrase.qualifiers or phrase.owner or not counted:
                return False
            if tuple(counted[:-1]) != _MEASURES[takes] or not _unit(scope, takes, counted[-1]):
                return False
    return True


def _is_spelt(scope: Scope, literal: Takes, said: str) -> bool:
    """`end this turn` is `end turn`, and `end combat` is `end this combat`."""
    said = said.removeprefix("your " * (scope.actor == e.YOU))
    if literal in (Takes.TURN, Takes.THIS_COMBAT):
        return said.removeprefix("this ") == literal.removeprefix("this ")
    return said == literal


def _unit(scope: Scope, takes: Takes, word: str) -> str | None:
    if takes in (Takes.DRAW, Takes.FACEUP_DRAW):
        return known_as(word, _held_decks(scope))
    if takes == Takes.COUNTERS:
        return known_as(word, scope.names.counters())
    unit = known_as(word, (takes.split()[-1].removesuffix("s"),))
    return None if unit != "level" and scope.names.meanings(word) else unit


def _held_decks(scope: Scope) -> list[str]:
    """In the dungeon, the cards of the first deck never go to a hand."""
    return scope.names.piles()[scope.names.edition.structure == "dungeon" :]


def _misuse(scope: Scope, node: t.Action, forms: list[Form]) -> Problem:
    if any("COUNTERS" in form.spelling for form in forms) and not scope.names.counters():
        help = 'declare one at the margin, such as `counter charges "Charge"`'
        return Problem("unknown-word", node.span, "this set has no counters", help)
    decks = [f"{deck}s" for deck in _held_decks(scope)]
    spellings = [form.spelling for form in forms]
    if any("DECK" in spelling for spelling in spellings):
        spellings = [s.replace("DECK", deck) for s in spellings for deck in decks]
    fixed = {word for spelling in spellings for word in spelling.split() if word.islower()}
    examples = [" ".join(_EXAMPLES.get(word, word) for word in s.split()) for s in spellings]
    help = f"write it like {listed(examples)}"
    for _, phrase in node.arguments:
        for word in phrase.words:
            guess = closest(word.text, fixed)
            if guess and not known_as(word.text, fixed) and not scope.names.meanings(word.text):
                message, help = f"unknown word `{word.text}`", f"did you mean `{guess}`?"
                return Problem("unknown-word", word.span, message, help)
    return Problem("wrong-arguments", node.span, f"`{node.verb.text}` is not used this way", help)


def _check_timing(scope: Scope, form: Form, node: t.Action) -> None:
    if form.needs == Need.ROW:
        words.need_row(scope, node.verb)
    if not form.during:
        return
    if form.during == ("before",):
        for timing, event in scope.moments:
            if timing == "before" and timing in EVENTS[event].timings and not EVENTS[event].cancels:
                help = "to get away, write `escape`" if event == "flight" else "remove this line"
                raise Problem("wrong-timing", node.span, f"a `{event}` cannot be cancelled", help)
    if not scope.moments or any(
        timing not in form.during and f"{timing} {event}" not in form.during
        for timing, event in scope.moments
    ):
        during = [m for m in form.during if not scope.names.elsewhere("event", m.split()[-1])]
        moments = listed(m if " " in m else f"{m} <event>" for m in during)
        raise Problem(
            "wrong-timing",
            node.span,
            f"there is nothing here for `{node.verb.text}` to act on",
            f"it belongs under {moments}, or on a card whose `when` says so",
        )


def _argument(
    scope: Scope, takes: Takes, phrase: t.Phrase, source: t.Phrase | None
) -> list[Argument]:
    if takes.is_literal:
        return []
    if takes in _MEASURES:
        return _measure(scope, takes, phrase)
    if takes == Takes.NUMBER:
        return [numbers.number(scope, phrase)]
    if takes == Takes.ID:
        return [_face(scope, phrase)]
    if takes == Takes.DICE:
        return [dice(scope, phrase)]
    if takes == Takes.CARDS and phrase.words:
        last = phrase.words[-1]
        if closest(last.text, ("level", "levels")) and not scope.names.meanings(last.text):
            if not known_as(last.text, ("level",)):
                words.one_of(last, ("level", "levels"), "word")
            if len(phrase.words) > 1 and phrase.words[0].text not in scope.bindings:
                raise words.unknown(scope, phrase.words[0], Type.CARD)
            help = "write it like `lose 1 level` or `gain 2 levels`"
            raise Problem(
                "wrong-quantity",
                phrase.span,
                f"`{phrase.span.text}` is not a number of levels",
                help,
            )
    if source is None:
        found = selectors.picked(scope, phrase, _TYPES[takes])
    else:
        selectors.picked(scope, phrase, _TYPES[takes])
        holder = selectors.picked(scope, source, Type.PLAYER)
        found = selectors.selector(scope, phrase, _TYPES[takes], holder)
    if takes in (Takes.PLAYER, Takes.CARD, Takes.ROOM) and isinstance(found, e.Selector):
        several = found.quantity and found.quantity.amount != e.Integer(1)
        if several or isinstance(phrase.quantity, t.Everything):
            help = "write `1`, or repeat the line with `for`"
            raise Problem("wrong-quantity", phrase.span, f"I need one {found.type} here", help)
    return [found]


def _face(scope: Scope, phrase: t.Phrase) -> e.Term:
    key = words.card(scope.names, fields.word(phrase))
    if any(
        meaning.role in (Role.SPACE, Role.ROOM)
        for meaning in scope.names.meanings(phrase.span.text)
    ):
        help = "to take a player there, use `advance` or `move`"
        raise words.wrong_type(phrase.span, "a place", "a card that can be played or fought", help)
    return e.Term(key, Sort.CARD)


def _measure(scope: Scope, takes: Takes, phrase: t.Phrase) -> list[Argument]:
    if isinstance(phrase.quantity, t.Everything | t.UpTo):
        help = "write a number; to lose every level, write `set level to 1`"
        raise Problem("wrong-quantity", phrase.quantity.span, "I need an exact number here", help)
    amount, rest = numbers.leading(scope, phrase)
    if amount is None:
        first = phrase.words[0]
        if not scope.names.stat(first.text):
            raise words.unknown(scope, first, Type.NUMBER)
        amount = numbers.number(scope, t.Phrase(first.span, None, None, (first,)))
    unit = _unit(scope, takes, rest[-1].text)
    return [amount, e.Term(str(unit), _UNITS[takes])] if takes in _UNITS else [amount]


def dice(scope: Scope, phrase: t.Phrase) -> e.Dice:
    rolled = numbers.number(scope, phrase) if isinstance(phrase.lone_quantity, t.Dice) else None
    if not isinstance(rolled, e.Dice):
        raise words.wrong_type(phrase.span, "not a die", "dice", "write `d6` or `2d6`")
    return rolled


def _is_one(things: e.Selector) -> bool:
    quantity = things.quantity
    return quantity is not None and quantity.amount == e.Integer(1) and not quantity.stat


def _bind(scope: Scope, node: t.Action, form: Form, arguments: list[Argument]) -> e.Name | None:
    """`as` names the things that the verb acted on, or the number that came of it."""
    if node.binding is None:
        if form.must_be_named:
            help = f"name the result: `{node.span.text} as result`"
            raise Problem(
                "wrong-arguments", node.span, f"nothing uses what you {form.verb} here", help
            )
        return None
    takes = dict(form.takes).get("")
    if takes in (Takes.DRAW, Takes.FACEUP_DRAW):
        return scope.bind(node.binding, Type.CARD, e.CARD, arguments[0] != e.Integer(1))
    if takes in _MEASURES or takes in (Takes.NUMBER, Takes.DICE):
        return scope.bind(node.binding, Type.NUMBER)
    if takes == Takes.PLAYERS:
        return scope.bind(node.binding, Type.PLAYER)
    if isinstance(made := arguments[-1:] and arguments[-1], e.Term):
        return scope.bind(node.binding, Type.CARD, made)
    if takes in _TYPES and takes != Takes.PLAYER:
        things = arguments[0]
        assert isinstance(things, e.Name | e.Selector)
        plural = things.plural if isinstance(things, e.Name) else not _is_one(things)
        return scope.bind(node.binding, words.member_type(things), things.noun, plural)
    message = f"`{node.verb.text}` has no result to name"
    raise Problem("wrong-arguments", node.binding.span, message, "leave out `as`")
