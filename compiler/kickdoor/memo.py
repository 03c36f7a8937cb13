"""Results that are kept from one check to the next, for as long as all that they rest on."""

import re
from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

Context = TypeVar("Context")
Result = TypeVar("Result")
# Something that is so, such as "there is a monster `troll`", with the ways to mention it. A result
# may rest on it if it has all the words of one of them.
Fact: TypeAlias = tuple[Hashable, tuple[frozenset[str], ...]]

EVERY_FACT = "*"  # as a word of a result
_WORD = re.compile(r"\w+")
_CONTEXTS_KEPT = 3  # a typo takes a declaration away, and the next keystroke brings it back


def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))


@dataclass
class Results(Generic[Context, Result]):
    """Those of one context."""

    context: Context
    _facts: Set[Fact] = frozenset()
    _earlier: dict[Hashable, tuple[Result, Set[str]]] = field(default_factory=dict)
    _current: dict[Hashable, tuple[Result, Set[str]]] = field(default_factory=dict)

    def get(self, key: Hashable, work: Callable[[], tuple[Result, Set[str]]]) -> Result:
        """`work` gives the result, and the words that it looked at."""
        found = self._current[key] = self._current.get(key) or self._earlier.get(key) or work()
        return found[0]

    def renew(self, facts: Set[Fact]) -> None:
        """Forget what was not asked for last time, and what mentions a fact that came or went."""
        self._earlier, self._current = self._current, {}
        if self._earlier and (changed := facts ^ self._facts):
            mentions = {mention for _, ways in changed for mention in ways}
            self._forget({frozenset([EVERY_FACT]), *mentions})
        self._facts = facts

    def _forget(self, mentions: Iterable[frozenset[str]]) -> None:
        by_word: dict[str, list[frozenset[str]]] = {}
        for mention in filter(None, mentions):
            by_word.setdefault(max(mention, key=len), []).append(mention)
        telling = frozenset(by_word)
        for key, (_, words) in list(self._earlier.items()):
            if telling.isdisjoint(words):
                continue
            if any(mention <= words for word in telling & words for mention in by_word[word]):
                del self._earlier[key]


@dataclass
class Memo(Generic[Context, Result]):
    """A result rests on its key, on the whole context, and on the facts that it mentions."""

    _recent: list[Results[Context, Result]] = field(default_factory=list)

    def under(self, context: Context, facts: Set[Fact]) -> Results[Context, Result]:
        found = next((each for each in self._recent if each.context == context), Results(context))
        self._recent = [found, *(each for each in self._recent if each is not found)]
        del self._recent[_CONTEXTS_KEPT:]
        found.renew(facts)
        return found
