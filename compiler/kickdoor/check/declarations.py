"""The words that a set or an edition declares, and the abilities that they hand on to cards."""

from dataclasses import replace

from kickdoor.check import abilities, cards, fields, words
from kickdoor.check.fields import Fields
from kickdoor.check.names import Names, Template, can_be_hidden
from kickdoor.check.scope import Scope
from kickdoor.diagnostics import Problem, Report
from kickdoor.model import effects as e
from kickdoor.model.cards import Grant, Noun, Role
from kickdoor.model.effects import Sort
from kickdoor.model.words import STATS
from kickdoor.model.words.stats import is_limit
from kickdoor.syntax import tree as t

# In the order in which they can be declared, since later ones name earlier ones.
FIELDS = {
    Sort.STAT: (),
    Sort.DECK: ("plural", "row", "by"),
    Sort.SLOT: ("plural", "limit"),
    Sort.TAG: ("plural", "limit", "by", "lacks", "alias", "applies", "cards", "reminder"),
    Sort.KIND: (
        *("plural", "limit", "by", "alias", "role", "deck", "tags", "stats", "exempt"),
        *("when", "target"),
    ),
    Sort.TRAIT: ("plural", "kind", "lacks"),
}
COUNTER = "counter"  # declares a stat that verbs change
_CARD_ROLES = [role for role in Role if role != Role.RULE]
_ALIASED = (Sort.KIND, Sort.TAG, Sort.SLOT)

_ON_ITEMS = [name for name in cards.ROLE_FIELDS[Role.ITEM] if name in STATS]


def noun(names: Names, report: Report, node: t.Declaration) -> tuple[Noun, Fields]:
    is_counter = node.kind.text == COUNTER
    sort = Sort.STAT if is_counter else Sort(node.kind.text)
    given = Fields(
        report,
        node.members,
        ("plural", "lasts") if is_counter else FIELDS[sort],
        f"a {node.kind.text}",
    )
    kinds, limit = names.nouns(Sort.KIND), given.number("limit")
    alias = given.choice("alias", [n.id for n in names.declared() if n.sort in _ALIASED])
    same = names.noun(Sort.KIND, alias) if alias and sort == Sort.KIND else None
    if sort == Sort.KIND and not same and (alias or given.lacks("alias")):
        given.require("role", "item", node)
        given.require("deck", "door", node)
    role, same = given.choice("role", _CARD_ROLES), same or Noun("", sort, "")
    limited = [each.id for each in names.declared() if each.limit is not None]
    found = Noun(
        node.id.text,
        sort,
        node.name.value if node.name else node.id.text,
        plural=given.text("plural"),
        limit=1 if sort == Sort.SLOT and limit is None else limit,
        role=Role(role) if role else same.role,
        deck=given.choice("deck", names.nouns(Sort.DECK)) or same.deck,
        kind=given.choice("kind", kinds, "unknown-kind"),
        lacks=given.choice("lacks", kinds if sort == Sort.TRAIT else names.nouns(Sort.TAG)),
        alias=same.alias or alias,
        by=given.choice("by", [*names.nouns(Sort.STAT), *_ON_ITEMS], "unknown-stat"),
        row=given.each("row", lambda value: fields.integer(value, "row", 0, cards.MAX_COPIES)),
        stats=(*same.stats, *given.choices("stats", names.nouns(Sort.STAT), "stat")),
        exempt=(*same.exempt, *given.choices("exempt", limited, "limit")),
        counts_for=given.choice("lasts", ("play", "game")) or "play" if is_counter else None,
        reminder=given.text("reminder"),
    )
    report.attempt(_check_fit, names, node, found, given, same)
    return found, given


def _check_fit(names: Names, node: t.Declaration, found: Noun, given: Fields, same: Noun) -> None:
    """Fields that are each right, but not together."""
    is_taken = (found.id in STATS and not can_be_hidden(found.id)) or found.id in cards.ALL_FIELDS
    if found.sort == Sort.STAT and (is_taken or is_limit(found.id)):
        message = f"`{found.id}` is a stat or a field already"
        raise Problem("duplicate-id", node.id.span, message, "use it, or pick another id")
    if "row" in given:
        given.require("by", "layer", node)
    elif "by" in given:
        given.require("row" if found.sort == Sort.DECK else "limit", "2", node)
    if same.role and found.role != same.role:
        message = f"an alias of `{same.id}` has its role, `{same.role}`"
        raise Problem("wrong-value", given.given["role"].span, message, "leave out `role`")
    if found.role in (Role.ROOM, Role.LINK, Role.HAZARD) and names.edition.structure != "dungeon":
        message = f"the role `{found.role}` belongs to the dungeon game"
        help = "pick another role, or name another `edition` in the set's header"
        raise Problem("wrong-edition", node.span, message, help)
    deck = names.noun(Sort.DECK, found.deck or "")
    if deck and found.role and bool(deck.row) != (found.role == Role.SPACE):
        message = "spaces are the cards of a deck with a `row`, and only they"
        help = "write `role: space`" if deck.row else "name a deck that has `row` and `by`"
        raise Problem("wrong-value", node.span, message, help)
    if deck and deck.by and found.role and deck.by not in found.stats:
        message = f"the row of `{deck.id}` is sorted by `{deck.by}`, which this kind lacks"
        raise Problem("missing-field", node.span, message, f"add `stats: {deck.by}`")


def hand_on(names: Names, report: Report, node: t.Declaration, word: Noun, given: Fields) -> None:
    """Check the abilities of a kind or a tag, once for all the cards that get them."""
    if "cards" in given:
        keys = given.each("cards", lambda value: words.card(names, fields.word(value)))
        names.own.nouns[word.sort, word.id] = replace(word, cards=keys)
    if word.sort == Sort.KIND and word.role:
        names.own.templates[word.id] = _template(Scope(names, report, word.role), node, word, given)
    elif "applies" in given:
        grant(names, report, node, given, word.id)
    elif given.lacks("applies"):
        _refuse_play(report, node, given)
        for member in node.members:
            if not isinstance(member, t.Field | t.Script):
                help = "only a kind, or a tag with a line such as `applies: monster`, has abilities"
                report.error("wrong-field", member.span, "no card gets this ability", help)


def grant(names: Names, report: Report, node: t.Declaration, given: Fields, *tags: str) -> None:
    """The abilities of a tag or a rule, for the cards that its `applies` describes."""
    _refuse_play(report, node, given)
    for role, described in given.each("applies", lambda value: _described(names, value)):
        held = abilities.abilities(Scope(names, report, role), node.members)
        names.own.grants.append(Grant(frozenset((*tags, *described)), role, tuple(held)))


def _described(names: Names, value: t.Value) -> tuple[Role, list[str]]:
    if not isinstance(value, t.Phrase) or not value.is_plain:
        help = "write a kind, with any tags in front: `applies: undead monster`"
        raise Problem("wrong-value", value.span, "I need a kind of card here", help)
    *tags, last = value.words
    kind = names.noun(Sort.KIND, words.one_of(last, names.nouns(Sort.KIND), "kind", "unknown-kind"))
    assert kind is not None and kind.role is not None
    known = names.nouns(Sort.TAG)
    return kind.role, [*(words.one_of(tag, known, "tag", "unknown-tag") for tag in tags), kind.id]


def _refuse_play(report: Report, node: t.Declaration, given: Fields) -> None:
    scripts = (m for m in node.members if isinstance(m, t.Script) and m.name.text != "bad stuff")
    for member in (*scripts, *(given.given[name] for name in ("when", "target") if name in given)):
        message = f"this {node.kind.text} is never played"
        report.error("wrong-field", member.span, message, "put it in an `ability`")


def _template(scope: Scope, node: t.Declaration, kind: Noun, given: Fields) -> Template:
    assert kind.role is not None
    names, written = scope.names, abilities.scripts(scope.report, node.members)
    base = names.template(kind.alias or "") or Template(kind.role, target=_TARGETS.get(kind.role))
    found = replace(
        base,
        abilities=(*base.abilities, *abilities.abilities(scope, node.members)),
        tags=(*base.tags, *given.each("tags", lambda value: cards.tag(names, value))),
    )
    if kind.role in cards.NEVER_PLAYED:
        _refuse_play(scope.report, node, given)
        return found
    given.given.pop("limit", None)  # how many one may have, not how often one is played
    play = abilities.use(scope, node, given, written, base)
    return replace(
        found, windows=play.windows, target=play.target, cost=play.cost, effect=play.effect
    )


# A curse always has a victim, and an enhancer a monster.
_TARGETS = {
    Role.CURSE: e.Selector(e.Type.PLAYER, e.Term("player", Sort.NOUN), actor=e.YOU),
    Role.ENHANCER: e.Selector(
        e.Type.MONSTER, e.Term("monster", Sort.KIND), zone="combat", actor=e.YOU
    ),
}
