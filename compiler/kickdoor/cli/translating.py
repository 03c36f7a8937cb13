"""The `translate` command."""

import click

from kickdoor.cli.output import say


@click.command()
@click.argument("spec", metavar="SET")
@click.option("--lang", metavar="L", required=True, help="The language, such as de or es-AR.")
def translate(spec: str, lang: str) -> None:
    """Create or update the set's catalog for a language."""
    from kickdoor.project import translating

    done = translating.translate(spec, lang)
    if done.copied_to:
        say(f"Copied the bundled set to ./{done.copied_to}, which takes its place here.")
    counts = done.statuses
    say(
        f"Wrote {done.catalog}: {counts['translated']} translated, {counts['fuzzy']} to review, "
        f"{counts['missing']} missing."
    )
    if done.phrasebook:
        say(f"Kickdoor has no phrases for this language. Write them in {done.phrasebook}.")
