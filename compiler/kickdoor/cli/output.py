"""What all commands share: colours, errors, JSON, and files that must not be overwritten."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from kickdoor import files
from kickdoor.diagnostics.render import as_text, printable
from kickdoor.errors import KickdoorError

Command = TypeVar("Command", bound=Callable[..., Any])

_COLOURS = {"error": "red", "warning": "yellow", "frame": "blue", "help": "cyan", "good": "green"}

sets_argument = click.argument("sets", metavar="SET...", nargs=-1, required=True)
language_option = click.option("--lang", metavar="L", help="The language, such as en or es-AR.")
force_option = click.option(
    "--force", is_flag=True, help="Overwrite a file that is not Kickdoor's."
)


def format_option(*others: str) -> Callable[[Command], Command]:
    choices = click.Choice(["text", "json", *others])
    return click.option("--format", "form", type=choices, default="text", show_default=True)


def paint(text: str, part: str) -> str:
    """click drops the colours where the output is no terminal."""
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=_COLOURS[part], bold=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def complain(error: KickdoorError) -> None:
    found = getattr(error, "errors", [])
    for diagnostic in found:
        click.echo(as_text(diagnostic, paint) + "\n", err=True)
    message = f"stopped by {counted(len(found), 'error')}" if found else printable(str(error))
    click.echo(f"{paint('error', 'error')}: {message}", err=True)


def as_json(data: object) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def print_json(data: object) -> None:
    click.echo(as_json(data), nl=False)


def guard(path: Path, signature: str, force: bool) -> None:
    """Refuse to overwrite a file, unless it starts as one of ours of the same sort does."""
    if force or not path.is_file():
        return
    try:
        with path.open("rb") as file:
            start = files.decode(file.read(400))
    except OSError as error:
        raise KickdoorError(f"cannot read {path}: {error.strerror}") from error
    if start and not re.match(signature, start):
        raise KickdoorError(f"{path} exists, and Kickdoor did not write it; --force overwrites it")
