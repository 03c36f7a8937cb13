"""Each word has one whole definition, and the code and the phrases that go with it."""

import inspect
from dataclasses import MISSING, fields

import pytest

from games import built
from kickdoor.model import words
from kickdoor.model.words import ADJECTIVES, EVENTS, FORMS, MANNERS, NAMES, NOUNS, PERIODS, TIMES
from kickdoor.model.words.adjectives import Tests as Looks
from kickdoor.model.words.forms import Cost, Takes
from kickdoor.model.words.names import GivenBy
from kickdoor.project import languages
from kickdoor.runtime import api
from kickdoor.text.rules import generated_text
from sources import codes

TABLES = (
    *(FORMS, words.STATS, words.PERMISSIONS, EVENTS, ADJECTIVES, NOUNS, MANNERS, NAMES),
    *(words.ZONES, TIMES, PERIODS, words.MOVES),
)


def functions():
    """What compiled cards may call for the words, with the number of arguments for a verb."""
    for key, form in FORMS.items():
        values = [takes for _, takes in form.takes if not takes.is_literal]
        count = (
            2 + len(values) + sum("DECK" in takes or takes == Takes.COUNTERS for takes in values)
        )
        yield key, count + (Takes.DICE in values)
        if form.as_cost == Cost.AMOUNT or form.as_cost.can_be_refused:
            yield f"can_{key}", count
        if form.as_cost == Cost.OWN_PRICE:
            yield f"{key}_price", 2
    described = NOUNS | ADJECTIVES
    yield from ((id, None) for id, word in described.items() if word.tests != Looks.NOTHING)
    yield from ((id.replace(" ", "_"), 1) for id in TIMES)


def phrases():
    tables = {
        "verb": set(FORMS) - {"nothing"},
        "stat": words.STATS,
        "bonus": words.STATS,
        "permission": words.PERMISSIONS,
        "event": EVENTS,
        "adjective": [*ADJECTIVES, *(id for id, manner in MANNERS.items() if manner.order)],
        "noun": NOUNS,
        "name": [
            id
            for id, name in NAMES.items()
            if name.given_by not in (GivenBy.BINDING, GivenBy.NOTHING) and name.type != "number"
        ],
        "time": TIMES,
        "period": PERIODS,
        "duration": [
            *(f"this {id}" for id in PERIODS),
            *(f"next {id}" for id, period in PERIODS.items() if period.has_next),
        ],
    }
    return sorted(f"{table}.{id}".replace(" ", "_") for table in tables for id in tables[table])


def lacking():
    for name, count in functions():
        if not callable(getattr(api, name, None)):
            yield f"the runtime lacks the function `{name}`"
        elif count:
            try:
                inspect.signature(getattr(api, name)).bind(*range(count))
            except TypeError:
                yield f"the runtime's `{name}` must take {count} arguments"
    for language in languages.bundled_languages():
        spoken = languages.spoken(language)
        yield from (f"{language}.toml lacks `{key}`" for key in phrases() if key not in spoken)


def test_every_word_has_its_function_and_its_phrases():
    assert not (missing := list(lacking())), "\n".join(missing)


def test_a_word_without_them_is_named(monkeypatch):
    monkeypatch.setitem(FORMS, "juggle", FORMS["lose_levels"])
    said = "\n".join(lacking())
    for part in ("function `juggle`", "function `can_juggle`", "de.toml lacks `verb.juggle`"):
        assert part in said


def test_no_fact_of_a_word_has_a_default():
    for kind in {type(word) for table in TABLES for word in table.values()}:
        assert [field.name for field in fields(kind) if field.default is not MISSING] == []


def test_the_words_that_a_definition_names_exist():
    moments = {f"{timing} {id}" for id, event in EVENTS.items() for timing in event.timings}
    for form in FORMS.values():
        assert set(form.during) <= {*moments, "before"}
        assert set(form.repeats) <= set(EVENTS)
    assert {event.counts_as for event in EVENTS.values()} <= {*EVENTS, None}
    for word in ADJECTIVES.values():
        assert {*word.implies, *word.excludes} <= set(ADJECTIVES)
        assert word.as_time in (*TIMES, None)


QUEST = 'set test "Test":\n    edition: quest\n'


def test_a_card_that_drops_itself_fires_only_once():
    card = 'item map "Map":\n    gold: 100\n    after draw:\n{}        draw 1 treasure\n'
    assert codes(QUEST + card.format("")) == ["endless"]
    assert codes(QUEST + card.format("        drop this card\n")) == []


@pytest.mark.parametrize(("event", "warns"), [("crossing", True), ("hit", False)])
def test_a_card_for_a_combat_cannot_answer_an_event_outside_one(event, warns):
    card = f'dxm net "Net":\n    when: before {event}\n    effect: kill 1 monster\n'
    assert ("never-usable" in codes(QUEST + card)) == warns


def test_a_monster_says_whose_dice_it_changes():
    card = 'monster {0} "{0}":\n    level: 3\n    dice: 2\n    treasures: 1\n    {1}\n'
    card += "    bad stuff: die\n"
    cards = built(QUEST + card.format("orc", "dice -1") + card.format("imp", "your dice -1"))
    orc, imp = (
        generated_text(cards.wording("en"), cards.models[f"test.{id}"]) for id in ("orc", "imp")
    )
    assert orc != imp


def test_a_number_in_brackets_may_begin_with_a_die():
    cards = built(
        'door luck "Luck":\n    effect:\n        match (d6 + 1):\n'
        "            2 to 4: lose 1 level\n            5 to 7: nothing\n"
    )
    compile(cards.source, "cards", "exec")


@pytest.mark.parametrize(
    ("numbers", "said"),
    [("1 to 100", []), ("1 to 101", ["over-limit"]), ("6 to 1", ["over-limit"])],
)
def test_the_numbers_that_can_be_named_are_never_cut_short(numbers, said):
    card = f'door bet "Bet":\n    effect:\n        name {numbers} as n\n        gain n levels\n'
    assert codes(card) == said


@pytest.mark.parametrize(
    ("trigger", "found"),
    [
        ("after kill if you are helper: gain 1 level", ["ambiguous"]),
        ("after kill:\n        for helper: gain 1 level", []),
    ],
)
def test_on_a_monster_the_helper_is_not_you_in_a_kill(trigger, found):
    card = f'monster m "M":\n    level: 1\n    treasures: 1\n    bad stuff: die\n    {trigger}\n'
    assert codes(card) == found
