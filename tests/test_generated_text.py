"""Each bundled card's source beside its text in every language, in a file for each source file."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from games import BUNDLED, bundled
from kickdoor.export.faces import facts
from kickdoor.project.languages import bundled_languages
from kickdoor.syntax import excerpts
from kickdoor.text.rules import generated_text
from sources import DATA

NAMES = ("tour", "language", "wording", "watching", "fresh", "idioms")
SAMPLES = [DATA / f"{name}.cards" for name in NAMES]
PROSE = ("text:", "flavour:", "origin:", "copies:", "art:", "#")

pytestmark = pytest.mark.filterwarnings("ignore:.*is used only with")


class Page(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@cache
def wording_of(built_from, language):
    return bundled(built_from).wording(language)


def entry(spec, card, source):
    lines = [line for line in source.splitlines() if not line.strip().startswith(PROSE)]
    said = {}
    for language in sorted(bundled_languages(), key=lambda tag: tag != "en"):
        wording = wording_of(spec, language)
        said[language] = generated_text(wording, card)
        if language == "en":
            lines.append(f"  face  | {facts(wording, card)}")
        # A region is shown only where it differs from its language.
        general = said.get(language.rpartition("-")[0], "")
        if said[language] != general:
            lines.append(f"  {language:<5} | {said[language]}")
    return "\n".join(filter(None, lines))


@pytest.mark.parametrize("spec", [*BUNDLED, *SAMPLES], ids=lambda spec: Path(spec).stem)
def test_text(spec, snapshot):
    checked, pages = bundled(spec).checked, defaultdict(list)
    for cardset in checked.given:
        declared = checked.origins[cardset].declarations
        for card in (*cardset.cards, *cardset.rules):
            source = excerpts.extent(declared[f"{card.kind} {card.id}"]).text
            pages[Path(card.at.file).stem].append(entry(spec, card, source))
    assert pages
    for file, entries in pages.items():
        assert "\n\n".join(entries) + "\n" == snapshot(name=file, extension_class=Page)
