"""What the game asks of its players, and the few shapes in which it asks."""

from collections.abc import Callable, Generator, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar, cast

from kickdoor.runtime.definitions import Use
from kickdoor.runtime.state import Card, Event, Offer, Player, State, Thing
from kickdoor.runtime.zones import attached

Result = TypeVar("Result")
Picked = TypeVar("Picked", bound=Thing)

# A chance to act can be let go. Every other kind of decision is a choice that must be made.
CHANCES = frozenset(("setup", "turn", "aside", "combat", "answer"))


@dataclass(slots=True, eq=False)
class Option:
    """Never changed. An answer is one of the very options that were offered."""

    action: str
    card: Card | None = None
    target: Thing | None = None
    use: Use | None = None
    number: int = 0


PASS, YES, NO, DONE, BACK = (Option(action) for action in ("pass", "yes", "no", "done", "back"))


@dataclass(slots=True, eq=False)
class Decision:
    player: Player
    kind: str  # one of CHANCES, or pick, confirm, branch or number
    options: list[Option]
    reason: str = ""  # what a choice is for; `before` or `after` for an answer
    source: Card | None = None
    event: Event | None = None
    offer: Offer | None = None
    picked: Sequence[Thing] = ()  # so far, in a choice of several
    amount: int = 0  # how many or how much is still wanted; which `either` or `may` of the source
    by_value: bool = False  # `amount` is gold or the like, not a number of things
    continued: bool = False  # this is not the first step of a choice of several


Flow: TypeAlias = Generator[Decision, Option, Result]


def confirm(decision: Decision) -> Flow[bool]:
    decision.options[:0] = (YES, NO)
    return (yield decision) is YES


def number(player: Player, values: range, reason: str, source: Card | None) -> Flow[int]:
    if len(values) == 1:
        return values[0]
    options = [Option("number", number=value) for value in values]
    return (yield Decision(player, "number", options, reason, source)).number


def coins(player: Player, most: int, reason: str, offer: Offer | None = None) -> Flow[int]:
    """An amount of gold: in hundreds, or in larger steps for a fortune, or all of it."""
    if most <= 0:
        return 0
    step = 100 * (1 + most // 10_000)
    options = [Option("number", number=amount) for amount in (*range(0, most, step), most)]
    return (yield Decision(player, "number", options, reason, offer=offer)).number


def likeness(state: State, thing: Thing) -> Hashable:
    """The same for things between which there is nothing to choose."""
    if not isinstance(thing, Card) or thing.host:
        return thing
    if thing.at and not thing.face.is_item:
        return thing
    if thing.zone == "combat":
        return thing.face if _is_untouched(state, thing) else thing.original
    if attached(state, thing) or any(
        lasting.card is thing and thing.face.role == "curse" for lasting in state.lasting
    ):
        return thing
    return thing.face, thing.zone, thing.owner, thing.equipped, thing.traits, thing.at


def _is_untouched(state: State, monster: Card) -> bool:
    """Whether nothing has been played on a monster, or on its twin."""
    assert state.combat is not None
    marked = [card.host for card in state.combat.cards] + [each.owner for each in state.lasting]
    return monster.face.role == "monster" and not any(
        isinstance(card, Card) and card.original is monster.original for card in marked
    )


def distinct(state: State, things: Sequence[Picked]) -> list[Picked]:
    if len(things) < 2 or len({getattr(t, "face", t) for t in things}) == len(things):
        return list(things)
    first: dict[Hashable, Picked] = {}
    for thing in things:
        first.setdefault(likeness(state, thing), thing)
    return list(first.values())


def is_hidden(thing: Thing, player: Player) -> bool:
    return isinstance(thing, Card) and thing.zone == "hand" and thing.owner is not player


@dataclass(slots=True)
class Picking:
    """A choice of several things, made one at a time so that options never explode."""

    state: State
    player: Player
    reason: str
    source: Card | None = None
    offer: Offer | None = None
    by_value: bool = False
    shown: bool = False  # the candidates were revealed, so none is picked blind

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
            lambda so_far: [DONE, BACK][not is_enough(so_far) :],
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
        secret = [] if self.shown else [thing for thing in left if is_hidden(thing, self.player)]
        while (amount := wanted(picked)) > 0:
            fitting = [thing for thing in left if may_add([*picked, thing])] if may_add else left
            hidden = secret and [thing for thing in fitting if thing in secret]
            seen = [thing for thing in fitting if thing not in hidden] if hidden else fitting
            options = [Option("pick", None, thing) for thing in distinct(self.state, seen)]
            if hidden:
                holders = dict.fromkeys(card.owner for card in hidden if isinstance(card, Card))
                options += [Option("blind", target=holder) for holder in holders]
            options += exits(picked)
            if not options:
                break
            answer = options[0]
            if asked or len(options) > 1:
                known = [thing for thing in picked if thing not in secret] if secret else picked[:]
                answer = yield Decision(
                    self.player,
                    "pick",
                    options,
                    self.reason,
                    self.source,
                    None,
                    self.offer,
                    known,
                    amount,
                    self.by_value,
                    asked,
                )
                asked = True
            if answer.action == "blind":
                theirs = [t for t in hidden if getattr(t, "owner", None) is answer.target]
                choice = self.state.chance.choice(theirs)
            elif answer.action == "pick":
                choice = cast(Picked, answer.target)
            else:
                return picked, answer
            left.remove(choice)
            picked.append(choice)
        return picked, None
