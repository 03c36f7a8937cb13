"""The `play` command, and the options that `simulate` shares with it."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kickdoor import files
from kickdoor.cli import output
from kickdoor.cli.authoring import card_called
from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.model.scenarios import Scenario
    from kickdoor.project.build import Build

_SAVE = r'\{"kind": "kickdoor save"'
_USUAL_PLAYERS = 4
_MOST_TITLES = 8

players_option = click.option(
    "--players", type=int, metavar="N", help="How many play.  [default: 4]"
)
variant_option = click.option(
    "--variant", "variants", metavar="V", multiple=True, help="Turn on a variant, or off with no-V."
)
turns_option = click.option(
    "--max-turns",
    type=click.IntRange(1),
    metavar="N",
    help="Give up after so many turns.  [default: 500]",
)


@click.command()
@click.argument("sets", metavar="SET...", nargs=-1)
@players_option
@click.option(
    "--humans", type=click.IntRange(0), metavar="K", help="How many are people.  [default: 1]"
)
@click.option("--name", "names", multiple=True, help="A player's name; repeat it, seat by seat.")
@click.option("--bot", metavar="B", default="greedy", show_default=True, help="greedy or random.")
@click.option("--seed", type=int, metavar="S", help="The same seed deals the same game.")
@click.option(
    "--deal", "dealt", metavar="CARD", multiple=True, help="Give it to the first player; repeat it."
)
@click.option("--scenario", "title", metavar="TITLE", help="Start from that scenario's table.")
@output.language_option
@variant_option
@turns_option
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
    dealt: tuple[str, ...],
    title: str | None,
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
    if resume and (dealt or title is not None):
        raise click.UsageError("--deal and --scenario set up a new game; leave out --resume")
    if save:
        _guard(save, resume, force)
    try:
        if resume:
            match = saves.load(files.read_text(resume, saves.MAX_BYTES), str(resume))
            match.game.max_turns = max_turns or match.game.max_turns
            count = len(match.seats)
        else:
            built = build.load(sets, scenarios=title is not None)
            people = max(humans or 0, len(names))
            scenario = None if title is None else _scenario_called(built, title)
            if scenario:
                players = _seats_at(built, scenario, players, people)
                names += tuple(seat.name for seat in scenario.seats[len(names) :])
                variants += scenario.variants
            count = seat_count(built.box.numbers, players, people)
            humans = 1 if humans is None else humans
        if humans is not None and humans > count:
            raise click.UsageError(f"--humans {humans} is more than the {count} players")
        seats = [saves.HUMAN] * (humans or 0) + bot_names(bot, count)[humans or 0 :]
        if not resume:
            taken = [name.lower() for name in names]
            spare = [name for name in seat_names(count + len(names)) if name.lower() not in taken]
            seed = random.randrange(1_000_000) if seed is None else seed
            called = [*names, *spare][:count]
            limit, keys = max_turns or MAX_TURNS, _keys(built, dealt, lang)
            match = saves.begin(built, called, seats, seed, variants, limit, scenario, keys)
        elif humans is not None:
            match.seats = seats
        Terminal(match, match.build.wording(lang), save, resume).play()
    except CardFailure as failure:
        raise KickdoorError(str(failure)) from failure


def _keys(built: "Build", names: Sequence[str], lang: str | None) -> list[str]:
    """Where two sets share a name, it means the card of the later one."""
    own = [card for cardset in reversed(built.checked.given) for card in cardset.cards]
    cards = [*own, *built.library.cards]
    return [card_called(built.wording(lang), cards, name).key for name in names]


def _scenario_called(built: "Build", title: str) -> "Scenario":
    every = [scenario for cardset in built.checked.given for scenario in cardset.scenarios]
    if not every:
        raise KickdoorError("there is no scenario here; name the set's folder, or write one")
    wanted = files.tidy(title).casefold()
    near = [each for each in every if wanted in each.title.casefold()]
    found = [each for each in near if wanted == each.title.casefold()][:1] or near
    if len(found) == 1:
        return found[0]
    titles = [f"  {each.title}" for each in found or every]
    if len(titles) > _MOST_TITLES:
        titles[_MOST_TITLES:] = [f"  and {len(titles) - _MOST_TITLES} more"]
    problem = f"{len(found)} scenarios have" if found else "no scenario has"
    raise KickdoorError("\n".join([f"{problem} `{title}` in the title; choose one of:", *titles]))


def _seats_at(built: "Build", scenario: "Scenario", players: int | None, people: int) -> int:
    """Its own players, and as many more as are asked for or needed."""
    seated = len(scenario.seats)
    if players is not None and players < seated:
        raise click.UsageError(f"the scenario has {seated} players, not {players}")
    return players or max(seated, people, built.box.numbers["min_players"])


def _guard(save: Path, resume: Path | None, force: bool) -> None:
    """A saved game is overwritten only by its own continuation."""
    output.guard(save, _SAVE, force)
    if force or not (save.is_file() and save.stat().st_size):
        return
    if not (resume and resume.is_file() and resume.samefile(save)):
        name = output.quoted(save)
        raise KickdoorError(
            f"{save} holds a saved game; go on with it by `kickdoor play --resume {name} --save "
            f"{name}`, give another name, or add --force to overwrite it"
        )


def seat_count(numbers: Mapping[str, int], players: int | None, people: int = 0) -> int:
    least, most = numbers["min_players"], numbers["max_players"]
    count = max(min(_USUAL_PLAYERS, most), least, people) if players is None else players
    if not least <= count <= most:
        raise click.UsageError(f"this edition is for {least} to {most} players, not {count}")
    return count


def bot_names(written: str, seats: int) -> list[str]:
    """One name for all seats, or several with commas, which repeat round the table."""
    from kickdoor.playtest.bots import BOTS

    names = [name.strip() for name in written.split(",")]
    for name in names:
        if name not in BOTS:
            raise click.UsageError(f"unknown bot `{name}`; the bots are {' and '.join(BOTS)}")
    return [names[seat % len(names)] for seat in range(seats)]
