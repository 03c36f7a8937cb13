"""What a card is good for, read from its model, so that bots can play sets they have never seen."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import BadStuff, Card, Moment, Role, Trigger, Use
from kickdoor.model.walk import choices, find
from kickdoor.model.words import EVENTS, FORMS, STATS
from kickdoor.model.words.events import Luck
from kickdoor.model.words.forms import Tactic, Takes

_A_GUESS = 2  # for a number that depends on the game
_ALL = 3  # for how many `all` finds
MIGHT = {id: stat.as_strength for id, stat in STATS.items() if stat.as_strength}
A_DIE = MIGHT["dice"]


def verbs_for(*tactics: Tactic) -> frozenset[str]:
    return frozenset(key for key, form in FORMS.items() if form.tactic in tactics)


REMOVALS = verbs_for(Tactic.REMOVAL)
_ERRANDS = verbs_for(Tactic.ERRAND)
_IN_A_FIGHT = verbs_for(Tactic.REINFORCEMENT, Tactic.REMOVAL)


def welcome(event: str) -> int:
    """1 if whoever an event happens to would like more of it, and -1 if less."""
    return -1 if EVENTS[event].luck is Luck.BAD else 1


@dataclass(slots=True)
class Push:
    """A change to a strength, and whose it is."""

    size: float
    is_aimed: bool  # it is the target's
    is_mine: bool  # or else its player's
    side: int  # or else that of the munchkins, 1, or of the monsters, -1


@dataclass
class Impact:
    """What a block does. Worth is in cards, by who gets it: `you`, `target` or `others`."""

    worth: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    verbs: set[str] = field(default_factory=set)
    objects: set[Takes] = field(default_factory=set)  # what those verbs act on
    boosts: list[e.Modifier] = field(default_factory=list)  # to a strength, in this combat
    guises: list[e.Identity] = field(default_factory=list)  # what something comes to count as
    shift: float = 0  # in the amount of the event at hand
    eases_escape: bool = False
    becomes: str | None = None  # the key of the card that a `transform` brings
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
                self.objects.update(takes for _, takes in form.takes)
                if verb == "transform" and isinstance(arguments[-1], e.Term):
                    self.becomes = arguments[-1].id
                if verb == "take" and _party(arguments[0], who) == "target":
                    self.takes_target += weight
                elif form.tactic is Tactic.ADJUSTMENT:
                    self.shift += weight * form.worth * _times(statement)
                else:
                    self.worth[_party(actor, who)] += weight * form.worth * _times(statement)
            case e.Lasting(modifier, duration):
                stat = modifier.rule.stat if isinstance(modifier.rule, e.Change) else None
                self.eases_escape |= stat == "escape" and bool(modifier.helps)
                if stat in MIGHT and duration.period == "combat":
                    self.boosts.append(modifier)
                if isinstance(modifier.rule, e.Identity):
                    self.guises.append(modifier.rule)
                if duration != e.Duration("this", "combat"):
                    worth = standing_worth(modifier) * duration.count / 2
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
                pass
            case _:
                assert_never(statement)


def _party(things: object, who: Mapping[str, str]) -> str:
    if not isinstance(things, e.Name):
        return "others"
    return things.id if things.id in ("you", "target") else who.get(things.id, "others")


def _times(action: e.Action) -> float:
    """How many times over an action has its verb's worth."""
    if not action.arguments:
        return 1
    _, takes = FORMS[action.verb].takes[0]
    if takes is Takes.GOLD:
        return _how_much(action.arguments[0])
    return 1 if takes.is_literal else _how_many(action.arguments[0])


def _how_many(argument: object) -> float:
    if isinstance(argument, e.Selector):
        quantity = argument.quantity
        return _ALL if quantity is None else 2 if quantity.stat else _how_many(quantity.amount)
    if isinstance(argument, e.Name):
        return 1
    return min(argument.value, 10) if isinstance(argument, e.Integer) else _A_GUESS


def _how_much(gold: object) -> float:
    return min(gold.value, 2000) if isinstance(gold, e.Integer) else 100 * _A_GUESS


def signed_amount(change: e.Change, card: Card) -> float:
    amount = change.amount
    while isinstance(amount, e.Arithmetic) and amount.operator in ("per", "*"):
        amount = amount.left
    if amount == e.Stat("bonus", e.THIS_CARD):
        amount = e.Integer(card.numbers.get("bonus", 0))
    size = amount.value if isinstance(amount, e.Integer) else 3 * _A_GUESS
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


def _counts_by(action: e.Action, names: list[e.Name | None]) -> bool:
    return any(name in names for name in find(e.Name, action.arguments[0]))


@dataclass(slots=True)
class Prospect:
    """What one use of a card promises."""

    impact: Impact
    pushes: list[Push]
    purpose: str  # what it is for, outside a fight
    is_martial: bool  # it may bear on a fight
    is_odd: bool  # a deal or a move in the dungeon, which the bot cannot value
    gain: float  # what it is worth to its player
    harm: float  # and to its target
    steals: bool  # its target is a card on a table, which it may take
    may_pay: bool  # outside a fight, with the best of targets


class Appraisal:
    """All that a bot wants to know of one card."""

    def __init__(self, card: Card) -> None:
        self.card = card
        held = (*card.abilities, *card.shared)
        self.uses = {use.id: use for use in held if isinstance(use, Use)}
        self.prospects = {id: self._prospect(use) for id, use in self.uses.items()}
        self.choices = choices(card)
        triggers = [each for each in held if isinstance(each, Trigger)]
        self.after: defaultdict[str, float] = defaultdict(float)  # what each event brings me
        for trigger in triggers:
            event, impact = trigger.moment.event, Impact().add(trigger.body)
            self.after[event] += impact.worth["you"] + impact.shift * welcome(event)
        self.against = _against(card)
        # What it does for the card that it lies on.
        hosted = [
            m for m in held if isinstance(m, e.Modifier) and getattr(m.owner, "id", "") == "host"
        ]
        self.frees_host = any(getattr(m.rule, "name", "").startswith("ignore_") for m in hosted)
        self.bad_stuff = sum(
            [Impact().add(each.body).worth["you"] for each in held if isinstance(each, BadStuff)],
            0.0,
        )
        # What it is worth on the table, in points of strength.
        modifiers = [each for each in card.abilities if isinstance(each, e.Modifier)]
        self.in_play = (
            card.numbers.get("bonus", 0) * (card.role != Role.ONESHOT)
            + sum(map(standing_worth, modifiers), 0.0)
            + 0.5 * (len(triggers) + sum(not use.plays_card for use in self.uses.values()))
        ) * (card.stays and card.role != Role.CURSE) - 2 * (card.role == Role.CURSE)
        self.in_hand = self._in_hand()
        self.as_a_prize = self.in_hand + self.in_play / 2

    def welcome_at(self, choice: e.Either | e.May) -> int:
        """The `welcome` of the event in which one of its choices is made."""
        for ability in (*self.card.abilities, *self.card.shared):
            if choice in find((e.Either, e.May), ability):
                return min([welcome(each.event) for each in find(Moment, ability)], default=1)
        return 1

    def worth_of_naming(self) -> float:
        """What it brings to name a number that is one higher."""
        actions = list(find(e.Action, self.card.abilities, self.card.shared))
        named = [each.binding for each in actions if FORMS[each.verb].must_be_named]
        scaled = [each for each in actions if each.arguments and _counts_by(each, named)]
        return sum([FORMS[each.verb].worth for each in scaled], 0.0)

    def _prospect(self, use: Use) -> Prospect:
        impact = Impact().add(use.cost + use.effect)
        pushes = self._pushes(use, impact.boosts)
        is_martial = bool(pushes or impact.guises or impact.verbs & _IN_A_FIGHT)
        is_odd = self.card.role == Role.ROOM or "move" in impact.verbs
        gain, harm = impact.worth.get("you", 0), impact.worth.get("target", 0)
        purpose, target = self._purpose(use, impact), use.target
        steals = bool(impact.takes_target and target and target.zone == "table")
        is_on_a_card = target is not None and target.type != e.Type.PLAYER
        has_prize = is_on_a_card and (impact.takes_target or "discard" in impact.verbs)
        is_of_worth = bool(has_prize or impact.shift or gain + abs(harm) > 0)
        may_pay = is_of_worth if purpose == "other" else purpose != "boost"
        return Prospect(impact, pushes, purpose, is_martial, is_odd, gain, harm, steals, may_pay)

    def _purpose(self, use: Use, impact: Impact) -> str:
        if not use.id and self.card.role == Role.CURSE:
            return "curse"
        if not use.id and self.card.stays:
            return "lay"
        if impact.boosts:
            return "boost"
        if "attach" in impact.verbs or impact.becomes:
            return "attach" if "attach" in impact.verbs else "become"
        return "other" if impact.verbs.isdisjoint(_ERRANDS) else "errand"

    def _pushes(self, use: Use, boosts: list[e.Modifier]) -> list[Push]:
        card = self.card
        if card.role == Role.ENHANCER and not use.id:
            boosts = [each for each in card.abilities if isinstance(each, e.Modifier)]
        return [
            Push(
                MIGHT[rule.stat] * signed_amount(rule, card),
                _party(owner, {}) == "target" or (owner == e.YOU and card.role == Role.CURSE),
                owner == e.YOU,
                -1 if owner.type == e.Type.MONSTER or owner == e.MONSTERS else 1,
            )
            for owner, rule in ((boost.owner, boost.rule) for boost in boosts)
            if isinstance(rule, e.Change) and rule.stat in MIGHT
        ]

    def _in_hand(self) -> float:
        card = self.card
        if card.role == Role.MONSTER:
            return 0.6 if card.numbers["level"] <= 6 else 0.3
        if card.stays and card.role != Role.CURSE:
            return 0.5 * self.in_play + card.numbers.get("gold", 0) / 1000
        impacts = [prospect.impact for prospect in self.prospects.values()]
        sizes = [abs(worth) for impact in impacts for worth in impact.worth.values()]
        return 1 + max([*sizes, card.numbers.get("bonus", 0) * (card.role == Role.ONESHOT)]) / 3
