"""What languages other than ours need: their plurals, features of their own, and no spaces."""

import shutil
import subprocess
import sys

import pytest

from kickdoor.cli import cardface
from kickdoor.project import build
from kickdoor.text.phrasebook import run_on
from sources import DATA
from translator import BOG, edit, fill_in, run, texts, write


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def counted(language, phrases, *numbers):
    cards = (f'curse c{n} "C":\n    effect: discard {n} cards in hand\n' for n in numbers)
    write("s/s.cards", "".join(cards))
    write(f"s/locale/{language}.toml", phrases)
    return [text.partition("<")[2].partition(">")[0] for text in texts(language, "s").values()]


def categories(*names):
    variants = ", ".join(f'"n.{name}" = "<{name}>"' for name in names)
    return f'pick.count = {{ {variants}, other = "<other>" }}\n'


def test_russian_counts():
    shutil.copytree(DATA / "phrases/plurals", "s")
    said = texts("ru", "s")
    assert "2 уровня" in said["a"] and "5 уровней" in said["b"] and "21 карту" in said["c"]


@pytest.mark.parametrize(
    ("language", "names", "expected"),
    [
        ("pl", ("one", "few", "many"), {1: "one", 2: "few", 12: "many", 21: "many", 22: "few"}),
        ("uk-UA", ("one", "few", "many"), {11: "many", 21: "one", 24: "few"}),
        ("cs", ("one", "few"), {1: "one", 4: "few", 22: "other"}),
        ("ar", ("two", "few", "many"), {2: "two", 3: "few", 11: "many", 100: "other"}),
        ("uk", ("is_1", "one", "few", "numeral"), {1: "is_1", 21: "one", 5: "numeral"}),
    ],
)
def test_categories_come_from_cldr(language, names, expected):
    assert counted(language, categories(*names), *expected) == list(expected.values())


@pytest.mark.parametrize("language", ["ru", "fr", "is", "xx"])
def test_many_is_more_than_one_in_a_phrasebook_that_knows_nothing_of_cldr(language):
    phrases = f'language.name = "Mine"\n{categories("one", "many")}'
    assert counted(language, phrases, 1, 2, 21) == ["one", "many", "many"]


def test_a_language_with_no_few_asks_for_cldr():
    phrases = f'language.plurals = "cldr"\n{categories("one")}'
    assert counted("is", phrases, 1, 11, 21) == ["one", "other", "one"]


def test_a_noun_agrees_with_its_number():
    phrases = """language.plurals = "cldr"
        pick.count = "<{n} {noun:~n}>"
        noun.card = { few = "karty", many = "kart", other = "kartę" }"""
    assert counted("pl", phrases, 1, 3, 5) == ["1 kartę", "3 karty", "5 kart"]


def test_english_that_stands_in_keeps_its_own_way_of_counting():
    write("s/s.cards", 'monster m "M":\n    level: 1\n    treasures: 21\n    bad stuff: die\n')
    write("s/locale/uk.toml", 'language.plurals = "cldr"')
    assert "21 Treasures" in run("show s --lang uk")


def test_babel_is_not_loaded_for_english():
    write("bog/bog.cards", BOG)
    command = [sys.executable, "-X", "importtime", "-m", "kickdoor", "show", "bog"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "kickdoor.text.plurals" in loaded and "babel" not in loaded


def test_a_declared_word_has_the_features_that_its_language_asks_for():
    write("bog/bog.cards", BOG)
    phrases = """forms.noun = { name = "sg.", plural = "pl.", features = "aspirated, animate" }
        language.joints = { "de‿h" = "d'{}" }
        terms.against = { "what.aspirated" = "près de {what}", other = "près de‿{what}" }"""
    write("bog/locale/wa.toml", phrases)
    run("translate bog --lang wa")
    fill_in("wa", {"trait.witch.name": "harpie", "trait.witch.plural": "harpies"})
    assert "près d'harpies" in texts("wa")["toad"]
    fill_in("wa", {"trait.witch.features": "Animate, aspirated"})
    assert "près de harpies" in texts("wa")["toad"]
    edit("bog/locale/wa.po", "Animate", "animal")
    assert "is no feature" in run("check bog --lang wa")


def test_no_space_follows_a_full_width_mark():
    assert (
        run_on(["悪い事：", "死ぬ。", "", "+1", "끝", "End.", "x"]) == "悪い事：死ぬ。+1 끝 End. x"
    )


def test_a_changed_phrase_is_said_once():
    shutil.copytree(DATA / "phrases/tripled/s", "s")
    assert texts("de", "s")["hat"].count("gegen") == 1


def test_a_line_in_the_terminal_never_breaks_at_a_no_break_space():
    screen = cardface.console()
    with screen.capture() as shown:
        screen.print(cardface.plain("Un Incident\u00a0: 1\u202f000 pièces"), width=11)
    assert shown.get().split("\n")[1] == "Incident\u00a0: "
    assert "1\u202f000" in shown.get()


def test_a_name_in_the_terminal_has_its_languages_colon():
    write("bog/bog.cards", BOG)
    french = build.load(["bog"], scenarios=False).wording("fr")
    assert cardface.heading(french, "Ana") == "Ana\u00a0:"
