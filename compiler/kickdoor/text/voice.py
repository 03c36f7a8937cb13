"""What the words of one ability depend on."""

from dataclasses import dataclass, field

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, Card, Role
from kickdoor.text.phrase import Phrase
from kickdoor.text.wording import Wording


@dataclass(frozen=True)
class Voice:
    wording: Wording
    card: Card
    ability: Ability | None = None
    event: str = ""
    is_own_event: bool = False  # it happens to "you", and not to any player
    labelled: bool = False  # several results are named, so "that many" would be unclear
    costs: e.Block = ()
    readers: tuple[e.Name, ...] = ()  # in a prompt, the player asked is "you", whoever they are
    nouns: dict[str, e.Term] = field(default_factory=dict)  # better ones for `target` and `host`
    # What to say at a name's next mention: a target not yet introduced, the members of a `for`,
    # or a relative pronoun for `it`.
    pending: dict[str, Phrase] = field(default_factory=dict)

    @property
    def on_monster(self) -> bool:
        return self.card.role in (Role.MONSTER, Role.ENHANCER)
