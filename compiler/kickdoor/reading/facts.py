"""A card as a list of facts, in which different ways to write the same thing come out alike."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple, assert_never, cast

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, BadStuff, Immediately, Moment, Role, Trigger, Use
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import find, is_single, names_target
from kickdoor.model.words import FORMS, PERMISSIONS
from kickdoor.model.words.forms import Reading
from kickdoor.reading.formulas import Applied, Formula, Unknown, applied, parts, spelt
from kickdoor.reading.terms import CLOCKS, Terms, manner

BAD_STUFF, ARRIVAL, THIS_MONSTER = "bad_stuff", "after arrival", "this monster"
_CORNERS = ("strength", "treasures")  # of an enhancer
_IS_FIGHTER = "you is = fighter"
_ON_A_MONSTER = {"before combat": ARRIVAL, "after won_combat": "after kill"}
_LONG_PERIODS = ("turn", "game")  # which may hold several chances to use an ability
_SIGNS = {"not": "not", "!=": "not", "-": "less", "<": "<=", "<=": "<=", ">": ">=", ">=": ">="}
_FOR_GOOD = (ARRIVAL, "this combat"), ("", "this game")  # which is as good as always


class Aspects(NamedTuple):
    verb: str  # or a stat, a permission or a field
    what: str = ""
    who: str = "you"
    how: str = ""  # who chooses, and in what way
    option: str = ""  # `may` or `either`
    when: str = ""
    lasts: str = ""


@dataclass(frozen=True)
class Fact:
    """So much of something happens or holds, in the situations where its guard does."""

    aspects: Aspects
    guard: Formula = 1
    amount: Formula = 1
    ability: Ability | None = None
    line: int = 0
    is_modifier: bool = False
    is_implied: bool = False  # by the card's frame or by the rules, so that text need not say it
    needs: Formula = 1  # it comes to nothing anyway unless this holds
    figure: str = ""  # of a modifier as it is written, with `your` if a monster gains by it
    is_in_corner: bool = False  # of an enhancer, which implies it

    @cached_property
    def words(self) -> set[str]:
        """All that it mentions, in the words of the card language."""
        found = _mentioned(" ".join(self.aspects))
        verb, what = self.aspects[:2]
        # These go without saying.
        found -= {"random"} if verb == "give" and "hand" in what else set()
        found -= {"next"} if "until" in found else set()
        found -= {"may"} if isinstance(self.ability, Use) and self.ability.id else set()
        found |= {"if"} if self.guard != 1 else set()
        amount = _words(self.amount)
        if self.figure:
            amount = {*self.figure.split(), *(word for word in amount if not word.isdecimal())}
        return found | (amount | _words(self.guard)) - {"each", "other", "any"}


def _words(formula: Formula) -> set[str]:
    match formula:
        case Applied("else", (operand,)):
            return _words(operand) - {"not", "<=", ">="} | {"else"}
        case Applied("as", (said, _)):
            return _words(said)
        case Applied("not", (Applied("odd", (operand,)),)):
            return _words(operand)
        case Applied("*", (-1, operand)):
            return _words(operand) | {"less"}
        case Applied("/" | "/ up", (operand, 2)):
            return _words(operand) | {"sum"}
        case Applied(sign, (Unknown("combat"), _)):
            return {"own_combat" if sign == "=" else "any_combat"}
        case Applied(sign, (Unknown(name), int(limit))) if sign[0] in "<>=":
            bound = limit + (sign == ">") - (sign == "<")
            is_having = sign[0] == ">" and bound <= 1
            return _mentioned(name) | (set() if is_having else {f"{sign[0]}=", str(bound)} - {"=="})
        case Applied(sign, operands):
            return {*_SIGNS.get(sign, "").split()}.union(*map(_words, operands))
    return _mentioned(spelt(formula))


def _mentioned(text: str) -> set[str]:
    return set(re.findall(r"[<>]=|\w+", text.replace(">= 1", ""))) - {"0", "1"}


@dataclass(frozen=True)
class _Setting:
    """What a statement inherits from the lines around it."""

    terms: Terms
    ability: Ability
    bases: Mapping[str, int]
    when: str = ""
    option: str = ""
    guard: Formula = 1
    times: Formula = 1

    def given(self, test: Formula) -> "_Setting":
        return self if test == 1 else replace(self, guard=applied("and", self.guard, test))

    def fact(self, at: e.Place, amount: Formula, verb: str, what: str = "", **more: str) -> Fact:
        aspects = Aspects(verb, what, self.terms.actor, option=self.option, when=self.when)
        total = applied("*", self.times, amount)
        is_inherited = at.file != self.terms.card.at.file  # from the card's kind
        aspects = aspects._replace(**more)
        line = 0 if is_inherited else at.line
        return Fact(aspects, self.guard, total, self.ability, line, is_implied=is_inherited)


def facts(terms: Terms, bases: Mapping[str, int], with_frame: bool) -> list[Fact]:
    """`with_frame` adds what the card's numbers, kind and tags stand for."""
    card, line = terms.card, terms.card.at.line
    terms = replace(terms, is_facing=card.role in (Role.MONSTER, Role.ENHANCER))
    found = [Fact(Aspects("tags", tag), line=line, is_implied=True) for tag in card.tags]
    hands, slot = card.numbers.get("hands", 0), card.slot
    found += [Fact(Aspects("slot", slot), line=line, is_implied=True)] if slot else []
    found += [Fact(Aspects("hands"), amount=hands, line=line, is_implied=True)] if hands else []
    for name, test in (("only", card.only), ("needs", card.needs)):
        found += [Fact(Aspects(name), terms.test(test), line=line)] if test else []
    frame = {"strength": card.numbers.get("bonus", 0) * (card.role in (Role.ITEM, Role.ACTION))}
    frame["kill_levels"] = card.numbers.get("kill_levels", 1) - 1
    for stat, amount in (each for each in frame.items() if each[1]):
        aspects = Aspects(stat, who="you" if stat == "strength" else THIS_MONSTER)
        found.append(Fact(aspects, 1, amount, None, line, True, True, figure=f"{amount:+}"))
    for ability in (*card.abilities, *(card.shared if with_frame else ())):
        setting, is_shared = _Setting(terms, ability, bases), ability not in card.abilities
        for fact in _of_ability(setting, ability):
            fact = _plainest(fact) if terms.is_facing or fact.aspects.lasts == "this game" else fact
            found.append(replace(fact, is_implied=True) if is_shared else fact)
    return found


def _of_ability(setting: _Setting, ability: Ability) -> Iterator[Fact]:
    match ability:
        case e.Manual():
            pass
        case e.Modifier():
            fact, card = _of_modifier(setting, ability, ""), setting.terms.card
            is_plain = fact.guard == 1 and isinstance(fact.amount, int) and not fact.aspects.what
            in_corner = card.role == Role.ENHANCER and fact.aspects.verb in _CORNERS and is_plain
            yield replace(fact, is_implied=True, is_in_corner=True) if in_corner else fact
        case BadStuff(body=body):
            terms = replace(setting.terms, is_facing=False)
            yield from _of_block(replace(setting, terms=terms, when=BAD_STUFF), body)
        case Trigger(moment=moment, body=body):
            yield from _of_block(_at(setting, moment), body)
        case Use():
            yield from _of_use(setting, _at_once(ability))
        case _:
            assert_never(ability)


def _at(setting: _Setting, moment: Moment) -> _Setting:
    when = f"{moment.timing} {'anyone ' * moment.anyone}{moment.event}"
    test = setting.terms.test(moment.condition)
    if setting.terms.is_facing:
        # Cards spell out the case of a monster that wanders in later, and their texts do not.
        when, test = _ON_A_MONSTER.get(when, when), _assuming(test, "this monster is lone", 1)
        test = _assuming(test, _IS_FIGHTER, 1) if when == "after kill" else test
    return replace(setting, when=when).given(test)


def _assuming(formula: Formula, spelling: str, value: int) -> Formula:
    if spelt(formula) == spelling:
        return value
    if not isinstance(formula, Applied):
        return formula
    operands = [_assuming(each, spelling, value) for each in formula.operands]
    return 0 if formula.sign == "and" and 0 in operands else applied(formula.sign, *operands)


def _of_use(setting: _Setting, use: Use) -> Iterator[Fact]:
    terms, line = setting.terms, use.at
    is_offer = not use.plays_card
    if use.target:
        target = replace(use.target, quantity=e.Quantity(e.Integer(1)))
        terms, picked = terms.knowing(e.Name("target", target.type), target), terms.things(target)
        if not names_target(use.cost, use.effect):
            is_usual = picked.strip() in ("1", "1 monster")
            yield replace(setting.fact(line, 1, "target", picked), is_implied=is_usual)
    setting = replace(setting, terms=terms, option="may" * is_offer)
    cost, effect, limit = use.cost, use.effect, use.limit
    if limit:
        per = "target" * limit.per_target
        fact = setting.fact(line, limit.times, "limit", per, option="", lasts=limit.period)
        is_usual = limit.times == 1 and limit.period not in _LONG_PERIODS and not per
        yield replace(fact, is_implied=is_usual)
    timed = [w for w in use.windows if not isinstance(w, Moment | Immediately)]
    for moment in (w for w in use.windows if isinstance(w, Moment)):
        body = list(_of_block(inner := _at(setting, moment), cost + effect))
        yield from body + [inner.fact(line, 1, "when", "only")] * all(f.is_implied for f in body)
    if Immediately() in use.windows:
        yield setting.fact(line, 1, "immediately", option="")
    if timed or Immediately() in use.windows:
        outside = replace(terms, is_facing=False)
        splits = [_split(outside.test(w), terms.test(w)) for w in timed]
        time, test = (applied("or", *(each[n] for each in splits)) if splits else 1 for n in (0, 1))
        when = ARRIVAL if terms.is_facing and is_offer else ""
        body = list(_of_block(replace(setting, when=when).given(test), cost + effect))
        about = body[-1].aspects.verb if body and use.id else ""
        if timed and (time != 1 or not use.id):
            yield Fact(Aspects("when", about), time, 1, use, line.line, is_implied=True)
        is_bare = test != 1 and all(fact.is_implied for fact in body)
        yield from body + [setting.given(test).fact(line, 1, "when", "only")] * is_bare


def _at_once(use: Use) -> Use:
    """Three times one card for +1 is up to three cards for +1 each."""
    match use.cost, use.effect, use.limit:
        case (e.Action(arguments=(e.Selector() as cards,)) as pay,), (e.Lasting() as gain,), limit:
            rule, paid = gain.modifier.rule, e.Name("paid", Type.CARD, True)
            is_one = cards.quantity == e.Quantity(e.Integer(1)) and limit and not limit.per_target
            is_one = is_one and limit and limit.period not in _LONG_PERIODS
            if is_one and limit and limit.times > 1 and isinstance(rule, e.Change):
                cards = replace(cards, quantity=e.Quantity(e.Integer(limit.times), True))
                rule = replace(rule, amount=e.Arithmetic("per", rule.amount, e.Count(paid)))
                gain = replace(gain, modifier=replace(gain.modifier, rule=rule))
                pay = replace(pay, arguments=(cards,), binding=paid)
                return replace(use, cost=(pay,), effect=(gain,), limit=None)
    return use


def _split(window: Formula, facing: Formula) -> tuple[Formula, Formula]:
    """A window as a stretch of the game, and a further test."""

    def conjuncts(test: Formula, of_time: bool) -> Formula:
        if isinstance(test, Applied) and test.sign == "and":
            return applied("and", *(conjuncts(each, of_time) for each in test.operands))
        is_timely = all(part in CLOCKS for part in parts(test) if isinstance(part, Unknown))
        return test if is_timely == of_time else 1

    return conjuncts(window, True), conjuncts(facing, False)


def _of_block(setting: _Setting, block: e.Block) -> Iterator[Fact]:
    for statement in block:
        terms = setting.terms
        match statement:
            case e.Manual():
                pass
            case e.Action(binding=binding):
                yield from _of_action(setting, statement)
                setting = replace(setting, terms=terms.knowing(binding, _result(terms, statement)))
            case e.Lasting(modifier, lasts):
                count = f"{lasts.count} " * (lasts.count > 1)
                period = f"{lasts.keyword} {count}{'any ' * lasts.anyone}{lasts.period}"
                yield _of_modifier(setting, modifier, period.replace("this roll", "this flight"))
            case e.If(condition, then, otherwise):
                test = terms.test(condition)
                yield from _of_block(setting.given(test), then)
                yield from _of_block(setting.given(applied("else", test)), otherwise)
            case e.Either(branches=branches):
                yield from _of_options(setting, branches)
            case e.May():
                yield from _of_offer(setting, statement)
            case e.For():
                yield from _of_loop(setting, statement)
            case e.Table(dice, binding, rows):
                number = terms.number(dice)
                inner = replace(setting, terms=terms.knowing(binding, number))
                for row in rows:
                    low = applied(">=", number, row.low) if row is not rows[0] else 1
                    high = applied("<=", number, row.high) if row is not rows[-1] else 1
                    yield from _of_block(inner.given(applied("and", low, high)), row.body)
            case _:
                assert_never(statement)


def _of_offer(setting: _Setting, may: e.May) -> Iterator[Fact]:
    if not (may.offered_to and isinstance(may.actor, e.Name)):
        return _of_options(setting, (may.offer + may.then, may.otherwise))
    who = f"first {setting.terms.things(may.offered_to)}".replace("each", "any")
    taker = replace(setting, terms=replace(setting.terms.knowing(may.actor, who), actor=who))
    declined = setting.given(applied("else", Unknown(f"{who} may", (0, 1))))
    return chain(_of_options(taker, (may.offer + may.then,)), _of_block(declined, may.otherwise))


def _of_options(setting: _Setting, branches: tuple[e.Block, ...]) -> Iterator[Fact]:
    """A choice between something and nothing is an offer."""
    found = [list(_of_block(replace(setting, option="may"), branch)) for branch in branches]
    if sum(map(bool, found)) > 1:
        inner = replace(setting, option=" ".join(sorted({*setting.option.split(), "either"})))
        found = [list(_of_block(inner, branch)) for branch in branches]
    return (fact for branch in found for fact in branch)


def _of_loop(setting: _Setting, loop: e.For) -> Iterator[Fact]:
    terms, members = setting.terms, loop.members
    test: Formula
    who, test = terms.things(members), 1
    if loop.each.type == Type.PLAYER:
        if isinstance(members, e.Selector):
            who, test = terms.members(members)
        terms = replace(terms, actor=who)
    elif loop.each not in find(e.Name, loop.body):
        setting = replace(setting, times=applied("*", setting.times, terms.count(members)))
    return _of_block(replace(setting, terms=terms.knowing(loop.each, who)).given(test), loop.body)


def _result(terms: Terms, action: e.Action) -> Formula | e.Selector:
    first = action.arguments[0] if action.arguments else None
    if isinstance(first, e.Selector) or (isinstance(first, e.Name) and first.type != Type.NUMBER):
        found = terms.resolved(first)
        return found if isinstance(found, e.Selector) else terms.things(found)
    if first is None or isinstance(first, e.Term) or action.verb.startswith("draw"):
        return action.verb.partition("_")[0]
    return terms.number(first)


def _of_action(setting: _Setting, action: e.Action) -> Iterator[Fact]:
    terms, reading, line = setting.terms, FORMS[action.verb].reads_as, action.at
    goes_anyway = action.arguments == (e.THIS_CARD,) and not terms.card.stays
    if reading is None or (reading == Reading("lose") and goes_anyway):
        return
    amount: Formula = 1
    needs: Formula = 1
    verb, what, how, who = reading.verb, reading.what.split(), reading.how.split(), terms.actor
    for position, value in enumerate(action.arguments):
        value = terms.resolved(value) if isinstance(value, e.Name) else value
        if isinstance(value, e.Term):
            what.append(terms.word(value))
        elif not isinstance(value, e.Selector | e.Name) or value.type == Type.NUMBER:
            what += [f"from {spelt(amount)} to"] * (verb == "name" and position)
            amount = terms.number(cast(e.Number, value))
        elif position or isinstance(value, e.Name) or value.type not in (Type.CARD, Type.MONSTER):
            what.append(("to " * bool(position) + terms.things(value)).replace(" 1 other", " 1 "))
        else:
            who, amount = terms.holder(value), _how_many(terms, value, how)
            what.append(terms.described(value))
            needs = applied(">=", terms.count(replace(value, quantity=None)), 1)
    if action.verb == "take":  # from another, that is their giving
        verb, what = ("take", what) if who == terms.actor else (verb, [*what, f"to {terms.actor}"])
    fact = setting.fact(line, amount, verb, " ".join(what), who=who, how=" ".join(sorted(how)))
    yield replace(fact, needs=needs)


def _how_many(terms: Terms, cards: e.Selector, how: list[str]) -> Formula:
    quantity, holder = cards.quantity, terms.holder(cards)
    is_one = cards.noun.sort in (Sort.SLOT, Sort.CARD) or (is_single(cards) and not quantity)
    if quantity is None:
        how += ["all"] * (not is_one)
        return 1
    is_blind = cards.zone == "hand" and holder != terms.actor
    how += manner(replace(quantity, order="random") if is_blind else quantity)
    if quantity.order == "chosen" and holder != terms.actor and not (is_one or is_blind):
        how.append(f"chooser {terms.actor}")
    return terms.number(quantity.amount)


def _of_modifier(setting: _Setting, modifier: e.Modifier, lasts: str) -> Fact:
    terms, rule, card = setting.terms, modifier.rule, setting.terms.card
    test: Formula
    who, test = terms.things(modifier.owner), 1
    if isinstance(modifier.owner, e.Selector) and modifier.owner.type == Type.PLAYER:
        who, test = terms.members(modifier.owner)
        if terms.is_facing and who == "each":
            who, test = terms.members(modifier.owner, "you")
    terms = terms.knowing(modifier.each, who)
    tests = map(terms.test, (modifier.against, modifier.condition))
    setting = setting.given(applied("and", test, *tests))
    if isinstance(rule, e.Permission):
        usual = "card" if PERMISSIONS[rule.name].covers else ""
        covered = terms.described(rule.covers) if rule.covers else usual
        verb = f"{'can' if rule.allowed else 'cannot'} {rule.name}"
        return setting.fact(modifier.at, 1, verb, covered, who=who, lasts=lasts)
    if isinstance(rule, e.Identity):
        what = "not " * (not rule.holds) + terms.word(rule.word)
        who = "you" if modifier.owner in (e.THIS_CARD, e.THIS_MONSTER) else f"{who} as"
        return setting.fact(modifier.at, 1, "tags", what, who=who, lasts=lasts)
    stat, amount, sign, whose = rule.stat, terms.number(rule.amount), rule.operator, ""
    base = (card.numbers if modifier.owner == e.THIS_CARD else setting.bases).get(stat)
    if sign == "=" and base is not None and isinstance(amount, int):
        sign, amount = "+", amount - base
    if who == "this card" and stat == "bonus" and card.role != Role.ONESHOT:
        who, stat = "you", "strength"
    stat = "strength" if stat == "level" and "monster" in who else stat
    if terms.is_facing and stat == "strength" and sign in "+-" and lasts in ("", "this combat"):
        # What the munchkins lose, the monster gains.
        sign = "-" if (sign == "+") == (who == "you") else "+"
        whose = " your" * (who == "you")
        who = THIS_MONSTER if who in ("you", "monsters") else who
    # A bound of 0 is something, where a bonus of 0 is nothing.
    amount = applied("*", -1, amount) if sign == "-" else amount
    amount = amount if sign in "+-" else applied("+", amount, Unknown("", (1,)))
    lasts = "" if stat == "escape" and re.search("flight|escape", setting.when) else lasts
    fact = setting.fact(modifier.at, amount, stat, sign.strip("+-"), who=who, lasts=lasts)
    each = rule.amount
    each = each.left if isinstance(each, e.Arithmetic) and each.operator in ("per", "*") else each
    size = terms.number(each)
    written = f"{rule.operator.strip('<=>')}{size}".replace("+-", "-") * isinstance(size, int)
    return replace(fact, is_modifier=True, figure=written + whose)


def _plainest(fact: Fact) -> Fact:
    """Of things that come to the same in play, the one that a text would say."""
    aspects = fact.aspects
    match aspects:
        case Aspects(option="", when=when, lasts=lasts) if (when, lasts) in _FOR_GOOD:
            aspects = aspects._replace(when="", lasts="")
        case Aspects("treasures" | "kill_levels", option="", when="after kill"):
            aspects = aspects._replace(when="", lasts="")
        case Aspects(verb="cancel", when="after arrival"):
            aspects = aspects._replace(verb="remove", what=THIS_MONSTER)
        case Aspects("escape", option="", when="before flight", lasts="") if not fact.is_modifier:
            aspects = Aspects("cannot pursue")
        case Aspects("increase", option="", when="before reward"):
            return replace(fact, aspects=Aspects("treasures", who=THIS_MONSTER), is_modifier=True)
        case Aspects("draw" | "gain" as verb, "treasure" | "level", "you", "", "", "after kill"):
            stat = "treasures" if verb == "draw" else "kill_levels"
            return replace(fact, aspects=Aspects(stat, who=THIS_MONSTER), is_modifier=True)
    return replace(fact, aspects=aspects)
