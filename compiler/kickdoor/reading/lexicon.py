"""Says what each word of a sentence can be: a word of the grammar, a noun of the game, a cue."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kickdoor.diagnostics import closest
from kickdoor.model.effects import Term
from kickdoor.reading import story
from kickdoor.reading.grammar import Chart, Grammar, Language, Match
from kickdoor.reading.tokens import Token, Tokens, tokens
from kickdoor.text.phrase import say
from kickdoor.text.phrasebook import Entry, variants_of, words_of
from kickdoor.text.spelling import fold
from kickdoor.text.wording import Wording

NOUN_TABLES = ("trait", "slot", "tag", "kind", "deck", "noun")
_SHORTEST_TYPO = 5
_WORD_COST, _UNUSUAL_COST, TYPO_COST, STORY_COST = 5, 10, 15, 50
Guess = Callable[[Tokens, Chart, int], Iterator[Match]]  # at the unknown words that start there


class Foreign(NamedTuple):
    """Another edition's word for a noun of this one."""

    word: str
    table: str
    id: str
    ours: str


def forms(entry: Entry) -> Iterator[tuple[str, bool]]:
    """The words of an entry, each with whether it is a plural. A gap for an ending becomes `*`."""
    variants = variants_of(entry)
    for name, template in variants.items():
        word = re.sub(r"(?<=\w)…", "*", words_of(template)).strip()
        is_title = name == "title" and word.count(" ") > 1  # "Go Up a Level" means what it says
        if name != "is" and len(word) > 2 and "…" not in word and not is_title:
            yield word, "plural" in name.split() and template != variants.get("other")


class Lexicon:
    def __init__(self, wording: Wording, language: Language, foreign: Sequence[Foreign] = ()):
        self.language, self.structure = language, wording.library.edition.structure
        self._abbreviations = {fold(each) for each in _listed(language.lists, "abbreviation")}
        # By their first word or stem: the other words, a table, and an id or a number.
        self._entries: dict[str, list[tuple[list[str], str, str]]] = defaultdict(list)
        self._nouns: set[str] = set()
        for name, words in ((x, w) for x in language.lists for w in _listed(language.lists, x)):
            self._learn(words, name)
        for key, entry in wording.book.entries.items():
            table, _, id = key.partition(".")
            if table == "reading":
                self._learn_list(wording, id, entry)
            elif table in NOUN_TABLES and wording.book.names(key):
                for word, is_plural in forms(entry):
                    self._learn(word, table if wording.is_in_use(key) else "absent", id, is_plural)
        for sort, id in wording.nouns:
            if not wording.book.names(f"{sort}.{id}"):
                self._learn_declared(wording, Term(id, sort))
        self._foreign = {fold(each.word) for each in foreign}
        for each in foreign:
            self._learn(each.word, each.table, each.id)
        for card in wording.library.cards:
            name = wording.card_name(card.key)
            first, _, rest = name.replace("*", "").partition(" ")
            if card.role != "trait" and fold(name) not in self._nouns:
                is_article = fold(first) in _listed(language.lists, "article")
                for spelling in (f"{first} {rest}", f"{name}s", rest if is_article else ""):
                    self._learn(spelling, "card", card.id)
        self._learn(wording.text(say("text.bad_stuff")).rstrip(" :"), "bad_stuff")
        self._keys, self._sort = cache(self._keys_of), cache(self._sort_of)
        self._marks = lru_cache(maxsize=32)(self._marks_of)  # a sentence is asked about thrice
        self.joints = {*",;:-()", *map(fold, _listed(language.lists, "conjunction"))}
        self._spellings: dict[str, list[str]] = defaultdict(list)  # by their first letter
        for key in {*self._nouns, *language.grammar.symbols, *language.grammar.same}:
            if len(key) >= _SHORTEST_TYPO and key.isalpha():
                self._spellings[key[0]].append(key)

    def tokens(self, text: str) -> list[Token]:
        return tokens(text, self.language.grammar.same, self._abbreviations, self._sort)

    def _learn_list(self, wording: Wording, name: str, entry: Entry) -> None:
        """`lose = "lose, give up"`, or a table of such lists: `trait = { elf = "elven" }`."""
        lists = {"": entry} if isinstance(entry, str) else entry
        for id in lists:
            for words in _listed(lists, id):
                if name not in NOUN_TABLES:
                    self._learn(words, f"cue_{name}", id)
                elif wording.is_in_use(f"{name}.{id}"):
                    self._learn(words, name, id)

    def _learn_declared(self, wording: Wording, term: Term) -> None:
        word = wording.term(term)
        one, many = (wording.text(say("pick.bare", n, noun=word)) for n in ("singular", "plural"))
        if any(each[1] == term.sort for each in self._entries.get(fold(one), ()) if not each[0]):
            return  # a namesake of a word that the game has already
        names = {x for form, x in word.gaps.items() if isinstance(x, str) and form != "stem"}
        for spelling in sorted({one, many, *names, term.id.replace("_", " ")} - {""}):
            self._learn(spelling, term.sort, term.id, spelling == many != wording.text(word))
            self._learn(spelling + "*" * (len(spelling) > 4), term.sort, term.id)
            self._learn(spelling + "s", term.sort, term.id, is_plural=True)

    def _learn(self, written: str, table: str, id: str = "", is_plural: bool = False) -> None:
        if words := _words(written, self.language.grammar):
            for each in (table, *[f"{table}s"] * is_plural):
                self._entries[words[0]].append((words[1:], each, id))
            for word in words[1:]:
                self._entries.setdefault(word, [])
            self._nouns.update(words[:1] if table in NOUN_TABLES and len(words) == 1 else ())

    def _keys_of(self, word: str) -> tuple[list[str], bool]:
        """The word and its stems that are known, or else those of one that is a slip away."""
        symbols = self.language.grammar.symbols
        stems = (f"{word[:length]}*" for length in range(2, len(word) + 1))
        keys = [key for key in (word, *stems) if key in self._entries or key in symbols]
        if keys or len(word) < _SHORTEST_TYPO or not word.isalpha():
            return keys, False
        guess = closest(word, self._spellings.get(word[0], ()), most_slips=1)
        return (self._keys(self.language.grammar.same.get(guess, guess))[0] if guess else []), True

    def _sort_of(self, word: str) -> str:
        if word.lstrip("+-").isdecimal():
            return "{digits}" if word.isdecimal() else "{signed}"
        keys = self._keys(word)[0]
        tables = {
            table for key in keys for rest, table, _ in self._entries.get(key, ()) if not rest
        }
        known = word if word in self.language.grammar.symbols else min(keys, default=story.UNKNOWN)
        return next((f"{{{x}}}" for x in NOUN_TABLES[:-1] if x in tables), known)

    def marks(self, sentence: Tokens) -> Chart:
        """For each position, the nouns, numbers and listed words that start there."""
        return self._marks(*[(token.text, token.is_capital) for token in sentence])

    def _marks_of(self, *sentence: tuple[str, bool]) -> Chart:
        keys = [self._keys(word) for word, _ in sentence]
        chart: Chart = [defaultdict(list) for _ in sentence]
        for position, ((word, is_capital), here) in enumerate(zip(sentence, chart, strict=True)):
            own, is_guessed = keys[position]
            if word[-1].isdigit() and not word[0].isalpha():
                table = "{signed}" if word[0] in "+-" else "{digits}"
                here[table].append(Match(position + 1, 0, word))
            second = ("…", *(keys[position + 1][0] if position + 1 < len(keys) else ()))
            entries = (entry for key in own for entry in self._entries.get(key, ()))
            for rest, table, id in [x for x in entries if not x[0] or x[0][0] in second]:
                is_lower_name = table == "card" and not is_capital
                if (rest or not is_lower_name) and (end := _end_of(rest, keys, position + 1)):
                    # "Complex Items" is a tag and a kind sooner than the name of a slot.
                    is_compound = table == "slot" and rest and word in self._nouns
                    cost = _UNUSUAL_COST * bool(is_compound or word in self._foreign)
                    cost += TYPO_COST * is_guessed + STORY_COST * is_lower_name
                    if Match(end, cost, id) not in here[f"{{{table}}}"]:
                        here[f"{{{table}}}"].append(Match(end, cost, id))
        return chart

    def chart(self, sentence: Tokens, marks: Chart, name: Tokens, guess: Guess | None) -> Chart:
        """What the parser starts from. `name` is that of the card, by which it may call itself."""
        chart, symbols = [dict(each) for each in marks], self.language.grammar.symbols
        words, own = [token.text for token in sentence], [token.text for token in name]
        for position, here in enumerate(chart):
            keys, is_guessed = self._keys(words[position])
            word = [Match(position + 1, TYPO_COST * is_guessed, "")]
            for key in keys:
                here |= dict.fromkeys(symbols.get(key, ()), word)
            here["{self}"] = [Match(end, 1, "") for end in _own_name(words, position, own)]
            here["{new_word}"] = list(guess(sentence, marks, position)) if guess else []
        # What seems to be all story is a rule only if none of its words has to be passed over.
        if any(token.story < story.LIKELY for token in sentence):
            self._add_story(sentence, chart)
        return chart

    def _add_story(self, sentence: Tokens, chart: Chart) -> None:
        # Either could be the subject or the condition of the rule beside it.
        qualifies = [bool(here.get("{qualifier}") or here.get("{trait}")) for here in chart]
        last = last_plain = len(sentence)  # the ends of the runs of words that could be story
        for position, token in reversed(list(enumerate(sentence))):
            here = chart[position]
            is_rule = token.story < story.POSSIBLE and self._keys(token.text)[0]
            if is_rule or qualifies[position] or token.text in "():;-":
                last = position
            last_plain = min(last, last_plain) if is_plain(here) else position
            if token.text != ",":
                here["{story}"] = _gaps(position, last)
                here["{tale}"] = [] if "{setting}" in here else here["{story}"]
                here["{plain}"] = here["{story}"][: last_plain - position]
        for start, end in set(story.asides([token.story for token in sentence])):
            may_qualify = any(qualifies[start:end]) or any(
                "{signed}" in x for x in chart[start:end]
            )
            edges = (sentence[n - 1 : n + 1] for n in (start, end) if 0 < n < len(sentence))
            is_set_off = all(any(x.text in self.joints for x in edge) for edge in edges)
            if is_set_off and not (may_qualify or "{setting}" in chart[start]):
                aside = Match(end, STORY_COST + _WORD_COST * (end - start + 2), "")
                chart[start]["{filler}"] = [*chart[start].get("{filler}", ()), aside]


@cache
def _gaps(start: int, last: int) -> list[Match]:
    return [Match(n, STORY_COST + _WORD_COST * (n - start), "") for n in range(start + 1, last + 1)]


@lru_cache(maxsize=20_000)  # each set of a language lists mostly the same
def _words(written: str, grammar: Grammar) -> list[str]:
    words: list[str] = []
    for part in written.split():
        found = [token.text for token in tokens(part, grammar.same)] if part != "…" else [part]
        words += [*found[:-1], *(word + "*" * part.endswith("*") for word in found[-1:])]
    return [word for word in words if word != "."]


def is_plain(marks: Mapping[str, list[Match]]) -> bool:
    """Whether a story could have the word: it is no number, no noun and no word of the rules."""
    tables = ("{signed}", "{digits}", "{order}", "{trait}", "{slot}", "{tag}", "{deck}", "{kind}")
    return not any(match.cost == 0 for table in tables for match in marks.get(table, ()))


def _own_name(words: list[str], start: int, name: list[str]) -> Iterator[int]:
    """The ends of runs of the name's words. A short word must be its last."""
    for end in range(start + 1, len(words) + 1):
        word = words[end - 1]
        if not any(word == own or (len(own) > 4 and word.startswith(own)) for own in name):
            return
        if len(word) > 3 or word == name[-1]:
            yield end


def _end_of(rest: list[str], keys: list[tuple[list[str], bool]], position: int) -> int:
    """Where an entry's other words end, or 0. After `…`, the last may come anywhere later."""
    for n, word in enumerate(rest):
        if word == "…":
            return position * any(rest[-1] in own for own, _ in keys[position + n :])
        if position + n >= len(keys) or word not in keys[position + n][0]:
            return 0
    return position + len(rest)


def _listed(lists: Mapping[str, str], name: str) -> list[str]:
    return [words for each in lists.get(name, "").split(",") if (words := each.strip())]
