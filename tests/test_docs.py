"""The docs' examples are run, and the generated pages are up to date."""

import re
import runpy
import shlex

import pytest
from click.testing import CliRunner

from games import built, outcomes
from kickdoor.cli.main import kickdoor
from sources import ROOT, messages

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w+) ?([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run_session(session):
    """Each `$ kickdoor …` must print what follows it, where `…` stands for anything."""
    for command, printed in re.findall(r"^\$ kickdoor (.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
        result = CliRunner().invoke(kickdoor, shlex.split(command), catch_exceptions=False)
        pattern = ".*".join(map(re.escape, re.split(r"\s*…\s*", printed.strip())))
        assert re.fullmatch(pattern, result.output.strip(), re.DOTALL), result.output
        assert result.exit_code == 0 or re.search("error|warning|failed", printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    """A block that names a file is written to it; after `+`, it is added to it."""
    monkeypatch.chdir(tmp_path)
    for language, file, code in FENCE.findall(page.read_text(encoding="utf-8")):
        if file:
            path = tmp_path / file.removeprefix("+")
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a" if file[0] == "+" else "w", encoding="utf-8") as written:
                written.write("\n" * (file[0] == "+") + code)
        elif language == "cards":
            assert messages(code) == ""
            assert [each.message for each in outcomes(built(code)) if each.message] == []
        elif language == "console":
            run_session(code)
        elif language == "python":
            exec(code, {})
    for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists()


def test_generated_pages_are_up_to_date():
    for name, write in runpy.run_path(str(ROOT / "tools" / "reference.py"))["PAGES"].items():
        current = (ROOT / "docs" / name).read_text(encoding="utf-8")
        assert current == write(), "run `python tools/reference.py`"


def test_every_command_and_flag_is_documented():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    for name, command in kickdoor.commands.items():
        flags = [p.opts[0] for p in command.params if p.opts[0][0] == "-" and not p.hidden]
        assert [word for word in (f"kickdoor {name}", *flags) if word not in page] == []
