"""The `simulate` command."""

from __future__ import annotations

import shlex
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kickdoor import files, native, pages
from kickdoor.cli import output, playing, seal
from kickdoor.cli.output import counted
from kickdoor.diagnostics.render import printable
from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.playtest.simulation import Plan
    from kickdoor.playtest.totals import Totals
    from kickdoor.project.build import Build

_LONG_SECONDS = 20  # of play, after which the compiled build is worth a mention


@click.command()
@output.sets_argument
@click.option(
    "--games",
    type=click.IntRange(0),
    default=100,
    show_default=True,
    metavar="N",
    help="With 0, only the cards' numbers are judged.",
)
@playing.players_option
@click.option(
    "--bot",
    metavar="B",
    default="greedy",
    show_default=True,
    help="greedy, random, or a list by seat: greedy,random.",
)
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="S", help="The first game's seed."
)
@playing.variant_option
@playing.turns_option
@click.option("--against", metavar="SET", help="An earlier version to compare with.")
@click.option(
    "--jobs", type=click.IntRange(1), metavar="J", help="Processes.  [default: all cores]"
)
@click.option("--scheduler", metavar="ADDR", help="Play on this Dask cluster.")
@click.option("--report", type=click.Path(path_type=Path), help="Write a page about every card.")
@click.option("--verify", is_flag=True, help="Check the rules' invariants at every decision.")
@output.format_option()
@output.force_option
def simulate(
    sets: tuple[str, ...],
    games: int,
    players: int | None,
    bot: str,
    seed: int,
    variants: tuple[str, ...],
    max_turns: int | None,
    against: str | None,
    jobs: int | None,
    scheduler: str | None,
    report: Path | None,
    verify: bool,
    form: str,
    force: bool,
) -> None:
    """Have bots play many games, and say what they show of the set."""
    from kickdoor.cli import reporting
    from kickdoor.playtest import balance
    from kickdoor.playtest.simulation import Plan
    from kickdoor.project import build
    from kickdoor.runtime.game import MAX_TURNS

    if report:
        output.guard(report, pages.SIGNATURE, force)
    versions = [sets]
    built = [build.load(sets, scenarios=False)]
    if against:
        versions.append(_with_version(sets, built[0], against))
        built.append(build.load(versions[1], scenarios=False))
    count = playing.seat_count(built[0].box.numbers, players)
    for each in built:
        build.check_table(each.box, count, variants)
    plan = Plan(playing.bot_names(bot, count), max_turns or MAX_TURNS, variants, verify, judge=True)

    runs: list[tuple[Build, Totals]] = []
    results, trouble = [], None
    for specs, each in zip(versions, built, strict=True):
        started = time.perf_counter()
        totals, trouble = _run(each, plan, range(seed, seed + games), jobs, scheduler)
        if trouble and not totals.games:
            if not runs:
                raise trouble
            break
        runs.append((each, totals))
        results.append(balance.report(each, plan, totals, time.perf_counter() - started))
        for failure in results[-1]["failures"]:
            failure["command"] = _replay(specs, plan, failure["seed"])
        if totals.games < games:
            break
    result = results[0]
    if trouble:
        played = counted(sum(totals.games for _, totals in runs), "game")
        output.complain(KickdoorError(f"stopped after {played}: {trouble}"))
    if len(runs) > 1:
        result["against"] = {**results[1], **balance.comparison(runs[0], runs[1], count)}
    if report:
        with output.keeping(report, force):
            files.write_text(report, seal.sealed(reporting.page(built[0], result), "html"))
    if form == "json":
        output.print_json(result)
    else:
        click.echo(printable("\n".join(reporting.summary(built[0], result))))
        click.echo(f"Wrote {report}." if report else "--report FILE.html shows every card.")
    is_long = sum(each["seconds"] for each in results) >= _LONG_SECONDS
    if is_long and not scheduler and not native.is_compiled():
        click.echo("`make fast` installs a compiled build, which plays faster.", err=True)
    failures = [failure for each in results for failure in each["failures"]]
    for failure in failures[:5]:
        output.complain(KickdoorError(f"{failure['message']}\n  to see it: {failure['command']}"))
    raise SystemExit(bool(failures or trouble))


def _with_version(sets: tuple[str, ...], built: Build, other: str) -> tuple[str, ...]:
    """`other` takes the place of the set with its id, or else of the last."""
    from kickdoor.project import pipeline

    ids = [each.id for each in built.checked.given]
    id = pipeline.check_all([other]).given[0].id
    place = ids.index(id) if id in ids else len(sets) - 1
    return (*sets[:place], other, *sets[place + 1 :])


def _run(
    built: Build, plan: Plan, seeds: range, jobs: int | None, scheduler: str | None
) -> tuple[Totals, KickdoorError | None]:
    """The games that were played, and the trouble that cut them short, if any did."""
    from kickdoor.playtest import batches
    from kickdoor.playtest.totals import Totals

    totals, is_hidden = Totals(), not sys.stderr.isatty()
    bar = click.progressbar(length=len(seeds), file=sys.stderr, hidden=is_hidden, show_pos=True)
    try:
        with (
            bar,
            closing(batches.run(built, plan, seeds, jobs or batches.cores(), scheduler)) as run,
        ):
            for batch in run:
                totals.add(batch)
                bar.update(batch.games)
    except KeyboardInterrupt:
        click.echo(f"Stopped after {counted(totals.games, 'game')}.", err=True)
    except KickdoorError as trouble:
        return totals, trouble
    return totals, None


def _replay(sets: tuple[str, ...], plan: Plan, seed: int) -> str:
    flags = {"humans": 0, "players": len(plan.bots), "bot": ",".join(plan.bots), "seed": seed}
    pairs = (
        *flags.items(),
        ("max-turns", plan.max_turns),
        *(("variant", v) for v in plan.variants),
    )
    words = (word for flag, value in pairs for word in (f"--{flag}", str(value)))
    return shlex.join(("kickdoor", "play", *sets, *words))
