"""Reads the conditions of a text, and ties them to the claims that they govern."""

from itertools import pairwise, takewhile

from kickdoor.text.reading.claims import FLAGS, PERIODS, STATS, Guard
from kickdoor.text.reading.clauses import Clause, Sentence
from kickdoor.text.reading.lexicon import Token

_RELATIONS = ("at_most", "at_least", "below", "above")
_FACES = 6


def _bound(relation: Token, value: int) -> tuple[int, bool]:
    """Every bound is kept as "at most n", which holds or does not."""
    if relation.any("at_most", "below"):
        return value - ("at_most" not in relation), True
    return value - ("above" not in relation), False


def read_levels(clause: Clause) -> None:
    """ "Level 3 or lower", "above Level 3", "your Level is below 4", "Levels 1-3"."""
    tokens = clause.tokens
    for at, token in enumerate(tokens):
        if not token.any("number", "range") or token.sign or token.taken or "article" in token:
            continue
        before, after = tokens[max(at - 5, 0) : at], tokens[at + 1 : at + 4]
        level = _level_word(clause, before, after)
        # A word after the number counts only if it is made to stand there: not "up" in "3 up to".
        relations = [t for t in after if "postfix" in t] + [
            t for t in before[::-1] if t.any(*_RELATIONS)
        ]
        is_range = "range" in token or (
            len(after) > 1 and "to" in after[0] and "number" in after[1]
        )
        is_lowest = token.value == 1 and not (relations or is_range) and clause.has("pursue")
        if level is None or not (relations or is_range or is_lowest or "upwards" in token):
            continue
        if is_lowest:
            bound = (1, True)
        elif is_range and token.value == 1:
            bound = (token.high or after[1].value, True)
        else:
            bound = (
                _bound(relations[0], token.value)
                if relations and not is_range
                else (token.value - 1, False)
            )
        for used in (token, level, *after[1 : 2 * (is_range and not token.high)]):
            used.taken = True
        is_denied = clause.is_condition and clause.is_negated and not clause.has("pursue")
        if bound[0] > 0:  # everyone is "at least Level 1"
            clause.guards.append(Guard("level", bound[0], bound[1] != is_denied))


def _level_word(clause: Clause, before: list[Token], after: list[Token]) -> Token | None:
    """The word "Level" that a number is the bound of, as against one that it counts."""
    if after and after[0].thing:
        is_a_test = clause.is_condition or clause.has("pursue", "ignore")
        return (
            after[0]
            if after[0].thing == "level" and is_a_test and not clause.has("lose", "gain")
            else None
        )
    for earlier, token in reversed(list(pairwise([None, *before]))):
        if token and token.thing == "level" and not token.taken:
            is_counted = earlier is not None and "number" in earlier and "article" not in earlier
            return None if is_counted else token
    return None


def read_rows(clause: Clause, is_last: bool) -> None:
    """The results of a die that a clause is about: "on a 1 or 2", "3-6:", "4 or more"."""
    tokens = clause.tokens
    starts = (
        at for at, token in enumerate(tokens) if _is_result(tokens, at) and "article" not in token
    )
    at = next(starts, None)
    if at is None:
        return
    linking = ("and", "or", "comma", "to", "article")
    run = takewhile(
        lambda n: _is_result(tokens, n) or tokens[n].any(*linking), range(at, len(tokens))
    )
    figures = [tokens[n] for n in run if _is_result(tokens, n) and "article" not in tokens[n]]
    lead = [token for token in tokens[:at] if not token.any("filler", "article", "the")]
    rest = tokens[tokens.index(figures[-1]) + 1 :]
    is_named = at > 0 and "article" in tokens[at - 1] and "digits" in figures[0]  # "A 1 means…"
    is_heading = not lead and (is_named or ("postfix" in rest[0] if rest else not is_last))
    is_introduced = any(token.any("on", "roll", "if") for token in lead[-2:]) and not clause.has(
        "against", "escape"
    )
    if not (is_heading or is_introduced or len(figures) > 1 or "range" in figures[0]):
        return
    low, high = figures[0].value, max(figures[-1].high, figures[-1].value)
    relations = [t for t in rest[:1] if "postfix" in t] + [
        t for t in lead[-1:] if t.any(*_RELATIONS)
    ]
    if relations and low == high:
        bound, at_most = _bound(relations[0], low)
        low, high = (1, bound) if at_most else (bound + 1, _FACES)
    for figure in figures:
        figure.taken = True
    clause.guards.append(Guard("roll", (low, _FACES if "upwards" in figures[-1] else high)))


def _is_result(tokens: list[Token], at: int) -> bool:
    """Whether a number could be a die's: small, unsigned, and counting nothing."""
    token, after = tokens[at], tokens[at + 1 : at + 2]
    counts = any(each.thing or each.of("tag") or each.any("roll", "times") for each in after)
    is_the_die = "one" in token and at > 0 and "roll" in tokens[at - 1]  # "Roll one."
    is_free = token.any("number", "range") and not (token.sign or token.taken or is_the_die)
    return is_free and token.value <= 2 * _FACES and not counts


def read_words(clause: Clause) -> None:
    """Traits, and the other conditions that are a word or two."""
    tokens, is_condition = clause.tokens, clause.is_condition
    is_plain = is_condition or any(token.sign for token in tokens)
    _read_traits(clause, is_plain)
    for at, token in enumerate(tokens):
        if "alone" in token:
            is_sure = "only" not in token or at == len(tokens) - 1
            is_tied = is_sure and (is_plain or clause.has("kill", "combat", "against"))
            guard = Guard("alone", holds=not (is_condition and clause.is_negated))
            (clause.guards if is_tied and not clause.has("must") else clause.hints).append(guard)
        elif "all" in token and at == 0 and _is_of_players(tokens[1:3]):
            clause.guards += [Guard("each")] * clause.has("lose", "gain", "take")
        elif "but_you" in token:
            clause.guards.append(Guard("other"))
        elif "and_you" in token:
            clause.hints.append(Guard("other", holds=False))
        elif "you_help" in token and is_condition and not clause.is_negated:
            clause.guards.append(Guard("helper"))
        elif "help" in token:
            clause.hints += [Guard("helper"), Guard("alone", holds=clause.is_negated)]
        elif token.any("left", "right", "neighbour"):
            clause.hints += [Guard("left", holds="left" in token)] * ("neighbour" not in token)
            is_seat = clause.has("neighbour", "noun.player") and not clause.has("starting")
            (clause.guards if is_seat else clause.hints).append(Guard("beside"))
        elif token.any("highest", "lowest"):
            clause.hints.append(Guard("extreme", holds="highest" in token))
            measures = (("gold", "worth"), ("bonus", "strength"), ("level", "noun.level"))
            clause.hints += [Guard("by", stat) for stat, word in measures if clause.has(word)]
        for keyword in ("next", "per", "this"):
            later = tokens[at : at + 3] if keyword in token else []
            periods = [period for t in later for period in PERIODS if period in t]
            clause.hints += [Guard(keyword, period) for period in periods[:1]]
        clause.hints += [Guard("after", event) for event in ("kill", "escape") if event in token]
        clause.hints += [Guard("after", "death")] * (is_condition and token.any("die", "death"))


def _is_of_players(following: list[Token]) -> bool:
    return any("noun.player" in token for token in following)


def _is_foe(clause: Clause, before: list[Token], is_plain: bool) -> bool:
    """Whether a tag names whom a bonus is against."""
    has_figure = any(each.sign for each in clause.tokens)
    is_bare = not any(each.thing or "kind.monster" in each for each in clause.tokens)
    is_bare = is_bare and not (clause.joint and "or" in clause.joint)
    return any("against" in each for each in before[-2:]) or (is_plain and has_figure and is_bare)


def _read_traits(clause: Clause, is_plain: bool) -> None:
    tied, holds, before = False, True, list[Token]()
    for token in clause.tokens:
        tag, follows_tag = token.of("tag"), bool(before and before[-1].of("tag"))
        if "kind.monster" in token and (follows_tag or (before and "against" in before[-1])):
            continue  # "against Undead monsters or Dragons"
        is_trait = token.of("trait") or token.guessed or (tied and follows_tag)
        if tag and not (is_trait or _is_foe(clause, before, is_plain)):
            # That of "Undead monsters" may be a condition, and that of "Big Items" is none.
            if clause.has("kind.monster") or not any(each.thing for each in clause.tokens):
                clause.hints.append(Guard("trait", tag, not clause.is_negated))
            tied = False
        elif trait := token.of("trait") or tag:
            # The second of "Elves or Dwarves" is read like the first.
            if not (before and (before[-1].of("trait") or (tag and tied))):
                is_subject = not before and clause.has("lose", "gain", "die", "death")
                tied = (
                    is_plain or is_subject or any(each.any("against", "as") for each in before[-2:])
                )
                is_denied = any(each.any("non", "unless") for each in before[-1:])
                holds = not (clause.is_negated if clause.is_condition else is_denied)
            guard = Guard("trait", trait, holds)
            # Many a word is one slip from a trait, so a guess counts only where one is due.
            if not token.guessed or tied or clause.has("only", "use", "pursue", "not"):
                (clause.guards if tied and not token.guessed else clause.hints).append(guard)
        if not token.any("filler", "article", "the", "and", "or", "comma"):
            before.append(token)


def read_possession(clause: Clause, earlier: str) -> None:
    """ "If you have Footgear", "if you have none", "with no Class". `earlier` was named last."""
    described = [t for t in clause.tokens if not (t.of("tag") or t.any("article", "filler"))]
    for denial, noun in pairwise(described):
        if "none" in denial and noun.thing and noun.thing not in ("level", "treasure"):
            denial.taken = noun.taken = True
            clause.guards.append(Guard("has", noun.thing, holds=False))
    for token in clause.tokens:
        if slot := token.of("bare"):
            token.taken = True
            (clause.guards if clause.is_condition else clause.hints).append(
                Guard("has", slot, False)
            )
    plain = [token for token in clause.tokens if not token.any("filler", "one")]
    if len(plain) > 1 and "none" in plain[0] and not plain[0].taken and plain[1].any("lose", "die"):
        plain[0].taken = True  # "Those without one lose a level."
        clause.guards.append(Guard("has", "", holds=False))
    if (
        clause.has("lose", "gain", "help")
        or clause.guards
        or not (clause.is_condition or clause.is_negated)
    ):
        return
    things = [t.thing for t in clause.tokens if t.thing not in (None, "level") and not t.guessed]
    if things or (clause.has("have", "none") and not clause.has("noun.level")):
        guard = Guard("has", str(things[0]) if things else earlier, not clause.is_negated)
        is_plain = clause.is_condition and clause.has("have", "none") and bool(guard.value)
        (clause.guards if is_plain else clause.hints).append(guard)


def tie(text: list[Sentence]) -> None:
    """Give each claim the conditions that govern it, and note those that are only near it."""
    last: list[Guard] = []
    for before, sentence in pairwise([*text[:1], *text]):
        last = _tie_within(sentence, last if before.section == sentence.section else [])
    plain = {guard for sentence in text for clause in sentence.clauses for guard in clause.guards}
    for at, sentence in enumerate(text):
        close = _mentioned([sentence])
        section = [other for other in text if other.section == sentence.section]
        nearby = _mentioned(section)
        # "Hates Elves. +4." names its trait just before; one further off is a joke's.
        traits = {guard for guard in nearby if guard.sort == "trait" and guard.holds}
        nearby -= traits - _mentioned(text[max(at - 1, 0) : at + 1]) - plain
        lasting = {guard for guard in close if guard.sort == "next"}
        for claim in sentence.claims:
            # "Lose one level, or two above Level 5" gives the condition for the one too.
            twins = (c for each in section for c in each.claims if c.things[0] == claim.things[0])
            bounds = (g for twin in twins for g in twin.guards if g.sort == "level")
            rest = set() if claim.guards else {bound.negated() for bound in bounds}
            claim.close, claim.nearby = close | rest, nearby | rest
            if claim.things[0] in STATS or (claim.things[0] in FLAGS and "no_" in claim.things[0]):
                claim.guards |= lasting


def _tie_within(sentence: Sentence, last: list[Guard]) -> list[Guard]:
    """`last` is the condition that an "otherwise" would deny; this gives the new one."""
    leading: list[Guard] = []
    previous: Clause | None = None
    _carry_traits(sentence)
    for clause in sentence.clauses:
        is_the_rest = clause.has("others") and any(guard.sort == "trait" for guard in last)
        if (clause.is_else or is_the_rest) and not clause.guards:
            leading = [_opposite(guard) for guard in last] or [Guard("else")]
        if clause.joint and "and" in clause.joint and "everyone" in clause.tokens[0]:
            leading = []
        acts = clause.does_something
        starts_anew = clause.joint is not None and clause.joint.any("and", "or", "then")
        if clause.guards and previous and not (acts or starts_anew or previous.guards or leading):
            _govern(previous, clause.guards)
        elif clause.guards and (not acts or _leads(clause)):
            leading = clause.guards if previous else leading + clause.guards
        _govern(clause, clause.guards if clause.guards and acts else leading or clause.guards)
        last = clause.guards or last
        if acts or (clause.claims and not clause.guards):
            previous = clause
        elif clause.guards:
            previous = None
    return last


def _carry_traits(sentence: Sentence) -> None:
    """A trait that one clause only names can be the condition of the next."""
    for before, clause in pairwise(sentence.clauses):
        traits = [hint for hint in before.hints if hint.sort == "trait"]
        is_bare = len(clause.tokens) == 1 or (clause.has("against") and not clause.guards)
        if is_bare and any(token.sign for token in clause.tokens) and not before.does_something:
            _govern(clause, traits)  # "Thieves make it furious (+3)."
        elif before.tokens[0].of("trait") and clause.tokens[0].any("lose", "die", "death"):
            clause.guards += traits  # "Elves are tastier and lose three."


def _leads(clause: Clause) -> bool:
    return clause.is_condition or any(guard.sort == "roll" for guard in clause.guards)


def _govern(clause: Clause, guards: list[Guard]) -> None:
    for claim in clause.claims:
        # "No help" is itself read as "alone".
        claim.guards |= {g for g in guards if (claim.things[0], g.sort) != ("no_help", "alone")}


def _opposite(guard: Guard) -> Guard:
    if not isinstance(guard.value, tuple):
        return guard.negated()
    low, high = guard.value
    if low == 1 or high == _FACES:
        return Guard("roll", (high + 1, _FACES) if low == 1 else (1, low - 1))
    return Guard("else")


def _mentioned(text: list[Sentence]) -> frozenset[Guard]:
    found: set[Guard] = set()
    for clause in (clause for sentence in text for clause in sentence.clauses):
        found.update(clause.guards, clause.hints)
        if clause.is_condition or clause.has("else", "others", "instead", "none"):
            found.add(Guard("if"))
    return frozenset(found)
