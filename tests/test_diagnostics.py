"""Every message of the front end, beside the source that earns it.

To add one, put a case in data/mistakes.txt, run `pytest --snapshot-update`, and read the result.
"""

import re

import pytest

from commands import run
from kickdoor.diagnostics.render import as_github, as_json
from kickdoor.syntax.parser import Parser
from sources import DATA, ROOT, check, codes, messages

_, *_PIECES = re.split(r"(?m)^=== (.*)\n", (DATA / "mistakes.txt").read_text(encoding="utf-8"))
MISTAKES = dict(zip(_PIECES[::2], (piece.rstrip() + "\n" for piece in _PIECES[1::2]), strict=True))


@pytest.mark.parametrize("name", MISTAKES)
def test_message(name, snapshot):
    said = messages(MISTAKES[name])
    assert said
    assert f"{MISTAKES[name]}\n{said}" == snapshot


def test_the_grammar_has_no_conflict():
    Parser((ROOT / "grammar" / "cards.lark").read_text(encoding="utf-8"), strict=True)


def test_a_syntax_error_costs_only_its_own_card():
    checked = check(
        'item hat "Hat":\n    bonus: (\n'
        'item cap "Cap":\n    bonus: 2\n'
        'curse hex "Hex":\n    effect: lose hat\n'
    )
    assert [(found.card, found.span.line) for found in checked.diagnostics] == [("hat", 2)]
    assert checked.given[0].cards[0].numbers == {"bonus": 2}


def test_one_run_reports_every_problem():
    assert codes(MISTAKES["several-in-one-run"]) == [
        *["syntax", "syntax"],
        *["unknown-field", "unknown-trait", "unknown-verb"],
    ]


def test_the_forms_for_machines():
    (found,) = check('item hat "Hat":\n    tags: bgi\n').diagnostics
    assert as_json(found) == {
        "severity": "error",
        "code": "unknown-tag",
        "message": "unknown tag `bgi`",
        "help": "did you mean `big`?",
        "file": "test.cards",
        "line": 2,
        "column": 11,
        "card": "hat",
    }
    assert as_github(found) == (
        "::error file=test.cards,line=2,col=11,title=unknown-tag::"
        "unknown tag `bgi`%0Adid you mean `big`?"
    )


def test_carets_line_up_under_wide_letters():
    *_, line, carets, _ = messages('item 帽子 "帽子" @\n').splitlines()
    assert (line, carets) == ('1 | item 帽子 "帽子" @', "  |                  ^")


def test_an_editions_name_for_a_curse_names_its_event():
    card = 'set s "S":\n    edition: {}\nitem hat "Hat":\n    before trap: cancel\n'
    (trigger,) = check(card.format("western")).given[0].cards[0].abilities
    assert trigger.moment.event == "curse"
    assert codes(card.format("classic")) == ["wrong-edition"]


def test_a_text_past_the_limit_is_refused():
    card = 'item hat "Hat":\n    flavour: "{}"\n'
    assert codes(card.format("x" * 32_767)) == []
    assert codes(card.format("x" * 32_768)) == ["over-limit"]


def test_each_of_many_alike_names_its_card(here):
    cards = (f'monster m{n} "M":\n    level: 1\n    treasures: 1\n' for n in range(7))
    (here / "a.cards").write_text("".join(cards))
    assert "a.cards:19:1: m6: this monster has no Bad Stuff" in run("check", "a.cards").stdout
