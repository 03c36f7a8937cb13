"""One question to one person: the screen that goes with it, and the keys that only look."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf

from rich.console import Group
from rich.text import Text

from kickdoor.cli import attention, board, menus, screen
from kickdoor.cli.attention import Attention
from kickdoor.cli.cardface import heading, plain
from kickdoor.cli.keyboard import Keyboard
from kickdoor.cli.news import News
from kickdoor.runtime.data.decisions import BACK, DONE, PASS, Decision, Option
from kickdoor.runtime.data.state import Card
from kickdoor.runtime.view import View
from kickdoor.text.narration import Narrator


@dataclass
class Prompt:
    keyboard: Keyboard
    narrator: Narrator
    view: View
    decision: Decision
    attention: Attention
    news: News
    notices: list[Text]
    commands: Mapping[str, Callable[[], None]]  # by key; those that concern the whole game
    used: float  # lines since the table on the screen began; endless if it is out of date

    def ask(self) -> Option:
        groups = menus.grouped(self.decision.options)
        while True:
            group = self._line(groups, self.narrator.prompt(self.decision))
            if len(group) > 1:
                group = self._line([[o] for o in (*group, BACK)], self.narrator.label("which"))
                if group == [BACK]:
                    continue
            return group[0]

    def _line(self, groups: menus.Groups, question: str) -> list[Option]:
        has_default = groups[0] == [PASS]  # Enter only ever lets a chance go by
        may_doze = has_default and attention.is_bystander(self.view, self.decision)
        keys = ["enter"] * has_default + ["doze"] * may_doze + ["keys", "more_keys"]
        keys += ["break_in"] * ("w" in self.commands)
        looks = {"c": self._read_cards, "t": self._show_table, "l": self.commands["l"]}
        self._show(groups, question, keys)
        while True:
            typed = self.keyboard.read()
            self.used += 1
            if (typed == "" and has_default) or (typed == "z" and may_doze):
                self.attention.is_dozing |= typed == "z"
                return groups[0]
            if typed in looks:
                looks[typed]()
                self.used = -inf  # so that what was asked for stays in sight
                self._show(groups, question, keys)
                self.used = inf
            elif typed == "a":
                self._set_alerts()
                self.used = inf
                self._show(groups, question, keys)
            elif typed in self.commands:
                self.commands[typed]()
                self.used += 1
            elif (chosen := self.keyboard.position(typed, menus.numbering(groups))) is not None:
                return groups[chosen]
            else:
                self.used += 1

    def _show(self, groups: menus.Groups, question: str, keys: list[str]) -> None:
        """The menu alone, if the table is still in sight above it."""
        console, menu = self.keyboard.console, menus.Menu(self.narrator, self.view, self.decision)
        head = [plain(f"\n{heading(self.narrator.wording, self.view.me.name)} {question}", "bold")]
        head += [menu.picked()] if self.decision.picked else []
        foot = plain(" · ".join(map(self.narrator.label, keys)), "dim")
        lines, numbers = menu.lines(groups), menus.numbering(groups)
        # A text that has been read is cut to make room; a new one only to keep the map in sight.
        cards = [_key(group[0]) for group in groups]
        is_new = [card not in self.attention.has_read for card in cards]
        self.attention.has_read.update(cards)
        order = sorted(range(len(lines)), key=lambda at: (is_new[at], -lines[at].cell_len))
        forms = [
            Group(*head, menus.table(numbers, lines, order[:cut]), foot)
            for cut in range(len(lines) + 1)
        ]
        shown, room = screen.lines(console, forms[0]), screen.height(console)
        if self.used + len(shown) > room:
            parts = screen.table(self.narrator, self.view, console.width, is_private=True)
            parts |= {"notice": iter([Group(*self.notices)]), "news": self.news.forms()}
            willing = is_new.count(False) + 1
            shown = screen.fit(
                console, parts | {"menu": iter(forms[:willing])}, room, forms[willing:]
            )
            self.used = 0
        screen.show(console, shown)
        self.used += len(shown)

    def _show_table(self) -> None:
        console = self.keyboard.console
        parts = screen.table(self.narrator, self.view, console.width, is_private=True)
        screen.show(console, screen.fit(console, parts, inf))

    def _read_cards(self) -> None:
        view = self.view
        tables = (card for player in view.players for card in player.table)
        spaces = (card for card in view.me.rules if card.face.role == "space")
        shown = [*(view.combat.cards if view.combat else ()), *tables, *view.middle, *spaces]
        if view.map:
            near = (view.map.tiles.get(way.to) for way in view.ways(view.me.at))
            shown += [*view.monsters(), view.map.tiles[view.me.at], *filter(None, near)]
        unique = list({card.face.key: card for card in shown}.values())
        for title, cards in (("in_play", unique), ("hand", view.hand)):
            self.keyboard.print(board.cards(self.narrator, view, title, cards, with_text=True))

    def _set_alerts(self) -> None:
        narrator, alerts = self.narrator, self.attention.alerts
        cards = attention.askers(self.view, self.decision)
        while True:
            lines = [plain(narrator.option(self.decision, DONE))]
            lines += [plain(narrator.label(key)) for key in ("all_cards", "no_cards")]
            for card in cards:
                box = Text("[x] " if alerts.asks(card.face.key) else "[ ] ")
                lines.append(box + board.card_line(narrator, self.view, card, with_text=False))
            match self.keyboard.choose(narrator.label("alerts"), lines):
                case 0:
                    return
                case 1 | 2 as line:
                    alerts.usually, alerts.but = line == 1, []
                case line:
                    alerts.switch(cards[line - 3].face.key)


def _key(option: Option) -> str:
    card = option.card or option.target
    return card.face.key if isinstance(card, Card) else ""
