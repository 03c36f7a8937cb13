"""The reader against the cards whose right reading is known: those with generated text."""

import random
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from importlib import import_module

import pytest

from games import bundled
from kickdoor.model import effects as e
from kickdoor.project import languages, wordings
from kickdoor.project.proofreader import Proofreader
from kickdoor.text.rules import generated_text
from sources import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::kickdoor.errors.Notice")
LANGUAGES = ["en", "de", "es", "es-AR"]
CARD_GAMES = ["classic", "western", "shadowrun"]
OTHERS = ["cookbook", "quest", "quest2", "quest_portals", "cookbook_quest"]
TRAITS = ["elf", "dwarf", "halfling", "warrior", "wizard", "thief", "cleric", "male", "female"]


def reader_and_cards(spec, language):
    built = bundled(spec)
    cardset = built.checked.given[0]
    names = built.checked.origins[cardset].names
    return Proofreader(built.wording(language).for_set(cardset.id), names), cardset.cards


@pytest.mark.parametrize("language", LANGUAGES)
def test_generated_text_is_read_back_and_never_as_another_meaning(language):
    """Each card is read in English and in one other language."""
    misread, whole, others = [], Counter(), LANGUAGES[1:]
    for spec in (*CARD_GAMES, *OTHERS):
        reader, cards = reader_and_cards(spec, language)
        for card in cards[others.index(language) :: len(others)] if language in others else cards:
            text = generated_text(reader.wording, card)
            read = reader.proofread(card, text)
            misread += [f"{card.key}: {each.message}" for each in read.findings]
            # `proofread` forgives whatever the generated text draws, so look behind that.
            found = [] if read.is_whole else reader.compare(card, text)[1].differences
            misread += [f"{card.key}: {each.passage(text)}" for each in found if not each.words]
            whole.update([read.is_whole] * (spec in CARD_GAMES))
    assert misread == []
    assert whole[True] >= 0.85 * whole.total()


def mutants(node, chance):
    """The node with one number, sign or trait changed, in every place where there is one."""
    if isinstance(node, e.Integer):
        yield e.Integer(chance.choice([n for n in range(1, 7) if n != node.value]))
    elif isinstance(node, e.Term) and node.sort == e.Sort.TRAIT:
        yield replace(node, id=chance.choice([id for id in TRAITS if id != node.id]))
    elif type(node) is tuple:
        for at, each in enumerate(node):
            yield from ((*node[:at], mutant, *node[at + 1 :]) for mutant in mutants(each, chance))
    elif is_dataclass(node) and not isinstance(node, e.Name):
        if isinstance(node, e.Change) and node.operator in "+-":
            yield replace(node, operator="+" if node.operator == "-" else "-")
        for part in (field.name for field in fields(node) if field.name != "shared"):
            yield from (replace(node, **{part: m}) for m in mutants(getattr(node, part), chance))


@pytest.mark.parametrize("language", LANGUAGES[:3])
def test_a_changed_number_sign_or_trait_is_caught(language):
    (reader, cards), chance = reader_and_cards("classic", language), random.Random(1)
    caught = [
        bool(reader.proofread(mutant, text).findings)
        for card, text in ((each, generated_text(reader.wording, each)) for each in cards)
        for mutant in mutants(card, chance)
        if generated_text(reader.wording, mutant) != text  # a corner shows some numbers
    ]
    assert len(caught) > 200 and sum(caught) >= 0.92 * len(caught)


@pytest.mark.parametrize("language", LANGUAGES[:3])
def test_any_text_is_read_without_a_crash(language):
    (reader, cards), chance = reader_and_cards("classic", language), random.Random(1)
    texts = [generated_text(reader.wording, card) for card in cards]
    sentences = [each + "." for text in texts for each in text.split(".")]
    lists = (x for key, x in languages.spoken(language).items() if key.startswith("reading."))
    words = [w for each in lists if isinstance(each, str) for w in each.split(",")]
    words += [*'0123456.,:;?!-+()<>&/İß"[]{}$«|»', "+2", "1-3", "d6", "<br>", "&amp;"] * 15
    joints = list(wordings.tables_of(language)["otherwise"])
    for card in chance.sample(cards, 40):
        for parts in (words, sentences, [*sentences, *joints * 200]):
            text = " ".join(chance.choices(parts, k=chance.randrange(8))).replace("*", "")
            read = reader.proofread(card, text)
            assert all(0 <= f.start <= f.end <= len(text) for f in read.findings)
            assert all(each.stumbling_block().end <= len(text) for each in read.unread)
            assert all(line.strip() for line, _ in read.reading.certain().lines)


def test_a_second_try_to_run_away_is_given_once():
    reader, cards = reader_and_cards("classic", "en")
    race = next(card for card in cards if card.kind == "race")
    text = "When you miss your first escape roll, you may lose a level and try again."
    assert "    limit: 1 per flight" in reader.proofread(race, text).certain


@pytest.mark.parametrize("language", LANGUAGES[:3])
def test_the_weights_tell_the_slips_that_they_were_learnt_from(language, monkeypatch):
    """It fails if a clue is reworded, and the weights are not learnt again."""
    monkeypatch.syspath_prepend(ROOT / "tools")
    tool, chance = import_module("slip_weights"), random.Random(1)
    path = max(each for each in tool.labelled.FILES if each.name.startswith(language))
    proofreader, some = tool.labelled.load(path, language, tool.labelled.ALL)
    hits = {True: [], False: []}
    for card, text, source in some[:25]:
        for suspect, is_guilty in tool.examples(proofreader, card, text, source, [card], chance):
            hits[is_guilty].append((suspect.score(wordings.slips()) > 0) == is_guilty)
    assert all(len(each) > 50 and sum(each) >= 0.85 * len(each) for each in hits.values())
