"""A card as it looks in a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.measure import Measurement
from rich.panel import Panel
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from kickdoor.diagnostics.render import printable
from kickdoor.export.faces import facts
from kickdoor.model.cards import Card, Role
from kickdoor.text import markup
from kickdoor.text.phrase import say
from kickdoor.text.rules import printed_text
from kickdoor.text.wording import Wording

COLOURS = {
    Role.MONSTER: "red",
    Role.ENHANCER: "red",
    Role.CURSE: "magenta",
    Role.TRAIT: "cyan",
    Role.ITEM: "yellow",
    Role.ONESHOT: "yellow",
    Role.ACTION: "green",
    Role.SPACE: "blue",
    Role.ROOM: "blue",
    Role.LINK: "blue",
    Role.HAZARD: "magenta",
    Role.RULE: "white",
}
_WIDTH = 72


class _Console(Console):
    """Rich breaks a line at any space, so it is shown no-break spaces as other characters."""

    _HIDE = str.maketrans("\u00a0\u202f", "\ufdd0\ufdd1")
    _SHOW = str.maketrans("\ufdd0\ufdd1", "\u00a0\u202f")

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        if not isinstance(renderable, Text) or renderable.plain.isascii():
            return super().render(renderable, options)
        hidden = renderable.copy()
        hidden.plain = hidden.plain.translate(self._HIDE)
        segments = super().render(hidden, options)
        return (each._replace(text=each.text.translate(self._SHOW)) for each in segments)


def console() -> Console:
    """Users' text is never markup: it goes in as `Text`, and strings are left alone as well."""
    return _Console(markup=False, highlight=False, emoji=False)


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def heading(wording: Wording, name: str) -> str:
    """A name that leads in to a text, with its language's colon."""
    return wording.text(say("text.ability", name=name))


@dataclass(frozen=True)
class OneLine:
    """As many whole words of a text as fit."""

    text: Text

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, self.text)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        if self.text.cell_len <= options.max_width:
            yield self.text
        else:
            first = self.text.wrap(console, max(options.max_width - 1, 1))[0]
            first.rstrip()
            yield first + "…"


def panel(wording: Wording, card: Card, footer: str, width: int) -> Panel:
    lines = [plain(wording.card_name(card.key), "bold"), plain(facts(wording, card), "dim")]
    if text := printed_text(wording, card):
        lines.append(plain(text))
    if flavour := wording.flavour(card):
        lines.append(plain(markup.plain(flavour, wording.library.look_of(card)), "italic dim"))
    if card.origin:
        lines.append(plain(wording.text(say(f"origin.{card.origin}")), "dim"))
    subtitle = plain(footer) if footer else None
    style = COLOURS[card.role]
    return Panel(
        Group(*lines), subtitle=subtitle, subtitle_align="right", border_style=style, width=width
    )


def show(wordings: Sequence[Wording], cards: Sequence[Card]) -> None:
    """Each card once for each language, side by side."""
    screen = console()
    width = min(_WIDTH, screen.width // len(wordings))
    for card in cards:
        footer = card.id + f" ×{card.copies}" * (card.copies != 1)
        row = Table.grid()
        row.add_row(*(panel(wording, card, footer, width) for wording in wordings))
        screen.print(row)
