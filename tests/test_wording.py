"""Counters, groups, keywords and the like say all that they do, on cards and in exports."""

import json
from dataclasses import replace
from functools import cache

import pytest

from games import built, bundled
from kickdoor.export.faces import faces, facts
from kickdoor.export.json_format import tree
from kickdoor.model import effects as e
from kickdoor.model.walk import find
from kickdoor.runtime.data.state import Record
from kickdoor.runtime.view import Glimpse
from kickdoor.text.catalog import fingerprint
from kickdoor.text.narration import Narrator
from kickdoor.text.rules import generated_text
from sources import DATA
from translator import checked, edit, fill_in, read, run, texts, write

HEADER = 'set s "S":\n    expands: classic\ncounter charges "Charge"\n'
MONSTER = '\nmonster m "M":\n    level: 1\n    treasures: 1\n    bad stuff: die\n'
FRESH = DATA / "fresh.cards"
SHY = """
tag shy "Shy":
    applies: monster
    reminder: "It hates a crowd."
    strength -3
"""


@cache
def card_with(line):
    cards = built(f'{HEADER}class c "C":\n    {line}\n')
    return cards, cards.checked.given[0].cards[0]


def text(line, language="en"):
    cards, card = card_with(line)
    return generated_text(cards.wording(language), card)


def effect(*lines):
    return "\n        ".join(("after loot:", *lines))


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("before reward: increase 1", "draw 1 more Treasure"),
        ("before any reward: increase 1", "increase the number of Treasures by 1"),
        ("before level_loss: decrease 1", "lose 1 fewer level"),
        ("strength +1 if charges = 0", "if this card has no Charges"),
        ("strength + charges", "+1 in combat for each Charge on this card"),
        ("charges: 3", "Starts with 3 Charges."),
        (effect("lose (half of d6 rounded up) levels"), "roll a die and lose half that many"),
        (effect("lose armor", "else: die"), "If you have none, you die"),
        (effect("discard up to all items"), "discard any number of Items"),
        (
            effect("strength of 1 other player -1 until your next turn"),
            "until the start of your next turn",
        ),
        (
            effect("draw 3 doors as x", "discard 1 of x", "shuffle all of x"),
            "discard one of them and shuffle the rest into the Door deck",
        ),
        (effect("draw 3 doors as x", "shuffle all of x"), "shuffle those Doors into the Door deck"),
        (effect("lose (half of your items rounded up) items"), "half of your Items (rounded up)"),
        (effect("lose (half of your level) items"), "an Item for every 2 levels that you have"),
        (effect("peek 2 bottommost doors in deck"), "the bottom 2 cards of the Door deck"),
        (effect("take (your level) topmost doors in deck"), "the top X cards of the Door deck"),
        (effect("lose 1 item with lowest gold"), "lose your least valuable Item"),
        (effect("lose 1 item where (gold of it < 300)"), "worth less than 300 Gold Pieces"),
        (effect("lose 1 equipped armor item"), "lose your Armor."),
        (effect("choose 1 player as p", "if p is elf:", "    for p: die"), "Elf, they die"),
        (effect("for each player where (level of it > your level): die"), "higher than yours"),
        ("after kill if you are helper: die", "When you kill a monster as the helper,"),
        ("after loot if not your turn: die", "When you Loot the Room outside your turn,"),
        ("before reward: increase amount", "double the number of Treasures"),
        ("strength +1 if margin < 0", "if the munchkins are behind."),
        ("strength +1 if margin >= -2", "are not behind by more than 2"),
    ],
)
def test_what_is_printed(line, printed):
    assert printed in text(line)


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("cannot trade\n    cannot escape", "You cannot trade with other players or Run Away."),
        ("cannot count oneshots\n    cannot count big items", "One-shots and Big Items do not"),
        ("strength +1 if you are fighter and you have armor", "the fighter and are wearing Armor"),
        ("strength +1 if not (you have armor or you have headgear)", "no Armor and no Headgear"),
        ("strength +1 if level of helper > level of fighter", "higher than the fighter's."),
        ("strength +1 per item of fighter", "for each of the fighter's Items"),
        ("strength +1 per undead monster", "for each Undead monster in the combat"),
        ("cannot win_combat if margin < 3", "unless the munchkins lead by 3 or more"),
        ("cannot use races\n    cannot use classes", "ability from Races or Classes."),
        (
            effect("cannot escape next turn", "strength +1 next turn"),
            "you get +1 in combat and cannot Run Away",
        ),
        (
            effect("for all your items: cannot function this turn"),
            "your current Items have no effect",
        ),
        ("after any death if actor is elf: win", "When an Elf dies,"),
        ("after any arrival if actor is not you: win", "if the combat is not yours"),
        ("after help_settled if you are alone: win", "Once it is settled that nobody helps you,"),
        ("before turn: draw 1 door", "At the start of your turn, draw"),
        ("before curse: cancel", "about to strike you, cancel it."),
        ("before level_loss if amount > 1: cancel", "When you would lose more than 1 level,"),
        ("after roll if amount = 1: die", "When you roll a 1,"),
        ("after level_loss: draw amount doors", "draw that many Doors"),
        ("after any death:\n        if actor is not you: win", "When another player dies, win"),
        ("after any sale: take 1 item from actor", "take one of their Items"),
        (effect("hand_limit -2 next turn"), "your hand limit is 2 lower on your next turn"),
        (effect("discard (number of cards in hand - 2) cards in hand"), "except for 2 cards"),
        (effect("draw (gold of all your items / 500) doors"), "for every full 500 Gold Pieces"),
        (effect("set level to (half of your level rounded up)"), "half of your levels (rounded d"),
        (effect("lose (d6 - 2) levels"), "roll a die and lose levels equal to the result minus 2"),
        (effect("lose 1 card where (it is race or class)"), "lose a Race or a Class."),
        (effect("peek all cards in hand of left player"), "look at the hand of the player on"),
        (effect("contest each other player as w", "for w: win"), "highest roller wins"),
        (effect("for each player:", "    if they have armor: die"), "who is wearing Armor dies"),
        (effect("discard 1 item as x", "lose 1 item", "equip x"), "equip the discarded Item"),
    ],
)
def test_what_is_said_the_short_way(line, printed):
    assert printed in text(line)


@pytest.mark.parametrize(
    ("language", "printed"),
    [
        ("de", "Du darfst keinen Helfer haben und nicht mit anderen Spielern handeln."),
        ("es", "No puedes recibir ayuda ni hacer intercambios con otros jugadores."),
        ("fr", "Vous ne pouvez ni recevoir d’aide ni faire d’échanges avec les autres joueurs."),
        ("ru", "Ты не можешь ни принимать помощь, ни меняться с другими игроками."),
    ],
)
def test_bans_share_their_opening(language, printed):
    assert text("cannot get_help\n    cannot trade", language) == printed


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("strength +1 if {}since kill in game", ("", "not ")),
        ("strength +1 if since kill in {}", ("turn", "combat", "game")),
        ("strength +1 if your level is {}", ("odd", "even")),
        ("counts as {}elf", ("", "not ")),
        (effect("strength +1 {}"), ("next turn", "next 2 turns", "until your next turn")),
        (effect("lose (your level / 3{}) levels"), ("", " rounded up")),
        (effect("lose (half of d6{}) levels"), ("", " rounded up")),
        (effect("lose items totalling {}500 gold"), ("", "up to ")),
        (effect("for each player: give 1 item to {}"), ("left player", "you")),
        (effect("draw 3 doors as x", "discard 1 of x{}"), ("", " where (it is curse)")),
        (effect("take 1 {} door in deck"), ("topmost", "bottommost")),
        (effect("may{}: draw 1 door"), ("", " any player", " any other player")),
        (effect("lose 1 item with {} (gold of it + 1)"), ("highest", "lowest")),
        (effect("draw 3 doors as x", "discard {} of x"), ("1", "1 random", "up to 1", "all")),
    ],
)
def test_what_differs_reads_differently(line, choices):
    for language in ("en", "de", "es"):
        assert len({text(line.format(each), language) for each in choices}) == len(choices)


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "ru"])
def test_a_loss_with_a_sum_in_it_keeps_its_own_verb(language):
    said = text(effect("lose (your level - 2) items", "lose 3 levels"), language)
    assert "2" in said and "3" in said


def test_an_authors_own_stat_is_not_said_as_the_word_that_it_hides():
    cards = built(
        f'{HEADER}counter margin "Edge"\nitem i "I":\n    margin: 2\n    strength + margin'
    )
    wording, card = cards.wording(), cards.checked.given[0].cards[0]
    assert facts(wording, card) == "Item · 2 Edges"
    assert "for each Edge on this card" in generated_text(wording, card)


def test_the_log_says_how_many_counters_there_are():
    narrator = Narrator(card_with("charges: 3")[0].wording())
    record = Record("counter", None, amount=2, word="charges")
    assert narrator.line(Glimpse(record, 0)).endswith("now has 2 Charges.")


@pytest.mark.usefixtures("here")
def test_a_reminder_is_translated_and_goes_stale():
    write("bog/bog.cards", f"{SHY}{MONSTER}    tags: shy\n")
    assert texts("en")["m"].startswith("Shy (It hates a crowd.)")
    assert texts("de")["m"].startswith("Shy (Dieses Monster erhält -3.)")
    run("translate bog --lang de")
    fill_in("de", {"tag.shy.name": "scheu", "tag.shy.reminder": "Es mag kein Gedränge."})
    assert texts("de")["m"].startswith("Scheu (Es mag kein Gedränge.)")
    edit("bog/bog.cards", "-3", "-4")
    assert texts("de")["m"].startswith("Scheu (Dieses Monster erhält -4.)")
    assert "catalog-stale" in {each["code"] for each in checked("de")["diagnostics"]}


@pytest.mark.usefixtures("here")
def test_an_event_of_a_users_phrasebook_needs_no_perfect():
    write("bog/bog.cards", 'class c "C":\n    strength +1 if since death in game\n')
    write("bog/locale/en.toml", 'event.death = { before = "{who} may go", after = "{who} went" }')
    assert checked("en")["diagnostics"] == []
    assert texts("en")["c"] == "+1 if you went at any time in this game."


def test_a_keywords_bad_stuff_stays_in_its_brackets():
    keyword = 'tag rude "Rude":\n    applies: monster\n    bad stuff: lose 1 level\n'
    cards = built(f"{HEADER}{keyword}{MONSTER}    tags: rude\n")
    (face,) = faces(cards, cards.wording())
    assert face.paragraphs == [("", "Rude (Bad Stuff: Lose a level.)"), ("Bad Stuff:", "You die.")]


@pytest.mark.usefixtures("here")
def test_exports_carry_counters_and_listed_tags():
    tag = 'tag odd "Odd":\n    cards: m\n'
    write("s/s.cards", f"{HEADER}{tag}{MONSTER}    charges: 3\n    joins: undead\n")
    (card,) = json.loads(run("export s --to json -o -"))["cards"]
    assert (card["stats"], card["tags"]) == ({"charges": 3}, ["odd"])
    assert "3 Charges · Odd" in run("show s")
    run("export s --to csv -o s.csv")
    run("import s.csv -o back")
    assert json.loads(run("export back --to json -o -"))["cards"] == [card]
    assert "charges: 3" in read("s.csv")


def test_what_was_stored_of_a_card_with_no_new_word_still_fits():
    _, card = card_with(effect("lose 1 item with highest bonus", "strength +1 next turn"))
    (best,), (lasts,) = find(e.Extreme, card.abilities), find(e.Duration, card.abilities)
    assert tree(best) == {"node": "extreme", "stat": "bonus", "highest": True}
    assert tree(lasts) == {"node": "duration", "keyword": "next", "period": "turn", "anyone": False}
    assert fingerprint(card) == "408ee44c"


@pytest.mark.parametrize(
    ("spec", "id", "language", "said"),
    [
        ("classic", "drooling_slime", "en", "Lose your Footgear. If you have none, lose a level."),
        ("western", "famous_owner", "en", "+1 bonus and is worth 600 Gold Pieces more."),
        ("cookbook", "matchmaker", "en", "unless the fighter and the helper are of opposite sexes"),
        ("cookbook", "hangover", "en", "Go up a level for each of those cards."),
        ("cookbook", "tinker", "en", "put the second Item on the first Item"),
        ("cookbook", "guilt_tripper", "en", "(but only while the fighter is next to you)"),
        ("quest", "dragon_chutney", "en", "if the fighter is in your room or next door."),
        ("quest", "convenient_door", "de", "Verliere eine ausgerüstete Waffe."),
        (FRESH, "no_horse", "de", "Verliere ein Ross."),  # with a Cheat, one can have two
        ("cookbook", "robbing_hood", "en", "If another player has fewer cards in hand than you"),
        ("cookbook", "tinker", "en", "choose another of your Items that needs exactly 1 hand."),
        ("cookbook", "forty_winks", "en", "Stays in play. At the start of your turn, skip"),
        ("cookbook", "captains_sash", "en", "to help. Nobody can be forced to help in a combat"),
        ("cookbook", "old_schoolmate", "de", "du in diesem Spiel schon einmal das Geschlecht"),
        (FRESH, "curator", "en", "Lose all your Relics."),
        (
            FRESH,
            "bribe",
            "en",
            "Discard Items worth at least 300 Gold Pieces in total to go up a level.",
        ),
    ],
)
def test_what_a_card_would_say(spec, id, language, said):
    cards = bundled(spec)
    (card,) = (each for each in cards.checked.given[0].cards if each.id == id)
    assert said in generated_text(cards.wording(language), card)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (("take 1 item in discards as x", "equip x"), "and equip it"),
        (("take 1 item in discards as x", "draw 1 door", "equip x"), "equip that Item"),
        (("choose 1 item as x", "lose 1 item", "equip x"), "equip the first Item"),
        (("for each player: counts as not elf this turn",), "do not count as Elves this turn."),
        (("if d6 > 3: die", "draw 1 door"), "you die. In any case, draw a Door."),
    ],
)
def test_nothing_can_be_read_two_ways(lines, said):
    assert said in text(effect(*lines))


SEEN = "peek 3 topmost doors in deck as x"
ABILITY = 'ability a "A":\n        when: {}\n        limit: 1 per turn\n        effect:'


def ability(when, *lines):
    return "\n            ".join((ABILITY.format(when), *lines))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("after help if level of helper > level of fighter: die", "is higher than yours"),
        (effect("for helper: draw 1 door", "dismiss helper"), "draws a Door and leaves the combat"),
        (effect("cannot give_help next 2 turns"), "pauses during other players' turns."),
        (effect(SEEN, "either: take 1 of x", "or: shuffle all of x"), "or shuffle those cards"),
        (effect(SEEN, "take 2 of x", "shuffle all of x"), "shuffle the last one back"),
        (effect(SEEN, "take 1 of x", "discard 1 of x"), "left over stay where they were"),
        (effect(SEEN, "discard all of x where (it is not curse)"), "all of those cards that are"),
        (effect("display 1 random item"), "one of your Items (at random)"),
        (effect("draw (number of players) faceup doors"), "X Doors face up (X is the number of"),
        (effect("subtract charges charges from this card"), "remove all Charges from this card"),
        (effect("if d6 + your level is odd: die"), "the sum of"),
        (effect("if d6 > your level + 1: die"), "exceeds your Level by 2 or more"),
        (effect("if level of left player > 5: give 1 item to left player"), "give them an Item"),
        (effect("if level of helper > level of fighter: give 1 item to fighter"), "to the fighter"),
        (effect("counts as not elf this turn", "counts as thief this turn"), "and do not count as"),
        ("before reward: increase your level", "draw X more Treasures (X is your Level)"),
        ("before reward if margin <= 2: die", "the munchkins lead by 2 or less"),
        ("strength + charges if you are helper", "If you are the helper, you get +1 in combat for"),
        ("level_price -100 per charge", "A level costs you 100 Gold Pieces less for each"),
        ("for each player: cannot sell if their level is odd", "Players whose Level is odd cannot"),
        (ability("any combat and not since help in combat", "die"), "if you yourself have not"),
        (ability("any time", "counts as elf this turn"), "you may count as an Elf"),
        (ability("any time", "either: die", "or: win", "draw 1 door"), ". If you do, draw a Door"),
        (ability("any time", SEEN, "may: take 1 of x", "else: die"), "If you do not do the latter"),
    ],
)
def test_it_is_plain_who_and_what_is_meant(line, said):
    assert said in text(line)


def test_a_loop_ends_before_the_next_sentence():
    loop = (
        "for each player:\n            if d6 > 3: die\n            else: win\n        draw 1 door"
    )
    offer = "for each player:\n          may: die\n          then: level of monsters +1 this combat"
    for body, said in ((loop, "the game. After that, draw"), (offer, "For each who does, the")):
        cards = built(f'{HEADER}door d "D":\n    when: any combat\n    effect:\n        {body}\n')
        assert said in generated_text(cards.wording(), cards.checked.given[0].cards[0])


@pytest.mark.parametrize(
    ("language", "whose"),
    [("de", "je 2 seiner Stufen"), ("fr", "2 niveaux du monstre"), ("ru", "2 его уровня")],
)
def test_a_monsters_levels_are_not_the_players(language, whose):
    assert whose in text("after kill: draw (half of level of subject) doors", language)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("after kill:\n        for fighter: draw 1 door", "you kill this monster, draw a Door"),
        ("after escape: die", "escape from this monster"),
        ("strength +3 if since escape in game", "escaped from a monster"),
        ("bad stuff: cannot sell until kill", "until you kill a monster"),
    ],
)
def test_only_a_monsters_trigger_is_about_that_monster(line, said):
    cards = built(f'{HEADER}monster m "M":\n    level: 1\n    {line}\n')
    assert said in generated_text(cards.wording(), cards.checked.given[0].cards[0])


def test_a_number_in_a_corner_is_not_in_the_text_too():
    cards = built(
        f'{HEADER}enhancer e "E":\n    level +5\n    treasures +2\n    escape -1\n'
        'oneshot o "O":\n    bonus: 3\n'
    )
    wording = cards.wording()
    enhancer, oneshot = cards.checked.given[0].cards
    assert facts(wording, enhancer) == "Monster enhancer · +5 to Level · +2 Treasures"
    assert generated_text(wording, enhancer) == "-1 to Run Away."
    assert "+3" in facts(wording, oneshot) and "3" not in generated_text(wording, oneshot)


def test_a_sets_own_rules_are_printed_on_cards():
    cards = bundled(FRESH)
    *_, rule, variant = faces(cards, cards.wording())
    assert (rule.corners.kind, variant.corners.kind) == ("Rule", "Optional rule")
    assert variant.text == "You cannot Look for Trouble if your Level is 1."


@pytest.mark.usefixtures("here")
def test_a_declared_word_gives_its_gender_to_a_pronoun_and_can_be_a_noun():
    write(
        "bog/bog.cards",
        'set bog "Bog":\n    language: de\nrace hexe "Hexe":\n    plural: "Hexen"\n'
        'tag rute "Rute":\n    plural: "Ruten"\nitem i "I":\n    tags: rute\ncurse c "C":\n'
        "    effect:\n        for each hexe:\n"
        "            if they have 1 rute item: discard all cards in hand\n",
    )
    run("translate bog --lang de")
    fill_in("de", {"trait.hexe.gender": "f", "tag.rute.gender": "f"})
    assert texts("de")["c"].endswith("Hexe, die eine Rute hat, legt ihre ganze Hand ab.")


@pytest.mark.parametrize("language", ["de", "es"])
def test_a_language_can_do_without_the_fluent_phrases(language):
    for cards in map(bundled, ("cookbook", "quest", FRESH)):
        wording = cards.wording(language, must_exist=False)
        lacking = {key: "ENGLISH" for key in wording.book.entries if key.startswith("fluent.")}
        entries = {**wording.book.entries, **lacking}
        book = replace(wording.book, entries=entries, borrowed=frozenset(lacking))
        plain = replace(wording, book=book, books={})
        for card in cards.models.values():
            assert "ENGLISH" not in facts(plain, card) + generated_text(plain, card)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("cannot count armor", "Armor does not count"),
        (effect("choose 1 curse of any player as c", "for owner of c: die"), "its victim dies"),
        ("after curse:\n        for owner of subject: die", "the player who played it dies"),
        (effect("for each player: give 1 item to left player"), "to the player on their left"),
        (effect("draw 3 doors as x", "discard all of x where (it is curse)"), "all Curses among"),
        (
            effect("reveal all cards in hand as x", "lose 1 of x where (it is race)"),
            "Race from among",
        ),
        ("after loss if charges of this card > 0: discard this card", "discard this Class."),
        ("after any help if subject is elf: draw 1 door", "a helper, if the helper is an Elf"),
        (effect("discard (number of big items) cards in hand"), "a card from your hand for each"),
        (effect("lose (your level / 3 rounded up) levels"), "X levels (X is your Level divided by"),
        (effect("give 1 item to 1 left player"), "to the player on your left"),
        (effect("strength +1 per big item this turn"), "this turn for each Big Item"),
        (effect("draw 2 treasures as a", "draw 2 doors as b", "discard 1 of a"), "those Treasures"),
        (
            effect("name 1 to 6 as n", "roll d6 as r", "if r != n: lose r levels"),
            "lose levels equal to the result",
        ),
        (
            effect("choose 1 player as a", "choose 1 player as b", "for a: give 1 item to b"),
            "to the second chosen player",
        ),
        (
            effect("if you are elf:", "    if you are male: die", "    else: win"),
            "Otherwise, if you are an Elf, win the game.",
        ),
    ],
)
def test_a_text_has_one_reading(line, said):
    assert said in text(line)


@pytest.mark.parametrize(
    ("name", "plural"),
    [("Dutch", "Dutch players"), ("Spy", "Spies"), ("Monkey", "Monkeys"), ("Fox", "Foxes")],
)
def test_a_plural_that_is_not_given_is_guessed(name, plural):
    cards = built(f'{HEADER}race r "{name}"{MONSTER}    strength +1 against r\n')
    assert f"against {plural}." in generated_text(cards.wording(), cards.checked.given[0].cards[1])


def test_german_tells_that_card_from_this_one():
    line = effect("choose 1 card in hand as c", "draw 1 door", "discard c")
    assert "jene Karte" in text(line, "de") and "diese Karte" not in text(line, "de")


def test_a_monster_that_counts_bystanders_says_so():
    cards = built(
        f"{HEADER}{MONSTER}    strength +1 per dwarf\n    treasures +1 per fighting elf\n"
    )
    said = generated_text(cards.wording(), cards.checked.given[0].cards[0])
    assert "each Dwarf at the table" in said and said.count("at the table") == 1


@pytest.mark.parametrize(
    ("language", "said"), [("es", "a cada uno)"), ("fr", "cela vaut pour chacun)")]
)
def test_a_tie_among_recipients_is_grammatical(language, said):
    assert said in text(effect("give 1 item to player with lowest level"), language)
