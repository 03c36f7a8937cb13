"""The table as one player sees it: everyone's cards, the combat line by line, and a hand."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from kickdoor.cli import mapview
from kickdoor.cli.cardface import COLOURS, OneLine, heading, plain
from kickdoor.cli.marks import marks
from kickdoor.export.faces import facts
from kickdoor.model.cards import Role
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Card, Player, Side, Thing
from kickdoor.runtime.view import View
from kickdoor.text.narration import Narrator
from kickdoor.text.phrase import say
from kickdoor.text.rules import printed_text


def players(
    narrator: Narrator, view: View, with_piles: bool = True, one_line: bool = False
) -> RenderableType:
    grid = Table(box=None, pad_edge=False, header_style="dim")
    shown = ("level", "strength", *("health", "gold") * bool(view.map))
    for key in ("player", *shown, "hand_size", "in_play"):
        is_number = key not in ("player", "in_play")
        grid.add_column(
            plain(narrator.label(key)),
            justify="right" if is_number else "left",
            no_wrap=key != "in_play",
        )
    for player in view.players:
        marker = "▶ " if player is view.active and view.turn else "  "
        name = plain(marker + player.name, "bold" if player is view.me else "")
        name += Text(" ") + mapview.figure(view, player) if view.map else ""
        numbers = (*(view.stat(stat, player) for stat in shown), view.hand_size(player))
        in_play = _in_play(narrator, view, player)
        grid.add_row(name, *map(str, numbers), OneLine(in_play) if one_line else in_play)
    piles = [
        narrator.label("pile", deck=narrator.deck(deck), n=size, top=narrator.name(top))
        for deck, (size, top) in view.piles().items()
    ]
    middle = [cards(narrator, view, "middle", view.middle, with_text=False)] if view.middle else []
    decks = [Padding(plain(" · ".join(piles), "dim"), (0, 0, 0, 2))] * with_piles
    return Group(grid, *decks, *_rows(narrator, view), *middle)


def standings(narrator: Narrator, view: View) -> Text:
    parts = []
    for player in view.players:
        numbers = {name: view.stat(name, player) for name in ("level", "strength")}
        name = plain(
            "▶ " * (player is view.active) + heading(narrator.wording, player.name), "bold"
        )
        parts.append(Text.assemble(name, plain(f" {narrator.label('standing', **numbers)}")))
    return Text(" · ").join(parts)


def _rows(narrator: Narrator, view: View) -> Iterator[Text]:
    """Each row of spaces, with the players who are on them."""
    for deck, row in view.rows().items():
        spaces = []
        for position, face in enumerate(row):
            there = [player.name for player in view.players if player.places[deck] == position]
            name = narrator.wording.card_name(face.key)
            spaces.append(
                plain(f"{name} [{', '.join(there)}]", "blue") if there else plain(name, "dim")
            )
        title = narrator.label("row", deck=narrator.deck(deck))
        yield plain(f"  {title} ", "dim") + Text(" › ", "dim").join(spaces)


def _in_play(narrator: Narrator, view: View, player: Player) -> Text:
    sex = narrator.wording.text(say("test.a_quality", word=narrator.trait(player.sex)))
    parts = [
        plain(narrator.label("dead") if player.dead else sex, "dim") + marks(narrator, view, player)
    ]
    for card in sorted(player.table, key=lambda card: (card.face.is_item, not card.since)):
        name, bonus = narrator.wording.card_name(card.face.key), view.stat("bonus", card)
        name += f" {bonus:+}" if bonus else ""
        if card.host:
            name += f" → {narrator.wording.card_name(card.host.face.key)}"
        colour = COLOURS[Role(card.face.role)]
        said = plain(name, colour) if card.since else plain(f"({name})", "dim")
        parts.append(said + marks(narrator, view, card))
    return Text(", ").join(parts)


def combat(narrator: Narrator, view: View, with_parts: bool = True) -> RenderableType:
    assert view.combat is not None
    sides = Table.grid(expand=True, padding=(0, 3))
    sides.add_column(ratio=1)
    sides.add_column(ratio=1)
    sides.add_row(*(_side(narrator, view, side, with_parts) for side in (MUNCHKINS, MONSTERS)))
    margin, wording = view.margin(), narrator.wording
    stakes = {"levels": view.at_stake("kill_levels"), "treasures": view.at_stake("treasures")}
    standing = narrator.label("winning" if margin > 0 else "losing", n=max(margin, 1 - margin))
    lines: list[RenderableType] = [sides]
    if view.map and not view.combat.rolled:
        ours, theirs = (view.dice(side) for side in (MUNCHKINS, MONSTERS))
        standing = narrator.label(
            "before_dice",
            lead=view.stat("strength", MUNCHKINS) - view.stat("strength", MONSTERS),
            ours=ours,
            theirs=theirs,
        )
    if not view.combat.decided:
        style = "bold green" if margin > 0 else "bold red"
        lines.append(plain(standing, style) + plain(f" {narrator.label('stakes', **stakes)}"))
    for key in dict.fromkeys(monster.face.key for monster in view.combat.monsters):
        text = printed_text(wording, wording.cards[key])
        lines.append(plain(f"{heading(wording, wording.card_name(key))} ", "red") + plain(text))
    return Panel(Group(*lines), title=plain(narrator.label("combat")), border_style="red")


def _side(narrator: Narrator, view: View, side: Side, with_parts: bool) -> RenderableType:
    grid = Table.grid(expand=True, padding=(0, 1))
    grid.add_column(ratio=1)
    grid.add_column(justify="right")
    parts = view.strength(side)
    total = str(sum(part.amount for part in parts))
    assert view.combat is not None
    members: Sequence[Thing] = view.combat.munchkins if side is MUNCHKINS else view.combat.monsters
    who = narrator.name(side) if with_parts or not members else narrator.names(members)
    grid.add_row(plain(narrator.label("side", who=who)), total, style="bold")
    for owner, source, amount, is_roll in parts if with_parts else ():
        if is_roll:
            grid.add_row(plain(f"  {narrator.label('die')}"), f"{amount:+}")
        elif source is None:
            grid.add_row(plain(narrator.label("base", who=narrator.name(owner))), str(amount))
            if isinstance(owner, Card) and (marked := marks(narrator, view, owner)):
                grid.add_row(marked)
        else:
            label = narrator.label(
                "special" if source is owner else "source", card=narrator.name(source)
            )
            grid.add_row(plain("  " * (owner is not side) + label), f"{amount:+}")
    return grid


def card_line(narrator: Narrator, view: View, card: Card, with_text: bool) -> Text:
    wording = narrator.wording
    model = wording.cards[card.face.key]
    line = plain(wording.card_name(model.key), COLOURS[model.role]) + marks(narrator, view, card)
    line += plain(f" — {facts(wording, model)}", "dim")
    text = printed_text(wording, model) if with_text else ""
    return line + plain(f"\n{text}") if text else line


def cards(
    narrator: Narrator, view: View, title: str, held: list[Card], with_text: bool
) -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    for card in held:
        grid.add_row(" •", card_line(narrator, view, card, with_text))
    return Group(plain(narrator.label(title, n=len(held)), "bold"), *[grid] * bool(held))


def hand_in_short(narrator: Narrator, view: View) -> Text:
    wording = narrator.wording
    models = ((card, wording.cards[card.face.key]) for card in view.hand)
    names = (
        plain(wording.card_name(model.key), COLOURS[model.role]) + marks(narrator, view, card)
        for card, model in models
    )
    return Text(" • ").join([plain(narrator.label("hand", n=len(view.hand)), "bold"), *names])
