"""What the greedy bot makes of each sort of card, at a table laid out for the purpose."""

from functools import cache

import pytest

from games import built
from kickdoor.playtest.bots import make_bot
from kickdoor.playtest.stage import Stage
from kickdoor.runtime.view import View

CARDS = """\
set t "T":
    edition: classic
counter charges "Charge"
monster rat "Rat":
    level: 1
    treasures: 1
    bad stuff: lose 1 level
monster ogre "Ogre":
    level: 6
    treasures: 1
    bad stuff: lose 1 level
monster troll "Troll":
    level: 7
    treasures: 3
    bad stuff: lose 1 level
monster titan "Titan":
    level: 20
    treasures: 1
    bad stuff: die
curse hex "Hex":
    effect: lose 1 level
race elf "Elf"
item pin "Pin":
    bonus: 1
item axe "Axe":
    bonus: 4
item stake "Stake":
    strength +6 against undead
item wand "Wand":
    charges: 1
    ability zap "Zap":
        when: your combat
        cost: subtract 1 charge from this card
        effect: strength +6 this combat
oneshot rot "Rot":
    when: any combat
    target: 1 monster
    effect:
        for target: counts as undead this combat
item sieve "Sieve":
    after reward: discard 1 of drawn
    before reward:
        may: increase 1
item sponge "Sponge":
    before level_loss:
        either: increase 1
        or: decrease 1
oneshot salve "Salve":
    when: before any level_loss
    effect: decrease 1
oneshot salt "Salt":
    when: before any level_loss
    effect: increase 1
door scry "Scry":
    effect: arrange 3 topmost doors in deck
curse toll "Toll":
    effect:
        name 1 to 3 as price
        lose price levels
door trick "Trick":
    effect: swap 1 item for 1 item from left player
curse auction "Auction":
    effect:
        may any other player: lose 1 level
        else: draw 1 treasure
curse raffle "Raffle":
    effect:
        may any other player: gain 1 level
curse nap "Nap":
    effect: end turn
curse rash "Rash":
    cannot avoid_trouble
oneshot feud "Feud":
    when: any combat
    effect: dismiss helper
"""


@cache
def first_turn(ana, ben="level: 1", more="doors: elf", cleo=""):
    """The state after Ana's turn, with the greedy bot in every seat."""
    seats = {"ana": ana, "ben": ben, "cleo": cleo}
    lines = [
        f"    player {name}:\n" + "".join(f"        {line}\n" for line in fields.split("; "))
        for name, fields in seats.items()
        if fields
    ]
    lines += [f"    {line}\n" for line in (*more.split("; "), "dice: 6, 6")]
    cards = built(f'{CARDS}scenario "S":\n{"".join(lines)}    steps:\n        resolve\n')
    assert not cards.checked.errors
    stage, bot = (
        Stage(cards.box, *cards.checked.given[0].scenarios),
        make_bot("greedy", cards.models, 0),
    )
    while stage.state.turn == 1:
        stage.game.answer(bot(View(stage.state, stage.decision.player), stage.decision))
    return stage.state


def ids(cards):
    return [card.face.key.removeprefix("t.") for card in cards]


def logged(state, kind):
    return [id for record in state.log if record.kind == kind for id in ids(record.cards)]


@pytest.mark.parametrize(("table", "played"), [("stake", True), ("pin", False)])
def test_it_changes_what_a_monster_counts_as_only_if_that_wins(table, played):
    state = first_turn(f"table: {table}; hand: rot", more="doors: ogre")
    assert ("rot" in logged(state, "play")) == played


@pytest.mark.parametrize(("door", "used"), [("ogre", ["wand"]), ("rat", [])])
def test_it_spends_a_charge_only_when_it_must(door, used):
    assert logged(first_turn("level: 2; table: wand", more=f"doors: {door}"), "use") == used


def test_it_draws_one_more_and_keeps_the_best():
    state = first_turn("level: 2; table: sieve", more="doors: rat; treasures: pin, axe")
    assert ids(state.players[0].table) == ["sieve", "axe"]


@pytest.mark.parametrize(
    ("ana", "ben", "level"),
    [
        ("table: sponge", "level: 1", 5),
        ("hand: salve", "level: 1", 5),
        ("hand: salt", "hand: salve", 4),
        ("sex: male", "hand: salt", 3),
    ],
)
def test_it_wants_less_of_its_own_bad_luck_and_more_of_a_rivals(ana, ben, level):
    assert first_turn(f"level: 5; {ana}", ben, "doors: hex, elf").players[0].level == level


def test_it_arranges_to_meet_a_monster_that_it_can_beat():
    state = first_turn("level: 3; hand: scry", more="doors: hex, titan, rat")
    assert logged(state, "kick") == ["rat"]


def test_it_names_a_low_number_that_it_must_pay():
    assert first_turn("level: 5", more="doors: toll, elf").players[0].level == 4


def test_it_swaps_its_worst_for_their_best():
    state = first_turn("table: pin, wand, axe; hand: trick", "table: pin, axe")
    assert ids(state.players[0].table).count("axe") == 2


@pytest.mark.parametrize(("door", "level"), [("auction", 3), ("raffle", 4)])
def test_it_takes_an_open_offer_only_if_it_gains(door, level):
    assert first_turn("level: 1", "level: 3", f"doors: {door}, elf").players[1].level == level


def test_it_ends_only_a_turn_that_is_going_on():
    state = first_turn("hand: nap", "hand: nap")
    assert [record.player.name for record in state.log if record.kind == "play"] == ["ben"]


def test_forced_into_trouble_it_picks_the_weakest():
    assert logged(first_turn("table: rash; hand: titan, ogre"), "trouble") == ["ogre"]


def test_it_sends_away_the_helper_of_a_leader():
    state = first_turn("level: 6", "level: 2", "doors: troll", cleo="hand: feud")
    assert "feud" in logged(state, "play")
