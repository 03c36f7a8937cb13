"""One card: which fields its role allows, and how its kind and tags add to it."""

from dataclasses import replace

from kickdoor.check import abilities, conditions, fields, lints, tiles, words
from kickdoor.check.abilities import USE_FIELDS
from kickdoor.check.fields import Fields
from kickdoor.check.look import path_in_set
from kickdoor.check.names import Names, Template
from kickdoor.check.scope import Scope, place
from kickdoor.diagnostics import AlreadyReported, Problem, Report, closest, listed
from kickdoor.model import effects as e
from kickdoor.model.cards import Ability, BadStuff, Card, Moment, Noun, Role, Use, endowed
from kickdoor.model.effects import Sort, Type
from kickdoor.model.walk import find, needs_combat, plain_change
from kickdoor.model.words import FORMS, ORIGINS, STATS
from kickdoor.model.words.names import GivenBy, name_word
from kickdoor.syntax import habits
from kickdoor.syntax import tree as t
from kickdoor.syntax.builder import MAX_NUMBER

MAX_COPIES = 100
JOINS = "joins"  # a monster's field, and the ability that it stands for

_PLAY = (*USE_FIELDS, "cost", "effect")
EVERY_CARD = ("copies", "tags", "text", "flavour", "art", "accept", "origin")
ROLE_FIELDS = {
    Role.MONSTER: ("level", "treasures", "kill_levels"),
    Role.ENHANCER: _PLAY,
    Role.CURSE: ("when", "target", "effect", "needs"),
    Role.TRAIT: (*_PLAY, "needs", "plural"),
    Role.ITEM: ("bonus", "gold", "slot", "hands", "only", *_PLAY, "needs"),
    Role.ONESHOT: ("bonus", "gold", "only", *_PLAY),
    Role.ACTION: ("bonus", "traits", *_PLAY, "needs"),
    Role.SPACE: ("cost", "back"),
    Role.ROOM: ("arrows", "back", "links"),
    Role.LINK: ("move", "traits", "back", "symbol"),
    Role.HAZARD: (),
    Role.RULE: (),
}
NEVER_PLAYED = (Role.MONSTER, Role.ROOM, Role.LINK, Role.HAZARD, Role.RULE)
_IN_THE_DUNGEON = {Role.MONSTER: ("dice",), Role.ITEM: ("traits",)}
ALL_FIELDS = {name for names in (EVERY_CARD, *ROLE_FIELDS.values()) for name in names}
_LEAST = {
    id: max(stat.least_printed, -MAX_NUMBER)
    for id, stat in STATS.items()
    if stat.least_printed is not None
}
_EITHER_SIDE = e.Selector(Type.SIDE, e.Term("side", Sort.NOUN), actor=e.YOU)


def card(
    names: Names, report: Report, node: t.Declaration, kind: Noun, home: str, origin: str | None
) -> Card:
    """`home` is the key of its set, and `origin` what that says of its cards."""
    earlier = len(report.diagnostics)
    assert kind.role is not None
    scope, failures = Scope(names, report, kind.role), report.failures
    allowed = (*ROLE_FIELDS[kind.role], *kind.stats, *EVERY_CARD)
    allowed += (*[JOINS] * (kind.role == Role.MONSTER), *(counters := names.counters()))
    if names.edition.structure == "dungeon":
        allowed = (*_IN_THE_DUNGEON.get(kind.role, ()), *allowed)
    owner = f"{'an' if kind.id[0] in 'aeiou' else 'a'} {kind.id}"
    given = Fields(report, node.members, allowed, owner, lambda f: _misplaced(names, kind, f))
    template = names.template(kind.id) or Template(kind.role)
    numbers = {name: given.number(name, least) for name, least in _LEAST.items() if name in given}
    numbers |= {name: given.number(name) for name in (*kind.stats, *counters)}
    tags = (*template.tags, *given.each("tags", lambda value: tag(names, value)))
    live = Scope(names, report, kind.role, still="this field", stance=e.Stance.BENEFIT)
    only = given.each("only", lambda value: conditions.restriction(live, fields.expression(value)))
    if only and isinstance(only[0], e.Not) and not all(isinstance(o, e.Not) for o in only):
        message = "does `not` cover the whole list, or only its first entry?"
        help = "to bar them all, write `not elf or dwarf`; otherwise put the `not` entry last"
        report.error("ambiguous", given.given["only"].span, message, help)
    needs = given.one("needs", lambda value: conditions.condition(live, fields.expression(value)))
    own = abilities.abilities(scope, node.members)
    if JOINS in given and JOINS not in (*kind.stats, *counters):
        own += filter(None, [report.attempt(_joining, scope, given.given[JOINS])])
    if kind.role == Role.ENHANCER:
        numbers["bonus"] = plain_change(own, "level", "strength") or None
    stays = _stays(kind.role, given, (*own, *template.abilities))
    play = _play(scope, node, given, template, owner)
    printed = play is not None and (
        bool(play.cost or play.effect) or any(name in given for name in USE_FIELDS)
    )
    copies = given.number("copies", 0, MAX_COPIES)
    found = Card(
        home,
        node.id.text,
        kind.id,
        node.name.value if node.name else node.id.text,
        kind.role,
        kind.deck or "",
        place(node),
        copies=1 if copies is None else copies,
        numbers={name: value for name, value in numbers.items() if value is not None},
        slot=given.choice("slot", names.nouns(Sort.SLOT)) if "slot" in given else None,
        tags=tuple(dict.fromkeys(tags)),
        traits=given.choices("traits", _bearable(names), "trait") if "traits" in given else (),
        only=_any_of(only),
        needs=needs,
        abilities=(play, *own) if play and printed else tuple(own),
        shared=(*([play] if play and not printed else []), *template.abilities),
        stays=stays,
        text=given.text("text"),
        flavour=given.text("flavour"),
        accepted=given.each("accept", fields.text),
        art=given.one("art", path_in_set),
        origin=given.choice("origin", ORIGINS) or origin,
        back=given.one("back", lambda value: words.card(names, fields.word(value))),
        arrows=tiles.arrows(names, given),
        links=given.one("links", lambda value: tiles.link(names, value)),
        symbol=given.one("symbol", tiles.symbol),
    )
    if grants := [grant for layer in names.layers for grant in layer.grants]:
        found = endowed(found, grants, names.declared())
    if kind.role != Role.ACTION:
        _refuse_fields_as_modifiers(report, node, [name for name in allowed if given.lacks(name)])
    if report.failures == failures:
        for name in (*["level"] * (kind.role == Role.MONSTER), *kind.stats):
            given.require(name, "4" if name == "level" else "1", node)
    if report.failures == failures:
        _lint(scope, found, node, given, play)
    report.diagnostics[earlier:] = map(habits.named, report.diagnostics[earlier:])
    return found


def tag(names: Names, value: t.Value) -> str:
    word = fields.word(value)
    if (found := names.noun(Sort.TAG, word.text)) and not found.lacks:
        return found.id
    if found:
        message = f"every card that is not `{found.lacks}` is `{found.id}` already"
        raise Problem("wrong-value", word.span, message, "leave it out")
    if names.is_broken(word.text):
        raise AlreadyReported
    guess = closest(word.text, names.nouns(Sort.TAG))
    help = f'declare it at the margin: `tag {word.text} "{word.text.title()}"`'
    help = f"did you mean `{guess}`?" if guess else help
    raise Problem("unknown-tag", word.span, f"unknown tag `{word.text}`", help)


def _bearable(names: Names) -> list[str]:
    return [noun.id for noun in names.declared() if noun.sort == Sort.TRAIT and not noun.lacks]


def _misplaced(names: Names, kind: Noun, field: t.Field) -> str | None:
    name = field.name.text
    if names.elsewhere("stat", name):
        return "it belongs to the dungeon game: remove it, or name another `edition` in the header"
    kinds = [names.noun(Sort.KIND, id) for id in names.nouns(Sort.KIND)]
    having = [k.id for k in kinds if k and k.role and name in (*ROLE_FIELDS[k.role], *k.stats)]
    as_stat = "strength" if name == "bonus" else name
    number = field.values[0].span.text
    signed = number if number[0] in "+-" else f"+{number}"
    if kind.role == Role.ENHANCER and as_stat in STATS and Type.MONSTER in STATS[as_stat].owners:
        return f"an enhancer changes its monster: write `{as_stat} {signed}`"
    if having:
        return f"remove it: only {listed(having, 'and')} cards have it"
    return f"to change it, write `{name} {signed}`" if names.stat(name) else None


def _stays(role: Role, given: Fields, held: tuple[Ability, ...]) -> bool:
    """A card stays on the table if it has anything to do there."""
    if role in (Role.ACTION, Role.CURSE):
        standing = any(not getattr(ability, "plays_card", False) for ability in held)
        only_reminders = all(isinstance(ability, e.Manual) for ability in held)
        has_field = any(name in given for name in ("needs", "bonus", "traits"))
        return (standing and not only_reminders) or has_field
    return role in (Role.ITEM, Role.TRAIT)


def _play(
    scope: Scope, node: t.Declaration, given: Fields, template: Template, owner: str
) -> Use | None:
    assert scope.role is not None
    written = abilities.scripts(scope.report, node.members)
    for name in ("cost", "effect"):
        if name in written and name not in ROLE_FIELDS[scope.role]:
            help = "use `bad stuff:`, a trigger such as `before combat:`, or an `ability`"
            help = "a curse is free; put it under `effect:`" if scope.role == Role.CURSE else help
            help = "its reward goes under `after hack:`" if scope.role == Role.SPACE else help
            scope.report.error(
                "wrong-field", written.pop(name).span, f"{owner} has no `{name}`", help
            )
    if scope.role in NEVER_PLAYED:
        return None
    if scope.role == Role.SPACE:
        if "cost" not in written:
            return None
        template = replace(
            template, effect=(e.Action(place(node), "hack", e.YOU), *template.effect)
        )
    if scope.role == Role.ONESHOT and "bonus" in given:
        template = replace(template, target=_EITHER_SIDE, effect=(_boost(given.given["bonus"]),))
    play = replace(abilities.use(scope, node, given, written, template), plays_card=True)
    if scope.role == Role.ONESHOT and not (play.cost or play.effect or "when" in given):
        has_ways = any(isinstance(member, t.Ability) for member in node.members)
        return None if has_ways else play
    if "when" not in given and needs_combat(play):
        # Of a kind's usual times, only those in combat make sense for this card.
        in_combat = [w for w in play.windows if w in (e.Time("any combat"), e.Time("your combat"))]
        play = replace(play, windows=tuple(in_combat) or play.windows)
    return play


def _joining(scope: Scope, field: t.Field) -> Use:
    """`joins: undead` is a way to play a monster into any combat that has such a one."""
    kin = conditions.is_test(scope, e.MONSTERS, tuple((fields.word(v),) for v in field.values))
    window = e.Junction("and", (e.Time("any combat"), kin))
    effect = (e.Action(place(field), "summon", e.YOU, (e.THIS_MONSTER,)),)
    return Use(place(field), JOINS, "", (window,), effect=effect, works="hand", plays_card=True)


def _boost(bonus: t.Field) -> e.Lasting:
    """What a one-shot's `bonus` stands for."""
    side = e.Name("target", Type.SIDE, noun=_EITHER_SIDE.noun)
    change = e.Change("strength", "+", e.Stat("bonus", e.THIS_CARD))
    return e.Lasting(e.Modifier(place(bonus), side, change), e.Duration("this", "combat"))


def _any_of(restrictions: tuple[e.Condition, ...]) -> e.Condition | None:
    """`elf, dwarf` lets either use it, and `not elf, not dwarf` bars both."""
    bans: list[e.Condition] = [test for test in restrictions if isinstance(test, e.Not)]
    allowed = [test for test in restrictions if test not in bans]
    tests = [conditions.joined("or", allowed), *bans] if allowed else bans
    return conditions.joined("and", tests) if tests else None


def _lint(scope: Scope, found: Card, node: t.Declaration, given: Fields, play: Use | None) -> None:
    report = scope.report
    if play:
        lints.use(scope, play, node, given)
    for name, test in (("only", found.only), ("needs", found.needs)):
        if test:
            lints.restriction(scope, test, given.given[name])
    if found.numbers.get("hands", 0) > (hands := scope.names.edition.numbers["hand_slots"]):
        message = f"players have {hands} hands, so few can ever use this"
        report.warn("never-usable", given.given["hands"].span, message, f"write `hands: {hands}`")
    if found.role == Role.MONSTER:
        if not any(isinstance(a, BadStuff) for a in (*found.abilities, *found.shared)):
            help = "add `bad stuff: lose 1 level`, or `bad stuff: nothing` if it is harmless"
            report.warn("no-bad-stuff", node.span, "this monster has no Bad Stuff", help)
        if given.lacks("treasures"):
            help = "add `treasures: 1`, or `treasures: 0` if it has none"
            report.warn("missing-field", node.span, "this monster leaves no treasure", help)
    elif found.role not in (Role.ITEM, Role.TRAIT, Role.SPACE) and not (
        found.stays or found.is_tile
    ):
        acts = any(
            not isinstance(ability, Use) or ability.cost or ability.effect
            for ability in (*found.abilities, *found.shared)
            if not (isinstance(ability, Use) and ability.id and ability in found.shared)
        )
        if not acts and not (found.role == Role.ENHANCER and found.tags):
            help = "add `effect:` and what it does"
            report.warn("no-effect", node.span, "this card does nothing", help)
    if found.role == Role.CURSE and play and any(isinstance(w, Moment) for w in play.windows):
        _refuse_answering_curse(report, play, given)


def _refuse_answering_curse(report: Report, play: Use, given: Fields) -> None:
    """A curse also strikes from behind a door, where there is no event for it to act on."""
    named = filter(None, map(name_word, find(e.Name, play.effect)))
    forms = (FORMS[action.verb] for action in find(e.Action, play.effect))
    if any(word.given_by == GivenBy.EVENT for word in named) or any(form.during for form in forms):
        message = "a curse can also be kicked, and then there is no event for it to act on"
        report.error("wrong-timing", given.given["when"].span, message, "make it a `door` card")


def _refuse_fields_as_modifiers(report: Report, node: t.Declaration, absent: list[str]) -> None:
    for member in node.members:
        match member:
            case t.Modifier(
                rule=t.Change(
                    stat=t.Phrase(words=(t.Word(text=name),), is_plain=True),
                    operator="+" | "-" | "=" as sign,
                    amount=t.Phrase(lone_quantity=t.Integer(value=value)),
                ),
                against=(),
                condition=None,
            ) if name in absent:
                help = f"write `{name}: {'-' * (sign == '-')}{value}`"
                report.error(
                    "wrong-value", member.span, f"this card has no `{name}` to change", help
                )
