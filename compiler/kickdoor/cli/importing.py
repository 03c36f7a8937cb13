"""The `import` command."""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kickdoor.cli import output
from kickdoor.cli.output import counted
from kickdoor.diagnostics import listed
from kickdoor.diagnostics.render import printable
from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.importing.assembly import Imported
    from kickdoor.importing.drafts import Draft

_MOST_STOPS = 3
_OUTCOMES = {
    "effects": "Rules that became effects",
    "mixed": "Partly effects, partly `manual`",
    "manual": "Rules kept as `manual`",
    "plain": "No rules to read",
    "copies": "Copies of an earlier row",
    "titles": "Titles, kept as comments",
    "aside": "Not cards yet, kept as comments",
}


def _pairs(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [p for each in given for p in (each.split(",") if each.count("=") > 1 else [each])]
    if odd := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"write yours, then ours, as in `{odd[0]}=level`")
    split = (pair.rpartition("=") for pair in pairs)
    return {theirs.strip(): ours.strip().lower().replace(" ", "_") for theirs, _, ours in split}


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@output.path_option("The folder of the new set.")
@click.option("--edition", metavar="E", help="[default: the base's, or classic]")
@click.option(
    "--expands", metavar="SET", multiple=True, help="A base, whose cards and tags are then words."
)
@output.language_option
@click.option(
    "--map",
    "mapped",
    metavar="YOURS=OURS",
    multiple=True,
    callback=_pairs,
    help="What a column or a kind of yours means, as in Might=level.",
)
@click.option("--kind", metavar="KIND", help="The kind of the rows that name none.")
@output.force_option
def import_sheet(
    file: Path,
    path: Path,
    edition: str | None,
    expands: tuple[str, ...],
    lang: str | None,
    mapped: dict[str, str],
    kind: str | None,
    force: bool,
) -> None:
    """Make a set from a CSV, TSV or xlsx file."""
    from kickdoor.check.header import DEFAULT_EDITION
    from kickdoor.importing import assembly
    from kickdoor.project import shelf

    options = assembly.Options(path.resolve().name or "cards", edition, lang, mapped, kind, expands)
    sets, headings = assembly.imported(file, options, output.warn)
    drafts = [draft for each in sets for draft in each.drafts]
    _warn([*drafts, *(draft for each in sets for draft in each.merged)])
    unknown = [heading for heading, meaning in headings.seen.items() if meaning is None]
    unknown = [heading for heading in unknown if not headings.language_of(heading)]
    advice = f'`--map "{unknown[0]}=…"` says what one means' if unknown else ""
    if not any(draft.kind for draft in drafts):
        columns = f"; I do not know {listed(unknown, 'and')}: {advice}" if unknown else ""
        raise KickdoorError(f"no row of {file} makes a card{columns}")
    written = {
        (path / each.id if len(sets) > 1 else path) / name: text
        for each in sets
        for name, text in each.files().items()
    }
    output.write_new(path, written, force)
    for line in _summary(sets):
        click.echo(printable(line))
    if unknown:
        click.echo(printable(f"Columns kept as comments: {', '.join(unknown)}. {advice}."))
    for tag in dict.fromkeys(filter(None, map(headings.language_of, headings.seen))):
        command = f"kickdoor translate SET --lang {tag} --from-sheet {output.quoted(file)}"
        output.say(f"The columns in {tag} are comments here; `{command}` takes them.")
    if sets[0].header and not expands and any(draft.kind and draft.stops for draft in drafts):
        base = edition or DEFAULT_EDITION
        click.echo(
            f"If these cards go into {base}, `--expands {base}` reads its tags and cards too."
        )
    if not sets[0].header or any("art" in draft.fields for draft in drafts):
        click.echo("A spreadsheet holds no pictures, catalogs or scenarios: copy yours over.")
    own = [spec for spec in expands if not shelf.find(spec).is_bundled]
    command = f"kickdoor check {' '.join(map(output.quoted, [*own, str(path)]))}"
    click.echo(f"Wrote {counted(len(written), 'file')}. Next, run `{command}`.")


def _warn(drafts: list[Draft]) -> None:
    rows: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for draft in drafts:
        for cell, message in draft.problems:
            column = f", column {cell.column}" if cell else ""
            column += f" ({cell.heading})" if cell and cell.heading else ""
            rows[draft.record.table.place, column, message].append(draft.record.row)
    for (place, column, message), found in rows.items():
        output.warn(f"{place}, {_ranges(found)}{column}: {message}")


def _outcome(draft: Draft) -> str:
    if not draft.kind:
        return "titles" if draft.is_title else "aside"
    if draft.has_effects or draft.source:
        return "mixed" if draft.stops else "effects"
    return "manual" if draft.stops else "plain"


def _summary(sets: list[Imported]) -> list[str]:
    rows: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for each in sets:
        for draft, outcome in (
            *((draft, _outcome(draft)) for draft in each.drafts),
            *((draft, "copies") for draft in each.merged),
        ):
            rows[draft.record.table.place][outcome].append(draft.record.row)
    lines = []
    for place, outcomes in rows.items():
        lines.append(f"{place}: {counted(sum(map(len, outcomes.values())), 'row')}")
        lines += [
            f"  {label}: {len(found)} ({_ranges(found)})"
            for outcome, label in _OUTCOMES.items()
            if (found := outcomes.get(outcome))
        ]
        lines += [
            f"  Row {draft.record.row}: reading stopped at {', '.join(draft.stops[:_MOST_STOPS])}"
            for each in sets
            for draft in each.drafts
            if draft.kind and draft.stops and draft.record.table.place == place
        ]
    for sort in ("trait", "tag"):
        if names := [x.name for each in sets for x in each.declared.values() if x.sort == sort]:
            lines.append(f"New {sort}s, declared in set.cards: {', '.join(names)}.")
    return lines


def _ranges(rows: list[int]) -> str:
    rows = sorted(set(rows))
    runs = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda p: p[1] - p[0]))
    spans = ", ".join(f"{run[0]}" + f"-{run[-1]}" * (len(run) > 1) for run in runs)
    return f"row{'s' * (len(rows) > 1)} {spans}"
