"""A game at the keyboard: people take turns at one screen, and bots play the other seats."""

import os
import sys
from pathlib import Path

from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from kickdoor import files, saves
from kickdoor.cli import board, cardface, mapview, output
from kickdoor.cli.cardface import plain
from kickdoor.errors import KickdoorError
from kickdoor.playtest.bots import BOTS, make_bot
from kickdoor.runtime.data.decisions import CHANCES, PASS, Decision, Option
from kickdoor.runtime.data.names import Action
from kickdoor.runtime.data.state import Card, Player
from kickdoor.runtime.view import View, glimpse
from kickdoor.text.narration import Narrator
from kickdoor.text.wording import Wording

# Nobody wants to be asked on every other player's turn whether they would like to unequip.
_HOUSEKEEPING = ("pass", "unequip", "discard", "offer", "drop")
_GROUPED = ("equip", "unequip", "discard", "carry")
_EMPHASIS = {
    "victory": "bold green",
    "death": "bold red",
    "level_gain": "green",
    "level_loss": "red",
    "capture": "red",
    "hit": "red",
    "all_dead": "bold red",
    "exploration": "bold",
    "boss": "bold red",
    "kick": "bold",
    "reminder": "bold yellow",
}


class _Quit(Exception):
    pass


class Terminal:
    def __init__(
        self, match: saves.Match, wording: Wording, save: Path | None, resumed: Path | None
    ):
        self._match, self._game, self._state = match, match.game, match.game.state
        self._narrator, self._screen = Narrator(wording), cardface.console()
        self._save, self._resumed = save, resumed
        self._humans = [p for p in self._state.players if match.seats[p.seat] == saves.HUMAN]
        self._bots = {name: make_bot(name, match.build.models, match.seed) for name in BOTS}
        self._at_screen: Player | None = self._humans[0] if len(self._humans) == 1 else None
        self._read = 0  # how much of the log has been shown
        self._dozing: set[Player] = set()
        self._seen: dict[Player, int] = {}  # and how much of it to each person
        self._last_board: int | None = None
        self._waiting = False  # the active player has just let the others act

    def play(self) -> None:
        self._say("seed", "dim", n=str(self._match.seed))
        if self._match.rewound:
            self._say("rewound", "yellow")
        self._store()
        try:
            while decision := self._game.decision:
                self._game.answer(self._decide(decision))
        except (_Quit, EOFError, KeyboardInterrupt):
            self._screen.print()
            self._leave()
            return
        finally:
            if self._game.decision is None:
                self._catch_up()
        view = View(self._state, self._state.active)
        if view.map:
            self._show_map(view)
        self._screen.print(board.players(self._narrator, view))
        self._store()

    def _leave(self) -> None:
        self._store()
        self._say("resume_with" if self._save else "left", file=output.quoted(self._save or ""))

    def _store(self) -> None:
        if self._save:
            files.write_text(self._save, saves.dump(self._match))

    def _say(self, key: str, style: str = "", **gaps: str | int | None) -> None:
        self._print(plain(self._narrator.label(key, **gaps), style))

    def _print(self, line: Text) -> None:
        """Wrapped at the words for a reader, and kept whole for a pipe."""
        self._screen.print(line, soft_wrap=not self._screen.is_terminal)

    def _decide(self, decision: Decision) -> Option:
        player, options = decision.player, decision.options
        view = View(self._state, player)
        if player not in self._humans:
            return self._bots[self._match.seats[player.seat]](view, decision)
        is_bystander = decision.kind in ("aside", "combat") and not view.is_fighting(player)
        if not is_bystander and decision.kind in CHANCES:
            self._dozing.discard(player)
        has_news = any(option.card in player.fresh for option in options)
        is_dozing = player in self._dozing and not has_news and not view.could_win_game()
        is_idle = all(map(_is_housekeeping, options)) and not self._waiting
        if is_bystander and (is_idle or is_dozing):
            return PASS
        is_moot = decision.reason == "rolled" or (decision.kind == "turn" and player.reborn)
        if len(options) == 1 and (decision.kind not in CHANCES or is_moot):
            return options[0]
        self._store()
        self._hand_over(player)
        self._catch_up()
        self._show_table(view)
        chosen = self._ask(
            view, decision, _menu(options), self._narrator.prompt(decision), is_bystander
        )
        if decision.kind == "turn":
            self._waiting = chosen == PASS
        return chosen

    def _catch_up(self) -> None:
        """Print what has happened since. With several people here, only what all may see."""
        readers = (
            self._humans if len(self._humans) == 1 else [] if self._humans else self._state.players
        )
        for record in self._state.log[self._read :]:
            line = self._narrator.line(glimpse(record, readers))
            if record.kind == "turn":
                self._screen.print(Rule(plain(line, "bold"), align="left", style="dim"))
            else:
                self._print(plain(f"  {line}", _EMPHASIS.get(record.kind, "")))
        self._read = len(self._state.log)

    def _hand_over(self, player: Player) -> None:
        if player is self._at_screen:
            return
        if self._screen.is_terminal:
            # The scrollback goes too, or the last hand would be one scroll away.
            self._screen.file.write("\x1b[2J\x1b[3J\x1b[H")
        self._read = self._seen.get(player, 0)
        self._catch_up()
        self._say("hand_over", "bold", who=player.name)
        if self._line() in ("q", "quit"):
            raise _Quit
        self._at_screen, self._last_board = player, None

    def _show_table(self, view: View, again: bool = False) -> None:
        """The whole table, unless nothing has happened since it was last shown."""
        self._seen[view.me] = self._read
        if self._last_board == self._read and not again:
            return
        self._last_board = self._read
        self._screen.print()
        self._screen.print(board.players(self._narrator, view))
        self._screen.print(board.cards(self._narrator, view, "hand", view.hand, with_text=False))
        if view.map and (again or not view.combat):
            self._show_map(view)
        if view.map:
            self._screen.print(mapview.whereabouts(self._narrator, view))
        if view.combat:
            self._screen.print(board.combat(self._narrator, view))

    def _show_map(self, view: View) -> None:
        self._screen.print(mapview.MapView(self._narrator, view, self._screen.width).picture())

    def _ask(
        self,
        view: View,
        decision: Decision,
        menu: list[list[Option]],
        prompt: str,
        may_doze: bool = False,
    ) -> Option:
        keys = _numbering(menu)
        while True:
            self._print_menu(view, decision, menu, prompt, may_doze)
            while (typed := self._line()) not in ("t", "c"):
                if typed.removeprefix("-").isdecimal() and len(typed) < 10 and int(typed) in keys:
                    chosen = self._narrow(view, decision, menu[keys.index(int(typed))])
                    if chosen is None:
                        break
                    return chosen
                if (typed == "" and _is_default(menu)) or (typed == "z" and may_doze):
                    self._dozing |= {view.me} if typed else set()
                    return menu[0][0]
                self._command(typed, keys)
            if typed == "t":
                self._show_table(view, again=True)
            elif typed == "c":
                self._read_cards(view)

    def _narrow(self, view: View, decision: Decision, group: list[Option]) -> Option | None:
        if len(group) == 1:
            return group[0]
        back = Option(Action.BACK)
        chosen = self._ask(
            view, decision, [[o] for o in (*group, back)], self._narrator.label("which")
        )
        return None if chosen == back else chosen

    def _print_menu(
        self, view: View, decision: Decision, menu: list[list[Option]], prompt: str, may_doze: bool
    ) -> None:
        narrator = self._narrator
        self._screen.print(plain(f"\n{view.me.name}: {prompt}", "bold"))
        if decision.picked:
            self._print(board.picked(narrator, view, decision))
        grid = Table.grid(padding=(0, 1))
        grid.add_column(justify="right", style="bold cyan", min_width=3)
        lines = board.menu(narrator, view, decision, menu)
        for number, line in zip(_numbering(menu), lines, strict=True):
            grid.add_row(str(number), line)
        self._screen.print(grid)
        keys = ["enter"] * _is_default(menu) + ["doze"] * may_doze + ["keys"]
        self._screen.print(plain(" · ".join(narrator.label(key) for key in keys), "dim"))

    def _read_cards(self, view: View) -> None:
        tables = (card for player in view.players for card in player.table)
        spaces = (card for card in view.me.rules if card.face.role == "space")
        shown = [*(view.combat.cards if view.combat else ()), *tables, *view.middle, *spaces]
        if view.map:
            near = (view.map.tiles.get(way.to) for way in view.ways(view.me.at))
            shown += [*view.monsters(), view.map.tiles[view.me.at], *filter(None, near)]
        unique: dict[str, Card] = {card.face.key: card for card in shown}
        self._screen.print(
            board.cards(self._narrator, view, "in_play", list(unique.values()), with_text=True)
        )
        self._screen.print(board.cards(self._narrator, view, "hand", view.hand, with_text=True))

    def _command(self, typed: str, keys: list[int]) -> None:
        if typed in ("q", "quit", "exit"):
            raise _Quit
        if typed not in ("s", "save"):
            self._say("pick_a_number", "yellow", first=keys[0], n=keys[-1])
            return
        earlier = self._save
        self._save = self._save or self._resumed or _free_name()
        try:
            self._store()
            self._say("saved", "green", file=str(self._save))
        except KickdoorError as error:
            self._save = earlier
            self._screen.print(plain(str(error), "red"))

    def _line(self) -> str:
        typed = input("> ") if sys.stdin else "q"
        if not sys.stdin.isatty():
            self._screen.print(plain(typed))
        return typed.strip().lower()


def _is_housekeeping(option: Option) -> bool:
    """An ability that every player has would otherwise stop the game at every turn, too."""
    is_rule = option.card is not None and option.card.face.kind == "rule"
    return is_rule or option.action in _HOUSEKEEPING


def _free_name() -> Path:
    names = (Path(f"kickdoor-save{f'-{n}' * (n > 1)}.json") for n in range(1, sys.maxsize))
    return next(name for name in names if not os.path.lexists(name))


def _is_default(menu: list[list[Option]]) -> bool:
    """Whether Enter takes the first line, which it does only if that lets a chance go by."""
    return menu[0] == [PASS]


def _numbering(menu: list[list[Option]]) -> list[int]:
    """From 1, except that a choice of a number is made by typing that number."""
    numbers = [group[0].number for group in menu if group[0].action == "number"]
    first = max(numbers, default=0) + 1
    return [*numbers, *range(first, first + len(menu) - len(numbers))]


def _menu(options: list[Option]) -> list[list[Option]]:
    """Options that differ only in their target, or in which item they move, share a line."""
    groups: dict[object, list[Option]] = {}
    for option in options:
        key: object = option
        if option.action in _GROUPED:
            key = option.action
        elif option.use or option.action in ("ask", "offer"):
            key = (option.action, option.card, option.use)
        groups.setdefault(key, []).append(option)
    return list(groups.values())
