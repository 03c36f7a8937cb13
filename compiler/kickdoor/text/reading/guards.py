"""Reads the conditions of a text, and ties them to the claims that they govern."""

from kickdoor.text.reading.claims import Guard
from kickdoor.text.reading.clauses import Clause, Sentence
from kickdoor.text.reading.lexicon import Token

_RELATIONS = ("at_most", "at_least", "below", "above")
_FACES = 6


def thing_of(token: Token) -> str | None:
    """The game's noun that a token stands for, if it is one that can be gained or lost."""
    for table in ("slot", "deck", "noun", "kind"):
        if (id := token.of(table)) and id not in ("player", "munchkin", "side", "monster"):
            return id
    return None


def _bound(relation: Token, value: int) -> Guard:
    """Every bound is kept as "at most n", or its opposite."""
    if relation.any("at_most", "below"):
        return Guard("level", value - ("at_most" not in relation))
    return Guard("level", value - ("above" not in relation), holds=False)


def read_levels(clause: Clause) -> None:
    """ "Level 3 or lower", "above Level 3", "your Level is below 4", "Levels 1-3"."""
    tokens = clause.tokens
    for at, token in enumerate(tokens):
        if not token.any("number", "range") or token.sign or token.taken:
            continue
        before, after = tokens[max(at - 5, 0) : at], tokens[at + 1 : at + 3]
        named = [t for t in before if "noun.level" in t and not t.taken]
        is_count = bool(after) and thing_of(after[0]) is not None
        if (
            is_count
            and "noun.level" in after[0]
            and (clause.is_condition or clause.has("pursue", "ignore"))
        ):
            named = [] if clause.has("lose", "gain") else after[:1]
        elif is_count or (
            named
            and any(
                "number" in t and "one" not in t
                for t in before[before.index(named[-1]) - 1 :][:1]
                if t is not named[-1]
            )
        ):
            continue
        relations = [t for t in (*after, *reversed(before[-4:])) if t.any(*_RELATIONS)]
        relations.sort(key=lambda t: t in after and "postfix" not in t)
        is_range = "range" in token or (
            len(after) == 2 and "to" in after[0] and "number" in after[1]
        )
        if not named or not (relations or is_range or "upwards" in token):
            continue
        if is_range:
            high = token.high or after[1].value
            guard = (
                Guard("level", high) if token.value == 1 else Guard("level", token.value - 1, False)
            )
            after[-1].taken = after[-1].taken or not token.high if after else False
        else:
            guard = (
                _bound(relations[0], token.value)
                if relations
                else Guard("level", token.value - 1, False)
            )
        token.taken = named[-1].taken = True
        negated = clause.is_condition and clause.is_negated and not clause.has("pursue")
        clause.guards.append(guard.negated() if negated else guard)


def read_rows(clause: Clause, following: Clause | None) -> None:
    """The results of a die that a clause is about: "on a 1 or 2", "3-6:", "4 or more"."""
    tokens = clause.tokens
    figures = [
        token
        for token, after in zip(tokens, [*tokens[1:], None], strict=True)
        if token.any("number", "range") and not (token.sign or token.taken)
        if token.value <= 2 * _FACES and not _counts(token, after, tokens)
    ]
    if not figures:
        return
    at = tokens.index(figures[0])
    lead = [t for t in tokens[:at] if not t.any("filler", "one")]
    rest = [t for t in tokens[at:] if t not in figures and not t.any("and", "or", "comma", "to")]
    is_heading = not lead and (not rest or rest[0].any(*_RELATIONS)) and following is not None
    is_introduced = any(t.any("on", "roll", "if") for t in lead[-2:]) and not clause.has("against")
    if not (is_heading or is_introduced or len(figures) > 1 or "range" in figures[0]):
        return
    low, high = figures[0].value, max(figures[-1].high, figures[-1].value)
    relations = [t for t in (*rest[:1], *lead[-1:]) if t.any(*_RELATIONS)]
    if relations and low == high:
        bound = _bound(relations[0], low)
        assert isinstance(bound.value, int)
        low, high = (1, bound.value) if bound.holds else (bound.value + 1, _FACES)
    elif "upwards" in figures[-1]:
        high = _FACES
    for figure in figures:
        figure.taken = True
    clause.guards.append(Guard("roll", (low, high)))


def _counts(token: Token, after: Token | None, tokens: list[Token]) -> bool:
    """Whether a number counts something, or is only an article."""
    if "one" in token and "digits" not in token and after is not None:
        return not after.any("or", "and", "colon", "comma")
    at = tokens.index(token)
    return any(thing_of(t) or t.any("roll", "times") for t in tokens[at + 1 : at + 2]) or any(
        t.of("tag") for t in tokens[at + 1 : at + 2]
    )


def read_words(clause: Clause) -> None:
    """Traits, and the other conditions that are a word or two."""
    tokens, is_condition = clause.tokens, clause.is_condition
    is_signed = any(token.sign for token in tokens)
    tied, holds = False, not (is_condition and clause.is_negated)
    for at, token in enumerate(tokens):
        before = [t for t in tokens[:at] if not t.any("filler", "one", "and", "or", "comma")]
        if trait := token.of("trait") or ("undead" if "tag.undead" in token else None):
            if not (before and before[-1].of("trait")):
                is_subject = not before and clause.has("lose", "gain", "die")
                is_against = any("against" in t for t in before[-2:])
                tied = is_condition or is_signed or is_subject or is_against
                denied = bool(before) and before[-1].any("not", "none", "unless")
                holds = not clause.is_negated if is_condition else not denied
            (clause.guards if tied and not token.guessed else clause.hints).append(
                Guard("trait", trait, holds)
            )
        elif "alone" in token:
            is_plain = "only" not in token or at == len(tokens) - 1
            is_tied = is_plain and (is_condition or is_signed)
            guard = Guard("alone", holds=not (is_condition and clause.is_negated))
            (clause.guards if is_tied else clause.hints).append(guard)
        elif "help" in token:
            clause.hints += [Guard("helper"), Guard("alone", holds=clause.is_negated)]
        elif token.any("next", "per", "this"):
            periods = [p for t in tokens[at + 1 : at + 3] for p in ("combat", "turn") if p in t]
            keyword = next(word for word in ("next", "per", "this") if word in token)
            clause.hints += [Guard(keyword, period) for period in periods[:1]]
        elif token.any("highest", "lowest"):
            clause.hints.append(Guard("extreme", holds="highest" in token))
        clause.hints += [Guard("total")] * token.any("total", "instead")
        clause.hints += [Guard("after", event) for event in ("kill", "escape") if event in token]


def read_possession(clause: Clause, earlier: str) -> None:
    """ "If you have Footgear", "if you have none", "no Class?". `earlier` is the last thing named."""
    if (
        clause.has("lose", "gain")
        or clause.guards
        or not (clause.is_condition or clause.is_negated)
    ):
        return
    things = [thing for token in clause.tokens if (thing := thing_of(token)) and thing != "level"]
    if things or clause.has("have", "none"):
        guard = Guard("has", things[0] if things else earlier, not clause.is_negated)
        is_plain = clause.is_condition and clause.has("have", "none", "if_first")
        (clause.guards if is_plain else clause.hints).append(guard)


def tie(text: list[Sentence]) -> None:
    """Give each claim the conditions that govern it, and note those that are only near it."""
    last: list[Guard] = []
    for sentence in text:
        leading: list[Guard] = []
        previous: Clause | None = None
        for clause in sentence.clauses:
            if clause.has("else") and not clause.guards:
                leading = [_opposite(guard) for guard in last] or [Guard("else")]
            is_trailing = (
                previous is not None
                and not clause.claims
                and not (clause.joint and clause.joint.any("and", "or", "then"))
            )
            if clause.guards and is_trailing and previous and not (previous.guards or leading):
                _govern(previous, clause.guards)
                previous.guards = clause.guards
            elif clause.guards and (not clause.claims or _leads(clause)):
                leading = clause.guards if previous or not leading else leading + clause.guards
            _govern(clause, clause.guards if clause.guards and clause.claims else leading)
            last = clause.guards or last
            previous = clause if clause.claims else previous if not clause.guards else None
    for sentence in text:
        same = [other for other in text if other.section == sentence.section]
        for claim in sentence.claims:
            claim.close = _mentioned([sentence])
            claim.nearby = _mentioned(same)
            lasting = {g for g in claim.close if g.sort == "next"}
            claim.guards |= lasting if claim.things[0] in ("strength", "escape") else set()


def _leads(clause: Clause) -> bool:
    return clause.is_condition or any(guard.sort == "roll" for guard in clause.guards)


def _govern(clause: Clause, guards: list[Guard]) -> None:
    for claim in clause.claims:
        claim.guards |= set(guards)


def _opposite(guard: Guard) -> Guard:
    if isinstance(guard.value, tuple):
        low, high = guard.value
        is_an_end = low == 1 or high == _FACES
        return (
            Guard("roll", (high + 1, _FACES) if low == 1 else (1, low - 1))
            if is_an_end
            else Guard("else")
        )
    return guard.negated()


def _mentioned(text: list[Sentence]) -> frozenset[Guard]:
    found: set[Guard] = set()
    for clause in (clause for sentence in text for clause in sentence.clauses):
        found.update(clause.guards, clause.hints)
        if clause.is_condition or clause.has("else", "instead", "none"):
            found.add(Guard("if"))
    return frozenset(found)
