"""The claims of a card's model: what its text must say, and what else it may."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, BadStuff, Card, Edition, Moment, Role, Trigger, Use
from kickdoor.model.effects import Sort
from kickdoor.model.walk import find
from kickdoor.text.reading.claims import ALL, ANYWHERE, BAD_STUFF, MAIN, ROLLED, Claim, Done, Guard

_SIGNS = {"gain": 1, "draw": 1, "lose": -1, "discard": -1, "take": 0, "give": 0, "swap": 0}
_VERB_FLAGS = {
    "die": "die",
    "escape": "free_escape",
    "escape_from": "free_escape",
    "cancel": "cancel",
    "change_sex": "sex",
    "reroll": "reroll",
    "win": "win",
}
_PERMISSION_FLAGS = {
    ("pursue", False): "free_escape",
    ("escape", False): "no_escape",
    ("get_help", False): "no_help",
    ("win_ties", True): "ties",
}
_STAT_THINGS = {
    "strength": "strength",
    "bonus": "strength",
    "escape": "escape",
    "rolls": "rolls",
    "treasures": "treasure",
    "kill_levels": "level",
    "hand_limit": "hand_limit",
    "hand_slots": "hand",
}
_EVENTS = {"kill": "kill", "escape": "escape", "getaway": "escape"}
_BOUNDS = {"<=": (0, True), "<": (1, True), ">": (0, False), ">=": (1, False)}

# Conditions as alternatives, each of which is some guards that hold together.
Ways = list[frozenset[Guard]]


@dataclass(frozen=True)
class _Where:
    """The place in a card from which a claim is made."""

    section: str = MAIN
    ways: tuple[frozenset[Guard], ...] = (frozenset(),)
    branch: tuple[int, int] | None = None
    block: int = 0
    conditional: bool = False
    repeats: int = 1

    def under(self, ways: Ways) -> "_Where":
        joined = tuple(mine | theirs for mine in self.ways for theirs in ways)[:16]
        return replace(self, ways=joined, conditional=True)


def _ways(test: e.Condition, holds: bool = True) -> Ways:
    match test:
        case e.Not(operand):
            return _ways(operand, not holds)
        case e.Junction(operator, operands):
            parts = [_ways(operand, holds) for operand in operands]
            if (operator == "or") == holds:
                return [way for part in parts for way in part]
            place = _Where()
            for part in parts:
                place = place.under(part)
            return list(place.ways)
        case e.Is(_, alternatives):
            guards = [guard for terms in alternatives for guard in _guards(terms, holds)]
            return (
                [frozenset([guard]) for guard in guards]
                if holds and guards
                else [frozenset(guards)]
            )
        case e.Has(what):
            return [frozenset([Guard("has", _thing(what), holds)])]
        case e.Compare(operator, e.Stat("level"), e.Integer(value)) if operator in _BOUNDS:
            less, at_most = _BOUNDS[operator]
            return [frozenset([Guard("level", value - less, at_most == holds)])]
    return [frozenset()]


def _guards(terms: e.Description, holds: bool = True) -> Iterator[Guard]:
    for term in terms:
        if term.sort == Sort.TRAIT or (term.sort, term.id) == (Sort.TAG, "undead"):
            yield Guard("trait", term.id, holds)
        elif term.sort == Sort.ADJECTIVE and term.id in ("alone", "helper"):
            yield Guard(term.id, holds=holds)


def _thing(cards: e.Selector) -> str:
    named = [
        t for t in (*cards.adjectives, cards.noun) if t.sort in (Sort.KIND, Sort.DECK, Sort.SLOT)
    ]
    return named[0].id if named else "card"


def _amount(number: e.Number) -> int | str | None:
    while isinstance(number, e.Arithmetic) and number.operator == "per":
        number = number.left
    if isinstance(number, e.Integer):
        return number.value
    is_rolled = isinstance(number, e.Dice) or (isinstance(number, e.Name) and number.bound)
    return ROLLED if is_rolled else None


@dataclass
class _Collector:
    card: Card
    edition: Edition
    claims: list[Done] = field(default_factory=list)
    ids: Iterator[int] = field(default_factory=count)

    def add(self, where: _Where, claim: Claim, *also: Claim, required: bool = True) -> None:
        for guards in where.ways:
            done = Done(
                claim.things, claim.amount, claim.sign, claim.qualities, guards | claim.guards
            )
            done.section, done.branch, done.block = where.section, where.branch, where.block
            done.also, done.required, done.conditional = list(also), required, where.conditional
            self.claims.append(done)

    def ability(self, ability: Ability) -> None:
        where = _Where(block=next(self.ids))
        match ability:
            case e.Modifier():
                self.modifier(replace(where, section=ANYWHERE), ability)
            case BadStuff(body=body):
                self.block(replace(where, section=BAD_STUFF), body)
            case Trigger(moment=moment, body=body):
                self.block(self.moment(where, moment), body)
            case Use():
                self.use(where, ability)

    def moment(self, where: _Where, moment: Moment) -> _Where:
        if event := _EVENTS.get(moment.event):
            where = where.under([frozenset([Guard("after", event)])])
        return where.under(_ways(moment.condition) if moment.condition else [frozenset()])

    def use(self, where: _Where, use: Use) -> None:
        where = replace(where, conditional=True) if use.id else where
        for window in use.windows[:1]:
            if isinstance(window, Moment):
                where = self.moment(where, window)
            elif isinstance(window, e.Junction | e.Is | e.Compare | e.Not):
                where = where.under(_ways(window))
        if limit := use.limit:
            per = frozenset(
                [Guard("per", limit.period)] if limit.period in ("turn", "combat") else []
            )
            as_cards = Claim(("card",), limit.times)
            self.add(_Where(), Claim(("times",), limit.times, guards=per), as_cards)
            where = replace(where, repeats=limit.times)
        self.block(where, use.cost)
        self.block(replace(where, block=next(self.ids)), use.effect)

    def block(self, where: _Where, statements: e.Block) -> None:
        def inner(place: _Where) -> _Where:
            return replace(place, block=next(self.ids), conditional=True)

        for statement in statements:
            match statement:
                case e.Action():
                    self.action(where, statement)
                case e.Lasting(modifier, duration):
                    guard = Guard(duration.keyword, duration.period)
                    is_known = duration.keyword != "until" and duration.period in ("turn", "combat")
                    self.modifier(where, modifier, frozenset([guard] * is_known))
                case e.If(condition, then, otherwise):
                    self.block(inner(where.under(_ways(condition))), then)
                    self.block(inner(where.under(_ways(condition, False))), otherwise)
                case e.Either(branches=branches):
                    choice = next(self.ids)
                    for number, branch in enumerate(branches):
                        self.block(replace(inner(where), branch=(choice, number)), branch)
                case e.May(offer=offer, then=then, otherwise=otherwise):
                    for part in (offer, then, otherwise):
                        self.block(inner(where), part)
                case e.For(members, _, body):
                    self.block(self.among(where, members), body)
                case e.Table(rows=rows):
                    for row in rows:
                        guard = Guard("roll", (row.low, row.high))
                        self.block(inner(where.under([frozenset([guard])])), row.body)

    def among(self, where: _Where, things: e.Things) -> _Where:
        if not isinstance(things, e.Selector):
            return where
        guards = set(
            _guards((*things.adjectives, things.noun)) if things.type == e.Type.PLAYER else ()
        )
        guards |= {
            Guard("extreme", holds=f.highest) for f in things.filters if isinstance(f, e.Extreme)
        }
        return replace(where.under([frozenset(guards)]), conditional=where.conditional)

    def action(self, where: _Where, action: e.Action) -> None:
        verb, first = action.verb.partition("_")[0], next(iter(action.arguments), None)
        if flag := _VERB_FLAGS.get(action.verb):
            self.add(
                where, Claim((flag,)), required=flag != "cancel" or self.card.role != Role.MONSTER
            )
        elif action.verb == "set_level" and not isinstance(first, e.Selector | e.Term | None):
            level = _amount(first)
            self.add(
                where,
                Claim(("set_level",), level),
                Claim(("level",), ALL),
                required=level is not None,
            )
            self.add(where, Claim(("level",)), required=False)
        elif verb not in _SIGNS or isinstance(first, e.Term | None):
            return
        elif isinstance(first, e.Selector):
            self.cards(where, first, _SIGNS[verb])
        elif isinstance(first, e.Name) and first.type != e.Type.NUMBER:
            nouns = ("card", "item", *([first.noun.id] if first.noun else []))
            self.add(where, Claim(nouns), required=False)
        else:
            deck = action.arguments[-1]
            thing, amount = deck.id if isinstance(deck, e.Term) else "level", _amount(first)
            as_cards = [Claim(("card",), amount, 1)] if verb == "draw" else []
            self.add(where, Claim((thing,), amount, _SIGNS[verb]), *as_cards)

    def cards(self, where: _Where, cards: e.Selector, sign: int) -> None:
        thing, quantity, where = _thing(cards), cards.quantity, self.among(where, cards)
        qualities = {
            term.id for term in cards.adjectives if term.sort in (Sort.TAG, Sort.ADJECTIVE)
        }
        qualities |= {"hand"} if cards.zone == "hand" else set()
        amount = _amount(quantity.amount) if quantity else ALL
        claim = Claim((thing,), amount, sign, frozenset(qualities))
        if quantity and quantity.stat == "gold":
            self.add(where, Claim(("gold",), amount), required=amount is not None)
        if quantity and quantity.stat:
            self.add(where, replace(claim, amount=None), required=False)
        elif cards.noun.sort in (Sort.TRAIT, Sort.CARD):
            self.add(where, Claim(("card", "class", "race", "item")), required=False)
        else:
            is_whole = cards.noun.sort == Sort.SLOT or thing in ("race", "class")
            also = [
                replace(claim, amount=each) for each in (1, ALL) if is_whole and amount in (1, ALL)
            ]
            if isinstance(amount, int) and where.repeats > 1:
                also.append(replace(claim, amount=amount * where.repeats))
            self.add(where, claim, *also, required=not (cards.zone == "combat" or thing == "curse"))

    def modifier(
        self, where: _Where, modifier: e.Modifier, lasts: frozenset[Guard] = frozenset()
    ) -> None:
        for test in (modifier.against, modifier.condition):
            where = where.under(_ways(test)) if test else where
        where, rule = self.among(where, modifier.owner), modifier.rule
        if isinstance(rule, e.Permission):
            if flag := _PERMISSION_FLAGS.get((rule.name, rule.allowed)):
                self.add(
                    where,
                    Claim((flag,), guards=lasts),
                    required=not lasts or self.card.role == Role.CURSE,
                )
            return
        thing = _STAT_THINGS.get(rule.stat)
        if rule.stat == "level":
            thing = "strength" if modifier.owner.type == e.Type.MONSTER else "level"
        is_own_bonus = rule.amount == e.Stat("bonus", e.THIS_CARD)
        amount = self.card.numbers.get("bonus") if is_own_bonus else _amount(rule.amount)
        if thing is None or rule.operator not in "+-":
            nouns = (thing or rule.stat.removesuffix("_limit"), "item", "card")
            self.add(where, Claim(nouns), required=False)
            return
        sign = (1 if rule.operator == "+" else -1) * (
            -1 if isinstance(amount, int) and amount < 0 else 1
        )
        size = abs(amount) if isinstance(amount, int) else None
        claim = Claim((thing,), size, sign, guards=frozenset() if is_own_bonus else lasts)
        also = []
        base = self.edition.numbers.get(rule.stat) or self.card.numbers.get(rule.stat)
        if size and base:
            also.append(Claim((thing,), base + sign * size, 1, frozenset(["total"])))
        if size and where.repeats > 1:
            self.add(where, replace(claim, amount=size * where.repeats), required=False)
        self.add(where, claim, *also, required=size is not None)


def expected(card: Card, edition: Edition) -> list[Done]:
    collector, anywhere = _Collector(card, edition), _Where(section=ANYWHERE)
    for ability in card.abilities:
        collector.ability(ability)
    if card.only:
        for way in _ways(card.only):
            for guard in way:
                if guard.sort == "trait":
                    collector.add(anywhere, Claim(("only",), guards=frozenset([guard])))
    claims = collector.claims
    numbers, corner = card.numbers, _Where(section=MAIN)
    printed = {"bonus": "strength", "gold": "gold", "hands": "hand", "treasures": "treasure"}
    for name, thing in printed.items():
        if name in numbers:
            sign = 0 if thing != "strength" else -1 if numbers[name] < 0 else 1
            collector.add(corner, Claim((thing,), abs(numbers[name]), sign), required=False)
    if card.role == Role.MONSTER:
        collector.add(corner, Claim(("level",), numbers.get("kill_levels", 1), 1), required=False)
    if card.role == Role.ONESHOT:
        collector.add(corner, Claim(("times", "card"), 1), required=False)
    return [*claims, *_leftovers(card, claims)]


def _leftovers(card: Card, claims: list[Done]) -> Iterator[Done]:
    """Numbers and traits in places of which the reader knows nothing must still be in the text."""
    guards = {guard for claim in claims if claim.required for guard in claim.guards}
    roots = (card.only, card.needs, card.abilities)
    for term in dict.fromkeys(find(e.Term, *roots)):
        if term.sort == Sort.TRAIT and not any(guard.value == term.id for guard in guards):
            yield Done(("mention",), guards=frozenset([Guard("trait", term.id)]), section=ANYWHERE)
    known = [claim.amount for claim in claims if claim.required]
    bounds = [g.value for g in guards if g.sort == "level" and isinstance(g.value, int)]
    for number in find(e.Integer, *roots):
        value = abs(number.value)
        if value in known:
            known.remove(value)
        elif value > 1 and not any(value - bound in (0, 1) for bound in bounds):
            yield Done(("number",), value, section=ANYWHERE)
