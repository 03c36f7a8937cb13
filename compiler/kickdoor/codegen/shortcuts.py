"""What can be known of an ability before the game, so that the runtime need not run its code."""

from itertools import product

from kickdoor.codegen.python import literal, tuple_of
from kickdoor.model import effects as e

_FIGHTING = e.Is(e.YOU, ((e.Term("fighting", e.Sort.ADJECTIVE),),))
_DECLARED = (e.Sort.KIND, e.Sort.DECK, e.Sort.SLOT, e.Sort.TAG, e.Sort.CARD)


def situations(condition: e.Condition) -> tuple[list[str], bool]:
    """Those in which it may hold, and whether it then always does."""
    verdicts = {
        f"{turn} turn, {combat} combat": _verdict(
            condition,
            {
                e.Time("any time"): True,
                e.Time("your turn"): turn == "own",
                e.Time("any combat"): combat != "no",
                e.Time("your combat"): combat == "own",
                _FIGHTING: combat == "own",
            },
        )
        for turn, combat in product(("own", "other"), ("no", "other", "own"))
    }
    return [name for name, so in verdicts.items() if so is not False], None not in verdicts.values()


def _verdict(condition: e.Condition, facts: dict[e.Condition, bool]) -> bool | None:
    match condition:
        case e.Not(operand):
            inner = _verdict(operand, facts)
            return None if inner is None else not inner
        case e.Junction(operator, operands):
            parts, decisive = [_verdict(each, facts) for each in operands], operator == "or"
            return decisive if decisive in parts else None if None in parts else not decisive
        case e.Time() | e.Is(subject=e.Name(id="you")):
            return facts.get(condition)
    return None


def reach(owner: e.Things) -> dict[str, str | None]:
    """Of a standing `for`: the sort of thing that it can be about, and words that they all bear."""
    if isinstance(owner, e.Name):
        return {"reach": literal("host") if owner.id == "host" and not owner.bound else None}
    if owner.type in (e.Type.PLAYER, e.Type.SIDE):
        return {"reach": literal("players") if owner.type == e.Type.PLAYER else None}
    words = [literal(t.id) for t in (*owner.adjectives, owner.noun) if t.sort in _DECLARED]
    sort = "attached" if owner.holder == e.THIS_CARD else "cards"
    return {"reach": literal(sort), "bearing": tuple_of(words) if words else None}
