"""Which cards and abilities a player can use now."""

from collections.abc import Callable, Container, Sequence
from typing import Final

from kickdoor.runtime.data.context import Context, listed, members
from kickdoor.runtime.data.decisions import EVERYTHING, Option, Wish
from kickdoor.runtime.data.definitions import UNLIMITED, Use, Window
from kickdoor.runtime.data.names import COMBAT, CURSE, ITEM, MAP, ONESHOT, RULE, TRAIT, Action, Zone
from kickdoor.runtime.data.state import Card, Combat, Event, Player, State, Thing
from kickdoor.runtime.data.structure import Reachable
from kickdoor.runtime.queries import holdings, outfit, places, stats
from kickdoor.runtime.queries.likeness import distinct
from kickdoor.runtime.queries.modifiers import allowed, functions, has_powers

_PLAY: Final = Action.PLAY


def options(
    state: State,
    player: Player,
    event: Event | None = None,
    timing: str = "",
    only: Callable[[Card, Use], bool] | None = None,
    wish: Wish = EVERYTHING,
    most: int = UNLIMITED,  # the search ends once it has found so many
) -> list[Option]:
    """In answer to the event, if there is one."""
    usual = event.name if event else state.situation(player, player is state.active)
    found: list[Option] = []
    played: list[tuple[Use, Zone]] = []  # like cards are one option
    fresh = [] if event else player.fresh
    for action, card, use in _within_reach(state, player, event, usual, fresh):
        is_new = card in fresh and _is_free_to_play(state, player, card)
        windows = use.open_in.get(state.situation(player, True) if is_new else usual)
        if not windows or (only and not only(card, use)):
            continue
        # Whether a card could ever be played is counted whatever is wished for.
        is_wanted = wish is EVERYTHING or wish.wants(card, use)
        if not is_wanted and card.face in state.playable:
            continue
        is_like_others = not (state.counters and state.has_counted(card))
        if is_like_others and (use, card.zone) in played:
            continue
        c = Context(state, card, player, event)
        c.playing, c.fresh = action is _PLAY, is_new
        legal = _is_open(c, windows, timing) and targeted(c, action, use)
        works = functions if c.playing and card.face.stays else has_powers
        if legal and may_play(state, player, card) and works(state, card):
            found += legal if is_wanted else ()
            if card.face.role is not ITEM:
                state.playable.add(card.face)
            if len(found) >= most and not player.dead:
                break
            if c.playing and is_like_others and is_wanted:
                played.append((use, card.zone))
    return _of_the_dead(player, found) if player.dead else found


def responders(state: State, event: str, first: Player) -> list[Player]:
    """In turn, those who are in the game and within reach of a card that may answer an event."""
    holders: list[Player | None] = []
    for card in state.answering.get(event, ()):
        if card.zone is COMBAT or card.zone is MAP:
            return state.playing_from(first)
        if card.owner:
            holders.append(card.owner)
    return [player for player in first.circle if player in holders and not player.absent]


def but(used: Container[object]) -> Callable[[Card, Use], bool]:
    return lambda card, use: (card, use) not in used


def _within_reach(
    state: State, player: Player, event: Event | None, occasion: str, fresh: list[Card]
) -> list[Reachable]:
    """The uses that may be open, and all those of the cards that have just come."""
    found: list[Reachable] = []
    for card in player.hand:
        if occasion in card.face.occasions or card in fresh:
            for use in card.face.plays:
                found.append((_PLAY, card, use))
    if player.dead:
        return found
    found += state.structure.local_uses(state, player, occasion)
    for each in holdings.uses(state, player):
        if occasion in each[2].open_in:
            found.append(each)
    if combat := state.combat:
        for card in combat.cards:
            if card.face.abilities and _is_at_hand(combat, card, event):
                for use in card.face.abilities:
                    found.append((Action.USE, card, use))
    return found


def _is_at_hand(combat: Combat, card: Card, event: Event | None) -> bool:
    about = event.subject if event and event.subject in combat.cards else None
    return any(places.is_about(card, each) for each in ([about] if about else combat.monsters))


def _of_the_dead(player: Player, plays: list[Option]) -> list[Option]:
    """The dead play only on others, and lay nothing out."""
    return [
        play
        for play in plays
        if play.card and play.target is not player
        if not play.card.face.stays or play.card.face.role is CURSE
    ]


def may_play(state: State, player: Player, card: Card) -> bool:
    """Every move that takes a card from the hand into play asks this."""
    return card.face.role is RULE or allowed(state, "play", player, card)


def _is_free_to_play(state: State, player: Player, card: Card) -> bool:
    """Whether a card that was just received can be played as if on its holder's turn."""
    return not state.is_fighting(player) and (state.combat is None or card.face.stays)


def matches(window: Window, timing: str, event: Event, you: Player) -> bool:
    """For a window that is about this event."""
    return window.timing == timing and (window.anyone or you is event.player or you is event.also)


def _is_open(c: Context, windows: list[Window], timing: str) -> bool:
    for window in windows:
        is_now = c.event is None or matches(window, timing, c.event, c.you)
        if is_now and (window.condition is None or window.condition(c)):
            return True
    return False


def targeted(c: Context, action: Action, use: Use) -> list[Option]:
    """An option for each target with which a use can be carried out."""
    if c.playing and not _can_enter(c, use):
        return []
    if use.payable and not use.payable(c):
        return []
    targets: Sequence[Thing | None] = (None,)
    if use.targets:
        targets = found = use.targets(c)
        if not found and c.state.structure.would_add_target(c, use.targets):
            targets = (None,)
        if len(found) > 1 and isinstance(found[0], Card) and not _is_any_fought(c.state, found):
            targets = distinct(c.state, found)
    legal = []
    for target in targets:
        c.target = target
        if "be_targeted" in c.state.modifiers and not _can_be_targeted(c):
            continue
        if (use.suits is None or use.suits(c)) and not (use.limit and _is_spent(c, use)):
            legal.append(Option(action, c.card, target, use))
    return legal


def _can_be_targeted(c: Context) -> bool:
    """A card with no target is played for its player."""
    aimed_at = [] if c.card.face.role is RULE else members(c, c.target or c.you)
    return all(allowed(c.state, "be_targeted", each, c.card) for each in aimed_at)


def _is_any_fought(state: State, things: Sequence[Thing]) -> bool:
    return state.combat is not None and not set(state.combat.cards).isdisjoint(things)


def _can_enter(c: Context, use: Use) -> bool:
    face = c.card.face
    if face.role is ONESHOT:
        return outfit.may_use(c.state, c.you, c.card)
    if face.role is CURSE or not face.stays:
        return True
    if face.needs and not (use.payable or use.suits or face.needs(c)):  # a cost may bring it about
        return False
    if face.role is TRAIT:
        is_new = not outfit.has_trait(c.you, c.card)
        yielding = stats.movable(c.state, c.you.table)
        return is_new and outfit.can_carry(c.state, c.you, [c.card], yielding)
    return outfit.can_carry(c.state, c.you, [c.card])


def tally(c: Context, use: Use) -> tuple[dict[str, int], str]:
    assert use.limit
    _, period, per_target = use.limit
    key = f"{c.you.seat} {c.card.face.key} {use.id}"
    for target in listed(c.target if per_target else None):
        key += (
            f" #{target.uid}" if isinstance(target, Card) else f" {getattr(target, 'seat', target)}"
        )
    return c.state.usage.setdefault(period, {}), key


def _is_spent(c: Context, use: Use) -> bool:
    assert use.limit
    if not c.state.usage.get(use.limit[1]):
        return False
    counts, key = tally(c, use)
    return counts.get(key, 0) >= use.limit[0]
