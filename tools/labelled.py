"""Cards whose text is known to mean their effects, and readers that have not been tuned on them."""

import re
from functools import cache
from pathlib import Path
from random import Random

from kickdoor.project import build, wordings
from kickdoor.project.proofreader import Proofreader
from kickdoor.reading.lexicon import Lexicon
from kickdoor.syntax import excerpts
from kickdoor.text.rules import generated_text

ROOT = Path(__file__).parents[1]
FILES = sorted((ROOT / "tools" / "corpus").glob("*.cards"))
ALL, NONE = 0, 1  # of the wordings; any other number is the seed for some of them
_SPELT = re.compile(r"(?<![{\w])[a-z]+")


def load(spec, language, kept):
    """A proofreader for the set, and each card with its text and its source."""
    built = build.load([str(spec)], scenarios=False)
    cardset = built.checked.given[0]
    origin, wording = built.checked.origins[cardset], built.wording(language).for_set(cardset.id)
    proofreader = Proofreader(wording, origin.names, Lexicon(wording, _language(language, kept)))
    return proofreader, [
        (card, card.text or generated_text(wording, card), excerpts.extent(node).text + "\n")
        for card in cardset.cards
        if (card.text or spec not in FILES) and (node := origin.declaration(card))
    ]


@cache
def _language(tag, kept):
    """The wordings were written for these very cards. With some gone, they read like new ones."""
    if kept in (ALL, NONE):
        return wordings.language(tag if kept == ALL else "none")
    chance, tables = Random(kept), wordings.tables_of(tag)

    def thinned(table):
        return {
            key: thinned(value) if isinstance(value, dict) else value
            for key, value in table.items()
            if isinstance(value, dict) or chance.random() > _rarity(key)
        }

    few = {
        name: x if name in ("same", "words", "says") else thinned(x) for name, x in tables.items()
    }
    return wordings.language(tag)._replace(grammar=wordings.grammar_of(few))


def _rarity(wording):
    return min(max(0.12 * len(_SPELT.findall(wording)) ** 0.7, 0.02), 0.6)
