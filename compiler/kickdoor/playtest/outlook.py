"""How the greedy bot values positions: its own, and the others' by how likely each is to win."""

from collections.abc import Mapping
from math import exp
from typing import Final

from kickdoor.playtest.appraisal import A_COIN, Appraisal, Prospect
from kickdoor.runtime.data.decisions import Decision, Option
from kickdoor.runtime.data.names import CURSE, ITEM, MONSTER, ONESHOT, TABLE, TRAIT
from kickdoor.runtime.data.state import Card, Player
from kickdoor.runtime.view import BACK_OF_A_CARD, View

NEVER: Final = -1.0  # the score of what the bot does not want; passing scores 0
ENDING: Final = 0.1  # the score of moving the turn on
SAFE_HEALTH: Final = 2

# In points, as an appraisal is.
A_LEVEL: Final = 3.0
A_TREASURE: Final = 1.8
A_CARD: Final = 1.0  # of which nothing is known
_PREY: Final = 1.3  # a monster in hand that its holder could beat
_HEALTH: Final = [-8.0, 0.0, 3.0, 4.5]  # by how much is left; any more is worth a point each

_EDGE: Final = 0.12  # what a point adds to the logarithm of a player's odds of winning
_THE_GAME: Final = 30.0  # to lose it now is worse than whatever else could happen
_SHARED: Final = 0.1  # a munchkin wants to win alone: what it makes of a win that is not


class Ledger:
    """What each player stands to gain, and the odds that each wins the game then and there."""

    def __init__(self) -> None:
        self.gains: dict[Player, float] = {}
        self.wins: dict[Player, float] = {}

    def add(self, player: Player, points: float) -> None:
        self.gains[player] = self.gains.get(player, 0.0) + points

    def include(self, other: "Ledger", odds: float = 1.0) -> None:
        for player, points in other.gains.items():
            self.add(player, odds * points)
        for player, chance in other.wins.items():
            self.wins[player] = max(self.wins.get(player, 0.0), odds * chance)


class Outlook:
    """It lasts for one decision."""

    def __init__(self, view: View, decision: Decision, appraisals: Mapping[str, Appraisal]) -> None:
        self.view, self.me, self.decision = view, view.me, decision
        self.appraisals = appraisals
        self._chances: list[float] | None = None
        self._unkept: int | None = None
        self._to_go: dict[Player, int] = {}
        self._kept: dict[Card, float] = {}

    def appraise(self, card: Card) -> Appraisal:
        return self.appraisals[card.face.key]

    def prospect(self, option: Option) -> Prospect:
        assert option.card and option.use
        return self.appraisals[option.card.face.key].prospects[option.use.id]

    def chance(self, player: Player) -> float:
        """To win the game, going by the levels that each still needs and by their gear."""
        return (self._chances or self._all_chances())[player.seat]

    def _all_chances(self) -> list[float]:
        odds = []
        strengths = self.view.strengths()
        for player in self.view.players:
            gear = strengths[player.seat] - player.level
            odds.append(exp(_EDGE * within(gear - A_LEVEL * self.to_go(player), -100.0, 100.0)))
        total = sum(odds, 0.0)
        self._chances = [within(each / total, 0.02, 0.9) for each in odds]
        return self._chances

    def care(self, player: Player, judge: Player) -> float:
        """What a point of one player's is to another. A rival's costs more the nearer they are."""
        if player is judge:
            return 1.0
        chances = self._chances or self._all_chances()
        return -chances[player.seat] / (1 - chances[judge.seat])

    def weigh(self, ledger: Ledger, judge: Player | None = None) -> float:
        """What it all comes to for me, or for another who reasons as I do."""
        judge, total = judge or self.me, 0.0
        for player, points in ledger.gains.items():
            total += points and points * self.care(player, judge)
        if not ledger.wins:
            return total
        ends, chance = max(ledger.wins.values()), self.chance(judge)
        won = ledger.wins.get(judge, 0.0) * (_SHARED if len(ledger.wins) > 1 else 1.0)
        return (1 - ends) * total + _THE_GAME * (won - ends * chance) / (chance * (1 - chance))

    def to_go(self, player: Player) -> int:
        if player not in self._to_go:
            self._to_go[player] = self.view.stat("winning_level", player) - player.level
        return self._to_go[player]

    def levels(self, player: Player, change: float) -> float:
        """How much of a change in level would come about, short of the winning one."""
        if change < 0:
            return max(change, 1.0 - player.level)
        return min(change, max(self.to_go(player) - 1.0, 0.0))

    def health(self, player: Player, change: float) -> float:
        after = min(max(round(player.health + change), 0), max(player.markers, player.health))
        return _worth_of_health(after) - _worth_of_health(player.health)

    def keeping(self, card: Card) -> float:
        """What a card is worth to whoever has it."""
        owner = card.owner
        if card.face is BACK_OF_A_CARD or owner is None:
            return A_CARD
        if card not in self._kept:
            self._kept[card] = self._with_gold(card, owner, self.usefulness(card, owner))
        return self._kept[card]

    def roughly(self, card: Card) -> float:
        """The same at a glance: enough to tell which of several cards would go first."""
        if card.face is BACK_OF_A_CARD:
            return A_CARD
        appraisal = self.appraisals[card.face.key]
        return appraisal.roughly_in_play if card.since else appraisal.roughly_in_hand

    def getting(self, card: Card, player: Player) -> float:
        """What a card would be worth to someone who does not have it."""
        if card.face is BACK_OF_A_CARD:
            return A_CARD
        return self._with_gold(card, player, self._in_reserve(card, player))

    def _with_gold(self, card: Card, player: Player, use: float) -> float:
        if not card.face.gold:
            return use
        price = card.face.gold * A_COIN * (1.0 if self.to_go(player) > 1 else 0.2)
        return use + price / 4 if use > price else price + use / 4

    def usefulness(self, card: Card, owner: Player) -> float:
        """What a card does for its owner, apart from its gold."""
        appraisal, role = self.appraisals[card.face.key], card.face.role
        if card.zone is not TABLE or role is ONESHOT:
            return self._in_reserve(card, owner)
        if role is ITEM:
            return appraisal.in_play * (1.0 if card.equipped else 0.1)
        if role is CURSE:
            return appraisal.in_play
        return self.as_a_trait(card, owner) if role is TRAIT else 1 + appraisal.in_play

    def _in_reserve(self, card: Card, player: Player) -> float:
        appraisal, role = self.appraisals[card.face.key], card.face.role
        if role is ITEM:
            off = self.view.in_the_way(player, card)
            gain = 0.0 if off is None else self.gain_by(card, off)
            return max(gain, 0.1 * appraisal.in_play)
        if role is MONSTER and self.can_beat(player, card):
            return _PREY + card.face.numbers.get("treasures", 0) / 4
        return appraisal.in_hand

    def gain_by(self, item: Card, off: list[Card]) -> float:
        lost = sum([self.appraise(each).in_play for each in off], 0.0) if off else 0.0
        return self.appraise(item).in_play - lost

    def as_a_trait(self, card: Card, player: Player) -> float:
        """With the items that it lets a player use, and less those that it rules out."""
        worth, lacking = 1 + self.appraise(card).in_play, self.view.lacking(card.face.kind)
        for item in player.table + player.hand if player is self.me else player.table:
            if item.face.only and (demands := self.appraise(item).demands):
                sign = demands.get(card.face.trait or "", 0)
                for word in lacking:
                    sign -= demands.get(word, 0)
                worth += 0.7 * sign * self.appraise(item).in_play
        return worth

    def can_beat(self, player: Player, monster: Card) -> bool:
        """Alone, and before anyone interferes."""
        lead = self.view.stat("strength", player) - monster.face.numbers.get("level", 0)
        return lead > 0 and lead > self.edge_of(monster, player)

    def edge_of(self, monster: Card, player: Player) -> float:
        """What a monster has against what a player is."""
        edge = 0.0
        for word, size in self.appraise(monster).against.items():
            edge += size if self.view.bears(player, word, monster) else 0.0
        return edge

    def reserves(self) -> int:
        """What my one-shots could add to a combat."""
        held = self.me.table + self.view.hand
        return sum([x.face.numbers.get("bonus", 0) for x in held if x.face.role is ONESHOT])

    def unkept(self) -> int:
        """How many cards charity would take."""
        if self._unkept is None:
            self._unkept = len(self.me.hand) - self.view.stat("hand_limit", self.me)
        return self._unkept


def within(number: float, least: float, most: float) -> float:
    return least if number < least else most if number > most else number


def _worth_of_health(health: int) -> float:
    return _HEALTH[health] if health < len(_HEALTH) else _HEALTH[-1] + health - len(_HEALTH) + 1
