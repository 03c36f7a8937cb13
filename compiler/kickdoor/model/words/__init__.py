"""Every word of the language. Each has one definition, which holds all that is known of it.

The checker, the back ends, the bots and the docs read those fields, and list no words themselves.
No field has a default, so mypy names any fact that a new word leaves out.
"""

from collections.abc import Mapping
from typing import Protocol

from kickdoor.model.effects import Identity, Permission, Rule
from kickdoor.model.words.adjectives import ADJECTIVES, MANNERS, NOUNS
from kickdoor.model.words.events import EVENTS
from kickdoor.model.words.game import Phase, Structure
from kickdoor.model.words.moves import MOVES
from kickdoor.model.words.names import NAMES
from kickdoor.model.words.permissions import PERMISSIONS
from kickdoor.model.words.places import ZONES
from kickdoor.model.words.stats import STATS
from kickdoor.model.words.times import PERIODS, TIMES
from kickdoor.model.words.verbs import FORMS, VERBS

__all__ = [
    "ADJECTIVES",
    "EVENTS",
    "FORMS",
    "MANNERS",
    "MOVES",
    "NAMES",
    "NOUNS",
    "ORIGINS",
    "PERIODS",
    "PERMISSIONS",
    "RESERVED",
    "STATS",
    "TIMES",
    "VERBS",
    "ZONES",
    "elsewhere",
    "phase_of",
]

ORIGINS = {
    "published": "Its name, numbers and mechanics are those of a published card.",
    "completed": "A published card that is known in part. The set's authors added the rest.",
    "ours": "Invented by the set's authors.",
}

# No id can be one of these, since a sentence with it would read two ways.
RESERVED = frozenset(
    """
    after against all and are as before each for from has have if in is it next not of on or
    per target their they this to totalling until up where with you your
    """.split()  # noqa: SIM905
)


class _Word(Protocol):
    @property
    def only_in(self) -> Structure | None: ...


_BY_SORT: Mapping[str, Mapping[str, _Word]] = {
    "verb": FORMS,
    "stat": STATS,
    "permission": PERMISSIONS,
    "event": EVENTS,
    "adjective": ADJECTIVES,
    "place": ZONES,
    "move": MOVES,
}


def elsewhere(structure: str, sort: str, word: str) -> Structure | None:
    """The other turn structure, if a word belongs to that alone."""
    found = _BY_SORT.get(sort, {}).get(word)
    return found.only_in if found and found.only_in != structure else None


def phase_of(rule: Rule) -> Phase:
    """When a modifier matters. For a stat that an edition or a set declares, that is unknown."""
    if isinstance(rule, Permission):
        return PERMISSIONS[rule.name].matters_in
    if isinstance(rule, Identity):
        return Phase.ANY
    return STATS[rule.stat].matters_in if rule.stat in STATS else Phase.ANY
