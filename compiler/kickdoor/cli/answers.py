"""Is this card broken, and why? A report's answer for each card, in plain words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from kickdoor.model.cards import Card, Role
from kickdoor.playtest.edges import own_sets
from kickdoor.playtest.estimates import Json
from kickdoor.playtest.totals import BY_BOSS, BY_LEVEL, BY_MONSTERS
from kickdoor.playtest.verdicts import Verdict
from kickdoor.project.build import Build

CAVEAT = "These figures describe bots. People bargain, bluff and plan, and may find otherwise."
A_FAIR_RUN = 1000  # games. The advice goes in such steps, so that it does not move from run to run

# What befalls a player, where other cards are theirs to use.
_THREATS = (Role.MONSTER, Role.HAZARD, Role.ROOM)
_LESS = {
    Role.MONSTER: "Try a higher Level, or less for killing it.",
    Role.CURSE: "Try a milder effect.",
    Role.HAZARD: "Try worse Bad Stuff.",
    Role.ROOM: "Try a smaller gain, or a price for it.",
}
_MORE = {
    Role.MONSTER: "Try a lower Level, milder Bad Stuff, or more for killing it.",
    Role.CURSE: "Try a milder effect.",
    Role.HAZARD: "Try milder Bad Stuff.",
    Role.ROOM: "Try a smaller penalty, or a way around it.",
}


class Label(Enum):
    """From the most pressing. Each speaks of what the card does for whoever draws it."""

    STRONG = "Too strong"
    HARSH = "Too harsh"
    WEAK = "Too weak"
    UNPLAYABLE = "Never playable"
    MAY_BE_STRONG = "May be too strong"
    MAY_BE_HARSH = "May be too harsh"
    MAY_BE_WEAK = "May be too weak"
    MANUAL = "Not simulated"
    BEYOND_BOTS = "Beyond the bots"
    IDLE = "Partly untried"
    UNKNOWN = "Too few games"
    LIKELY = "Probably in line"
    ORDINARY = "In line"
    UNRATED = "Not rated"

    @property
    def rank(self) -> int:
        return list(Label).index(self)


@dataclass
class Answer:
    card: Card
    row: Json  # its figures
    is_own: bool
    labels: set[Label] = field(default_factory=set)
    reasons: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    games_needed: int = 0

    @property
    def label(self) -> Label:
        return min(self.labels, key=lambda each: each.rank, default=Label.UNRATED)

    @property
    def is_flagged(self) -> bool:
        return self.label.rank <= Label.UNPLAYABLE.rank

    @property
    def is_remarkable(self) -> bool:
        """A mere hint about a card of the base is of no use to the designer."""
        return self.is_flagged or (self.is_own and self.label.rank <= Label.BEYOND_BOTS.rank)


class Answers:
    """For all cards: the designer's own first, and then the most pressing."""

    def __init__(self, built: Build, result: Json) -> None:
        own = own_sets(built)
        found = defaultdict(list)
        for finding in result["findings"]:
            found[finding["set"], finding["id"]].append(finding)
        self.games: int = result["games"]
        self._has_winners = any(result["wins_by_seat"])
        self.all = [
            Answer(card, row, card.set in own)
            for card, row in zip(built.library.cards, result["cards"], strict=True)
        ]
        for answer in self.all:
            self._answer(answer, found[answer.card.set, answer.card.id])
        self.all.sort(key=lambda each: (not each.is_own, each.label.rank, -_size(each.row)))
        self.own = [each for each in self.all if each.is_own]
        self.idle = [each for each in self.own if Label.IDLE in each.labels]

    @property
    def headline(self) -> str:
        flagged, count = sum(each.is_flagged for each in self.own), len(self.own)
        if flagged:
            whole = f"{flagged} of {count} cards" if count > 1 else "The card"
            return f"{whole} {'stands' if flagged == 1 else 'stand'} out."
        none = "No card" if count == len(self.all) else "No card of yours"
        if any(each.games_needed for each in self.own):
            return f"{none} is shown to stand out, but that does not clear them all."
        return f"{none} stands out."

    @property
    def shortfall(self) -> str:
        """That the run was too short, if it was, and the one number of games to try."""
        undecided = [each for each in self.own if each.games_needed and not each.is_flagged]
        if not undecided:
            return ""
        if self.games and not self._has_winners:
            return "Nobody won a game, so the games cannot say what helps to win."
        # A card near its bar takes far more games, which are wasted while others have had too few.
        unknown = [each for each in undecided if Label.UNKNOWN in each.labels]
        needed = max(each.games_needed for each in unknown or undecided)
        which = f"{len(undecided)} of these cards" if undecided[1:] else undecided[0].card.name
        said = f"The run was too short to judge {which} by play"
        said = said if self.games else "No game was played, so only the numbers were judged"
        return f"{said}; try --games {math.ceil(needed / A_FAIR_RUN) * A_FAIR_RUN}."

    def _answer(self, answer: Answer, findings: list[Json]) -> None:
        card, row = answer.card, answer.row
        for finding in findings:
            match finding["finding"]:
                case "off_curve":
                    is_threat = card.role in (*_THREATS, Role.CURSE)
                    answer.labels.add(_label(finding["helps"], is_threat))
                    answer.reasons.append(finding["message"])
                    answer.advice.append(finding["advice"])
                case "never_playable":
                    answer.labels.add(Label.UNPLAYABLE)
                    never = "equipped" if card.role == Role.ITEM else "playable"
                    answer.reasons.append(f"It was drawn {row['drawn']:,} times and never {never}.")
                    answer.advice.append(
                        "See whether its time, restriction and cost can ever be met."
                    )
                case "manual":
                    answer.labels.add(Label.MANUAL)
                    answer.reasons.append("Bots ignore its `manual` text, so judge that yourself.")
        for edge, is_kicked in _edges(row):
            self._weigh(answer, edge, is_kicked)
        if not row["edge"] and self._is_drawn(card):
            answer.labels.add(Label.UNKNOWN)
            needed = A_FAIR_RUN if self.games < A_FAIR_RUN else 4 * self.games
            answer.games_needed = max(answer.games_needed, needed)
        if answer.is_own and row["drawn"] and row["effects_run"] < row["effects"]:
            answer.labels.add(Label.IDLE)

    @staticmethod
    def _is_drawn(card: Card) -> bool:
        return bool(card.copies) and card.role not in (Role.LINK, Role.SPACE) and not card.links

    def _weigh(self, answer: Answer, edge: Json, is_kicked: bool) -> None:
        shown = edge["final"] if edge["pays_late"] else edge
        verdict, card, helps = edge["verdict"], answer.card, shown["value"] > 0
        is_threat = is_kicked or card.role in _THREATS
        who = "kicks it" if is_kicked else "finds it" if card.is_tile else "draws it"
        said = (
            f"Whoever {who} wins {'more' if helps else 'less'} often than with others of its kind"
        )
        said = f"{said}: {points(shown)}{', most of it late in the game' * edge['pays_late']}."
        if verdict in (Verdict.HARMS, Verdict.MAY_HARM) and answer.row["beyond_bots"]:
            answer.labels.add(Label.BEYOND_BOTS)
            answer.reasons.append(f"{said} But bots cannot value all that it does, as people may.")
            return
        if verdict in (Verdict.HELPS, Verdict.HARMS):
            answer.labels.add(_label(helps, is_threat))
            answer.reasons.append(f"{said} That is too much to be chance.")
            answer.advice = answer.advice or [self._remedy(card, helps, is_kicked)]
        elif answer.is_flagged:
            unsure = f"The games show no sure difference for whoever {who}: {points(edge)}."
            answer.reasons.append(said if shown["low"] * shown["high"] > 0 else unsure)
        elif verdict in (Verdict.MAY_HELP, Verdict.MAY_HARM):
            answer.labels.add(Label[f"MAY_BE_{_label(helps, is_threat).name}"])
            answer.reasons.append(f"{said} That is not sure to be more than its kind allows.")
            answer.advice.append(self._remedy(card, helps, is_kicked))
        elif verdict == Verdict.ORDINARY:
            is_inside = max(-edge["low"], edge["high"]) <= edge["bar"]
            answer.labels.add(Label.ORDINARY if is_inside else Label.LIKELY)
        else:
            answer.labels.add(Label.UNKNOWN)
        answer.games_needed = max(answer.games_needed, edge["games_needed"] or 0)

    def _remedy(self, card: Card, helps: bool, is_kicked: bool) -> str:
        """With the ordinary card of its kind that goes furthest the same way."""
        less = "Try a smaller effect, a cost, or a limit on its use."
        more = "Try a larger effect, or a smaller drawback."
        said = _LESS.get(card.role, less) if helps else _MORE.get(card.role, more)
        if card.role == Role.CURSE and helps == is_kicked:
            said = "Try a harsher effect."
        peers = [
            (edge["value"] if helps else -edge["value"], each.card.name)
            for each in self.all
            for edge, kicked in _edges(each.row)
            if (each.card.kind, kicked) == (card.kind, is_kicked)
            if abs(edge["value"]) <= edge["bar"] and _size(each.row) <= edge["bar"]
        ]
        return f"{said} {max(peers)[1]} goes about as far as is usual." if peers else said


def points(effect: Json | None) -> str:
    if effect is None:
        return "too few draws"
    value, low, high = (round(100 * effect[end], 1) + 0 for end in ("value", "low", "high"))
    return f"{value:+.1f} points ({low:+.1f} to {high:+.1f})"


def change(row: Json) -> str:
    """What was done to a card between two versions."""
    return f"changed {', '.join(row['what'])}" if row["what"] else str(row["change"])


def outcome(row: Json) -> str:
    """Whether that made a difference, by the edge or else by the plain count."""
    shifts = filter(None, (row["edge"]["difference"], row["difference"]))
    if sure := next((each for each in shifts if each["low"] * each["high"] > 0), None):
        return f"surely {'better' if sure['value'] > 0 else 'worse'} to draw, by {points(sure)}"
    if shift := row["edge"]["difference"]:
        return f"no sure difference, at {points(shift)}"
    only = row["edge"]["after"] or row["edge"]["before"]
    return f"an edge of {points(only)}" if only and not row["what"] else points(None)


def length_against(other: Json) -> str:
    value, low, high = other["turns_a_game"].values()
    said = f"{abs(value):.1f} turns {'more' if value > 0 else 'fewer'} ({low:+.1f} to {high:+.1f})"
    return said if low * high > 0 else f"{said}, which may be chance"


def ways_of_winning(built: Build, result: Json) -> dict[str, int]:
    names = {key: card.name for key, card in built.models.items()}
    names |= {BY_LEVEL: "by level", BY_BOSS: "over the Boss", BY_MONSTERS: "the monsters won"}
    ways = Counter[str]()
    for way, games in result["wins_by_way"].items():
        ways[names[way]] += games
    return ways


def _label(helps: bool, is_threat: bool) -> Label:
    return Label.STRONG if helps else Label.HARSH if is_threat else Label.WEAK


def _edges(row: Json) -> Iterator[tuple[Json, bool]]:
    return ((row[key], key == "kicked_edge") for key in ("edge", "kicked_edge") if row[key])


def _size(row: Json) -> float:
    return max((float(abs(edge["value"])) for edge, _ in _edges(row)), default=0)
