"""What the lines of a card would do at this table, to each player and to the matter at hand.

A verb is worth what its word says, but only so far as it finds something to act on.
"""

from collections.abc import Callable, Sequence
from typing import Final, TypeAlias, assert_never

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.words import EVENTS, FORMS
from kickdoor.model.words.events import Luck
from kickdoor.model.words.forms import Cost, Form, Tactic, Takes
from kickdoor.playtest import appraisal
from kickdoor.playtest.appraisal import A_COIN, A_DIE, MIGHT
from kickdoor.playtest.outlook import A_CARD, A_LEVEL, A_TREASURE, Ledger, Outlook
from kickdoor.playtest.scope import Scope
from kickdoor.runtime.data.decisions import Option
from kickdoor.runtime.data.names import COMBAT, CURSE, HAND, MONSTER, Action
from kickdoor.runtime.data.state import MUNCHKINS, Card, Event, Player, Side, Thing
from kickdoor.runtime.view import BACK_OF_A_CARD

_SPARED: Final = 0.7  # what it is worth to spend a card that charity would take
_A_PICK: Final = 4.0  # the best card of a pile
_WON: Final = ("kill", "won_combat")
NO_CARD: Final = Card(-1, BACK_OF_A_CARD)


class Forecast(Ledger):
    up_to = 1  # how many are paid where the number is free
    is_a_reaction = False  # to which nothing is taken to react
    _is_a_trial = False
    # To the combat.
    swing = 0.0  # in the munchkins' lead
    loot = 0.0  # in its treasures
    setback = 0.0  # the levels that the fighter loses
    fate = ""  # the verb that rids it of `gone`
    gone: Sequence[Thing] = ()
    newcomer: Player | None = None  # who is made to help, or with a `fate` to take over
    # To the event.
    averts = 0.0
    victim: Player | None = None  # who gets it instead
    shift = 0.0  # in its amount
    rerolls = False
    sets_die = False
    escapes: tuple[Player, ...] = ()
    eases = 0.0  # the roll to escape

    def __init__(self, outlook: Outlook, card: Card, you: Player, event: Event | None) -> None:
        super().__init__()
        self.outlook, self.view = outlook, outlook.view
        self.scope = Scope(outlook.view, card, you, event)
        self._spent: list[Card] = []

    def play(self, option: Option) -> "Forecast":
        """With what it costs to part with the card."""
        scope, card, target = self.scope, self.scope.card, option.target
        prospect, me = self.outlook.prospect(option), scope.you
        scope.bound["target"] = (target,) if target else ()
        if option.action is Action.PLAY:
            scope.played = card
            self._lose(card, 1.0)
        if prospect.is_curse and isinstance(target, Player):
            return self.curse(target)
        if prospect.is_enhancer:
            scope.bound["this monster"] = scope.bound["target"]
            for modifier in self.outlook.appraise(card).modifiers:
                self._modify(modifier, 1.0)
        self.run(prospect.body)
        if me is self.view.active and self._spent and (unkept := self.outlook.unkept()) > 0:
            self.add(me, _SPARED * min(len([x for x in self._spent if x.zone is HAND]), unkept))
        return self

    def curse(self, victim: Player) -> "Forecast":
        scope, card = self.scope, self.scope.card
        odds = self._comes_about("curse", victim, card)
        scope.you, scope.bound["you"], scope.bound["target"] = victim, (victim,), (victim,)
        appraised = self.outlook.appraise(card)
        self.add(victim, odds * appraised.in_play * card.face.stays)
        return self.run(appraised.prospects[""].body, odds) if "" in appraised.prospects else self

    def run(self, block: e.Block, odds: float = 1.0) -> "Forecast":
        for statement in block if odds else ():
            self._statement(statement, odds)
        return self

    def _statement(self, statement: e.Statement, odds: float) -> None:
        scope = self.scope
        match statement:
            case e.Action():
                self._act(statement, scope.player(statement.actor), odds)
            case e.Lasting():
                self._lasting(statement, odds)
            case e.If():
                likely = scope.odds(statement.condition)
                self.run(statement.then, odds * likely)
                self.run(statement.otherwise, odds * (1 - likely))
            case e.For():
                for member in self._some(statement.members):
                    scope.bound[statement.each.id] = (member,)
                    self.run(statement.body, odds)
            case e.Table():
                self._table(statement, odds)
            case e.Either():
                self._choose(statement.actor, statement.branches, odds)
            case e.May():
                taken = statement.offer + statement.then
                self._choose(statement.actor, (taken, statement.otherwise), odds)
            case e.Manual():
                pass
            case _:
                assert_never(statement)

    def _some(self, things: object) -> Sequence[Thing]:
        """Where there is a choice of players, whoever acts comes first."""
        found = self.scope.members(things)
        if isinstance(things, e.Selector) and (quantity := things.quantity):
            return found[: 1 if quantity.up_to else round(self.scope.number(quantity.amount))]
        return found

    def _table(self, table: e.Table, odds: float) -> None:
        outcomes, rows = self.scope.outcomes(table.dice), table.rows
        for row in rows:
            low, high = row is rows[0], row is rows[-1]  # these take what is beyond them
            hits = [x for x in outcomes if (low or x >= row.low) and (high or x < row.high + 1)]
            if hits and table.binding:
                self.scope.counted[table.binding.id] = sum(hits, 0.0) / len(hits)
            self.run(row.body, odds * len(hits) / len(outcomes))

    def _choose(self, actor: e.Things, branches: Sequence[e.Block], odds: float) -> None:
        """Whoever chooses takes what is best for them. A choice within that is left to chance."""
        if self._is_a_trial:
            for branch in branches:
                self.run(branch, odds / len(branches))
            return
        judge, worths = self.scope.player(actor), []
        for branch in branches:
            trial = Forecast(self.outlook, self.scope.card, self.scope.you, None)
            trial.scope, trial.is_a_reaction, trial._is_a_trial = self.scope, True, True
            worths.append(self.outlook.weigh(trial.run(branch), judge) + _A_PICK * trial.averts)
        self.run(branches[worths.index(max(worths))], odds)

    def _act(self, action: e.Action, actor: Player, odds: float) -> None:
        verb = _VERBS[action.verb]
        if verb.peril:
            odds *= self._comes_about(verb.peril, actor, None)
        if action.binding and not verb.takes_cards:
            self._bind(action.binding, action.arguments[0] if action.arguments else None)
        verb.foresee(self, action, verb, actor, odds)

    def _bind(self, name: e.Name, argument: object) -> None:
        if name.type != e.Type.NUMBER and isinstance(argument, (e.Name, e.Selector)):
            self.scope.bound[name.id] = self._some(argument)
        elif isinstance(argument, e.Dice):
            self.scope.rolled[name.id] = argument
            self.scope.counted[name.id] = self.scope.number(argument)
        else:
            self.scope.counted[name.id] = 1

    def _level(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        amount, event = self.scope.number(action.arguments[0]), self.scope.event
        change = amount - actor.level if verb.sets_level else amount * verb.sign
        is_for_a_kill = event is not None and event.name in _WON
        self.change_level(actor, change, odds, is_for_a_kill or verb.may_win)

    def _win(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        self.wins[actor] = odds

    def _plain(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        self.add(actor, odds * (verb.worth * appraisal.times(action)))

    def _health(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        change = verb.sign * self.scope.number(action.arguments[0])
        self.add(actor, odds * self.outlook.health(actor, change))

    def _gold(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        gold = self.scope.number(action.arguments[0])
        self.add(actor, odds * (A_COIN * (gold if verb.sign > 0 else -min(gold, actor.gold))))

    def _draw(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        is_treasure = getattr(action.arguments[1], "id", "") == self.view.treasure_deck
        worth = self.scope.number(action.arguments[0]) * (A_TREASURE if is_treasure else A_CARD)
        self.add(actor, odds * worth)

    def _end_turn(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        self._plain(action, verb, actor, odds if actor is self.view.active else 0.0)

    def _change_sex(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        worn = [self.outlook.appraise(card) for card in actor.table if card.equipped]
        lost = sum([x.in_play for x in worn if x.demands.get(actor.sex, 0) > 0], 0.0)
        self.add(actor, odds * (verb.worth - lost))

    def _die(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        kept = sum([self.outlook.roughly(x) for x in self.view.tradable(actor)], 0.0)
        self.add(actor, -odds * max(kept + A_CARD * len(actor.hand) - _A_PICK, _A_PICK))

    def _pay_own_price(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        outlook = self.outlook
        spare = sorted([outlook.roughly(x) for x in self.view.hand_of(actor) + actor.table])
        price = sum(spare[: self.view.stat("hack_cost", actor)], 0.0)
        self.include(react(outlook, "after", Event(action.verb, actor)))
        self.add(actor, odds * (verb.worth - price + _SPARED * max(outlook.unkept(), 0)))

    def _transform(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        """Any card but a curse is welcome, or a fight that can be won. A map is beyond telling."""
        face = action.arguments[-1]
        assert isinstance(face, e.Term)
        becomes = self.outlook.appraisals[face.id]
        card, is_welcome = becomes.card, becomes.card.role != Role.CURSE
        if card.role == Role.MONSTER:
            varies = any(each.helps is None for each in becomes.modifiers)
            reach = self.view.stat("strength", actor) + self.outlook.reserves()
            is_welcome = reach > card.numbers["level"] + 6 * varies
        self.add(actor, 0.0 if card.is_tile else odds * (_A_PICK if is_welcome else -_A_PICK))

    def _salvage(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        if self.scope.event is None:
            self._plain(action, verb, actor, odds)
            return
        deck = self.scope.event.deck
        usual = A_TREASURE if deck == self.view.treasure_deck else A_CARD + A_LEVEL / 3
        top = self.view.last_discard(deck)
        self.add(actor, odds * (meeting(self.outlook, top, actor) - usual) if top else 0.0)

    def change_level(self, player: Player, change: float, odds: float, may_win: bool) -> None:
        view, outlook = self.view, self.outlook
        if may_win and change >= outlook.to_go(player):
            if not view.allowed("win_by_level", player):
                self.add(player, odds * A_LEVEL * min(outlook.to_go(player), 1))
            elif view.allowed("reach_winning_level", player):
                self.wins[player] = odds
        change = odds * outlook.levels(player, change)
        self.add(player, A_LEVEL * change)
        if (combat := view.combat) and view.is_fighting(player):
            self.swing += change
            self.setback -= change if player is combat.fighter else 0

    def _move_cards(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        first, rest = action.arguments[0], action.arguments[1:]
        is_gain = verb.worth > 0 and not verb.is_exchange
        takers = self.scope.members(rest[-1]) if rest else ()
        taker = actor if is_gain else takers[0] if takers else None
        cards = self._picked(first, actor if is_gain else None)
        if action.binding:
            self.scope.bound[action.binding.id] = cards
        for card in cards if verb.worth else ():
            self._hand_over(card, taker, odds, first)
        for card in self._picked(rest[0], actor) if verb.is_exchange and cards else ():
            if cards[0].zone is COMBAT:
                self.swing -= odds * card.face.numbers.get("level", 0)
                self._lose(card, odds)
            else:
                self._hand_over(card, actor, odds, rest[0])

    def _hand_over(self, card: Card, taker: Thing | None, odds: float, how: object) -> None:
        if card.owner is taker and taker is not None and card.zone is not COMBAT:
            return
        self._lose(card, odds)
        if isinstance(taker, Player):
            quantity = how.quantity if isinstance(how, e.Selector) else None
            is_sought = card.uid < 0 and not card.owner and quantity and quantity.order == "chosen"
            self.add(taker, odds * (_A_PICK if is_sought else self.outlook.getting(card, taker)))

    def _picked(self, things: object, taker: Player | None) -> list[Card]:
        """The cheapest for whoever must part with them, or the best for whoever gets them."""
        scope, outlook = self.scope, self.outlook
        found = [x for x in scope.members(things) if isinstance(x, Card) and x not in self._spent]
        if not isinstance(things, e.Selector) or not (quantity := things.quantity):
            return [card for card in found if self.view.can_move(card)]
        amount = min(scope.number(quantity.amount), self.up_to if quantity.up_to else 10**6)
        if len(found) > 1 and quantity.order == "chosen":
            chooser = scope.player(things.actor)
            if taker and things.type == e.Type.MONSTER and self.view.combat:
                sign = 1 if self.view.is_fighting(taker) else -1
                found.sort(key=lambda card: sign * card.face.numbers.get("level", 0))
            elif taker:
                found.sort(key=lambda card: -outlook.getting(card, taker))
            else:
                found.sort(key=lambda x: outlook.roughly(x) * (1 if x.owner is chooser else -1))
        picked: list[Card] = []
        for card in found:
            if amount <= 0:
                break
            if self.view.can_move(card):
                picked.append(card)
                amount -= self.view.stat(quantity.stat, card) if quantity.stat else 1
        return picked

    def _lose(self, card: Card, odds: float) -> None:
        view, owner = self.view, card.owner
        self._spent.append(card)
        if card.zone is COMBAT:
            self.swing += odds * view.stat("strength", card) * (card.face.role is MONSTER)
        elif owner:
            self.add(owner, -odds * self.outlook.keeping(card))
            if card.since and view.is_fighting(owner):
                self.swing -= odds * view.stat("bonus", card)

    def _meddle(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        view, combat, form, objects = self.view, self.view.combat, verb.form, verb.objects
        if combat is None:
            return
        things = self._some(action.arguments[-1]) if action.arguments else ()
        if Takes.PLAYER in objects and things and isinstance(things[0], Player):
            self.newcomer, things = things[0], ()
        if form.tactic is Tactic.REMOVAL:
            gone = things if Takes.MONSTERS in objects else combat.monsters
            if odds > 0.4 and all(view.allowed("be_removed", each) for each in gone):
                self.fate, self.gone = action.verb, gone
        elif Takes.HELPER in objects and combat.helper:
            self.swing -= odds * weight(self.outlook, combat.helper)
        for card in things if form.tactic is Tactic.REINFORCEMENT else ():
            if isinstance(card, Card) and Takes.MONSTERS in objects:
                self.swing -= odds * weight(self.outlook, card)
                self.loot += odds * view.stat("treasures", card)
                if card.zone is HAND and card not in self._spent:
                    self._lose(card, odds)
            elif isinstance(card, Card) and view.is_fighting(actor):
                off = view.in_the_way(actor, card)
                self.swing += 0 if off is None else odds * self.outlook.gain_by(card, off)

    def _answer(self, action: e.Action, verb: "Verb", actor: Player, odds: float) -> None:
        form = verb.form
        if form.tactic is Tactic.ADJUSTMENT:
            self.shift += odds * form.worth * self.scope.number(action.arguments[0])
        elif form.tactic is None:
            self.sets_die = True
        elif "roll" in form.repeats:
            self.rerolls = True
        elif form.worth:
            self.escapes += (actor,)
        else:
            self.averts += odds
            for other in self._some(action.arguments[0]) if action.arguments else ():
                self.victim = other if isinstance(other, Player) else None

    def _lasting(self, lasting: e.Lasting, odds: float) -> None:
        modifier, duration = lasting.modifier, lasting.duration
        if self.view.combat:
            self._modify(modifier, odds)
        if duration.keyword != "this" or duration.period in ("turn", "game"):
            for owner in self.scope.members(modifier.owner):
                holder = owner.owner if isinstance(owner, Card) else owner
                if isinstance(holder, Player):
                    self.add(holder, odds * appraisal.lasting_worth(lasting))

    def _modify(self, modifier: e.Modifier, odds: float) -> None:
        """What a modifier does to the combat that is going on."""
        scope, view, rule, combat = self.scope, self.view, modifier.rule, self.view.combat
        if combat is None or isinstance(rule, e.Permission):
            return
        odds *= scope.odds(modifier.condition) * scope.odds(modifier.against)
        for owner in scope.things(modifier.owner):
            is_ours = owner is MUNCHKINS or (type(owner) is Player and view.is_fighting(owner))
            if not (is_ours or isinstance(owner, Side) or owner in combat.monsters):
                continue
            if isinstance(rule, e.Identity):
                self.swing += odds * self._guise(rule, owner)
            elif not is_ours or view.allowed("count", combat.fighter, scope.card):
                change = odds * self._change(rule, owner)
                self.swing += change * MIGHT.get(rule.stat, 0) * (1 if is_ours else -1)
                self.loot += change * (rule.stat == "treasures")
                self.eases += change * (rule.stat in ("escape", "rolls"))

    def _change(self, change: e.Change, owner: Thing) -> float:
        amount = self.scope.number(change.amount)
        if change.operator in ("+", "-"):
            return amount if change.operator == "+" else -amount
        gap = amount - self.view.stat(change.stat, owner)
        return {"=": gap, ">=": max(gap, 0.0), "<=": min(gap, 0.0)}[change.operator]

    def _guise(self, guise: e.Identity, thing: Thing) -> float:
        """Counting as something brings on what the other side has `against` that, or ends it."""
        scope, word = self.scope, guise.word.id
        if isinstance(thing, Card):
            sign, foes = 1, [x for each in scope.munchkins() for x in each.table if x.since]
        else:
            sign, foes = -1, scope.monsters()
        size = sum([self.outlook.appraise(card).against.get(word, 0) for card in foes], 0.0)
        return sign * size * (guise.holds - self.view.bears(thing, word, scope.card))

    def _comes_about(self, name: str, player: Player, subject: Card | None) -> float:
        """The odds that no card in play stops an event."""
        if self.is_a_reaction or not self.view.listening("before", name, player, subject):
            return 1.0
        event = Event(name, player, subject, None if subject else self.scope.card)
        return max(1 - react(self.outlook, "before", event).averts, 0.0)


_Foresight: TypeAlias = Callable[[Forecast, e.Action, "Verb", Player, float], None]


class Verb:
    """What a forecast needs to know of a verb, worked out once from its word."""

    def __init__(self, form: Form) -> None:
        self.form, self.worth, self.sign = form, form.worth, -1 if form.worth < 0 else 1
        self.objects = objects = [takes for _, takes in form.takes]
        is_perilous = form.repeats and EVENTS[form.repeats[0]].luck is Luck.BAD
        self.peril = form.repeats[0] if is_perilous else ""  # the event that a card may avert
        self.takes_cards = form.as_cost is Cost.TAKES_CARDS
        self.is_exchange = objects[1:2] == [Takes.CARDS]
        self.sets_level, self.may_win = Takes.LEVEL in objects, Takes.WINNING_LEVELS in objects
        self.foresee = _foresight(form, objects[0] if objects else None)


def _foresight(form: Form, takes: Takes | None) -> _Foresight:
    if takes in (Takes.LEVELS, Takes.WINNING_LEVELS, Takes.LEVEL):
        return Forecast._level
    if form.as_cost is Cost.TAKES_CARDS:
        return Forecast._move_cards
    if form.tactic in (Tactic.REMOVAL, Tactic.REINFORCEMENT):
        return Forecast._meddle
    if form.tactic in (Tactic.RESCUE, Tactic.ADJUSTMENT) or form.key == "turn_die":
        return Forecast._answer
    if takes is Takes.SEX and len(form.takes) == 1:
        return Forecast._change_sex
    if form.as_cost is Cost.OWN_PRICE:
        return Forecast._pay_own_price
    return _BY_VERB.get(form.key) or _BY_OBJECT.get(takes, Forecast._plain)


_BY_VERB: Final[dict[str, _Foresight]] = {
    "win": Forecast._win,
    "die": Forecast._die,
    "salvage": Forecast._salvage,
}
_BY_OBJECT: Final[dict[Takes | None, _Foresight]] = {
    Takes.HEALTH: Forecast._health,
    Takes.GOLD: Forecast._gold,
    Takes.DRAW: Forecast._draw,
    Takes.FACEUP_DRAW: Forecast._draw,
    Takes.TURN: Forecast._end_turn,
    Takes.CARD: Forecast._transform,
}
_VERBS: Final = {key: Verb(form) for key, form in FORMS.items()}


def react(
    outlook: Outlook,
    timing: str,
    event: Event,
    party: list[Player] | None = None,
    is_won: bool = False,
) -> Forecast:
    """What a player's own cards, and the monsters that they face, would do about an event."""
    total = Forecast(outlook, NO_CARD, event.player, event)
    scope = total.scope
    scope.party, scope.is_won, total.is_a_reaction = party, is_won, True
    for card in outlook.view.listening(timing, event.name, event.player, event.subject):
        scope.card = card
        for trigger in outlook.appraise(card).triggers:
            if trigger.moment.event == event.name and trigger.moment.timing == timing:
                total.run(trigger.body, scope.odds(trigger.moment.condition))
    return total


def weight(outlook: Outlook, thing: Thing) -> float:
    """What it brings to its side of a combat."""
    view = outlook.view
    own = view.strengths()[thing.seat] if type(thing) is Player else view.stat("strength", thing)
    return own + (A_DIE * view.stat("dice", thing) if view.map else 0)


def bad_stuff(outlook: Outlook, monster: Card, victim: Player) -> Forecast:
    return Forecast(outlook, monster, victim, None).run(outlook.appraise(monster).bad_stuff)


def meeting(outlook: Outlook, card: Card, player: Player) -> float:
    """What it is worth to a player to turn a card up."""
    if card.face.role is CURSE:
        return Forecast(outlook, card, player, None).curse(player).gains.get(player, 0.0)
    if card.face.role is not MONSTER:
        return outlook.getting(card, player)
    if outlook.can_beat(player, card):
        return A_LEVEL + A_TREASURE * card.face.numbers.get("treasures", 0)
    return bad_stuff(outlook, card, player).gains.get(player, 0.0) / 2
