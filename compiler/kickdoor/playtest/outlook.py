"""How the greedy bot values cards and players, at one decision."""

from collections.abc import Mapping
from typing import Final

from kickdoor.model import effects as e
from kickdoor.model.cards import Role as Printed
from kickdoor.playtest.appraisal import Appraisal, Impact, Prospect
from kickdoor.runtime.data.decisions import Decision, Option
from kickdoor.runtime.data.names import ITEM, ONESHOT, TABLE
from kickdoor.runtime.data.state import Card, Player
from kickdoor.runtime.view import View

NEVER: Final = -1.0  # the score of what the bot does not want; passing scores 0
ENDING: Final = 0.1  # the score of moving the turn on
SAFE_HEALTH: Final = 2
_A_LEVEL: Final = 2.2  # the strength that the bot will give up for one


class Outlook:
    def __init__(self, view: View, decision: Decision, appraisals: Mapping[str, Appraisal]) -> None:
        self.view, self.me, self.decision = view, view.me, decision
        self.appraisals = appraisals
        self._rival: Player | None = None

    def appraise(self, card: Card) -> Appraisal:
        return self.appraisals[card.face.key]

    def prospect(self, option: Option) -> Prospect:
        assert option.card and option.use
        return self.appraisals[option.card.face.key].prospects[option.use.id]

    def usefulness(self, card: Card) -> float:
        """What a card does for me, apart from its gold."""
        appraisal = self.appraisals[card.face.key]
        if card.face.role is ITEM:
            return appraisal.in_play if card.equipped else 0.1 * appraisal.in_play
        if card.zone is TABLE and card.face.role is not ONESHOT:
            return 1 + appraisal.in_play
        return 0.5 * appraisal.in_hand

    def keeping(self, card: Card) -> float:
        if card.owner is self.me:
            return self.usefulness(card) + card.face.gold / 600
        return self.appraise(card).as_a_prize

    def reward(self, event: str) -> float:
        """What my cards give me when this happens."""
        working = (card for card in (*self.me.table, *self.me.rules) if card.since)
        return sum(self.appraise(card).after.get(event, 0) for card in working)

    def reserves(self) -> int:
        """What my one-shots could add to a combat."""
        held = (*self.me.table, *self.view.hand)
        return sum(card.face.numbers.get("bonus", 0) for card in held if card.face.role is ONESHOT)

    def welcomes(self, impact: Impact) -> bool:
        """Whether I want what a `transform` brings: any card but a curse, or a fight I can win."""
        card = self.appraisals[impact.becomes or ""].card
        if card.role != Printed.MONSTER:
            return card.role != Printed.CURSE
        varies = any(isinstance(each, e.Modifier) and each.helps is None for each in card.abilities)
        reach = self.reserves()
        return self.view.stat("strength", self.me) + reach > card.numbers["level"] + 6 * varies

    def rival(self) -> Player | None:
        """The other player who is closest to winning."""
        if self._rival is None:
            others = [player for player in self.view.players if player is not self.me]
            top = max([player.level for player in others], default=0)
            ahead = [player for player in others if player.level == top]
            self._rival = ahead[0] if len(ahead) == 1 else max(ahead, key=self._might, default=None)
        return self._rival

    def _might(self, player: Player) -> int:
        return self.view.stat("strength", player)

    def is_wounded(self) -> bool:
        """Enough to give up a level for it."""
        return self.me.health < SAFE_HEALTH

    def unkept(self) -> int:
        """How many cards charity would take."""
        return len(self.me.hand) - self.view.stat("hand_limit", self.me)

    def upgrade(self) -> tuple[Card | None, list[Card]]:
        """The carried item that would add most, and what must come off for it."""
        best: tuple[Card | None, list[Card]] = (None, [])
        most = 0.01
        for item, off in self.view.swaps().items():
            gain = self.appraise(item).in_play - sum([self.appraise(o).in_play for o in off], 0.0)
            if gain > most:
                best, most = (item, off), gain
        return best

    def sale(self) -> list[Card] | None:
        """The least useful items that buy a level, if it is worth them."""
        if (prices := self.view.wares()) is None:
            return None
        till = self.view.till()
        if self.me.gold and till.proceeds([])[0]:
            return []
        uses = {card: self.usefulness(card) for card, gold in prices.items() if gold}
        sold, loss = [], 0.0
        for card in sorted(uses, key=lambda card: uses[card] / prices[card]):
            sold.append(card)
            loss += uses[card]
            if levels := till.proceeds([prices[each] for each in sold])[0]:
                return sold if loss <= _A_LEVEL * levels else None
        return None
