"""new and fmt."""

import random
import re

import pytest

from commands import as_json, run
from kickdoor.diagnostics import Report, Source
from kickdoor.project.formatting import formatted
from sources import ROOT

pytestmark = pytest.mark.usefixtures("here")

UNTIDY = """

set  a "A  a" :
\tlanguage : es-AR   #  kept
monster m “M # no comment”:

  level:1,000
  # about the bonus
  strength +  3 against elf,dwarf
# at the margin
  bad stuff :
      lose ( your level−1 ) levels


      if your level≥2:lose 1 level
      # last
item i "I"
item j "J"
""".replace("elf,dwarf", "elf")
TIDY = """\
set a "A  a":
    language: es-AR  #  kept

monster m “M # no comment”:
    level: 1,000
    # about the bonus
    strength +3 against elf
    # at the margin
    bad stuff:
        lose (your level - 1) levels

        if your level >= 2: lose 1 level
        # last

item i "I"
item j "J"
"""


@pytest.mark.parametrize("edition", [p.stem for p in sorted(ROOT.glob("dsl/editions/*.cards"))])
def test_a_new_set_checks_passes_and_plays(edition):
    run("new", edition + " 2", "--edition", edition)
    run("check", edition + " 2", "--strict")
    run("fmt", edition + " 2", "--check")
    assert as_json("test", edition + " 2")["passed"] == 1
    assert as_json("simulate", edition + " 2", "--games", "1", "--players", "2")["finished"] == 1
    assert "holds a set" in run("new", edition + " 2", status=1).stderr


def test_the_one_style(here):
    (here / "a.cards").write_text(UNTIDY, "utf-8")
    assert "Would format" in run("fmt", ".", "--check", status=1).stdout
    run("fmt", "a.cards")
    assert (here / "a.cards").read_text("utf-8") == TIDY
    run("fmt", ".", "--check")


def test_a_file_with_a_syntax_error_is_left_alone(here):
    (here / "a.cards").write_text(broken := UNTIDY + "item (", "utf-8")
    assert "error[syntax]" in run("fmt", "a.cards", status=1).stdout
    assert (here / "a.cards").read_text("utf-8") == broken


@pytest.mark.parametrize("name", ["classic/characters", "quest/rooms", "cookbook/curses"])
def test_any_spacing_comes_back_to_the_same(name):
    tidy, chance = (ROOT / "cardsets" / f"{name}.cards").read_text("utf-8"), random.Random(1)

    def loosened(piece):
        if piece[0].lstrip()[:1] in ('"', "#"):
            return piece[0]
        return piece[0].replace("    ", "\t") if "\n" in piece[0] else " " * chance.randint(1, 3)

    untidy = re.sub(r'"""[^"]*"""|"(?:[^"\\\n]|\\.)*"|#.*|\n *| ', loosened, tidy)
    assert untidy != tidy == formatted(Source("", untidy), Report())
