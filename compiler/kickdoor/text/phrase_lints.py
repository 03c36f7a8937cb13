"""Slips in a user's phrasebook that leave it readable, and make a card say the wrong thing."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from kickdoor.diagnostics import did_you_mean, listed
from kickdoor.text import plurals
from kickdoor.text.originals import Originals, templates_by_name
from kickdoor.text.phrase_files import Entries, Fault
from kickdoor.text.phrasebook import Entry, gaps_of, templates_of, variants_of

_OPEN_ENDED = re.compile(r"is_\d+|ends_\w\w?|of_\w+")


def _tested(entry: Entry) -> set[str]:
    return {word for name in templates_by_name(entry) for word in name.split()} - {"other"}


def _feature(test: str) -> str:
    return test.rpartition(".")[2]


def _given(entries: Entries) -> set[str]:
    """The features that words have, that templates pass on, and that a catalog may give."""
    texts = [variants_of(entry).get("is", "") for entry in entries.values()]
    for key, entry in entries.items():
        variants = variants_of(entry)
        if key.startswith("forms."):
            texts += [variants.get(form, "").lower() for form in ("gender", "features")]
        texts += re.findall(r"\{[^{}:]+:([^{}]*)\}", " ".join(templates_of(entry)))
    return set(re.findall(r"(?<![~\w-])\w+", " ".join(texts)))


def _from_python(languages: Iterable[Entries]) -> set[str]:
    """Those that a bundled language asks for and does not give itself."""
    found = {"given", "numeral", "foreign", "proper", "on_monster"}
    for entries in languages:
        asked = (_tested(entry) for key, entry in entries.items() if is_template(key))
        found |= {_feature(test) for tests in asked for test in tests} - _given(entries)
    return found - set(plurals.CATEGORIES)


def is_template(key: str) -> bool:
    return not key.startswith(("language.", "forms.", "reading.", "wordings."))


@dataclass(frozen=True)
class Linter:
    whole: Entries  # the user's entries, on those beneath them
    originals: Originals
    counting: plurals.Counting
    bundled: list[Entries]  # of each language
    gaps: Mapping[str, set[str]]  # that each entry is known to have

    @cached_property
    def _features(self) -> set[str]:
        given = _given(self.whole) | _given(dict(self.originals.english))
        texts = (text for entry in self.whole.values() for text in templates_of(entry))
        if any(re.search(r"~(n|figure)\b", text) for text in texts):
            given |= self._categories
        return _from_python(self.bundled) | given

    @cached_property
    def _categories(self) -> set[str]:
        return set(plurals.numbers_of(self.counting)) - {"other"}

    @cached_property
    def _gap_names(self) -> set[str]:
        forms = (self.whole[f"forms.{sort}"] for sort in ("noun", "tag"))
        english = (test for entry in self.originals.english.values() for test in _tested(entry))
        return {test.rpartition(".")[0] for test in english}.union(*self.gaps.values(), *forms)

    def dead_features(self, key: str, entry: Entry) -> Iterator[Fault]:
        for test in sorted(_tested(entry)):
            gap, _, feature = test.rpartition(".")
            if gap and gap not in self._gap_names:
                help = did_you_mean(gap, self._gap_names, "name one of the entry's gaps")
            elif feature in self._features or _OPEN_ENDED.fullmatch(feature):
                continue
            elif feature in self._categories:
                if gap:
                    continue
                help = "hand the number's category on to it, as `{noun:* ~n}` does"
            elif feature in plurals.CATEGORIES:
                known = listed(sorted(self._categories), "or")
                help = f"a number here is {known or '`numeral`'}; the variant `other` has the rest"
            else:
                advice = f"give it to a word with `is`, or ask for it as in `{{what:{feature}}}`"
                help = did_you_mean(feature, self._features, advice)
            yield f"`{key}` asks for `{test}`, which can never match", help

    def dropped_gaps(self, key: str, entry: Entry) -> Iterator[Fault]:
        english = templates_by_name(self.originals.entry(key))
        if key.startswith("grammar.") or not english:
            return
        own, known = templates_by_name(entry), {_feature(test) for test in _tested(english)}
        said, waived = self._gaps_in(entry), {n.removesuffix(".given") for n in own}
        kept = self._kept(key) & self._gaps_in(english)
        always = kept.intersection(*(self._meant(*variant) for variant in english.items()))
        if_given = {name.removesuffix(".given") for name in english} & kept
        # English says some things with one gap that can as well be said with another.
        lacking = set() if said - self._gaps_in(english) else (always | if_given) - said - waived
        for gap in sorted(lacking):
            yield f"`{key}` has dropped the gap `{{{gap}}}`", _showing(gap, english)
        for name, text in own.items():
            # A variant for a feature of the language's own may be one part of the phrase.
            if text and set(map(_feature, name.split())) <= known.union(plurals.CATEGORIES):
                has = self._meant(name, text) | waived
                for gap in sorted(() if self._gaps_in(text) - always else always - has - lacking):
                    message = f"`{key}`, as `{name}`, has dropped the gap `{{{gap}}}`"
                    yield message, _showing(gap, english)

    def _kept(self, key: str) -> set[str]:
        """The gaps that no bundled language goes without."""
        used = (_gaps_within(each[key], each) for each in self.bundled if key in each)
        return self.gaps.get(key, set()).intersection(*used)

    def _meant(self, name: str, text: str) -> set[str]:
        """Its gaps, and those of which it knows enough to go without them: "you", or "1"."""
        numbers = plurals.numbers_of(self.counting)
        tests = (test.rpartition(".")[::2] for test in name.split())
        implied = {gap for gap, feature in tests if len(numbers.get(feature, ())) < 2}
        return self._gaps_in(text) | implied - {n.removesuffix(".numeral") for n in name.split()}

    def _gaps_in(self, entry: Entry) -> set[str]:
        return _gaps_within(entry, self.whole)


def _showing(gap: str, english: Mapping[str, str]) -> str:
    having = (text for text in reversed(list(english.values())) if gap in gaps_of(text))
    example = next(having, "{" + gap + "}")
    return (
        f'put it back, as in "{example}"; to do without it, add `{gap}.given` to a variant\'s name'
    )


def _within(entry: Entry, entries: Entries) -> Iterator[Entry]:
    """An entry, and all that it includes."""
    yield entry
    for gap in gaps_of(entry):
        yield from _within(entries.get(gap[1:], ""), entries) if gap[0] == "@" else ()


def _gaps_within(entry: Entry, entries: Entries) -> set[str]:
    return {gap for each in _within(entry, entries) for gap in gaps_of(each) if gap[0] != "@"}


def heeds(entry: Entry, features: set[str], entries: Entries) -> bool:
    """Whether it asks for one of these features, or hands them on."""
    parts = list(_within(entry, entries))
    passes = any("*" in text for each in parts for text in templates_of(each))
    return passes or any(features & _tested(each) for each in parts)
