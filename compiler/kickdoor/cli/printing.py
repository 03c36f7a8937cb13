"""The options and the work of `export` for the formats that are drawn."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kickdoor.cli import output
from kickdoor.cli.output import Command, counted
from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.export.faces import Face
    from kickdoor.export.flaws import Flaw
    from kickdoor.export.layout import Size
    from kickdoor.export.press import Press
    from kickdoor.project.build import Build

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


def draw(
    built: Build, form: str, langs: Sequence[str], path: Path, order: Order, force: bool
) -> bool:
    """Says what it wrote, and gives whether any card will not look right."""
    from kickdoor.export import listing
    from kickdoor.export.faces import faces
    from kickdoor.export.layout import PAPERS, Layout
    from kickdoor.export.press import press

    wording, given = built.wording(*langs), built.checked.given
    everything = faces(built, wording)
    if not any(face.copies for face in everything):
        raise KickdoorError("there are no cards to draw; write one first")
    chosen = _chosen(everything, wording.language, order)
    if not chosen:
        output.say("No card is new or different, so nothing was written.")
        return False
    ids = "-".join(each.id for each in given)
    with press(chosen, order.template, order.fonts, order.size) as ready:
        if form == "pdf":
            paper, shift = PAPERS[order.paper], order.shift_backs
            ready.pdf(path, Layout(order.layout, paper, order.bleed, not order.no_backs, shift))
        elif form == "png":
            pictures = _pictures(ready, everything, len(given) > 1, order.bleed)
            listing.write(path, form, ids, pictures, force, order.is_part)
        else:
            base = order.base_url or path.resolve().as_uri()
            listing.write(path, form, ids, _tabletop(built, ready, ids, base), force, False)
        flaws = ready.flaws()
    _warn(built, flaws)
    amount = counted(sum(face.printed for face in chosen), "card")
    output.say(f"Wrote {amount if order.is_part else output.amount_of(given)} to {path}.")
    if flaws:
        output.say(f"{counted(len({f.face.key for f in flaws}), 'card')} will not look right.")
    return bool(flaws)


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


def _warn(built: Build, flaws: list[Flaw]) -> None:
    causes: dict[tuple[str, str], list[Face]] = {}
    for flaw in flaws:
        cause = flaw.message, "" if flaw.is_shared else flaw.face.key
        causes.setdefault(cause, []).append(flaw.face)
    for (message, _), (first, *rest) in causes.items():
        at, more = built.models[first.key].at, f" and {len(rest):,} more" * bool(rest)
        output.warn(f"{at.file}:{at.line}: {first.name}{more}: {message}")


def _pictures(
    ready: Press, everything: list[Face], is_mixed: bool, bleed: float
) -> dict[str, Path]:
    """A picture has the same name whether or not the others are drawn."""
    from kickdoor.export.layout import Side

    names: dict[object, str] = {}  # by a card's key, or the likeness of a back
    taken: set[str] = set()
    for face in everything:
        home, _, id = face.key.partition(".")
        wishes: dict[object, tuple[str, ...]] = {face.key: (id, face.key)[is_mixed:]}
        if not face.back and face.printed and face.back_likeness not in names:
            backs = (face.deck, f"{face.deck}-{home}", face.key)
            wishes[face.back_likeness] = tuple(f"back-{each}" for each in backs)
        for what, some in wishes.items():
            names[what] = next(name for name in some if name not in taken)
            taken.add(names[what])
    wanted = {names[key]: Side(face) for key, face in ready.faces.items()}
    for face in ready.faces.values():
        if face.printed and not face.back and face.back_likeness in names:
            wanted.setdefault(names[face.back_likeness], Side(face, is_back=True))
    drawn = map(ready.keep, ready.each_picture([*wanted.values()], bleed=bleed))
    return dict(zip((f"{name}.png" for name in wanted), drawn, strict=True))


def _tabletop(built: Build, ready: Press, ids: str, base: str) -> dict[str, Path]:
    from kickdoor.export.tabletop import Table

    table = Table(ready, base)
    saved = table.saved_object(" + ".join(each.name for each in built.checked.given))
    return {f"{ids}.json": ready.keep(saved), **table.files}
