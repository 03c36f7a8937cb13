"""Splits a printed text into tokens, and marks each with what the phrasebook says it can mean."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from kickdoor.diagnostics import closest
from kickdoor.model.effects import Sort, Term
from kickdoor.text.phrase import say
from kickdoor.text.phrasebook import Entry, words_of
from kickdoor.text.wording import Wording

WORD_TABLES = ("trait", "slot", "tag", "kind", "deck", "noun")

_MARKUP = re.compile(r"(<\s*/?\s*(?:br|p|div|li)\b[^<>]*>|\\n|\n)|</?[A-Za-z][^<>]*>|(&#?\w+;)")
_TOKEN = re.compile(
    r"(?P<percent>[+-]?\d+ ?%)"
    r"|(?P<dice>(?<!\w)\d?[dw]\d{1,2}(?!\w))"
    r"|(?P<range>(?<![\w+-])\d ?- ?\d{1,2}(?!\d))"
    r"|(?P<sign>[+-] ?)?(?P<number>\d{1,3}(?:[., ]\d{3})+(?!\d)|\d{1,9})(?P<plus>\+(?! ?\d))?"
    r"|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)?)"
    r"|(?P<mark>[.!?;…]+|[,:()/=>&]|(?<= )-+(?= )|--)"
)
_SAME = str.maketrans("‐‑‒–—−’‘`´\u00a0\u202f", "------''''  ")
_SHORTEST_TYPO = 5
_NO_THINGS = ("player", "munchkin", "side", "monster", "room", "link")


@dataclass(eq=False)
class Token:
    text: str
    start: int
    end: int
    means: frozenset[str] = frozenset()
    value: int = 0
    sign: int = 0
    high: int = 0  # the end of a range
    guessed: bool = False  # read as a typo of a known word
    taken: bool = False

    def __contains__(self, meaning: str) -> bool:
        return meaning in self.means

    def any(self, *meanings: str) -> bool:
        return not self.means.isdisjoint(meanings)

    @property
    def thing(self) -> str | None:
        """The game's noun that it stands for, if that is one which can be gained or lost."""
        ids = (self.of(table) for table in ("slot", "deck", "noun", "kind"))
        things = (id for id in ids if id and id not in _NO_THINGS)
        return None if "once" in self else next(things, None)

    def of(self, table: str) -> str | None:
        """The id that it has in a table such as `trait`."""
        ids = (m.partition(".")[2] for m in sorted(self.means) if m.startswith(f"{table}."))
        return next(ids, None)


def fold(text: str) -> str:
    """Without case and accents, which typists leave out."""
    letters = unicodedata.normalize("NFD", text.casefold().translate(_SAME))
    return "".join(c for c in letters if not unicodedata.combining(c))


def plain(text: str) -> tuple[str, list[int]]:
    """The text without its HTML, and for each character where it was."""
    characters: list[str] = []
    origins: list[int] = []
    position = 0
    for found in (*_MARKUP.finditer(text), None):
        end = found.start() if found else len(text)
        characters += text[position:end]
        origins += range(position, end)
        if found:
            stand_in = " ; " if found[1] else html.unescape(found[2] or "")
            characters += stand_in
            origins += [end] * len(stand_in)
            position = found.end()
    return "".join(characters).translate(_SAME), [*origins, len(text)]


def forms(entry: Entry) -> Iterator[tuple[str, bool]]:
    """The words of an entry, each with whether it is a plural. A gap for an ending becomes `*`.

    Titles such as "Go Up a Level" are left out, since their words mean what they say.
    """
    variants = {"other": entry} if isinstance(entry, str) else entry
    for name, template in variants.items():
        word = re.sub(r"(?<=\w)…", "*", words_of(template)).strip()
        if name != "is" and len(word) > 2 and "…" not in word and word.count(" ") < 2:
            yield word, "plural" in name.split() and template != variants.get("other")


class Lexicon:
    def __init__(self, wording: Wording) -> None:
        self._exact: dict[str, set[str]] = defaultdict(set)
        self._stems: dict[str, set[str]] = defaultdict(set)
        self._runs: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        self._split: list[tuple[str, str, str]] = []
        self._guesses: dict[str, str | None] = {}
        same = {f"kind.{a.id}": f"kind.{b.id}" for a, b in wording.library.synonyms.items()}
        for key, entry in wording.book.entries.items():
            table, _, id = key.partition(".")
            if key == "reading.measure" and wording.library.edition.structure != "dungeon":
                continue
            if table == "reading":
                self._learn_list(id, entry)
            elif table in WORD_TABLES and wording.book.names(key) and wording.is_in_use(key):
                for word, is_plural in forms(entry):
                    self._learn(word, same.get(key, key), *["plural"] * is_plural)
        for sort, id in wording.nouns:
            if not wording.book.names(key := f"{sort}.{id}") and sort != Sort.CARD:
                key = same.get(key, key)
                for number in ("singular", "plural"):
                    word = wording.text(say("pick.bare", number, noun=wording.term(Term(id, sort))))
                    self._learn(word + "*" * (len(word) >= _SHORTEST_TYPO), key)
                self._learn(wording.text(wording.term(Term(id, sort))), key)
        self._learn(wording.text(say("text.bad_stuff")).rstrip(" :"), "bad_stuff")

    def _learn_list(self, name: str, entry: Entry) -> None:
        """`lose = "lose, give up"`, or a table of such lists: `trait = { elf = "elven" }`."""
        lists = {"": entry} if isinstance(entry, str) else entry
        for id, words in lists.items():
            for word in filter(None, map(str.strip, words.split(","))):
                self._learn(word, f"{name}.{id}".rstrip("."))

    def _learn(self, written: str, *meanings: str) -> None:
        words = fold(written).replace("-", " ").split()
        for meaning in meanings if words else ():
            if "…" in words:
                self._split.append((words[0], words[-1], meaning))
            elif len(words) > 1:
                self._runs[words[0][:2]].append((words, meaning))
            elif words[0].endswith("*"):
                self._stems[words[0][:-1]].add(meaning)
            else:
                self._exact[words[0]].add(meaning)

    def tokens(self, text: str) -> list[Token]:
        cleaned, origins = plain(text)
        raw = [_token(found, origins) for found in _TOKEN.finditer(cleaned.lower()[: len(cleaned)])]
        tokens, position = [], 0
        while position < len(raw):
            token, length = raw[position], 1
            if not token.any("dice", "range"):
                length, meanings = self._meanings(raw, position)
                token.means |= meanings
                token.end = raw[position + length - 1].end
            if figure := token.of("number"):
                token.value = int(figure) if figure.isdecimal() else 0
                token.means |= {"number"}
            tokens.append(token)
            position += length
            # "Two (2) levels" says its number once.
            following = "".join(each.text for each in raw[position : position + 3])
            position += 3 * ("number" in token and following == f"({token.value})")
        return tokens

    def _meanings(self, raw: list[Token], at: int) -> tuple[int, frozenset[str]]:
        """The longest known run of words that starts here, and all that it can mean."""
        word = raw[at].text
        runs = [
            (len(words), meaning)
            for words, meaning in self._runs.get(word[:2], ())
            if len(words) <= len(raw) - at and all(map(_fits, words, (t.text for t in raw[at:])))
        ]
        if runs:
            longest = max(runs)[0]
            return longest, frozenset(meaning for length, meaning in runs if length == longest)
        verbs = [first for first, _, _ in self._split]
        split = [
            m
            for first, last, m in self._split
            if _fits(first, word) and _closes(raw, at, last, verbs)
        ]
        known = frozenset(split) or self._known(word)
        if not known and len(word) >= _SHORTEST_TYPO and word.isalpha():
            if word not in self._guesses:
                self._guesses[word] = self._guess(word)
            raw[at].guessed = True
            known = self._known(self._guesses[word] or "")
        return 1, known

    def _known(self, word: str) -> frozenset[str]:
        stems = (self._stems.get(word[:length]) for length in range(len(word), 2, -1))
        exact = self._exact.get(word) or self._exact.get(word.removesuffix("'s"), set())
        return frozenset(exact.union(next(filter(None, stems), ())))

    def _guess(self, word: str) -> str | None:
        """A known word one slip away, with the same first letter. Small words are not guessed."""
        known = (*self._exact, *self._stems)
        near = [
            k for k in known if k[0] == word[0] and len(k) >= 4 and abs(len(k) - len(word)) <= 1
        ]
        return closest(word, [k for k in near if _is_content(self._known(k))], most_slips=1)


def _is_content(meanings: frozenset[str]) -> bool:
    return any(
        m.partition(".")[0] in WORD_TABLES or m in ("lose", "gain", "against", "escape", "pursue")
        for m in meanings
    )


def _fits(pattern: str, word: str) -> bool:
    return word.startswith(pattern[:-1]) if pattern.endswith("*") else word == pattern


def _closes(raw: list[Token], at: int, particle: str, verbs: list[str]) -> bool:
    """Whether a separable verb's particle comes later in its sentence, before another such verb."""
    for token, following in zip(raw[at + 1 :], [*raw[at + 2 :], None], strict=False):
        if "stop" in token or any(_fits(verb, token.text) for verb in verbs):
            break
        if token.text == particle and not (following and "number" in following):
            return True
    return False


def _token(found: re.Match[str], origins: list[int]) -> Token:
    token = Token(fold(found[0]), origins[found.start()], origins[found.end() - 1] + 1)
    if found["dice"]:
        token.means = frozenset(("dice", "roll"))
    elif found["range"]:
        token.means = frozenset(("range",))
        token.value, token.high = (int(end) for end in found[0].split("-"))
    elif found["number"]:
        token.means = frozenset(("number", "digits", *["upwards"] * bool(found["plus"])))
        token.value = int(re.sub(r"\D", "", found["number"]))
        token.sign = {"+": 1, "-": -1}.get((found["sign"] or "").strip(), 0)
        if found["sign"] == "- ":
            token.means |= {"spaced"}
    elif mark := found["mark"]:
        marks = {",": "comma", "/": "or", "&": "and", ":": "colon", "=": "colon", ">": "colon"}
        token.means = frozenset(("stop" if mark[0] in ".!?;…" else marks.get(mark, "break"),))
    return token
