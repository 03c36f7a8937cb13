"""The text check: what it finds, what it says, and what it owns up to."""

import json
import re
import tomllib
from itertools import combinations

import pytest

from commands import as_json, run
from kickdoor.diagnostics import Source
from kickdoor.project import languages, pipeline, proofing
from kickdoor.project.proofreader import Proofreader
from kickdoor.project.shelf import Bundle
from kickdoor.reading.matching import unmatched
from sources import DATA, check

NO_ESCAPE = "cannot escape\nbad stuff: lose 1 level"


def proof(text, body, kind="monster", language="en", edition="classic"):
    numbers = "level: 3\ntreasures: 1\n" * (kind == "monster")
    lines = f"{numbers}text: {json.dumps(text, ensure_ascii=False)}\n{body}".replace("\n", "\n    ")
    header = f'set s "S":\n    language: {language}\n    edition: {edition}\ntag goblin "Goblin"\n'
    checked = check(f'{header}{kind} c "C":\n    {lines}\n')
    assert not checked.errors
    return proofing.proofread(checked)


def findings(*arguments, **named):
    return proof(*arguments, **named).report.diagnostics


def verdict(*arguments, **named):
    (text,) = proof(*arguments, **named).texts
    return text.verdict


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_invented_wordings_are_told_from_their_wrong_cards(language):
    cases = tomllib.loads((DATA / "wordings.toml").read_text("utf-8"))["case"]
    right = [verdict(c[language], c["right"], c["kind"], language) for c in cases]
    wrong = [verdict(c[language], w, c["kind"], language) for c in cases for w in c["wrong"]]
    assert "contradicted" not in right and "verified" not in wrong
    assert wrong.count("contradicted") >= 0.9 * len(wrong)


@pytest.mark.parametrize(
    ("text", "right", "wrong", "about"),
    [
        ("Lose two levels.", "lose 2 levels", "lose 3 levels", "the amount"),
        ("Lose your Armor.", "lose armor", "lose headgear", "what it is about"),
        ("Discard an Item.", "lose 1 item", "may: lose 1 item", "whether there is a choice"),
        ("Lose a level.", "lose 1 level", "for each player: lose 1 level", "who is affected"),
        ("Elves lose a level.", "if you are elf: lose 1 level", "lose 1 level", "the condition"),
        (
            "Lose an Item. The player on your left chooses.",
            "for left player: lose 1 item of you",
            "lose 1 item",
            "who chooses, or how many",
        ),
        (
            "-2 in your next combat.",
            "your strength -2 next combat",
            "your strength -2 this game",
            "how long it lasts",
        ),
    ],
)
def test_each_aspect_is_compared(text, right, wrong, about):
    assert verdict(f"Bad Stuff: {text}", f"bad stuff:\n    {right}") == "verified"
    (found,) = findings(f"Bad Stuff: {text}", f"bad stuff:\n    {wrong}")
    assert found.code == "text-mismatch" and found.message.endswith(f"they differ in {about}")


@pytest.mark.parametrize(
    ("text", "body"),
    [
        (
            "+3 against Elves or Dwarves (+6 against both).",
            "strength +3 against elf\nstrength +3 against dwarf",
        ),
        ("You are at -4.", "strength +4"),
        (
            "Bad Stuff: Males lose a level. Females lose an Item.",
            "bad stuff:\n    if you are male: lose 1 level\n    else: lose 1 item",
        ),
        ("Two Elves walk into a bar. +1 against Elves.", "strength +1 against elf"),
    ],
)
def test_other_ways_to_write_the_same_agree(text, body):
    assert findings(text, body) == []


@pytest.mark.parametrize(
    ("text", "body", "code", "message"),
    [
        (
            "+4 against Elves.",
            "strength +4 against dwarf",
            "text-mismatch",
            "the text says “+4 against Elves.”; the card does “+4 against Dwarves.”; "
            "they differ in the condition",
        ),
        (
            "It has three heads.",
            "strength +5 against wizard",
            "text-omission",
            "the text leaves out: “+5 against Wizards.”",
        ),
        (
            "-1 to Run Away. Bad Stuff: You die.",
            "bad stuff: die",
            "text-promise",
            "the text says “-1 to Run Away.”; the card does not do that",
        ),
    ],
)
def test_a_message_shows_both_sides(text, body, code, message):
    assert [(found.code, found.message) for found in findings(text, body)] == [(code, message)]


def test_a_finding_is_a_warning_that_points_at_its_passage():
    (found,) = findings("Ouch. Bad Stuff: <b>Lose two levels</b>.", "bad stuff: lose 3 levels")
    assert (found.severity, found.card, found.span.text) == ("warning", "c", "Lose two levels")


def test_an_unread_sentence_is_no_warning_but_can_contradict():
    text = "Bad Stuff: When the moon is full, lose 2 levels."
    (checked,) = proof(text, "bad stuff: lose 2 levels").texts
    assert (checked.verdict, checked.unread) == ("partly", [text.removeprefix("Bad Stuff: ")])
    assert checked.notes[0].help == "reading stopped at “moon”"
    assert verdict(text, "bad stuff: lose 3 levels") == "contradicted"
    assert verdict("+3 if you wear a tie.", "strength +3") == "contradicted"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (
            "Off flutters a random small Item, and you lose it.",
            "lose 1 random small item",
            ["lose 1 small item", "lose 1 random big item", "may: lose 1 random small item"],
        ),
        (
            "The oaf on your right must zorble and lose two Items.",
            "for right player: lose 2 items",
            ["for left player: lose 2 items", "for right player: lose 1 item"],
        ),
    ],
)
def test_a_sentence_that_no_wording_fits_is_compared_by_its_words(text, right, wrong):
    found = [verdict(text, f"effect:\n    {each}", "curse") for each in (right, *wrong)]
    assert found == ["verified", *["contradicted"] * len(wrong)]


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("Lose a level on Tuesdays.", "lose 1 level"),
        ("Squander a level.", "lose 1 level"),
        ("Zorble an Item, and give it zorbly to the left.", "give 1 item to left player"),
        ("Lose half your levels, give or take.", "lose (your level / 2) levels"),
        ("Lose a level. Hop on one leg.", "lose 1 level"),
    ],
)
def test_words_that_leave_a_doubt_neither_verify_nor_contradict(text, body):
    assert verdict(text, f"effect: {body}", "curse") == "partly"


@pytest.mark.parametrize(
    ("kind", "text", "source"),
    [
        ("curse", "Lose, alas, two precious levels, you clot.", ["effect: lose 2 levels"]),
        ("curse", "Lose your (rather smelly) Armor, of course.", ["effect: lose armor"]),
        (
            "curse",
            "If you have any Big items, lose them.",
            ["effect:", "if you have 1 big item: lose all big items"],
        ),
        (
            "curse",
            "Lose two Items. If you don't have two Items, you die.",
            ["effect:", "lose 2 items", "else: die"],
        ),
        (
            "monster",
            "+1 against Elves. Tickle it and it gets -2.",
            ["strength +1 against elf", 'manual "Tickle it and it gets -2."'],
        ),
        ("monster", "Takes -2 if you have Armor.", ["strength -2 if you have armor"]),
    ],
)
def test_what_is_offered_for_a_text(kind, text, source):
    (found,) = findings(text, "", kind)
    assert [line.strip() for line in found.help.splitlines()[1:]] == source


def test_a_sentence_may_join_a_rule_to_a_manual_one():
    text = "Bad Stuff: Lose a level, and you may not speak until dawn."
    body = 'bad stuff:\n    {}\n    manual "You may not speak until dawn."'
    assert verdict(text, body.format("lose 1 level")) == "verified"
    assert verdict(text, body.format("may: lose 1 level")) == "contradicted"


@pytest.mark.parametrize(
    ("kind", "text", "body"),
    [
        ("enhancer", "Play during combat.", "treasures <= 0"),
        ("levelup", "Go up a level.", "when: since any combat"),
    ],
)
def test_a_bound_of_zero_and_a_test_of_time_must_be_said(kind, text, body):
    assert verdict(text, body, kind) == "contradicted"


def test_a_manual_rule_excuses_only_its_own_sentence():
    body = 'manual "+3 if you wear a tie."'
    assert verdict("+3 if you wear a tie.", body) == "verified"
    assert verdict("+3 if you wear a tie. +2 against Elves.", body) == "contradicted"


@pytest.mark.parametrize(
    "body", ["# mine\nbad stuff: lose 3 levels  # too harsh?\nstrength +1", "# mine"]
)
def test_the_fix_makes_the_card_agree_and_keeps_its_comments(body):
    (found, *_) = findings("+2 against Elves. Bad Stuff: Lose two levels.", body)
    assert found.help.endswith("\nstrength +2 against elf\nbad stuff: lose 2 levels")
    (span, new), old = found.fix, found.span.source.text
    mended = old[: span.start] + new + old[span.end :]
    assert mended.count("#") == old.count("#")
    assert [text.verdict for text in proofing.proofread(check(mended)).texts] == ["verified"]


def test_the_command_gives_an_account(here):
    (here / "s.cards").write_text(
        'curse a "A":\n    text: "Lose a level."\n    effect: lose 1 level\n'
        'curse b "B":\n    text: "At dusk, lose a level."\n    effect: lose 1 level\n'
        'curse c "C":\n    effect: lose 1 level\n'
    )
    said = run("check", "s.cards", "--strict").stdout
    assert "no problems.\nTexts: 1 verified, 1 only in part, 0 contradicted. `--unread`" in said
    assert "note[text-unread]" in run("check", "s.cards", "--strict", "--unread").stdout
    assert as_json("check", "s.cards")["texts"] == [
        {"card": "a", "language": "en", "verdict": "verified", "unread": []},
        {"card": "b", "language": "en", "verdict": "partly", "unread": ["At dusk, lose a level."]},
    ]
    page = run("export", "s.cards", "--to", "html", "-o", "-").stdout
    assert "1 verified, 1 only in part" in page and "text-unread" in page


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ('[wordings.lose]\n"wave goodbye to" = ""', "1 verified"),
        ('[reading]\nlose = "lose, wave goodbye to"', "no problems"),
        ('[wordings.loose]\n"a" = ""', "did you mean `lose`?"),
        ('[wordings.lose]\n"a" = "{goods}"', "has no gap {goods}"),
        ('[wordings.lose]\n"a (b" = ""', "a bracket left open"),
    ],
)
def test_a_set_can_add_wordings(here, table, said):
    (here / "s" / "locale").mkdir(parents=True)
    (here / "s" / "locale" / "en.toml").write_text(table)
    (here / "s" / "s.cards").write_text(
        'curse a "A":\n    text: "Wave goodbye to your Armor."\n    effect: lose armor\n'
    )
    assert said in run("check", "s", status=int("wordings" in table and "1 " not in said)).stdout


def test_an_omission_is_accepted_by_the_cards_side_or_by_words_for_it():
    for words in ("Bad Stuff: Lose 2 levels.", "lose 2 levels"):
        body = f'accept: "{words}"\nstrength +1\nbad stuff: lose 2 levels'
        assert findings("+1.", body) == [] and verdict("+1.", body) == "partly"


def test_accepting_a_finding_silences_that_one_only():
    text, body = "+2 against Elves. Bad Stuff: Lose two levels.", "bad stuff: lose 3 levels"
    assert len(findings(text, body)) == 2
    (left,) = findings(text, f'accept: "Lose two levels"\n{body}')
    assert left.code == "text-promise"
    mended = 'accept: "Lose two levels"\nstrength +2 against elf\nbad stuff: lose 2 levels'
    assert [found.code for found in findings(text, mended)] == ["text-accept"]


def test_another_editions_term_is_found_but_a_joke_about_one_is_not():
    (found,) = findings(
        "Hebt eine Falle auf.", "when: before curse\neffect: cancel", "oneshot", "de"
    )
    assert (found.code, found.span.text) == ("text-term", "Falle")
    assert "Fluch" in found.message
    assert (
        findings("Eine Falle! Schlimme Dinge: Du stirbst.", "bad stuff: die", language="de") == []
    )


@pytest.mark.parametrize(
    ("text", "body", "tuteo"),
    [
        ("Pierdes un Nivel.", "effect: lose 1 level", ["Pierdes"]),
        ("Descarta un Ítem.", "effect: discard 1 item", ["Descarta"]),
        ("Si eres Elfo, perdés un Nivel.", "effect:\n    if you are elf: lose 1 level", ["eres"]),
        ("Descartá un Ítem.", "effect: discard 1 item", []),
        ("Te roba un Ítem.", "effect: lose 1 item", []),
        ("La víctima descarta un Ítem.", "effect: discard 1 item", []),
    ],
)
def test_tuteo_is_found_in_a_text_with_voseo(text, body, tuteo):
    assert [found.span.text for found in findings(text, body, "curse", "es-AR")] == tuteo
    assert findings(text, body, "curse", "es") == []


def test_a_sets_own_words_are_read():
    source = """
race goblin "Goblin"
monster m "M":
    level: 1
    treasures: 1
    text: "+2 against Goblins. Bad Stuff: You die."
    strength +2 against {}
    bad stuff: die
"""
    counts = [
        len(proofing.proofread(check(source.format(t))).report.diagnostics)
        for t in ("goblin", "elf")
    ]
    assert counts == [0, 1]


@pytest.mark.parametrize(
    ("language", "text", "right", "wrong"),
    [
        ("en", "+1 die.", "dice +1", "strength +1"),
        ("en", "-1 to search rolls.", "search -1", "dice -1"),
        ("de", "+2 Bewegungspunkte.", "move +2", "move +1"),
        ("de", "+1 auf die maximalen Lebenspunkte.", "max_health +1", "backpack +1"),
        ("es", "Al matar, pierdes 2 puntos de Vida.", "after kill: lose 2 health", "move -2"),
        ("en", "+3 against Goblins.", "strength +3 against goblin", "strength +3 against dragon"),
        ("en", "+3 against Undead.", "strength +3 against undead", "strength +3"),
    ],
)
def test_the_dungeons_numbers_and_any_tag_of_monsters_are_read(language, text, right, wrong):
    assert findings(text, right, "item", language, "quest") == []
    assert findings(text, wrong, "item", language, "quest")


@pytest.mark.parametrize(
    "effect",
    [
        "counts as «elf|dwarf|not elf» next turn",
        "strength -1 «next combat|next 2 combats|next 3 combats|until your next combat»",
        "if since death in «turn|combat|game»: lose 1 level",
        "may«| any player| any other player»: lose 1 level",
        "for 1 player with lowest («number of items|number of cards in hand»): lose 1 level",
        "lose 1 item «in middle|in discards|of owner of this card|of left player»",
        "lose 1 «handheld |»item",
        "take items in middle totalling «up to |»500 gold",
        "if your level is «odd|even»: die",
        "lose (half of your level« rounded up|») levels",
        "«add 1 charge to|add 2 charges to|subtract 1 charge from» this card",
        "name «1 to 6|2 to 6|1 to 5» as n\n        lose n levels",
        "swap 1 item for «1|2|up to 2» items from left player",
        "reveal 2 items as a\n        reveal 2 cards in hand as b\n        lose 1 of «a|b»",
        "for owner of «this card|1 monster»: lose 1 level",
    ],
)
def test_effects_that_differ_in_one_word_never_have_the_same_facts(effect):
    start, ways, end = re.split("[«»]", effect)
    cards = "".join(
        f'curse c{n} "C{n}":\n    effect:\n        {start}{way}{end}\n'
        for n, way in enumerate(ways.split("|"))
    )
    reader, cards = reader_of(f'counter charges "Charge"\n{cards}')
    for one, other in combinations(map(reader.facts, cards), 2):
        assert any(unmatched(one, other))


def reader_of(cards):
    source = Source("x.cards", f'set x "X":\n    expands: classic\n{cards}')
    checked = pipeline.check([Bundle("x", (source,))])
    assert not checked.errors
    (cardset,) = checked.given
    wording = languages.wording(checked.library, "en", checked.origins).for_set(cardset.id)
    return Proofreader(wording, checked.origins[cardset].names).reader, cardset.cards


@pytest.mark.parametrize(
    ("kind", "text", "body"),
    [
        ("monster", "Bad Stuff: Lose a level. Nobody ever escapes, by Jove.", NO_ESCAPE),
        ("curse", "Dwarves -3, gadzooks", "effect:\n    if you are dwarf: strength -3 next combat"),
        ("curse", "Alas, no feet for thee", "cannot carry footgear items"),
        (
            "monster",
            "Bad Stuff: It takes 2 Items from you - one apiece for both neighbours to pick.",
            "bad stuff:\n    for each neighbouring player: discard 1 item of you",
        ),
    ],
)
def test_an_effect_that_is_put_in_other_words_is_no_warning(kind, text, body):
    assert verdict(text, body, kind) != "contradicted"


@pytest.mark.parametrize(
    ("kind", "text", "body"),
    [
        ("monster", "Bad Stuff: Kindly skip whichever turn comes up.", "bad stuff: nothing"),
        ("monster", "+3 whilst thy Armor gleams.", "strength +3"),
        ("levelup", "Go up a level.", "when: after kill"),
    ],
)
def test_what_only_one_side_has_is_not_passed_over(kind, text, body):
    assert verdict(text, body, kind) == "contradicted"


@pytest.mark.parametrize(
    ("kind", "text", "source"),
    [
        (
            "curse",
            "You count as an Elf until your next turn.",
            "counts as elf until your next turn",
        ),
        ("curse", "You cannot trade for your next two turns.", "cannot trade next 2 turns"),
        ("curse", "Put one Item on the bottom of the deck.", "return 1 item to bottom"),
        ("curse", "Discard all your Hand items.", "lose all handheld items"),
        ("curse", "Draw 3 Treasures. Discard one of them.", "lose 1 of it2"),
        ("curse", "Your turn ends.", "end turn"),
        ("curse", "Tritt eine weitere Tür ein.", "kick again"),
        ("curse", "Mische deine Hand in den Stapel.", "shuffle all cards in hand"),
        ("curse", "Ein beliebiger Spieler darf einen Gegenstand ablegen.", "may any player"),
        ("monster", "Can join any combat with Undead or Goblins.", "joins: undead, goblin"),
        ("class", "When a player finishes a combat, if they are dead, draw a Door.", "if actor"),
        ("class", "When you win a combat, go up a level.", "after won_combat: gain 1 level"),
    ],
)
def test_groups_places_and_turns_are_read(kind, text, source):
    language = "de" if text.startswith(("Tritt", "Mische", "Ein ")) else "en"
    assert source in findings(text, "", kind, language)[0].help


@pytest.mark.parametrize(
    ("kind", "text", "kept"),
    [
        ("curse", "Alas, feet are not for thee", True),
        ("monster", "Bad Stuff: Lose a level. This happens but once.", True),
        ("monster", "Bad Stuff: Lose a level. It crushes your sword.", True),
        ("monster", "Bad Stuff: It crushes your toes. Lose a level.", False),
    ],
)
def test_a_story_that_could_be_a_rule_is_kept_as_manual(kind, text, kept):
    numbers = ":\n    level: 1\n    treasures: 1\n    bad stuff: die" * (kind == "monster")
    reader, (card,) = reader_of(f'{kind} c "C"{numbers}\n')
    assert any("manual" in line for line, _ in reader.read(card, text).certain().lines) == kept


@pytest.mark.parametrize(
    ("kind", "text", "body"),
    [
        ("class", "You have the ability to win ties.", "can win_ties"),
        ("class", "You can carry several Big items.", "big_limit = unlimited"),
        ("curse", "Skip the rest of this turn.", "effect: end turn"),
        ("curse", "Lose two items of the victim's choice.", "effect: lose 2 items"),
        ("oneshot", "Stops any one curse.", "when: before any curse\neffect: cancel"),
        (
            "monster",
            "If you kill it, gain a level. Bad Stuff: Death.",
            "after won_combat: gain 1 level\nbad stuff: die",
        ),
    ],
)
def test_another_way_to_write_the_same_rule_is_verified(kind, text, body):
    assert verdict(text, body, kind) == "verified"


def test_the_stem_of_a_declared_word_is_no_word():
    reader, (card,) = reader_of('race orc "Orc":\n    escape +1\n')
    (sentence,) = reader.read(card, "Tea or cake for Elves.").sentences
    assert set(sentence.found("trait")) == {"elf"}


@pytest.mark.parametrize(
    ("kind", "text", "right", "wrong"),
    [
        ("item", "Takes two hands.", "bonus: 1\nhands: 2", "bonus: 1\nhands: 1"),
        ("item", "Headgear.", "bonus: 1\nslot: headgear", "bonus: 1\nslot: armor"),
        (
            "door",
            "Choose another player. They lose a level.",
            "target: 1 other player\neffect:\n    for target: lose 1 level",
            "effect: lose 1 level",
        ),
        (
            "monster",
            "Draw an extra Treasure when you kill it. Bad Stuff: You die.",
            "before reward: increase 1\nbad stuff: die",
            "before reward: increase 2\nbad stuff: die",
        ),
        (
            "curse",
            "You zorble along so zorbly, as the Elves did in the olden days, and lose two levels.",
            "effect: lose 2 levels",
            "effect: lose 3 levels",
        ),
        ("enhancer", "It zorbles by 4 levels.", "level +4", "level +6"),
        (
            "oneshot",
            "Zorble it in any combat for a Door.",
            "when: any combat\neffect: draw 1 door",
            "when: your combat\neffect: draw 1 door",
        ),
        (
            "item",
            "Zorbly +2 against Undead, zorbly.",
            "bonus: 1\nstrength +2 against undead",
            "bonus: 1\nstrength -2 against undead",
        ),
        (
            "curse",
            "You get -4 in your next combat and cannot Run Away.",
            "effect:\n    strength -4 next combat\n    cannot escape next combat",
            "effect:\n    strength -4 next combat\n    cannot escape this game",
        ),
    ],
)
def test_only_the_wrong_card_gets_a_warning(kind, text, right, wrong):
    assert verdict(text, right, kind) != "contradicted" == verdict(text, wrong, kind)


@pytest.mark.parametrize(("story", "codes"), [("Ay", []), ("Qué pena", ["text-region"])])
def test_a_text_with_no_accents_needs_none_for_its_region(story, codes):
    text = f"Cosas malas: {story}. Bajas un Nivel."
    found = findings(text, "bad stuff: lose 1 level", language="es-AR")
    assert [each.code for each in found if each.severity == "warning"] == codes


def test_a_sentence_of_the_generated_text_draws_no_warning_though_it_is_misread():
    text = "Lose all your Items worth less than 300 Gold Pieces."
    body = "effect:\n    for each item:\n        if gold of it < {}: lose it"
    assert verdict(text, body.format(300), "curse") == "partly"
    assert verdict(text, body.format(400), "curse") == "contradicted"


def test_a_second_player_can_do_the_same():
    text = (
        "The player on your left takes one of your Items. The player on your right does the same."
    )
    taking = "\n    for {} player: take 1 item from you"
    bodies = (f"effect:{taking.format('left')}{taking.format(x)}" for x in ("right", "left"))
    found = [verdict(text, body, "curse") for body in bodies]
    assert found == ["verified", "contradicted"]


def test_a_roll_on_other_faces_is_a_finding():
    text, body = "Roll a die. On a 1 or 2, lose a level.", "effect:\n    if d6 <= {}: lose 1 level"
    assert [verdict(text, body.format(n), "curse") for n in (2, 3)] == ["verified", "contradicted"]
