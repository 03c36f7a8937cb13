"""Gathers what a language needs: phrasebooks, bundled and a set's own, and the sets' catalogs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, reduce
from itertools import accumulate

from kickdoor import files
from kickdoor.check.header import language_tag
from kickdoor.diagnostics import Report, Source, listed
from kickdoor.errors import KickdoorError, notify
from kickdoor.model.cards import Noun
from kickdoor.model.library import CardSet, Edition, Library
from kickdoor.project.pipeline import Origin
from kickdoor.project.wordings import faults
from kickdoor.syntax.tree import Ability
from kickdoor.text import phrase_files, plurals
from kickdoor.text.catalog import Catalog, Message, guest_messages, messages
from kickdoor.text.originals import Originals
from kickdoor.text.phrase_files import Entries, counts_by_cldr
from kickdoor.text.phrase_lints import Linter, is_template
from kickdoor.text.phrasebook import SMOOTHER, Phrasebook, gaps_of
from kickdoor.text.wording import Wording

FALLBACK = "en"
_JOINTS = "language.joints"


def bundled_languages() -> list[str]:
    return sorted(path.stem for path in files.bundled("dsl", "phrases").glob("*.toml"))


def tag_of(written: str) -> str:
    if tag := language_tag(written.strip()):
        return tag
    raise KickdoorError(f"`{written}` is no language code; write one such as `de` or `es-AR`")


def lineage(language: str) -> list[str]:
    """A regional language stands on the general one: `es`, then `es-AR`."""
    return list(accumulate(language.split("-"), "{}-{}".format))


@cache
def bundled_entries(language: str) -> Entries:
    """Of that very file, without what it stands on, and with the words for reading."""
    entries: Entries = {}
    for folder in ("phrases", "phrases/reading"):
        path = files.bundled("dsl", folder, f"{language}.toml")
        if path.is_file():
            entries |= phrase_files.parse(Source(path.name, files.read_bundled(path)))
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


def _locale_files(origin: Origin, language: str, suffix: str) -> dict[str, Source]:
    """By language, the general one first."""
    locale = origin.bundle.locale
    return {tag: locale[tag + suffix] for tag in lineage(language) if tag + suffix in locale}


def bundled_for(origins: Iterable[Origin], language: str) -> Entries:
    """What these sets' phrasebooks stand on. Two grammars of one language do not mix."""
    bundled = spoken(language)
    signs = str(bundled.get(phrase_files.GIVES_WAY, "")).split()
    for origin in origins if signs else ():
        for source in _locale_files(origin, language, ".toml").values():
            if (Report().attempt(phrase_files.parse, source) or {}).keys() & signs:
                return {}
    return bundled


def own_entries(origin: Origin, language: str, bundled: Entries, report: Report) -> Entries:
    """What a set's `locale/<language>.toml` adds or changes."""
    entries: Entries = {}
    for source in _locale_files(origin, language, ".toml").values():
        if parsed := report.attempt(phrase_files.parse, source):
            beneath = {**bundled_entries(FALLBACK), **bundled, **entries}
            for key in [key for key in parsed if key.startswith("wordings.")]:
                for fault in faults(language, key, parsed[key]):
                    report.error("phrase-broken", phrase_files.locate(source, f"{key}."), *fault)
                    parsed[key] = {}
            fitted = phrase_files.sound(source, parsed, beneath, known_gaps(), report)
            if _JOINTS in fitted and _JOINTS not in {**bundled, **entries}:
                fitted[_JOINTS] = parsed[_JOINTS]  # an Italian `a` never becomes `an`
            entries |= fitted
    return entries


def in_edition(entries: Entries, edition: Edition) -> Entries:
    return reduce(phrase_files.in_edition, edition.lineage, entries)


def _english(edition: Edition) -> Entries:
    # English stands in for a phrase that a language lacks, but its words would misread a text.
    english = in_edition(bundled_entries(FALLBACK), edition)
    return {k: v for k, v in english.items() if not k.startswith(("reading.", "edition."))}


def originals(edition: Edition, own: Entries) -> Originals:
    return Originals(_english(edition), counts_by_cldr(own))


def lint(origin: Origin, edition: Edition, language: str, bundled: Entries, report: Report) -> None:
    """Warns of the slips in a set's phrasebooks, which must have no error."""
    own = own_entries(origin, language, bundled, Report())
    if not own:
        return
    counting = plurals.by_cldr(language) if counts_by_cldr(own) else plurals.plainly
    all_bundled = list(map(spoken, bundled_languages()))
    whole = {**bundled_entries(FALLBACK), **bundled, **own}
    linter = Linter(whole, originals(edition, own), counting, all_bundled, known_gaps())
    for source in _locale_files(origin, language, ".toml").values():
        for key, entry in phrase_files.parse(source).items():
            if is_template(key) and entry != bundled.get(key):
                span, plain = phrase_files.locate(source, key), ".".join(key.split(".")[-2:])
                for fault in linter.dropped_gaps(plain, entry):
                    report.warn("phrase-gap", span, *fault)
                for fault in linter.dead_features(plain, entry):
                    report.warn("phrase-feature", span, *fault)


def _book(
    language: str, edition: Edition, displaced: frozenset[str], *layers: Entries
) -> Phrasebook:
    entries = _english(edition)
    borrowed, by_cldr = frozenset(entries), frozenset[str]()
    for layer in layers:
        own = in_edition(layer, edition)
        entries |= own
        bypassing = (smoother for plain, smoother in SMOOTHER.items() if plain in own)
        borrowed = borrowed.union(bypassing).difference(own)
        by_cldr = by_cldr.union(own) if counts_by_cldr(layer) else by_cldr.difference(own)
    return Phrasebook(entries, displaced, language, by_cldr, borrowed)


def _authors_words(found: Mapping[CardSet, Origin]) -> set[str]:
    """The keys of what is declared in a set's folder, for which a bundled phrase must not speak."""
    folders = [origin.bundle for cardset, origin in found.items() if cardset.part == "set"]
    keys: set[str] = set()
    taken: set[str] = set()
    for cardset, origin in found.items():
        declared = {f"{noun.sort}.{noun.id}" for noun in cardset.nouns}
        declared |= {f"title.{card.id}" for card in (*cardset.rules, *cardset.cards)}
        for node in origin.declarations.values():
            if node.kind.text in ("kind", "tag", "rule", "variant"):
                declared |= {f"ability.{m.id.text}" for m in node.members if isinstance(m, Ability)}
        if any(origin.bundle is folder for folder in folders):
            keys |= declared
        else:
            taken |= declared
    return keys - taken


def wording(
    library: Library,
    language: str | None = None,
    origins: Mapping[CardSet, Origin] | None = None,
    report: Report | None = None,
    must_exist: bool = True,
) -> Wording:
    """A set's phrase holds for that set if it replaces a bundled one, and else for all sets."""
    tag, report = tag_of(language or library.sets[-1].language), report or Report()
    found = {each: origins[each] for each in library.sets if origins and each in origins}
    bundled = bundled_for(found.values(), tag)
    own = {each.id: own_entries(origin, tag, bundled, report) for each, origin in found.items()}
    has_catalog = any(_locale_files(origin, tag, ".po") for origin in found.values())
    if language and must_exist and not has_catalog:
        _point_to_regions(found.values(), tag)
    if language and must_exist and not (spoken(tag) or has_catalog or any(own.values())):
        raise KickdoorError(
            f"there are no phrases for `{tag}`, only for {listed(bundled_languages(), 'and')}; "
            f"`kickdoor translate SET --lang {tag}` starts a new language"
        )
    shared = (*own.values(), bundled)
    displaced = frozenset(_authors_words(found).difference(*own.values()))
    plain = _book(tag, library.edition, displaced, *shared)
    books = {
        each.id: _book(tag, each.edition, displaced, *shared, own.get(each.id, {}))
        for each in library.sets
        if own.get(each.id) or (each.part == "set" and each.edition.id != library.edition.id)
    }
    translations = {
        key: text
        for cardset, origin in found.items()
        for key, text in _translations(
            library, cardset, origin, tag, books.get(cardset.id, plain), report
        )
    }
    # The game speaks in its base edition's terms, and each card in those of its own set.
    book = _book(tag, library.edition, displaced, *shared, own.get(library.sets[-1].id, {}))
    books = {each.id: books.get(each.id, plain) for each in library.sets} if books else {}
    return Wording(library, tag, book, books, translations)


def _point_to_regions(origins: Iterable[Origin], language: str) -> None:
    for origin in origins:
        for name, source in origin.bundle.locale.items():
            if name.startswith(f"{language}-") and name.endswith(".po"):
                notify(f"{source.path} is used only with --lang {name.removesuffix('.po')}")


def _translations(
    library: Library,
    cardset: CardSet,
    origin: Origin,
    language: str,
    book: Phrasebook,
    report: Report,
) -> Iterator[tuple[tuple[str, str], str]]:
    """A region takes names from its language's catalog, but no rules text, which may say `tú`."""
    for tag, source in _locale_files(origin, language, ".po").items():
        if catalog := report.attempt(Catalog, source):
            homes = {context.partition("/")[0] for context in catalog.contexts}
            guests = guest_messages((each for each in library.sets if each.id in homes), book)
            wanted = (*messages(cardset, book), *catalog.additions(cardset), *guests)
            for message, text in catalog.translated(wanted):
                _check_features(catalog, message, book, report)
                if tag == language or not message.mechanic:
                    yield message.key, text


def _check_features(catalog: Catalog, message: Message, book: Phrasebook, report: Report) -> None:
    form = message.context.rpartition(".")[2]
    if isinstance(message.about, Noun) and form in ("gender", "features"):
        given = catalog.translation(message).strip().lower()
        known = {feature for key in book.entries for feature in book.features(key)}
        known.update(re.findall(r"\w+", message.hint.lower()))
        if not known.issuperset(given.split() if form == "gender" else re.findall(r"\w+", given)):
            span, help = catalog.span(message.context), f"write {message.hint}"
            report.warn("catalog-broken", span, f"`{given}` is no {form.removesuffix('s')}", help)
