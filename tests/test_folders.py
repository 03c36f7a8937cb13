"""Nothing that a user made is lost, and a stranger's set leads to no file outside its folder."""

import hashlib
import os
import re
import shutil
import struct
import subprocess
import sys
import zlib
from base64 import b64encode
from pathlib import Path

import pypdf
import pypdf.annotations
import pytest

import kickdoor
from commands import as_json, run
from kickdoor import files, saves
from kickdoor.cli import output

pytestmark = pytest.mark.usefixtures("here")

HAT = 'item hat "Hat":\n    gold: 100\n'
CAP = 'item cap "Cap":\n    gold: 200\n'
ENTRY = 'msgctxt "hat.name"\nmsgid "Hat"\nmsgstr "{}"\n'


def put(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())


def held(folder="."):
    """Each file with its bytes, and each folder."""
    return {str(p): p.is_file() and p.read_bytes() for p in Path(folder).rglob("*")}


def export(spec, form="png", *flags, status=0):
    return run("export", spec, "--to", form, "-o", "out", *flags, status=status)


def png(width, height):
    """Only its header."""
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + chunk + struct.pack(">I", zlib.crc32(chunk))


# Encodings


@pytest.mark.parametrize(
    ("name", "encoding", "said"),
    [
        ("Жаба", "cp1251", "Windows-1251"),
        ("Kröte", "cp1252", "Windows-1252"),
        *(("Жаба", each, None) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
    ],
)
def test_an_assumed_encoding_is_named_once(name, encoding, said):
    put("s.cards", HAT.replace("Hat", name).encode(encoding))
    assert as_json("show", "s.cards")["cards"][0]["name"] == name
    lines = run("test", "s.cards", "s.cards").stderr.count("s.cards is not in Unicode")
    assert lines == bool(said)
    assert (said or "") in run("check", "s.cards").stderr


def test_a_letter_far_into_a_file_counts():
    with pytest.warns(kickdoor.errors.Notice, match="1252"):
        assert files.decode(b"# plain\n" * 40_000 + "Kröte".encode("cp1252")).endswith("Kröte")


def test_what_is_not_text_is_refused():
    put("s.cards", png(1, 1))
    assert "cannot read s.cards as text" in run("check", "s.cards", status=1).stderr


@pytest.mark.parametrize(
    ("path", "text", "command"),
    [
        ("s/more.cards", 'item  x "Mütze"\n', "fmt s"),
        ("s/locale/de.po", ENTRY.format("Mütze"), "translate s --lang de"),
    ],
)
def test_the_bytes_of_a_file_in_an_assumed_encoding_are_kept(path, text, command):
    put("s/set.cards", HAT)
    put(f"{path}.bak", "older")
    put(path, mixed := text.encode() + "# geprüft\n".encode("cp1252"))
    assert f"kept as {Path(path)}.bak1" in run(*command.split()).stderr
    assert (held()[f"{Path(path)}.bak"], held()[f"{Path(path)}.bak1"]) == (b"older", mixed)
    assert run(*command.split()).stderr == ""


def test_bundled_files_need_no_chardet():
    code = "from kickdoor.cli.main import kickdoor as k; import sys\n"
    code += "k(['show', 'classic', 'thief', '--lang', 'de'], standalone_mode=False)\n"
    subprocess.run([sys.executable, "-c", code + "sys.exit('chardet' in sys.modules)"], check=True)


# Links


@pytest.mark.parametrize(
    ("link", "target", "command"),
    [
        ("s/locale", "away", "translate s --lang de"),
        ("s/locale", "away", "translate s --lang fr"),
        ("s/locale", "away", "export s --to html -o -"),
        ("s/locale/de.po", "away/de.po", "translate s --lang de"),
        ("s/locale/de.po", "away/new", "translate s --lang de"),
        ("s/locale/de.po", "s/new.sh", "translate s --lang de"),
        ("s/locale/fr.toml", "away/new", "translate s --lang fr"),
        ("s/more.cards", "away/x.cards", "fmt s"),
        ("s/more.cards", "away/x.cards", "fmt s/more.cards"),
        ("s/more.cards", "away/x.cards", "check s"),
        ("s/.kickdoor-export", "away/x.cards", "export s --to png -o s"),
        ("s/.kickdoor-export", "s/set.cards", "export s --to png -o s"),
        ("s/hat.png", "away/x.cards", "export s --to png -o s --force"),
        ("s/hat.png", "away/new", "export s --to png -o s"),
        ("s/out.csv", "away/new", "export s --to csv -o s/out.csv"),
        ("s/out", "s/out", "export s --to png -o s/out"),
        ("s/out", "s/out", "compile s -o s/out/x.py"),
        ("s/out", "s/out", "new s/out"),
        ("s/out", "s/out", "import in.csv -o s/out"),
    ],
)
def test_a_link_is_refused_and_nothing_changes(here, link, target, command):
    put("s/set.cards", HAT)
    put("away/de.po", ENTRY.format("secret"))
    put("away/x.cards", 'item  x "secret"\n')
    Path(link).parent.mkdir(exist_ok=True)
    Path(link).symlink_to(here / target)
    before, result = held(), run(*command.split(), status=1)
    assert "is a link" in result.stderr and "secret" not in result.output
    assert held() == before


@pytest.mark.parametrize("name", ["shared", "gone.cards", "more.cards.txt", "locale/German.po"])
def test_what_is_left_out_is_named(here, name):
    put("s/set.cards", HAT)
    put("away/shared/b.cards", CAP)
    if name in ("shared", "gone.cards"):
        Path("s", name).symlink_to(here / "away" / name)
    else:
        put(f"s/{name}", "")
    result = run("export", "s", "--to", "json", "-o", "-")
    (line,) = result.stderr.splitlines()
    assert str(Path("s", name)) in line and "left out" in line and "Cap" not in result.stdout


@pytest.mark.parametrize("before", ["", 'scenario "x":\n    player a\n'])
def test_an_indented_card_is_never_dropped(before):
    put("s/set.cards", HAT)
    put("s/more.cards", before + '  item b "B":\n      gold: 100\n')
    result = run("export", "s", "--to", "json", "-o", "-", status=bool(before))
    assert ("more.cards:3" if before else '"id": "b"') in result.output


@pytest.mark.parametrize("on_disk", ["kro\u0308te", "kröte"])
def test_a_picture_is_found_however_its_letters_are_composed(on_disk):
    put(f"s/{on_disk}/{on_disk}.png", png(1, 1))
    put("s/set.cards", HAT + '    art: "kro\u0308te/kröte.png"\n')
    run("check", "s", "--strict")
    assert b64encode(png(1, 1)).decode() in run("export", "s", "--to", "html", "-o", "-").stdout


def test_a_read_only_file_is_not_replaced(monkeypatch):
    put("s.cards", 'item  x "X"\n')
    monkeypatch.setattr(os, "access", lambda *_: False)  # which is never so for root
    assert "read-only" in run("fmt", "s.cards", status=1).stderr


# Exports into one folder


@pytest.mark.parametrize(("first", "second"), [("png", "png"), ("tts", "tts"), ("tts", "png")])
def test_one_export_leaves_anothers_files(first, second):
    put("a.cards", HAT)
    put("b.cards", HAT.replace("100", "300") + CAP)
    export("a.cards", first)
    theirs = {name: data for name, data in held("out").items() if "kickdoor" not in name}
    export("b.cards", second)
    both = held("out")
    put("b.cards", CAP)
    export("b.cards", second)
    assert theirs.items() <= held("out").items()
    assert len(both) > len(theirs) + 1 and both.keys() - held("out").keys()


@pytest.mark.parametrize("name", ["set.cards", "art.png", "../away.png"])
@pytest.mark.parametrize("rest", ["", "\t0\tpng s"])
def test_a_shipped_list_deletes_nothing(name, rest):
    put("s.cards", HAT)
    put(f"out/{name}", "mine")
    forged = f"out/{name}\t{hashlib.sha256(b'mine').hexdigest()}\tpng s\n"
    put("out/.kickdoor-export", f"{name}{rest}\n{forged}{forged[4:] * (name != 'art.png')}")
    export("s.cards")
    assert Path("out", name).read_text() == "mine"


def test_an_exported_picture_that_was_retouched_is_kept():
    put("s.cards", HAT)
    export("s.cards")
    put("out/hat.png", retouched := Path("out/hat.png").read_bytes() + b"!")
    assert "changed since" in export("s.cards", status=1).stderr
    put("s.cards", CAP)
    export("s.cards")
    assert Path("out/hat.png").read_bytes() == retouched


@pytest.mark.parametrize("incremental", [False, True])
def test_a_pdf_with_a_proofreaders_notes_is_kept(incremental):
    put("s.cards", HAT)
    export("s.cards", "pdf"), export("s.cards", "pdf")
    noted = pypdf.PdfWriter("out", incremental=incremental)
    noted.add_annotation(0, pypdf.annotations.Text(rect=(0, 0, 9, 9), text="Too cheap"))
    noted.write("out")
    assert "--force" in export("s.cards", "pdf", status=1).stderr


def test_a_list_of_format_1_vouches_only_for_what_looks_like_a_card():
    put("s.cards", HAT)
    put("out/.kickdoor-export", "hat.png")
    put("out/hat.png", png(500, 500))
    assert "did not write it" in export("s.cards", status=1).stderr
    put("out/hat.png", png(661, 1028))
    export("s.cards")
    assert Path("out/hat.png").stat().st_size > 1000
    assert Path("out/earlier/hat.png").read_bytes() == png(661, 1028)


def test_file_names_suit_windows():
    put("s.cards", "".join(f'item {id} "X"\n' for id in ("con", "COM1", "hat", "Hat")))
    export("s.cards")
    names = {path.stem for path in Path("out").glob("*.png")}
    assert names == {"con-2", "COM1-2", "hat", "Hat-2", "back-treasure"}
    output.write_new(Path("new"), {Path("new/aux/nul.cards"): HAT}, False)
    assert Path("new/aux-2/nul-2.cards").is_file()


# New sets


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(28, "No space left")])
@pytest.mark.parametrize(
    ("command", "step", "after"),
    [
        ("translate classic --lang de", "write_bytes", 2),
        ("import in.csv -o deep/new", "write_bytes", 1),
        ("import in.csv -o old --force", "write_bytes", 1),
        ("import in.csv -o old --force", "rename", 2),
    ],
)
def test_a_set_is_written_whole_or_not_at_all(monkeypatch, trouble, command, step, after):
    put("in.csv", "name,kind,level,bonus\nToad,monster,1,\nHat,item,,1\n")
    put("old/set.cards", HAT)
    before, usual, calls = held(), getattr(Path, step), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == after + 1:
            raise trouble
        return usual(*arguments)

    monkeypatch.setattr(Path, step, failing)
    run(*command.split(), status=1)
    assert len(calls) > after and held() == before


def test_the_commands_that_new_offers_are_quoted():
    assert f"kickdoor show {output.quoted('my set')}" in run("new", "my set").stdout
    assert output.quoted("my set") in ("'my set'", '"my set"')


# Saves

PLAY = ("play", "classic", "--humans", "0", "--max-turns", "1")


def test_a_saved_game_is_overwritten_only_by_its_continuation():
    run(*PLAY, "--save", "g.json")
    shutil.copy("g.json", "other.json")
    before = held()
    assert "--resume g.json" in run(*PLAY, "--save", "g.json", status=1).stderr
    run("play", "--resume", "other.json", "--save", "g.json", status=1)
    assert held() == before
    run("play", "--resume", "g.json", "--save", "./g.json", "--max-turns", "3")
    assert held()["g.json"] != before["g.json"]


def test_the_size_of_a_save():
    put("g.json", huge := "[" + "[]," * (saves.MAX_BYTES // 3) + "[]]")
    assert "limit of 16 MB" in run("play", "--resume", "g.json", status=1).stderr
    with pytest.raises(kickdoor.KickdoorError, match="limit of 16 MB"):
        kickdoor.Game.resume(huge)


@pytest.mark.parametrize("name", ["big.png", "big.svg"])
def test_the_size_of_a_picture(name):
    big = png(50_000, 50_000)
    inside = b'<svg><image href="data:image/png;base64,&#10;' + b64encode(big) + b'"/></svg>'
    put(f"s/{name}", big if name == "big.png" else inside)
    put("s/set.cards", HAT + f'    art: "{name}"\n')
    assert "50,000 by 50,000 pixels" in export("s", "pdf", status=1).stderr


# Odd arguments and odd text


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("export classic --to pdf -o x --bleed nan", "0 to 10"),
        ("export classic --to tts -o x --base-url example.org/cards", "https://"),
        ("export classic --to png -o -", "screen"),
        ("play classic --save -", "screen"),
        ("simulate classic --report -", "screen"),
        ("new -", "screen"),
    ],
)
def test_an_argument_that_cannot_be_meant(command, said):
    assert said in run(*command.split(), status=2).stderr
    assert held() == {}


def test_a_module_can_be_printed():
    assert run("compile", "classic", "-o", "-").stdout.startswith('"""Cards compiled')
    assert held() == {}


def test_ctrl_c_while_starting():
    code = """
import sys
class Interrupt:
    def find_spec(self, name, *_):
        if name == "click":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt())
from kickdoor.__main__ import main
main()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")


STEERING = r"\n::error::boo \u001b[33m \u009b33m ##[error]"
STEERED = f"""\
set s "S{STEERING}":
    expands: classic
monster m "M{STEERING}":
    level: 1
    treasures: 1
    copies: 99
    text: "Lose{STEERING} 5 levels."
    bad stuff: lose 1 level
scenario "x{STEERING}":
    player a
    player b
    doors: m
    steps:
        a kicks
        expect level of a = 9
"""


@pytest.mark.parametrize(
    "command",
    [
        *(f"check --format {form}" for form in ("text", "json", "github")),
        *(f"{name} --format {form}" for name in ("test", "show") for form in ("text", "json")),
        *(f"export --to {form} -o -" for form in ("json", "csv", "html")),
        *("export --to pdf -o out", "show --python", "compile -o -", "fmt --check"),
        *("play --humans 0 --max-turns 4 --seed 1", "simulate --games 1 --jobs 1 --max-turns 4"),
    ],
)
def test_a_card_steers_no_terminal_and_no_log(command):
    put("s/set.cards", STEERED)
    put("s/x\x1b[33m\n::error::boo.cards" if os.name == "posix" else "s/x.cards", 'item  x "X"\n')
    result = run(*command.split(), "s", status=command.startswith(("test", "fmt")))
    printed = (result.stdout_bytes + result.stderr_bytes).decode()
    ours = re.sub(r"(?m)^::warning file=", "", printed)
    assert printed and not re.search(r"(?m)[\x1b\x9b]|^\s*::|##\[", ours)


@pytest.mark.parametrize("command", ["compile -o -", "export --to html -o -"])
def test_what_is_passed_on_has_no_absolute_path(here, command):
    put("s/set.cards", STEERED)
    printed = run(*command.split(), here / "s").stdout
    assert "set.cards" in printed and here.name not in printed
