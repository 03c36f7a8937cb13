"""The `kickdoor` command. Each subcommand imports what it needs, so that all start quickly."""

import contextlib
import io
import os
import sys
from typing import Any

import click

from kickdoor import collector, native
from kickdoor.cli import authoring, desk, exporting, importing, playing, simulating, translating
from kickdoor.cli.output import complain, noticing
from kickdoor.errors import KickdoorError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with noticing():
                return super().invoke(ctx)
        except KickdoorError as error:
            complain(error)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(
    package_name="kickdoor", message=f"%(prog)s, version %(version)s ({native.build_name()})"
)
def kickdoor() -> None:
    """Check, test, play and export Munchkin cards.

    SET is a .cards file, a folder of them, or a bundled set such as `classic`.
    """


for _command in (
    *authoring.COMMANDS,
    *desk.COMMANDS,
    playing.play,
    simulating.simulate,
    translating.translate,
    importing.import_sheet,
    exporting.export,
):
    kickdoor.add_command(_command)


def main() -> None:
    collector.relax()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 whatever the locale; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        kickdoor(prog_name="kickdoor")
    except Exception as error:
        if os.environ.get("KICKDOOR_TRACEBACK") or isinstance(error.__cause__, KeyboardInterrupt):
            raise
        if isinstance(error, OSError):
            message = f"{error.strerror or error}"
        else:
            message = (
                f"Kickdoor itself failed ({type(error).__name__}: {error}). This is not your "
                "mistake; please report it, with what KICKDOOR_TRACEBACK=1 prints"
            )
        with contextlib.suppress(OSError):
            complain(KickdoorError(message))
        sys.exit(1)
