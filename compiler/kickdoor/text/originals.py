"""English phrases as a translator gets them, and whether a translation is still one of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from kickdoor.text.phrasebook import Entry, variants_of, words_of

_INCLUDE = re.compile(r"\{@([\w.]+)\}")
# What the plain categories are called where `one` and `many` are CLDR's.
_EXACT = {"zero": "is_0", "one": "is_1", "many": "numeral"}
_TELLING_WORDS = 3  # fewer may all be English by chance: "in a"


def words_in(template: str) -> set[str]:
    """A letter between two gaps is notation, as in `2d6`."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"…\w…", " ", words_of(template)).casefold()))


def templates_by_name(entry: Entry) -> dict[str, str]:
    return {name: text for name, text in variants_of(entry).items() if name != "is"}


@dataclass(frozen=True)
class Originals:
    english: Mapping[str, Entry]
    by_cldr: bool = False  # how the translator's file counts

    def entry(self, key: str) -> dict[str, str]:
        """With English grammar written out, which another language has no use for."""
        usual = variants_of(self.english.get(key, {}))
        variants = [(self._named(name), text) for name, text in self._written_out(usual)]
        # Of equal variants the first is taken, and `numeral` holds for 1 too.
        variants.sort(key=lambda each: each[0].count(".numeral") + 2 * (each[0] == "other"))
        return {**({"is": usual["is"]} if "is" in usual else {}), **dict(variants)}

    def _written_out(self, entry: Entry) -> list[tuple[str, str]]:
        done: dict[str, str] = {}
        for name, text in templates_by_name(entry).items():
            if not (found := _INCLUDE.search(text)):
                done.setdefault(name, text)
                continue
            parts = templates_by_name(self.english[found[1]])
            for needs, part in {**parts, "other": parts.get("other", "")}.items():
                both = " ".join(dict.fromkeys(w for w in f"{name} {needs}".split() if w != "other"))
                whole = text.replace(found[0], part)
                whole = whole if part else " ".join(whole.split())
                for each, written in self._written_out({both or "other": whole}):
                    done.setdefault(each, written)
        return list(done.items())

    def _named(self, name: str) -> str:
        if not self.by_cldr:
            return name
        return re.sub(r"(?<=\.)(zero|one|many)\b", lambda found: _EXACT[found[0]], name)

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {word for key in self.english for word in _all_words(self.english[key])}

    def english_in(self, key: str, template: str) -> set[str]:
        """The words of a translation, if they are all English."""
        words = words_in(template)
        usual = _all_words(self.english.get(key, "")) | _all_words(self.entry(key))
        is_telling = len(words) >= _TELLING_WORDS and words <= self._vocabulary
        return words if is_telling or words <= usual else set()


def _all_words(entry: Entry) -> set[str]:
    return {word for text in templates_by_name(entry).values() for word in words_in(text)}
