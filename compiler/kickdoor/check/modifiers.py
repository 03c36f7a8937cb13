"""Modifiers and permissions, standing or with a duration."""

from dataclasses import replace
from typing import Literal

from kickdoor.check import conditions, numbers, selectors, words
from kickdoor.check.scope import Scope, place
from kickdoor.diagnostics import Problem
from kickdoor.model import effects as e
from kickdoor.model.effects import Sort, Stance, Type
from kickdoor.model.words import PERIODS, PERMISSIONS
from kickdoor.model.words.stats import COUNTER
from kickdoor.syntax import tree as t

_BOUNDS: dict[str, Literal["=", ">=", "<="]] = {"=": "=", ">=": ">=", "<=": "<="}


def standing(scope: Scope, node: t.Modifier) -> e.Modifier:
    if node.duration and node.duration.keyword == "while":
        message = "a modifier here takes its test after `if`"
        help = "write `if` for `while`: it then holds whenever the test does"
        raise Problem("wrong-duration", node.duration.span, message, help)
    if node.duration:
        raise Problem(
            "wrong-duration",
            node.duration.span,
            "a modifier here holds for as long as the card is in play, so it takes no duration",
            f"leave out `{node.duration.span.text}`, or write `effect: {node.span.text}`",
        )
    if scope.each:
        _refuse_if_alien(scope, scope.each, node.rule)
    return _modifier(scope.standing("a modifier outside an effect"), node)


def _refuse_if_alien(scope: Scope, each: e.Name, rule: t.Node) -> None:
    """Every line under a standing `for` is about its members."""
    match rule:
        case t.Change(stat=t.Phrase(is_plain=True, words=(word,))):
            stat = scope.names.stat(word.text)
            owners = stat[1].owners if stat else None
        case t.Permission(name=word):
            owners = _owners(word.text) if word.text in PERMISSIONS else None
        case _:
            return
    if owners and not numbers.can_have(each, owners):
        message = f"`{word.text}` belongs to a {owners[0]}, and this `for` is about a {each.type}"
        help = f"move the line out of the `for`, or put it under one for a {owners[0]}"
        raise Problem("wrong-owner", word.span, message, help)


def lasting(scope: Scope, node: t.Modifier) -> e.Lasting:
    modifier = _modifier(scope, node)
    if node.duration is None:
        raise Problem(
            "wrong-duration",
            node.span,
            "for how long does this hold?",
            "add `this combat`, `next combat`, `this turn`, `until <event>` or `while (<test>)`",
        )
    duration = _duration(scope, node.duration)
    on_a_side = modifier.owner.type in (Type.MONSTER, Type.SIDE)
    if on_a_side and duration.keyword == "next":
        raise Problem(
            "wrong-duration",
            node.duration.span,
            f"this line changes the {modifier.owner.type}, which is gone by then",
            "for the player, write `your strength` or `your level`",
        )
    return e.Lasting(modifier, duration)


def _duration(scope: Scope, node: t.Duration) -> e.Duration:
    if node.test:
        test = conditions.condition(scope.standing("the test of a duration"), node.test)
        return e.Duration("while" if node.keyword == "while" else "until test", "game", test=test)
    if node.keyword == "until":
        return e.Duration("until", *words.event(scope, node.words))
    periods = [id for id, period in PERIODS.items() if period.has_next or node.keyword == "this"]
    said = t.Word(words.extent(node.words), " ".join(word.text for word in node.words))
    if node.count < 1:
        raise Problem("wrong-duration", node.span, "this would never hold", "write 1 or more")
    return e.Duration(node.keyword, words.one_of(said, periods, "period"), count=node.count)


def _modifier(scope: Scope, node: t.Modifier) -> e.Modifier:
    live = scope.standing("a modifier, which is worked out afresh each time,")
    rule: e.Rule
    if isinstance(node.rule, t.Change):
        owner, rule, helps = _change(scope, live, node.rule)
    elif isinstance(node.rule, t.Identity):
        (owner, rule), helps = _identity(scope, node.rule), None
    else:
        owner, rule, helps = _permission(live, node.rule)
    stance = Stance.PLAIN if helps is None else Stance.BENEFIT if helps else Stance.DRAWBACK
    live = replace(live, stance=stance)
    against = _against(live, node.against) if node.against else None
    condition = conditions.condition(live, node.condition) if node.condition else None
    return e.Modifier(place(node), owner, rule, against, condition, helps)


def _change(scope: Scope, live: Scope, node: t.Change) -> tuple[e.Things, e.Change, bool | None]:
    """Also says whether players like the change, if that is plain from its sign."""
    stat, owner = numbers.stat(scope, node.stat)
    amount = numbers.number(live, node.amount)
    known = numbers.stat_word_of(scope, stat)
    if known.by_source and words.member_type(owner) != Type.PLAYER:
        message = f"a card's `{stat}` can be read, but only a player's can be changed"
        raise Problem("wrong-owner", node.stat.span, message, f"write `your {stat}`")
    if known.is_counter or (stat == "gold" and owner.type == Type.PLAYER):
        message = f"`{stat}` goes up and down in play, so no modifier holds it"
        help = "use a verb in an effect, as in `gain 1 health`, or change `max_health` or `move`"
        help = help if known.only_in or stat == "gold" else "change `strength` or `hand_slots`"
        step = f"subtract 1 {stat} from" if node.operator == "-" else f"add 1 {stat} to"
        help = f"in an effect, write `{step} this card`" if known is COUNTER else help
        raise Problem("wrong-owner", node.stat.span, message, help)
    if node.operator not in ("+", "-"):
        return owner, e.Change(stat, _BOUNDS[node.operator], amount), None
    if isinstance(amount, e.Unlimited):
        help = f"write `{stat} = unlimited`"
        raise Problem("wrong-type", node.span, "`unlimited` cannot be added or taken away", help)
    raises = node.operator == "+"
    for_owner = raises == known.more_is_better
    type = words.member_type(owner)
    helps = None if type == Type.SIDE else for_owner != (type == Type.MONSTER)
    return owner, e.Change(stat, "+" if raises else "-", amount), helps


def _permission(scope: Scope, node: t.Permission) -> tuple[e.Things, e.Permission, bool]:
    name = words.listed_word(scope, node.name, PERMISSIONS, "permission", "unknown-permission")
    word = PERMISSIONS[name]
    if word.covers != (node.filter is not None) and not (word.covers and word.usual):
        keyword = "can" if node.allowed else "cannot"
        help = f"write `{keyword} {name}{' cards' * word.covers}`"
        message = f"`{name}` {'needs' if word.covers else 'does not take'} cards after it"
        raise Problem("wrong-arguments", node.span, message, help)
    if node.allowed and word.usual:
        message = f"`can {name}` changes nothing: that is so anyway, and `cannot` overrules it"
        scope.report.warn("no-effect", node.span, message, "remove this line")
    owner = _permitted(scope, name, node)
    covers = selectors.filter(scope, node.filter) if node.filter else None
    if name == "count_toward" and not (covers and _is_limited(scope, covers)):
        help = "name a kind, a tag or a slot with a limit, as in `cannot count_toward big items`"
        raise Problem("wrong-arguments", node.span, "which limit is this about?", help)
    return owner, e.Permission(name, node.allowed, covers), node.allowed == word.helps


def _is_limited(scope: Scope, cards: e.Selector) -> bool:
    """Whether they are just the cards that some limit is about."""
    terms = () if cards.filters or cards.holder else (*cards.adjectives, cards.noun)
    return any(scope.names.stat(f"{term.id}_limit") for term in terms)


def _owners(permission: str) -> tuple[Type, ...]:
    """A `for` can name the pursuer, as well as the pursued."""
    return PERMISSIONS[permission].owners + (Type.MONSTER,) * (permission == "pursue")


def _permitted(scope: Scope, name: str, node: t.Permission) -> e.Things:
    """Whose permission it is."""
    each, owners = scope.each, PERMISSIONS[name].owners
    if name == "pursue" and not scope.on_monster and (not each or each.type == Type.PLAYER):
        help = "put it under `for` a monster; for a player, write `before flight: escape`"
        raise Problem("wrong-owner", node.name.span, "only a monster pursues", help)
    if each and numbers.can_have(each, _owners(name)):
        return each
    is_of_card = owners[0] == Type.CARD
    own = words.name(scope, "this card", node.span) if is_of_card else None
    owner = own or numbers.default_owner(scope, owners, node.name)
    if each:
        whom = owner.id if isinstance(owner, e.Name) and not owner.bound else "they"
        message = f"a {each.type} has no `{name}`, so this is as if it stood under `for {whom}:`"
        help = f"if that is meant, move it out of this `for`, or write `for {whom}:`"
        scope.report.warn("ambiguous", node.name.span, message, help)
    return owner


def _identity(scope: Scope, node: t.Identity) -> tuple[e.Things, e.Identity]:
    """A trait is a player's, and a tag or an id this card's, unless a `for` says whose."""
    each = scope.each if scope.each and scope.each.type != Type.SIDE else None
    wanted = None if each is None else Type.PLAYER if each.type == Type.PLAYER else Type.CARD
    (meaning,), _ = words.describe(scope, (node.word,), wanted)
    word, holds = replace(meaning.term, stance=Stance.PLAIN), node.holds
    help = "name a tag, a slot, a race, a class, a sex or a card's id"
    if word.sort not in (Sort.TAG, Sort.SLOT, Sort.TRAIT, Sort.CARD):
        raise words.wrong_type(node.word.span, f"a {meaning.label}", "something to count as", help)
    tag = scope.names.noun(Sort.TAG, word.id) if word.sort == Sort.TAG else None
    if tag and tag.alias:
        if not (tag := scope.names.noun(Sort.TAG, tag.alias)):
            found = "another word for a kind or a slot"
            raise words.wrong_type(node.word.span, found, "something to count as", help)
        word = e.Term(tag.id, Sort.TAG)
    if tag and tag.lacks:
        word, holds = e.Term(tag.lacks, Sort.TAG), not holds
    if word.sort == Sort.TRAIT or scope.each:
        return scope.each or scope.you(node.span), e.Identity(word, holds)
    own = words.name(scope, "this monster" if scope.on_monster else "this card", node.span)
    assert own is not None
    return own, e.Identity(word, holds)


def _against(scope: Scope, options: tuple[t.Words, ...]) -> e.Is:
    """A monster is against players, and everything else is against monsters."""
    subject = e.YOU if scope.on_monster else e.FOES
    described = (words.describe(scope, option, subject.type)[0] for option in options)
    return e.Is(subject, tuple(tuple(m.term for m in meanings) for meanings in described))
