"""The commands that play games: play and simulate."""

import secrets
import sys
from collections.abc import Mapping
from pathlib import Path

import click

from kickdoor import files
from kickdoor.cli import output
from kickdoor.cli.output import counted
from kickdoor.errors import KickdoorError

_SAVE = r'\{"kind": "kickdoor save"'
_USUAL_PLAYERS = 4

_players_option = click.option(
    "--players", type=int, metavar="N", help="How many play.  [default: 4]"
)
_variant_option = click.option(
    "--variant", "variants", metavar="V", multiple=True, help="Turn on a variant, or off with no-V."
)
_turns_option = click.option(
    "--max-turns",
    type=click.IntRange(1),
    metavar="N",
    help="Give up after so many turns.  [default: 500]",
)


@click.command()
@click.argument("sets", metavar="SET...", nargs=-1)
@_players_option
@click.option(
    "--humans", type=click.IntRange(0), metavar="K", help="How many are people.  [default: 1]"
)
@click.option("--name", "names", multiple=True, help="A player's name; repeat it, seat by seat.")
@click.option("--bot", metavar="B", default="greedy", show_default=True, help="greedy or random.")
@click.option("--seed", type=int, metavar="S", help="The same seed deals the same game.")
@output.language_option
@_variant_option
@_turns_option
@click.option(
    "--save", type=click.Path(path_type=Path), help="Keep the game in this file as you play."
)
@click.option("--resume", type=click.Path(path_type=Path), help="Go on with a saved game.")
@output.force_option
def play(
    sets: tuple[str, ...],
    players: int | None,
    humans: int | None,
    names: tuple[str, ...],
    bot: str,
    seed: int | None,
    lang: str | None,
    variants: tuple[str, ...],
    max_turns: int | None,
    save: Path | None,
    resume: Path | None,
    force: bool,
) -> None:
    """Play a game in the terminal. With --humans 0, watch the bots."""
    from kickdoor import saves
    from kickdoor.cli.terminal import Terminal
    from kickdoor.playtest.simulation import seat_names
    from kickdoor.project import build
    from kickdoor.runtime.errors import CardFailure
    from kickdoor.runtime.game import MAX_TURNS

    if not sets and not resume:
        raise click.UsageError("name a SET to play, such as `classic`, or --resume a saved game")
    if save:
        output.guard(save, _SAVE, force)
    try:
        if resume:
            match = saves.load(files.read_text(resume, saves.MAX_BYTES), str(resume))
            match.game.max_turns = max_turns or match.game.max_turns
            count = len(match.seats)
        else:
            built = build.load(sets, scenarios=False)
            count = _seats(built.box.numbers, players, max(humans or 0, len(names)))
            humans = 1 if humans is None else humans
        if humans is not None and humans > count:
            raise click.UsageError(f"--humans {humans} is more than the {count} players")
        seats = [saves.HUMAN] * (humans or 0) + _bots(bot, count)[humans or 0 :]
        if not resume:
            spare = [name for name in seat_names(count + len(names)) if name not in names]
            seed = secrets.randbelow(1_000_000) if seed is None else seed
            called = [*names, *spare][:count]
            match = saves.begin(built, called, seats, seed, variants, max_turns or MAX_TURNS)
        elif humans is not None:
            match.seats = seats
        Terminal(match, match.build.wording(lang), save, resume).play()
    except CardFailure as failure:
        raise KickdoorError(str(failure)) from failure


def _seats(numbers: Mapping[str, int], players: int | None, people: int = 0) -> int:
    least, most = numbers["min_players"], numbers["max_players"]
    count = max(min(_USUAL_PLAYERS, most), least, people) if players is None else players
    if not least <= count <= most:
        raise click.UsageError(f"this edition is for {least} to {most} players, not {count}")
    return count


def _bots(written: str, seats: int) -> list[str]:
    """One name for all seats, or several with commas, which repeat round the table."""
    from kickdoor.playtest.bots import BOTS

    names = [name.strip() for name in written.split(",")]
    for name in names:
        if name not in BOTS:
            raise click.UsageError(f"unknown bot `{name}`; the bots are {' and '.join(BOTS)}")
    return [names[seat % len(names)] for seat in range(seats)]


@click.command()
@output.sets_argument
@click.option("--games", type=click.IntRange(1), default=100, show_default=True, metavar="N")
@_players_option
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
@_variant_option
@_turns_option
@click.option("--verify", is_flag=True, help="Check the rules' invariants at every decision.")
@output.format_option()
def simulate(
    sets: tuple[str, ...],
    games: int,
    players: int | None,
    bot: str,
    seed: int,
    variants: tuple[str, ...],
    max_turns: int | None,
    verify: bool,
    form: str,
) -> None:
    """Have bots play many games, and give the totals."""
    from kickdoor.playtest import simulation
    from kickdoor.project import build
    from kickdoor.runtime.game import MAX_TURNS

    built = build.load(sets, scenarios=False)
    count = _seats(built.box.numbers, players)
    build.check_table(built.box, count, variants)
    plan = simulation.Plan(_bots(bot, count), max_turns or MAX_TURNS, variants, verify)
    run = simulation.Simulation(built, plan)
    try:
        with click.progressbar(
            length=games, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:
            run.run(range(seed, seed + games), lambda: bar.update(1))
    except KeyboardInterrupt:
        click.echo(f"Stopped after {counted(run.totals.games, 'game')}.", err=True)
    totals = run.totals
    idle = [
        face
        for face in built.box.faces
        if not totals.ran.issuperset(simulation.pieces(built, face))
    ]
    if form == "json":
        output.print_json(simulation.as_json(built, plan, totals))
    else:
        wins = ", ".join(
            f"{name} {n}" for name, n in zip(plan.bots, totals.wins_by_seat, strict=True)
        )
        click.echo(f"{counted(totals.games, 'game')}, {totals.finished:,} with a winner.")
        click.echo(f"Wins by seat: {wins}.")
        if set(totals.ways) - {simulation.BY_LEVEL}:
            names = {key: face.name for key, face in built.box.by_key.items()}
            ways = (f"{names.get(way, way)} {n}" for way, n in totals.ways.most_common())
            click.echo(f"Ways of winning: {', '.join(ways)}.")
        click.echo(f"Turns a game: {totals.turns / max(totals.games, 1):.1f}.")
        click.echo(f"{counted(totals.decisions, 'decision')} in {totals.seconds:.1f} s.")
        if idle:
            ids = ", ".join(face.key.partition(".")[2] for face in idle)
            click.echo(f"Cards with an ability that never took effect: {ids}.")
    for failed, message in totals.failures[:5]:
        flags = f"--humans 0 --players {count} --bot {bot} --seed {failed}"
        flags += "".join(f" --variant {variant}" for variant in variants)
        output.complain(
            KickdoorError(f"{message}\n  to see it: kickdoor play {' '.join(sets)} {flags}")
        )
    raise SystemExit(bool(totals.failures))


COMMANDS = (play, simulate)
