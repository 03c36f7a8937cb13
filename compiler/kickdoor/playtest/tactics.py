"""How the greedy bot fights: for itself, and against whoever leads."""

from kickdoor.model.effects import Identity
from kickdoor.model.words.forms import Takes
from kickdoor.playtest.appraisal import A_DIE, REMOVALS, Impact, Prospect, Push
from kickdoor.playtest.outlook import NEVER, Outlook
from kickdoor.runtime.data.decisions import Option
from kickdoor.runtime.data.names import MONSTER, Action
from kickdoor.runtime.data.state import (
    MONSTERS,
    MUNCHKINS,
    Card,
    Combat,
    Offer,
    Player,
    Side,
    Thing,
)


class Tactics:
    def __init__(self, outlook: Outlook, combat: Combat) -> None:
        self.outlook, self.view, self.me, self.combat = outlook, outlook.view, outlook.me, combat
        self.uses: list[Option] = []  # those that I could make now
        self._known_margin: int | None = None
        self._known_aim: int | None = None
        self._known_reach: float | None = None

    def margin(self) -> int:
        """With any dice still to come taken as a little worse than is to be expected."""
        if self._known_margin is None:
            ours, theirs = self.view.dice(MUNCHKINS), self.view.dice(MONSTERS)
            luck = round(A_DIE * (ours - theirs) - 1) if ours or theirs else 0
            self._known_margin = self.view.margin() + luck
        return self._known_margin

    def aim(self) -> int:
        """Which way I want to push the margin: 1 to win, -1 to spoil a win, or 0."""
        if self._known_aim is None and self.view.is_fighting(self.me):
            self._known_aim = 1 if self.margin() <= 0 else 0
        elif self._known_aim is None:
            is_threat = self._leads(self.combat.fighter) or self.view.could_win_game()
            self._known_aim = -1 if is_threat and self.margin() > 0 else 0
        return self._known_aim

    def _leads(self, player: Player) -> bool:
        return self._is_ahead(player, self.me) and player is self.outlook.rival()

    def _is_ahead(self, player: Player, other: Player) -> bool:
        """And near enough to winning for that to matter."""
        is_higher = player.level > other.level
        return is_higher and player.level >= self.view.stat("winning_level", player) - 4

    def in_combat(self, option: Option, prospect: Prospect) -> float:
        """The option's score as a move in this combat; 0 if it has no bearing on it."""
        impact, aim = prospect.impact, self.aim()
        is_moot = not (aim and self.combat.monsters)
        if is_moot and prospect.purpose == "boost":
            return NEVER
        swing, ends_it = self._swing(option), not REMOVALS.isdisjoint(impact.verbs)
        ends_it = ends_it and self._can_end()
        if not (swing or ends_it or "recruit" in impact.verbs):
            return 0
        if aim > 0:
            if swing > 0 and self.margin() + self._reach() > 0:
                return 4 + self._fit(swing, 1 - self.margin()) - self._price(impact)
            if "recruit" in impact.verbs and isinstance(option.target, Player):
                return 5 if self._suffices(option.target) else NEVER
            is_free = option.action is Action.USE and impact.worth["you"] >= 0
            return (6 if is_free or "kill" in impact.verbs else 1) if ends_it else NEVER
        if aim and swing < 0 and (self.view.could_win_game() or self.margin() - self._reach() <= 0):
            return 4 + self._fit(-swing, self.margin()) - self._price(impact)
        takes_over = "redirect_combat" not in impact.verbs or option.target is self.me
        spoils = ends_it and takes_over and "kill" not in impact.verbs
        return 3 if aim and spoils and self.view.could_win_game() else NEVER

    def _can_end(self) -> bool:
        return all(self.view.allowed("be_removed", foe) for foe in self.combat.monsters)

    def _fit(self, size: float, needed: float) -> float:
        """Best is the smallest that is enough, and then the largest."""
        return 1 - (size - needed) / 100 if size >= needed else size / 100

    def _price(self, impact: Impact) -> float:
        return -min(impact.worth["you"], 0) / 100

    def _reach(self) -> float:
        """How far I could push the margin my way, with all that I can use now."""
        if self._known_reach is not None:
            return self._known_reach
        best: dict[tuple[Card | None, object], float] = {}
        for option in self.uses:
            if option.use and self.outlook.prospect(option).is_martial:
                limit, repeats = option.use.limit, 1
                if limit and not limit[2] and option.action is Action.USE:
                    repeats = min(limit[0], max(len(self.view.hand), 1))
                key = (option.card, option.use)
                best[key] = max(best.get(key, 0), self.aim() * self._swing(option) * repeats)
        self._known_reach = sum(best.values(), 0.0)
        return self._known_reach

    def _swing(self, option: Option) -> float:
        """By how much the option would change the munchkins' lead."""
        view, card, target = self.view, option.card, option.target
        assert card
        prospect, swing = self.outlook.prospect(option), 0.0
        impact = prospect.impact
        for push in prospect.pushes:
            side = self._side(push, target)
            if side < 0 or view.allowed("count", self.combat.fighter, card):
                swing += side * push.size
        monster = target if isinstance(target, Card) else card
        if monster.face.role is MONSTER and impact.verbs & {"summon", "copy"}:
            swing -= view.stat("strength", monster)
        if Takes.HELPER in impact.objects and self.combat.helper:
            swing -= self._weight(self.combat.helper)
        for guise in impact.guises:
            swing += self._swing_of(guise, target or self.me)
        if impact.takes_target and "equip" in impact.verbs:
            swing += max(1 - self.margin(), 0)
        return swing

    def _swing_of(self, guise: Identity, thing: Thing) -> float:
        """Counting as something brings on what the other side has `against` that, or ends it."""
        view, word = self.view, guise.word.id
        if isinstance(thing, Card):
            sign, is_so = 1, word in thing.face.words
            foes = [card for each in self.combat.munchkins for card in each.table if card.since]
        elif isinstance(thing, Player) and view.is_fighting(thing):
            sign, is_so = -1, any(word in card.traits for card in thing.table)
            foes = self.combat.monsters
        else:
            return 0
        size = sum([self.outlook.appraise(card).against.get(word, 0) for card in foes], 0.0)
        return sign * size * (guise.holds - view.counts_as(thing).get(word, is_so))

    def _side(self, push: Push, target: Thing | None) -> int:
        """1 if it is a push for the munchkins, -1 for the monsters, else 0."""
        if push.is_aimed and isinstance(target, Side):
            return 1 if target is MUNCHKINS else -1
        if push.is_aimed and isinstance(target, Player):
            return self.view.is_fighting(target)
        return self.view.is_fighting(self.me) if push.is_mine else push.side

    def _suffices(self, helper: Player) -> bool:
        return self.margin() + self._weight(helper) + self._reach() > 0

    def _weight(self, helper: Player) -> float:
        dice = self.view.stat("dice", helper) if self.view.map else 0
        return self.view.stat("strength", helper) + A_DIE * dice

    def next_price(self, helper: Player) -> int:
        """Start at what I would ask in their place, and go up by one after each refusal."""
        refused, fair = self.view.refusals(helper), 1 + self._is_ahead(self.me, helper)
        return refused[-1] + 1 if refused else min(fair, self.view.at_stake("treasures"))

    def asking(self, option: Option) -> float:
        helper = option.target
        # One at a time, since each may come at another price.
        if not isinstance(helper, Player) or self.margin() > 0:
            return NEVER
        price, short = self.next_price(helper), -self.margin() - self._weight(helper)
        # Nobody joins a fight that is lost even with them, or hands over the game, at any price.
        is_hopeless = short >= 0 or self.view.could_win_game()
        if price > self.view.at_stake("treasures") or (is_hopeless and self.view.refusals(helper)):
            return NEVER
        return 3 - price / 10 - helper.level / 1000 if short < 0 or short < self._reach() else NEVER

    def would_help(self, offer: Offer) -> bool:
        # Whoever may help against the Boss wins with the fighter.
        if self.view.could_win_game() or self.margin() + self._weight(self.me) <= 0:
            return self.view.could_win_game() and bool(self.combat.boss)
        bonus = self.outlook.reward("kill") / 3
        pay = (offer.treasures or 0) + sum(map(self.outlook.keeping, offer.given), 0.0) / 2 + bonus
        pay += offer.gold / 400
        return pay >= (2 if self._leads(offer.giver) else 1)

    def after_the_roll(self, option: Option) -> float:
        """Change a die of my side if that could save the combat, or a monster's to spoil one."""
        combat, margin = self.combat, self.view.margin()
        roller, die = combat.rolled[option.number]
        is_ours = isinstance(roller, Player)
        shift = self.outlook.prospect(option).impact.shift
        if shift and (shift > 0) != (is_ours == self.view.is_fighting(self.me)):
            return NEVER
        if self.view.is_fighting(self.me):
            return (
                2
                if margin <= 0 < margin + (6 - die.amount if is_ours else die.amount - 1)
                else NEVER
            )
        is_close = margin > 0 >= margin - (die.amount - 1 if is_ours else 6 - die.amount)
        return 2 if is_close and combat.fighter is self.outlook.rival() else NEVER
