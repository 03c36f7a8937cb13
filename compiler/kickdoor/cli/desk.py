"""The author's tools: new, fmt, lsp and preview."""

import contextlib
from pathlib import Path

import click

from kickdoor import files
from kickdoor.cli import output
from kickdoor.cli.output import counted, paint
from kickdoor.cli.printing import look_options
from kickdoor.diagnostics import Report, Source, render
from kickdoor.errors import KickdoorError
from kickdoor.folders import Folder


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--edition", default="classic", show_default=True, metavar="E")
@output.force_option
def new(folder: Path, edition: str, force: bool) -> None:
    """Start a set, with a few cards and a scenario."""
    from kickdoor.project.starting import starter

    text = starter(files.real(folder).name or "cards", edition)
    output.write_new(folder, {folder / "set.cards": text}, force)
    output.say(f"Wrote {folder / 'set.cards'}. Open it in any editor, or try:")
    for command in ("show", "play"):
        output.say(f"  kickdoor {command} {output.quoted(folder)}")


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option("--check", "only_check", is_flag=True, help="Change nothing; fail if a file would.")
def fmt(paths: tuple[Path, ...], only_check: bool) -> None:
    """Lay .cards files out in the one style."""
    from kickdoor.project import formatting, shelf

    found, report, changed = dict[Path, Folder](), Report(), 0
    for path in paths:
        if not (inside := shelf.card_files(path)):
            raise KickdoorError(f"there is no {shelf.SUFFIX} file at {path}")
        found |= dict.fromkeys(inside, Folder.of(path))
    for path, folder in found.items():
        data = folder.read_bytes(path)
        source = Source(str(path), files.decode(data, path))
        if "\ufffd" in source.text and "\ufffd".encode() not in data:
            raise KickdoorError(f"I cannot read every letter of {path}; save it as UTF-8")
        text = formatting.formatted(source, report)
        if text is not None and text != source.text:
            changed += 1
            if not only_check:
                folder.write_text(path, text.replace("\n", "\r\n" if b"\r\n" in data else "\n"))
            output.say(f"{'Would format' if only_check else 'Formatted'} {path}.")
    for each in report.in_order():
        click.echo(render.as_text(each, paint) + "\n")
    broken = len({each.span.source.path for each in report.diagnostics})
    click.echo(f"{counted(len(found) - changed - broken, 'file')} already in style.")
    if broken:
        click.echo(f"{counted(broken, 'file')} left alone, for the errors above.")
    raise SystemExit(bool(broken or (changed and only_check)))


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it
def lsp() -> None:
    """Run the language server for an editor, on standard input and output."""
    from kickdoor.desk.server import server

    server.start_io()


@click.command()
@output.sets_argument
@output.languages_option
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free one]")
@look_options
def preview(
    sets: tuple[str, ...],
    langs: tuple[str, ...],
    port: int,
    template: Path | None,
    fonts: tuple[Path, ...],
) -> None:
    """Show the cards in a browser as they will print, and follow each save."""
    from kickdoor.desk.loopback import serving
    from kickdoor.desk.preview import Preview

    shown = Preview(sets, langs, template, fonts)
    with serving(shown, port) as address, contextlib.suppress(KeyboardInterrupt):
        click.echo(f"Open {address} in a browser. Ctrl-C stops.")
        shown.follow()


COMMANDS = (new, fmt, lsp, preview)
