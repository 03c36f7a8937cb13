"""Files as people type and save them: each gets the meaning of a clean file, or a plain error."""

import codecs
import re
import time
import unicodedata

import pytest

from kickdoor import files
from kickdoor.errors import KickdoorError
from kickdoor.model import words as v
from kickdoor.model.effects import Integer, Sort, Term
from kickdoor.playtest.scenarios import run_all
from kickdoor.project.build import Build
from kickdoor.project.languages import wording
from kickdoor.text.narration import Narrator
from sources import DATA, cards, check

CLEAN = (DATA / "tour.cards").read_text("utf-8") + '\nitem epee "Épée – fine":\n    bonus: 1\n'


def meaning(text):
    """All that a set says, but for its line numbers."""
    checked = check(text)
    assert checked.diagnostics == []
    return re.sub(r"line=\d+", "", repr(checked.given[0]))


def indented_with(unit):
    return re.sub(r"(?m)^(    )+", lambda found: unit * (len(found[0]) // 4), CLEAN)


def item(*lines):
    return "".join(f"{line}\n" for line in ('item hat "Hat":', *(f"    {x}" for x in lines)))


SAVED = {
    "utf-8 with a mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "cp1252": CLEAN.encode("cp1252"),
}
TYPED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "a final comment": CLEAN + "      # the end",
    "trailing spaces": CLEAN.replace("\n", " \t\n"),
    "blank lines": "\n\n" + CLEAN.replace(":\n", ":\n\n  \n"),
    "comments at any indent": CLEAN.replace(":\n", ': # a\n# b "\n  # c\n\t\t\t# d\n'),
    "tabs": indented_with("\t"),
    "two spaces": indented_with("  "),
    "non-breaking indents": indented_with("\u00a0" * 4),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "curly quotes": re.sub(r'(?<!")"([^"\n]+)"(?!")', r"“\1”", CLEAN),
}


@pytest.mark.parametrize("how", [*SAVED, *TYPED])
def test_the_same_as_a_clean_file(how):
    assert meaning(files.decode(SAVED.get(how) or TYPED[how].encode())) == meaning(CLEAN)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("bonus: +3", 3),
        ("bonus:3", 3),
        ("bonus :\u00a03", 3),
        ("bonus: –3", -3),
        ("bonus: \u22123", -3),
        ("gold: 1,000", 1000),
        ("gold: 1.000", 1000),
        ("gold: 1,000,000", 1_000_000),
    ],
)
def test_numbers(line, value):
    assert list(cards(item(line))["hat"].numbers.values()) == [value]


@pytest.mark.parametrize("minus", "-–\u2212")
def test_any_dash_is_a_minus_in_a_modifier(minus):
    (modifier,) = cards(item(f"escape {minus}2"))["hat"].abilities
    assert (modifier.rule.operator, modifier.rule.amount) == ("-", Integer(2))


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (
            '"""\n        One\n        line.\n\n  "Two" # lines.\n    """',
            'One line.\n"Two" # lines.',
        ),
        ('"""At\nthe margin."""', "At the margin."),
        ("“Say “hi” twice”", "Say “hi” twice"),
        ("„Hallo“", "Hallo"),
        ("“Snug”  # not “tight”", "Snug"),
        ('"1\u00a0–\u00a02 # “three”"', "1\u00a0–\u00a02 # “three”"),
    ],
)
def test_text(written, text):
    assert cards(item(f"flavour: {written}"))["hat"].flavour == text


def test_a_windows_path():
    assert cards(item(r'art: "art\new\troll.png"'))["hat"].art == "art/new/troll.png"


@pytest.mark.parametrize("written", ["es-AR", "es_ar", '"es-AR"'])
def test_a_language_with_a_region(written):
    assert check(f'set s "S":\n    language: {written}\n').given[0].language == "es-AR"


IDS = [
    *["player", "cost", "d6_golem", "class_act", "lambda", "monster", "level", "effect", "item"],
    *["bad", "steps", "ability", "can", "may", "else", "manual", "scenario", "expect", "resolve"],
    *["highest", "offering", "option", "yes", "number", "random", "pure", "host", "amount", "None"],
    *["épée", "e\u0301pe\u0301e", "меч", "帽子", "टोपी", "قبعة", "ﬁn", "_", "c"],
]


@pytest.mark.parametrize("id", IDS)
def test_an_id_in_a_declaration_a_selector_and_a_scenario(id):
    source = f"""\
item {id} "Thing":
    bonus: 2
item spare "Spare"
curse hex "Hex":
    effect: discard {id}
scenario "The curse takes that card only":
    player ana:
        table: spare
        hand: {id}, hex
    player ben
    steps:
        ana plays {id}
        expect ana has {id} and strength of ana = 3
        ana plays hex on ana
        expect not ana has 1 {id}
        expect ana has spare
"""
    build = Build(check(files.decode(source.encode())))
    thing, _, curse = build.library.cards
    assert thing.id == unicodedata.normalize("NFC", id)
    assert curse.abilities[0].effect[0].arguments[0].noun == Term(thing.key, Sort.CARD)
    narrator = Narrator(wording(build.library))
    (outcome,) = run_all(build, build.checked.given[0].scenarios, narrator)
    assert outcome.message is None


@pytest.mark.parametrize("id", ["d20", "d6", *sorted(v.RESERVED)])
def test_a_reserved_id(id):
    assert [found.code for found in check(f'item {id} "Thing"\n').errors] == ["reserved-word"]


@pytest.mark.parametrize("indents", [("    ", "\t"), ("\t", "        "), (" \t", "\t ")])
def test_unclear_nesting_is_never_guessed(indents):
    (error,) = check('item hat "Hat":\n{}bonus: 1\n{}gold: 1\n'.format(*indents)).errors
    assert (error.code, error.span.line) == ("indentation", 3)
    assert "tabs and spaces" in error.message


MONSTER = 'monster troll "Troll":\n    level: 1\n    treasures: 1\n    bad stuff: die\n'


@pytest.mark.parametrize(
    ("source", "spelling"),
    [
        (MONSTER.replace("treasures: 1", "treasures: 1-3"), "`treasures: 1`"),
        (MONSTER.replace("bad stuff", "Bad Stuff"), "`bad stuff: die`"),
        (MONSTER.replace("monster", "Monster"), "`monster`"),
        (item("bonus +3"), "`bonus: 3`"),
        (item("gold = 400"), "`gold: 400`"),
        (item("gold: 1 000"), "`gold: 1000`"),
    ],
)
def test_the_help_has_the_right_spelling(source, spelling):
    (error,) = check(source).errors
    assert spelling in error.help


def nested(depth):
    return item("effect:", *("    " * n + "may:" for n in range(1, depth - 1)))[:-1] + (
        "\n" + "    " * depth + "die\n"
    )


# For each limit: the source for a given size, and the largest size that is allowed.
LIMITS = {
    "indentation": (nested, 12),
    "brackets": (lambda n: item(f"escape +{'(' * n}1{')' * n}"), 4),
    "not": (lambda n: item(f"needs: {'not ' * n}your turn"), 12),
    "signs": (lambda n: item(f"needs: level{' + 1' * n} > 1"), 12),
    "keywords": (lambda n: item(f"only: elf{' or elf' * (n - 1)}"), 200),
    "number": (lambda n: item(f"gold: {n}"), 1_000_000),
    "dice": (lambda n: item(f"effect: lose {n}d6 levels"), 20),
    "sides": (lambda n: item(f"effect: lose d{n} levels"), 100),
    "copies": (lambda n: item(f"copies: {n}"), 100),
    "syntax errors": (lambda n: "@\n" * n, 200),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_is_exact_and_named(name):
    source, limit = LIMITS[name]
    assert "over-limit" not in [found.code for found in check(source(limit)).errors]
    for size in (limit + 1, limit + 2000):
        started = time.process_time()
        (error,) = (found for found in check(source(size)).errors if found.code == "over-limit")
        assert f"{limit:,}" in error.message + error.help
        assert time.process_time() - started < 5


def test_a_number_of_a_million_digits():
    assert [found.code for found in check(item("gold: " + "9" * 10**6)).errors] == ["over-limit"]


def test_the_size_of_a_file(tmp_path):
    path = tmp_path / "huge.cards"
    path.write_bytes(b"#" * 8_000_001)
    with pytest.raises(KickdoorError, match="limit of 8 MB"):
        files.read_text(path)
