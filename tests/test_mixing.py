"""The rules of docs/rules/mixing.md that turn on which sets are named, and in what order."""

import json
from pathlib import Path
from statistics import mode

import pytest
from click.testing import CliRunner

from kickdoor.api import Cards, Game, load
from kickdoor.cli.main import kickdoor
from kickdoor.errors import KickdoorError
from kickdoor.project import build
from kickdoor.runtime.seating import shuffled
from sources import DATA

# Western is the base here, so the usual hand is 2 + 2.
DEATH = """
set western_first "Western First":
    expands: western, classic

scenario "The new hand":
    {variants}
    player ana:
        level: 6
    player ben
    doors: bullrog, ancient, ancient
    dice: 1
    steps:
        ana kicks
        resolve
        ben kicks
        ben loots
        ben ends
        expect number of doors in hand of ana = {each}
        expect number of treasures in hand of ana = {each}
"""

# An id of two sets names the card of the first.
SUPER_MUNCHKIN = """
set mix "Mix":
    edition: classic
    expands: {sets}

scenario "Super Munchkin with one Class":
    player ana:
        table: cowboy
        hand: super_munchkin
    player ben
    steps:
        {refuse}ana plays super_munchkin
"""

# Two sets, each with an Elf of its own and a Hat of its own. Two players are dealt every card.
NAMESAKES = """
set {id} "{id}":
    edition: {edition}
race elf "Elf":
    copies: 4
    strength +{bonus}
item hat "Hat":
    copies: 4
    bonus: {bonus}0
    gold: 100
"""

THREE_DECKS = """
edition board "Board Game":
    format: 1
    base: classic
deck event "Event"
set quest "Quest":
    edition: board
"""


@pytest.fixture(scope="module")
def western_first() -> Cards:
    return load("western", "classic")


@pytest.fixture(scope="module")
def all_three() -> Cards:
    return load("classic", "western", "shadowrun")


def run(*arguments: object, status: int = 0) -> str:
    words = [str(argument) for argument in arguments]
    result = CliRunner().invoke(kickdoor, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def written(folder: Path, name: str, text: str) -> Path:
    path = folder / f"{name}.cards"
    path.write_text(text, encoding="utf-8")
    return path


def hand_size(game: Game) -> int:
    """That of most players, since a few cards play themselves as they are dealt."""
    return int(mode(player["hand_size"] for player in game.view(0)["players"]))


def listens(game: Game) -> bool:
    """Whether the first turn opens with a draw."""
    doors = game.view(0)["decks"]["door"]["size"]
    while game.view(0)["turn"] == 0:
        game.choose(0)
    return bool(game.view(0)["decks"]["door"]["size"] < doors)


def offered(game: Game) -> list[tuple[str, str | None]]:
    assert game.decision is not None
    return [(option.action, option.card) for option in game.decision.options]


@pytest.fixture
def namesakes(tmp_path: Path) -> Game:
    """A game in which the first player holds all four cards, and may lay them."""
    one = written(tmp_path, "one", NAMESAKES.format(id="one", edition="classic", bonus=1))
    two = written(tmp_path, "two", NAMESAKES.format(id="two", edition="shadowrun", bonus=2))
    cards = load(one, two)
    games = (Game(cards, players=2, seed=seed) for seed in range(20))
    game = next(game for game in games if len(set(game.view(0)["hand"])) == 4)
    game.choose(0)
    return game


def strength_after(game: Game, card: str) -> int:
    game.choose(offered(game).index(("play", card)))
    return int(game.view(0)["players"][0]["strength"])


def test_the_scenarios_of_mixed_games_pass() -> None:
    run("test", DATA / "mixing.cards")


def test_each_edition_adds_its_seats(western_first: Cards, all_three: Cards) -> None:
    """X02"""
    for cards, most in ((western_first, 12), (all_three, 18)):
        assert len(Game(cards, players=most).view(0)["players"]) == most
        with pytest.raises(KickdoorError, match=f"2 to {most} players"):
            Game(cards, players=most + 1)


def test_the_sets_are_shuffled_into_one_door_deck_and_one_treasure_deck() -> None:
    """X03, X04"""
    sets = ["classic", "western", "shadowrun"]
    decks = shuffled(build.load(sets, scenarios=False).box, ["ana", "ben"], 0).decks
    assert set(decks) == {"door", "treasure"}
    assert sum(map(len, decks.values())) == 168 + 168 + 177
    for pile in decks.values():
        assert {card.face.key.partition(".")[0] for card in pile[:30]} == set(sets)


def test_a_mix_with_western_deals_four_and_four(western_first: Cards) -> None:
    """X25, X33, X44"""
    assert hand_size(Game(western_first)) == 8
    assert not listens(Game(western_first))


def test_western_alone_deals_four_and_four_only_on_request() -> None:
    """X33"""
    western = load("western")
    assert hand_size(Game(western)) == 4
    assert hand_size(Game(western, variants=["faster"])) == 8


@pytest.mark.parametrize(("variants", "each"), [("", 2), ("variants: faster", 4)])
def test_faster_play_deals_four_and_four_after_death(
    tmp_path: Path, variants: str, each: int
) -> None:
    """X34"""
    assert "1 passed" in run(
        "test", written(tmp_path, "mix", DEATH.format(variants=variants, each=each))
    )


def test_a_mix_with_shadowrun_listens_at_the_door() -> None:
    """X26, X44"""
    assert listens(Game(load("classic", "shadowrun")))
    assert not listens(Game(load("shadowrun")))


def test_each_variant_of_a_mix_has_a_switch_of_its_own() -> None:
    """X44"""
    cards = load("western", "shadowrun")
    for variants, hand, listening in (
        ([], 8, True),
        (["no-faster"], 4, True),
        (["no-listening"], 8, False),
        (["no-faster", "no-listening"], 4, False),
    ):
        game = Game(cards, variants=variants)
        assert (hand_size(game), listens(game)) == (hand, listening)


def test_the_command_line_turns_a_variant_off() -> None:
    """X44"""
    play = ("play", "western", "classic", "--humans", 0, "--seed", 1, "--max-turns", 1)
    assert run(*play) == run(*play, "--variant", "faster") != run(*play, "--variant", "no-faster")


@pytest.mark.parametrize("alone", ["classic", "shadowrun"])
def test_other_sets_can_be_played_faster(alone: str) -> None:
    """X39"""
    run("play", alone, "--variant", "faster", "--humans", 0, "--seed", 1, "--max-turns", 1)


def test_the_first_set_named_is_the_base(western_first: Cards) -> None:
    """X43"""
    assert hand_size(Game(western_first, variants=["no-faster"])) == 4
    assert hand_size(Game(load("classic", "western"), variants=["no-faster"])) == 8


def test_the_matrix_comes_with_shadowrun(western_first: Cards, all_three: Cards) -> None:
    """X51: its first layer adds 1 to everyone's strength."""
    for cards, strength in ((western_first, 1), (all_three, 2)):
        assert {player["strength"] for player in Game(cards).view(0)["players"]} == {strength}


@pytest.mark.parametrize(
    ("sets", "refuse"),
    [("classic, western", ""), ("western, classic", "refuse ")],
)
def test_each_super_munchkin_follows_its_own_text(tmp_path: Path, sets: str, refuse: str) -> None:
    """X46: the Western one needs a second Class. Classic is the base either way."""
    text = SUPER_MUNCHKIN.format(sets=sets, refuse=refuse)
    assert "1 passed" in run("test", written(tmp_path, "mix", text))


def test_two_sets_can_each_have_a_card_with_one_id(namesakes: Game) -> None:
    """X46"""
    assert strength_after(namesakes, "one.hat") == 11
    assert strength_after(namesakes, "two.hat") == 31


@pytest.mark.parametrize(("first", "other", "strength"), [("one", "two", 2), ("two", "one", 3)])
def test_the_elves_of_two_sets_are_one_race_with_their_own_abilities(
    namesakes: Game, first: str, other: str, strength: int
) -> None:
    """X47"""
    assert strength_after(namesakes, f"{first}.elf") == strength
    assert ("play", f"{other}.elf") not in offered(namesakes)


@pytest.mark.parametrize("sets", [("classic", "western"), ("western", "classic")])
def test_each_card_keeps_the_terms_of_its_own_set(sets: tuple[str, str]) -> None:
    exported = json.loads(run("export", *sets, "--to", "json", "-o", "-"))
    cards = {(card["set"], card["id"]): card for card in exported["cards"]}
    assert cards["classic", "duck_of_doom"]["kind"] == "curse"
    assert cards["western", "gopher_hole"]["kind"] == "trap"
    ring, pardon = cards["classic", "wishing_ring"], cards["western", "governors_pardon"]
    assert "Curse" in ring["text"]
    assert "Trap" not in ring["text"]
    assert "Trap" in pardon["text"]
    assert "Curse" not in pardon["text"]


def test_a_set_with_other_decks_cannot_be_mixed_in(tmp_path: Path) -> None:
    quest = written(tmp_path, "quest", THREE_DECKS)
    error = run("play", "classic", quest, "--humans", 0, status=1)
    assert "error[cannot-mix]: Quest cannot be mixed into this game: its decks are" in error
    assert "play it by itself" in error


def test_a_word_cannot_be_declared_in_two_ways(tmp_path: Path) -> None:
    bridges = written(tmp_path, "bridges", 'class troll "Troll"\n')
    error = run("play", "shadowrun", bridges, "--humans", 0, status=1)
    assert "error[cannot-mix]" in error
    assert "`troll` is a race in Munchkin Shadowrun, and a class here" in error
    assert "rename `troll`" in error


def test_a_set_cannot_be_named_twice() -> None:
    error = run("play", "classic", "western", "classic", "--humans", 0, status=1)
    assert "two sets have the id `classic`" in error
    assert "name each set once" in error
