"""Notes which phrases and which of a catalog's entries a text is made from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from kickdoor.text.phrase import Phrase
from kickdoor.text.phrasebook import Features, Phrasebook
from kickdoor.text.wording import Wording


@dataclass(frozen=True)
class Saying:
    book: Phrasebook
    key: str  # the phrase's own, or that of an entry which it includes
    phrase: Phrase
    features: Features

    def variant(self, names: Iterable[str]) -> str:
        return self.book.variant(self.key, names, self.phrase, self.features)


@dataclass
class Heard:
    sayings: list[Saying] = field(default_factory=list)
    missed: list[tuple[str, str]] = field(default_factory=list)  # translations, by set and context


@dataclass(frozen=True)
class _Book(Phrasebook):
    heard: Heard = field(default_factory=Heard)

    def template(self, key: str, phrase: Phrase, features: Features) -> str:
        self.heard.sayings.append(Saying(self, key, phrase, features))
        return super().template(key, phrase, features)


@dataclass(frozen=True)
class _Translations(Mapping[tuple[str, str], str]):
    known: Mapping[tuple[str, str], str]
    heard: Heard

    def __getitem__(self, key: tuple[str, str]) -> str:
        if key not in self.known:
            self.heard.missed.append(key)
        return self.known[key]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self.known)

    def __len__(self) -> int:
        return len(self.known)


def listened_to(wording: Wording, heard: Heard) -> Wording:
    def noting(book: Phrasebook) -> Phrasebook:
        return _Book(**vars(book), heard=heard)

    return replace(
        wording,
        book=noting(wording.book),
        books={id: noting(book) for id, book in wording.books.items()},
        translations=_Translations(wording.translations, heard),
    )
