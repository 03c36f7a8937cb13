"""Parses and checks sets together with what they stand on: editions, modules and other sets."""

import pickle
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, cast

from kickdoor import collector, files
from kickdoor.check import mixing
from kickdoor.check.header import DEFAULT_EDITION, Header, header, parts
from kickdoor.check.names import Layer, Names
from kickdoor.check.sets import check_edition, check_set
from kickdoor.diagnostics import Diagnostic, Report, Source, Span, did_you_mean, listed
from kickdoor.errors import KickdoorError
from kickdoor.folders import Folder
from kickdoor.model.cards import Card
from kickdoor.model.library import CardSet, Edition, Library, Part
from kickdoor.project import stash
from kickdoor.project.shelf import SECTIONS, Bundle, Bundled, Shelf, find
from kickdoor.syntax import tree as t
from kickdoor.syntax.parser import Parser

if TYPE_CHECKING:
    from kickdoor.project.memory import Memory

_LONGEST_KEPT = 50_000  # characters; a tree takes ten times the room of its text


@dataclass(frozen=True)
class Origin:
    """Where a set came from, for those who must point into it or look beside it."""

    bundle: Bundle
    header: Span
    files: list[t.File]
    names: Names  # all that its cards can name

    @cached_property
    def declarations(self) -> dict[str, t.Declaration]:
        """By `<kind> <id>`."""
        nodes = (node for file in self.files for node in file.declarations)
        return {f"{node.kind.text} {node.id.text}": node for node in nodes}

    def declaration(self, card: Card) -> t.Declaration | None:
        """None for a card whose kind is misspelt, and was guessed."""
        return self.declarations.get(f"{card.kind} {card.id}")


@dataclass(frozen=True)
class Checked:
    """The outcome of checking. `library` is whole only if no diagnostic is an error."""

    library: Library
    given: tuple[CardSet, ...]
    diagnostics: list[Diagnostic]
    alone: tuple[Library, ...]  # for each given set, only it and what it stands on
    origins: dict[CardSet, Origin]
    fetched: dict[tuple[str, str], Bundle]  # all else that was read, by section and name

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    def has_wording(self, cardset: CardSet) -> bool:
        """Whether its author wrote any rules text, in its cards or beside them."""
        has_text = any(card.text or card.accepted for card in cardset.cards)
        return has_text or self.origins[cardset].bundle.has_locale(cardset.language)

    def housed_with(self, cardset: CardSet, library: Library) -> list[CardSet]:
        """A set, and the editions and modules in its folder, which share its catalogs."""
        bundle = self.origins[cardset].bundle
        return [each for each in library.sets if self.origins[each].bundle is bundle]


@cache
def parser() -> Parser:
    grammar = files.read_bundled(files.bundled("grammar", "cards.lark"))
    folder = files.cache_folder()
    key = stash.digest(grammar, sys.version)[:16]
    try:
        return Parser(grammar, str(folder / f"grammar-{key}") if folder else None)
    except OSError:
        return Parser(grammar)


def _kept_tree(source: Source, report: Report) -> t.File:
    """From the cache folder, if the file was sound when it last had this text."""
    made_from, failures = stash.digest(source.path, source.text), report.failures
    if kept := stash.fetch(source.path, made_from):
        return cast("t.File", pickle.loads(kept))
    tree = parser().parse(source, report)
    if report.failures == failures and len(source.text) <= _LONGEST_KEPT:
        with suppress(RecursionError):
            stash.keep(source.path, made_from, pickle.dumps(tree))
    return tree


@cache
def _bundled_tree(source: Source) -> t.File | None:
    """One tree for the whole process. None if it is wrong."""
    tree = _kept_tree(source, report := Report())
    return None if report.diagnostics else tree


def check_all(specs: Sequence[str]) -> Checked:
    """Side by side, and without their files of scenarios: they need not make one game together."""
    bundles = [find(spec).without_scenarios() for spec in specs]
    return check(bundles, together=False, keep_trees=True)


@collector.paused()
def check(
    bundles: Sequence[Bundle],
    shelf: Shelf | None = None,
    together: bool = True,
    memory: "Memory | None" = None,
    keep_trees: bool = False,
) -> Checked:
    run = _Run(shelf or Bundled(), memory, keep_trees)
    parsed = [run.parse(bundle) for bundle in bundles]
    for unit in (unit for units in parsed for unit in units):
        run.register(unit, together)
    sets = [units[-1] for units in parsed]
    for *own, unit in parsed:
        unit.fallback = next((each for each in own if each.header.part == "edition"), None)
        edition = run.check(unit).edition
        for each in own:
            run.check(each, edition)
    alone = tuple(run.library([unit]) for unit in sets)
    library = run.library(sets)
    for game in [library] if together else alone:
        mixing.check(game, {each: run.origins[each].header for each in game.sets}, run.report)
    given = tuple(run.check(unit) for unit in sets)
    for cardset in given:
        _look_for_art(run.origins[cardset], cardset, run.report)
    if memory:
        run.report.diagnostics[:] = map(memory.pieces.all_placed, run.report.diagnostics)
    diagnostics = [with_home(each, run.shelf) for each in run.report.in_order()]
    return Checked(library, given, diagnostics, alone, run.origins, run.fetched)


def _look_for_art(origin: Origin, cardset: CardSet, report: Report) -> None:
    folder = origin.bundle.folder
    for asset in cardset.look.assets():
        with suppress(KickdoorError):
            if folder is None or Folder(folder).find(asset.path):
                continue
        help = f"put a copy at `{asset.path}` in the set's folder, or remove the line"
        report.warn("art-missing", origin.header, f"the file of `{asset.field}` is missing", help)
    for card in cardset.cards:
        if not (folder and card.art and (node := origin.declaration(card))):
            continue
        try:
            if Folder(folder).find(card.art):
                continue
            help = f"put it at `{card.art}` in the set's folder, or remove the `art` line"
        except KickdoorError:
            help = f"`{card.art}` is a link to somewhere outside the set; put a copy there"
        report.card = card.id
        report.warn("art-missing", node.span, "this card's picture is missing", help)
    report.card = None


def with_home(found: Diagnostic, shelf: Shelf) -> Diagnostic:
    """An unknown word may be one that another edition or module declares."""
    if found.code not in ("unknown-kind", "unknown-tag", "unknown-trait", "unknown-word"):
        return found
    word = found.span.text
    declared = re.compile(rf"^(kind|tag|trait|slot|stat) {re.escape(word)} ", re.MULTILINE)
    homes = [
        f"{line}: {name}"
        for part, line in (("edition", "edition"), ("module", "modules"))
        for name in shelf.names(SECTIONS[part])
        if any(declared.search(each.text) for each in shelf.fetch(SECTIONS[part], name).sources)
    ]
    if not homes or "did you mean" in found.help or len(homes) > 2:
        return found
    return replace(
        found, help=f"`{word}` comes with {listed(homes)} in the header; or {found.help}"
    )


@dataclass(eq=False)
class _Unit:
    bundle: Bundle
    header: Header
    files: list[t.File]
    fallback: "_Unit | None" = None  # the edition in a set's own folder
    cardset: CardSet | None = None
    layers: list[Layer] = field(default_factory=list)  # its own, and those beneath
    checking: bool = False


@dataclass
class _Run:
    shelf: Shelf
    memory: "Memory | None"
    keep_trees: bool  # those of the user's files too
    report: Report = field(default_factory=Report)
    units: dict[tuple[Part, str], _Unit] = field(default_factory=dict)
    fetched: dict[tuple[str, str], Bundle] = field(default_factory=dict)
    origins: dict[CardSet, Origin] = field(default_factory=dict)
    done: dict[Layer, CardSet] = field(default_factory=dict)

    def parse(self, bundle: Bundle) -> list[_Unit]:
        """Its editions and modules, and last its set."""
        self.report.card = None
        trees = [
            (bundle.is_bundled and _bundled_tree(source)) or self._tree(source)
            for source in bundle.sources
        ]
        found = list(parts(trees))
        return [
            _Unit(bundle, header(files, bundle.name, part, self.report), files)
            for part, files in found
        ]

    def _tree(self, source: Source) -> t.File:
        if self.memory:
            return self.memory.pieces.parse(source, self.report)
        return (_kept_tree if self.keep_trees else parser().parse)(source, self.report)

    def register(self, unit: _Unit, together: bool) -> None:
        part, id = unit.header.part, unit.header.id
        first = self.units.setdefault((part, id), unit)
        if first is not unit and (together or first.bundle is unit.bundle):
            related = ((first.header.span, "the other is here"),)
            help = f"name each {part} once, and give each an id of its own"
            message = f"two {part}s have the id `{id}`"
            self.report.error("duplicate-id", unit.header.span, message, help, related)
        elif part != "set" and id in self.shelf.names(SECTIONS[part]):
            message, help = f"the {part} `{id}` comes with Kickdoor", "give yours another id"
            self.report.error("duplicate-id", unit.header.span, message, help)
            self.units.pop((part, id))

    def check(self, unit: _Unit, user: Edition | None = None) -> CardSet:
        """A module has no edition, so it is checked with the numbers of its first `user`."""
        if unit.cardset is None:
            unit.checking, head = True, unit.header
            expanded = self._all("set", head.expands)
            base = self._base(unit, expanded)
            edition = self.check(base).edition if base else None
            edition = head.as_edition(edition) if head.part == "edition" else edition or user
            assert edition is not None
            lower = [*expanded, *self._all("module", head.modules, edition), *filter(None, [base])]
            # Where two stand on one layer, it must come after both.
            layers = [layer for each in lower for layer in each.layers]
            beneath = list(dict.fromkeys(reversed(layers)))[::-1]
            run = self.memory.check_set if self.memory else check_set
            unit.cardset, own = run(unit.files, head, edition, beneath, self.report)
            self.report.card = None
            if head.part == "edition" and not self.report.failures:
                check_edition(Names(edition, own, *beneath), self.report, head)
            unit.layers, unit.checking = [own, *beneath], False
            self.done[own] = unit.cardset
            self.origins[unit.cardset] = Origin(
                unit.bundle, head.span, unit.files, Names(unit.cardset.edition, *unit.layers)
            )
        return unit.cardset

    def library(self, units: list[_Unit]) -> Library:
        layers = {layer for unit in units for layer in unit.layers}
        sets = tuple(cardset for layer, cardset in self.done.items() if layer in layers)
        return Library(self.check(units[0]).edition, sets)

    def _base(self, unit: _Unit, expanded: list[_Unit]) -> _Unit | None:
        """The edition that is named, or else the nearest: a set always has one."""
        word, span = unit.header.edition, unit.header.span
        if word and (named := self._needed("edition", word.text, word.span)):
            return named
        if unit.header.part != "set" and not word:
            return None
        if unit.fallback:
            return unit.fallback
        name = self.check(expanded[0]).edition.id if expanded else DEFAULT_EDITION
        return self._needed("edition", name, span)

    def _all(self, part: Part, words: Sequence[t.Word], user: Edition | None = None) -> list[_Unit]:
        return list(filter(None, [self._needed(part, w.text, w.span, user) for w in words]))

    def _needed(
        self, part: Part, name: str, span: Span, user: Edition | None = None
    ) -> _Unit | None:
        section, self.report.card = SECTIONS[part], None
        if (part, name) not in self.units and name in self.shelf.names(section):
            bundle = self.shelf.fetch(section, name).without_scenarios()
            self.fetched[section, name] = bundle
            self.units[part, name] = next(u for u in self.parse(bundle) if u.header.part == part)
        unit = self.units.get((part, name))
        if unit is None:
            known = [*self.shelf.names(section), *(id for of, id in self.units if of == part)]
            advice = f"name the folder of that {part} on the command line too"
            help = did_you_mean(name, known, advice)
            self.report.error("unknown-set", span, f"unknown {part} `{name}`", help)
        elif unit.checking:
            help = f"each {part} needs an id of its own, and a base that does not stand on it"
            self.report.error("unknown-set", span, f"`{name}` would stand on itself", help)
        else:
            self.check(unit, user)
            return unit
        return None
