"""A balance report, for the terminal and as a page."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kickdoor import pages
from kickdoor.cli.answers import (
    CAVEAT,
    Answer,
    Answers,
    Label,
    change,
    length_against,
    outcome,
    points,
    ways_of_winning,
)
from kickdoor.cli.output import counted
from kickdoor.export.faces import corners, facts
from kickdoor.model.cards import Card
from kickdoor.playtest import draws
from kickdoor.playtest.estimates import RISK, Json
from kickdoor.project import languages
from kickdoor.project.build import Build
from kickdoor.text.rules import printed_text

_MOST_LISTED = 12
_MOST_BARS = 12


class Look(NamedTuple):
    """A card as its designer knows it."""

    kind: str
    numbers: str
    text: str
    set: str


def summary(built: Build, result: Json) -> Iterator[str]:
    answers, games = Answers(built, result), result["games"]
    yield answers.headline
    yield from result["lacks"]
    remarkable = [each for each in answers.all if each.is_remarkable]
    for each in remarkable[:_MOST_LISTED]:
        name, at = each.card.name + ", not a card of yours" * (not each.is_own), each.card.at
        yield f"\n{each.label.value}: {name} ({at.file}:{at.line})"
        yield from (f"  {line}" for line in (*each.reasons, *each.advice))
    for label in Label:
        if more := [each for each in remarkable[_MOST_LISTED:] if each.label is label]:
            yield f"\nAlso {label.value.lower()}: {_few(more)}."
    yield from [""] * bool(remarkable)
    yield from filter(None, [answers.shortfall])
    if not games:
        return
    if not result["finished"]:
        yield "No game finished. If these cards go into another set, name it too, or `expands` it."
    if answers.idle:
        yield f"With an ability that never took effect, or that no bot chose: {_few(answers.idle)}."
    yield from _games(built, result)
    if other := result.get("against"):
        yield f"\nAgainst the other version, a game has {length_against(other)}."
        for row in other["changes"][:_MOST_LISTED]:
            yield f"  {row['name']}, {change(row)}: {outcome(row)}"
        if rest := other["changes"][_MOST_LISTED:]:
            yield f"  and {len(rest)} more"
    yield CAVEAT


def _games(built: Build, result: Json) -> Iterator[str]:
    seats = enumerate(zip(result["bots"], result["wins_by_seat"], strict=True), 1)
    wins = (f"seat {seat} ({bot}) {won:,}" for seat, (bot, won) in seats)
    played = max(result["games"] - result["failed"], 1)
    failed = f", {result['failed']:,} failed" * bool(result["failed"])
    yield f"\n{counted(result['games'], 'game')}, {result['finished']:,} finished{failed}."
    yield f"Wins by seat: {', '.join(wins)}."
    if ways := ways_of_winning(built, result):
        yield f"Ways of winning: {', '.join(f'{way} {n}' for way, n in ways.items())}."
    turns, deaths = result["turns"] / played, result["deaths"] / played
    yield f"A game has {turns:.1f} turns and {deaths:.1f} deaths."
    yield f"{counted(result['decisions'], 'decision')} in {result['seconds']:.1f} s."


def _few(answers: list[Answer]) -> str:
    more = len(answers) - _MOST_LISTED
    names = (each.card.name for each in answers[:_MOST_LISTED])
    return "; ".join(names) + f" and {more} more" * (more > 0)


def page(built: Build, result: Json) -> str:
    wording = languages.wording(built.library, None, built.checked.origins, must_exist=False)
    sets = {each.id: each.name for each in built.library.sets}

    def look(card: Card) -> Look:
        kind = corners(wording, card).kind
        numbers = facts(wording, card).removeprefix(kind).removeprefix(" · ")
        return Look(kind, numbers, printed_text(wording, card), sets[card.set])

    edges = [card[key] for card in result["cards"] for key in ("edge", "kicked_edge") if card[key]]
    edges += [edge["final"] for edge in edges if edge["pays_late"]]
    widest = max((100 * abs(edge[end]) for edge in edges for end in ("low", "high")), default=1)
    return pages.render(
        "balance.html.j2",
        title="Balance of " + " + ".join(each.name for each in built.checked.given),
        r=result,
        answers=Answers(built, result),
        looks={card.key: look(card) for card in built.library.cards},
        language=wording.language,
        ways=ways_of_winning(built, result),
        lengths=_lengths(result),
        reach=_scale(widest)[-1],
        scale=_scale,
        points=points,
        change=change,
        outcome=outcome,
        length_against=length_against,
        caveat=CAVEAT,
        rounds=draws.ROUNDS,
        confidence=round(100 * (1 - RISK)),
    )


def _lengths(result: Json) -> dict[int, int]:
    """Games by their turns, in bins of one width."""
    longest = max((each["turns"] for each in result["lengths"]), default=0)
    width, games = 5 * (longest // (5 * _MOST_BARS) + 1), Counter[int]()
    for each in result["lengths"]:
        games[each["turns"] // width * width] += each["games"]
    return {start: games[start] for start in range(0, longest + 1, width)}


def _scale(most: float) -> range:
    """A few round marks, from 0 to this or just beyond."""
    power = int(10 ** math.floor(math.log10(max(most / 5, 1))))
    step = next(each * power for each in (1, 2, 5, 10) if most <= 5 * each * power)
    return range(0, max(math.ceil(most / step), 1) * step + 1, step)
