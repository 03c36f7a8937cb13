"""Parses and checks sets together with what they stand on: their edition, and what they expand."""

import hashlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from kickdoor import files
from kickdoor.check.header import DEFAULT_EDITION, Header, header
from kickdoor.check.names import Layer
from kickdoor.check.sets import check_set
from kickdoor.diagnostics import Diagnostic, Report, Span, did_you_mean
from kickdoor.model.cards import CardSet, Edition, Library
from kickdoor.project.shelf import EDITIONS, SETS, Bundle, Bundled, Shelf, find
from kickdoor.syntax import tree as t
from kickdoor.syntax.parser import Parser


@dataclass(frozen=True)
class Origin:
    """Where a set came from, for those who must point into it or look beside it."""

    bundle: Bundle
    header: Span
    files: list[t.File]

    @cached_property
    def declarations(self) -> dict[str, t.Declaration]:
        """By `<kind> <id>`."""
        nodes = (node for file in self.files for node in file.declarations)
        return {f"{node.kind.text} {node.id.text}": node for node in nodes}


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


@cache
def parser() -> Parser:
    grammar = files.bundled("grammar", "cards.lark").read_text(encoding="utf-8")
    folder = files.cache_folder()
    key = hashlib.sha256(f"{grammar}{sys.version}".encode()).hexdigest()[:16]
    try:
        return Parser(grammar, str(folder / f"grammar-{key}") if folder else None)
    except OSError:
        return Parser(grammar)


def check_all(specs: Sequence[str]) -> Checked:
    """Check sets side by side, for their diagnostics: they need not make one game together."""
    bundles = [find(spec) for spec in specs]
    return check(bundles, together=False)


def check(bundles: Sequence[Bundle], shelf: Shelf | None = None, together: bool = True) -> Checked:
    run = _Run(shelf or Bundled())
    units = [run.parse(bundle, "set") for bundle in bundles]
    for unit in units:
        run.register(unit, together)
    given = [run.check(unit) for unit in units]
    first = units[0].edition
    for unit in units:
        if together and unit.edition != first:
            help = "play sets of one edition together"
            run.report.error(
                "unknown-set", unit.header.span, "this set is of another edition", help
            )
    assert first is not None
    library = Library(first, tuple(run.done.values()))
    alone = tuple(run.library(unit) for unit in units)
    return Checked(library, tuple(given), run.report.in_order(), alone, run.origins, run.fetched)


@dataclass
class _Unit:
    bundle: Bundle
    header: Header
    files: list[t.File]
    cardset: CardSet | None = None
    edition: Edition | None = None
    layers: list[Layer] = field(default_factory=list)  # its own, and those beneath
    checking: bool = False


@dataclass
class _Run:
    shelf: Shelf
    report: Report = field(default_factory=Report)
    units: dict[tuple[str, str], _Unit] = field(default_factory=dict)
    fetched: dict[tuple[str, str], Bundle] = field(default_factory=dict)
    origins: dict[CardSet, Origin] = field(default_factory=dict)
    done: dict[Layer, CardSet] = field(default_factory=dict)

    def parse(self, bundle: Bundle, keyword: str) -> _Unit:
        self.report.card = None
        parsed = [parser().parse(source, self.report) for source in bundle.sources]
        return _Unit(bundle, header(parsed, bundle.name, keyword, self.report), parsed)

    def register(self, unit: _Unit, together: bool) -> None:
        first = self.units.setdefault((SETS, unit.header.id), unit)
        if together and first is not unit:
            message = f"two sets have the id `{unit.header.id}`"
            related = ((first.header.span, "the other is here"),)
            help = "name each set once, and give each an id of its own"
            self.report.error("duplicate-id", unit.header.span, message, help, related)

    def check(self, unit: _Unit) -> CardSet:
        if unit.cardset is None:
            unit.checking = True
            unit.edition, beneath = unit.header.defines, list[Layer]()
            if unit.edition is None:
                word = unit.header.edition
                base = word and self._needed(EDITIONS, word.text, word.span)
                base = base or self._needed(EDITIONS, DEFAULT_EDITION, unit.header.span)
                assert base is not None
                expanded = [
                    self._needed(SETS, word.text, word.span) for word in unit.header.expands
                ]
                layers = [layer for each in expanded if each for layer in each.layers]
                layers = [layer for layer in layers if layer not in base.layers]
                unit.edition, beneath = base.edition, [*dict.fromkeys(layers), *base.layers]
            assert unit.edition is not None
            unit.cardset, own = check_set(
                unit.files, unit.header, unit.edition, beneath, self.report
            )
            unit.layers, unit.checking = [own, *beneath], False
            self.done[own] = unit.cardset
            self.origins[unit.cardset] = Origin(unit.bundle, unit.header.span, unit.files)
        return unit.cardset

    def library(self, unit: _Unit) -> Library:
        assert unit.edition is not None
        return Library(
            unit.edition, tuple(s for layer, s in self.done.items() if layer in unit.layers)
        )

    def _needed(self, section: str, name: str, span: Span) -> _Unit | None:
        what, self.report.card = "set" if section == SETS else "edition", None
        if (section, name) not in self.units and name in self.shelf.names(section):
            self.fetched[section, name] = bundle = self.shelf.fetch(
                section, name
            ).without_scenarios()
            self.units[section, name] = self.parse(bundle, what)
        unit = self.units.get((section, name))
        if unit is None:
            known = [*self.shelf.names(section), *(id for of, id in self.units if of == section)]
            advice = "name that set on the command line too" if section == SETS else ""
            help = did_you_mean(name, known, advice)
            self.report.error("unknown-set", span, f"unknown {what} `{name}`", help)
        elif unit.checking:
            help = "an expansion needs an id of its own, and a base that does not expand it"
            self.report.error("unknown-set", span, f"`{name}` would expand itself", help)
        else:
            self.check(unit)
            return unit
        return None
