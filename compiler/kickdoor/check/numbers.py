"""Phrases that stand for numbers: literals, dice, stats, counts and sums."""

from dataclasses import replace

from kickdoor.check import selectors, words
from kickdoor.check.names import can_be_hidden
from kickdoor.check.scope import Scope
from kickdoor.diagnostics import AlreadyReported, Problem, Span, closest, listed
from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import find
from kickdoor.model.words import NAMES, STATS, VERBS
from kickdoor.model.words.names import GivenBy
from kickdoor.model.words.stats import COUNTER, DECLARED, StatWord
from kickdoor.syntax import tree as t

MAX_DICE = 20
MAX_SIDES = 100

_A_NUMBER = "write a number such as `2`, `your level` or `number of items`"

_BOUND_TO_THINGS = [id for id, name in NAMES.items() if name.given_by == GivenBy.BINDING]


def number(scope: Scope, node: t.Expression) -> e.Number:
    match node:
        case t.Phrase():
            return _phrase(scope, node)
        case t.Signed(sign="+"):
            return number(scope, node.operand)
        case t.Signed():
            operand = number(scope, node.operand)
            if isinstance(operand, e.Integer):
                return e.Integer(-operand.value)
            return e.Arithmetic("-", e.Integer(0), operand)
        case t.Arithmetic(operator="per"):
            return e.Arithmetic("per", number(scope, node.left), _counted(scope, node.right))
        case t.Arithmetic(operator="+" | "-" | "*" | "/" as operator):
            return e.Arithmetic(operator, number(scope, node.left), number(scope, node.right))
        case t.Rounded():
            quotient = number(scope, node.operand)
            if not (isinstance(quotient, e.Arithmetic) and quotient.operator == "/"):
                help = "write `half of d6 rounded up`, or `your level / 3 rounded up`"
                raise Problem("wrong-type", node.span, "nothing is divided here", help)
            return replace(quotient, operator="/ up") if node.is_up else quotient
    raise words.wrong_type(node.span, "a test", "a number", _A_NUMBER)


def amount(scope: Scope, node: t.Amount) -> e.Number:
    match node:
        case t.Integer():
            return e.Integer(node.value)
        case t.Group():
            return number(scope, node.inner)
        case t.Dice():
            scope.forbid_chance(node.span, "dice")
            if not (1 <= node.count <= MAX_DICE and 2 <= node.sides <= MAX_SIDES):
                help = f"the limit is 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES} sides"
                raise Problem("over-limit", node.span, f"I cannot roll `{node.span.text}`", help)
            return e.Dice(node.count, node.sides, scope.you(node.span))


def leading(scope: Scope, phrase: t.Phrase) -> tuple[e.Number | None, t.Words]:
    """The number in front of a phrase, which may be a name, and the words after it."""
    match phrase.quantity:
        case t.Everything():
            return None, phrase.words
        case t.UpTo(amount=most):
            return amount(scope, most) if most else e.Unlimited(), phrase.words
        case t.Integer() | t.Dice() | t.Group():
            return amount(scope, phrase.quantity), phrase.words
    first = phrase.words[0]
    if len(phrase.words) > 1 and (first.text in scope.bindings or first.text == "amount"):
        name = words.name(scope, first.text, first.span)
        if name and (name.type == Type.NUMBER or name.id != "target"):
            return _as_number(name), phrase.words[1:]
    return None, phrase.words


def refuse_chance(scope: Scope, within: object, span: Span) -> None:
    if any(find(e.Dice, within)):
        scope.forbid_chance(span, "dice")


def _as_number(name: e.Name) -> e.Number:
    return name if name.type == Type.NUMBER else e.Count(name)


def _counted(scope: Scope, node: t.Expression) -> e.Number:
    """After `per`, things stand for how many there are."""
    if isinstance(node, t.Phrase) and node.words:
        word = node.words[0].text
        is_number = word in ("number", "amount", *scope.bindings) or _is_measure(scope, word)
        if len(node.words) > 1 or node.qualifiers or not is_number:
            return e.Count(selectors.things(scope.standing("a count"), node))
    return number(scope, node)


def _is_measure(scope: Scope, word: str) -> bool:
    """Whether a word starts a number. Some give way to a card or a tag of the same name."""
    stat = scope.names.stat(word)
    gives_way = can_be_hidden(stat[0]) if stat and stat[0] in STATS else stat is None
    return bool(stat or word == "half") and not (gives_way and scope.names.meanings(word))


def _phrase(scope: Scope, phrase: t.Phrase) -> e.Number:
    if isinstance(lone := phrase.lone_quantity, t.Integer | t.Dice | t.Group):
        return amount(scope, lone)
    if phrase.quantity or phrase.qualifiers or len(phrase.words) != 1:
        if phrase.words and not phrase.owner and not scope.names.stat(phrase.words[-1].text):
            selectors.things(replace(scope, still=None), phrase)
        help = f"to count things, write `number of {phrase.span.text}`"
        if phrase.quantity:
            help = "write the number alone, or so many for each thing, as in `2 per item`"
        raise words.wrong_type(phrase.span, "not one", "a number", help)
    word = phrase.words[0]
    if phrase.is_plain and word.text in (*scope.bindings, "amount"):
        name = words.name(scope, word.text, word.span)
        if name and (name.type == Type.NUMBER or word.text not in _BOUND_TO_THINGS):
            return _as_number(name) if scope.role else _not_a_number(word)
    if phrase.is_plain and word.text == "unlimited":
        return e.Unlimited()
    if word.text == "number" and phrase.owner and not phrase.determiner:
        return e.Count(selectors.things(scope.standing("a count"), phrase.owner))
    if word.text == "half" and phrase.owner and not (phrase.determiner or scope.names.stat("half")):
        return e.Arithmetic("/", _counted(scope, phrase.owner), e.Integer(2))
    if phrase.is_plain and word.text == "roll" and not scope.names.noun(Sort.STAT, "roll"):
        message = "this is the stat `rolls`, a bonus, and no die is rolled"
        help = "to roll, write `d6`; under `after roll`, the result is `amount`"
        scope.report.warn("ambiguous", word.span, message, help)
    return e.Stat(*stat(scope, phrase))


def _not_a_number(word: t.Word) -> e.Number:
    raise words.wrong_type(word.span, "a player", "a number", f"write `level of {word.text}`")


def stat(scope: Scope, phrase: t.Phrase) -> tuple[str, e.Things]:
    """A stat and its owner: the one named, or else the nearest that can have it."""
    word = phrase.words[0]
    name, known = _stat_word(scope, word)
    owner: e.Things
    if phrase.determiner and (phrase.owner or phrase.determiner.text == "this"):
        help = f"write `your {name}` or `{name} of …`"
        raise Problem("wrong-owner", phrase.span, f"whose `{name}` is this?", help)
    if phrase.owner:
        players_only = known.owners == (Type.PLAYER,)
        players_only &= not known.by_source
        wanted = Type.CARD if Type.PLAYER not in known.owners else None
        owner = selectors.things(scope, phrase.owner, Type.PLAYER if players_only else wanted)
    elif phrase.determiner:
        owner = selectors.possessor(scope, phrase.determiner)
    elif known is COUNTER and not scope.each and scope.role not in (None, Role.RULE):
        owner = e.THIS_MONSTER if scope.role == Role.MONSTER else e.THIS_CARD
    else:
        owner = _stat_owner(scope, known.owners, word)
    return stat_of(scope, word, owner), owner


def can_have(member: e.Name, owners: tuple[Type, ...]) -> bool:
    is_open = words.might_be_monster(member) and Type.MONSTER in owners
    return is_open or any(words.fits(member.type, type) for type in owners)


def _stat_owner(scope: Scope, owners: tuple[Type, ...], word: t.Word) -> e.Things:
    """Of a bare stat. Under `for`, any doubt about whose it is gets a warning."""
    each, stat = scope.each, word.text
    if each is None:
        return default_owner(scope, owners, word)
    if not can_have(each, owners):
        owner = default_owner(scope, owners, word)
        spelt = f"your {stat}" if owner == e.YOU else f"their {stat}"
        if owner.type != Type.PLAYER:
            spelt = f"{stat} of this {owner.type}"
        message = f"a {each.type} has no `{stat}`, so this is `{spelt}`, in spite of the `for`"
        scope.report.warn("ambiguous", word.span, message, f"if that is meant, write `{spelt}`")
        return owner
    if each.type == Type.CARD and Type.CARD not in owners and Type.PLAYER in owners:
        message = f"this is the `{stat}` of each card of the `for`, which only a monster has"
        help = f"write `{stat} of it`, or else `your {stat}`"
        scope.report.warn("ambiguous", word.span, message, help)
    return each


def default_owner(scope: Scope, owners: tuple[Type, ...], word: t.Word) -> e.Things:
    """Whose a stat or a permission is, where no `for` says."""
    if scope.on_monster and Type.MONSTER in owners:
        return e.THIS_MONSTER
    if owners[0] == Type.CARD and scope.role in (Role.ITEM, Role.ONESHOT):
        return e.THIS_CARD
    if Type.PLAYER in owners or scope.role is None:
        return scope.you(word.span)
    if Type.CARD in owners and scope.role in (Role.ACTION, Role.ROOM):
        return e.THIS_CARD
    if scope.names.noun(Sort.STAT, word.text) and scope.role != Role.RULE:
        return e.THIS_CARD
    instead = "; to change a strength, write `strength`" if word.text == "bonus" else ""
    owner, example = ("a monster", "monsters") if Type.MONSTER in owners else ("an item", "host")
    raise Problem(
        "wrong-owner",
        word.span,
        f"`{word.text}` belongs to {owner}, and this card is not one",
        f"say whose, as in `{word.text} of {example}`{instead}",
    )


def stat_of(scope: Scope, word: t.Word, owner: e.Things) -> str:
    """The stat's name, if such things have it."""
    name, known = _stat_word(scope, word)
    type = owner.type if owner.type in known.owners else words.member_type(owner)
    if (known.by_source and type == Type.CARD) or (known is DECLARED and type == Type.MONSTER):
        return name
    if type in known.owners or (words.might_be_monster(owner) and Type.MONSTER in known.owners):
        return name
    stats = [id for id in scope.names.stats() if type in stat_word_of(scope, id).owners]
    message = f"a {type} has no `{name}`"
    raise Problem("wrong-owner", word.span, message, f"a {type} has {listed(stats, 'and')}")


def stat_word_of(scope: Scope, id: str) -> StatWord:
    found = scope.names.stat(id)
    assert found is not None
    return found[1]


def _stat_word(scope: Scope, word: t.Word) -> tuple[str, StatWord]:
    if found := scope.names.stat(word.text):
        return found
    if scope.names.is_broken(word.text.removesuffix("_limit")):
        raise AlreadyReported
    words.refuse_elsewhere(scope, "stat", word.text, word.span)
    if scope.names.meanings(word.text) or words.name(scope, word.text, word.span):
        help = f"write `number of {word.text}`, or name a stat, as in `gold of …` or `level of …`"
        raise words.wrong_type(word.span, "not one", "a number", help)
    if word.text in VERBS:
        help = f"a verb takes no sign: write `{word.text} 1 …`"
        raise Problem("unknown-stat", word.span, f"`{word.text}` is a verb, not a stat", help)
    stats = scope.names.stats()
    guess = closest(word.text, [*stats, *scope.bindings, "number", "unlimited", "amount"])
    help = f"did you mean `{guess}`?" if guess else "`kickdoor explain stats` lists them"
    raise Problem("unknown-stat", word.span, f"unknown stat or name `{word.text}`", help)
