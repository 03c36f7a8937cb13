"""Groups a text's tokens into sections, sentences and clauses."""

from dataclasses import dataclass, field
from itertools import takewhile

from kickdoor.model.cards import Role
from kickdoor.text.reading.claims import ANYWHERE, BAD_STUFF, MAIN, Guard, Said
from kickdoor.text.reading.lexicon import Token

VERBS = ("lose", "gain", "take")

_BREAKS = ("comma", "colon", "break", "and", "or", "then")
_OPENERS = ("if", "unless", "else")
_SHORT_QUESTION = 6
_VERB_GROUP = 4  # verbs that are further apart say different things


@dataclass(eq=False)
class Clause:
    joint: Token | None = None  # what parts it from the clause before
    tokens: list[Token] = field(default_factory=list)
    asks: bool = False  # "No Footgear?" is as good as an "if"
    claims: list[Said] = field(default_factory=list)
    guards: list[Guard] = field(default_factory=list)  # plainly conditions
    hints: list[Guard] = field(default_factory=list)  # perhaps conditions, perhaps a joke

    def has(self, *meanings: str) -> bool:
        return any(token.any(*meanings) for token in self.tokens)

    @property
    def is_condition(self) -> bool:
        first = self.tokens[0]
        opens = self.joint is None or self.joint.any("colon", "and")
        is_verb_first = "if_first" in first and opens and not any(t.sign for t in self.tokens)
        is_inverted = self.joint is None and any("inverted" in token for token in self.tokens[1:2])
        is_verb_first |= (
            is_inverted and not self.has(*VERBS) and not any(t.sign for t in self.tokens)
        )
        return self.asks or is_verb_first or first.any("if", "unless")

    @property
    def is_negated(self) -> bool:
        """Two negatives make one, as they do in Spanish; only "unless" turns it round."""
        denies = any(token.any("not", "none") and not token.taken for token in self.tokens)
        return denies != ("unless" in self.tokens[0])

    @property
    def is_else(self) -> bool:
        """ "Otherwise", or an "if not" that is all there is."""
        is_bare = len(self.tokens) == 2 and self.is_condition and "not" in self.tokens[1]
        return is_bare or self.has("else")

    @property
    def is_alternative(self) -> bool:
        """Whether it follows an "or", or says "instead" or "unless you would rather"."""
        if self.has("instead") and not self.has("instead_of"):
            return True
        return bool(self.joint and "or" in self.joint) or (
            self.has("unless") and self.has("choice")
        )

    @property
    def is_list_item(self) -> bool:
        """Whether it is little more than the next thing in a list."""
        return sum(not token.means for token in self.tokens) <= 1

    @property
    def leaning(self) -> int:
        """Which way words such as "more" and "penalty" point."""
        return -1 if self.has("less") else int(self.has("more"))

    @property
    def does_something(self) -> bool:
        """Whether it has a claim that a condition could govern."""
        counts = [claim for claim in self.claims if claim.firm or claim.amount or claim.sign]
        return any(claim.firm for claim in counts) or (bool(counts) and not self.is_condition)


@dataclass
class Sentence:
    section: str
    clauses: list[Clause]

    @property
    def tokens(self) -> list[Token]:
        return [token for clause in self.clauses for token in clause.tokens]

    @property
    def claims(self) -> list[Said]:
        return [claim for clause in self.clauses for claim in clause.claims]

    def has(self, *meanings: str) -> bool:
        return any(clause.has(*meanings) for clause in self.clauses)

    @property
    def names_hand_limit(self) -> bool:
        is_held = self.has("noun.hand", "quality.hand")
        return is_held and (self.has("limit") or (self.has("keep") and self.has("may")))


@dataclass
class Place:
    """One clause, and what its reading depends on."""

    sentence: Sentence
    clause: Clause
    role: Role
    earlier: str  # the thing that was counted last
    has_die: bool
    has_rows: bool

    @property
    def is_penalty(self) -> bool:
        return self.sentence.section == BAD_STUFF or self.role == Role.CURSE

    @property
    def is_supposed(self) -> bool:
        """In "if you lose a level, …" nothing is lost. With no comma, the clause holds the rest."""
        clause = self.clause
        return clause.is_condition and not clause.guards and len(self.sentence.clauses) > 1

    @property
    def leaning(self) -> int:
        """ "Add 7 to its strength and 2 to its Treasures" adds in both clauses."""
        before = self.sentence.clauses[: self.sentence.clauses.index(self.clause)]
        is_listed = self.clause.joint and "and" in self.clause.joint and not self.clause.has(*VERBS)
        return self.clause.leaning or (before[-1].leaning if is_listed and before else 0)

    def said(self, things: tuple[str, ...], *pieces: Token | None) -> Said:
        given = [piece for piece in pieces if piece]
        start, end = min(piece.start for piece in given), max(piece.end for piece in given)
        return Said(things, section=self.sentence.section, start=start, end=end)

    def verb(self, near: Token) -> Token | None:
        """The nearest in the clause; in a list of things, that of the item before or after."""
        own = [token for token in self.clause.tokens if token.any(*VERBS)]
        if own or self.clause.is_condition:
            # "Take away" and "goes down" say more than a "take" or a "get" beside them.
            start = max(
                (
                    t.start
                    for t in self.clause.tokens
                    if t.taken and t.thing and t.start < near.start
                ),
                default=-1,
            )
            own = [token for token in own if token.start > start] or own
            before = [token for token in own if token.start < near.start]
            position = self.clause.tokens.index
            far = [t for t in before if position(before[-1]) - position(t) > _VERB_GROUP]
            ranked = [token for token in (*reversed(before), *own) if token not in far]
            return max(ranked, key=lambda t: abs(direction(t)), default=None)
        clauses = self.sentence.clauses
        at = clauses.index(self.clause)
        listed = takewhile(lambda c: not (c.joint and "colon" in c.joint), clauses[at + 1 :])
        for other in (*reversed(clauses[:at]), *listed):
            verbs = [token for token in other.tokens if token.any(*VERBS)]
            if verbs and not other.is_negated:
                return verbs[-1]
        return None

    def rest_of_sentence(self, token: Token) -> list[Token]:
        return [later for later in self.sentence.tokens if later.start > token.start]


def direction(verb: Token | None) -> int:
    return 0 if verb is None else ("gain" in verb) - ("lose" in verb)


def sentences(tokens: list[Token], role: Role) -> list[Sentence]:
    heading = _heading(tokens) if role == Role.MONSTER else None
    section = ANYWHERE if heading is None else MAIN
    found = [Sentence(section, [Clause()])]
    for position, token in enumerate(tokens):
        clauses = found[-1].clauses
        clause = clauses[-1]
        if token.text == "." and position and "abbreviation" in tokens[position - 1]:
            continue
        if "colon" in token and _is_label(clause, tokens[position + 1 : position + 2]):
            continue
        if "comma" in token and len(clause.tokens) == 1 and "unless" in clause.tokens[0]:
            continue  # "…, es sei denn, du bist ein Zwerg"
        if token.text == "?" and _is_a_test(clause):
            clause.asks = True
            clauses.append(Clause(token))
        elif token is heading or "stop" in token:
            section = BAD_STUFF if token is heading else section
            found.append(Sentence(section, [Clause()]))
        elif token.any(*_BREAKS) and not _is_within_list(tokens, position):
            if clause.tokens:
                clauses.append(Clause(token))
            elif token.any("and", "or", "then"):
                clause.joint = token
        elif token.any(*_OPENERS) and not all(each.any("only", "even") for each in clause.tokens):
            clauses.append(Clause(None, [token]))
        else:
            clause.tokens.insert(0 if token.any(*_OPENERS) else len(clause.tokens), token)
    for sentence in found:
        sentence.clauses = [clause for clause in sentence.clauses if clause.tokens]
    return [sentence for sentence in found if sentence.clauses]


def _is_label(clause: Clause, following: list[Token]) -> bool:
    """As in "Treasures: +2"."""
    is_named = len(clause.tokens) == 1 and bool(clause.tokens[0].of("deck") or clause.has("escape"))
    return is_named and any(token.sign for token in following)


def _is_a_test(clause: Clause) -> bool:
    is_about_you = clause.has("none", "have", "alone", "noun.level") or any(
        token.of("trait") or token.of("slot") for token in clause.tokens
    )
    return is_about_you and len(clause.tokens) <= _SHORT_QUESTION


def _heading(tokens: list[Token]) -> Token | None:
    """The "Bad Stuff" that heads a section, and not one that a rule only speaks of."""
    pairs = zip(tokens, [*tokens[1:], None], strict=False)
    said = [(token, after) for token, after in pairs if "bad_stuff" in token]
    with_colon = [token for token, after in said if after and after.any("colon", "break")]
    caught = [token for token in tokens if "caught" in token]
    return next(iter(with_colon or [token for token, _ in said] or caught), None)


def _is_within_list(tokens: list[Token], at: int) -> bool:
    """Whether a comma or conjunction only joins "Elves or Dwarves", or "1 or 2"."""
    if not tokens[at].any("comma", "and", "or") or at == 0:
        return False
    before = tokens[at - 2] if tokens[at - 1].any("comma", "kind.monster") else tokens[at - 1]
    padding = ("filler", "article", "against", "and", "or", "the", "your", "kind.monster")
    following = [token for token in tokens[at + 1 : at + 6] if not token.any(*padding)]
    if not following:
        return False
    is_foes = (
        before.of("tag")
        and following[0].of("tag")
        and any("against" in t for t in tokens[:at][-4:])
    )
    if is_foes or (before.of("trait") and following[0].of("trait")):
        # In "+3 against Elves, Dwarves get -1" the second starts a clause of its own.
        has_its_own = any(token.sign or token.any(*VERBS) for token in following[1:2])
        return not (has_its_own and _has_figure_before(tokens, at))
    if before.any("left", "right") and following[0].any("left", "right"):
        return True
    is_figures = "number" in before and "number" in following[0] and not following[0].sign
    is_counted = any(token.thing for token in following[1:2])
    return is_figures and following[0].value == before.value + 1 and not is_counted


def _has_figure_before(tokens: list[Token], at: int) -> bool:
    for token in reversed(tokens[:at]):
        if token.any("stop", "colon") or token.sign or "digits" in token:
            return "number" in token
    return False
