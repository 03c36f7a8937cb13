"""The claims of a card's model: what its text must say, and what else it may."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, BadStuff, Card, Moment, Role, Trigger, Use
from kickdoor.model.effects import Sort
from kickdoor.model.library import Library
from kickdoor.model.walk import find, respelt
from kickdoor.text.reading.claims import (
    ALL,
    ANYWHERE,
    BAD_STUFF,
    NARROWING,
    PERIODS,
    ROLLED,
    STATS,
    Claim,
    Done,
    Guard,
)
from kickdoor.text.reading.situation import Situation, thing_of

_SIGNS = {"gain": 1, "draw": 1, "lose": -1, "discard": -1, "take": 0, "give": 0, "trade": 0}
_VERB_FLAGS = {
    "die": "die",
    "escape": "free_escape",
    "escape_from": "free_escape",
    "vanish": "free_escape",
    "change_sex_for": "sex",
    "cancel": "cancel",
    "change_sex": "sex",
    "reroll": "reroll",
    "win": "win",
}
_PERMISSION_FLAGS = {
    ("pursue", False): "free_escape",
    ("escape", False): "no_escape",
    ("get_help", False): "no_help",
    ("sell", False): "no_sale",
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
    "max_health": "health",
    **{name: name for name in ("dice", "search", "move", "backpack")},
}
_ALSO_NAMED = {
    "level_price": ("level", "gold"),
    "winning_level": ("level", "strength"),
    "share": ("treasure",),
}
_UNITS = ("gold", "health", "move")
_REWARDS = ("treasures", "kill_levels")
_PRINTED = {"bonus": "strength", "gold": "gold", "hands": "hand", "treasures": "treasure"}
# What a text may speak of where the card does something of which the reader knows nothing.
_ANYTHING = Claim(("card", "item", "treasure", "level", "hand_limit", "no_count", "kept"))


def expected(card: Card, library: Library) -> list[Done]:
    card = respelt(card, library.synonyms) if library.synonyms else card
    collector = _Collector(card, library)
    for ability in card.abilities:
        collector.ability(ability)
    claims = _without_special_cases(collector.claims)
    return [*claims, *_of_fields(card), *_leftovers(card, claims)]


def _of_fields(card: Card) -> Iterator[Done]:
    for way in Situation().given(card.only).ways:
        for guard in (guard for guard in way if guard.sort == "trait"):
            yield Done(("only",), guards=frozenset([guard]), section=ANYWHERE)
    for name, number in card.numbers.items():
        if thing := _PRINTED.get(name):
            sign = (-1 if number < 0 else 1) * (thing == "strength")
            yield Done((thing,), abs(number), sign, required=False)
    if card.role == Role.MONSTER:
        yield Done(("level",), card.numbers.get("kill_levels", 1), 1, required=False)
    if card.role == Role.ONESHOT:
        yield Done(("times",), 1, required=False)


def _without_special_cases(claims: list[Done]) -> list[Done]:
    """A text need not spell out a claim that another one makes on fewer conditions."""

    def core(claim: Done) -> tuple[object, ...]:
        return claim.things, claim.amount, claim.sign, claim.section

    return [
        replace(claim, required=False)
        if any(
            core(other) == core(claim) and set() < other.guards < claim.guards for other in claims
        )
        else claim
        for claim in claims
    ]


def _leftovers(card: Card, claims: list[Done]) -> Iterator[Done]:
    """Numbers and traits in places of which the reader knows nothing must still be in the text."""
    roots = (card.only, card.needs, card.abilities)
    guards = {guard for claim in claims for guard in claim.guards if claim.required or claim.amount}
    guards |= {guard for way in Situation().given(card.only).ways for guard in way}
    for term in dict.fromkeys(find(e.Term, *roots)):
        if term.sort == Sort.TRAIT and not any(guard.value == term.id for guard in guards):
            yield Done(("mention",), guards=frozenset([Guard("trait", term.id)]), section=ANYWHERE)
    known = [claim.amount for claim in claims if claim.required]
    bounds = [g.value for g in guards if g.sort == "level" and isinstance(g.value, int)]
    filtering = {
        id(number)
        for number in find(e.Integer, tuple(find(e.Compare, tuple(find(e.Where, *roots)))))
    }
    filtering -= {id(quantity.amount) for quantity in find(e.Quantity, *roots)}
    # The reader counts no monsters.
    monsters = (each for each in find(e.Selector, *roots) if each.type == e.Type.MONSTER)
    unread = {id(each.amount) for each in find(e.Quantity, *monsters)}
    for number in (each for each in find(e.Integer, *roots) if id(each) not in unread):
        value = abs(number.value)
        if value in known:
            known.remove(value)
        elif (value > 1 or (value and id(number) in filtering)) and not any(
            value - bound in (0, 1) for bound in bounds
        ):
            yield Done(("number",), value, section=ANYWHERE)


@dataclass
class _Collector:
    card: Card
    library: Library
    claims: list[Done] = field(default_factory=list)
    ids: Iterator[int] = field(default_factory=count)

    def add(self, where: Situation, claim: Claim, *also: Claim, required: bool = True) -> None:
        for guards in where.ways:
            done = Done(claim.things, claim.amount, claim.sign, claim.qualities)
            done.guards, done.section = guards | claim.guards, where.section
            done.branch, done.block, done.conditional = where.branch, where.block, where.conditional
            done.also, done.required = list(also), required
            self.claims.append(done)

    def allow(self, where: Situation, claim: Claim) -> None:
        self.add(where, claim, required=False)

    def amount(self, number: e.Number) -> int | str | None:
        while isinstance(number, e.Arithmetic) and number.operator == "per":
            number = number.left
        if number == e.Stat("bonus", e.THIS_CARD):
            return self.card.numbers.get("bonus")
        if isinstance(number, e.Integer):
            return number.value
        is_named = isinstance(number, e.Name) and number.bound
        has_dice = any(find(e.Dice, self.card.abilities))
        return ROLLED if isinstance(number, e.Dice) or (is_named and has_dice) else None

    def ability(self, ability: Ability) -> None:
        where = Situation(block=next(self.ids))
        match ability:
            case e.Modifier():
                self.modifier(where, ability)
            case BadStuff(body=body):
                self.block(where := replace(where, section=BAD_STUFF), body)
            case Trigger(moment=moment, body=body):
                self.block(where.at(moment), body)
            case Use():
                self.use(where, ability)
        # A text may name whatever a test names, or whatever gets a bonus, however it puts it.
        owners = (each.owner for each in find(e.Modifier, ability))
        filters = (each.target.filters for each in find(Use, ability) if each.target)
        nouns = (each.noun for each in find(e.Selector, *owners, *filters))
        terms = (*find(e.Term, tuple(find(e.Is, ability))), *nouns)
        if named := tuple(term.id for term in terms if term.sort in (Sort.KIND, Sort.SLOT)):
            self.allow(where, Claim(named))

    def use(self, where: Situation, use: Use) -> None:
        where = replace(where, conditional=bool(use.id))
        for window in use.windows[:1]:
            if isinstance(window, Moment):
                where = where.at(window)
            elif isinstance(window, e.Junction | e.Is | e.Compare | e.Not):
                where = where.given(window)
        if limit := use.limit:
            per = frozenset([Guard("per", limit.period)] * (limit.period in PERIODS))
            times = Claim(("times",), limit.times, guards=per)
            # "Up to 3 times, discard a card" is also "discard up to 3 cards".
            as_cards = [Claim(("card",), limit.times)] * any(find(e.Selector, use.cost))
            self.add(where, times, *as_cards)
            where = replace(where, repeats=limit.times)
        self.block(where, use.cost)
        self.block(replace(where, block=next(self.ids)), use.effect)

    def block(self, where: Situation, statements: e.Block) -> None:
        def inner(place: Situation) -> Situation:
            return replace(place, block=next(self.ids), conditional=True)

        first = len(self.claims)
        for statement in statements:
            match statement:
                case e.Action():
                    self.action(where, statement)
                case e.Lasting(modifier, duration):
                    self.modifier(where, modifier, duration)
                case e.If(condition, then, otherwise):
                    self.block(inner(where.given(condition)), then)
                    self.block(inner(where.given(e.Not(condition))), otherwise)
                case e.Either(branches=branches):
                    choice = next(self.ids)
                    for number, branch in enumerate(branches):
                        self.block(replace(inner(where), branch=(choice, number)), branch)
                case e.May(offer=offer, then=then, otherwise=otherwise):
                    for part in (offer, then, otherwise):
                        self.block(inner(where), part)
                case e.For(members, _, body):
                    self.block(where.among(members), body)
                case e.Table(rows=rows):
                    for row in rows:
                        self.block(inner(where.under(Guard("roll", (row.low, row.high)))), row.body)
        # "Each neighbour takes 1" is also "they take 2".
        own = [c for c in self.claims[first:] if c.block == where.block and c.required]
        for claim in own:
            twins = [
                c
                for c in own
                if (c.things, c.amount, c.sign) == (claim.things, claim.amount, claim.sign)
            ]
            if len(twins) > 1 and isinstance(claim.amount, int) and Guard("beside") in claim.guards:
                claim.also.append(Claim(claim.things, claim.amount * len(twins), claim.sign))

    def action(self, where: Situation, action: e.Action) -> None:
        verb, first = action.verb.partition("_")[0], next(iter(action.arguments), None)
        if flag := _VERB_FLAGS.get(action.verb):
            # Only for a curse do texts agree on the words for cancelling.
            events = {moment.event for moment in find(Moment, self.card.abilities)}
            is_free = flag == "cancel" and "curse" not in events
            also = [Claim(("escapes",))] * (flag == "free_escape")
            self.add(where, Claim((flag,)), *also, required=not is_free)
        elif (unit := action.verb.partition("_")[2]) in _UNITS and first:
            assert not isinstance(first, e.Term | e.Selector)
            claim = Claim((unit,), self.amount(first), _SIGNS.get(verb, 0))
            self.add(where, claim, required=unit != "gold" and isinstance(claim.amount, int))
        elif verb not in (*_SIGNS, "set") or isinstance(first, e.Term | None):
            if verb not in ("nothing", "roll"):
                self.allow(where, _ANYTHING)
            if verb in ("hack", "advance", "retreat"):
                self.allow(where, Claim(tuple(noun.id for noun in self.library.nouns if noun.row)))
        elif isinstance(first, e.Selector):
            for recipient in action.arguments[1:] if verb == "give" else ():
                where = where.among(recipient) if isinstance(recipient, e.Selector) else where
            self.cards(where, first, _SIGNS[verb])
        elif isinstance(first, e.Name) and first.type != e.Type.NUMBER:
            self.allow(where, Claim(("card", "item", *([first.noun.id] if first.noun else []))))
        elif verb == "set":
            level = self.amount(first)
            to_first = [Claim(("level",), ALL, -1)] * (level == 1)
            self.add(where, Claim(("set_level",), level), *to_first, required=level is not None)
        else:
            deck, amount = action.arguments[-1], self.amount(first)
            claim = Claim((deck.id if isinstance(deck, e.Term) else "level",), amount, _SIGNS[verb])
            self.add(where, claim, *[Claim(("card",), amount, 1)] * (verb == "draw"))
        if verb == "trade":
            self.allow(where, _ANYTHING)
        if verb in ("change", "return", "play") and (cards := list(find(e.Selector, action))):
            self.allow(where, Claim(tuple(map(thing_of, cards))))

    def cards(self, where: Situation, cards: e.Selector, sign: int) -> None:
        thing, quantity, where = thing_of(cards), cards.quantity, where.among(cards)
        tags = {term.id for term in cards.adjectives if term.sort == Sort.TAG}
        qualities = tags | {term.id for term in cards.adjectives if term.sort == Sort.ADJECTIVE}
        is_held = cards.zone == "hand" or e.Term("held", Sort.ADJECTIVE) in find(e.Term, cards)
        amount = self.amount(quantity.amount) if quantity else ALL
        claim = Claim(
            (thing,), amount, sign, frozenset(qualities | ({"hand"} if is_held else set()))
        )
        if quantity and quantity.stat:
            if quantity.stat == "gold":
                self.add(where, Claim(("gold",), amount), required=amount is not None)
            self.allow(where, replace(claim, amount=None))
        elif cards.noun.sort in (Sort.TRAIT, Sort.CARD):
            self.allow(where, Claim(("card", "class", "race", "item")))
            named = frozenset([Guard("trait", cards.noun.id)])
            if cards.noun.sort == Sort.TRAIT:
                self.add(Situation(where.section), Claim(("mention",), guards=named))
        else:
            is_whole = cards.noun.sort == Sort.SLOT or thing in ("race", "class")
            also = [replace(claim, amount=n) for n in (1, ALL) if is_whole and amount in (1, ALL)]
            if isinstance(amount, int) and where.repeats > 1:
                also.append(replace(claim, amount=amount * where.repeats))
            # A text may put a set's own tag in any words: "a wand, pole or staff".
            is_free = cards.zone == "combat" or thing in ("curse", "monster", "oneshot")
            is_free |= bool(tags - set(NARROWING))
            also += [replace(claim, things=("card", "item"))] * (thing == "oneshot")
            self.add(where, claim, *also, required=not is_free)

    def modifier(
        self, where: Situation, modifier: e.Modifier, lasts: e.Duration | None = None
    ) -> None:
        where = where.given(modifier.against).given(modifier.condition).among(modifier.owner)
        rule, period = modifier.rule, frozenset[Guard]()
        if lasts and lasts.keyword != "until" and lasts.period in PERIODS:
            period = frozenset([Guard(lasts.keyword, lasts.period)])
        # Only in an effect can a bonus or a ban be part of the Bad Stuff; else its place is free.
        free = where if lasts else replace(where, section=ANYWHERE)
        if isinstance(rule, e.Change):
            self.change(where if rule.stat in _REWARDS else free, rule, modifier.owner, period)
        elif flag := _PERMISSION_FLAGS.get((rule.name, rule.allowed)):
            is_aside = (
                lasts is not None and self.card.role != Role.CURSE and lasts.keyword == "this"
            )
            self.add(free, Claim((flag,), guards=period), required=not is_aside)
        else:
            self.allow(where, _ANYTHING)

    def change(
        self, where: Situation, rule: e.Change, owner: e.Things, period: frozenset[Guard]
    ) -> None:
        thing = _STAT_THINGS.get(rule.stat, rule.stat.removesuffix("_limit"))
        thing = "strength" if rule.stat == "level" and owner.type == e.Type.MONSTER else thing
        amount = self.amount(rule.amount)
        if isinstance(rule.amount, e.Unlimited):
            self.add(where, Claim(("unlimited",), qualities=frozenset([thing])))
        if not isinstance(amount, int) or thing not in (*_STAT_THINGS.values(), "race", "class"):
            prices = _ALSO_NAMED.get(rule.stat, ())
            self.allow(where, Claim((thing, "item", "card", "times", *prices)))
        elif rule.operator not in "+-":
            is_usual = amount in (0, 1) or thing in STATS
            self.add(where, Claim((thing,), amount, int(thing == "level")), required=not is_usual)
        else:
            size, sign = (
                abs(amount),
                (1 if rule.operator == "+" else -1) * (-1 if amount < 0 else 1),
            )
            claim = Claim((thing,), size, sign, guards=period)
            base = self.library.numbers.get(rule.stat) or self.card.numbers.get(rule.stat)
            also = [Claim((thing,), base + sign * size, 1, frozenset(["total"]))] if base else []
            also += [Claim((thing,), 1 + size)] * (
                rule.stat.endswith("_limit") and not base and sign > 0
            )
            if where.repeats > 1:
                self.allow(where, replace(claim, amount=size * where.repeats))
            self.add(where, claim, *also, required=size > 0)
