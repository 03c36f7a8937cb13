"""Sets that have checked without an error, and the code that they compile to."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from kickdoor import collector
from kickdoor.codegen.module import module_source
from kickdoor.diagnostics import Diagnostic, Report, did_you_mean
from kickdoor.diagnostics.render import as_text
from kickdoor.errors import KickdoorError
from kickdoor.model.cards import Card
from kickdoor.model.library import CardSet, Library
from kickdoor.project import languages, pipeline, shelf
from kickdoor.runtime.data.definitions import Box
from kickdoor.text.wording import Wording

NO_ENTRANCE = (
    "no room has `links`, so there is no Entrance; add `expands: quest` to the set's header"
)


class InvalidCards(KickdoorError):
    def __init__(self, errors: list[Diagnostic]) -> None:
        super().__init__("\n\n".join(as_text(error) for error in errors))
        self.errors = errors


@dataclass(frozen=True)
class Build:
    checked: pipeline.Checked

    def __post_init__(self) -> None:
        if self.checked.errors:
            raise InvalidCards(self.checked.errors)

    @property
    def library(self) -> Library:
        return self.checked.library

    def wording(self, language: str | None = None, *, must_exist: bool = True) -> Wording:
        """In the language asked for, or else in that of the last set."""
        report = Report()
        found = languages.wording(self.library, language, self.checked.origins, report, must_exist)
        if errors := [each for each in report.in_order() if each.severity == "error"]:
            raise InvalidCards(errors)
        return found

    @cached_property
    def models(self) -> dict[str, Card]:
        return {card.key: card for card in (*self.library.cards, *self.library.rules)}

    @cached_property
    @collector.paused()
    def source(self) -> str:
        return module_source(self.library)

    @cached_property
    def box(self) -> Box:
        box: Box = execute(self.source)["BOX"]
        return box


def load(specs: Sequence[str | os.PathLike[str]], scenarios: bool = True) -> Build:
    bundles = [shelf.find(spec) for spec in specs]
    return Build(pipeline.check([b if scenarios else b.without_scenarios() for b in bundles]))


def load_each(specs: Sequence[str]) -> list[tuple[Build, CardSet]]:
    """Each set with only what it stands on, as its scenarios need it."""
    checked = pipeline.check([shelf.find(spec) for spec in specs], together=False)
    pairs = zip(checked.alone, checked.given, strict=True)
    return [(Build(replace(checked, library=library)), cardset) for library, cardset in pairs]


@collector.paused()
def execute(source: str) -> dict[str, Any]:
    """Run a generated module, and give its names."""
    names: dict[str, Any] = {"__name__": "kickdoor_cards"}
    exec(compile(source, "<compiled cards>", "exec"), names)
    return names


def check_table(box: Box, players: int, variants: Sequence[str]) -> None:
    """Refuse a game that the box cannot give."""
    if box.structure == "dungeon" and box.entrance is None:
        raise KickdoorError(NO_ENTRANCE)
    least, most = box.numbers["min_players"], box.numbers["max_players"]
    if not least <= players <= most:
        raise KickdoorError(f"this edition is for {least} to {most} players, not {players}")
    known = [*box.variants, *(f"no-{variant}" for variant in box.usual_variants)]
    for variant in variants:
        if variant not in known:
            raise KickdoorError(f"unknown variant `{variant}`; {did_you_mean(variant, known)}")
