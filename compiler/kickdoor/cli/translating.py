"""The `translate` command."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from kickdoor import files
from kickdoor.cli import output
from kickdoor.cli.output import counted, say

if TYPE_CHECKING:
    from kickdoor.translating.answers import Answer
    from kickdoor.translating.round import Round

_SHEET = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("spec", metavar="SET")
@click.option("--lang", metavar="L", help="The language, such as de or es-AR.")
@click.option("--game", is_flag=True, help="Ask for the game's phrases too.")
@click.option("--to-sheet", type=_SHEET, help="Write what is to translate as xlsx or CSV.")
@click.option("--from-sheet", type=_SHEET, help="Take the translations from a spreadsheet.")
@output.force_option
def translate(
    spec: str,
    lang: str | None,
    game: bool,
    to_sheet: Path | None,
    from_sheet: Path | None,
    force: bool,
) -> None:
    """Create or update the set's catalog for a language, and the template for new ones."""
    from kickdoor.project import build, languages
    from kickdoor.translating import answers, round, sheet
    from kickdoor.translating.phrases import Phrases

    if lang is None and (game or to_sheet or from_sheet):
        raise click.UsageError("give the language with --lang")
    if to_sheet:
        if to_sheet.suffix.lower() not in (".xlsx", ".csv"):
            raise click.UsageError("--to-sheet needs a name that ends in .xlsx or .csv")
        output.guard(to_sheet, None, force)
    tag = languages.tag_of(lang) if lang is not None else None
    given = answers.read(from_sheet, tag) if from_sheet and tag else None
    if copied := round.copy_if_bundled(spec):
        say(f"Copied the bundled set to ./{copied}, which takes its place here.")
    if tag is None:
        say(f"Wrote {round.write_template(build.load([spec], scenarios=False))}.")
        return
    work = round.begin(spec, tag) if given is None else _merged(spec, tag, given)
    phrases = Phrases(work, game)
    phrases.ask()
    phrases.write()
    work.write()
    round.write_template(work.built)
    say(f"Wrote {work.path}: {output.progress(work.totals, 'to review')}")
    if left := sum(bool(question.left) for question in phrases.questions):
        say(f"{phrases.path} has {counted(left, 'phrase')} to translate.")
    if to_sheet:
        data, rows = sheet.document(work, phrases, to_sheet)
        files.write_bytes(to_sheet, data)
        say(f"Wrote {counted(rows, 'row')} to {to_sheet}.")


def _merged(spec: str, language: str, answers: list[Answer]) -> Round:
    from kickdoor.translating import merging

    work, merged = merging.merge(spec, language, answers)
    for remark in merged.remarks:
        output.warn(remark)
    say(f"Took {counted(merged.taken, 'translation')} from the sheet.")
    return work
