"""Every rule under docs/rules has a scenario, or a stated reason for having none."""

import re

import pytest

from games import BUNDLED, EXTRAS, bundled
from sources import ROOT

# For each page: the letter and the number of its rules, and its worked examples.
PAGES = {
    "classic": ("C", 235, range(1, 6)),
    "western": ("W", 130, range(6, 11)),
    "shadowrun": ("S", 116, range(11, 14)),
    "quest": ("Q", 481, range(14, 27)),
    "mixing": ("X", 58, ()),
}


def rows(text):
    return re.findall(r"^\| ([A-Z]\d+) \|(.*)\|$", text, re.MULTILINE)


def page(name):
    """Its rules, and its reasons."""
    text = (ROOT / "docs" / "rules" / f"{name}.md").read_text(encoding="utf-8")
    return map(rows, text.split("\n## Rules without a scenario\n"))


def numbered(letter, numbers):
    return {f"{letter}{number:02}" for number in numbers}


@pytest.fixture(scope="module")
def covered():
    sets = (bundled(spec).checked.given[0] for spec in (*BUNDLED, *EXTRAS))
    return {rule for cardset in sets for scenario in cardset.scenarios for rule in scenario.covers}


def test_each_rule_has_a_scenario_or_a_reason_and_most_have_a_scenario(covered):
    on_pages = set()
    for name, (letter, count, examples) in PAGES.items():
        rule_rows, reason_rows = page(name)
        rules, reasons = dict(rule_rows), dict(reason_rows)
        own = numbered(letter, range(1, count + 1))
        on_pages |= rules.keys()

        assert (len(rules), len(reasons)) == (len(rule_rows), len(reason_rows))
        assert all(text.strip() for _, text in (*rule_rows, *reason_rows))
        assert {rule for rule in rules if rule[0] == letter} == own
        assert sorted(rules.keys() - covered) == sorted(reasons)
        assert numbered("E", examples) <= covered & rules.keys()
        assert len(own & covered) >= 0.85 * len(own), name
    # The cookbook's ids are those of its list of mechanics, which is no page of rules.
    assert sorted(rule for rule in covered - on_pages if rule[0] != "M") == []


@pytest.mark.parametrize("name", PAGES)
def test_a_test_that_a_reason_names_has_that_rule(name):
    _, reasons = page(name)
    for rule, reason in reasons:
        for file in re.findall(r"`(tests/\S+)`", reason):
            assert re.search(rf"\b{rule}\b", (ROOT / file).read_text(encoding="utf-8")), rule
