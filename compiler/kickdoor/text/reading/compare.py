"""Compares a text's claims with the model's, in both directions."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from kickdoor.text.reading.claims import (
    ANYWHERE,
    BAD_STUFF,
    Claim,
    Done,
    Said,
)
from kickdoor.text.reading.matching import differences
from kickdoor.text.reading.reader import Reading


@dataclass(frozen=True)
class Finding:
    code: str
    message: str
    start: int  # of the passage in the text; both are 0 if it is about the whole
    end: int
    passage: str = ""  # what to accept, if it is not the passage


def compare(reading: Reading, model: list[Done]) -> Iterator[Finding]:
    said = reading.claims
    pairs = [(s, d) for s in said for d in model if not differences(s, d)]
    unsupported = [s for s in said if s.firm and not any(s is mine for mine, _ in pairs)]
    unsaid = [d for d in model if d.required and not _is_said(d, reading, pairs)]
    reported: set[str] = set()
    for finding in (*_mismatches(reading, unsupported, unsaid, pairs), *_joints(reading, pairs)):
        if finding.message not in reported:
            reported.add(finding.message)
            yield finding


def _is_said(done: Done, reading: Reading, pairs: list[tuple[Said, Done]]) -> bool:
    saying = [said for said, other in pairs if other is done]
    needed = [(s, other) for s, other in pairs if other.required and other.things != ("number",)]
    if done.things == ("number",):
        # A bare number must not be one that the text needs for something else.
        rivals = {id(other) for said, other in needed if any(said is each for each in saying)}
        return len({said.end for said in saying}) > len(rivals)
    # A chance remark does not say it, where a plain statement says nearly the same but not quite.
    spare = (s for s in reading.claims if s.firm and not any(s is used for used, _ in needed))
    is_contradicted = any(differences(said, done) in ({"sign"}, {"amount"}) for said in spare)
    return any(said.firm or not is_contradicted for said in saying)


def _mismatches(
    reading: Reading, unsupported: list[Said], unsaid: list[Done], pairs: list[tuple[Said, Done]]
) -> Iterator[Finding]:
    """Pair what is left over on both sides where it is nearly the same, and report the rest."""
    spare = [s for s in reading.claims if not any(s is mine and d.required for mine, d in pairs)]
    for done in list(unsaid):
        near = [
            (len(d), not s.firm, n)
            for n, s in enumerate(spare)
            if len(d := differences(s, done)) <= 1 + s.firm
        ]
        near = [
            each
            for each in near
            if spare[each[2]].firm or set(spare[each[2]].things[:1]) & set(done.things)
        ]
        if near:
            said = spare.pop(min(near)[2])
            unsaid.remove(done)
            unsupported = [other for other in unsupported if other is not said]
            yield Finding("text-mismatch", _both_sides(said, done), said.start, said.end)
    for said in unsupported:
        message = f"the text says {said}{_place(said)}; the card does not"
        yield Finding("text-promise", message, said.start, said.end)
    for done in unsaid:
        does = " ".join([done.core(third_person=True), *_guards(done)]) + _place(done)
        if sentence := _unread(reading, done):
            message = (
                f"I could not read this as a rule, so I cannot tell if it says that the card {does}"
            )
            yield Finding("text-unread", message, *sentence)
        else:
            yield Finding(
                "text-omission", f"the card {does}; the text does not say so", 0, 0, str(done)
            )


def _guards(claim: Claim) -> list[str]:
    return sorted(str(guard) for guard in claim.guards)


def _place(claim: Claim) -> str:
    return " in its Bad Stuff" * (claim.section == BAD_STUFF)


def _both_sides(said: Said, done: Done) -> str:
    differing = differences(said, done)
    if "section" in differing:
        here, there = (_place(c) or " outside its Bad Stuff" for c in (said, done))
        return f"the text says {said.core()}{here}; the card {done.core(True)}{there}"
    if "condition" in differing:
        conditions = " ".join(_guards(done)) or "always"
        return f"the text says {said}; the card {done.core(True)} {conditions}"
    does = done.core(third_person=True)
    if differing == {"amount"} and isinstance(done.amount, int) and f" {done.amount} " in does:
        does = does[: does.index(f" {done.amount} ") + len(f" {done.amount}")]
    return f"the text says {said.core()}; the card {does}"


def _unread(reading: Reading, done: Done) -> tuple[int, int] | None:
    """A sentence in the right section that has the makings of a rule, but gave no firm claim."""
    for sentence in reading.sentences:
        is_there = ANYWHERE in (sentence.section, done.section) or sentence.section == done.section
        looks_like_rule = sentence.has(
            "digits", "lose", "gain", "may", "if", "noun.level", "noun.card"
        )
        if is_there and looks_like_rule and not any(claim.firm for claim in sentence.claims):
            return sentence.tokens[0].start, sentence.tokens[-1].end
    return None


def _joints(reading: Reading, pairs: list[tuple[Said, Done]]) -> Iterator[Finding]:
    """ "Or" where the card does both, and "and" where it offers a choice."""
    best: dict[int, tuple[Said, Done]] = {}
    for said, done in sorted(pairs, key=lambda pair: pair[0].firm):
        if done.required and done.things[0] not in ("mention", "number", "only", "times"):
            best[id(done)] = (said, done)
    joints = [c.tokens[0] for s in reading.sentences for c in s.clauses if c.is_alternative]
    for (one, first), (other, second) in combinations(
        sorted(best.values(), key=lambda p: p[0].end), 2
    ):
        has_or = any(one.end <= joint.start < other.end for joint in joints)
        offers = has_or or any(t.any("choice", "else", "unless", "instead") for t in reading.tokens)
        is_choice = first.branch and second.branch and first.branch[0] == second.branch[0]
        words = (one.start, other.end)
        if is_choice and first.branch != second.branch and one is not other and not offers:
            message = (
                f"the text says {one.core()} and {other.core()}; the card offers a choice of them"
            )
            yield Finding("text-mismatch", message, *words)
        elif (
            first.block == second.block
            and has_or
            and one is not other
            and _is_alternative(reading, other)
        ):
            message = f"the text says {one.core()} or {other.core()}; the card does both"
            yield Finding("text-mismatch", message, *words)


def _is_alternative(reading: Reading, other: Said) -> bool:
    """Whether an "or" leads up to the claim. In "any Race or Class" it offers no choice."""
    for before, clause in pairwise(c for sentence in reading.sentences for c in sentence.clauses):
        if any(claim.end == other.end for claim in clause.claims):
            is_list = before.is_negated or (before.has("any", "all") and other.amount is None)
            is_after_aside = before.is_alternative and before.has("choice") and not before.claims
            return (clause.is_alternative or is_after_aside) and not is_list
    return False
