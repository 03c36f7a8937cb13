"""Says phrases in one language. docs/phrasebooks.md describes the templates."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from kickdoor.errors import KickdoorError
from kickdoor.text import plurals
from kickdoor.text.phrase import Filling, Phrase

Entry = str | Mapping[str, str]
Features = frozenset[str]

_GAP = re.compile(r"\{(@?[\w.]+)(?::([^{}]*))?\}")
# Marks where two words may merge ("a‿Elf"). Inside, it is a character that no user can type.
JOINT, _HIDDEN_JOINT = "‿", "\ud800"
# The feature of an entry that may give all its words for each part that is asked of it.
UNSPLIT = "(unsplit)"
COUNTED_EVENTS = ("draw", "level_gain", "level_loss", "hit", "roll")
# An entry of `[fluent]` may say another's words. To replace only that other is to ask for it.
SMOOTHER = {
    "text.either_side": "fluent.on_side",
    "verb.recruit": "fluent.no_forcing",
    "verb.cancel": "fluent.cancel",
    "verb.kick": "fluent.kick_after",
    "verb.summon": "fluent.play_into",
    "permission.follow_host": "fluent.follows",
    "event.change": "fluent.repeats",
    "event.arrival": "fluent.late",
    **dict.fromkeys((f"event.{id}" for id in COUNTED_EVENTS), "fluent.counted"),
}
_LONGEST = 20_000_000
_NONE: Features = frozenset()


def templates_of(entry: Entry) -> list[str]:
    return list(variants_of(entry).values())


def gaps_of(entry: Entry) -> set[str]:
    """The gaps that an entry fills, and with `@` the entries that it includes."""
    return {found[1] for template in templates_of(entry) for found in _GAP.finditer(template)}


def words_of(template: str) -> str:
    """A template's own words, with a mark where each gap was."""
    return _GAP.sub("…", template).replace(JOINT, " ")


def run_on(texts: Iterable[str]) -> str:
    """Sentences in a row. A full-width mark, such as 。 or ：, holds its own space."""
    whole = ""
    for text in filter(None, texts):
        last = whole[-1:] or "。"
        is_spaced = unicodedata.east_asian_width(last) in ("F", "W") and not last.isalnum()
        whole += text if is_spaced else f" {text}"
    return whole


@cache
def _pieces(template: str) -> list[str | None]:
    """Text, then a gap's name and its features, then text again, and so on."""
    return _GAP.split(template.replace(JOINT, _HIDDEN_JOINT))


def _merged(text: str, joint: str, merged: str) -> str:
    """Apply a joint such as "a‿a|e|i|o|u" = "an {}", in either letter case."""
    word, _, starts = joint.partition(JOINT)
    pattern = rf"\b{re.escape(word)}{_HIDDEN_JOINT}({'|'.join(map(re.escape, starts.split('|')))})"

    def merge(found: re.Match[str]) -> str:
        joined = merged.replace("{}", found[1])
        return joined[:1].upper() + joined[1:] if found[0][0].isupper() else joined

    return re.sub(pattern, merge, text, flags=re.IGNORECASE)


@dataclass(slots=True)
class _Place:
    """A gap in one text. A template that asks for its parts comes to it several times."""

    # What unsplit entries have said there: by key and words, the features that were asked for.
    said: dict[tuple[str, str], Features] = field(default_factory=dict)
    gaps: dict[str, "_Place"] = field(default_factory=lambda: defaultdict(_Place))


@dataclass(frozen=True)
class Phrasebook:
    entries: Mapping[str, Entry] = field(repr=False)
    displaced: frozenset[str] = frozenset()  # entries for ids to which an author gave a meaning
    language: str = ""
    by_cldr: frozenset[str] = frozenset()  # entries that count as CLDR does for the language
    borrowed: frozenset[str] = frozenset()  # entries for which English stands in

    def names(self, key: str) -> bool:
        """Whether it has the word for a kind, a trait, an ability or the like."""
        return key in self.entries and key not in self.displaced

    def text(self, filling: Filling) -> str:
        text = self._fill(filling, _NONE, _Place())
        if _HIDDEN_JOINT in text:
            for joint, merged in self.table("language.joints").items():
                text = _merged(text, joint, merged)
        return text.replace(_HIDDEN_JOINT, " ")

    def table(self, key: str) -> Mapping[str, str]:
        return variants_of(self.entries[key])

    def features(self, key: str) -> list[str]:
        """Those that an entry gives itself, with `is`."""
        return self.table(key).get("is", "").split()

    def gender(self, phrase: Phrase) -> Features:
        """Empty for the masculine, and in a language that has none."""
        return self._offers(phrase, phrase.key) & {"f", "n"}

    def _fill(self, filling: Filling, features: Features, place: _Place) -> str:
        if isinstance(filling, Phrase):
            own = (features - {"cap"}) | self._offers(filling, filling.key)
            text = self._entry(filling.key, filling, own, place)
        elif isinstance(filling, int):
            digits = f"{filling:+,}" if "signed" in features else f"{filling:,}"
            text = digits.replace(",", str(self.entries["language.thousands"]))
        else:
            return filling or ""
        return text[:1].upper() + text[1:] if "cap" in features else text

    def _offers(self, filling: Filling, to: str) -> Features:
        """The features that an entry can agree with: a phrase's own, and those of its `noun`."""
        if isinstance(filling, int):
            counting = plurals.by_cldr(self.language) if to in self.by_cldr else plurals.plainly
            return plurals.features(filling, counting)
        if not isinstance(filling, Phrase):
            if not filling:
                return _NONE
            return frozenset(("given", *(f"ends_{filling[-n:].lower()}" for n in (1, 2))))
        inherited = self._offers(filling.gaps.get("noun"), to)
        declared = filling.gaps.get("features")  # a form of a word that a set declares
        own = re.findall(r"\w+", declared.lower()) if isinstance(declared, str) else ()
        return filling.features.union(self.features(filling.key), own, inherited, ("given",))

    def _entry(self, key: str, phrase: Phrase, features: Features, place: _Place) -> str:
        entry = self.entries[key]
        pieces = _pieces(self.template(key, phrase, features))
        text = pieces[0] or ""
        for name, asked, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            assert name is not None and after is not None
            passed = self._passed(key, asked or "", phrase, features)
            if name[0] == "@":
                filled = self._entry(name[1:], phrase, passed if asked else features, place)
            else:
                filled = self._fill(phrase.gaps.get(name), passed, place.gaps[name])
            # A gap that stays empty takes one of the spaces beside it along.
            if not filled and text.endswith(" ") and after[:1] in ("", *" .,:;)"):
                text = text[:-1]
            elif filled.startswith(","):
                text = text.removesuffix(" ")
            elif not filled and not text:
                after = after.removeprefix(" ").removeprefix(_HIDDEN_JOINT)
            elif filled.endswith((".", "。")):  # as "G.O.D." does, which ends the sentence too
                after = after.removeprefix(filled[-1])
            text += filled + after
            if (
                len(text) > _LONGEST
                and name[0] != "@"
                and not isinstance(phrase.gaps.get(name), str)
            ):
                raise KickdoorError(f"the phrase `{key}` grows too long; use each gap only once")
        is_unsplit = not isinstance(entry, str) and UNSPLIT in entry.get("is", "")
        if is_unsplit and place.said.setdefault((key, text), features) != features:
            return ""
        return text

    def template(self, key: str, phrase: Phrase, features: Features) -> str:
        if isinstance(entry := self.entries[key], str):
            return entry
        return entry.get(self.variant(key, entry, phrase, features), "")

    def variant(self, key: str, names: Iterable[str], phrase: Phrase, features: Features) -> str:
        """The variant that asks for the most features, all of them present; the first if tied."""

        def holds(feature: str) -> bool:
            gap, _, offered = feature.rpartition(".")
            return offered in (self._offers(phrase.gaps.get(gap), key) if gap else features)

        best, most = "other", 0
        for asked in names:
            wanted = asked.split()
            if len(wanted) > most and all(map(holds, wanted)):
                best, most = asked, len(wanted)
        return best

    def _passed(self, key: str, asked: str, phrase: Phrase, features: Features) -> Features:
        passed: set[str] = set()
        for word in asked.split():
            if word == "*":
                passed |= features
            elif word[0] == "~":
                passed |= self._offers(phrase.gaps.get(word[1:]), key)
            elif word[0] == "-":
                passed.discard(word[1:])
            else:
                passed.add(word)
        return frozenset(passed)


def variants_of(entry: Entry) -> Mapping[str, str]:
    return {"other": entry} if isinstance(entry, str) else entry
