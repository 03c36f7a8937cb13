"""Cards with words that run from right to left."""

import pypdf
import pytest

from commands import run

pytestmark = pytest.mark.usefixtures("here")

CARDS = """
item boots "מגפי ביצה":
    bonus: 1
    gold: 400
    flavour: "המגפיים האלה תמיד רטובים, וכולם יודעים שאתה מגיע."
monster bob "Bob the Great!":
    level: 3
    treasures: 2
    flavour: "של Bob הגדול!"
    bad stuff: lose 2 levels
"""


def export(here, language, cards, form="png"):
    (here / "s.cards").write_text(f'set s "S":\n    language: {language}\n{cards}', "utf-8")
    out = here / (language if form == "png" else f"{language}.pdf")
    run("export", "s.cards", "--to", form, "-o", out)
    return out


def test_a_card_and_its_back_look_the_same_in_a_language_of_either_direction(here):
    # Neither has a phrasebook or hyphenation, so only the direction differs.
    hebrew, hindi = (
        {path.name: path.read_bytes() for path in export(here, language, CARDS).glob("*.png")}
        for language in ("he", "hi")
    )
    assert len(hebrew) == 4 and hebrew == hindi


def places(here, words):
    """How far from the left each piece of the card's text starts."""
    cards = f'item boots "Boots":\n    text: "{words}\\n{"So long that it is not centred. " * 3}"\n'
    found = {}

    def note(text, outer, inner, *_):
        found[text.strip()] = outer[4] + inner[4]

    pypdf.PdfReader(export(here, "he", cards, "pdf")).pages[0].extract_text(visitor_text=note)
    return found


def test_a_paragraph_starts_at_the_side_of_its_own_words(here):
    english, hebrew = places(here, "Wet"), places(here, "אאא")
    assert english["Wet"] < english["Boots"] == hebrew["Boots"] < hebrew["אאא"]
