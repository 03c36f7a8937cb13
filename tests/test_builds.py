"""What Kickdoor says of its two builds. .ci/run has this run on each."""

import json
import shutil
import subprocess
from types import FunctionType

import pytest

from commands import run
from kickdoor.cli import simulating
from kickdoor.playtest import bots
from kickdoor.runtime import seating
from sources import ROOT

IS_PLAIN = isinstance(seating.shuffled, FunctionType)


def test_the_version_names_the_build():
    name = "plain Python" if IS_PLAIN else "compiled with mypyc"
    assert run("--version").stdout.endswith(f" ({name})\n")


def test_the_bots_are_compiled_with_the_runtime():
    assert isinstance(bots.seeded, FunctionType) == IS_PLAIN


def test_only_a_long_plain_simulation_mentions_the_other_build_and_once(monkeypatch):
    command = ("simulate", "classic", "--games", 1, "--against", "classic", "--format", "json")
    monkeypatch.setattr(simulating, "_LONG_SECONDS", float("inf"))
    assert run(*command).stderr == ""
    monkeypatch.setattr(simulating, "_LONG_SECONDS", 0)
    result = run(*command)
    assert result.stderr.count("make fast") == IS_PLAIN
    assert json.loads(result.stdout)["games"] == 1


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_without_a_c_compiler_make_fast_says_so_and_installs_nothing(tmp_path):
    command = ["make", "-C", ROOT, "fast", "CC=no-such-compiler", f"VENV={tmp_path / 'venv'}"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 0
    assert "needs a C compiler" in result.stderr
    assert list(tmp_path.iterdir()) == []
