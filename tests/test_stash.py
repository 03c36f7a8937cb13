"""What is kept in the user's cache folder saves work, and never changes a result."""

import pytest

from commands import run
from kickdoor.project import pipeline, stash
from kickdoor.syntax.parser import Parser

CARDS = 'set bog "Bog":\n    expands: classic\n\nitem salt "Salt":\n    gold: 100\n'
SCENARIO = """\
scenario "salt":
    player ana:
        table: salt
    steps:
        expect level of ana = 1
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(stash, "_NAME_LENGTH", 32)
    return tmp_path / "cache" / "kickdoor"


def test_only_an_intact_result_of_the_same_input_and_compiler_comes_back(cache, monkeypatch):
    stash.keep("a", "input", b"one\ntwo")
    assert stash.fetch("a", "input") == b"one\ntwo"
    assert stash.fetch("a", "other") is stash.fetch("b", "input") is None
    with monkeypatch.context() as patch:
        patch.setattr(stash, "_compiler", lambda: "another")
        assert stash.fetch("a", "input") is None
    (path,) = cache.iterdir()
    path.write_bytes(path.read_bytes()[:-1])
    assert stash.fetch("a", "input") is None


def test_a_cache_folder_that_cannot_be_made_is_done_without(cache):
    cache.parent.write_text("a file")
    stash.keep("a", "input", b"result")
    assert stash.fetch("a", "input") is None


def test_a_sound_scenario_is_checked_again_once_it_or_what_it_names_changes(
    cache, tmp_path, monkeypatch
):
    (folder := tmp_path / "bog").mkdir()
    parsed, parse = [], Parser.parse
    pipeline.check_all(["classic"])
    monkeypatch.setattr(Parser, "parse", lambda *a: parsed.append(a[1].text) or parse(*a))

    def check(cards, scenario=SCENARIO, status=0):
        """Whether it read the scenario."""
        (folder / "set.cards").write_text(cards)
        (folder / "tests.cards").write_text(scenario)
        parsed.clear()
        run("check", folder, status=status)
        return scenario in parsed

    assert check(CARDS)
    assert (check(CARDS), parsed) == (False, [])
    assert not check(CARDS.replace("100", "200") + 'item rod "Rod":\n    gold: 100\n')
    for _ in range(2):
        assert check(CARDS.replace("item salt", "item pepper"), status=1)
    assert check(CARDS)
    assert check(CARDS, SCENARIO.replace("level", "levle"), status=1)
