"""Turns a scenario's moves into answers to the game's decisions."""

from collections.abc import Sequence
from contextlib import suppress

from kickdoor.model.scenarios import Move, Pick
from kickdoor.model.words import MOVES
from kickdoor.playtest.stage import Failure, Stage
from kickdoor.runtime.data.decisions import CHANCES, DONE, END, NO, PASS, YES, Decision, Option
from kickdoor.runtime.data.state import Card, Player, Side, Thing
from kickdoor.runtime.dungeon.grid import DIRECTIONS
from kickdoor.runtime.errors import OutOfDice

_VERBS = {action: verb for verb in reversed(MOVES) for action in MOVES[verb].actions}
_WORDS = {"yes": YES, "no": NO, "nothing": DONE}


class Illegal(Failure):
    """The move cannot be made, which is what `refuse` hopes for."""


def spelt(thing: Thing | None) -> str:
    if isinstance(thing, Card):
        return thing.face.key.partition(".")[2]
    return thing.name if thing else ""


def _written(option: Option) -> str:
    """An option as a scenario would write it."""
    match option.action:
        case "pick" | "blind":
            return spelt(option.target)
        case "branch" | "number":
            return f"{'option ' * (option.action == 'branch')}{option.number}"
        case "colour":
            return f"colour {option.number + 1}"
        case "go" | "jump":
            return f"{_VERBS[option.action]} {DIRECTIONS[option.number]}"
        case "yes" | "no" | "done":
            return option.action.replace("done", "nothing")
    if option.action == "use" and option.use:
        move = f"uses {option.use.id}"
    elif option.action == "hack":
        move = "hacks"
    else:
        move = f"{_VERBS.get(option.action, option.action)} {spelt(option.card)}".strip()
    joint = {"ask": " ", "offer": " to "}.get(option.action, " on ")
    return f"{move}{joint}{spelt(option.target)}" if option.target else move


def _listed(options: Sequence[Option]) -> str:
    return ", ".join(dict.fromkeys(_written(each) for each in options if each.action != "back"))


def unanswered(decision: Decision) -> Failure:
    about = f" for {decision.source.face.name}" if decision.source else ""
    return Failure(
        f"{decision.player.name} must first choose ({decision.reason}{about}); add a line "
        f"`{decision.player.name} chooses …`. The options: {_listed(decision.options)}"
    )


def _names(pick: Pick, thing: Thing | None) -> bool:
    if isinstance(thing, Card):
        is_theirs = pick.owner is None or (
            thing.owner is not None and thing.owner.name == pick.owner
        )
        return pick.sort == "card" and thing.face.key == pick.id and is_theirs
    sort = "player" if isinstance(thing, Player) else "word"
    return isinstance(thing, Player | Side) and (pick.sort, pick.id) == (sort, thing.name)


def _nth(pick: Pick, options: list[Option]) -> list[Option]:
    return options[pick.number - 1 : pick.number] if pick.number else options


def _matching(move: Move, options: list[Option]) -> list[Option]:
    found = [option for option in options if option.action in MOVES[move.verb].actions]
    first = move.arguments.get("to" if move.verb == "offers" else "", ())
    for pick in first[: not MOVES[move.verb].picks_afterwards]:
        if pick.sort == "word":
            found = [option for option in found if DIRECTIONS[option.number] == pick.id]
        elif pick.sort == "ability":
            found = [option for option in found if option.use and option.use.id == pick.id]
        elif pick.sort == "player":
            found = [option for option in found if _names(pick, option.target)]
        else:
            cards = list(dict.fromkeys(o.card for o in found if _names(pick, o.card)))
            chosen = cards[pick.number - 1 : pick.number] if pick.number else cards
            found = [option for option in found if option.card in chosen]
    for pick in move.arguments.get("to" if move.verb == "jumps" else "on", ()):
        found = _nth(pick, [option for option in found if _names(pick, option.target)])
    return found


def make(stage: Stage, move: Move, following: Move | None) -> bool:
    """Make a move. Says whether the `chooses` that follows it was used up as its target."""
    if move.verb == "chooses":
        choose(stage, move)
        return False
    found = _await(stage, move)
    targets = {option.target for option in found}
    is_open = len(targets) > 1 and None not in targets and "on" not in move.arguments
    if is_open and not move.refused:
        answer = following if following and following.verb == "chooses" else None
        picks = answer.arguments[""] if answer and answer.player == move.player else ()
        named = [
            o for pick in picks for o in _nth(pick, [o for o in found if _names(pick, o.target)])
        ]
        if not named:
            raise Failure(f"say on what, with `on`. The options: {_listed(found)}")
        found = named
    stage.answer(_plainest(stage, found))
    _fill_in(stage, move)
    return is_open


def _plainest(stage: Stage, found: list[Option]) -> Option:
    """One with no target if there is one, and of a combat's dice the lowest."""
    dice = stage.state.combat.rolled if stage.state.combat else []
    is_for_a_die = stage.decision is not None and stage.decision.reason == "rolled"
    return min(
        found, key=lambda o: (o.target is not None, is_for_a_die and dice[o.number][1].amount)
    )


def _await(stage: Stage, move: Move) -> list[Option]:
    """Have everyone pass until the move is possible."""
    seen: list[Option] = []
    while decision := stage.decision:
        if decision.kind not in CHANCES:
            raise Illegal(*unanswered(decision).args)
        if decision.player.name == move.player:
            if found := _matching(move, decision.options):
                return found
            seen += [option for option in decision.options if option != PASS]
        if decision.player.reborn and decision.options == [END]:
            stage.answer(END)  # death has ended this turn already
        elif PASS not in decision.options or _closes_combat(stage, decision):
            could = (
                f"{move.player} could: {_listed(seen)}" if seen else f"{move.player} can do nothing"
            )
            raise Illegal(f"that move is not legal now; {could}")
    raise Illegal("the game is over")


def _closes_combat(stage: Stage, decision: Decision) -> bool:
    """Pass, unless that turns out to close the combat or to roll its dice."""
    combat, before = stage.state.combat, len(stage.history)
    rolled = len(combat.rolled) if combat else 0

    def is_closed() -> bool:
        moved_on = combat is not None and (combat.decided or len(combat.rolled) > rolled)
        return decision.kind == "combat" and moved_on

    try:
        stage.answer(PASS)
    except OutOfDice:
        if not is_closed():
            raise
    if is_closed():
        stage.rewind(before)
        return True
    return False


def _fill_in(stage: Stage, move: Move) -> None:
    """Answer the questions that make up a sale, a trade or a request for help."""
    given = move.arguments
    if MOVES[move.verb].picks_afterwards:
        _pick_all(stage, _cards(given.get("", ())))
        _name_gold(stage, given.get("", ()), "drop_gold", "pick_up_gold")
    elif move.verb == "offers":
        _pick_all(stage, _cards(given.get("", ())))
        _name_gold(stage, given.get("", ()), "offer_gold")
        _name_gold(stage, given.get("for", ()), "want_gold")
        _pick_all(stage, _cards(given.get("for", ())))
    elif move.verb == "asks":
        _pick_all(stage, given.get("offering", (Pick("number", "", 0),)))
        extras = given.get("with", ())
        if stage.decision and stage.decision.reason == "pick_first":
            stage.answer(NO if any(pick.sort == "word" for pick in extras) else YES)
        _name_gold(stage, extras, "gold_price")
        _pick_all(stage, _cards(extras))


def _cards(picks: Sequence[Pick]) -> list[Pick]:
    return [pick for pick in picks if pick.sort == "card"]


def _name_gold(stage: Stage, picks: Sequence[Pick], *reasons: str) -> None:
    amount = sum(pick.number or 0 for pick in picks if pick.sort == "number")
    if stage.decision and stage.decision.reason in reasons:
        stage.answer(_answer(stage.decision, Pick("number", "", amount)))
    elif amount:
        raise Illegal("there is no gold to be had for that")


def choose(stage: Stage, move: Move) -> None:
    pass_responses(stage)
    decision = stage.decision
    if decision is None or decision.kind in CHANCES:
        raise Illegal(
            "there is nothing to choose; a choice with one possible answer is made for you"
        )
    if decision.player.name != move.player:
        raise Illegal(*unanswered(decision).args)
    picks, before = move.arguments[""], len(stage.history)
    if decision.reason == "arrange":
        _arrange(stage, decision, picks)
        return
    # A total is complete as soon as it is reached, but the order of an answer must not matter.
    for turn in range(1, len(picks) if decision.by_value else 0):
        with suppress(Illegal):
            _pick_all(stage, (*picks[turn:], *picks[:turn]))
            return
        stage.rewind(before)
    _pick_all(stage, picks)


def _arrange(stage: Stage, decision: Decision, picks: Sequence[Pick]) -> None:
    """From the top down. The last card is never asked for, but it may be named."""
    _pick_all(stage, picks[: decision.amount])
    seen = next(each.cards for each in reversed(stage.state.log) if each.kind == "peek")
    named = sorted(pick.id for pick in picks)
    if len(picks) > decision.amount and named != sorted(card.face.key for card in seen):
        raise Illegal(f"the cards to put in order are: {', '.join(map(spelt, seen))}")


def pass_responses(stage: Stage) -> None:
    while stage.decision and stage.decision.kind == "answer":
        stage.answer(PASS)


def _pick_all(stage: Stage, picks: Sequence[Pick]) -> None:
    """Give one whole answer."""
    for position, pick in enumerate(picks):
        decision = stage.decision
        if decision is None or (position and not decision.continued):
            raise Illegal(f"the choice was complete after {position} of these")
        stage.answer(_answer(decision, pick))
    decision = stage.decision
    if decision and not picks and decision.kind in CHANCES:
        raise Illegal("that offer is not legal, or has been refused already")
    if decision and (decision.continued or not picks):
        if DONE not in decision.options:
            raise Illegal(
                f"that is not enough, or not legal; still open: {_listed(decision.options)}"
            )
        stage.answer(DONE)


def _answer(decision: Decision, pick: Pick) -> Option:
    if pick.sort in ("number", "colour") or pick.id == "option":
        meant = ("branch" if pick.id == "option" else pick.sort, pick.number or 0)
        found = [option for option in decision.options if (option.action, option.number) == meant]
    elif pick.sort == "word" and pick.id in _WORDS:
        found = [_WORDS[pick.id]]
    else:
        found = _nth(pick, [option for option in decision.options if _names(pick, option.target)])
    if not found or found[0] not in decision.options:
        raise Illegal(f"that is not among the options: {_listed(decision.options)}")
    return found[0]
