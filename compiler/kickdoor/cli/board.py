"""The table as one player sees it: everyone's cards, the combat line by line, and a hand."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from kickdoor.cli import mapview
from kickdoor.cli.cardface import COLOURS, plain
from kickdoor.cli.marks import marks
from kickdoor.export.faces import facts
from kickdoor.model.cards import Role
from kickdoor.runtime.data.decisions import PASS, Decision, Option
from kickdoor.runtime.data.state import MONSTERS, MUNCHKINS, Card, Player, Side
from kickdoor.runtime.view import View
from kickdoor.text.narration import Narrator
from kickdoor.text.phrase import say
from kickdoor.text.rules import ability_text, printed_text
from kickdoor.text.wording import Wording


def players(narrator: Narrator, view: View) -> RenderableType:
    grid = Table(box=None, pad_edge=False, header_style="dim")
    shown = ("level", "strength", *("health", "gold") * bool(view.map))
    for key in ("player", *shown, "hand_size", "in_play"):
        is_number = key not in ("player", "in_play")
        grid.add_column(plain(narrator.label(key)), justify="right" if is_number else "left")
    for player in view.players:
        marker = "▶ " if player is view.active and view.turn else "  "
        name = plain(marker + player.name, "bold" if player is view.me else "")
        name += Text(" ") + mapview.figure(view, player) if view.map else ""
        numbers = (*(view.stat(stat, player) for stat in shown), view.hand_size(player))
        grid.add_row(name, *map(str, numbers), _in_play(narrator, view, player))
    piles = [
        narrator.label("pile", deck=narrator.deck(deck), n=size, top=narrator.name(top))
        for deck, (size, top) in view.piles().items()
    ]
    middle = [cards(narrator, view, "middle", view.middle, with_text=False)] if view.middle else []
    return Group(grid, plain(f"  {' · '.join(piles)}", "dim"), *_rows(narrator, view), *middle)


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


def combat(narrator: Narrator, view: View) -> RenderableType:
    assert view.combat is not None
    sides = Table.grid(expand=True, padding=(0, 3))
    sides.add_column(ratio=1)
    sides.add_column(ratio=1)
    sides.add_row(*(_side(narrator, view, side) for side in (MUNCHKINS, MONSTERS)))
    margin, wording = view.margin(), narrator.wording
    stakes = {"levels": view.at_stake("kill_levels"), "treasures": view.at_stake("treasures")}
    standing = narrator.label("winning" if margin > 0 else "losing", n=max(margin, 1 - margin))
    lines: list[RenderableType] = [sides, Text()]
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
        lines.append(plain(f"{wording.card_name(key)}: ", "red") + plain(text))
    return Panel(Group(*lines), title=plain(narrator.label("combat")), border_style="red")


def _side(narrator: Narrator, view: View, side: Side) -> RenderableType:
    grid = Table.grid(expand=True, padding=(0, 1))
    grid.add_column(ratio=1)
    grid.add_column(justify="right")
    parts = view.strength(side)
    total = str(sum(part.amount for part in parts))
    grid.add_row(plain(narrator.label("side", who=narrator.name(side))), total, style="bold")
    for owner, source, amount, is_roll in parts:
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
    return Group(plain(narrator.label(title, n=len(held)), "bold"), grid)


def picked(narrator: Narrator, view: View, decision: Decision) -> Text:
    """What a choice of several holds so far, and in a sale what that is worth."""
    line = plain(narrator.label("picked", cards=narrator.names(decision.picked)))
    if decision.reason == "sell":
        gold = sum(view.stat("gold", item) for item in decision.picked)
        line += plain(f" — {narrator.wording.text(say('card.gold', n=gold))}", "bold")
    return line


def menu(
    narrator: Narrator, view: View, decision: Decision, groups: list[list[Option]]
) -> list[Text]:
    """A line for each group of options. A card is explained once, however many targets it has."""
    lines, explained = [], set[object]()
    for group in groups:
        option = group[0]
        if len(group) > 1:
            same_card = all(other.card is option.card for other in group)
            option = replace(option, target=None, card=option.card if same_card else None)
        said = narrator.option(decision, option)
        if decision.reason == "price" and option.action == "number":
            said = narrator.wording.text(say("prompt.treasures", treasures=option.number))
        is_mine = option == PASS and view.combat and view.is_fighting(view.me)
        if is_mine and decision.kind == "combat" and view.map and not decision.reason:
            said = narrator.label("roll_dice")
        elif is_mine and decision.kind == "combat" and _is_losing(view):
            said = narrator.label("run_away")
        elif decision.reason == "rolled" and option.use and view.combat:
            roller, die = view.combat.rolled[option.number]
            said += f" {narrator.label('for_die', who=narrator.name(roller), n=die.amount)}"
        line = plain(said + "…" * (len(group) > 1))
        line += _about_target(narrator, view, option)
        line += _about_way(narrator, view, option) if len(group) == 1 else ""
        is_walk = option.action in ("go", "jump")
        card = None if is_walk else option.card or option.target
        if isinstance(card, Card) and (card, option.use) not in explained:
            explained.add((card, option.use))
            about = _about_card(narrator.wording, card, option)
            line += plain(f" — {about}" if about else "", "dim")
        lines.append(line)
    return lines


def _is_losing(view: View) -> bool:
    is_open = view.combat is not None and not view.combat.decided
    return is_open and view.is_fighting(view.me) and view.margin() <= 0


def _about_target(narrator: Narrator, view: View, option: Option) -> Text:
    target = option.target
    if isinstance(target, Card) and target.owner and target.zone in ("hand", "table"):
        place = "held" if target.zone == "hand" else "equipped" if target.equipped else "carried"
        whose = None if target.owner is view.me else target.owner.name
        return plain(f" ({narrator.label(place, who=whose)})")
    if isinstance(target, Card) and view.map and target.at and target.face.role != "room":
        room = view.map.tiles[target.at]
        return plain(
            f" ({narrator.wording.card_name(room.face.key)})" if room is not target else ""
        )
    if isinstance(target, Player) and option.action != "blind":
        numbers = {name: view.stat(name, target) for name in ("level", "strength")}
        return plain(f" — {narrator.label('standing', **numbers)}", "dim")
    return Text()


def _about_way(narrator: Narrator, view: View, option: Option) -> Text:
    """What a way costs, and what waits at its end."""
    room = option.target if isinstance(option.target, Card) else None
    notes = []
    if option.action in ("go", "jump") and option.card:
        cost = view.stat("move", option.card)
        is_short = cost > view.stat("move_left", view.me)
        notes.append(
            narrator.label("way", "all" * is_short, link=narrator.name(option.card), n=cost)
        )
    if room and room.face.role == "room" and (monsters := view.monsters(room.at)):
        notes.append(narrator.label("waiting", cards=narrator.names(monsters)))
    return plain(f" — {'; '.join(notes)}" if notes else "", "dim")


def _about_card(wording: Wording, card: Card, option: Option) -> str:
    """What a player needs to know about the card that an option names."""
    model = wording.cards[card.face.key]
    if model.role == Role.ROOM and not option.use:
        return ""
    if option.action in ("unequip", "discard"):
        return ""
    if option.use and option.use.id:
        return ability_text(wording, model, option.use.id)
    if option.action in ("play", "hack") and model.role != Role.ITEM:
        return printed_text(wording, model)
    needs_text = model.only or option.action == "trouble"
    text = printed_text(wording, model) if needs_text else ""
    return ". ".join(filter(None, (facts(wording, model), text)))
