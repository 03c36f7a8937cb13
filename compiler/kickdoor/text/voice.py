"""What the words of one ability depend on."""

from dataclasses import dataclass, field, replace

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, Card, Role
from kickdoor.model.walk import find
from kickdoor.text.phrase import Phrase
from kickdoor.text.plan.references import CARDS, References
from kickdoor.text.wording import Wording


@dataclass
class Focus:
    """The cards that the last clause spoke of. If that was one card, it can now be "it"."""

    before: dict[object, Phrase] = field(default_factory=dict)
    now: dict[object, Phrase] = field(default_factory=dict)
    player: e.Things | None = None  # the last named, if no other player or monster was since
    met: list[e.Things] = field(default_factory=list)  # all the cards that have been named

    def next_clause(self) -> None:
        if self.now:
            self.before, self.now = self.now, {}

    def forget(self) -> None:
        self.before, self.now = {}, {}

    def mention(self, thing: object, phrase: Phrase) -> Phrase:
        self.now[getattr(thing, "id", thing)] = phrase
        if isinstance(thing, e.Things) and thing.type in CARDS:
            self.met.append(thing)
            self.player = None if thing.type == e.Type.MONSTER else self.player
        return phrase

    def rename(self, thing: object, name: e.Name) -> None:
        if phrase := self.now.pop(getattr(thing, "id", thing), None):
            self.mention(name, phrase)

    def antecedent(self, name: e.Name) -> Phrase | None:
        return self.before.get(name.id) if len(self.before) == 1 and not self.now else None


@dataclass(frozen=True)
class Voice:
    wording: Wording
    card: Card
    ability: Ability | None = None
    event: str = ""
    is_own_event: bool = False  # it happens to "you", and not to any player
    references: References = field(default_factory=References)
    costs: e.Block = ()
    replacing: e.Action | None = None  # what is done in place of the event
    lasts: e.Duration | None = None  # of the modifier whose condition is being said
    readers: tuple[e.Name, ...] = ()  # in a prompt, the player asked is "you", whoever they are
    several: tuple[e.Name, ...] = ()  # the members of a `for`, where they are said in the plural
    nouns: dict[str, e.Term] = field(default_factory=dict)  # better ones for some names
    # What to say at a name's next mention: a target not yet introduced, the members of a `for`,
    # or a relative pronoun for `it`.
    pending: dict[str, Phrase] = field(default_factory=dict)
    places: set[str] = field(default_factory=set)  # that have been named in full
    focus: Focus = field(default_factory=Focus)

    @property
    def on_monster(self) -> bool:
        return self.card.role in (Role.MONSTER, Role.ENHANCER)

    @property
    def verbs(self) -> set[str]:
        return {each.verb for each in find(e.Action, self.ability)}

    @property
    def aside(self) -> "Voice":
        """For words at which no pronoun is to point."""
        return replace(self, focus=Focus())

    def can_say(self, *names: str) -> bool:
        """Whether the language has these entries of `[fluent]`, which it can do without."""
        return self.wording.can_say(*names)

    def term(self, term: e.Term) -> Phrase:
        return self.wording.term(term)

    def role(self, term: e.Term | None) -> Role | None:
        return self.wording.role(term) if term else None
