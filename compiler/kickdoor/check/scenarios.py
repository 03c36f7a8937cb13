"""Scenarios: their set-up, their moves and their expectations."""

from kickdoor.check import conditions, fields, tiles, words
from kickdoor.check.fields import Fields
from kickdoor.check.scope import Scope, place
from kickdoor.diagnostics import AlreadyReported, Problem, closest, did_you_mean
from kickdoor.model import scenarios as s
from kickdoor.model.effects import Sort, Type
from kickdoor.model.words import MOVES
from kickdoor.syntax import tree as t


def scenario(scope: Scope, node: t.Scenario) -> s.Scenario:
    names, report, edition = scope.names, scope.report, scope.names.edition
    nouns = (noun for noun in names.declared() if noun.sort == Sort.DECK)
    decks = {deck.id if deck.row else f"{deck.id}s": deck.id for deck in nouns}
    is_dungeon = edition.structure == "dungeon"
    lines = [field for field in node.fields if is_dungeon and field.name.text == "map"]
    layout = tiles.Layout(names, report, lines)
    allowed = (*decks, "discards", "empty", "dice", "covers", "variants", *["map"] * is_dungeon)
    allowed += ("middle",) * ("middle" not in decks)
    given = Fields(
        report, [each for each in node.fields if each not in lines], allowed, "a scenario"
    )
    if not node.seats:
        help = "add `player ana:` and, under it, a line such as `level: 3`"
        report.error("missing-field", node.span, "this scenario has no player", help)
    for seat in node.seats:
        report.attempt(scope.bind, seat.name, Type.PLAYER)

    def cards(source: Fields, field: str) -> tuple[str, ...]:
        return source.each(field, lambda value: words.card(names, fields.word(value)))

    seats = []
    for seat in node.seats:
        known = ("level", "sex", "table", "hand", *("room", "health", "gold") * is_dungeon)
        own = Fields(report, seat.fields, known, "a player")
        seats.append(
            s.Seat(
                seat.name.text,
                own.number("level", 1, edition.numbers["winning_level"] - (not is_dungeon)) or 1,
                own.choice("sex", edition.sexes) or edition.sexes[0],
                cards(own, "table"),
                cards(own, "hand"),
                own.one("room", lambda value: layout.room(fields.word(value))) or (0, 0),
                own.number("health", 1),
                own.number("gold"),
            )
        )
    steps = [report.attempt(_step, scope, step) for step in node.steps]
    return s.Scenario(
        node.title.value,
        place(node),
        given.each("covers", lambda value: fields.word(value).text),
        tuple(seats),
        {deck: cards(given, field) for field, deck in decks.items()},
        given.choices("empty", list(decks.values()), "deck"),
        cards(given, "discards"),
        given.each("dice", lambda value: _face(scope, value)),
        given.choices("variants", names.variants(), "variant"),
        tuple(step for step in steps if step),
        layout.placed,
        () if "middle" in decks else cards(given, "middle"),
    )


def _face(scope: Scope, value: t.Value) -> int:
    """The monster die shows colours, which are its faces in order."""
    colours = scope.names.edition.colours
    if value.span.text in colours:
        return colours.index(value.span.text) + 1
    return fields.integer(value, "dice", 1)


def _step(scope: Scope, node: t.Step) -> s.Step:
    does: s.Doing
    match node:
        case t.Move():
            does = _move(scope, node)
        case t.Resolution():
            does = s.Resolve(words.event(scope, (node.until,))[0] if node.until else None)
        case t.Expectation(condition=test):
            groups = conditions.alternatives(test) if isinstance(test, t.Logic) else []
            parts = groups[0] if len(groups) == 1 else [test]
            still = scope.standing("`expect`")
            does = s.Expect(
                tuple(s.Claim(part.span.text, conditions.condition(still, part)) for part in parts)
            )
    return s.Step(node.span.line, node.span.text, does)


def _move(scope: Scope, node: t.Move) -> s.Move:
    player = words.one_of(node.player, scope.bindings, "player")
    verb = words.listed_word(scope, node.verb, MOVES, "move", "unknown-verb")
    parts, written = MOVES[verb].parts, dict(node.arguments)
    if (
        len(written) < len(node.arguments)
        or any(
            word not in parts or (p[1:] and not parts[word].several) for word, p in written.items()
        )
        or any(part.needed and word not in written for word, part in parts.items())
    ):
        usage = f"{player} {verb} {MOVES[verb].usage}".strip()
        raise Problem(
            "wrong-arguments", node.span, f"`{verb}` is not used this way", f"write `{usage}`"
        )
    arguments = {
        word: tuple(_pick(scope, pick, parts[word].allowed) for pick in picks)
        for word, picks in written.items()
    }
    return s.Move(player, verb, arguments, node.refused)


def _pick(scope: Scope, node: t.Pick, allowed: tuple[str, ...]) -> s.Pick:
    if node.name is None:
        if "number" not in allowed:
            raise words.wrong_type(node.span, "a number", f"a {allowed[0]}", "write its id")
        return s.Pick("number", "", node.number)
    word, names = node.name.text, scope.names
    owner = words.one_of(node.owner, scope.bindings, "player") if node.owner else None
    if "player" in allowed and word in scope.bindings and not (owner or node.number):
        return s.Pick("player", word)
    if "card" in allowed and (key := names.card(word)):
        return s.Pick("card", key, node.number, owner)
    if "yes" in allowed and word in names.edition.colours:
        return s.Pick("colour", word, names.edition.colours.index(word))
    known = [each for each in allowed if each not in ("player", "card", "ability", "number")]
    if word in known and not owner and (word == "option") == (node.number is not None):
        return s.Pick("word", word, node.number)
    if "ability" in allowed:
        ids = [id for layer in names.layers for id in layer.abilities]
        if word not in ids and any(layer.broken for layer in names.layers):
            raise AlreadyReported
        if word not in ids:
            help = did_you_mean(word, ids, "use the id that follows `ability` on the card")
            raise Problem("unknown-word", node.span, f"unknown ability `{word}`", help)
        return s.Pick("ability", word)
    known += scope.bindings if "player" in allowed else []
    if "card" in allowed and not closest(word, known):
        words.card(names, node.name)
    help = did_you_mean(word, known) if known else "write a number"
    help = "write `option 1`, `option 2` and so on" if word == "option" else help
    raise Problem("unknown-word", node.span, f"`{node.span.text}` does not fit here", help)
