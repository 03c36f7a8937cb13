"""The bundled sets' scenarios pass, and between them run all of their cards' code."""

from pathlib import Path

import pytest

from games import BUNDLED, EXTRAS, bundled, outcomes
from kickdoor.playtest.simulation import pieces


@pytest.mark.parametrize("spec", [*BUNDLED, *EXTRAS], ids=lambda spec: Path(spec).stem)
def test_the_scenarios_pass_and_run_every_piece_of_every_card(spec):
    built = bundled(spec)
    results = outcomes(built)
    failures = [f"{each.scenario.title}\n{each.message}" for each in results if each.message]
    assert results
    assert not failures, "\n\n".join(failures)
    assert [warning for each in results for warning in each.warnings] == []

    ran = set().union(*(each.ran for each in results))
    for card in built.checked.given[0].cards if spec in BUNDLED else ():
        face = built.box.by_key[card.key]
        # The face itself stands for an item's bare bonus, which needs no scenario of its own.
        idle = [p for p in pieces(built, face) if p not in ran and (p, face.role) != (face, "item")]
        assert not idle, card.key
