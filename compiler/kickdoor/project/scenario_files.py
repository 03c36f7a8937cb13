"""Checks the files that hold scenarios only, and spares those that were sound last time."""

from kickdoor import collector
from kickdoor.check.names import Names
from kickdoor.check.recall import facts
from kickdoor.check.sets import scenario
from kickdoor.diagnostics import Diagnostic, Report
from kickdoor.memo import words_in
from kickdoor.project import pipeline, stash
from kickdoor.project.shelf import Bundled


@collector.paused()
def check(origin: pipeline.Origin) -> list[Diagnostic]:
    """Only the digests of sound files are kept, so no text of a set comes back from the cache."""
    bundle, names = origin.bundle, origin.names
    name, vocabulary = (
        f"scenarios of {bundle.folder and bundle.folder.absolute()}",
        _vocabulary(names),
    )
    before = set((stash.fetch(name, vocabulary) or b"").decode().split())
    known = [(n, fact) for n, layer in enumerate(names.layers) for fact in facts(layer)]
    sound, found = set(), list[Diagnostic]()
    for source in bundle.left_out:
        words, report = words_in(source.text), Report()
        mentioned = [(n, what) for n, (what, ways) in known if any(map(words.issuperset, ways))]
        mark = stash.digest(source.text, *sorted(map(repr, mentioned)))
        if mark not in before:
            for node in pipeline.parser().parse(source, report).scenarios:
                scenario(names, node, report)
        if not (report.diagnostics or report.failures):
            sound.add(mark)
        found += report.diagnostics
    if sound != before:
        stash.keep(name, vocabulary, " ".join(sorted(sound)).encode())
    return [pipeline.with_home(each, Bundled()) for each in found]


def _vocabulary(names: Names) -> str:
    """All that a scenario may rest on without a mention of it. What the cards do is no part."""
    return repr((names.edition, [(layer.nouns, layer.starts) for layer in names.layers]))
