"""What is counted over many games. All counts are whole numbers, so they add up in any order."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from kickdoor.runtime.data.state import Card, Player, Record, State

BY_LEVEL, BY_BOSS, BY_MONSTERS = "level", "boss", "monsters"
EARLY_ROUNDS = 3
MOST_ROUNDS = 60  # for which levels are noted
MOST_FAILURES = 100  # that are kept; all are counted

_DRAWS = frozenset(("draw", "kick", "spawn", "trap", "exploration"))
_USES = frozenset(("play", "use", "trouble", "hack", "ambush", "boss", "trap"))
_MEETINGS = frozenset(("kick", "trouble", "ambush", "arrival", "boss"))


class Lot(NamedTuple):
    """Draws that are judged together. A curse helps its holder, and harms whoever kicks it."""

    key: str
    is_kicked: bool = False


# Arrays of numpy, by fold and by lot or name: see `draws`.
Sums = dict[tuple[int, Lot | str], Any]


@dataclass
class Totals:
    games: int = 0
    failed: int = 0
    finished: int = 0
    turns: int = 0
    decisions: int = 0
    deaths: int = 0
    wins: Counter[int] = field(default_factory=Counter)  # by seat
    ways: Counter[str] = field(default_factory=Counter)  # by the key of the card, or BY_…
    lengths: Counter[int] = field(default_factory=Counter)  # in turns
    levels: Counter[tuple[int, str]] = field(default_factory=Counter)  # by round: games, all, top
    drawn: Counter[str] = field(default_factory=Counter)
    used: Counter[str] = field(default_factory=Counter)
    playable: Counter[str] = field(default_factory=Counter)  # in how many games
    # By card, over games: n early draws, w of them by a winner, and nn, ww and nw for the variance.
    luck: Counter[tuple[str, str]] = field(default_factory=Counter)
    fought: Counter[tuple[str, int]] = field(default_factory=Counter)  # by the fighter's level
    beaten: Counter[tuple[str, int]] = field(default_factory=Counter)
    ran: set[tuple[str, int]] = field(default_factory=set)  # by card, the pieces that took effect
    failures: list[tuple[int, str]] = field(default_factory=list)  # with the seed of the game
    sums: Sums = field(default_factory=dict)

    def add(self, other: "Totals") -> None:
        for name in (each.name for each in fields(self)):
            mine, theirs = getattr(self, name), getattr(other, name)
            if isinstance(mine, Counter | set):
                mine.update(theirs)
            elif mine is self.sums:
                self.add_sums(theirs)
            else:
                setattr(self, name, mine + theirs)
        self.failures = sorted(self.failures)[:MOST_FAILURES]

    def add_sums(self, sums: Sums) -> None:
        for key, more in sums.items():
            self.sums[key] = more + self.sums.get(key, 0)

    def fail(self, seed: int, message: str) -> None:
        self.add(Totals(games=1, failed=1, failures=[(seed, message)]))

    def count(self, state: State, max_turns: int) -> None:
        self.games += 1
        self.finished += bool(state.winners or state.is_lost)
        self.turns += min(state.turn, max_turns)
        self.lengths[min(state.turn, max_turns)] += 1
        self.decisions += state.decisions
        self.playable.update(face.key for face in state.playable)
        self.wins.update(winner.seat for winner in state.winners)
        ways = (
            BY_BOSS if state.map.tiles else card.face.key if card else BY_LEVEL
            for card in state.winners.values()
        )
        self.ways.update([BY_MONSTERS] if state.is_lost else set(ways))
        self._count_log(state)
        self._count_luck(state)

    def _count_log(self, state: State) -> None:
        levels = dict.fromkeys(state.players, 1)
        met: dict[Card, tuple[str, int]] = {}
        drawn: list[Card] = []
        for record in state.log:
            kind, player, cards = record.kind, record.player, record.cards
            if kind in _DRAWS:
                drawn += cards
            if kind in _USES or (kind == "kick" and cards[0].face.role in ("monster", "curse")):
                self.used[cards[0].face.key] += 1
            if kind in _MEETINGS and player:
                for card in (card for card in cards if card.face.role == "monster"):
                    met[card] = card.face.key, levels[player]
                    self.fought[met[card]] += 1
            elif kind in ("killed", "defeated") and cards[0] in met:
                self.beaten[met.pop(cards[0])] += 1
            elif kind == "avoided":
                self.fought.subtract(met.pop(card) for card in cards if card in met)
            elif kind in ("level_gain", "level_loss") and player:
                levels[player] = record.amount
            elif kind == "death":
                self.deaths += 1
            elif kind == "turn":
                self._count_levels(record, levels)
        self.drawn.update([card.face.key for card in drawn])

    def _count_levels(self, turn: Record, levels: dict[Player, int]) -> None:
        number, seat = divmod(turn.amount - 1, len(levels))
        if seat == 0 and number < MOST_ROUNDS:
            self.levels[number, "games"] += 1
            self.levels[number, "all"] += sum(levels.values())
            self.levels[number, "top"] += max(levels.values())

    def _count_luck(self, state: State) -> None:
        """Until a deck is reshuffled, which card comes off it is pure chance."""
        draws, wins, reshuffled = Counter[str](), Counter[str](), set[str]()
        for record in state.log:
            if record.kind == "turn" and record.amount > EARLY_ROUNDS * len(state.players):
                break
            if record.kind == "reshuffle":
                reshuffled.add(record.word)
            for card in record.cards if record.kind in ("draw", "kick") else ():
                if card.face.deck not in reshuffled:
                    draws[card.face.key] += 1
                    wins[card.face.key] += record.player in state.winners
        for key, n in draws.items():
            w = wins[key]
            self.luck[key, "n"] += n
            self.luck[key, "nn"] += n * n
            for name, amount in (("w", w), ("ww", w * w), ("nw", n * w)) if w else ():
                self.luck[key, name] += amount
