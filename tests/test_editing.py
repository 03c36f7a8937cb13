"""A set that is checked again after each edit: the same result as a fresh check, for less work."""

import random
import re

import pytest

from kickdoor.check import cards, scenarios
from kickdoor.desk.workspace import Analyst
from kickdoor.diagnostics import render
from kickdoor.project import omissions, pipeline, proofing, recipes, shelf
from kickdoor.project.proofreader import Proofreader
from kickdoor.project.readings import Readings

SWAMP = """\
set swamp "Swamp":
    expands: classic

tag slimy "slimy":
    applies: monster
    strength +1 against elf

race newt "Newt":
    strength +1 against slimy

monster leech "Giant Leech":
    level: 5
    treasures: 1
    tags: slimy
    text: "+4 against Newts. Bad Stuff: Lose 1 level."
    strength +3 against newt
    bad stuff: lose 1 level

monster wolf "Bog Wolf":
    level: 2
    text: "It howls. Bad Stuff: Lose 2 levels."

item salt "Salt":
    gold: 100
    text: "+2 against the Giant Leech."
    strength +2 against leech

item net "Net":
    text: "+3 against the Bog Wolf."
    strength +3 against wolves
    ability cast "Cast":
        limit: 1 per turn
        effect: gain 1 level

item rod "Rod":
    text: "+1 against the Pale Heron."
    strength +1 against orc

scenario "salt works":
    player ana:
        table: salt, net
    doors: leech
    steps:
        ana uses cast
        expect level of ana = 2
"""
TYPED = [
    "\n",
    " ",
    "s",
    ":",
    '"',
    '"""',
    "(",
    "# ",
    "1",
    '\nmonster heron "Pale Heron":\n    level: 1\n',
]


def edited(text, chance):
    lines, blocks = text.split("\n"), text.split("\n\n")
    at, words = chance.randrange(len(text)), list(re.finditer(r"\w+", text))
    one, other = chance.choice(words), chance.choice(words)
    line, block = chance.randrange(len(lines)), chance.randrange(len(blocks))
    return chance.choice(
        [
            text[:at] + chance.choice(TYPED) + text[at:],
            text + TYPED[-1],
            text[:at] + text[at + 1 :],
            text[: one.start()] + other[0] + text[one.end() :],
            "\n".join(lines[:line] + lines[line + 1 :]),
            "\n\n".join(blocks[:block] + blocks[block + 1 :]),
            "\n\n".join([*blocks, blocks[block]]),
            "\n\n".join([blocks[block], *blocks[:block], *blocks[block + 1 :]]),
        ]
    )


def shown(diagnostics):
    fixes = [each.fix and (*each.fix[0][1:], each.fix[1]) for each in diagnostics]
    return sorted(map(repr, zip(map(render.as_json, diagnostics), fixes, strict=True)))


def afresh(path):
    checked = pipeline.check([shelf.read(path)], together=False)
    proof = proofing.proofread(checked)
    found = [*checked.diagnostics, *omissions.omissions(checked), *proof.report.in_order()]
    return [recipes.with_recipe(each, checked.library.edition.id) for each in found] + proof.notes


@pytest.mark.parametrize("seed", range(2))
def test_each_edit_gives_what_a_fresh_check_gives(tmp_path, seed):
    path, chance, text = tmp_path / "swamp.cards", random.Random(seed), SWAMP
    analyst = Analyst(path)
    for _ in range(10):
        text = edited(SWAMP if chance.random() < 0.4 else text, chance)
        path.write_text(text, "utf-8")
        assert shown(analyst.analyse({}).diagnostics) == shown(afresh(path)), text


@pytest.mark.parametrize(
    ("old", "new", "checked", "read"),
    [
        ("\nrace", "\n\n\nrace", "", ""),
        ("gold: 100", "gold: 200", "salt", "salt"),
        ("level: 2", "level: (", "net", "net"),
        ('"Giant Leech":', '"Huge Leech":', "leech", "leech salt"),
        ("doors: leech", "doors: wolf", "scenario", ""),
    ],
)
def test_only_what_an_edit_touches_is_done_again(tmp_path, monkeypatch, old, new, checked, read):
    path, done = tmp_path / "swamp.cards", {"checked": [], "read": []}
    analyst = Analyst(path)
    analyst.analyse({path: SWAMP})

    def note(owner, name, work, id_of):
        real = getattr(owner, name)

        def noting(*arguments, **named):
            done[work] += id_of(*arguments, **named)
            return real(*arguments, **named)

        monkeypatch.setattr(owner, name, noting)

    note(cards, "card", "checked", lambda *_, node=None, **__: [node.id.text] if node else [])
    note(scenarios, "scenario", "checked", lambda *_: ["scenario"])
    note(Proofreader, "proofread", "read", lambda _, card, __: [card.id])
    analyst.analyse({path: SWAMP.replace(old, new)})
    assert done == {"checked": checked.split(), "read": read.split()}


def test_readings_serve_fresh_checks_and_translations(tmp_path):
    path, readings, seen = tmp_path / "swamp.cards", Readings(), []
    (tmp_path / "locale").mkdir()
    for effect, bonus in (("+2", "+2"), ("+2", "+5"), ("+5", "+5")):
        path.write_text(
            "\n" * len(seen) + SWAMP.replace("+2 against leech", f"{effect} against undead")
        )
        entry = f'msgid "+2 against the Giant Leech."\nmsgstr "{bonus} gegen Untote."\n'
        (tmp_path / "locale" / "de.po").write_text(f'msgctxt "salt.text"\n{entry}')
        checked = pipeline.check([shelf.read(path)], together=False)
        kept, fresh = (proofing.proofread(checked, "de", each) for each in (readings, None))
        assert shown(kept.report.diagnostics) == shown(fresh.report.diagnostics)
        seen += [text.verdict for text in kept.texts if text.language == "de"]
    assert seen == ["verified", "contradicted", "verified"]
