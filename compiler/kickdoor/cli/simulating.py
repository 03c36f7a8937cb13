"""The `simulate` command."""

from __future__ import annotations

import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kickdoor import files, native, pages
from kickdoor.cli import output, playing
from kickdoor.cli.output import counted
from kickdoor.diagnostics.render import printable
from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.playtest.balance import Json
    from kickdoor.playtest.simulation import Plan
    from kickdoor.playtest.totals import Totals
    from kickdoor.project.build import Build

_MOST_LISTED = 12
_LONG_SECONDS = 20  # of play, after which the compiled build is worth a mention


@click.command()
@output.sets_argument
@click.option("--games", type=click.IntRange(1), default=100, show_default=True, metavar="N")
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
@click.option("--report", type=click.Path(path_type=Path), help="Write a page with plots.")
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
    plan = Plan(playing.bot_names(bot, count), max_turns or MAX_TURNS, variants, verify)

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
        result["against"] = {**results[1], **balance.comparison(*runs)}
    if report:
        files.write_text(report, _page(built[0], result))
    if form == "json":
        output.print_json(result)
    else:
        click.echo(printable("\n".join(_summary(built[0], result))))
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


def _points(effect: Json | None) -> str:
    if effect is None:
        return "too few draws"
    return "{:+} points ({:+} to {:+})".format(*(round(100 * x) for x in effect.values()))


def _ways(built: Build, result: Json) -> dict[str, int]:
    names = {key: card.name for key, card in built.models.items()}
    return {names.get(way, way): games for way, games in result["wins_by_way"].items()}


def _idle(built: Build, result: Json) -> list[str]:
    own = (c for c in result["cards"] if c["set"] in {each.id for each in built.checked.given})
    return [card["name"] for card in own if card["effects_run"] < card["effects"]]


def _page(built: Build, result: Json) -> str:
    from kickdoor.playtest import balance, totals

    return pages.render(
        "balance.html.j2",
        title="Balance of " + " + ".join(each.name for each in built.checked.given),
        r=result,
        ways=_ways(built, result),
        idle=_idle(built, result),
        own=[each.id for each in built.checked.given],
        points=_points,
        balance=balance,
        early_rounds=totals.EARLY_ROUNDS,
    )


def _summary(built: Build, result: Json) -> Iterator[str]:
    from kickdoor.playtest.balance import CAVEAT, FINDINGS

    games, cards = result["games"], result["cards"]
    for code, title in FINDINGS.items():
        found = [each for each in result["findings"] if each["finding"] == code]
        if found and code.startswith("too_"):
            yield f"{title}, by what it does to the chance of winning:"
            yield from (f"  {f['name']}: {_points(f['win_effect'])}" for f in found[:_MOST_LISTED])
            yield from [f"  and {len(found) - _MOST_LISTED} more"] * (len(found) > _MOST_LISTED)
        elif found:
            yield f"{title}: {_few([each['name'] for each in found])}."
    if not any(each["finding"].startswith("too_") for each in result["findings"]):
        effects = [card["win_effect"] for card in cards if card["win_effect"]]
        reaches = sorted(100 * (each["high"] - each["value"]) for each in effects)
        yield "No card is shown to be too strong or too weak."
        if len(effects) * 2 < sum(card["early_draws"] > 0 for card in cards) or not effects:
            yield "Most were drawn too seldom to tell; try --games 2000."
        else:
            yield f"A card's effect is known to about {reaches[len(reaches) // 2]:.0f} points."
    if games and not result["finished"]:
        yield "No game finished. If these cards go into another set, name it too, or `expands` it."
    if idle := _idle(built, result):
        yield f"With an ability that never took effect, or that no bot chose: {_few(idle)}."
    wins = zip(result["bots"], result["wins_by_seat"], strict=True)
    played = max(games - result["failed"], 1)
    failed = f", {result['failed']:,} failed" * bool(result["failed"])
    yield f"\n{counted(games, 'game')}, {result['finished']:,} finished{failed}."
    yield f"Wins by seat: {', '.join(f'{name} {n}' for name, n in wins)}."
    if ways := _ways(built, result):
        yield f"Ways of winning: {', '.join(f'{way} {n}' for way, n in ways.items())}."
    turns, deaths = result["turns"] / played, result["deaths"] / played
    yield f"A game has {turns:.1f} turns and {deaths:.1f} deaths."
    yield f"{counted(result['decisions'], 'decision')} in {result['seconds']:.1f} s."
    if other := result.get("against"):
        shift = "{:+.1f} turns ({:+.1f} to {:+.1f})".format(*other["turns_a_game"].values())
        yield f"\nAgainst the other version, a game has {shift}."
        for row in other["changes"][:_MOST_LISTED]:
            worths = (_points(row[when]) for when in ("before", "after") if row[when])
            yield f"  {row['name']}, {row['change']}: {', now '.join(worths) or _points(None)}"
    yield CAVEAT


def _few(names: list[str]) -> str:
    more = len(names) - _MOST_LISTED
    return "; ".join(names[:_MOST_LISTED]) + f" and {more} more" * (more > 0)
