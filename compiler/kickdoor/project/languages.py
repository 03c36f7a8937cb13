"""Gathers what a language needs: phrasebooks, bundled and a set's own, and the sets' catalogs."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from kickdoor import files
from kickdoor.check.header import language_tag
from kickdoor.diagnostics import Report, Source, listed
from kickdoor.errors import KickdoorError
from kickdoor.model.cards import CardSet, Library
from kickdoor.project.pipeline import Origin
from kickdoor.text import phrase_files
from kickdoor.text.phrase_files import Entries
from kickdoor.text.phrasebook import Phrasebook, gaps_of
from kickdoor.text.wording import Wording

FALLBACK = "en"


def bundled_languages() -> list[str]:
    return sorted(path.stem for path in files.bundled("dsl", "phrases").glob("*.toml"))


def tag_of(written: str) -> str:
    if tag := language_tag(written.strip()):
        return tag
    raise KickdoorError(f"`{written}` is no language code; write one such as `de` or `es-AR`")


def lineage(language: str) -> list[str]:
    """A regional language stands on the general one: `es`, then `es-AR`."""
    return list(dict.fromkeys((language.partition("-")[0], language)))


@cache
def bundled_entries(language: str) -> Entries:
    """Of that very file, without what it stands on, and with the words for reading."""
    entries: Entries = {}
    for folder in ("phrases", "phrases/reading"):
        path = files.bundled("dsl", folder, f"{language}.toml")
        if path.is_file():
            entries |= phrase_files.parse(Source(path.name, files.read_text(path)))
    return entries


def spoken(language: str) -> Entries:
    return {key: entry for tag in lineage(language) for key, entry in bundled_entries(tag).items()}


@cache
def known_gaps() -> dict[str, set[str]]:
    """The gaps of each entry, as far as any bundled language makes use of them."""
    gaps: dict[str, set[str]] = defaultdict(set)
    for language in bundled_languages():
        entries = spoken(language)
        for key in entries:
            pending, seen = [key], set()
            while pending:
                seen.add(included := pending.pop())
                names = gaps_of(entries.get(included, ""))
                gaps[key] |= {name for name in names if name[0] != "@"}
                pending += {name[1:] for name in names if name[0] == "@"} - seen
    return {key: gaps[key] for key in bundled_entries(FALLBACK)}


def own_entries(origin: Origin, language: str, report: Report) -> Entries:
    """What a set's `locale/<language>.toml` adds or changes."""
    entries: Entries = {}
    for tag in lineage(language):
        source = origin.bundle.locale.get(f"{tag}.toml")
        if source and (parsed := report.attempt(phrase_files.parse, source)):
            beneath = {**bundled_entries(FALLBACK), **spoken(language), **entries}
            entries |= phrase_files.sound(source, parsed, beneath, known_gaps(), report)
    return entries


def _book(edition: str, *layers: Entries) -> Phrasebook:
    # English stands in for a phrase that a language lacks, but its words would misread a text.
    entries = {
        k: v for k, v in bundled_entries(FALLBACK).items() if not k.startswith(_ENGLISH_ONLY)
    }
    prefix = f"edition.{edition}."
    for layer in layers:
        entries |= layer
        entries |= {k.removeprefix(prefix): v for k, v in layer.items() if k.startswith(prefix)}
    return Phrasebook(entries)


_ENGLISH_ONLY = ("reading.", "edition.")


def wording(
    library: Library,
    language: str | None = None,
    origins: Mapping[CardSet, Origin] | None = None,
    report: Report | None = None,
    must_exist: bool = True,
) -> Wording:
    """A set's phrase that replaces a bundled one holds for that set; one that fills a gap, for all."""
    tag, report = tag_of(language or library.sets[-1].language), report or Report()
    found = {each: origins[each] for each in library.sets if origins and each in origins}
    own = {each.id: own_entries(origin, tag, report) for each, origin in found.items()}
    has_catalog = any(f"{tag}.po" in origin.bundle.locale for origin in found.values())
    if language and must_exist and not (spoken(tag) or has_catalog or any(own.values())):
        raise KickdoorError(
            f"there are no phrases for `{tag}`, only for {listed(bundled_languages(), 'and')}; "
            f"`kickdoor translate SET --lang {tag}` starts a new language"
        )
    shared = (*own.values(), spoken(tag))
    books = {
        id: _book(library.edition.id, *shared, entries) for id, entries in own.items() if entries
    }
    plain = _book(library.edition.id, *shared)
    book = books.get(library.sets[-1].id, plain)
    books = {each.id: books.get(each.id, plain) for each in library.sets} if books else {}
    translations = _translations(found, tag, book, report) if has_catalog else {}
    return Wording(library, tag, book, books, translations)


def _translations(
    origins: Mapping[CardSet, Origin], language: str, book: Phrasebook, report: Report
) -> dict[tuple[str, str], str]:
    from kickdoor.text.catalog import Catalog, messages

    translations = {}
    for cardset, origin in origins.items():
        source = origin.bundle.locale.get(f"{language}.po")
        if source and (catalog := report.attempt(Catalog, source)):
            for message in messages(cardset, book):
                if catalog.status(message) == "translated":
                    translations[cardset.id, message.context] = catalog.translation(message)
    return translations
