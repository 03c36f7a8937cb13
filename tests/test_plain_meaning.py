"""Generated text leaves no doubt about who is meant, what comes first, and where a test ends."""

import re
from functools import cache

import pytest

from games import built
from kickdoor.text.rules import generated_text

LANGUAGES = ["en", "de", "es", "fr", "ru"]
MONSTER = 'monster m "M":\n    level: 1\n    treasures: 1\n'
HEADS = {kind: f'{kind} m "M":\n' for kind in ("enhancer", "door", "curse")}
HEADS["monster"] = MONSTER


def source(kind, lines):
    """Lines are parted by `;`, and `>` indents one."""
    indented = (re.sub("^>*", lambda m: "    " * (len(m[0]) + 1), it) for it in lines.split("; "))
    return HEADS[kind] + "\n".join(indented) + "\n"


@cache
def build(kind, lines):
    return built(f'set s "S":\n    expands: classic\n{source(kind, lines)}')


def text(kind, lines, language="en"):
    cards = build(kind, lines)
    return generated_text(cards.wording(language), cards.checked.given[0].cards[0])


UNTIL = "effect:; >cannot trade until kill; >cannot sell until kill"


@pytest.mark.parametrize(
    ("kind", "lines", "printed"),
    [
        ("monster", "strength +3 if you have armor", "This monster gets +3 if you are wearing"),
        ("monster", "strength +3 if you are not alone", "gets +3 if you have a helper."),
        ("monster", "strength +2 per enhancer of this monster", "each monster enhancer on it."),
        ("monster", "cannot pursue if you are thief", "does not pursue Thieves."),
        ("monster", "cannot pursue if your level <= 3", "pursue players whose Level is 3 or lower"),
        ("enhancer", "cannot escape if you are dwarf", "Dwarves in the combat cannot Run Away."),
        ("enhancer", "strength -4 if this monster is undead", "monster gets -4 if it is Undead."),
        ("enhancer", "strength +4; strength +2 against elf", "In addition, +2 against Elves."),
        ("curse", "cannot trade; after kill: discard this card", "Stays in play. You cannot trade"),
        ("curse", "effect: lose items totalling 600 gold", "at least 600 Gold Pieces in total."),
        ("curse", UNTIL, "Until you kill a monster, you cannot trade with other players or sell"),
        ("curse", "effect:; >lose 2 items; >else: die", "Lose 2 Items. If you have none, you die."),
        ("curse", "effect:; >if you are elf: lose armor; >die", "Armor. In any case, you die."),
        (
            "door",
            "when: any combat; target: 1 side; effect:; >roll d6 as n; "
            ">strength of target + n this combat",
            "Choose a side. Roll a die. That side gets",
        ),
        (
            "door",
            "target: 1 other player; effect: take 1 item where (gold of it < 300) from target",
            "Choose another player. Take one of that player's Items worth less than 300",
        ),
        (
            "door",
            "when: any combat; target: 1 monster where (level of it < 5); effect: remove target",
            "Send away a monster whose Level",
        ),
    ],
)
def test_what_is_printed(kind, lines, printed):
    assert printed in text(kind, lines)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("long", "short"),
    [
        (
            "if you are elf:; >>lose armor; >>die; >else:; >>lose 1 level; >>die",
            "if you are elf: lose armor; >else: lose 1 level; >die",
        ),
        ("choose you as p; >for p: lose 1 level", "lose 1 level"),
    ],
)
def test_what_is_repeated_in_the_source_is_said_once(long, short, language):
    assert text("curse", f"effect:; >{long}", language) == text(
        "curse", f"effect:; >{short}", language
    )


@pytest.mark.parametrize(
    ("language", "opening"),
    [
        ("de", "Bis du ein Monster tötest, darfst du nicht"),
        ("es", "Hasta que mates a un Monstruo, no puedes"),
        ("fr", "Jusqu’à ce que vous ayez tué un monstre, vous ne pouvez"),
        ("ru", "Пока не убьёшь монстра, ты не можешь"),
    ],
)
def test_a_shared_end_comes_first(language, opening):
    assert text("curse", UNTIL, language).startswith(opening)


def test_german_denies_the_noun_of_those_who_are_not_pursued():
    assert "verfolgt keine Diebe." in text("monster", "cannot pursue if you are thief", "de")
