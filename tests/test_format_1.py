"""What users stored in format 1 still opens. The files in data/format1 are never made again."""

import json
import runpy

import jsonschema
import pytest

import kickdoor
from commands import as_json, run
from kickdoor.model import words as vocabulary
from sources import DATA, ROOT
from translator import BOG, read, texts, write

KEPT = DATA / "format1"


def played_out(game):
    while game.decision:
        game.choose(game.suggest("random"))
    return game


def test_a_set_and_its_catalog():
    assert as_json("check", KEPT / "swamp", "--lang", "de")["translation"]["translated"] == 4
    assert as_json("test", KEPT / "swamp")["passed"] == 1
    assert "Höflicher Egel" in run("show", KEPT / "swamp", "--lang", "de").stdout


def test_an_export_fits_the_schema_and_todays_export_has_all_of_it():
    kept = json.loads((KEPT / "export.json").read_text("utf-8"))
    jsonschema.validate(kept, json.loads((ROOT / "docs" / "cards.schema.json").read_text("utf-8")))
    today = json.loads(run("export", KEPT / "swamp", "--to", "json", "-o", "-").stdout)
    for then, now in zip(kept["cards"], today["cards"], strict=True):
        assert {key: now[key] for key in then if key != "text"} | {"text": then["text"]} == then


def test_a_spreadsheet(here):
    run("import", KEPT / "export.csv", "-o", "back")
    names = [card["name"] for card in as_json("show", "back")["cards"]]
    assert names == ["Polite Leech", "Leaky Waders", "Rising Damp"]


def test_a_save():
    game = kickdoor.Game.resume((KEPT / "save.json").read_text("utf-8"))
    assert game.view(0)["turn"] == 3
    assert played_out(game).view(0)["turn"] > 3


def test_a_compiled_module_says_to_compile_again():
    box = runpy.run_path(str(KEPT / "compiled.py.txt"))["BOX"]
    with pytest.raises(kickdoor.KickdoorError, match="compile its set again"):
        kickdoor.Game(box)


def test_every_word_is_still_there():
    for line in (KEPT / "names.txt").read_text("utf-8").splitlines():
        table, _, listed = line.partition(": ")
        assert set(listed.split(", ")) <= set(getattr(vocabulary, table))


def toad(language, phrases):
    write("bog/bog.cards", BOG)
    write(f"bog/locale/{language}.toml", phrases)
    return texts(language)["toad"]


@pytest.mark.parametrize("language", ["fr", "ru", "fr-CA"])
@pytest.mark.parametrize("sign", ['language.name = "Mine"', 'forms.noun = { name = "one" }'])
def test_a_whole_language_takes_nothing_from_one_that_was_bundled_later(here, language, sign):
    phrases = f'{sign}\nverb.lose_levels = "perds {{what}}"'
    assert toad(language, phrases) == toad("wa", phrases)
    run("translate", "bog", "--lang", language)
    assert "# terms.against = " in read(f"bog/locale/{language}.toml")


def test_a_few_phrases_change_the_bundled_language(here):
    assert "Pas de chance Perdez 2 niveaux" in toad("fr", 'text.bad_stuff = "Pas de chance"')


def test_a_german_phrasebook_still_stands_on_the_bundled_one(here):
    assert "Verliere 2 Stufen" in toad("de", 'language.name = "Deutsch"')


def test_a_phrase_that_a_phrasebook_lacks_gives_way_to_a_plainer_one_that_it_has(here):
    effects = ("lose 1 level", "discard 1 card in hand", "lose (hands of all your items) levels")
    write(
        "s/s.cards", "".join(f'curse c{n} "C":\n    effect: {e}\n' for n, e in enumerate(effects))
    )
    write("s/locale/wa.toml", 'pick.count = "<{n}> {noun}"\nnumber.stat = "{noun} di {owner}"')
    level, card, total = texts("wa", "s").values()
    assert "<1> level" in level and "<1> card" in card and " di " in total
