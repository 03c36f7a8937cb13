"""Claims made by numbers that count no noun: bonuses, limits, and "3" for "3 levels"."""

from itertools import takewhile

from kickdoor.text.reading.claims import Said
from kickdoor.text.reading.clauses import Clause, Place, direction
from kickdoor.text.reading.lexicon import Token

_COUNTABLE = ("level", "item", "card", "treasure", "door")
_UNCOUNTED = ("kind.monster", "noun.player")
_A_PRICE = 100


def settle_signs(clause: Clause) -> None:
    """ "Minus two" is -2. The dash of "Lose - 2 levels" is no minus, and "plus a level" no plus."""
    tokens = clause.tokens
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if "spaced" in token and after and after.thing and clause.has("lose", "gain", "take"):
            token.sign = 0
        is_added = before is tokens[0] and "article" in token
        if before and "number" in token and not (token.sign or is_added):
            token.sign = ("plus_sign" in before) - ("minus_sign" in before)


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
        elif "number" in token and not token.taken and (measure := _measure(*tokens[at : at + 5])):
            found.append(_measured(place, token, measure))
        elif "number" in token and not token.taken and not _is_no_amount(token, tokens[:at], after):
            found.append(_figure(place, token, after))
    return found


def _measure(figure: Token, *after: Token) -> Token | None:
    """What "+1 die" and "2 health" count. "Roll a die" counts nothing."""
    named = takewhile(lambda each: not (each.thing or "number" in each), after)
    found = next((each for each in named if each.of("measure")), None)
    is_counted = found and found.of("measure") in ("health", "move") and "article" not in figure
    return found if figure.sign or is_counted else None


def _measured(place: Place, figure: Token, measure: Token) -> Said:
    claim = place.said((measure.of("measure") or "",), figure, measure)
    claim.amount, claim.sign = figure.value, figure.sign or direction(place.verb(figure))
    claim.firm = bool(figure.sign) or bool(claim.sign and not place.clause.is_condition)
    return claim


def _is_no_amount(token: Token, before: list[Token], after: list[Token]) -> bool:
    """An article before a noun of no account or before another number, or "the one"."""
    if before and "instead_of" in before[-1]:
        return True
    if token.sign or "one" not in token:
        return False
    if (before and before[-1].any("the", "each_of", "this")) or (after and "side" in after[0]):
        return True
    is_particle = len(after) == 1 and "on" in after[0]  # "Du steigst eine auf."
    is_last = (is_particle or not after) and not (before and before[-1].thing)
    is_measure = any(each.any("more", "less", "against", "strength") for each in after[:1])
    is_amount = is_last or is_measure or "article" not in token
    return not is_amount or any("number" in each for each in after)


def _figure(place: Place, token: Token, after: list[Token]) -> Said:
    clause, sentence, earlier = place.clause, place.sentence, place.earlier
    stat = _stat(clause, token) or ("hand_limit" if sentence.names_hand_limit else None)
    verb = place.verb(token)
    named = (each for each in clause.tokens if each.of("trait") or "escape" in each)
    claim = place.said(_stats_meant(place, token, stat), token, *named)
    claim.amount, claim.sign = token.value, token.sign
    if token.sign:
        claim.firm = bool(stat) or "spaced" not in token
        is_alternative = clause.is_alternative and earlier == "strength"
        if is_alternative or clause.has("total", "instead"):
            claim.qualities = frozenset(["total"])
        claim.things += (earlier,) if not stat and earlier in _COUNTABLE else ()
    elif token.value >= _A_PRICE:
        claim.things, claim.firm = ("gold",), sentence.has("worth") and sentence.has("lose", "take")
    elif _is_of_no_account(clause, token, after):
        # "2 weeks from retirement"; but "draw 2 new ones" may be more of what was just counted.
        claim.things = ("number", earlier) if verb in clause.tokens and earlier else ("number",)
    elif not stat and earlier in _COUNTABLE and not place.leaning:
        claim.things, claim.sign = (earlier, *claim.things), direction(verb)
        claim.firm = (verb in clause.tokens or _is_bare(clause, token)) and not place.is_supposed
        claim.qualities = frozenset(filter(None, (each.of("tag") for each in after[:1])))
    else:
        claim.sign = place.leaning or (direction(verb) if verb in clause.tokens else 0)
        claim.things += (earlier,) if earlier and not stat else ()
        is_led = clause.has("by") or "digits" in token
        is_stated = bool(claim.sign and (stat or (is_led and clause.leaning)))
        claim.firm = is_stated and not place.is_supposed
    return claim


def _stats_meant(place: Place, figure: Token, stat: str | None) -> tuple[str, ...]:
    """Where its own clause names none, a figure is of one that the sentence names, or strength."""
    clauses = place.sentence.clauses
    later = clauses[clauses.index(place.clause) + 1 :]
    if not stat and later and later[0].is_condition and _stat(later[0], figure) == "escape":
        return ("escape",)  # "+1 when running away"
    bare = (
        c for c in clauses if not c.does_something and not any(token.sign for token in c.tokens)
    )
    others = tuple(dict.fromkeys(filter(None, (_stat(other, figure) for other in bare))))
    # A "bonus" can be to anything.
    is_sure = stat and (stat != "strength" or place.clause.has("against", "side", "combat"))
    stats = (stat,) if stat and is_sure else (*others, "strength")
    return (*stats, "escape") if "rolls" in stats else stats


def _is_of_no_account(clause: Clause, figure: Token, after: list[Token]) -> bool:
    """A bound, or a count of something that is neither gained nor lost."""
    before = clause.tokens[: clause.tokens.index(figure)][-1:]
    if any("by" in each for each in before) and clause.leaning:
        return False
    return any(each.any("above", "below") for each in before) or any(
        not each.means or each.any(*_UNCOUNTED) or each.of("trait") for each in after[:1]
    )


def _is_bare(clause: Clause, figure: Token) -> bool:
    """As in "…; Elves, three" and "everyone else, one"."""
    padding = ("filler", "else", "others", "only", "instead", "as")
    is_alone = all(t is figure or t.any(*padding) or t.of("trait") for t in clause.tokens)
    is_figure = "digits" in figure or (clause.joint is not None and "one" not in figure)
    return is_alone and (is_figure or clause.has("others"))


def _stat(clause: Clause, figure: Token) -> str | None:
    named = [token for token in clause.tokens if token.any("escape", "against", "strength", "side")]
    if any("escape" in token for token in named):
        nearest = min(named, key=lambda token: abs(token.start - figure.start))
        is_only_figure = sum(bool(token.sign) for token in clause.tokens) < 2
        return "escape" if "escape" in nearest or is_only_figure else "strength"
    if clause.has("roll"):
        return "rolls"
    return "strength" if named or clause.has("combat") else None
