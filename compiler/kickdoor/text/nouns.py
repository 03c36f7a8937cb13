"""Things and numbers as noun phrases."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.vocabulary import STATS
from kickdoor.text import tests
from kickdoor.text.phrase import Filling, Phrase, say
from kickdoor.text.wording import Wording

_ONE = e.Quantity(e.Integer(1))
_UNIQUE = ("left", "right", "active", "fighter", "helper")
_CARD = e.Term("card", Sort.NOUN)
_GENERAL = {
    Type.PLAYER: e.Term("player", Sort.NOUN),
    Type.SIDE: e.Term("side", Sort.NOUN),
    Type.MONSTER: e.Term("monster", Sort.KIND),
}


@dataclass(frozen=True)
class Voice:
    """What the words of one ability depend on."""

    wording: Wording
    card: Card
    event: str = ""
    labelled: bool = False  # several results are named, so "that many" would be unclear
    # Names that stand for something else where they are next mentioned: an unnamed target, the
    # members of a `for`, or `it` as a relative pronoun.
    pending: dict[str, Phrase] = field(default_factory=dict)
    readers: tuple[e.Name, ...] = ()  # in a prompt, the player asked is "you", whoever they are

    @property
    def on_monster(self) -> bool:
        return self.card.role in (Role.MONSTER, Role.ENHANCER)

    def introducing(self, name: e.Name, phrase: Phrase) -> Voice:
        return replace(self, pending={**self.pending, name.id: phrase})


def things(voice: Voice, found: e.Things, actor: e.Things | None = None) -> Phrase:
    """`actor` is who acts on them: that their own cards are theirs goes without saying."""
    return name(voice, found) if isinstance(found, e.Name) else selector(voice, found, actor)


def name(voice: Voice, found: e.Name) -> Phrase:
    if found.id in voice.pending:
        return voice.pending.pop(found.id)
    if voice.readers and (found in voice.readers or found == e.YOU):
        return say("name.you" if found in voice.readers else "name.victim")
    word = found.id.split()[0] if found.bound else found.id
    noun = voice.wording.term(found.noun or _GENERAL.get(found.type, _CARD))
    if found.type == Type.PLAYER:
        noun = voice.wording.term(_GENERAL[Type.PLAYER])
    if found.bound and " " in found.id:
        return (
            say(f"name.{word}", noun=noun)
            if word == "they"
            else say("name.that", "singular", noun=noun)
        )
    if found.bound and voice.labelled:
        return say("name.labelled", "singular", label=found.id)
    if found.bound or word == "target":
        return say("name.that", "plural" if found.plural else "singular", noun=noun)
    if word in ("subject", "cause"):
        return say(f"name.{word}", "singular", noun=noun)
    is_itself = found == e.THIS_MONSTER and voice.card.role == Role.MONSTER
    return say(f"name.{word.replace(' ', '_')}", "itself" * is_itself)


def pronoun(actor: e.Things) -> Phrase:
    """For a possessive that points back at the subject."""
    return say("name.you") if actor == e.YOU else say("name.they", noun=say("noun.player"))


def foes(voice: Voice, terms: e.Description, subject: e.Things) -> Phrase:
    """Those who fit a description, in general: "Elves", "female players", "Undead monsters"."""
    last = terms[-1]
    if last.sort in (Sort.ADJECTIVE, Sort.TAG) or voice.wording.is_adjective(
        voice.wording.term(last)
    ):
        terms = (*terms, _GENERAL[subject.type])
    return say("pick.bare", "plural", noun=described(voice, terms))


def covered(voice: Voice, covers: e.Selector) -> Phrase:
    return selector(voice, covers, covers.holder, "own_plural" if covers.holder else "bare")


def described(voice: Voice, terms: e.Description) -> Phrase:
    """Adjectives and their noun, with no article."""
    *adjectives, last = terms
    if last == _CARD and adjectives and adjectives[-1].sort == Sort.KIND:
        *adjectives, last = adjectives
    phrase = voice.wording.term(last)
    for term in reversed(adjectives):
        if term.id not in ("any", "other"):
            word = voice.wording.term(term)
            is_adjective = term.sort in (Sort.ADJECTIVE, Sort.TAG) or voice.wording.is_adjective(
                word
            )
            phrase = say(
                f"word.{'described' if is_adjective else 'compound'}", word=word, noun=phrase
            )
    return phrase


def selector(
    voice: Voice,
    found: e.Selector,
    actor: e.Things | None = None,
    shape: str | None = None,
    *,
    source: bool = True,
    targeted: bool = False,
) -> Phrase:
    """`shape` overrides how the quantity is put: `one`, `bare`, `every`, `at_least` and so on.

    `source` says that the cards are taken from their place, and not just found in it.
    """
    quantity, holder = found.quantity, found.holder
    ids = [term.id for term in found.adjectives if term.sort == Sort.ADJECTIVE]
    noun = described(voice, (*found.adjectives, found.noun))
    if quantity and quantity.order != "chosen":
        noun = say("word.described", word=say(f"adjective.{quantity.order}"), noun=noun)
    whose = things(voice, holder) if holder else None
    is_pronoun = whose is not None and whose.key in ("name.you", "name.they", "name.relative")
    in_pile = found.zone in ("hand", "discards", "deck")
    if targeted and is_pronoun and not in_pile:
        shape = "one_of"
    shape = shape or _shape(found, ids, is_pronoun and not in_pile, holder == actor)
    if found.zone == "hand" and is_pronoun and found.noun == _CARD and shape == "all":
        if not found.adjectives and not found.filters:
            return say("pick.hand", "singular", whose=whose)
    is_singular = shape in (
        "one",
        "one_of",
        "either",
        "any",
        "each",
        "the",
        "own",
        "every",
        "none",
    ) or (quantity is not None and quantity.amount == e.Integer(1) and not quantity.stat)
    number = "singular" if is_singular and shape != "bare" else "plural"
    phrase = say(
        f"pick.{shape}",
        number,
        "another" * ("other" in ids),
        "chosen" * (targeted and not found.filters and not holder),
        noun=noun,
        n=quantity and count(voice, quantity.amount),
        whose=whose,
    )
    is_said = holder == actor or shape in ("own", "all_own", "some_of", "one_of")
    source = source and shape not in ("every", "bare_count")
    for qualifier in _qualifiers(voice, found, noun, number, whose, is_said, source):
        phrase = say("pick.qualified", noun=phrase, qualifier=qualifier)
    return _measured(voice, phrase, quantity)


def _shape(found: e.Selector, ids: list[str], owned: bool, own: bool) -> str:
    quantity = found.quantity
    if quantity is None:
        if found.type == Type.PLAYER:
            unique = any(id in _UNIQUE for id in (*ids, found.noun.id))
            return "the" if unique else "any" if "any" in ids else "each"
        if owned:
            return "own" if found.noun.sort in (Sort.SLOT, Sort.TRAIT, Sort.CARD) else "all_own"
        return "all"
    if quantity.stat or not _is_short(quantity.amount):
        return "bare"
    if quantity.order == "topmost" or (quantity == _ONE and _extreme(found)):
        return "the" if quantity.amount == e.Integer(1) else "the_count"
    if quantity.up_to:
        return "up_to"
    if owned and found.noun.sort == Sort.SLOT and quantity == _ONE:
        return "own"
    if owned and not own:
        return "some_of"
    is_counted = found.type == Type.CARD and found.noun.sort != Sort.CARD
    return "count" if is_counted or quantity != _ONE else "one"


def _extreme(found: e.Selector) -> e.Extreme | None:
    return next((each for each in found.filters if isinstance(each, e.Extreme)), None)


def _qualifiers(
    voice: Voice,
    found: e.Selector,
    noun: Phrase,
    number: str,
    whose: Phrase | None,
    holder_is_said: bool,
    is_source: bool,
) -> list[Phrase]:
    said = []
    if found.zone in ("hand", "discards", "deck"):
        said.append(say(f"place.{found.zone}", "source" * is_source, whose=whose))
    elif found.holder and not holder_is_said:
        is_host = found.holder.type in (Type.CARD, Type.MONSTER)
        said.append(say("place.host" if is_host else "place.holder", whose=whose))
    if found.zone == "table" and found.noun.sort in (Sort.NOUN, Sort.DECK) and is_source:
        said.append(say("place.play"))
    for filter in found.filters:
        if isinstance(filter, e.Extreme):
            extreme = "highest" if filter.highest else "lowest"
            said.append(say(f"place.{extreme}", stat=stat_noun(voice, filter.stat)))
        else:
            relative = say(
                "name.relative", number, "person" * (found.type == Type.PLAYER), noun=noun
            )
            said.append(tests.where(voice, filter, relative))
    return [*said, say("place.reverse")] if found.reverse else said


def _measured(voice: Voice, phrase: Phrase, quantity: e.Quantity | None) -> Phrase:
    if quantity and quantity.stat:
        is_gold = quantity.stat == "gold"
        stat, amount = stat_noun(voice, quantity.stat), number(voice, quantity.amount)
        return say("pick.worth" if is_gold else "pick.totalling", noun=phrase, n=amount, stat=stat)
    if quantity and not _is_short(quantity.amount):
        return say(
            "pick.as_many", "up_to" * quantity.up_to, noun=phrase, n=number(voice, quantity.amount)
        )
    return phrase


def _is_short(amount: e.Number) -> bool:
    """Whether a number can stand in front of a noun."""
    counted = amount.things if isinstance(amount, e.Count) else amount
    return isinstance(counted, e.Integer | e.Dice) or (
        isinstance(counted, e.Name) and counted.bound
    )


def count(voice: Voice, amount: e.Number) -> Filling:
    if isinstance(amount, e.Integer):
        return amount.value
    if not _is_short(amount):
        return None
    if isinstance(amount, e.Dice):
        is_rolled = voice.pending.pop("dice", None)
        return say("number.that_many") if is_rolled else number(voice, amount)
    return number(voice, amount) if voice.labelled else say("number.that_many")


def measure(voice: Voice, amount: e.Number, unit: Phrase) -> Phrase:
    """So many levels, or so many cards of a deck."""
    if isinstance(amount, e.Arithmetic) and amount.operator == "per":
        return say(
            "number.per", n=measure(voice, amount.left, unit), each=each(voice, amount.right)
        )
    if not _is_short(amount):
        return say(
            "pick.as_many", noun=say("pick.bare", "plural", noun=unit), n=number(voice, amount)
        )
    singular = amount == e.Integer(1)
    return say(
        "pick.count", "singular" if singular else "plural", noun=unit, n=count(voice, amount)
    )


def stat_noun(voice: Voice, stat: str) -> Phrase:
    if stat in STATS:
        return say(f"stat.{stat}")
    return say("stat.limit", what=limited(voice, stat))


def limited(voice: Voice, stat: str) -> Phrase:
    """What a stat such as `big_limit` is the limit of."""
    id = stat.removesuffix("_limit")
    word = voice.wording.declared(id)
    if (Sort.TAG, id) not in voice.wording.nouns:
        return word
    return say("word.described", word=word, noun=voice.wording.term(e.Term("item", Sort.KIND)))


def number(voice: Voice, value: e.Number) -> Filling:
    match value:
        case e.Integer():
            return value.value
        case e.Unlimited():
            return say("number.unlimited")
        case e.Dice(count=dice, sides=sides):
            return say("number.dice", "six" * (sides == 6), n=dice, sides=sides)
        case e.Name():
            return name(voice, value) if voice.labelled and value.bound else say("number.that")
        case e.Stat("bonus", e.THIS_CARD) if voice.card.role == Role.ONESHOT:
            return voice.card.numbers.get("bonus", 0)
        case e.Stat(stat, e.Selector() as owner) if (
            (extreme := _extreme(owner)) and extreme.stat == stat and owner.quantity == _ONE
        ):
            rest = tuple(filter for filter in owner.filters if filter != extreme)
            among = selector(voice, replace(owner, quantity=None, filters=rest), shape="any")
            key = "number.highest" if extreme.highest else "number.lowest"
            return say(key, "singular", noun=stat_noun(voice, stat), owner=among)
        case e.Stat(stat, owner):
            return say(
                "number.stat", "singular", noun=stat_noun(voice, stat), owner=things(voice, owner)
            )
        case e.Count(e.Selector() as counted):
            return say(
                "number.count", "singular", what=selector(voice, counted, shape="bare_count")
            )
        case e.Count(counted):
            return say("number.count", "singular", what=things(voice, counted))
        case e.Arithmetic("per", left, right):
            return say("number.per", n=number(voice, left), each=each(voice, right))
        case e.Arithmetic(operator, left, right):
            key = {"+": "plus", "-": "minus", "*": "times"}[operator]
            sides_ = (_operand(voice, side, operator) for side in (left, right))
            return say(f"number.{key}", "singular", first=next(sides_), last=next(sides_))
        case _:
            assert_never(value)


def _operand(voice: Voice, value: e.Number, operator: str) -> Filling:
    is_inner = isinstance(value, e.Arithmetic) and (value.operator != operator or operator == "-")
    return say("number.bracketed", n=number(voice, value)) if is_inner else number(voice, value)


def each(voice: Voice, counted: e.Number) -> Phrase:
    if isinstance(counted, e.Count) and isinstance(counted.things, e.Selector):
        return selector(voice, counted.things, shape="every")
    if isinstance(counted, e.Count):
        return say("number.each_of", what=things(voice, counted.things))
    return say("number.each_point", n=number(voice, counted))
