"""What play has added to a player or a card: counters, and what it counts as."""

from rich.text import Text

from kickdoor.cli.cardface import plain
from kickdoor.model.effects import Sort, Term
from kickdoor.runtime.data.state import Player, Thing
from kickdoor.runtime.view import View
from kickdoor.text.narration import Narrator


def marks(narrator: Narrator, view: View, thing: Thing) -> Text:
    """In brackets, to follow its name. Empty if there are none."""
    wording = narrator.wording
    notes = [wording.text(narrator.counters(*each)) for each in view.counters(thing).items()]
    for word, holds in view.counts_as(thing).items():
        sort = Sort.TRAIT if isinstance(thing, Player) else Sort.TAG
        said = wording.card_name(word) if word in wording.cards else wording.term(Term(word, sort))
        notes.append(narrator.label("counts_as", "not" * (not holds), word=said))
    return plain(f" [{'; '.join(notes)}]" if notes else "", "cyan")
