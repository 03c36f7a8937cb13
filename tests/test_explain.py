import ast
import re

import pytest
from click.testing import CliRunner

from kickdoor.cli.authoring import explain
from kickdoor.project.explanations import explanations
from kickdoor.project.proofing import proofread
from sources import ROOT, check

# Calls whose first argument is a code. Others pass one on, and those all start with `unknown-`.
REPORTERS = {"Problem", "Complaint", "LayoutError", "Finding", "error", "warn"}
# These need a folder, a catalog or a phrasebook as well as a source.
NOT_FROM_A_SOURCE_ALONE = ("art-", "catalog-", "phrase")


def codes(text, with_notes):
    checked = check(text)
    proof = proofread(checked)
    return {
        found.code
        for found in (*checked.diagnostics, *proof.report.diagnostics, *proof.notes * with_notes)
    }


def codes_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Call(
                func=ast.Name(id=name) | ast.Attribute(attr=name),
                args=[ast.Constant(value=str(code)), _, *_],
            ) if name in REPORTERS:
                yield code
            case ast.Constant(value=str(code)) if re.fullmatch(r"(unknown|text)-[a-z]+", code):
                yield code


def test_every_code_is_explained_and_every_explanation_has_a_code():
    used = {code for path in (ROOT / "compiler").rglob("*.py") for code in codes_in(path)}
    assert used == set(explanations())


@pytest.mark.parametrize(
    "code", [code for code in explanations() if not code.startswith(NOT_FROM_A_SOURCE_ALONE)]
)
def test_the_wrong_example_gets_its_code_and_the_right_one_is_clean(code):
    assert codes(explanations()[code].wrong, code == "text-unread") == {code}
    assert codes(explanations()[code].right, code == "text-unread") == set()


def test_the_command_shows_both_examples():
    output = CliRunner().invoke(explain, ["unknown-field"]).output
    assert output.startswith("unknown-field: There is no such field.")
    assert output.index("bonsu: 1") < output.index("bonus: 1")
