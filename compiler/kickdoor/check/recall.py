"""Spares a set that is checked again the cards and scenarios that nothing has touched."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from kickdoor.check.header import Header
from kickdoor.check.names import Layer, Names, spellings
from kickdoor.diagnostics import Report
from kickdoor.memo import EVERY_FACT, Fact, Memo, Results, words_in
from kickdoor.model.cards import Grant
from kickdoor.syntax import tree as t
from kickdoor.syntax.layout import code

Model = TypeVar("Model")


@dataclass(frozen=True)
class _Vocabulary:
    """All that any card may rest on without a mention of it."""

    values: tuple[object, ...]
    grants: list[Grant] = field(compare=False)


class _Outcome(NamedTuple):
    model: Any
    report: Report


@dataclass
class Recall:
    """For one set, edition or module. `begin` comes once its names are declared."""

    _memo: Memo[_Vocabulary, _Outcome] = field(default_factory=Memo)
    _results: Results[_Vocabulary, _Outcome] = field(init=False)

    def begin(self, names: Names, header: Header) -> None:
        own = names.own
        granted = [(each.words, each.role, each.abilities) for each in own.grants]
        beneath = (header.key, header.origin, names.edition, names.layers[1:])
        values = (*beneath, list(own.nouns.values()), own.templates, granted)
        self._results = self._memo.under(_Vocabulary(values, own.grants), facts(own))
        own.grants = self._results.context.grants  # a card knows what it was granted by identity

    def checked(
        self,
        node: t.Declaration | t.Scenario,
        given: object,
        report: Report,
        check: Callable[[Report], Model],
    ) -> Model:
        """`given` is all else that `check` reads, beside the node and the names."""

        def work() -> tuple[_Outcome, Set[str]]:
            model = check(own := Report(card=report.card))
            # A message may offer any name as the one that was meant.
            is_clean = not (own.failures or own.diagnostics)
            return _Outcome(model, own), words_in(code(node.written)) if is_clean else {EVERY_FACT}

        model, said = self._results.get((node, given), work)
        report.diagnostics += said.diagnostics
        report.failures += said.failures
        return cast("Model", model)


@lru_cache(maxsize=8)
def facts(layer: Layer) -> Set[Fact]:
    """What a layer's cards add to the names, once they are all declared."""
    found = {_fact(m.role or m.label, id) for id, some in layer.meanings.items() for m in some}
    found.update(_fact("card", id) for id in layer.cards)
    found.update(_fact("ability", id) for id in layer.abilities)
    found.update(_fact("variant", id) for id in layer.variants)
    found.update((("broken", id), ()) for id in layer.broken)  # which only ever hushes an error
    return found


@lru_cache(maxsize=50_000)
def _fact(what: str, id: str) -> Fact:
    return (str(what), id), tuple(map(words_in, spellings(id)))
