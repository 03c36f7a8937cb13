"""A play or an ability, sorted into what is chosen, what is paid, and what follows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, Card, Immediately, Moment, Role, Trigger, Use, words
from kickdoor.model.library import Library
from kickdoor.model.walk import find, is_single, names_target
from kickdoor.text.plan import joining, layout, logic
from kickdoor.text.plan.simplify import ONE, simplified, substituted

_IS_FIGHTER = logic.you_are("fighter")
_OF_YOU = {"fighter", "present", "nearby", "visible", "your turn", "your combat"}
_FIGHTERS_OWN = ("help", "reward")
# These events happen to the helper too, but a monster hears of them once, from the fighter.
_SHARED = ("combat", "arrival", "help_settled", "kill", "won_combat", "lost_combat")
# A target is chosen before these change who fits, or show something that would help to choose.
_AFTER_CHOICE = ("move", "dismiss", "roll", "draw", "draw_faceup", "peek")
_THEY = e.Name("such player", e.Type.PLAYER, True)


@dataclass(frozen=True)
class Steps:
    choice: e.Block  # of the target, unless that can be chosen where it is first named
    price: e.Block
    effect: e.Block
    is_usual: bool = False  # the rules say when it is played, and on whom

    @property
    def all(self) -> e.Block:
        return self.choice + self.price + self.effect


def steps(library: Library, card: Card, use: Use) -> Steps:
    # A level among the costs is no price. It is there so that it cannot be the winning one.
    gains = tuple(each for each in use.cost if _gain(each))
    price = tuple(each for each in use.cost if not _gain(each))
    if own := _usual_gain(library, card, use, gains):
        return Steps((), price, (own, *use.effect), is_usual=True)
    if price and not any(each.actor == e.YOU for each in find(e.Action, price)):
        price, gains = use.cost, ()  # but with another's loss, both must be possible
    found = Steps((), *_bargain(use, price, gains + use.effect))
    is_played_on = card.role in (Role.CURSE, Role.ENHANCER) and not use.id
    if use.target is None or is_played_on or _starts_with_target(found.all, use):
        return found
    target = e.Name("target", use.target.type, noun=use.target.noun)
    choice = e.Action(use.at, "choose", e.YOU, (replace(use.target, quantity=ONE),), target)
    return replace(found, choice=(choice,))


def offer(use: Use, steps: Steps) -> e.May:
    """An ability as what "you may" do, and what comes of that."""
    first, effect = steps.choice + steps.price, steps.effect
    if not first and (bonuses := _bonuses(effect)):
        first, effect = bonuses, tuple(each for each in effect if each not in bonuses)
    elif not first:
        own = tuple(takewhile(lambda each: joining.actor_of(each) == e.YOU, effect))
        rolls = bool(effect) and getattr(effect[0], "verb", "") == "roll"
        # After "you may discard", what follows would seem to depend on having paid.
        is_free = all(isinstance(s, e.Action) and not joining.is_payment((s,)) for s in own)
        first = effect[:1] if rolls else own if own and is_free else effect
        # After "either A or B", an "and C" would seem to go with B alone.
        first = first[: next((n for n, s in enumerate(first, 1) if isinstance(s, e.Either)), None)]
        effect = effect[len(first) :]
    return e.May(use.at, e.YOU, first, effect, ())


def _bonuses(effect: e.Block) -> e.Block:
    """Of modifiers that all start at once, the first that can be something to get or to give."""
    if not all(isinstance(each, e.Lasting) for each in effect):
        return ()
    runs = (run for run in joining.by_verb(effect) if joining.shared_actor(run))
    return next((run for run in runs if not joining.is_drawback(run)), ())


def _bargain(use: Use, price: e.Block, effect: e.Block) -> tuple[e.Block, e.Block]:
    """What is given and what is got, where an ability is all cost or all effect."""
    match (price, effect) if use.id else None:
        case (_, *_, e.Action(arguments=(e.Selector(noun=e.Term("curse")),)) as relief), ():
            return price[:-1], (relief,)
        case (), (e.Lasting(_, e.Duration("next")), e.Action(verb="end_turn", actor=e.YOU)):
            return effect[1:], effect[:1]
    return price, effect


def _gain(statement: e.Statement) -> e.Action | None:
    match statement:
        case e.Action(verb="gain_levels") | e.For(body=(e.Action(verb="gain_levels"),)):
            return next(find(e.Action, statement))
    return None


def _usual_gain(library: Library, card: Card, use: Use, gains: e.Block) -> e.Action | None:
    """The level that an edition gives with each card of a kind, as its rulebook explains."""
    gain = _gain(gains[0]) if len(gains) == 1 else None
    target = use.target
    is_open = target and not (target.adjectives or target.filters or target.noun.id != "player")
    if not gain or not is_open or gain.at.file == card.at.file:
        return None
    kinds = (noun for each in library.sets if each.part == "set" for noun in each.nouns)
    is_own_kind = any((noun.sort, noun.id) == (e.Sort.KIND, card.kind) for noun in kinds)
    others = [each for each in use.cost + use.effect if each not in gains]
    is_usual = not (is_own_kind or names_target(*others) or any(map(_acts, others)))
    return replace(gain, actor=e.YOU) if is_usual else None


def _starts_with_target(statements: e.Block, use: Use) -> bool:
    """Whether the first step that names the target can introduce it too."""
    first = next((each for each in statements if names_target(each) or _acts(each)), None)
    if use.id and not use.cost and first and getattr(first, "actor", None) != e.YOU:
        return False  # what "you may" do is to choose it
    earlier = find(e.Action, *takewhile(lambda each: each is not first, statements))
    if any(each.verb in _AFTER_CHOICE for each in earlier):
        return False
    if any(each.filters and names_target(each.holder) for each in find(e.Selector, first)):
        return False  # "of your choice" would part the cards from their description
    # "A player who has a Steed goes up a level" would seem to hold for each such player.
    is_narrowed = not use.id and bool(use.target and (use.target.filters or use.target.holder))
    is_gift = use.id and use.cost and isinstance(first, e.Lasting)  # "to give" says who chooses
    if (one := use.target) and one.type == e.Type.PLAYER and not (is_gift or is_single(one)):
        is_narrowed |= any(term.id not in ("other", "any") for term in one.adjectives)
    if isinstance(first, e.Lasting) and is_narrowed:
        return False
    if isinstance(first, e.For):
        return isinstance(first.members, e.Name) and names_target(first.members) and not is_narrowed
    if isinstance(first, e.Lasting) and isinstance(first.modifier.rule, e.Change):
        return layout.is_bonus(first.modifier) and not names_target(*find(e.Where, first))
    if isinstance(first, e.Action) and first.verb == "move":
        return not names_target(*find(e.Selector, first))
    return isinstance(first, e.Action | e.Lasting) and not names_target(*find(e.Where, first))


def _acts(statement: e.Statement) -> bool:
    return any(getattr(each.actor, "id", "") == "target" for each in find(e.Action, statement))


def is_fighters(ability: Ability | None, on_monster: bool) -> bool:
    """Whether its "you" can only be the fighter."""
    events = _FIGHTERS_OWN + _SHARED * (on_monster and isinstance(ability, Trigger))
    times = [ability.moment] if isinstance(ability, Trigger) else getattr(ability, "windows", [])
    others = [t for t in times if not logic.implies(getattr(t, "condition", t), _IS_FIGHTER)]
    return bool(times) and all(getattr(t, "event", "") in events and not t.anyone for t in others)


def is_of_fighter(ability: Ability | None) -> bool:
    """Whether an enhancer's "you", who would seem to be whoever plays it, is the fighter."""
    is_after = isinstance(ability, Trigger) and ability.moment.timing == "after"
    is_due = getattr(ability, "owner", None) == e.THIS_MONSTER
    is_due |= is_after and is_fighters(ability, on_monster=True)
    ids = (getattr(it, "id", "") for it in find((e.Term, e.Time), ability))
    return is_due and _OF_YOU.isdisjoint(ids)  # which have no words for another than "you"


def planned(ability: Ability, role: Role) -> Ability:
    """ "You" beside "the fighter" would seem to be two players. A later fighter may be another."""
    if isinstance(ability, e.Modifier) and (players := _those_who(simplified(ability), role)):
        return replace(ability, owner=players, condition=None)
    if role == Role.ENHANCER and is_of_fighter(ability):
        return simplified(substituted(ability, e.YOU, logic.FIGHTER))
    rules = [(r.duration, r.modifier.rule, r.modifier.condition) for r in find(e.Lasting, ability)]
    on_monster = role in (Role.MONSTER, Role.ENHANCER)
    is_you = is_fighters(ability, on_monster) and logic.FIGHTER not in find(e.Name, *rules)
    is_you &= all(each.verb != "redirect_combat" for each in find(e.Action, ability))
    return simplified(substituted(ability, logic.FIGHTER, e.YOU) if is_you else ability)


def _those_who(rule: e.Modifier, role: Role) -> e.Selector | None:
    """Whom a foe's rule is for, if "you … if you are an Elf" is better said of Elves."""
    is_pursuit = rule.rule == e.Permission("pursue", False)
    is_due = role == Role.ENHANCER or (role == Role.MONSTER and is_pursuit)
    if not is_due or rule.owner != e.YOU or rule.against or e.YOU in find(e.Name, rule.rule):
        return None
    fighting = () if is_pursuit else (e.Term("fighting", e.Sort.ADJECTIVE),)
    players = e.Selector(e.Type.PLAYER, e.Term("player", e.Sort.NOUN), fighting)
    match test := rule.condition:
        case e.Is(e.YOU, ((e.Term(sort=e.Sort.TRAIT) as trait,),)):
            return replace(players, noun=trait)
        case e.Is(e.YOU) | e.Compare(left=e.Stat("level", e.YOU), right=e.Integer()):
            if all(term.sort == e.Sort.TRAIT for term in find(e.Term, test)):
                return replace(players, filters=(e.Where(_THEY, substituted(test, e.YOU, _THEY)),))
    return None


def within_limits(library: Library, card: Card, use: Use) -> Use:
    """With the tests that its target implies, or that a rule puts on cards with one of its tags."""
    bars = [logic.denied(simplified(test)) for test in _bars(library, card) if use.plays_card]
    told = {term.id: term for term in use.target.adjectives} if use.target else {}
    if use.target and {"other", "active"} <= set(told) and not any(find(Moment, use.windows)):
        del told["other"]
        use = replace(use, target=replace(use.target, adjectives=tuple(told.values())))
        bars.append(e.Not(logic.YOUR_TURN))
    windows = tuple(
        when if isinstance(when, Moment | Immediately) else logic.joined("and", (when, *bars))
        for when in use.windows
    )
    return replace(use, windows=windows)


def _bars(library: Library, card: Card) -> Iterator[e.Condition]:
    rules = (rule for rule in library.rules if card.tags and rule.kind != "variant")
    for ability in (ability for rule in rules for ability in rule.abilities):
        match ability:
            case e.Modifier(
                owner=e.YOU, rule=e.Permission("play", False, e.Selector() as cards), against=None
            ) if ability.condition and _covers(library, cards, card):
                yield ability.condition


def _covers(library: Library, cards: e.Selector, card: Card) -> bool:
    ids = {term.id for term in (*cards.adjectives, cards.noun)} - {"card"}
    if ids.isdisjoint(card.tags) or not ids.issubset(words(card, library.nouns)):
        return False
    return all(isinstance(each, e.Where) and _is_printed(each, card) for each in cards.filters)


def _is_printed(where: e.Where, card: Card) -> bool:
    """Whether the card's own numbers pass a test."""
    match where.condition:
        case e.Compare(operator, e.Stat(stat, where.it), e.Integer(size)):
            return logic.holds(operator, card.numbers.get(stat, 0), size)
    return False
