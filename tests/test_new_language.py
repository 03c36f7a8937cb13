"""A language that Kickdoor lacks: what is asked for, and what `check` finds in the answers."""

import json
import re
import shutil
import subprocess
import tomllib

import polib
import pytest

from kickdoor.export.faces import faces
from kickdoor.project import build
from kickdoor.text.phrase_edits import Editor
from sources import DATA, ROOT
from translator import BOG, checked, edit, fill_in, read, rows, run, save, texts, write

CYRILLIC = {ord("a") + n: 0x430 + n for n in range(26)} | {
    ord("A") + n: 0x410 + n for n in range(26)
}


@pytest.fixture(autouse=True)
def _a_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("bog/bog.cards", BOG)


def cyrillic(text):
    return re.sub(
        r"(\{[^}]*\})|[^{]+", lambda found: found[1] or found[0].translate(CYRILLIC), text
    )


def translate_all(spec, language, how=cyrillic, but=(), flags=""):
    run(f"translate {spec} --lang {language} --to-sheet all.csv --force {flags}")
    blank = [row for row in rows("all.csv") if not row["translation"] and row["key"] not in but]
    save(
        "all.csv",
        [row | {"translation": how(row["source"])} for row in blank if ":is" not in row["key"]],
    )
    assert "not taken" not in run(f"translate {spec} --lang {language} --from-sheet all.csv")


def found(language, code):
    return [each["message"] for each in checked(language)["diagnostics"] if each["code"] == code]


def test_only_the_phrases_of_the_set_are_asked_for_the_commonest_first():
    assert re.search(r"it.toml has \d\d phrases", run("translate bog --lang it"))
    asked = read("bog/locale/it.toml")
    counts = [int(count) for count in re.findall(r"# On (\d+) of the cards, such as \w+", asked)]
    assert counts == sorted(counts, reverse=True) and counts[0] > counts[-1]
    assert len(counts) == len(re.findall(r"(?m)^# \w+\.\w+ = ", asked))
    assert re.search(r'such as Toad: .*\+3 against Witches.*\n# terms.against = "against', asked)
    assert "verb.die" not in asked and "log." not in asked and "@grammar" not in asked


def test_a_new_card_adds_its_phrases_and_the_game_comes_on_request():
    run("translate bog --lang it")
    edit("bog/locale/it.toml", '# terms.against = "against', 'terms.against = "contro')
    before = read("bog/locale/it.toml")
    run("translate bog --lang it")
    assert read("bog/locale/it.toml") == before
    write("bog/more.cards", 'curse end "End":\n    effect: die\n')
    run("translate bog --lang it")
    assert read("bog/locale/it.toml").startswith(before) and "verb.die" in read(
        "bog/locale/it.toml"
    )
    run("translate bog --lang it --game")
    assert "# log.kick = " in read("bog/locale/it.toml")


@pytest.mark.parametrize(("name", "language"), [("cookbook", "bg"), ("quest", "uk")])
def test_what_is_asked_for_is_all_that_the_cards_need(name, language):
    """Told by the alphabet, which knows nothing of how `check` finds English."""
    shutil.copytree(ROOT / "cardsets" / name, "s", ignore=shutil.ignore_patterns("locale"))
    translate_all("s", language)
    result = json.loads(run(f"check s --lang {language} --strict --format json"))
    assert result["unfinished"] == []
    built = build.load(["s"], scenarios=False)
    for face in faces(built, built.wording(language)):
        said = (face.name, face.text, face.flavour, face.origin, face.deck_name, face.corners.kind)
        corners = face.corners.top + face.corners.words + face.corners.left + face.corners.right
        assert re.findall("[a-z]{2,}", " ".join((*said, *corners))) == [], face.key


@pytest.mark.parametrize(
    ("left", "cards"),
    [
        ("phrase:terms.against", ["toad"]),
        ("phrase:kind.race", ["witch"]),
        ("tag.slimy.name", ["leech", "stampede"]),
        ("leech.name", ["leech"]),
        ("toad.text", []),
    ],
)
def test_strict_fails_exactly_when_english_is_left(left, cards):
    translate_all("bog", "bg", but=(left, "toad.text", "leech.text"))
    status = int(bool(cards))
    printed = run("check bog --lang bg --strict --format json", status=status)
    assert json.loads(printed)["unfinished"] == cards
    printed = run("export bog --lang bg --to json -o bog.json --strict", status=status)
    assert ("--strict failed" in printed) == bool(cards)


def test_a_copy_of_the_english_does_not_pass():
    translate_all("bog", "it", how=str)
    assert texts("it")["toad"] == texts("en")["toad"]
    assert "Not yet all in it: Witch, Pony, Toad" in run("check bog --lang it --strict", status=1)
    assert any("`card.level` is still English" in each for each in found("it", "phrase-english"))
    assert any("is a copy of its source" in each for each in found("it", "catalog-missing"))


def test_an_expansion_translates_the_names_that_it_takes_from_its_base():
    write("s/s.cards", 'set s "S":\n    expands: classic\nitem net "Net":\n    gold: 0\n')
    write("s/s.cards", read("s/s.cards") + "    strength +1 against pit_bull\n")
    translate_all("s", "bg", but=("classic/pit_bull.name",))
    assert "Net shows `classic/pit_bull.name`" in run("check s --lang bg --strict", status=1)
    translate_all("s", "bg")
    assert "2 translated, 0 to review, 0 missing" in run("translate s --lang bg")
    run("check s --lang bg --strict")
    assert cyrillic("Pit Bull") in texts("bg", "s")["net"]
    assert "1 missing" in run("translate s --lang de")


def test_a_word_may_be_the_same_as_in_english():
    write("bog/locale/nl.toml", 'kind.monster = "Monster"\n')
    assert len(found("nl", "phrase-english")) == 1
    write("bog/locale/nl.toml", 'kind.monster = "Monster"\nlanguage.same_as_english = "monster"')
    assert found("nl", "phrase-english") == []


def test_export_names_the_cards_of_a_half_translated_set():
    shutil.copytree(DATA / "phrases/mixed-language", "s")
    printed = run("export s --lang fr --to json -o s.json --strict", status=1)
    assert all(name in printed for name in ("Lawyers", "Platycore", "Steal a Level"))
    assert "Lose 1 Big Item" not in printed


@pytest.mark.parametrize(
    ("entry", "code", "expected"),
    [
        ('verb.lose_levels = "perdez"', "gap", "dropped the gap `{what}`"),
        ('verb.lose_levels = { finite = "perd", other = "perdez {what}" }', "gap", "as `finite`"),
        ('card.treasures = "skarby"', "gap", "`{n}`"),
        (
            'card.hands = { "n.one" = "1 рука", "n.few" = "{n} руки", other = "{n} рук" }',
            "gap",
            "n.one",
        ),
        ('time.window = "{time}"', "gap", "`{test}`"),
        ('noun.level = { plurel = "niveaux", other = "niveau" }', "feature", "`plurel`"),
        ('pick.one = { "nuon.mass" = "{noun}", other = "un {noun}" }', "feature", "`nuon.mass`"),
        ('pick.one = { f = "une {noun}", other = "un {noun}" }', "feature", "`f`"),
        ('card.level = { "n.two" = "{n} x", other = "{n} y" }', "feature", "`n.two`"),
        ('language.plurals = "cldr"\nnoun.level = { few = "x", other = "y" }', "feature", "`few`"),
    ],
)
def test_a_slip_in_a_phrase_is_found(entry, code, expected):
    write("bog/locale/uk.toml", entry)
    (message,) = found("uk", f"phrase-{code}")
    assert expected in message


@pytest.mark.parametrize(
    "entry",
    [
        'card.hands = { "n.is_1" = "рука", "n.few" = "{n} руки", other = "{n} рук" }',
        'test.has = { "who.you" = "маєш {what}", other = "{who} має {what}" }',
        'clause.if_so = { "who.given" = "тоді {then}", other = "тоді {then}" }',
        'grammar.it = "{what}"\nverb.lose = "втрать {@grammar.it}"',
        'kind.race = { is = "f", other = "раса" }\npick.one = { f = "у {noun}", other = "{noun}" }',
    ],
)
def test_a_sound_phrase_gets_no_warning(entry):
    write("bog/locale/uk.toml", entry)
    assert found("uk", "phrase-gap") + found("uk", "phrase-feature") == []


def test_a_phrase_that_has_lost_its_negation_is_found():
    write("bog/more.cards", 'item net "Net":\n    gold: 0\n    cannot escape\n')
    write("bog/locale/it.toml", 'permission.escape = "{who} puoi scappare"')
    assert any("Net may say the opposite" in each for each in found("it", "phrase-missing"))


def test_check_says_when_no_text_was_read():
    translate_all("bog", "bg")
    printed = run("check bog --lang bg")
    assert "its texts are unchecked" in printed and "0 only in part" in printed
    assert "unchecked" not in run("check bog --lang de")


def test_english_joints_leave_another_language_alone():
    write("bog/locale/it.toml", 'language.joints."di‿il" = "del"\nterms.against = "a‿a‿{what}"')
    assert "a a Witches" in texts("it")["toad"]


@pytest.mark.parametrize(
    "text",
    [
        '# mine\nverb.lose = "a"\nverb.draw = "b"\n',
        '# mine\n[verb]\nlose = """\na"""\ndraw = "b"',
        '[verb]\ndraw = "b" # mine\n[verb.lose]\nother = "a"\n[noun]\n',
        '# mine\n[verb]\nlose.other = "a"\ndraw = "b"\nlose.plural = "c"\n',
        '# mine\n[verb]\n# lose = "a"\ndraw = "b"\n',
        '# mine\n[verb.draw]\nother = "b"\n',
    ],
)
def test_an_entry_is_changed_however_it_was_written(text):
    editor, new = Editor(text), {"f plural": 'x "y"\n\\', "other": "z"}
    editor.put("verb.lose", new)
    editor.put("noun.card", "carta")
    tables = tomllib.loads(editor.text)
    assert tables["verb"].pop("lose") == new and tables["noun"] == {"card": "carta"}
    assert list(tables["verb"]) == ["draw"] and "# mine" in editor.text


def test_the_template_has_every_entry_and_no_translation():
    run("translate bog --lang en")
    fill_in("en", {"toad.name": "Frog"})
    assert "bog.pot" in run("translate bog")
    template, catalog = (polib.pofile(f"bog/locale/{name}") for name in ("bog.pot", "en.po"))
    assert [(e.msgctxt, e.msgid, e.msgstr) for e in template] == [
        (e.msgctxt, e.msgid, "") for e in catalog
    ]


@pytest.mark.skipif(not shutil.which("msginit"), reason="needs gettext")
def test_gettext_starts_a_language_from_the_template():
    run("translate bog")
    start = "msginit --no-translator -l de_DE.UTF-8 -i bog.pot -o de.po"
    subprocess.run(start.split(), cwd="bog/locale", check=True)
    fill_in("de", {"toad.name": "Kröte", "toad.text": "Verliere 2 Stufen."})
    for command in ("msgmerge -qU de.po bog.pot", "msgfmt -c -o de.mo de.po"):
        subprocess.run(command.split(), cwd="bog/locale", check=True)
    assert texts("de")["toad"] == "Verliere 2 Stufen."
    assert "2 translated, 0 to review" in run("translate bog --lang de")
