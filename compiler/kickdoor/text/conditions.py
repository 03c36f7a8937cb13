"""Conditions as clauses that can follow "if"."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard, assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import find
from kickdoor.model.words import EVENTS
from kickdoor.text import amounts, nouns, selectors, subjects, times
from kickdoor.text.phrase import Filling, Phrase, marked, say, series, tally
from kickdoor.text.plan import logic, uses
from kickdoor.text.plan.members import is_several
from kickdoor.text.plan.simplify import EQUIPPED, ONE
from kickdoor.text.voice import Voice

RELATIONS = {"=": "equal", "<": "less", ">": "more"}
RELATIONS |= {"!=": "unequal", ">=": "at_least", "<=": "at_most"}
_ACTIVE = ((e.Term("active", Sort.ADJECTIVE),),)


def condition(voice: Voice, test: e.Condition, holds: bool = True) -> Filling:
    """`test` has been simplified, so that no group or comparison in it is denied."""
    negated = "negated" * (not holds)
    voice.focus.next_clause()
    match test:
        case e.Not(operand):
            return condition(voice, operand, not holds)
        case e.Junction(operator, operands):
            return _as_one(voice, test) or listed(voice, operator, operands)
        case e.Compare():
            return _comparison(voice, test)
        case e.Is(subject, ((e.Term("alone"),),)) if negated and _is_fighter(voice, subject):
            return say("fluent.helped", who=nouns.things(voice, subject))
        case e.Is(subject, alternatives):
            if subject in (e.MUNCHKINS, e.MONSTERS) and isinstance(subject, e.Name):
                who, negated = say(f"name.any_of_{subject.id}", negated), ""
            else:
                who = nouns.topic(voice, subject)
            if alternatives == _ACTIVE:
                return say("test.turn", negated, who=who)
            what = series("or", [predicate(voice, terms) for terms in alternatives])
            return say("test.is", negated, who=who, what=what)
        case e.Same(e.Selector(holder=e.Name() as card) as owner, e.YOU) if selectors.was_played(
            voice, owner
        ) and voice.can_say("played"):
            return say("fluent.played", negated, what=nouns.topic(voice, card))
        case e.Same(e.Name(id, Type.PLAYER, plural=False) as player, e.YOU) if (
            id in ("actor", "target") and id not in voice.pending and voice.can_say("is_you")
        ):
            voice.focus.player = player
            after_card = "after_card" * bool(voice.event and EVENTS[voice.event].subject)
            of_event = f"of_{voice.event}" * (id == "actor")
            return say("fluent.is_you", negated, after_card, of_event)
        case e.Same(left, right):
            who, what = nouns.topic(voice, left), nouns.things(voice, right)
            if isinstance(right, e.Name) and right.plural:
                what = say("name.one_of", what=what)
            return say("test.is", negated, who=who, what=what)
        case e.Has(what):
            return _has(voice, what, negated)
        case e.Time(id):
            return say(f"time.{id.replace(' ', '_')}", "test", negated)
        case e.Since():
            return times.since(voice, "test", test).marked(negated)
        case e.Quantified():
            return _quantified(voice, test, holds)
        case _:
            assert_never(test)


def _is_fighter(voice: Voice, who: e.Things) -> bool:
    """Whether they are known to be, so that to be not alone is to have a helper."""
    is_you = voice.on_monster and uses.is_of_fighter(voice.ability)
    is_you = who == e.YOU and (is_you or uses.is_fighters(voice.ability, voice.on_monster))
    is_named = who == logic.FIGHTER and (voice.on_monster or times.is_mid_combat(voice))
    return (is_you or is_named) and voice.can_say("helped")


def _quantified(voice: Voice, test: e.Quantified, holds: bool) -> Filling:
    members = test.members
    if isinstance(members, e.Name):
        who = say("name.each_of" if test.every else "name.one_of", what=nouns.name(voice, members))
    else:
        is_plain = test.every and isinstance(test.test, e.Is) and members.type != Type.PLAYER
        shape = "each" if test.every else "any" if holds else "none"
        if is_plain:
            shape = "all_own" if members.holder == e.YOU and members.zone != "hand" else "all"
        who = selectors.selector(voice, members, shape=shape, source=False)
        holds |= not test.every
    voice.pending[test.each.id] = who
    said = condition(voice, test.test)
    return said if holds else say("test.untrue", test=said)


def listed(voice: Voice, operator: str, tests: Sequence[e.Condition]) -> Filling:
    """Several tests. A group among them is marked off, in brackets unless it ends the list."""
    said, is_yours = [], all(logic.is_about(test, e.YOU) for test in tests)
    for test in tests:
        if not isinstance(test, e.Junction):
            said.append(condition(voice, test))
        elif whole := _as_one(voice, test):
            said.append(whole)
        elif test is tests[-1] and len(list(find(e.Junction, *tests))) == 1:
            group = condition(voice, test)
            said.append(say("test.nested", "either" * (test.operator == "or"), test=group))
        else:
            said.append(say("number.bracketed", n=condition(voice, test)))
    match said:
        case [Phrase("test.since"), Phrase("test.since") as last]:
            said[1] = last.marked("same_turn")
        case [Phrase() as first, Phrase() as last] if is_yours and all(
            subjects.leads(voice, each, each.gaps.get("who"), "tested") for each in (first, last)
        ):  # "you are the fighter and have a Steed"
            said[1] = subjects.without(last, last.gaps["who"], first.gaps["who"])
    return series(operator, said)


def _as_one(voice: Voice, group: e.Junction) -> Phrase | None:
    """A group of tests that one clause can say."""
    pair = logic.opposites(group, voice.wording.library.edition.sexes)
    if pair and voice.can_say("sexes"):
        one, other = (nouns.things(voice, each) for each in pair)
        return say("fluent.sexes", who=one, what=other)
    match group.operands[0]:
        case e.Has(e.Selector(holder=e.YOU)) if all(
            isinstance(test, e.Has) and test.what.holder == e.YOU for test in group.operands
        ):
            said = [_has(voice, t.what, "") for t in group.operands if isinstance(t, e.Has)]
            if len({each.key for each in said}) == 1:
                return said[0].filled(what=series(group.operator, [s.gaps["what"] for s in said]))
        case e.Not(e.Has()) if group.operator == "and" and voice.can_say("neither"):
            lacked = [t.what for t in map(logic.denied, group.operands) if isinstance(t, e.Has)]
            plain = (each for each in lacked if each.quantity in (None, ONE) and not each.filters)
            if len(group.operands) == 2 == sum(each.holder == e.YOU for each in plain):
                first, last = (_has(voice, each, "negated") for each in lacked)
                both = say("fluent.neither", first=first.gaps["what"], last=last.gaps["what"])
                if first.key == last.key:
                    return first.filled(what=both)
        case e.Compare(left=e.Stat() as stat) if group.operator == "and" and voice.can_say("near"):
            for end in () if any(find(e.Dice, group)) else find(e.Arithmetic, group):
                near, far = ("<=", ">=") if end.operator == "-" else (">=", "<=")
                ends = {e.Compare(near, stat, end.left), e.Compare(far, stat, end)}
                if end.operator in "+-" and set(group.operands) == ends:
                    own, n, by = (amounts.number(voice, it) for it in (stat, end.left, end.right))
                    bound = say("fluent.near", "up" * (end.operator == "+"), n=n, by=by)
                    return say("test.compare", left=own, bound=bound)
        case e.Compare("=", e.Stat(stat) as left) if group.operator == "or" and stat != "gold":
            values = [each.value for each in find(e.Integer, group)]
            if group.operands == tuple(e.Compare("=", left, e.Integer(n)) for n in values):
                bound = say("relation.equal", "figure", n=series("or", values))
                return say("test.compare", left=amounts.number(voice, left), bound=bound)
    return None


def predicate(voice: Voice, terms: e.Description) -> Filling:
    if not nouns.is_quality(voice, terms[-1]):
        return say("test.a_noun", noun=nouns.described(voice, terms))
    said = map(voice.term, terms) if terms[1:] else [times.quality(voice, terms[0])]
    words = [
        say("test.a_quality", word=w) if nouns.is_quality(voice, t) else say("test.a_noun", noun=w)
        for t, w in zip(terms, said, strict=True)
    ]
    return series("and", words)


def _has(voice: Voice, what: e.Selector, negated: str) -> Phrase:
    if what.holder is None or what.zone == "group":
        said = selectors.selector(voice, what, shape="none" if negated else "one", source=False)
        return say("test.there_is", what=said)
    who, quantity = nouns.topic(voice, what.holder), what.quantity or ONE
    is_room = nouns.is_room(voice, what.holder)
    is_beneath = what.holder.type in (Type.CARD, Type.MONSTER) and not is_room
    is_short = amounts.is_short(voice, quantity.amount) and not quantity.stat
    match what.filters:
        case (e.Where(it, e.Same(same, e.Name(plural=False) as one)),) if (
            it == same and quantity == ONE and what.noun == one.noun and not what.adjectives
        ) and is_beneath:
            return say("test.has", negated, "beneath", who=who, what=nouns.things(voice, one))
    is_in_use = what.adjectives[:1] == (EQUIPPED,) and what.holder.type == Type.PLAYER
    is_in_use &= is_short and not negated and not what.filters and voice.can_say("in_use")
    cards = replace(what, adjectives=what.adjectives[1:]) if is_in_use else what
    if quantity == ONE:
        shape, negated = "none" if negated else "one", ""
    else:
        shape = "at_least" if is_short else "bare"
    # "Who has a card in their hand", and not "in the hand of that player".
    whose = nouns.pronoun(voice, what.holder) if what.holder.type == Type.PLAYER else who
    if is_room:
        said = selectors.selector(voice, replace(what, holder=None, zone=None), None, shape)
    else:
        said = selectors.selector(voice, cards, what.holder, shape, source=False, whose=whose)
    key = "test.wears" if what.noun.sort == Sort.SLOT else "test.has"
    key = "test.is_in" if voice.role(what.noun) == Role.ROOM else key
    key = "test.uses" if what.holder.type == Type.SIDE else key
    key = "fluent.in_use" if is_in_use else key
    return say(key, negated, "beneath" * is_beneath, who=who, what=said)


def _parity(voice: Voice, number: e.Number, parity: str) -> Phrase:
    match number:
        case e.Count(e.Selector() as cards) if _is_one_player(holder := cards.holder):
            if voice.can_say("parity_of"):
                who, whose = nouns.topic(voice, holder), nouns.pronoun(voice, holder)
                what = selectors.selector(voice, cards, holder, "bare", source=False, whose=whose)
                return say("test.has", who=who, what=say("fluent.parity_of", parity, what=what))
    gap = "gap" * (getattr(number, "name", "") == "margin")  # an even lead would be a tie
    left = marked(amounts.number(voice, number), gap)
    if isinstance(left, Phrase) and left.key == "number.plus" and voice.can_say("sum"):
        left = replace(left, key="fluent.sum")
    return say("test.compare", left=left, bound=say(f"relation.{parity}", gap))


def _comparison(voice: Voice, test: e.Compare) -> Phrase:
    if test.operator in ("odd", "even"):
        return _parity(voice, test.left, test.operator)
    relation = RELATIONS[test.operator]
    match test.left, test.right:
        case e.Stat() as stat, e.Integer(size) if said := _stat_is(voice, stat, relation, size):
            return said
        case e.Stat("health", e.Name() as player), e.Stat("max_health", same) if player == same:
            if relation in ("less", "equal", "at_least") and voice.can_say("wounded"):
                return say("fluent.wounded", relation, who=nouns.topic(voice, player))
        case _, e.Arithmetic("+", base, e.Integer(size)) if (
            relation in ("more", "at_least") and size > 0 and voice.can_say("exceeds")
        ):
            own, rival = (amounts.number(voice, side) for side in (test.left, base))
            return say("fluent.exceeds", left=own, right=rival, n=size + (relation == "more"))
        case e.Dice(roller=e.YOU), e.Integer() | e.Stat() if relation in ("at_least", "at_most"):
            if voice.can_say(way := "rolled" if isinstance(test.right, e.Integer) else "rolled_to"):
                what, n = (amounts.number(voice, side) for side in (test.left, test.right))
                return say(f"fluent.{way}", relation, n=n, what=what)
        case e.Count(e.Name(bound=True) as group), e.Integer(size) if size > 1:
            part = say("group.count", "plural", n=size, group=nouns.things(voice, group))
            return say("test.there_is", what=say("test.amount", relation, noun=part))
        case e.Stat(stat, owner), e.Stat(same, e.YOU) if (
            stat == same and owner != e.YOU and voice.can_say("yours") and not voice.readers
        ):
            yours = say("fluent.yours", noun=amounts.stat_noun(voice, stat))
            bound = say(f"relation.{relation}", n=yours)
            return say("test.compare", left=amounts.number(voice, test.left), bound=bound)
        case e.Stat(stat, owner), e.Stat(same, other) if (
            stat == same
            and _is_noun(other)
            and voice.can_say("that_of")
            and not (is_several(owner) or amounts.unit_of(voice, stat))
        ):
            own, noun = amounts.number(voice, test.left), amounts.stat_noun(voice, stat)
            theirs = say("fluent.that_of", "singular", noun=noun, owner=nouns.things(voice, other))
            return say("test.compare", left=own, bound=say(f"relation.{relation}", n=theirs))
        case e.Count(e.Selector(holder=holder) as counted), e.Integer() as amount if not is_several(
            holder
        ):
            holder = None if counted.zone == "group" else holder
            who = nouns.topic(voice, holder) if holder else None
            counted = replace(counted, quantity=e.Quantity(amount))
            is_player = holder is not None and holder.type == Type.PLAYER
            whose = nouns.pronoun(voice, holder) if holder and is_player else who
            what = selectors.selector(voice, counted, holder, "count", source=False, whose=whose)
            what = say("test.amount", relation, noun=what)
            return say("test.has" if holder else "test.there_is", who=who, what=what)
        case e.Count(e.Selector(holder=one) as counted), e.Count(e.Selector(holder=other) as rival):
            is_alike = replace(rival, holder=one) == counted and voice.can_say("compared")
            if is_alike and _is_one_player(one) and _is_one_player(other):
                who, cards = nouns.topic(voice, one), replace(counted, holder=None)
                what = selectors.selector(voice, cards, shape="bare", source=False)
                to = nouns.things(voice, other)
                return say("fluent.compared", relation, who=who, what=what, to=to)
        case e.Count(e.Name("monsters" | "munchkins") as side), e.Integer(size):
            what = amounts.in_combat(voice, side, tally(size, None))
            return say("test.there_is", what=say("test.amount", relation, noun=what))
    left, right = (amounts.number(voice, side) for side in (test.left, test.right))
    match left, right:
        case Phrase("fluent.ordinal"), Phrase("fluent.ordinal", {"noun": sort}):
            right = subjects.without(right, sort, sort) if voice.can_say("same") else right
    is_gold = isinstance(test.left, e.Stat) and test.left.name == "gold"
    is_figure = isinstance(right, int)
    if is_gold and is_figure:
        right, is_figure = say("number.gold", n=right), False
    bound = say(f"relation.{relation}", "figure" * is_figure, n=right)
    return say("test.compare", left=left, bound=bound)


def _stat_is(voice: Voice, stat: e.Stat, relation: str, size: int) -> Phrase | None:
    """A stat against a figure, if there are better words for that than "is higher than"."""
    owner, unit, key = stat.owner, amounts.unit_of(voice, stat.name), "test.has"
    match "" if voice.wording.declares(stat.name) else stat.name, owner:
        case "margin", _:
            return _lead(voice, relation, size)
        case "share", logic.HELPER if voice.can_say("promised"):
            # With no helper the share is 0, which passes some tests.
            sign = next(sign for sign, word in RELATIONS.items() if word == relation)
            or_none = "or_none" * logic.holds(sign, 0, size)
            what = _so_many(relation, size, say("deck.treasure"))
            return say("fluent.promised", or_none, who=nouns.things(voice, owner), what=what)
        case "gold", e.Name(type=Type.CARD) if voice.can_say("worth"):
            # "Items worth at least 800" is also how a total is said.
            features = relation, "apiece" * (relation in ("at_least", "at_most"))
            who, price = nouns.topic(voice, owner), say("number.gold", n=size)
            return say("fluent.worth", *features, who=who, what=price, n=size)
        case "health", e.Name() if size > 0:
            unit = say("unit.health")
        case "hands", e.Name() if voice.can_say("needs", "hand"):
            unit, key = say("fluent.hand"), "fluent.needs"
    if not unit or is_several(owner):
        return None
    return say(key, who=nouns.topic(voice, owner), what=_so_many(relation, size, unit))


def _lead(voice: Voice, relation: str, size: int) -> Phrase | None:
    won = "won" * (voice.event in ("won_combat", "reward"))
    if relation in ("more", "at_least") and size > 0:
        return say("test.leads", relation, n=size)
    if "equal" not in relation and size <= 0 and voice.can_say("trails"):
        return say("fluent.trails", relation, n=-size)
    is_lead = relation != "unequal" and size >= 0 and voice.can_say("lead")
    return say("fluent.lead", relation, won, n=size) if is_lead else None


def _is_noun(found: e.Things) -> bool:
    """Whether it is one thing, and neither a pronoun nor "the highest"."""
    if isinstance(found, e.Selector):
        return not (is_several(found) or selectors.extreme(found))
    return found != e.YOU and not found.id.startswith("they ")


def _is_one_player(found: e.Things | None) -> TypeGuard[e.Things]:
    return found is not None and found.type == Type.PLAYER and not is_several(found)


def _so_many(relation: str, size: int, unit: Phrase) -> Phrase:
    if (relation, size) in (("equal", 0), ("at_most", 0), ("less", 1)):
        return say("pick.none", "singular", "tally", noun=unit)
    if (relation, size) in (("unequal", 0), ("more", 0)):
        relation, size = "at_least", 1
    return say("test.amount", relation, noun=tally(size, unit))


def where(voice: Voice, filter: e.Where, relative: Phrase) -> Phrase:
    """Relative clauses if the tests are plainly about the thing, and an aside if not."""
    operator = filter.condition.operator if isinstance(filter.condition, e.Junction) else "and"
    tests = logic.parts(operator, filter.condition)
    if not all(logic.is_about(test, filter.it) for test in tests):
        return say("place.provided", test=condition(voice, filter.condition))
    said = []
    for test in tests:
        voice.pending[filter.it.id] = relative
        said.append(condition(voice, test))
    voice.focus.now.pop(filter.it.id, None)
    return say("place.relative", test=series(operator, said))
