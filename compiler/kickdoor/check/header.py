"""The `set` or `edition` header, which says what else must be loaded first."""

import re
from dataclasses import dataclass

from kickdoor.check import fields
from kickdoor.check.fields import Fields
from kickdoor.diagnostics import Problem, Report, Span
from kickdoor.model.cards import Edition
from kickdoor.model.vocabulary import EDITION_NUMBERS
from kickdoor.syntax import tree as t

FORMAT = 1
DEFAULT_EDITION = "classic"

_LANGUAGE = re.compile(r"([A-Za-z]{2,3})(?:[-_–]([A-Za-z]{2}|[0-9]{3}|[A-Za-z]{4}))?")


@dataclass(frozen=True)
class Header:
    id: str
    name: str
    span: Span
    language: str = "en"
    edition: t.Word | None = None
    expands: tuple[t.Word, ...] = ()
    defines: Edition | None = None


def language_tag(written: str) -> str | None:
    """A language's code in its usual spelling, such as `es-AR`."""
    found = _LANGUAGE.fullmatch(written)
    if not found:
        return None
    region = found[2] and (found[2].title() if len(found[2]) == 4 else found[2].upper())
    return "-".join(filter(None, (found[1].lower(), region)))


def header(files: list[t.File], fallback_id: str, keyword: str, report: Report) -> Header:
    nodes = [node for file in files for node in file.declarations if node.kind.text == keyword]
    for extra in nodes[1:]:
        message = f"there is already a `{keyword}` header"
        help = "a folder is one set: keep one header, or give each set a folder of its own"
        report.error("duplicate-id", extra.span, message, help, ((nodes[0].span, "it is here"),))
    if not nodes:
        id = re.sub(r"\W+", "_", fallback_id).strip("_") or "cards"
        return Header(id, fallback_id, Span(files[0].source, 0, 0))
    node = nodes[0]
    id, name = node.id.text, node.name.value if node.name else node.id.text
    allowed = (*EDITION_NUMBERS, "sexes") if keyword == "edition" else ("edition", "expands")
    given = Fields(report, node.members, ("format", "language", *allowed), f"the {keyword} header")
    for member in node.members:
        if not isinstance(member, t.Field):
            help = 'a header holds fields only; abilities for everyone go in `rule id "Name":`'
            report.error("wrong-field", member.span, "this line does not fit a header", help)
    given.one("format", _format)
    defines = None
    if keyword == "edition":
        for number in EDITION_NUMBERS:
            given.require(number, "2", node)
        given.require("sexes", "male, female", node)
        numbers = {number: given.number(number) or 0 for number in EDITION_NUMBERS}
        sexes = tuple(word.text for word in given.each("sexes", fields.word))
        defines = Edition(id, name, numbers, sexes)
    return Header(
        f"{id}-edition" if defines else id,
        name,
        node.span,
        given.one("language", _language) or "en",
        given.one("edition", fields.word),
        given.each("expands", fields.word),
        defines,
    )


def _format(value: t.Value) -> None:
    if fields.integer(value, "format", 1) != FORMAT:
        message = f"this set is in format {value.span.text}, and I read format {FORMAT}"
        raise Problem("wrong-value", value.span, message, "upgrade Kickdoor to read it")


def _language(value: t.Value) -> str:
    tag = language_tag(value.value if isinstance(value, t.Text) else value.span.text)
    if tag is None:
        help = "write a code such as `en`, `de` or `es-AR`"
        raise Problem("wrong-value", value.span, f"`{value.span.text}` is no language code", help)
    return tag
