"""A game at the keyboard: people take turns at one screen, and bots play the other seats."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NoReturn

from rich.text import Text

from kickdoor import saves
from kickdoor.cli import hotseat, screen
from kickdoor.cli.attention import Attention
from kickdoor.cli.cardface import plain
from kickdoor.cli.hotseat import HotSeat, Missed, Pause
from kickdoor.cli.keyboard import Keyboard, Quit
from kickdoor.cli.news import News
from kickdoor.cli.prompt import Prompt
from kickdoor.playtest.bots import BOTS, make_bot
from kickdoor.runtime.data.decisions import CHANCES, PASS, Decision, Option
from kickdoor.runtime.data.state import State
from kickdoor.runtime.view import View, glimpse
from kickdoor.text.narration import Narrator
from kickdoor.text.phrase import Filling, say, series
from kickdoor.text.wording import Wording

_PAUSE_LINES = 4  # kept free under the table, for what a pause says


class _Interrupted(Exception):
    """The question on the screen is no longer the one to answer."""


class Terminal:
    """People are known by their seats, since going back makes a new state."""

    def __init__(
        self, match: saves.Match, wording: Wording, save: Path | None, resumed: Path | None
    ):
        self._match, self._narrator = match, Narrator(wording)
        self._keyboard = Keyboard(match, self._narrator, save, resumed)
        self._bots = {name: make_bot(name, match.build.models, match.seed) for name in BOTS}
        self._people = {
            seat: Attention(match.alerts.setdefault(seat, saves.Alerts()))
            for seat, who in enumerate(match.seats)
            if who == saves.HUMAN
        }
        self._hot = HotSeat() if len(self._people) > 1 else None
        self._at_screen = None if self._hot else next(iter(self._people), None)
        self._seen: dict[int | None, int] = {}  # of the log, by each seat and by all together
        self._used = inf  # see `Prompt`
        self._notices: list[Text] = []
        self._moves: list[tuple[int, int]] = []  # each person's answer: a seat and a position
        self._called: int | None = None  # the position to which someone has asked to go back

    @property
    def _state(self) -> State:
        return self._match.game.state

    @property
    def _position(self) -> int:
        return len(self._match.history)

    def play(self) -> None:
        self._announce()
        self._keyboard.store()
        try:
            while self._match.game.decision or (self._hot and self._hot.due):
                with suppress(_Interrupted):
                    self._step()
        except (Quit, EOFError, KeyboardInterrupt):
            if self._hot and self._hot.due:  # or the others would lose their chance
                self._match.replay(self._match.history[: self._hot.due.position])
            self._keyboard.leave(has_moved=bool(self._moves))
            return
        finally:
            if self._match.game.decision is None:
                self._tell_the_end()
        console, view = self._keyboard.console, View(self._state, self._state.active)
        parts = screen.table(self._narrator, view, console.width, is_private=False)
        parts.pop("combat", None)
        screen.show(console, screen.fit(console, parts, inf))
        self._keyboard.store()

    def _announce(self) -> None:
        self._keyboard.say("seed", "dim", n=str(self._match.seed))
        if self._match.rewound:
            self._notify("rewound")
        if stacked := self._match.origin.get("opening", {}).get("stacked"):
            cards = series("and", [self._narrator.wording.card_name(key) for key in stacked])
            self._notify("stacked", who=self._state.players[0].name, cards=cards)

    def _notify(self, key: str, **gaps: Filling) -> None:
        """With the next table, so that it does not scroll away."""
        notice = plain(self._narrator.label(key, **gaps), "yellow")
        if self._people:
            self._notices.append(notice)
        else:
            self._keyboard.print(notice)

    def _tell_the_end(self) -> None:
        """Line by line, since no prompt follows at which to ask for the log."""
        if self._hot:
            self._keyboard.clear()
        for line in self._news(None if self._hot else self._at_screen).lines():
            self._keyboard.print(line)

    def _news(self, seat: int | None, start: int | None = None, end: int | None = None) -> News:
        """What has happened since this person, or with no seat everybody, was last told."""
        players = self._state.players
        records = self._state.log[self._seen.get(seat, 0) if start is None else start : end]
        if seat is not None:
            return News(self._narrator, records, [players[seat]], [players[seat]])
        people = [players[seat] for seat in self._people]
        return News(self._narrator, records, [] if people else players, people)

    def _step(self) -> None:
        hot, decision = self._hot, self._match.game.decision
        view = View(self._state, decision.player if decision else self._state.active)
        if hot and hot.due and hot.due.round != hotseat.round_of(view, decision):
            self._pause(hot, hot.due)
            return
        assert decision is not None
        if hot and hot.opens_turn(view, decision):
            self._pause(hot, self._plan_pause(view, decision))
            hot.paused_in = view.turn
        chosen = self._decide(view, decision)
        if hot and hot.closes_round(view, decision, chosen):
            hot.due = self._plan_pause(view, decision)
        self._match.answer(chosen)

    def _decide(self, view: View, decision: Decision) -> Option:
        seat = view.me.seat
        if seat not in self._people:
            return self._bots[self._match.seats[seat]](view, decision)
        hot, options = self._hot, decision.options
        if self._called != self._position:
            if hot and not hot.may_ask(view, decision, seat == self._at_screen):
                prompt, logged = self._narrator.prompt(decision), len(self._state.log)
                missed = Missed(seat, self._position, logged, prompt, hot.due)
                hot.missed += [missed] * (len(options) > 1)
                return PASS
            if not self._people[seat].wants(view, decision):
                return PASS
        is_moot = decision.reason == "rolled" or (decision.kind == "turn" and view.me.reborn)
        if len(options) == 1 and (decision.kind not in CHANCES or is_moot):
            return options[0]
        self._keyboard.store()
        self._hand_over(seat)
        chosen = self._ask(view, decision)
        self._moves.append((seat, self._position))
        self._called = None
        return chosen

    def _ask(self, view: View, decision: Decision) -> Option:
        seat = view.me.seat
        news, notices = self._news(seat), self._notices
        self._seen[seat], self._notices = len(self._state.log), []
        prompt = Prompt(
            self._keyboard,
            self._narrator,
            view,
            decision,
            self._people[seat],
            news,
            notices,
            self._commands(seat),
            used=inf if news.records or notices else self._used,
        )
        chosen = prompt.ask()
        self._used = prompt.used
        return chosen

    def _commands(self, seat: int | None, end: int | None = None) -> dict[str, Callable[[], None]]:
        def show_log() -> None:
            for line in self._news(seat, 0, end).lines():
                self._keyboard.print(line)

        commands = {"l": show_log, "u": lambda: self._take_back(seat)}
        if hot := self._hot:
            commands["w"] = lambda: self._break_in(hot, seat)
        return commands

    def _take_back(self, seat: int | None) -> None:
        """This person's last move, or with no seat anyone's, and all that has come of it."""
        moves = [(mover, at) for mover, at in self._moves if seat in (mover, None)]
        if not moves:
            self._keyboard.say("no_move", "yellow")
            return
        mover, position = moves[-1]
        self._people[mover].is_dozing = False
        self._notify("taken_back")
        self._go_back(position)

    def _go_back(self, position: int, due: Pause | None = None) -> NoReturn:
        self._match.replay(self._match.history[:position])
        self._moves = [(seat, at) for seat, at in self._moves if at < position]
        self._seen = {seat: min(seen, len(self._state.log)) for seat, seen in self._seen.items()}
        self._called, self._used = position, inf
        if self._hot:
            self._hot.go_back(position, due)
            decision = self._match.game.decision
            if decision and decision.kind == "turn":
                self._hot.paused_in = self._state.turn
        raise _Interrupted

    def _hand_over(self, seat: int) -> None:
        if seat != self._at_screen:
            self._wait(seat, len(self._state.log), [])

    def _plan_pause(self, view: View, decision: Decision) -> Pause:
        console = self._keyboard.console
        parts = screen.table(self._narrator, view, console.width, is_private=False)
        parts["news"] = self._news(None).forms()
        table = screen.fit(console, parts, screen.height(console) - _PAUSE_LINES)
        holder = next((p.seat for p in (view.me, view.active) if p.seat in self._people), None)
        logged, passes = len(self._state.log), hotseat.round_of(view, decision)
        return Pause(self._position, logged, table, holder, view.could_win_game(), passes)

    def _pause(self, hot: HotSeat, pause: Pause) -> None:
        others = [person for seat, person in self._people.items() if seat != pause.holder]
        if pause.is_decisive or any(person.is_listening for person in others):
            if self._wait(pause.holder, pause.logged, pause.table) == "z":
                for person in others:
                    person.is_dozing = True
            hot.missed.clear()
        hot.due = None

    def _wait(self, seat: int | None, logged: int, table: screen.Lines) -> str:
        """A screen that all may see, until someone goes on. It gives what they typed."""
        keyboard, label = self._keyboard, self._narrator.label
        keyboard.clear()
        self._at_screen, self._used = None, inf
        if table:
            screen.show(keyboard.console, table)
        else:
            keyboard.print(next(self._news(None).forms()))
        self._seen[None] = logged
        if seat is None:
            keyboard.say("go_on", "bold")
        else:
            keyboard.say("hand_over", "bold", who=self._state.players[seat].name)
        keyboard.print(plain(" · ".join(map(label, ["break_in"] + ["doze"] * bool(table))), "dim"))
        commands = self._commands(None, logged)
        while (typed := keyboard.read()) in commands:
            commands[typed]()
        self._at_screen = seat
        return typed

    def _break_in(self, hot: HotSeat, at_screen: int | None) -> NoReturn:
        """Someone says who they are, and picks one of the chances that were passed for them."""
        keyboard, narrator = self._keyboard, self._narrator
        back, which = plain(narrator.wording.text(say("option.back"))), narrator.label("which")
        keyboard.clear()
        self._at_screen, self._used = None, inf
        seats = [seat for seat in self._people if seat != at_screen]
        names = [plain(self._state.players[seat].name) for seat in seats]
        if not (line := keyboard.choose(which, [back, *names])):
            raise _Interrupted
        seat = seats[line - 1]
        chances = hot.chances(seat)
        lines = [plain(each.prompt) + self._last_line(seat, each.logged) for each in chances]
        title = which if chances else narrator.label("no_chance")
        if not (line := keyboard.choose(title, [back, *lines])):
            raise _Interrupted
        self._at_screen = seat
        self._go_back(chances[line - 1].position, chances[line - 1].pause)

    def _last_line(self, seat: int, logged: int) -> Text:
        record = glimpse(self._state.log[logged - 1], [self._state.players[seat]])
        return plain(f" — {self._narrator.line(record)}" if logged else "", "dim")
