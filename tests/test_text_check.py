"""The text check: on wordings written for the purpose, and on all generated text."""

import json
import random
import runpy
from dataclasses import fields, is_dataclass, replace

import pytest

from games import bundled, classic
from kickdoor.model import effects as e
from kickdoor.project import languages, proofing
from kickdoor.project.proofreader import Proofreader
from kickdoor.text.rules import generated_text
from sources import DATA, ROOT, check

LANGUAGES = ["en", "de", "es", "es-AR"]
TRAITS = ["elf", "dwarf", "halfling", "warrior", "wizard", "thief", "cleric", "male", "female"]
scorer = runpy.run_path(str(ROOT / "tools" / "score_wordings.py"))


def findings(text, body, kind="monster", language="en", edition="classic"):
    numbers = "level: 3\ntreasures: 1\n" * (kind == "monster")
    lines = f"{numbers}text: {json.dumps(text, ensure_ascii=False)}\n{body}".replace("\n", "\n    ")
    header = f'set s "S":\n    language: {language}\n    edition: {edition}\ntag goblin "Goblin"\n'
    checked = check(f'{header}{kind} c "C":\n    {lines}\n')
    assert not checked.errors
    return proofing.proofread(checked).report.diagnostics


@pytest.mark.parametrize("file", sorted(DATA.glob("wordings/*.toml")), ids=lambda path: path.stem)
def test_wrong_cards_are_caught_and_right_ones_left_alone(file):
    score = scorer["score"](file)
    assert score.caught >= 0.95 * score.wrong, score.mistakes
    assert score.alarms <= 0.05 * score.right, score.mistakes


@pytest.mark.parametrize(
    ("text", "body", "code", "message"),
    [
        (
            "Bad Stuff: Lose two levels.",
            "bad stuff: lose 3 levels",
            "text-mismatch",
            "the text says lose 2 levels; the card loses 3",
        ),
        (
            "Hates Elves. Bad Stuff: Lose a level.",
            "bad stuff:\n    lose 1 level\n    lose headgear",
            "text-omission",
            "the card loses headgear in its Bad Stuff; the text does not say so",
        ),
        (
            "+4 against Elves.",
            "strength +4 against dwarf",
            "text-mismatch",
            "the text says +4 for elf; the card gives +4 for dwarf",
        ),
        (
            "Bad Stuff: Lose a level or an Item.",
            "bad stuff:\n    lose 1 level\n    lose 1 item",
            "text-mismatch",
            "the text says lose 1 level or lose 1 item; the card does both",
        ),
        (
            "-1 to Run Away. Bad Stuff: You die.",
            "bad stuff: die",
            "text-promise",
            "the text says -1 to run away; the card does not",
        ),
        (
            "It has three heads.",
            "strength +5 against wizard",
            "text-omission",
            "the card gives +5 for wizard; the text does not say so",
        ),
        (
            "Bad Stuff: You may kiss 2 rungs farewell.",
            "bad stuff: lose 2 levels",
            "text-unread",
            "I could not read this as a rule, so I cannot tell if it says that the card loses 2 "
            "levels in its Bad Stuff",
        ),
    ],
)
def test_a_message_shows_both_sides(text, body, code, message):
    assert [(found.code, found.message) for found in findings(text, body)] == [(code, message)]


def test_a_finding_is_a_warning_that_points_at_its_passage():
    (found,) = findings("Ouch. Bad Stuff: <b>Lose two levels</b>.", "bad stuff: lose 3 levels")
    assert (found.severity, found.card, found.span.text) == ("warning", "c", "Lose two levels")


def test_accepting_a_finding_silences_that_one_only():
    text, body = "+2 against Elves. Bad Stuff: Lose two levels.", "bad stuff: lose 3 levels"
    assert len(findings(text, body)) == 2
    (left,) = findings(text, f'accept: "Lose two levels"\n{body}')
    assert left.code == "text-promise"
    mended = 'accept: "Lose two levels"\nstrength +2 against elf\nbad stuff: lose 2 levels'
    assert [found.code for found in findings(text, mended)] == ["text-accept"]


def test_another_editions_term_is_found_but_a_joke_about_one_is_not():
    (found,) = findings(
        "Hebt eine Falle auf.", "when: before curse\neffect: cancel", "oneshot", "de"
    )
    assert (found.code, found.span.text) == ("text-term", "Falle")
    assert "Fluch" in found.message
    assert (
        findings("Eine Falle! Schlimme Dinge: Du stirbst.", "bad stuff: die", language="de") == []
    )


@pytest.mark.parametrize(
    ("text", "body", "tuteo"),
    [
        ("Pierdes un Nivel.", "effect: lose 1 level", ["Pierdes"]),
        ("Descarta un Ítem.", "effect: discard 1 item", ["Descarta"]),
        ("Si eres Elfo, perdés un Nivel.", "effect:\n    if you are elf: lose 1 level", ["eres"]),
        ("Descartá un Ítem.", "effect: discard 1 item", []),
        ("Te roba un Ítem.", "effect: lose 1 item", []),
        ("La víctima descarta un Ítem.", "effect: discard 1 item", []),
    ],
)
def test_tuteo_is_found_in_a_text_with_voseo(text, body, tuteo):
    assert [found.span.text for found in findings(text, body, "curse", "es-AR")] == tuteo
    assert findings(text, body, "curse", "es") == []


def test_a_sets_own_words_are_read():
    source = """
race goblin "Goblin"
monster m "M":
    level: 1
    treasures: 1
    text: "+2 against Goblins. Bad Stuff: You die."
    strength +2 against {}
    bad stuff: die
"""
    counts = [
        len(proofing.proofread(check(source.format(t))).report.diagnostics)
        for t in ("goblin", "elf")
    ]
    assert counts == [0, 1]


@pytest.mark.parametrize(
    ("language", "text", "right", "wrong"),
    [
        ("en", "+1 die.", "dice +1", "strength +1"),
        ("en", "-1 to search rolls.", "search -1", "dice -1"),
        ("de", "+2 Bewegungspunkte.", "move +2", "move +1"),
        ("de", "+1 auf die maximalen Lebenspunkte.", "max_health +1", "backpack +1"),
        ("es", "Al matar, pierdes 2 puntos de Vida.", "after kill: lose 2 health", "move -2"),
        ("en", "+3 against Goblins.", "strength +3 against goblin", "strength +3 against dragon"),
        ("en", "+3 against Undead.", "strength +3 against undead", "strength +3"),
    ],
)
def test_the_dungeons_numbers_and_any_tag_of_monsters_are_read(language, text, right, wrong):
    assert findings(text, right, "item", language, "quest") == []
    assert findings(text, wrong, "item", language, "quest")


def test_what_the_generated_text_would_draw_too_is_not_shown():
    built = bundled("quest")
    reader = Proofreader(built.wording("en").for_set("quest"))
    texts = {card.key: (card, generated_text(reader.wording, card)) for card in built.library.cards}
    misread = [pair for pair in texts.values() if any(reader.doubts(*pair))]
    assert 0 < len(misread) <= 0.05 * len(texts)
    for card, text in misread:
        assert reader.findings(card, text) == []
        assert reader.findings(card, f"{text} +9 to Run Away.")


def reader_of(language):
    return Proofreader(classic().wording(language))


@pytest.mark.parametrize("language", LANGUAGES)
def test_generated_text_passes(language):
    reader = reader_of(language)
    found = {
        card.id: messages
        for card in classic().library.cards
        if (
            messages := [
                f.message for f in reader.doubts(card, generated_text(reader.wording, card))
            ]
        )
    }
    assert found == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_generated_text_of_the_other_sets_nearly_always_passes(language):
    flagged, cards = [], 0
    for spec in ("western", "shadowrun", "cookbook"):
        built = bundled(spec)
        reader = Proofreader(built.wording(language).for_set(spec))
        for card in built.checked.given[0].cards:
            cards += 1
            if any(reader.doubts(card, generated_text(reader.wording, card))):
                flagged.append(card.key)
    assert len(flagged) <= 0.01 * cards, flagged


def mutants(node, chance):
    """The node with one number, sign or trait changed, in every place where there is one."""
    if isinstance(node, e.Integer):
        yield e.Integer(chance.choice([n for n in range(1, 7) if n != node.value]))
    elif isinstance(node, e.Term) and node.sort == e.Sort.TRAIT:
        yield replace(node, id=chance.choice([id for id in TRAITS if id != node.id]))
    elif type(node) is tuple:
        for at, each in enumerate(node):
            yield from ((*node[:at], mutant, *node[at + 1 :]) for mutant in mutants(each, chance))
    elif is_dataclass(node) and not isinstance(node, e.Name):
        if isinstance(node, e.Change) and node.operator in "+-":
            yield replace(node, operator="+" if node.operator == "-" else "-")
        for part in (field.name for field in fields(node) if field.name != "shared"):
            yield from (replace(node, **{part: m}) for m in mutants(getattr(node, part), chance))


def mutation_score(language, seed):
    reader, chance, caught, missed = reader_of(language), random.Random(seed), 0, []
    for card in classic().library.cards:
        text = generated_text(reader.wording, card)
        for mutant in mutants(card, chance):
            if any(reader.doubts(mutant, text)):
                caught += 1
            else:
                missed.append(f"{text} <> {generated_text(reader.wording, mutant)}")
    return caught, missed


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_changed_number_sign_or_trait_is_caught(language):
    caught, missed = mutation_score(language, seed=1)
    assert caught > 200
    assert caught >= 0.98 * (caught + len(missed)), missed


def test_any_text_is_read_without_a_crash():
    chance = random.Random(1)
    for language in LANGUAGES:
        reader = reader_of(language)
        entries = languages.spoken(language)
        lists = (entry for key, entry in entries.items() if key.startswith("reading."))
        words = [
            w for e in lists for w in (e if isinstance(e, str) else ",".join(e.values())).split(",")
        ]
        words += [*"0123456.,:;?!-+()<>&/İß", "+2", "-1", "1-3", "d6", "<br>", "&amp;", "4+"] * 15
        for card in classic().library.cards:
            text = " ".join(chance.choices(words, k=chance.randrange(25))).replace("*", "")
            assert all(0 <= f.start <= f.end <= len(text) for f in reader.findings(card, text))
