"""How the greedy bot values cards and fights: for itself, and against whoever leads."""

from collections.abc import Mapping

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.playtest.appraisal import A_DIE, REMOVALS, Appraisal, Impact, Prospect, Push
from kickdoor.playtest.lazy import lazy
from kickdoor.runtime.decisions import Decision, Option
from kickdoor.runtime.state import MONSTERS, MUNCHKINS, Card, Offer, Player, Side, Thing
from kickdoor.runtime.view import View

NO = -1.0


class Tactics:
    def __init__(self, view: View, decision: Decision, appraisals: Mapping[str, Appraisal]) -> None:
        self.view, self.me, self.decision = view, view.me, decision
        self._appraisals = appraisals
        self.combat = view.combat if decision.kind == "combat" else None  # that I am to move in

    def appraise(self, card: Card) -> Appraisal:
        return self._appraisals[card.face.key]

    def prospect(self, option: Option) -> Prospect:
        assert option.card and option.use
        return self._appraisals[option.card.face.key].prospects[option.use.id]

    def usefulness(self, card: Card) -> float:
        """What a card does for me, apart from its gold."""
        appraisal = self._appraisals[card.face.key]
        if card.face.role == "item":
            return appraisal.in_play if card.equipped else 0.1 * appraisal.in_play
        if card.zone == "table" and card.face.role != "oneshot":
            return 1 + appraisal.in_play
        return 0.5 * appraisal.in_hand

    def keeping(self, card: Card) -> float:
        if card.owner is self.me:
            return self.usefulness(card) + card.face.gold / 600
        appraisal = self._appraisals[card.face.key]
        return appraisal.in_hand + appraisal.in_play / 2

    def reward(self, event: str) -> float:
        """What my cards give me when this happens."""
        working = (card for card in (*self.me.table, *self.me.rules) if card.since)
        return sum(self.appraise(card).after.get(event, 0) for card in working)

    def reserves(self) -> int:
        """What my one-shots could add to a combat."""
        held = (*self.me.table, *self.view.hand)
        return sum(
            card.face.numbers.get("bonus", 0) for card in held if card.face.role == "oneshot"
        )

    def welcomes(self, impact: Impact) -> bool:
        """Whether I want what a `transform` brings: any card but a curse, or a fight I can win."""
        card = self._appraisals[impact.becomes or ""].card
        if card.role != Role.MONSTER:
            return card.role != Role.CURSE
        varies = any(isinstance(each, e.Modifier) and each.helps is None for each in card.abilities)
        reach = self.reserves()
        return self.view.stat("strength", self.me) + reach > card.numbers["level"] + 6 * varies

    @lazy
    def rival(self) -> Player | None:
        """The other player who is closest to winning."""
        others = [player for player in self.view.players if player is not self.me]
        top = max([player.level for player in others], default=0)
        ahead = [player for player in others if player.level == top]
        if len(ahead) == 1:
            return ahead[0]
        return max(ahead, key=lambda player: self.view.stat("strength", player), default=None)

    @lazy
    def margin(self) -> int:
        """With any dice still to come taken as a little worse than is to be expected."""
        if self.view.map is None:
            return self.view.margin()
        ours, theirs = self.view.dice(MUNCHKINS), self.view.dice(MONSTERS)
        return self.view.margin() + round(A_DIE * (ours - theirs) - bool(ours or theirs))

    @lazy
    def _would_win_game(self) -> bool:
        return self.view.could_win_game()

    @lazy
    def _aim(self) -> int:
        """Which way I want to push the margin: 1 to win, -1 to spoil a win, or 0."""
        assert self.combat is not None
        if self.view.is_fighting(self.me):
            return self.margin <= 0
        is_threat = self._leads(self.combat.fighter) or self._would_win_game
        return -(is_threat and self.margin > 0)

    def _leads(self, player: Player) -> bool:
        is_ahead = player.level > self.me.level
        is_near = is_ahead and player.level >= self.view.stat("winning_level", player) - 4
        return is_near and player is self.rival

    def in_combat(self, option: Option, prospect: Prospect) -> float:
        """The option's score as a move in this combat; 0 if it has no bearing on it."""
        impact, aim = prospect.impact, self._aim
        is_moot = not (aim and self.combat and self.combat.monsters)
        if is_moot and prospect.purpose == "boost":
            return NO
        swing, ends_it = self._swing(option), not REMOVALS.isdisjoint(impact.verbs)
        ends_it = ends_it and self._can_end()
        if not (swing or ends_it or "recruit" in impact.verbs):
            return 0
        if aim > 0:
            if swing > 0 and self.margin + self._reach > 0:
                return 4 + self._fit(swing, 1 - self.margin) - self._price(impact)
            if "recruit" in impact.verbs and isinstance(option.target, Player):
                return 5 if self._suffices(option.target) else NO
            is_free = option.action == "use" and impact.worth["you"] >= 0
            return (6 if is_free or "kill" in impact.verbs else 1) if ends_it else NO
        if aim and swing < 0 and (self._would_win_game or self.margin - self._reach <= 0):
            return 4 + self._fit(-swing, self.margin) - self._price(impact)
        takes_over = "redirect_combat" not in impact.verbs or option.target is self.me
        spoils = ends_it and takes_over and "kill" not in impact.verbs
        return 3 if aim and spoils and self._would_win_game else NO

    def _can_end(self) -> bool:
        assert self.combat is not None
        return all(self.view.allowed("be_removed", foe) for foe in self.combat.monsters)

    def _fit(self, size: float, needed: float) -> float:
        """Best is the smallest that is enough, and then the largest."""
        return 1 - (size - needed) / 100 if size >= needed else size / 100

    def _price(self, impact: Impact) -> float:
        return -min(impact.worth["you"], 0) / 100

    @lazy
    def _reach(self) -> float:
        """How far I could push the margin my way, with all that I can use now."""
        best: dict[tuple[Card | None, object], float] = {}
        for option in self.decision.options:
            if option.use and self.prospect(option).is_martial:
                limit, repeats = option.use.limit, 1
                if limit and not limit[2] and option.action == "use":
                    repeats = min(limit[0], max(len(self.view.hand), 1))
                key = (option.card, option.use)
                best[key] = max(best.get(key, 0), self._aim * self._swing(option) * repeats)
        return sum(best.values())

    def _swing(self, option: Option) -> float:
        """By how much the option would change the munchkins' lead."""
        view, card, target = self.view, option.card, option.target
        assert card and self.combat
        prospect, swing = self.prospect(option), 0.0
        impact = prospect.impact
        for push in prospect.pushes:
            side = self._side(push, target)
            if side < 0 or view.allowed("count", self.combat.fighter, card):
                swing += side * push.size
        monster = target if isinstance(target, Card) else card
        if monster.face.role == "monster" and impact.verbs & {"summon", "copy"}:
            swing -= view.stat("strength", monster)
        if impact.takes_target and "equip" in impact.verbs:
            swing += max(1 - self.margin, 0)
        return swing

    def _side(self, push: Push, target: Thing | None) -> int:
        """1 if it is a push for the munchkins, -1 for the monsters, else 0."""
        if push.is_aimed and isinstance(target, Side):
            return 1 if target is MUNCHKINS else -1
        if push.is_aimed and isinstance(target, Player):
            return self.view.is_fighting(target)
        return self.view.is_fighting(self.me) if push.is_mine else push.side

    def _suffices(self, helper: Player) -> bool:
        return self.margin + self._weight(helper) + self._reach > 0

    def _weight(self, helper: Player) -> float:
        dice = self.view.stat("dice", helper) if self.view.map else 0
        return self.view.stat("strength", helper) + A_DIE * dice

    @lazy
    def _treasures(self) -> int:
        return self.view.at_stake("treasures")

    def next_price(self, helper: Player) -> int:
        """Start at one treasure, and go up by one after each refusal."""
        refused = self.view.refusals(helper)
        return refused[-1] + 1 if refused else min(1, self._treasures)

    def asking(self, option: Option) -> float:
        helper = option.target
        # One at a time, since each may come at another price.
        if not isinstance(helper, Player) or self.margin > 0 or not self._suffices(helper):
            return NO
        price = self.next_price(helper)
        is_hopeless = self._would_win_game and self.view.refusals(helper)
        if price > self._treasures or is_hopeless:
            return NO
        return 3 - price / 10 - helper.level / 1000

    def would_help(self, offer: Offer) -> bool:
        view = self.view
        # Whoever may help against the Boss wins with the fighter.
        if self._would_win_game or self.margin + self._weight(self.me) <= 0:
            return self._would_win_game and view.combat is not None and bool(view.combat.boss)
        bonus = self.reward("kill") / 3
        pay = (offer.treasures or 0) + sum(map(self.keeping, offer.given)) / 2 + bonus
        pay += offer.gold / 400
        return pay >= (2 if self._leads(offer.giver) else 1)
