"""Claims that have no amount: death, bans, who is not pursued, and who may use a card."""

from collections.abc import Iterator
from dataclasses import replace

from kickdoor.model.cards import Role
from kickdoor.text.reading.claims import BAD_STUFF, Guard, Said
from kickdoor.text.reading.clauses import Clause, Place, Sentence
from kickdoor.text.reading.lexicon import Token

_SHORT_CLAUSE = 4
_SHORT_SENTENCE = 16


def flags(place: Place) -> list[Said]:
    found = []
    for token in place.clause.tokens:
        for thing, firm in _flags_of(place, token):
            claim = place.said((thing,), token)
            claim.firm = firm and not token.guessed and (thing == "ties" or not place.is_supposed)
            if thing == "unlimited" and place.clause.has("tag.big"):
                claim.qualities = frozenset(["big"])
            found.append(claim)
    return found


def _flags_of(place: Place, token: Token) -> Iterator[tuple[str, bool]]:
    clause, sentence = place.clause, place.sentence
    always_fails = clause.has("fail") and clause.has("automatic")
    is_barred = clause.is_negated or clause.has("impossible") or always_fails
    is_rule = clause.has("may", "impossible", "fail") or len(clause.tokens) <= _SHORT_CLAUSE
    if token.any("die", "death") and not ("die" in token and clause.is_negated):
        is_bare = all(other is token or other.any("filler", "else") for other in clause.tokens)
        yield (
            "die",
            place.is_penalty
            and (
                "die" in token or is_bare or any(g.sort in ("roll", "trait") for g in clause.guards)
            ),
        )
    if "no_escape" in token or ("escape" in token and is_barred):
        yield "no_escape", ("no_escape" in token or is_rule) and not place.is_penalty
    if token.any("escape", "pursue") and clause.has("automatic") and not is_barred:
        yield "free_escape", "escape" in token and not place.is_penalty
    if ("alone" in token and "only" not in token) or ("help" in token and is_barred):
        is_ban = clause.has("may", "impossible", "must") and not clause.is_condition
        yield "no_help", is_ban
    if "escape" in token and not (is_barred or any(other.sign for other in clause.tokens)):
        yield "escapes", False
    if "sell" in token and (is_barred or clause.has("none")):
        yield "no_sale", clause.has("may", "impossible") and not clause.is_condition
    if "count" in token and clause.is_negated:
        yield "no_count", clause.has("noun.level", "kind.item") and not clause.is_condition
    if "retain" in token and any(c.is_condition and c.has("die") for c in sentence.clauses):
        yield "kept", clause.has("this") and not clause.is_negated
    if "tie" in token:
        yield "ties", sentence.has("win") and not (clause.is_negated and clause.has("may"))
    if "unlimited" in token:
        yield "unlimited", clause.has("tag.big") and not place.is_penalty
    if "sex" in token:
        yield "sex", clause.has("change") and (place.is_penalty or place.role != Role.MONSTER)
    if "cancel" in token:
        yield (
            "cancel",
            "lose" not in token and clause.has("kind.curse") and place.role != Role.CURSE,
        )
    yield from ((thing, False) for thing in ("reroll", "win") if thing in token)


def of_sentence(sentence: Sentence, role: Role) -> list[Said]:
    tokens = sentence.tokens
    guards = frozenset(g for clause in sentence.clauses for g in (*clause.guards, *clause.hints))
    blank = Said((), section=sentence.section, start=tokens[0].start, end=tokens[-1].end)
    blank.close = blank.nearby = guards
    traits = sorted(guard._replace(holds=True) for guard in guards if guard.sort == "trait")
    found = [replace(blank, things=("mention",), guards=frozenset([trait])) for trait in traits]
    if sentence.section != BAD_STUFF and role in (Role.MONSTER, Role.ENHANCER):
        found += _spared(sentence, blank)
    if role in (Role.ITEM, Role.ONESHOT):
        found += [claim for clause in sentence.clauses for claim in _users(sentence, clause, blank)]
    return found


def _spared(sentence: Sentence, blank: Said) -> list[Said]:
    """ "Does not pursue Level 3 or lower" and "only pursues Level 4 and up" say the same."""
    chasing = next((clause for clause in sentence.clauses if clause.has("pursue", "ignore")), None)
    bounds = {guard for guard in blank.close if guard.sort == "level"}
    if chasing is None:
        is_bare = bounds and not any(claim.firm for claim in sentence.claims)
        return (
            [replace(blank, things=("free_escape",), guards=frozenset(bounds))] if is_bare else []
        )
    said = bounds | {g for g in (*chasing.guards, *chasing.hints) if g.sort == "trait"}
    said |= {g for c in sentence.clauses if c.is_condition for g in c.guards if g.sort == "trait"}
    is_spared = chasing.is_negated if chasing.has("pursue") else not chasing.is_negated
    if not is_spared and not (bounds or chasing.has("only")):
        return []
    guards = frozenset(said if is_spared else {guard.negated() for guard in said})
    is_plain = (
        chasing.has("pursue")
        and is_spared
        and (bool(said) or len(chasing.tokens) <= _SHORT_CLAUSE + 1)
    )
    is_plain |= bool(bounds) and (chasing.has("pursue") or not any(c.firm for c in sentence.claims))
    return [replace(blank, things=("free_escape",), guards=guards, firm=is_plain)]


def _users(sentence: Sentence, clause: Clause, blank: Said) -> list[Said]:
    traits = {guard for guard in (*clause.guards, *clause.hints) if guard.sort == "trait"}
    if any(
        claim.firm and (claim in clause.claims or traits & claim.guards)
        for claim in sentence.claims
    ):
        return []
    # "Anyone can use it, except Thieves": the words for using may stand in a clause of their own.
    bare = [
        c
        for c in sentence.clauses
        if not c.does_something and not any(t.of("trait") for t in c.tokens)
    ]
    denials = [other.tokens[0].start for other in bare if other.is_negated and other.has("use")]
    is_exception = any(start < clause.tokens[0].start for start in denials)
    is_ban = not clause.is_negated if is_exception else clause.is_negated or bool(denials)
    is_plain = any(each.has("only", "use") for each in (clause, *bare)) or (
        is_ban and len(sentence.tokens) <= _SHORT_CLAUSE
    )
    firm = is_plain and len(sentence.tokens) < _SHORT_SENTENCE
    return [
        replace(
            blank,
            things=("only",),
            guards=frozenset([Guard("trait", each.value, not is_ban)]),
            firm=firm,
        )
        for each in sorted(traits)
    ]
