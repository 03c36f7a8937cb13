"""Printed rules to effects. A passage is understood only if an idiom accounts for its every word.

The text check's lexicon says which words are numbers and the game's nouns, and the idioms of
`dsl/importing` say what a whole sentence of them means.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kickdoor.importing import glossary
from kickdoor.text.reading.lexicon import Lexicon, Token, fold
from kickdoor.text.wording import Wording

_LONGEST_RUN = 3  # of sentences that one idiom can span
_LONGEST_SENTENCE = 60
# A sentence with one of these may qualify its neighbours, so they cannot be read without it.
_QUALIFYING = (
    *("if", "unless", "else", "others", "instead", "choice", "or", "only", "may", "not", "roll"),
    *("digits", "range", "once", "times", "next", "turn", "combat", "escape", "everyone", "rolled"),
)
_GAP = re.compile(r"\{(\w+?)(\d?)\}")


@dataclass(frozen=True)
class Understood:
    effect: str | None  # lines of source; None for a passage that stays `manual`
    passage: str


@dataclass(frozen=True)
class _Sentence:
    tokens: list[Token]
    words: list[str]
    passage: str


class Idioms:
    def __init__(self, wording: Wording) -> None:
        self._lexicon = Lexicon(wording)
        self._book = glossary.books().get(wording.language.partition("-")[0], {})

    def split_off_bad_stuff(self, text: str) -> tuple[str, str]:
        tokens = self._lexicon.tokens(text)
        for token, colon in pairwise(tokens):
            if "bad_stuff" in token and colon.text == ":":
                return text[: token.start].strip(), text[colon.end :].strip()
        return text, ""

    def split_off_tags(self, text: str) -> tuple[str, list[str]]:
        tagged = [t for t in self._lexicon.tokens(text) if t.of("tag") and not t.guessed]
        for token in reversed(tagged):
            text = text[: token.start] + text[token.end :]
        return text, [str(token.of("tag")) for token in tagged]

    def read(self, text: str, table: str) -> list[Understood]:
        """In order. Mere narration beside a rule is left to the card's `text`."""
        whole = [Understood(None, text)] if text else []
        sentences, found = list(self._sentences(text)), list[Understood]()
        asides: list[_Sentence] = []
        while sentences:
            effect, length = self._longest(sentences, table)
            if effect is not None:
                found.append(Understood(effect, " ".join(s.passage for s in sentences[:length])))
            elif _may_qualify(sentences[0]):
                return whole
            else:
                asides.append(sentences[0])
                found.append(Understood(None, sentences[0].passage))
            sentences = sentences[length:]
        effects = [each.effect for each in found if each.effect is not None]
        if not effects or len(set(effects)) < len(effects):
            return whole
        jokes = {each.passage for each in asides if self._is_narration(each, effects)}
        return [each for each in found if each.effect is not None or each.passage not in jokes]

    def _longest(self, sentences: list[_Sentence], table: str) -> tuple[str | None, int]:
        for length in range(min(_LONGEST_RUN, len(sentences)), 0, -1):
            words = [word for each in sentences[:length] for word in (*each.words, ".")][:-1]
            if len(words) <= _LONGEST_SENTENCE:
                for end, effect in self._matches(table, words, 0):
                    if end == len(words):
                        return effect, length
        return None, 1

    def _sentences(self, text: str) -> Iterator[_Sentence]:
        tokens: list[Token] = []
        start = 0
        for token in (*self._lexicon.tokens(text), None):
            if token and "stop" not in token:
                tokens.append(token)
                continue
            end = token.end if token else len(text)
            if passage := text[start:end].strip():
                words = [word for each in tokens for word in _words(each, text)]
                # A sign that the lexicon passes over, such as * or %, is a word that no idiom has.
                words += re.findall(r"[^\w\s.,:;!()¡'’‘\"“”„«»+\-–—−/]", passage)
                yield _Sentence(tokens, words, passage)
            tokens, start = [], end

    def _is_narration(self, sentence: _Sentence, effects: list[str]) -> bool:
        """It may tell how a thing is lost that the rule names as well."""
        tokens = sentence.tokens
        moves = any(token.any("lose", "gain", "take", "change") for token in tokens)
        others = [t for t in tokens if t.thing and t.thing not in " ".join(effects).split()]
        has_rule = (moves and others) or any(t.any("must", "death", "die", "sex") for t in tokens)
        return not has_rule and bool(re.match(self._book["narration"], " ".join(sentence.words)))

    def _is_weighty(self, word: str) -> bool:
        return any(
            t.any(*_QUALIFYING, "each_of", "none", "fail") for t in self._lexicon.tokens(word)
        )

    def _matches(self, table: str, words: list[str], at: int) -> Iterator[tuple[int, str]]:
        """Each way in which a table's idioms fit the words from `at`: its end, and its meaning."""
        if table == "word":
            if at < len(words) and words[at].isalpha() and not self._is_weighty(words[at]):
                yield at + 1, words[at]
            return
        if table in _SLOTS:
            if at < len(words) and (found := re.fullmatch(_SLOTS[table], words[at])):
                yield at + 1, found[found.lastindex or 0]
            return
        for idiom, meaning in self._book.get("idioms", {}).get(table, {}).items():
            for end, gaps in self._sequence(fold(idiom).split(), words, at):
                yield end, _filled(meaning, gaps)

    def _sequence(
        self, pattern: Sequence[str], words: list[str], at: int
    ) -> Iterator[tuple[int, dict[str, str]]]:
        if not pattern:
            yield at, {}
            return
        first, starts = pattern[0].removesuffix("?"), list[tuple[int, dict[str, str]]]()
        if gap := _GAP.fullmatch(first):
            starts += [(end, {first: found}) for end, found in self._matches(gap[1], words, at)]
        elif at < len(words) and words[at] in first.split("|"):
            starts.append((at + 1, {}))
        if pattern[0].endswith("?"):
            starts.append((at, {first: ""} if gap else {}))
        for start, gaps in starts:
            for end, rest in self._sequence(pattern[1:], words, start):
                if all(rest.get(gap, found) == found for gap, found in gaps.items()):
                    yield end, gaps | rest


_SLOTS = {
    "n": r"\d+",
    "signed": r"[+-]\d+",
    "trait": r"@(\w+)",
    "size": r"~(big|small)",
    "tag": r"~(\w+)",
    "slot": r"%(\w+)",
}


def _words(token: Token, text: str) -> list[str]:
    """A number in digits, a noun of the game as `#level`, `@elf`, `~big` or `%armor`."""
    written = re.findall(r"[\w']+|\S", fold(text[token.start : token.end]))
    if (token.guessed and token.means) or token.any("once", "upwards") or written == ["another"]:
        return written
    if token.any("range", "dice"):
        return [str(token.value), "-", str(token.high)] if "range" in token else ["#dice"]
    if "number" in token:
        return [f"{token.sign * token.value:+}" if token.sign else str(token.value)]
    for mark, table in (("%", "slot"), ("@", "trait"), ("~", "tag")):
        if id := token.of(table):
            return [mark + id]
    if "quality.hand" in token and token.thing == "card":
        return ["#handcard"]
    if token.thing:
        return [f"#{token.thing}"]
    return written


def _may_qualify(sentence: _Sentence) -> bool:
    return any(
        token.any(*_QUALIFYING, "noun.player") or token.of("trait") for token in sentence.tokens
    )


def _filled(meaning: str, gaps: dict[str, str]) -> str:
    """A gap's further lines line up with its first."""
    lines = []
    for line in meaning.split("\n"):
        indent = "\n" + " " * (len(line) - len(line.lstrip()))
        for gap, found in gaps.items():
            line = line.replace(gap, found.replace("\n", indent))
        lines.append(line)
    text = re.sub(r"(?<=\S)  +", " ", "\n".join(lines))
    return re.sub(r"\b(1 (?:\w+ )?(?:level|item|card|treasure|door))s\b", r"\1", text)
