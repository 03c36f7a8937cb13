"""What is left of a text and of its card, once the facts that both have are set aside."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from kickdoor.model.cards import Role
from kickdoor.reading.evidence import Cues, Shown
from kickdoor.reading.facts import BAD_STUFF, Fact
from kickdoor.reading.formulas import are_equal
from kickdoor.reading.matching import unmatched
from kickdoor.reading.reader import Draft, Reading
from kickdoor.reading.sentences import Sentence, Status

NO_WORDINGS = "no wordings"  # of a language that has only cues
_ALIKE = 2  # the likeness from which two facts are taken to be about the same thing
_MOST_PAIRED = 40  # facts on each side; pairing them takes the square of that
_OF_FLIGHT = ("escape", "cannot escape", "cannot pursue")
_AMOUNT = "the amount"
_ASPECTS = {
    "when": "when it happens",
    "verb": "what happens",
    "who": "who is affected",
    "what": "what it is about",
    "how": "who chooses, or how many",
    "option": "whether there is a choice",
    "lasts": "how long it lasts",
}


class Rule(NamedTuple):
    """A fact that the text was read to say, and that the card does not have."""

    sentence: Sentence
    said: Fact
    twin: Fact | None  # the card's fact that is most like it
    about: list[str]  # all that the two differ in

    @property
    def is_miscounted(self) -> bool:
        """Whether only a number differs, which no other sentence could change."""
        return self.about == [_AMOUNT] and not self.sentence.is_doubtful


class Part(NamedTuple):
    """The Bad Stuff, or the rest of a card."""

    unread: Mapping[Sentence, Shown]
    rules: list[Rule]
    owed: list[Fact]  # the card's facts that no rule says
    facts: list[Fact]  # all that the card has in this part
    around: Mapping[str, set[str]]  # what each other sort of sentence may be saying
    elsewhere: Mapping[str, set[str]]  # the card's other words; those of `self` go without saying
    setting: list[str]
    is_idle: bool  # it is a Bad Stuff in which nothing happens


class Leftovers(NamedTuple):
    draft: Draft
    parts: list[Part]
    reworded: list[Sentence]  # with the card's words in more facts or fewer, as "A or B" has


def leftovers(reading: Reading, facts: list[Fact], cues: Cues) -> Leftovers:
    draft, said, done = _nearest(reading, facts)
    reworded: list[Sentence] = []
    for verb in {fact.aspects.verb for fact in said}:
        ours, theirs = ([f for f in side if f.aspects.verb == verb] for side in (said, done))
        if len(ours) != len(theirs) and _words(ours) ^ _words(theirs) <= cues.sorts["joints"]:
            reworded += (reading.sentences[draft.sentence_of(fact)] for fact in ours)
            said, done = ([f for f in side if f.aspects.verb != verb] for side in (said, done))
    rules = list(_paired(reading, draft, said, done, cues))
    return Leftovers(draft, list(_parts(reading, draft, facts, rules, done, cues)), reworded)


def _parts(
    reading: Reading,
    draft: Draft,
    facts: list[Fact],
    rules: list[Rule],
    left: list[Fact],
    cues: Cues,
) -> Iterator[Part]:
    card, sentences, shown = reading.card, reading.sentences, cache(cues.shown)
    unread = [each for each in sentences if each.status == Status.UNREAD]
    if not (unread or rules or left):
        return
    suffered = _suffered(sentences, facts, left)
    # A text need not say these, but an unread sentence may say them wrongly.
    optional = [fact for fact in facts if fact.is_in_corner or fact.aspects.verb == "when"]
    read = {fact.aspects.verb for fact in draft.facts}
    by_hand = any(each.status == Status.MANUAL or each.has_manual for each in sentences)
    elsewhere = {"other part": _words(facts), "self": _itself(reading)}
    elsewhere["bonus"] = {str(card.numbers.get("bonus", 0))}
    for is_bad in (False, True):
        own = [each for each in sentences if each.in_bad_stuff == is_bad]
        beside = [fact for fact in facts if (fact in suffered) == is_bad and fact.amount]
        owed = [fact for fact in left if (fact in suffered) == is_bad and not fact.is_implied]
        differing = [rule for rule in rules if rule.sentence in own]
        loose = [each for each in own if each in unread]
        if loose:
            owed += [f for f in optional if f in beside and f.aspects.verb not in read]
        elif not (owed or differing):
            continue
        story = [each for each in own if each.status in (Status.STORY, Status.MANUAL)]
        story += [reading.title] * (card.role == Role.CURSE)  # its name may be half its rule
        # What seemed to be story may say an effect that nothing else does.
        unsaid = [cues.spoken(fact) for fact in without_twins(owed, differing)]
        loose = loose or [s for s in story if any(words & shown(s).possible for words in unsaid)]
        others = {"rule": [each for each in own if each.status == Status.RULE], "story": story}
        others["other part"] = [each for each in unread if each not in own]
        around = {k: {x for s in some for x in shown(s).possible} for k, some in others.items()}
        setting = [f"bad stuff {is_bad}", f"role {card.role}", f"by hand {by_hand}"]
        setting += sorted({f"{each.status} {each.has_manual}" for each in loose})
        setting += [NO_WORDINGS] * (not reading.reader.lexicon.language.lists)
        evidence, is_idle = {s: shown(s) for s in loose}, is_bad and not (beside or by_hand)
        yield Part(evidence, differing, owed, beside, around, elsewhere, setting, is_idle)


def without_twins(facts: list[Fact], rules: list[Rule]) -> list[Fact]:
    return [fact for fact in facts if all(fact is not rule.twin for rule in rules)]


def _suffered(sentences: list[Sentence], facts: list[Fact], left: list[Fact]) -> list[Fact]:
    """The facts that a text would say after "Bad Stuff:", if it has that."""
    if not any(each.in_bad_stuff for each in sentences[-1:]):
        return []
    # What is said of running away often comes last, though it holds before.
    unread = (each for each in sentences if each.status == Status.UNREAD)
    comes_last = {each.in_bad_stuff for each in unread if each.has("cue_escape", "cue_pursue")}
    of_flight = [fact for fact in left if fact.aspects.verb in _OF_FLIGHT and comes_last == {True}]
    return [fact for fact in facts if fact.aspects.when == BAD_STUFF or fact in of_flight]


def _itself(reading: Reading) -> set[str]:
    """The words that a card says by its name and its frame. A curse waits for the next time."""
    card = reading.card
    found = {card.id, card.slot or "", *reading.title.found("trait", "card")}
    return found | {"next"} if card.role == Role.CURSE else found


def _nearest(reading: Reading, done: list[Fact]) -> tuple[Draft, list[Fact], list[Fact]]:
    """Of the ways to write a text, the one nearest to the card, and the facts left on each side."""
    best, choices = reading.draft, dict[int, int]()
    left = unmatched(best.facts, done)
    for place, way in reading.alternatives():
        if any(left) and isinstance(other := reading.attempt({**choices, place: way}), Draft):
            rest = unmatched(other.facts, done)
            new, old = ((len(a + b), len(_words(a) ^ _words(b))) for a, b in (rest, left))
            if new < old:
                best, left, choices = other, rest, {**choices, place: way}
    return best, left[0][:_MOST_PAIRED], left[1][:_MOST_PAIRED]


def _paired(
    reading: Reading, draft: Draft, said: list[Fact], done: list[Fact], cues: Cues
) -> Iterator[Rule]:
    for fact in said:
        is_bare_test = fact.aspects[:2] == ("when", "only")  # for an effect that was not read
        if not (is_bare_test and any(are_equal(fact.guard, each.guard) for each in done)):
            twin = max(done, key=partial(_likeness, cues, fact), default=None)
            twin = twin if twin and _likeness(cues, fact, twin) >= _ALIKE else None
            yield Rule(reading.sentences[draft.sentence_of(fact)], fact, twin, _about(fact, twin))
            done = [each for each in done if each is not twin]


def _likeness(cues: Cues, said: Fact, done: Fact) -> float:
    one, other = said.aspects, done.aspects
    ours, theirs = cues.spoken(said), cues.spoken(done)
    same = 1.5 * (one.verb == other.verb) + (one.what == other.what) + (one.when == other.when)
    shared = len(ours & theirs) / max(len(ours | theirs), 1)
    return same + 2 * shared - 3 * (done.is_implied and one.verb != other.verb)


def _words(facts: list[Fact]) -> set[str]:
    return {word for fact in facts for word in fact.words}


def _about(said: Fact, done: Fact | None) -> list[str]:
    if done is None:
        return []
    ours, theirs = said.aspects._asdict(), done.aspects._asdict()
    found = [words for name, words in _ASPECTS.items() if ours[name] != theirs[name]]
    found += [_AMOUNT] * (not are_equal(said.amount, done.amount))
    test = "when it can be played" if said.aspects.verb == "when" else "the condition"
    return found + [test] * (not (found and are_equal(said.guard, done.guard)))
