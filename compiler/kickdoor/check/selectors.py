"""Phrases that stand for players, cards or sides."""

from dataclasses import replace

from kickdoor.check import conditions, numbers, words
from kickdoor.check.names import Meaning
from kickdoor.check.scope import Scope
from kickdoor.diagnostics import Problem, listed
from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.words import ADJECTIVES, MANNERS, NAMES, ZONES
from kickdoor.model.words.adjectives import Tests
from kickdoor.syntax import tree as t

_OWNER = e.Term("owner", Sort.NOUN)
_EXAMPLES = {
    Type.PLAYER: "`you`, `target` or `1 other player`",
    Type.CARD: "`this card` or `1 item`",
    Type.MONSTER: "`1 monster` or `1 monster in hand`",
    None: "`you`, `1 item` or `each other player`",
}


def things(scope: Scope, node: t.Expression, wanted: Type | None = None) -> e.Things:
    example = f"write something like {_EXAMPLES.get(wanted, _EXAMPLES[None])}"
    needed = f"a {wanted}" if wanted else "players or cards"
    if isinstance(node, t.Phrase) and isinstance(group := node.lone_quantity, t.Group):
        return things(scope, group.inner, wanted)
    found: e.Things | None = _of_group(scope, node) if isinstance(node, t.Phrase) else None
    if found is None:
        if not isinstance(node, t.Phrase) or not node.words:
            raise words.wrong_type(node.span, "a number or a test", needed, example)
        found = _named(scope, node, wanted) or selector(scope, node, wanted)
    is_named = isinstance(found, e.Name) or found.zone == "group"
    is_unknown = wanted == Type.MONSTER and is_named and words.might_be_monster(found)
    if found.type == Type.NUMBER or not (
        words.fits(words.member_type(found), wanted) or is_unknown
    ):
        raise words.wrong_type(node.span, f"a {found.type}", needed, example)
    return found


def _of_group(scope: Scope, phrase: t.Phrase) -> e.Selector | None:
    """`1 of drawn`: a pick from what a name holds."""
    owner, manners = phrase.owner, [word.text for word in phrase.words]
    counted = scope.bindings.get(manners[0]) if manners and not phrase.quantity else None
    count = counted.name if counted and counted.name and counted.name.type == Type.NUMBER else None
    manners = manners[bool(count) :]
    is_counted = (phrase.quantity or count) and not (phrase.qualifiers or phrase.determiner)
    if not (is_counted and owner and manners in ([], ["random"])):
        return None
    if manners and scope.names.meanings("random"):
        return None
    group = _named(scope, replace(owner, qualifiers=()), None) if owner.words else None
    if group is None or group.type == Type.NUMBER:
        help = "after `of` comes a name that holds several, as in `1 of drawn`; else add a noun"
        raise words.wrong_type(owner.span, "not one", "a name", help)
    if count:
        words.name(scope, phrase.words[0].text, phrase.span)
    amount = count or numbers.leading(scope, phrase)[0]
    order: e.Order = "random" if manners else "chosen"
    up_to = isinstance(phrase.quantity, t.UpTo)
    quantity = e.Quantity(amount, up_to, order=order) if amount else None
    type = words.member_type(group)
    noun = group.noun or e.Term("player" if type == Type.PLAYER else "card", Sort.NOUN)
    found = e.Selector(type, noun, (), quantity, "group", group, actor=scope.actor)
    for qualifier in owner.qualifiers:
        found = _qualified(scope, found, qualifier, phrase)
    if found.quantity and _is_chancy(found, found.quantity):
        scope.forbid_chance(phrase.span, f"a choice such as `{phrase.span.text}`")
    return found


def _named(scope: Scope, phrase: t.Phrase, wanted: Type | None) -> e.Name | None:
    word = phrase.words[0]
    if phrase.determiner and phrase.determiner.text == "this":
        if phrase.qualifiers or phrase.owner:
            help = f"write `this {word.text}` alone"
            raise Problem("wrong-type", phrase.span, "`this` already says which one", help)
        which = words.one_of(word, ("card", "monster"), "word after `this`")
        return words.name(scope, f"this {which}", phrase.span)
    if not phrase.is_plain or len(phrase.words) > 1:
        return None
    if word.text in scope.names.own.cards and word.text not in scope.bindings:
        own = scope.names.own.meanings.get(word.text, ())
        if any(words.fits(type, wanted) for meaning in own for type in meaning.types):
            return None
    return words.name(scope, word.text, word.span)


def picked(scope: Scope, phrase: t.Phrase, wanted: Type | None) -> e.Things:
    """Things for a verb to act on, where leaving out how many would be a guess."""
    found = things(scope, phrase, wanted)
    if (
        isinstance(found, e.Selector)
        and not (found.quantity or phrase.quantity or phrase.determiner)
        and found.noun.sort in (Sort.NOUN, Sort.KIND, Sort.DECK)
        and found.zone != "track"
        and found.noun != _OWNER
        and not any(map(_says_how_many, found.adjectives))
        and not any(isinstance(filter, e.Extreme) for filter in found.filters)
    ):
        text = phrase.span.text
        help = f"put a number or `all` in front, as in `1 {text}`"
        raise Problem("wrong-quantity", phrase.span, f"how many of `{text}`?", help)
    return found


def _says_how_many(term: e.Term) -> bool:
    word = ADJECTIVES.get(term.id)
    return word is not None and (word.fits_one or word.tests == Tests.NOTHING)


def selector(
    scope: Scope, phrase: t.Phrase, wanted: Type | None, holder: e.Things | None = None
) -> e.Selector:
    quantity, described = _quantity(scope, phrase)
    meanings, type = words.describe(scope, described, wanted)
    noun = meanings[-1]
    edition = scope.names.edition
    is_sex = type != Type.PLAYER and noun.term.id in (*edition.sexes, *edition.colours)
    is_quality = is_sex or noun.term.sort in (Sort.TAG, Sort.ADJECTIVE)
    stands_alone = noun.term.id in ADJECTIVES and noun.term.id in NAMES  # as `helper` does
    if is_quality and not stands_alone:
        said = words.extent(described)
        nouns = ["player"] if type == Type.PLAYER else ["item", "card"]
        help = f"write {listed([f'{said.text} {noun}' for noun in nouns])}, for example"
        raise Problem("wrong-type", said, f"`{said.text}` what? A noun is missing", help)
    found = e.Selector(type, noun.term, tuple(m.term for m in meanings[:-1]), quantity)
    found = replace(found, actor=scope.actor, holder=holder)
    if phrase.determiner:
        found = _held_by(found, possessor(scope, phrase.determiner), phrase.determiner)
    for qualifier in phrase.qualifiers:
        found = _qualified(scope, found, qualifier, phrase)
    if phrase.owner:
        _refuse_ambiguity(phrase, phrase.owner)
        found = _held_by(found, things(scope, phrase.owner), phrase.owner)
    if type in (Type.CARD, Type.MONSTER):
        found = _with_defaults(scope, found, meanings, phrase)
    if found.noun == _OWNER and not (found.holder and words.fits(found.holder.type, Type.CARD)):
        help = "name the card, as in `owner of subject`"
        raise Problem("wrong-type", phrase.span, "the owner of which card?", help)
    if found.quantity and found.quantity.order in e.IN_A_PILE and found.zone not in e.PILES:
        message = f"only a pile has a {found.quantity.order} card"
        raise Problem("wrong-type", phrase.span, message, "add `in discards` or `in deck`")
    if isinstance(phrase.quantity, t.Integer) and phrase.quantity.value > 1:
        _warn_of_ties(scope, phrase)
    if found.quantity and _is_chancy(found, found.quantity):
        scope.forbid_chance(phrase.span, f"a choice such as `{phrase.span.text}`")
    return found


def _warn_of_ties(scope: Scope, phrase: t.Phrase) -> None:
    for best in (each for each in phrase.qualifiers if isinstance(each, t.Extreme)):
        message = f"`{best.span.text}` keeps only those that tie, so this often finds just one"
        help = "write `1` and repeat the line, or write `all` for every one that ties"
        scope.report.warn("ambiguous", phrase.span, message, help)


def _is_chancy(found: e.Selector, quantity: e.Quantity) -> bool:
    """`1 player with lowest level` is no choice where only that level is wanted."""
    is_extreme = bool(found.filters) and isinstance(found.filters[-1], e.Extreme)
    return quantity.order not in e.IN_A_PILE and not (is_extreme and quantity == _ONE)


_ONE = e.Quantity(e.Integer(1))


def _quantity(scope: Scope, phrase: t.Phrase) -> tuple[e.Quantity | None, t.Words]:
    """How many a phrase asks for, and the words that are left to describe them."""
    amount, described = numbers.leading(scope, phrase)
    quantity = e.Quantity(amount, up_to=isinstance(phrase.quantity, t.UpTo)) if amount else None
    for word in described[:-1]:
        order = MANNERS[word.text].order if word.text in MANNERS else None
        if order and not scope.names.meanings(word.text):
            if quantity is None or quantity.up_to or quantity.order != "chosen":
                message = f"`{word.text}` needs an exact number"
                help = f"write it like `1 {word.text} card`"
                raise Problem("wrong-quantity", word.span, message, help)
            quantity = replace(quantity, order=order)
            described = tuple(other for other in described if other is not word)
    return quantity, described


def possessor(scope: Scope, word: t.Word) -> e.Name:
    name = words.name(scope, "you" if word.text == "your" else "they", word.span)
    assert name is not None
    return name


def _held_by(found: e.Selector, holder: e.Things, said: t.Node) -> e.Selector:
    if found.type in (Type.PLAYER, Type.SIDE) and found.noun != _OWNER:
        help = "to pick among players, use `where (…)`"
        raise Problem("wrong-type", said.span, f"nobody holds a {found.type}", help)
    if found.holder and found.holder != holder:
        help = "keep one of `your`, `their`, `of` and `from`"
        raise Problem("wrong-type", said.span, "this says twice whose cards they are", help)
    return replace(found, holder=holder)


def _qualified(
    scope: Scope, found: e.Selector, qualifier: t.Qualifier, phrase: t.Phrase
) -> e.Selector:
    if found.quantity and found.quantity.stat and not isinstance(qualifier, t.InZone):
        help = "move `totalling` to the end"
        raise Problem("ambiguous", qualifier.span, "this comes after the cards are counted", help)
    match qualifier:
        case t.InZone(possessive=whose, zone=word):
            place = words.listed_word(scope, word, ZONES, "place", "unknown-word")
            zone = ZONES[place].zone
            if (zone is None) != (found.type == Type.PLAYER) or found.zone:
                help = "a card is in one place, such as `in hand`; players take only `in reverse`"
                raise Problem("wrong-type", qualifier.span, f"`in {place}` does not fit here", help)
            if zone is None:
                return replace(found, reverse=True)
            found = replace(found, zone=zone)
            return _held_by(found, possessor(scope, whose), whose) if whose else found
        case t.Extreme(highest=highest, measure=said):
            inner, it = scope.with_pronoun("it", found.type, found.noun, qualifier.span)
            measure: e.Number
            if isinstance(said, t.Word):
                measure = e.Stat(numbers.stat_of(scope, said, found), it)
            else:
                actor = it if found.type == Type.PLAYER else scope.actor
                inner = replace(inner.standing(f"`{qualifier.span.text}`"), each=it, actor=actor)
                measure = numbers.number(inner, said.inner)
            return replace(found, filters=(*found.filters, e.Extreme(it, measure, highest)))
        case t.Totalling(up_to=up_to, amount=amount, stat=word):
            if phrase.quantity or found.quantity:
                help = "leave out the number in front: `items totalling 500 gold`"
                raise Problem("wrong-quantity", qualifier.span, "this says twice how many", help)
            stat = numbers.stat_of(scope, word, found)
            return replace(found, quantity=e.Quantity(numbers.amount(scope, amount), up_to, stat))
        case t.Where(condition=test):
            inner, it = scope.with_pronoun("it", found.type, found.noun, qualifier.span)
            inner = replace(inner.standing("`where`"), stance=e.Stance.PLAIN)
            where = e.Where(it, conditions.condition(inner, test))
            return replace(found, filters=(*found.filters, where))


def _refuse_ambiguity(phrase: t.Phrase, owner: t.Phrase) -> None:
    if not owner.qualifiers:
        return
    text = phrase.span.source.text
    head = text[phrase.span.start : owner.span.start].rstrip().removesuffix("of").rstrip()
    holder = text[owner.span.start : owner.qualifiers[0].span.start].rstrip()
    rest = owner.qualifiers[0].span.through(owner.qualifiers[-1].span)
    raise Problem(
        "ambiguous",
        rest,
        f"`{rest.text}` could describe `{head}` or `{holder}`",
        f"write `{head} {rest.text} of {holder}` or `{head} of ({owner.span.text})`",
    )


def _with_defaults(
    scope: Scope, found: e.Selector, meanings: list[Meaning], phrase: t.Phrase
) -> e.Selector:
    """Where the cards are looked for, and whose they are, if the phrase does not say."""
    noun, zone = meanings[-1], found.zone
    if zone is None:
        if noun.role in (Role.MONSTER, Role.ENHANCER):
            zone = "combat"
        elif noun.role == Role.SPACE:
            zone = "track"
        elif noun.role in (Role.ROOM, Role.LINK):
            zone = "track" if found.holder else "map"
        else:
            is_general = noun.term.sort == Sort.DECK or noun.term == e.CARD
            zone = "owned" if is_general else "table"
    if zone in (*e.PILES, "middle") and found.holder:
        help = "leave out whose they are"
        raise Problem("wrong-type", phrase.span, f"nobody holds the cards in the {zone}", help)
    holder = found.holder or (scope.actor if zone in ("table", "hand", "owned", "track") else None)
    return replace(found, zone=zone, holder=holder)


def holding(scope: Scope, phrase: t.Phrase, holder: e.Things) -> e.Selector:
    """What follows `has`. Its number is a threshold and no choice, and it looks at the table."""
    if isinstance(phrase.quantity, t.Everything | t.UpTo) or not phrase.words:
        help = "write `1 item`, which means at least one, or compare `number of items`"
        raise Problem(
            "wrong-quantity", phrase.span, f"I cannot test for `{phrase.span.text}`", help
        )
    found = selector(replace(scope, still=None), phrase, Type.CARD, holder)
    if found.quantity and found.quantity.amount == e.Integer(0):
        help = "`has` means at least that many; for none, put `not` before the test"
        raise Problem("wrong-quantity", phrase.span, "everyone has at least 0", help)
    numbers.refuse_chance(scope, found.quantity, phrase.span)
    return replace(found, zone="table") if found.zone == "owned" else found


def filter(scope: Scope, phrase: t.Phrase) -> e.Selector:
    """The cards that a permission is about, wherever they are and, unless it says, whose."""
    if any(not isinstance(qualifier, t.Where) for qualifier in phrase.qualifiers):
        help = "describe the cards with words and `where (…)` only"
        raise Problem("wrong-type", phrase.span, "a permission does not pick cards", help)
    found = selector(scope, phrase, Type.CARD)
    return replace(found, zone=None, holder=found.holder if phrase.determiner else None)
