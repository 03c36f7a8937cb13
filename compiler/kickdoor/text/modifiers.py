"""Modifiers and permissions as phrases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.walk import find
from kickdoor.model.words import STATS
from kickdoor.model.words.stats import is_limit
from kickdoor.text import amounts, conditions, nouns, selectors, subjects, times
from kickdoor.text.phrase import Filling, Phrase, marked, say, series
from kickdoor.text.plan import joining, layout, logic
from kickdoor.text.plan.layout import is_bonus, is_doubling
from kickdoor.text.plan.members import is_several
from kickdoor.text.plan.simplify import CARD
from kickdoor.text.voice import Voice

_FOLLOWS = e.Permission("follow_host", True)
_MOST_VERBS = 3  # in a sentence of standing abilities


def bonus(voice: Voice, modifier: e.Modifier, *features: str) -> Phrase:
    change = modifier.rule
    assert isinstance(change, e.Change)
    match modifier.owner, list(find((e.Stat, e.Count), change.amount)):
        case e.Name(id, e.Type.CARD | e.Type.MONSTER, plural=False) as owner, [
            e.Stat(owner=own) | e.Count(e.Selector(holder=own))
        ] if own == owner and "alone" not in features and voice.can_say("it"):
            full = nouns.name(replace(voice, pending={}), owner)
            voice.pending[id] = say("fluent.it", "singular", "own", noun=full, full=full)
    amount, counted = change.amount, None
    if rate := amounts.rate(voice, amount):
        amount, counted = rate.left, rate.right
    figure, is_loss, is_unknown = amounts.number(voice, amount), change.operator == "-", False
    if isinstance(figure, int):
        figure, is_loss = abs(figure), is_loss != (figure < 0)
        signed = say("number.signed", "loss" * is_loss, noun=figure)
    elif is_unknown := voice.can_say("unknown"):
        signed = say("number.signed", "loss" * is_loss, noun="X")
    else:
        signed = say("number.varying", "loss" * is_loss, n=figure)
    key, what, is_flat = change.stat, None, isinstance(figure, int) and not counted
    if is_limit(key):
        key, what = "limit", amounts.limited(voice, key)
    elif key not in STATS or voice.wording.declares(key):
        key, what = "declared", amounts.stat_noun(voice, key)
    features += ("loss" if is_loss else "gain", "flat" * is_flat)
    said = say(f"bonus.{key}", *features, n=signed, figure=figure if is_flat else None, what=what)
    if is_unknown:
        said = say("fluent.unknown", noun=said, n=figure)
    return say("number.per", n=said, each=amounts.each(voice, counted)) if counted else said


def terms(voice: Voice, modifier: e.Modifier, duration: e.Duration | None) -> Filling:
    """Against whom, for how long, and on what condition."""
    against, tests, said = modifier.against, [modifier.condition], []
    is_the_monsters = modifier.owner.type == e.Type.MONSTER or modifier.owner == e.MONSTERS
    is_reward = getattr(modifier.rule, "stat", "") in ("treasures", "kill_levels")
    if against and voice.on_monster and (is_reward or not is_the_monsters):
        # "You get -4 against Elves" would say the opposite, and a Treasure is against nobody.
        tests.insert(0, replace(against, subject=e.MUNCHKINS) if is_reward else against)
    elif against:
        foes = [nouns.foes(voice, each, against.subject.type) for each in against.alternatives]
        said.append(say("terms.against", what=series("or", foes)))
    if duration:
        said.append(times.duration(voice, duration, modifier.owner, is_general(modifier)))
    if given := tuple(test for test in tests if test):
        voice = replace(voice, lasts=duration, ability=voice.ability or modifier)
        said.append(_proviso(voice, modifier, logic.joined("and", given)))
    return series("together", said)


def _proviso(voice: Voice, modifier: e.Modifier, test: e.Condition) -> Phrase:
    is_ban = isinstance(modifier.rule, e.Permission) and not modifier.rule.allowed
    lasts = voice.lasts
    if lasts and (lasts.keyword != "this" or lasts.period == "game"):
        if isinstance(test, e.Not) and not any(find(e.Since, test)) and voice.can_say("except"):
            return say("fluent.except", test=conditions.condition(voice, test.operand))
        # A bare "if" would seem to belong to the duration, or to be tested only now.
        once = "once" * isinstance(test, e.Since)
        return say("terms.if", "lasting", once, test=conditions.condition(voice, test))
    if is_ban and logic.is_denial(test) and voice.can_say("unless"):
        return say("fluent.unless", test=conditions.condition(voice, logic.denied(test)))
    return say("terms.if", test=conditions.condition(voice, test))


def standing(voice: Voice, group: layout.Modifiers) -> list[Filling]:
    """Modifiers that belong together, in as few clauses as can each be a sentence."""
    if group[0].condition and (len(group) > 1 or _ends_in_clause(voice, group[0])):
        return [together(voice, group)]
    said: list[Filling] = []
    for run in joining.runs_of(group, lambda *pair: _go_together(voice, *pair)):
        said += _clauses(voice, run) if len(run) > 1 else [rule(voice, run[0])]
    return said


def _ends_in_clause(voice: Voice, modifier: e.Modifier) -> bool:
    """Whether an "if" after it would seem to belong to its last words, or name its owner again."""
    is_rate = isinstance(modifier.rule, e.Change) and amounts.rate(voice, modifier.rule.amount)
    is_seated = modifier.owner in logic.SEATS and modifier.owner in find(e.Name, modifier.condition)
    return bool(is_rate or is_seated) and not modifier.against


def _go_together(voice: Voice, first: e.Modifier, last: e.Modifier) -> bool:
    """All that is said of one card does. Of what is said of "you", only the like."""
    if _is_bare(voice, first) or _is_bare(voice, last):
        return False
    are_negative = _is_negative(first) and _is_negative(last)
    return first.owner != e.YOU or are_negative or layout.share_verb(first, last)


def together(voice: Voice, group: Sequence[e.Modifier]) -> Filling:
    """As one clause, after the condition that they share."""
    test = conditions.condition(voice, group[0].condition) if group[0].condition else None
    rules = [replace(each, condition=None) for each in group]
    if len({each.owner for each in rules}) == 1:
        rules.sort(key=_is_negative)  # a "not" then has nothing after it to deny too
    said = _clauses(voice, rules, is_one_sentence=True)
    is_nested = any(getattr(each, "key", "") in ("list.and", "fluent.bans") for each in said[:-1])
    then = marked(series("and", said), "clauses" * is_nested)
    return say("clause.if", test=test, then=then) if test else then


@dataclass
class _Clause:
    owner: e.Things
    subject: Phrase | None  # None if no further verb can have it
    verbs: list[Phrase]


def _clauses(
    voice: Voice, group: Sequence[e.Modifier], is_one_sentence: bool = False
) -> list[Filling]:
    """Each names its owner once, and says as much of it as can follow that."""
    clauses: list[_Clause] = []
    runs = joining.runs_of(group, layout.share_verb)
    for before, run in zip([(), *runs], runs, strict=False):
        voice.focus.next_clause()
        who, owner = _owner(voice, run[0]), run[0].owner
        is_one_card = isinstance(owner, e.Name) and owner.type in (e.Type.CARD, e.Type.MONSTER)
        if before and _is_negative(before[-1]) and not (_is_negative(run[0]) or is_one_card):
            clauses[-1].subject = None  # "you cannot help and get +2" would deny both
        for said in _verbs(voice, run, who):
            last = clauses[-1] if clauses else None
            leads = subjects.leads(voice, said, who)
            if not (leads and last and last.subject and last.owner == owner):
                clauses.append(last := _Clause(owner, who if leads else None, [said]))
            else:
                last.verbs.append(subjects.without(said, who, last.subject))
            is_full = len(last.verbs) == _MOST_VERBS or not subjects.is_closed(voice, said)
            if said.key == "fluent.bans" or (is_full and not is_one_sentence):
                last.subject = None
    return [series("and", map(subjects.whole, each.verbs)) for each in clauses]


def _is_negative(modifier: e.Modifier) -> bool:
    return not getattr(modifier.rule, "allowed", getattr(modifier.rule, "holds", True))


def _verbs(voice: Voice, run: layout.Modifiers, who: Phrase) -> list[Phrase]:
    """Modifiers of one sort, with as few verbs as the language allows."""
    if len(run) > 1 and is_bonus(run[0]):
        # A language may have a verb of its own for a stat, as English has "is worth".
        gains = [bonus(voice, each) for each in run]
        features = voice.wording.book.features
        apart = [each for each in gains if {"worth", "move"} & set(features(each.key))]
        listed = objects([it for it in gains if it not in apart], *beside_others(voice.lasts))
        return [say("rule.has", who=who, what=what) for what in (listed, *apart) if what]
    first, *rest = rules = [_about(voice, each, who) for each in run]
    if layout.is_ban(run[0]):
        return [both] if (both := subjects.bans(voice, who, rules)) else rules
    cards = [each.gaps.get("what") for each in rules]
    if rest and first.key in ("rule.counts_as_not", "fluent.halved", "rule.counts_as"):
        what = series("or", cards) if _is_negative(run[0]) else objects(cards)
        sorts = {each.rule.word.sort for each in run if isinstance(each.rule, e.Identity)}
        if len(sorts) > 1 and voice.can_say("and_as"):
            what = say("fluent.and_as", first=series("comma", cards[:-1]), last=cards[-1])
        return [first.filled(what=what).marked("both")]
    is_denied = _is_negative(run[0]) and getattr(run[0].rule, "name", "") in layout.NEITHER
    if not rest or (is_denied and not voice.can_say("nor")) or layout.halving(run[0]):
        return rules
    nor = say("fluent.nor", first=series("comma", cards[:-1]), last=cards[-1])
    return [first.filled(what=nor if is_denied else objects(cards))]


def beside_others(lasts: e.Duration | None) -> tuple[str, ...]:
    """The features that make a bonus name its stat: "+2 and -1 to Run Away" would be unclear."""
    return ("bare", "timed" * bool(lasts and lasts.period == "combat"))


def objects(said: Sequence[Filling], *features: str) -> Filling:
    """Several objects of one verb. If they are bonuses for each of something, it is the same."""
    rates = [each for each in said if isinstance(each, Phrase) and each.key == "number.per"]
    if features and rates:
        return rates[0].filled(n=objects([each.gaps["n"] for each in rates], *features))
    said = [marked(each, *features) for each in said]
    first = series("comma", said[:-1])
    return say("list.objects", first=first, last=said[-1]) if first else series("and", said)


def _is_bare(voice: Voice, modifier: e.Modifier) -> bool:
    """Whether it is a bonus of which it is plain whose it is."""
    change, owner = modifier.rule, modifier.owner
    stat = STATS.get(change.stat) if isinstance(change, e.Change) else None
    is_ambiguous = voice.on_monster and stat is not None and e.Type.MONSTER in stat.owners
    is_own = owner in (e.THIS_MONSTER, e.THIS_CARD) or (owner == e.YOU and not is_ambiguous)
    if isinstance(change, e.Change) and (owner, voice.card.role) == (e.THIS_MONSTER, Role.MONSTER):
        is_vague = change.stat in ("strength", "treasures" * (not layout.is_flat(modifier)))
        is_vague &= not (modifier.against or modifier.condition)
        is_own = not (is_vague or change.stat == "level")  # which could be taken for a player's
    if owner == e.THIS_MONSTER and modifier.condition and getattr(change, "stat", "") == "strength":
        is_own = bool(modifier.against)  # "+3 if you are an Elf" would seem to be yours
    return is_own and (is_bonus(modifier) or layout.is_shift(modifier))


def rule(voice: Voice, modifier: e.Modifier, duration: e.Duration | None = None) -> Phrase:
    """A modifier as a clause of its own, or as the bare bonus where that says it all."""
    voice.focus.next_clause()
    if _is_bare(voice, modifier) and not duration:
        voice.focus.forget()
        sole, role = "sole" * (not voice.card.numbers.get("bonus")), voice.card.role
        is_bare = not modifier.against and (role == Role.ENHANCER or not modifier.condition)
        said = bonus(voice, modifier, "alone", sole, "bare" * is_bare, f"on_{role}")
    else:
        said = _about(voice, modifier, _owner(voice, modifier))
    return with_terms(voice, said, modifier, duration)


def with_terms(
    voice: Voice, said: Phrase, modifier: e.Modifier, lasts: e.Duration | None
) -> Phrase:
    whole = subjects.whole(said, terms(voice, modifier, lasts))
    return whole.marked("yours" * (modifier.owner == e.YOU))


def chosen_identity(voice: Voice, ways: Sequence[e.Lasting]) -> Phrase:
    """ "You count as your choice of an Elf or a Dwarf", without its terms."""
    voice.focus.next_clause()
    who = _owner(voice, ways[0].modifier)
    first, *_ = said = [_about(voice, each.modifier, who) for each in ways]
    what = say("fluent.at_choice", options=series("or", [each.gaps["what"] for each in said]))
    return first.filled(what=what).marked("both") if ways[1:] else first


def _owner(voice: Voice, modifier: e.Modifier) -> Phrase:
    """A rule speaks of "Items on this card" in general, where a verb takes "all" of them."""
    owner, rule = modifier.owner, modifier.rule
    is_standing = isinstance(voice.ability, e.Modifier | None) and not modifier.condition
    if is_standing and voice.card.role == Role.ENHANCER and owner == e.YOU and is_denial(rule):
        # On an enhancer, "you" would seem to be whoever plays it.
        return nouns.topic(voice, e.MUNCHKINS)
    if isinstance(owner, e.Name) or owner.quantity:
        return nouns.topic(voice, owner)
    if layout.halving(modifier) and is_several(owner):
        return selectors.selector(voice, owner, shape="each")
    is_each = owner.type == e.Type.PLAYER or owner.noun.sort == e.Sort.CARD
    is_each |= owner.zone == "combat" and voice.card.role != Role.ROOM
    return selectors.general(voice, owner, None if is_each and not is_general(modifier) else "bare")


def is_general(modifier: e.Modifier) -> bool:
    """Whether its owners are said in the plural: "players cannot"."""
    owner = modifier.owner
    is_named = isinstance(owner, e.Selector) and owner.noun.sort == e.Sort.CARD
    return is_denial(modifier.rule) and (is_named or is_several(owner))


def is_denial(rule: e.Rule) -> bool:
    """Whether it may be said with a "not", which after "each player" or "all" has two meanings."""
    return not isinstance(rule, e.Change) and not (isinstance(rule, e.Identity) and rule.holds)


def _counts_as(voice: Voice, identity: e.Identity, who: Phrase) -> Phrase:
    word = identity.word
    known, is_card = voice.wording.nouns.get((word.sort, word.id)), word.sort == e.Sort.CARD
    has_abilities = is_card or (known is not None and known.kind is not None)
    key = "rule.counts_as" if identity.holds else "rule.counts_as_not"
    slots = (it for it in find(e.Identity, voice.card) if it.word.sort == e.Sort.SLOT)
    is_second = word.sort == e.Sort.SLOT and all(it.holds for it in slots)  # it keeps its own
    features = ("in_name" * has_abilities, "named_card" * is_card, "also" * is_second)
    what = voice.term(word) if is_card else conditions.predicate(voice, (word,))
    return say(key, *features, who=who, word=voice.term(word), what=what)


def _about(voice: Voice, modifier: e.Modifier, who: Phrase) -> Phrase:
    change = modifier.rule
    if isinstance(change, e.Permission):
        covers, what = change.covers, say("pick.bare", "plural", noun=say("noun.card"))
        if covers:
            shape = "own_plural" if covers.holder else "bare"
            what = selectors.selector(voice, covers, covers.holder, shape)
        keyword, foe = "can" if change.allowed else "cannot", nouns.name(voice, e.THIS_MONSTER)
        is_player = modifier.owner.type == e.Type.PLAYER or modifier.owner == e.MUNCHKINS
        if change.name == "pursue" and not is_player:
            foe, who = who, say("name.anyone", "at_all")
        elif change.name == "pursue":
            foe = nouns.topic(voice, e.THIS_MONSTER)
        host = voice.nouns.get("host", CARD) if modifier.owner == e.THIS_CARD else CARD
        if change == _FOLLOWS and host != CARD and voice.can_say("follows"):
            return say("fluent.follows", who=who, what=nouns.that(voice, host))
        is_narrowed = covers and (covers.holder or covers.adjectives or covers.filters)
        is_plain = not covers or (covers.noun == CARD and not is_narrowed)
        features = [keyword, "all" * (not covers), "any_card" * is_plain, "of_player" * is_player]
        # Only a monster's own text speaks to whoever meets it.
        features += ["anybody" * (not voice.on_monster), "here" * (voice.card.role == Role.ROOM)]
        features += ["explained" * ("recruit" in voice.verbs and voice.can_say("no_forcing"))]
        return say(f"permission.{change.name}", *features, who=who, what=what, foe=foe)
    if isinstance(change, e.Identity):
        return _counts_as(voice, change, who)
    if (half := layout.halving(modifier)) and voice.can_say("halved"):
        # What is left, when half is taken away, is rounded the other way.
        is_up = half in (("-", "/"), ("+", "/ up"))
        stat = amounts.stat_of(voice, change.stat, who)
        return say("fluent.halved", "lower" * (half[0] == "-"), "rounded_up" * is_up, what=stat)
    if is_bonus(modifier) or half or (layout.is_shift(modifier) and not voice.can_say("shifted")):
        is_timed = voice.lasts and voice.lasts.period == "combat"
        is_open = not (is_timed or voice.on_monster or modifier.against or modifier.condition)
        bare = "bare" * (is_open and modifier.owner.type == e.Type.PLAYER)
        return say("rule.has", who=who, what=bonus(voice, modifier, bare))
    stat = amounts.stat_of(voice, change.stat, who)
    if is_doubling(modifier):
        return say("rule.doubled", stat=stat)
    if layout.is_shift(modifier):
        lower, by = "lower" * (change.operator == "-"), amounts.number(voice, change.amount)
        return say("fluent.shifted", lower, f"of_{change.stat}", stat=stat, who=who, n=by)
    if isinstance(change.amount, e.Unlimited) and is_limit(change.stat):
        return say("rule.no_limit", who=who, what=amounts.limited(voice, change.stat))
    key = {"=": "rule.set", ">=": "rule.floor", "<=": "rule.ceiling"}[change.operator]
    return say(key, f"of_{change.stat}", stat=stat, n=amounts.number(voice, change.amount), who=who)
