"""A translation's way into a spreadsheet and back."""

import shutil

import openpyxl
import polib
import pytest

from sources import DATA
from translator import BOG, edit, fill_in, names, read, rows, run, save, texts, write


@pytest.fixture(autouse=True)
def _a_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("bog/bog.cards", BOG)
    run("translate bog --lang de")
    fill_in("de", {"witch.name": "Hexe"})
    run("translate bog --lang de --to-sheet de.csv")


def typed(changes, path="de.csv", column="translation", key="key"):
    save(path, [row | {column: changes.get(row[key], row[column])} for row in rows(path)])


def merge(path="de.csv", language="de", status=0):
    return run(f"translate bog --lang {language} --from-sheet {path}", status=status)


def entry(key):
    return next(each for each in polib.pofile("bog/locale/de.po") if each.msgctxt == key)


def test_there_is_a_row_for_each_entry():
    by_key = {row["key"]: row for row in rows("de.csv")}
    assert list(by_key) == [each.msgctxt for each in polib.pofile("bog/locale/de.po")]
    assert [key for key, row in by_key.items() if row["translation"]] == ["witch.name"]
    assert by_key["toad.name"]["source"] == "Toad" and "monster" in by_key["toad.name"]["context"]


def test_a_sheet_that_nobody_touched_undoes_nothing():
    fill_in("de", {"witch.name": "Zauberin", "toad.name": "Kröte"})
    assert "Took 0" in merge()
    assert (names("de")["witch"], names("de")["toad"]) == ("Zauberin", "Kröte")


@pytest.mark.parametrize(
    "text", ["+3 gegen Hexen.", "=SUM(1)", "'=x", 'a, "b"\nc', "007", "_x0041_"]
)
@pytest.mark.parametrize("name", ["again.xlsx", "again.csv"])
def test_text_stays_text(text, name):
    fill_in("de", {"toad.name": text})
    run(f"translate bog --lang de --to-sheet {name}")
    shutil.rmtree("bog/locale")
    merge(name)
    assert entry("toad.name").msgstr == text


def test_a_workbook_comes_back_sorted_and_with_a_title():
    run("translate bog --lang de --to-sheet de.xlsx")
    book = openpyxl.load_workbook("de.xlsx")
    cell = next(row[3] for row in book.active if row[0].value == "toad.name")
    assert cell.value is None and cell.number_format == "@"
    cell.value = "Kröte"
    book.active.insert_rows(1)
    book.active["A1"] = "My translation"
    book.create_sheet("notes", 0)["A1"] = "Ask Ute"
    book.save("de.xlsx")
    assert "Took 1 translation " in merge("de.xlsx")
    assert names("de")["toad"] == "Kröte"


@pytest.mark.parametrize(
    ("key", "old", "new", "said"),
    [
        ("toad.name", '"Toad"', '"Giant Toad"', "source"),
        ("toad.text", "lose 2 levels", "lose 3 levels", "card's effects"),
    ],
)
def test_a_row_from_before_a_change_is_reported_and_kept_for_review(key, old, new, said):
    typed({key: "Kröte"})
    edit("bog/bog.cards", old, new)
    assert f"the {said} of `{key}` changed" in merge()
    assert entry(key).fuzzy and entry(key).msgstr == "Kröte"
    run("translate bog --lang de --to-sheet de.csv --force")
    (row,) = (row for row in rows("de.csv") if row["key"] == key)
    assert row["translation"] == "" and "It was: Kröte" in row["context"]
    typed({key: "Kröte"})
    merge()
    assert not entry(key).fuzzy


def test_an_old_row_does_not_replace_a_current_translation():
    typed({"toad.name": "Kröte"})
    edit("bog/bog.cards", '"Toad"', '"Giant Toad"')
    run("translate bog --lang de")
    fill_in("de", {"toad.name": "Riesenkröte"})
    assert "the catalog's translation stays" in merge()
    assert names("de")["toad"] == "Riesenkröte" and "Kröte" in entry("toad.name").tcomment


def test_of_two_translators_neither_loses_work():
    typed({"toad.name": "Kröte"})
    fill_in("de", {"toad.name": "Unke"})
    assert "had another translation" in merge()
    assert names("de")["toad"] == "Kröte" and "Unke" in entry("toad.name").tcomment
    once = read("bog/locale/de.po")
    merge()
    assert read("bog/locale/de.po") == once


def test_a_row_of_a_card_that_is_gone_waits_for_it():
    typed({"leech.name": "Egel"})
    edit("bog/bog.cards", 'leech "Leech"', 'worm "Worm"')
    assert "the set has no `leech.name`" in merge()
    write("bog/bog.cards", BOG)
    run("translate bog --lang de")
    assert names("de")["leech"] == "Egel"


def test_what_could_lose_work_is_refused():
    assert "was written for `de`" in merge(language="es", status=1)
    assert "--force" in run("translate bog --lang de --to-sheet de.csv", status=1)
    edit("de.csv", "translation", "Übersetzung")
    assert "put those headings back" in merge(status=1)


def test_a_proofreader_s_workbook_reaches_the_catalog():
    shutil.copytree(DATA / "phrases/workbook", ".", dirs_exist_ok=True)
    assert "Took 1 translation " in run("translate set --lang en --from-sheet s_back.xlsx")
    assert names("en", "set")["kroete"] == "Obese Toad"


def test_what_stands_in_on_a_proof_is_no_translation():
    run("export bog --lang de --to csv -o proof.csv")
    typed({"leech": "Egel"}, "proof.csv", "name (de)", "id")
    typed({"witch": "Fliegt."}, "proof.csv", "text (de)", "id")
    edit("bog/bog.cards", "lose 2 levels", "lose 3 levels")
    printed = merge("proof.csv")
    assert "3 translated, 0 to review" in printed and "warning" not in printed
    assert names("de")["leech"] == "Egel" and texts("de")["witch"] == "Fliegt."
    assert "text-omission" in run("check bog")


def test_a_wording_of_a_card_with_generated_text_follows_the_card():
    write("de.csv", "key,translation\nwitch.text,Fliegt.\nwitch.flavour,Hui!\n")
    assert "Took 2" in merge()
    before = read("bog/locale/de.po")
    run("translate bog --lang de")
    assert read("bog/locale/de.po") == before and "Hui!" in run("show bog witch --lang de")
    edit("bog/bog.cards", "strength +1", "strength +2")
    assert "+2" in texts("de")["witch"]
    run("translate bog --lang de")
    assert entry("witch.text").fuzzy and not entry("witch.flavour").fuzzy
    edit("bog/bog.cards", "witch", "hag")
    run("translate bog --lang de")
    assert entry("hag.flavour").msgstr == "Hui!"


def test_a_proofreader_may_go_back_to_the_generated_text():
    generated = texts("de")["toad"]
    fill_in("de", {"toad.text": "Quakt."})
    run("export bog --lang de --to csv -o proof.csv")
    typed({"toad": generated}, "proof.csv", "text (de)", "id")
    merge("proof.csv")
    assert texts("de")["toad"] == generated
    assert "--lang de --from-sheet proof.csv" in run("import proof.csv -o back")


def test_the_sheet_asks_once_and_says_what_may_stay_blank():
    level = 'levelup {} "Up":\n    text: "{}Go up a level!"\n'
    cards = (level.format("a", ""), level.format("b", ""), level.format("c", "Bravo! "))
    write("bog/bog.cards", "".join(cards) + 'race dwarf "Dwarf"\n')
    assert "4 missing" in run("translate bog --lang de --to-sheet de.csv --force")
    by_key = {row["key"]: row for row in rows("de.csv")}
    assert list(by_key) == ["a.name", "a.text", "c.text", "dwarf.name"]
    assert by_key["a.text"]["context"].startswith("Optional")
    assert by_key["c.text"]["context"].startswith("If blank, the card loses: Bravo!")
    typed({"a.name": "Hoch"})
    merge()
    assert names("de") == {"a": "Hoch", "b": "Hoch", "c": "Hoch", "dwarf": "Zwerg"}


def test_phrases_go_through_a_sheet_too():
    write("bog/locale/pl.toml", 'language.plurals = "cldr"\n# mine\n[text]\nbad_stuff = "Pech:"\n')
    write(
        "pl.csv",
        "key;translation\nphrase:pick.count;{n} {noun:* ~n}\nphrase:noun.level:few;poziomy\n"
        "phrase:verb.lose_levels;tracisz {what}\nphrase:text.bad_stuff;Marny los:\n"
        "phrase:terms.against;na {kogo}\nphrase:kind.monster:is;m\n",
    )
    assert "row 6: not taken: `terms.against` has no gap `kogo`" in merge("pl.csv", "pl")
    assert texts("pl")["toad"].endswith("Marny los: Tracisz 2 poziomy.")
    assert all(kept in read("bog/locale/pl.toml") for kept in ("# mine", "Pech:", '"foe m"'))
    run("translate bog --lang pl --to-sheet pl.csv --force")
    given = {row["key"]: row["translation"] for row in rows("pl.csv")}
    assert (given["phrase:noun.level:few"], given["phrase:terms.against"]) == ("poziomy", "")
    assert "Took 0" in merge("pl.csv", "pl")


def test_a_case_that_would_stand_for_the_plural_too_is_reported():
    sheet = "key,translation\nphrase:noun.level:acc,poziom\n"
    write("pl.csv", sheet)
    assert "add the row `phrase:noun.level:plural acc`" in merge("pl.csv", "pl")
    write("pl.csv", sheet + "phrase:noun.level:plural acc,poziomy\n")
    assert "add the row" not in merge("pl.csv", "pl")


def test_a_phrasebook_that_cannot_be_added_to_is_left_as_it_is():
    write("bog/locale/it.toml", before := 'verb = { lose = "perdi {what}", die = "muori" }\n')
    write("it.csv", "key,translation\nphrase:verb.draw,pesca {what}\n")
    assert "a line of its own" in merge("it.csv", "it", status=1)
    assert read("bog/locale/it.toml") == before
