"""One self-contained page on which to read a set: languages side by side, and findings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kickdoor import pages
from kickdoor.diagnostics import Diagnostic
from kickdoor.export import art, coverage
from kickdoor.export.faces import Face, faces
from kickdoor.model.library import CardSet
from kickdoor.project import proofing, verdicts
from kickdoor.project.build import Build
from kickdoor.project.pipeline import Checked
from kickdoor.project.readings import Readings
from kickdoor.text.wording import Wording

Row = tuple[Face, ...]  # one card, in each language

_VERDICTS: dict[verdicts.Verdict, str] = {
    "verified": "verified",
    "partly": "only in part",
    "contradicted": "contradicted",
}


@dataclass(frozen=True)
class Remarks:
    """What the checks have to say, by the id of a row."""

    findings: dict[str, list[Diagnostic]] = field(default_factory=dict)
    texts: dict[str, list[verdicts.CheckedText]] = field(default_factory=dict)

    @property
    def account(self) -> str:
        """Of cards, each by the worst of its texts."""
        each = ([text.verdict for text in some] for some in self.texts.values())
        worst = Counter(max(some, key=list(_VERDICTS).index) for some in each)
        counts = (f"{worst[verdict]:,} {said}" for verdict, said in _VERDICTS.items())
        return f"Cards with a written text: {', '.join(counts)}." if worst else ""


def languages_of(built: Build) -> list[str]:
    """The sets' own, and those of their catalogs."""
    given = built.checked.given
    names = (name for each in given for name in built.checked.origins[each].bundle.own_locale)
    catalogs = (name.removesuffix(".po") for name in names if name.endswith(".po"))
    return list(dict.fromkeys((*(each.language for each in given), *catalogs)))


def findings(
    checked: Checked, languages: Sequence[str], readings: Readings | None = None
) -> proofing.Proof:
    own, whole = {each.language for each in checked.given}, proofing.Proof()
    wanted = [language for language in languages if language not in own]
    proofs = [proofing.proofread(checked, each, readings) for each in wanted or [""]]
    for language, proof in zip(wanted, proofs, strict=False):
        coverage.audit(checked, language, proof.report)
    found = [*checked.diagnostics, *(each for proof in proofs for each in proof.report.in_order())]
    unique = {(d.span.source.path, d.card, d.span.start, d.message): d for d in found}
    whole.report.diagnostics += unique.values()
    whole.texts += {text.span: text for proof in proofs for text in proof.texts}.values()
    return whole


def page(built: Build, wordings: Sequence[Wording], proof: proofing.Proof) -> str:
    shown = rows(built, wordings)
    homes = {each: each.id for each in built.checked.given}
    found = remarks(built.checked, proof, homes)
    return render("review.html.j2", title(built.checked), shown, found, address=art.address)


def title(checked: Checked) -> str:
    return " + ".join(each.name for each in checked.given)


def rows(built: Build, wordings: Sequence[Wording]) -> dict[str, Row]:
    columns = (faces(built, wording) for wording in wordings)
    return {row[0].key: row for row in zip(*columns, strict=True)}


def remarks(checked: Checked, proof: proofing.Proof, homes: Mapping[CardSet, str]) -> Remarks:
    """`homes` has what the ids of each set's rows start with."""
    owners = {
        source.path: home
        for cardset, home in homes.items()
        for bundle in [checked.origins[cardset].bundle]
        for source in (*bundle.sources, *bundle.locale.values())
    }
    found = Remarks()
    for each in (*proof.report.diagnostics, *proof.notes):
        id = f"{owners.get(each.span.source.path)}.{each.card}"
        found.findings.setdefault(id, []).append(each)
    for text in proof.texts:
        id = f"{owners.get(text.span.source.path)}.{text.card}"
        found.texts.setdefault(id, []).append(text)
    return found


def render(
    template: str, title: str, rows: Mapping[str, Row], remarks: Remarks, **more: object
) -> str:
    """The review page, or one that extends it."""
    return pages.render(
        template,
        title=title,
        rows=rows,
        languages=list(dict.fromkeys(f.language for row in rows.values() for f in row if row[1:])),
        kinds=sorted({row[0].corners.kind for row in rows.values()} - {""}),
        tags=sorted({word for row in rows.values() for word in row[0].corners.words}),
        remarks=remarks,
        general=[each for id, some in remarks.findings.items() if id not in rows for each in some],
        **more,
    )
