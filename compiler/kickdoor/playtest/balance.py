"""What the totals say about a set. docs/balance.md gives the method."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from kickdoor.curve.lacks import lacks
from kickdoor.export.json_format import tree
from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Manual
from kickdoor.model.walk import find
from kickdoor.playtest.appraisal import Appraisal
from kickdoor.playtest.edges import edges, own_sets
from kickdoor.playtest.estimates import FEWEST_DRAWS, Estimate, Json
from kickdoor.playtest.findings import findings, named
from kickdoor.playtest.simulation import Plan, pieces
from kickdoor.playtest.totals import Lot, Totals
from kickdoor.playtest.verdicts import judged
from kickdoor.project.build import Build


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
    seats, effects = len(plan.bots), win_effects(build, totals)
    found, final = (edges(build, totals, seats, final) for final in (False, True))
    verdicts = {lot: judged(found[lot], final[lot], len(found), totals.games) for lot in found}
    cards = [_card(build, totals, card, effects, verdicts) for card in build.library.cards]
    levels, own = totals.levels, own_sets(build)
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
        "findings": findings(build, cards),
        "lacks": list(lacks([card for card in build.library.cards if card.set in own])),
        "cards": cards,
        "monsters": list(_monsters(build, totals)),
        "failures": [{"seed": seed, "message": message} for seed, message in totals.failures],
    }


def _card(
    build: Build,
    totals: Totals,
    card: Card,
    effects: Mapping[str, Estimate],
    verdicts: Mapping[Lot, Json],
) -> Json:
    count = len(pieces(build, build.box.by_key[card.key]))
    return {
        **named(card),
        "kind": card.kind,
        "drawn": totals.drawn[card.key],
        "used": totals.used[card.key],
        "playable": totals.playable[card.key],
        "effects": count,
        "effects_run": sum((card.key, number) in totals.ran for number in range(count)),
        "beyond_bots": _is_beyond_bots(card),
        "early_draws": totals.luck[card.key, "n"],
        "win_effect": effects[card.key].as_json(len(effects)) if card.key in effects else None,
        "edge": verdicts.get(Lot(card.key)),
        "kicked_edge": verdicts.get(Lot(card.key, is_kicked=True)),
    }


def _is_beyond_bots(card: Card) -> bool:
    """Whether it is its holder's to use, and does something that they ignore or cannot value."""
    if card.role in (Role.MONSTER, Role.HAZARD, Role.CURSE) or card.is_tile:
        return False
    uses = (each for each in Appraisal(card).prospects.values() if each.use in card.abilities)
    return any(each.is_obscure for each in uses) or any(find(Manual, card.abilities))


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
            **named(card),
            "level": card.numbers["level"],
            "treasures": card.numbers.get("treasures", 0),
            "kill_levels": card.numbers.get("kill_levels", 1),
            "fights": sum(row["fights"] for row in rows),
            "beaten": sum(row["beaten"] for row in rows),
            "by_level": rows,
        }


def comparison(new: tuple[Build, Totals], old: tuple[Build, Totals], seats: int) -> Json:
    """How the length of a game differs, and each card that does, or whose worth surely does."""
    after, before = win_effects(*new), win_effects(*old)
    sharp_after, sharp_before = (_held_edges(*run, seats) for run in (new, old))
    now, then = (_by_id(build) for build, _ in (new, old))
    rows = []
    for id in {**then, **now}:
        card, was = now.get(id), then.get(id)
        plain, sharp = (
            _shift(card, after, was, before),
            _shift(card, sharp_after, was, sharp_before),
        )
        change = "added" if not was else "removed" if not card else "changed"
        what = list(_differences(card, was)) if card and was else []
        if card and was and not what:
            shift = plain["difference"]
            change = "affected" if shift and shift["low"] * shift["high"] > 0 else ""
        if change and (either := card or was):
            rows.append({**named(either), "change": change, "what": what, **plain, "edge": sharp})
    return {"turns_a_game": _length(new[1]).less(_length(old[1])).as_json(1), "changes": rows}


def _held_edges(build: Build, totals: Totals, seats: int) -> dict[str, Estimate]:
    found = edges(build, totals, seats)
    return {lot.key: edge.estimate for lot, edge in found.items() if not lot.is_kicked}


def _shift(
    card: Card | None,
    after: Mapping[str, Estimate],
    was: Card | None,
    before: Mapping[str, Estimate],
) -> Json:
    ours, theirs = card and after.get(card.key), was and before.get(was.key)
    return {
        "before": theirs.as_json(len(before)) if theirs else None,
        "after": ours.as_json(len(after)) if ours else None,
        "difference": ours.less(theirs).as_json(len(after)) if ours and theirs else None,
    }


def _by_id(build: Build) -> dict[str, Card]:
    """Two versions of a set may have different ids, so a card's own is used where it is enough."""
    ids = Counter(card.id for card in build.library.cards)
    return {card.id if ids[card.id] == 1 else card.key: card for card in build.library.cards}


def _differences(card: Card, was: Card) -> Iterator[str]:
    now, then = _facts(card), _facts(was)
    for name in {**then, **now}:
        if now.get(name) != then.get(name):
            yield f"{name} from {then.get(name, 'none')} to {now.get(name, 'none')}"
    if _rules(card) != _rules(was):
        yield "its rules"


def _facts(card: Card) -> dict[str, object]:
    words = {"slot": card.slot, "tags": " ".join(card.tags), "traits": " ".join(card.traits)}
    given = {name: text for name, text in words.items() if text}
    return {"kind": card.kind, "copies": card.copies, **card.numbers, **given}


def _rules(card: Card) -> str:
    return repr(tree((card.only, card.needs, card.abilities))).replace(f"{card.set}.", "")


def _length(totals: Totals) -> Estimate:
    games = max(totals.lengths.total(), 1)
    mean = totals.turns / games
    squares = sum(n * (turns - mean) ** 2 for turns, n in sorted(totals.lengths.items()))
    return Estimate(mean, math.sqrt(squares / max(games - 1, 1) / games))
