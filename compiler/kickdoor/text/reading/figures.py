"""Claims made by numbers that count no noun: bonuses, limits, and "3" for "3 levels"."""

from kickdoor.text.reading.claims import Said
from kickdoor.text.reading.clauses import Clause, Place, direction
from kickdoor.text.reading.lexicon import Token

_COUNTABLE = ("level", "item", "card", "treasure", "door")
_UNCOUNTED = ("kind.monster", "noun.player")
_A_PRICE = 100


def settle_signs(clause: Clause) -> None:
    """ "Minus two" is -2, and the dash of "Lose - 2 levels" is no minus."""
    tokens = clause.tokens
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if "spaced" in token and after and after.thing and clause.has("lose", "gain", "take"):
            token.sign = 0
        if (
            "number" in token
            and before
            and before.any("plus_sign", "minus_sign")
            and not token.sign
        ):
            token.sign = 1 if "plus_sign" in before else -1


def figures(place: Place) -> list[Said]:
    found, tokens = [], place.clause.tokens
    for at, token in enumerate(tokens):
        after = tokens[at + 1 : at + 4]
        if "once" in token or ("number" in token and after and "times" in after[0]):
            claim = place.said(("times",), token, *after[:1])
            claim.amount = token.value or 1
            periods = {hint for hint in place.clause.hints if hint.sort == "per"}
            claim.firm = bool(periods)
            claim.guards = frozenset(periods if any("per" in each for each in after[:2]) else ())
            found.append(claim)
        elif "number" in token and not token.taken and not _is_no_amount(token, tokens[:at], after):
            found.append(_figure(place, token, after))
    return found


def _is_no_amount(token: Token, before: list[Token], after: list[Token]) -> bool:
    """An article before a noun of no account or before another number, or "the one"."""
    if before and "instead_of" in before[-1]:
        return True
    if token.sign or "one" not in token:
        return False
    if (before and before[-1].any("the", "each_of", "this")) or (after and "side" in after[0]):
        return True
    is_amount = (
        not after or "article" not in token or after[0].any("more", "less", "against", "strength")
    )
    return not is_amount or any("number" in each for each in after)


def _figure(place: Place, token: Token, after: list[Token]) -> Said:
    clause, sentence, earlier = place.clause, place.sentence, place.earlier
    stat, verb = _stat(clause, token), place.verb(token)
    stat = stat or ("hand_limit" if sentence.names_hand_limit else None)
    others = (_stat(other, token) for other in sentence.clauses if not other.claims)
    things = (stat,) if stat else (*dict.fromkeys(filter(None, others)), "strength")
    later = sentence.clauses[sentence.clauses.index(clause) + 1 :]
    if not stat and later and later[0].is_condition and _stat(later[0], token) == "escape":
        things = ("escape",)  # "+1 when running away"
    things = (*things, "escape") if "rolls" in things else things
    named = (each for each in clause.tokens if each.of("trait") or "escape" in each)
    claim = place.said(things, token, *named)
    claim.amount, claim.sign = token.value, token.sign
    is_a_bound = any(
        each.any("above", "below") for each in clause.tokens[: clause.tokens.index(token)][-1:]
    )
    if token.sign:
        claim.firm = bool(stat) or "spaced" not in token
        is_alternative = clause.joint is not None and "or" in clause.joint and earlier == "strength"
        claim.qualities = frozenset(
            ["total"] if is_alternative or clause.has("total", "instead") else []
        )
        claim.things += (earlier,) if not stat and earlier in _COUNTABLE else ()
    elif token.value >= _A_PRICE:
        claim.things, claim.firm = ("gold",), sentence.has("worth") and sentence.has("lose", "take")
    elif is_a_bound or (
        after and (not after[0].means or after[0].any(*_UNCOUNTED) or after[0].of("trait"))
    ):
        # "2 weeks from retirement"; but "draw 2 new ones" may be more of what was just counted.
        claim.things = ("number", earlier) if verb in clause.tokens and earlier else ("number",)
    elif not stat and earlier in _COUNTABLE and not place.leaning:
        claim.things, claim.sign = (earlier, *things), direction(verb)
        is_alone = all(
            each.any("filler", "else", "others", "only", "instead", "as") or each.of("trait")
            for each in clause.tokens
            if each is not token
        )
        is_plain = "digits" in token or (clause.joint is not None and "one" not in token)
        claim.firm = (verb in clause.tokens or (is_alone and is_plain)) and not place.is_supposed
        claim.qualities = frozenset(filter(None, (each.of("tag") for each in after[:1])))
    else:
        claim.sign = place.leaning or (direction(verb) if verb in clause.tokens else 0)
        claim.things += (earlier,) if earlier and not stat else ()
        is_led = any("by" in each for each in clause.tokens) or "digits" in token
        claim.firm = (
            bool(claim.sign and (stat or (is_led and clause.leaning))) and not place.is_supposed
        )
    return claim


def _stat(clause: Clause, figure: Token) -> str | None:
    named = [token for token in clause.tokens if token.any("escape", "against", "strength", "side")]
    if any("escape" in token for token in named):
        nearest = min(named, key=lambda token: abs(token.start - figure.start))
        is_only_figure = sum(bool(token.sign) for token in clause.tokens) < 2
        return "escape" if "escape" in nearest or is_only_figure else "strength"
    if clause.has("roll"):
        return "rolls"
    return "strength" if named or clause.has("combat") else None
