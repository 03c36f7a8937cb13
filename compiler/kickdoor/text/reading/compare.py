"""Compares a text's claims with the model's, in both directions."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from kickdoor.text.reading.claims import (
    ANYWHERE,
    BAD_STUFF,
    FLAGS,
    ROLLED,
    STATS,
    Claim,
    Done,
    Guard,
    Said,
)
from kickdoor.text.reading.reader import Reading

# A text that leaves out one of these conditions says something else. Others go without saying.
_TELLING = ("trait", "level", "roll", "alone", "helper", "next", "has")
# A text that leaves out one of these qualities, or adds it, means other cards.
_NARROWING = frozenset(("big", "small", "unequipped"))


@dataclass(frozen=True)
class Finding:
    code: str
    message: str
    start: int  # of the passage in the text; both are 0 if it is about the whole
    end: int
    passage: str = ""  # what to accept, if it is not the passage


def compare(reading: Reading, model: list[Done]) -> Iterator[Finding]:
    said = reading.claims
    pairs = [(s, d) for s in said for d in model if not _differences(s, d)]
    unsupported = [s for s in said if s.firm and not any(s is mine for mine, _ in pairs)]
    unsaid = [d for d in model if d.required and not _is_said(d, pairs, model)]
    reported: set[str] = set()
    for finding in (*_mismatches(reading, unsupported, unsaid, pairs), *_joints(reading, pairs)):
        if finding.message not in reported:
            reported.add(finding.message)
            yield finding


def _is_said(done: Done, pairs: list[tuple[Said, Done]], model: list[Done]) -> bool:
    """A bare number must not be one that the text needs for something else."""
    saying = [said for said, other in pairs if other is done]
    if done.things != ("number",):
        return bool(saying)
    busy = [s for s, other in pairs if other.required and other.things != ("number",)]
    return any(not any(said is other for other in busy) for said in saying)


def _differences(said: Said, done: Done) -> set[str]:
    """In what two claims differ, by the best of the ways to say the model's."""
    if done.things == ("number",):
        values = [said.amount, *(guard.value for guard in said.guards)]
        return set() if done.amount in values else {"thing", "amount", "section"}
    best = min((_core(said, way, done) for way in (done, *done.also)), key=len)
    if ANYWHERE not in (said.section, done.section) and said.section != done.section:
        best.add("section")
    return best | _conditions(said, done)


def _core(said: Said, way: Claim, done: Done) -> set[str]:
    differences = set()
    if not set(said.things) & set(way.things):
        differences.add("thing")
    is_open = way.amount is None or (said.amount is None and way.things[0] not in STATS)
    if not is_open and said.amount != way.amount:
        differences.add("amount")
    if way.amount is None and done.required and isinstance(said.amount, int) and said.amount > 1:
        differences |= {"amount"} if way.things[0] not in FLAGS else set()
    if said.amount is None and isinstance(way.amount, int) and (way.amount > 1 or not said.sign):
        differences |= (
            {"amount"}
            if way.things[0] in ("level", "gold", "card", "item", "treasure", "door")
            else set()
        )
    if said.sign * way.sign < 0 and way.things[0] != "gold":
        differences.add("sign")
    if "total" in way.qualities and not (said.amount != ROLLED and _is_total(said)):
        differences.add("amount")
    is_narrower = (said.qualities ^ way.qualities) & _NARROWING
    is_held = "hand" in said.qualities - way.qualities and way.things[0] == "card"
    if done.required and (is_narrower or is_held):
        differences.add("quality")
    return differences


def _is_total(said: Said) -> bool:
    return Guard("total") in said.close or (said.things[0] == "hand_limit" and not said.sign)


def _conditions(said: Said, done: Done) -> set[str]:
    for guard in said.guards:
        is_vacuous = guard.sort == "has" and guard.holds and guard.value in (*said.things, "")
        is_an_else = guard.sort in ("else", "has") or (not guard.holds and guard.sort != "level")
        is_plausible = is_an_else and done.conditional and guard.negated() not in done.guards
        if guard.sort == "has" and any(
            g.sort == "has" and g.value != guard.value for g in done.guards
        ):
            is_plausible = not guard.value
        if guard not in done.guards and not (is_vacuous or is_plausible):
            return {"condition"} if done.required or guard.sort != "level" else set()
    for guard in done.guards - said.guards if done.required else ():
        if _is_missing(guard, said):
            return {"condition"}
    return set()


def _is_missing(guard: Guard, said: Said) -> bool:
    """Whether the text fails to give a condition that it does not tie plainly to the claim."""
    for mentioned in (said.close, said.nearby):
        like = {each for each in mentioned if each.sort == guard.sort}
        if guard.sort not in _TELLING:
            if guard.sort in ("this", "per") and Guard("next", guard.value) in mentioned:
                return False
            return bool(like) and guard not in like and mentioned is said.close
        if guard.sort == "has":
            return not (like or Guard("if") in said.nearby) and not guard.holds
        if guard.sort == "roll" and like:
            return False
        if guard in like or (
            guard.negated() in like and (not guard.holds or guard.sort != "level")
        ):
            return False
        if like and guard.holds and guard.sort == "trait":
            return True
    return True


def _mismatches(
    reading: Reading, unsupported: list[Said], unsaid: list[Done], pairs: list[tuple[Said, Done]]
) -> Iterator[Finding]:
    """Pair what is left over on both sides where it is nearly the same, and report the rest."""
    spare = [s for s in reading.claims if not any(s is mine for mine, _ in pairs)]
    for done in list(unsaid):
        near = [
            (len(d), not s.firm, n)
            for n, s in enumerate(spare)
            if len(d := _differences(s, done)) <= 1 + s.firm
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
    differences = _differences(said, done)
    if "section" in differences:
        here, there = (_place(c) or " outside its Bad Stuff" for c in (said, done))
        return f"the text says {said.core()}{here}; the card {done.core(True)}{there}"
    if "condition" in differences:
        conditions = " ".join(_guards(done)) or "always"
        return f"the text says {said}; the card {done.core(True)} {conditions}"
    does = done.core(third_person=True)
    if differences == {"amount"} and isinstance(done.amount, int) and f" {done.amount} " in does:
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
    joints = [c.joint for s in reading.sentences for c in s.clauses if c.joint and "or" in c.joint]
    for (one, first), (other, second) in combinations(
        sorted(best.values(), key=lambda p: p[0].end), 2
    ):
        has_or = any(one.end <= joint.start < other.end for joint in joints)
        offers = has_or or any(t.any("choice", "else", "unless", "instead") for t in reading.tokens)
        is_choice = first.branch and second.branch and first.branch[0] == second.branch[0]
        words = (one.start, other.end)
        if is_choice and first.branch != second.branch and not offers:
            message = (
                f"the text says {one.core()} and {other.core()}; the card offers a choice of them"
            )
            yield Finding("text-mismatch", message, *words)
        elif (
            first.block == second.block
            and has_or
            and one is not other
            and _are_neighbours(reading, one, other)
        ):
            message = f"the text says {one.core()} or {other.core()}; the card does both"
            yield Finding("text-mismatch", message, *words)


def _are_neighbours(reading: Reading, one: Said, other: Said) -> bool:
    """Whether an "or" stands right before the clause of the second claim."""
    clauses = (clause for sentence in reading.sentences for clause in sentence.clauses)
    for clause in clauses:
        if clause.tokens and clause.tokens[0].start <= other.end - 1 < clause.tokens[-1].end:
            return clause.joint is not None and "or" in clause.joint
    return False
