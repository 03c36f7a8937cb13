"""Reads back a spreadsheet that `export` wrote, in whatever order its rows now stand."""

from kickdoor.check.header import FIELDS
from kickdoor.diagnostics import listed
from kickdoor.errors import KickdoorError
from kickdoor.export.sheets import NUMBERS, OWN_COLUMNS, fingerprint
from kickdoor.importing.drafts import Draft
from kickdoor.importing.records import Record
from kickdoor.syntax.builder import quoted


def is_added(record: Record) -> bool:
    """Whether someone typed this row into an export, so that it needs reading."""
    is_ours = record.text("id") and record.text("kind").islower()
    return not (is_ours or record.text("source"))


def draft(record: Record) -> Draft:
    """A row that Kickdoor wrote, whose cells are source already."""
    draft = Draft(record, record.text("kind"), record.text("id"), record.text("name"))
    for cell in record.cells:
        if cell.meaning in (*NUMBERS, "slot", "tags"):
            value = cell.number() if cell.meaning in NUMBERS else None
            draft.fields[str(cell.meaning)] = cell.text if value is None else str(value)
        elif cell.meaning == "flavour":
            draft.fields["flavour"] = quoted(cell.text)
        elif cell.meaning not in ("id", "kind", "name", "text", *OWN_COLUMNS):
            draft.comments.append(cell.as_comment())
    draft.source, draft.printed = record.text("source"), record.text("text")
    is_untouched = record.text("generated") == fingerprint(draft.printed)
    draft.keeps_text = bool(draft.printed) and not is_untouched
    if record.is_hidden:
        draft.problems.append((None, "it is hidden, and I read it too; delete a row to drop it"))
    return draft


def by_set(records: list[Record]) -> list[tuple[Record, list[Record]]]:
    """Each set's header and rows: its editions and modules first, each under its own header."""
    headers = [record for record in records if record.text("kind") in FIELDS]
    labels = _labels(headers)
    parts = {label: [header] for label, header in zip(labels, headers, strict=True)}
    if len(parts) < len(headers):
        raise KickdoorError(
            f"{records[0].table.place} declares a set twice; delete one of the rows"
        )
    following, label = iter(labels), labels[0]
    unplaced = []
    for record in records:
        if record.text("kind") in FIELDS:
            label = next(following)
            continue
        if record.text("declared_in") in parts:
            label = record.text("declared_in")
        elif len(parts) > 1 or record.text("declared_in"):
            unplaced.append(record)
        parts[label].append(record)
    _warn_of(unplaced, labels)
    sets = {label: rows for label, rows in parts.items() if rows[0].text("kind") == "set"}
    housed: dict[str, list[Record]] = {label: [] for label in sets}
    for label, rows in parts.items():
        if label not in sets:
            housed.get(label.partition("/")[0], housed[next(iter(sets))]).extend(rows)
    return [(rows[0], [*housed[label], *rows]) for label, rows in sets.items()]


def _labels(headers: list[Record]) -> list[str]:
    """Without the column `declared_in`, an edition or a module stands before its set."""
    labels, owner = [], ""
    for header in reversed(headers):
        kind, id = header.text("kind"), header.text("id")
        owner = (header.text("declared_in") or id) if kind == "set" else owner
        inferred = owner if kind == "set" else f"{owner}/{kind} {id}"
        labels.append(header.text("declared_in") or inferred)
    return labels[::-1]


def _warn_of(unplaced: list[Record], labels: list[str]) -> None:
    if rows := [record for record in unplaced if len(record.cells) > 1]:
        known = listed(labels)
        rows[0].table.warnings.append(
            f"{len(rows)} of its rows, from row {rows[0].row} on, name none of its sets in a "
            f"column `declared_in`, so each went with the row above; to place them, write {known}"
        )
