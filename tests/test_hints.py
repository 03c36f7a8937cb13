"""The editor's completion knows each form of line."""

import pytest

from kickdoor.desk.hints import completions
from sources import check

CHECKED = check('counter charges "Charge"\n')


@pytest.mark.parametrize(
    ("before", "fits", "misfit"),
    [
        ("", "counter", "charges"),
        ('counter c "C":\n    ', "lasts:", "level:"),
        ('monster m "M":\n    ', "joins:", "slot:"),
        ('item i "I":\n    ', "charges:", "joins:"),
        ('item i "I":\n    effect: ', "counts as", "undead"),
        ('item i "I":\n    counts as not ', "undead", "not"),
        ('item i "I":\n    effect: add 1 ', "charges", "undead"),
        ('item i "I":\n    effect: lose 1 ', "bottommost", "kill"),
        ('item i "I":\n    escape +1 if since kill in ', "game", "hand"),
    ],
)
def test_completion(before, fits, misfit):
    offered = completions(CHECKED.origins[CHECKED.given[0]].names, before)
    assert fits in offered and misfit not in offered
