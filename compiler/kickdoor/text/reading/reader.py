"""Reads the claims of a printed text."""

from dataclasses import dataclass, replace

from kickdoor.model.cards import Role
from kickdoor.text.reading import figures, flags, guards, things
from kickdoor.text.reading.claims import Said
from kickdoor.text.reading.clauses import Place, Sentence, sentences
from kickdoor.text.reading.lexicon import Lexicon, Token


@dataclass
class Reading:
    tokens: list[Token]
    sentences: list[Sentence]
    claims: list[Said]


def read(lexicon: Lexicon, text: str, role: Role) -> Reading:
    tokens = lexicon.tokens(text)
    parts, earlier = sentences(tokens, role), ""
    rolling = {sentence.section for sentence in parts if sentence.has("roll")}
    clauses = [(sentence, clause) for sentence in parts for clause in sentence.clauses]
    for sentence, clause in clauses:
        figures.settle_signs(clause)
        guards.read_levels(clause)
        if sentence.section in rolling:
            guards.read_rows(clause, is_last=clause is sentence.clauses[-1])
        guards.read_words(clause)
    has_rows = any(guard.sort == "roll" for _, clause in clauses for guard in clause.guards)
    for sentence, clause in clauses:
        guards.read_possession(clause, earlier)
        place = Place(sentence, clause, role, earlier, sentence.section in rolling, has_rows)
        clause.claims = [*things.things(place), *figures.figures(place), *flags.flags(place)]
        named = [claim.things[0] for claim in clause.claims if claim.amount or claim.sign]
        earlier = named[-1] if named else earlier
    guards.tie(parts)
    for sentence in parts:
        sentence.clauses[0].claims += flags.of_sentence(sentence, role)
    claims = [each for sentence in parts for claim in sentence.claims for each in _per_trait(claim)]
    return Reading(tokens, parts, claims)


def _per_trait(claim: Said) -> list[Said]:
    """ "+3 against Elves or Dwarves" is one claim for each."""
    traits = {guard for guard in claim.guards if guard.sort == "trait" and guard.holds}
    return [replace(claim, guards=claim.guards - traits | {one}) for one in sorted(traits)] or [
        claim
    ]
