"""What a player could sell or trade, and for how much."""

from typing import Final

from kickdoor.runtime.data.definitions import UNLIMITED
from kickdoor.runtime.data.state import Card, Player, State
from kickdoor.runtime.queries import cache, stats
from kickdoor.runtime.queries.modifiers import allowed

DOUBLED: Final = "double_sales"


@cache.per_table
def tradable(state: State, player: Player) -> list[Card]:
    return [card for card in player.table if card.face.is_item and stats.can_move(state, card)]


def prices(state: State, player: Player) -> dict[Card, int]:
    """Of all that a player could sell."""
    held = [card for card in player.hand if card.face.is_item]
    laid = _prices_on_table(state, player)
    return laid | _priced(state, player, stats.movable(state, held)) if held else laid


@cache.per_table
def _prices_on_table(state: State, player: Player) -> dict[Card, int]:
    return _priced(state, player, tradable(state, player))


def _priced(state: State, player: Player, cards: list[Card]) -> dict[Card, int]:
    return {x: stats.value(state, "gold", x) for x in cards if allowed(state, "sell", player, x)}


@cache.per_table
def _terms(state: State, player: Player) -> tuple[int, int]:
    """The price of a level, and how many items a turn sell for double."""
    return max(stats.value(state, "level_price", player), 1), stats.value(state, DOUBLED, player)


def wares(state: State, player: Player) -> dict[Card, int] | None:
    """The prices, unless all of them together are plainly short of a level."""
    found, (price, doubles) = prices(state, player), _terms(state, player)
    return found if sum(found.values()) * (2 if doubles else 1) + player.gold >= price else None


def doubled_so_far(state: State, player: Player) -> int:
    return state.usage.get("turn", {}).get(f"{player.seat} {DOUBLED}", 0)


class Till:
    """What a player's items would fetch now."""

    def __init__(self, state: State, player: Player) -> None:
        self.price, doubles = _terms(state, player)
        self.room = stats.highest_level(state, player, may_win=False) - player.level
        if allowed(state, "waste_levels", player):
            self.room = UNLIMITED
        self.doubles = doubles and max(doubles - doubled_so_far(state, player), 0)
        self._coins = player.gold

    def proceeds(self, values: list[int]) -> tuple[int, int]:
        """The levels that a sale gives, 0 if it is not legal, and how many items count double.

        A right to double prices is used only as far as it brings a level. Coins make up for what
        the items lack for the first.
        """
        total = sum(values)
        levels = total // self.price
        best = (levels if levels <= self.room else 0, 0)
        if self.doubles:
            dearest = sorted(values, reverse=True)[: self.doubles]
            for doubled in range(1, len(dearest) + 1):
                levels = (total + sum(dearest[:doubled])) // self.price
                best = (levels, doubled) if best[0] < levels <= self.room else best
        is_affordable = total < self.price <= total + self._coins and self.room > 0
        return (1, 0) if is_affordable and not best[0] else best


def can_sell(state: State, player: Player) -> bool:
    if player is not state.active or state.turn == 0 or state.is_fighting(player):
        return False
    if (found := wares(state, player)) is None or not allowed(state, "sell", player):
        return False
    till, rising = Till(state, player), sorted(found.values())
    # The cheapest items first: if that overshoots the winning level, one item alone may not.
    for count in range(len(rising), -1, -1):
        if till.proceeds(rising[:count])[0]:
            return True
    return any(till.proceeds([value])[0] for value in rising)


def partners(state: State, player: Player) -> list[Player]:
    """Those with whom a trade could be made."""
    has_goods, structure = player.gold or tradable(state, player), state.structure
    busy = state.combat.munchkins if state.combat else ()
    found = []
    for other in player.circle[1:]:
        if other.dead or other in busy or not (has_goods or other.gold or tradable(state, other)):
            continue
        if structure.are_near(state, player, other):
            found.append(other)
    if "trade" in state.modifiers:
        return [x for x in found if allowed(state, "trade", player) and allowed(state, "trade", x)]
    return found
