"""Reads the claims of a printed text."""

from dataclasses import dataclass, replace

from kickdoor.model.cards import Role
from kickdoor.text.reading import guards
from kickdoor.text.reading.claims import ALL, BAD_STUFF, MAIN, ROLLED, Guard, Said
from kickdoor.text.reading.clauses import Clause, Sentence, sentences
from kickdoor.text.reading.guards import thing_of
from kickdoor.text.reading.lexicon import Lexicon, Token

_VERBS = ("lose", "gain", "take")
_AMOUNTS = ("number", "all", "dice", "rolled")
_WHOLES = ("race", "class")


@dataclass
class Reading:
    tokens: list[Token]
    sentences: list[Sentence]
    claims: list[Said]


def read(lexicon: Lexicon, text: str, role: Role) -> Reading:
    tokens = lexicon.tokens(text)
    parts, earlier = sentences(tokens), ""
    for sentence in parts:
        has_die = any(other.has("roll") for other in parts if other.section == sentence.section)
        for clause, following in zip(sentence.clauses, [*sentence.clauses[1:], None], strict=True):
            _sign_figures(clause)
            guards.read_levels(clause)
            if has_die:
                guards.read_rows(clause, following)
            guards.read_words(clause)
            guards.read_possession(clause, earlier)
            reader = _ClauseReader(sentence, clause, role, earlier)
            clause.claims = [*reader.things(), *reader.figures(), *reader.flags()]
            named = [claim.things[0] for claim in clause.claims if claim.firm or claim.sign]
            earlier = named[-1] if named else earlier
    guards.tie(parts)
    for sentence in parts:
        sentence.clauses[0].claims += _whole_sentence(sentence, role)
    claims = [each for sentence in parts for claim in sentence.claims for each in _per_trait(claim)]
    return Reading(tokens, parts, claims)


def _sign_figures(clause: Clause) -> None:
    """ "Minus two" is -2, and the dash of "Ouch - 2 levels" is no minus."""
    for before, token, after in zip(
        [None, *clause.tokens], clause.tokens, [*clause.tokens[1:], None], strict=False
    ):
        if "spaced" in token and after and thing_of(after) and clause.has(*_VERBS):
            token.sign = 0
        if (
            "number" in token
            and before
            and before.any("plus_sign", "minus_sign")
            and not token.sign
        ):
            token.sign = 1 if "plus_sign" in before else -1


def _per_trait(claim: Said) -> list[Said]:
    """ "+3 against Elves or Dwarves" is one claim for each."""
    traits = {guard for guard in claim.guards if guard.sort == "trait" and guard.holds}
    return [replace(claim, guards=claim.guards - traits | {one}) for one in sorted(traits)] or [
        claim
    ]


@dataclass
class _ClauseReader:
    sentence: Sentence
    clause: Clause
    role: Role
    earlier: str

    @property
    def tokens(self) -> list[Token]:
        return self.clause.tokens

    @property
    def is_penalty(self) -> bool:
        return self.sentence.section == BAD_STUFF or self.role == Role.CURSE

    def _said(self, things: tuple[str, ...], *pieces: Token | None) -> Said:
        given = [piece for piece in pieces if piece]
        start, end = min(piece.start for piece in given), max(piece.end for piece in given)
        return Said(things, section=self.sentence.section, start=start, end=end)

    def _verb(self, near: Token) -> Token | None:
        """The nearest in the clause; in a list of things, that of the item before or after."""
        own = [token for token in self.tokens if token.any(*_VERBS)]
        if own:
            return min(
                own,
                key=lambda token: abs(token.start - near.start) + 12 * (token.start > near.start),
            )
        if self.clause.is_condition:
            return None
        clauses = self.sentence.clauses
        at = clauses.index(self.clause)
        for other in (*reversed(clauses[:at]), *clauses[at + 1 :]):
            verbs = [token for token in other.tokens if token.any(*_VERBS)]
            if verbs and not other.is_negated:
                return verbs[-1]
        return None

    def things(self) -> list[Said]:
        found = []
        for at, token in enumerate(self.tokens):
            thing = thing_of(token)
            if thing and not token.taken and (claim := self._thing(at, token, thing)):
                found.append(claim)
        return found

    def _thing(self, at: int, token: Token, thing: str) -> Said | None:
        tokens, token.taken = self.tokens, True
        before = _run_before(tokens, at)
        after = tokens[at + 1 : at + 6]
        amount = next((t for t in reversed(before) if t.any(*_AMOUNTS) and not t.taken), None)
        if amount and "one" in amount and any("all" in t or "digits" in t for t in before):
            amount = next(t for t in before if t.any("all", "digits"))
        if thing == "level" and after and "number" in after[0] and not amount:
            return self._level_named(token, after[0])
        if after and thing_of(after[0]) == "card":
            after[0].taken = True
        verb = self._verb(token)
        claim = self._said((thing,), token, amount, verb if verb in tokens else None)
        claim.qualities = frozenset(
            quality
            for t in (*before, token, *after[:2])
            for quality in (t.of("tag"), t.of("quality"))
            if quality
        )
        if amount:
            amount.taken = True
            claim.amount = ALL if "all" in amount else amount.value or ROLLED
        if self.clause.has("rolled") and (amount is None or "one" in amount or "all" in amount):
            claim.amount = ROLLED
        elif claim.amount is None and any("your" in t for t in before) and "plural" in token:
            claim.amount = ALL
        if thing == "card" or "hand" in claim.qualities:
            self._held(claim, after)
        elif thing == "hand":
            is_whole = claim.amount in (None, ALL)
            claim.things = ("card",) if is_whole else ("hand",)
            claim.amount, claim.qualities = claim.amount or ALL, frozenset(["hand"] * is_whole)
            if self.clause.has("limit"):
                return None
        claim.sign = (amount.sign if amount else 0) or _direction(verb)
        self._weigh(claim, token, amount, verb, before)
        return claim

    def _held(self, claim: Said, after: list[Token]) -> None:
        """Cards "in your hand" are one thing, not two."""
        for token in (*after, *self.tokens):
            if "noun.hand" in token and not token.taken:
                token.taken = True
                claim.qualities |= {"hand"}

    def _level_named(self, level: Token, figure: Token) -> Said | None:
        if figure.sign:
            level.taken = False
            return None
        figure.taken = True
        claim = self._said(("set_level", "number"), level, figure)
        claim.amount = figure.value
        claim.firm = self.is_penalty and self.clause.has("return") and not self.clause.is_condition
        return claim

    def _weigh(
        self,
        claim: Said,
        noun: Token,
        amount: Token | None,
        verb: Token | None,
        before: list[Token],
    ) -> None:
        """Settle what else the claim could be about, and whether it is firm."""
        thing, clause = claim.things[0], self.clause
        is_signed = bool(amount and amount.sign)
        if thing == "level" and self.role in (Role.MONSTER, Role.ENHANCER) and not self.is_penalty:
            is_against = clause.has("against") or self.role == Role.ENHANCER
            claim.things = ("strength", "level") if is_against else ("level", "strength")
        if thing == "card" and self.sentence.has("limit", "keep") and not claim.sign < 0:
            claim.things = ("hand_limit", "card")
            claim.firm = "hand" in claim.qualities and isinstance(claim.amount, int)
            claim.sign = (amount.sign if amount else 0) or _leaning(clause)
            return
        if not claim.sign:
            claim.sign = _leaning(clause) or -(self.is_penalty and verb is None)
        is_whole = noun.of("slot") or thing in _WHOLES
        is_definite = claim.amount is not None or (is_whole and any("your" in t for t in before))
        if thing == "hand":
            is_definite = is_signed
        is_stated = verb is not None and (verb in clause.tokens or _is_listed(clause))
        is_plain_cost = self.is_penalty and thing == "level" and isinstance(claim.amount, int)
        is_priced = thing == "gold" and self.sentence.has("worth")
        claim.firm = (
            bool(is_definite and (is_stated or is_signed or is_plain_cost or is_priced))
            and not (
                noun.guessed or clause.is_negated or (clause.has("each_of") and amount is None)
            )
            and not (clause.is_condition and not clause.guards)
        )

    def figures(self) -> list[Said]:
        """Numbers that count no noun: bonuses, limits, and "3" for "3 levels"."""
        found = []
        for at, token in enumerate(self.tokens):
            after = self.tokens[at + 1 : at + 2]
            if "once" in token or ("number" in token and after and "times" in after[0]):
                claim = self._said(("times",), token, *after)
                claim.amount = token.value or 1
                claim.firm = any(hint.sort == "per" for hint in self.clause.hints)
                found.append(claim)
            elif "number" in token and not token.taken and not _is_article(token, after):
                found.append(self._figure(token))
        return found

    def _figure(self, token: Token) -> Said:
        clause, sentence = self.clause, self.sentence
        stat = _stat(clause, token)
        things: tuple[str, ...] = (stat or "strength",)
        if stat is None:
            others = (_stat(other, token) for other in sentence.clauses if not other.claims)
            things = tuple(dict.fromkeys((*filter(None, others), "strength")))
        if stat == "rolls":
            things = ("rolls", "escape")
        claim = self._said(
            things, token, *(t for t in clause.tokens if t.of("trait") or "escape" in t)
        )
        verb = self._verb(token)
        claim.amount = token.value
        claim.sign = (
            token.sign or _leaning(clause) or (_direction(verb) if verb in clause.tokens else 0)
        )
        is_bonus = bool(_leaning(clause) or "digits" in token) and clause.has(
            "against", "escape", "strength"
        )
        claim.firm = bool(token.sign or (claim.sign and is_bonus)) and not (
            token.taken or ("spaced" in token and not stat)
        )
        if not token.sign:
            claim.things = (*things, *filter(None, [self.earlier]), "gold", "number")
            claim.sign = claim.sign or (_direction(verb) if not stat else 0)
            if token.value >= 100 and sentence.has("worth"):
                claim.things, claim.firm = ("gold",), True
        elif stat is None and self.earlier in ("level", "treasure") and not clause.has("against"):
            claim.things = (*things, self.earlier)
        return claim

    def flags(self) -> list[Said]:
        clause, found = self.clause, []

        def flag(thing: str, token: Token, firm: bool) -> None:
            claim = self._said((thing,), token)
            claim.firm = (
                firm and not token.guessed and not (clause.is_condition and not clause.guards)
            )
            found.append(claim)

        for token in clause.tokens:
            if token.any("die", "death") and not clause.is_negated:
                flag("die", token, self.is_penalty and ("die" in token or len(clause.tokens) == 1))
            if "no_escape" in token or (
                "escape" in token and (clause.is_negated or clause.has("impossible"))
            ):
                is_ban = "no_escape" in token or clause.has("may", "impossible")
                flag("no_escape", token, is_ban and not self.is_penalty)
            if token.any("escape", "pursue") and clause.has("automatic") and not clause.is_negated:
                flag("free_escape", token, "escape" in token and not self.is_penalty)
            if "alone" in token or (
                "help" in token and (clause.is_negated or clause.has("impossible"))
            ):
                flag(
                    "no_help",
                    token,
                    "help" in token and clause.has("may") and not clause.is_condition,
                )
            if "tie" in token:
                flag("ties", token, clause.has("win"))
            for thing in ("cancel", "sex", "reroll", "win"):
                if thing in token:
                    flag(thing, token, False)
        return found


def _run_before(tokens: list[Token], at: int) -> list[Token]:
    """The words in front of a noun that can belong to it, with room for one unknown adjective."""
    run: list[Token] = []
    unknown = 0
    for token in reversed(tokens[:at]):
        belongs = token.any(*_AMOUNTS, "your", "filler", "more", "less", "at_most", "at_least")
        unknown += not (belongs or token.of("tag") or token.of("quality"))
        if thing_of(token) or token.any(*_VERBS, "against") or unknown > 2 or token.taken:
            break
        if unknown and token.sign and thing_of(tokens[at]) != "level":
            break
        run.insert(0, token)
    return run


def _direction(verb: Token | None) -> int:
    return 0 if verb is None else ("gain" in verb) - ("lose" in verb)


def _leaning(clause: Clause) -> int:
    return clause.has("more") - clause.has("less")


def _is_listed(clause: Clause) -> bool:
    """Whether a clause is little more than the next thing in a list."""
    return sum(not token.means for token in clause.tokens) <= 1


def _is_article(token: Token, after: list[Token]) -> bool:
    return (
        "one" in token
        and "digits" not in token
        and bool(after)
        and not token.sign
        and not after[0].any("more", "less", "filler", "against", "strength")
    )


def _stat(clause: Clause, figure: Token) -> str | None:
    if clause.has("limit") and clause.has("noun.hand", "quality.hand"):
        return "hand_limit"
    named = [t for t in clause.tokens if t.any("escape", "against", "strength", "side")]
    if any("escape" in token for token in named):
        nearest = min(named, key=lambda t: abs(t.start - figure.start) + 40 * ("against" in t))
        is_only_figure = sum(bool(token.sign) for token in clause.tokens) < 2
        return "escape" if "escape" in nearest or is_only_figure else "strength"
    if clause.has("roll"):
        return "rolls"
    return "strength" if named or clause.has("combat") else None


def _whole_sentence(sentence: Sentence, role: Role) -> list[Said]:
    """Claims that a whole sentence makes: who is not pursued, and who may use the card."""
    tokens, clauses = sentence.tokens, sentence.clauses
    blank = Said((), section=sentence.section, start=tokens[0].start, end=tokens[-1].end)
    conditions = {guard for clause in clauses for guard in clause.guards}
    hints = {hint for clause in clauses for hint in clause.hints}
    blank.close = blank.nearby = frozenset(conditions | hints)
    bounds = {guard for guard in conditions if guard.sort == "level"}
    traits = {guard for guard in conditions | hints if guard.sort == "trait"}
    found = [
        replace(blank, things=("mention",), guards=frozenset([t._replace(holds=True)]))
        for t in traits
    ]
    is_otherwise_bare = not any(claim.firm for claim in sentence.claims)
    chasing = [clause for clause in clauses if clause.has("pursue")]
    if (
        role == Role.MONSTER
        and sentence.section != BAD_STUFF
        and (chasing or sentence.has("ignore") or (bounds and is_otherwise_bare))
    ):
        is_spared = not chasing or chasing[0].is_negated or sentence.has("ignore")
        said = bounds if is_spared else {bound.negated() for bound in bounds}
        firm = bool(bounds or (chasing and is_spared)) and bool(chasing or sentence.has("ignore"))
        if bounds or is_spared:
            found.append(replace(blank, things=("free_escape",), guards=frozenset(said), firm=firm))
    if role in (Role.ITEM, Role.ONESHOT) and sentence.section != BAD_STUFF:
        for clause in clauses:
            own = {guard for guard in (*clause.guards, *clause.hints) if guard.sort == "trait"}
            is_bare = not any(claim.firm for claim in clause.claims)
            is_tied = any(claim.firm and own & claim.guards for claim in sentence.claims)
            scope = [
                c
                for c in clauses
                if c is clause or (not any(t.of("trait") for t in c.tokens) and not c.claims)
            ]
            bans = clause.is_negated != any(
                c.is_negated and c.has("use") for c in scope if c is not clause
            )
            firm = any(c.has("only", "use") for c in scope) and len(tokens) < 16
            for trait in own if is_bare and not is_tied else ():
                guard = Guard("trait", trait.value, not bans)
                found.append(
                    replace(
                        blank, things=("only",), guards=frozenset([guard]), firm=firm, section=MAIN
                    )
                )
    return found
