"""Generated text, in the bundled languages and in those that a set brings."""

import ast
import json
import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games import BUNDLED, bundled, classic
from kickdoor.export.faces import facts
from kickdoor.project import build, languages
from kickdoor.text.catalog import messages
from kickdoor.text.rules import generated_text
from sources import DATA, ROOT
from translator import BOG, checked, edit, read, run, texts, write


@pytest.fixture(autouse=True)
def _a_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("bog/bog.cards", BOG)


@cache
def samples():
    own = (DATA / f"{name}.cards" for name in ("tour", "language", "wording"))
    return [bundled(spec) for spec in (*BUNDLED, *own)]


def all_text(language):
    paragraphs = []
    for built in samples():
        wording = built.wording(language)
        for key, card in built.models.items():
            corners = facts(wording, card) if card.deck else "rule"
            text = generated_text(wording, card)
            paragraphs.append(f"{key}: {wording.card_name(key)} ({corners})\n{text}".strip())
    return "\n\n".join(dict.fromkeys(paragraphs)) + "\n"


def whole_game(sets, language):
    """With a person who looks at everything, mistypes, and then answers at random."""
    typed = "c\nt\nx\n" + "\n".join(Random(1).choices("11112234", k=1500))
    game = run(f"play {sets} --lang {language} --seed 3 --players 3 --max-turns 30", typed)
    assert game.count("\n> ") < 1500, "the answers ran out"
    return game


def test_the_readme_shows_what_is_generated():
    readme = read(ROOT / "README.md")
    write("readme.cards", re.search(r"```cards.*\n([^`]*)", readme)[1])
    rows = re.findall(r"^\| `([a-z]{2}(?:-[A-Z]+)?)` \| (.*) \|$", readme, re.MULTILINE)
    assert rows
    for language, text in rows:
        assert list(texts(language, "readme.cards").values()) == [text]


def record_kinds():
    """Those that the runtime spells out, and those that it takes from an event or a move."""
    kinds = {"level_gain", "level_loss", "killed", "defeated", "removed", "play", "use"}
    for path in (ROOT / "compiler" / "kickdoor" / "runtime").rglob("*.py"):
        for call in ast.walk(ast.parse(read(path))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Record":
                kinds.update(re.findall(r"'(\w+)'", ast.unparse(call.args[0])))
    return kinds


@pytest.mark.parametrize("language", languages.bundled_languages())
def test_no_phrase_is_lacking(language):
    needed = {f"log.{kind}" for kind in record_kinds()}
    optional = ("grammar.", "fluent.", "edition.", "reading.", "wordings.")
    needed |= {key for key in languages.spoken("en") if not key.startswith(optional)}
    assert needed - set(languages.spoken(language)) == set()


def test_a_game_has_no_english_outside_the_phrasebook():
    def bracketed(entry):
        if isinstance(entry, str):
            return json.dumps(re.sub(r"\{[^}]*\}|[A-Za-z]+", bracket, entry), ensure_ascii=False)
        variants = (
            f'"{name}" = {json.dumps(text) if name == "is" else bracketed(text)}'
            for name, text in entry.items()
        )
        return f"{{ {', '.join(variants)} }}"

    def bracket(found):
        """Word by word, since a table breaks lines; and gaps stay outside, so as to be seen."""
        return found[0] if found[0][0] == "{" else f"⟦{found[0]}⟧"

    settings = ("language.", "forms.", "reading.", "edition.")
    english = {k: e for k, e in languages.spoken("en").items() if not k.startswith(settings)}
    write("bog/locale/xx.toml", "\n".join(f"{k} = {bracketed(e)}" for k, e in english.items()))
    write("bog/bog.cards", 'item stick "Stick":\n    bonus: 1\n    gold: 100\n')
    game = whole_game("classic bog", "xx")

    book = classic().wording().book
    written = " ".join(message.source for message in messages(classic().checked.given[0], book))
    players = {*re.findall(r"^(\w+): ⟦", game, re.MULTILINE), *re.findall(r"⟧ \d+: (\w+)", game)}
    outside = re.sub(r"⟦\w*[⟧…]|^> .*", " ", game, flags=re.MULTILINE)
    assert game.count("⟦") > 1000
    assert words(outside) - words(f"{written} {' '.join(players)} Stick") == set()


def words(text):
    return set(re.findall(r"[^\W\d]+", text.lower()))


def test_argentine_spanish_has_no_tuteo():
    general, regional = map(languages.bundled_entries, ("es", "es-AR"))
    # Commands for tú, such as "roba", are also the third person, so they are checked in the book.
    for key, entry in general.items():
        for variant, text in entry.items() if isinstance(entry, dict) else ():
            if key.startswith("grammar.") and "command" in variant and "{" not in text:
                assert regional[key][variant] != text
    tuteo = {"tú", "ti", "contigo", *regional["reading.replaces"]}
    for key, entry in regional.items():
        if isinstance(entry, dict) and entry.get("you") and key in general:
            tuteo |= {general[key]["you"]} - {entry["you"]}
    assert tuteo & words(all_text("es"))
    said = all_text("es-AR") + whole_game("classic", "es-AR")
    assert tuteo & words(said) == set()


def test_a_new_language_needs_no_python():
    assert "translate SET --lang it" in run("show bog --lang it", status=1)
    assert "it.toml" in run("translate bog --lang it")
    assert "there are no phrases for `it`" in run("check bog --lang it")
    edit("bog/locale/it.toml", '# terms.against = "against', 'terms.against = "contro')
    assert texts("it")["toad"] == "+3 contro Witches. Bad Stuff: Lose 2 levels."
    assert "`terms.if` is still English, on Leech" in run("check bog --lang it")
    run("translate bog --lang it")
    assert "contro" in read("bog/locale/it.toml") and "Rules (it): +3" in read("bog/locale/it.po")


@pytest.mark.parametrize("language", ["it", "pl"])
def test_the_phrases_that_a_translator_gets_say_what_english_says(language):
    """Although their grammar is written out, and Polish counts in another way."""
    write("tour/tour.cards", read(DATA / "tour.cards"))
    run(f"translate tour --lang {language} --game")
    path = f"tour/locale/{language}.toml"
    entries = re.sub(r"(?m)^language.thousands.*", "", read(path))
    write(path, re.sub(r"(?m)^# (?=[\w.]+ = )", "", entries))
    found = json.loads(run(f"check tour --lang {language} --format json"))["diagnostics"]
    assert {each["code"] for each in found if "phrase" in each["code"]} == {"phrase-english"}
    built = build.load(["tour"], scenarios=False)
    english, theirs = built.wording("en"), built.wording(language)
    # The fluent phrases are optional, so a translator is not asked for them.
    optional = frozenset(key for key in english.book.entries if key.startswith("fluent."))
    ours = replace(english, book=replace(english.book, borrowed=optional), books={})
    for card in built.models.values():
        assert generated_text(theirs, card) == generated_text(ours, card)


def test_a_language_chooses_the_forms_that_its_catalog_asks_for():
    write("bog/locale/it.toml", '[forms]\nnoun = { name = "singolare", gender = "m o f" }')
    run("translate bog --lang it")
    assert "trait.witch.gender" in read("bog/locale/it.po")


def test_a_changed_phrase_holds_for_its_own_set_only():
    write("bog/locale/de.toml", '[text]\nbad_stuff = "Pech:"\n[kind]\nmonster = "Untier"')
    for sets in (("classic", "bog"), ("bog", "classic")):
        unlucky = {id for id, text in texts("de", *sets).items() if "Pech:" in text}
        assert unlucky == {"toad", "leech"}
    assert "Untier" in run("show bog toad --lang de")


@pytest.mark.parametrize(
    ("entry", "line", "expected"),
    [
        ('terms.against = "wider {what:acc}"', "strength +3 against elf", "+3 wider Elfen."),
        ('terms.against = { other = "vs. {what}" }', "strength +3 against elf", "+3 vs. Elfen."),
        (
            'edition.classic.terms.against = "vs. {what}"',
            "strength +3 against elf",
            "+3 vs. Elfen.",
        ),
        ('tag.big = "dicken"', "bad stuff: lose 1 big item", "Verliere einen dicken Gegenstand."),
        (
            'verb.lose_levels = "verlier {what:acc}"',
            "bad stuff: lose 2 levels",
            "Verlier 2 Stufen.",
        ),
        (
            'terms.if = ", falls {test},‿"',
            "escape +1 if you are elf",
            "+1 auf Weglaufen, falls du ein Elf bist.",
        ),
        (
            'language.joints."zu‿dem" = "zum"',
            "escape +1 if you are elf",
            "+1 auf Weglaufen, wenn du ein Elf bist.",
        ),
    ],
)
def test_a_changed_phrase_fits_the_bundled_ones_around_it(entry, line, expected):
    stats = "    level: 1\n    treasures: 1\n"
    write("bog/bog.cards", f'monster m "M":\n{stats}    {line}\n')
    write("bog/locale/de.toml", entry)
    assert texts("de")["m"].removeprefix("Schlimme Dinge: ") == expected


def test_a_copy_of_the_bundled_phrasebook_changes_nothing():
    write("tour/tour.cards", read(DATA / "tour.cards"))
    usual = texts("de", "tour")
    copy = read(ROOT / "dsl/phrases/de.toml")
    write("tour/locale/de.toml", re.sub(r"(?m)^(\w+ = \{)(?=.* other = )", r'\1 x = "x",', copy))
    assert texts("de", "tour") == usual


@pytest.mark.parametrize(
    ("entry", "lacking"),
    [
        ('verb.lose_levels = { imp = "verlier" }', "`rest`"),
        ('kind.monster = { plural = "Untiere" }', "`other`"),
    ],
)
def test_a_table_that_leaves_words_out_gets_a_warning(entry, lacking):
    write("bog/locale/de.toml", entry)
    (found,) = (each for each in checked("de")["diagnostics"] if each["code"] == "phrase-missing")
    assert lacking in found["message"]


@pytest.mark.parametrize(
    ("heading", "entry", "message"),
    [
        ("text", 'once = "Einmal', "not valid TOML"),
        ("text", "once = 1", "is no entry"),
        ("text", 'once = { other = ["a"] }', "is no entry"),
        ("text", 'onec = "Einmal."', "did you mean `text.once`?"),
        ("terms", 'against = "gegen {waht}"', "has no gap `waht`"),
        ("terms", 'against = "gegen {what"', "a brace that makes no gap"),
        ("terms", 'against = "{@grammar.gegen}"', "there is no entry"),
        ("word", 'declared = "{nmae}"', "has no gap `nmae`"),
        ("grammar", 'mine = "{nmae}"', "has no gap `nmae`"),
        ("grammar", 'der = "{@grammar.the}"', "without end"),
        ("edition.classic.grammar", 'der = "{@grammar.the}"', "without end"),
        ("language", 'joints = "a‿e"', "must be a table"),
        ("language", 'joints = { "a e" = "an {}" }', "is no joint"),
        ("language", 'thousands = { other = "." }', "must be one text"),
        ("forms", 'noun = "singular"', "must be a table"),
        ("forms", 'noun = { plural = "plural" }', "lacks the form `name`"),
        ("reading", 'number = "eins"', "must be a table"),
    ],
)
def test_a_broken_phrasebook_gets_an_error_with_its_line(heading, entry, message):
    write("bog/locale/de.toml", f"[{heading}]\n{entry}\n")
    for command in ("translate", "check", "show"):
        printed = run(f"{command} bog --lang de", status=1)
        assert message in printed and "de.toml:2:" in printed


@pytest.mark.parametrize(("language", "term"), [("en", "Trap"), ("de", "Falle")])
def test_an_edition_has_its_own_terms(language, term):
    for edition, is_its_term in (("western", True), ("classic", False)):
        write("one.cards", f'set s "S":\n    edition: {edition}\ncurse c "C":\n    effect: die\n')
        built = build.load(["one.cards"])
        said = facts(built.wording(language), built.checked.given[0].cards[0])
        assert (said == term) == is_its_term


def test_a_changed_phrase_is_not_bypassed_by_a_fluent_one():
    write("bog/mud.cards", 'oneshot mud "Mud":\n    gold: 100\n    bonus: 2\n')
    write("bog/locale/de.toml", '[text]\neither_side = "{n:signed} für wen du willst."')
    assert "+2 für wen du willst." in texts("de", "bog")["mud"]


def test_a_language_may_have_its_own_form_called_stem():
    write("bog/locale/it.toml", '[forms]\nnoun = { name = "singolare", stem = "radice" }')
    assert "Witches" in texts("it", "bog")["toad"]
