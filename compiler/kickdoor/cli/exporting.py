"""The `export` command."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kickdoor import files, pages
from kickdoor.cli import output, printing, seal
from kickdoor.cli.printing import DRAWN
from kickdoor.diagnostics.render import printable
from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.export.misprints import Misprint
    from kickdoor.project.build import Build

_FORMATS = ("json", "csv", "xlsx", "html", *DRAWN)
_SIGNATURES = {
    "json": r'\{\n  "format": \d+,\n  "language": "[\w-]+",\n  "cards"',
    "html": pages.SIGNATURE,
}


@click.command()
@output.sets_argument
@click.option("--to", "form", type=click.Choice(_FORMATS), required=True, help="The format.")
@output.languages_option
@output.path_option("The file to write; for png and tts, the folder.")
@printing.options
@click.option("--strict", is_flag=True, help="Fail if a card will not look or read right.")
@output.force_option
def export(
    sets: tuple[str, ...],
    form: str,
    langs: tuple[str, ...],
    path: Path,
    strict: bool,
    force: bool,
    **how: Any,
) -> None:
    """Write the cards for a printer, a proofreader, a virtual table or a program."""
    from kickdoor.export.misprints import Misprint, misprints
    from kickdoor.project import build

    order = printing.Order(**how)
    _refuse_idle_options(form, order.layout, langs, path)
    built = build.load(sets, scenarios=False)
    given, found = built.checked.given, list[Misprint]()
    keys = [card.key for each in given for card in (*each.cards, *each.rules)]
    amount = output.amount_of(given)
    with _guarded(path, form, force):
        if form in DRAWN:
            faces, found = printing.draw(built, form, built.wording(*langs), path, order, force)
            if not faces:
                output.say("No card is new or different, so nothing was written.")
                return
            keys = [face.key for face in faces]
            if order.is_part:
                amount = output.counted(sum(face.printed for face in faces), "card")
        else:
            _write(_document(built, form, langs), form, path)
    if strict or form in DRAWN:  # the other formats are for those who work on the words
        found += [each for lang in langs or [None] for each in misprints(built, lang, keys)]
    _warn(built, found)
    if str(path) != "-":
        output.say(f"Wrote {amount} to {path}.")
    wrong = {each.key for each in found}
    if names := [built.models[key].name for key in keys if key in wrong]:
        verdict = f"{output.counted(len(names), 'card')} will not be right: {', '.join(names)}"
        if strict:
            raise KickdoorError(f"--strict failed, since {verdict}")
        output.say(f"{verdict}.")
    elif strict and found:
        raise KickdoorError("--strict failed, for the warnings about the translation")


def _guarded(path: Path, form: str, force: bool) -> AbstractContextManager[None]:
    """Refuses to overwrite someone's work, and keeps a file of ours that may hold some."""
    if form in ("png", "tts"):
        output.guard_folder(path)
    elif form == "pdf":
        from kickdoor.export.binding import has_our_ending, is_without_notes

        output.guard(path, None, force or is_without_notes(path))
        return output.keeping(path, force, has_our_ending)
    elif str(path) != "-":
        output.guard(path, _SIGNATURES.get(form), force)
        return output.keeping(path, force)
    return nullcontext()


def _write(data: bytes, form: str, path: Path) -> None:
    if str(path) != "-":
        files.write_bytes(path, data)
        return
    # JSON and HTML have escapes for what could steer a terminal, and CSV has none.
    shown = "\r\n".join(map(printable, data.decode().split("\r\n"))) if form == "csv" else None
    click.echo(files.encode(shown) if shown else data, nl=False)


def _warn(built: Build, found: Sequence[Misprint]) -> None:
    causes: dict[tuple[str, str | None], list[str]] = {}
    for key, message, is_shared in dict.fromkeys(found):
        causes.setdefault((message, None if is_shared else key), []).extend(filter(None, [key]))
    for (message, _), keys in causes.items():
        if keys:
            card, more = built.models[keys[0]], f" and {len(keys) - 1:,} more" * (len(keys) > 1)
            output.warn(f"{card.at.file}:{card.at.line}: {card.name}{more}: {message}")
        else:
            output.warn(message)


def _refuse_idle_options(form: str, layout: str, langs: tuple[str, ...], path: Path) -> None:
    context = click.get_current_context()
    uses = ((printing.FORMATS_OF, form, ""), (printing.LAYOUTS_OF, layout, "--layout "))
    for table, chosen, flag in uses:
        for name, fitting in table.items():
            is_given = context.get_parameter_source(name) != click.core.ParameterSource.DEFAULT
            if is_given and chosen not in fitting:
                option = f"--{name.replace('_', '-')}"
                raise click.UsageError(f"{option} is only for {flag}{', '.join(fitting)}")
    if len(langs) > 1 and form not in ("html", "csv", "xlsx"):
        raise click.UsageError(f"{form} is in one language; export each to a path of its own")
    if str(path) == "-" and form not in ("json", "csv", "html"):
        raise click.UsageError(f"{form} cannot be printed to the screen; give -o a name")


def _document(built: Build, form: str, langs: tuple[str, ...]) -> bytes:
    from kickdoor.export import json_format, review, sheets

    wordings = [built.wording(lang) for lang in langs]
    if form == "json":
        cards = [card for cardset in built.checked.given for card in cardset.cards]
        text = output.as_json(json_format.document(built.wording(*langs), cards, abilities=True))
    elif form == "html":
        own = [built.wording(tag, must_exist=False) for tag in review.languages_of(built)]
        wordings = [own[0], *wordings] if len(wordings) == 1 else wordings or own
        unique = {wording.language: wording for wording in wordings}
        proof = review.findings(built.checked, list(unique))
        text = review.page(built, list(unique.values()), proof)
    else:
        return (sheets.as_csv if form == "csv" else sheets.as_xlsx)(sheets.table(built, wordings))
    return files.encode(seal.sealed(text, form))
