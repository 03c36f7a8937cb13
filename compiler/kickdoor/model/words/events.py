"""The events: what follows `before`, `after`, `since` or `until`."""

from dataclasses import KW_ONLY
from enum import Enum, auto

from kickdoor.model.effects import Type
from kickdoor.model.nodes import node
from kickdoor.model.words.game import DUNGEON, TABLE, Phase, Structure

PLAYER, CARD, MONSTER = Type.PLAYER, Type.CARD, Type.MONSTER
_BOTH, _AFTER = ("before", "after"), ("after",)
WATCHED = "change"  # the event of a `whenever`


class Luck(Enum):
    """What an event is for the player to whom it happens, and so whether a bot would stop it."""

    GOOD = auto()
    BAD = auto()
    NEUTRAL = auto()


@node
class EventWord:
    meaning: str
    _: KW_ONLY
    only_in: Structure | None
    phase: Phase
    timings: tuple[str, ...]
    answered: bool  # whether players get a chance to respond, so that `when` can name it
    cancels: bool  # whether `cancel` can stop it
    subject: Type | None
    subject_kind: str | None  # what its subject is called, where that is more than "a card"
    amount: bool  # whether it has one
    drawn: bool  # likewise, once it has happened
    counts_as: str | None  # a wider event, whose triggers it fires too
    is_brief: bool  # whether no fight, flight or charity fits between its `before` and `after`
    runs_out: bool  # whether it uses something up, so that a chain of them ends by itself
    luck: Luck

    @property
    def meets_monsters(self) -> bool:
        """Whether it can happen while a monster is in play."""
        return not self.phase.is_outside_combat


# fmt: off
EVENTS = {
    "turn": EventWord("Your turn. Cancelled, you skip it.",
        only_in=None, phase=Phase.PEACE, timings=_BOTH, answered=False, cancels=True,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=False, runs_out=False, luck=Luck.NEUTRAL),
    "kick": EventWord("You kick open the door, and find `subject`. Cancelled, you find nothing.",
        only_in=TABLE, phase=Phase.PEACE, timings=_BOTH, answered=True, cancels=True,
        subject=CARD, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "loot": EventWord("You loot the room.",
        only_in=TABLE, phase=Phase.PEACE, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "charity": EventWord("You give away your excess cards.",
        only_in=None, phase=Phase.CHARITY, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=False, runs_out=False, luck=Luck.NEUTRAL),
    "sale": EventWord("You sell items, for `amount` levels.",
        only_in=None, phase=Phase.PEACE, timings=_AFTER, answered=False, cancels=False,
        subject=None, subject_kind=None, amount=True, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "trade": EventWord("You get the item `subject` in a trade.",
        only_in=None, phase=Phase.ANY, timings=_AFTER, answered=False, cancels=False,
        subject=CARD, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "hack": EventWord("You `hack` the space `subject`.",
        only_in=TABLE, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=CARD, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "draw": EventWord("You draw `amount` cards.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=True, drawn=True, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "faceup_draw": EventWord("A `draw` that all see, such as kicking the door.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=True, drawn=True, counts_as="draw",
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "roll": EventWord("You roll a die, which shows `amount`.",
        only_in=None, phase=Phase.ANY, timings=_AFTER, answered=True, cancels=False,
        subject=None, subject_kind=None, amount=True, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "play": EventWord("You play the card `subject`.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=CARD, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "curse": EventWord("The curse `subject` strikes you.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=CARD, subject_kind="curse", amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.BAD),
    "loss": EventWord("The card `subject` is discarded or taken from you, by the card `cause`.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=CARD, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.BAD),
    "level_gain": EventWord("You gain `amount` levels.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=True, drawn=False, counts_as=None,
        is_brief=True, runs_out=True, luck=Luck.GOOD),
    "level_loss": EventWord("You lose `amount` levels.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=True, drawn=False, counts_as=None,
        is_brief=True, runs_out=True, luck=Luck.BAD),
    "death": EventWord("You die.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=True, luck=Luck.BAD),
    "sex_change": EventWord("Your sex changes.",
        only_in=None, phase=Phase.ANY, timings=_AFTER, answered=False, cancels=False,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "revival": EventWord("You come back to life.",
        only_in=None, phase=Phase.PEACE, timings=_AFTER, answered=False, cancels=False,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "combat": EventWord("Your combat. Cancelled, its monster is discarded.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=False, runs_out=False, luck=Luck.NEUTRAL),
    "arrival": EventWord("The monster `subject` enters your combat, first or later.",
        only_in=None, phase=Phase.ANY, timings=_AFTER, answered=True, cancels=False,
        subject=MONSTER, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "help": EventWord("The player `subject` becomes your helper.",
        only_in=None, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=PLAYER, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.GOOD),
    "refusal": EventWord("You refuse to help the player `subject`.",
        only_in=None, phase=Phase.ANY, timings=_AFTER, answered=False, cancels=False,
        subject=PLAYER, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "help_settled": EventWord(
        "You have a helper, or all have passed and you have none. No other can come.",
        only_in=None, phase=Phase.FIGHT, timings=_AFTER, answered=False, cancels=False,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "kill": EventWord("You get the levels for killing the monster `subject`.",
        only_in=None, phase=Phase.KILL, timings=_BOTH, answered=True, cancels=True,
        subject=MONSTER, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.GOOD),
    "won_combat": EventWord(
        "You have won a combat and got its levels. The treasure is still to come.",
        only_in=None, phase=Phase.TREASURE, timings=_AFTER, answered=True, cancels=False,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.GOOD),
    "reward": EventWord(
        "You, the fighter, draw the `amount` treasures of a combat. A helper's share follows.",
        only_in=None, phase=Phase.TREASURE, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=True, drawn=True, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.GOOD),
    "lost_combat": EventWord("You have lost a combat, and are about to run.",
        only_in=None, phase=Phase.FLIGHT, timings=_AFTER, answered=True, cancels=False,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "flight": EventWord("You run from the monster `subject`, with whatever result.",
        only_in=None, phase=Phase.FLIGHT, timings=_BOTH, answered=True, cancels=False,
        subject=MONSTER, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=False, runs_out=False, luck=Luck.BAD),
    "failed_escape": EventWord("Your roll to run from `subject` is too low, so far.",
        only_in=None, phase=Phase.FLIGHT, timings=_AFTER, answered=True, cancels=False,
        subject=MONSTER, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.BAD),
    "escape": EventWord("You get away from `subject`. Cancelled, you are caught.",
        only_in=None, phase=Phase.FLIGHT, timings=_BOTH, answered=True, cancels=True,
        subject=MONSTER, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=False, runs_out=False, luck=Luck.GOOD),
    "capture": EventWord("The monster `subject` does its Bad Stuff to you.",
        only_in=None, phase=Phase.FLIGHT, timings=_BOTH, answered=True, cancels=True,
        subject=MONSTER, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.BAD),
    "getaway": EventWord("You have escaped every monster of a combat.",
        only_in=None, phase=Phase.FLIGHT, timings=_AFTER, answered=True, cancels=False,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "crossing": EventWord("You pay to cross the link `subject`.",
        only_in=DUNGEON, phase=Phase.PEACE, timings=_BOTH, answered=True, cancels=True,
        subject=CARD, subject_kind="link", amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "exploration": EventWord("You lay the room `subject`.",
        only_in=DUNGEON, phase=Phase.PEACE, timings=_AFTER, answered=False, cancels=False,
        subject=CARD, subject_kind="room", amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "entry": EventWord("You enter the room `subject`, in any way.",
        only_in=DUNGEON, phase=Phase.ANY, timings=_AFTER, answered=True, cancels=False,
        subject=CARD, subject_kind="room", amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "search": EventWord("You search your room, and the roll comes to `amount`.",
        only_in=DUNGEON, phase=Phase.PEACE, timings=_AFTER, answered=False, cancels=False,
        subject=None, subject_kind=None, amount=True, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
    "hit": EventWord("You lose `amount` health.",
        only_in=DUNGEON, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=None, subject_kind=None, amount=True, drawn=False, counts_as=None,
        is_brief=True, runs_out=True, luck=Luck.BAD),
    "trap": EventWord("The trap `subject` strikes you. Cancelled, you evade it.",
        only_in=DUNGEON, phase=Phase.ANY, timings=_BOTH, answered=True, cancels=True,
        subject=CARD, subject_kind="trap", amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.BAD),
    "change": EventWord("A test comes to hold. It is written only as `whenever <test>:`.",
        only_in=None, phase=Phase.ANY, timings=_AFTER, answered=False, cancels=False,
        subject=None, subject_kind=None, amount=False, drawn=False, counts_as=None,
        is_brief=True, runs_out=False, luck=Luck.NEUTRAL),
}
# fmt: on
