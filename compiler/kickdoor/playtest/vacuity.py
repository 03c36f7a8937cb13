"""Why a scenario, or a step of it, would have passed whatever the cards did."""

from collections.abc import Iterator, Mapping

from kickdoor.model.cards import Role, Use
from kickdoor.model.library import Library
from kickdoor.model.scenarios import Claim, Expect, Move
from kickdoor.model.walk import find
from kickdoor.playtest.stage import Stage
from kickdoor.runtime.data.context import Context, Things, members
from kickdoor.runtime.data.state import Player


def of_refusal(library: Library, stage: Stage, move: Move) -> Iterator[str]:
    for pick in move.arguments.get("", ()) if move.verb != "chooses" else ():
        id = pick.id.rpartition(".")[2]
        if pick.sort == "card" and pick.id not in _had(stage, stage.player(move.player)):
            yield f"{move.player} never had `{id}`, so it is refused anyway; deal it first"
        elif pick.sort == "ability":
            # To test that a rule or a space withholds an ability, nobody need have it.
            cards = (card for card in library.cards if card.role != Role.SPACE)
            bearers = {c.key for c in cards if any(use.id == id for use in find(Use, c.abilities))}
            if bearers and not any(bearers & _had(stage, each) for each in stage.state.players):
                yield f"nobody has a card with `{id}`, so it is refused anyway; deal one first"


def _had(stage: Stage, player: Player) -> set[str]:
    """The keys of all cards that have been within a player's reach."""
    state, seat = stage.state, stage.scenario.seats[player.seat]
    handled = (card for record in state.log if record.player is player for card in record.cards)
    around = (card for place in (state.combat, state.map) if place for card in place.cards)
    cards = (*player.hand, *player.table, *handled, *around)
    return {*seat.hand, *seat.table, *(card.face.key for card in cards)}


def of_claims(c: Context, subjects: Mapping[Claim, list[Things]]) -> Iterator[str]:
    for claim, things in subjects.items():
        if not all(members(c, each) for each in things):
            advice = "to say that it is gone, compare `number of …` with 0"
            yield f"`{claim.text}` is about something that is not there; {advice}"


def of_scenario(stage: Stage) -> Iterator[str]:
    doings = (step.does for step in stage.scenario.steps)
    if not any(isinstance(d, Expect) or (isinstance(d, Move) and d.refused) for d in doings):
        yield "this scenario tests nothing; add `expect` or `refuse`"
    if left := stage.unused_dice:
        rolls = ", ".join(map(str, left))
        yield f"nobody rolled the last of the `dice` ({rolls}); remove them, or add `resolve`"
