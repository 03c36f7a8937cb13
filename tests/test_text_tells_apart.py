"""Change one thing in what a card does, and what it prints changes, in every language."""

from dataclasses import fields, is_dataclass, replace
from functools import cache
from itertools import product
from random import Random

import pytest

from games import BUNDLED, bundled
from kickdoor.check.possible import possible
from kickdoor.export.faces import facts
from kickdoor.model import effects as e
from kickdoor.model.cards import Limit, Moment, Role, Use
from kickdoor.model.walk import find, is_single, plain_change
from kickdoor.model.words import EVENTS, FORMS, STATS
from kickdoor.model.words import adjectives as words
from kickdoor.project.languages import bundled_languages
from kickdoor.text.plan.simplify import simplified
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import is_joining
from sources import DATA

SPECS = [*BUNDLED, *(DATA / f"{name}.cards" for name in ("fresh", "watching", "idioms"))]
PER_SET = 100
FLAGS = ("allowed", "holds", "up_to", "highest", "every")
CHOICES = [
    ("<", "<=", ">", ">=", "=", "!="),
    ("odd", "even"),
    ("+", "-"),
    ("/", "/ up"),
    ("and", "or"),
    ("turn", "combat"),
    ("this", "next"),
    ("topmost", "bottommost"),
    ("chosen", "random"),
    ("deck", "discards"),
    ("hand", "table"),
    ("equipped", "carried"),
]
CHOSEN = ("operator", "period", "keyword", "order", "zone", "works")
OPTIONAL = ("condition", "against", "limit")
LISTS = ("abilities", "adjectives", "filters", "effect", "cost", "body", "then", "otherwise")

pytestmark = pytest.mark.filterwarnings("ignore:.*is used only with")


def changes(node):
    """Every node that differs from this one in one place."""
    if type(node) is tuple:
        for place, part in enumerate(node):
            yield from ((*node[:place], new, *node[place + 1 :]) for new in changes(part))
    elif is_dataclass(node) and not isinstance(node, e.Name | e.Term):
        yield from own_changes(node)
        for name in (each.name for each in fields(node) if each.name not in ("shared", "actor")):
            values = (*other_values(node, name), *changes(getattr(node, name)))
            written = (v for v in values if not (name == "against" and isinstance(v, e.Not)))
            yield from (replace(node, **{name: value}) for value in written)


def own_changes(node):
    match node:
        case e.Integer(value):
            yield e.Integer(value - 1 if value > 1 else value + 1)
        case e.Not(operand):
            yield operand
        case e.Is() | e.Same() | e.Has() | e.Since():
            yield e.Not(node)
        case e.Junction(operator, (_, *rest)):
            yield e.Junction(operator, tuple(rest)) if len(rest) > 1 else rest[0]
        case e.If(test, then, otherwise) if otherwise:
            yield e.If(test, otherwise, then)
        case Use(cost=(e.Action() as paid, *rest)) if not node.id or FORMS[paid.verb].worth < 0:
            yield replace(node, cost=tuple(rest), effect=(paid, *node.effect))
        case Limit():
            yield replace(node, times=node.times + 1)
        case Moment() if node.event != "change":
            yield replace(node, anyone=not node.anyone)
            timings = EVENTS[node.event].timings
            yield from (replace(node, timing=each) for each in timings if each != node.timing)
        case e.Action(verb=verb):
            alike = (key for key, form in FORMS.items() if form.takes == FORMS[verb].takes)
            yield from [replace(node, verb=key) for key in alike if key != verb][:2]


def other_values(node, name):
    value = getattr(node, name)
    if getattr(node, "amount", None) == e.Unlimited() and name == "up_to":
        return
    if name in FLAGS or (name == "reverse" and is_round(node)):
        yield not value
    elif name in CHOSEN and is_free(node, name):
        yield from (new for group in CHOICES if value in group for new in group if new != value)
    elif name in OPTIONAL and value and isinstance(node, e.Modifier | Moment | Use):
        yield from [None] * (getattr(node, "event", "") != "change")
    elif name in LISTS and (len(value) > 1 or name in ("adjectives", "filters", "otherwise")):
        kept = (place for place, part in enumerate(value) if not getattr(part, "binding", None))
        yield from ((*value[:place], *value[place + 1 :]) for place in kept)


def is_round(selector):
    """Whether it goes round the table."""
    return selector.type == e.Type.PLAYER and selector.adjectives and not is_single(selector)


def is_free(node, name):
    """Whether the language lets an author choose this."""
    match node:
        case e.Change(operator=operator):
            return operator in "+-"
        case e.Duration(keyword, period):
            return keyword in ("this", "next") and period in ("turn", "combat") and node.count == 1
        case e.Selector():
            is_held = node.holder is None or node.holder.type == e.Type.PLAYER
            is_card = node.type == e.Type.CARD and node.noun.sort != e.Sort.SLOT
            return is_held and is_card and node.zone != "combat"
        case Use():
            return bool(node.id) and node.works != "hand"
    return True


def differences(old, new):
    """The pairs of nodes that differ, from the whole card down to the change."""
    yield old, new
    if type(old) is type(new) is tuple and len(old) == len(new):
        pairs = zip(old, new, strict=True)
    elif type(old) is type(new) and is_dataclass(old):
        pairs = ((getattr(old, each.name), getattr(new, each.name)) for each in fields(old))
    else:
        return
    for pair in pairs:
        if pair[0] != pair[1]:
            yield from differences(*pair)


def can_differ(one, other):
    stats = (s for s in find(e.Stat, one) if s.name not in STATS or STATS[s.name].never_negative)
    given = [e.Compare(">=", each, e.Integer(0)) for each in stats]
    return any(possible([*given, a, e.Not(b)], 10) for a, b in ((one, other), (other, one)))


def is_equivalent(card, mutant):
    """By the checker's own logic and words, which share nothing with the planner."""
    pairs = list(differences(card, mutant))
    tests = (pair for pair in pairs if all(isinstance(each, e.Condition) for each in pair))
    old, new = pairs[-1]
    lost = set(old) - set(new) if type(old) is tuple else ()
    is_idle = any(isinstance(t, e.Term) and words.tested_by(t) == words.Tests.NOTHING for t in lost)
    # `has` asks only whether there are enough, and not which of them would be picked.
    is_test = any(isinstance(each, e.Has) for each, _ in pairs)
    is_idle |= is_test and any(isinstance(x, e.Extreme) for x in (*lost, pairs[-2][0]))
    is_idle |= is_test and isinstance(old, bool) and isinstance(pairs[-2][0], e.Quantity)
    return is_idle or not all(can_differ(*pair) for pair in tests)


def unwritten(card):
    """The parts that the checker fills in, and that no author can change."""
    uses = [each for each in card.abilities if isinstance(each, Use)]
    if card.role == Role.SPACE:
        return [(use.windows, use.effect) for use in uses if not use.id]
    is_boost = card.role == Role.ONESHOT and "bonus" in card.numbers
    boosts = [(use.target, use.effect[:1]) for use in uses if is_boost and not use.id]
    ways = [use.works for use in uses if card.role == Role.ROOM]
    orders = [use.target.reverse for use in uses if use.target]
    return boosts, ways, any(orders), [use for use in uses if is_joining(use)]


@cache
def wording_of(spec, language):
    return bundled(spec).wording(language)


def printed(wording, card):
    if card.role == Role.ENHANCER:  # as the checker works it out
        bonus = plain_change(card.abilities, "level", "strength")
        card = replace(card, numbers={**card.numbers, "bonus": bonus})
    return facts(wording, card), generated_text(wording, card)


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: getattr(spec, "stem", spec))
def test_a_change_of_meaning_changes_the_text(spec):
    given = bundled(spec).checked.given[0]
    pairs = [(card, new) for card in (*given.cards, *given.rules) for new in changes(card)]
    pairs = [(card, new) for card, new in pairs if unwritten(card) == unwritten(new)]
    pairs = Random(17).sample(pairs, min(PER_SET, len(pairs)))
    tried = [pair for pair in pairs if not is_equivalent(*pair)]
    assert len(tried) > 0.9 * len(pairs) > 0
    same = [
        f"{card.id} ({language}): {list(differences(card, mutant))[-2][1]!s:.300}"
        for (card, mutant), language in product(tried, bundled_languages())
        if "-" not in language
        and printed(wording := wording_of(spec, language), card) == printed(wording, mutant)
    ]
    assert not same, "\n".join(same)


def test_a_simplified_test_holds_exactly_when_the_written_one_does():
    random = Random(17)
    words = [("elf", e.Sort.TRAIT), ("thief", e.Sort.TRAIT)]
    words += [(id, e.Sort.ADJECTIVE) for id in ("alone", "fighting", "helper", "active")]
    atoms = [e.Is(e.YOU, ((e.Term(*word),),)) for word in words]
    atoms += [e.Time(id) for id in ("your combat", "any combat", "your turn")]
    atoms += [e.Compare(sign, e.Stat("level", e.YOU), e.Integer(4)) for sign in "<=>"]

    def invented(depth):
        if depth == 0 or random.random() < 0.2:
            return random.choice(atoms)
        if random.random() < 0.25:
            return e.Not(invented(depth - 1))
        parts = tuple(invented(depth - 1) for _ in range(random.randint(2, 3)))
        return e.Junction(random.choice(("and", "or")), parts)

    seats = [(), ("any",), ("any", "fighting", "helper"), ("any", "fighting", "alone")]
    worlds = list(product(seats, ((), ("elf",)), ((), ("thief",)), ((), ("active",)), (3, 4, 5)))

    def holds(test, facts, level):
        match test:
            case e.Not(operand):
                return not holds(operand, facts, level)
            case e.Junction(operator, operands):
                return {"and": all, "or": any}[operator](holds(t, facts, level) for t in operands)
            case e.Is(_, ways):
                return any(all(term.id in facts for term in terms) for terms in ways)
            case e.Time(id):
                return {"your combat": "fighting", "any combat": "any"}.get(id, "active") in facts
        sign = "<" if level < 4 else ">" if level > 4 else "="
        return sign != "=" if test.operator == "!=" else sign in test.operator

    shortened = 0
    for test in (invented(3) for _ in range(200)):
        simple = simplified(test)
        shortened += len(str(simple)) < len(str(test))
        for *parts, level in worlds:
            known = {fact for part in parts for fact in part}
            assert holds(simple, known, level) == holds(test, known, level), test
    assert shortened > 100
