"""The order of a card's abilities, and which of them are said in one breath."""

from collections.abc import Iterable, Sequence

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, BadStuff, Card, Role, Trigger, Use
from kickdoor.model.walk import find, plain_change

# What is always so comes before what happens, so that it cannot be taken for a part of that.
PLAY, HOST, STANDING, TRIGGERS, NAMED, BAD_STUFF = range(6)

Modifiers = tuple[e.Modifier, ...]

# Permissions whose denial takes "or" between its cards.
NEITHER = ("use", "carry", "receive", "sell", "play", "be_targeted")
# Numbers that are higher or lower, where nobody "gets" a bonus.
_THRESHOLDS = {"hand_limit", "winning_level", "level_price", "escape_target", "starting_hand"}
_THRESHOLDS |= {"hands", "deal_cost", "pace"}


def sections(abilities: Iterable[Ability]) -> list[list[Ability]]:
    found: list[list[Ability]] = [[] for _ in range(BAD_STUFF + 1)]
    place = STANDING
    for ability in abilities:
        match ability:
            case e.Modifier() if _counts_display(ability, found[TRIGGERS]):
                place = TRIGGERS
            case Use(id=id):
                place = NAMED if id else PLAY
            case e.Modifier(owner=owner):
                place = HOST if isinstance(owner, e.Name) and owner.id == "host" else STANDING
            case Trigger():
                place = TRIGGERS
            case BadStuff():
                place = BAD_STUFF
            case e.Manual():  # it may speak of the line before it
                place = place if place < NAMED else STANDING
        found[place].append(ability)
    return found


def _counts_display(modifier: e.Modifier, earlier: Sequence[Ability]) -> bool:
    """Whether it speaks of cards that an earlier ability lays out, and so must follow that."""
    is_laid_out = any(each.verb == "display" for each in find(e.Action, *earlier))
    return is_laid_out and any(each.zone == "middle" for each in find(e.Selector, modifier))


def in_corner(card: Card, *stats: str) -> e.Modifier | None:
    """The one line of an enhancer that a number in its corner stands for."""
    lines = [each for each in card.abilities if plain_change((each,), *stats)]
    is_alone = card.role == Role.ENHANCER and len(lines) == 1
    return lines[0] if is_alone and isinstance(lines[0], e.Modifier) else None


def is_bonus(modifier: e.Modifier) -> bool:
    """Whether it can be said as getting something, such as "+1 to Run Away"."""
    rule = modifier.rule
    is_sum = isinstance(rule, e.Change) and rule.operator in "+-"
    return is_sum and not (is_doubling(modifier) or is_shift(modifier) or halving(modifier))


def is_shift(modifier: e.Modifier) -> bool:
    """Whether it is best said as "your hand limit is 2 lower"."""
    match modifier.rule:
        case e.Change(stat, "+" | "-", e.Integer(size)):
            return stat in _THRESHOLDS and size > 0
    return False


def is_doubling(modifier: e.Modifier) -> bool:
    stat = getattr(modifier.rule, "stat", "")
    return modifier.rule == e.Change(stat, "+", e.Stat(stat, modifier.owner))


def halving(modifier: e.Modifier) -> tuple[str, str] | None:
    """The sign and the rounding, if a number changes by half of itself."""
    match modifier.rule:
        case e.Change(stat, "+" | "-" as sign, e.Arithmetic("/" | "/ up" as rounding, whole, two)):
            is_own = (whole, two) == (e.Stat(stat, modifier.owner), e.Integer(2))
            return (sign, rounding) if is_own else None
    return None


def is_flat(modifier: e.Modifier) -> bool:
    """Whether it is a bonus that nothing follows, so that it can stand in a list."""
    amount = getattr(modifier.rule, "amount", None)
    has_terms = modifier.against or modifier.condition
    return is_bonus(modifier) and isinstance(amount, e.Integer) and not has_terms


def counted_by(modifier: e.Modifier) -> e.Number | None:
    """What a bonus is given "for each" of, if nothing else follows it."""
    match modifier.rule:
        case e.Change(amount=e.Arithmetic("per", e.Integer(), counted)) if is_bonus(modifier):
            return None if modifier.against or modifier.condition else counted
    return None


def breaths(abilities: Sequence[Ability]) -> list[Ability | Modifiers]:
    """Modifiers with one condition, or with one owner and none, are put together."""
    found: list[Ability | Modifiers] = []
    for ability in abilities:
        last = found[-1] if found else None
        if not isinstance(ability, e.Modifier):
            found.append(ability)
        elif isinstance(last, tuple) and _belongs(last[-1], ability):
            found[-1] = (*last, ability)
        else:
            found.append((ability,))
    return found


def _belongs(first: e.Modifier, last: e.Modifier) -> bool:
    if first.condition != last.condition or first.against or last.against:
        return False
    if first.condition:
        return not (first.each or last.each)
    return first.owner == last.owner


def adds_to(before: object, last: e.Modifier) -> bool:
    """Whether a bonus could seem to stand in place of one just said, which always holds."""
    match before, last.rule:
        case (*_, e.Modifier(rule=e.Change(stat, sign)) as sure), e.Change(same, also):
            return is_flat(sure) and (sure.owner, stat, sign) == (last.owner, same, also)
    return False


def share_verb(first: e.Modifier, last: e.Modifier) -> bool:
    """As "can cross Walls" and "can cross Doors" do."""
    if first.owner != last.owner:
        return False
    match first.rule, last.rule:
        case e.Permission(name, allowed, e.Selector(filters=())), e.Permission(
            same, also, e.Selector()
        ):
            return (name, allowed) == (same, also) and (allowed or name in ("count", *NEITHER))
        case e.Identity(one, holds), e.Identity(other, also):
            is_mixed = holds and {one.sort, other.sort} == {e.Sort.TAG, e.Sort.SLOT}
            is_alike = one.sort == other.sort in (e.Sort.TAG, e.Sort.TRAIT)
            return holds == also and (is_alike or is_mixed)
    if halving(first):
        return halving(first) == halving(last)
    if counted := counted_by(first):
        return counted == counted_by(last)
    return all(map(is_flat, (first, last))) or (is_ban(first) and is_ban(last))


def seems_unbroken(rule: e.Lasting) -> bool:
    """Whether it holds on a player's own turns only, though it is about those of others."""
    is_about_help = getattr(rule.modifier.rule, "name", "") in ("give_help", "refuse_help")
    return is_about_help and (rule.duration.keyword, rule.duration.period) == ("next", "turn")


def is_ban(modifier: e.Modifier) -> bool:
    """Whether it forbids a player something that names no cards."""
    rule, is_players = modifier.rule, modifier.owner.type in (e.Type.PLAYER, e.Type.SIDE)
    return is_players and isinstance(rule, e.Permission) and not (rule.allowed or rule.covers)
