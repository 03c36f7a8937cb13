"""The classic deck's scenarios pass, and between them run all of its code."""

from functools import cache
from pathlib import Path

import pytest

from kickdoor.model.scenarios import Scenario
from kickdoor.playtest.scenarios import Outcome, run_all
from kickdoor.playtest.simulation import pieces
from kickdoor.project import build, languages
from kickdoor.runtime.definitions import Face
from kickdoor.text.narration import Narrator

EXTRAS = str(Path(__file__).parent / "data" / "ruling_extras.cards")
SETS = {spec: build.load_each([spec])[0] for spec in ("classic", EXTRAS)}


@cache
def outcomes(spec: str) -> list[Outcome]:
    built, cardset = SETS[spec]
    return list(run_all(built, cardset.scenarios, Narrator(languages.wording(built.library))))


def label(scenario: Scenario) -> str:
    return f"{Path(scenario.at.file).stem}: {scenario.title}"


@pytest.mark.parametrize(
    ("spec", "position"),
    [
        pytest.param(spec, position, id=label(scenario))
        for spec, (_, cardset) in SETS.items()
        for position, scenario in enumerate(cardset.scenarios)
    ],
)
def test_scenario_passes(spec: str, position: int) -> None:
    if message := outcomes(spec)[position].message:
        pytest.fail(message, pytrace=False)


def to_prove(face: Face) -> list[object]:
    """A card's code, less the bare bonus of a plain item, for which the face itself stands."""
    found = pieces(SETS["classic"][0], face)
    return [] if face.role == "item" and found == [face] else found


def test_every_piece_of_every_card_runs() -> None:
    built, _ = SETS["classic"]
    ran = set().union(*(outcome.ran for outcome in outcomes("classic")))
    idle = {
        face.key: missed
        for face in built.box.faces
        if (missed := [piece for piece in to_prove(face) if piece not in ran])
    }
    assert ran
    assert idle == {}
