"""The bundled Russian: counting, cases, animacy, and a game that gives no player a gender."""

import re

import pytest

from kickdoor.project import languages
from kickdoor.text.phrasebook import templates_of
from translator import fill_in, run, texts, write


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(lines, declarations=""):
    cards = (f'curse c{n} "C":\n    effect: {line}\n' for n, line in enumerate(lines))
    write("bog/bog.cards", declarations + "".join(cards))
    found = texts("ru")
    return {line: found[f"c{n}"] for n, line in enumerate(lines)}


def test_a_noun_and_its_adjective_agree_with_their_number():
    expected = {
        "lose 1 level": "Потеряй 1 уровень.",
        "lose 2 levels": "Потеряй 2 уровня.",
        "lose 5 levels": "Потеряй 5 уровней.",
        "discard 11 cards in hand": "Сбрось 11 карт с руки.",
        "discard 21 cards in hand": "Сбрось 21 карту с руки.",
        "discard 22 cards in hand": "Сбрось 22 карты с руки.",
        "lose 2 big items": "Потеряй 2 Большие шмотки.",
        "lose 5 big items": "Потеряй 5 Больших шмоток.",
        "lose up to 2 big items": "Потеряй до 2 Больших шмоток.",
    }
    assert said(expected) == expected


def test_the_accusative_of_a_living_thing_is_its_genitive():
    expected = {
        "take 1 monster in discards": "Забери одного монстра из сброса.",
        "take 2 monsters in discards": "Забери 2 монстров из сброса.",
        "take 21 monsters in discards": "Забери 21 монстра из сброса.",
        "take 22 monsters in discards": "Забери 22 монстра из сброса.",
        "take 2 classes in discards": "Забери 2 Класса из сброса.",
    }
    assert said(expected) == expected


def test_a_declared_word_is_declined_by_its_catalog_or_as_a_regular_one():
    words = 'race witch "Witch"\nrace gnome "Gnome"\nrace ghost "Ghost"\ntag wet "wet"\n'
    expected = {
        "lose 2 wet items": "Потеряй 2 мокрые шмотки.",
        "give 1 item to 1 witch": "Отдай 1 шмотку другой Ведьме.",
        "give 1 item to 1 ghost": "Отдай 1 шмотку другой Тени.",
        "give 1 item to 1 gnome": "Отдай 1 шмотку другому Гному.",
    }
    said(expected, words)
    run("translate bog --lang ru")
    forms = {
        "trait.witch": {"name": "Ведьма", "plural": "Ведьмы", "gender": "f"},
        "trait.ghost": {"name": "Тень", "plural": "Тени", "gender": "f", "dat": "Тени"},
        "trait.gnome": {"name": "Гном", "plural": "Гномы", "gender": "m", "features": "animate"},
        "tag.wet": {"name": "мокрый", "root": "мокр"},
    }
    fill_in("ru", {f"{key}.{form}": word for key in forms for form, word in forms[key].items()})
    assert said(expected, words) == expected


def test_the_log_puts_no_player_in_the_past_tense():
    lines = [
        template
        for key, entry in languages.spoken("ru").items()
        if key.startswith("log.")
        for template in templates_of(entry)
        if template.startswith("{who}")
    ]
    assert len(lines) > 50
    assert [line for line in lines if re.match(r"\{who\} (не )?\w+л(а|ся|ась)?\b", line)] == []
