"""Kinds of text that a reader took for something else, or could read in two ways."""

from functools import cache

import pytest

from games import built, bundled
from kickdoor.export.faces import corners
from kickdoor.project.languages import bundled_languages
from kickdoor.text.rules import generated_text

TABLE = 'set s "S":\n    expands: classic\ncounter charges "Charge"\n'
DUNGEON = 'set s "S":\n    expands: quest\n'
MONSTER = "level: 1; treasures: 1; bad stuff: die; "
OFFER = 'ability a "A":;     when: your combat;     cost: discard 1 card in hand;     effect:'


@cache
def text(header, kind, lines):
    cards = built(f'{header}{kind} c "C":\n    ' + lines.replace("; ", "\n    ") + "\n")
    return generated_text(cards.wording("en"), cards.checked.given[0].cards[0])


@pytest.mark.parametrize(
    ("kind", "lines", "printed"),
    [
        ("class", f"{OFFER};         strength +4 this combat;         cannot escape this combat",
         "to get +4 in this combat. If you do, you cannot Run Away"),
        ("class", f"{OFFER} escape -1 this combat", "hand. If you do, you get -1"),
        ("class", f"{OFFER};         draw 1 door;         if you are elf: die;         else: win",
         "hand. If you do, draw a Door. Then, if you are an Elf"),
        ("class", 'ability a "A":;     when: your turn;     effect:;         '
         "strength +4 next combat;         end turn", "applies) to get +4 in your next combat"),
        ("class", 'ability a "A":;     when: your turn;     cost: discard up to 3 cards as paid;'
         "     effect: arrange (paid + 1) topmost doors in deck", "the discarded cards plus 1"),
        ("class", "after kill: draw 1 door", "kill a monster (even as the helper)"),
        ("class", "after kill if you are fighter: draw 1 door", "kill a monster as the fighter,"),
        ("class", "after charity: draw 1 door", "(even with no cards to give)"),
        ("class", "after arrival: draw 1 door", "(even at its start)"),
        ("class", "after loss: gain 1 level", "(discarding counts too)"),
        ("class", "after draw: gain 1 level", "(Kicking Open the Door counts too)"),
        ("class", "strength +1; strength +2 against undead", "In addition, +2 against Undead"),
        ("class", "after sale:;     reveal 2 topmost treasures in deck as goods;     take 1 of "
         "goods with lowest gold;     return all of goods to bottom",
         "less valuable of those cards and put the other"),
        ("curse", "after loot:;     lose 1 card in hand;     discard this card", "this Curse"),
        ("curse", "after loot:;     lose 1 level;     discard this card", "this card"),
        ("monster", MONSTER + "treasures +1 against elf", "the fighter or the helper is an Elf"),
        ("monster", MONSTER + "after arrival if subject is this monster: die",
         "When this monster enters your combat, you die"),
        ("oneshot", "when: not any combat; target: 1 other active player; effect:;     "
         "for target: die", "and it is not your turn. The player whose turn it is dies"),
        ("oneshot", "when: any combat; effect: return 1 monster to bottom", "in the combat to"),
        ("curse", "for all your footgear items: counts as headgear", "also count as Headgear"),
        ("item", "gold: 0; slot: armor; counts as headgear; counts as not armor",
         "This card counts as Headgear"),
        ("enhancer", "strength +4 if you are elf", "monster gets +4 if the fighter is an Elf"),
        ("class", OFFER.replace("cost", "target: 1 other fighting player;     cost")
         + " strength of target -2 this combat", "to give another player involved -2"),
        ("enhancer", "after kill: draw 1 door", "When the fighter kills the monster"),
        ("curse", "effect:;     for 1 other player: lose 1 level", "Choose another player."),
        ("curse", "effect: give 1 item to 1 random other player", "another player (at random)"),
        ("monster", MONSTER + "level +3 per charges; treasures + charges",
         "This monster gets +3 to Level and +1 Treasure for each Charge on it."),
        ("monster", MONSTER + "after help:;     for helper: strength -1 next 2 combats",
         "next 2 combats (not counting one under way)"),
        ("curse", "effect:;     draw 2 faceup treasures as loot;     for each other player with "
         "lowest level: take 1 of loot;     discard all of loot",
         "one of those Treasures. Discard whatever is left."),
        ("class", "after won_combat if margin is even: draw 1 door",
         "the difference in combat strength is an even number"),
        ("curse", "effect:;     choose all equipped items as kit;     return 1 of kit to hand;"
         "     lose 1 of kit", "Return an equipped Item to your hand. Lose an equipped Item."),
        ("curse", "effect:;     name 1 to 9 as n;     reveal 1 topmost monster in deck as foe;"
         "     if level of foe <= n and level of foe >= n - 2: die",
         "in the Door deck. If its Level is equal to the number named or up to 2 lower"),
        ("curse", "effect:;     peek 3 topmost doors in deck as top;     take 1 random of top",
         "(at random, after mixing them face down)"),
        ("class", "after kill:;     escape -1 until your next turn;     draw 1 door",
         "your next turn. Then draw a Door"),
    ],
)  # fmt: skip
def test_at_the_table(kind, lines, printed):
    assert printed in text(TABLE, kind, lines)


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("strength +1 per visible room", "room in your line of sight (including your own)."),
        ("strength +1 per visible empty room", "unoccupied room in your line of sight."),
        ("strength +1 per visible player", "in your room or line of sight (including you)."),
        ("strength +1 per present player", "in your room (including you)."),
        ("strength +1 per other nearby player", "in your room or next door."),
        ("after draw: gain 1 level", "When you draw cards, "),
    ],
)
def test_in_the_dungeon(line, printed):
    assert printed in text(DUNGEON, "class", line)


@pytest.mark.parametrize("language", bundled_languages())
def test_a_level_card_says_just_what_its_kind_is_called(language):
    """The template prints such a text only once."""
    classic = bundled("classic")
    card = next(each for each in classic.library.cards if each.kind == "levelup")
    wording = classic.wording(language)
    said = generated_text(wording, card).removesuffix(".")
    assert said.casefold() == corners(wording, card).kind.casefold()
