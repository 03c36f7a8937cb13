"""Players, cards and sides as noun phrases."""

from dataclasses import replace
from typing import TypeGuard

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import find, is_single
from kickdoor.model.words.adjectives import Said, adjectives_in
from kickdoor.model.words.names import name_word
from kickdoor.text import amounts, conditions, groups, idioms
from kickdoor.text.phrase import Phrase, say
from kickdoor.text.plan import logic, members
from kickdoor.text.plan.simplify import CARD, ONE
from kickdoor.text.voice import Focus, Voice

OWNER = e.Term("owner", Sort.NOUN)
PLAYER = e.Term("player", Sort.NOUN)
GENERAL = {
    Type.PLAYER: PLAYER,
    Type.SIDE: e.Term("side", Sort.NOUN),
    Type.MONSTER: e.Term("monster", Sort.KIND),
}

_NOUNS = (Sort.KIND, Sort.NOUN)
_CARDS = (Type.CARD, Type.MONSTER)
_SEATS = [(e.Term(id, Sort.ADJECTIVE),) for id in ("fighter", "helper")]
_FIGHTING = e.Term("fighting", Sort.ADJECTIVE)
_COUNTED = {Type.NUMBER: "result", Type.PLAYER: "chosen"}  # "the first result"
_MONSTER_ON_ONE = ("kind.monster", Role.MONSTER)
_PRONOUNS = ("name.you", "name.they", "name.relative", "fluent.they")
_NEW_HELPER = ("subject", "help")
_THAT_PLAYER = ("name.that", "name.actor")
_FOUGHT = (Role.MONSTER, Role.ENHANCER)  # which are in the combat unless a card says otherwise
_PLAYED = (Role.ONESHOT, Role.ENHANCER, Role.ACTION)  # rather than kept
_OFF_TABLE = (*e.OUT_OF_PLAY, "middle", "group")
SINGULAR = (
    *("one", "one_of", "either", "any", "any_one", "each", "the", "the_own", "own"),
    *("every", "none"),
)
_COUNTING = ("every", "count", "bare_count")  # which could be taken to count the discards too
_POSSESSIVE = ("own", "the_own", "all_own", "some_of", "up_to_of", "one_of")


def things(voice: Voice, found: e.Things, actor: e.Things | None = None) -> Phrase:
    """`actor` is who acts on them: that their own cards are theirs goes without saying."""
    if isinstance(found, e.Selector):
        return selector(voice, found, actor)
    said = name(voice, found)
    if found.type == Type.PLAYER and found != e.YOU:
        voice.focus.player = found if said.key in _THAT_PLAYER else None
    return said if found.type == Type.PLAYER else voice.focus.mention(found, said)


def topic(voice: Voice, found: e.Things, actor: e.Things | None = None) -> Phrase:
    """What a clause is about: "it", if the clause before spoke of that and nothing else."""
    if isinstance(found, e.Name) and found.type == Type.PLAYER and found != e.YOU:
        return _player(voice, found)
    if not isinstance(found, e.Name) or found.plural or found.type not in _CARDS:
        return things(voice, found, actor)
    noun = voice.focus.antecedent(found)
    if noun is None or found.id in voice.pending or not voice.can_say("it"):
        return things(voice, found, actor)
    voice.focus.mention(found, noun)
    while noun.key.startswith("pick.") and isinstance(inner := noun.gaps.get("noun"), Phrase):
        noun = inner
    return say("fluent.it", "singular", noun=noun, full=name(voice, found))


def _player(voice: Voice, found: e.Name) -> Phrase:
    """ "They", in place of a second "that player"."""
    said, was_named = name(voice, found), voice.focus.player == found
    voice.focus.player = found
    if was_named and said.key in _THAT_PLAYER and not found.plural and voice.can_say("they"):
        return say("fluent.they", noun=pronoun(voice, found))
    return said


def again(voice: Voice, found: e.Things) -> Phrase:
    """After a preposition: "them" or "it", if nothing else could be meant."""
    loops = (each.members for each in find(e.For, voice.ability))
    is_crowded = any(is_several(each) and each.type == Type.PLAYER for each in loops)
    if _is_new_helper(voice, found):
        return pronoun(voice, found)
    if found.type == Type.PLAYER and (is_crowded or found != voice.focus.player):
        return things(voice, found)
    return topic(voice, found).marked("governed")


def _is_new_helper(voice: Voice, found: e.Things) -> bool:
    """Whether it is the helper whom the event has brought, and no other player is spoken of."""
    if not voice.is_own_event or (getattr(found, "id", ""), voice.event) != _NEW_HELPER:
        return False
    named: list[e.Things] = [*find(e.Name, voice.ability), *find(e.Selector, voice.ability)]
    return all(each in (found, e.YOU) for each in named if each.type == Type.PLAYER)


def name(voice: Voice, found: e.Name) -> Phrase:
    if found.id in voice.pending:
        return voice.pending.pop(found.id)
    if voice.readers and (found in voice.readers or found == e.YOU):
        return say("name.you" if found in voice.readers else "name.victim")
    term = voice.nouns.get(found.id) or voice.references.decks.get(found.id) or found.noun
    is_general = term is None or found.type == Type.PLAYER
    noun = voice.wording.term(GENERAL.get(found.type, CARD) if is_general or not term else term)
    if found.bound and found.id.startswith("they "):
        return pronoun(voice, found)
    if voice.references.verbs.get(found.id) == "copy" and voice.can_say("twin"):
        number = "plural" if found.plural else "singular"
        return say("name.that", number, noun=say("fluent.twin"))
    if voice.references.verbs.get(found.id) == "contest" and voice.can_say("winner"):
        return say("fluent.winner")
    if found.id in voice.references.discarded:
        return say("fluent.discarded", "singular", noun=noun)
    ordinal = voice.references.ordinals.get(found.id)
    if ordinal and voice.can_say(*_ordinal_words(found)):
        noun = say(f"fluent.{_COUNTED[found.type]}") if found.type in _COUNTED else noun
        return say("fluent.ordinal", "singular", ordinal, noun=noun)
    if is_labelled(voice, found):
        label = voice.wording.label(voice.card, found.id)
        return say("name.labelled", "plural" if found.plural else "singular", label=label)
    if (found.id, voice.event) == _NEW_HELPER:
        return say("name.helper")
    is_only_other = found.id == "subject" and found.type == Type.PLAYER and voice.is_own_event
    if found.bound and (recalled := groups.recalled(voice, found)):
        return recalled
    if found.bound or found.id == "target" or is_only_other:
        # Some languages have one word for "this" and "that".
        is_like_this = noun.key == "noun.card" or (noun.key, voice.card.role) == _MONSTER_ON_ONE
        rival = "like_this" * (is_like_this and not found.plural)
        return say("name.that", "plural" if found.plural else "singular", rival, noun=noun)
    if (word := name_word(found)) and word.said_with_noun:
        return say(f"name.{found.id}", "singular", noun=noun)
    is_itself = found == e.THIS_MONSTER and voice.card.role == Role.MONSTER
    if found == e.THIS_CARD and voice.card.role in (Role.ROOM, Role.LINK, Role.HAZARD):
        kind = voice.wording.term(e.Term(voice.card.kind, Sort.KIND))
        return say("name.this", "singular", noun=kind)
    return say(f"name.{found.id.replace(' ', '_')}", "itself" * is_itself)


def is_labelled(voice: Voice, found: e.Name) -> bool:
    """Whether it goes by the name that its author gave it."""
    references = voice.references
    if not found.bound or " " in found.id:
        return False
    if not voice.can_say("ordinal", "result", "twin"):
        return references.is_marked(found) or found.id in references.far
    has_words = voice.can_say(*_ordinal_words(found))
    return found.id in references.labelled if has_words else references.is_marked(found)


def _ordinal_words(found: e.Name) -> tuple[str, ...]:
    return ("ordinal", "result", "twin", _COUNTED.get(found.type, "ordinal"))


def pronoun(voice: Voice, actor: e.Things) -> Phrase:
    """For a word that points back at the subject, and has the gender of what that was called."""
    if actor == e.YOU or actor in voice.readers:
        return say("name.you")
    called = voice.nouns.get(actor.id) if isinstance(actor, e.Name) else actor.noun
    is_noun = called and called.sort == Sort.TRAIT and not is_quality(voice, called)
    noun = voice.wording.term(called if called and is_noun else PLAYER)
    return say("name.they", "several" * (actor in voice.several), noun=noun)


def is_several(found: object) -> TypeGuard[e.Selector]:
    return isinstance(found, e.Selector) and not (found.quantity or is_single(found))


def is_room(voice: Voice, found: e.Things) -> bool:
    role = (
        voice.card.role if found == e.THIS_CARD else found.noun and voice.wording.role(found.noun)
    )
    return role == Role.ROOM


def is_quality(voice: Voice, term: e.Term) -> bool:
    """Whether a word is said as an adjective."""
    if term.sort == Sort.TAG:
        return voice.wording.term(term).key != "word.declared"
    return term.sort == Sort.ADJECTIVE or voice.wording.marks(term, "adjective")


def with_noun(voice: Voice, terms: e.Description, noun: e.Term) -> e.Description:
    return (*terms, noun) if is_quality(voice, terms[-1]) else terms


def foes(voice: Voice, terms: e.Description, type: Type) -> Phrase:
    """Those who fit a description, in general: "Elves", "female players", "Undead monsters"."""
    return say("pick.bare", "plural", noun=described(voice, with_noun(voice, terms, GENERAL[type])))


def head(terms: e.Description) -> e.Description:
    """The same words, where `item card` is simply an Item."""
    is_redundant = terms[-1] == CARD and len(terms) > 1 and terms[-2].sort in _NOUNS
    return terms[:-1] if is_redundant else terms


def described(voice: Voice, terms: e.Description, *features: str) -> Phrase:
    """Adjectives and their noun, with no article. The features are for the adjectives."""
    *adjectives, last = head(terms)
    if last.sort == Sort.TRAIT and is_quality(voice, last):
        adjectives, last = [*adjectives, last], GENERAL[Type.PLAYER]
    phrase = voice.wording.term(last)
    if tag := next((t for t in reversed(adjectives) if stands_for(voice, t, last)), None):
        adjectives.remove(tag)
        phrase = voice.wording.bearer(tag) or phrase
    return with_adjectives(voice, phrase, tuple(adjectives), *features)


def with_adjectives(
    voice: Voice, phrase: Phrase, adjectives: e.Description, *features: str
) -> Phrase:
    for term in reversed(adjectives):
        if not any(word.said_as == Said.ARTICLE for word in adjectives_in(term)):
            key = "word.described" if is_quality(voice, term) else "word.compound"
            phrase = say(key, word=voice.wording.term(term).marked(*features), noun=phrase)
    return phrase


def stands_for(voice: Voice, word: e.Term, noun: e.Term) -> bool:
    """Whether a tag says all that it does with its noun: "Weapon" for `weapon item`."""
    if word.sort != Sort.TAG or not voice.wording.bearer(word):
        return False
    return noun == CARD or (noun.sort == Sort.KIND and voice.wording.only_on(word, noun))


def selector(
    voice: Voice,
    found: e.Selector,
    actor: e.Things | None = None,
    shape: str | None = None,
    *,
    source: bool = True,
    targeted: bool = False,
    whose: Phrase | None = None,
) -> Phrase:
    """`shape` overrides how the quantity is put: `one`, `bare`, `every`, `at_least` and so on.

    `source` says that the cards are taken from their place, and not just found in it.
    """
    quantity, holder, wording = found.quantity, found.holder, voice.wording
    if (
        quantity
        and not (shape or quantity.stat or quantity.up_to or quantity.order in e.IN_A_PILE)
        and not idioms.is_half(voice, found)
        and (rate := amounts.rate(voice, quantity.amount))
    ):
        one = replace(found, quantity=replace(quantity, amount=rate.left))
        said = selector(voice, one, actor, source=source, targeted=targeted, whose=whose)
        return say("number.per", n=said, each=amounts.each(voice, rate.right))
    if not (shape or whose) and (best := idioms.with_ties(voice, found, actor, source)):
        return best
    is_current = voice.can_say("current") and members.are_fixed(voice.ability, found)
    if found.type == Type.PLAYER:
        voice.focus.player = None
    elif not shape and (idiom := idioms.portion(voice, found, actor)):
        return voice.focus.mention(found, idiom)
    elif not whose and (either := idioms.one_or_other(voice, found, actor, shape, source)):
        return voice.focus.mention(found, either)
    if found.zone == "group":
        if not shape and (part := groups.part(voice, found)):
            return voice.focus.mention(found, part)
        whose, found = groups.source(voice, found), idioms.of_any_deck(found)
    elif holder and was_played(voice, found):
        return say("name.player_of", what=topic(voice, holder))
    elif holder and found.noun == OWNER and _is_curse(voice, found, holder):
        return say("fluent.victim_of", what=topic(voice, holder).marked("governed"))
    elif (
        found.adjectives in _SEATS
        and found.noun == PLAYER
        and not found.filters
        and (shape in (None, "one"))
    ):
        return say(f"name.{found.adjectives[0].id}")
    # An adjective that is a whole clause in this language goes last.
    clauses = [term for term in found.adjectives if wording.marks(term, "clause")]
    # "On their left": a word of relation is seen from the player who acts.
    seen = "theirs" * (found.actor is not None and pronoun(voice, found.actor).key != "name.you")
    # "In the combat" is not to stand beside "in this combat".
    is_placed = any(word.said_as == Said.PLACE for word in adjectives_in(*found.adjectives))
    periods = {each.period for each in find(e.Duration, voice.ability)}
    timed = "timed" * ("combat" in periods and not is_placed)
    terms = (*(term for term in found.adjectives if term not in clauses), found.noun)
    noun = described(voice, terms, seen, timed)
    if quantity and quantity.order != "chosen":
        noun = say("word.described", word=say(f"adjective.{quantity.order}"), noun=noun)
    if shape == "every" and not whose and is_several(holder):
        whose = selector(voice, holder, shape="one")  # no card belongs to each of them
    if holder and not whose:
        whose = (again if holder.type == Type.PLAYER else things)(voice, holder)
    is_pronoun = whose is not None and whose.key in _PRONOUNS
    is_named = _has_possessive(voice, found, whose)
    owned = (is_pronoun or is_named) and found.zone not in e.OUT_OF_PLAY
    shape = (
        "one_of" if targeted and owned else shape or _shape(voice, found, owned, holder == actor)
    )
    sorts = not (quantity and quantity.order != "chosen") and idioms.sorts(voice, found, shape)
    if sorts:
        noun, found = sorts, replace(found, filters=())
    if is_current:
        noun = idioms.current(found, noun)
    if superlative := idioms.by_value(voice, found):
        noun, found = say("word.described", word=superlative, noun=noun), replace(found, filters=())
    is_plain = found.noun == CARD and not (found.adjectives or found.filters or sorts)
    if found.zone == "hand" and is_pronoun and is_plain and shape == "all":
        return voice.focus.mention(found, say("pick.hand", "singular", whose=whose))
    is_one = quantity is not None and quantity.amount == e.Integer(1) and not quantity.stat
    number = "singular" if shape in SINGULAR or (is_one and shape != "bare") else "plural"
    ids = [term.id for term in found.adjectives if term.sort == Sort.ADJECTIVE]
    is_open = not (found.filters or holder or set(ids) - {"other"} or found.noun.sort == Sort.CARD)
    key = f"pick.{shape}"
    if owned and shape in ("one", "one_of") and (rest := _but_the_first(voice, found)):
        found, key = rest, "fluent.another_of"
    elif shape == "every" and is_named and voice.can_say("each_of"):
        key = "fluent.each_of"
    phrase = say(
        key,
        number,
        "another" * ("other" in ids),
        "chosen" * (targeted and is_open),
        noun=noun,
        n=amounts.figure(voice, quantity.amount) if quantity else None,
        whose=whose,
    )
    is_at_end = quantity is not None and quantity.order in e.IN_A_PILE
    source = source and not is_at_end and shape not in ("every", "bare_count")
    is_said = holder == actor or shape in _POSSESSIVE or key.startswith("fluent.")
    qualifiers = _places(voice, found, noun, whose, is_said, source)
    # "All monsters" could be those in the decks too, unless the text has a time or place for them.
    is_vague = shape in ("all", "bare") and not (timed or quantity or voice.card.role == Role.ROOM)
    is_vague &= not any(_FIGHTING in each.adjectives for each in find(e.Selector, voice.ability))
    is_unplaced = found.zone == "combat" and not (qualifiers or holder or is_placed)
    if is_unplaced and (shape in _COUNTING or is_vague):
        qualifiers = [say("place.combat", "fought" * is_vague)]
    relative = say("name.relative", number, "person" * (found.type == Type.PLAYER), noun=noun)
    # "From the middle with the lowest value" would seem to describe the place.
    at = 0 if found.filters == (extreme(found),) and found.zone in _OFF_TABLE else len(qualifiers)
    qualifiers[at:at] = filters(voice, found, relative)
    words = (wording.term(term).marked(seen) for term in clauses)
    qualifiers += [say("place.clause", word=word, who=relative) for word in words]
    for qualifier in qualifiers:
        phrase = say("pick.qualified", noun=phrase, qualifier=qualifier)
    phrase = amounts.measured(voice, phrase, quantity) if quantity else phrase
    return phrase if found.type == Type.PLAYER else voice.focus.mention(found, phrase)


def _has_possessive(voice: Voice, found: e.Selector, whose: Phrase | None) -> bool:
    """Whether the language can say "the fighter's Items", as it says "your Items"."""
    is_kept = found.zone in ("table", "map") and voice.wording.role(found.noun) != Role.CURSE
    is_players = found.holder is not None and found.holder.type == Type.PLAYER
    return (
        is_kept and is_players and bool(whose and "named" in voice.wording.book.features(whose.key))
    )


def _but_the_first(voice: Voice, found: e.Selector) -> e.Selector | None:
    """Without the test that "another" says: that it is not the one of its kind named before."""
    ordinals = voice.references.ordinals
    match found.filters:
        case (e.Where(it, test),) if len(ordinals) == 2 and voice.can_say("another_of"):
            match logic.parts("and", test):
                case (*rest, e.Not(e.Same(same, e.Name(id, noun=found.noun)))) if (
                    same == it and ordinals.get(id) == "first"
                ):
                    left = (e.Where(it, logic.joined("and", rest)),) if rest else ()
                    return replace(found, filters=left)
    return None


def was_played(voice: Voice, owner: e.Selector) -> bool:
    """Whether a card's `owner` is best called the one who played it."""
    card = owner.holder
    if owner.noun != OWNER or not card or owner.adjectives or owner.filters:
        return False
    if isinstance(card, e.Name) and card.id == "subject" and voice.event in ("play", "curse"):
        return True
    return card.noun is not None and voice.wording.role(card.noun) in _PLAYED


def _is_curse(voice: Voice, owner: e.Selector, card: e.Things) -> bool:
    """Once it has struck, its `owner` is the player on whom it lies."""
    is_curse = card.noun is not None and voice.wording.role(card.noun) == Role.CURSE
    return is_curse and not (owner.adjectives or owner.filters) and voice.can_say("victim_of")


def _shape(voice: Voice, found: e.Selector, owned: bool, own: bool) -> str:
    quantity = found.quantity
    if quantity is None:
        if found.type == Type.PLAYER:
            is_any = any(term.id == "any" for term in found.adjectives)
            return "the" if is_single(found) else "any" if is_any else "each"
        if found.zone == "track":
            return "the_own" if owned else "the"
        if owned:
            return "own" if is_single(found) else "all_own"
        return "each" if found.noun.sort == Sort.CARD and found.zone != "map" else "all"
    if isinstance(quantity.amount, e.Unlimited):
        return "any_number"
    if quantity.stat or not amounts.is_short(voice, quantity.amount):
        return "bare"
    is_the_one = found.type == Type.PLAYER and is_single(replace(found, quantity=None))
    if quantity == ONE and (is_the_one or extreme(found)):
        return "the_own" if owned else "the"
    is_best = isinstance(quantity.amount, e.Integer) and own and extreme(found)
    if (quantity.order in e.IN_A_PILE or is_best) and not quantity.up_to:
        return "the" if quantity.amount == e.Integer(1) else "the_count"
    if quantity.up_to:
        return "up_to" if own or not owned else "up_to_of"
    if owned and found.noun.sort == Sort.SLOT and quantity == ONE:
        return "own"
    is_one = quantity.amount == e.Integer(1)
    one, some = ("pick.one_of", "pick.some_of") if owned and not own else ("pick.one", "pick.count")
    return (voice.wording.best(one, some) if is_one else some).removeprefix("pick.")


def extreme(found: e.Selector) -> e.Extreme | None:
    return next((each for each in found.filters if isinstance(each, e.Extreme)), None)


def _places(
    voice: Voice,
    found: e.Selector,
    noun: Phrase,
    whose: Phrase | None,
    holder_is_said: bool,
    is_source: bool,
) -> list[Phrase]:
    said = []
    if found.zone in _OFF_TABLE:
        known = "again" * (found.zone in voice.places)
        said.append(say(f"place.{found.zone}", "source" * is_source, known, whose=whose))
        voice.places.add(found.zone)
    elif found.noun == OWNER:
        said.append(say("place.owned", whose=whose))
    elif found.holder and is_room(voice, found.holder):
        said.append(say("place.within", whose=whose))
    elif found.zone == "map" and voice.wording.role(found.noun) not in (Role.ROOM, Role.LINK):
        is_placed = any(word.said_as == Said.PLACE for word in adjectives_in(*found.adjectives))
        if not is_placed or found.type != Type.MONSTER:  # which no player could be carrying
            said.append(say("place.map", "placed" * is_placed))
    elif found.holder and found.zone == "track" and not holder_is_said:
        said.append(say("place.occupied", whose=whose))
    elif found.holder and not holder_is_said:
        is_host = found.holder.type in (Type.CARD, Type.MONSTER)
        said.append(say("place.host" if is_host else "place.holder", whose=whose, what=noun))
    is_any_card = is_source and (found.noun == CARD or found.noun.sort == Sort.DECK)
    if found.zone == "table" and (is_any_card or voice.wording.role(found.noun) == Role.ONESHOT):
        said.append(say("place.play"))
    elif is_source and found.zone == "owned" and found.noun == CARD and _is_item(voice, found):
        said.append(say("place.play", "or_hand"))
    if found.zone == "combat" and voice.wording.role(found.noun) not in _FOUGHT:
        is_played = found.noun.sort in (Sort.NOUN, Sort.DECK) and not found.adjectives
        said += [] if found.type == Type.MONSTER else [say("place.combat", "played" * is_played)]
    return [*said, say("place.reverse")] if found.reverse else said


def _is_item(voice: Voice, found: e.Selector) -> bool:
    """Whether it is said as "an Item", which by itself is one in play."""
    return voice.wording.role(head((*found.adjectives, found.noun))[-1]) == Role.ITEM


def filters(voice: Voice, found: e.Selector, relative: Phrase) -> list[Phrase]:
    said: list[Phrase] = []
    voice = replace(voice, focus=Focus(now=voice.focus.now))  # "it" would be the thing described
    for filter in found.filters:
        if isinstance(filter, e.Where):
            said.append(conditions.where(voice, filter, relative))
        else:
            earlier = [say("place.among", qualifier=qualifier) for qualifier in said]
            said = [_ranked(voice, filter, relative), *earlier]
    return said


def _ranked(voice: Voice, best: e.Extreme, relative: Phrase) -> Phrase:
    """ "With the lowest Level", "with the fewest cards in hand", or a clause for another number."""
    end, most = ("highest", "most") if best.highest else ("lowest", "fewest")
    if best.stat and (unit := amounts.unit_of(voice, best.stat)):
        return say(f"place.{most}", what=say("pick.bare", "plural", noun=unit))
    if best.stat:
        return say(f"place.{end}", stat=amounts.stat_noun(voice, best.stat))
    match best.measure:
        case e.Count(e.Selector(holder=best.it, quantity=None) as counted):
            what = selector(voice, replace(counted, holder=None), shape="bare", source=False)
            return say(f"place.{most}", what=what)
    return say(f"place.{end}_by", who=relative, n=amounts.number(voice, best.measure))
