"""The translator's round: a catalog brought up to date, and the template for new ones."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kickdoor.diagnostics import Report, Source
from kickdoor.errors import KickdoorError
from kickdoor.export.coverage import coverage
from kickdoor.folders import Folder
from kickdoor.model.cards import Card, Role
from kickdoor.model.library import CardSet
from kickdoor.project import build, completeness, languages, pipeline, proofing, shelf
from kickdoor.project.build import Build
from kickdoor.text.catalog import Catalog, Message, guest_messages, messages, unwritten
from kickdoor.text.phrase import say
from kickdoor.text.phrasebook import templates_of
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import Wording

_OWNER = "X-Kickdoor-File"


@dataclass
class Round:
    """A set's catalog for one language, up to date and not yet written."""

    built: Build
    language: str
    folder: Folder
    path: Path
    wanted: list[Message]
    catalog: Catalog

    @property
    def cardset(self) -> CardSet:
        return self.built.checked.given[0]

    @cached_property
    def _originals(self) -> completeness.Originals:
        return proofing.proofread(self.built.checked).originals

    def lost_without(self, message: Message) -> list[str] | None:
        return completeness.lost_without(message, self._originals) if message.mechanic else None

    @property
    def totals(self) -> Counter[str]:
        """As `check` counts them."""
        totals = Counter[str]()
        audit = completeness.Audit(self.wording(), self.cardset, self._originals, Report(), totals)
        for message in self.wanted:
            audit.entry(self.catalog, message)
        return totals

    def wording(self) -> Wording:
        """It makes use of any translation that has just come back."""
        target = self.built.wording(self.language, must_exist=False)
        revived = {each.key: text for each, text in self.catalog.translated(self.wanted)}
        return replace(target, translations={**target.translations, **revived})

    def twins(self) -> list[list[Message]]:
        """Groups of entries with no translation, each of which needs only one."""
        groups: dict[object, list[Message]] = {}
        for each in self.wanted:
            if isinstance(each.about, Card) and not self.catalog.draft(each).strip():
                part = each.context.partition(".")[2]
                groups.setdefault((part, each.source, each.mechanic), []).append(each)
        return [group for group in groups.values() if len(group) > 1]

    def notes(self) -> dict[Message, list[str]]:
        target = self.wording()
        native = target if self.language == self.cardset.language else self.built.wording()
        return _notes(self.wanted, native, target)

    def write(self) -> None:
        self.folder.write_text(self.path, self.catalog.text(self.notes()))


def copy_if_bundled(spec: str) -> Path | None:
    """An installed set is not the place for a user's work, which an upgrade would remove."""
    found, here = shelf.find(spec), Path(spec)
    if not (found.is_bundled and (bundled := found.folder)):
        return None
    paths = (path for path in bundled.rglob("*") if path.is_file())
    Folder(here).create({here / path.relative_to(bundled): path.read_bytes() for path in paths})
    return here


def begin(spec: str, language: str, offered: Collection[str] = ()) -> Round:
    """`offered` has the keys of a sheet, which may word what the author has not."""
    tag, built = languages.tag_of(language), build.load([spec], scenarios=False)
    cardset = built.checked.given[0]
    bundle = built.checked.origins[cardset].bundle
    assert bundle.folder is not None
    old = bundle.locale.get(f"{tag}.po")
    path = Path(old.path) if old else bundle.folder / "locale" / f"{tag}.po"
    target = built.wording(tag, must_exist=False)
    catalog, owner = Catalog(old), {}
    added = _additions(built, catalog, offered)
    wanted = [*_messages(built, target), *added, *_guests(built, target, catalog)]
    if Path(spec).is_file():
        _refuse_shared(catalog, wanted, path, Path(spec))
        owner = {_OWNER: Path(spec).name}
    catalog = catalog.updated(wanted, _metadata(cardset, tag), owner)
    if tag.partition("-")[0] != cardset.language.partition("-")[0]:
        _fill_in_known_names(catalog, wanted, target, cardset.language)
    return Round(built, tag, Folder(bundle.folder), path, wanted, catalog)


def write_template(built: Build) -> Path:
    """It has the forms of a word that every language needs, which are those of English."""
    cardset = built.checked.given[0]
    root = built.checked.origins[cardset].bundle.folder
    assert root is not None
    native, path = built.wording(), root / "locale" / f"{cardset.id}.pot"
    wanted = _messages(built, built.wording(languages.FALLBACK))
    catalog = Catalog().updated(wanted, _metadata(cardset, ""), {})
    Folder(root).write_text(path, catalog.text(_notes(wanted, native, native)))
    return path


def _messages(built: Build, wording: Wording) -> list[Message]:
    housed = built.checked.housed_with(built.checked.given[0], built.library)
    return [each for part in housed for each in messages(part, wording.for_set(part.id).book)]


def _additions(built: Build, catalog: Catalog, offered: Collection[str]) -> list[Message]:
    housed = built.checked.housed_with(built.checked.given[0], built.library)
    keys = {*offered, *(each.context for part in housed for each in catalog.additions(part))}
    return [each for part in housed if keys for each in unwritten(part) if each.context in keys]


def _fill_in_known_names(
    catalog: Catalog, wanted: list[Message], target: Wording, source: str
) -> None:
    """The card of a race or class that the phrasebooks know is called as rules call it."""
    native = languages.spoken(source)
    for each in wanted:
        card, key = each.about, f"trait.{each.about.id}"
        is_name = isinstance(card, Card) and card.role == Role.TRAIT
        is_name &= each.context == f"{card.id}.name"
        is_known = target.book.names(key) and key not in target.book.borrowed
        is_usual = each.source in templates_of(native.get(key, ""))
        if is_name and is_known and is_usual and catalog.status(each) == "missing":
            name = target.text(say("card.word", word=say(key)))
            catalog.take(each, name, each.source, is_stale=False)


def _guests(built: Build, target: Wording, catalog: Catalog) -> list[Message]:
    """The words of other sets that stand on this one's cards, if their own catalogs lack them."""
    cardset = built.checked.given[0]
    housed = built.checked.housed_with(cardset, built.library)
    others = [each for each in built.library.sets if all(each is not own for own in housed)]
    shown = coverage(built.checked, cardset, target, {}).untranslated
    keys = {each.key for each in shown}
    nouns = {each.about for each in shown if not isinstance(each.about, Card)}  # with every form
    return [
        each
        for each in guest_messages(others, target.book)
        if each.key in keys
        or (not isinstance(each.about, Card) and each.about in nouns)
        or each.context in catalog.contexts
    ]


def _metadata(cardset: CardSet, language: str) -> dict[str, str]:
    return {
        "Project-Id-Version": " ".join(cardset.name.split()),
        **dict.fromkeys(("PO-Revision-Date", "Last-Translator", "Language-Team"), ""),
        "Language": language.replace("-", "_"),
    }


def _refuse_shared(catalog: Catalog, wanted: list[Message], path: Path, cards: Path) -> None:
    """Two one-file sets in a folder would each make the other's entries obsolete."""
    named = catalog.metadata.get(_OWNER)
    if named == cards.name:
        return
    # The file that the catalog names may have been renamed since, so its entries count too.
    foreign = catalog.contexts - {each.context for each in wanted}
    ids = {part for context in foreign for part in context.split(".")[:-1]}
    folder = Folder(cards.parent)
    beside = (
        each
        for each in folder.entries(cards.parent)
        if each.suffix.lower() == shelf.SUFFIX and each.is_file() and not each.samefile(cards)
    )
    owners = (e.name for e in beside if e.name == named or (ids and ids & _declared(folder, e)))
    owner = next(owners, named if foreign and foreign == catalog.contexts else None)
    if owner:
        raise KickdoorError(
            f"{path} is the catalog of {owner}; move {cards} to a folder of its own, "
            "or name the folder if the files are one set"
        )


def _declared(folder: Folder, path: Path) -> set[str]:
    tree = pipeline.parser().parse(Source(str(path), folder.read_text(path)), Report())
    return {node.id.text for node in tree.declarations}


def _notes(wanted: list[Message], native: Wording, target: Wording) -> dict[Message, list[str]]:
    cards = {each.about.key: each.about for each in wanted if isinstance(each.about, Card)}
    on_cards = {key: _card_notes(card, native, target) for key, card in cards.items()}
    notes = {}
    for message in wanted:
        if isinstance(about := message.about, Card):
            notes[message] = on_cards[about.key]
        else:
            hint = f"{message.hint} (optional)" if message.optional else message.hint
            notes[message] = [f"The {about.kind or about.sort} `{about.id}`: {hint}"]
    return notes


def _card_notes(card: Card, native: Wording, target: Wording) -> list[str]:
    rules = {native.language: generated_text(native, card)}
    if target is not native and (translated := generated_text(target, card)) not in rules.values():
        rules[target.language] = translated
    return [
        f"Kind: {card.kind}",
        *(f"Rules ({tag}): {text}" for tag, text in rules.items() if text),
    ]
