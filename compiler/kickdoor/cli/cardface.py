"""A card as it looks in a terminal."""

from collections.abc import Sequence

from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from kickdoor.diagnostics.render import printable
from kickdoor.export.json_format import printed_numbers
from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Sort, Term
from kickdoor.model.vocabulary import STATS
from kickdoor.text.phrase import Filling, say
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
# The numbers that are printed first, each with the value that goes without saying.
_CORNERS = (
    ("level", None),
    ("dice", None),
    ("move", None),
    ("bonus", 0),
    ("treasures", None),
    ("kill_levels", 1),
)


def console() -> Console:
    """Users' text is never markup: it goes in as `Text`, and strings are left alone as well."""
    return Console(markup=False, highlight=False, emoji=False)


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def facts(wording: Wording, card: Card) -> str:
    """The kind, and what a card prints in its corners."""
    wording, numbers = wording.for_set(card.set), printed_numbers(card)
    parts: list[Filling] = [say("card.word", word=wording.term(Term(card.kind, Sort.KIND)))]
    for name, usual in _CORNERS:
        if numbers.get(name, usual) != usual:
            parts.append(
                say(f"card.{name}", "change" * (card.role == Role.ENHANCER), n=numbers[name])
            )
    for name in (name for name in numbers if name not in STATS):
        parts.append(say("card.stat", stat=wording.term(Term(name, Sort.STAT)), n=numbers[name]))
    words = [Term(card.slot, Sort.SLOT)] if card.slot else []
    words += [Term(trait, Sort.TRAIT) for trait in card.traits]
    words += [Term(tag, Sort.TAG) for tag in card.tags]
    parts += [say("card.word", word=wording.term(word)) for word in words]
    parts += arrows(wording, card)
    parts += [say(f"card.{n}", n=numbers[n]) for n in ("hands", "gold") if n in numbers]
    return " · ".join(wording.text(part) for part in parts)


def arrows(wording: Wording, room: Card) -> list[Filling]:
    return [
        say(
            "card.arrow", colour=wording.term(Term(colour, Sort.TRAIT)), way=say(f"direction.{way}")
        )
        for colour, way in room.arrows
    ]


def panel(wording: Wording, card: Card, footer: str, width: int) -> Panel:
    lines = [plain(wording.card_name(card.key), "bold"), plain(facts(wording, card), "dim")]
    if text := printed_text(wording, card):
        lines.append(plain(text))
    if flavour := wording.flavour(card):
        lines.append(plain(flavour, "italic dim"))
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
