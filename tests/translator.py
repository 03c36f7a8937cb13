"""Helpers for tests that work on a set as its translator would, in the current folder."""

import csv
import json
from pathlib import Path

import polib
from click.testing import CliRunner

from kickdoor.cli.main import kickdoor
from kickdoor.project import build
from kickdoor.text.rules import printed_text
from sources import DATA

BOG = (DATA / "bog.cards").read_text(encoding="utf-8")


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def read(path):
    return Path(path).read_text(encoding="utf-8")


def edit(path, old, new):
    assert old in read(path)
    write(path, read(path).replace(old, new))


def run(command, typed=None, status=0):
    result = CliRunner().invoke(kickdoor, command.split(), input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def checked(language, status=0):
    return json.loads(run(f"check bog --lang {language} --format json", status=status))


def fill_in(language, translations, folder="bog"):
    """With polib, so that another program reads what Kickdoor writes, and writes what it reads."""
    catalog = polib.pofile(f"{folder}/locale/{language}.po")
    by_context = {entry.msgctxt: entry for entry in catalog}
    for context, text in translations.items():
        by_context[context].msgstr = text
    catalog.save()


def texts(language, *specs):
    built = build.load(specs or ["bog"], scenarios=False)
    wording = built.wording(language)
    return {card.id: printed_text(wording, card) for card in built.library.cards}


def names(language, spec="bog"):
    shown = json.loads(run(f"show {spec} --lang {language} --format json"))
    return {card["id"]: card["name"] for card in shown["cards"]}


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as sheet:
        return list(csv.DictReader(sheet))


def save(path, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as sheet:
        writer = csv.DictWriter(sheet, rows[0])
        writer.writeheader()
        writer.writerows(rows)
