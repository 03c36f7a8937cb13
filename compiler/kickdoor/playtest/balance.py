"""What the totals say about a set. docs/balance.md gives the method."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import NormalDist
from typing import Any, NamedTuple

from kickdoor.export.json_format import tree
from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Manual
from kickdoor.model.walk import find
from kickdoor.playtest.simulation import Plan, pieces
from kickdoor.playtest.totals import Totals
from kickdoor.project.build import Build

Json = dict[str, Any]

RISK = 0.05  # that any of a report's intervals misses
MARGIN = 0.2  # of a seat's usual chance to win: a smaller effect is no finding
FEWEST_DRAWS = 30
CAVEAT = "These figures describe bots. People bargain, bluff and plan, and may find otherwise."
FINDINGS = {
    "too_strong": "Too strong",
    "too_weak": "Too weak",
    "never_playable": "Never playable",
    "manual": "Not simulated, wholly or in part, because it is `manual`",
}


class Estimate(NamedTuple):
    value: float
    error: float

    def as_json(self, tests: int) -> Json:
        """The interval is widened so that all `tests` of them hold together (Bonferroni)."""
        reach = self.error * NormalDist().inv_cdf(1 - RISK / 2 / max(tests, 1))
        ends = {"value": self.value, "low": self.value - reach, "high": self.value + reach}
        return {name: round(number, 4) for name, number in ends.items()}

    def less(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, math.hypot(self.error, other.error))


def win_effects(build: Build, totals: Totals) -> dict[str, Estimate]:
    """For each card: its early drawers' chance to win, less that after its deck's other cards."""
    luck, decks = totals.luck, Counter[tuple[str, str]]()
    for (key, name), amount in luck.items():
        decks[build.models[key].deck, name] += amount
    found = {}
    for card in build.library.cards:
        n, w, nn, ww, nw = (luck[card.key, name] for name in ("n", "w", "nn", "ww", "nw"))
        others = decks[card.deck, "n"] - n
        if min(n, others) >= FEWEST_DRAWS:
            usual = (decks[card.deck, "w"] - w) / others
            # Draws of one game share its outcome, so games are the unit. A small sample can make
            # that variance too small by chance, and so it is never taken below the binomial one.
            by_game = ww - 2 * usual * nw + usual**2 * nn
            variance = max(by_game, n * usual * (1 - usual))
            found[card.key] = Estimate(w / n - usual, math.sqrt(variance * (1 + n / others)) / n)
    return found


def report(build: Build, plan: Plan, totals: Totals, seconds: float) -> Json:
    seats, played = len(plan.bots), totals.games - totals.failed
    effects = win_effects(build, totals)
    margin = MARGIN * totals.wins.total() / max(played * seats, 1)
    cards = [_card(build, totals, card, effects) for card in build.library.cards]
    levels = totals.levels
    return {
        "games": totals.games,
        "finished": totals.finished,
        "failed": totals.failed,
        "turns": totals.turns,
        "decisions": totals.decisions,
        "seconds": round(seconds, 3),
        "bots": list(plan.bots),
        "deaths": totals.deaths,
        "wins_by_seat": [totals.wins[seat] for seat in range(seats)],
        "wins_by_way": dict(sorted(totals.ways.items(), key=lambda each: (-each[1], each[0]))),
        "lengths": [{"turns": turns, "games": n} for turns, n in sorted(totals.lengths.items())],
        "levels": [
            {
                "round": number + 1,
                "games": (games := levels[number, "games"]),
                "mean": round(levels[number, "all"] / games / seats, 2),
                "leader": round(levels[number, "top"] / games, 2),
            }
            for number in sorted({number for number, _ in levels})
        ],
        "findings": list(_findings(build, cards, margin)),
        "cards": cards,
        "monsters": list(_monsters(build, totals)),
        "failures": [{"seed": seed, "message": message} for seed, message in totals.failures],
    }


def _named(card: Card) -> Json:
    return {"id": card.id, "set": card.set, "name": card.name}


def _card(build: Build, totals: Totals, card: Card, effects: Mapping[str, Estimate]) -> Json:
    count = len(pieces(build, build.box.by_key[card.key]))
    return {
        **_named(card),
        "kind": card.kind,
        "drawn": totals.drawn[card.key],
        "used": totals.used[card.key],
        "playable": totals.playable[card.key],
        "effects": count,
        "effects_run": sum((card.key, number) in totals.ran for number in range(count)),
        "early_draws": totals.luck[card.key, "n"],
        "win_effect": effects[card.key].as_json(len(effects)) if card.key in effects else None,
    }


def _findings(build: Build, cards: list[Json], margin: float) -> Iterator[Json]:
    found: list[tuple[str, Card, Json]] = []
    for card, row in zip(build.library.cards, cards, strict=True):
        effect = row["win_effect"]
        is_held = card.role not in (Role.MONSTER, Role.HAZARD) and not card.is_tile
        helps, harms = effect and effect["low"] > margin, effect and effect["high"] < -margin
        # A strong monster is bad for whoever draws it, and a strong curse may cut either way.
        strong, weak = (harms, helps) if card.role == Role.MONSTER else (helps, harms)
        strong, weak = (helps or harms, False) if card.role == Role.CURSE else (strong, weak)
        verdicts = {
            "too_strong": strong,
            "too_weak": weak,
            "never_playable": is_held
            and row["drawn"] >= FEWEST_DRAWS
            and not (row["playable"] or (row["used"] and card.role != Role.ITEM)),
            "manual": any(True for _ in find(Manual, card.abilities)),
        }
        found += [(code, card, row) for code, holds in verdicts.items() if holds]

    def rank(each: tuple[str, Card, Json]) -> tuple[int, float]:
        return list(FINDINGS).index(each[0]), -abs((each[2]["win_effect"] or {}).get("value", 0))

    for code, card, row in sorted(found, key=rank):
        yield {"finding": code, **_named(card), "win_effect": row["win_effect"]}


def _monsters(build: Build, totals: Totals) -> Iterator[Json]:
    monsters = (card for card in build.library.cards if card.role == Role.MONSTER)
    levels = sorted({level for _, level in totals.fought})
    for card in sorted(monsters, key=lambda each: each.numbers["level"]):
        rows = [
            {"level": level, "fights": fights, "beaten": totals.beaten[card.key, level]}
            for level in levels
            if (fights := totals.fought[card.key, level])
        ]
        yield {
            **_named(card),
            "level": card.numbers["level"],
            "treasures": card.numbers.get("treasures", 0),
            "kill_levels": card.numbers.get("kill_levels", 1),
            "fights": sum(row["fights"] for row in rows),
            "beaten": sum(row["beaten"] for row in rows),
            "by_level": rows,
        }


def comparison(new: tuple[Build, Totals], old: tuple[Build, Totals]) -> Json:
    """How the length of a game differs, and each card that does, or whose worth surely does."""
    after, before = win_effects(*new), win_effects(*old)
    now, then = (_by_id(build) for build, _ in (new, old))
    rows = []
    for id in {**then, **now}:
        card, was = now.get(id), then.get(id)
        ours, theirs = card and after.get(card.key), was and before.get(was.key)
        shift = ours.less(theirs).as_json(len(after)) if ours and theirs else None
        change = "added" if not was else "removed" if not card else "changed"
        if card and was and _mechanics(card) == _mechanics(was):
            change = "affected" if shift and shift["low"] * shift["high"] > 0 else ""
        if change and (named := card or was):
            rows.append(
                {
                    **_named(named),
                    "change": change,
                    "before": theirs.as_json(len(before)) if theirs else None,
                    "after": ours.as_json(len(after)) if ours else None,
                    "difference": shift,
                }
            )
    return {"turns_a_game": _length(new[1]).less(_length(old[1])).as_json(1), "changes": rows}


def _by_id(build: Build) -> dict[str, Card]:
    """Two versions of a set may have different ids, so a card's own is used where it is enough."""
    ids = Counter(card.id for card in build.library.cards)
    return {card.id if ids[card.id] == 1 else card.key: card for card in build.library.cards}


def _mechanics(card: Card) -> str:
    parts = card.kind, card.copies, card.numbers, card.slot, card.tags, card.traits
    return repr((parts, tree((card.only, card.needs, card.abilities)))).replace(f"{card.set}.", "")


def _length(totals: Totals) -> Estimate:
    games = max(totals.lengths.total(), 1)
    mean = totals.turns / games
    squares = sum(n * (turns - mean) ** 2 for turns, n in sorted(totals.lengths.items()))
    return Estimate(mean, math.sqrt(squares / max(games - 1, 1) / games))
