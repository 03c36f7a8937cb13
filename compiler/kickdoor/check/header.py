"""The `set`, `edition` or `module` header, which says what else must be loaded first."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from kickdoor.check import fields, look
from kickdoor.check.fields import Fields
from kickdoor.diagnostics import Problem, Report, Span, listed
from kickdoor.model.library import Edition, Part
from kickdoor.model.words import ORIGINS
from kickdoor.model.words.game import DUNGEON, EDITION_NUMBERS, Structure
from kickdoor.syntax import tree as t

FORMAT = 1
DEFAULT_EDITION = "classic"
_NUMBERS = [id for id, number in EDITION_NUMBERS.items() if number.only_in is None]
_DUNGEON = (*(id for id, number in EDITION_NUMBERS.items() if number.only_in == DUNGEON), "colours")
FIELDS: dict[Part, tuple[str, ...]] = {
    "set": ("edition", "expands", "modules", "origin", "max_players", *look.FIELDS),
    "edition": ("base", "modules", "turns", *_NUMBERS, "sexes", "when_mixed", *_DUNGEON),
    "module": ("modules",),
}
_LANGUAGE = re.compile(
    r"(?P<language>[a-z]{2,3})(?:[-_–](?P<script>[a-z]{4}))?(?:[-_–](?P<region>[a-z]{2}|[0-9]{3}))?"
    r"(?:\.utf-?8)?(?:@(?P<modifier>latin|cyrillic)|[-_@](?P<variant>valencia))?"
)
_SCRIPTS = {"latin": "Latn", "cyrillic": "Cyrl"}  # as gettext names them


@dataclass(frozen=True)
class Header:
    part: Part
    id: str
    name: str
    span: Span
    language: str = "en"
    edition: t.Word | None = None  # of an edition, its base
    expands: tuple[t.Word, ...] = ()
    modules: tuple[t.Word, ...] = ()
    origin: str | None = None
    numbers: Mapping[str, int] = field(default_factory=dict)
    sexes: tuple[t.Word, ...] = ()
    when_mixed: tuple[t.Word, ...] = ()
    structure: str | None = None
    colours: tuple[t.Word, ...] = ()
    look: tuple[t.Member, ...] = ()  # checked with the set, since they name its words

    @property
    def key(self) -> str:
        """What the keys of its cards start with. A set may share its id with its edition."""
        return self.id if self.part == "set" else f"{self.id}-{self.part}"

    def as_edition(self, base: Edition | None) -> Edition:
        base = base or Edition((), "", dict.fromkeys(_NUMBERS, 2), ("",))
        return Edition(
            (*base.lineage, self.id),
            self.name,
            {**base.numbers, **self.numbers},
            tuple(word.text for word in self.sexes) or base.sexes,
            self.structure or base.structure,
            tuple(word.text for word in self.colours) or base.colours,
            base.decks,
            tuple(word.text for word in self.when_mixed) or base.when_mixed,
        )


def language_tag(written: str) -> str | None:
    """A language's code in its usual spelling, such as `es-AR`, or `sr-Latn` for `sr@latin`."""
    found = _LANGUAGE.fullmatch(written.lower())
    if not found:
        return None
    language, script, region, modifier, variant = found.groups("")
    script = _SCRIPTS.get(modifier, script.title())
    return "-".join(filter(None, (language, script, region.upper(), variant)))


def parts(files: list[t.File]) -> Iterator[tuple[Part, list[t.File]]]:
    """An edition or a module runs to the next header in its file. All the rest is the set."""
    rest = []
    for file in files:
        rest.append(current := replace(file, declarations=[]))
        for node in file.declarations:
            if node.kind.text == "set":
                current = rest[-1]
            elif node.kind.text in FIELDS:
                current = t.File(file.source, [], [], [])
                yield "edition" if node.kind.text == "edition" else "module", [current]
            current.declarations.append(node)
    yield "set", rest


def header(files: list[t.File], fallback_id: str, part: Part, report: Report) -> Header:
    nodes = [node for file in files for node in file.declarations if node.kind.text == part]
    for extra in nodes[1:]:
        message = f"there is already a `{part}` header"
        help = "a folder is one set: keep one header, or give each set a folder of its own"
        report.error("duplicate-id", extra.span, message, help, ((nodes[0].span, "it is here"),))
    if not nodes:
        id = re.sub(r"\W+", "_", fallback_id).strip("_") or "cards"
        return Header(part, id, fallback_id, Span(files[0].source, 0, 0))

    node = nodes[0]
    of_look = tuple(each for each in node.members if part == "set" and look.is_field(each))
    rest = (each for each in node.members if each not in of_look)
    given = Fields(report, rest, ("format", "language", *FIELDS[part]), f"the {part} header")
    for member in node.members:
        if not isinstance(member, t.Field):
            help = 'a header holds fields only; abilities for everyone go in `rule id "Name":`'
            report.error("wrong-field", member.span, "this line does not fit a header", help)
    given.one("format", _format)
    structure = given.choice("turns", [each.value for each in Structure])
    needed = (*_NUMBERS, "sexes", *_DUNGEON * (structure == DUNGEON))
    lacking = [name for name in needed if given.lacks(name)]
    if part == "edition" and lacking and given.lacks("base") and not node.damaged:
        help = f"add `base: {DEFAULT_EDITION}` to take them from there, or a line for each"
        report.error("missing-field", node.span, f"this lacks {listed(lacking, 'and')}", help)
    numbers = {id: given.number(id, number.least) for id, number in EDITION_NUMBERS.items()}
    return Header(
        part,
        node.id.text,
        node.name.value if node.name else node.id.text,
        node.span,
        given.one("language", _language) or "en",
        given.one("base" if part == "edition" else "edition", fields.word),
        given.each("expands", fields.word),
        given.each("modules", fields.word),
        given.choice("origin", ORIGINS),
        {name: number for name, number in numbers.items() if number is not None},
        given.each("sexes", fields.word),
        given.each("when_mixed", fields.word),
        structure,
        given.each("colours", fields.word),
        of_look,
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
