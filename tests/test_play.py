"""Trying a card by hand."""

import re
from pathlib import Path

import pytest

from commands import run
from games import decisions, playable
from kickdoor import saves
from kickdoor.runtime import invariants, snapshot

pytestmark = pytest.mark.usefixtures("here")

CARDS = """
set bog "Bog":
    expands: classic
item stick "Stick":
    bonus: 1
    gold: 100
    escape +2
scenario "A fight with a potion at hand":
    player ana:
        level: 3
        hand: stick
    player ben:
        hand: HELD
    doors: maul_rat
    steps:
        ana kicks
scenario "A full hand":
    player ana:
        hand: maul_rat, maul_rat, maul_rat, maul_rat, maul_rat, maul_rat
    player ben:
        table: chicken_on_your_head
    doors: elf, elf
    steps:
        ana kicks
scenario "A curse":
    player ana:
        level: 3
        hand: lose_1_level
    player ben:
        level: 3
        hand: HELD
    steps:
        ana kicks
"""
HANDS = ("magic_missile", "wishing_ring", "flaming_armor")
DUNGEON = """
set den "Den":
    expands: quest
scenario "At the door":
    player ana:
        hand: instant_wall
    player ben:
        level: 1
    steps:
        expect level of ana = 1
"""


@pytest.fixture(autouse=True)
def _eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def play(title, typed, *flags, held="magic_missile", cards=CARDS, status=0):
    Path("bog.cards").write_text(cards.replace("HELD", held), "utf-8")
    keys = "".join(f"{key.strip('_')}\n" for key in typed.split())
    arguments = ("play", "bog.cards", "--scenario", title, "--seed", 1, *flags)
    return run(*arguments, typed=keys, status=status).output


def screens(output):
    return re.split(r"^> .*\n", output, flags=re.MULTILINE)


def saved(name="g.json"):
    return saves.load(Path(name).read_text("utf-8"))


def test_dealt_cards_come_from_the_deck_and_survive_a_save():
    dealt = ("--deal", "Wishing Ring", "--deal", "maul_rat", "--deal", "maul_rat")
    run("play", "classic", *dealt, "--seed", 1, "--save", "g.json", typed="")
    state = saved().game.state
    hand = [card.face.key for card in state.players[0].hand]
    assert hand[:3] == ["classic.wishing_ring", "classic.maul_rat", "classic.maul_rat"]
    assert len(hand) == 8 + 3
    assert sum(card.zone != "gone" for card in state.cards) == 168 + 1  # the box has one rat


@pytest.mark.parametrize("seed", range(2))
def test_what_cannot_be_held_waits_on_its_deck_for_the_first_player(seed):
    cards = playable("quest2")
    faces = [face for face in cards.box.faces if face.copies and not face.links]
    trap = next(face for face in faces if face.role == "hazard")
    monster = next(face for face in faces if face.role == "monster")
    room = next(face for face in faces if face.role == "room" and face.back)
    keys = [trap.key, monster.key, room.back if seed % 2 else room.key]
    match = saves.begin(cards, ["A", "B", "C"], ["greedy"] * 3, seed, dealt=keys)
    for _ in decisions(cards, match.game):
        if match.game.state.turn:
            break
    match = saves.load(saves.dump(match))
    state, first = match.game.state, match.game.state.players[0]
    for decision in decisions(cards, match.game):
        if state.active is first and decision.kind == "turn":
            break
    assert [card.face.key for card in state.decks[monster.deck][-2:]] == keys[1::-1]
    match = saves.load(saves.dump(match))
    state = match.game.state
    assert not list(invariants.violations(state))
    seen = len(state.log)
    for _ in decisions(cards, match.game):
        if found := [record for record in state.log[seen:] if record.kind == "exploration"]:
            break
    assert found[0].cards[0].face.key == keys[2]


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        (["classic", "--deal", "maul_rot"], 1, "did you mean `maul_rat`"),
        (["quest", "--deal", "entrance"], 1, "cannot be dealt"),
        (["--resume", "g.json", "--deal", "elf"], 2, "leave out --resume"),
    ],
)
def test_what_cannot_be_dealt_is_refused(flags, status, said):
    assert said in run("play", *flags, status=status).output


def test_a_scenario_is_named_by_part_of_its_title():
    assert "2 scenarios have `a f`" in play("a f", "", status=1)
    assert "  A full hand\n" in play("nothing", "", status=1)
    assert "has 2 players, not 1" in play("full", "", "--players", 1, status=2)


def test_a_game_starts_from_a_scenario_and_goes_on_past_its_dice():
    play("full", "", "--players", 3, "--deal", "stick", "--save", "g.json")
    ana, ben, third = saved().game.state.players
    assert (ana.name, len(ana.hand), third.hand) == ("ana", 7, [])
    assert [card.face.key for card in ben.table] == ["classic.chicken_on_your_head"]
    assert "wins the game" in run("play", "--resume", "g.json", "--humans", 0).output


def test_a_move_is_taken_back_with_all_that_came_of_it():
    def state(typed):
        output = play("potion", typed, "--save", "g.json", "--force")
        return snapshot.capture(saved().game.state), output

    assert state("1 1 u u")[0] == state("")[0] != state("1")[0]
    assert state("2 u 1 1")[0] == state("1 1")[0]
    assert "no move to take back" in state("u")[1]


def test_a_menu_says_what_a_card_does():
    assert re.search(
        r"Play Stick — Item · \+1 Bonus · 100 Gold. \+2 to Run Away", play("potion", "")
    )


def test_ending_a_turn_warns_of_charity():
    assert "End your turn — Charity: you hold 3 cards too many" in play("full", "1 1")
    assert "Charity" not in screens(play("potion", "1 1", held="elf"))[-2]


def test_links_of_one_name_are_told_apart():
    menu = screens(play("door", "6", cards=DUNGEON))[1]
    ways = re.findall(r"on Open Passage \(To the (\w+) of Entrance\)", menu)
    assert sorted(ways) == ["east", "north", "south", "west"]


def test_a_person_says_once_which_cards_ask():
    def asked(typed):
        game = ("play", "quest", "--seed", 2, "--deal", "instant_wall", "--max-turns", 4)
        output = run(*game, "--save", "g.json", "--force", typed=typed + "1\n" * 6).output
        return output.count("Ana: You may act before the turn goes on.")

    assert asked("") > 0
    assert asked("a\n3\n1\n") == 0
    assert asked("a\n3\n4\n1\n") > 0
    assert saved().alerts[0] == saves.Alerts(False, ["quest.instant_wall"])


@pytest.mark.parametrize(("title", "typed"), [("potion", "_ 1 1 _ 1"), ("curse", "_ 2 2 1")])
def test_at_one_screen_the_game_looks_the_same_whatever_another_holds(title, typed):
    seen = {play(title, typed, "--humans", 2, held=held) for held in HANDS}
    assert len(seen) == 1
    assert "w: wait" in seen.pop()


def test_at_one_screen_a_person_breaks_into_a_combat():
    output = play("potion", "_ 1 1 w 3 2 2 2", "--humans", 2)
    assert "ben plays Magic Missile on the monsters." in output
    assert "is killed" not in output


def test_at_one_screen_a_curse_can_still_be_cancelled():
    play("curse", "_ 2 2 w 2 2 2", "--humans", 2, "--save", "g.json", held="wishing_ring")
    ben = saved().game.state.players[1]
    assert (ben.level, ben.hand) == (3, [])


def test_leaving_at_a_pause_keeps_the_combat_open():
    play("potion", "_ 1 1", "--humans", 2, "--save", "g.json")
    assert saved().game.state.combat


def test_every_prompt_shows_the_map_and_a_summary_and_the_log_is_one_key_away():
    typed = "a\n3\n1\n" + "1\n" * 14 + "l\n"
    *prompts, log, _ = screens(run("play", "quest", "--seed", 2, typed=typed).output)
    tables = [each.splitlines() for each in prompts if "You are in" in each]
    assert len(tables) > 8
    for lines in tables:
        assert any("+--" in line for line in lines[-39:])
        assert max(map(len, lines)) <= 80
    assert any("In short:" in each for each in prompts)
    assert log.count("rolls a") > "".join(prompts).count("rolls a")
    assert "Ben draws 3 Treasures." in log
