"""The cards that a designer should look at, from the games and from the deck's curve."""

from collections.abc import Iterator

from kickdoor.curve.usual import Curve
from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Manual
from kickdoor.model.walk import find
from kickdoor.playtest.estimates import FEWEST_DRAWS, Json
from kickdoor.playtest.verdicts import Verdict
from kickdoor.project.build import Build

_ORDER = ("too_strong", "too_weak", "off_curve", "never_playable", "manual")
_FOES = (Role.MONSTER, Role.HAZARD)


def named(card: Card) -> Json:
    return {"id": card.id, "set": card.set, "name": card.name}


def findings(build: Build, rows: list[Json]) -> list[Json]:
    """`rows` has the figures of each card of the library."""
    curve = Curve(build.checked)
    found = [
        {"finding": code, **named(card), "win_effect": row["win_effect"], **details}
        for card, row in zip(build.library.cards, rows, strict=True)
        for code, details in _of(card, row, curve)
    ]

    def rank(each: Json) -> tuple[int, float]:
        return _ORDER.index(each["finding"]), -abs(each.get("edge", {}).get("value", 0))

    return sorted(found, key=rank)


def _of(card: Card, row: Json, curve: Curve) -> Iterator[tuple[str, Json]]:
    sure = [Verdict.HELPS] if row["beyond_bots"] else [Verdict.HELPS, Verdict.HARMS]
    for key in ("edge", "kicked_edge"):
        if (edge := row[key]) and edge["verdict"] in sure:
            helps, is_kicked = edge["verdict"] == Verdict.HELPS, key == "kicked_edge"
            # These codes speak of a foe's own strength, which is bad for whoever meets it.
            code = "too_strong" if helps != (is_kicked or card.role in _FOES) else "too_weak"
            yield code, {"helps": helps, "kicked": is_kicked, "edge": edge}
    for oddity in curve.oddities(card):
        details = {
            "helps": oddity.helps,
            "number": oddity.gauge.id,
            "value": oddity.value,
            "usual": [oddity.low, oddity.high],
            "message": oddity.fault,
            "advice": oddity.advice,
        }
        yield "off_curve", details
    is_held = card.role not in _FOES and not card.is_tile
    could_be_played = row["playable"] or (row["used"] and card.role != Role.ITEM)
    if is_held and row["drawn"] >= FEWEST_DRAWS and not could_be_played:
        yield "never_playable", {}
    if any(True for _ in find(Manual, card.abilities)):
        yield "manual", {}
