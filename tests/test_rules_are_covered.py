"""Every rule in docs/rules.md has a scenario, or a stated reason for having none."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from kickdoor.project.build import load

ROOT = Path(__file__).parent.parent
EXTRAS = ROOT / "tests" / "data" / "rule_extras.cards"
SETUP_TESTS = ROOT / "tests" / "test_setup_rules.py"


def rows(text: str) -> list[tuple[str, str]]:
    return re.findall(r"^\| ([A-Z]\d+) \|(.*)\|$", text, re.MULTILINE)


def covered_by(spec: str | Path) -> set[str]:
    scenarios = load([spec]).checked.given[0].scenarios
    return {rule for scenario in scenarios for rule in scenario.covers}


PAGE = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
RULE_ROWS, REASON_ROWS = map(rows, PAGE.split("\n## Rules without a scenario\n"))
RULES, REASONS = dict(RULE_ROWS), dict(REASON_ROWS)
CLASSIC = {f"C{number:02}" for number in range(1, 236)}


@pytest.fixture(scope="module")
def covered() -> set[str]:
    return covered_by("classic")


def test_the_page_has_each_rule_once() -> None:
    assert len(RULES) == len(RULE_ROWS)
    assert len(REASONS) == len(REASON_ROWS)
    assert {rule for rule in RULES if rule.startswith("C")} == CLASSIC
    assert REASONS.keys() <= RULES.keys()
    assert all(text.strip() for _, text in (*RULE_ROWS, *REASON_ROWS))


def test_every_rule_has_a_scenario_or_a_reason(covered: set[str]) -> None:
    assert sorted(RULES.keys() - covered - REASONS.keys()) == []


def test_no_rule_with_a_scenario_is_listed_as_lacking_one(covered: set[str]) -> None:
    assert sorted(REASONS.keys() & covered) == []


def test_scenarios_cover_only_rules_on_the_page(covered: set[str]) -> None:
    assert sorted((covered | covered_by(EXTRAS)) - RULES.keys()) == []


def test_most_rules_have_a_scenario(covered: set[str]) -> None:
    assert len(CLASSIC & covered) >= 0.85 * len(CLASSIC)


def test_a_file_that_a_reason_names_has_that_rule() -> None:
    tested = set(re.findall(r"\bC\d+\b", SETUP_TESTS.read_text(encoding="utf-8")))
    for file, proven in ((EXTRAS, covered_by(EXTRAS)), (SETUP_TESTS, tested)):
        claimed = {rule for rule, reason in REASONS.items() if file.name in reason}
        assert sorted(claimed - proven) == []


def test_the_scenarios_with_invented_cards_pass() -> None:
    command = [sys.executable, "-c", "from kickdoor.cli.main import main; main()", "test", EXTRAS]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"{len(load([EXTRAS]).checked.given[0].scenarios)} passed" in result.stdout
