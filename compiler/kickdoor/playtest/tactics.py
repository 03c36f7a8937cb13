"""How the greedy bot takes a combat: by what winning and losing it would bring each player."""

from math import exp, sqrt
from typing import Final, TypeAlias

from kickdoor.playtest.appraisal import A_COIN, A_DIE
from kickdoor.playtest.forecast import NO_CARD, Forecast, react, weight
from kickdoor.playtest.outlook import A_TREASURE, Ledger, Outlook
from kickdoor.playtest.perils import running_away
from kickdoor.runtime.data.decisions import Option
from kickdoor.runtime.data.names import Action
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Card, Combat, Event, Offer, Player

_SETTLED: Final = 0.03  # odds that are not worth a card to change
_NEAR: Final = 2  # the levels to go from which a rival's combat is worth a look
_RECOVERY: Final = 0.4  # the odds that a fighter who is set back still wins
_OTHER_HELP: Final = 0.6  # and that one who is refused does
_OTHERS_JOIN: Final = 0.5  # and that others finish what I begin against a winning blow
_FIRST_PICK: Final = 0.3  # how much better than the usual treasure it is


Plan: TypeAlias = tuple[Option | None, float]  # its first move, and what it is worth
_NO_PLAN: Final[Plan] = (None, -1e9)


class Push:
    def __init__(self, option: Option, swing: float, loot: float, price: float) -> None:
        self.option, self.swing, self.loot, self.price = option, swing, loot, price


class Tactics:
    def __init__(self, outlook: Outlook, combat: Combat) -> None:
        self.outlook, self.view, self.me, self.combat = outlook, outlook.view, outlook.me, combat
        self.is_mine = self.me is combat.fighter or self.me is combat.helper
        self._margin: float | None = None
        self._is_open: bool | None = None
        self._as_it_stands: float | None = None
        self._spread = 0.0  # of the dice that are still to come
        self._won: dict[tuple[Player, ...], Ledger] = {}
        self._lost: dict[Player, Ledger] = {}

    def margin(self) -> float:
        """With any dice still to come at their average."""
        if self._margin is None:
            self._margin = self.view.margin()
            if self.combat.at is not None:
                ours, theirs = self.view.dice(MUNCHKINS), self.view.dice(MONSTERS)
                self._margin += A_DIE * (ours - theirs)
                self._spread = sqrt(ours + theirs)
        return self._margin

    def _odds(self, margin: float) -> float:
        """That the munchkins win, if nobody does any more."""
        if not self._spread:
            return 1.0 if margin > 0.5 else 0.0
        return 1 / (1 + exp(min((0.5 - margin) / self._spread, 50.0)))

    def is_open(self) -> bool:
        """Whether it could pay me to change how the combat stands."""
        if self._is_open is None:
            self._is_open = self._is_in_doubt()
        return self._is_open

    def _is_in_doubt(self) -> bool:
        if not self.combat.monsters:
            return False
        if self.is_mine:
            return self._odds(self.margin()) < 1 - _SETTLED
        fighter = self.combat.fighter
        is_near = fighter.level > self.me.level and self.outlook.to_go(fighter) <= _NEAR
        return (is_near or self.view.could_win_game()) and self._odds(self.margin()) > _SETTLED

    def _winning(self, party: list[Player], setback: float = 0.0) -> Ledger:
        """Its levels, all its treasure for the fighter, and what cards make of a kill."""
        if not setback and (known := self._won.get(tuple(party))):
            return known
        outlook, view, fighter = self.outlook, self.view, party[0]
        won = Forecast(outlook, NO_CARD, fighter, None)
        won.change_level(fighter, view.at_stake("kill_levels") - setback, 1.0, may_win=True)
        won.add(fighter, A_TREASURE * self._treasures())
        if view.decides_game():
            won.wins[fighter] = 1.0
        for player in party[1:]:
            for monster in [*self.combat.monsters, None]:
                name = "kill" if monster else "won_combat"
                if view.listening("after", name, player, monster):
                    event = Event(name, player, monster)
                    won.include(react(outlook, "after", event, party, fighter in won.wins))
        if not setback:
            self._won[tuple(party)] = won
        return won

    def _treasures(self) -> int:
        return self.view.at_stake("treasures")

    def _if_won(self, judge: Player, party: list[Player], deal: Offer | None) -> float:
        return self.outlook.weigh(self._winning(party), judge) + self._paid(judge, party, deal)

    def _paid(self, judge: Player, party: list[Player], deal: Offer | None) -> float:
        if deal is None or len(party) < 2:
            return 0.0
        pay = self._share(deal.treasures or 0, deal.taker_first) + A_COIN * deal.gold
        for card in deal.given:
            pay += self.outlook.getting(card, party[1])
        return pay * self._a_point_paid(judge, party)

    def _share(self, count: int, picks_first: bool) -> float:
        pick = _FIRST_PICK * min(count, self._treasures() - count)
        return A_TREASURE * (count + pick if picks_first else count - pick)

    def _a_point_paid(self, judge: Player, party: list[Player]) -> float:
        """By the fighter to the helper. Once the game is won, it is nothing."""
        if self._winning(party).wins:
            return 0.0
        return self.outlook.care(party[1], judge) - self.outlook.care(party[0], judge)

    def _if_lost(self, judge: Player, party: list[Player]) -> float:
        total = 0.0
        for player in party if judge in party or not self.view.could_win_game() else ():
            if player not in self._lost:
                self._lost[player] = running_away(self.outlook, self.combat, player)
            total += self.outlook.weigh(self._lost[player], judge)
        return total

    def _worth(self, judge: Player, party: list[Player], odds: float, deal: Offer | None) -> float:
        won = odds and odds * self._if_won(judge, party, deal)
        return won + (1 - odds and (1 - odds) * self._if_lost(judge, party))

    def _hope(self, margin: float) -> float:
        """The odds of a win, with what others may yet do about my meddling."""
        odds = self._odds(margin)
        if self.is_mine:
            return odds
        if self.view.could_win_game():
            odds *= 1 - _OTHERS_JOIN * exp(-max(margin, 0.0) / 6)
        return odds + (1 - odds) * _RECOVERY

    def best(self, options: list[Option]) -> Option | None:
        """The first move of the best plan, unless that is to do nothing."""
        outlook, me, party = self.outlook, self.me, self.combat.munchkins
        pushes: list[Push] = []
        plans: list[Plan] = []
        for option in options:
            if option.card and option.use:
                forecast = Forecast(outlook, option.card, me, None).play(option)
                price = -outlook.weigh(forecast)
                if (worth := self._upset(forecast)) is not None:
                    plans.append((option, worth - price))
                elif forecast.swing * (1 if self.is_mine else -1) > 0:
                    pushes.append(Push(option, forecast.swing, forecast.loot, price))
                elif price < 0 and not forecast.swing:
                    plans.append((option, self._now() - price))
        pushes = self._in_order(pushes)
        plans.append(self._pushing(pushes, party, self.margin(), self.combat.deal))
        if asks := [option for option in options if option.action is Action.ASK]:
            plans.append(self._asking(asks, pushes))
        first, worth = max(plans, key=lambda plan: plan[1])
        return first if first and worth > self._now() else None

    def _now(self) -> float:
        """What the combat is worth if I do nothing."""
        if self._as_it_stands is None:
            odds, combat = self._hope(self.margin()), self.combat
            self._as_it_stands = self._worth(self.me, combat.munchkins, odds, combat.deal)
        return self._as_it_stands

    def _upset(self, forecast: Forecast) -> float | None:
        """What the combat is worth after a change that is more than one of strength, if any."""
        me, combat, other = self.me, self.combat, forecast.newcomer
        party, margin = combat.munchkins, self.margin() + forecast.swing
        if forecast.setback > 0 and self._winning(party).wins:
            won = self.outlook.weigh(self._winning(party, forecast.setback))
            return self._hope(margin) * won + (1 - self._hope(margin)) * self._if_lost(me, party)
        if other:
            left = party if forecast.fate else []
            margin += weight(self.outlook, other)
            margin -= sum([weight(self.outlook, each) for each in left], 0.0)
            party = [other] if forecast.fate else [combat.fighter, other]
            return self._worth(me, party, self._odds(margin), None)
        if not forecast.gone:
            return None
        if len(forecast.gone) < len(combat.monsters):
            margin += sum([weight(self.outlook, each) for each in forecast.gone], 0.0)
            return self._worth(me, party, self._hope(margin), combat.deal)
        if forecast.fate == "kill":
            return self._if_won(me, party, combat.deal)
        treasures = self._treasures() * (forecast.fate == "defeat")
        return A_TREASURE * treasures * self.outlook.care(combat.fighter, me)

    def _in_order(self, pushes: list[Push]) -> list[Push]:
        """The cheapest for its size first, and each card once or as often as it can be used."""
        found: list[Push] = []
        for push in sorted(pushes, key=lambda each: each.price / abs(each.swing)):
            option, use = push.option, push.option.use
            if not any(each.option.card is option.card for each in found):
                limit = use.limit if use and option.action is Action.USE else None
                repeats = min(limit[0], len(self.me.hand)) if limit and not limit[2] else 1
                found += [push] * max(repeats, 1)
        return found

    def _pushing(
        self, pushes: list[Push], party: list[Player], margin: float, deal: Offer | None
    ) -> Plan:
        """Of the first few, or those less any one, or one alone: the best, largest first."""
        best = _NO_PLAN
        if not pushes:
            return best
        won, lost = self._if_won(self.me, party, deal), self._if_lost(self.me, party)
        a_treasure = (
            0.0 if self._winning(party).wins else A_TREASURE * self.outlook.care(party[0], self.me)
        )
        for end, last in enumerate(pushes):
            swing = loot = price = 0.0  # of those before `start`
            for start, push in enumerate(pushes[: end + 1]):
                odds = self._hope(margin + (swing + last.swing))
                worth = odds * (won + a_treasure * (loot + last.loot)) + (1 - odds) * lost
                worth -= price + last.price
                if worth > best[1]:
                    plan = [*pushes[:start], last]
                    best = (max(plan, key=lambda each: abs(each.swing)).option, worth)
                swing, loot, price = swing + push.swing, loot + push.loot, price + push.price
        return best

    def _asking(self, asks: list[Option], pushes: list[Push]) -> Plan:
        """The player who is least of a threat is tried first, and taken if that pays."""
        helpers = {each.target: each for each in asks if isinstance(each.target, Player)}
        reach = sum([each.swing for each in pushes], 0.0)
        best = _NO_PLAN
        for helper in sorted(helpers, key=self.outlook.chance):
            margin, party = self._margin_with(helper), [self.me, helper]
            odds = self._odds(margin)
            if odds > _SETTLED and (deal := self.terms(helper, odds)):
                plan: Plan = (helpers[helper], self._worth(self.me, party, odds, deal))
                if plan[1] > self._now() and odds > 1 - _SETTLED:
                    return plan
            elif odds <= _SETTLED < self._odds(margin + reach) and (
                deal := self.terms(helper, 1.0)
            ):
                # I must first make up the rest, and may then be refused after all.
                push, worth = self._pushing(pushes, party, margin, deal)
                plan = (push, self._now() + (worth - self._now()) * _OTHER_HELP)
            else:
                continue
            best = plan if plan[1] > best[1] else best
        return best

    def _margin_with(self, helper: Player) -> float:
        edge = sum([self._new_edge(helper, each) for each in self.combat.monsters], 0.0)
        return self.margin() + weight(self.outlook, helper) - edge

    def _new_edge(self, helper: Player, monster: Card) -> float:
        edge = self.outlook.edge_of(monster, helper)
        return edge and max(edge - self.outlook.edge_of(monster, self.combat.fighter), 0.0)

    def terms(self, helper: Player, odds: float | None = None) -> Offer | None:
        """The least that I would take in their place, and more than they have refused."""
        refused, most = self.view.refusals(helper), min(self._treasures(), 12)
        odds = self._odds(self._margin_with(helper)) if odds is None else odds
        party = [self.me, helper]
        short = self._without(helper) - self._worth(helper, party, odds, None)
        a_point = self._a_point_paid(helper, party)
        for share in range(refused[-1] + 1 if refused else 0, most + 1):
            if odds * (self._share(share, False) * a_point) > short:
                return Offer(self.me, helper, treasures=share, taker_first=False)
        return None

    def would_help(self, offer: Offer) -> bool:
        odds = self._odds(self._margin_with(self.me))
        joined = self._worth(self.me, [self.combat.fighter, self.me], odds, offer)
        return odds > _SETTLED and joined > self._without(self.me)

    def _without(self, helper: Player) -> float:
        """What a refusal is worth to them. Nobody else would help to end the game."""
        odds = self._odds(self.margin())
        odds += 0.0 if self.view.could_win_game() else (1 - odds) * _OTHER_HELP
        return self._worth(helper, [self.combat.fighter], odds, None)

    def after_the_roll(self, option: Option) -> float:
        """What it is worth to change one of the dice."""
        assert option.card
        combat, margin = self.combat, self.margin()
        roller, die = combat.rolled[option.number]
        forecast = Forecast(self.outlook, option.card, self.me, die).play(option)
        sign = 1 if isinstance(roller, Player) else -1
        odds = [self._odds(margin + sign * (face - die.amount)) for face in range(1, 7)]
        if forecast.sets_die:
            after = max(odds) if self.is_mine else min(odds)
        elif forecast.rerolls:
            after = sum(odds, 0.0) / len(odds)
        else:
            after = self._odds(margin + sign * forecast.shift + forecast.swing)
        if after == self._odds(margin):
            return self.outlook.weigh(forecast)
        party = combat.munchkins
        stake = self._if_won(self.me, party, combat.deal) - self._if_lost(self.me, party)
        return (after - self._odds(margin)) * stake + self.outlook.weigh(forecast)
