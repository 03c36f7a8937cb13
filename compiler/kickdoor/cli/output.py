"""What all commands share: colours, errors, JSON, and files that must not be overwritten."""

from __future__ import annotations

import json
import os
import re
import shlex
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from kickdoor import files
from kickdoor.cli import seal
from kickdoor.diagnostics.render import as_text, printable
from kickdoor.errors import KickdoorError, Notice, notify
from kickdoor.folders import Folder

if TYPE_CHECKING:
    from kickdoor.model.cards import Card
    from kickdoor.model.library import CardSet

Command = TypeVar("Command", bound=Callable[..., Any])

_COLOURS = {
    "error": "red",
    "warning": "yellow",
    "note": "blue",
    "frame": "blue",
    "help": "cyan",
    "good": "green",
}
# JSON escapes the other control characters by itself.
_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f]|(?<=##)\[")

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
    def reachable(_context: object, _option: object, path: Path) -> Path:
        with files.attempt("write", path):
            files.real(path)
        return path

    kind = click.Path(path_type=Path)
    return click.option(
        "-o", "--output", "path", type=kind, required=True, callback=reachable, help=help
    )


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


def progress(totals: Mapping[str, int], stale: str) -> str:
    """Of a translation."""
    said = f"{totals['translated']} translated, {totals['stale']} {stale}"
    spared = f" Generated text says all that {counted(totals['generated'], 'other text')} would."
    return f"{said}, {totals['missing']} missing.{spared * bool(totals['generated'])}"


def unfinished(cards: Iterable[Card], language: str) -> str:
    return f"Not yet all in {language}: {', '.join(card.name for card in cards)}."


def complain(error: KickdoorError) -> None:
    found = getattr(error, "errors", [])
    for diagnostic in found:
        click.echo(as_text(diagnostic, paint) + "\n", err=True)
    message = f"stopped by {counted(len(found), 'error')}" if found else printable(str(error))
    click.echo(f"{paint('error', 'error')}: {message}", err=True)


def say(message: str) -> None:
    click.echo(printable(message))


def quoted(path: Path | str) -> str:
    """As it must be typed in a command."""
    text = f"./{path}" if str(path).startswith("-") else str(path)
    if os.name == "nt":
        return text if re.fullmatch(r"[\w./:\\-]+", text) else f'"{text}"'
    return shlex.quote(text)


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
    text = json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def print_json(data: object) -> None:
    click.echo(as_json(data), nl=False)


def guard(path: Path, signature: str | None, force: bool) -> None:
    """Refuse to overwrite a file, unless it is one of ours of the same sort, and nobody edited it.

    A sort that people edit, such as a spreadsheet, has no signature.
    """
    _refuse_odd_name(path)
    with files.attempt("write", path):
        if force or not path.is_file():
            return

    def text(size: int) -> str:
        return files.tidy(files.read_start(path, size).decode("utf-8-sig", errors="replace"))

    if not (start := text(400)):
        return
    if not signature:
        why = "it may hold someone's changes"
    elif not re.match(signature, start):
        why = "Kickdoor did not write it, or not all of it"
    elif seal.is_broken(text(-1)):
        why = "it was changed after Kickdoor wrote it"
    else:
        return
    raise KickdoorError(f"{path} exists, and {why}; --force overwrites it")


def _is_sealed(path: Path) -> bool:
    return seal.is_on(files.read_start(path, -1))


@contextmanager
def keeping(
    path: Path, force: bool, is_untouched: Callable[[Path], bool] = _is_sealed
) -> Iterator[None]:
    """Keeps the old file beside one that is replaced, if it may hold someone's changes."""
    is_doubtful = not force and path.is_file() and not is_untouched(path)
    old = files.read_start(path, -1) if is_doubtful else b""
    yield
    if old and old != files.read_start(path, -1):
        files.write_bytes(kept := files.spare_name(path), old)
        notify(f"{path} may have held someone's changes, so the old file is kept as {kept}")


def guard_folder(path: Path) -> None:
    _refuse_odd_name(path)
    with files.attempt("write", path):
        if path.exists() and not path.is_dir():
            raise KickdoorError(f"{path} is a file; give a folder's name")


def _refuse_odd_name(path: Path) -> None:
    if str(path) == "-":
        raise click.UsageError("this cannot be printed to the screen; give a name in place of `-`")
    with files.attempt("write", path):
        target = files.real(path)
        if path.is_symlink() and not target.exists():
            raise KickdoorError(f"{path} is a link that leads nowhere; give another name")


def write_new(root: Path, sources: Mapping[Path, str], force: bool) -> None:
    """A new set, whole or not at all, in a folder that holds none."""
    guard_folder(root)
    folder = Folder(root)
    contents = {
        root.joinpath(*map(files.portable, path.relative_to(root).parts)): files.encode(text)
        for path, text in sources.items()
    }
    old = folder.search(".cards")
    if not force and (old or any(path.exists() for path in contents)):
        raise KickdoorError(
            f"{root} holds a set already; name another, or add --force to set its files aside"
        )
    folder.create(contents, old)
