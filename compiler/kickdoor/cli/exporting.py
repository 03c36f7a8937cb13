"""The `export` command."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kickdoor import files, pages
from kickdoor.cli import output, printing, seal
from kickdoor.cli.printing import DRAWN
from kickdoor.diagnostics.render import printable

if TYPE_CHECKING:
    from kickdoor.project.build import Build

_FORMATS = ("json", "csv", "xlsx", "html", *DRAWN)
_OF_TRANSLATIONS = ("catalog-", "phrase-")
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
@click.option(
    "--strict", is_flag=True, help="Fail if a card cannot be drawn whole, or is not translated."
)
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
    from kickdoor.project import build

    order = printing.Order(**how)
    _refuse_idle_options(form, order.layout, langs, path)
    built = build.load(sets, scenarios=False)
    if form in ("png", "tts"):
        output.guard_folder(path)
    elif form == "pdf":
        from kickdoor.export.binding import is_as_written

        output.guard(path, None, force or is_as_written(path))
    elif str(path) != "-":
        output.guard(path, _SIGNATURES.get(form), force)
    # The other formats are for those who work on a translation.
    tags = [built.wording(lang).language for lang in langs if strict or form in DRAWN]
    untranslated = [tag for tag in tags if _warn_if_untranslated(built, tag)]
    if form in DRAWN:
        is_flawed = printing.draw(built, form, langs, path, order, force)
        raise SystemExit(bool(strict and (is_flawed or untranslated)))
    if str(path) == "-":
        data = _document(built, form, langs)
        # JSON and HTML have escapes for what could steer a terminal, and CSV has none.
        shown = "\r\n".join(map(printable, data.decode().split("\r\n"))) if form == "csv" else None
        click.echo(files.encode(shown) if shown else data, nl=False)
    else:
        files.write_bytes(path, _document(built, form, langs))
        output.say(f"Wrote {output.amount_of(built.checked.given)} to {path}.")
    raise SystemExit(bool(strict and untranslated))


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
    return files.encode(seal.sealed(text, form))
