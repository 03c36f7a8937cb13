"""Tests about several things at once, which hold of each of them or of any."""

from kickdoor.check.scope import Scope
from kickdoor.model import effects as e
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import find, is_single, rewritten
from kickdoor.syntax import tree as t


def described(
    scope: Scope, test: e.Condition, subject: e.Things, said: t.Expression, negated: bool = False
) -> e.Condition:
    """A test with `is` or `has`. `all … are not` says that none is."""
    if not _is_several(subject, said):
        return e.Not(test) if negated else test
    if _says_any(subject):
        return _one_by_one(scope, e.Not(test) if negated else test, (subject, False))
    found = _one_by_one(scope, test, (subject, not negated))
    return e.Not(found) if negated else found


def compared(scope: Scope, test: e.Compare, said: t.Comparison) -> e.Condition:
    """Players are compared one by one. Cards are added up, unless it says `each`."""
    if any(selector.quantity and not selector.filters for selector in find(e.Selector, test)):
        return test  # a choice is made once, so it cannot be tested for each
    several = [*_owners(test.left, said.left), *_owners(test.right, said.right)]
    pairs = [(members, not _says_any(members)) for members in several]
    return _one_by_one(scope, test, *pairs) if pairs else test


def _owners(number: e.Number, said: t.Expression) -> list[e.Things]:
    """Whom a number speaks of one by one. Brackets make a total."""
    match number, said:
        case e.Arithmetic(operator, left, right), t.Arithmetic() if operator != "per":
            return [*_owners(left, said.left), *_owners(right, said.right)]
        case e.Stat(owner=owner), t.Phrase(owner=t.Phrase() as whose):
            return _separately(owner, whose)
        case e.Count(e.Selector(holder=e.Selector() as holder)), t.Phrase(
            owner=t.Phrase(owner=t.Phrase() as whose)
        ):
            is_total = isinstance(whose.quantity, t.Everything) and not _says_each(whose)
            return [] if is_total else _separately(holder, whose)
    return []


def _says_each(said: t.Phrase) -> bool:
    return isinstance(said.quantity, t.Everything) and said.quantity.span.text == "each"


def _separately(things: e.Things, said: t.Phrase) -> list[e.Things]:
    if _is_several(things, said) and (things.type == Type.PLAYER or _says_each(said)):
        return [things]
    if isinstance(things, e.Selector) and things.holder and said.owner:
        return _separately(things.holder, said.owner)
    return []


def _is_several(things: e.Things, said: t.Expression) -> bool:
    if isinstance(things, e.Name):
        return things.plural
    says_all = isinstance(said, t.Phrase) and isinstance(said.quantity, t.Everything)
    return things.quantity is None and (says_all or not is_single(things))


def _says_any(things: e.Things) -> bool:
    return isinstance(things, e.Selector) and e.Term("any", Sort.ADJECTIVE) in things.adjectives


def _one_by_one(scope: Scope, test: e.Condition, *several: tuple[e.Things, bool]) -> e.Condition:
    """Each of `several` is some things in the test, and whether it must hold of every one."""
    names = {
        id(members): e.Name(f"each {depth}", members.type, True, members.noun)
        for depth, (members, _) in enumerate(several, scope.depth + 1)
    }
    test = rewritten(test, lambda node: names.get(id(node)))
    for members, every in reversed(several):
        test = e.Quantified(every, members, names[id(members)], test)
    return test
