"""Several people at one screen, none of whom may learn what another holds.

To call someone to the keyboard because of a card would give that card away. So such a chance is
passed and noted. The game pauses for everybody at moments that no hand decides, and whoever wants
to act says so and is taken back to their chance.
"""

from dataclasses import dataclass, field

from kickdoor.cli.screen import Lines
from kickdoor.runtime.data.decisions import PASS, Decision, Option
from kickdoor.runtime.data.names import Ask
from kickdoor.runtime.flow.moves import FREE
from kickdoor.runtime.view import View

_MOST_MISSED = 5


@dataclass(frozen=True)
class Pause:
    position: int  # in the history of answers
    logged: int  # how long the log was
    table: Lines  # as it was then: by the time that all have passed, the game has gone on
    holder: int | None  # the seat of the person who plays on
    is_decisive: bool  # the game could be won
    round: tuple[int, str] | None = None  # of passes, that must end first


@dataclass(frozen=True)
class Missed:
    seat: int
    position: int
    logged: int
    prompt: str
    pause: Pause | None  # that was due


@dataclass
class HotSeat:
    due: Pause | None = None
    paused_in: int | None = None  # the turn whose opening has had its pause
    missed: list[Missed] = field(default_factory=list)

    def may_ask(self, view: View, decision: Decision, is_at_screen: bool) -> bool:
        """Either everyone knows that the question comes, or nobody else sees it."""
        if decision.kind not in (Ask.ASIDE, Ask.COMBAT, Ask.ANSWER):
            return True
        if _is_fighters(view, decision) and not decision.reason:
            return True
        is_playing = view.me is view.active or view.is_fighting(view.me)
        return is_at_screen and is_playing and self.due is None

    def opens_turn(self, view: View, decision: Decision) -> bool:
        """Whether the others have just had their chance, as a turn opens or its player waits."""
        return decision.kind is Ask.TURN and self.paused_in != view.turn

    def closes_round(self, view: View, decision: Decision, chosen: Option) -> bool:
        """Take note of an answer, and say whether a pause is due once the others have passed."""
        if decision.kind is Ask.TURN and chosen is PASS:
            self.paused_in = None
        elif decision.kind is Ask.COMBAT and chosen is not PASS and chosen.action not in FREE:
            self.due = None
        return chosen is PASS and _is_fighters(view, decision)

    def chances(self, seat: int) -> list[Missed]:
        """The latest first, and of those that read alike the latest alone."""
        found: dict[str, Missed] = {}
        for missed in reversed(self.missed):
            if missed.seat == seat:
                found.setdefault(missed.prompt, missed)
        return list(found.values())[:_MOST_MISSED]

    def go_back(self, position: int, due: Pause | None = None) -> None:
        self.missed = [missed for missed in self.missed if missed.position < position]
        self.due, self.paused_in = due, None


def round_of(view: View, decision: Decision | None) -> tuple[int, str] | None:
    if decision and decision.kind is Ask.COMBAT and view.combat:
        return view.combat.began, decision.reason
    return None


def _is_fighters(view: View, decision: Decision) -> bool:
    return (
        decision.kind is Ask.COMBAT and view.combat is not None and view.me is view.combat.fighter
    )
