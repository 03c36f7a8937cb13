"""What a new set needs, whether it is the starter or comes from a spreadsheet."""

from collections.abc import Sequence
from string import Template

from kickdoor import files
from kickdoor.diagnostics import Source, did_you_mean
from kickdoor.errors import KickdoorError
from kickdoor.project import pipeline
from kickdoor.project.shelf import SECTIONS, SETS, Bundle, Bundled
from kickdoor.syntax.builder import quoted
from kickdoor.text.spelling import identifier


def starter(name: str, edition: str) -> str:
    """The source of a small set, with the parts that suit the edition's turn structure."""
    bare = Source("", f'set probe "Probe":\n    edition: {known_edition(edition)}\n')
    structure = pipeline.check([Bundle("", (bare,))]).library.edition.structure
    parts = (files.bundled("dsl", "starters", f"{part}.cards") for part in ("set", structure))
    return Template("".join(map(files.read_bundled, parts))).substitute(
        id=set_id(name), name=quoted(name.replace("_", " ").title()), edition=edition
    )


def known_edition(edition: str) -> str:
    editions = Bundled().names(SECTIONS["edition"])
    if edition not in editions:
        raise KickdoorError(f"unknown edition `{edition}`; {did_you_mean(edition, editions)}")
    return edition


def set_id(name: str, expanded: Sequence[str] = ()) -> str:
    """A set could not expand one whose id it had."""
    id = identifier(name, "set")
    return f"my_{id}" if id in (*Bundled().names(SETS), *expanded) else id
