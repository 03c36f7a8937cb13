import json
import os
import pty
import select
import signal
import subprocess
import sys

import jsonschema
import pytest

from commands import as_json, run
from sources import DATA, ROOT

TOUR = str(DATA / "tour.cards")
WRONG = 'monster m "M":\n    level: 2\n    treasures: 1\n    strength +1 against halfing\n'


pytestmark = pytest.mark.usefixtures("here")


def test_check_counts_copies():
    assert as_json("check", "classic", "--strict") == {
        "cards": 168,
        "tiles": 0,
        "diagnostics": [],
        "texts": [],
    }


def test_check_gives_the_record_of_a_problem(tmp_path):
    (tmp_path / "m.cards").write_text(WRONG)
    assert as_json("check", "m.cards", status=1)["diagnostics"][0] == {
        "severity": "error",
        "code": "unknown-trait",
        "message": "unknown race `halfing`",
        "help": "did you mean `halfling`?",
        "file": "m.cards",
        "line": 4,
        "column": 25,
        "card": "m",
    }
    annotated = run("check", "m.cards", "--format", "github", status=1).stdout
    assert annotated.startswith("::error file=m.cards,line=4,col=25,title=unknown-trait::")


def test_a_warning_fails_only_under_strict(tmp_path):
    (tmp_path / "m.cards").write_text(WRONG.replace("halfing", "elf"))
    assert "no-bad-stuff" in run("check", "m.cards").stdout
    run("check", "m.cards", "--strict", status=1)


@pytest.mark.parametrize("command", ["test", "show", "play", "simulate"])
def test_other_commands_show_the_errors_and_stop(tmp_path, command):
    (tmp_path / "m.cards").write_text(WRONG)
    result = run(command, "m.cards", status=1)
    assert "did you mean `halfling`?" in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["check", "nowhere"], 1, "there is no set `nowhere`"),
        (["check", "."], 1, "holds no .cards file"),
        (["show", "classic", "net_trol"], 1, "did you mean `net_troll`?"),
        (["show", "classic", "--lang", "xx"], 1, "no phrases for `xx`"),
        (["explain", "unknown-tg"], 1, "did you mean `unknown-tag`?"),
        (["compile", TOUR, "-o", "."], 1, "not a file"),
        (["play", "--resume", "none.json"], 1, "cannot read none.json"),
        (["play", "--resume", TOUR], 1, "not a saved game"),
        (["play"], 2, "name a SET"),
        (["play", "classic", "--players", "9"], 2, "2 to 6 players"),
        (["play", "classic", "--players", "2", "--humans", "3"], 2, "more than the 2 players"),
        (["simulate", "classic", "--bot", "wise"], 2, "unknown bot"),
    ],
)
def test_bad_input_gets_one_clear_error(arguments, status, said):
    assert said in run(*arguments, status=status).stderr


def test_scenarios_as_json(tmp_path):
    failing = (DATA / "first.cards").read_text().replace("level of ana = 2", "level of ana = 3")
    (tmp_path / "first.cards").write_text(failing)
    report = as_json("test", TOUR, "first.cards", status=1)
    assert (report["passed"], report["failed"]) == (5, 1)
    assert report["scenarios"][0]["message"] is None
    assert "actual:   2" in report["scenarios"][-1]["message"]


def test_show_finds_a_card_by_id_or_name():
    (card,) = as_json("show", "classic", "3,872 orcs")["cards"]
    assert (card["id"], card["level"], card["treasures"]) == ("orcs", 10, 3)
    assert card["text"].startswith("+6 against Dwarves.")
    assert "def orcs_bad_stuff(c):" in run("show", "classic", "orcs", "--python").stdout


def test_users_text_is_never_markup(tmp_path):
    (tmp_path / "m.cards").write_text('item a "[bold]A[/x] :smile: \\u001b[2J"\n')
    assert "[bold]A[/x] :smile: \ufffd[2J" in run("show", "m.cards").stdout


def test_the_export_follows_its_schema(tmp_path):
    run("export", "classic", str(DATA / "language.cards"), "--to", "json", "-o", "all.json")
    exported = json.loads((tmp_path / "all.json").read_text(encoding="utf-8"))
    schema = json.loads((ROOT / "docs" / "cards.schema.json").read_text())
    jsonschema.validate(exported, schema)
    baby = next(card for card in exported["cards"] if card["id"] == "baby")
    assert (baby["bonus"], baby["treasures"]) == (-5, -1)
    baby["abilities"][0]["rule"]["operator"] = "?"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**exported, "cards": [baby]}, schema)


@pytest.mark.parametrize(
    "command",
    [
        ["compile", TOUR, "-o", "out"],
        ["export", TOUR, "--to", "json", "-o", "out"],
        ["play", TOUR, "--humans", "0", "--max-turns", "2", "--save", "out"],
    ],
)
def test_only_kickdoors_own_files_are_overwritten_without_force(tmp_path, command):
    (tmp_path / "out").write_text("mine")
    assert "--force" in run(*command, status=1).stderr
    assert (tmp_path / "out").read_text() == "mine"
    run(*command, "--force")
    run(*command, status=command[0] == "play")  # a saved game is the player's own
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize(
    "command",
    [
        ["compile", TOUR, "-o"],
        ["export", TOUR, "--to", "json", "-o"],
        ["export", TOUR, "--to", "html", "-o"],
        ["simulate", TOUR, "--games", "0", "--report"],
    ],
)
def test_a_file_that_was_edited_is_overwritten_only_with_force(tmp_path, command):
    out = tmp_path / "out"
    run(*command, out)
    text = out.read_text("utf-8")
    out.write_text(text, "utf-8-sig", newline="\r\n")
    run(*command, out)
    for edited in (f"{text[:500]}!{text[500:]}", f"{text}a note"):
        out.write_text(edited, "utf-8")
        assert "was changed" in run(*command, out, status=1).stderr
        assert out.read_text("utf-8") == edited
    run(*command, out, "--force")


def test_simulate_gives_its_totals():
    totals = as_json("simulate", "classic", "--games", "3", "--players", "3")
    assert totals["games"] == totals["finished"] == sum(totals["wins_by_seat"]) == 3
    assert totals["decisions"] > 100
    assert sum(card["drawn"] for card in totals["cards"]) > 72


def test_a_person_plays_a_whole_game():
    screen = run(
        "play", "classic", "--seed", "1", "--players", "2", typed="x\nc\nt\nl\n" + "1\n" * 999
    )
    for seen in ("Type a number", "Your hand", "Kick Open the Door", "Combat", "wins the game"):
        assert seen in screen.stdout
    assert "Ben draws 4 Doors." in screen.stdout


def test_hot_seat_asks_for_the_keyboard_before_it_shows_a_hand():
    screen = run("play", "classic", "--seed", "1", "--humans", "2", typed="\n1\n1\n").stdout
    first, second = screen.split("Pass the keyboard to ")[1:]
    assert "Ana draws 4 Doors." in screen
    assert "Floating Nose" in first
    assert "Your hand" not in second


def test_treasures_are_offered_by_typing_their_number():
    game = ("play", "classic", "--seed", "1", "--players", "2")
    before = run(*game, typed="1\n" * 60).stdout.partition(" Ask Ben for help")[0]
    typed = "1\n" * before.count("\n> ") + before.split()[-1] + "\n"
    assert " 0 no Treasure" in run(*game, typed=typed).stdout


def test_a_game_left_at_the_end_of_input_resumes_to_the_same_end():
    game = ("play", "classic", "--seed", "2", "--players", "2")
    whole = run(*game, typed="1\n" * 999).stdout
    assert "--resume g.json" in run(*game, "--save", "g.json", typed="1\n" * 9).stdout
    resumed = run("play", "--resume", "g.json", typed="1\n" * 999).stdout
    assert "wins the game" in resumed
    assert resumed[-600:] == whole[-600:]


def test_a_game_stopped_at_its_limit_can_go_on():
    game = ("play", "classic", "--seed", "2", "--humans", "0")
    assert "without a winner" in run(*game, "--max-turns", "3", "--save", "g.json").stdout
    assert run("play", "--resume", "g.json").stdout[-600:] == run(*game).stdout[-600:]


@pytest.mark.parametrize(("no_colour", "name"), [("", "g.json"), ("1", "kickdoor-save.json")])
def test_ctrl_c_on_a_terminal_saves_and_leaves_cleanly(tmp_path, no_colour, name):
    screen, theirs = pty.openpty()
    command = [sys.executable, "-m", "kickdoor", "play", "classic", "--seed", "1"]
    command += ["--save", name] * (name == "g.json")
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_colour}
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as game:
        os.close(theirs)  # so that a read fails, and does not hang, if the game dies
        seen = b""
        for typed in (b"1\n", b""):
            start = len(seen)
            while not seen[start:].endswith(b"> "):
                seen += os.read(screen, 4096)
            os.write(screen, typed)
        # Python sleeps through a signal that comes between its prompt and its read.
        for patience in (0.5, 10, 10):
            if not select.select([screen], [], [], patience)[0]:
                game.send_signal(signal.SIGINT)
            else:
                break
        while name.encode() not in seen:
            seen += os.read(screen, 4096)
        assert game.wait() == 0
    assert b"Traceback" not in seen
    assert (b"36m" in seen) != bool(no_colour)
    assert json.loads((tmp_path / name).read_text())["format"] == 1


@pytest.mark.parametrize(("cards", "in_full"), [(5, 5), (6, 1)])
def test_many_like_problems_get_a_line_each(here, cards, in_full):
    monsters = (WRONG.replace(' m "M"', f' m{n} "M{n}"') for n in range(cards))
    (here / "a.cards").write_text("".join(monsters), encoding="utf-8")
    said = run("check", "a.cards", status=1).output
    assert said.count("did you mean") == in_full
    assert all(f"a.cards:{4 * n + 4}:25" in said for n in range(cards))


def test_a_module_that_lost_its_seal_is_kept_when_it_is_compiled_again(here):
    run("compile", TOUR, "-o", "tour.py")
    edited = (here / "tour.py").read_text("utf-8").replace("kickdoor_seal", "mine")
    (here / "tour.py").write_text(edited, "utf-8")
    assert "kept as tour.py.bak" in run("compile", TOUR, "-o", "tour.py").stderr
    assert (here / "tour.py.bak").read_text("utf-8") == edited
