"""One self-contained page on which to read a set: languages side by side, and findings."""

import base64
from collections import defaultdict
from collections.abc import Mapping, Sequence

from kickdoor import pages
from kickdoor.diagnostics import Diagnostic, Span
from kickdoor.export import art, coverage
from kickdoor.export.faces import PICTURES, Face, faces
from kickdoor.project import proofing, verdicts
from kickdoor.project.build import Build
from kickdoor.project.pipeline import Checked
from kickdoor.text.wording import Wording


def languages_of(built: Build) -> list[str]:
    """The sets' own, and those of their catalogs."""
    given = built.checked.given
    names = (name for each in given for name in built.checked.origins[each].bundle.own_locale)
    catalogs = (name.removesuffix(".po") for name in names if name.endswith(".po"))
    return list(dict.fromkeys((*(each.language for each in given), *catalogs)))


def findings(checked: Checked, languages: Sequence[str]) -> proofing.Proof:
    own, whole = {each.language for each in checked.given}, proofing.Proof()
    wanted = [language for language in languages if language not in own]
    proofs = [proofing.proofread(checked, each) for each in wanted] or [proofing.proofread(checked)]
    for language, proof in zip(wanted, proofs, strict=False):
        coverage.audit(checked, language, proof.report)
    found = [*checked.diagnostics, *(each for proof in proofs for each in proof.report.in_order())]
    unique = {(d.span.source.path, d.span.start, d.message): d for d in found}
    whole.report.diagnostics += unique.values()
    whole.texts += {text.span: text for proof in proofs for text in proof.texts}.values()
    return whole


def page(
    built: Build,
    wordings: Sequence[Wording],
    proof: proofing.Proof,
    drawn: Mapping[tuple[str, str], str] | None = None,
    stamp: str | None = None,
) -> str:
    """`drawn` has the address of each card's picture, by key and language, in place of its text."""
    rows = list(zip(*(faces(built, wording) for wording in wordings), strict=True))
    keys = {row[0].key for row in rows}
    by_card: dict[str, list[Diagnostic]] = defaultdict(list)
    for each in (*proof.report.diagnostics, *proof.notes):
        key = f"{_home(built, each.span)}.{each.card}"
        by_card[key if key in keys else ""].append(each)
    texts: dict[str, list[verdicts.CheckedText]] = defaultdict(list)
    for text in proof.texts:
        texts[f"{_home(built, text.span)}.{text.card}"].append(text)
    return pages.render(
        "review.html.j2",
        title=" + ".join(each.name for each in built.checked.given),
        languages=[wording.language for wording in wordings],
        rows=rows,
        kinds=sorted({row[0].corners.kind for row in rows}),
        tags=sorted({word for row in rows for word in row[0].corners.words}),
        findings=by_card,
        texts=texts,
        account=verdicts.account(proof.texts) if proof.texts else "",
        art={row[0].key: _embedded(row[0]) for row in rows if not drawn},
        drawn=drawn,
        stamp=stamp,
    )


def _home(built: Build, span: Span) -> str | None:
    for cardset in built.checked.given:
        bundle = built.checked.origins[cardset].bundle
        if span.source in (*bundle.sources, *bundle.locale.values()):
            return cardset.id
    return None


def _embedded(face: Face) -> str | None:
    if face.art is None:
        return None
    data = base64.b64encode(art.read(face)).decode()
    return f"data:image/{PICTURES[face.art.suffix.lower()]};base64,{data}"
