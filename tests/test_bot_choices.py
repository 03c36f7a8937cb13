"""What a bot makes of each sort of card, at a table laid out for the purpose."""

from collections import Counter
from functools import cache

import pytest

from games import built, bundled, decisions
from kickdoor.playtest.bots import make_bot
from kickdoor.playtest.stage import Stage
from kickdoor.runtime import game, seating, snapshot
from kickdoor.runtime.data.chance import Chance
from kickdoor.runtime.data.decisions import Decision, Option
from kickdoor.runtime.data.names import Action, Ask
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
monster golem "Golem":
    level: 10
    treasures: 3
    bad stuff: lose 3 levels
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
item crown "Crown":
    after kill if you are helper: gain 1 level
item amulet "Amulet":
    before curse: cancel
item bow "Bow":
    bonus: 5
    only: elf
item club "Club":
    bonus: 3
    only: human
item blade "Blade":
    bonus: 5
    gold: 1000
item bauble "Bauble":
    gold: 1000
curse doom "Doom":
    effect: lose 3 levels
curse moth "Moth":
    effect: lose 1 headgear
oneshot ring "Ring":
    when: before any curse
    effect: cancel
oneshot glue "Glue":
    when: before any escape
    effect: reroll
door leap "Leap":
    effect: set level to 7
door grab "Grab":
    target: 1 item of any other player
    effect: take target
class wizard "Wizard":
    ability fly "Fly":
        when: after failed_escape
        cost: discard up to 3 cards as paid
        effect: escape +1 per paid this roll
monster hound "Hound":
    level: 20
    treasures: 1
    escape -3
    bad stuff: lose 3 levels
"""


@cache
def first_turn(ana, ben="level: 1", more="doors: elf", cleo="", dice="6, 6", human=None):
    """The state after Ana's turn. The bot answers in every seat, unless `human` has an answer."""
    seats = {"ana": ana, "ben": ben, "cleo": cleo}
    lines = [
        f"    player {name}:\n" + "".join(f"        {line}\n" for line in fields.split("; "))
        for name, fields in seats.items()
        if fields
    ]
    lines += [f"    {line}\n" for line in (*more.split("; "), f"dice: {dice}")]
    cards = built(f'{CARDS}scenario "S":\n{"".join(lines)}    steps:\n        resolve\n')
    assert not cards.checked.errors
    stage, bot = (
        Stage(cards.box, *cards.checked.given[0].scenarios),
        make_bot("greedy", cards.models, 0),
    )
    while stage.state.turn == 1:
        decision = stage.decision
        answer = human and human(stage.state, decision)
        stage.game.answer(answer or bot(View(stage.state, decision.player), decision))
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
    state = first_turn("level: 8", "level: 4", "doors: golem", cleo="hand: feud")
    assert "feud" in logged(state, "play")


def happened(state, kind):
    return any(record.kind == kind for record in state.log)


@pytest.mark.parametrize(("level", "asked"), [(5, True), (9, False)])
def test_it_asks_no_helper_who_would_win_by_it(level, asked):
    state = first_turn("level: 6", f"level: {level}; table: crown", "doors: golem")
    assert (happened(state, "ask"), state.winners) == (asked, {})


@pytest.mark.parametrize(
    ("curse", "ana", "played"),
    [
        ("doom", "level: 5", True),
        ("doom", "level: 1", False),
        ("doom", "level: 5; table: amulet", False),
        ("moth", "level: 5; table: axe", False),
    ],
)
def test_it_curses_only_where_that_does_harm(curse, ana, played):
    assert (curse in logged(first_turn(ana, f"hand: {curse}", "doors: elf, elf"), "play")) == played


IN_THE_DUNGEON = """\
set t "T":
    expands: quest
curse hex "Hex":
    copies: 6
    effect: lose 1 level
scenario "S":
    player ana:
        hand: hex, hex, hex, hex, hex, hex
    player ben:
        level: 5
    steps:
        resolve
"""


def test_in_the_dungeon_it_spends_a_spare_curse_just_before_its_turn_ends():
    cards = built(IN_THE_DUNGEON)
    stage, moves = Stage(cards.box, *cards.checked.given[0].scenarios), []
    state, bot = stage.state, make_bot("greedy", cards.models, 0)
    state.dice = None  # so that they are left to chance
    while "end" not in moves:
        decision = stage.decision
        option = bot(View(state, decision.player), decision)
        if decision.kind is Ask.TURN:
            moves += ids([option.card]) if option.use else [option.action]
        stage.game.answer(option)
    assert "go" in moves
    assert set(moves[moves.index("hex") :]) == {"hex", "end"}


def test_it_lets_its_own_curse_strike_and_stops_anothers():
    assert first_turn("level: 5", "hand: doom, ring", "doors: elf, elf").players[0].level == 2
    assert first_turn("level: 5; hand: ring", "hand: doom", "doors: elf, elf").players[0].level == 5


@pytest.mark.parametrize(("ana", "ben", "glued"), [("glue", "pin", False), ("pin", "glue", True)])
def test_it_rerolls_only_a_rivals_success(ana, ben, glued):
    state = first_turn(f"level: 5; hand: {ana}", f"hand: {ben}", "doors: titan")
    assert ("glue" in logged(state, "play")) == glued


@pytest.mark.parametrize(("roll", "paid"), [("6", 2), ("1", 0)])
def test_it_pays_what_an_escape_needs_and_nothing_for_a_hopeless_one(roll, paid):
    ana = "level: 5; table: wizard; hand: titan, titan, titan"
    state = first_turn(ana, more="doors: hound", dice=roll)
    assert (logged(state, "discard"), happened(state, "escape")) == (["titan"] * paid, paid > 0)


@pytest.mark.parametrize(("level", "after"), [(2, 7), (8, 8)])
def test_it_sets_its_level_only_upwards(level, after):
    assert (
        first_turn(f"level: {level}; hand: leap", more="doors: elf, elf").players[0].level == after
    )


def test_it_steals_what_it_can_use():
    state = first_turn("hand: grab", "table: bow, club", "doors: rat")
    assert logged(state, "take") == ["club"]


@pytest.mark.parametrize(("door", "joins"), [("golem", True), ("titan", False)])
def test_it_joins_no_lost_fight(door, joins):
    def begs(state, decision):
        if decision.reason == "price":
            return max(decision.options, key=lambda option: option.number)
        asks = [option for option in decision.options if option.action == "ask"]
        return asks[0] if asks and not happened(state, "ask") else None

    state = first_turn("level: 6", "level: 6", f"doors: {door}", human=begs)
    assert (happened(state, "ask"), happened(state, "help")) == (True, joins)


@pytest.mark.parametrize(("item", "sold"), [("bauble", ["bauble"]), ("blade", [])])
def test_it_sells_no_good_gear(item, sold):
    assert logged(first_turn(f"table: {item}", more="doors: rat"), "sale") == sold


@pytest.mark.parametrize(("theirs", "mine"), [("elf, club", "club"), ("club", "bow")])
def test_it_proposes_a_trade_that_pays_both(theirs, mine):
    state = first_turn("table: bow", f"table: {theirs}", "doors: titan", cleo="level: 6")
    assert (ids(state.players[0].table), happened(state, "no_trade")) == ([mine], False)


@pytest.mark.parametrize(
    ("specs", "turns"), [(("cookbook", "western"), 25), (("quest2",), 5)], ids=["table", "dungeon"]
)
def test_it_chooses_the_same_however_the_hidden_cards_lie(specs, turns):
    cards, chance = bundled(*specs), Chance(1)
    played = game.Game(seating.shuffled(cards.box, ["Ana", "Ben", "Cleo"], 2, ()), turns)
    state, bot = played.state, make_bot("greedy", cards.models, 0)
    for decision in decisions(cards, played):
        view, shown = View(state, decision.player), [each.target for each in decision.options]
        hands = [player.hand for player in state.players if player is not decision.player]
        buried = [pile[:-1] for pile in state.discards.values()]
        hidden = [x for pile in (*hands, *state.decks.values(), *buried) for x in pile]
        hidden = [card for card in hidden if card not in shown]
        chosen, faces = bot(view, decision), [card.face for card in hidden]
        shuffled = list(faces)
        chance.shuffle(shuffled)
        for card, face in zip(hidden, shuffled, strict=True):
            card.face = face
        again = bot(view, decision)
        for card, face in zip(hidden, faces, strict=True):
            card.face = face
        assert snapshot.meaning(again) == snapshot.meaning(chosen)


@pytest.mark.parametrize("seed", [0, 1, 2**70])
def test_the_random_bot_picks_evenly_whatever_it_picked_before(seed):
    state = seating.shuffled(bundled("classic").box, ["ana", "ben", "cleo"], seed)
    bot, view = make_bot("random", {}, seed), View(state, state.active)
    options = [Option(Action.NUMBER, number=number) for number in range(3)]
    picks = []
    for _ in range(9000):
        picks.append(bot(view, Decision(state.active, Ask.NUMBER, options)).number)
        state.decisions += 1
    pairs = Counter(zip(picks[::2], picks[1::2], strict=True))
    assert list(pairs.values()) == pytest.approx([500] * 9, abs=75)


def test_it_makes_the_same_listed_move_whether_or_not_the_moves_were_listed_first():
    """A save holds only moves that are listed. In this game a bot draws the twin of a held card."""
    cards = bundled("quest", "quest2", "quest_portals")
    state = seating.shuffled(cards.box, ["ana", "ben", "cleo"], 0)
    played, bot = game.Game(state, 30), make_bot("greedy", cards.models, 0)
    while decision := played.decision:
        view = View(state, decision.player)
        chosen = bot(view, decision)
        assert snapshot.meaning(chosen) in map(snapshot.meaning, decision.options)
        assert snapshot.meaning(bot(view, decision)) == snapshot.meaning(chosen)
        played.answer(chosen)
