"""An export comes back whole, after what proofreaders do to a sheet."""

import csv
import random

import openpyxl
import pytest

from commands import as_json, run

pytestmark = pytest.mark.usefixtures("here")


def exported(*sets):
    run("export", *sets, "--to", "csv", "-o", "proof.csv")
    with open("proof.csv", encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        return list(csv.reader(file))


def back(here, rows):
    with (here / "proof.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return run("import", "proof.csv", "-o", "back").stderr


def ids(folder):
    return sorted(card["id"] for card in as_json("show", folder)["cards"])


@pytest.fixture
def two_sets(here):
    (here / "a").mkdir()
    (here / "a" / "e.cards").write_text('edition big "Big":\n    base: classic\n\ntag wet "Wet"\n')
    (here / "a" / "s.cards").write_text('set a "A"\nitem hat "Hat":\n    tags: wet\n')
    (here / "b.cards").write_text('set b "B"\nitem cap "Cap"\nitem axe "Axe"\n')
    return exported("a", "b.cards")


@pytest.mark.parametrize("seed", range(4))
def test_rows_in_any_order_go_back_to_their_own_sets(here, two_sets, seed):
    random.Random(seed).shuffle(two_sets)
    assert back(here, two_sets) == ""
    assert (ids("back/a"), ids("back/b")) == (["hat"], ["axe", "cap"])
    assert "tag wet" in (here / "back" / "a" / "edition_big.cards").read_text()


def test_rows_that_name_no_set_go_by_their_order_with_a_warning(here, two_sets):
    assert "each went with the row above" in back(here, [row[:-1] for row in two_sets])
    assert (ids("back/a"), ids("back/b")) == (["hat"], ["axe", "cap"])


def test_comments_inside_a_declaration_come_back(here):
    (here / "s.cards").write_text(
        'set s "S"  # one\n'
        'item hat "Hat #1":  # two\n'
        "    # three\n"
        "    gold: 100  # four\n"
        "# five\n"
        '    flavour: "No # comment"  # six\n'
        "    escape +1  # seven\n"
        "    # eight\n"
        'item cap "Cap"  # nine\n'
    )
    assert back(here, exported("s.cards")) == ""
    source = "".join((here / "back" / name).read_text() for name in ("set.cards", "cards.cards"))
    comments = [line.partition("# ")[2] for line in source.splitlines() if "flavour" not in line]
    assert " ".join(filter(None, comments)) == "one two three four five six seven eight nine"
    assert as_json("show", "back")["cards"] == as_json("show", "s.cards")["cards"]


def test_a_csv_that_was_saved_as_xlsx_gains_no_apostrophe(here):
    (here / "s.cards").write_text('item hat "=Hat":\n    escape +1\n')
    sheet = openpyxl.Workbook().active
    for row in exported("s.cards"):
        sheet.append(row)
    assert sheet["D3"].value.startswith("'+1")
    sheet.parent.save("proof.xlsx")
    run("import", "proof.xlsx", "-o", "back")
    assert (here / "back" / "cards.cards").read_text() == (here / "s.cards").read_text()


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_apostrophe_of_the_authors_stays(here, form):
    (here / "s.cards").write_text('item hat "\'-Hat"\n')
    run("export", "s.cards", "--to", form, "-o", f"proof.{form}")
    run("import", f"proof.{form}", "-o", "back")
    assert as_json("show", "back")["cards"][0]["name"] == "'-Hat"


def test_a_spoilt_cell_costs_only_itself(here):
    (here / "s.cards").write_text('item hat "Hat":\n    gold: 100\n    bonus: 2\n')
    rows = [["lots" if cell == "100" else cell for cell in row] for row in exported("s.cards")]
    assert "row 3, column K (gold)" in back(here, rows)
    assert as_json("show", "back")["cards"][0]["bonus"] == 2


def test_a_declaration_too_long_for_a_cell_is_not_cut_short(here):
    (here / "s.cards").write_text('item hat "Hat":\n    gold: 100\n' + f"    # {'x' * 70}\n" * 500)
    said = run("export", "s.cards", "--to", "xlsx", "-o", "s.xlsx", status=1).stderr
    assert "`hat` is too long for a cell" in said
