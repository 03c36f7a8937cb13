"""Modifiers and permissions as phrases."""

from kickdoor.model import effects as e
from kickdoor.model.words import STATS
from kickdoor.model.words.stats import is_limit
from kickdoor.text import amounts, conditions, nouns, times
from kickdoor.text.phrase import Filling, Phrase, say, series
from kickdoor.text.voice import Voice


def is_bonus(modifier: e.Modifier) -> bool:
    """Whether it can be said as getting something, such as "+1 to Run Away"."""
    rule = modifier.rule
    return isinstance(rule, e.Change) and rule.operator in "+-" and not _is_doubling(modifier)


def _is_doubling(modifier: e.Modifier) -> bool:
    rule = modifier.rule
    return isinstance(rule, e.Change) and rule == e.Change(
        rule.stat, "+", e.Stat(rule.stat, modifier.owner)
    )


def bonus(voice: Voice, modifier: e.Modifier, *features: str) -> Phrase:
    change = modifier.rule
    assert isinstance(change, e.Change)
    amount, counted = change.amount, None
    if isinstance(change.amount, e.Arithmetic) and change.amount.operator == "per":
        amount, counted = change.amount.left, change.amount.right
    elif isinstance(amount, e.Stat) and amounts.unit_of(voice, amount.name):
        amount, counted = e.Integer(1), amount
    figure, is_loss = amounts.number(voice, amount), change.operator == "-"
    if isinstance(figure, int):
        figure, is_loss = abs(figure), is_loss != (figure < 0)
        signed = say("number.signed", "loss" * is_loss, noun=figure)
    else:
        signed = say("number.varying", "loss" * is_loss, n=figure)
    key, what = change.stat, None
    if is_limit(key):
        key, what = "limit", amounts.limited(voice, key)
    elif key not in STATS or voice.wording.declares(key):
        key, what = "declared", amounts.stat_noun(voice, key)
    said = say(
        f"bonus.{key}",
        *features,
        "loss" if is_loss else "gain",
        n=signed,
        figure=figure if isinstance(figure, int) and not counted else None,
        what=what,
    )
    return say("number.per", n=said, each=amounts.each(voice, counted)) if counted else said


def terms(voice: Voice, modifier: e.Modifier, duration: e.Duration | None) -> Filling:
    """Against whom, for how long, and on what condition."""
    against, tests, said = modifier.against, [modifier.condition], []
    is_the_monsters = modifier.owner.type == e.Type.MONSTER or modifier.owner == e.MONSTERS
    if against and voice.on_monster and not is_the_monsters:
        # "You get -4 against Elves" would say the opposite of what is meant.
        tests.insert(0, against)
    elif against:
        foes = [nouns.foes(voice, each, against.subject.type) for each in against.alternatives]
        said.append(say("terms.against", what=series("or", foes)))
    if duration:
        said.append(times.duration(voice, duration, modifier.owner))
    if given := tuple(test for test in tests if test):
        test = given[0] if len(given) == 1 else e.Junction("and", given)
        said.append(say("terms.if", test=conditions.condition(voice, test)))
    return series("together", said)


def rule(voice: Voice, modifier: e.Modifier, duration: e.Duration | None = None) -> Phrase:
    """A modifier as a clause of its own, or as the bare bonus where that says it all."""
    change, owner = modifier.rule, modifier.owner
    stat = STATS.get(change.stat) if isinstance(change, e.Change) else None
    is_ambiguous = voice.on_monster and stat is not None and e.Type.MONSTER in stat.owners
    is_own = owner in (e.THIS_MONSTER, e.THIS_CARD) or (owner == e.YOU and not is_ambiguous)
    if is_bonus(modifier) and is_own:
        is_bare = not (modifier.against or modifier.condition)
        said = bonus(voice, modifier, "alone", "bare" * is_bare, f"on_{voice.card.role}")
    else:
        said = _about(voice, modifier, _owner(voice, modifier))
    return say("rule.whole", rule=said, terms=terms(voice, modifier, duration))


def _owner(voice: Voice, modifier: e.Modifier) -> Phrase:
    """A rule speaks of "Items on this card" in general, where a verb takes "all" of them."""
    owner, rule = modifier.owner, modifier.rule
    if isinstance(rule, e.Permission) and rule.name == "be_targeted" and nouns.is_several(owner):
        return nouns.selector(voice, owner, shape="bare")  # "not on each player" would allow some
    if isinstance(owner, e.Selector) and owner.type != e.Type.PLAYER and not owner.quantity:
        return nouns.selector(voice, owner, shape=None if owner.holder == e.YOU else "bare")
    return nouns.things(voice, owner)


def _counts_as(voice: Voice, identity: e.Identity, who: Phrase) -> Phrase:
    word = identity.word
    known, is_card = voice.wording.nouns.get((word.sort, word.id)), word.sort == e.Sort.CARD
    has_abilities = is_card or (known is not None and known.kind is not None)
    return say(
        "rule.counts_as" if identity.holds else "rule.counts_as_not",
        "in_name" * has_abilities,
        who=who,
        what=voice.wording.term(word) if is_card else conditions.predicate(voice, (word,)),
    )


def _about(voice: Voice, modifier: e.Modifier, who: Phrase) -> Phrase:
    change = modifier.rule
    if isinstance(change, e.Permission):
        covers, what = change.covers, say("pick.bare", "plural", noun=say("noun.card"))
        if covers:
            shape = "own_plural" if covers.holder else "bare"
            what = nouns.selector(voice, covers, covers.holder, shape)
        keyword, foe = "can" if change.allowed else "cannot", nouns.name(voice, e.THIS_MONSTER)
        is_player = modifier.owner.type == e.Type.PLAYER or modifier.owner == e.MUNCHKINS
        features = (keyword, "all" * (not covers), "of_player" * is_player)
        return say(f"permission.{change.name}", *features, who=who, what=what, foe=foe)
    if isinstance(change, e.Identity):
        return _counts_as(voice, change, who)
    if is_bonus(modifier):
        return say("rule.has", who=who, what=bonus(voice, modifier))
    stat = amounts.stat_of(voice, change.stat, who)
    if _is_doubling(modifier):
        return say("rule.doubled", stat=stat)
    if isinstance(change.amount, e.Unlimited) and is_limit(change.stat):
        return say("rule.no_limit", who=who, what=amounts.limited(voice, change.stat))
    key = {"=": "rule.set", ">=": "rule.floor", "<=": "rule.ceiling"}[change.operator]
    return say(key, f"of_{change.stat}", stat=stat, n=amounts.number(voice, change.amount), who=who)
