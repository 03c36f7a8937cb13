"""Story is told from rules: whole sentences of it, and parts of a rule's."""

import runpy
from types import SimpleNamespace

import pytest

from kickdoor.project import build
from kickdoor.project.proofreader import Proofreader
from kickdoor.reading import story
from sources import ROOT


@pytest.fixture(scope="module")
def imported():
    classic = build.load(["classic"], scenarios=False)
    (cardset,) = classic.checked.given
    reader = Proofreader(classic.wording("en"), classic.checked.origins[cardset].names).reader
    monster = next(card for card in cardset.cards if card.kind == "monster")
    return lambda text: [line.strip() for line, _ in reader.read(monster, text).certain().lines]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("It has never had to count past three. +2 against Elves.", ["strength +2 against elf"]),
        ("Bad Stuff: Lose a level, and most of your eyebrows.", ["bad stuff: lose 1 level"]),
        ("Bad Stuff: Your Headgear is now a nest. Lose it.", ["bad stuff: lose headgear"]),
        ("Bad Stuff: He pilfers two small Items.", ["bad stuff: lose 2 small items"]),
        ("Bad Stuff: Lose your Class.", ["bad stuff: lose 1 class"]),
        ("Bad Stuff Lose a level.", ["bad stuff: lose 1 level"]),
        (
            "If you kill it alone, the crowd goes wild. Draw a Door.",
            ["after kill if you are alone: draw 1 door"],
        ),
    ],
)
def test_story_is_passed_over(imported, text, lines):
    assert imported(text) == lines


@pytest.mark.parametrize(
    "text",
    [
        "+4 if there is a cat on the sofa.",
        "-2 on Sundays.",
        "Hum a tune.",
        "Bad Stuff is doubled for Elves.",
        "+3 against Dwarves, who go down a level for touching it.",
        "Apprentices and their masters have -3.",
        "If you kill it, take a random card from his hand.",
    ],
)
def test_a_rule_that_is_not_understood_is_no_story(imported, text):
    assert imported(text) == [f'manual "{text}"']


def test_story_does_not_swallow_how_a_card_is_picked(imported):
    lines = imported("Bad Stuff: One of your Items, picked at random, goes in the sack.")
    assert "bad stuff: lose 1 item" not in lines


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_the_weights_fit_the_clues_and_the_marked_texts(language):
    tool = SimpleNamespace(**runpy.run_path(str(ROOT / "tools" / "story_weights.py")))
    lexicon, hits = tool.lexicon_of(language), []
    for line in tool.lines_of(language)[::40]:
        found, marked = tool.marked(lexicon, line)
        scores = (story.score(lexicon.language.weights, x) for x in tool.clues_of(lexicon, found))
        answers = (token.start in marked for sentence in found for token in sentence.tokens)
        hits += ((score > 0) == answer for score, answer in zip(scores, answers, strict=True))
    assert sum(hits) >= 0.93 * len(hits)
