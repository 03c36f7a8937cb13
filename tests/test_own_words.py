"""An author's own word wins over a word that the language gained later."""

import pytest

from games import built, outcomes
from kickdoor.project import build

LATER = (
    *("counts", "counter", "margin", "free_hands", "owner", "drawn", "bottommost", "bottom"),
    *("middle", "handheld", "joins", "odd", "even", "half", "rounded", "name", "add", "subtract"),
    *("swap", "peek", "arrange", "display", "shuffle", "dismiss", "increase", "again", "reward"),
    *("reminder", "potion", "lasts"),
)
HEAD = 'set own "Own":\n    expands: classic\n'
# Each is a declaration of WORD, a card that uses it, and what then holds.
AS = {
    "card": """
item WORD "Thing":
    bonus: 1
door use_WORD "Use":
    effect:
        if 1 topmost treasure in discards is WORD: gain 1 level
        strength +2 per WORD this turn
        take 1 WORD from 1 other player
scenario "WORD":
    player ana:
        hand: use_WORD
    player ben:
        table: WORD
    discards: WORD
    steps:
        ana plays use_WORD
        expect strength of ana = 5 and ana has WORD
""",
    "tag": """
tag WORD "Tag"
item has_WORD "Thing":
    tags: WORD
    bonus: 1
door use_WORD "Use":
    effect:
        if all items are WORD: gain 1 level
        strength +2 per WORD item this turn
        lose 1 WORD item
scenario "WORD":
    player ana:
        table: has_WORD, has_WORD
        hand: use_WORD
    steps:
        ana plays use_WORD
        expect strength of ana = 5
""",
    "stat": """
stat WORD "Stat"
kind sort_WORD "Sort":
    role: item
    deck: treasure
    stats: WORD
sort_WORD has_WORD "Thing":
    WORD: 2
    WORD +1
    strength +2 per WORD
    strength + WORD of this card
scenario "WORD":
    player ana:
        table: has_WORD
    steps:
        expect strength of ana = 10
""",
    "counter": """
counter WORD "Counter"
door use_WORD "Use":
    effect: add 2 WORD to you
scenario "WORD":
    player ana:
        hand: use_WORD
    steps:
        ana plays use_WORD
        expect WORD of ana = 2
""",
    "kind": """
kind WORD "Kind":
    role: item
    deck: treasure
WORD has_WORD "Thing":
    bonus: 1
    strength +2 per WORD
scenario "WORD":
    player ana:
        table: has_WORD
    steps:
        expect strength of ana = 4 and ana has 1 WORD
""",
    "name": """
door use_WORD "Use":
    effect:
        draw 2 treasures as WORD
        gain WORD levels
        strength +2 per WORD this turn
        discard WORD
scenario "WORD":
    player ana:
        hand: use_WORD
    treasures: chainsaw, chainsaw
    steps:
        ana plays use_WORD
        expect strength of ana = 7 and number of cards of ana = 0
""",
}


@pytest.mark.parametrize("sort", AS)
def test_a_later_word_can_be_an_authors_own(sort):
    words = [word for word in LATER if (sort, word) != ("counter", "counter")]
    results = outcomes(built(HEAD + "".join(AS[sort].replace("WORD", word) for word in words)))
    assert [result.message for result in results] == [None] * len(words)


POTIONS = """
tag potion "Brew":
    plural: "Brews"
    limit: 2
    applies: oneshot
    gold +100
oneshot tea "Tea":
    tags: potion
    bonus: 1
    gold: 100
"""


@pytest.mark.parametrize(
    ("header", "beside"), [(HEAD, []), ('set own "Own"\n', ["classic"])], ids=["expands", "mixed"]
)
def test_a_sets_own_potions_are_the_only_ones(header, beside, tmp_path):
    (path := tmp_path / "own.cards").write_text(header + POTIONS)
    for specs in ([*beside, path], [path, *beside]):
        library = build.load(specs).library
        assert [card.id for card in library.cards if "potion" in card.tags] == ["tea"]
        assert [
            card.id for card in library.cards if card.id == "sleep_potion" and card.shared
        ] == []
        assert [noun.name for noun in library.nouns if noun.id == "potion"] == ["Brew"]
