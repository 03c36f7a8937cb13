"""What a text says, against what its card does."""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from operator import itemgetter

from kickdoor.reading.evidence import Cues
from kickdoor.reading.facts import Fact
from kickdoor.reading.leftovers import NO_WORDINGS, Part, leftovers, without_twins
from kickdoor.reading.reader import Draft, Reading
from kickdoor.reading.sentences import Sentence
from kickdoor.reading.suspects import Inquiry, Suspect, Weights

_Scores = list[tuple[Suspect, int]]
# The score from which a suspect is a finding. Each unread word is one more chance to be misled.
_WRONG, _WRONG_PER_WORD = 200, 5
# Those from which it keeps the text from being verified.
_DOUBTFUL, _DOUBTFUL_IF_OPEN = -150, -400


@dataclass(frozen=True)
class Difference:
    sentence: Sentence | None  # None where the text leaves something out
    fact: Fact | None  # None where the card does
    about: str = ""
    words: Set[str] = frozenset()  # for a sentence that was not read, those in question

    def passage(self, text: str) -> str:
        return text[self.sentence.start : self.sentence.end] if self.sentence else ""


@dataclass
class Comparison:
    draft: Draft
    differences: list[Difference]
    doubted: set[Sentence]  # they may say what the card does


def compare(reading: Reading, facts: list[Fact], cues: Cues, weights: Weights) -> Comparison:
    draft, parts, reworded = leftovers(reading, facts, cues)
    found = Comparison(draft, [], {*reworded})
    for part in parts:
        scores = [(each, each.score(weights)) for each in Inquiry(part, cues).suspects()]
        length = sum(len(each.tokens) for each in part.unread)
        least = _WRONG + _WRONG_PER_WORD * length if length else 0
        likely = ((each, score > (0 if each.is_stated else least)) for each, score in scores)
        wrong = [each for each, is_likely in likely if is_likely or (part.is_idle and each.is_open)]
        found.differences += (*_wrong_rules(part, wrong), *_wrong_words(part, wrong, scores))
        found.doubted.update(_doubted(part, scores, cues.sorts["subtle"]))
    return found


def _wrong_rules(part: Part, wrong: list[Suspect]) -> Iterator[Difference]:
    for rule in part.rules:
        own = (x.fact is rule.twin if x.fact else x.sentence is rule.sentence for x in wrong)
        is_by_hand = rule.sentence.has_manual and not rule.twin
        if rule.is_miscounted or (any(own) and not is_by_hand):
            yield Difference(rule.sentence, rule.twin, "".join(rule.about[:1]))


def _wrong_words(part: Part, wrong: list[Suspect], scores: _Scores) -> list[Difference]:
    """One for each effect or sentence, however many of its words are wrong."""
    unsaid = without_twins(part.owed, part.rules)
    if not part.unread:  # nothing is left that could say them
        return [Difference(None, fact, words=fact.words) for fact in unsaid]
    found: dict[tuple[Sentence | None, Fact | None], set[str]] = defaultdict(set)
    for sentence, fact, word, *_ in (each for each in wrong if each.word):
        fact = fact or _said_by(sentence, scores)
        is_order = sentence and sentence.has("order", "signed") and not sentence.has_manual
        if fact in unsaid or is_order:
            found[sentence, fact].add(word)
    return [Difference(*pair, words=words) for pair, words in found.items()]


def _said_by(sentence: Sentence | None, scores: _Scores) -> Fact | None:
    """Of the effects that a sentence may be saying, the one that fits it worst."""
    own = [(each, score) for each, score in scores if each.fact and each.sentence is sentence]
    return max(own, key=itemgetter(1))[0].fact if own else None


def _doubted(part: Part, scores: _Scores, subtle: Set[str]) -> Iterator[Sentence]:
    yield from (rule.sentence for rule in part.rules)
    for suspect, score in scores:
        is_subtle = suspect.fact and suspect.word in subtle
        if is_subtle or score > (_DOUBTFUL_IF_OPEN if suspect.is_open else _DOUBTFUL):
            yield from [suspect.sentence] if suspect.sentence else part.unread
    for sentence in part.unread:
        is_order = sentence.has("opens", "command", "cue_must")  # and so no story
        if NO_WORDINGS in part.setting or (is_order and not _said_by(sentence, scores)):
            yield sentence
