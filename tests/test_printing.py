"""Sizes, layouts, reprints and a set's own look."""

import shutil
import struct
import zlib
from pathlib import Path

import pypdf
import pytest
from pypdf.filters import FlateDecode
from pypdf.generic import DictionaryObject, NameObject, NumberObject

from commands import run
from kickdoor.export import press
from kickdoor.export.faces import faces
from kickdoor.export.layout import PAPERS, SIZES, Layout, Side
from kickdoor.model.look import Asset, Look
from kickdoor.project import build
from kickdoor.text import markup

pytestmark = pytest.mark.usefixtures("here")

MM = 72 / 25.4
HAT = 'item hat "Hat":\n    bonus: 1\n    gold: 400\n'
TOAD = 'monster toad "Toad":\n    level: 1\n    treasures: 1\n    bad stuff: lose 2 levels\n'
ENTRY = 'msgctxt "{}"\nmsgid "{}"\nmsgstr "{}"\n\n'
RED, BLUE = (255, 0, 0), (0, 0, 255)


def put(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def cards(text, *header):
    lines = "".join(f"    {line}\n" for line in ("format: 1", *header))
    put("s/s.cards", f'set s "S":\n{lines}{text}')


def export(form, flags="", status=0):
    return run("export", "s", "--to", form, "-o", f"out.{form}", *flags.split(), status=status)


def png(colour, width=400, height=600):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    rows = b"IDAT" + zlib.compress((b"\0" + bytes(colour) * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(rows) + chunk(b"IEND")


def chunks(data):
    found, at = {}, 8
    while at < len(data):
        length, name = struct.unpack(">I4s", data[at : at + 8])
        found[name] = found.get(name, b"") + data[at + 8 : at + 8 + length]
        at += length + 12
    return found


def colours(name="hat", back=False, bleed=0, template=None):
    """The rows of a small picture of a card. A PDF packs its pixels as a PNG does."""
    built = build.load(["s"])
    with press.press(faces(built, built.wording()), template) as ready:
        (data,) = ready.each_picture([Side(ready.faces[f"s.{name}"], back)], 30, bleed)
    width = struct.unpack(">I", data[16:20])[0]
    how = {"/Predictor": 15, "/Columns": width, "/Colors": 4}
    stream = DictionaryObject({NameObject(key): NumberObject(n) for key, n in how.items()})
    raw = FlateDecode.decode(chunks(data)[b"IDAT"], stream)
    pixels = [tuple(raw[at : at + 3]) for at in range(0, len(raw), 4)]
    return [pixels[at : at + width] for at in range(0, len(pixels), width)]


def rim(rows):
    return {*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)}


def texts(number=0):
    """Each piece of text on a page, with where it starts, in millimetres from the lower left."""
    found = {}

    def note(text, outer, inner, font, size):
        if text.strip():
            x, y = ((outer[n] + inner[n]) / MM for n in (4, 5))
            found[text.strip()] = x, y, font["/BaseFont"], size

    pypdf.PdfReader("out.pdf").pages[number].extract_text(visitor_text=note)
    return found


def text_colours(number):
    fill, found = [], []

    def note(operator, operands, *_):
        if operator in (b"scn", b"rg", b"g"):
            fill[:] = [round(255 * n) for n in (operands * 3)[:3]]
        elif operator in (b"TJ", b"Tj"):
            found.append(tuple(fill))

    pypdf.PdfReader("out.pdf").pages[number].extract_text(visitor_operand_before=note)
    return found


def contrast(*pair):
    """WCAG's ratio."""

    def light(colour):
        linear = (n / 3294.6 if n <= 10 else ((n / 255 + 0.055) / 1.055) ** 2.4 for n in colour)
        return sum(n * w for n, w in zip(linear, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05

    return max(map(light, pair)) / min(map(light, pair))


def pictures(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.png")}


def printed():
    return " ".join(page.extract_text() for page in pypdf.PdfReader("out.pdf").pages)


def test_pictures_for_a_print_shop():
    cards(HAT)
    export("png", "--size poker --bleed 3.175")
    found = chunks(Path("out.png/hat.png").read_bytes())
    assert struct.unpack(">II", found[b"IHDR"][:8]) == (825, 1125)
    assert struct.unpack(">IIB", found[b"pHYs"]) == (11811, 11811, 1)


@pytest.mark.parametrize("bleed", [0, 3])
def test_no_edge_of_a_picture_is_pale(bleed):
    cards(HAT, 'item_colour: "#f00"')
    assert rim(colours(bleed=bleed)) == {RED}


def test_one_card_a_page_has_a_trim_box_and_its_text_well_inside():
    cards(HAT + "    copies: 20\n", 'version: "v7"', "origin: ours")
    export("pdf", "--layout cards --size 2.5x3.5in --bleed 3")
    pages = pypdf.PdfReader("out.pdf", strict=True).pages
    assert len(pages) == 40  # more than one batch
    assert [round(n / MM, 1) for n in pages[39].trimbox] == [3, 3, 66.5, 91.9]
    assert [round(n / MM, 1) for n in pages[39].mediabox] == [0, 0, 69.5, 94.9]
    assert "TREASURE" in texts(39) and any(text.startswith("v7") for text in texts(38))
    assert all(min(x, y) > 3 + 3.2 for x, y, *_ in texts(38).values())


def test_a_pdf_is_overwritten_unless_someone_has_added_to_it():
    cards(HAT)
    export("pdf"), export("pdf")
    own = Path("out.pdf").read_bytes()
    for data in (own + b"1 0 obj\n%%EOF\n", own.replace(b"/Type/Pages", b"/Subtype/Ink"), b"%PDF"):
        put("out.pdf", data)
        assert "--force overwrites it" in export("pdf", status=1).stderr


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("paper", PAPERS)
def test_a_page_keeps_nine_cards_with_a_little_bleed(size, paper):
    cards(HAT + "    copies: 9\n")
    built = build.load(["s"])
    how = Layout("sheets", PAPERS[paper], bleed=3, has_backs=False)
    (page,) = how.pages(faces(built, built.wording()), SIZES[size], lambda f: Side(f, True))
    first, *_, last = page.cells
    assert min(first.x, first.y) > 4.99 and min(first.shown) >= 0.5
    for n in (0, 1):
        assert last[1 + n] - first[1 + n] == pytest.approx(2 * (first.size[n] + 2 * first.shown[n]))


def test_the_backs_can_be_shifted():
    cards(HAT)
    export("pdf")
    front, (x, y, *_) = texts(0), texts(1)["TREASURE"]
    export("pdf", "--shift-backs -1.5,2")
    assert texts(0) == front
    assert texts(1)["TREASURE"][:2] == pytest.approx((x - 1.5, y - 2), abs=0.01)


def test_a_folded_page_has_each_back_behind_its_front():
    cards(HAT + TOAD + "    copies: 3\n")
    built = build.load(["s"])
    how = Layout("fold", PAPERS["letter"], bleed=3)
    (page,) = how.pages(faces(built, built.wording()), SIZES["poker"], lambda f: Side(f, True))
    for front, back in zip(page.cells[:4], page.cells[4:], strict=True):
        assert (back.side, back.y) == (Side(front.side.face, True), front.y)
        assert front.x < back.x == pytest.approx(page.size[0] - front.x - 63.5)


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ("--size 5x5", 2, "40 to 200 mm"),
        ("--size nanxinf", 2, "40 to 200 mm"),
        ("--shift-backs 1", 2, "as in 1.5,-0.5"),
        ("--layout fold --shift-backs 1,1", 2, "only for --layout sheets"),
        ("--layout fold --size 200x200", 1, "does not fit this paper"),
        ("--only hta", 1, "did you mean `hat`?"),
    ],
)
def test_what_cannot_be_printed_is_refused(flags, status, said, here):
    cards(HAT)
    assert said in export("pdf", flags, status).stderr
    assert [path.name for path in here.iterdir()] == ["s"]


def test_only_some_pictures_are_drawn_again_and_the_rest_stay():
    cards(HAT + TOAD)
    export("png")
    before = pictures("out.png")
    cards(HAT.replace("400", "500") + TOAD.replace("2 levels", "3 levels"))
    assert "Wrote 1 card" in export("png", "--only hat").stdout
    changed = [name for name, data in before.items() if Path("out.png", name).read_bytes() != data]
    assert (len(before), changed) == (4, ["hat.png"])
    said = export("png", "--only hat --size poker", status=1).stderr
    assert "hat.png has another size" in said
    cards(HAT)
    export("png", "--only hat")
    assert pictures("out.png").keys() == {"hat.png", "back-treasure.png"}


def test_a_list_gives_each_picture_its_back_and_its_copies():
    put("other.cards", HAT.replace("400", "100"))
    run("export", "other.cards", "--to", "png", "-o", "out.png")
    rooms = 'room a "A":\n    back: b\nroom b "B":\n    copies: 0\n'
    cards(HAT + "    copies: 3\n" + rooms, "edition: quest")
    export("png", "--only hat")
    rows = Path("out.png/s.backs.csv").read_text().splitlines()
    assert rows == ["front,back,copies", "s.hat.png,back-treasure.png,3", "a.png,b.png,1"]


def test_another_languages_pictures_are_set_aside():
    cards(HAT + 'item cap "Cap"\n')
    export("png")
    english = pictures("out.png")
    assert "the `en` files in out.png are now in" in export("png", "--lang de --only hat").stderr
    german = pictures("out.png")
    assert pictures("out.png/en") == english and german["hat.png"] != english["hat.png"]
    assert german.keys() == {"hat.png", "back-treasure.png"}
    assert "are now in" not in export("png", "--lang de --only hat").stderr


def test_another_languages_saved_object_keeps_its_pictures():
    cards(HAT)
    export("tts", "--size 40x40")
    saved, english = Path("out.tts/s.json").read_bytes(), pictures("out.tts")
    export("tts", "--size 40x40 --lang de")
    assert Path("out.tts/en/s.json").read_bytes() == saved != Path("out.tts/s.json").read_bytes()
    assert english.items() < pictures("out.tts").items()


def test_a_card_that_its_text_contradicts_is_named():
    cards(HAT + TOAD + '    text: "Bad Stuff: Lose 3 levels."\n')
    done = export("pdf")
    assert "s.cards:6: Toad: its text contradicts it: the text says “Lose 3" in done.stderr
    assert done.stdout == "Wrote 2 cards to out.pdf.\n1 card will not be right: Toad.\n"
    for form in ("pdf", "json"):
        last = export(form, "--strict", status=1).stderr.splitlines()[-1]
        assert last == "error: --strict failed, since 1 card will not be right: Toad"
    assert not export("pdf", "--strict --only hat").stderr


def test_only_the_text_that_is_printed_counts_in_a_translation():
    cards(HAT + TOAD + '    text: "Bad Stuff: Lose 3 levels."\n')

    def said(text, status):
        entries = ("toad.name", "Toad", "Kröte"), ("toad.text", "Bad Stuff: Lose 3 levels.", text)
        put("s/locale/de.po", "".join(ENTRY.format(*each) for each in entries))
        return export("pdf", "--lang de --strict --only toad", status).stderr

    assert said("", 0) == said("Schlimme Dinge: Verliere 2 Stufen.", 0) == ""
    assert "Toad: its `de` text contradicts it" in said("Schlimme Dinge: Verliere 4 Stufen.", 1)
    said("", 0)
    warning, error = export("pdf", "--lang de --strict", status=1).stderr.splitlines()
    assert "Hat: the translation is not complete" in warning and error.endswith("right: Hat")


@pytest.mark.parametrize("colour", ["#f5e6a8", "#777777", "#000000"])
def test_any_colour_gives_readable_cards_and_a_back_with_no_border(colour):
    cards(HAT, *(f'{name}: "{colour}"' for name in ("back", "colour", "paper_colour")))
    export("pdf", "--layout cards --strict")
    ground = tuple(bytes.fromhex(colour[1:]))
    inks = [ink for number in (0, 1) for ink in text_colours(number)]
    assert len(inks) >= 5 and min(contrast(ink, ground) for ink in inks) >= 4.45
    rows = colours(back=True)
    assert {pixel for row in rows for pixel in (*row[:5], *row[-5:])} == {ground}


def test_ink_that_does_not_show_on_its_paper_is_reported():
    cards(HAT, 'ink_colour: "#eee"')
    export("pdf", "--strict")
    cards(HAT, 'ink_colour: "#eee"', 'paper_colour: "#fff"')
    assert "too like its paper" in export("pdf", "--strict", status=1).stderr


def test_rules_stand_out_and_nothing_is_said_twice():
    bow = 'item bow "A Bow of Quite Unreasonable Length":\n    hands: 2\n    tags: big\n'
    level = 'levelup rise "Up":\n    text: "Go Up A Level!"\n    effect: gain 1 level\n'
    toad = TOAD + '    strength -3 against elf\n    flavour: "It is 1-2 feet long."\n'
    cards(bow + level + toad, "version: 7")
    export("pdf", "--layout cards --no-backs")
    bow, level, toad = ({" ".join(k.split()): v for k, v in texts(n).items()} for n in range(3))
    assert any(text.startswith("2 Hands · Big") and "Bold" in bow[text][2] for text in bow)
    assert list(level) == ["Go Up a Level", "Up", "7"] and level["7"][3] == 6
    assert "Bold" in toad["−3"][2] and toad["−3"][3] == 11 and "1-2" in printed()


def test_art_is_drawn_whole_on_the_paper():
    put("s/wide.png", png(BLUE, 600, 100))
    cards(HAT + '    art: "wide.png"\n', 'paper_colour: "#fff"')
    rows = colours()
    top = next(n for n, row in enumerate(rows) if BLUE in row)
    assert rows[top + 2].count(BLUE) >= 53 and set(rows[top - 4][6:-6]) == {(255, 255, 255)}


def test_a_reprint_has_what_is_new_or_different():
    def item(id, more=""):
        return f'item {id} "{id.title()}":\n    gold: 100\n{more}'

    drawn = item("drawn", '    art: "a.png"\n')
    put("s/a.png", png(RED))
    cards(HAT + TOAD + drawn + item("twin") + item("gone"), "version: 1")
    shutil.copytree("s", "old")
    assert "nothing was written" in export("pdf", "--changed-since old").stdout
    put("s/a.png", png(BLUE))
    renamed, stronger = HAT.replace("hat", "cap"), TOAD.replace("2 levels", "3 levels")
    cards(renamed + stronger + drawn + item("twin", "    copies: 3\n") + item("new"), "version: 2")
    said = export("pdf", "--changed-since old").stdout
    assert said == "Take out of the old deck: Toad, Drawn, Gone.\nWrote 5 cards to out.pdf.\n"
    names = ("Hat", "Toad", "Drawn", "Twin", "New")
    assert [printed().count(name) for name in names] == [0, 1, 1, 2, 1]


def test_a_frame_and_a_back_fill_the_bleed():
    put("s/red.png", png(RED)), put("s/blue.png", png(BLUE))
    header = 'frame: "blue.png"', 'item_frame: "red.png"', 'treasure_back: "blue.png"'
    cards(HAT + TOAD, *header)
    bleed = 3 * 25.4 / 30  # whole pixels, since these are too large for the overlap at the cut
    assert rim(colours(bleed=bleed)) == {RED}
    assert rim(colours("toad")) == rim(colours(back=True, bleed=bleed)) == {BLUE}
    assert BLUE not in rim(colours("toad", back=True))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('monstr_colour: "#123"', "did you mean `monster`?"),
        ('colour: "red"', "is no colour"),
        ('back: "../a.png"', "not inside the set"),
        ('font: "Arial"', "ends in `.ttf`"),
        ('font: "text.ttf"', "is no font"),
        ('emblem: "gone.png"', "s.cards:3: the file of `emblem` is missing"),
        ('frame: "link.png"', "outside the set"),
    ],
)
def test_a_wrong_look_is_explained(line, said, here):
    cards(HAT, line)
    put("away.png", png(RED)), put("s/text.ttf", "x")
    (here / "s" / "link.png").symlink_to(here / "away.png")
    assert said in export("pdf", status=1).stderr


def test_a_coarse_picture_and_a_missing_script_get_one_warning_each():
    put("s/red.png", png(RED, 100, 150))
    cards(
        f'{HAT}    flavour: "魔女の帽子"\n{TOAD}    flavour: "ヒキガエル。"\n', 'frame: "red.png"'
    )
    coarse, script, _ = export("pdf", "--strict", status=1).stderr.splitlines()
    assert "Hat and 1 more" in coarse and "red.png prints at only 44 dpi" in coarse
    assert "Hat and 1 more: no font has" in script and "7 more like them" in script


def test_the_pictures_of_a_heavy_page_are_reduced(monkeypatch):
    monkeypatch.setattr(press, "_BATCH_PIXELS", 120_000)
    put("s/red.png", png(RED)), put("s/blue.png", png(BLUE))
    cards(f'{HAT}    art: "red.png"\n{TOAD}    art: "blue.png"\n')
    export("pdf", "--strict")
    drawn = pypdf.PdfReader("out.pdf").pages[0]["/Resources"]["/XObject"].values()
    assert [each["/Width"] for each in drawn if "/Width" in each.get_object()] == [200, 200]


def test_a_picture_that_an_svg_links_is_drawn_if_it_is_in_the_set():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 6"><image href="{}"'
    svg += ' width="4" height="6"/></svg>'
    cards(HAT + '    art: "art/hat.svg"\n')
    put("s/my red.png", png(RED)), put("away.png", png(RED))
    put("s/art/hat.svg", svg.format("../my%20red.png"))
    assert any(RED in row for row in colours())
    for link, said in (("gone.png", "embed that"), ("../../away.png", "outside the set")):
        put("s/art/hat.svg", svg.format(link))
        assert said in export("pdf", status=1).stderr


def test_a_template_reads_the_pictures_beside_it_and_nothing_else():
    cards(HAT)
    put("t/item.png", png(BLUE)), put("t/secret.txt", "secret")
    put("t/t.typ", '#let back(card) = image(card.kind + ".png", width: 100%, height: 100%)')
    assert rim(colours(back=True, template=Path("t/t.typ"))) == {BLUE}
    put("t/t.typ", '#let back(card) = read("secret.txt")')
    assert "reads only pictures" in export("pdf", "--template t/t.typ", status=1).stderr


def test_a_template_can_hand_other_words_to_the_usual_front():
    cards(HAT)
    changed = '(..card, flavour: "Ours", paragraphs: (("", "Mine"),))'
    put("t.typ", f"#let usual = front\n#let front(card) = usual({changed})")
    export("pdf", "--template t.typ")
    assert {"Ours", "Mine"} <= set(texts())


def test_fonts_that_are_not_used_are_named():
    cards(HAT)
    put("t.typ", '#let front(card) = text(font: "Quasimodo", card.name)'), put("f/a.woff2", "x")
    said = export("pdf", "--template t.typ --fonts f").stderr
    assert "t.typ:1: unknown font family: quasimodo" in said and "f holds no font" in said


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a **b *c*** d", "a |B:b |BI:c| d"),
        ("***a*** *b*", "BI:a| |I:b"),
        ("2*3 or 4*5, a * b*", "2*3 or 4*5, a * b*"),
        (r"\*a* \{coin} {cion}", "*a* {coin} {cion}"),
        ("{coin} **{coin|Gold}**", "coin:coin| |Bcoin:Gold"),
    ],
)
def test_markup(typed, meant):
    look = Look(has_markup=True, icons={"coin": Asset("coin.svg", "coin_icon", 1)})
    runs = markup.runs(typed, look)
    styles = ["B" * run.bold + "I" * run.italic + run.icon for run in runs]
    shown = (f"|{s}:{run.words}|" if s else run.words for s, run in zip(styles, runs, strict=True))
    assert "".join(shown).replace("||", "|").strip("|") == meant
    assert markup.plain(typed, Look()) == typed


def test_markup_is_drawn_and_checked_only_in_a_set_that_asks_for_it():
    text = TOAD + '    text: "**Bad Stuff:** Lose **2** {level|levels}."\n'
    put("s/red.png", png(RED))
    cards(text, "markup: yes", 'level_icon: "red.png"')
    export("pdf", "--strict")
    assert "Bold" in texts()["2"][2] and "Bold" not in texts()["Lose"][2]
    assert "levels" not in printed() and any(RED in row for row in colours("toad"))
    assert "1 verified" in run("check", "s").stdout
    cards(text.replace("**2**", "**3**"), "markup: yes", 'level_icon: "red.png"')
    assert "1 contradicted" in run("check", "s").stdout
    cards(text, "markup: yes")
    assert "no icon `level`" in run("check", "s", "--strict", status=1).stdout
    assert "no icon `level`" in export("pdf", "--strict", status=1).stderr
    cards(text)
    export("pdf", "--strict")
    assert "**2**" in printed()


def test_markup_is_words_in_a_terminal_and_comes_back_from_a_sheet():
    typed = '    text: "Bad Stuff: Lose **2** levels."\n    flavour: "It *croaks*."\n'
    cards(TOAD + typed, "markup: yes", 'monster_colour: "#123"')
    for flags in ((), ("--format", "json")):
        shown = run("show", "s", *flags).stdout
        assert "Lose 2 levels." in shown and "It croaks." in shown
    export("csv"), run("import", "out.csv", "-o", "back")
    back = "".join(path.read_text() for path in Path("back").glob("*.cards"))
    assert all(line in back for line in (*typed.splitlines(), "markup: yes", '"#123"'))
