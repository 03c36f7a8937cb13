"""A workbook is read as its author sees it."""

import zipfile
from datetime import datetime

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from commands import as_json, run
from kickdoor.importing import archive, tables
from kickdoor.importing.number_formats import shown

pytestmark = pytest.mark.usefixtures("here")

HEADER = ["Name", "Type", "Bonus", "Gold", "Text"]


def sheet_of(*rows):
    sheet = openpyxl.Workbook().active
    for row in (HEADER, *rows):
        sheet.append(row)
    return sheet


def save(sheet, edits=None, added=None):
    """`edits` replaces pieces of its XML, for what openpyxl cannot write."""
    sheet.parent.save("in.xlsx")
    with zipfile.ZipFile("in.xlsx") as zipped:
        parts = {name: zipped.read(name).decode() for name in zipped.namelist()}
    for old, new in (edits or {}).items():
        assert any(old in text for text in parts.values()), old
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    with zipfile.ZipFile("in.xlsx", "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in (parts | (added or {})).items():
            zipped.writestr(name, text)


def imported(here, *fields):
    """The cards' fields, the warnings, and the source."""
    result = run("import", "in.xlsx", "-o", "out")
    cards = [tuple(card[field] for field in fields) for card in as_json("show", "out")["cards"]]
    return cards, result.stderr, "".join(p.read_text("utf-8") for p in here.glob("out/*.cards"))


def with_cell(xml):
    """A hat whose last cell is this."""
    save(sheet_of(["Hat", "Item", 1, 100, 777]), {'<c r="E2" t="n"><v>777</v></c>': xml})


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ('<c r="E2" t="str"><f>"Ho"&amp;"p."</f><v>Hop.</v></c>', "Hop."),
        ('<c r="E2" t="str"><f>IF(C2&gt;5,"Hop.","")</f><v></v></c>', ""),
        ('<c r="E2"><f t="shared" si="0"/><v>12</v></c>', "12"),
        ('<c t="inlineStr"><is><t>Hop_x000D_\n_xD83D__xDC38_</t></is></c>', "Hop\n🐸"),
        ('<c r="E2" t="inlineStr"><is><t>蛙</t><rPh><t>かえる</t></rPh></is></c>', "蛙"),
        ('<x:c xmlns:x="urn:x" r="E2" t="b"><x:v>0</x:v></x:c><c r="F2"/>', "FALSE"),
    ],
)
def test_a_cell_gives_what_is_stored(here, xml, text):
    with_cell(xml)
    run("import", "in.xlsx", "-o", "out")
    assert as_json("show", "out")["cards"][0]["text"] == text


@pytest.mark.parametrize(
    ("xml", "said"),
    [
        ('<c r="E2"><f>A1</f><v/></c>', "this formula has no stored result"),
        ('<c r="E2"><f>A1</f><v>0</v></c>', "this formula has no stored result"),
        ('<c r="E2" t="e"><f>A1</f><v>#NAME?</v></c>', "`#NAME?` is a formula's error"),
    ],
)
def test_a_formula_with_no_result_is_no_rule(here, xml, said):
    with_cell(xml)
    cards, warnings, source = imported(here, "text")
    assert cards == [("",)]
    assert f"row 2, column E (Text): {said}" in warnings
    assert "=A1\nitem hat" in source


def test_merged_rows_are_one_card_unless_they_differ(here):
    sheet = sheet_of(
        ["Hat", "Item", 1, 100],
        [],
        ["Boots", "Item", 2, None, "Hop."],
        [None, None, None, 200, "Skip."],
        ["Cap", "Item", 3, 300],
        [None, None, 4],
    )
    for row, columns in ((2, "ABCD"), (4, "ABC"), (6, "ABD")):
        for column in columns:
            sheet.merge_cells(f"{column}{row}:{column}{row + 1}")
    save(sheet)
    assert imported(here, "name", "copies", "bonus", "gold", "text")[0] == [
        ("Hat", 1, 1, 100, ""),
        ("Boots", 1, 2, 200, "Hop.\nSkip."),
        ("Cap", 1, 3, 300, ""),
        ("Cap", 1, 4, 300, ""),
    ]


def test_far_cells_and_vast_merges_cost_nothing(here):
    sheet = sheet_of(["Hat", "Item", 1], ["Cap", "Item", 2, None, "hidden by the merge"])
    sheet["XFD1048576"].font = Font(bold=True)
    sheet["D2"] = 100
    merge = '<mergeCells><mergeCell ref="D2:XFD1048576"/></mergeCells>'
    save(sheet, {"</sheetData>": f"</sheetData>{merge}"})
    assert imported(here, "name", "gold", "text")[0] == [("Hat", 100, ""), ("Cap", 100, "")]


def test_what_is_struck_out_and_notes_become_comments(here):
    struck = TextBlock(InlineFont(strike=True), "1")
    sheet = sheet_of(
        ["Trap", "Curse", None, None, CellRichText("Lose ", struck, "2 levels.")],
        ["Hat", "Item", 9, 100],
        ["Cut", "Item", 1],
    )
    for cell in (sheet["C3"], *sheet[4]):
        cell.font = Font(strike=True)
    sheet["A2"].comment = Comment("too strong", "me")
    save(sheet)
    cards, warnings, source = imported(here, "name", "text")
    assert cards == [("Trap", "Lose 2 levels."), ("Hat", "")]
    assert "row 2, column E (Text): what is struck out" in warnings
    assert "# Name: too strong\ncurse trap" in source
    assert "# Name: (struck out) Cut" in source and "bonus" not in source


def test_what_is_hidden_is_reported_and_doubles_nothing(here):
    sheet = sheet_of(["Hat", "Item", 1, 100, "Old.", "New."], ["Cut", "Item", 9])
    sheet["F1"] = "Text"
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["E"].hidden = True
    sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"
    save(sheet)
    cards, warnings, source = imported(here, "name", "copies", "text")
    assert cards == [("Hat", 1, "New.")]
    assert all(each in warnings for each in ("Copy: it is hidden", "row 3: a hidden", "too: E"))
    assert "# Name: Cut" in source and "# Text: Old." in source


@pytest.mark.parametrize("how", ["filter", "group"])
def test_a_filter_or_a_group_drops_no_card(here, how):
    sheet = sheet_of(["Hat", "Item", 1], ["Cap", "Item", 2])
    sheet.row_dimensions[3].hidden = True
    if how == "filter":
        sheet.auto_filter.ref = "A1:E3"
        sheet.auto_filter.add_filter_column(0, ["Hat"])
    else:
        sheet.row_dimensions[3].outlineLevel = 1
    save(sheet)
    cards, warnings, _ = imported(here, "name")
    assert cards == [("Hat",), ("Cap",)] and "I read them too" in warnings


def test_pictures_and_text_boxes_are_reported(here):
    link = '<Relationship Id="a" Type="x/drawing" Target="../d.xml"/>'
    anchor = "<oneCellAnchor><from><row>1</row></from>{}</oneCellAnchor>"
    added = {
        "xl/worksheets/_rels/sheet1.xml.rels": f"<Relationships>{link}</Relationships>",
        "xl/d.xml": f"<wsDr>{anchor.format('<pic/>')}{anchor.format('<sp><t>Hi</t></sp>')}</wsDr>",
    }
    save(sheet_of(["Hat", "Item", 1]), added=added)
    _, warnings, _ = imported(here)
    assert "the picture at row 2" in warnings and "the text box at row 2" in warnings


def test_a_number_is_its_value_whatever_its_format(here):
    sheet = sheet_of(["Hat", "Item", 4, 400], ["Cap", "Item", 1.125, datetime(2024, 1, 2)])
    sheet["C2"].number_format, sheet["D2"].number_format = "0.000", '0" shiny things"'
    sheet["D3"].number_format = "d"
    save(sheet)
    cards, warnings, _ = imported(here, "bonus", "gold")
    assert cards[0] == (4, 400) and not any(cards[1])
    assert "`1.125` is not a whole number" in warnings and "`2` is not a whole number" in warnings


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        *((3.14, "General", "3.14"), (0.1 + 0.2, "General", "0.3"), (-2, "General", "-2")),
        *((0.5, "0%", "50%"), (2.5, "0", "3"), (1234.5, "#,##0.00", "1,234.50"), (7, "000", "007")),
        *((3, "+0;-0", "+3"), (-3, "+0;-0", "-3"), (-3, "0_);[Red](0)", "(3)")),
        *((5, "0\\ [$€-407]", "5 €"), (4, '"Level "0', "Level 4"), (1.5, "# ?/?", "1 1/2")),
        *((45383, "mmmm d", "April 1"), (45383, "dd.mm.yy", "01.04.24"), (1, "d-mmm", "1-Jan")),
        *((0.5625, "h:mm AM/PM", "1:30 PM"), (1.5, "[h]:mm:ss", "36:00:00")),
        (1e12, "yyyy", "1000000000000"),
    ],
)
def test_numbers_and_dates_are_as_the_sheet_shows_them(number, code, text):
    assert shown(number, code, WINDOWS_EPOCH).text == text


def test_a_macs_dates_start_in_1904(here):
    sheet = sheet_of([datetime(2024, 4, 1), "Item", 1])
    sheet.parent.epoch, sheet["A2"].number_format = MAC_EPOCH, "mm-dd-yy"
    save(sheet)
    assert imported(here, "name")[0] == [("2024-04-01",)]


@pytest.mark.parametrize(
    ("module", "limit", "said"),
    [
        (tables, "MAX_ROWS", "row 3, column A: over the limit of 2 filled rows"),
        (tables, "MAX_COLUMNS", "row 1, column C: over the limit of 2 filled columns"),
        (tables, "MAX_CELLS", "2 filled cells"),
        (tables, "MAX_CELL_CHARACTERS", "2 characters in a cell"),
        (tables, "MAX_CHARACTERS", "2 characters in all"),
        (archive, "MAX_UNPACKED_BYTES", "MB unpacked"),
    ],
)
def test_each_limit_is_named(monkeypatch, module, limit, said):
    save(sheet_of(["Hat", "Item"], ["Cap", "Item"]))
    monkeypatch.setattr(module, limit, 2)
    assert said in run("import", "in.xlsx", "-o", "out", status=1).stderr


@pytest.mark.parametrize(
    "edits",
    [
        {"</worksheet>": ""},
        {"<worksheet ": '<!DOCTYPE w [<!ENTITY a "b">]><worksheet '},
        {"<v>777</v>": "<v>seven</v>"},
        {'t="n"><v>777': 't="s"><v>777'},
        {'r="C2"': 'r="?"'},
    ],
)
def test_a_damaged_workbook_is_refused(edits):
    save(sheet_of(["Hat", "Item", 777]), edits)
    assert "no workbook that I can read" in run("import", "in.xlsx", "-o", "o", status=1).stderr


def test_another_format_is_named_whatever_the_file_is_called(here):
    with zipfile.ZipFile("in.xlsx", "w") as zipped:
        zipped.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    assert "OpenDocument" in run("import", "in.xlsx", "-o", "out", status=1).stderr
    (here / "in.xlsx").write_text("<html><table><tr><td>Name,Type,Level")
    assert "a web page" in run("import", "in.xlsx", "-o", "out", status=1).stderr
