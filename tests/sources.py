"""Helpers for tests that start from the text of a set."""

from pathlib import Path

from kickdoor.diagnostics import Source
from kickdoor.diagnostics.render import as_text
from kickdoor.project import pipeline
from kickdoor.project.shelf import Bundle

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"


def check(text):
    return pipeline.check([Bundle("test", (Source("test.cards", text),))])


def codes(text):
    return [found.code for found in check(text).diagnostics]


def messages(text):
    return "\n\n".join(as_text(found) for found in check(text).diagnostics)


def cards(text):
    """The cards, by id, of a source that must have no error."""
    checked = check(text)
    assert not checked.errors, messages(text)
    return {card.id: card for card in checked.given[0].cards}
