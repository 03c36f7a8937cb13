"""The cookbook's recipes, read from the comments and cards of its sets, and a search of them."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from kickdoor.check.header import DEFAULT_EDITION
from kickdoor.diagnostics import Diagnostic
from kickdoor.model.words import RESERVED
from kickdoor.project.shelf import SETS, Bundle, Bundled

SCENARIO = re.compile(r"^scenario .*\n(?:(?: .*)?\n)*", re.MULTILINE)
# Mistakes of one who does not know how a thing is said. Any other is about the card at hand.
_OF_GUESSING = ("syntax", "unknown-", "wrong-arguments", "wrong-type", "wrong-owner")
_FILLERS = (RESERVED - {"next", "until"}) | {"the", "an", "at", "by", "effect", "then"}
_LEAST_SHARE = 0.7  # of the weight of some words, for them to count as found
_TELLING = 3.0  # the weight of a word that one recipe in twenty has


@dataclass(frozen=True)
class Recipe:
    base: str  # the set that its cookbook expands
    topic: str
    task: str
    explanation: str
    cards: str

    @cached_property
    def task_words(self) -> set[str]:
        return _words(self.task)

    @cached_property
    def lines(self) -> list[set[str]]:
        """The words of each, without a card's first line or any text in quotes."""
        return [_words(line) for line in self.cards.splitlines() if '"' not in line]


@cache
def recipes() -> list[Recipe]:
    shelf = Bundled()
    books = [shelf.fetch(SETS, name) for name in shelf.names(SETS) if name.startswith("cookbook")]
    return sorted((each for book in books for each in _of(book)), key=lambda each: each.topic)


def _of(book: Bundle) -> Iterator[Recipe]:
    """A file opens with `# # Topic`, and each recipe with `# ## Task` and an explanation."""
    texts = [source.text for source in book.sources]
    (base,) = re.findall(r"(?m)^ +expands: (\w+)", "".join(texts))
    for head, *parts in (re.split(r"(?m)^# ## ", text) for text in texts):
        topic = head.partition("\n")[0].removeprefix("# # ")
        for part in parts:
            comment, _, code = part.partition("\n\n")
            task, *lines = comment.splitlines()
            explanation = "\n".join(line.removeprefix("# ") for line in lines)
            yield Recipe(base, topic, task, explanation, SCENARIO.sub("", code).strip())


def _words(text: str) -> set[str]:
    said = re.findall(r"[^\W\d]{2,}", text.partition("#")[0].lower())
    return {word.removesuffix("s") for word in said if word not in _FILLERS}


@cache
def _weights() -> dict[str, float]:
    """The fewer recipes have a word, the more it says."""
    counts = Counter(word for each in recipes() for word in each.task_words.union(*each.lines))
    return {word: math.log(len(recipes()) / count) for word, count in counts.items()}


def _weight(words: set[str]) -> float:
    return sum(_weights().get(word, _TELLING / 2) for word in sorted(words))


def _share(words: set[str], among: set[str]) -> float:
    return _weight(words & among) / (_weight(words) or 1)


def _likeness(recipe: Recipe, line: set[str], about: set[str]) -> float:
    """0 unless it has all of a telling line, or its task has a telling word and much else fits."""
    of_line = max(_share(line, own | recipe.task_words) for own in (set(), *recipe.lines))
    of_task = _share(recipe.task_words, about)
    has_line = of_line == 1 and _weight(line) >= 2 * _TELLING
    has_task = any(_weight({word}) >= _TELLING for word in recipe.task_words & about)
    is_near = has_line or (has_task and max(of_line, of_task) >= _LEAST_SHARE)
    return (of_line + of_task) * is_near


def search(task: str) -> list[Recipe]:
    """The one with this task, or else those whose tasks have any of its words, the best first."""
    if named := [recipe for recipe in recipes() if recipe.task.lower() == task.lower()]:
        return named
    said = _words(task)
    found = [recipe for recipe in recipes() if recipe.task_words & said]
    return sorted(found, key=lambda r: (-_weight(r.task_words & said), len(r.task_words)))


def with_recipe(found: Diagnostic, edition: str) -> Diagnostic:
    """An error with the recipe nearest to its line, as mended if that is known. A slip has none."""
    written = found.span.source.line_text(found.span.line)
    is_guess = found.code.startswith(_OF_GUESSING) and "did you mean" not in found.help
    if found.severity != "error" or not is_guess or '"' in written or not written[:1].isspace():
        return found
    line = _words(found.fix[1] if found.fix else written)
    about = line | _words(written)
    usable = [recipe for recipe in recipes() if recipe.base in (edition, DEFAULT_EDITION)]
    best = max(usable, key=lambda recipe: _likeness(recipe, line, about))
    is_near = len(line) > 1 and _likeness(best, line, about)
    return replace(found, recipe=best.task) if is_near else found
