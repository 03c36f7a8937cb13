"""Abilities rewritten as others that do the same, and are shorter to say."""

from dataclasses import replace
from itertools import pairwise
from typing import TypeVar, cast

from kickdoor.model import effects as e
from kickdoor.model.cards import Trigger
from kickdoor.model.walk import find, is_single, rewritten
from kickdoor.model.words import FORMS, STATS
from kickdoor.model.words.events import WATCHED
from kickdoor.text.plan import joining, logic
from kickdoor.text.plan.members import TO_DECK, is_several

Node = TypeVar("Node")

ONE = e.Quantity(e.Integer(1))
CARD = e.Term("card", e.Sort.NOUN)
EQUIPPED = e.Term("equipped", e.Sort.ADJECTIVE)
_HANDHELD = e.Term("handheld", e.Sort.ADJECTIVE)
_SORTS = (e.Sort.KIND, e.Sort.DECK)
_RIDDING = ("discard", "lose", "return_to_hand", *TO_DECK)
_NOWHERE = e.Place("", 0)


def simplified(node: Node) -> Node:
    """Each node after its parts."""
    if not node or isinstance(node, str | e.Name | e.Term | e.Integer | e.Place):
        return node
    made = rewritten(node, lambda part: None if part is node else simplified(part))
    return cast("Node", _simpler(made))


def substituted(node: Node, part: object, other: e.Things | e.Number | e.Time) -> Node:
    return rewritten(node, lambda each: other if each == part else None)


def _simpler(node: object) -> object:
    match node:
        case e.Permission("count", _, e.Selector(_, e.Term("item"), (e.Term() as slot,)) as worn):
            if slot.sort == e.Sort.SLOT:  # only what is worn counts anyway
                return replace(node, covers=replace(worn, noun=slot, adjectives=()))
        case (first, *_) if isinstance(first, e.Statement):
            return _block(cast("e.Block", node))
        case Trigger(moment=moment, body=(e.If(test, then, ()),)) if (
            moment.event != WATCHED and not any(find(e.Dice, test))
        ):
            both = logic.joined("and", (*logic.parts("and", moment.condition), test))
            return replace(node, moment=replace(moment, condition=both), body=then)
        case e.Arithmetic("*", e.Integer(), e.Count()):
            return replace(node, operator="per")
        case e.Arithmetic("*", e.Count() as count, e.Integer() as n):
            return e.Arithmetic("per", n, count)
        case e.Arithmetic("*", e.Name() | e.Stat() as number, e.Integer(2) as two):
            return e.Arithmetic("*", two, number)
        case e.Change(_, "+" | "-", e.Arithmetic("*", e.Integer() as n, e.Name() as points)) | (
            e.Change(_, "+" | "-", e.Arithmetic("*", e.Name() as points, e.Integer() as n))
        ) if points.bound:
            return replace(node, amount=e.Arithmetic("per", n, points))
        case e.Change("level" | "treasures", "+" | "-", points) if (
            getattr(points, "bound", False) or getattr(points, "name", "level") not in STATS
        ):
            return replace(node, amount=e.Arithmetic("per", e.Integer(1), points))
        case e.Modifier(owner=e.Name(plural=False) as owner, each=e.Name() as each):
            return substituted(replace(node, each=None), each, owner)
        case e.Modifier(_, e.Selector() as owners, _, None, test, _, e.Name() as each) if test:
            if owners.type == e.Type.PLAYER and _describes(test, owners, each):
                narrowed = replace(owners, filters=(e.Where(each, test),))
                return replace(node, owner=narrowed, condition=None)
        case e.Selector(filters=(e.Where(it, e.Compare(sign, left, e.Integer(n))), *rest)) if (
            left == e.Stat("hands", it) and (sign, n) in ((">", 0), (">=", 1))
        ):
            return replace(node, adjectives=(*node.adjectives, _HANDHELD), filters=tuple(rest))
        case e.Selector(filters=(e.Where(it, e.Is(same, (terms,))), *rest)) if (
            it == same
            and (node.noun == CARD or node.zone == "group")
            and terms[-1].sort in _SORTS
            and all(t.sort in (*_SORTS, e.Sort.TAG) for t in terms)
        ):
            adjectives = (*node.adjectives, *terms)
            return replace(node, noun=CARD, adjectives=adjectives, filters=tuple(rest))
        case e.Selector(noun=e.Term("item"), adjectives=(_, e.Term(sort=e.Sort.SLOT) as slot)) if (
            node.adjectives[0] == EQUIPPED
        ):
            return replace(node, noun=slot, adjectives=())
    return logic.simpler(node)


def _block(statements: tuple[object, ...]) -> tuple[object, ...]:
    match statements:
        case (
            e.Action(verb="choose", arguments=(e.Selector() as one,), binding=e.Name() as name),
            e.Action() as action,
            *rest,
        ) if name not in (action.actor, *find(e.Name, *rest)) and _can_wait(one, name, action):
            return _block((substituted(action, name, one), *rest))
        case (e.Action(_, "choose", _, (e.Name() as known,), e.Name() as name), *rest) if rest:
            return simplified(substituted(tuple(rest), name, known))
        case (e.Action(verb="choose", arguments=(cards,), binding=e.Name() as name), *rest) if (
            is_several(cards) and rest and all(_takes_from(s, name, cards.holder) for s in rest)
        ):  # to choose all is no choice
            picks = [(step, next(find(e.Selector, step))) for step in rest]
            return tuple(substituted(s, p, replace(cards, quantity=p.quantity)) for s, p in picks)
        case (*first, e.Lasting() | e.Action(verb="end_turn") as long, e.Action() as last) if (
            (last.verb, *last.arguments) == ("discard", e.THIS_CARD)
        ) and e.THIS_CARD not in find(e.Name, long):
            return (*_block((*first, last)), long)  # the short clause goes first
    for place, pair in enumerate(pairwise(statements)):
        if better := _paired(*pair):
            return _block((*statements[:place], *better, *statements[place + 2 :]))
    return tuple(step for statement in statements for step in _steps(statement))


def _paired(first: object, last: object) -> e.Block:
    """Two statements in a better order, or in a form in which they can share their duration."""
    match first, last:
        case e.Action(verb="end_turn") as end, e.Lasting(_, e.Duration("this", "turn")) as rule:
            return rule, end
        case e.For(body=(e.Lasting(_, lasts),)) as rule, e.Action(verb="end_combat") as end:
            return (end, rule) if lasts.period == "turn" else ()
        case e.For(logic.HELPER, each, body), e.Action(verb="dismiss", actor=e.YOU) as end:
            return (e.For(logic.HELPER, each, (*body, replace(end, actor=each))),)
        case e.For() | e.Lasting(), e.For() | e.Lasting() if type(first) is not type(last):
            one, other = (_unlooped(s) if isinstance(s, e.For) else s for s in (first, last))
            return (one, other) if one and other and joining.share_terms(one, other) else ()
    return ()


def _unlooped(loop: e.For) -> e.Lasting | None:
    """A rule for each of your cards, as one rule for them all."""
    match loop:
        case e.For(e.Selector(holder=e.YOU, quantity=None) as cards, each, (e.Lasting() as rule,)):
            is_plain = rule.modifier.owner == each and list(find(e.Name, rule)).count(each) == 1
            return substituted(rule, each, cards) if is_plain else None
    return None


def _takes_from(step: object, group: e.Name, owner: e.Things | None) -> bool:
    """Whether its owner parts with some of a group, and that is all that it says of the group."""
    match step:
        case e.Action(_, verb, actor, (e.Selector(adjectives=(), filters=()) as some,)):
            names = [it for it in find(e.Name, some) if it.bound]
            return verb in _RIDDING and (actor, some.holder, names) == (owner, group, [group])
    return False


def _can_wait(one: e.Selector, name: e.Name, action: e.Action) -> bool:
    """Whether a choice can be said in the action: it is none, or that names the player once."""
    is_plain = one.type == e.Type.PLAYER and not one.filters and one.quantity in (None, ONE)
    if is_plain and is_single(replace(one, quantity=None)):
        return True
    said = action.arguments[-1:] if action.verb == "swap" else find(e.Name, action.arguments)
    is_own = one.type == e.Type.PLAYER and one.actor == action.actor
    is_own &= not (one.filters and any(find(e.Extreme, action)))  # too long for one clause
    return is_own and action.arguments[-1:] == (name,) and list(said).count(name) == 1


def _describes(test: e.Condition, members: e.Selector, each: e.Name) -> bool:
    """Whether a test of each member can be said with them: "each player who is an Elf"."""
    is_open = not (members.quantity or members.filters or is_single(members))
    return is_open and logic.is_about(test, each) and not any(find(e.Dice, test))


def _steps(statement: object) -> tuple[object, ...]:
    match statement:
        case e.For(e.Selector() as members, each, (e.If(test, then, ()),)) if _describes(
            test, members, each
        ):
            return _steps(e.For(replace(members, filters=(e.Where(each, test),)), each, then))
        case e.For(e.Selector(e.Type.PLAYER, actor=e.YOU) as one, each, body) if (
            one.quantity == ONE and not (is_single(one) or any(find(e.Extreme, one)))
        ):
            name = e.Name(f"chosen {each.id}", e.Type.PLAYER, True)
            return (e.Action(_NOWHERE, "choose", e.YOU, (one,), name), e.For(name, each, body))
        case e.For(e.Selector(e.Type.CARD) as cards, each, (e.Action(actor=e.YOU) as action,)) if (
            action.arguments == (each,) and not action.binding
        ):
            return (replace(action, arguments=(cards,)),)
        case e.For(e.Name(plural=False) as one, each, (e.Lasting(), *_) as body) if (
            len(joining.runs_of(body, joining.share_terms)) == 1
        ):
            return substituted(body, each, one)
        case e.For(e.Name(plural=False) as one, each, body) if (
            one.type != e.Type.PLAYER or one == e.YOU
        ):
            return substituted(body, each, one)
        case e.For(e.Name(plural=False) as one, each, (e.Action() as act, *rest)) if any(
            isinstance(step, e.If | e.Table) for step in rest
        ):
            return (e.For(one, each, (act,)), *substituted(tuple(rest), each, one))
        case e.Action(
            arguments=(e.Selector(zone="group", quantity=e.Quantity(up_to=True) as most) as one,),
            binding=None,
        ) if replace(most, up_to=False) == ONE:
            taken = replace(statement, arguments=(replace(one, quantity=ONE),))
            return (e.May(statement.at, statement.actor, (taken,), (), ()),)
        case e.If(e.Not(test), then, otherwise) if otherwise and (
            _is_idle(then) or (isinstance(test, e.Since) and joining.is_plain(otherwise[0]))
        ):
            return _steps(e.If(test, otherwise, () if _is_idle(then) else then))
        case e.If(test, (*own, e.Action() as end), (*other, e.Action() as same)) if (
            own and end == replace(same, at=end.at)
        ) and not any(step.binding for step in find(e.Action, statement)):
            return (*_steps(e.If(test, tuple(own), tuple(other))), end)
        case e.If(first, (e.If(second, then, ()),), ()):
            return (e.If(logic.joined("and", (first, second)), then, ()),)
        case e.If(first, (e.If(second, then, otherwise),), ()) if not any(find(e.Dice, first)):
            # Nested, its "otherwise" could belong to either test.
            instead = _steps(e.If(first, otherwise, ()))
            return (e.If(logic.joined("and", (first, second)), then, cast("e.Block", instead)),)
        case e.If(e.Compare(left=e.Dice() as dice) as test) if not any(find(e.Dice, test.right)):
            # No author can type this name. Its number tells it from those of the rolls within.
            name = e.Name(f"roll {len(list(find(e.Action, statement)))}", e.Type.NUMBER, True)
            roll = e.Action(_NOWHERE, "roll", dice.roller, (dice,), name)
            return (roll, replace(statement, condition=replace(test, left=name)))
        case e.If(e.Has(cards), (e.Action() as loss,), ()) if is_loss_of(loss, cards):
            return (loss,)
        case e.Action(verb="set_level", arguments=(e.Arithmetic("/" | "/ up") as half,)) if (
            half.left == e.Stat("level", statement.actor) and half.right == e.Integer(2)
        ):
            lost = replace(half, operator="/" if half.operator == "/ up" else "/ up")
            return (replace(statement, verb="lose_levels", arguments=(lost,)),)
        case e.Table(rows=rows) if busy := tuple(row for row in rows if not _is_idle(row.body)):
            return (replace(statement, rows=busy),)
    return (statement,)


def is_same_deed(first: e.Statement, last: e.Statement) -> bool:
    """Whether one player does just what another did before."""
    match first, last:
        case e.For(one, each, (e.Action() as deed,)), e.For(other, again, (e.Action() as same,)):
            are_single = all(isinstance(s, e.Selector) and is_single(s) for s in (one, other))
            renamed = replace(substituted(same, again, each), at=deed.at)
            return are_single and deed.actor == each and deed == renamed
    return False


def _is_idle(statements: e.Block) -> bool:
    return all(isinstance(each, e.Action) and each.verb == "nothing" for each in statements)


def is_loss_of(action: e.Action, cards: e.Selector) -> bool:
    """Whether an action does something exactly when there are such cards."""
    if not FORMS[action.verb].as_cost.spends_cards or action.binding:
        return False
    match action.arguments[:1] if action.verb == "give" else action.arguments:
        case (e.Selector(quantity=None | e.Quantity(e.Integer(), stat=None)) as lost,):
            return cards.quantity in (None, ONE) and _any_of(lost) == _any_of(cards)
    return False


def _any_of(cards: e.Selector) -> e.Selector:
    """Where there is any, there is a highest."""
    is_ranked = bool(cards.filters) and isinstance(cards.filters[-1], e.Extreme)
    return replace(cards, quantity=None, filters=cards.filters[:-1] if is_ranked else cards.filters)
