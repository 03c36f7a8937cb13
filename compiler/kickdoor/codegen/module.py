"""Whole modules, from the Jinja2 templates: one for a game's cards, one for its scenarios."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import assert_never

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from kickdoor import files
from kickdoor.codegen.expressions import Expressions
from kickdoor.codegen.faces import FaceWriter
from kickdoor.codegen.python import Identifiers, literal
from kickdoor.model import effects as e
from kickdoor.model.cards import Card
from kickdoor.model.library import Library
from kickdoor.model.scenarios import Claim
from kickdoor.model.words import EVENTS, PERIODS, PERMISSIONS, STATS
from kickdoor.model.words.game import Phase
from kickdoor.model.words.permissions import PermissionWord
from kickdoor.model.words.stats import StatWord

FORMAT = 1


@cache
def _template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(literal=literal, shareable=files.shareable)
    return environment.get_template(f"{name}.py.j2")


def card_source(library: Library, card: Card) -> str:
    return _template("card").render(faces=[FaceWriter(card, library.nouns, Identifiers())]).strip()


def module_source(library: Library) -> str:
    nouns, identifiers = library.nouns, Identifiers()
    limited = [noun for noun in nouns if noun.limit is not None]
    return _template("module").render(
        format=FORMAT,
        numbers=library.numbers,
        facts=_facts(),
        unprinted={id: stat.unprinted for id, stat in STATS.items() if stat.unprinted},
        edition=library.edition,
        variants=library.usual_variants,
        decks=[noun.id for noun in nouns if noun.sort == e.Sort.DECK and not noun.row],
        rows=[noun for noun in nouns if noun.row],
        weights={noun.id: noun.by for noun in limited if noun.by},
        slots={noun.id: noun.limit for noun in limited if noun.sort == e.Sort.SLOT},
        limits={noun.id: noun.limit for noun in limited if noun.sort != e.Sort.SLOT},
        lacking={noun.id: noun.lacks for noun in nouns if noun.lacks},
        traits={noun.id: noun.kind for noun in nouns if noun.kind},
        aliases={noun.id: noun.alias for noun in nouns if noun.alias and noun.sort == e.Sort.TAG},
        counters={noun.id: noun.counts_for for noun in nouns if noun.counts_for},
        cards=[FaceWriter(card, nouns, identifiers) for card in library.cards],
        rules=[FaceWriter(rule, nouns, identifiers) for rule in library.rules],
    )


def _facts() -> dict[str, list[str]]:
    """What the runtime, which imports no model, needs to know of the words."""
    both: list[tuple[str, StatWord | PermissionWord]] = [*STATS.items(), *PERMISSIONS.items()]
    return {
        "usual": [id for id, word in PERMISSIONS.items() if word.usual],
        "never_negative": [id for id, word in STATS.items() if word.never_negative],
        "remembered": [id for id, word in both if word.is_remembered],
        "of_flight": [id for id, word in both if word.matters_in == Phase.FLIGHT],
        "about_a_monster": [id for id, word in EVENTS.items() if word.subject == e.Type.MONSTER],
        "after_a_win": [id for id, word in EVENTS.items() if word.phase == Phase.TREASURE],
        "in_combat": [id for id, word in PERIODS.items() if word.in_combat],
    }


def claims_source(claims: Sequence[Claim]) -> str:
    """`CLAIMS`: for each claim, its test, the values to show if that fails, and its subjects."""
    code = Expressions(captured={})
    parts = [
        (code.condition(test), _evidence(code, test), ", ".join(map(code.read, _subjects(test))))
        for test in (claim.condition for claim in claims)
    ]
    return _template("claims").render(claims=parts)


def _subjects(claim: e.Condition | e.Number) -> list[e.Things]:
    """What a claim takes to be there."""
    match claim:
        case e.Not(operand):
            return _subjects(operand)
        case e.Compare(_, left, right) | e.Arithmetic(_, left, right):
            return [*_subjects(left), *_subjects(right)]
        case e.Stat(owner=things) | e.Is(things) | e.Same(things) | e.Quantified(members=things):
            return [things]
        case e.Has(what) | e.Count(e.Selector() as what):
            return [what.holder] if what.holder else []
        case e.Junction() | e.Time() | e.Since():
            return []
        case e.Integer() | e.Unlimited() | e.Dice() | e.Count() | e.Name():
            return []
        case _:
            assert_never(claim)


def _evidence(code: Expressions, condition: e.Condition) -> str:
    match condition:
        case e.Not(operand):
            return _evidence(code, operand)
        case e.Compare(_, left, right):
            return f"{code.number(left)}, {code.number(right)}"
        case e.Is(subject) | e.Same(subject) | e.Quantified(members=subject):
            return code.read(subject)
        case e.Has(what):
            everything = e.Term("player", e.Sort.NOUN)
            return code.candidates(
                e.Selector(what.type, everything, (), None, what.zone, what.holder)
            )
        case e.Junction() | e.Time() | e.Since():
            return "None"
        case _:
            assert_never(condition)
