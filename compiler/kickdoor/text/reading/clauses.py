"""Groups a text's tokens into sections, sentences and clauses."""

from dataclasses import dataclass, field

from kickdoor.text.reading.claims import ANYWHERE, BAD_STUFF, MAIN, Guard, Said
from kickdoor.text.reading.lexicon import Token

_BREAKS = ("comma", "colon", "break", "and", "or", "then")
_OPENERS = ("if", "unless", "else")


@dataclass
class Clause:
    joint: Token | None  # what parts it from the clause before
    tokens: list[Token] = field(default_factory=list)
    claims: list[Said] = field(default_factory=list)
    guards: list[Guard] = field(default_factory=list)  # plainly conditions
    hints: list[Guard] = field(default_factory=list)  # perhaps conditions, perhaps a joke

    def has(self, *meanings: str) -> bool:
        return any(token.any(*meanings) for token in self.tokens)

    @property
    def is_condition(self) -> bool:
        return bool(self.tokens) and self.tokens[0].any("if", "unless", "if_first")

    @property
    def is_negated(self) -> bool:
        return (
            sum(token.any("not", "none", "unless") and not token.taken for token in self.tokens) % 2
            == 1
        )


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


def sentences(tokens: list[Token]) -> list[Sentence]:
    heading = _heading(tokens)
    section = ANYWHERE if heading is None else MAIN
    found = [Sentence(section, [Clause(None)])]
    for position, token in enumerate(tokens):
        clause = found[-1].clauses[-1]
        if token is heading or "stop" in token:
            section = BAD_STUFF if token is heading else section
            found.append(Sentence(section, [Clause(None)]))
        elif token.any(*_BREAKS) and not _is_within_list(tokens, position):
            if clause.tokens:
                found[-1].clauses.append(Clause(token))
            elif token.any("and", "or", "then"):
                clause.joint = token
        elif token.any(*_OPENERS) and clause.tokens and not clause.tokens[-1].any("only", "even"):
            found[-1].clauses.append(Clause(None, [token]))
        elif token.any(*_OPENERS):
            clause.tokens.insert(0, token)
        else:
            clause.tokens.append(token)
    return [sentence for sentence in found if sentence.tokens]


def _heading(tokens: list[Token]) -> Token | None:
    """The "Bad Stuff" that heads a section, and not one that a rule only speaks of."""
    said = [
        (t, after)
        for t, after in zip(tokens, [*tokens[1:], None], strict=False)
        if "bad_stuff" in t
    ]
    with_colon = [token for token, after in said if after and after.any("colon", "break", "stop")]
    caught = [token for token in tokens if "caught" in token]
    return next(iter(with_colon or [token for token, _ in said] or caught), None)


def _is_within_list(tokens: list[Token], at: int) -> bool:
    """Whether a comma or conjunction only joins "Elves or Dwarves", or "1 or 2"."""
    if not tokens[at].any("comma", "and", "or") or at == 0:
        return False
    before = tokens[at - 1] if not tokens[at - 1].any("comma") else tokens[at - 2]
    following = [
        t for t in tokens[at + 1 : at + 6] if not t.any("filler", "one", "against", "and", "or")
    ]
    if not following:
        return False
    if before.of("trait") and following[0].of("trait"):
        # In "+3 against Elves, Dwarves get -1" the second starts a clause of its own.
        has_its_own = len(following) > 1 and (following[1].sign or following[1].any("gain", "lose"))
        return not (has_its_own and _has_figure_before(tokens, at))
    is_figures = "number" in before and "number" in following[0] and not following[0].sign
    is_counted = len(following) > 1 and any("." in meaning for meaning in following[1].means)
    return is_figures and following[0].value == before.value + 1 and not is_counted


def _has_figure_before(tokens: list[Token], at: int) -> bool:
    for token in reversed(tokens[:at]):
        if token.any("stop", "colon") or "number" in token:
            return "number" in token
    return False
