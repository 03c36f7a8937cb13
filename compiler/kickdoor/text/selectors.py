"""A selector as a noun phrase: how many, whose, where, and which."""

from dataclasses import replace

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import find, is_single
from kickdoor.model.words.adjectives import Said, adjectives_in
from kickdoor.text import amounts, conditions, groups, idioms, nouns
from kickdoor.text.phrase import Filling, Phrase, qualified, say, series
from kickdoor.text.plan import logic, members
from kickdoor.text.plan.members import is_several
from kickdoor.text.plan.references import CARDS
from kickdoor.text.plan.simplify import CARD, EQUIPPED, ONE
from kickdoor.text.voice import Focus, Voice

_Manner = tuple[e.Things | None, str | None, bool, bool, Phrase | None]  # as `selector` takes it
_SEATS = [(e.Term(id, Sort.ADJECTIVE),) for id in ("fighter", "helper")]
_FIGHTING, _OTHER = (e.Term(id, Sort.ADJECTIVE) for id in ("fighting", "other"))
_PRONOUNS = ("name.you", "name.they", "name.relative", "fluent.they")
_FOUGHT = (Role.MONSTER, Role.ENHANCER)  # which are in the combat unless a card says otherwise
_PLAYED = (Role.ONESHOT, Role.ENHANCER, Role.ACTION)  # rather than kept
_OFF_TABLE = (*e.OUT_OF_PLAY, "middle", "group")
_OWN = ("own", "the_own", "one_of")
SINGULAR = (*_OWN, "one", "either", "any", "any_one", "each", "the", "every", "none")
_COUNTING = ("every", "count", "bare_count")  # which could be taken to count the discards too
_AROUND = {"present", "nearby", "visible"}  # which fit the player from whom they are seen
_POSSESSIVE = (*_OWN, "all_own", "own_plural", "some_of", "up_to_of")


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
    if not shape and (per := idioms.at_a_rate(voice, found)):
        one = selector(voice, per[0], actor, source=source, targeted=targeted, whose=whose)
        return say("number.per", n=one, each=amounts.each(voice, per[1]))
    if not (shape or whose) and (best := idioms.with_ties(voice, found, actor, source)):
        return best
    if found.type == Type.PLAYER:
        voice.focus.player = None
    said = None if shape else idioms.portion(voice, found, actor) or groups.part(voice, found)
    said = said or _by_role(voice, found, shape)
    said = said or _picked(voice, found, (actor, shape, source, targeted, whose))
    return said if found.type == Type.PLAYER else voice.focus.mention(found, said)


def _by_role(voice: Voice, found: e.Selector, shape: str | None) -> Phrase | None:
    """The fighter, the helper, or the `owner` of a card by what they have to do with it."""
    card, is_plain = found.holder, not (found.adjectives or found.filters)
    if card and was_played(voice, found):
        return say("name.player_of", what=nouns.topic(voice, card))
    is_curse = card and voice.role(card.noun) == Role.CURSE
    if card and is_curse and found.noun == nouns.OWNER and is_plain and voice.can_say("victim_of"):
        return say("fluent.victim_of", what=nouns.topic(voice, card).marked("governed"))
    is_seat = found.adjectives in _SEATS and found.noun == nouns.PLAYER and not found.filters
    return say(f"name.{found.adjectives[0].id}") if is_seat and shape in (None, "one") else None


def _picked(voice: Voice, found: e.Selector, manner: _Manner) -> Phrase:
    """An article or a number, the noun, and all that follows it."""
    quantity, holder = found.quantity, found.holder
    actor, shape, source, targeted, whose = manner
    if found.zone == "group":
        whose, found = groups.source(voice, found), idioms.of_any_deck(found)
    elif holder and not whose and shape == "every" and is_several(holder):
        whose = selector(voice, holder, shape="one")  # no card belongs to each of them
    elif holder and not whose:
        whose = (nouns.again if holder.type == Type.PLAYER else nouns.things)(voice, holder)
    is_pronoun = whose is not None and whose.key in _PRONOUNS
    is_named = _has_possessive(voice, found, whose)
    owned = (is_pronoun or is_named) and found.zone not in e.OUT_OF_PLAY
    shape = shape or _shape(voice, found, owned, holder == actor)
    shape = "one_of" if targeted and owned else shape
    is_plain = found.noun == CARD and not (found.adjectives or found.filters)
    if found.zone == "hand" and is_pronoun and is_plain and shape == "all":
        return say("pick.hand", "singular", whose=whose)
    (*others, noun), found = _nouns(voice, found, shape)
    key = "fluent.each_of" if shape == "every" and is_named and voice.can_say("each_of") else ""
    if owned and shape in ("one", "one_of") and (rest := _but_the_first(voice, found)):
        found, key = rest, "fluent.another_of"
    is_one = quantity is not None and quantity.amount == e.Integer(1) and not quantity.stat
    number = "singular" if shape in SINGULAR or (is_one and shape != "bare") else "plural"
    ids = {term.id for term in found.adjectives if term.sort == Sort.ADJECTIVE}
    is_open = not (found.filters or holder or ids - {"other"} or found.noun.sort == Sort.CARD)
    features = (number, "another" * ("other" in ids), "chosen" * (targeted and is_open))
    count = amounts.figure(voice, quantity.amount) if quantity else None
    phrase = say(key or f"pick.{shape}", *features, noun=noun, n=count, whose=whose)
    phrase = phrase.marked("located" * (is_placed(found) and not holder))
    is_at_end = quantity is not None and quantity.order in e.IN_A_PILE
    source &= not is_at_end and shape not in ("every", "bare_count")
    is_said = holder == actor and not (source and voice.role(found.noun) == Role.CURSE)
    is_said |= shape in _POSSESSIVE or bool(key)
    places = _places(voice, found, noun, whose, is_said, source) or _in_combat(voice, found, shape)
    places = [place.marked("own" * bool(others and holder == e.YOU)) for place in places]
    is_around = ids & _AROUND and "other" not in ids and found.noun == nouns.PLAYER
    if is_around and not found.filters and shape in (*_COUNTING, "each"):
        note = say("fluent.including", _seen(voice, found), f"on_{voice.card.role}")
        places += [note] * voice.can_say("including")
    relative = say("name.relative", number, "person" * (found.type == Type.PLAYER), noun=noun)
    phrase = qualified(phrase, *_qualifiers(voice, found, places, relative))
    if quantity and quantity.order == "random" and (shape in _POSSESSIVE or "other" in ids):
        phrase = say("group.random", noun=phrase)
    if others:  # whose they are, and where, is said once
        firsts = series("comma", [say("pick.one", "singular", noun=each) for each in others])
        phrase = say("list.or", first=firsts, last=phrase)
    return amounts.measured(voice, phrase, quantity) if quantity else phrase


def _nouns(voice: Voice, found: e.Selector, shape: str) -> tuple[list[Phrase], e.Selector]:
    """One for each article, with its adjectives. Then the selector without what they say."""
    order = found.quantity.order if found.quantity else "chosen"
    if order == "chosen" and (sorts := idioms.sorts(voice, found, shape)):
        return sorts, replace(found, filters=())
    # An adjective that is a whole clause in this language goes last.
    adjectives = [term for term in found.adjectives if not voice.wording.marks(term, "clause")]
    adjectives.sort(key=lambda term: term == _FIGHTING)
    features = (_seen(voice, found), _timed(voice, found), "located" * is_placed(found))
    vacant = "vacant" * (e.Term("empty", Sort.ADJECTIVE) in adjectives)  # and so not one's own
    noun = nouns.described(voice, (*adjectives, found.noun), *features, vacant)
    is_aside = order == "random" and (shape in _POSSESSIVE or _OTHER in found.adjectives)
    if order != "chosen" and not is_aside:
        noun = say("word.described", word=say(f"adjective.{order}"), noun=noun)
    is_tested = shape in ("one", "none") and not found.quantity
    if not is_tested and voice.can_say("current") and members.are_fixed(voice.ability, found):
        current = say("fluent.current", "in_use" * (found.adjectives[:1] == (EQUIPPED,)))
        noun = say("word.described", word=current, noun=noun)
    if superlative := idioms.by_value(voice, found):
        return [say("word.described", word=superlative, noun=noun)], replace(found, filters=())
    return [noun], found


def _seen(voice: Voice, found: e.Selector) -> str:
    """ "On their left": a word of relation is seen from the player who acts."""
    return "theirs" * (
        found.actor is not None and nouns.pronoun(voice, found.actor).key != "name.you"
    )


def _timed(voice: Voice, found: e.Selector) -> str:
    """ "In the combat" is not to stand beside "in this combat"."""
    periods = {each.period for each in find(e.Duration, voice.ability)}
    return "timed" * ("combat" in periods and not is_placed(found))


def is_placed(found: e.Selector) -> bool:
    return any(word.said_as == Said.PLACE for word in adjectives_in(*found.adjectives))


def _in_combat(voice: Voice, found: e.Selector, shape: str) -> list[Phrase]:
    """ "All monsters" could be those in the decks too, and a monster's "each Elf" only its foes."""
    is_open = not found.filters and all(term.sort != Sort.ADJECTIVE for term in found.adjectives)
    if is_open and (found.type, voice.card.role, shape) == (Type.PLAYER, Role.MONSTER, "every"):
        return [say("fluent.at_table")] * voice.can_say("at_table")
    is_set = _timed(voice, found) or found.quantity or voice.card.role == Role.ROOM
    is_set = is_set or any(_FIGHTING in each.adjectives for each in find(e.Selector, voice.ability))
    is_vague = shape in ("all", "bare") and not is_set
    is_vague |= found.type == Type.MONSTER and not voice.verbs.isdisjoint(members.TO_DECK)
    is_due = found.zone == "combat" and not (found.holder or is_placed(found))
    is_due &= shape in _COUNTING or is_vague
    return [say("place.combat", "fought" * is_vague)] * is_due


def _qualifiers(
    voice: Voice, found: e.Selector, places: list[Phrase], relative: Phrase
) -> list[Phrase]:
    match found.filters:
        case (e.Where(it, e.Junction("or", (e.Is(same, ((e.Term("carried"),),)), test))),) if (
            it == same and found.zone == "owned" and voice.can_say("or_held")
        ) and it not in find(e.Name, test):
            return [say("fluent.or_held", test=conditions.condition(voice, test))]
    tests, wording = filters(voice, found, relative), voice.wording
    words = (wording.term(term) for term in found.adjectives if wording.marks(term, "clause"))
    clauses = [say("place.clause", word=w.marked(_seen(voice, found)), who=relative) for w in words]
    # "From the middle with the lowest value" would seem to describe the place.
    is_first = found.filters == (extreme(found),) and found.zone in _OFF_TABLE
    return (tests + places if is_first else places + tests) + clauses


def general(voice: Voice, cards: e.Selector, shape: str | None = "bare") -> Phrase:
    """As a rule speaks of them: "your Items", "the fighter's Items", or else "Items"."""
    seat = say(f"name.{cards.holder.id}") if cards.holder in logic.SEATS else None
    if cards.zone == "table" and (cards.holder == e.YOU or _has_possessive(voice, cards, seat)):
        shape = "own_plural" if is_several(cards) else None
    return selector(voice, cards, e.YOU, shape)


def _has_possessive(voice: Voice, found: e.Selector, whose: Phrase | None) -> bool:
    """Whether the language can say "the fighter's Items", as it says "your Items"."""
    is_kept = found.zone in ("table", "map") and voice.role(found.noun) != Role.CURSE
    is_players = found.holder is not None and found.holder.type == Type.PLAYER
    is_named = whose is not None and "named" in voice.wording.book.features(whose.key)
    return is_kept and is_players and is_named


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
    if owner.noun != nouns.OWNER or not card or owner.adjectives or owner.filters:
        return False
    if isinstance(card, e.Name) and card.id == "subject" and voice.event in ("play", "curse"):
        return True
    return voice.role(card.noun) in _PLAYED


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
    voice: Voice, found: e.Selector, noun: Phrase, whose: Filling, is_said: bool, is_source: bool
) -> list[Phrase]:
    """`is_said`: whose they are needs no more words."""
    said = []
    if found.zone in _OFF_TABLE:
        known = "again" * (found.zone in voice.places)
        deck = voice.wording.deck_of(found.noun)
        name = voice.term(deck) if deck and deck.id != found.noun.id else None
        said.append(say(f"place.{found.zone}", "source" * is_source, known, whose=whose, deck=name))
        voice.places.add(found.zone)
    elif found.noun == nouns.OWNER:
        said.append(say("place.owned", whose=whose))
    elif found.holder and nouns.is_room(voice, found.holder):
        said.append(say("place.within", whose=whose))
    elif found.zone == "map" and voice.role(found.noun) not in (Role.ROOM, Role.LINK):
        if not is_placed(found) or found.type != Type.MONSTER:  # which no player could be carrying
            said.append(say("place.map", "placed" * is_placed(found)))
    elif found.holder and found.zone == "track" and not is_said:
        said.append(say("place.occupied", whose=whose))
    elif found.holder and not is_said:
        key = "place.host" if found.holder.type in CARDS else "place.holder"
        said.append(say(key, whose=whose, what=noun))
    role = voice.role(nouns.head((*found.adjectives, found.noun))[-1])
    is_any_card = is_source and (found.noun == CARD or found.noun.sort == Sort.DECK)
    if found.zone == "table" and (is_any_card or voice.role(found.noun) == Role.ONESHOT):
        said.append(say("place.play"))
    elif is_any_card and found.zone == "owned" and found.noun == CARD and role == Role.ITEM:
        said.append(say("place.play", "or_hand"))  # "an Item" by itself is one in play
    if found.zone == "combat" and voice.role(found.noun) not in _FOUGHT:
        is_played = found.noun.sort in (Sort.NOUN, Sort.DECK) and not found.adjectives
        said += [] if found.type == Type.MONSTER else [say("place.combat", "played" * is_played)]
    return [*said, say("place.reverse")] if found.reverse else said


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
