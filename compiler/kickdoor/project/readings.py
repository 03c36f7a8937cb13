"""Spares a set that is proofread again the texts that nothing has touched."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from kickdoor.check import declarations, header, recall
from kickdoor.memo import Fact, Memo, words_in
from kickdoor.model.cards import Card
from kickdoor.model.effects import Change
from kickdoor.model.library import CardSet
from kickdoor.model.walk import find
from kickdoor.project import wordings
from kickdoor.project.pipeline import Origin
from kickdoor.project.proofreader import CUED, Proofread, Proofreader
from kickdoor.reading.grammar import Chart
from kickdoor.reading.lexicon import Lexicon
from kickdoor.reading.tokens import STOP, Tokens, tokens
from kickdoor.syntax.layout import code
from kickdoor.text.wording import Wording

_NO_CARDS = {*declarations.FIELDS, declarations.COUNTER, *header.FIELDS, "rule", "variant"}
_GENERATED = "<generated>"  # as a word of a result: the card's generated text may have gone into it
_SHORTEST_TYPO = 5


def _printed(words: Iterable[str]) -> frozenset[str]:
    """Marked, so that the `a` of a text is no mention of a card with that id."""
    return frozenset(f'"{word}' for word in words)


class _NotingLexicon(Lexicon):
    """Notes the words that it is asked about, and what it takes them for."""

    met: set[str]

    def marks(self, sentence: Tokens) -> Chart:
        for token in sentence:
            self.met |= _printed([token.text, *self._keys(token.text)[0]])
        return super().marks(sentence)


@dataclass
class _Kept:
    memo: Memo[object, Proofread] = field(default_factory=Memo)
    lexicon: _NotingLexicon | None = None
    learnt: object = None  # what the lexicon was made from


@dataclass
class Readings:
    """Give the same one to each `proofread` of a set. Its checks need no `Memory`."""

    _kept: dict[Hashable, _Kept] = field(default_factory=lambda: defaultdict(_Kept))

    def of(
        self, key: Hashable, fresh: Proofreader, cardset: CardSet, origins: Mapping[CardSet, Origin]
    ) -> Callable[[Card, str], Proofread]:
        return _Rereader(self._kept[key], fresh, cardset, origins).proofread


class _Rereader:
    def __init__(
        self, kept: _Kept, fresh: Proofreader, cardset: CardSet, origins: Mapping[CardSet, Origin]
    ) -> None:
        self._kept, self._fresh, self._origin = kept, fresh, origins[cardset]
        wording = fresh.wording
        self._translated: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for (home, key), text in wording.translations.items():
            about = f"{home}.{key.partition('.')[0]}"
            self._translated[about if about in wording.cards else ""].append((key, text))
        vocabulary = [
            node.written.rstrip()
            for each in wording.library.sets
            for file in origins[each].files
            for node in file.declarations
            if node.kind.text in _NO_CARDS
        ]
        context = (wording.book.entries, wording.library.nouns, vocabulary, self._translated[""])
        names = tuple((c.id, c.role, wording.card_name(c.key)) for c in wording.library.cards)
        self._learnt = context, names
        facts = _of_names(wording.language, names).union(
            _of_game(wording, origins), *map(recall.facts, fresh.names.layers)
        )
        self._results = kept.memo.under(context, facts)

    def proofread(self, card: Card, text: str) -> Proofread:
        if (node := self._origin.declaration(card)) is None:
            return self._fresh.proofread(card, text)
        key = node.written.rstrip(), text, *self._translated.get(card.key, ())
        return self._results.get(key, lambda: self._read(card, text, node.written))

    @cached_property
    def _lexicon(self) -> _NotingLexicon:
        kept = self._kept
        if kept.lexicon is None or kept.learnt != self._learnt:
            kept.lexicon, kept.learnt = self._fresh.lexicon(_NotingLexicon), self._learnt
        return kept.lexicon

    @cached_property
    def _proofreader(self) -> Proofreader:
        return replace(self._fresh, learnt=self._lexicon)

    def _read(self, card: Card, text: str, written: str) -> tuple[Proofread, Set[str]]:
        words = self._lexicon.met = {*words_in(code(written))}
        found = self._proofreader.proofread(card, text)
        if CUED in self._fresh.wording.book.entries:
            reading = found.reading
            for fact in (*reading.draft.facts, *reading.reader.facts(card)):
                words.update(fact.words)
            charts = (here for sentence in reading.sentences for here in sentence.chart)
            meant = {match.meaning for here in charts for each in here.values() for match in each}
            words |= words_in(" ".join(meant))
        return found, frozenset(words if found.is_whole else {*words, _GENERATED})


@lru_cache(maxsize=4)
def _of_names(tag: str, names: tuple[tuple[str, str, str], ...]) -> frozenset[Fact]:
    return frozenset(fact for each in names for fact in _of_name(tag, *each))


@lru_cache(maxsize=50_000)
def _of_name(tag: str, id: str, role: str, name: str) -> tuple[Fact, ...]:
    """A text may have a name without its article or in the plural. A word of a name is no typo."""
    language, name = wordings.language(tag), name.replace("*", "")
    one, many = (
        [token.text for token in tokens(each, language.grammar.same) if token.text != STOP]
        for each in (name, f"{name}s")
    )
    ways = (_printed(one[1:] or one), _printed(many[1:] or many), words_in(id))
    rare = (w for w in (*one, *many) if len(w) >= _SHORTEST_TYPO)
    rare = (w for w in rare if w not in language.grammar.symbols)
    return ((id, role, name), ways), *((word, (_printed([word]),)) for word in rare)


def _of_game(wording: Wording, origins: Mapping[CardSet, Origin]) -> Iterator[Fact]:
    """Generated text depends on what sorts of card bear a tag, and on which limits can change."""
    sorts = {(c.tags, c.kind, c.slot, "gold" in c.numbers) for c in wording.library.cards}
    yield from (((tag, sort), (words_in(tag),)) for sort in sorts for tag in sort[0])
    for cardset in wording.library.sets:
        for card in cardset.cards:
            node = origins[cardset].declaration(card)
            if node is None or "_limit" in node.written:
                changed = (each.stat for each in find(Change, card.abilities))
                yield from ((s, (frozenset([_GENERATED]),)) for s in changed if "_limit" in s)
