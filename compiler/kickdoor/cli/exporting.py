"""The `export` command."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kickdoor import files, pages
from kickdoor.cli import output
from kickdoor.cli.output import Command, counted
from kickdoor.diagnostics.render import printable

if TYPE_CHECKING:
    from kickdoor.export.press import Press
    from kickdoor.project.build import Build

_DRAWN = ("pdf", "png", "tts")
_FORMATS = ("json", "csv", "xlsx", "html", *_DRAWN)
_ONLY_FOR = {"paper": ("pdf",), "bleed": ("pdf",), "no_backs": ("pdf",), "base_url": ("tts",)}
_ONLY_FOR_DRAWN = dict.fromkeys(("template", "fonts"), _DRAWN)
_OF_TRANSLATIONS = ("catalog-", "phrase-")
_SIGNATURES = {
    "json": r'\{\n  "format": \d+,\n  "language": "[\w-]+",\n  "cards"',
    "html": pages.SIGNATURE,
    # A reader adds a proofreader's notes after the end of the file, or writes it anew with them.
    "pdf": r"(?s)%PDF(?!.*%%EOF.*%%EOF)"
    r"(?!.*/Subtype\s*/(?:Text|FreeText|Highlight|StrikeOut|Ink)\b).*Made with Kickdoor",
}


def _bleed(_context: object, _option: object, given: float) -> float:
    if math.isnan(given):  # which is outside no range
        raise click.BadParameter("give millimetres, from 0 to 10")
    return given


def _address(_context: object, _option: object, given: str | None) -> str | None:
    if given is not None and not re.match(r"(https?://[^/\s]|file://)", given, re.IGNORECASE):
        raise click.BadParameter("give the whole address, as in https://example.org/cards")
    return given


def look_options(command: Command) -> Command:
    options: tuple[Callable[[Command], Command], ...] = (
        click.option(
            "--fonts",
            multiple=True,
            type=click.Path(exists=True, file_okay=False, path_type=Path),
            help="A folder of fonts to use.",
        ),
        click.option(
            "--template",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            help="A Typst file that draws a card.",
        ),
    )
    for option in options:
        command = option(command)
    return command


@click.command()
@output.sets_argument
@click.option("--to", "form", type=click.Choice(_FORMATS), required=True, help="The format.")
@output.languages_option
@output.path_option("The file to write; for png and tts, the folder.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option(
    "--bleed",
    type=click.FloatRange(0, 10),
    default=0,
    callback=_bleed,
    metavar="MM",
    help="Colour beyond the cut.",
)
@click.option("--no-backs", is_flag=True, help="Leave out the pages of backs.")
@click.option(
    "--base-url", metavar="URL", callback=_address, help="Where you will host the pictures."
)
@look_options
@click.option(
    "--strict", is_flag=True, help="Fail if a card cannot be drawn whole, or is not translated."
)
@output.force_option
def export(
    sets: tuple[str, ...],
    form: str,
    langs: tuple[str, ...],
    path: Path,
    paper: str,
    bleed: float,
    no_backs: bool,
    base_url: str | None,
    template: Path | None,
    fonts: tuple[Path, ...],
    strict: bool,
    force: bool,
) -> None:
    """Write the cards for a printer, a proofreader, a virtual table or a program."""
    from kickdoor.project import build

    _refuse_idle_options(form, langs, path)
    built = build.load(sets, scenarios=False)
    if form in ("png", "tts"):
        output.guard_folder(path)
    elif str(path) != "-":
        output.guard(path, _SIGNATURES.get(form), force)
    flaws = []
    # The other formats are for those who work on a translation.
    tags = [built.wording(lang).language for lang in langs if strict or form in _DRAWN]
    untranslated = [tag for tag in tags if _warn_if_untranslated(built, tag)]
    if form in _DRAWN:
        from kickdoor.export import listing
        from kickdoor.export.faces import faces
        from kickdoor.export.press import press

        with press(faces(built, built.wording(*langs)), template, fonts) as ready:
            flaws = ready.flaws()
            if form == "pdf":
                files.write_bytes(path, ready.pdf(paper, bleed, not no_backs))
            elif form == "png":
                listing.write(path, form, _ids(built), _pictures(ready, len(sets) > 1), force)
            else:
                base = base_url or path.resolve().as_uri()
                listing.write(path, form, _ids(built), _tabletop(built, ready, base), force)
    elif str(path) == "-":
        data = _document(built, form, langs)
        # JSON and HTML have escapes for what could steer a terminal, and CSV has none.
        shown = "\r\n".join(map(printable, data.decode().split("\r\n"))) if form == "csv" else None
        click.echo(files.encode(shown) if shown else data, nl=False)
        raise SystemExit(bool(strict and untranslated))
    else:
        files.write_bytes(path, _document(built, form, langs))
    for flaw in flaws:
        at = built.models[flaw.face.key].at
        output.warn(f"{at.file}:{at.line}: {flaw.face.name}: {flaw.message}")
    output.say(f"Wrote {output.amount_of(built.checked.given)} to {path}.")
    if flaws:
        click.echo(
            f"{counted(len({flaw.face.key for flaw in flaws}), 'card')} will not look right."
        )
    raise SystemExit(bool(strict and (flaws or untranslated)))


def _refuse_idle_options(form: str, langs: tuple[str, ...], path: Path) -> None:
    context = click.get_current_context()
    for name, forms in (_ONLY_FOR | _ONLY_FOR_DRAWN).items():
        is_given = context.get_parameter_source(name) != click.core.ParameterSource.DEFAULT
        if is_given and form not in forms:
            raise click.UsageError(f"--{name.replace('_', '-')} is only for {', '.join(forms)}")
    if len(langs) > 1 and form not in ("html", "csv", "xlsx"):
        raise click.UsageError(f"{form} is in one language; export each to a path of its own")
    if str(path) == "-" and form not in ("json", "csv", "html"):
        raise click.UsageError(f"{form} cannot be printed to the screen; give -o a name")


def _warn_if_untranslated(built: Build, language: str) -> bool:
    from kickdoor.export import coverage
    from kickdoor.project import proofing

    report = proofing.proofread(built.checked, language).report
    unfinished = coverage.audit(built.checked, language, report)
    found = (each for each in report.diagnostics if each.severity != "note")
    is_flawed = bool(unfinished) or any(each.code.startswith(_OF_TRANSLATIONS) for each in found)
    if is_flawed:
        output.warn(f"the translation is not complete; `check --lang {language}` says what is left")
    if unfinished:
        click.echo(printable(output.unfinished(unfinished, language)), err=True)
    return is_flawed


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
    return text.encode(errors="replace")


def _pictures(ready: Press, is_mixed: bool) -> dict[str, bytes]:
    from kickdoor.export.press import Side

    sides: dict[str, Side] = {}
    for key, face in ready.faces.items():
        short = key.partition(".")[2]
        sides[key if is_mixed or short in sides else short] = Side(face)
        if face.copies and not face.back:
            sides.setdefault(f"back-{face.deck}", Side(face, is_back=True))
    return dict(zip((f"{n}.png" for n in sides), ready.pictures([*sides.values()]), strict=True))


def _tabletop(built: Build, ready: Press, base: str) -> dict[str, bytes]:
    from kickdoor.export.tabletop import Table

    table, given = Table(ready, base), built.checked.given
    saved = table.saved_object(" + ".join(each.name for each in given))
    return {f"{_ids(built)}.json": saved, **table.files}


def _ids(built: Build) -> str:
    return "-".join(each.id for each in built.checked.given)
