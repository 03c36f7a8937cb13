"""What a text says, against what its card does."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cache, partial

from kickdoor.diagnostics import closest
from kickdoor.model.cards import Role
from kickdoor.reading.evidence import Cues
from kickdoor.reading.facts import BAD_STUFF, Fact
from kickdoor.reading.formulas import are_equal, unknowns
from kickdoor.reading.matching import unmatched
from kickdoor.reading.reader import Draft, Reading
from kickdoor.reading.sentences import Sentence, Status

_ALIKE = 2  # the likeness from which two facts are taken to be about the same thing
_MOST_PAIRED = 40  # facts on each side; pairing them takes the square of that
_OF_FLIGHT = ("escape", "cannot escape", "cannot pursue")
_ASPECTS = {
    "when": "when it happens",
    "verb": "what happens",
    "who": "who is affected",
    "what": "what it is about",
    "how": "who chooses, or how many",
    "option": "whether there is a choice",
    "lasts": "how long it lasts",
}
_BUILT_IN_MANY_WAYS = {_ASPECTS["what"], _ASPECTS["lasts"], "the condition"}


@dataclass(frozen=True)
class Difference:
    sentence: Sentence | None  # None where the text leaves something out
    fact: Fact | None  # None where the card does
    about: str = ""
    words: Set[str] = frozenset()  # for a sentence that was not read, those in question

    def passage(self, text: str) -> str:
        return text[self.sentence.start : self.sentence.end] if self.sentence else ""


def nearest(reading: Reading, done: list[Fact]) -> tuple[Draft, list[Fact], list[Fact]]:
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


class Comparison:
    """Decides which of the facts that found no match are differences."""

    def __init__(self, reading: Reading, done: list[Fact], cues: Cues):
        self._reading, self._done, self._cues = reading, done, cues
        self._shown = cache(cues.shown)
        self.differences: list[Difference] = []
        self.unconfirmed: list[Sentence] = []  # they may say what the card does, or may not
        self.matched: list[Sentence] = []  # unread, but with just the words of the card
        self._own: dict[Sentence, list[Fact]] = defaultdict(list)  # those it is likeliest to say
        self.draft, said, done = nearest(reading, done)
        for verb in {fact.aspects.verb for fact in said}:
            ours, theirs = ([f for f in side if f.aspects.verb == verb] for side in (said, done))
            # The same words can make more facts or fewer, as "A or B" is one or two.
            if len(ours) != len(theirs) and _words(ours) ^ _words(theirs) <= cues.sorts["joints"]:
                self.unconfirmed += (reading.sentences[self.draft.sentence_of(f)] for f in ours)
                said, done = ([f for f in side if f.aspects.verb != verb] for side in (said, done))
        for fact in said:
            is_bare_test = fact.aspects[:2] == ("when", "only")  # for an effect that was not read
            if not (is_bare_test and any(are_equal(fact.guard, each.guard) for each in done)):
                twin = max(done, key=partial(self._likeness, fact), default=None)
                twin = twin if twin and self._likeness(fact, twin) >= _ALIKE else None
                self._weigh_rule(reading.sentences[self.draft.sentence_of(fact)], fact, twin)
                done = [each for each in done if each is not twin]
        owed = [each for each in done if not each.is_implied]
        for fact in (*owed, *filter(self._is_repeated, self._done)):
            self._look_for(fact)
        for sentence in (each for each in reading.sentences if each.status == Status.UNREAD):
            self._hold_against_card(sentence)

    def _is_repeated(self, fact: Fact) -> bool:
        """Whether only an unread sentence speaks of what an enhancer shows in a corner."""
        verb, is_read = fact.aspects.verb, [each.aspects.verb for each in self.draft.facts]
        if not fact.is_in_corner or verb in is_read:
            return False
        signs = {"treasure"} if verb == "treasures" else {"level", str(fact.amount).lstrip("-")}
        return bool(signs & self._possible(*self._near(fact, Status.UNREAD)))

    def _likeness(self, said: Fact, done: Fact) -> float:
        one, other = said.aspects, done.aspects
        ours, theirs = (fact.words() - self._cues.sorts["silent"] for fact in (said, done))
        same = 1.5 * (one.verb == other.verb) + (one.what == other.what) + (one.when == other.when)
        shared = len(ours & theirs) / max(len(ours | theirs), 1)
        return same + 2 * shared - 3 * (done.is_implied and one.verb != other.verb)

    def _is_beside(self, fact: Fact, sentence: Sentence) -> bool:
        """Whether the sentence is in the part of the text where the fact would be said."""
        has_heading = any(each.in_bad_stuff for each in self._reading.sentences[-1:])
        # What is said of running away often follows the Bad Stuff, though it holds before.
        is_trailing = sentence.in_bad_stuff and fact.aspects.verb in _OF_FLIGHT
        is_same_part = sentence.in_bad_stuff == (fact.aspects.when == BAD_STUFF)
        return not has_heading or is_same_part or is_trailing

    def _near(self, fact: Fact, *statuses: Status) -> list[Sentence]:
        found = (each for each in self._reading.sentences if each.status in statuses)
        return [each for each in found if self._is_beside(fact, each)]

    def _beside(self, sentence: Sentence) -> list[Fact]:
        return [fact for fact in self._done if fact.amount and self._is_beside(fact, sentence)]

    def _possible(self, *sentences: Sentence) -> set[str]:
        return {word for sentence in sentences for word in self._shown(sentence).possible}

    def _extra(self, sentence: Sentence, facts: list[Fact]) -> set[str]:
        """What it hints at beyond these facts."""
        found = self._shown(sentence).hinted.difference(*map(self._cues.sayable, facts))
        return found - totals | {"sum"} if found & (totals := self._totals(facts)) else found

    def _totals(self, facts: list[Fact]) -> set[str]:
        """A further bonus may be said as the total."""
        bonus = self._reading.card.numbers.get("bonus", 0)
        further = (fact.amount for fact in facts if fact.is_modifier and fact.guard != 1)
        return {f"{bonus + amount:+}" for amount in further if bonus and type(amount) is int}

    def _weigh_rule(self, sentence: Sentence, said: Fact, twin: Fact | None) -> None:
        """A rule that differs may yet be right, if an unread sentence adds what it lacks."""
        unread, sorts = self._near(twin or said, Status.UNREAD), self._cues.sorts
        is_kept = self._cues.needed(said.words()) <= _words(self._beside(sentence))
        further = twin.words() - said.words() - {"not", "monsters", "munchkins"} if twin else set()
        is_open = unread and is_kept and (sentence.is_doubtful or not further & sorts["local"])
        verbs, about = {said.aspects.verb, *self._possible(*unread)}, _about(said, twin)
        # A slip changes one thing, and a misreading several.
        is_misread = sentence.is_doubtful and (len(about) > 1 if twin else is_kept)
        is_misread |= twin is not None and self._is_reworded(said, twin, about)
        is_misread &= any(each.aspects.verb == said.aspects.verb for each in self._done)
        is_assumed = said.is_implied and (unread or said.aspects.verb == "limit")
        if twin and further and is_open and twin.aspects.verb in verbs:
            self._look_for(twin, sentence)
        elif is_misread or (not twin and (sentence.has_manual or is_assumed)):
            self.unconfirmed.append(sentence)
        else:
            self.differences.append(Difference(sentence, twin, "".join(about[:1])))

    def _is_reworded(self, said: Fact, done: Fact, about: list[str]) -> bool:
        """Whether two facts differ more in how they are built than in their words."""
        words = said.words() ^ done.words()
        is_alike = not words and _BUILT_IN_MANY_WAYS.issuperset(about)
        # Two tests of the same things that differ do so in earnest.
        is_alike &= about != ["the condition"] or unknowns(said.guard) != unknowns(done.guard)
        return is_alike or (len(about) > 2 and not self._cues.needed(words))

    def _look_for(self, fact: Fact, *rule: Sentence) -> None:
        """An effect that no rule says in full needs cues for its words in what was not read."""
        unread, cues, card = self._near(fact, Status.UNREAD), self._cues, self._reading.card
        loose = unread + self._near(fact, Status.STORY, Status.MANUAL)
        loose += [self._reading.title] * (card.role == Role.CURSE)
        words = fact.words() - cues.sorts["silent"]
        best = max(unread or loose, key=lambda s: len(words & self._possible(s)), default=None)
        # A sentence may leave unsaid what one beside it has named, but not its own amount.
        named = self._possible(*self._near(fact, Status.RULE) * bool(unread))
        missing = words - self._possible(*loose, *rule) - (named - {fact.figure, str(fact.amount)})
        missing -= {"next"} if card.role == Role.CURSE else set()  # which goes without saying
        missing -= {fact.figure} if self._totals([fact]) & self._possible(*loose) else set()
        typed = best.words if best else ()
        missing -= {noun for noun in missing & cues.nouns if closest(noun, typed, most_slips=1)}
        beside = self._beside(best) if best else []
        extra = self._extra(best, beside) if best else set()
        wrong = cues.denied(fact, missing, extra, sum(not f.is_implied for f in beside) == 1)
        if best and not wrong and (unread or words - missing):
            self._own[best].append(fact)
            is_said = unread and words <= self._possible(best, *rule) - cues.sorts["subtle"]
            self.unconfirmed += [] if is_said else [best]
            best.status = Status.UNREAD if best.status == Status.STORY else best.status
        else:
            blamed = rule[0] if rule else best if unread and words - missing else None
            self.differences.append(Difference(blamed, fact, words=wrong or missing))

    def _hold_against_card(self, sentence: Sentence) -> None:
        """What an unread sentence says must be in its part of the card."""
        own, beside, card = self._own[sentence], self._beside(sentence), self._reading.card
        itself = {card.id, card.slot or "", *self._reading.title.found("trait", "card")}
        extra = self._extra(sentence, beside) - itself
        by_hand = any(s.status == Status.MANUAL or s.has_manual for s in self._reading.sentences)
        is_idle = not by_hand and all(fact.is_implied for fact in beside)
        stated = extra & self._shown(sentence).plain
        may_be_joke = not (stated or sentence.in_bad_stuff or len(extra) > 2)
        wrong = extra if is_idle and not may_be_joke else self._cues.telling(stated)
        if not (wrong or sentence.is_aside or is_idle):
            wrong = self._cues.stray(self._shown(sentence).phrases, beside)
        if wrong and (own or sentence.has("order", "signed")) and not sentence.has_manual:
            self.differences.append(Difference(sentence, None, words=wrong))
        elif not extra and (own or not sentence.has("opens", "command", "cue_must")):
            self.matched.append(sentence)  # with no effect of its own, it is story after all


def _words(facts: list[Fact]) -> set[str]:
    return {word for fact in facts for word in fact.words()}


def _about(said: Fact, done: Fact | None) -> list[str]:
    """All that two facts differ in."""
    if done is None:
        return []
    ours, theirs = said.aspects._asdict(), done.aspects._asdict()
    found = [words for name, words in _ASPECTS.items() if ours[name] != theirs[name]]
    found += ["the amount"] * (not are_equal(said.amount, done.amount))
    test = "when it can be played" if said.aspects.verb == "when" else "the condition"
    return found + [test] * (not (found and are_equal(said.guard, done.guard)))
