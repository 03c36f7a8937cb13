"""What a card is good for in any game, read from its model, so that bots can play new sets.

Worth is in points. A point of strength on the table is one, and a level is three.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import BadStuff, Card, Moment, Role, Trigger, Use
from kickdoor.model.walk import choices, find, plain_change
from kickdoor.model.words import EVENTS, FORMS, STATS
from kickdoor.model.words.events import Luck
from kickdoor.model.words.forms import Tactic, Takes

A_GUESS: Final = 2  # for a number that depends on the game
A_COIN: Final = 1 / 450
_MIDDLING: Final = 5  # a level
_ALL: Final = 3  # for how many `all` finds
# What cards are worth while they are held.
_A_SPARE: Final = 0.3  # one that can only pay for something
_A_CURSE: Final = 0.8
_A_PUSH: Final = 0.35  # for each point that it adds to a side of one combat
_A_TRICK: Final = 2.2  # any other card that bears on a combat
MIGHT: Final = {id: stat.as_strength for id, stat in STATS.items() if stat.as_strength}
A_DIE: Final = MIGHT["dice"]
_WEIGHED_IN_A_FIGHT: Final = frozenset([*MIGHT, "treasures", "escape"])
_MARTIAL: Final = (Tactic.REINFORCEMENT, Tactic.REMOVAL)
# Verbs of no `worth` of their own, of which a forecast can yet tell what they come to.
_FORESEEN: Final = frozenset(("choose", "roll", "name", "nothing", "detach"))


def welcome(event: str) -> int:
    """1 if whoever an event happens to would like more of it, and -1 if less."""
    return -1 if EVENTS[event].luck is Luck.BAD else 1


@dataclass
class Impact:
    """Roughly what a block does. Worth is by who gets it: `you`, `target` or `others`."""

    worth: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    verbs: set[str] = field(default_factory=set)
    lift: float = 0  # in the strength of its target
    is_martial: bool = False  # it may bear on a fight
    is_obscure: bool = False  # it does something that no forecast can value
    takes_target: float = 0  # the odds of getting the target card

    def add(
        self, block: e.Block, weight: float = 1, who: Mapping[str, str] | None = None
    ) -> "Impact":
        for statement in block:
            self._add(statement, weight, who or {})
        return self

    def _add(self, statement: e.Statement, weight: float, who: Mapping[str, str]) -> None:
        match statement:
            case e.Action(verb=verb, actor=actor, arguments=arguments):
                form = FORMS[verb]
                self.verbs.add(verb)
                self.is_martial |= form.tactic in _MARTIAL or _acts_on_a_foe(statement)
                self.is_obscure |= _is_obscure(statement)
                if verb == "take" and _party(arguments[0], who) == "target":
                    self.takes_target += weight
                else:
                    self.worth[_party(actor, who)] += weight * form.worth * times(statement)
            case e.Lasting(modifier, duration):
                rule = modifier.rule
                is_weighed = isinstance(rule, e.Change) and rule.stat in _WEIGHED_IN_A_FIGHT
                self.is_obscure |= not is_weighed
                if isinstance(rule, e.Change) and _party(modifier.owner, who) == "target":
                    self.lift += MIGHT.get(rule.stat, 0) * _direction(rule)
                if duration.period == "combat":
                    self.is_martial |= is_weighed or isinstance(rule, e.Identity)
                if duration != e.Duration("this", "combat"):
                    worth = lasting_worth(statement)
                    self.worth[_party(modifier.owner, who)] += weight * worth
            case e.If(_, then, otherwise):
                self.add(then, weight / 2, who).add(otherwise, weight / 2, who)
            case e.Either(branches=branches):
                for branch in branches:
                    self.add(branch, weight / len(branches), who)
            case e.May(offer=offer, then=then):
                self.add(offer + then, weight / 2, who)
            case e.For(members, each, body):
                self.add(body, weight, {**who, each.id: _party(members, who)})
            case e.Table(rows=rows):
                for row in rows:
                    self.add(row.body, weight / len(rows), who)
            case e.Manual():
                self.is_obscure = True
            case _:
                assert_never(statement)


def _party(things: object, who: Mapping[str, str]) -> str:
    if not isinstance(things, e.Name):
        return "others"
    return things.id if things.id in ("you", "target") else who.get(things.id, "others")


def _acts_on_a_foe(action: e.Action) -> bool:
    return any(getattr(each, "type", None) == e.Type.MONSTER for each in action.arguments)


def _direction(change: e.Change) -> int:
    """0 unless it is plain which way it goes."""
    amount = change.amount
    size = amount.value if isinstance(amount, e.Integer) else isinstance(amount, e.Stat)
    return {"+": 1, "-": -1}.get(change.operator, 0) * ((size > 0) - (size < 0))


def _is_obscure(action: e.Action) -> bool:
    form = FORMS[action.verb]
    if form.tactic is Tactic.ERRAND:
        return not form.worth
    return abs(form.worth) < 0.5 and not form.tactic and action.verb not in _FORESEEN


def times(action: e.Action) -> float:
    """How many times over an action has its verb's worth."""
    if not action.arguments:
        return 1
    _, takes = FORMS[action.verb].takes[0]
    if takes is Takes.GOLD:
        return _how_much(action.arguments[0])
    if takes is Takes.LEVEL:  # a middling player's, so a high one makes it a gain
        return (_MIDDLING - _how_many(action.arguments[0])) / 2
    return 1 if takes.is_literal else _how_many(action.arguments[0])


def _how_many(argument: object) -> float:
    if isinstance(argument, e.Selector):
        quantity = argument.quantity
        return _ALL if quantity is None else 2 if quantity.stat else _how_many(quantity.amount)
    if isinstance(argument, e.Name):
        return 1
    return min(argument.value, 10) if isinstance(argument, e.Integer) else A_GUESS


def _how_much(gold: object) -> float:
    return min(gold.value, 2000) if isinstance(gold, e.Integer) else 100 * A_GUESS


def signed_amount(change: e.Change, card: Card) -> float:
    amount = change.amount
    while isinstance(amount, e.Arithmetic) and amount.operator in ("per", "*"):
        amount = amount.left
    if amount == e.Stat("bonus", e.THIS_CARD):
        amount = e.Integer(card.numbers.get("bonus", 0))
    size = amount.value if isinstance(amount, e.Integer) else 3 * A_GUESS
    return -size if change.operator == "-" else size


def standing_worth(modifier: e.Modifier) -> float:
    rule = modifier.rule
    if isinstance(rule, e.Identity):
        return 0  # it cuts both ways, and only a combat shows which
    size = (
        abs(rule.amount.value)
        if isinstance(rule, e.Change) and isinstance(rule.amount, e.Integer)
        else 2
    )
    is_strength = isinstance(rule, e.Change) and (rule.stat in MIGHT or rule.stat == "bonus")
    odds = 0.4 if modifier.condition or modifier.against else 1
    return (
        (-1 if modifier.helps is False else 1) * min(size, 10) * odds * (1 if is_strength else 0.4)
    )


def lasting_worth(lasting: e.Lasting) -> float:
    return standing_worth(lasting.modifier) * lasting.duration.count / 2


def _against(card: Card) -> dict[str, float]:
    """What a card adds to its own side against each tag, trait or card."""
    found: dict[str, float] = {}
    for each in card.abilities:
        match each:
            case e.Modifier(rule=e.Change(stat, "+" | "-") as change, against=e.Is() as foes):
                for term in find(e.Term, foes.alternatives):
                    size = MIGHT.get(stat, 0) * signed_amount(change, card)
                    found[term.id] = found.get(term.id, 0) + size
    return found


def _demands(condition: e.Condition | None, sign: int = 1) -> dict[str, int]:
    """The traits for which a restriction asks, 1, and those that it rules out, -1."""
    if isinstance(condition, e.Not):
        return _demands(condition.operand, -sign)
    if isinstance(condition, e.Junction):
        return {k: v for each in condition.operands for k, v in _demands(each, sign).items()}
    return {term.id: sign for term in find(e.Term, condition) if term.sort == e.Sort.TRAIT}


def _standing(card: Card) -> float:
    """What its bonus and its modifiers are worth while it is in play."""
    modifiers = [each for each in card.abilities if isinstance(each, e.Modifier)]
    bonus = card.numbers.get("bonus", 0) * (card.role != Role.ONESHOT)
    return bonus + sum([standing_worth(each) for each in modifiers], 0.0)


class Purpose(Enum):
    """What a use is for, and so when it is worth a look."""

    LAY = auto()  # puts its card on the table
    ATTACH = auto()
    GAIN = auto()  # is good for its player or its target
    STRIKE = auto()  # is bad for someone else
    OTHER = auto()  # is for a combat or an event, or for nothing that is plain


class Prospect:
    """What one use of a card promises."""

    def __init__(self, card: Card, use: Use) -> None:
        self.use, self.body = use, use.cost + use.effect
        self.impact = impact = Impact().add(self.body)
        self.is_curse = card.role == Role.CURSE and not use.id
        self.is_enhancer = card.role == Role.ENHANCER and not use.id
        self.is_martial = impact.is_martial or self.is_enhancer
        self.is_obscure = impact.is_obscure or card.role == Role.ROOM
        self.is_hostile = self.is_curse or min(impact.worth["target"], impact.worth["others"]) < 0
        self.lift = impact.lift or plain_change(card.abilities, *MIGHT) * self.is_enhancer
        is_free = not (self.is_curse or impact.worth["others"])
        self.is_a_level = is_free and impact.verbs == {"gain_levels"}
        self.heals = "gain_health" in impact.verbs
        is_plain = card.role == Role.ITEM and not (use.id or self.body or use.target)
        self.is_gear = is_plain and _standing(card) >= 0
        self.purpose = self._purpose(card, use, impact)
        self.stays = self.purpose in (Purpose.LAY, Purpose.ATTACH)
        self.is_a_blow = (self.is_hostile or self.is_martial) and not self.stays  # in a combat

    def _purpose(self, card: Card, use: Use, impact: Impact) -> Purpose:
        if not use.id and card.stays and not self.is_curse:
            return Purpose.LAY
        if "attach" in impact.verbs:
            return Purpose.ATTACH
        if self.is_curse or (impact.takes_target and not self.is_martial):
            return Purpose.STRIKE
        if max(impact.worth["you"], impact.worth["target"]) > 0:
            return Purpose.GAIN
        if self.is_martial or self.is_hostile:
            return Purpose.OTHER if self.is_martial else Purpose.STRIKE
        # What these come to depends on the cards that they find.
        is_on_a_card = use.target is not None and use.target.zone in ("table", "hand", "owned")
        is_bought = Impact().add(use.effect).worth["you"] > 0
        is_change = "transform" in impact.verbs and use.target is None
        is_open = is_on_a_card or is_bought or is_change or card.role in (Role.CURSE, Role.ROOM)
        return Purpose.GAIN if is_open else Purpose.OTHER


class Appraisal:
    """All that a bot wants to know of one card."""

    def __init__(self, card: Card) -> None:
        self.card = card
        held = (*card.abilities, *card.shared)
        self.prospects = {use.id: Prospect(card, use) for use in held if isinstance(use, Use)}
        self.choices = choices(card)
        self.choice_events = [self._event_at(choice) for choice in self.choices]
        self.triggers = [each for each in held if isinstance(each, Trigger)]
        self.modifiers = [each for each in card.abilities if isinstance(each, e.Modifier)]
        self.bad_stuff = tuple(
            [x for each in held if isinstance(each, BadStuff) for x in each.body]
        )
        self.against = _against(card)
        self.demands = _demands(card.only)
        # What it does for the card that it lies on.
        hosted = [
            m for m in held if isinstance(m, e.Modifier) and getattr(m.owner, "id", "") == "host"
        ]
        self.frees_host = any(getattr(m.rule, "name", "").startswith("ignore_") for m in hosted)
        self.in_play = self._in_play()
        self.in_hand = self._in_hand()
        price = A_COIN * card.numbers.get("gold", 0)
        self.roughly_in_play = max(1 + self.in_play, price)
        self.roughly_in_hand = max(self.in_hand, price)

    def _event_at(self, choice: e.Either | e.May) -> str:
        """The event in which one of its choices is made, if any."""
        for ability in (*self.card.abilities, *self.card.shared):
            if choice in find((e.Either, e.May), ability):
                return next((each.event for each in find(Moment, ability)), "")
        return ""

    def worth_of_naming(self) -> float:
        """What it brings to name a number that is one higher."""
        actions = list(find(e.Action, self.card.abilities, self.card.shared))
        named = [each.binding for each in actions if FORMS[each.verb].must_be_named]
        scaled = [each for each in actions if each.arguments and _counts_by(each, named)]
        return sum([FORMS[each.verb].worth for each in scaled], 0.0)

    def _in_play(self) -> float:
        card = self.card
        if card.role == Role.CURSE:
            return -2
        if not card.stays:
            return 0
        abilities = sum([not each.use.plays_card for each in self.prospects.values()])
        return _standing(card) + 0.5 * (len(self.triggers) + abilities)

    def _in_hand(self) -> float:
        """What it is worth to keep for later, apart from its gold."""
        card = self.card
        if card.role == Role.MONSTER:
            return _A_SPARE
        if card.role == Role.CURSE:
            return _A_CURSE
        if card.stays:
            return 0.3 * max(self.in_play, 1)
        push = card.numbers.get("bonus", 0) if card.role == Role.ONESHOT else 0
        push += abs(plain_change(card.abilities, "level", "strength"))
        if push:
            return _A_SPARE + _A_PUSH * push
        prospects = self.prospects.values()
        if any(each.is_martial for each in prospects):
            return _A_TRICK
        sizes = [abs(worth) for each in prospects for worth in each.impact.worth.values()]
        return 0.8 + min(max(sizes, default=0), 6) / 5


def _counts_by(action: e.Action, names: list[e.Name | None]) -> bool:
    return any(name in names for name in find(e.Name, action.arguments[0]))
