"""The words that a set or an edition declares: kinds, decks, slots, tags and traits."""

from kickdoor.check import abilities, cards
from kickdoor.check.fields import Fields
from kickdoor.check.names import Names, Template
from kickdoor.check.scope import Scope
from kickdoor.diagnostics import Report
from kickdoor.model import effects as e
from kickdoor.model.cards import Noun, Role
from kickdoor.model.effects import Sort
from kickdoor.syntax import tree as t

# In the order in which they can be declared, since later ones name earlier ones.
FIELDS = {
    Sort.DECK: ("plural",),
    Sort.SLOT: ("plural", "limit"),
    Sort.KIND: ("plural", "limit", "role", "deck", "tags", "when", "target"),
    Sort.TAG: ("plural", "limit", "lacks", "applies"),
    Sort.TRAIT: ("plural", "kind", "lacks"),
}
_CARD_ROLES = [role for role in Role if role != Role.RULE]


def noun(names: Names, report: Report, node: t.Declaration) -> tuple[Noun, Fields]:
    sort = Sort(node.kind.text)
    given = Fields(report, node.members, FIELDS[sort], f"a {sort}")
    if sort == Sort.KIND:
        given.require("role", "item", node)
        given.require("deck", "door", node)
    role = given.choice("role", _CARD_ROLES)
    kinds = names.nouns(Sort.KIND)
    limit = given.number("limit")
    found = Noun(
        node.id.text,
        sort,
        node.name.value if node.name else node.id.text,
        plural=given.text("plural"),
        limit=1 if sort == Sort.SLOT and limit is None else limit,
        role=Role(role) if role else None,
        deck=given.choice("deck", names.nouns(Sort.DECK)),
        kind=given.choice("kind", kinds, "unknown-kind"),
        lacks=given.choice("lacks", kinds if sort == Sort.TRAIT else names.nouns(Sort.TAG)),
    )
    return found, given


def template(
    names: Names, report: Report, node: t.Declaration, declared: Noun, given: Fields
) -> Template | None:
    """The abilities that a kind or a tag hands on to its cards, checked once for all of them."""
    applies = given.choice("applies", names.nouns(Sort.KIND), "unknown-kind")
    kind = names.noun(Sort.KIND, applies) if applies else declared
    role = kind.role if kind else None
    written = abilities.scripts(report, node.members)
    plays = declared.sort == Sort.KIND and role != Role.MONSTER
    for member in node.members:
        is_play = isinstance(member, t.Script) and member.name.text != "bad stuff"
        is_timing = isinstance(member, t.Field) and member.name.text in ("when", "target")
        if is_play or (is_timing and member.name.text in given):  # type: ignore[union-attr]
            if not plays:
                help = "put it in an `ability`"
                report.error(
                    "wrong-field", member.span, f"this {declared.sort} is never played", help
                )
        elif not isinstance(member, t.Field) and role is None and given.lacks("applies"):
            help = "only a kind, or a tag with a line such as `applies: monster`, has abilities"
            report.error("wrong-field", member.span, "no card gets this ability", help)
    if role is None:
        return None
    scope = Scope(names, report, role)
    held = tuple(abilities.abilities(scope, node.members))
    tags = given.each("tags", lambda value: cards.tag(names, value))
    if not plays:
        return Template(role, abilities=held, tags=tags)
    given.given.pop("limit", None)  # how many one may have, not how often one is played
    play = abilities.use(scope, node, given, written, Template(role, target=_TARGETS.get(role)))
    return Template(role, play.windows, play.target, play.cost, play.effect, held, tags)


# A curse always has a victim, and an enhancer a monster.
_TARGETS = {
    Role.CURSE: e.Selector(e.Type.PLAYER, e.Term("player", Sort.NOUN), actor=e.YOU),
    Role.ENHANCER: e.Selector(
        e.Type.MONSTER, e.Term("monster", Sort.KIND), zone="combat", actor=e.YOU
    ),
}
