"""Names, pronouns, and nouns with their adjectives."""

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import is_single
from kickdoor.model.words.adjectives import Said, adjectives_in
from kickdoor.model.words.names import name_word
from kickdoor.text import groups, selectors
from kickdoor.text.phrase import Phrase, say
from kickdoor.text.plan import members
from kickdoor.text.plan.references import CARDS
from kickdoor.text.plan.simplify import CARD
from kickdoor.text.voice import Voice

OWNER = e.Term("owner", Sort.NOUN)
PLAYER = e.Term("player", Sort.NOUN)
GENERAL = {Type.PLAYER: PLAYER, Type.SIDE: e.Term("side", Sort.NOUN)}
GENERAL |= {Type.MONSTER: e.Term("monster", Sort.KIND)}

_NOUNS = (Sort.KIND, Sort.NOUN)
_COUNTED = {Type.NUMBER: "result", Type.PLAYER: "chosen"}  # "the first result"
_ORDINALS = ("ordinal", "result", "twin")
_MONSTER_ON_ONE = ("kind.monster", Role.MONSTER)
_THAT_PLAYER = ("name.that", "name.actor")
_FIXED = (Role.ROOM, Role.LINK, Role.HAZARD)  # which are never called cards


def things(voice: Voice, found: e.Things, actor: e.Things | None = None) -> Phrase:
    """`actor` is who acts on them: that their own cards are theirs goes without saying."""
    if isinstance(found, e.Name):
        said = name(voice, found)
    else:
        said = selectors.selector(voice, found, actor)
    if found.type == Type.PLAYER and found != e.YOU:
        voice.focus.player = found if _can_be_they(voice, found, said) else None
    is_named_card = isinstance(found, e.Name) and found.type != Type.PLAYER
    return voice.focus.mention(found, said) if is_named_card else said


def topic(voice: Voice, found: e.Things, actor: e.Things | None = None) -> Phrase:
    """What a clause is about: "it", if the clause before spoke of that and nothing else."""
    if found.type == Type.PLAYER and found != e.YOU:
        was_named, said = voice.focus.player == found, things(voice, found, actor)
        voice.focus.player = found if isinstance(found, e.Name) else voice.focus.player
        is_they = was_named and _can_be_they(voice, found, said) and voice.can_say("they")
        return say("fluent.they", noun=pronoun(voice, found)) if is_they else said
    if not isinstance(found, e.Name) or found.plural or found.type not in CARDS:
        return things(voice, found, actor)
    noun = voice.focus.antecedent(found)
    if noun is None or found.id in voice.pending or not voice.can_say("it"):
        return things(voice, found, actor)
    voice.focus.mention(found, noun)
    while noun.key.startswith("pick.") and isinstance(inner := noun.gaps.get("noun"), Phrase):
        noun = inner
    return say("fluent.it", "singular", noun=noun, full=name(voice, found))


def _can_be_they(voice: Voice, player: e.Things, said: Phrase) -> bool:
    """Whether it is one player, who is "that player" or else the only other that is spoken of."""
    if isinstance(player, e.Selector) and (player.quantity or not is_single(player)):
        return False
    if said.key in _THAT_PLAYER:
        return not getattr(player, "plural", False)
    is_role = isinstance(player, e.Selector) or said.key in ("name.fighter", "name.helper")
    return is_role and members.third_parties(voice.ability or voice.card.abilities) == {player}


def again(voice: Voice, found: e.Things) -> Phrase:
    """After a preposition: "them" or "it", if nothing else could be meant."""
    is_crowded = any(loop.members.type == Type.PLAYER for loop in members.rounds(voice.ability))
    if found.type == Type.PLAYER and (is_crowded or found != voice.focus.player):
        return things(voice, found)
    return topic(voice, found).marked("governed")


def name(voice: Voice, found: e.Name) -> Phrase:
    if found.id in voice.pending:
        return voice.pending.pop(found.id)
    if voice.readers and (found in voice.readers or found == e.YOU):
        return say("name.you" if found in voice.readers else "name.victim")
    term = voice.nouns.get(found.id) or voice.references.decks.get(found.id) or found.noun
    is_general = term is None or found.type == Type.PLAYER
    noun = voice.term(GENERAL.get(found.type, CARD) if is_general or not term else term)
    number = "plural" if found.plural else "singular"
    if found.bound and found.id.startswith("they "):
        return pronoun(voice, found)
    if voice.references.verbs.get(found.id) == "copy" and voice.can_say("twin"):
        return say("name.that", number, noun=say("fluent.twin"))
    if voice.references.verbs.get(found.id) == "contest" and voice.can_say("winner"):
        return say("fluent.winner")
    if found.id in voice.references.discarded:
        return say("fluent.discarded", "singular", noun=noun)
    ordinal = voice.references.ordinals.get(found.id)
    if ordinal and voice.can_say(*_ORDINALS, _COUNTED.get(found.type, "ordinal")):
        noun = say(f"fluent.{_COUNTED[found.type]}") if found.type in _COUNTED else noun
        return say("fluent.ordinal", "singular", ordinal, noun=noun)
    if is_labelled(voice, found):
        return say("name.labelled", number, label=voice.wording.label(voice.card, found.id))
    if (found.id, voice.event) == ("subject", "help"):
        return say("name.helper")
    is_only_other = found.id == "subject" and found.type == Type.PLAYER and voice.is_own_event
    if found.bound and (recalled := groups.recalled(voice, found)):
        return recalled
    if found.bound or found.id == "target" or is_only_other:
        # Some languages have one word for "this" and "that".
        is_like_this = noun.key == "noun.card" or (noun.key, voice.card.role) == _MONSTER_ON_ONE
        rival = "like_this" * (is_like_this and not found.plural)
        return say("name.that", number, rival, noun=noun)
    if (word := name_word(found)) and word.said_with_noun:
        return say(f"name.{found.id}", "singular", "sole" * (not voice.on_monster), noun=noun)
    is_itself = found == e.THIS_MONSTER and voice.card.role == Role.MONSTER
    if found == e.THIS_CARD and (voice.card.role in _FIXED or _has_rival(voice)):
        return say("name.this", "singular", noun=voice.term(e.Term(voice.card.kind, Sort.KIND)))
    return say(f"name.{found.id.replace(' ', '_')}", "itself" * is_itself)


def _has_rival(voice: Voice) -> bool:
    """Whether "this card" could be one just named, and the name of its kind could not."""
    met = [it.noun or GENERAL.get(it.type, CARD) for it in voice.focus.met if it != e.THIS_CARD]
    is_card = any(noun == CARD or noun.sort == Sort.DECK for noun in met)
    return is_card and voice.card.role not in (Role.ACTION, Role.RULE, *map(voice.role, met))


def is_labelled(voice: Voice, found: e.Name) -> bool:
    """Whether it goes by the name that its author gave it."""
    references = voice.references
    if not found.bound or " " in found.id:
        return False
    if not voice.can_say(*_ORDINALS):
        return references.is_marked(found) or found.id in references.far
    is_numbered = voice.can_say(_COUNTED.get(found.type, "ordinal"))
    return found.id in references.labelled if is_numbered else references.is_marked(found)


def pronoun(voice: Voice, actor: e.Things) -> Phrase:
    """For a word that points back at the subject, and has the gender of what that was called."""
    if actor == e.YOU or actor in voice.readers:
        return say("name.you")
    called = voice.nouns.get(actor.id) if isinstance(actor, e.Name) else actor.noun
    is_noun = called and called.sort == Sort.TRAIT and not is_quality(voice, called)
    noun = voice.term(called if called and is_noun else PLAYER)
    return say("name.they", "several" * (actor in voice.several), noun=noun)


def is_room(voice: Voice, found: e.Things) -> bool:
    return (voice.card.role if found == e.THIS_CARD else voice.role(found.noun)) == Role.ROOM


def is_quality(voice: Voice, term: e.Term) -> bool:
    """Whether a word is said as an adjective."""
    if term.sort == Sort.TAG:
        return voice.term(term).key != "word.declared"
    return term.sort == Sort.ADJECTIVE or voice.wording.marks(term, "adjective")


def with_noun(voice: Voice, terms: e.Description, noun: e.Term) -> e.Description:
    return (*terms, noun) if is_quality(voice, terms[-1]) else terms


def that(voice: Voice, noun: e.Term) -> Phrase:
    return say("name.that", "singular", noun=voice.term(noun))


def foes(voice: Voice, terms: e.Description, type: Type) -> Phrase:
    """Those who fit a description, in general: "Elves", "female players", "Undead monsters"."""
    return say("pick.bare", "plural", noun=described(voice, with_noun(voice, terms, GENERAL[type])))


def one_such(voice: Voice, terms: e.Description, noun: e.Term) -> Phrase:
    return say("pick.one", "singular", noun=described(voice, with_noun(voice, terms, noun)))


def head(terms: e.Description) -> e.Description:
    """The same words, where `item card` is simply an Item."""
    is_redundant = terms[-1] == CARD and len(terms) > 1 and terms[-2].sort in _NOUNS
    return terms[:-1] if is_redundant else terms


def described(voice: Voice, terms: e.Description, *features: str) -> Phrase:
    """Adjectives and their noun, with no article. The features are for the adjectives."""
    *adjectives, last = head(terms)
    if last.sort == Sort.TRAIT and is_quality(voice, last):
        adjectives, last = [*adjectives, last], GENERAL[Type.PLAYER]
    phrase = voice.term(last)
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
            phrase = say(key, word=voice.term(term).marked(*features), noun=phrase)
    return phrase


def stands_for(voice: Voice, word: e.Term, noun: e.Term) -> bool:
    """Whether a tag says all that it does with its noun: "Weapon" for `weapon item`."""
    if word.sort != Sort.TAG or not voice.wording.bearer(word):
        return False
    return noun == CARD or (noun.sort == Sort.KIND and voice.wording.only_on(word, noun))
