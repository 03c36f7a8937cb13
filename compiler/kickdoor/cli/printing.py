"""The options and the work of `export` for the formats that are drawn."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from kickdoor.cli import output
from kickdoor.cli.output import Command
from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.export.faces import Face
    from kickdoor.export.layout import Size
    from kickdoor.export.misprints import Misprint
    from kickdoor.project.build import Build
    from kickdoor.text.wording import Wording

DRAWN = ("pdf", "png", "tts")
FORMATS_OF = {
    **dict.fromkeys(("paper", "layout", "shift_backs", "no_backs"), ("pdf",)),
    **dict.fromkeys(("template", "fonts", "size", "only", "changed_since"), DRAWN),
    "bleed": ("pdf", "png"),
    "base_url": ("tts",),
}
LAYOUTS_OF = {
    "paper": ("sheets", "fold"),
    "shift_backs": ("sheets",),
    "no_backs": ("sheets", "cards"),
}

_LEAST_SIDE, _MOST_SIDE, _MOST_SHIFT = 40, 200, 10
_NUMBER = r"\s*([-+]?\d*\.?\d+)\s*"


@dataclass(frozen=True)
class Order:
    """The values of `options`."""

    size: Size
    bleed: float
    paper: str
    layout: str
    shift_backs: Size
    no_backs: bool
    only: tuple[str, ...]
    changed_since: tuple[str, ...]
    base_url: str | None
    template: Path | None
    fonts: tuple[Path, ...]

    @property
    def is_part(self) -> bool:
        return bool(self.only or self.changed_since)


class Drawn(NamedTuple):
    faces: list[Face]
    flaws: list[Misprint]


def _size(_context: object, _option: object, given: str) -> Size:
    from kickdoor.export.layout import INCH, SIZES

    if given.lower() in SIZES:
        return SIZES[given.lower()]
    if found := re.fullmatch(f"{_NUMBER}[x×]{_NUMBER}(mm|in)?", given.lower().replace(",", ".")):
        width, height = (float(n) * (INCH if found[3] == "in" else 1) for n in found.group(1, 2))
        if _LEAST_SIDE <= min(width, height) <= max(width, height) <= _MOST_SIDE:
            return width, height
    raise click.BadParameter(
        f"give {', '.join(SIZES)}, or a width and a height of {_LEAST_SIDE} to {_MOST_SIDE} mm, "
        "as in 70x120 or 2.75x4.75in"
    )


def _shift(_context: object, _option: object, given: str) -> Size:
    found = re.fullmatch(f"{_NUMBER},{_NUMBER}", given)
    if not found or max(abs(float(n)) for n in found.groups()) > _MOST_SHIFT:
        raise click.BadParameter(
            f"give millimetres to the right and down, up to {_MOST_SHIFT} each, as in 1.5,-0.5"
        )
    return float(found[1]), float(found[2])


def _bleed(_context: object, _option: object, given: float) -> float:
    if math.isnan(given):  # which is outside no range
        raise click.BadParameter("give millimetres, from 0 to 10")
    return given


def _address(_context: object, _option: object, given: str | None) -> str | None:
    if given is not None and not re.match(r"(https?://[^/\s]|file://)", given, re.IGNORECASE):
        raise click.BadParameter("give the whole address, as in https://example.org/cards")
    return given


def _together(*some: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(some):
            command = option(command)
        return command

    return decorate


def look_options(command: Command) -> Command:
    return _together(
        click.option(
            "--template",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            help="A Typst file that draws a card.",
        ),
        click.option(
            "--fonts",
            multiple=True,
            type=click.Path(exists=True, file_okay=False, path_type=Path),
            help="A folder of fonts to use.",
        ),
    )(command)


def options(command: Command) -> Command:
    return _together(
        click.option(
            "--size",
            default="munchkin",
            callback=_size,
            metavar="munchkin|poker|bridge|WxH",
            help="Of a card, in millimetres.",
        ),
        click.option(
            "--bleed",
            type=click.FloatRange(0, 10),
            default=0,
            callback=_bleed,
            metavar="MM",
            help="Colour beyond the cut.",
        ),
        click.option(
            "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4"
        ),
        click.option(
            "--layout",
            type=click.Choice(["sheets", "fold", "cards"]),
            default="sheets",
            help="Backs on the next page, backs beyond a fold, or one card a page.",
        ),
        click.option(
            "--shift-backs",
            default="0,0",
            callback=_shift,
            metavar="X,Y",
            help="Move the backs right and down, in millimetres.",
        ),
        click.option("--no-backs", is_flag=True, help="Leave out the pages of backs."),
        click.option("--only", multiple=True, metavar="ID", help="Draw this card. Repeatable."),
        click.option(
            "--changed-since",
            multiple=True,
            metavar="OLD",
            help="Draw what differs from this earlier copy of the set.",
        ),
        click.option(
            "--base-url", metavar="URL", callback=_address, help="Where you will host the pictures."
        ),
        look_options,
    )(command)


def draw(built: Build, form: str, wording: Wording, path: Path, order: Order, force: bool) -> Drawn:
    from kickdoor.export.faces import faces
    from kickdoor.export.layout import PAPERS, Layout
    from kickdoor.export.listing import Listing
    from kickdoor.export.pictures import Pictures
    from kickdoor.export.press import press
    from kickdoor.export.tabletop import Table

    given, everything = built.checked.given, faces(built, wording)
    if not any(face.copies for face in everything):
        raise KickdoorError("there are no cards to draw; write one first")
    chosen = _chosen(everything, wording.language, order)
    if not chosen:
        return Drawn([], [])
    ids = "-".join(each.id for each in given)
    with press(chosen, order.template, order.fonts, order.size) as ready:
        if form == "pdf":
            paper, shift = PAPERS[order.paper], order.shift_backs
            ready.pdf(path, Layout(order.layout, paper, order.bleed, not order.no_backs, shift))
        elif form == "png":
            folder = Listing(path, form, ids, wording.language)
            pictures = Pictures(everything, len(given) > 1)
            drawn = folder.apart(pictures.drawn(ready, order.bleed))
            drawn |= folder.apart({f"{ids}.backs.csv": ready.keep(pictures.pairs(folder.name_of))})
            folder.write(drawn, force, set(map(folder.name_of, pictures.names.values())))
        else:
            folder = Listing(path, form, ids, wording.language)
            table = Table(ready, order.base_url or path.resolve().as_uri())
            saved = ready.keep(table.saved_object(" + ".join(each.name for each in given)))
            folder.write(folder.apart({f"{ids}.json": saved, **table.files}), force)
        return Drawn(chosen, ready.flaws())


def _chosen(everything: list[Face], language: str, order: Order) -> list[Face]:
    """What either option names."""
    from kickdoor.export import selection
    from kickdoor.export.faces import faces
    from kickdoor.project import build

    if not order.is_part:
        return everything
    copies = selection.named(everything, order.only)
    if order.changed_since:
        earlier = build.load(order.changed_since, scenarios=False)
        old = faces(earlier, earlier.wording(language, must_exist=False))
        copies = selection.beyond(everything, old) | copies
        spare = selection.beyond(old, everything)
        names = [f.name + f" ×{spare[f.key]}" * (spare[f.key] > 1) for f in old if f.key in spare]
        if names:
            output.say(f"Take out of the old deck: {', '.join(names)}.")
    return selection.only(everything, copies)
