import csv
import json
from itertools import cycle

import openpyxl
import pytest

from commands import as_json, run
from games import BUNDLED
from kickdoor.importing.cells import number

pytestmark = pytest.mark.usefixtures("here")

ROWS = [
    ["Name", "Type", "Level", "Treasures", "Gold", "Bonus", "Text", "Bad Stuff"],
    ["Mühle; the Ogre", "Monster", "4", "2", "", "", "+3 against Elves.", "Lose 2 levels."],
    ['"Big" Hat', "Headgear", "", "", "1,000", "+2", "", ""],
]


def write(path, rows, separator=",", encoding="utf-8"):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return path


def meaning(*sets):
    return json.loads(run("export", *sets, "--to", "json", "-o", "-").stdout)["cards"]


def source(folder):
    return "".join(path.read_text("utf-8") for path in sorted(folder.glob("*.cards")))


def imported(here, rows, *flags):
    result = run("import", write(here / "in.csv", rows), "-o", "out", "--force", *flags)
    run("check", "out")
    return source(here / "out"), result


@pytest.mark.parametrize(("name", "form"), [*zip(BUNDLED, cycle(["csv", "xlsx"]))])
def test_a_bundled_set_comes_back_the_same(name, form):
    run("export", name, "--to", form, "--lang", "de", "-o", f"cards.{form}")
    run("import", f"cards.{form}", "-o", "back")
    assert meaning("back") == meaning(name)


def test_a_proofreaders_change_comes_back(here):
    (here / "a.cards").write_text('curse c "C":\n    effect: lose 1 level\n')
    run("export", "a.cards", "--to", "csv", "-o", "a.csv")
    text = (here / "a.csv").read_text("utf-8").replace("Lose a level.", "Drop a level!")
    (here / "a.csv").write_text(text, "utf-8")
    run("import", "a.csv", "-o", "back")
    assert 'text: "Drop a level!"\n    effect: lose 1 level' in source(here / "back")
    assert (
        "may hold someone's" in run("export", "back", "--to", "csv", "-o", "a.csv", status=1).output
    )


def test_several_sets_and_an_edition_of_ones_own_come_back(here):
    (here / "a").mkdir()
    (here / "a" / "e.cards").write_text(
        'edition big "Big":\n    base: classic\n    hand_limit: 9\n'
    )
    (here / "a" / "s.cards").write_text('set a "A"\nitem hat "Hat":\n    bonus: -1\n')
    (here / "b.cards").write_text('item cap "Cap"\n')
    run("export", "b.cards", "a", "--to", "csv", "-o", "both.csv")
    run("import", "both.csv", "-o", "back")
    assert meaning("back/b", "back/a") == meaning("b.cards", "a")
    assert "hand_limit: 9" in source(here / "back" / "a")


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_file_gives_the_same_cards(here, separator, encoding):
    untidy = [["My cards, draft 2"], [], ROWS[0], ROWS[1], [""] * 8, ROWS[0], ROWS[2]]
    run("import", write(here / "in.csv", untidy, separator, encoding), "-o", "out")
    ogre, hat = as_json("show", "out")["cards"]
    assert (ogre["name"], ogre["level"], ogre["treasures"]) == ("Mühle; the Ogre", 4, 2)
    assert (hat["name"], hat["gold"], hat["bonus"], hat["slot"]) == (
        '"Big" Hat',
        1000,
        2,
        "headgear",
    )
    assert "strength +3 against elf\n    bad stuff: lose 2 levels" in source(here / "out")


def test_sheets_name_their_kind_and_merged_cells_fill_down(here):
    book = openpyxl.Workbook()
    monsters, others = book.active, book.create_sheet("Rest")
    monsters.title = "Monstruos"
    for row in (["Nombre", "Nivel", "Tesoros", "Cosas malas"], ["Ogro", 4.0, 1, "Perdés 1 Nivel."]):
        monsters.append(row)
    for row in (["Nombre", "Tipo", "Oro"], ["Pala", "Objeto", 300], ["Pico", None, "=C2*2"]):
        others.append(row)
    others.merge_cells("B2:B3")
    book.save(here / "in.xlsx")
    result = run("import", "in.xlsx", "-o", "out")
    assert "sheet Rest, row 3, column C (Oro): this formula has no stored result" in result.stderr
    kinds = {card["id"]: card["kind"] for card in as_json("show", "out")["cards"]}
    assert kinds == {"ogro": "monster", "pala": "item", "pico": "item"}
    assert "language: es" in source(here / "out")
    assert "bad stuff: lose 1 level" in source(here / "out")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *(("1.000", 1000), ("1 000", 1000), ("1,000.00", 1000), ("4,0", 4), ("−2", -2)),
        *(("Level 4", 4), ("400 GP", 400), ("No value", 0), ("2.5", None), ("4-6", None)),
        *(("2026-04-01", None), ("50%", None), ("d6", None), ("4?", None)),
        *(("6E+00", 6), ("2-", -2), ("(2)", None), ("4+", None)),
    ],
)
def test_numbers(typed, value):
    assert number(typed) == value


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("It sits on you. Lose two levels!", "lose 2 levels"),
        ("Discard a small item and lose a level.", "lose 1 small item\n        lose 1 level"),
        ("Lose your armor or 3 levels.", "either: lose armor\n        or: lose 3 levels"),
        ("Hop on one leg. Lose 1 level.", 'manual "Hop on one leg."\n        lose 1 level'),
        ("Sie tritt dich. Lege 2 Karten aus deiner Hand ab.", "lose 2 cards in hand"),
        ("Du bist tot.", "die"),
        (
            "Elves die. Dwarves lose a level. All others lose an Item.",
            "if you are elf: die\n        if you are dwarf: lose 1 level\n"
            "        if not (you are elf) and not (you are dwarf): lose 1 item",
        ),
        ("Lose a level. Then lose another level.", "lose 1 level\n        lose 1 level"),
        ("Discard an Item. Then discard another.", "lose 1 item\n        lose 1 item"),
        (
            "Lose a level, and discard an Item if you are an Elf.",
            "lose 1 level\n        if you are elf: lose 1 item",
        ),
        ("Every player loses 1 level.", "for each player: lose 1 level"),
        ("You may discard 1 item.", "may: lose 1 item"),
        ("Lose 1 level for each item.", "lose (number of items) levels"),
        ("It eats two cards from your hand. Discard two cards.", "lose 2 cards in hand"),
        (
            "Lose your Armor. If you have none, lose a level.",
            "lose armor\n        else: lose 1 level",
        ),
        ("Lose your Armor. No Armor? Lose a level.", "lose armor\n        else: lose 1 level"),
        ("Perdés un Ítem Grande.", "lose 1 big item"),
    ],
)
def test_rules_that_are_understood(here, text, effect):
    written, _ = imported(here, [["Name", "Level", "Treasures", "Bad Stuff"], ["M", 3, 1, text]])
    assert written.partition("bad stuff:")[2].partition("set out")[0].strip() == effect


@pytest.mark.parametrize(
    "text",
    [
        "Lose 2 levels. Elves lose only 1.",
        "Lose 2 levels. Unless it is raining.",
        "The monster loses 2 levels.",
        "Do not lose 1 level.",
        "Lose 1/2 levels.",
        "Lose 2 levels ×2.",
        "Lose 1 item worth 400 gold.",
        "Each failed roll costs you 1 level.",
        "Lose 1 level. Lose 1 level.",
        "It explodes and dies.",
        "It eats your Armor and gains a level.",
        "Er lacht und verliert eine Stufe.",
        "You lose your mind.",
        "Charm: -5",
        "Lose a level for each Big item you carry, at least one.",
        "Lose your Armor and your Footgear. If you have no Armor, lose a level.",
    ],
)
def test_anything_else_is_kept_word_for_word(here, text):
    written, result = imported(here, [["Name", "Level", "Bad Stuff"], ["M", 3, text]])
    assert f'bad stuff: manual "{text}"\n' in written
    assert "Rules kept as `manual`: 1 (row 2)" in result.stdout


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("Monster", "You must whisper in this combat."),
        ("Potion", "If you are an Elf, draw a Treasure instead."),
    ],
)
def test_a_manual_rule_keeps_every_word(here, kind, text):
    before = "Use during any combat. " * (kind == "Potion")
    written, _ = imported(here, [["Name", "Kind", "Level", "Text"], ["C", kind, 1, before + text]])
    assert f'{text}"' in written.partition("manual")[2]


def test_portuguese_columns_are_known_and_an_unknown_one_names_no_kind(here):
    written, _ = imported(here, [["classe", "nome", "nivel", "efeito"], ["X", "Sapo", 2, "Pule."]])
    assert 'manual "Pule."' in written  # with no wordings, nothing is taken for story
    assert 'monster sapo "Sapo":\n    level: 2' in written and "language: pt" in written


def test_an_unknown_word_that_can_only_be_a_trait_or_a_tag_is_declared(here):
    rows = [
        ["name", "power", "abilities", "bad"],
        ["Kraken", 9, "+4 against Pirates.", "Discard all your Parrots."],
        ["Gull", 1, "-1 against the Kraken's Aunt.", "Lose your Dignity."],
        ["Shark", 4, "Pirates cannot Run Away.", "Whistle until dawn, and lose a level."],
    ]
    written, result = imported(here, rows)
    assert 'trait pirate "Pirate"' in written and 'tag parrot "Parrot"' in written
    assert "strength +4 against pirate" in written and "lose all parrot cards in play" in written
    assert "cannot escape if you are pirate" in written
    assert "New traits, declared in set.cards: Pirate.\nNew tags" in result.stdout
    assert 'manual "Lose your Dignity."' in written
    assert "Row 3: reading stopped at `Aunt`, `Dignity`" in result.stdout


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Item", 3, "", "+3 Bonus."], 'bonus: 3\n    text: "+3 Bonus."\n'),
        (["Item", 3, "", "+2 Bonus."], 'bonus: 3\n    text: "+2 Bonus."\n    manual "+2 Bonus."\n'),
        (["Item", "", "Wizards", ""], "only: wizard\n"),
        (["Item", "", "Not usable by Elves", ""], "only: not elf\n"),
        (["Item", "", "the tall", ""], 'manual "Usable by: the tall"\n'),
        (["Enhancer", 5, "", "+5 to the monster."], 'monster."\n    strength +5\n'),
    ],
)
def test_a_text_may_repeat_a_column_but_not_contradict_it(here, cells, expected):
    written, _ = imported(here, [["Name", "Kind", "Bonus", "Usable by", "Text"], ["C", *cells]])
    assert written.partition("set out")[0].rstrip().endswith(expected.rstrip())
    assert "text-" not in run("check", "out").stdout


def test_every_row_is_accounted_for_and_no_cell_is_lost(here):
    rows = [
        ["Titel", "Sort", "Might", "Loot", "Bad Stuff", "Mood"],
        ["Rat", "Beast", "1", "1", "none", "grumpy"],
        ["Rat", "Beast", "1", "1", "none", "grumpy"],
        ["Rat", "Beast", "2", "lots", "none", ""],
        ["Mirror", "Beast", "yours", "1", "Crack", ""],
    ]
    maps = ("--map", "Sort=kind,Might=level", "--map", "Beast=monster")
    written, result = imported(here, rows, *maps)
    assert "row 4, column D (Loot): `lots` is not a whole number" in result.stderr
    assert "row 5: a monster needs a level" in result.stderr
    assert "Copies of an earlier row: 1 (row 3)" in result.stdout
    assert all(word in written for word in ("grumpy", "lots", "Mirror", "yours", "Crack"))
    assert [(c["id"], c["copies"]) for c in as_json("show", "out")["cards"]] == [
        ("rat", 2),
        ("rat_2", 1),
    ]


def test_a_stray_quote_does_not_swallow_the_rows_below(here):
    (here / "in.csv").write_text('name,kind\n"Tall hat,item\n"Old" boot,item\nCap,item\n')
    run("import", "in.csv", "-o", "out")
    names = [card["name"] for card in as_json("show", "out")["cards"]]
    assert names == ['"Tall hat', '"Old" boot', "Cap"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "no row of column names"),
        (b"PK\x03\x04x", "no workbook"),
        (b"\xd0\xcf\x11\xe0", "old"),
    ],
)
def test_a_file_that_is_no_spreadsheet(here, data, said):
    (here / "in.xlsx").write_bytes(data)
    assert said in run("import", "in.xlsx", "-o", "out", status=1).stderr


def test_a_set_is_not_overwritten(here):
    imported(here, ROWS)
    assert "holds a set already" in run("import", "in.csv", "-o", "out", status=1).stderr


def test_a_number_in_a_column_and_in_the_text_counts_once(here):
    rows = [
        ["Name", "Type", "Bonus", "Text"],
        ["Huge", "Enhancer", "+10", "+10 to level of monster."],
        ["Odd", "Enhancer", "+5", "+5 to level of monster. If it rains, +1."],
        ["Stake", "Item", "+3", "+3 against Undead."],
    ]
    written, _ = imported(here, rows)
    cards = as_json("show", "out")["cards"]
    assert [(card["bonus"], card["text"]) for card in cards] == [
        (int(r[2]), r[3]) for r in rows[1:]
    ]
    assert 'manual "+3 against Undead."' in written


def test_a_kind_may_come_with_a_tag(here):
    rows = [
        ["Name", "Typ", "Stufe", "Text"],
        ["Fass", "Großer Gegenstand", "", ""],
        ["Geist", "Monster (untot)", "3", ""],
        ["Pike", "Gegenstand", "", "Groß. Zweihändig."],
        ["Rex", "Monster (Boss)", "9", ""],
    ]
    written, result = imported(here, rows)
    found = [(card["tags"], card["hands"]) for card in as_json("show", "out")["cards"]]
    assert found == [(["big"], None), (["undead"], None), (["big"], 2), ([], None)]
    assert "(Boss)" in written and "row 5, column B" in result.stderr


def test_a_changed_number_comes_back_and_force_loses_no_file(here):
    (here / "a").mkdir()
    (here / "a" / "set.cards").write_text(mine := 'oneshot o "O":\n    bonus: 3\n')
    run("export", "a", "--to", "csv", "-o", "a.csv")
    (here / "a.csv").write_text((here / "a.csv").read_text("utf-8").replace(",3,", ",5,"), "utf-8")
    run("import", "a.csv", "-o", "a", "--force")
    assert "bonus: 5" in source(here / "a") and "text:" not in source(here / "a")
    assert (here / "a" / "set.cards.bak").read_text() == mine


def test_a_row_that_is_typed_into_an_export_is_read(here):
    run("new", "ranch", "--edition", "western")
    run("export", "ranch", "--to", "csv", "-o", "ranch.csv")
    with (here / "ranch.csv").open("a", encoding="utf-8") as file:
        file.write(",Steed,Zebra,+1 to Run Away.\n")
    run("import", "ranch.csv", "-o", "back")
    assert '"Zebra":\n    text: "+1 to Run Away."\n    escape +1' in source(here / "back")


@pytest.mark.parametrize("shown", ["#NAME?", "#ERROR!", "#WERT!", "#N/A", "Err:509", "=C2*2"])
def test_a_formula_or_its_error_is_no_rule(here, shown):
    written, result = imported(here, [["Name", "Type", "Text"], ["Hat", "Item", shown]])
    assert f'# Text: {shown}\nitem hat "Hat"\n' in written
    assert "row 2, column C (Text)" in result.stderr


@pytest.mark.parametrize("path", ["C:\\Cards\\hat.png", "/home/me/hat.png", "../hat.png"])
def test_a_picture_outside_the_set_costs_only_its_cell(here, path):
    written, result = imported(here, [["Name", "Type", "Image"], ["Hat", "Item", path]])
    assert f'# Image: {path}\nitem hat "Hat"\n' in written
    assert "row 2, column C (Image): this picture is not inside the set" in result.stderr


def test_a_typed_line_break_is_one_except_in_a_path(here):
    rows = [
        ["Name", "Type", "Flavour", "Image"],
        ["Hat", "Item", r"A \n B<br>C\\nD", r"art\new.png"],
    ]
    written, _ = imported(here, rows)
    assert r'flavour: "A\nB\nC\nD"' in written and r'art: "art\\new.png"' in written


def test_a_guess_at_a_kind_or_a_column_is_reported(here):
    _, result = imported(here, [["Title", "Llevel"], ["Mug", 1], ["Shirt", 2]])
    assert "rows 2-3: no kind is given, so I guessed `monster`" in result.stderr
    assert '--map "Llevel=comment"' in result.stderr
    _, result = imported(
        here, [["Title", "Llevel"], ["Mug", 1]], "--map=Llevel=bonus", "--kind=item"
    )
    assert "guess" not in result.stderr


def test_a_first_column_that_repeats_itself_holds_kinds_and_not_names(here):
    rows = [["Class", "Called", "Level", "Text"], *(["Beast", n, 1, ""] for n in "ABC")]
    written, result = imported(here, rows)
    assert 'monster b "B"' in written
    assert "`Called` means `name`" in result.stderr and '--map "Beast=KIND"' in result.stderr


def test_a_column_called_source_is_only_a_comment_in_a_typed_sheet(here):
    written, _ = imported(here, [["Name", "Type", "Source"], ["Hat", "Item", "Expansion 2"]])
    assert '# Source: Expansion 2\nitem hat "Hat"' in written


def test_cells_under_no_column_name_are_reported(here):
    rows = [["Cap", "Item", 1], ["Name", "Type", "Text"], ["Hat", "Item", "Hop", "then skip."]]
    _, result = imported(here, rows)
    assert "row 1: no column names that I know stand above it" in result.stderr
    assert "row 3, column D: this column has no name" in result.stderr


def test_rows_are_numbered_as_a_spreadsheet_does(here):
    (here / "in.csv").write_text('name,kind,gold\n\n,,\n"Tall\nhat",item,x1y\n"Cap,item\n')
    said = run("import", "in.csv", "-o", "out").stderr
    assert "row 4, column C (gold)" in said
    assert "row 5, column A (name): this quote is never closed" in said


def test_only_gold_is_taken_for_thousands(here):
    rows = [["Name", "Type", "Bonus", "Gold"], ["Hat", "Item", "2.000", "1.000"]]
    written, result = imported(here, rows)
    assert 'item hat "Hat":\n    gold: 1000\n' in written
    assert "`2.000` may be thousands or a decimal" in result.stderr


def test_an_encoding_that_is_assumed_is_named(here):
    write(here / "in.csv", [["Name", "Type"], ["Жаба", "Item"]], ";", "cp1251")
    result = run("import", "in.csv", "-o", "my set")
    assert as_json("show", "my set")["cards"][0]["name"] == "Жаба"
    assert "Windows-1251" in result.stderr and "check my set" not in result.stdout


@pytest.mark.parametrize("kind", ["Item", "Loot"])
def test_an_item_that_is_used_once_does_not_work_for_good(here, kind):
    rows = [
        ["Name", "Type", "Gold", "Text"],
        ["Fizz", kind, "100", "+2 in combat. Usable once only."],
        ["Buzz", kind, "100", "+2 in combat. Usable only once per turn."],
    ]
    written, _ = imported(here, rows)
    assert "oneshot fizz" in written and "item buzz" in written


def test_an_offer_to_the_others_is_not_made_to_the_owner(here):
    rows = [
        ROWS[0],
        ["Bell", "Item", "", "", "100", "", "Any other player may discard a card.", ""],
    ]
    written, _ = imported(here, rows)
    assert "manual" in written and "ability" not in written


@pytest.mark.parametrize(
    ("kind", "text", "unsure"),
    [
        (
            "Curse",
            "Roll a die. 1-4: Lose your Armor. 5-6: Hop on one leg. Lose 2 levels.",
            "2 levels",
        ),
        ("Curse", "Roll a die. On a 6, go up a level. Otherwise lose one.", "else: gain"),
        ("Curse", "Give an Item to the player on your left. They go up a level.", "gain"),
        ("Item", "+2 (+4 against Undead)", "+4 against undead"),
        ("Curse", "Elves zorble. The others must discard a card.", "each other player"),
        ("Curse", "Discard your Race. If you have 2 Races, zorble the older.", "all races"),
        ("Curse", "Lose your Armor and a level. Dwarves are immune.", "dwarf"),
        ("Curse", "Every player must discard an Item. Elves are immune.", "elf"),
        ("Curse", "Every player draws a Door. Elves also draw a Treasure.", "elf"),
        ("Curse", "You drop a card. Discard a random card from your hand.", "lose"),
        ("Door", "Pick a player and look at his hand.", "peek"),
        ("Curse", "Lose your Headgear. Got none, pumpkin? Boo. Then lose a level.", "1 level"),
        ("Curse", "Look at the top 3 Doors. Keep the one you fancy and discard the rest.", "lose"),
    ],
)
def test_what_could_mean_two_things_is_no_effect(here, kind, text, unsure):
    written, _ = imported(here, [["Name", "Kind", "Text"], ["C", kind, text]])
    effects = [line for line in written.splitlines() if '"' not in line]
    assert "manual" in written and not any(unsure in line for line in effects)


def rules(here, kind, text):
    """The lines that a text is imported as, but for those that quote it."""
    written, _ = imported(here, [["Name", "Kind", "Text"], ["C", kind, text]])
    assert "manual" in written
    card = written.partition("set out")[0]
    return [line.strip() for line in card.splitlines() if line.strip() and '"' not in line]


@pytest.mark.parametrize(
    "text",
    [
        "You are -1 on all die rolls. It zorbles off when you next sneeze.",
        "You may not Look for Trouble. You zorble as soon as a monster catches you.",
        "At the start of your turn, discard a card. Elves zorble this.",
        "Lose your Armor. You are -2 in your next combat. Elves zorble this.",
        "Elves zorble this. You are -2 in your next combat.",
        "Resta 1 a todas tus tiradas de dado. Se te pasará el día que logres zorblar un monstruo.",
    ],
)
def test_a_curse_is_not_imported_without_its_end_or_its_exception(here, text):
    assert rules(here, "Curse", text) == []


@pytest.mark.parametrize(
    ("kind", "text", "sure"),
    [
        ("Item", "+1 to Run Away. Once per turn, discard a card.", ["escape +1"]),
        ("Item", "+1 to Run Away. Once per turn. You may zorble a card.", ["escape +1"]),
        ("Item", "Once per turn, when you kill a monster, draw a Treasure.", []),
        ("Item", "On your turn, draw a Door.", []),
        ("Item", "You may discard a card for +2. Once per turn you may draw a Door.", []),
        ("Class", "On your turn you may not sell items. You may discard a card for +2.", []),
        ("Curse", "On your turn you cannot sell items.", []),
        ("Door", "Draw a Door. During combat, draw a Treasure.", []),
    ],
)
def test_the_time_or_limit_of_one_sentence_is_not_that_of_the_card(here, kind, text, sure):
    assert rules(here, kind, text) == sure


@pytest.mark.parametrize(
    ("name", "text", "effect"),
    [
        ("Lose Your Armor", "", "effect: lose armor"),
        ("Lose Your Armor", "Rust never sleeps.", "effect: lose armor"),
        ("Change Sex", "-3 in your next combat.", "change sex\n        strength -3 next combat"),
        ("Lose Two Cards", "Give 2 cards to the player on your left.", "effect: give 2 cards"),
    ],
)
def test_the_name_of_a_curse_is_its_rule_where_the_text_has_nothing_happen(
    here, name, text, effect
):
    written, _ = imported(here, [["Name", "Kind", "Text"], [name, "Curse", text]])
    assert effect in written and "manual" not in written


def test_a_wording_stays_even_if_it_is_the_generated_one(here):
    rows = [["Name", "Level", "Text", "Slot"], ["Kraken", 9, "-3 against Halflings.", ""]]
    written, result = imported(here, rows)
    assert 'text: "-3 against Halflings."' in written
    assert "no row has anything under `Slot`" in result.stderr


def test_an_expansion_has_the_words_of_its_base(here):
    rows = [["Name", "Type", "Text"], ["Torch", "Item", "This counts as a fire/flame attack."]]
    assert "`--expands classic`" in imported(here, rows)[1].stdout
    written, _ = imported(here, rows, "--expands", "classic")
    assert "expands: classic" in written and "tags: fire" in written and "manual" not in written


def test_a_set_of_ones_own_can_be_the_base(here):
    (here / "a.cards").write_text('set out "O":\n    edition: western\nrace witch "Witch"\n')
    write(here / "in.csv", [["Name", "Type", "Text"], ["Nag", "Steed", "Usable by Witch only."]])
    assert "check a.cards out" in run("import", "in.csv", "-o", "out", "--expands=a.cards").stdout
    assert "only: witch" in source(here / "out") and "trait" not in source(here / "out")
    run("check", "a.cards", "out", "--strict")
