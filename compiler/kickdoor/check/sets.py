"""A whole set: first every name is declared, and then each declaration is checked."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

from kickdoor.check import cards, declarations, scenarios, words
from kickdoor.check.fields import Fields
from kickdoor.check.header import Header
from kickdoor.check.look import look
from kickdoor.check.names import Layer, Names
from kickdoor.check.scope import Scope, reserved
from kickdoor.diagnostics import Report, closest, did_you_mean, listed
from kickdoor.model.cards import Ability, Card, Noun, Role
from kickdoor.model.effects import Identity, Sort
from kickdoor.model.library import CardSet, Edition
from kickdoor.model.scenarios import Scenario
from kickdoor.model.walk import find
from kickdoor.model.words import RESERVED
from kickdoor.syntax import tree as t

if TYPE_CHECKING:
    from kickdoor.check.recall import Recall

Model = TypeVar("Model")
_RULES = {id: Noun(id, Sort.KIND, id, role=Role.RULE) for id in ("rule", "variant")}
_A_KIND = "write {}; other kinds come with `edition:` or `modules:` in the header, or with `kind`"


def check_set(
    files: list[t.File],
    header: Header,
    edition: Edition,
    beneath: list[Layer],
    report: Report,
    recall: "Recall | None" = None,
) -> tuple[CardSet, Layer]:
    """`beneath` holds what the set expands, and last its edition and modules."""
    names, home = Names(edition, Layer(colours=edition.colours), *beneath), header.key
    nodes = [node for file in files for node in file.declarations if node.kind.text != header.part]
    nodes = [node for node in nodes if _has_sound_id(node, names.own, report)]
    declared = _declare_words(names, report, nodes, header)
    kinds = _declare_cards(names, report, nodes, header)
    report.card = None
    for node, noun, given in declared:
        declarations.hand_on(names, report, node, noun, given)
    for node in [node for node, _ in kinds if _is_for_cards(node)]:
        given = Fields(report, node.members, ("applies",), "a rule for cards")
        declarations.grant(names, report, node, given)
    kinds = [(node, kind) for node, kind in kinds if not _is_for_cards(node)]
    if recall:
        recall.begin(names, header)
    run = recall.checked if recall else _afresh
    checked: list[Card] = []
    for node, kind in kinds:
        report.card = node.id.text
        check = partial(cards.card, names, node=node, kind=kind, home=home, origin=header.origin)
        checked.append(run(node, kind.id, report, check))
    _check_copies(report, header, checked, [node for node, _ in kinds])
    _warn_of_twin_names(report, [node for node, _ in kinds])
    names.own.starts = [card.id for card in checked if card.links]
    report.card = None
    if header.part == "set" and not names.own.broken:
        held = [card.abilities for card in checked] + [
            grant.abilities for grant in names.own.grants
        ]
        _warn_of_unused_tags(names, report, declared, files, held)
    starts = tuple(names.own.starts)
    tests = tuple(
        run(node, starts, report, partial(scenario, names, node))
        for file in files
        for node in file.scenarios
    )
    cardset = CardSet(
        header.key,
        header.name,
        header.part,
        header.language,
        replace(edition, decks=tuple(names.piles())) if header.part == "edition" else edition,
        tuple(names.own.nouns.values()),
        tuple(card for card in checked if card.role != Role.RULE),
        tuple(card for card in checked if card.role == Role.RULE),
        tuple(names.own.grants),
        tests,
        header.numbers.get("max_players", 0) if header.part == "set" else 0,
        look(header.look, names, report),
    )
    return cardset, names.own


def _afresh(
    _node: t.Node, _given: object, report: Report, check: Callable[[Report], Model]
) -> Model:
    return check(report)


def scenario(names: Names, node: t.Scenario, report: Report) -> Scenario:
    return scenarios.scenario(Scope(names, report, None, None), node)


def _is_for_cards(node: t.Declaration) -> bool:
    return node.kind.text == "rule" and "applies" in node.fields


def check_edition(names: Names, report: Report, header: Header) -> None:
    for word in header.when_mixed:
        report.attempt(words.one_of, word, names.variants(), "variant")
    for word in (*header.sexes, *header.colours):
        report.attempt(words.one_of, word, names.nouns(Sort.TRAIT), "trait", "unknown-trait")
    is_dungeon = names.edition.structure == "dungeon"
    if is_dungeon and (len(names.piles()) < 3 or not names.edition.colours):
        message = "a dungeon needs `colours`, and three decks: monsters, treasures and a third"
        report.error("missing-field", header.span, message, "write `base: quest`")
    elif len(names.piles()) < 2:
        message = "an edition needs two decks: one for its doors and one for its treasures"
        report.error("missing-field", header.span, message, "add `modules: basics`")
    if names.edition.numbers["min_players"] > names.edition.numbers["max_players"]:
        message = "`min_players` is more than `max_players`"
        report.error("wrong-value", header.span, message, "lower the one or raise the other")


def _check_copies(
    report: Report, header: Header, checked: list[Card], nodes: list[t.Declaration]
) -> None:
    backs, roles = {card.back for card in checked}, {card.key: card.role for card in checked}
    for card, node in zip(checked, nodes, strict=True):
        report.card = card.id
        if card.back and card.role != (role := roles.get(card.back, card.role)) and card.is_tile:
            message = f"the back of a {card.role} is a {card.role} too, and not a {role}"
            report.error("wrong-value", node.span, message, "name another card under `back`")
        elif card.copies and card.key in backs:
            message = "this is the back of another card, so it is no card of its own"
            report.error("wrong-value", node.span, message, "add `copies: 0`")
        elif card.copies and card.role != Role.RULE and header.part != "set":
            message = f"this card stands under the {header.part} header, but cards belong to a set"
            help = 'put a line such as `set my_set "My Set"` above it, or move it to another file'
            report.error("wrong-field", node.span, message, help)
            return


def _has_sound_id(node: t.Declaration, layer: Layer, report: Report) -> bool:
    id, report.card = node.id.text, node.id.text
    is_dice = id[0] == "d" and id[1:].isascii() and id[1:].isdecimal()
    if node.damaged:
        layer.broken.add(id)
        return False
    if id in RESERVED or is_dice:
        report.add(reserved(node.id).diagnostic)
        layer.broken.add(id)
        return False
    if not (node.name and node.name.value.strip()):
        name = f'"{id.replace("_", " ").title()}"{":" if node.members else ""}'
        help = f"write `{node.kind.text} {id} {name}`"
        report.error("missing-field", node.span, "this has no printed name", help)
    return True


def _is_first(seen: dict[str, t.Declaration], node: t.Declaration, report: Report) -> bool:
    first = seen.setdefault(node.id.text, node)
    if first is not node:
        message = f"the id `{node.id.text}` is used twice"
        help = "give one of them another id; for more of the same card, write `copies: 2`"
        report.error("duplicate-id", node.id.span, message, help, ((first.id.span, "first here"),))
    return first is node


def _sort_of(names: Names, node: t.Declaration, nodes: list[t.Declaration]) -> str:
    """What a declaration declares. A kind that is called `counter` keeps its cards."""
    said = node.kind.text
    if said != declarations.COUNTER or names.noun(Sort.KIND, said):
        return said
    is_a_kind = any((each.kind.text, each.id.text) == ("kind", said) for each in nodes)
    return said if is_a_kind else Sort.STAT


def _declare_words(
    names: Names, report: Report, nodes: list[t.Declaration], header: Header
) -> list[tuple[t.Declaration, Noun, Fields]]:
    report.card, declared = None, []
    nodes = [n for n in nodes if n.kind.text in (*declarations.FIELDS, declarations.COUNTER)]
    for sort in declarations.FIELDS:
        seen: dict[str, t.Declaration] = {}
        for node in nodes:
            if _sort_of(names, node, nodes) != sort or not _is_first(seen, node, report):
                continue
            noun, given = declarations.noun(names, report, node)
            earlier = names.noun(sort, noun.id)
            if sort == Sort.DECK and header.part == "set":
                help = f"use one of the edition's: {', '.join(names.nouns(sort))}"
                message = "only an edition or a module declares decks"
                report.error("wrong-field", node.span, message, help)
            elif earlier and earlier.id == noun.id and earlier.is_listing:
                names.own.declare(noun := replace(noun, replaces=True))
                declared.append((node, noun, given))
            elif earlier and earlier.id == noun.id and sort == Sort.TAG and _only_lists(node):
                names.own.declare(noun := replace(earlier, extends=True, replaces=False))
                declared.append((node, noun, given))
            elif earlier and earlier.id == noun.id and (node.members or sort == Sort.KIND):
                message = f"the {sort} `{noun.id}` is already declared"
                report.error("duplicate-id", node.id.span, message, "use it, or pick another id")
            elif sort == Sort.KIND and not (noun.role and noun.deck):
                names.own.broken.add(noun.id)
            elif not earlier or earlier.id != noun.id:
                names.own.declare(noun)
                declared.append((node, noun, given))
    return declared


def _only_lists(node: t.Declaration) -> bool:
    return [isinstance(m, t.Field) and m.name.text for m in node.members] == ["cards"]


def _declare_cards(
    names: Names, report: Report, nodes: list[t.Declaration], header: Header
) -> list[tuple[t.Declaration, Noun]]:
    seen: dict[str, t.Declaration] = {}
    declared, kind_of = [], cache(partial(names.noun, Sort.KIND))
    for node in nodes:
        id, said, report.card = node.id.text, node.kind.text, node.id.text
        names.own.abilities |= node.ability_ids
        if _sort_of(names, node, nodes) in declarations.FIELDS:
            continue
        kind = _RULES.get(said) or kind_of(said)
        if kind is None or kind.role is None or kind.id != said:
            known = [
                *names.nouns(Sort.KIND),
                *_RULES,
                "set",
                "tag",
                "kind",
                "slot",
                "counter",
                "scenario",
            ]
            if not names.is_broken(said):
                help = did_you_mean(said, known, _A_KIND.format(listed(names.nouns(Sort.KIND))))
                report.error("unknown-kind", node.kind.span, f"unknown kind `{said}`", help)
            names.own.broken.add(id)
            # Go on as the likeliest kind, so that the card's other mistakes are found too.
            kind = names.noun(Sort.KIND, closest(said, known) or "")
            if kind is None or kind.role is None:
                continue
        declared.append((node, kind))
        if not _is_first(seen, node, report):
            continue
        if cards.JOINS in node.fields:
            names.own.abilities.add(cards.JOINS)
        if said == "variant":
            names.own.variants.add(id)
        elif kind.role != Role.RULE:
            names.own.declare_card(id, f"{header.key}.{id}", kind.role)
        if kind.role == Role.TRAIT:
            _declare_trait(names, report, node, kind)
    return declared


def _declare_trait(names: Names, report: Report, node: t.Declaration, kind: Noun) -> None:
    """`race goblin` makes its holder a goblin, and declares that trait if it is new."""
    id = node.id.text
    known = names.noun(Sort.TRAIT, id)
    if known is None or known.id != id:
        plurals = [m for m in node.members if isinstance(m, t.Field) and m.name.text == "plural"]
        plural = Fields(report, plurals[:1], ("plural",), "").text("plural")
        name = node.name.value if node.name else id
        names.own.declare(Noun(id, Sort.TRAIT, name, plural, kind=kind.id))
    elif known.kind != kind.id:
        what = f"a {known.kind}" if known.kind else "a trait that no card gives"
        message = f"`{id}` is already {what}, so it cannot be a {kind.id}"
        report.error("duplicate-id", node.id.span, message, "give this card another id")


def _warn_of_twin_names(report: Report, nodes: list[t.Declaration]) -> None:
    seen: dict[str, tuple[str, t.Text]] = {}
    for node in nodes:
        if node.name:
            id, first = seen.setdefault(node.name.value.casefold(), (node.id.text, node.name))
            if id != node.id.text:
                report.card = node.id.text
                report.warn(
                    "duplicate-name",
                    node.name.span,
                    f"two cards are called {node.name.span.text}",
                    "rename one; for more of the same card, write `copies: 2`",
                    ((first.span, "the other is here"),),
                )


def _warn_of_unused_tags(
    names: Names,
    report: Report,
    declared: list[tuple[t.Declaration, Noun, Fields]],
    files: list[t.File],
    abilities: list[tuple[Ability, ...]],
) -> None:
    if not any(noun.sort == Sort.TAG for _, noun, _ in declared):
        return
    written = {
        value.span.text
        for file in files
        for node in file.declarations
        for member in node.members
        if isinstance(member, t.Field) and member.name.text == "tags"
        for value in member.values
    }
    borne = {tag.id for word in written if (tag := names.noun(Sort.TAG, word))}
    borne |= {noun.alias or "" for _, noun, _ in declared}
    borne |= {noun.id for _, noun, given in declared if "cards" in given}
    if all(noun.id in borne or noun.lacks for _, noun, _ in declared if noun.sort == Sort.TAG):
        return  # which spares a search of every ability
    given_tags = {rule.word.id for rule in find(Identity, *abilities) if rule.holds}
    borne |= given_tags | {noun.id for _, noun, _ in declared if noun.alias in given_tags}
    for node, noun, _ in declared:
        if noun.sort == Sort.TAG and not noun.lacks and noun.id not in borne:
            help = f"add `tags: {noun.id}` to a card, or remove the tag"
            report.warn("unused-tag", node.id.span, f"no card bears the tag `{noun.id}`", help)
