"""What all commands share: colours, errors, JSON, and files that must not be overwritten."""

from __future__ import annotations

import itertools
import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from kickdoor import files
from kickdoor.diagnostics.render import as_text, printable
from kickdoor.errors import KickdoorError, Notice

if TYPE_CHECKING:
    from kickdoor.model.library import CardSet

Command = TypeVar("Command", bound=Callable[..., Any])

_COLOURS = {"error": "red", "warning": "yellow", "frame": "blue", "help": "cyan", "good": "green"}
_LISTING = ".kickdoor-export"
_NOTHING = "(?!)"

sets_argument = click.argument("sets", metavar="SET...", nargs=-1, required=True)
language_option = click.option("--lang", metavar="L", help="The language, such as en or es-AR.")
languages_option = click.option(
    "--lang",
    "langs",
    metavar="L",
    multiple=True,
    callback=lambda _context, _option, given: tuple(
        dict.fromkeys(tag for each in given for tag in each.split(","))
    ),
    help="The language; twice for two side by side.",
)
force_option = click.option(
    "--force", is_flag=True, help="Overwrite a file that is not Kickdoor's."
)


def path_option(help: str) -> Callable[[Command], Command]:
    kind = click.Path(path_type=Path)
    return click.option("-o", "--output", "path", type=kind, required=True, help=help)


def format_option(*others: str) -> Callable[[Command], Command]:
    choices = click.Choice(["text", "json", *others])
    return click.option("--format", "form", type=choices, default="text", show_default=True)


def paint(text: str, part: str) -> str:
    """click drops the colours where the output is no terminal."""
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=_COLOURS[part], bold=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def counts(sets: Iterable[CardSet]) -> tuple[int, int]:
    """Of cards and of tiles, with their copies."""
    everything = [card for cardset in sets for card in cardset.cards]
    tiles = sum(card.copies for card in everything if card.is_tile)
    return sum(card.copies for card in everything) - tiles, tiles


def amount_of(sets: Iterable[CardSet]) -> str:
    cards, tiles = counts(sets)
    return counted(cards, "card") + f" and {counted(tiles, 'tile')}" * bool(tiles)


def complain(error: KickdoorError) -> None:
    found = getattr(error, "errors", [])
    for diagnostic in found:
        click.echo(as_text(diagnostic, paint) + "\n", err=True)
    message = f"stopped by {counted(len(found), 'error')}" if found else printable(str(error))
    click.echo(f"{paint('error', 'error')}: {message}", err=True)


def warn(message: str) -> None:
    click.echo(f"{paint('warning', 'warning')}: {printable(message)}", err=True)


@contextmanager
def noticing() -> Iterator[None]:
    """Prints each notice as one line, and once, however often its file is read."""
    seen, usual = set[str](), warnings.showwarning

    def show(message: Warning | str, *details: Any, **named: Any) -> None:
        if not isinstance(message, Notice):
            usual(message, *details, **named)
        elif str(message) not in seen:
            seen.add(str(message))
            warn(str(message))

    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show
        yield


def as_json(data: object) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def print_json(data: object) -> None:
    click.echo(as_json(data), nl=False)


def guard(path: Path, signature: str | None, force: bool) -> None:
    """Refuse to overwrite a file, unless it starts as one of ours of the same sort does.

    A sort that people edit, such as a spreadsheet, has no signature.
    """
    if force or not path.is_file():
        return
    try:
        with path.open("rb") as file:
            start = file.read(400)
            rest = file.read() if start.startswith(b"%PDF") else b""
    except OSError as error:
        raise KickdoorError(f"cannot read {path}: {error.strerror}") from error
    text = files.tidy((start + rest).decode("utf-8-sig", errors="replace"))
    if start and not (signature and re.match(signature, text)):
        why = "Kickdoor did not write it" if signature else "it may hold someone's changes"
        raise KickdoorError(f"{path} exists, and {why}; --force overwrites it")


def write_new(folder: Path, sources: Mapping[Path, str], force: bool) -> None:
    """A new set, in a folder that holds none."""
    _refuse_file(folder)
    if not force and next(folder.rglob("*.cards"), None):
        raise KickdoorError(
            f"{folder} holds a set already; name another, or add --force to set its files aside"
        )
    for old in list(folder.rglob("*.cards")):
        names = (old.with_name(f"{old.name}.bak{n or ''}") for n in itertools.count())
        warn(f"{old} is now {old.rename(next(name for name in names if not name.exists()))}")
    for path, text in sources.items():
        files.write_text(path, text)


def write_folder(folder: Path, contents: Mapping[str, bytes], force: bool) -> None:
    """A list in the folder says which files are ours, to be replaced by the next export."""
    _refuse_file(folder)
    listing = folder / _LISTING
    ours = set(files.read_text(listing).splitlines()) if listing.is_file() else set()
    for name in contents.keys() - ours:
        guard(folder / name, _NOTHING, force)
    files.write_text(listing, "\n".join(sorted({*ours, *contents})))
    for name, data in contents.items():
        files.write_bytes(folder / name, data)
    for stale in (path for path in folder.iterdir() if path.name in ours - contents.keys()):
        stale.unlink()
    files.write_text(listing, "\n".join(contents))


def _refuse_file(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise KickdoorError(f"{folder} is a file; give a folder's name")
