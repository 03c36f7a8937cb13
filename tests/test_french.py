"""The bundled French: elision, contraction, agreement and typography."""

import re

import pytest

from games import bundled
from kickdoor.text.rules import generated_text
from translator import run, texts, write

CATALOG = {
    "owl": {"name": "Hibou", "plural": "Hiboux", "gender": "m", "features": "aspirated"},
    "hydra": {"name": "Hydre", "plural": "Hydres", "gender": "f"},
}


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("cannot sell item this turn", "Vous ne pouvez pas vendre d’Objets pendant ce tour."),
        ("lose 2 big item", "Perdez 2 Gros Objets."),
        ("lose footgear", "Perdez vos Chaussures."),
        ("give 1 item to fighter", "Donnez un Objet au combattant."),
        ("give 1 item to helper", "Donnez un Objet à l’allié."),
        ("give 1 item to 1 halfling with highest level", "Donnez un Objet au Halfelin ayant"),
        ("give 1 item to 1 human with highest level", "Donnez un Objet à l’Humain ayant"),
        ("give 1 item to 1 owl with highest level", "Donnez un Objet au Hibou ayant"),
        ("give 1 item to 1 hydra with highest level", "Donnez un Objet à l’Hydre ayant"),
    ],
)
def test_words_merge_and_agree(effect, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    races = "".join(f'race {id} "{id}":\n    escape +1\n' for id in CATALOG)
    write("s/s.cards", f'{races}curse c "C":\n    effect: {effect}\n')
    rows = (
        f"trait.{id}.{form},{text}" for id, forms in CATALOG.items() for form, text in forms.items()
    )
    write("fr.csv", "\n".join(("key,translation", *rows)))
    run("translate s --lang fr --from-sheet fr.csv")
    assert texts("fr", "s")["c"].startswith(expected)


@pytest.mark.parametrize("spec", ["classic", "cookbook"])
def test_no_card_misses_an_elision_a_contraction_or_a_no_break_space(spec):
    slip = re.compile(
        r"\b(?<!-)(le|la|de|ne|que|ce|sa) [aeéêiou]|\b(de|à) (le|les|des) |\bsi ils?\b"
        r"|[^\u00a0]:|[^\u202f][;!?»]|«[^\u202f]|  ",
        re.IGNORECASE,
    )
    built = bundled(spec)
    wording = built.wording("fr")
    said = [generated_text(wording, card) for card in built.models.values()]
    assert len(said) > 50
    assert [text for text in said if slip.search(text)] == []
