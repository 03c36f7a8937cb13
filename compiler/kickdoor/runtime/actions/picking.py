"""The few shapes in which a player is asked to choose."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from kickdoor.runtime.data.decisions import BACK, DONE, NO, YES, Decision, Flow, Option
from kickdoor.runtime.data.names import Action, Ask
from kickdoor.runtime.data.state import Card, Offer, Player, State
from kickdoor.runtime.queries import places
from kickdoor.runtime.queries.likeness import Picked, distinct


def confirm(
    player: Player,
    reason: str,
    offer: Offer | None = None,
    source: Card | None = None,
    which: int = 0,
) -> Flow[bool]:
    asked = Decision(player, Ask.CONFIRM, [YES, NO], reason, source, offer=offer, amount=which)
    return (yield asked) is YES


def number(player: Player, values: range, reason: str, source: Card | None) -> Flow[int]:
    if len(values) == 1:
        return values[0]
    options = [Option(Action.NUMBER, number=value) for value in values]
    return (yield Decision(player, Ask.NUMBER, options, reason, source)).number


def coins(player: Player, most: int, reason: str, offer: Offer | None = None) -> Flow[int]:
    """An amount of gold: in hundreds, or in larger steps for a fortune, or all of it."""
    if most <= 0:
        return 0
    step = 100 * (1 + most // 10_000)
    options = [Option(Action.NUMBER, number=amount) for amount in (*range(0, most, step), most)]
    return (yield Decision(player, Ask.NUMBER, options, reason, offer=offer)).number


class Picking:
    """A choice of several things, made one at a time so that options never explode."""

    def __init__(
        self,
        state: State,
        player: Player,
        reason: str,
        source: Card | None = None,
        offer: Offer | None = None,
        shown: bool = False,  # the candidates were revealed, so none is picked blind
    ) -> None:
        self.state, self.player, self.reason = state, player, reason
        self.source, self.offer, self.shown, self.by_value = source, offer, shown, False

    def exactly(
        self,
        candidates: Sequence[Picked],
        count: int,
        may_add: Callable[[list[Picked]], bool] | None = None,
    ) -> Flow[list[Picked]]:
        """That many, or all that there are."""
        if count >= len(candidates) or count <= 0 or len(distinct(self.state, candidates)) == 1:
            return list(candidates[: max(count, 0)])
        return (yield from self.until(candidates, lambda picked: count - len(picked), may_add))

    def totalling(self, values: Mapping[Picked, int], amount: int) -> Flow[list[Picked]]:
        """Things worth at least so much, or all of them if they are worth less."""
        if sum(values.values()) < amount:
            return list(values)
        useful = [thing for thing, value in values.items() if value > 0]

        def wanted(picked: list[Picked]) -> int:
            return amount - sum(values[thing] for thing in picked)

        if amount > 0 and all(wanted(useful) + values[thing] > 0 for thing in useful):
            return useful
        if amount > 0 and len(distinct(self.state, useful)) == 1:
            return useful[: -(-amount // values[useful[0]])]
        self.by_value = True
        return (yield from self.until(useful, wanted))

    def until(
        self,
        candidates: Sequence[Picked],
        wanted: Callable[[list[Picked]], int],
        may_add: Callable[[list[Picked]], bool] | None = None,
        exits: Callable[[list[Picked]], list[Option]] = lambda _picked: [],
    ) -> Flow[list[Picked]]:
        """Pick while more is wanted, or until an exit is taken."""
        picked, _ = yield from self._run(candidates, wanted, may_add, exits)
        return picked

    def freely(
        self, candidates: Sequence[Picked], is_enough: Callable[[list[Picked]], bool]
    ) -> Flow[list[Picked] | None]:
        """Pick any number and say when it is done, or take the whole move back."""
        picked, exit = yield from self._run(
            candidates,
            lambda _picked: 1,
            None,
            lambda so_far: [DONE, BACK] if is_enough(so_far) else [BACK],
        )
        return None if exit is BACK else picked

    def _run(
        self,
        candidates: Sequence[Picked],
        wanted: Callable[[list[Picked]], int],
        may_add: Callable[[list[Picked]], bool] | None,
        exits: Callable[[list[Picked]], list[Option]],
    ) -> Flow[tuple[list[Picked], Option | None]]:
        left, asked = list(candidates), False
        picked: list[Picked] = []
        secret = (
            [] if self.shown else [thing for thing in left if places.is_hidden(thing, self.player)]
        )
        while (amount := wanted(picked)) > 0:
            fitting = [thing for thing in left if may_add([*picked, thing])] if may_add else left
            hidden = secret and [thing for thing in fitting if thing in secret]
            seen = [thing for thing in fitting if thing not in hidden] if hidden else fitting
            options = [Option(Action.PICK, None, thing) for thing in distinct(self.state, seen)]
            if hidden:
                holders = dict.fromkeys(card.owner for card in hidden if isinstance(card, Card))
                options += [Option(Action.BLIND, target=holder) for holder in holders]
            options += exits(picked)
            if not options:
                break
            answer = options[0]
            if asked or len(options) > 1:
                known = [thing for thing in picked if thing not in secret] if secret else picked[:]
                decision = Decision(self.player, Ask.PICK, options, self.reason, self.source)
                decision.offer, decision.picked, decision.amount = self.offer, known, amount
                decision.by_value, decision.continued = self.by_value, asked
                decision.is_shown = self.shown
                answer = yield decision
                asked = True
            if answer.action is Action.BLIND:
                theirs = [t for t in hidden if getattr(t, "owner", None) is answer.target]
                choice = self.state.chance.choice(theirs)
            elif answer.action is Action.PICK:
                choice = cast(Picked, answer.target)
            else:
                return picked, answer
            left.remove(choice)
            picked.append(choice)
        return picked, None
