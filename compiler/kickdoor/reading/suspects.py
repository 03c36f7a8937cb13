"""What may be wrong in a part of a card that its text does not plainly say, and the clues to it."""

from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from typing import NamedTuple

from kickdoor.reading import story
from kickdoor.reading.evidence import Cues, is_number
from kickdoor.reading.facts import Fact
from kickdoor.reading.leftovers import Part, Rule
from kickdoor.reading.sentences import Sentence

Weights = Mapping[str, Mapping[str, int]]  # by heading and clue, from `tools/slip_weights.py`
Clues = dict[str, list[str]]  # by heading; a clue has a weight of its own under each


class Suspect(NamedTuple):
    sentence: Sentence | None  # None where the text leaves something out
    fact: Fact | None  # None where the card does
    word: str  # none where it is a whole rule
    clues: Clues
    is_open: bool = True  # whether the other side has no sign of the word
    is_stated: bool = False  # whether a fragment plainly says an effect, with this one word more

    def score(self, weights: Weights) -> int:
        """The log odds that it is a slip, in hundredths."""
        return sum(story.score(weights.get(name, {}), some) for name, some in self.clues.items())


class Inquiry:
    def __init__(self, part: Part, cues: Cues):
        self._part, self._cues, shown = part, cues, part.unread.values()
        read = _union(cues.spoken(rule.said) for rule in part.rules)
        self._fragments = [(s, x) for s, each in part.unread.items() for x in each.fragments]
        self._hinted = read | _union(each.hinted for each in shown)
        self._possible = _union(each.possible for each in shown)
        self._sayable = [cues.sayable(fact) for fact in part.facts]
        self._spoken = [cues.spoken(fact) for fact in part.owed]
        self._owed = _union(self._spoken)
        # Where a word can be found, from the most telling place to the least.
        self._in_text = {"read": read, "plain": _union(x.plain for _, x in self._fragments)}
        self._in_text |= {"hinted": self._hinted, "possible": self._possible, **part.around}
        self._on_card = {"owed": self._owed, "said": _union(map(cues.spoken, part.facts))}
        self._on_card |= {"sayable": _union(self._sayable), **part.elsewhere}
        self._extra = self._hinted - self._on_card["sayable"]
        self._missing = self._owed - self._hinted - self._possible

        missing, extra = f"missing {_few(self._missing)}", f"extra {_few(self._extra)}"
        length = min(sum(len(each.tokens) for each in part.unread) // 8, 4)
        self._sizes = ["", *part.setting, missing, extra, f"{missing} {extra}"]
        self._sizes.append(f"unread {_few(shown)} owed {_few(part.owed)} rules {_few(part.rules)}")
        self._sizes.append(f"facts {_few([each for each in part.facts if not each.is_implied])}")
        self._sizes.append(f"length {length} for {min(len(self._owed) // 3, 4)}")
        self._context = [*self._named(extra=self._extra, missing=self._missing, owed=self._owed)]
        self._text = [*_union(each.clues for each in shown), *self._named(hinted=self._hinted)]

    def suspects(self) -> Iterator[Suspect]:
        yield from map(self._differing, self._part.rules)
        for fact in self._part.owed:
            words = self._cues.spoken(fact) - self._on_card["self"]
            yield from (self._unsaid(fact, word) for word in sorted(words))
        for word in sorted(self._possible & (self._hinted | self._cues.sorts["easily_lost"])):
            yield from self._undone(word)

    def _differing(self, rule: Rule) -> Suspect:
        """A rule may be right though it differs: misread, put in another way, or qualified."""
        cues, (sentence, fact, twin, about) = self._cues, rule
        said, done = cues.spoken(fact), cues.spoken(twin) if twin else set()
        clues = [*self._sizes, *about, f"respects {_few(about)}", f"verb {fact.aspects.verb}"]
        clues += [f"implied {fact.is_implied}", f"doubtful {sentence.is_doubtful}"]
        clues += [f"words {_few(said - done)} {_few(done - said)}"]
        clues += self._named(said=said - done, done=done - said)
        clues += {f"said ({cues.need(x)}) {_first(self._on_card, x)}" for x in said - done}
        clues += {f"done ({cues.need(x)}) {_first(self._in_text, x)}" for x in done - said}
        sort = f"{bool(self._part.unread)} {bool(twin)}"
        headings = ("rule", f"rule {sort}", f"rule {about[0] if about else 'alone'}")
        return Suspect(sentence, twin, "", dict.fromkeys(headings, clues))

    def _unsaid(self, fact: Fact, word: str) -> Suspect:
        """The card has a word that the text may not mean."""
        cues, unread = self._cues, self._part.unread
        words = cues.spoken(fact)
        clues = [name for name, each in fact.aspects._asdict().items() if word in each.split()]
        clues += [f"quarters missing {4 * len(words & self._missing) // len(words)}"]
        clues += ["implied"] * fact.is_implied + self._beside(word, self._extra, self._hinted)
        fragments = [fragment.words for _, fragment in self._fragments]
        fragments += (cues.spoken(rule.said) for rule in self._part.rules)
        nearest = max(fragments, key=lambda each: len(each & words - {word}), default=set())
        if shared := nearest & words - {word}:
            has_rival = cues.group(word) in map(cues.group, nearest - cues.sayable(fact))
            clues.append(f"fragment {_few(shared)} {word in nearest} {has_rival}")
        overlap = {s: len(words & x.possible) + len(words & x.hinted) for s, x in unread.items()}
        best = max((s for s in unread if overlap[s]), key=overlap.__getitem__, default=None)
        is_cued = best is not None and word in unread[best].possible
        clues.append(f"sentence {is_cued} {best is not None and word in unread[best].hinted}")
        found = self._headed("unsaid", word, clues, self._named(beside=words))
        return Suspect(best, fact, word, found, not (is_cued or fact.is_implied))

    def _undone(self, word: str) -> Iterator[Suspect]:
        """The text may mean a word that the card does not have, or not in that place."""
        unread = self._part.unread
        places = [(s, fragment) for s, fragment in self._fragments if word in fragment.words]
        owing = [words for words in self._spoken if word in words]
        clues, near = [f"said {_few(places)} owed {_few(owing)}"], set[str]()
        is_stray = is_stated = False
        for sentence, (words, plain, manner, around) in places:
            lacking = min((words - each for each in self._sayable), key=len, default=words)
            is_stray |= word in lacking
            hinted = unread[sentence].hinted
            clues += [*manner, f"fragment {_few(words)} {_few(lacking)} {word in lacking}"]
            clues += [f"covers {len(lacking) == 1}"] * any(each < words for each in self._spoken)
            is_stated |= lacking == {word} <= plain and words - lacking in self._spoken
            clues.append(f"sentence {_few(hinted & self._owed)} {_few(hinted & self._extra)}")
            near |= {*around, *self._named(beside=words)}
        if is_stray or len(owing) < max(len(places), 1):
            clues += self._beside(word, self._missing, self._on_card["said"])
            found = self._headed("undone", word, clues, near)
            cued = (s for s, shown in unread.items() if word in shown.possible)
            sentence = places[0][0] if places else next(cued)
            yield Suspect(sentence, None, word, found, word in self._extra, is_stated)

    def _beside(self, word: str, rivals: Set[str], others: Set[str]) -> list[str]:
        """How a word stands to those of the other side."""
        found = [f"rival {self._cues.group(word) in map(self._cues.group, rivals - {word})}"]
        if is_number(word):
            own, numbers = int(word), _numbers(others)
            known = _numbers(self._on_card["said"] | self._on_card["bonus"]) - {0}
            found += [f"off by {each - own}" for each in numbers if abs(each - own) < 2]
            found += [f"numbers {_few(numbers)}", f"negated {-own in numbers}"]
            found += ["total"] * any(abs(each - own) in known for each in numbers)
        return found

    def _headed(self, side: str, word: str, own: list[str], near: Set[str]) -> Clues:
        """The general headings serve words that were seldom seen, and other languages."""
        general, need = self._cues.general(word), self._cues.need(word)
        place = _first(self._in_text, word)
        place += f", {_first(self._on_card, word)}" * (side == "undone")
        clues = [*self._sizes, *dict.fromkeys(own)]
        return {
            side: clues,
            f"{side}, {place}": clues,
            f"{side} ({need}), {place}": clues,
            f"{side} ({need})": [*near, *self._text],
            f"{side} {general}": [*clues, *near, *self._context, *self._text],
            f"{side} {general}, {place}": [*clues, *self._context],
        }

    def _named(self, **sets: Set[str]) -> set[str]:
        return {f"{name} {self._cues.general(word)}" for name in sets for word in sets[name]}


def _few(things: Sized) -> int:
    return min(len(things), 3)


def _numbers(words: Set[str]) -> set[int]:
    return {int(word) for word in words if is_number(word)}


def _union(sets: Iterable[Set[str]]) -> set[str]:
    return set[str]().union(*sets)


def _first(places: Mapping[str, Set[str]], word: str) -> str:
    return next((name for name, words in places.items() if word in words), "nowhere")
