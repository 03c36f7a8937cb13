import csv
import hashlib
import json
import struct
from dataclasses import replace
from itertools import chain

import openpyxl
import pypdf
import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

from commands import as_json, run
from games import BUNDLED, bundled
from kickdoor.export.faces import faces
from kickdoor.export.press import press
from kickdoor.project.languages import bundled_languages

pytestmark = pytest.mark.usefixtures("here")

NAME = '=1+1 "q" #x <script>'
TEXT = "+3 {{ 7*7 }} </script> [b] *a* $x$ @y"
HOSTILE = f"""
monster odd {json.dumps(NAME)}:
    level: 1
    treasures: 1
    tags: undead
    text: "{TEXT}"
    bad stuff: lose 1 level
item hat "Hat":
    copies: 9
    gold: 400
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'


@pytest.fixture
def odd(here):
    (here / "odd").mkdir()
    (here / "odd" / "odd.cards").write_text(HOSTILE)
    return here / "odd"


def export(form, *flags, status=0):
    return run("export", "odd", "--to", form, "-o", f"out.{form}", *flags, status=status)


def words(page):
    return " ".join(page.extract_text().split())


def size(png):
    return struct.unpack(">II", png.read_bytes()[16:24])


@pytest.mark.parametrize("name", BUNDLED)
def test_the_bundled_sets_fit_in_every_language(name):
    """Tried on the card with the most text, and on that with the longest word."""

    def text(face):
        return " ".join([face.name, *chain(*face.paragraphs), face.flavour])

    hardest = {}
    for language in bundled_languages():
        whole = faces(bundled(name), bundled(name).wording(language))
        for size in (lambda f: len(text(f)), lambda f: max(map(len, text(f).split()))):
            face = max(whole, key=size)
            hardest[f"{face.key} in {language}"] = face
    # A press knows a face by its key.
    with press([replace(face, key=key) for key, face in hardest.items()]) as ready:
        assert [(flaw.face.key, flaw.message) for flaw in ready.flaws()] == []


def test_a_pdf_has_every_copy_and_mirrors_the_backs(odd):
    export("pdf", "--paper", "letter")
    pages = pypdf.PdfReader("out.pdf").pages
    assert [round(float(side)) for side in pages[0].mediabox[2:]] == [612, 792]
    assert [words(page).count("400 Gold") for page in pages] == [8, 0, 1, 0]
    assert NAME in words(pages[0]) and TEXT in words(pages[0])

    def left_edge(page, word):
        found = []
        page.extract_text(visitor_text=lambda text, cm, *_: word in text and found.append(cm[4]))
        return found[0]

    assert left_edge(pages[2], "Hat") < 200 < 400 < left_edge(pages[3], "TREASURE")
    export("pdf", "--bleed", "3", "--no-backs")
    assert len(pypdf.PdfReader("out.pdf").pages) == 2


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f'flavour: "{"So many words. " * 200}"', "Hat: its text does not fit"),
        (f'flavour: "{"8" * 70}"', f"Hat: `{'8' * 70}` is too wide"),
        ('flavour: "Grüße, 龍"', "Hat: no font has `龍`"),
    ],
)
def test_what_cannot_be_drawn_is_reported(odd, line, said):
    (odd / "odd.cards").write_text(f"{HOSTILE}    {line}\n", "utf-8")
    warning, error = export("pdf", "--strict", "--only", "hat", status=1).stderr.splitlines()
    assert said in warning
    assert error == "error: --strict failed, since 1 card will not be right: Hat"


def test_pictures_replace_only_their_own(odd, here):
    export("png")
    assert size(here / "out.png" / "hat.png") == (661, 1028)
    (here / "out.png" / "cap.png").write_text("mine")
    (odd / "odd.cards").write_text(HOSTILE.replace("hat", "cap"))
    assert "did not write it" in export("png", status=1).stderr
    export("png", "--force")
    names = {path.name for path in (here / "out.png").glob("*.png")}
    assert names == {"odd.png", "cap.png", "back-door.png", "back-treasure.png"}


def test_a_tabletop_object_follows_the_format(odd, here):
    many = "".join(f'item i{n} "I{n}"\n' for n in range(71))
    rooms = (
        'set odd "Odd":\n    edition: quest\nroom a "A":\n    back: b\nroom b "B":\n    copies: 0\n'
    )
    (odd / "odd.cards").write_text(rooms + HOSTILE + many)
    export("tts", "--base-url", "https://example.org/cards/")
    room, monster, deck = json.loads((here / "out.tts" / "odd.json").read_text())["ObjectStates"]
    assert (monster["Name"], monster["Nickname"]) == ("Card", NAME)
    assert monster["Description"] == TEXT.replace("[", "[\u200b")
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert deck["DeckIDs"] == [300] * 9 + [*range(301, 370), 400, 401]
    assert room["CustomDeck"]["1"]["UniqueBack"]
    for sheet in (s for each in (room, monster, deck) for s in each["CustomDeck"].values()):
        picture = here / "out.tts" / sheet["FaceURL"].removeprefix("https://example.org/cards/")
        width, height = size(picture)
        assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7
        assert max(width, height) <= 4096 and sheet["BackIsHidden"]
        assert (width % sheet["NumWidth"], height % sheet["NumHeight"]) == (0, 0)
        assert hashlib.sha256(picture.read_bytes()).hexdigest()[:16] in picture.name


def test_a_cell_is_never_a_formula(odd, here):
    export("csv"), export("xlsx")
    assert (here / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (here / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        row = list(csv.DictReader(file))[1]
    assert (row["name"], row["text"]) == (f"'{NAME}", f"'{TEXT}")
    cell = openpyxl.load_workbook("out.xlsx").active["C3"]
    assert (cell.value, cell.data_type) == (NAME, "s")
    for form in ("csv", "xlsx"):
        run("import", f"out.{form}", "-o", form)
        assert as_json("show", form) == as_json("show", "odd")


def test_the_review_page_in_a_browser(odd, here, browser):
    (odd / "dot.svg").write_text(DOT)
    (odd / "odd.cards").write_text(f'{HOSTILE}    art: "dot.svg"\n')
    export("html", "--lang", "de")
    browser.get((here / "out.html").as_uri())

    def shown():
        cards = browser.find_elements(By.TAG_NAME, "article")
        return {card.get_attribute("id"): card.text for card in cards if card.is_displayed()}

    assert all(text in shown()["odd.odd"] for text in (NAME, TEXT, "text-", "Schlimme Dinge"))
    assert "`" not in browser.find_element(By.CSS_SELECTOR, "article .finding").text
    assert "odd.hat" not in shown()["odd.hat"]
    account = browser.find_element(By.ID, "account").text
    assert account == "Cards with a written text: 0 verified, 0 only in part, 1 contradicted."
    assert browser.find_element(By.TAG_NAME, "img").get_property("naturalWidth") > 0
    for control, choice, left in (("kind", "Item", "odd.hat"), ("tag", "Undead", "odd.odd")):
        menu = Select(browser.find_element(By.ID, control))
        menu.select_by_value(choice)
        assert list(shown()) == [left]
        menu.select_by_value("")
    browser.find_element(By.ID, "search").send_keys("goldstucke")
    assert list(shown()) == ["odd.hat"]
    assert browser.get_log("browser") == []


@pytest.mark.parametrize("form", ["pdf", "html"])
def test_art_stays_inside_the_set(odd, here, form):
    (here / "secret.svg").write_text(DOT)
    (odd / "odd.cards").write_text(f'{HOSTILE}    art: "dot.svg"\n')
    assert "is missing" in export(form, status=1).stderr
    (odd / "dot.svg").symlink_to(here / "secret.svg")
    assert "outside the set" in export(form, status=1).stderr


def test_damaged_art_is_named(odd):
    (odd / "odd.cards").write_text(f'{HOSTILE}    art: "dot.png"\n')
    (odd / "dot.png").write_bytes(b"\x89PNG\r\n\x1a\n...")
    assert "the art of Hat, is damaged" in export("pdf", status=1).stderr


def test_an_authors_template(odd, here):
    (here / "mine.typ").write_text("#let front(card) = [Mine: #card.name]\n")
    export("pdf", "--template", "mine.typ")
    assert f"Mine: {NAME}" in words(pypdf.PdfReader("out.pdf").pages[0])
    (here / "mine.typ").write_text("\n#let front(card) = card.nmae\n")
    assert "mine.typ:2" in export("pdf", "--template", "mine.typ", status=1).stderr


def test_an_option_of_another_format_is_refused(odd):
    assert "only for pdf" in export("csv", "--bleed", "3", status=2).stderr


def test_a_card_that_another_turns_into_is_printed_once(odd):
    more = 'curse hex "Hex":\n    effect: transform this card to frog\n'
    more += "".join(f'item {id} "{id}":\n    copies: 0\n' for id in ("frog", "unused"))
    (odd / "more.cards").write_text(more)
    export("pdf", "--no-backs")
    printed = " ".join(map(words, pypdf.PdfReader("out.pdf").pages))
    assert (printed.count("frog"), "unused" in printed) == (2, False)


def test_each_named_ability_has_a_paragraph():
    built = bundled("classic")
    (thief,) = (face for face in faces(built, built.wording()) if face.key == "classic.thief")
    assert [heading for heading, _ in thief.paragraphs] == ["Backstabbing:", "Theft:"]


def test_check_finds_a_missing_picture(odd):
    (odd / "more.cards").write_text('item cap "Cap":\n    art: "cap.svg"\n')
    assert "art-missing" in run("check", "odd").stdout
    (odd / "cap.svg").write_text(DOT)
    assert "art-missing" not in run("check", "odd").stdout
    (odd / "more.cards").write_text('Item cap "Cap":\n    art: "gone.svg"\n')
    assert "unknown kind `Item`" in run("check", "odd", status=1).stdout


def test_our_own_file_is_known_however_it_was_saved(odd, here):
    export("json")
    text = (here / "out.json").read_text("utf-8")
    (here / "out.json").write_text(text, "utf-8-sig", newline="\r\n")
    export("json")
    assert (here / "out.json").read_bytes() == text.encode()


@pytest.mark.parametrize("form", ["json", "html", "pdf"])
def test_a_file_that_was_rewritten_without_its_seal_is_kept(odd, here, form):
    (odd / "odd.cards").write_text('item hat "Hat"\n')
    export(form), export(form)
    out = here / f"out.{form}"
    assert [path.name for path in here.glob("out*")] == [out.name]
    if form == "pdf":
        pypdf.PdfWriter(out).write(out)
    else:
        out.write_text(out.read_text("utf-8").replace("kickdoor_seal", "mine"), "utf-8")
    edited = out.read_bytes()
    assert f"kept as out.{form}.bak" in export(form).stderr
    assert (here / f"out.{form}.bak").read_bytes() == edited != out.read_bytes()
