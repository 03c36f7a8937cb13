"""Numbers and stats as phrases."""

from dataclasses import replace
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort
from kickdoor.model.words.stats import is_limit
from kickdoor.text import groups, nouns, selectors
from kickdoor.text.phrase import Filling, Phrase, qualified, say, tally
from kickdoor.text.plan.members import is_several
from kickdoor.text.plan.simplify import ONE
from kickdoor.text.voice import Voice

UNKNOWN = e.Name("X", e.Type.NUMBER, True)  # a number that is explained after its clause
AMOUNT = e.Name("amount", e.Type.NUMBER)

_HOW_MANY = ("draw", "faceup_draw", "level_gain", "level_loss", "hit")  # whose words imply a number
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided", "/ up": "divided_up"}
_RESULTS = {"roll": "result", "name": "named"}
_BULK = ("unit.gold", "unit.health", "unit.move")  # which are always given in figures


def is_short(voice: Voice, amount: e.Number) -> bool:
    """Whether a number can stand in front of a noun, if only as "that many"."""
    counted = amount.things if isinstance(amount, e.Count) else amount
    if isinstance(counted, e.Name):
        references = voice.references
        if counted == AMOUNT:
            return voice.event in _HOW_MANY and not references.verbs
        return counted.bound and not (counted.id in references.far or references.is_marked(counted))
    return isinstance(counted, e.Integer | e.Dice)


def halved(amount: object) -> e.Number | None:
    """What a number is half of."""
    match amount:
        case e.Arithmetic("/" | "/ up", whole, e.Integer(2)):
            return whole
    return None


def rate(voice: Voice, amount: e.Number) -> e.Arithmetic | None:
    """A number as so many "for each" of something, if it is best said so."""
    is_count = isinstance(amount, e.Count) and isinstance(amount.things, e.Selector)
    is_count |= isinstance(amount, e.Stat) and bool(unit_of(voice, amount.name))
    if is_count or _divided(voice, amount):
        return e.Arithmetic("per", e.Integer(1), amount)
    return amount if isinstance(amount, e.Arithmetic) and amount.operator == "per" else None


def _divided(voice: Voice, amount: e.Number) -> tuple[e.Number, int] | None:
    """A count or a stat, and the step in "for every 3" of it."""
    match amount:
        case e.Arithmetic("/", e.Count(e.Selector()) | e.Stat() as whole, e.Integer(step)):
            is_signed = isinstance(whole, e.Stat) and whole.name not in ("gold", "level")
            is_signed &= not unit_of(voice, getattr(whole, "name", ""))
            return (whole, step) if step > 1 and not is_signed and voice.can_say("every") else None
    return None


def figure(voice: Voice, amount: e.Number) -> Filling:
    """A number in front of a noun, if it can stand there."""
    if isinstance(amount, e.Integer):
        return amount.value
    if amount == UNKNOWN:
        return UNKNOWN.id
    if not is_short(voice, amount):
        return None
    if isinstance(amount, e.Dice) and not voice.pending.pop("dice", None):
        return say("number.dice_figure", n=amount.count, sides=amount.sides)
    verb = voice.references.verbs.get(getattr(amount, "id", ""), "")
    verb = "roll" if isinstance(amount, e.Dice) else verb
    return say("number.that_many", _RESULTS.get(verb, ""))


def measure(voice: Voice, amount: e.Number, unit: Phrase) -> Phrase:
    """So many levels, or so many cards of a deck."""
    if per := rate(voice, amount):
        return say("number.per", each=each(voice, per.right), n=measure(voice, per.left, unit))
    if isinstance(amount, e.Count) and getattr(amount.things, "bound", False):
        if is_short(voice, amount) and groups.is_part(voice, amount.things):
            return tally(figure(voice, amount), unit)
        return measure(voice, e.Arithmetic("per", e.Integer(1), amount), unit)
    if isinstance(amount, e.Unlimited):
        return say("pick.any_number", "plural", noun=unit)
    if not is_short(voice, amount):
        return measured(voice, say("pick.bare", "plural", noun=unit), e.Quantity(amount))
    if amount == e.Integer(1) and unit.key not in _BULK:
        return say(voice.wording.best("pick.one", "pick.count"), "singular", noun=unit, n=1)
    return tally(figure(voice, amount), unit)


def measured(voice: Voice, phrase: Phrase, quantity: e.Quantity) -> Phrase:
    """A noun phrase with the part of its quantity that must come after it."""
    if quantity.stat:
        key = "pick.worth" if quantity.stat == "gold" else "pick.totalling"
        key += "_at_most" * quantity.up_to
        stat = stat_noun(voice, quantity.stat)
        return say(key, noun=phrase, n=number(voice, quantity.amount), stat=stat)
    if is_short(voice, quantity.amount) or isinstance(quantity.amount, e.Unlimited):
        return phrase
    features = ["up_to"] if quantity.up_to else _half_as_many(voice, quantity.amount)
    return say("pick.as_many", *features, noun=phrase, n=number(voice, quantity.amount))


def _half_as_many(voice: Voice, amount: e.Number) -> list[str]:
    """The features for half of a number that has just been said."""
    whole = halved(amount)
    is_rolled = isinstance(whole, e.Dice) and "dice" in voice.pending
    is_named = isinstance(whole, e.Name) and is_short(voice, whole)
    if not (isinstance(amount, e.Arithmetic) and (is_rolled or is_named)):
        return []
    return ["half", "rounded_up" * (amount.operator == "/ up")]


def unit_of(voice: Voice, stat: str) -> Phrase | None:
    """What a stat counts, if it is a number of things: Charges, or free hands."""
    if voice.wording.counts_for(stat):
        return voice.term(e.Term(stat, Sort.STAT))
    return say("unit.free_hand") if is_word(voice, stat, "free_hands") else None


def is_word(voice: Voice, stat: str, word: str) -> bool:
    return stat == word and not voice.wording.declares(stat)


def stat_noun(voice: Voice, stat: str) -> Phrase:
    if is_limit(stat):
        return say("stat.limit", what=limited(voice, stat))
    term = voice.term(e.Term(stat, Sort.STAT))
    return say("number.tally", what=term) if voice.wording.counts_for(stat) else term


def stat_of(voice: Voice, stat: str, owner: Phrase) -> Phrase:
    noun = stat_noun(voice, stat).marked("helpers" * (owner.key == "name.helper"))
    return say("number.stat", "singular", noun=noun, owner=owner)


def limited(voice: Voice, stat: str) -> Phrase:
    """What a stat such as `big_limit` is the limit of."""
    id = stat.removesuffix("_limit")
    wording = voice.wording
    limits = (n for (_, known), n in wording.nouns.items() if known == id and n.limit is not None)
    # The limit of a tag that stands for a kind, as `follower` does, is said with that kind.
    noun = next(limits)
    kinds = (n for n in voice.wording.nouns.values() if n.alias == id and noun.sort == Sort.TAG)
    noun = next(kinds, noun)
    terms = nouns.with_noun(voice, (e.Term(noun.id, noun.sort),), e.Term("item", Sort.KIND))
    return nouns.described(voice, terms)


def number(voice: Voice, value: e.Number) -> Filling:
    match value:
        case e.Integer():
            return value.value
        case e.Unlimited():
            return say("number.unlimited")
        case e.Dice() if voice.pending.pop("dice", None):
            return say("number.that", "result")
        case e.Dice(count=dice, sides=sides):
            said = say("number.dice", "six" * (sides == 6), n=dice, sides=sides)
            return voice.focus.mention(value, said)
        case e.Name(id=UNKNOWN.id):
            return UNKNOWN.id
        case e.Name(bound=False):
            return say("number.that", "amount", f"of_{voice.event}")
        case e.Name():
            is_marked = voice.references.is_marked(value) and voice.can_say("ordinal", "result")
            if is_marked or nouns.is_labelled(voice, value):
                return nouns.name(voice, value)
            return say("number.that", _RESULTS.get(voice.references.verbs.get(value.id, ""), ""))
        case e.Stat():
            return _stat(voice, value)
        case e.Count(e.Selector() as counted):
            holder = counted.holder
            whose = selectors.selector(voice, holder, shape="all") if is_several(holder) else None
            what = selectors.selector(voice, counted, shape="bare_count", whose=whose)
            return say("number.count", "singular", what=what)
        case e.Count(e.Name("monsters" | "munchkins") as side):
            what = in_combat(voice, side, say("pick.bare_count", "plural"))
            return say("number.count", "singular", what=what)
        case e.Count(counted):
            return say("number.count", "singular", what=nouns.things(voice, counted))
        case e.Arithmetic("per", left, right):
            return say("number.per", n=number(voice, left), each=each(voice, right))
        case e.Arithmetic(operator, left, right):
            first, last = (_operand(voice, side, operator) for side in (left, right))
            half = "half" * (halved(value) is not None)
            return say(f"number.{_OPERATORS[operator]}", "singular", half, first=first, last=last)
        case _:
            assert_never(value)


def in_combat(voice: Voice, side: e.Name, pick: Phrase) -> Phrase:
    """Some of a side's members, counted as such."""
    noun = voice.term(nouns.GENERAL[e.Type.MONSTER]) if side == e.MONSTERS else say("noun.munchkin")
    return qualified(pick.filled(noun=noun), say("place.combat"))


def _stat(voice: Voice, stat: e.Stat) -> Filling:
    owner = stat.owner
    if stat == e.Stat("bonus", e.THIS_CARD) and voice.card.role == Role.ONESHOT:
        return voice.card.numbers.get("bonus", 0)
    if is_word(voice, stat.name, "margin"):
        return say("number.margin", "singular")
    if isinstance(owner, e.Selector) and owner.quantity == ONE:
        best = selectors.extreme(owner)
        if best and best.stat == stat.name and best is owner.filters[-1]:
            field = replace(owner, quantity=None, filters=owner.filters[:-1])
            key = "number.highest" if best.highest else "number.lowest"
            among = selectors.selector(voice, field, shape="any")
            return say(key, "singular", noun=stat_noun(voice, stat.name), owner=among)
    if is_several(owner):
        shape = "all" if owner.type == e.Type.PLAYER else None
        owners = selectors.selector(voice, owner, shape=shape, source=owner.zone != "middle")
        key = voice.wording.best("number.total", "number.stat")
        return say(key, "singular", noun=stat_noun(voice, stat.name), owner=owners)
    whose, unit = nouns.topic(voice, owner), unit_of(voice, stat.name)
    if unit and owner.type != e.Type.PLAYER and whose.key != "name.relative":
        return say("number.tally_on", "singular", what=unit, owner=whose)
    return stat_of(voice, stat.name, whose)


def _operand(voice: Voice, value: e.Number, operator: str) -> Filling:
    is_chain = getattr(value, "operator", "") == operator not in ("-", "/", "/ up")
    is_inner = isinstance(value, e.Arithmetic) and not is_chain
    return say("number.bracketed", n=number(voice, value)) if is_inner else number(voice, value)


def each(voice: Voice, counted: e.Number) -> Phrase:
    """What follows "for" in "+1 for each Big Item"."""
    if divided := _divided(voice, counted):
        return _every(voice, *divided)
    if isinstance(counted, e.Count) and isinstance(counted.things, e.Selector):
        return selectors.selector(voice, counted.things, shape="every")
    if isinstance(counted, e.Count):
        return say("number.each_of", what=nouns.things(voice, counted.things))
    if isinstance(counted, e.Stat) and (unit := unit_of(voice, counted.name)):
        return _borne(voice, say("pick.every", "singular", noun=unit), counted.owner)
    return say("number.each_point", n=number(voice, counted))


def _borne(voice: Voice, counters: Phrase, bearer: e.Things) -> Phrase:
    key = "place.had" if bearer.type == e.Type.PLAYER else "place.lying_on"
    return qualified(counters, say(key, who=nouns.things(voice, bearer)))


def _every(voice: Voice, whole: e.Number, step: int) -> Phrase:
    match whole:
        case e.Count(e.Selector() as counted):
            so_many = replace(counted, quantity=e.Quantity(e.Integer(step)))
            what = selectors.selector(voice, so_many, shape="count", source=False)
        case e.Stat("level", e.Name() as owner):
            who, levels = nouns.again(voice, owner), tally(step, say("noun.level"))
            what = qualified(levels, say("place.had", who=who))
            return say("fluent.every", what=what, n=step, whose=who)
        case e.Stat(stat, bearer) if unit := unit_of(voice, stat):
            what = _borne(voice, tally(step, unit), bearer)
        case _:
            is_gold = getattr(whole, "name", "") == "gold"
            what = tally(step, say("unit.gold" if is_gold else "noun.level"))
            return say("fluent.every", "gold" * is_gold, what=what, n=step, of=number(voice, whole))
    return say("fluent.every", what=what, n=step)
