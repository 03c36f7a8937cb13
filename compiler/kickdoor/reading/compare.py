"""What a text says, against what its card does."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

from kickdoor.reading.evidence import Cues
from kickdoor.reading.facts import BAD_STUFF, Fact
from kickdoor.reading.formulas import are_equal
from kickdoor.reading.matching import unmatched
from kickdoor.reading.reader import Draft, Reading
from kickdoor.reading.sentences import Sentence, Status

_ALIKE = 2  # the likeness from which two facts are taken to be about the same thing
_MOST_PAIRED = 40  # facts on each side; pairing them takes the square of that
_DEFAULTS = {"you", "this", "monster", "combat", "else", "of", "in", "is", "by", "to", "number"}
_ASPECTS = {
    "when": "when it happens",
    "verb": "what happens",
    "who": "who is affected",
    "what": "what it is about",
    "how": "who chooses, or how many",
    "option": "whether there is a choice",
    "lasts": "how long it lasts",
}


@dataclass(frozen=True)
class Difference:
    sentence: Sentence | None  # None where the text leaves something out
    fact: Fact | None  # None where the card does
    about: str = ""
    words: Set[str] = frozenset()  # for a sentence that was not read, those in question


@dataclass(frozen=True)
class Comparison:
    draft: Draft
    differences: list[Difference]
    unconfirmed: list[Fact]  # those that only a sentence which was not read may say


def compare(reading: Reading, done: list[Fact], cues: Cues) -> Comparison:
    """Where a text can be written in several ways, the one nearest to the card counts."""
    best, choices = reading.draft, dict[int, int]()
    left = unmatched(best.facts, done)
    for place, way in reading.alternatives():
        if any(left) and isinstance(other := reading.attempt({**choices, place: way}), Draft):
            rest = unmatched(other.facts, done)
            if _size(rest) < _size(left):
                best, left, choices = other, rest, {**choices, place: way}
    comparison = Comparison(best, [], [])
    _Weigher(reading, comparison, done, cues).weigh(*left)
    return comparison


def _size(left: tuple[list[Fact], list[Fact]]) -> tuple[int, int]:
    said, done = ({word for fact in side for word in fact.words()} for side in left)
    return sum(map(len, left)), len(said ^ done)


@dataclass
class _Weigher:
    """Decides which of the facts that found no match are differences."""

    reading: Reading
    result: Comparison
    done: list[Fact]
    cues: Cues

    def weigh(self, said: list[Fact], done: list[Fact]) -> None:
        sentences, done = self.reading.sentences, done[:_MOST_PAIRED]
        for fact in said[:_MOST_PAIRED]:
            is_bare_test = fact.aspects[:2] == ("when", "only")  # for an effect that was not read
            if is_bare_test and any(are_equal(fact.guard, each.guard) for each in done):
                continue
            twin = max(done, key=lambda each: _likeness(fact, each), default=None)
            twin = twin if twin and _likeness(fact, twin) >= _ALIKE else None
            self._weigh_rule(sentences[self.result.draft.sentence_of(fact)], fact, twin)
            done = [each for each in done if each is not twin]
        for fact in (each for each in done if not each.is_implied):
            self._look_for(fact)
        for sentence in sentences:
            is_aside = self.reading.text[: sentence.start].endswith("(")
            if sentence.status == Status.UNREAD and not is_aside:
                self._hold_against_card(sentence)

    def _near(self, fact: Fact, *statuses: Status) -> list[Sentence]:
        """The sentences of the part of the text in which a fact would be said."""
        found = (each for each in self.reading.sentences if each.status in statuses)
        return [each for each in found if self._is_beside(fact, each)]

    def _is_beside(self, fact: Fact, sentence: Sentence) -> bool:
        has_heading = self.reading.sentences[-1].in_bad_stuff
        return not has_heading or sentence.in_bad_stuff == (fact.aspects.when == BAD_STUFF)

    def _given(self, sentences: Iterable[Sentence]) -> set[str]:
        return {word for sentence in sentences for word in self.cues.given(sentence)}

    def _on_card(self, sentence: Sentence) -> set[str]:
        beside = (fact for fact in self.done if self._is_beside(fact, sentence))
        return {word for fact in beside for word in self.cues.sayable(fact)}

    def _weigh_rule(self, sentence: Sentence, said: Fact, twin: Fact | None) -> None:
        """A rule that differs may yet be right, if an unread sentence says the rest."""
        unread = self._near(twin or said, Status.UNREAD)
        is_kept = self.cues.needed(said.words()) <= self._on_card(sentence)
        further = twin.words() - said.words() if twin else set()
        more = self.cues.needed(further)
        may_be_qualified = is_kept and (sentence.is_doubtful or (further and unread))
        given = self._given([sentence, *unread])
        if may_be_qualified and more <= given:
            self.result.unconfirmed.append(twin or said)
        else:
            about, words = _about(said, twin) if twin else "", more if may_be_qualified else set()
            self.result.differences.append(Difference(sentence, twin, about, words))

    def _look_for(self, fact: Fact) -> None:
        """An effect that no rule says needs a cue for each of its words, in what was not read."""
        unread, rules = self._near(fact, Status.UNREAD), self._near(fact, Status.RULE)
        loose = unread + self._near(fact, Status.STORY, Status.MANUAL)
        needed = self.cues.needed(fact.words())
        missing = needed - self._given(loose)
        if unread:  # which may leave unsaid what a rule beside it has named
            named = self._given(rules) - {"may", "random"}
            missing -= {word for word in named if not word[-1].isdigit() or "else" in fact.words()}
        missing -= set() if rules else {"die"}  # there are a thousand ways to say it
        best = max(unread or loose, key=lambda s: len(needed & self.cues.given(s)), default=None)
        if best and (not missing or (unread and len(missing) > 1)):  # two: other words entirely
            self.result.unconfirmed.append(fact)
            best.status = Status.UNREAD if best.status == Status.STORY else best.status
        else:
            blamed = best if unread and needed - missing else None
            self.result.differences.append(Difference(blamed, fact, words=missing))

    def _hold_against_card(self, sentence: Sentence) -> None:
        known = self._on_card(sentence) | {str(n) for n in self.reading.card.numbers.values()}
        known |= self._given(s for s in self.reading.sentences if s.status == Status.MANUAL)
        if extra := self.cues.stated(sentence) - known:
            self.result.differences.append(Difference(sentence, None, words=extra))


def _likeness(said: Fact, done: Fact) -> float:
    one, other = said.aspects, done.aspects
    ours, theirs = said.words() - _DEFAULTS, done.words() - _DEFAULTS
    same = 1.5 * (one.verb == other.verb) + (one.what == other.what) + (one.when == other.when)
    shared = len(ours & theirs) / max(len(ours | theirs), 1)
    return same + 2 * shared - 3 * (done.is_implied and one.verb != other.verb)


def _about(said: Fact, done: Fact) -> str:
    for name, words in _ASPECTS.items():
        if getattr(said.aspects, name) != getattr(done.aspects, name):
            return words
    test = "when it can be played" if said.aspects.verb == "when" else "the condition"
    return test if are_equal(said.amount, done.amount) else "the amount"
