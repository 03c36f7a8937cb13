"""The translator's round."""

import re
from pathlib import Path

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands import as_json
from games import BUNDLED
from kickdoor.diagnostics import Source
from kickdoor.text import po
from sources import ROOT
from translator import BOG, checked, edit, fill_in, names, read, run, texts, write

CARDS, CATALOG = "bog/bog.cards", "bog/locale/de.po"
TOAD = "+3 gegen Hexen. Schlimme Dinge: Du verlierst 2 Stufen."
GERMAN = {
    "witch.name": "Hexe",
    "witch.ability.cackle": "Gackern",
    "pony.name": "Pferdchen",
    "pony.ability.bolt": "Durchgehen",
    "toad.name": "Kröte",
    "toad.text": TOAD,
    "toad.flavour": "Sie war einmal ein Prinz.",
    "leech.name": "Egel",
    "leech.manual.1": "Quake.",
    "stampede.name": "Panik",
    "kind.steed.name": "Reittier",
    "kind.steed.plural": "Reittiere",
    "kind.steed.gender": "n",
    "tag.slimy.name": "schleimig",
    "trait.witch.name": "Hexe",
    "trait.witch.plural": "Hexen",
    "trait.witch.gender": "f",
}
COMMENT = (
    "# Asked the author, who says that this is a toad and not a frog, whatever the art shows.\n"
)


@pytest.fixture(autouse=True)
def _translated_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(CARDS, BOG)
    run("translate bog --lang de")
    fill_in("de", GERMAN)
    edit(CATALOG, 'msgctxt "toad.name"', f'{COMMENT}msgctxt "toad.name"')


def update():
    """Run `translate` twice, since the second run must change nothing."""
    printed, first = run("translate bog --lang de"), read(CATALOG)
    run("translate bog --lang de")
    assert read(CATALOG) == first
    return printed


def entry(context):
    return next(each for each in polib.pofile(CATALOG) if each.msgctxt == context)


def totals():
    return [checked("de")["translation"][key] for key in ("translated", "stale", "missing")]


def test_a_new_catalog_asks_for_all_that_the_author_wrote():
    Path(CATALOG).unlink()
    assert totals() == [0, 0, 17]
    assert "0 translated, 0 to review, 16 missing" in update()
    required = {e.msgctxt for e in polib.pofile(CATALOG) if "(optional)" not in e.comment}
    assert required == set(GERMAN)
    assert entry("toad.name").comment.startswith("Kind: monster\nRules (en): +3 against Witches.")


def test_a_plain_check_finds_what_a_catalog_says_wrongly_and_not_what_it_lacks():
    fill_in("de", {"toad.name": ""})
    assert "no problems" in run("check bog --strict")
    fill_in("de", {"toad.text": TOAD.replace("+3", "-3")})
    assert "1 contradicted" in run("check bog --strict", status=1)
    edit(CATALOG, 'msgstr "Egel"', 'msgstr "Egel')
    assert "warning[catalog-broken]" in run("check bog")


def test_a_missing_text_is_a_warning_only_if_the_card_loses_a_joke():
    fill_in("de", {"toad.text": ""})
    plain = "+3 against Witches. Bad Stuff: Lose 2 levels."
    write(CARDS, re.sub('text: ".*"', f'text: "{plain}"', BOG))
    assert checked("de")["diagnostics"] == []
    assert "0 missing. Generated text says all that 1 other" in run("check bog --lang de --strict")
    edit(CARDS, plain, f"What a bore! {plain}")
    assert 'the card loses "What a bore!"' in run("check bog --lang de --strict", status=1)


def test_an_update_keeps_translations_and_comments():
    write(CATALOG, read(CATALOG) + "\n#To do: the art.\n")
    assert "17 translated, 0 to review, 0 missing" in update()
    assert COMMENT in read(CATALOG) and "To do: the art." in read(CATALOG)
    assert checked("de")["diagnostics"] == []


def test_a_changed_source_is_stale_and_then_fuzzy():
    edit(CARDS, '"Toad"', '"Big Toad"')
    assert totals() == [16, 1, 0] and names("de")["toad"] == "Big Toad"
    update()
    edit(CARDS, '"Big Toad"', '"Huge Toad"')
    assert "1 to review" in update()
    toad = entry("toad.name")
    assert (toad.fuzzy, toad.msgstr, toad.previous_msgid) == (True, "Kröte", "Toad")
    edit(CATALOG, "#, fuzzy\n", "")
    assert totals() == [17, 0, 0] and names("de")["toad"] == "Kröte"


def test_a_changed_mechanic_makes_the_text_fuzzy_and_generated_text_stands_in():
    edit(CARDS, "bad stuff: lose 2 levels", "bad stuff: lose 3 levels")
    assert texts("de")["toad"] == "+3 gegen Hexen. Schlimme Dinge: Verliere 3 Stufen."
    update()
    assert [each.msgctxt for each in polib.pofile(CATALOG).fuzzy_entries()] == ["toad.text"]
    assert entry("toad.text").msgstr == TOAD


def test_moving_a_card_or_renaming_its_ability_is_no_change_of_mechanic():
    edit(CARDS, "monster toad", "# A comment.\n\nmonster toad")
    edit(CARDS, "ability cackle", "ability laugh")
    update()
    assert not entry("toad.text").fuzzy
    assert entry("witch.ability.laugh").msgstr == "Gackern"


def test_a_removed_card_is_obsolete_until_it_comes_back():
    update()
    before = read(CATALOG)
    write(CARDS, BOG[: BOG.index("monster toad")])
    assert "catalog-stale" in run("check bog --lang de")
    update()
    assert entry("toad.name").obsolete and COMMENT in read(CATALOG)
    assert "catalog-stale" not in run("check bog --lang de")
    write(CARDS, BOG)
    update()
    assert read(CATALOG) == before


def test_a_text_that_comes_back_without_its_fingerprint_is_fuzzy():
    write(CARDS, BOG[: BOG.index("monster toad")])
    update()
    write(CATALOG, re.sub(r"#.* `?mechanic.*\n", "", read(CATALOG)))
    write(CARDS, BOG)
    update()
    assert entry("toad.text").fuzzy and not entry("toad.name").fuzzy


def test_a_renamed_id_takes_its_translations_along():
    edit(CARDS, "monster toad", "monster frog")
    update()
    frog = entry("frog.name")
    assert (frog.msgstr, frog.fuzzy, frog.tcomment) == ("Kröte", True, COMMENT[2:-1])
    assert entry("toad.name").obsolete


def test_an_entry_that_kickdoor_did_not_write_is_kept():
    plural = 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "eins"\nmsgstr[1] "zwei"\n'
    write(CATALOG, f"{read(CATALOG)}\n{plural}")
    update()
    assert entry(None).msgstr_plural == {0: "eins", 1: "zwei"}


SAVED_AS = {
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "cp1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "as declared": lambda text: text.replace("UTF-8", "CP850").encode("cp850"),
    "wrongly declared": lambda text: text.replace("UTF-8", "CP850").encode(),
    "wrapped": lambda text: text.replace('"Kröte"', '""\n"Krö"\n  "te"').encode(),
    "previous": lambda text: text.replace("msgctxt", '#| msgid ""\n#| "Old"\nmsgctxt').encode(),
    "no blank lines": lambda text: text.replace("\n\n", "\n").rstrip().encode(),
    "no header": lambda text: text.partition("\n\n")[2].encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_catalogs_as_editors_save_them(way):
    Path(CATALOG).write_bytes(SAVED_AS[way](read(CATALOG)))
    assert as_json("show", "bog", "toad", "--lang", "de")["cards"][0]["name"] == "Kröte"
    assert "17 translated" in update()
    assert entry("toad.name").msgstr == "Kröte"


def test_an_empty_file_is_an_empty_catalog():
    write(CATALOG, "")
    assert totals() == [0, 0, 17]
    assert "16 missing" in update()


def test_a_file_named_as_poedit_does_is_updated_in_place():
    Path(CATALOG).rename("bog/locale/de_AT.po")
    assert "de_AT.po: 17 translated" in run("translate bog --lang de-at")
    write("bog/locale/de-AT.po", "")
    assert "keep one" in run("show bog --lang de-AT", status=1)


def test_a_region_borrows_names_but_no_rules_text():
    assert names("de-AT")["toad"] == "Kröte"
    assert texts("de-AT")["toad"] == "+3 gegen Hexen. Schlimme Dinge: Verliere 2 Stufen."


@pytest.mark.parametrize(
    ("written", "offset", "message"),
    [
        ('msgstr "Kröte', 0, "this line of the catalog is broken"),
        ('msgstr "Die "Kröte""', 0, "this line of the catalog is broken"),
        ("msgstr „Kröte“", 0, "this line of the catalog is broken"),
        ('msgstr "Kr\\öte"', 0, "this line of the catalog is broken"),
        ("", -1, "this entry has no `msgstr`"),
        ('msgstr ""\nmsgstr "Kröte"', 1, "this line is out of place"),
        ('msgstr "Kröte"\n<<<<<<< HEAD', 1, "this line of the catalog is broken"),
        ('msgstr "a"\nmsgctxt "toad.name"\nmsgid "Toad"\nmsgstr "b"', 3, "has two entries"),
    ],
)
def test_a_broken_catalog_gets_an_error_with_its_line(written, offset, message):
    line = read(CATALOG).split("\n").index('msgstr "Kröte"') + 1 + offset
    edit(CATALOG, 'msgstr "Kröte"', written)
    broken = read(CATALOG)
    for command in ("translate", "check", "show", "play"):
        printed = run(f"{command} bog --lang de", status=1)
        assert message in printed and f"de.po:{line}:" in printed
    assert read(CATALOG) == broken
    run("show bog")


def test_a_broken_catalog_counts_as_missing():
    edit(CATALOG, 'msgstr "Kröte"', 'msgstr "Kröte')
    assert checked("de", status=1)["translation"]["missing"] == 17


def test_a_region_without_a_catalog_lacks_only_what_it_cannot_borrow():
    counts = checked("de-AT")["translation"]
    assert counts["translated"] == 16  # all but the one rules text


def test_a_broken_phrasebook_is_reported_alone():
    run("translate bog --lang fr")
    write("bog/locale/fr.toml", '[text]\nonec = "une fois"\n')
    found = [each["code"] for each in checked("fr", status=1)["diagnostics"]]
    assert [code for code in found if code.startswith("phrase")] == ["phrase-broken"]


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.text(st.sampled_from('ab ñ-"\\\n\t\x1c\x85\u2028#'), max_size=200), st.booleans())
def test_any_text_survives_the_file_format(text, obsolete):
    entry = po.Entry({"msgctxt": "a", "msgid": text * 3, "msgstr": text}, obsolete=obsolete)
    (found,) = po.parse(Source("de.po", po.dump([entry])))
    assert (found.strings, found.obsolete) == (entry.strings, obsolete)


def test_declared_words_in_german():
    assert texts("de") == {
        "witch": "Gackern: In deinem Kampf darfst du eine Karte ablegen, um in diesem Kampf +1 "
        "zu erhalten.",
        "pony": "Nur von Hexen nutzbar.",
        "toad": TOAD,
        "leech": "Dieses Monster erhält +2, wenn du ein Reittier hast. "
        "Schlimme Dinge: Verliere 2 schleimige Reittiere. "
        "Quake.",
        "stampede": "Wenn du eine Hexe bist, verlierst du alle deine schleimigen Reittiere. "
        "Ansonsten verlierst du ein schleimiges Reittier.",
    }


def test_declared_words_in_spanish():
    run("translate bog --lang es-AR")
    tag = {"name": "Viscoso", "feminine": "Viscosa", "feminine_plural": "Viscosas"}
    forms = {
        "trait.witch": {"name": "Bruja", "plural": "Brujas", "gender": "f"},
        "kind.steed": {"name": "Montura", "plural": "Monturas", "gender": "F"},
        "tag.slimy": tag,
    }
    fill_in("es-AR", {f"{key}.{form}": w for key in forms for form, w in forms[key].items()})
    assert texts("es-AR")["stampede"] == (
        "Si sos una Bruja, perdés todas tus Monturas Viscosas. Si no, perdés una Montura Viscosa."
    )


def test_a_word_that_is_not_translated_gets_no_ending():
    fill_in("de", {"tag.slimy.name": ""})
    assert "ein Slimy-Reittier" in texts("de")["stampede"]


def test_a_gender_that_the_language_does_not_have():
    fill_in("de", {"trait.witch.gender": "weiblich"})
    assert "`weiblich` is no gender" in run("check bog --lang de")


def test_a_game_is_resumed_in_another_language():
    run("play classic bog --seed 1 --save game.json", typed="q\n")
    Path(CATALOG).unlink()
    game = run("play --resume game.json --lang de --humans 0")
    assert "Zug 1" in game and "Kröte" in game and "Toad" not in game


def test_two_languages_side_by_side():
    lines = run("show bog toad --lang en --lang de").splitlines()
    assert lines[1].replace("│", " ").split() == ["Toad", "Kröte"]


def test_a_set_written_in_german():
    header = 'set moor "Moor":\n    format: 1\n    edition: classic\n    language: de\n'
    race = 'race hexe "Hexe":\n    plural: "Hexen"\n    escape +1\n'
    curse = 'curse bann "Bann":\n    effect:\n        if you are hexe: lose 1 level\n'
    write("moor/moor.cards", header + race + curse)
    for language in ("de", "en"):
        run(f"translate moor --lang {language}")
    fill_in("de", {"trait.hexe.gender": "f"}, "moor")
    fill_in("en", {"trait.hexe.name": "Witch", "bann.name": "Ban"}, "moor")
    assert texts(None, "moor")["bann"] == "Wenn du eine Hexe bist, verlierst du eine Stufe."
    assert texts("en", "moor")["bann"] == "If you are a Witch, lose a level."
    assert names("en", "moor")["bann"] == "Ban"
    run("check moor --lang de --strict")


def test_a_one_file_set_has_its_catalog_beside_it_and_to_itself():
    assert "17 translated" in run(f"translate {CARDS} --lang de")
    assert names("de", CARDS)["toad"] == "Kröte"
    write("bog/other.cards", 'item stick "Stick":\n    bonus: 1\n    gold: 100\n')
    assert "is the catalog of" in run("translate bog/other.cards --lang de", status=1)


@pytest.mark.parametrize("language", ["de", "es-AR"])
@pytest.mark.parametrize("name", BUNDLED)
def test_the_bundled_catalogs_are_complete_and_up_to_date(name, language):
    run(f"check {name} --lang {language} --strict")
    assert "Copied" in run(f"translate {name} --lang {language}")
    path = f"{name}/locale/{language}.po"
    assert read(path) == read(ROOT / "cardsets" / path), f"run `kickdoor translate cardsets/{name}`"


def test_the_words_of_an_edition_in_the_sets_folder_go_into_its_catalog():
    edition = 'edition sea "Sea":\n    base: classic\nslot patch "Eyepatch"\n'
    write("sea/edition.cards", edition)
    write("sea/cards.cards", 'curse gull "Gull":\n    effect: lose all patch items\n')
    run("translate sea --lang de")
    fill_in("de", {"slot.patch.name": "Augenklappe", "slot.patch.compound": "Klappen"}, "sea")
    assert "Klappen" in texts("de", "sea")["gull"]


def test_a_manual_rule_keeps_its_translation_when_another_is_put_before_it():
    source = entry("leech.manual.1").msgid
    rule = next(line for line in read(CARDS).splitlines() if source in line)
    edit(CARDS, rule, f"{rule.replace(source, 'Hop.')}\n{rule}")
    update()
    first, second = entry("leech.manual.1"), entry("leech.manual.2")
    assert (first.msgstr, second.msgstr, second.fuzzy) == ("", "Quake.", False)


def test_the_numbers_of_a_manual_rule_are_compared_with_its_source():
    write(CARDS, f'{BOG}\nitem hat "Hat":\n    manual "+3 on Sundays."\n')
    update()
    for text, is_found in (("Sonntags +3.", False), ("Sonntags +5.", True)):
        fill_in("de", {"hat.manual.1": text})
        assert ("its source says 3" in run("check bog --lang de")) == is_found


def test_names_from_as_are_translated_where_they_are_printed():
    lines = "draw 2 doors as my_pair", "draw 2 doors as yours", "discard my_pair", "reveal yours"
    write(
        CARDS,
        f'{BOG}\ncurse duel "Duel":\n    effect:\n' + "".join(f"        {x}\n" for x in lines),
    )
    update()
    fill_in("de", {"duel.label.my_pair": "mein Paar"})
    assert "„mein Paar“" in run("show bog duel --lang de --format json")


def test_a_sets_own_language_asks_only_for_genders_and_guesses_regular_endings():
    write(
        "pampa/pampa.cards",
        'set pampa "Pampa":\n    language: es-AR\nrace payador "Payador"\n'
        'item mate "Mate":\n    only: payador\n',
    )
    assert "Payadores" in run("show pampa mate --format json")
    assert "1 missing" in run("translate pampa --lang es-AR")
    assert "trait.payador.gender" in run("check pampa --lang es-AR")
    fill_in("de", {"trait.witch.plural": "Werwölfe"})
    write(CARDS, f'{BOG}\nitem hat "Hat":\n    only: not witch\n')
    assert "von Werwölfen" in run("show bog hat --lang de --format json")


def test_a_new_language_is_not_asked_for_the_words_of_other_editions():
    run("translate bog --lang it --game")
    said = read("bog/locale/it.toml")
    assert "halfling" in said
    assert "saeder_krupp" not in said


@pytest.mark.parametrize(
    ("name", "asked"),
    [("de_DE", "de"), ("de_DE", "de-DE"), ("sr@latin", "sr@latin"), ("zh_Hant_HK", "zh-hant-hk")],
)
def test_a_catalog_is_found_under_the_names_that_gettext_gives(name, asked):
    Path(CATALOG).rename(f"bog/locale/{name}.po")
    assert names(asked)["toad"] == "Kröte"
    assert f"{name}.po" in run(f"translate bog --lang {asked}")
    run(f"play bog --humans 0 --max-turns 1 --lang {asked} --save g.json")
    run(f"play --resume g.json --max-turns 1 --lang {asked}")


def test_a_catalog_of_another_region_is_pointed_to():
    Path(CATALOG).rename("bog/locale/de_AT.po")
    assert "only with --lang de-AT" in run("show bog toad --lang de")


@pytest.mark.parametrize("moved_to", ["two/c.cards", "c.cards"])
def test_a_catalog_stays_its_sets_when_the_file_is_renamed(moved_to):
    write("two/a.cards", 'item hat "Hat"\n')
    write("two/b.cards", 'item cap "Cap"\n')
    run("translate two/a.cards --lang de")
    before = read("two/locale/de.po")
    Path("two/a.cards").rename(moved_to)
    assert "is the catalog of" in run("translate two/b.cards --lang de", status=1)
    assert read("two/locale/de.po") == before
    Path(moved_to).rename("two/d.cards")
    run("translate two/d.cards --lang de")
    assert read("two/locale/de.po") == before.replace("a.cards", "d.cards")


def test_one_file_of_a_folder_does_not_take_over_its_catalog():
    write("bog/more.cards", 'item cap "Cap"\n')
    run("translate bog --lang de")
    assert "the catalog of bog.cards" in run("translate bog/more.cards --lang de", status=1)


@pytest.mark.parametrize(
    ("is_format_1", "is_changed", "is_shown"),
    [(False, False, True), (False, True, False), (True, True, False)],
)
def test_a_merge_with_a_template_hides_no_change(is_format_1, is_changed, is_shown):
    if is_format_1:
        write(CATALOG, re.sub(r"#\. Keep.*\n", "", read(CATALOG)))
        edit(CATALOG, "# mechanic", "#. mechanic")
        assert texts("de")["toad"] == TOAD
    if is_changed:
        edit(CARDS, "bad stuff: lose 2 levels", "bad stuff: lose 3 levels")
    run("translate bog --lang en")
    catalog = polib.pofile(CATALOG)
    catalog.merge(polib.pofile("bog/locale/en.po"))  # as `msgmerge` does
    catalog.save()
    assert (texts("de")["toad"] == TOAD) == is_shown
